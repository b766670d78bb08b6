"""The manual's two pictures."""
from pathlib import Path

from matplotlib.figure import Figure

from cells import Cell

OURS, THEIRS = "#0b6fb8", "#d9730d"


def bandwidth(cells: list[Cell], path: Path) -> None:
    figure = Figure(figsize=(11, 3.6), layout="constrained")
    copies = {c.vector_bytes: c.rate for c in cells if c.routine == "memcpy" and c.n >= 4096}
    titles = {"sswap": "sswap", "daxpy": "daxpy", "snrm2": "snrm2, result on the host"}
    panels = figure.subplots(1, len(titles), sharey=True)
    for axes, (routine, title) in zip(panels, titles.items()):
        found = {c.vector_bytes: c for c in cells
                 if c.routine == routine and c.plain and c.scalars != "device" and c.n >= 4096}
        sizes = sorted(found)
        axes.plot(sizes, [found[size].rate for size in sizes], "o-", color=OURS, label="vecblas")
        axes.plot(sizes, [found[size].rate / found[size].speed_up for size in sizes], "s-", color=THEIRS,
                  label="cuBLAS", markersize=4)
        axes.plot(*zip(*sorted(copies.items())), "--", color="grey", label="cudaMemcpyAsync", zorder=1)
        axes.set(title=title, xscale="log", xlabel="bytes in a vector")
        axes.set_xticks([2**15, 2**20, 2**25, 2**30], ["32 KiB", "1 MiB", "32 MiB", "1 GiB"])
        axes.minorticks_off()
        axes.grid(alpha=0.25)
    panels[0].set(ylabel="GB/s on an H200", ylim=(0, None))
    panels[-1].legend(loc="upper left")
    figure.savefig(path, dpi=110)


def strides(cells: list[Cell], path: Path) -> None:
    figure = Figure(figsize=(9, 4.6), layout="constrained")
    axes = figure.subplots()
    routines = ["sswap", "dswap", "scopy", "dcopy", "saxpy", "daxpy", "srot", "drot", "sdot", "ddot"]
    pairs = [(-1, -1), (1, -1), (2, 2), (3, 3), (1, 2), (1, 1000), (1000, 1000)]
    found = {(c.routine, c.strides): c.speed_up for c in cells
             if c.single and c.rival and 0.99 < c.vector_bytes * c.widest / 2**29 <= 1}
    ratios = [[found[routine, pair] for pair in pairs] for routine in routines]
    axes.imshow(ratios, cmap="RdBu", vmin=0, vmax=2, aspect="auto")
    for y, row in enumerate(ratios):
        for x, ratio in enumerate(row):
            axes.text(x, y, f"{ratio:.2f}", ha="center", va="center", color="white" if ratio > 1.6 else "black")
    axes.set_xticks(range(len(pairs)), [f"{x}, {y}" for x, y in pairs])
    axes.set_yticks(range(len(routines)), routines)
    axes.set(xlabel="incx, incy", title="Speed with cuBLAS's as 1, on vectors that span 512 MiB (H200)")
    figure.savefig(path, dpi=110)
