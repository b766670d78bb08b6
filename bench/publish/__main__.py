"""Redraws the manual's plots, and rewrites each table that follows a `<!-- table NAME -->`, from bench/results."""
import re
from pathlib import Path

import cells
import goals
import plots
import tables

ROOT = Path(__file__).resolve().parents[2]


def markdown(rows: tables.Rows) -> str:
    heading, *body = rows
    return "".join(f"| {' | '.join(row)} |\n" for row in [heading, ["---"] * len(heading), *body])


def main() -> None:
    h100, h200, host = (cells.read(ROOT / f"bench/results/{name}.csv") for name in ("h100", "h200", "host"))
    made = {
        "headline": tables.headline(h100),
        "summary": tables.summary({"H100, `--suite sweep`": h100, "H200, `--suite brief`": h200}),
        "bandwidth": tables.bandwidth(h100),
        "goals": goals.rows(h100),
        "behind": tables.outliers(h100, lambda ratio: ratio < tables.BEHIND),
        "far-ahead": (row[:-1] for row in tables.outliers(h100, lambda ratio: ratio > tables.FAR)),
        "solver": tables.solver(h100),
        "textures": tables.textures(h100),
        "noise": tables.noise(h100),
        "host": tables.host(host),
    }
    for page in (ROOT / "README.md", ROOT / "docs/performance.md"):
        page.write_text(re.sub(r"(<!-- table ([\w-]+) -->\n)(\|.*\n)*",
                               lambda found: found[1] + markdown(made[found[2]]), page.read_text()))
    plots.bandwidth(h100, ROOT / "docs/bandwidth.png")
    plots.strides(h100, ROOT / "docs/strides.png")


main()
