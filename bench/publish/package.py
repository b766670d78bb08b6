"""The tables of the Python package, from what bench/frameworks.py and bench/stencils.py print."""
import csv
from pathlib import Path

from tables import Rows, power, ratio

Way = tuple[str, str, str]  # a library, a case, and a way to do it


class Times:
    def __init__(self, *paths: Path) -> None:
        self.us: dict[Way, dict[int, float]] = {}
        self.first_ms: dict[Way, float] = {}
        for path in paths:
            with path.open() as file:
                for row in csv.DictReader(file):
                    way = row["library"], row["case"], row["way"]
                    self.us.setdefault(way, {})[int(row["n"])] = float(row["us"])
                    if row.get("first_ms"):
                        self.first_ms[way] = float(row["first_ms"])


def step(times: Times) -> Rows:
    lengths = list(times.us["cupy", "step", "vecblas"])
    yield ["µs", *(f"n = {power(n)}" for n in lengths), "First call, ms"]
    for name, library, how in [
        ("vecblas on CuPy arrays", "cupy", "vecblas"), ("Plain CuPy", "cupy", "plain"),
        ("`cupy.fuse`, then `linalg.norm`", "cupy", "fuse"),
        ("vecblas on PyTorch tensors", "torch", "vecblas"), ("Plain PyTorch", "torch", "plain"),
        ("`torch.compile`", "torch", "compile"),
    ]:
        us, first = times.us[library, "step", how], times.first_ms.get((library, "step", how))
        yield [name, *(f"{us[n]:,.1f}" for n in lengths), f"{first:.0f}" if first else "Not timed"]


def others(times: Times) -> Rows:
    rivals = {("numpy", "plain"): "NumPy", ("cupy", "plain"): "CuPy", ("torch", "compile"): "`torch.compile`",
              ("cupy", "ElementwiseKernel"): "`cupy.ElementwiseKernel`"}
    yield ["Work", "µs", "Beside", "Speed-up"]
    for name, library, case, n, how in [
        ("An axpy formula, n = 1000", "cupy", "axpy", 1000, "ElementwiseKernel"),
        ("Masked statistics", "cupy", "masked", 2 * 10**7, "plain"),
        ("Gray-Scott on 12 views, 64²", "cupy", "gray_scott", 64, "plain"),
        ("Gray-Scott, 4096²", "torch", "gray_scott", 4096, "compile"),
        ("Heat, 256³", "torch", "heat", 256, "compile"),
        ("On the host: heat, 256³", "numpy", "heat", 256, "plain"),
        ("The step, n = 10^7", "numpy", "step", 10**7, "plain"),
        ("`axpy`, n = 16", "numpy", "axpy", 16, "plain"),
        ("`dot`, n = 16", "numpy", "dot", 16, "plain"),
    ]:
        ours, theirs = (times.us[library, case, way][n] for way in ("vecblas", how))
        yield [name, f"{ours:,.{1 if ours < 1000 else 0}f}", rivals[library, how], ratio(theirs / ours)]
