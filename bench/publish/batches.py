"""The tables of formulas over batches, and of all passes in one launch."""
import csv
from pathlib import Path

from cells import Cell, ceiling
from formulas import MODES, TYPES
from tables import Rows, ratio

LAYOUTS = {"rows": "as rows", "side": "side by side"}


def in_both_modes(cells: list[Cell], routine: str) -> list[tuple[Cell, Cell]]:
    """Each case of the routine, interpreted and compiled."""
    interpreted, compiled = ([c for c in cells if (c.routine, c.mode) == (routine, mode)] for mode in MODES)
    return list(zip(interpreted, compiled, strict=True))


def where(c: Cell) -> str:
    return "in a graph" if c.timing == "graph" else "on a stream"


def beside_copy(cells: list[Cell], name: str) -> Rows:
    copy = ceiling(cells, "memcpy")
    yield [f"GB/s (share of a copy's {copy:.0f})",
           *(f"{mode.capitalize()}, {kind}" for mode in MODES for kind in TYPES.values())]
    for layout, words in LAYOUTS.items():
        of_types = [in_both_modes(cells, f"{letter}formula_{name}_{layout}") for letter in TYPES]
        for floats, doubles in zip(*of_types, strict=True):
            first = floats[0]
            members = f"Members of {first.n:,}" if first.n == doubles[0].n else f"{first.batch} members"
            found = [c for of_mode in zip(floats, doubles) for c in of_mode]
            yield [f"{members}, {words}", *(f"{c.rate:.0f} ({c.rate / copy:.0%})" for c in found)]


def torch_times(path: Path) -> dict[tuple[int, int], float]:
    """By n and batch, from what torch_softmax.py prints."""
    with path.open() as file:
        return {(int(row["n"]), int(row["batch"])): float(row["torch_us"]) for row in csv.DictReader(file)}


def softmax(cells: list[Cell], torch_results: Path) -> Rows:
    yield ["µs (speed-up)", "`torch.softmax`", *(mode.capitalize() for mode in MODES)]
    for pair in in_both_modes(cells, "sformula_softmax_rows"):
        torch = torch_times(torch_results)[pair[0].n, pair[0].batch]
        yield [f"Rows of {pair[0].n}", f"{torch:.0f}", *(f"{c.ours:.0f} ({ratio(torch / c.ours)})" for c in pair)]


def odes(cells: list[Cell]) -> Rows:
    yield ["ms (times the kernel's)", "One kernel", *(mode.capitalize() for mode in MODES)]
    for pair in in_both_modes(cells, "dformula_odes"):
        kernel = min(c.other for c in pair)
        yield [f"{pair[0].batch:,} systems of {pair[0].n}", f"{kernel / 1e3:.2f}",
               *(f"{c.ours / 1e3:.2f} ({ratio(c.ours / kernel)})" for c in pair)]


def tensors(cells: list[Cell]) -> Rows:
    yield ["µs", "One flat buffer", "One by one"]
    for pair in in_both_modes(cells, "sformula_adam_tensors"):
        for c in pair:
            yield [f"{c.mode.capitalize()}, {where(c)}", f"{c.ours:.0f}", f"{c.other:.0f}"]
