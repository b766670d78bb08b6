"""Threads, fork, leaks, and the package's own description."""
import ast
import concurrent.futures
import ctypes
import inspect
import os
import pathlib
import pickle
import signal
import subprocess
import sys
import threading
import time

import numpy
import pytest
import vecblas
from support import numbers

# Its ordered sum is not its exact one.
CANCELLING = [1e300, 1e150, 1, -1e150, -1e300]


def turns_taken_during(call):
    """Of another thread, which only gets the GIL when this one gives it up."""
    turns, is_over = [0], False

    def take_turns():
        while not is_over:
            turns[0] += 1
            time.sleep(1e-4)

    interval, thread = sys.getswitchinterval(), threading.Thread(target=take_turns)
    sys.setswitchinterval(1000)
    try:
        thread.start()
        before = turns[0]
        call()
        return turns[0] - before
    finally:
        is_over = True
        thread.join()
        sys.setswitchinterval(interval)


@pytest.mark.only("numpy")
def test_only_long_calls_give_up_the_gil():
    x = numpy.ones(1 << 22)
    assert turns_taken_during(lambda: [vecblas.nrm2(x) for _ in range(100)]) > 0
    assert turns_taken_during(lambda: [vecblas.nrm2(x[:100]) for _ in range(10_000)]) == 0


def test_threads_keep_their_own_modes(lib):
    x = lib.put(CANCELLING + [0] * 20_000)
    total = vecblas.Formula("double x[], total; total = sum(x);", exact=True)
    expected = [vecblas.sum(x), 1, 1]
    calls = [lambda: vecblas.sum(x), lambda: vecblas.sum(x, exact=True), lambda: total(x)]
    with concurrent.futures.ThreadPoolExecutor(6) as pool:
        assert list(pool.map(lambda i: calls[i % 3](), range(300))) == expected * 100 and expected[0] != 1


@pytest.fixture
def four_threads():
    vecblas.set_num_threads(4)
    yield
    vecblas.set_num_threads(1)


@pytest.mark.only("numpy")
def test_the_thread_count(four_threads):
    x = numbers(1 << 20, "float64") / 7
    with_four = vecblas.sum(x)
    assert vecblas.get_num_threads() == 4 and len(os.listdir("/proc/self/task")) >= 4
    with pytest.raises(ValueError, match="threads = 0"):
        vecblas.set_num_threads(0)
    vecblas.set_num_threads(1)
    assert vecblas.sum(x) == with_four


def run_program(text):
    """In a process of its own, since a failure would be a crash."""
    subprocess.run([sys.executable, "-c", text], check=True, timeout=60)


@pytest.mark.only("numpy")
def test_a_thread_with_the_least_stack():
    run_program("""if True:
        import array, threading, vecblas
        names = [f"x{i}" for i in range(32)]
        text = f"double {', '.join(name + '[]' for name in names)}, s; x0 = exp(x1) / nrm2(x2); s = sum(x0);"
        got, arrays = [], [array.array("d", [0.5 if i == 2 else 0] * 4) for i in range(32)]
        threading.stack_size(32768)
        thread = threading.Thread(target=lambda: got.append(vecblas.Formula(text, exact=True)(*arrays)))
        thread.start()
        thread.join()
        assert got == [4]""")


@pytest.mark.only("numpy")
def test_a_sub_interpreter_cannot_import_it():
    run_program("""if True:
        import _testcapi, array, vecblas
        refused = "try: import vecblas\\nexcept ImportError as e: assert 'main interpreter' in str(e)\\nelse: 1 / 0"
        assert _testcapi.run_in_subinterp(refused) == 0
        assert vecblas.nrm2(array.array("d", [3, 4])) == 5""")


def holds_in_a_child(check):
    if (child := os.fork()) == 0:
        signal.alarm(60)
        try:
            os._exit(0 if check() else 1)
        finally:
            os._exit(2)
    return os.waitpid(child, 0)[1] == 0


