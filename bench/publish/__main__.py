"""Redraws the manual's plots, and rewrites each table that follows a `<!-- table NAME -->`, from bench/results."""
import re
from pathlib import Path

import batches
import cells
import exact
import formulas
import headline
import host
import lists
import package
import plots
import sparse
import tables

ROOT = Path(__file__).resolve().parents[2]


def markdown(rows: tables.Rows) -> str:
    heading, *body = rows
    return "".join(f"| {' | '.join(row)} |\n" for row in [heading, ["---"] * len(heading), *body])


def main() -> None:
    sweep, fused, on_host = (cells.read(ROOT / f"bench/results/{name}.csv") for name in ("h100", "formulas", "host"))
    sixteen = [c for c in sweep if c.sixteen]
    apart = f".formula_.*|cg_.*|convert_..|{lists.ROUTINES}|{exact.ROUTINES}"
    h100 = [c for c in sweep if not c.sixteen and not c.named(apart)]
    from_python = package.Times(ROOT / "bench/results/python.csv")
    products = cells.read(ROOT / "bench/results/sparse.csv")
    solves = sparse.read(ROOT / "bench/results/sparse-cupy.csv", ROOT / "bench/results/sparse-scipy.csv")
    made = {
        "headline": headline.gains(h100, sixteen, fused),
        "kinds": tables.kinds(h100),
        "ceilings": tables.ceilings(h100),
        "bandwidth": tables.bandwidth(h100, {"s": "float", "d": "double", "c": "complex float", "z": "complex double"}),
        "half": tables.half(sixteen),
        "conversions": tables.conversions(sweep),
        "short-half": tables.short_half(h100, sixteen),
        "beyond-blas": tables.beyond_blas(h100),
        "behind": tables.behind(h100),
        "far-ahead": tables.far_ahead(h100),
        "cg": formulas.conjugate_gradients(sweep, fused),
        "creating": formulas.creating(fused),
        "interpreted": formulas.steps(fused, "interpreted"),
        "compiled": formulas.steps(fused, "compiled"),
        "solvers": formulas.solvers(fused),
        "functions": formulas.functions(fused),
        "logistic": formulas.logistic(fused),
        "jobs": formulas.jobs(fused),
        "batch-axpy": batches.beside_copy(fused, "axpy"),
        "batch-standardise": batches.beside_copy(fused, "standardise"),
        "batch-softmax": batches.softmax(fused, ROOT / "bench/results/torch_softmax.csv"),
        "odes": batches.odes(fused),
        "tensors": batches.tensors(fused),
        "python-short": package.short_calls(from_python),
        "python-gpu": package.step_on_gpu(from_python),
        "python-masked": package.masked(from_python),
        "python-host": package.step_on_host(from_python),
        "many": lists.many(sweep),
        "gmres": lists.gmres(sweep),
        "indexed": lists.indexed(sweep),
        "scatter": lists.scatter(cells.read(ROOT / "bench/results/scatter.csv")),
        "sparse": sparse.on_gpu(products),
        "sparse-others": sparse.others(products, solves),
        "exact": exact.by_spread(sweep),
        "exact-short": exact.short(sweep),
        "exact-host": exact.by_spread(on_host, 0),
        "textures": tables.textures(h100),
        "noise": tables.noise(h100),
        "host": host.beside_openblas(on_host),
        "host-epyc": host.one_thread(cells.read(ROOT / "bench/results/host-epyc.csv")),
        "host-short": host.short(on_host),
    }
    for page in (ROOT / "README.md", ROOT / "docs/performance.md"):
        page.write_text(re.sub(r"(<!-- table ([\w-]+) -->\n)(\|.*\n)*",
                               lambda found: found[1] + markdown(made[found[2]]), page.read_text()))
    plots.bandwidth(h100, ROOT / "docs/bandwidth.png")
    plots.strides(h100, ROOT / "docs/strides.png")


main()
