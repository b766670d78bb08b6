"""The tables of solvers and the sparse product, from the sweep and from what bench/sparse_solves.py prints."""
import csv
from pathlib import Path

from cells import Cell, find
from tables import Rows, extent, power, ratio, span

GRIDS = "5-point|7-point|27-point|triangles|3-unknowns"
SIZES = [10**digits for digits in range(3, 8)]
SOLVERS = {"cg": "CG", "bicgstab": "BiCGStab", "cocg": "COCG, complex float and double",
           "gradient": "A clamped gradient step, with two norms",
           "gradient_dots": "The same, where cuBLAS has a fused kernel and dots"}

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


def sparse(cells: list[Cell]) -> Rows:
    yield ["Speed-up, by rows", *map(power, SIZES)]
    for name, pattern in [("A whole CG iteration, stencils", "cg_.*"),
                          ("Product, stencils and meshes", f"multiply_({GRIDS})"),
                          ("Product, 16 random columns", "multiply_random"),
                          ("Product, a power law", "multiply_power-law"), ("Product, an arrow", "multiply_arrow")]:
        yield [name, *(span(found) if (found := speed_ups(cells, pattern, n)) else "" for n in SIZES)]


def others(cells: list[Cell], times: Times) -> Rows:
    yield ["Work", "ms", "Beside", "Speed-up"]
    for n in SIZES:
        if ways := times.get(("solve", n)):
            yield [f"A whole solve from Python, {power(n)} rows", f"{ways['vecblas'] / 1e3:.1f}", "CuPy's `cg`",
                   ratio(ways["cupy"] / ways["vecblas"])]
    preparing = [c.ours / 1e3 for c in cells if c.named(".csr_prepare_.*")]
    yield ["Preparing and releasing 10^6 rows", extent(preparing, ".1f"), "", ""]
    yield ["Products on the host, one thread", "", "SciPy",
           span([ways["scipy"] / ways["vecblas"] for ways in times.values() if "scipy" in ways])]


def steps(cells: list[Cell]) -> Rows:
    rows = {"CG as BLAS calls, with host scalars, on a stream": find(cells, "cg_step", "", "warm")}
    rows |= {name: find(cells, f".formula_{key}") for key, name in SOLVERS.items()}
    sizes = [2**10, 2**14, 2**20, 2**24]
    yield ["Speed-up, by length", *map(power, sizes)]
    for name, group in rows.items():
        yield [name, *(span([c.speed_up for c in group if c.n == n]) for n in sizes)]
