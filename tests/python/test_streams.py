"""Side streams and graphs."""
import subprocess
import sys

import numpy
import pytest
import vecblas
from support import refused, same

pytestmark = pytest.mark.only("cupy", "torch-cuda")
STEP = "double x[], rate, norm; norm = nrm2(x); x += rate * norm;"


class TorchStreams:
    def __init__(self, torch):
        self.cuda, self.stream, self.graph = torch.cuda, torch.cuda.Stream(), torch.cuda.CUDAGraph()
        torch.cuda.synchronize()

    def side(self):
        return self.cuda.stream(self.stream)

    def stall(self):
        self.cuda._sleep(300_000_000)

    def is_busy(self):
        return not self.stream.query()

    def capture(self, work):
        with self.cuda.graph(self.graph):
            work()
        return self.graph.replay


class CuPyStreams:
    def __init__(self, cupy):
        self.stream = cupy.cuda.Stream(non_blocking=True)
        self.spin = cupy.RawKernel('extern "C" __global__ void spin() {'
                                   'for (long long start = clock64(); clock64() - start < 300000000;); }', "spin")
        cupy.cuda.runtime.deviceSynchronize()

    def side(self):
        return self.stream

    def stall(self):
        self.spin((1,), (1,), ())

    def is_busy(self):
        return not self.stream.done

    def capture(self, work):
        with self.stream:
            self.stream.begin_capture()
            work()
            return self.stream.end_capture().launch


def streams_of(lib):
    return TorchStreams(lib.torch) if hasattr(lib, "torch") else CuPyStreams(lib.cupy)


def test_work_follows_the_current_stream(lib):
    x, norm = lib.put(numpy.ones(10_000)), lib.put(0.0)
    x *= 1  # a kernel's first launch may wait
    vecblas.nrm2(x, out=norm)
    vecblas.div(lib.put(1.0), x)
    streams = streams_of(lib)
    with streams.side():
        streams.stall()
        x *= 2
        vecblas.nrm2(x, out=norm)
        vecblas.div(norm, x)
        assert streams.is_busy()
        x *= 3
        assert vecblas.asum(x) == pytest.approx(300) and not streams.is_busy()
        assert lib.get(norm) == 200


def test_a_wait_lets_other_threads_run(lib):
    from test_process import turns_taken_during
    x = lib.put([1.0])
    vecblas.nrm2(x)
    streams = streams_of(lib)
    with streams.side():
        streams.stall()
        assert turns_taken_during(lambda: vecblas.nrm2(x)) > 0


@pytest.mark.parametrize("compile", [None, False, True])
def test_graphs(lib, compile):
    step = vecblas.Formula(STEP, compile=compile)
    x, norm, place = lib.put(numpy.ones(10_000)), lib.put(0.0), lib.put(-1, "int64")

    def work():
        step(x, 0.01, norm)
        with pytest.raises(ValueError, match="capture.*out="):
            vecblas.nrm2(x)
        vecblas.iamax(x, out=place)

    replay = streams_of(lib).capture(work)
    assert lib.get(norm) == 0
    for _ in range(3):
        replay()
    assert (lib.get(norm), lib.get(place)) == (400, 0)
    same(lib.get(x), numpy.full(10_000, 8))


def test_a_first_call_may_be_captured(request):
    program = f"""
import libraries, test_streams, vecblas
lib = libraries.LIBRARIES[{request.config.getoption("library")!r}]()
x, norm = lib.put([3.0, 4.0]), lib.put(0.0)
test_streams.streams_of(lib).capture(lambda: vecblas.Formula(test_streams.STEP)(x, 1, norm))()
print(lib.get(x))
"""
    printed = subprocess.check_output([sys.executable, "-Bc", program], cwd=request.path.parent, timeout=120)
    assert printed == b"[8. 9.]\n"


@pytest.mark.only("cupy")
def test_two_frameworks_must_agree_on_the_stream(lib):
    torch = pytest.importorskip("torch")
    x, y = lib.put([1.0, 2.0]), torch.ones(2, dtype=torch.float64, device="cuda")
    assert vecblas.dot(x, y) == 3
    with streams_of(lib).side(), refused(lib, ValueError, "different current streams", x):
        vecblas.swap(x, y)
