"""The tables of formulas on views and batches."""
import csv
from pathlib import Path

from cells import Cell, ceiling, find
from tables import Rows, percents, ratio


def stencils(cells: list[Cell]) -> Rows:
    yield ["Stencil", "Grid", "µs", "Speed beside a kernel"]
    for routine, name, grid in [("sview_gray_scott", "Gray-Scott, float", "{}²"), ("dview_heat", "Heat, double", "{}³"),
                                ("dview_heat_residual", "Heat and its residual", "{}³")]:
        for c in find(cells, routine):
            yield [name, grid.format(c.n), f"{c.ours:.1f}", f"{c.beside_other:.0%}"]


def blocks(cells: list[Cell]) -> Rows:
    lengths = sorted({c.n for c in find(cells, ".block_copy")})
    yield ["Speed beside contiguous vectors", *(f"Rows of {n:,}" for n in lengths)]
    for name in ("copy", "axpy", "nrm2"):
        yield [name, *(percents(c.beside_other for c in find(cells, f".block_{name}") if c.n == n) for n in lengths)]


def batches(cells: list[Cell]) -> Rows:
    copy = ceiling(cells, "memcpy")
    yield ["Speed beside a copy", "As rows", "Side by side"]
    for name, formula, lengths in [
        ("`y += a * x`, members of 3 to 65,536", "axpy", range(2**16 + 1)),
        ("Standardising, members of 64", "standardise", range(65)),
        ("Members of 1,024", "standardise", range(1024, 1025)),
        ("Members of 16,384", "standardise", range(2**14, 2**14 + 1)),
        ("Members of 16 or 128 MiB", "standardise", range(2**20, 2**30)),
    ]:
        yield [name, *(percents(c.rate / copy for c in find(cells, f".formula_{formula}_{layout}") if c.n in lengths)
                       for layout in ("rows", "side"))]


def jobs(cells: list[Cell], torch_results: Path) -> Rows:
    def row(name: str, c: Cell, rival: str, us: float) -> list[str]:
        return [name, f"{c.ours:,.0f}", rival, ratio(us / c.ours)]

    with torch_results.open() as file:
        torch = {int(line["n"]): float(line["torch_us"]) for line in csv.DictReader(file)}
    yield ["Work", "µs", "Beside", "Speed-up"]
    for c in find(cells, "sformula_softmax_rows"):
        yield row(f"Softmax, 1 GiB in rows of {c.n} floats", c, "`torch.softmax`", torch[c.n])
    for c in find(cells, "sformula_adam_tensors"):
        yield row(f"Adam, {c.batch} tensors in one buffer", c, "A call for each tensor", c.other)
    for c in find(cells, "dformula_odes"):
        yield row(f"[{c.batch:,} ODE systems](../examples/many_odes.h) of {c.n}", c,
                  "[One kernel](../bench/odes_by_hand.cu)", c.other)
