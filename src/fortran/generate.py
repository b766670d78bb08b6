"""generate.py TEMPLATE HEADER...: fills a template in from the C headers, and prints it.

@DECLARATIONS@ becomes their constants, types and functions in Fortran. A function with strings needs a wrapper, and its
interface goes where the template has @ITS_NAME@. @MPI_FUNCTIONS@ becomes C functions that take a Fortran communicator.
@OPERAND_GENERICS@ and @OPERAND_FUNCTIONS@ become what stands for the C macros that make a formula's operands, and
vecblas_as_section.
@INT32_FUNCTIONS@ becomes the functions with lengths or strides again, for default integers. @INT64_HIDDEN@ hides the
originals, and @INT32_RENAMES@ gives their names to the new ones.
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
    "bool": "logical(c_bool)",
    "uint8_t": "integer(c_int8_t)",
    "int32_t": "integer(c_int32_t)",
    "int64_t": "integer(c_int64_t)",
    "size_t": "integer(c_size_t)",
    "unsigned long long": "integer(c_long_long)",
    "char": "character(kind=c_char)",
    "MPI_Comm": "integer(c_int)",
}
HANDLES = {"vecblas_handle", "vecblas_formula", "vecblas_csr_prepared"}
OPAQUE = {"void", "FILE", "struct CUstream_st"}
# Besides those that have a stride.
ARRAYS = {"args", "coefs", "matrices", "operands", "param", "results", "shape", "source", "strides", "xs"}
LISTS_OF_LENGTHS = {"shape": "dims", "strides": "dims * operand_count"}
SECTION_RANKS = range(1, 8)
OPTIONAL = {"bad_row", "bad_entry"}

# The two 16-bit types are one in Fortran, so the caller says which is meant.
ELEMENTS = {
    "float": "VECBLAS_TYPE_FLOAT",
    "double": "VECBLAS_TYPE_DOUBLE",
    "vecblas_complex_float": "VECBLAS_TYPE_COMPLEX_FLOAT",
    "vecblas_complex_double": "VECBLAS_TYPE_COMPLEX_DOUBLE",
    "vecblas_half": "type",
    "bool": "VECBLAS_TYPE_BOOL",
    "uint8_t": "VECBLAS_TYPE_UINT8",
    "int32_t": "VECBLAS_TYPE_INT32",
    "int64_t": "VECBLAS_TYPE_INT64",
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
    is_int32: bool = False


OPERAND_FORMS = [
    OperandForm("vector", "(..)", ["inc", "dist"]),
    OperandForm("vector", "(..)", ["inc", "dist"], is_int32=True),
    OperandForm("host_scalar", "", []),
    OperandForm("device_scalar", "", ["dist"]),
    OperandForm("device_scalar", "", ["dist"], is_int32=True),
    OperandForm("device_scalar", "(:)", ["dist"]),
    OperandForm("device_scalar", "(:)", ["dist"], is_int32=True),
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


def dummies(function: Function, types: dict[str, str]) -> Iterator[str]:
    own = variables(function)
    for v, following in zip(own, [v.name for v in own[1:]] + [""]):
        yield dummy(function, v, following, types)


def continued(statement: str, indent: str) -> str:
    return indent + f" &\n{indent}        ".join(textwrap.wrap(statement, 100))


def interface(function: Function, types: dict[str, str]) -> Iterator[str]:
    own = variables(function)
    name = function.name.replace("vecblas_", "c_") if has_text(function) else function.name
    result = "type(c_ptr)" if "*" in function.result else types[function.result]
    head = f'{result} function {name}({", ".join(v.name for v in own)}) bind(c, name="{name_for_fortran(function)}")'
    yield continued(head, "    ")
    yield "        import"
    yield from ("        " + line for line in dummies(function, types))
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


def is_length(v: Variable) -> bool:
    """Or a stride, a count or a place."""
    return v.base == "int64_t" and not v.stars


def with_lengths(text: str) -> list[Function]:
    """Not MPI's: a function in the module that called one would make every program need libvecblas_mpi."""
    return [f for f in functions(text) if any(map(is_length, variables(f))) and "MPI_Comm" not in f.parameters]


def int32_renames(text: str) -> Iterator[str]:
    return (f"use vecblas_private_int32, {f.name} => {f.name}_int32" for f in with_lengths(text))


def int64_hidden(text: str) -> Iterator[str]:
    return (f"private :: {function.name}" for function in with_lengths(text))


def widened(v: Variable) -> str:
    if v.name in LISTS_OF_LENGTHS:
        return f"int({v.name}(:{LISTS_OF_LENGTHS[v.name]}), c_int64_t)"
    return f"int({v.name}, c_int64_t)" if is_length(v) else v.name


