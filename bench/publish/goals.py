"""The speed goals, each held against the worst of its cells."""
from statistics import median
from typing import Callable, Iterator

from cells import GIB, Cell, ceiling

Test = Callable[[Cell], bool]
BLAS_REDUCTIONS = r".+(dot[uc]?(?<!_dot)|nrm2|asum)|i.am(ax|in)"
BLAS_MAPS = r".+(swap|copy|scal|axpy|rotm?)"


def large(pattern: str) -> Test:
    return lambda c: c.named(pattern) and c.plain and c.vector_bytes == GIB


def large_on_device(pattern: str) -> Test:
    return lambda c: large(pattern)(c) and c.scalars == "device"


def sswap(strides: tuple[int, int], n: int) -> Test:
    return lambda c: c.routine == "sswap" and c.single and c.strides == strides and c.n == n


def small(pattern: str, most: int, scalars: str = "") -> Test:
    return lambda c: c.named(pattern) and c.plain and c.n <= most and scalars in c.scalars


def skewed(c: Cell) -> bool:
    return c.named(".(swap|copy|scal)") and c.single and not c.plain and c.vector_bytes == GIB and 0 not in c.strides


SHARES: list[tuple[str, str, float, Test]] = [
    ("swap, copy, scal, axpy, rot; 1 GiB", "memcpy", 98, large(BLAS_MAPS)),
    ("swap, copy, scal; misaligned or reversed", "memcpy", 93, skewed),
    ("sswap, strides 0 and 1, n = 2^28", "memcpy", 90, sswap((0, 1), 2**28)),
    ("real div; 1 GiB", "memcpy", 97, large("[sd]div.*")),
    ("complex div; 1 GiB", "memcpy", 90, large("(c|z|cs|zd)div")),
    ("BLAS reductions; 1 GiB, result on the device", "cub_sum", 96, large_on_device(BLAS_REDUCTIONS)),
    ("sum, amax; likewise", "cub_sum", 95, large_on_device("[sdcz]sum|(s|d|sc|dz)amax")),
    ("axpby, waxpby, vmul, vdiv, axpy_dot; 1 GiB", "memcpy", 95, large(".(w?axpby|vmul|vdiv|axpy_dot)")),
    ("fill; 1 GiB", "memset", 95, large(".fill")),
    ("swap, dot; a million vectors of 16, results on the device", "memcpy", 70,
     lambda c: c.batch == 10**6 and c.scalars != "host"),
]

SPEED_UPS: list[tuple[str, float, Test]] = [
    *((f"{name}, 1 GiB", goal, large(name))
      for name, goal in [("sswap", 1.9), ("dswap", 1.3), ("scopy", 1.28), ("sscal", 1.22), ("snrm2", 1.35),
                         ("izamax", 50)]),
    ("sswap, strides 2 and 2", 1.25, sswap((2, 2), 2**27)),
    ("sswap, strides 1 and 2", 1.45, sswap((1, 2), 2**27)),
    ("sswap, strides 0 and 1, n = 2^22", 10000, sswap((0, 1), 2**22)),
    ("swap, copy, scal; n up to 2^20", 1, small(".+(swap|copy|scal)", 2**20)),
    ("element-wise BLAS; n up to 2^14", 1.15, small(BLAS_MAPS, 2**14)),
    ("float reductions, result on the host; n up to 2^20", 2.2, small("s(dot|nrm2|asum)|isam..", 2**20, "host")),
    ("dot, nrm2, result on the device; n up to 2^17", 1.8, small(".+(dot[uc]?|nrm2)", 2**17, "device")),
    ("CG step, host scalars; n up to 2^17", 2, lambda c: c.routine == "cg_step" and c.n <= 2**17),
    ("CG step, fused, in a graph; n up to 2^17", 4, lambda c: c.routine == "cg_fused" and c.n <= 2**17),
    ("the same, n = 2^24", 1.25, lambda c: c.routine == "cg_fused" and c.n == 2**24),
    ("1000 sswaps of 1024, batched", 500, lambda c: c.routine == "sswap" and c.batch == 1000),
]


def row(case: str, against: str, goal: float, values: list[float], form: str) -> list[str]:
    verdict = "yes" if min(values) >= goal else f"{sum(value >= goal for value in values)} of {len(values)} cells"
    return [case, against, form.format(goal), form.format(min(values)), form.format(median(values)), verdict]


def rows(cells: list[Cell]) -> Iterator[list[str]]:
    yield ["Case", "Against", "Goal", "Worst cell", "Median", "Met"]
    for case, name, goal, test in SHARES:
        yield row(case, name, goal, [100 * c.rate / ceiling(cells, name) for c in cells if test(c)], "{:.1f}%")
    for case, goal, test in SPEED_UPS:
        yield row(case, "cuBLAS", goal, [c.speed_up for c in cells if test(c) and c.cublas], "{:,.2f}x")

    selects = [(c, min(c.cublas, c.other) / c.ours) for c in cells if c.routine == "dselect"]
    yield row("dselect, all shapes", "geam or 2-D copy", 1, [ratio for _, ratio in selects], "{:.2f}x")
    yield row("dselect, runs of 3", "geam or 2-D copy", 3, [ratio for c, ratio in selects if c.n == 3], "{:.2f}x")
    even, *uneven = (c.ours for c in cells if c.named("csr_scale_.*"))
    yield row("CSR scaling, one huge row or many empty", "even rows", 0.5, [even / time for time in uneven], "{:.2f}x")
