"""The tables of calls on lists."""
from cells import Cell
from tables import Rows, ratio, span

ROUTINES = ".(mdot_.*|maxpy_.*|laswp_.*|gather|axpy_each|gmres)"
TYPES = {"s": "float", "d": "double"}


def power_of_ten(n: int) -> str:
    return f"n = 10^{len(str(n)) - 1}"


def many(cells: list[Cell]) -> Rows:
    layouts = {"cols": "column-major", "rows": "row-major", "list": "unevenly spaced"}
    sizes = sorted({c.n for c in cells if c.named("[sd]mdot_cols")})
    yield ["Speed-up", *map(power_of_ten, sizes), "GB/s on the longest"]
    for routine in ("mdot", "maxpy"):
        for key, layout in layouts.items():
            group = [c for c in cells if c.named(f"[sd]{routine}_{key}")]
            rates = [c.rate for c in group if c.n == sizes[-1]]
            yield [f"{routine}, {layout}", *(span([c.speed_up for c in group if c.n == n]) for n in sizes),
                   f"{min(rates):.0f} to {max(rates):.0f}"]


def gmres(cells: list[Cell]) -> Rows:
    group = [c for c in cells if c.routine == "dgmres"]
    yield ["", *(power_of_ten(c.n) for c in group)]
    yield ["µs (speed-up)", *(f"{c.ours:,.0f} ({ratio(c.speed_up)})" for c in group)]


def indexed(cells: list[Cell]) -> Rows:
    yield ["Case", "µs", "GB/s", "Speed-up"]
    for c in cells:
        figures = [f"{c.ours:.1f}", f"{c.rate:.0f}"]
        if c.routine == "sgather":
            yield [f"gather, {c.batch:,} rows of {c.n} floats", *figures,
                   f"{ratio(c.other / c.ours)} of a kernel by hand"]
        elif c.named(".laswp_.*") and c.timing == "graph":
            stream = next(other for other in cells if other.routine == c.routine and other.timing == "warm")
            yield [f"laswp, {TYPES[c.type]}, {'row' if c.named('.*rows') else 'column'}-major", *figures,
                   f"{ratio(c.speed_up)}, or {ratio(stream.speed_up)} on a stream"]
        elif c.named(".axpy_each"):
            yield [f"A rank-1 update, {TYPES[c.type]}, {c.n:,} rows", *figures, f"{ratio(c.speed_up)} of ger"]


def scatter(cells: list[Cell]) -> Rows:
    counts = sorted({c.batch for c in cells})
    yield ["µs (speed beside the kernel)", *(f"{count:,} rows" for count in counts)]
    for n in sorted({c.n for c in cells}):
        yield [f"{4 * n:,} bytes a row", *(f"{c.ours:.1f} ({c.other / c.ours:.0%})" for c in cells if c.n == n)]
