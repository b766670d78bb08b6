"""Rewrites the sections of docs/signatures.md from the headers. With --check it only fails if they are out of date."""
import re
import sys
import textwrap
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PAGE = ROOT / "docs/signatures.md"
TITLES = {
    "core": "The handle and memory",
    "level1": "BLAS level 1",
    "divide": "Division",
    "solver": "For solvers",
    "half": "Half precision",
    "batched": "Batches",
    "each": "A scalar for each member",
    "many": "Many vectors",
    "indexed": "Index lists",
    "formula": "Formulas",
    "matrix": "Matrices",
    "csr": "CSR",
    "mpi": "MPI, in `<vecblas/mpi.h>`",
}
WITHOUT_SECTION = {"vecblas", "sundials"}
SHOWN_AS = {"s": "d", "c": "z", "z": "d", "h": "d", "bf": "d", "cs": "zd", "sc": "dz"}


def prototypes(header: Path) -> dict[str, str]:
    found = re.findall(r"^VECBLAS_API ([^(]*\bvecblas_(\w+)\([^;]*;)", header.read_text(), re.MULTILINE)
    return {name: " ".join(prototype.split()) for prototype, name in found}


def has_twin(name: str, names: set[str]) -> bool:
    """Whether the routine is shown in another type."""
    twins = {re.sub(f"^((?:mpi_)?i?){prefix}", rf"\1{shown}", name) for prefix, shown in SHOWN_AS.items()}
    return bool(twins & names - {name})


def wrapped(prototype: str) -> str:
    """Lines break only after a comma."""
    unbroken = re.sub(r"(?<!,) ", "\0", prototype)
    return textwrap.fill(unbroken, 120, subsequent_indent=" " * (prototype.index("(") + 1)).replace("\0", " ")


def main() -> None:
    headers = {path.stem: prototypes(path) for path in ROOT.glob("include/vecblas/*.h")}
    if untitled := headers.keys() - TITLES.keys() - WITHOUT_SECTION:
        sys.exit(f"scripts/signatures.py has no title for {untitled}")
    names = {name for header in headers.values() for name in header}
    old = PAGE.read_text()
    new = old[:old.index("\n## ")]
    for stem, title in TITLES.items():
        lines = [wrapped(prototype) for name, prototype in headers[stem].items() if not has_twin(name, names)]
        new += f"\n## {title}\n\n```c\n" + "\n".join(lines) + "\n```\n"
    if "--check" not in sys.argv:
        PAGE.write_text(new)
    elif new != old:
        sys.exit("docs/signatures.md is out of date: run python3 scripts/signatures.py")


main()
