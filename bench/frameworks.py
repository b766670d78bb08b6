"""Times the Python package beside NumPy, CuPy and PyTorch, and prints a CSV file: frameworks.py [LIBRARY...]

A first call is timed in a process of its own, which has made its arrays and has empty caches on disk.
"""
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import vecblas
from libraries import Library, median_times, use_one_thread

AXPY = "double x[], y[], a; y += a * x;"
STEP = "double x[], g[], rate, moved; next = max(x - rate * g, 0); moved = nrm2(next - x); x = next;"
MASKED = """float x[], w[]; bool good[]; float mean, variance; int64 kept, highest;
    weight = good ? w : 0; value = good ? x : 0; total = sum(weight); mean = dot(weight, value) / total;
    kept = count(good); highest = argmax(good ? x : -INFINITY); variance = dot(weight, pow(value - mean, 2)) / total;"""
MASKED_LENGTH = 2 * 10**7
RATE = 0.1
GPU_LENGTHS = [10**power for power in (4, 6, 8)]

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


def vecblas_axpy() -> Callable[[Any, Any], Any]:
    axpy = vecblas.Formula(AXPY)
    return lambda y, x: axpy(x, y, RATE)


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
    yield "axpy", [1000], {"vecblas": vecblas_axpy(), "ElementwiseKernel": by_kernel}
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

    yield "step", GPU_LENGTHS, {
        "vecblas": vecblas_step(torch.zeros((), dtype=torch.float64, device="cuda")),
        "plain": plain_step,
        "compile": torch.compile(plain_step, dynamic=False),
    }


def is_right(case: str, way: Callable[[Any, Any], Any], x: Any, g: Any) -> bool:
    after = {"axpy": x + RATE * g, "dot": x + 0, "step": (x - RATE * g).clip(0)}[case]
    expected = float((x * g).sum()) if case == "dot" else float(((after - x)**2).sum())**0.5
    result = way(x, g)
    return bool(abs(x - after).max() < 1e-12 and (case == "axpy" or abs(float(result) / expected - 1) < 1e-12))


def first_call(library: Library, way: str) -> float:
    """Of the step, in milliseconds."""
    lengths, ways = next(case[1:] for case in CASES[library.name](library.module) if case[0] == "step")
    return 1e3 * library.seconds(partial(ways[way], library.random(lengths[0]), library.random(lengths[0])), 1)


def first_call_alone(library: Library, way: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        caches = {name: f"{folder}/{name}"
                  for name in ("CUDA_CACHE_PATH", "CUPY_CACHE_DIR", "TORCHINDUCTOR_CACHE_DIR", "TRITON_CACHE_DIR")}
        return subprocess.check_output([sys.executable, __file__, "--first", library.name, way], text=True,
                                       env=os.environ | caches).strip()


def measure(library: Library, case: str, n: int, ways: Ways) -> None:
    x, g = library.random(n), library.random(n)
    for name, way in ways.items():
        if case != "masked" and not is_right(case, way, x, g):
            sys.exit(f"{library.name}, {case}, {name}: a wrong result")
    times = median_times(library, {name: partial(way, x, g) for name, way in ways.items()})
    for name, microseconds in times.items():
        first = first_call_alone(library, name) if (case, n) == ("step", GPU_LENGTHS[0]) else ""
        print(library.name, case, name, n, f"{microseconds:.3f}", first, sep=",", flush=True)


def main() -> None:
    use_one_thread()
    if sys.argv[1:2] == ["--first"]:
        print(f"{first_call(Library(sys.argv[2]), sys.argv[3]):.3f}")
        return
    print("library,case,way,n,us,first_ms")
    for name in sys.argv[1:] or CASES:
        library = Library(name)
        for case, lengths, ways in CASES[name](library.module):
            for n in lengths:
                measure(library, case, n, ways)


CASES = {"numpy": numpy_cases, "cupy": cupy_cases, "torch": torch_cases}
main()
