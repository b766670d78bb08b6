"""generate.py TEMPLATE HEADER...: fills a template in from the C headers, and prints it.

@DECLARATIONS@ becomes their constants, types and functions in Fortran. A function with strings needs a wrapper, and its
interface goes where the template has @ITS_NAME@. @MPI_FUNCTIONS@ becomes C functions that take a Fortran communicator.
@OPERAND_GENERICS@ and @OPERAND_FUNCTIONS@ become what stands for the C macros that make a formula's operands.
What it does not understand is an error, so nothing is left out in silence.
"""
from __future__ import annotations  # the build runs this, so it keeps to Python 3.7, as Meson does

import re
import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

NUMBERS = {
    "float": "real(c_float)",
    "double": "real(c_double)",
    "vecblas_complex_float": "complex(c_float_complex)",
    "vecblas_complex_double": "complex(c_double_complex)",
    "vecblas_half": "integer(c_int16_t)",
    "vecblas_bfloat16": "integer(c_int16_t)",
    "int": "integer(c_int)",
    "int64_t": "integer(c_int64_t)",
    "size_t": "integer(c_size_t)",
    "unsigned long long": "integer(c_long_long)",
    "char": "character(kind=c_char)",
    "MPI_Comm": "integer(c_int)",
}
HANDLES = {"vecblas_handle", "vecblas_formula"}
OPAQUE = {"void", "FILE", "struct CUstream_st"}
ARRAYS = {"args", "coefs", "operands", "param", "results", "source", "xs"}  # besides those that have a stride
OPTIONAL = {"bad_row", "bad_entry"}

# The two 16-bit types are one in Fortran, so the caller says which is meant.
ELEMENTS = {
    "float": "VECBLAS_TYPE_FLOAT",
    "double": "VECBLAS_TYPE_DOUBLE",
    "vecblas_complex_float": "VECBLAS_TYPE_COMPLEX_FLOAT",
    "vecblas_complex_double": "VECBLAS_TYPE_COMPLEX_DOUBLE",
    "vecblas_half": "type",
}
OPERAND_DUMMIES = {
    "type": "integer(c_int), intent(in)",
    "inc": "integer(c_int64_t), intent(in)",
    "dist": "integer(c_int64_t), intent(in), optional",
}


class Variable(NamedTuple):
    base: str
    stars: int
    is_const: bool  # what it points to
    name: str


class Function(NamedTuple):
    result: str
    name: str
    parameters: str  # as the header has them


class OperandForm(NamedTuple):
    role: str
    shape: str
    strides: list[str]


OPERAND_FORMS = [
    OperandForm("vector", "(..)", ["inc", "dist"]),
    OperandForm("host_scalar", "", []),
    OperandForm("device_scalar", "", ["dist"]),
    OperandForm("device_scalar", "(:)", ["dist"]),
]


def variable(text: str) -> Variable:
    *base, name = [word for word in text.replace("*", " ").split() if word != "const"]
    stars = text.count("*")
    return Variable(" ".join(base), stars, "const" in text.split("*")[max(stars - 1, 0)].split(), name)


def variables(function: Function) -> list[Variable]:
    return [] if function.parameters == "void" else [variable(text) for text in function.parameters.split(",")]


def functions(text: str) -> list[Function]:
    found = re.findall(r"^VECBLAS_API ([^(]*?) ?(\w+)\(([^)]*)\);", text, re.MULTILINE)
    if len(found) != text.count("\nVECBLAS_API"):
        sys.exit("a prototype was not understood")
    return [Function(result, name, " ".join(parameters.split())) for result, name, parameters in found]


def has_text(function: Function) -> bool:
    return "char" in function.result + function.parameters


def name_for_fortran(function: Function) -> str:
    return function.name.replace("vecblas_mpi_", "vecblas_mpi_fortran_")


def mpi_functions(text: str) -> Iterator[str]:
    for function in functions(text):
        if "MPI_Comm" in function.parameters:
            head = f"vecblas_status {name_for_fortran(function)}({function.parameters.replace('MPI_Comm', 'MPI_Fint')})"
            passed = ", ".join("from_fortran(comm)" if v.base == "MPI_Comm" else v.name for v in variables(function))
            yield f"VECBLAS_API {head};\n{head}\n{{\n    return {function.name}({passed});\n}}\n"


def typedefs(kind: str, text: str) -> list[tuple[str, str]]:
    return re.findall(rf"typedef {kind} {{([^}}]*)}} (\w+);", text)


def in_fortran(v: Variable, types: dict[str, str]) -> tuple[str, int]:
    """Its type, and the pointers that are left over."""
    if v.base in OPAQUE or v.stars == 2:
        return "type(c_ptr)", v.stars - 1
    return types[v.base], v.stars


