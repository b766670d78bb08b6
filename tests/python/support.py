"""Data on which NumPy's arithmetic is exact, so that it is an oracle to the bit."""
import contextlib

import numpy
import pytest

WIDE = ["float32", "float64", "complex64", "complex128"]
TYPES = ["float16", *WIDE]


def numbers(shape, dtype, seed=0):
    random = numpy.random.default_rng(seed)
    re, im = random.integers(-9, 10, shape), random.integers(-9, 10, shape)
    return (re + 1j * im if numpy.dtype(dtype).kind == "c" else re).astype(dtype)


def wide(values):
    return values.astype(numpy.result_type(values, numpy.float64))


def magnitudes(values):
    return abs(wide(values).real) + abs(wide(values).imag)


def real_type(dtype):
    return "float64" if dtype in ("float64", "complex128") else "float32"


def same(got, expected):
    assert numpy.shape(got) == numpy.shape(expected)
    numpy.testing.assert_array_equal(got, expected)


@contextlib.contextmanager
def refused(lib, exception, message, *arrays):
    """The block raises, and leaves the arrays as they were."""
    before = [lib.get(array) for array in arrays]
    with pytest.raises(exception, match=message):
        yield
    for array, values in zip(arrays, before):
        same(lib.get(array), values)
