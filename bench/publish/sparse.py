"""The sparse product's tables, from the benchmark's suite and from what bench/sparse_solves.py prints."""
import csv
from pathlib import Path

from cells import Cell
from tables import Rows, ratio, span

GRIDS = "5-point|7-point|27-point|triangles|3-unknowns"
SIZES = [10**power for power in range(3, 8)]
HEADINGS = [f"10^{power}" for power in range(3, 8)]

Times = dict[tuple[str, int], dict[str, float]]  # for a case and its rows, each way's µs


def read(*paths: Path) -> Times:
    times: Times = {}
    for path in paths:
        with path.open() as file:
            for row in csv.DictReader(file):
                times.setdefault((row["case"], int(row["rows"])), {})[row["way"]] = float(row["us"])
    return times


def speed_ups(cells: list[Cell], pattern: str, rows: int | None = None) -> list[float]:
    return [c.speed_up for c in cells if c.named(f".csr_{pattern}") and rows in (None, c.n)]


def from_python(times: Times, rival: str) -> list[float]:
    return [ways[rival] / ways["vecblas"] for ways in times.values() if rival in ways]


def on_gpu(cells: list[Cell]) -> Rows:
    yield ["Speed-up, by rows", *HEADINGS]
    for name, pattern in [("Product: stencils and meshes", f"multiply_({GRIDS})"),
                          ("Product: 16 random columns", "multiply_random"),
                          ("Product: a power law", "multiply_power-law"), ("Product: an arrow", "multiply_arrow"),
                          ("A CG iteration on stencils", "cg_.*")]:
        yield [name, *(span(found) if (found := speed_ups(cells, pattern, n)) else "" for n in SIZES)]


def others(cells: list[Cell], times: Times) -> Rows:
    yield ["Work", "vecblas, ms", "Beside", "Speed-up"]
    for n, heading in zip(SIZES, HEADINGS):
        if ways := times.get(("solve", n)):
            yield [f"A solve from Python, {heading} rows", f"{ways['vecblas'] / 1e3:.1f}", "CuPy's `cg`",
                   ratio(ways["cupy"] / ways["vecblas"])]
    preparing = [c.ours / 1e3 for c in cells if c.named(".csr_prepare_.*")]
    yield ["Preparing and releasing 10^6 rows", f"{min(preparing):.1f} to {max(preparing):.1f}", "", ""]
    yield ["Products on the host, one thread", "", "SciPy", span(from_python(times, "scipy"))]


def headlines(cells: list[Cell], times: Times) -> dict[str, list[float]]:
    """For the README: each kind of work, and the speed-ups of its cases."""
    return {
        "Sparse product on stencils and meshes, beside cuSPARSE": speed_ups(cells, f"multiply_({GRIDS})"),
        "Sparse product on irregular matrices, beside cuSPARSE": speed_ups(cells, "multiply_(random|power-law|arrow)"),
        "A whole CG iteration, beside cuSPARSE and cuBLAS": speed_ups(cells, "cg_.*"),
        "A whole solve from Python, beside CuPy's `cg`": from_python(times, "cupy"),
    }
