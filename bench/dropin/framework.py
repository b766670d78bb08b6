"""framework.py torch|torch-half|cupy N: prints a result from a framework's own cuBLAS call, and its microseconds."""
import importlib
import sys
import time
from typing import Callable

CALLS = 1000


def torch_dot(n: int, dtype: str) -> Callable[[], float]:
    torch = importlib.import_module("torch")
    x = torch.linspace(0, 1, n, dtype=getattr(torch, dtype), device="cuda")
    return lambda: float(torch.dot(x, x))


def cupy_nrm2(n: int) -> Callable[[], float]:
    cublas = importlib.import_module("cupy.cublas")
    x = importlib.import_module("cupy").linspace(0, 1, n, dtype="float64")
    return lambda: float(cublas.nrm2(x))


def main() -> None:
    n = int(sys.argv[2])
    call = cupy_nrm2(n) if sys.argv[1] == "cupy" else torch_dot(n, "float16" if "half" in sys.argv[1] else "float64")
    result = call()
    start = time.perf_counter()
    for _ in range(CALLS):
        call()
    print(repr(result), f"{(time.perf_counter() - start) / CALLS * 1e6:.1f}")


main()
