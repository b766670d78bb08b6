"""Times vecblas.Csr beside SciPy's product or CuPy's solver, and prints a CSV file: sparse_solves.py scipy|cupy

The ways of a case take turns, and a time is the median of its turns. Each way's answer is checked first.
"""
import functools
import statistics
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy
import scipy.sparse
import vecblas

TOLERANCE = 1e-8
STEP = vecblas.Formula("""double x[], r[], p[], q[], rr;
    a = rr / dot(p, q); r -= a * q; next = dot(r, r); turned = r + next / rr * p; x += a * p; p = turned; rr = next;""")


def stencil(side: int, dimensions: int, is_full: bool = False) -> Any:
    """A Laplacian with two neighbours along each axis, or with all that touch."""
    if is_full:
        line = scipy.sparse.diags([1.0, 1.0, 1.0], [-1, 0, 1], (side, side))
        touching = functools.reduce(lambda a, b: scipy.sparse.kron(a, b, "csr"), [line] * dimensions)
        return (3**dimensions * scipy.sparse.identity(side**dimensions) - touching).tocsr()
    line = scipy.sparse.diags([-1.0, 2.0, -1.0], [-1, 0, 1], (side, side))
    return functools.reduce(lambda a, b: scipy.sparse.kronsum(a, b, "csr"), [line] * dimensions)


def scattered(rows: int, length: int) -> Any:
    random = numpy.random.default_rng(1)
    columns = numpy.sort(random.integers(0, rows, (rows, length)))
    return scipy.sparse.csr_matrix((random.random(rows * length), columns.ravel(), numpy.arange(rows + 1) * length),
                                   (rows, rows))


def report(case: str, rows: int, ways: dict[str, Callable[[], Any]], turns: int, calls: int = 1) -> None:
    times: dict[str, list[float]] = {name: [] for name in ways}
    for _ in range(turns):
        for name, way in ways.items():
            start = time.perf_counter()
            for _ in range(calls):
                way()
            times[name].append((time.perf_counter() - start) / calls)
    for name in ways:
        print(f"{case},{rows},{name},{statistics.median(times[name]) * 1e6:.1f}", flush=True)


def time_product(case: str, matrix: Any) -> None:
    a, x = vecblas.Csr(matrix), numpy.random.default_rng(2).random(matrix.shape[1]).astype(matrix.dtype)
    if not numpy.array_equal(a @ x, matrix @ x):
        sys.exit(f"{case}: the products differ")
    report(case, x.size, {"vecblas": lambda: a @ x, "scipy": lambda: matrix @ x}, 51, max(1, 10**7 // matrix.nnz))


def products_on_host() -> None:
    for rows in 10**4, 10**6:
        side = round(rows ** (1 / 3))
        for name, matrix in [("5-point", stencil(round(rows**0.5), 2)), ("27-point", stencil(side, 3, True)),
                             ("random", scattered(rows, 16))]:
            for dtype in "float64", "float32":
                time_product(f"{name} {dtype}", matrix.astype(dtype))


def solve(cupy: Any, matrix: Any, b: Any) -> Any:
    """From preparing the matrix on. Like CuPy's, it looks at the residual after every step."""
    a, x, r, p, q = vecblas.Csr(matrix), cupy.zeros_like(b), b.copy(), b.copy(), cupy.empty_like(b)
    rr = vecblas.dot(r, r)
    goal = TOLERANCE**2 * rr
    while rr > goal:
        a.multiply(p, q)
        rr = STEP(x, r, p, q, rr)
    return x


def time_solve(side: int) -> None:
    import cupy
    import cupyx.scipy.sparse.linalg
    matrix = cupyx.scipy.sparse.csr_matrix(stencil(side, 2))
    b = cupy.asarray(numpy.random.default_rng(3).standard_normal(side**2))
    ways: dict[str, Callable[[], Any]] = {
        "vecblas": lambda: solve(cupy, matrix, b),
        "cupy": lambda: cupyx.scipy.sparse.linalg.cg(matrix, b, rtol=TOLERANCE)[0],
    }
    for name, way in ways.items():
        if not cupy.linalg.norm(b - matrix @ way()) < 1.1 * TOLERANCE * cupy.linalg.norm(b):
            sys.exit(f"{name} did not converge")
    report("solve", side**2, ways, 7)  # each has waited for its last residual


def main() -> None:
    if sys.argv[1:] not in (["scipy"], ["cupy"]):
        sys.exit(__doc__)
    print("case,rows,way,us")
    if sys.argv[1] == "scipy":
        products_on_host()
    else:
        time_solve(100)
        time_solve(1000)


main()
