"""embed.py OUTPUT DEPFILE ROOT HEADER...: writes those headers, and all that they include, as C strings for NVRTC."""
from __future__ import annotations  # the build runs this, so it keeps to Python 3.7, as Meson does

import re
import sys
from pathlib import Path


def gather(root: Path, name: str, texts: dict[str, str]) -> None:
    if name not in texts:
        texts[name] = (root / name).read_text(encoding="ascii")
        for included in re.findall(r'^#include "(.+)"', texts[name], re.MULTILINE):
            gather(root, included, texts)


def quoted(text: str) -> str:
    escaped = (re.sub(r'["?\\]', r"\\\g<0>", line) for line in text.splitlines())
    return "\n".join(f'    "{line}\\n"' for line in escaped)


def main() -> None:
    output, depfile, root, *headers = (Path(argument) for argument in sys.argv[1:])
    texts: dict[str, str] = {}
    for header in headers:
        gather(root, header.resolve().relative_to(root.resolve()).as_posix(), texts)
    names = "".join(f'    "{name}",\n' for name in texts)
    contents = "".join(f"{quoted(text)},\n" for text in texts.values())
    output.write_text(f"const int vb_header_count = {len(texts)};\n"
                      f"const char *const vb_header_names[] = {{\n{names}}};\n"
                      f"const char *const vb_header_texts[] = {{\n{contents}}};\n")
    depfile.write_text(f"{output}: " + " ".join(str(root / name).replace(" ", "\\ ") for name in texts) + "\n")


main()
