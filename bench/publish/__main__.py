"""Redraws the manual's plots, and rewrites each table that follows a `<!-- table NAME -->`, from bench/results."""
import re
from pathlib import Path

import cells
import plots
import tables

ROOT = Path(__file__).resolve().parents[2]


def markdown(rows: tables.Rows) -> str:
    heading, *body = rows
    return "".join(f"| {' | '.join(row)} |\n" for row in [heading, ["---"] * len(heading), *body])


def main() -> None:
    h100, host = (cells.read(ROOT / f"bench/results/{name}.csv") for name in ("h100", "host"))
    made = {
        "headline": tables.headline(h100),
        "kinds": tables.kinds(h100),
        "ceilings": tables.ceilings(h100),
        "bandwidth": tables.bandwidth(h100),
        "beyond-blas": tables.beyond_blas(h100),
        "behind": tables.behind(h100),
        "far-ahead": tables.far_ahead(h100),
        "solver": tables.solver(h100),
        "formulas": tables.formulas(h100),
        "solvers": tables.solvers(h100),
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
