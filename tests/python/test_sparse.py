"""Csr. Where there is no class of sparse matrices, a plain object with SciPy's names holds the arrays."""
import copy
import gc
import importlib.util
import pathlib
import pickle
import subprocess
import sys
import types
import weakref

import numpy
import pytest
import vecblas
from support import WIDE, numbers, refused, same
from test_streams import streams_of

HAS_SCIPY = importlib.util.find_spec("scipy") is not None
pytestmark = pytest.mark.filterwarnings("ignore:Sparse")  # PyTorch's, that they are in beta
needs_scipy = pytest.mark.skipif(not HAS_SCIPY, reason="it needs SciPy")


def loose_matrix(offsets, columns, values, shape):
    return types.SimpleNamespace(format="csr", indptr=offsets, indices=columns, data=values, shape=shape)


def matrix_of(lib, dense, index="int32"):
    rows, columns = dense.nonzero()
    offsets = numpy.searchsorted(rows, numpy.arange(len(dense) + 1))
    offsets, columns, values = lib.put(offsets, index), lib.put(columns, index), lib.put(dense[rows, columns])
    if hasattr(lib, "torch"):
        return lib.torch.sparse_csr_tensor(offsets, columns, values, dense.shape)
    if hasattr(lib, "cupy"):
        return importlib.import_module("cupyx.scipy.sparse").csr_matrix((values, columns, offsets), dense.shape)
    if HAS_SCIPY and not lib.on_gpu:
        return importlib.import_module("scipy.sparse").csr_matrix((values, columns, offsets), dense.shape)
    return loose_matrix(offsets, columns, values, dense.shape)


def values_of(lib, matrix):
    return matrix.values() if hasattr(lib, "torch") else matrix.data


@pytest.mark.parametrize("dtype", WIDE)
@pytest.mark.parametrize("index", ["int32", "int64"])
def test_products(lib, dtype, index):
    dense, x, y = numbers((7, 1500), dtype), numbers(3000, dtype, 1), numbers(7, dtype, 2)
    dense[1], dense[2, 9:], dense[3, 400:] = 0, 0, 0
    a, result = vecblas.Csr(matrix_of(lib, dense, index)), lib.put(y)
    assert a.multiply(lib.put(x)[::2], result, 2, beta=-3) is None
    same(lib.get(result), 2 * dense @ x[::2] - 3 * y)
    result = lib.put(y * numpy.nan)
    a.multiply(lib.put(x[:1500]), result)
    same(lib.get(result), dense @ x[:1500])
    a.multiply(lib.put(x[:1500]), result, alpha=lib.put(2, dtype), beta=lib.put([1], dtype))
    same(lib.get(result), 3 * dense @ x[:1500])
    if lib.reverses:
        a.multiply(lib.put(x)[::-2], result[::-1])
        same(lib.get(result)[::-1], dense @ x[::-2])
    if lib.makes_results:
        made = a @ lib.put(x[:1500])
        assert type(made) is type(result) and made.dtype == result.dtype
        same(lib.get(made), dense @ x[:1500])


@pytest.mark.parametrize("shape", [(0, 3), (3, 0), (3, 2)])
def test_matrices_with_no_entries(lib, shape):
    y = lib.put(numpy.ones(shape[0]))
    vecblas.Csr(matrix_of(lib, numpy.zeros(shape))).multiply(lib.put(numpy.ones(shape[1])), y, beta=2)
    same(lib.get(y), numpy.full(shape[0], 2))


@needs_scipy
@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_short_rows_have_scipys_bits(lib, dtype):
    import scipy.sparse
    random = numpy.random.default_rng(5)
    offsets = numpy.cumsum([0, 256, *random.integers(0, 257, 200)])
    columns, values = random.integers(0, 300, offsets[-1]), random.standard_normal(offsets[-1]).astype(dtype)
    x, y = random.standard_normal(300).astype(dtype), lib.put(numpy.zeros(201, dtype))
    vecblas.Csr(loose_matrix(lib.put(offsets), lib.put(columns), lib.put(values), (201, 300))).multiply(lib.put(x), y)
    same(lib.get(y), scipy.sparse.csr_matrix((values, columns, offsets), (201, 300)) @ x)


