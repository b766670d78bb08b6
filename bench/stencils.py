"""Times stencils on views from Python, and prints a CSV file: stencils.py [LIBRARY...]

Each way is checked against plain array arithmetic first. The views are made once. Times are as in frameworks.py.
"""
import sys
from collections.abc import Callable
from functools import partial
from typing import Any

import vecblas
from libraries import Library, median_times, use_one_thread

GRAY_SCOTT = """float next_u[], next_v[], u[], uw[], ue[], un[], us[], v[], vw[], ve[], vn[], vs[];
    r = u * v * v;
    next_u = u + 0.16 * (uw + ue + un + us - 4 * u) - r + 0.04 * (1 - u);
    next_v = v + 0.08 * (vw + ve + vn + vs - 4 * v) + r - 0.1 * v;"""
HEAT = "double next[], u[], w[], e[], n[], s[], up[], down[]; next = u + 0.1 * (w + e + n + s + up + down - 6 * u);"
INSIDE = slice(1, -1)


def inside(a: Any) -> Any:
    return a[(INSIDE,) * a.ndim]


def neighbours(a: Any) -> list[Any]:
    shifts = slice(None, -2), slice(2, None)
    return [a[tuple(shift if k == axis else INSIDE for k in range(a.ndim))]
            for axis in reversed(range(a.ndim)) for shift in shifts]


def laplacian(a: Any) -> Any:
    first, *others = neighbours(a)
    return sum(others, first) - 2 * a.ndim * inside(a)


def gray_scott(next_u: Any, next_v: Any, u: Any, v: Any) -> None:
    r = inside(u) * inside(v) * inside(v)
    next_u[1:-1, 1:-1] = inside(u) + 0.16 * laplacian(u) - r + 0.04 * (1 - inside(u))
    next_v[1:-1, 1:-1] = inside(v) + 0.08 * laplacian(v) + r - 0.1 * inside(v)


def heat(after: Any, u: Any) -> None:
    after[1:-1, 1:-1, 1:-1] = inside(u) + 0.1 * laplacian(u)


def measure(library: Library, plain: Callable[..., None], text: str, shape: tuple[int, ...], dtype: str) -> None:
    fields = [library.random(shape, dtype) for _ in range(1 + (plain is gray_scott))]
    outputs, wanted = [0 * a for a in fields], [0 * a for a in fields]
    plain(*wanted, *fields)
    views = [inside(a) for a in outputs] + [view for a in fields for view in [inside(a), *neighbours(a)]]
    ways = {"vecblas": partial(vecblas.Formula(text), *views), "plain": partial(plain, *outputs, *fields)}
    if library.name == "torch":
        ways["compile"] = partial(library.module.compile(plain, dynamic=False), *outputs, *fields)
    for name, way in ways.items():
        for a in outputs:
            a *= 0
        way()
        if not all(float(abs(a - b).max()) < 1e-4 for a, b in zip(outputs, wanted)):
            sys.exit(f"{library.name}, {plain.__name__}, {name}: a wrong result")
    for name, microseconds in median_times(library, ways).items():
        print(library.name, plain.__name__, name, shape[0], f"{microseconds:.3f}", sep=",", flush=True)


def main() -> None:
    use_one_thread()
    print("library,case,way,n,us")
    for name in sys.argv[1:] or ["numpy", "cupy", "torch"]:
        library = Library(name)
        for side in (64, 4096) if name != "numpy" else ():
            measure(library, gray_scott, GRAY_SCOTT, (side, side), "float32")
        measure(library, heat, HEAT, (256, 256, 256), "float64")


main()
