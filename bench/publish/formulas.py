"""The tables of formulas."""
from typing import Callable

from cells import Cell, ceiling
from tables import Rows, ratio

TYPES = {"s": "float", "d": "double"}
MODES = ["interpreted", "compiled"]


def size(n: int) -> str:
    return f"n = 2^{n.bit_length() - 1}" if n & (n - 1) == 0 else f"n = 10^{len(str(n)) - 1}"


def find(cells: list[Cell], routine: str, mode: str) -> list[Cell]:
    return [c for c in cells if (c.routine, c.mode, c.timing) == (routine, mode, "graph")]


def by_size(corner: str, rows: dict[str, list[Cell]], text: Callable[[Cell], str]) -> Rows:
    yield [corner, *(size(c.n) for c in next(iter(rows.values())))]
    for name, group in rows.items():
        yield [name, *map(text, group)]


def beside_kernel(c: Cell) -> str:
    return f"{c.ours:.1f} ({c.other / c.ours:.0%})"


def steps(cells: list[Cell], mode: str) -> Rows:
    names = {"axpy": "axpy", "two_axpys": "Two axpys and a dot", "clamp": "A clamped step and an extrapolation",
             "adam": "Adam", "horner": "A polynomial of 20 operations", "steps60": "60 steps",
             "sum60": "60 steps and a sum", "steps200": "200 steps", "sum200": "200 steps and a sum"}
    rows = {f"{name}, {kind}": find(cells, f"{letter}formula_{key}", mode)
            for key, name in names.items() for letter, kind in TYPES.items()}
    return by_size(f"{mode.capitalize()}: µs (speed beside a kernel)", rows, beside_kernel)


def solvers(cells: list[Cell]) -> Rows:
    names = {"dformula_gradient": "Clamped gradient step with two norms",
             "dformula_gradient_dots": "The same, with a fused kernel and dots", "dformula_cg": "Conjugate gradients",
             "dformula_bicgstab": "BiCGStab", "cformula_cocg": "COCG, complex float",
             "zformula_cocg": "COCG, complex double"}
    rows = {f"{name}, {mode}": find(cells, routine, mode) for mode in MODES for routine, name in names.items()}
    return by_size("µs (speed-up)", rows, lambda c: f"{c.ours:.1f} ({ratio(c.speed_up)})")


def logistic(cells: list[Cell]) -> Rows:
    rows = {f"{mode.capitalize()}, {kind}": find(cells, f"{letter}formula_logistic", mode)
            for mode in MODES for letter, kind in TYPES.items()}
    return by_size("µs (speed beside a kernel)", rows, beside_kernel)


def functions(cells: list[Cell]) -> Rows:
    columns = [(mode, letter) for mode in MODES for letter in TYPES]
    yield [f"GB/s, where a copy has {ceiling(cells, 'memcpy'):.0f}",
           *(f"{mode.capitalize()}, {TYPES[letter]}" for mode, letter in columns)]
    for name in ["exp", "expm1", "log", "log1p", "pow", "sin", "cos", "tanh", "atan2", "hypot"]:
        found = [find(cells, f"{letter}formula_{name}", mode)[0] for mode, letter in columns]
        yield [name, *(f"{c.rate:.0f} ({c.other / c.ours:.0%})" for c in found)]