def dummy(function: Function, v: Variable, following: str, types: dict[str, str]) -> str:
    kind, stars = in_fortran(v, types)
    if not stars:
        return f"{kind}, value :: {v.name}"
    is_batch = v.name == "result" and function.name.endswith("_batched")
    is_array = v.name in ARRAYS or following.startswith(("inc", "ld")) or is_batch
    attributes = f"intent({'in' if v.is_const else 'inout'})" + (", optional" if v.name in OPTIONAL else "")
    # Without `target`, gfortran assumes that nothing is written through a pointer inside the argument, or later on.
    return f"{kind}, target, {attributes} :: {v.name}{'(*)' if is_array else ''}"


def interface(function: Function, types: dict[str, str]) -> Iterator[str]:
    own = variables(function)
    name = function.name.replace("vecblas_", "c_") if has_text(function) else function.name
    result = "type(c_ptr)" if "*" in function.result else types[function.result]
    head = f'{result} function {name}({", ".join(v.name for v in own)}) bind(c, name="{name_for_fortran(function)}")'
    yield "    " + " &\n            ".join(textwrap.wrap(head, 100))
    yield "        import"
    for v, following in zip(own, [v.name for v in own[1:]] + [""]):
        yield "        " + dummy(function, v, following, types)
    yield "    end function"


def interfaces(listed: list[Function], types: dict[str, str]) -> Iterator[str]:
    yield "interface"
    for function in listed:
        yield from interface(function, types)
    yield "end interface"


def types_in(text: str) -> dict[str, str]:
    structs = {name: f"type({name})" for _, name in typedefs("struct", text)}
    enums = {name: NUMBERS["int"] for _, name in typedefs("enum", text)}
    return {**structs, **enums, **dict.fromkeys(HANDLES, "type(c_ptr)"), **NUMBERS}


def declarations(text: str) -> Iterator[str]:
    types = types_in(text)
    # VECBLAS_VERSION is left out, since Fortran could not tell it from the function.
    for name, value in re.findall(r"#define (VECBLAS_VERSION_\w+) (\d+)", text):
        yield f"integer(c_int), parameter, public :: {name} = {value}"
    for members, _ in typedefs("enum", text):
        yield from (f"integer(c_int), parameter, public :: {member.strip()}" for member in members.split(","))
    for members, name in typedefs("struct", text):
        if name in NUMBERS:
            continue
        yield f"\ntype, bind(c), public :: {name}"
        for member in members.split(";")[:-1]:
            first, *others = member.split(",")
            v = variable(first)
            yield f"    {'type(c_ptr)' if v.stars else types[v.base]} :: {','.join([v.name, *others])}"
        yield "end type"
    yield ""
    yield from (f"public :: {function.name}" for function in functions(text))
    yield ""
    yield from interfaces([function for function in functions(text) if not has_text(function)], types)


def operand_function_name(form: OperandForm, element: str) -> str:
    return f"{form.role}_from_{element.replace('vecblas_', '')}{'_array' if form.shape else ''}"


def operand_generics() -> Iterator[str]:
    for form in OPERAND_FORMS:
        yield f"interface vecblas_as_{form.role}"
        yield from (f"    module procedure {operand_function_name(form, element)}" for element in ELEMENTS)
        yield "end interface"


def operand_function(form: OperandForm, element: str) -> Iterator[str]:
    name, its_type = operand_function_name(form, element), ELEMENTS[element]
    dummies = (["type"] if its_type == "type" else []) + form.strides
    passed = ["x", its_type, f"VECBLAS_ROLE_{form.role.upper()}", *(f"{stride}={stride}" for stride in form.strides)]
    yield f"type(vecblas_operand) function {name}({', '.join(['x', *dummies])}) result(operand)"
    # A pointer takes no copy or expression, whose address would be stale by the run; a contiguous one takes no gaps.
    yield f"    {NUMBERS[element]}, pointer{', contiguous' if form.shape else ''}, intent(in) :: x{form.shape}"
    yield from (f"    {OPERAND_DUMMIES[dummy]} :: {dummy}" for dummy in dummies)
    yield f"    operand = operand_of({', '.join(passed)})"
    yield "end function"


def operand_functions() -> Iterator[str]:
    for form in OPERAND_FORMS:
        for element in ELEMENTS:
            yield ""
            yield from operand_function(form, element)


def indented(lines: Iterator[str], spaces: int) -> str:
    return textwrap.indent("\n".join(lines), " " * spaces)


def main() -> None:
    template, *headers = (Path(name).read_text() for name in sys.argv[1:])
    text = re.sub(r"/\*.*?\*/", "", "".join(headers), flags=re.DOTALL)
    for function in filter(has_text, functions(text)):
        if "@DECLARATIONS@" in template and f"@{function.name}@" not in template:
            sys.exit(f"{function.name} needs a wrapper")
        template = template.replace(f"@{function.name}@", indented(interfaces([function], types_in(text)), 8))
    template = template.replace("@DECLARATIONS@", indented(declarations(text), 4))
    template = template.replace("@OPERAND_GENERICS@", indented(operand_generics(), 4))
    template = template.replace("@OPERAND_FUNCTIONS@", indented(operand_functions(), 4))
    print(template.replace("@MPI_FUNCTIONS@", "\n".join(mpi_functions(text))), end="")


main()
