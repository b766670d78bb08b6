"""The manual's tables, each as rows under a heading row."""
import re
import sys
from collections import defaultdict
from statistics import median
from typing import Iterator

from cells import GIB, Cell, ceiling
from kinds import KINDS, SHORT_N, Test, kind_of, large

Rows = Iterator[list[str]]
FAR, BEHIND = 10, 0.97


def raced(cells: list[Cell]) -> list[Cell]:
    return [c for c in cells if c.ours and c.rival]


def ratio(x: float) -> str:
    return f"{x:,.0f}x" if x > FAR else f"{x:.2f}x"


def span(values: list[float]) -> str:
    low, high = ratio(min(values)), ratio(max(values))
    return low if low == high else f"{low} to {high}"


def by_kind(cells: list[Cell]) -> dict[str, list[Cell]]:
    groups: dict[str, list[Cell]] = {kind: [] for kind in KINDS}
    for c in raced(cells):
        groups.setdefault(kind_of(c), []).append(c)
    return groups


def family(cell: Cell) -> str:
    found = re.search("swap|copy|scal|axpy|dot|nrm2|asum|amax|amin|rotm?g?", cell.routine)
    return found[0].replace("am", "iam") if found and not cell.named("csr_.*") else cell.routine


def long_ones(cells: list[Cell]) -> list[Cell]:
    return [c for c in cells if c.plain and c.vector_bytes == GIB and c.scalars != "host"]


def kinds(cells: list[Cell]) -> Rows:
    yield ["Kind of call", "Cases", "Median", "Range", f"Cases under {BEHIND}x"]
    for kind, group in by_kind(cells).items():
        ratios = [c.speed_up for c in group]
        yield [kind, str(len(ratios)), ratio(median(ratios)), span(ratios), str(sum(x < BEHIND for x in ratios))]


def ceilings(cells: list[Cell]) -> Rows:
    yield ["", "`cudaMemcpyAsync`", "`cudaMemsetAsync`", "CUB's sum"]
    yield ["GB/s on 1 GiB", *(f"{ceiling(cells, name):.0f}" for name in ("memcpy", "memset", "cub_sum"))]


def bandwidth(cells: list[Cell], types: dict[str, str]) -> Rows:
    found: dict[str, dict[str, Cell]] = defaultdict(dict)
    for c in raced(long_ones(cells)):
        found[family(c)].setdefault(c.type, c)
    yield ["GB/s (speed-up)", *types.values()]
    for name, of in found.items():
        yield [name, *(f"{of[t].rate:.0f} ({ratio(of[t].speed_up)})" if t in of else "" for t in types)]


def beside_ex_32(sixteen: list[Cell], routine: str) -> Cell:
    """The long nrm2 whose other contender is cuBLAS's 32-bit call."""
    found = [c for c in long_ones(sixteen) if (c.routine, c.other_name) == (routine, "32-bit Nrm2Ex")]
    return found[0] if found else sys.exit(f"the results have no {routine} beside the 32-bit Nrm2Ex: run the sweep")


def half(sixteen: list[Cell]) -> Rows:
    for row in bandwidth(sixteen, {"h": "half", "b": "bfloat16"}):
        yield row
        if row[0] == "nrm2":
            pair = [beside_ex_32(sixteen, routine) for routine in ("hnrm2", "bfnrm2")]
            yield ["nrm2, beside the 32-bit `Nrm2Ex`", *(f"{c.rate:.0f} ({ratio(c.other / c.ours)})" for c in pair)]


def conversions(cells: list[Cell]) -> Rows:
    names = {"h": "half", "b": "bfloat16", "s": "float", "d": "double"}
    rates = {c.routine[-2:]: f"{c.rate:.0f}" for c in cells if c.named("convert_..")}
    yield ["From", *(f"To {name}" for name in names.values())]
    for letter, name in names.items():
        yield [name, *(rates.get(letter + other, "") for other in names)]


def short_half(cells: list[Cell], sixteen: list[Cell]) -> Rows:
    floats = {(c.routine, c.n, c.scalars, c.timing): c.ours for c in cells if set(c.strides) == {1} and not c.offset}
    yield ["Timing", "Median speed, with float's as 1", "Range"]
    for name, timing in [("On a stream", "warm"), ("In a graph", "graph")]:
        ratios = [floats[re.sub("^(i?)(h|bf)", r"\1s", c.routine), c.n, c.scalars, timing] / c.ours
                  for c in sixteen if c.n <= SHORT_N and set(c.strides) == {1} and c.timing == timing]
        yield [name, ratio(median(ratios)), span(ratios)]


def beyond_blas(cells: list[Cell]) -> Rows:
    cases: list[tuple[str, Test]] = [
        ("div, fill, axpby, waxpby, vmul, vdiv; 1 GiB", large("..?(div.*|fill|w?axpby|vmul)")),
        ("sum, amax, axpy_dot; 1 GiB", large("[sdcz](sum|axpy_dot)|(s|d|sc|dz)amax")),
        ("Batched swap and dot; a million vectors of 16, results on the device",
         lambda c: c.batch == 10**6 and c.scalars != "host"),
        ("CSR scaling; 2^25 entries, in even rows", lambda c: c.routine == "csr_scale_even"),
        ("The same, with one huge row", lambda c: c.routine == "csr_scale_huge"),
        ("The same, with many empty rows", lambda c: c.routine == "csr_scale_empty"),
    ]
    yield ["Case", "GB/s"]
    for name, test in cases:
        rates = [c.rate for c in cells if test(c)]
        yield [name, " to ".join(dict.fromkeys(f"{rate:.0f}" for rate in (min(rates), max(rates))))]


def behind(cells: list[Cell]) -> Rows:
    yield ["Kind of call", "Routines", "Lowest", "Most µs lost"]
    for kind, group in by_kind([c for c in raced(cells) if c.speed_up < BEHIND]).items():
        if group:
            yield [kind, ", ".join(dict.fromkeys(map(family, group))), ratio(min(c.speed_up for c in group)),
                   f"{max(c.ours - c.rival for c in group):.2f}"]


def far_ahead(cells: list[Cell]) -> Rows:
    groups: dict[str, list[Cell]] = defaultdict(list)
    for c in raced(cells):
        if c.speed_up > FAR:
            groups[family(c) + (", batched" if c.batch else ", a zero stride" if 0 in c.strides else "")].append(c)
    yield ["Routine", "n", "Cases", "Speed-up"]
    for name, group in groups.items():
        sizes = sorted(c.n for c in group)
        yield [name, " to ".join(f"{n:,}" for n in sorted({sizes[0], sizes[-1]})), str(len(group)),
               span([c.speed_up for c in group])]


def textures(cells: list[Cell]) -> Rows:
    yield ["Vectors", "Speed of fetches, with plain loads' as 1"]
    for name, low, high in [("n = 1000", 0, 1000), ("n = 2^20", 1001, 2**20), ("1 GiB", 2**20 + 1, GIB)]:
        yield [name, span([c.ours / c.other for c in cells if c.other_name == "texture" and low <= c.n <= high])]


def noise(cells: list[Cell]) -> Rows:
    repeats: dict[tuple[str, int], list[float]] = defaultdict(list)
    for c in raced(cells):
        if c.plain and c.scalars != "device" and not c.other_name:
            repeats[c.routine, c.n].append(c.speed_up)
    yield ["Repeated case", "Speed-up", "Spread"]
    for (name, n), values in repeats.items():
        if len(values) >= 3:
            yield [f"{name}, n = {n:,}", span(values), f"{(max(values) - min(values)) / median(values):.1%}"]
