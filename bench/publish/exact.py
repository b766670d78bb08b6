"""The tables of exact sums."""
from cells import GIB, Cell
from tables import Rows

ROUTINES = ".exact_.*"


def name(cell: Cell) -> str:
    return cell.routine.replace("exact_", "")


def by_spread(cells: list[Cell], least_bytes: int = GIB) -> Rows:
    group = [c for c in cells if c.named(ROUTINES) and c.vector_bytes >= least_bytes]
    spreads = sorted({c.spread for c in group})
    yield ["GB/s at a spread of", *map(str, spreads)]
    for routine in dict.fromkeys(map(name, group)):
        found = {c.spread: f"{c.rate:.{0 if c.rate > 30 else 1}f} ({c.other / c.ours:.0%})"
                 for c in group if name(c) == routine}
        yield [routine, *(found.get(spread, "") for spread in spreads)]


def short(cells: list[Cell]) -> Rows:
    kinds = {("host", "warm"): "Result on the host", ("device", "warm"): "On the device",
             ("device", "graph"): "In a graph"}
    group = [c for c in cells if c.named(ROUTINES) and c.vector_bytes < GIB]
    yield ["", *kinds.values()]
    extras = [[c.ours - c.other for c in group if (c.scalars, c.timing) == kind] for kind in kinds]
    yield ["µs more than the default mode", *(f"{min(extra):.1f} to {max(extra):.1f}" for extra in extras)]
