"""The kinds of call that the manual gives figures for."""
from typing import Callable

from cells import GIB, Cell

Test = Callable[[Cell], bool]
BLAS_REDUCTIONS = r".+(dot[uc]?(?<!_dot)|nrm2|asum)|i(.|bf)am(ax|in)"
BLAS_MAPS = r".+(swap|copy|scal|axpy|rotm?)"
SHORT_N, LONG_BYTES = 2**17, 200e6


def large(pattern: str) -> Test:
    return lambda c: c.named(pattern) and c.plain and c.vector_bytes == GIB


KINDS = LONG_MAP, LONG_REDUCTION, MIDDLE_MAP, MIDDLE_REDUCTION, STREAM, GRAPH, TO_HOST, TO_DEVICE, REDUCING_GRAPH = (
    "Long element-wise", "Long reductions", "Medium element-wise", "Medium reductions",
    "Short element-wise, on a stream", "Short element-wise, in a graph", "Short reductions, result on the host",
    "Short reductions, result on the device", "Short reductions, in a graph")


def kind_of(c: Cell) -> str:
    """One of KINDS for a single BLAS call on vectors with no zero stride."""
    reduces = c.named(BLAS_REDUCTIONS)
    if c.batch:
        return "Blocks of a matrix" if c.named(".select") else "Batches"
    if not reduces and not c.named(BLAS_MAPS):
        return "Making a rotation"
    if 0 in c.strides:
        return "A zero stride"
    if c.moved > LONG_BYTES:
        return LONG_REDUCTION if reduces else LONG_MAP
    if c.n > SHORT_N:
        return MIDDLE_REDUCTION if reduces else MIDDLE_MAP
    if c.timing == "graph":
        return REDUCING_GRAPH if reduces else GRAPH
    return STREAM if not reduces else TO_HOST if c.scalars == "host" else TO_DEVICE
