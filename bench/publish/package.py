"""The tables of the Python package, from what bench/frameworks.py prints."""
import csv
from pathlib import Path

from formulas import size
from tables import Rows, ratio

Way = tuple[str, str, str]  # a library, a case, and a way to do it


class Times:
    def __init__(self, path: Path) -> None:
        self.us: dict[Way, dict[int, float]] = {}
        self.first_ms: dict[Way, float] = {}
        with path.open() as file:
            for row in csv.DictReader(file):
                way = row["library"], row["case"], row["way"]
                self.us.setdefault(way, {})[int(row["n"])] = float(row["us"])
                if row["first_ms"]:
                    self.first_ms[way] = float(row["first_ms"])

    def first(self, way: Way) -> str:
        return f"{self.first_ms[way]:.{2 if self.first_ms[way] < 10 else 0}f}"


def short_calls(times: Times) -> Rows:
    yield ["Call", "vecblas, µs", "Its first call, ms", "Beside", "µs", "Its first call, ms"]
    rows = [("`axpy`, NumPy, n = 16", ("numpy", "axpy", "vecblas"), 16, "`y += a * x`", ("numpy", "axpy", "plain")),
            ("`dot`, NumPy, n = 16", ("numpy", "dot", "vecblas"), 16, "`x.dot(y)`", ("numpy", "dot", "plain")),
            ("The step, NumPy, n = 16", ("numpy", "step", "vecblas"), 16, "Plain NumPy", ("numpy", "step", "plain"))]
    rows += [(f"`y += a * x;`, {mode}, {name}, n = 1000", (library, "axpy", how), 1000,
              "`cupy.ElementwiseKernel`", ("cupy", "axpy", "ElementwiseKernel"))
             for name, library in [("CuPy", "cupy"), ("PyTorch", "torch")]
             for mode, how in [("interpreted", "vecblas interpreted"), ("compiled", "vecblas compiled")]]
    for name, ours, n, rival_name, rival in rows:
        yield [name, f"{times.us[ours][n]:.1f}", times.first(ours), rival_name, f"{times.us[rival][n]:.1f}",
               times.first(rival)]


def step_on_gpu(times: Times) -> Rows:
    lengths = list(times.us["cupy", "step", "vecblas"])
    yield ["µs (times vecblas's)", *map(size, lengths), "First call, ms"]
    for name, library, how in [
        ("vecblas on CuPy arrays", "cupy", "vecblas"), ("Plain CuPy", "cupy", "plain"),
        ("`cupy.fuse`, and then `linalg.norm`", "cupy", "fuse"),
        ("vecblas on PyTorch tensors", "torch", "vecblas"), ("Plain PyTorch", "torch", "plain"),
        ("`torch.compile`", "torch", "compile"),
    ]:
        us, ours = times.us[library, "step", how], times.us[library, "step", "vecblas"]
        yield [name, *(f"{us[n]:,.1f}" + ("" if us is ours else f" ({ratio(us[n] / ours[n])})") for n in lengths),
               times.first((library, "step", how))]


def masked(times: Times) -> Rows:
    ours, plain = (times.us["cupy", "masked", how][2 * 10**7] for how in ("vecblas", "plain"))
    yield ["µs", "vecblas", "Plain CuPy"]
    yield ["2 × 10^7 floats and a mask", f"{ours:.0f}", f"{plain:.0f} ({ratio(plain / ours)})"]


def step_on_host(times: Times) -> Rows:
    ours, plain = (times.us["numpy", "step", how][10**7] for how in ("vecblas", "plain"))
    yield ["ms, on one thread", "vecblas", "Plain NumPy"]
    yield ["n = 10^7", f"{ours / 1e3:.1f}", f"{plain / 1e3:.1f} ({ratio(plain / ours)})"]