@pytest.mark.only("numpy")
@pytest.mark.filterwarnings("ignore:.*fork")
def test_fork_beside_running_calls(four_threads):
    x = numpy.ones(1 << 20)
    assert vecblas.nrm2(x) == 1024
    with concurrent.futures.ThreadPoolExecutor(1) as pool:
        busy = pool.submit(lambda: [vecblas.nrm2(x) for _ in range(200)])
        assert all(holds_in_a_child(lambda: vecblas.nrm2(x) == 1024) for _ in range(10))
        assert busy.result() == [1024] * 200


@pytest.mark.only("cupy", "torch-cuda")
@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_child_of_fork_has_only_the_host(lib):
    def check():
        with pytest.raises(RuntimeError):
            vecblas.nrm2(x)
        return vecblas.nrm2(numpy.array([3.0, 4.0])) == 5

    x = lib.put([3.0, 4.0])
    assert vecblas.nrm2(x) == 5 and holds_in_a_child(check) and vecblas.nrm2(x) == 5


class Heap(ctypes.Structure):
    """glibc's mallinfo2."""
    _fields_ = [(name, ctypes.c_size_t) for name in
                "arena ordblks smblks hblks hblkhd usmblks fsmblks uordblks fordblks keepcost".split()]


def memory_in_use():
    mallinfo2 = ctypes.CFUNCTYPE(Heap)(("mallinfo2", ctypes.CDLL(None)))
    return numpy.array([sys.getallocatedblocks(), (mallinfo2().uordblks + mallinfo2().hblkhd) // 16])


@pytest.mark.only("numpy", "torch", "cupy", "torch-cuda")
def test_nothing_leaks_over_a_million_calls(lib):
    x, y, out = lib.put(numpy.ones((2, 3))), lib.put(numpy.ones((2, 3))), lib.put(0.0)
    z, axis, k = lib.put([1j]), numpy.int64(1), numpy.complex64(1)
    source = "double x[], a, b; a = sum(x); b = 2;"
    f = vecblas.Formula(source)
    good = [lambda: vecblas.swap(x, y=y), lambda: vecblas.dot(x, y, out=out, exact=True), lambda: vecblas.scal(k, z),
            lambda: vecblas.rotm(x, y, [-2, 0, 0, 0, 0]), lambda: vecblas.sum(x, axis=axis),
            lambda: vecblas.rotmg(1, 1, 3, 4), lambda: f(x, b=out), lambda: vecblas.Formula(source)]
    bad = [lambda: vecblas.swap(x, z), lambda: vecblas.dot(x, y[0]), lambda: vecblas.div(0, x),
           lambda: f(x, axis=axis, c=1), lambda: vecblas.Formula("x")]

    def run(rounds):
        for _ in range(rounds):
            for call in good:
                call()
            for call in bad:
                try:
                    call()
                except (TypeError, ValueError):
                    continue
                raise AssertionError

    run(2000)
    watched = x, y, z, out, axis, k, f, source, vecblas.Formula
    counts, before = list(map(sys.getrefcount, watched)), memory_in_use()
    rounds = (100_000 if lib.on_gpu else 1_000_000) // len(good + bad) + 1
    run(rounds)
    assert list(map(sys.getrefcount, watched)) == counts
    assert all(memory_in_use() - before < rounds // 2)  # a leak in any one call would be a block each round


@pytest.mark.only("numpy")
def test_stubs_and_docstrings_match_the_functions():
    stubs = ast.parse((pathlib.Path(vecblas.__file__).parent / "_core.pyi").read_text())
    functions = {node.name: node.args for node in stubs.body if isinstance(node, ast.FunctionDef)}
    del functions["_csr_prepare"], functions["_csr_multiply"]
    assert {*functions, "Csr", "Formula", "__version__"} == set(vecblas.__all__)
    for name, stub in functions.items():
        function = getattr(vecblas, name)
        names = [arg.arg for arg in stub.posonlyargs + stub.args + stub.kwonlyargs]
        assert list(inspect.signature(function).parameters) == names and function.__doc__
        assert pickle.loads(pickle.dumps(function)) is function
        for keyword in names[len(stub.posonlyargs):]:
            try:
                function(**{keyword: None})
            except TypeError as error:
                assert "is missing" in str(error)
