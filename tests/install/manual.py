"""Checks the manual against an installed vecblas: its samples run, its links lead somewhere, and neither it nor the
C++ header leaves a function out."""
import ctypes
import pathlib
import re
import subprocess
import sys


def prose(page: pathlib.Path) -> str:
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.MULTILINE | re.DOTALL)


def anchors(page: pathlib.Path) -> set[str]:
    """As GitHub makes them from headings. It numbers repeats, but a link to one of those would be fragile."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def check_links(page: pathlib.Path) -> None:
    for path, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", prose(page)):
        target = page.parent / path if path else page
        assert target.exists(), f"{page.name} links to {path}"
        assert not anchor or anchor in anchors(target), f"{page.name} links to {path}#{anchor}, which is no heading"


project = pathlib.Path(sys.argv[1])
flags = subprocess.getoutput("pkg-config --cflags --libs vecblas-mpi vecblas-fortran").split()
compilers = {"c": ["mpicc", "-std=c99", "-x", "c"], "cpp": ["mpicxx", "-std=c++17", "-x", "c++"],
             "fortran": ["mpif90", "-std=f2018", "-ffree-form", "-x", "f95"]}
library = ctypes.CDLL("libvecblas.so.1")

for page in [project / "README.md", *project.glob("docs/*.md")]:
    text = page.read_text()
    for language, sample in re.findall(r"^```(c|cpp|fortran)\n(.*?)^```", text, re.MULTILINE | re.DOTALL):
        is_program = "int main" in sample or language == "fortran"
        source = sample if is_program else "#include <vecblas/mpi.h>\n#include <vecblas/sundials.h>\n" + sample
        command = [*compilers[language], "-Wall", "-Werror", "-", *([] if is_program else ["-c"]), *flags]
        subprocess.run(command, input=source, text=True, check=True)
        if is_program:
            subprocess.run(["./a.out"], check=True)
    for formula in [*re.findall(r"^```formula\n(.*?)^```", text, re.MULTILINE | re.DOTALL),
                    *re.findall(r"`((?:complex )?(?:float|double) \w+\[\][^`]*;)`", text)]:
        assert library.vecblas_formula_create(ctypes.byref(ctypes.c_void_p()), formula.encode()) == 0, formula
    check_links(page)

# The reference may write ? for s, d, c and z, and leaves out the prefix.
reference = (project / "docs/reference.md").read_text()
listed = {name.replace("?", letter) for name in re.findall(r"`(?:vecblas_)?([\w?]+)", reference) for letter in "sdcz"}
in_cxx = "".join(header.read_text() for header in project.glob("include/vecblas/*.hpp"))
names = {name for header in project.glob("include/vecblas/*.h")
         for name in re.findall(r"VECBLAS_API [^(]*\bvecblas_(\w+)\(", header.read_text())}
for name in names:
    assert name in listed, f"vecblas_{name} is not in the reference"
    is_wrapped = re.search(rf"\bvecblas_{name}\b|VECBLAS_CXX_VIEW\({name}\)", in_cxx)
    assert is_wrapped or name in {"version", "status_string"}, f"vecblas_{name} is not in the C++ header"

assert (project / "tests/generated/axpy.txt").read_text() in (project / "docs/formulas.md").read_text()
