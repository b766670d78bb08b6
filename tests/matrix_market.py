"""Reads what vecblas prints with SciPy's Matrix Market reader: matrix_market.py CSR_VIEWS PRINT_CSR"""
import io
import subprocess
import sys

try:
    import numpy
    import scipy.io
except ImportError as missing:
    print(missing)
    sys.exit(77)


def read(text):
    return scipy.io.mmread(io.BytesIO(text))


def test_example(program):
    _, first, second = subprocess.check_output([program]).split(b"%%")
    assert read(b"%%" + first).toarray().tolist() == [[10, 0, 20], [0, 0, 0], [0, 0, 30], [40, 50, 60]]
    assert read(b"%%" + second).toarray().tolist() == [[60, 0, 50], [0, 0, 0], [0, 0, 40], [30, 20, 10]]


def test_values_read_back_exactly(program):
    random = numpy.random.default_rng(1)
    for number, dtype in enumerate(["f4", "f8", "c8", "c16"]):
        limits = numpy.finfo(dtype)
        reals = numpy.frombuffer(random.bytes(2000 * limits.dtype.itemsize), limits.dtype).copy()
        reals[numpy.isnan(reals)] = 0.1
        reals[:6] = [limits.max, limits.tiny, limits.smallest_subnormal, -0.0, numpy.inf, -numpy.inf]
        values = reals.view(dtype)
        matrix = read(subprocess.check_output([program, str(number)], input=values.tobytes()))
        assert matrix.shape == (1, len(values))
        assert matrix.col.tolist() == list(range(len(values)))
        assert matrix.data.astype(dtype).tobytes() == values.tobytes(), dtype


test_example(sys.argv[1])
test_values_read_back_exactly(sys.argv[2])
