"""The README's table: where vecblas gains on cuBLAS, and where it does not."""
from statistics import median

import kinds
from cells import Cell
from formulas import CG, MODES, OTHER_SOLVERS, find
from tables import Rows, by_kind, long_ones, raced, ratio


def row(name: str, speed_ups: list[float]) -> list[str]:
    return [name, ratio(median(speed_ups)), ratio(min(speed_ups)) if len(speed_ups) > 1 else "", str(len(speed_ups))]


def gains(h100: list[Cell], sixteen: list[Cell], fused: list[Cell]) -> Rows:
    yield ["Work", "Median speed-up", "Lowest", "Cases"]
    for routine in ("swap", "copy"):
        first = next(c for c in raced(long_ones(h100)) if c.routine == f"s{routine}")  # as in the manual's table
        yield row(f"{routine} of floats (`s{routine}`), 1 GiB", [first.speed_up])
    for name, pattern in [("element-wise calls", kinds.BLAS_MAPS), ("reductions", kinds.BLAS_REDUCTIONS)]:
        yield row(f"Half and bfloat16 {name}, 1 GiB",
                  [c.speed_up for c in raced(long_ones(sixteen)) if c.named(pattern)])
    for mode in MODES:
        yield row(f"Solvers' steps as formulas, {mode}, in a graph",
                  [c.speed_up for routine in (CG, *OTHER_SOLVERS) for c in find(fused, routine, mode)])
    groups = by_kind(h100)
    for kind in (kinds.TO_HOST, kinds.TO_DEVICE, kinds.REDUCING_GRAPH, kinds.GRAPH, kinds.STREAM):
        yield row(kind, [c.speed_up for c in groups[kind]])
    for kind in (kinds.LONG_REDUCTION, kinds.LONG_MAP):
        yield row(f"{kind}, all routines", [c.speed_up for c in groups[kind]])
