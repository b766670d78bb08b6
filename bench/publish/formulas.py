"""The tables of formulas on vectors."""
from statistics import median

from cells import Cell, find
from solves import SOLVERS
from tables import Rows, percents, power

LIGHT = {"axpy": "axpy", "two_axpys": "Two axpys and a dot", "clamp": "A clamped step and an extrapolation",
         "adam": "Adam"}
HEAVY = {"horner": "A polynomial of 20 operations", "steps(60|200)": "60 or 200 `fma`",
         "sum(60|200)": "The same, and a sum"}
FUNCTIONS = "exp|expm1|log(1p|2|10)?|pow|(sin|cos|tan)h?|a(sin|cos|tan|tan2)|hypot|erfc?|trunc|fmod"


def of_formulas(cells: list[Cell], names: str, mode: str = "compiled") -> list[Cell]:
    return find(cells, f".formula_({names})", mode)


def compiled(cells: list[Cell]) -> Rows:
    sizes = [2**14, 2**20, 2**26]
    yield ["Speed beside a kernel", *(f"n = {power(n)}" for n in sizes)]
    for key, name in (LIGHT | HEAVY).items():
        yield [name, *(percents(c.beside_other for c in of_formulas(cells, key) if c.n == n) for n in sizes)]


def jobs(cells: list[Cell]) -> Rows:
    logistic = of_formulas(cells, "logistic")
    yield ["Work", "Speed beside a kernel"]
    for name, group in [
        ("Each of 22 real functions, on 1 GiB", of_formulas(cells, FUNCTIONS)),
        ("A logistic loss and its weights, n = 10^4", [c for c in logistic if c.n == 10**4]),
        ("The same, n = 10^7", [c for c in logistic if c.n == 10**7]),
        ("[Black-Scholes](../examples/black_scholes.c), n = 10^7", of_formulas(cells, "black_scholes")),
        ("[Masked statistics](../bench/masked.c) of 2 × 10^7 floats", of_formulas(cells, "masked")),
    ]:
        yield [name, percents(c.beside_other for c in group)]


def interpreted(cells: list[Cell]) -> Rows:
    def slower(names: str, lengths: range) -> str:
        pairs = zip(of_formulas(cells, names, "interpreted"), of_formulas(cells, names), strict=True)
        times = [slow.ours / quick.ours for slow, quick in pairs if quick.n in lengths]
        return f"{median(times):.1f} ({max(times):.1f})" if times else ""

    yield ["Times as long as compiled: median (most)", "n up to 2^17", "n from 2^24"]
    for name, names in [("A few operations", "|".join(LIGHT)), ("Solvers' steps", "|".join(SOLVERS)),
                        ("20 to 200 operations", "|".join(HEAVY)), ("One function", FUNCTIONS)]:
        yield [name, slower(names, range(2**17 + 1)), slower(names, range(2**24, 2**63))]
