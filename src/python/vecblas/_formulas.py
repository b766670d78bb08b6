"""The routines as formulas with the same bits, for arrays that none of their kernels can walk."""
import functools

from ._core import Formula

TYPES = {"float32": "float", "float64": "double", "complex64": "complex float", "complex128": "complex double",
         "float16": "half", "bfloat16": "bfloat16", "int64": "int64"}
SIZE = "size = abs(real(x)) + abs(imag(x));"


def text_of(routine: str, first: str, last: str) -> str:
    """`first` and `last` are the types of those arguments."""
    is_complex = "complex" in first
    real = "double" if "double" in first else "float"

    def fma(a: str, x: str, y: str) -> str:
        return f"complex(fma({a}, real({x}), real({y})), fma({a}, imag({x}), imag({y})))" if is_complex else (
            f"fma({a}, {x}, {y})")

    def plus_alpha_x(y: str) -> str:
        partly = fma("real(alpha)", "x", y)
        return fma("imag(alpha)", "complex(-imag(x), real(x))", partly) if is_complex else partly

    texts = {
        "swap": f"{first} x[], y[]; old = x; x = y; y = old;",
        "copy": f"{first} x[], y[]; y = x;",
        "convert": f"{first} x[]; {last} y[]; y = x;",
        "fill": f"{first} alpha; {last} x[]; x = alpha;",
        "scal": f"{first} alpha; {last} x[]; x = {'alpha == 1 ? x :' if is_complex else ''} alpha * x;",
        "div": f"{first} divisor; {last} x[]; x /= divisor;",
        "axpy": f"{first} alpha; {last} x[], y[]; y = alpha == 0 ? y : {plus_alpha_x('y')};",
        "axpby": f"""{first} alpha, x[], beta, y[]; scaled = beta == 0 ? 0 : beta * y;
            y = alpha == 0 ? scaled : beta == 0 ? alpha * x : {plus_alpha_x('scaled')};""",
        "rot": f"""{first} x[], y[]; {real} c; {last} s; sy = s * y; sx = -conj(s) * x;
            x = {fma('c', 'x', 'sy')}; y = {fma('c', 'y', 'sx')};""",
        "rotm": f"""{first} x[], y[]; {last} flag, h11, h21, h12, h22; old = x;
            x = flag == -2 ? x : fma(flag != 0 ? h11 : 1, x, (flag <= 0 ? h12 : 1) * y);
            y = flag == -2 ? y : fma(flag <= 0 ? h21 : -1, old, (flag != 0 ? h22 : 1) * y);""",
        "sum": f"{first} x[], out; out = sum(x);",
        "asum": f"{first} x[], out; out = sum(abs(x));",
        "nrm2": f"{first} x[], out; out = nrm2(x);",
        "iamax": f"{first} x[]; int64 out; {SIZE} out = argmax(isnan(size) ? -1 : size);",
        "iamin": f"{first} x[]; int64 out; {SIZE} out = argmax(size == minval(isnan(size) ? INFINITY : size));",
    }
    return f"{first} x[], y[], out; out = dot(x, y);" if routine.startswith("dot") else texts[routine]


@functools.cache
def formula_for(routine: str, first: str, last: str) -> Formula:
    return Formula(text_of(routine, TYPES[first], TYPES[last]))
