"""measure.py BUILD: what the two drop-in libraries cost and gain. Needs a GPU, PyTorch and CuPy."""
import math
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

BUILD = Path(sys.argv[1]).resolve()
PROGRAMS = BUILD / "bench/dropin"
PRELOAD = {"LD_PRELOAD": str(BUILD / "src/dropin/libvecblas_preload.so")}
PLAIN: dict[str, str] = {}
WAYS = {"cuBLAS": ("probe-cublas", PLAIN), "linked": ("probe-vecblas", PLAIN), "preloaded": ("probe-cublas", PRELOAD)}


def run(command: list[str], variables: dict[str, str]) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, env={**os.environ, **variables}, capture_output=True, text=True, check=True)


def start_up(program: Path, variables: dict[str, str]) -> tuple[float, float]:
    """Milliseconds from start to exit, and peak resident MiB."""
    start = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawn(program, [str(program), "start"], {**os.environ, **variables}), 0)
    if status:
        sys.exit(f"{program} failed")
    return (time.perf_counter() - start) * 1e3, usage.ru_maxrss / 1024


def before_and_after(name: str, command: list[str], tolerance: float = 1e-13) -> None:
    before, after = ([float(word) for word in run(command, way).stdout.split()] for way in (PLAIN, PRELOAD))
    trace = run(command, {**PRELOAD, "VECBLAS_TRACE": "1"}).stderr
    if "[cuda] path=" not in trace or "passed on" in trace:
        sys.exit(f"{name}: vecblas did not take the calls\n{trace[:1000]}")
    if not math.isclose(before[0], after[0], rel_tol=tolerance):
        sys.exit(f"{name}: {before[0]!r} became {after[0]!r}")
    print(f"{name}: {before[0]!r} in {before[1]} us; preloaded, {after[0]!r} in {after[1]} us", flush=True)


def whole_solve(name: str, program: str, *arguments: str) -> None:
    """The median of three runs. The program checks its own answer."""
    lines = [run([str(PROGRAMS / program), *arguments], PLAIN).stdout.split() for _ in range(3)]
    times = [float(words[words.index("ms:") - 1]) for words in lines]
    print(f"conjugate gradients, {name}: {lines[0][0]} steps in {statistics.median(times)} ms", flush=True)


def short_calls() -> None:
    ratios = [float(line.split()[-1]) for line in run([str(PROGRAMS / "short-calls")], PRELOAD).stdout.splitlines()]
    print(f"short element-wise calls, preloaded: a median of {statistics.median(ratios):.2f}x cuBLAS in "
          f"{len(ratios)} cases, from {min(ratios):.2f}x to {max(ratios):.2f}x", flush=True)


def main() -> None:
    for way, (program, variables) in WAYS.items():
        times, sizes = zip(*(start_up(PROGRAMS / program, variables) for _ in range(3)))
        print(f"{way}: start to exit {statistics.median(times):.0f} ms, {statistics.median(sizes):.0f} MiB resident")
        creates = [float(run([str(PROGRAMS / program), "create"], variables).stdout) for _ in range(3)]
        print(f"{way}: first cublasCreate {statistics.median(creates):.1f} ms")
        if way != "cuBLAS":
            print(f"{way}: adds {run([str(PROGRAMS / program), 'overhead'], variables).stdout.strip()} ns a call")
    short_calls()
    for way, program in {"cuBLAS": "cg-cublas", "linked": "cg-linked"}.items():
        whole_solve(way, program)
        whole_solve(f"{way}, reading back", program, "read-back")
    whole_solve("cg.c", "cg-example")
    whole_solve("cg_graph.c", "cg-graph-example")
    before_and_after("gemm and Gram-Schmidt", [str(PROGRAMS / "mixed")])
    script = [sys.executable, str(Path(__file__).with_name("framework.py"))]
    before_and_after("torch.dot", script + ["torch", "100000"])
    before_and_after("torch.dot in half", script + ["torch-half", "100000"], 1e-3)
    before_and_after("cupy.cublas.nrm2", script + ["cupy", "100000"])


main()
