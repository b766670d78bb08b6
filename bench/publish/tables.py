"""A table is rows under a heading row. These write its entries."""
from typing import Iterable, Iterator

Rows = Iterator[list[str]]


def markdown(rows: Rows) -> str:
    heading, *body = rows
    return "".join(f"| {' | '.join(row)} |\n" for row in [heading, ["---"] * len(heading), *body])


def ratio(x: float) -> str:
    return f"{x:,.0f}x" if x > 10 else f"{x:.2f}x"


def between(low: str, high: str) -> str:
    return low if low == high else f"{low} to {high}"


def span(ratios: list[float]) -> str:
    return between(ratio(min(ratios)), ratio(max(ratios)))


def extent(values: Iterable[float], form: str) -> str:
    ordered = sorted(values)
    return between(format(ordered[0], form), format(ordered[-1], form))


def percents(shares: Iterable[float]) -> str:
    return extent(shares, ".0%")


def power(n: int) -> str:
    return f"2^{n.bit_length() - 1}" if n & (n - 1) == 0 else f"10^{len(str(n)) - 1}"
