"""Checks the manual against an installed vecblas: its C samples and formulas compile, and its reference is complete."""
import ctypes
import pathlib
import re
import subprocess
import sys

project = pathlib.Path(sys.argv[1])
flags = subprocess.check_output(["pkg-config", "--cflags", "--libs", "vecblas-mpi"], text=True).split()
library = ctypes.CDLL("libvecblas.so.1")

for page in [project / "README.md", *project.glob("docs/*.md")]:
    text = page.read_text()
    for sample in re.findall(r"^```c\n(.*?)^```", text, re.MULTILINE | re.DOTALL):
        is_program = "int main" in sample
        source = sample if is_program else "#include <vecblas/vecblas.h>\n" + sample
        command = ["mpicc", "-std=c99", "-Wall", "-Werror", "-x", "c", "-", *([] if is_program else ["-c"]), *flags]
        subprocess.run(command, input=source, text=True, check=True)
        if is_program:
            subprocess.run(["./a.out"], check=True)
    for formula in [*re.findall(r"^```formula\n(.*?)^```", text, re.MULTILINE | re.DOTALL),
                    *re.findall(r"`((?:float|double) \w+\[\][^`]*;)`", text)]:
        assert library.vecblas_formula_create(ctypes.byref(ctypes.c_void_p()), formula.encode()) == 0, formula
    for link in re.findall(r"\]\(([^)#:]+)[)#]", text):
        assert (page.parent / link).exists(), f"{page.name} links to {link}"

# The reference may write ? for s, d, c and z, and leaves out the prefix.
reference = (project / "docs/reference.md").read_text()
listed = {name.replace("?", letter) for name in re.findall(r"`(?:vecblas_)?([\w?]+)", reference) for letter in "sdcz"}
for header in project.glob("include/vecblas/*.h"):
    for name in re.findall(r"VECBLAS_API [^(]*\bvecblas_(\w+)\(", header.read_text()):
        assert name in listed, f"vecblas_{name} is not in the reference"