def int32_function(function: Function, types: dict[str, str]) -> Iterator[str]:
    own = variables(function)
    passed = [widened(v) for v in own]
    head = f"function {function.name}_int32({', '.join(v.name for v in own)}) result(status)"
    yield continued(head, "")
    yield "    use, intrinsic :: iso_c_binding"
    yield "    integer(c_int) :: status"
    for v, line in zip(own, dummies(function, types)):
        yield "    " + (line.replace("c_int64_t", "c_int32_t") if widened(v) != v.name else line)
    yield continued(f"status = {function.name}({', '.join(passed)})", "    ")
    yield "end function"


def int32_functions(text: str) -> Iterator[str]:
    types = types_in(text)
    for function in with_lengths(text):
        yield ""
        yield from int32_function(function, types)


def operand_function_name(form: OperandForm, element: str) -> str:
    ending = ("_array" if form.shape else "") + ("_int32" if form.is_int32 else "")
    return f"{form.role}_from_{element.replace('vecblas_', '')}{ending}"


def operand_generics() -> Iterator[str]:
    for form in OPERAND_FORMS:
        yield f"interface vecblas_as_{form.role}"
        yield from (f"    module procedure {operand_function_name(form, element)}" for element in ELEMENTS)
        yield "end interface"
    yield "interface vecblas_as_section"
    yield from (f"    module procedure section_from_{element}" for element in ELEMENTS)
    yield "end interface"


def section_function(element: str) -> Iterator[str]:
    """Only the addresses of its elements tell a section's strides: the first, and the next along each dimension."""
    its_type = ELEMENTS[element]
    yield f"type(vecblas_section) function section_from_{element}(x{', type' * (its_type == 'type')}) result(section)"
    yield f"    {NUMBERS[element]}, pointer, intent(in) :: x(..)"
    if its_type == "type":
        yield "    integer(c_int), intent(in) :: type"
    yield "    integer(c_int64_t) :: i(rank(x)), j(rank(x))"
    yield f"    section = vecblas_section(vecblas_operand(c_null_ptr, {its_type}, VECBLAS_ROLE_VECTOR, 0, 0, 0))"
    yield "    if (.not. associated(x)) return"
    yield "    call take_shape(section, shape(x, c_int64_t))"
    yield "    if (size(x, kind=c_int64_t) == 0) return"
    yield "    i = lbound(x, kind=c_int64_t)"
    yield "    j = min(i + 1, ubound(x, kind=c_int64_t))"
    yield "    select rank (x)"
    for rank in SECTION_RANKS:
        places = (",".join(f"{'ij'[k == moved]}({k + 1})" for k in range(rank)) for moved in range(-1, rank))
        addresses = ", ".join(f"c_loc(x({place}))" for place in places)
        yield f"    rank ({rank})"
        yield continued(f"call take_addresses(section, storage_size(x) / 8, [{addresses}])", "        ")
    yield "    end select"
    yield "end function"


def operand_function(form: OperandForm, element: str) -> Iterator[str]:
    name, its_type = operand_function_name(form, element), ELEMENTS[element]
    names = ["x", *(["type"] if its_type == "type" else []), *form.strides]
    yield f"type(vecblas_operand) function {name}({', '.join(names)}) result(operand)"
    # A pointer takes no copy or expression, whose address would be stale by the run; a contiguous one takes no gaps.
    yield f"    {NUMBERS[element]}, pointer{', contiguous' if form.shape else ''}, intent(in) :: x{form.shape}"
    if its_type == "type":
        yield "    integer(c_int), intent(in) :: type"
    kind = "integer(c_int32_t)" if form.is_int32 else "integer(c_int64_t)"
    # With no integer to tell two forms apart, only one of them may match.
    optional = [] if form.is_int32 and form.strides == ["dist"] else ["dist"]
    for stride in form.strides:
        yield f"    {kind}, intent(in){', optional' if stride in optional else ''} :: {stride}"
    yield f"    operand = operand_of(x, {its_type}, VECBLAS_ROLE_{form.role.upper()})"
    for stride in form.strides:
        yield f"    {f'if (present({stride})) ' if stride in optional else ''}operand%{stride} = {stride}"
    yield "end function"


def operand_functions() -> Iterator[str]:
    for form in OPERAND_FORMS:
        for element in ELEMENTS:
            yield ""
            yield from operand_function(form, element)
    for element in ELEMENTS:
        yield ""
        yield from section_function(element)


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
    template = template.replace("@INT64_HIDDEN@", indented(int64_hidden(text), 4))
    template = template.replace("@INT32_RENAMES@", indented(int32_renames(text), 4))
    template = template.replace("@INT32_FUNCTIONS@", indented(int32_functions(text), 4))
    print(template.replace("@MPI_FUNCTIONS@", "\n".join(mpi_functions(text))), end="")


main()