def test_the_matrix_is_borrowed(lib):
    matrix = matrix_of(lib, numpy.array([[1.0, 2], [0, 3]]))
    a, x, y = vecblas.Csr(matrix), lib.put([1.0, 10]), lib.put([0.0, 0])
    assert a.matrix is matrix
    vecblas.scal(2, values_of(lib, matrix))
    a.multiply(x, y)
    same(lib.get(y), [42, 60])
    if not hasattr(lib, "torch"):
        matrix.data = lib.put([5.0, 6, 7])
        a.multiply(x, y)
        same(lib.get(y), [65, 70])
        matrix.data, matrix.indices = matrix.data[:2], matrix.indices[:2]
        with refused(lib, ValueError, "with 2 entries, but it was 2 by 2 with 3", y):
            a.multiply(x, y)


def test_it_lives_as_long_as_it_is_used(lib):
    a = vecblas.Csr(matrix_of(lib, numpy.eye(2)))
    other, gone, y = copy.copy(a), weakref.ref(a), lib.put([0.0, 0])
    a.matrix.prepared = a
    del a
    other.multiply(lib.put([1.0, 2]), y)
    same(lib.get(y), [1, 2])
    del other
    gc.collect()
    assert gone() is None


def test_no_array_is_kept(lib):
    arrays = lib.put([0, 1]), lib.put([0]), lib.put([2.0]), lib.put([3.0]), lib.put([0.0])
    before = [sys.getrefcount(array) for array in arrays]
    vecblas.Csr(loose_matrix(*arrays[:3], (1, 1))).multiply(*arrays[3:])
    with pytest.raises(ValueError):
        vecblas.Csr(loose_matrix(*arrays[:3], (1, 1))).multiply(arrays[3], arrays[3])
    with pytest.raises(ValueError):
        vecblas.Csr(loose_matrix(*arrays[:3], (2, 1)))
    gc.collect()
    assert [sys.getrefcount(array) for array in arrays] == before


@pytest.mark.only("numpy")
def test_pickle(lib):
    same(pickle.loads(pickle.dumps(vecblas.Csr(matrix_of(lib, 2 * numpy.eye(2))))) @ numpy.ones(2), [2, 2])


def test_wrong_vectors_are_refused(lib):
    matrix = matrix_of(lib, numpy.ones((2, 3)))
    a, x, y = vecblas.Csr(matrix), lib.put([1.0, 2, 3]), lib.put([4.0, 5])
    for exception, message, arguments in [
        (ValueError, "x has 2 elements, but the matrix has 3 columns", (x[:2], y)),
        (ValueError, "y has 1 elements, but the matrix has 2 rows", (x, y[:1])),
        (ValueError, "x must have one dimension", (lib.put(numpy.ones((3, 1))), y)),
        (ValueError, "alpha must have one element", (x, y, x)),
        (ValueError, "an element with x", (x, x[1:])),
        (ValueError, "an element with values", (x, values_of(lib, matrix)[:2])),
        (TypeError, "x has elements of .*float32, and must have float64", (lib.put([1, 2, 3], "float32"), y)),
        (TypeError, "x must be an array", ([1.0, 2, 3], y)),
        (TypeError, "y is missing", (x, None)),
        (TypeError, "alpha must be a real number", (x, y, 1j)),
    ]:
        with refused(lib, exception, message, x, y):
            a.multiply(*arguments)
    with pytest.raises(TypeError, match="cannot make a list"):
        a @ [1.0, 2, 3]
    if lib.on_gpu:
        with refused(lib, ValueError, "x is on the host", y):
            a.multiply(numpy.ones(3), y)
        with refused(lib, ValueError, "alpha and beta must both", y):
            a.multiply(x, y, lib.put(1.0))


