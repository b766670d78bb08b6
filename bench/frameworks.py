"""Times the Python package beside NumPy, CuPy and PyTorch, and prints a CSV file: frameworks.py [LIBRARY...]

The ways of a case take turns. A time is the median of seven batches, each of which ends with a wait for the GPU. A
first call is the first of its way in this process, with empty caches on disk.
"""
import importlib
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from typing import Any

import vecblas

AXPY = "double x[], y[], a; y += a * x;"
STEP = "double x[], g[], rate, moved; next = max(x - rate * g, 0); moved = nrm2(next - x); x = next;"
MASKED = """float x[], w[]; bool good[]; float mean, variance; int64 kept, highest;
    weight = good ? w : 0; value = good ? x : 0; total = sum(weight); mean = dot(weight, value) / total;
    kept = count(good); highest = argmax(good ? x : -INFINITY); variance = dot(weight, pow(value - mean, 2)) / total;"""
MASKED_LENGTH = 2 * 10**7
RATE = 0.1
BATCH_SECONDS = 0.02
GPU_LENGTHS = [10**power for power in range(4, 9)]

Ways = dict[str, Callable[[Any, Any], Any]]  # each updates its first argument, and may return a norm


def numpy_cases(numpy: Any) -> Iterator[tuple[str, list[int], Ways]]:
    def plain_axpy(y: Any, x: Any) -> None:
        y += RATE * x

    def plain_step(x: Any, g: Any) -> Any:
        after = numpy.maximum(x - RATE * g, 0)
        moved = numpy.linalg.norm(after - x)
        x[...] = after
        return moved

    step = vecblas.Formula(STEP)
    yield "axpy", [16], {"vecblas": lambda y, x: vecblas.axpy(RATE, x, y), "plain": plain_axpy}
    yield "dot", [16], {"vecblas": lambda x, y: vecblas.dot(x, y), "plain": lambda x, y: x.dot(y)}
    yield "step", [16, 10**7], {"vecblas": lambda x, g: step(x, g, RATE), "plain": plain_step}


def vecblas_axpys() -> Ways:
    interpreted, compiled = vecblas.Formula(AXPY, compile=False), vecblas.Formula(AXPY)
    return {"vecblas interpreted": lambda y, x: interpreted(x, y, RATE),
            "vecblas compiled": lambda y, x: compiled(x, y, RATE)}


def vecblas_step(moved: Any) -> Callable[[Any, Any], Any]:
    step = vecblas.Formula(STEP)

    def run(x: Any, g: Any) -> Any:
        step(x, g, RATE, moved)
        return moved
    return run


def masked_ways(cupy: Any) -> Ways:
    """They have arrays of their own, and give their four results."""
    x, w, draws = (cupy.random.random(MASKED_LENGTH, dtype="float32") for _ in range(3))
    good, statistics = draws > 0.25, vecblas.Formula(MASKED)
    results = [cupy.zeros((), dtype) for dtype in ("float32", "float32", "int64", "int64")]

    def fused(*unused: Any) -> Any:
        statistics(x, w, good, *results)
        return results

    def plain(*unused: Any) -> Any:
        weight, value = cupy.where(good, w, 0), cupy.where(good, x, 0)
        total = weight.sum()
        mean = weight.dot(value) / total
        return (mean, weight.dot(cupy.square(value - mean)) / total, cupy.count_nonzero(good),
                cupy.where(good, x, -cupy.inf).argmax())

    ours, theirs = ([result.item() for result in way()] for way in (fused, plain))
    if ours[2:] != theirs[2:] or not cupy.allclose(ours[:2], theirs[:2], 1e-4):
        sys.exit(f"the masked statistics are {ours}, but CuPy's are {theirs}")
    return {"vecblas": fused, "plain": plain}


