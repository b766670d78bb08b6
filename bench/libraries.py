"""What the Python benchmarks share: an array library's data, and a way to time calls."""
import importlib
import os
import statistics
import time
from collections.abc import Callable, Mapping
from typing import Any

import vecblas

BATCH_SECONDS = 0.02


def use_one_thread() -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = os.environ["MKL_NUM_THREADS"] = "1"
    vecblas.set_num_threads(1)


class Library:
    def __init__(self, name: str) -> None:
        self.name, self.module = name, importlib.import_module(name)

    def random(self, shape: int | tuple[int, ...], dtype: str = "float64") -> Any:
        if self.name == "torch":
            return self.module.randn(shape, dtype=getattr(self.module, dtype), device="cuda")
        return self.module.random.standard_normal(shape).astype(dtype, copy=False)

    def wait(self) -> None:
        if self.name == "torch":
            self.module.cuda.synchronize()
        if self.name == "cupy":
            self.module.cuda.runtime.deviceSynchronize()

    def seconds(self, way: Callable[[], Any], calls: int) -> float:
        self.wait()
        start = time.perf_counter()
        for _ in range(calls):
            way()
        self.wait()
        return (time.perf_counter() - start) / calls


def median_times(library: Library, ways: Mapping[str, Callable[[], Any]]) -> dict[str, float]:
    """In microseconds. The ways take turns, for seven batches each."""
    calls = {name: max(1, int(BATCH_SECONDS / library.seconds(way, 3))) for name, way in ways.items()}
    batches = [{name: library.seconds(way, calls[name]) for name, way in ways.items()} for _ in range(7)]
    return {name: statistics.median(batch[name] for batch in batches) * 1e6 for name in ways}
