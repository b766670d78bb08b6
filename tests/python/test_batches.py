"""axis=, on seeded random views."""
import numpy
import pytest
import vecblas
from support import WIDE, magnitudes, numbers, real_type, refused, same, wide


def random_case(lib, seed):
    """A shape, a view of a matrix, an axis, and a type."""
    random = numpy.random.default_rng(seed)
    shape = [(7, 9), (3, 2100), (300, 5), (2, 3)][seed % 4]
    steps = [1, 1, 2, 3] + ([-1, -2] if lib.reverses else [])
    view = tuple(slice(int(random.integers(2)), None, step) if step > 0 else slice(None, None, step)
                 for step in map(int, random.choice(steps, 2)))
    return shape, view, int(random.integers(-2, 2)), WIDE[seed // 4 % 4]


def results(lib, routine, dtype, shape, *arrays, **options):
    out = lib.put(numpy.zeros(shape, dtype))
    assert routine(*arrays, out=out, **options) is out
    if lib.makes_results:
        made = routine(*arrays, **options)
        assert type(made) is type(out) and lib.get(made).dtype == dtype
        same(lib.get(made), lib.get(out))
    return lib.get(out)


@pytest.mark.parametrize("seed", range(48))
def test_reductions(lib, seed):
    shape, view, axis, dtype = random_case(lib, seed)
    a, b = numbers(shape, dtype, seed), numbers(shape, dtype, seed + 1)
    x, y = lib.put(a)[view], lib.put(b)[view]
    a, b, real = wide(a[view]), wide(b[view]), real_type(dtype)
    v = numbers(a.shape[axis], dtype)
    exact = {"exact": seed % 3 == 0}
    for routine, operands, result_type, expected, options in [
        (vecblas.sum, [x], dtype, a.sum(axis), exact),
        (vecblas.dotu, [x, y], dtype, (a * b).sum(axis), exact),
        (vecblas.dotc, [x, lib.put(v)], dtype, numpy.moveaxis(a, axis, -1).conj() @ v, exact),
        (vecblas.dotc, [lib.put(v), x], dtype, numpy.moveaxis(a, axis, -1) @ v.conj(), exact),
        (vecblas.asum, [x], real, magnitudes(a).sum(axis), exact),
        (vecblas.nrm2, [x], real, numpy.sqrt((a.conj() * a).real.sum(axis)).astype(real), exact),
        (vecblas.iamax, [x], "int64", magnitudes(a).argmax(axis), {}),
        (vecblas.iamin, [x], "int64", magnitudes(a).argmin(axis), {}),
    ]:
        same(results(lib, routine, result_type, expected.shape, *operands, axis=axis, **options), expected)


@pytest.mark.parametrize("dtype", WIDE)
@pytest.mark.parametrize("n", [33, 4096, 40_001])
def test_a_member_has_the_bits_of_the_single_call(lib, dtype, n):
    a = (numbers((3, n), dtype) * numpy.random.default_rng(1).lognormal(0, 9, (3, n))).astype(dtype)
    same(results(lib, vecblas.sum, dtype, 3, lib.put(a), axis=1), [vecblas.sum(row) for row in a])
    same(results(lib, vecblas.iamin, "int64", 3, lib.put(a), axis=1), magnitudes(a).argmin(1))


@pytest.mark.parametrize("seed", range(48))
def test_updates(lib, seed):
    shape, view, axis, dtype = random_case(lib, seed)
    a, b = numbers(shape, dtype, seed), numbers(shape, dtype, seed + 1)
    x, y = lib.put(a), lib.put(b)
    v = numbers(a[view].shape[axis], dtype)
    each = (2.0**numbers(a[view].shape[(axis + 1) % 2], "int64").clip(-2, 2)).astype(dtype)
    scalars = lib.put(each[::-1])[::-1] if lib.reverses and seed % 2 else lib.put(each)

    vecblas.swap(x[view], y[view], axis=axis)
    vecblas.axpy(scalars, lib.put(v), y[view], axis=axis)
    vecblas.scal(3, x[view], axis=axis)
    vecblas.div(scalars, x[view], axis=axis)
    a[view], b[view] = (3 * b[view] / numpy.expand_dims(each, axis),
                        a[view] + numpy.moveaxis(numpy.outer(each, v), -1, axis))
    same(lib.get(x), a)
    same(lib.get(y), b)

    vecblas.copy(x[view], y[view], axis=axis)
    vecblas.fill(7, x[view], axis=axis)
    b[view] = a[view]
    a[view] = 7
    same(lib.get(x), a)
    same(lib.get(y), b)


def test_other_dimensions(lib):
    a = numbers((2, 3, 4), "float64")
    x = lib.put(a)
    for axis in 0, 1, -1, (1, 2), (2, 0), ():
        same(results(lib, vecblas.sum, "float64", a.sum(axis).shape, x, axis=axis), a.sum(axis))
    assert vecblas.sum(x, axis=(0, 1, 2)) == a.sum()
    assert vecblas.sum(x[0, 0], axis=0) == vecblas.sum(x[0, 0], axis=None) == a[0, 0].sum()
    for shape in (0, 4), (4, 0), (1, 4):
        same(results(lib, vecblas.sum, "float64", shape[0], lib.put(numpy.ones(shape)), axis=1),
             numpy.ones(shape).sum(1))


def test_refusals(lib):
    x, v = lib.put(numbers((3, 4), "float64")), lib.put(numpy.ones(6))
    z, half = lib.put(numbers((3, 4), "complex128")), lib.put(numpy.ones((1, 2), "float16"))
    for exception, message, call in [
        (ValueError, "axis = 2 is out of range", lambda: vecblas.scal(2, x, axis=2)),
        (ValueError, "axis = -3 is out of range", lambda: vecblas.scal(2, x, axis=-3)),
        (TypeError, "integer", lambda: vecblas.scal(2, x, axis=1.0)),
        (ValueError, r"alpha has shape \(4,\), and must have \(3,\)", lambda: vecblas.scal(v[:4], x, axis=1)),
        (ValueError, r"x has shape \(3,\), and must have \(4,\)", lambda: vecblas.axpy(2, v[:3], x, axis=1)),
        (ValueError, "members share an element", lambda: vecblas.axpy(2, x, v[:4], axis=1)),
        (ValueError, "shares an element", lambda: vecblas.copy(x[1:], x[:-1], axis=1)),
        (ValueError, "shares an element", lambda: vecblas.div(x[:, 0], x, axis=1)),
        (ValueError, "shares an element", lambda: vecblas.sum(x, axis=0, out=x[0])),
        (ValueError, "names an axis twice", lambda: vecblas.sum(x, axis=(1, -1))),
        (TypeError, r"axis = \[0\] is neither", lambda: vecblas.sum(x, axis=[0])),
        (ValueError, "out must be contiguous", lambda: vecblas.sum(z, axis=1, out=lib.put([0j] * 6)[::2])),
        (ValueError, "out has shape", lambda: vecblas.sum(x, axis=1, out=v[:1])),
        (TypeError, "no argument 'axis'", lambda: vecblas.axpby(1, x, 1, x, axis=1)),
        (TypeError, "only a Formula", lambda: vecblas.nrm2(half, axis=1, out=lib.put([0], "float32"))),
    ]:
        with refused(lib, exception, message, x, v):
            call()
