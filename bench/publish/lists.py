"""The tables of calls on lists."""
from cells import Cell, find
from tables import Rows, power, span

ROUTINES = ".(mdot_.*|maxpy_.*|laswp_.*|gather|scatter|axpy_each|gmres)"


def many(cells: list[Cell]) -> Rows:
    sizes = sorted({c.n for c in cells if c.routine == "dgmres"})
    yield ["Speed-up, by length", *map(power, sizes)]
    for name, pattern in [("mdot", "[sd]mdot_.*"), ("maxpy", "[sd]maxpy_.*"), ("A GMRES(30) cycle", "dgmres")]:
        yield [name, *(span([c.speed_up for c in find(cells, pattern, "") if c.n == n]) for n in sizes)]


def indexed(cells: list[Cell]) -> Rows:
    scatters = find(cells, "sscatter", "")
    yield ["Work", "Beside", "Speed-up"]
    for name, group in [("gather, rows of 784 floats", find(cells, "sgather", "")),
                        ("scatter, 4 or 64 bytes a row", [c for c in scatters if c.n <= 16]),
                        ("scatter, 1 KiB a row or more", [c for c in scatters if c.n > 16])]:
        yield [name, "A plain kernel", span([c.beside_other for c in group])]
    for name, pattern, rival in [("laswp, 256 exchanges, column-major", ".laswp_cols", "cuBLAS's swaps"),
                                 ("The same, row-major", ".laswp_rows", "cuBLAS's swaps"),
                                 ("A rank-1 update by `axpy_each`", ".axpy_each", "cuBLAS's ger")]:
        yield [name, rival, span([c.speed_up for c in find(cells, pattern, "")])]
