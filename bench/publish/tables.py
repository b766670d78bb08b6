"""The manual's tables, each as rows under a heading row."""
import re
from collections import defaultdict
from statistics import geometric_mean, median
from typing import Callable, Iterator

from cells import GIB, Cell, ceiling
from goals import BLAS_MAPS, BLAS_REDUCTIONS, large, small, sswap

Rows = Iterator[list[str]]
FAR, BEHIND = 10, 0.97


def raced(cells: list[Cell]) -> list[Cell]:
    return [c for c in cells if c.ours and c.cublas]


def mean(cells: list[Cell]) -> float:
    return geometric_mean([c.speed_up for c in raced(cells) if c.speed_up <= FAR])


def span(values: list[float]) -> str:
    low, high = (f"{x:,.0f}x" if x > FAR else f"{x:.2f}x" for x in (min(values), max(values)))
    return low if low == high else f"{low} to {high}"


def family(cell: Cell) -> str:
    found = re.search("swap|copy|scal|axpy|dot|nrm2|asum|amax|amin|rotm?g?", cell.routine)
    return found[0].replace("am", "iam") if found and not cell.named("c(sr|g)_.*") else cell.routine


def headline(cells: list[Cell]) -> Rows:
    cases: list[tuple[str, Callable[[Cell], bool]]] = [
        ("sswap, 1 GiB vectors", large("sswap")),
        ("scopy, sscal, snrm2, sasum, isamax, 1 GiB", large("s(copy|scal|nrm2|asum)|isamax")),
        ("dot, daxpy, drot, zcopy, zscal, 1 GiB: a tie, at the memory's limit", large(".dot.?|daxpy|drot|zcopy|zscal")),
        ("Element-wise calls, n up to 2^14", small(BLAS_MAPS, 2**14)),
        ("Reductions with the result on the host, n up to 2^17", small(BLAS_REDUCTIONS, 2**17, "host")),
        ("sswap with one zero stride, n = 2^22", sswap((0, 1), 2**22)),
    ]
    yield ["Case", "Speed, with cuBLAS's as 1"]
    for name, test in cases:
        yield [name, span([c.speed_up for c in raced(cells) if test(c)])]
    yield [f"Geometric mean of the sweep, without the cases over {FAR}x", f"{mean(cells):.2f}x"]


def summary(runs: dict[str, list[Cell]]) -> Rows:
    yield ["Card", "memcpy GB/s", "memset", "CUB sum", "Cells", f"Geometric mean, up to {FAR}x", f"Over {FAR}x",
           f"Under {BEHIND}x"]
    for card, cells in runs.items():
        ratios = [c.speed_up for c in raced(cells)]
        yield [card, *(f"{ceiling(cells, name):.0f}" for name in ("memcpy", "memset", "cub_sum")), str(len(ratios)),
               f"{mean(cells):.2f}x", str(sum(x > FAR for x in ratios)), str(sum(x < BEHIND for x in ratios))]


def bandwidth(cells: list[Cell]) -> Rows:
    found: dict[str, dict[str, Cell]] = defaultdict(dict)
    for c in raced(cells):
        if c.plain and c.vector_bytes == GIB and c.scalars != "host":
            found[family(c)].setdefault(c.type, c)
    yield ["GB/s (speed-up)", "float", "double", "complex", "double complex"]
    for name, of in found.items():
        yield [name, *(f"{of[t].rate:.0f} ({of[t].speed_up:.2f}x)" if t in of else "" for t in "sdcz")]


def outliers(cells: list[Cell], test: Callable[[float], bool]) -> Rows:
    groups: dict[tuple[str, str], list[Cell]] = defaultdict(list)
    for c in raced(cells):
        if test(c.speed_up):
            kind = ("batched" if c.batch else "a zero stride" if 0 in c.strides else
                    "stride 1000" if c.widest > 3 else "strides up to 3" if c.strides else "")
            groups[family(c), ", ".join(filter(None, [kind, "in a graph" * (c.timing == "graph")]))].append(c)
    yield ["Routine", "Case", "n", "Cells", "Speed-up", "Most µs lost"]
    for (name, kind), group in groups.items():
        sizes = sorted({c.n for c in group})
        lost = max(c.ours - c.cublas for c in group)
        yield [name, kind, " to ".join(f"{n:,}" for n in sorted({sizes[0], sizes[-1]})), str(len(group)),
               span([c.speed_up for c in group]), f"{lost:.2f}"]


def solver(cells: list[Cell]) -> Rows:
    yield ["n", "cuBLAS, host scalars", "vecblas, host scalars", "cuBLAS in a graph", "vecblas fused, in a graph"]
    for classic, fused in zip(*([c for c in cells if c.routine == name] for name in ("cg_step", "cg_fused"))):
        yield [f"{fused.n:,}", *(f"{time:.1f}" for time in (classic.cublas, classic.ours, fused.other, fused.ours))]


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


def host(cells: list[Cell]) -> Rows:
    yield ["Routines", "Speed, with a plain loop's as 1"]
    for name, pattern in [("swap, copy, scal, axpy", BLAS_MAPS), ("dot, nrm2", BLAS_REDUCTIONS)]:
        yield [name, span([c.other / c.ours for c in cells if c.named(pattern)])]
