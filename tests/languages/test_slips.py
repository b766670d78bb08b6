"""test_slips.py SUFFIX COMPILER...: arguments that must not compile, beside some that must in the same program."""
import pathlib
import subprocess
import sys
import tempfile

C = """#include <vecblas/vecblas.h>
vecblas_operand first(double *x, void *memory, const void *bytes, unsigned *counts, double **list, double a)
{
    const vecblas_operand operands[] = {%s};
    return operands[0];
}
"""
CXX = """#include <vecblas/vecblas.hpp>
using namespace vecblas;
void run(vecblas_handle h, vecblas_formula f, double *x, void *untyped, unsigned *counts, double a)
{
    %s;
}
"""
APPLY = "formula_apply(h, f, 1, 1, {%s})"
FORTRAN = """subroutine make(operand, x, a, no_target, wide_flags, bits, memory)
    use, intrinsic :: iso_c_binding
    use vecblas
    type(vecblas_operand) :: operand
    type(vecblas_section) :: section
    real(c_double), target :: x(4), a
    real(c_double) :: no_target
    logical(4), target :: wide_flags(4)
    integer(c_int16_t), target :: bits(4)
    type(c_ptr), target :: memory
    integer(c_int64_t), parameter :: one = 1
    operand = %s
end subroutine
"""

# A program, what compiles in it, and what does not.
CASES = {
    "c": (C, ["VECBLAS_VECTOR(x, 1), VECBLAS_HOST_SCALAR(&a), VECBLAS_DEVICE_SCALARS(*list, 1)"],
          ["VECBLAS_VECTOR(memory, 1)", "VECBLAS_VECTORS(bytes, 1, 1)", "VECBLAS_DEVICE_SCALAR(counts)",
           "VECBLAS_DEVICE_SCALARS(list, 1)", "VECBLAS_HOST_SCALAR(a)", "VECBLAS_VECTOR(0, 1)", "VECBLAS_VECTOR(x)"]),
    "cpp": (CXX, [APPLY % "as_vector(x, 1), as_host_scalar(&a), VECBLAS_VECTOR(x, 1)" + "; axpy(h, 1, a, x, 1, x, 1)"],
            [APPLY % "as_vector(untyped, 1)", APPLY % "VECBLAS_VECTOR(counts, 1)", APPLY % "as_host_scalar(a)",
             APPLY % "as_vector(x)", APPLY % "{x, 1}", "axpy(h, 1, a, a, 1, x, 1)"]),
    "f90": (FORTRAN, ["vecblas_as_vector(x, one)", "vecblas_as_host_scalar(a)",
                      "vecblas_as_vector(bits, VECBLAS_TYPE_HALF, one)",
                      "operand; section = vecblas_as_section(x(1::2))"],
            ["operand; section = vecblas_as_section(2 * x)", "vecblas_as_vector(memory, one)",
             "vecblas_as_vector(wide_flags, one)", "vecblas_as_vector(x)",
             "vecblas_as_vector(bits, one)", "vecblas_as_vector(2 * x, one)", "vecblas_as_host_scalar(2d0)",
             "vecblas_as_host_scalar(no_target)", "vecblas_as_host_scalar(x)", "vecblas_operand(memory)",
             "vecblas_as_vector(x(1::2), one)", "vecblas_as_device_scalar(x(1::2), one)"]),
}

suffix, *compiler = sys.argv[1:]
program, good, bad = CASES[suffix]
with tempfile.TemporaryDirectory() as folder:
    source = pathlib.Path(folder) / f"slip.{suffix}"
    for operands in good + bad:
        source.write_text(program % operands)
        result = subprocess.run([*compiler, source], capture_output=True, text=True)
        if operands in good:
            assert result.returncode == 0, f"{operands} does not compile:\n{result.stderr}"
        else:
            assert result.returncode != 0, f"{operands} compiles"
