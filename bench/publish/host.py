"""The host back end's tables."""
from statistics import geometric_mean

from cells import Cell
from tables import Rows, raced, ratio, span

IN_CACHE = 20003
SUMS, INDICES = ".*(dot[uc]?|nrm2|asum)", "i.am(ax|in)"


def beside_openblas(cells: list[Cell]) -> Rows:
    calls = [c for c in raced(cells) if c.strides]
    long, near = [c for c in calls if c.n > IN_CACHE], [c for c in calls if c.n == IN_CACHE]
    maps = [c for c in near if not c.named(f"{SUMS}|{INDICES}")]
    alone = {c.routine: c.rival for c in long if c.threads == 1}
    eight = [c for c in long if c.threads == 8]
    groups = {
        "Long, 1 thread": [c for c in long if c.threads == 1],
        "Long, 8 threads": [c for c in eight if 2 * c.rival < alone[c.routine]],
        "Long, 8 threads, where threads do not double OpenBLAS's speed":
            [c for c in eight if 2 * c.rival >= alone[c.routine]],
        "Element-wise, in the cache": [c for c in maps if c.plain],
        "The same, at reversed or small strides": [c for c in maps if not c.plain],
        "Sums, in the cache": [c for c in near if c.named(SUMS)],
        "iamax and iamin, in the cache": [c for c in near if c.named(INDICES)],
    }
    for c in cells:
        if c.named("cg_formula"):
            groups[f"A conjugate-gradient formula, {c.threads} thread{'s' * (c.threads > 1)}"] = [c]
    return summary(groups)


def one_thread(cells: list[Cell]) -> Rows:
    long, near = [c for c in raced(cells) if c.n > IN_CACHE], [c for c in raced(cells) if c.n == IN_CACHE]
    return summary({
        "Long real dots": [c for c in long if c.named("[sd]dot")],
        "Long complex dots": [c for c in long if c.named("[cz]dot[uc]")],
        "Long nrm2 and asum": [c for c in long if c.named(".*(nrm2|asum)")],
        "Other long calls": [c for c in long if not c.named(SUMS)],
        "Sums, in the cache": [c for c in near if c.named(SUMS)],
        "Other calls, in the cache": [c for c in near if not c.named(SUMS)],
    })


def summary(groups: dict[str, list[Cell]]) -> Rows:
    yield ["Calls", "Cases", "Geometric mean", "Range", "Slowest", "Beside a plain loop"]
    for name, group in groups.items():
        speeds, loops = [c.speed_up for c in group], [c.other / c.ours for c in group if c.other]
        several = len(group) > 1
        yield [name, str(len(group)), ratio(geometric_mean(speeds)), span(speeds) if several else "",
               min(group, key=lambda c: c.speed_up).routine if several else "", span(loops) if loops else ""]


def short(cells: list[Cell]) -> Rows:
    yield ["n = 1", "Nanoseconds"]
    for name, reduces in [("Element-wise", False), ("Reductions", True)]:
        times = [1e3 * c.ours for c in cells if c.n == 1 and c.named(".*(dot[uc]?|nrm2|sum|amax|amin)") == reduces]
        yield [name, f"{min(times):.0f} to {max(times):.0f}"]
