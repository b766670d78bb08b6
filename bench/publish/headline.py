"""The README's table: where vecblas gains on NVIDIA's libraries, and where it does not."""
from statistics import median

import kinds
from cells import Cell, find
from level1 import by_kind, long_ones
from solves import SOLVERS
from tables import Rows, ratio, span


def gains(sweep: list[Cell], routines: list[Cell]) -> Rows:
    groups = by_kind([c for c in routines if not c.sixteen])
    moves = {c.routine: c for c in long_ones(routines) if c.named("(s|h|bf)(swap|copy)")}  # once each
    yield ["Work", "Median speed-up", "Range", "Cases"]
    for name, group in {
        "A whole conjugate-gradient iteration, with its sparse product": find(sweep, ".csr_cg_.*", ""),
        "The sparse product alone": find(sweep, ".csr_multiply_.*", ""),
        "Solvers' vector work, as formulas": find(sweep, f".formula_({'|'.join(SOLVERS)})"),
        "Short reductions, result on the host": groups[kinds.TO_HOST],
        "swap and copy of 1 GiB of floats or 16-bit values": list(moves.values()),
        "Long calls of all routines": groups[kinds.LONG_MAP] + groups[kinds.LONG_REDUCTION],
        "Short element-wise calls on a stream": groups[kinds.STREAM],
    }.items():
        speed_ups = [c.speed_up for c in group]
        yield [name, ratio(median(speed_ups)), span(speed_ups), str(len(group))]
