"""The tables of formulas."""
from typing import Callable

from cells import Cell, ceiling
from tables import Rows, ratio

TYPES = {"s": "float", "d": "double"}
MODES = ["interpreted", "compiled"]
CG = "dformula_cg"
OTHER_SOLVERS = {"dformula_gradient": "Clamped gradient step with two norms",
                 "dformula_gradient_dots": "The same, with a fused kernel and dots", "dformula_bicgstab": "BiCGStab",
                 "cformula_cocg": "COCG, complex float", "zformula_cocg": "COCG, complex double"}


def size(n: int) -> str:
    return f"n = 2^{n.bit_length() - 1}" if n & (n - 1) == 0 else f"n = 10^{len(str(n)) - 1}"


def find(cells: list[Cell], routine: str, mode: str, timing: str = "graph") -> list[Cell]:
    return [c for c in cells if (c.routine, c.mode, c.timing) == (routine, mode, timing)]


def by_size(corner: str, rows: dict[str, list[Cell]], text: Callable[[Cell], str]) -> Rows:
    sizes = sorted({c.n for group in rows.values() for c in group})
    yield [corner, *map(size, sizes)]
    for name, group in rows.items():
        found = {c.n: text(c) for c in group}
        yield [name, *(found.get(n, "") for n in sizes)]


def beside_cublas(c: Cell) -> str:
    return f"{c.ours:.1f} ({ratio(c.speed_up)})"


def beside_kernel(c: Cell) -> str:
    return f"{c.ours:.1f} ({c.other / c.ours:.0%})"


def steps(cells: list[Cell], mode: str) -> Rows:
    names = {"axpy": "axpy", "two_axpys": "Two axpys and a dot", "clamp": "A clamped step and an extrapolation",
             "adam": "Adam", "horner": "A polynomial of 20 operations", "steps60": "60 `fma`",
             "sum60": "60 `fma` and a sum", "steps200": "200 `fma`", "sum200": "200 `fma` and a sum"}
    rows = {f"{name}, {kind}": find(cells, f"{letter}formula_{key}", mode)
            for key, name in names.items() for letter, kind in TYPES.items()}
    return by_size(f"{mode.capitalize()}: µs (speed beside a kernel)", rows, beside_kernel)


def creating(cells: list[Cell]) -> Rows:
    yield ["", "A formula of ten lines"]
    yield ["µs to create and destroy", next(f"{c.ours:.0f}" for c in cells if c.routine == "dformula_create")]


def conjugate_gradients(sweep: list[Cell], cells: list[Cell]) -> Rows:
    rows = {"BLAS calls with host scalars, on a stream": find(sweep, "cg_step", "", "warm"),
            "Fused routines, in a graph": find(sweep, "cg_fused", "")}
    for timing, where in [("graph", "in a graph"), ("warm", "on a stream")]:
        rows |= {f"A formula, {mode}, {where}": find(cells, CG, mode, timing) for mode in MODES}
    return by_size("µs (speed-up)", rows, beside_cublas)


def solvers(cells: list[Cell]) -> Rows:
    rows = {f"{name}, {mode}": find(cells, routine, mode) for mode in MODES for routine, name in OTHER_SOLVERS.items()}
    return by_size("µs (speed-up)", rows, beside_cublas)


def logistic(cells: list[Cell]) -> Rows:
    rows = {f"{mode.capitalize()}, {kind}": find(cells, f"{letter}formula_logistic", mode)
            for mode in MODES for letter, kind in TYPES.items()}
    return by_size("µs (speed beside a kernel)", rows, beside_kernel)


def jobs(cells: list[Cell]) -> Rows:
    yield ["µs (speed beside kernels)", *(mode.capitalize() for mode in MODES)]
    for routine, name in [("sformula_masked", "Masked statistics of 2 × 10^7 floats"),
                          ("sformula_black_scholes", "Black-Scholes on 10^7 floats"),
                          ("dformula_black_scholes", "Black-Scholes on 10^7 doubles")]:
        yield [name, *(beside_kernel(find(cells, routine, mode)[0]) for mode in MODES)]


def functions(cells: list[Cell]) -> Rows:
    columns = [(mode, letter) for mode in MODES for letter in TYPES]
    yield [f"GB/s, where a copy has {ceiling(cells, 'memcpy'):.0f}",
           *(f"{mode.capitalize()}, {TYPES[letter]}" for mode, letter in columns)]
    for name in ["exp", "expm1", "log", "log1p", "pow", "sin", "cos", "tanh", "atan2", "hypot",
                 "log2", "log10", "tan", "asin", "acos", "atan", "sinh", "cosh", "erf", "erfc", "trunc", "fmod"]:
        found = [find(cells, f"{letter}formula_{name}", mode)[0] for mode, letter in columns]
        yield [name, *(f"{c.rate:.0f} ({c.other / c.ours:.0%})" for c in found)]