def cupy_cases(cupy: Any) -> Iterator[tuple[str, list[int], Ways]]:
    def update(x: Any, g: Any, rate: float) -> Any:
        after = cupy.maximum(x - rate * g, 0)
        change = after - x
        x[...] = after
        return change

    def by_kernel(y: Any, x: Any) -> None:
        kernel(RATE, x, y)

    fused_update = cupy.fuse(update)  # with the norm inside it, CuPy 14.2 leaves x unchanged
    kernel = cupy.ElementwiseKernel("float64 a, float64 x", "float64 y", "y += a * x", "axpy")
    yield "axpy", [1000], {**vecblas_axpys(), "ElementwiseKernel": by_kernel}
    yield "step", GPU_LENGTHS, {
        "vecblas": vecblas_step(cupy.zeros(())),
        "plain": lambda x, g: cupy.linalg.norm(update(x, g, RATE)),
        "fuse": lambda x, g: cupy.linalg.norm(fused_update(x, g, RATE)),
    }
    yield "masked", [MASKED_LENGTH], masked_ways(cupy)


def torch_cases(torch: Any) -> Iterator[tuple[str, list[int], Ways]]:
    def plain_step(x: Any, g: Any) -> Any:
        after = (x - RATE * g).clamp(min=0)
        moved = torch.linalg.vector_norm(after - x)
        x.copy_(after)
        return moved

    yield "axpy", [1000], vecblas_axpys()
    yield "step", GPU_LENGTHS, {
        "vecblas": vecblas_step(torch.zeros((), dtype=torch.float64, device="cuda")),
        "plain": plain_step,
        "compile": torch.compile(plain_step, dynamic=False),
    }


class Library:
    def __init__(self, name: str) -> None:
        self.name, self.module = name, importlib.import_module(name)

    def random(self, n: int) -> Any:
        if self.name == "torch":
            return self.module.randn(n, dtype=self.module.float64, device="cuda")
        return self.module.random.standard_normal(n)

    def wait(self) -> None:
        if self.name == "torch":
            self.module.cuda.synchronize()
        if self.name == "cupy":
            self.module.cuda.runtime.deviceSynchronize()

    def seconds(self, way: Callable[[Any, Any], Any], x: Any, g: Any, calls: int) -> float:
        self.wait()
        start = time.perf_counter()
        for _ in range(calls):
            way(x, g)
        self.wait()
        return (time.perf_counter() - start) / calls


def is_right(case: str, way: Callable[[Any, Any], Any], x: Any, g: Any) -> bool:
    after = {"axpy": x + RATE * g, "dot": x + 0, "step": (x - RATE * g).clip(0)}[case]
    expected = float((x * g).sum()) if case == "dot" else float(((after - x)**2).sum())**0.5
    result = way(x, g)
    return bool(abs(x - after).max() < 1e-12 and (case == "axpy" or abs(float(result) / expected - 1) < 1e-12))


def measure(library: Library, case: str, n: int, ways: Ways, is_first: bool) -> None:
    x, g = library.random(n), library.random(n)
    first, calls, times = {}, {}, {name: list[float]() for name in ways}
    for name, way in ways.items():
        first[name] = library.seconds(way, x, g, 1)
        if case != "masked" and not is_right(case, way, x, g):
            sys.exit(f"{library.name}, {case}, {name}: a wrong result")
        calls[name] = max(1, int(BATCH_SECONDS / library.seconds(way, x, g, 3)))
    for _ in range(7):
        for name, way in ways.items():
            times[name].append(library.seconds(way, x, g, calls[name]))
    for name in ways:
        print(library.name, case, name, n, f"{statistics.median(times[name]) * 1e6:.3f}",
              f"{first[name] * 1e3:.3f}" if is_first else "", sep=",", flush=True)


def main() -> None:
    cases = {"numpy": numpy_cases, "cupy": cupy_cases, "torch": torch_cases}
    os.environ["OPENBLAS_NUM_THREADS"] = os.environ["MKL_NUM_THREADS"] = "1"
    vecblas.set_num_threads(1)
    print("library,case,way,n,us,first_ms")
    with tempfile.TemporaryDirectory() as caches:
        for variable in "CUDA_CACHE_PATH", "CUPY_CACHE_DIR", "TORCHINDUCTOR_CACHE_DIR", "TRITON_CACHE_DIR":
            os.environ[variable] = f"{caches}/{variable}"
        for name in sys.argv[1:] or cases:
            library = Library(name)
            for case, lengths, ways in cases[name](library.module):
                for n in lengths:
                    measure(library, case, n, ways, n == lengths[0] and case != "masked")


main()
