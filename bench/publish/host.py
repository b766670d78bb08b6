"""The host back end's tables."""
from statistics import geometric_mean

from cells import Cell, raced
from tables import Rows, extent, percents, ratio, span

IN_CACHE = 20003
SUMS = ".*(dot[uc]?|nrm2|asum)"


def beside_openblas(cells: list[Cell], threads: list[Cell]) -> Rows:
    calls = [c for c in raced(cells) if c.strides]
    long, near = [c for c in calls if c.n > IN_CACHE], [c for c in calls if c.n == IN_CACHE]
    yield ["Calls", "Cases", "Geometric mean", "Range", "Slowest"]
    for name, group in {
        "Long real dots": [c for c in long if c.named("[sd]dot")],
        "Other long sums": [c for c in long if c.named(SUMS) and not c.named("[sd]dot")],
        "Other long calls": [c for c in long if not c.named(SUMS)],
        "Sums, in the cache": [c for c in near if c.named(SUMS)],
        "Other calls, in the cache": [c for c in near if not c.named(SUMS)],
        "Long axpy, dot and scal, on 8 threads of a Xeon": raced(threads),
    }.items():
        speeds = [c.speed_up for c in group]
        yield [name, str(len(group)), ratio(geometric_mean(speeds)), span(speeds),
               min(group, key=lambda c: c.speed_up).routine]


def others(cells: list[Cell]) -> Rows:
    yield ["Work", "Figure"]
    yield ["A CG step on 2^25 doubles, as a formula, beside OpenBLAS's calls",
           span([c.speed_up for c in cells if c.routine == "cg_formula"])]
    yield ["exp, log and sin in the cache, beside a loop over glibc's",
           span([c.beside_other for c in cells if c.named(".formula_.*")])]
    for spread in sorted({c.spread for c in cells if c.spread}):
        yield [f"Long exact sums with a spread of {spread}, beside the default mode",
               percents(c.beside_other for c in cells if c.spread == spread)]
    yield ["A call with n = 1", extent((1e3 * c.ours for c in cells if c.n == 1), ".0f") + " ns"]
