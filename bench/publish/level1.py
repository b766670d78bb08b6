"""The tables of the named routines."""
import re
from collections import defaultdict
from statistics import median

from cells import GIB, Cell, ceiling, raced
from kinds import KINDS, Test, kind_of, large
from tables import Rows, extent, ratio, span

BEHIND = 0.97


def by_kind(cells: list[Cell]) -> dict[str, list[Cell]]:
    groups: dict[str, list[Cell]] = {kind: [] for kind in KINDS}
    for c in raced(cells):
        groups.setdefault(kind_of(c), []).append(c)
    return groups


def family(cell: Cell) -> str:
    found = re.search("swap|copy|scal|axpy|dot|nrm2|asum|amax|amin|rotm?", cell.routine)
    return found[0].replace("am", "iam") if found else cell.routine


def long_ones(cells: list[Cell]) -> list[Cell]:
    return [c for c in raced(cells) if c.plain and c.vector_bytes == GIB and c.scalars != "host"]


def kinds(cells: list[Cell]) -> Rows:
    yield ["Kind of call", "Cases", "Median", "Range", f"Cases under {BEHIND}x"]
    for kind, group in by_kind(cells).items():
        ratios = [c.speed_up for c in group]
        yield [kind, str(len(ratios)), ratio(median(ratios)), span(ratios), str(sum(x < BEHIND for x in ratios))]


def bandwidth(cells: list[Cell]) -> Rows:
    types = {"h": "half", "s": "float", "d": "double", "z": "complex double"}
    found: dict[str, dict[str, Cell]] = defaultdict(dict)
    for c in long_ones(cells):
        found[family(c)].setdefault(c.type, c)
    yield [f"GB/s (speed-up), where `cudaMemcpyAsync` has {ceiling(cells, 'memcpy'):.0f}", *types.values()]
    for name, of in found.items():
        yield [name, *(f"{of[t].rate:.0f} ({ratio(of[t].speed_up)})" if t in of else "" for t in types)]


def beyond_blas(cells: list[Cell]) -> Rows:
    cases: list[tuple[str, Test]] = [
        ("div, fill, axpby, waxpby, vmul, vdiv; 1 GiB", large("[sdcz].?(div.*|fill|w?axpby|vmul)")),
        ("sum, amax, axpy_dot; 1 GiB", large("[sdcz](sum|axpy_dot)|(s|d|sc|dz)amax")),
        ("Conversions; 1 GiB of the wider type", lambda c: c.named("convert_..")),
        ("Batched swap and dot; a million vectors of 16", lambda c: c.batch == 10**6 and c.scalars != "host"),
        ("CSR scaling; 2^25 entries, in even rows or with a huge one", lambda c: c.named("csr_scale_(even|huge)")),
        ("The same, with many empty rows", lambda c: c.routine == "csr_scale_empty"),
    ]
    yield ["Case", "GB/s"]
    for name, test in cases:
        yield [name, extent((c.rate for c in cells if test(c)), ".0f")]


def textures(cells: list[Cell]) -> Rows:
    lengths = {"n = 1000": range(1001), "n = 2^20": range(1001, 2**20 + 1), "1 GiB": range(2**20 + 1, GIB)}
    fetched = [c for c in cells if c.other_name == "texture"]
    yield ["", *lengths]
    yield ["Speed beside plain loads",
           *(span([c.ours / c.other for c in fetched if c.n in n]) for n in lengths.values())]


def noise(cells: list[Cell]) -> Rows:
    repeats: dict[tuple[str, int], list[float]] = defaultdict(list)
    for c in raced(cells):
        if c.plain and c.scalars != "device" and not c.other_name:
            repeats[c.routine, c.n].append(c.speed_up)
    lengths = {"n = 1000": 1000, "n = 2^20": 2**20, "1 GiB": GIB // 4}
    yield ["Speed-ups of repeats", *lengths]
    for routine in ("sswap", "sdot"):
        yield [routine, *(span(repeats[routine, n]) for n in lengths.values())]
