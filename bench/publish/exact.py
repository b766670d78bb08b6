"""The table of exact sums."""
from cells import GIB, Cell
from tables import Rows, percents

ROUTINES = ".exact_.*"


def by_spread(cells: list[Cell]) -> Rows:
    long = [c for c in cells if c.named(ROUTINES) and c.vector_bytes == GIB]
    spreads = [20, 40, 250]
    yield ["Speed beside the default mode, by spread", *map(str, spreads)]
    for name, pattern in [("dot", ".exact_dot"), ("sum and asum", ".exact_a?sum"), ("nrm2", ".exact_nrm2")]:
        yield [name, *(percents(c.beside_other for c in long if c.named(pattern) and c.spread == spread)
                       for spread in spreads)]
