"""torch_softmax.py: prints, as CSV, the microseconds of torch.softmax over rows that fill 1 GiB of floats."""
import importlib
from statistics import median

ELEMENTS = 2**28
CALLS, BATCHES = 3, 7  # as vecblas-bench times a call of this length


def microseconds(n: int) -> float:
    """In a graph, which leaves out Python and the result's allocation."""
    torch = importlib.import_module("torch")
    x = torch.empty(ELEMENTS // n, n, dtype=torch.float32, device="cuda").uniform_(-1, 1)
    torch.softmax(x, dim=1)  # loads the kernel
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        for _ in range(CALLS):
            torch.softmax(x, dim=1)
    graph.replay()

    start, stop = (torch.cuda.Event(enable_timing=True) for _ in range(2))
    times: list[float] = []
    for _ in range(BATCHES):
        start.record()
        graph.replay()
        stop.record()
        stop.synchronize()
        times.append(1e3 * start.elapsed_time(stop) / CALLS)
    return median(times)


def main() -> None:
    print("n,batch,torch_us")
    for n in (1024, 4096):
        print(f"{n},{ELEMENTS // n},{microseconds(n):.3f}")


main()
