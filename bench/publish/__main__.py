"""Redraws the manual's plots, and rewrites each table that follows a `<!-- table NAME -->`, from bench/results."""
import re
from pathlib import Path

import cells
import exact
import formulas
import headline
import host
import level1
import lists
import package
import plots
import shapes
import solves
from tables import markdown

ROOT = Path(__file__).resolve().parents[2]
RESULTS = ROOT / "bench/results"


def main() -> None:
    sweep, on_host, threads = (cells.read(RESULTS / f"{name}.csv") for name in ("sweep", "host", "host-threads"))
    apart = f".(formula|view|block|csr)_.*|cg_.*|convert_..|{lists.ROUTINES}|{exact.ROUTINES}"
    routines = [c for c in sweep if not c.named(apart)]
    typed = [c for c in routines if not c.sixteen]
    python = package.Times(*(RESULTS / f"{name}.csv" for name in ("frameworks", "stencils")))
    from_python = solves.read(RESULTS / "sparse-cupy.csv", RESULTS / "sparse-scipy.csv")
    made = {
        "headline": headline.gains(sweep, routines),
        "sparse": solves.sparse(sweep),
        "sparse-others": solves.others(sweep, from_python),
        "steps": solves.steps(sweep),
        "kinds": level1.kinds(typed),
        "bandwidth": level1.bandwidth(routines),
        "beyond-blas": level1.beyond_blas(sweep),
        "textures": level1.textures(typed),
        "compiled": formulas.compiled(sweep),
        "jobs": formulas.jobs(sweep),
        "interpreted": formulas.interpreted(sweep),
        "stencils": shapes.stencils(sweep),
        "blocks": shapes.blocks(sweep),
        "batches": shapes.batches(sweep),
        "batch-jobs": shapes.jobs(sweep, RESULTS / "torch_softmax.csv"),
        "python-step": package.step(python),
        "python-others": package.others(python),
        "many": lists.many(sweep),
        "indexed": lists.indexed(sweep),
        "exact": exact.by_spread(sweep),
        "host": host.beside_openblas(on_host, threads),
        "host-others": host.others(on_host),
        "noise": level1.noise(typed),
    }
    for page in (ROOT / "README.md", ROOT / "docs/performance.md"):
        page.write_text(re.sub(r"(<!-- table ([\w-]+) -->\n)(\|.*\n)*",
                               lambda found: found[1] + markdown(made[found[2]]), page.read_text()))
    plots.bandwidth(typed, ROOT / "docs/bandwidth.png")
    plots.strides(typed, ROOT / "docs/strides.png")


main()
