"""Solves A x = 1 by conjugate gradients with Jacobi's preconditioner: pcg.py FILE.mtx [numpy|cupy]

The matrix must be real, symmetric and positive definite. NumPy on the host and CuPy on a GPU print the same digits.
"""
import sys
from typing import Any

import numpy
import scipy.io
import scipy.sparse
import vecblas

start = vecblas.Formula("double r[], p[], diagonal[], rz; p = r / diagonal; rz = dot(r, p);")
step = vecblas.Formula("""double x[], r[], p[], q[], diagonal[], rz, residual;
    a = rz / dot(p, q);
    r -= a * q;
    z = r / diagonal;
    next = dot(r, z);
    residual = nrm2(r);
    turned = z + next / rz * p;
    x += a * p;
    p = turned;
    rz = next;""")


def solve(xp: Any, matrix: Any) -> bool:
    a, diagonal, n = vecblas.Csr(matrix), matrix.diagonal(), matrix.shape[0]
    x, r, p, q = xp.zeros(n), xp.ones(n), xp.empty(n), xp.empty(n)
    rz, residual, steps = start(r, p, diagonal), vecblas.nrm2(r), 0
    goal = 1e-10 * residual
    while residual > goal and steps < 10 * n:
        a.multiply(p, q)
        rz, residual = step(x, r, p, q, diagonal, rz)
        steps += 1
    r = xp.ones(n)
    a.multiply(x, r, alpha=-1, beta=1)
    print(f"{steps} steps: |x| = {vecblas.nrm2(x)!r}, |b - A x| = {vecblas.nrm2(r)!r}")
    return bool(residual <= goal)


def main(path: str, library: str = "numpy") -> bool:
    matrix = scipy.sparse.csr_matrix(scipy.io.mmread(path)).astype(numpy.float64, casting="safe")
    if library == "numpy":
        return solve(numpy, matrix)
    import cupy
    import cupyx.scipy.sparse
    return solve(cupy, cupyx.scipy.sparse.csr_matrix(matrix))


if len(sys.argv) < 2 or sys.argv[2:] not in ([], ["numpy"], ["cupy"]):
    sys.exit(__doc__)
sys.exit(0 if main(*sys.argv[1:]) else "It did not converge.")