def test_wrong_matrices_are_refused(lib):
    good = {"offsets": lib.put([0, 1, 2]), "columns": lib.put([0, 1]), "values": lib.put([1.0, 2]), "shape": (2, 2)}
    for exception, message, change in [
        (ValueError, "row 1, entry 1: column 2 is not from 0 to 1", {"columns": lib.put([0, 2])}),
        (ValueError, "3 rows, 3 offsets, 2 columns and 2 values", {"shape": (3, 2)}),
        (ValueError, "2 rows, 3 offsets, 1 columns and 2 values", {"columns": lib.put([0])}),
        (ValueError, "must have two dimensions", {"shape": (2,)}),
        (ValueError, "not contiguous", {"values": lib.put([1.0, 0, 2])[::2]}),
        (TypeError, "must have float32, float64, complex64 or complex128", {"values": lib.put([1, 2])}),
        (TypeError, "must have int32 or int64", {"offsets": lib.put([0.0, 1, 2])}),
        (TypeError, "columns has elements of .*int32, and must have int64", {"columns": lib.put([0, 1], "int32")}),
    ]:
        with pytest.raises(exception, match=message):
            vecblas.Csr(loose_matrix(**{**good, **change}))


@pytest.mark.only("numpy", "torch", "torch-cuda", "cupy")
def test_other_formats_say_how_to_convert(lib):
    dense, matrix = lib.put(numpy.eye(2)), matrix_of(lib, numpy.eye(2))
    if hasattr(lib, "torch"):
        cases = [(other, r"matrix\.to_sparse_csr\(\)") for other in (dense, dense.to_sparse(), dense.to_sparse_csc())]
    else:
        cases = [(dense, r"cupyx\.scipy\.sparse\.csr_matrix" if lib.on_gpu else r"scipy\.sparse\.csr_array")]
        cases += [(other, r"matrix\.tocsr\(\)") for other in ((matrix.tocoo(), matrix.T) if HAS_SCIPY else ())]
    for other, advice in cases:
        with pytest.raises(TypeError, match="pass " + advice):
            vecblas.Csr(other)


@pytest.mark.only("torch", "torch-cuda")
def test_autograd_is_not_misled(lib):
    matrix, x = matrix_of(lib, numpy.eye(2)), lib.put([1.0, 2])
    a = vecblas.Csr(matrix)
    matrix.requires_grad_()
    with pytest.raises(ValueError, match="autograd"):
        a @ x
    with lib.torch.no_grad():
        same(lib.get(a @ x), [1, 2])


@pytest.mark.only("cupy", "torch-cuda")
def test_streams_and_captures(lib):
    dense = numbers((3, 3000), "float64")
    a, x, y = vecblas.Csr(matrix_of(lib, dense)), lib.put(numpy.ones(3000)), lib.put(numpy.zeros(3))
    doomed = [vecblas.Csr(a.matrix)]
    x *= 1  # a kernel's first launch may wait
    a.multiply(x, y)
    streams = streams_of(lib)
    with streams.side():
        streams.stall()
        x *= 2
        made = a @ x
        assert streams.is_busy()
        same(lib.get(made), 2 * dense.sum(1))

    def work():
        a.multiply(x, y, beta=1)
        doomed.clear()  # as a collection may
    replay = streams.capture(work)
    with streams.side():
        replay()
        replay()
        same(lib.get(y), 5 * dense.sum(1))


@needs_scipy
@pytest.mark.only("numpy", "cupy")
def test_the_example_solves_and_prints_the_same_digits(lib, tmp_path):
    import scipy.io
    import scipy.sparse.linalg
    line = scipy.sparse.diags([-1.0, 2.0, -1.0], [-1, 0, 1], (40, 40))
    matrix = scipy.sparse.kronsum(line, line) + scipy.sparse.diags(numpy.random.default_rng(1).random(1600) ** 9)
    scipy.io.mmwrite(tmp_path / "a.mtx", matrix, precision=17)
    example = [sys.executable, pathlib.Path(__file__).parents[2] / "examples/pcg.py", tmp_path / "a.mtx"]
    printed = subprocess.check_output(example, text=True)
    wanted = numpy.linalg.norm(scipy.sparse.linalg.spsolve(matrix.tocsc(), numpy.ones(1600)))
    assert float(printed.split("|x| = ")[1].split(",")[0]) == pytest.approx(wanted, 1e-8)
    if lib.on_gpu:
        assert subprocess.check_output([*example, "cupy"], text=True) == printed
