"""Each routine, in each type, on views of every kind."""
import math
from fractions import Fraction

import numpy
import pytest
import vecblas
from numpy import s_
from support import TYPES, WIDE, magnitudes, numbers, real_type, refused, same, wide

# Pairs of views of two arrays of 24 by 40.
VIEWS = {
    "whole": (s_[:], s_[:]),
    "rows": (s_[3], s_[5]),
    "row and column": (s_[2, 1:25], s_[:, 7]),
    "steps": (s_[1, ::2], s_[4, 20:]),
    "reversed": (s_[::-1, 3], s_[6, :24]),
    "both reversed": (s_[::-1, ::-1], s_[::-1, ::-1]),
    "every other": (s_[:, ::2], s_[:, 1::2]),
    "one element": (s_[2, 3, ...], s_[4, 5, ...]),
    "a column as a matrix": (s_[:, 3:4], s_[:, 5:6]),
    "empty": (s_[:0], s_[24:]),
}


@pytest.fixture(params=VIEWS)
def views(request, lib):
    if "reversed" in request.param and not lib.reverses:
        pytest.skip("the library has no reversed views")
    return VIEWS[request.param]


def rot(x, y, c, s):
    return c * x + s * y, c * y - numpy.conj(s) * x


def rotm(x, y):
    return 2 * x + 4 * y, 3 * x + 5 * y


# A call, what x and y become, and the types.
UPDATES = {
    "swap": (lambda x, y, k: vecblas.swap(x, y), lambda x, y, k: (y, x), TYPES),
    "copy": (lambda x, y, k: vecblas.copy(x, y), lambda x, y, k: (x, x), TYPES),
    "fill": (lambda x, y, k: vecblas.fill(k, x), lambda x, y, k: (k, y), TYPES),
    "scal": (lambda x, y, k: vecblas.scal(k, x), lambda x, y, k: (k * x, y), TYPES),
    "real scal": (lambda x, y, k: vecblas.scal(-2, x), lambda x, y, k: (-2 * x, y), TYPES),
    "div": (lambda x, y, k: vecblas.div(k, x), lambda x, y, k: (x / k, y), TYPES),
    "real div": (lambda x, y, k: vecblas.div(8, x), lambda x, y, k: (x / 8, y), TYPES),
    "axpy": (lambda x, y, k: vecblas.axpy(k, x, y), lambda x, y, k: (x, k * x + y), TYPES),
    "axpby": (lambda x, y, k: vecblas.axpby(k, x, 3, y), lambda x, y, k: (x, k * x + 3 * y), WIDE),
    "rot": (lambda x, y, k: vecblas.rot(x, y, 3, k), lambda x, y, k: rot(x, y, 3, k), TYPES),
    "real rot": (lambda x, y, k: vecblas.rot(x, y, s=2, c=3), lambda x, y, k: rot(x, y, 3, 2), TYPES),
    "rotm": (lambda x, y, k: vecblas.rotm(x, y, [-1, 2, 3, 4, 5]), lambda x, y, k: rotm(x, y), TYPES[:3]),
}


@pytest.mark.parametrize("name", UPDATES)
def test_updates_change_their_views_and_nothing_else(lib, views, name):
    call, oracle, types = UPDATES[name]
    for dtype in types:
        k = 2 + 2j if dtype.startswith("complex") else 4.0
        a, b = numbers((24, 40), dtype, 1), numbers((24, 40), dtype, 2)
        x, y = lib.put(a), lib.put(b)
        assert call(x[views[0]], y[views[1]], k) is None
        a[views[0]], b[views[1]] = oracle(a[views[0]].copy(), b[views[1]].copy(), k)
        same(lib.get(x), a)
        same(lib.get(y), b)


@pytest.mark.parametrize("dtype", TYPES)
def test_reductions(lib, views, dtype):
    a, b = numbers((24, 40), dtype, 1), numbers((24, 40), dtype, 2)
    x, y = lib.put(a)[views[0]], lib.put(b)[views[1]]
    a, b = wide(a[views[0]]), wide(b[views[1]])
    assert vecblas.dotu(x, y) == (a * b).sum() and isinstance(vecblas.dotu(x, y), type(a.sum().item()))
    assert vecblas.dotc(x, y) == (a.conj() * b).sum()
    assert vecblas.asum(x) == magnitudes(a).sum()
    assert vecblas.nrm2(x) == numpy.sqrt((a.conj() * a).real.sum()).astype(real_type(dtype))
    if a.dtype.kind == "f":
        assert vecblas.dot(x, y) == (a * b).sum()
    if dtype in WIDE:
        assert vecblas.sum(x) == a.sum()
    if a.size:  # with many equals, of which the first counts
        assert (vecblas.iamax(x), vecblas.iamin(x)) == (magnitudes(a).argmax(), magnitudes(a).argmin())
    else:
        with pytest.raises(ValueError, match="iamax: x is empty"):
            vecblas.iamax(x)


@pytest.mark.only("torch", "torch-cuda")
def test_every_routine_that_has_bfloat16(lib):
    a, b = numbers(50, "float64", 1), numbers(50, "float64", 2)
    for call, oracle, types in UPDATES.values():
        x, y = lib.put(a).bfloat16(), lib.put(b).bfloat16()
        if "float16" in types:
            call(x, y, 4.0)
            same([lib.get(x.double()), lib.get(y.double())], numpy.broadcast_arrays(*oracle(a, b, 4.0)))
    x, y = lib.put(a).bfloat16(), lib.put(b).bfloat16()
    assert vecblas.dot(x, y) == vecblas.dotu(x, y) == vecblas.dotc(x, y, exact=True) == a @ b
    assert (vecblas.asum(x), vecblas.nrm2(x)) == (abs(a).sum(), numpy.float32(numpy.sqrt(a @ a)))
    assert (vecblas.iamax(x), vecblas.iamin(x)) == (abs(a).argmax(), abs(a).argmin())


@pytest.mark.only("numpy", "cupy", "driver")
@pytest.mark.parametrize("dtype", TYPES)
def test_a_long_reversed_view_has_the_bits_of_its_copy(lib, dtype):
    a = numbers(70_001, dtype) / numpy.array(7, dtype)
    for reduction in vecblas.nrm2, vecblas.asum, vecblas.iamax, vecblas.iamin:
        assert reduction(lib.put(a)[::-1]) == reduction(a[::-1].copy())
        assert reduction(lib.put(a)[::-3]) == reduction(a[::-3].copy())
    assert vecblas.nrm2(lib.put(a)[::-1], exact=True) == vecblas.nrm2(a, exact=True)


def test_a_broadcast_view_is_read_and_never_written(lib):
    one, y = lib.put([-3.0]), lib.put(numpy.arange(16.0))
    x = lib.broadcast(one, (16,))
    assert (vecblas.nrm2(x), vecblas.asum(x), vecblas.sum(x), vecblas.dot(x, y)) == (12, 48, -48, -360)
    assert (vecblas.iamax(x), vecblas.iamin(x), vecblas.nrm2(lib.broadcast(one, (100, 400)))) == (0, 0, 600)
    for name, (call, _, _) in UPDATES.items():
        operands = (y, x) if name in ("copy", "axpy", "axpby") else (x, y)
        with refused(lib, ValueError, "would write n = 16 results to one element", one, y):
            call(*operands, 2.0)


def test_arrays_in_another_order_pair_the_same_elements(lib):
    a, b = numbers((3, 4, 5), "float64", 1), numbers((3, 4, 5), "float64", 2)
    x, y = lib.put(a), lib.put(b)
    vecblas.axpy(2, transposed(x), transposed(y))
    same(lib.get(y), 2 * a + b)


def transposed(x):
    return x.permute(2, 1, 0) if hasattr(x, "permute") else x.T


def test_convert(lib):
    a = numpy.array([1 + 2.0**-11 + 2.0**-30, -0.1, 1e300])  # through float, the first would round down
    for dtype in "float16", "float32", "float64":
        y = lib.put(numpy.zeros(6, dtype))
        vecblas.convert(lib.put(a), y[1::2])
        with numpy.errstate(over="ignore"):
            same(lib.get(y), numpy.array([0, a[0], 0, a[1], 0, a[2]]).astype(dtype))
    z = lib.put(numpy.zeros(3, "complex64"))
    with refused(lib, TypeError, "y has elements of .*complex64", z):
        vecblas.convert(lib.put(a), z)
    vecblas.convert(lib.put([0.1 + 0.2j] * 3), z)
    same(lib.get(z), numpy.full(3, 0.1 + 0.2j, "complex64"))


def test_exact_sums(lib):
    a = numpy.array([1e300, 1e150, 1.0, -1e150, -1e300, 2.0**-60] * 3)
    x, expected = lib.put(a), float(sum(map(Fraction, a)))
    assert vecblas.sum(x, exact=True) == vecblas.dot(x, lib.put(numpy.ones(18)), exact=True) == expected
    assert vecblas.sum(x) != expected  # so the mode has not stayed on


@pytest.mark.parametrize("dtype", TYPES)
def test_results_and_scalars_in_arrays(lib, dtype):
    a = numbers(5000, dtype)
    a[77] = 99
    x, place, size = lib.put(a), lib.put(-1, "int64"), lib.put([0, 0], real_type(dtype))
    assert vecblas.iamax(x, out=place) is place and lib.get(place) == 77
    vecblas.asum(x, out=size[1:])
    same(lib.get(size), [0, magnitudes(a).sum()])
    on_host = numpy.zeros((), real_type(dtype))
    assert vecblas.asum(x, out=on_host) is on_host and on_host == magnitudes(a).sum()
    vecblas.scal(lib.put(3, real_type(dtype)), x)
    vecblas.div(numpy.array([2], real_type(dtype)), x)
    vecblas.scal(numpy.float32(4), x)
    same(lib.get(x), 6 * a)


def test_zero_divisors(lib):
    x = lib.put([1.0, 2.0])
    with refused(lib, ValueError, "div: divisor is zero", x):
        vecblas.div(0, x)
    vecblas.div(lib.put(0.0), x)
    same(lib.get(x), [math.inf, math.inf])


@pytest.mark.parametrize("dtype", WIDE)
def test_a_zero_among_the_divisors_gives_what_numpy_does(lib, dtype):
    values = numpy.array([[2, -2, 0], [1, 2, 1]], dtype)
    for divisors in values.sum(axis=1), values.sum(axis=1).real.copy(), values.sum(axis=1)[0:1].reshape(()):
        a = lib.put(values)
        vecblas.div(lib.put(divisors), a, axis=1)
        with numpy.errstate(all="ignore"):
            same(lib.get(a).real, values.real / divisors.real.reshape(-1, 1))
        vecblas.synchronize(a)


def test_fill_rounds_a_number_once(lib):
    halves = lib.put([0, 0], "float16")
    vecblas.fill(1 + 2.0**-11 + 2.0**-40, halves)  # as a float, it would lie halfway between two halves
    same(lib.get(halves), [1 + 2.0**-10] * 2)
    vecblas.fill(65520 - 2.0**-20, halves)
    same(lib.get(halves), [65504] * 2)


def test_a_number_must_fit_its_type(lib):
    halves, floats = lib.put([0, 2], "float16"), lib.put([1, 0], "float32")
    smooth = vecblas.Formula("half x[], eps; x /= abs(x) + eps;")
    for message, call in [
        ("eps is out of the range of float16, in which it would be 0", lambda: smooth(halves, 1e-8)),
        ("eps .* float16, in which it would be 0", lambda: smooth(halves, -2.0**-25)),
        ("eps .* float16, in which it would be infinite", lambda: smooth(halves, 65520)),
        ("alpha .* float32, in which it would be infinite", lambda: vecblas.scal(2**130, floats)),
        ("alpha .* float16, in which it would be infinite", lambda: vecblas.fill(1e6, halves)),
        ("alpha .* float16, in which it would be 0", lambda: vecblas.fill(1e-9, halves)),
        ("alpha .* complex64", lambda: vecblas.scal(1 + 1e39j, lib.put([1], "complex64"))),
        ("param .* float32", lambda: vecblas.rotm(floats[:1], floats[1:], (-1, 1, 1e39, 1, 1))),
        ("alpha .* infinite", lambda: vecblas.scal(numpy.finfo(numpy.longdouble).max, floats)),
        ("b .* bfloat16", lambda: vecblas.Formula("bfloat16 b; float r; r = b;")(3.4e38)),
    ]:
        with refused(lib, ValueError, message, halves, floats):
            call()
    same_half = vecblas.Formula("half h; float r; r = h;")
    assert [same_half(h) for h in (65519.9, 2.0**-25 * 1.01, 0, -math.inf)] == [65504, 2.0**-24, 0, -math.inf]
    assert math.isnan(same_half(math.nan))
    vecblas.scal(0.9**1000, floats)
    same(lib.get(floats), [0, 0])


def test_rotations_of_numbers():
    assert vecblas.rotg(3, 4) == (5, 0.6, 0.8)
    r, c, s = vecblas.rotg(3j, 4)
    assert (r, c, s) == (5j, 0.6, 0.8j) and type(c) is float
    d1, d2, x1, param = vecblas.rotmg(1, 1, 3, 4)
    x, y = numpy.array([3.0]), numpy.array([4.0])
    vecblas.rotm(x, y, param)
    assert (x[0], y[0]) == (x1, 0) and math.sqrt(d1) * x1 == pytest.approx(5)


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_rotations_of_arrays(lib, dtype):
    v = lib.put([3, 4, 0, 0], dtype)
    with refused(lib, TypeError, "only one is an array", v):
        vecblas.rotg(v[0:1], v[1:2])
    assert vecblas.rotg(v[0:1], v[1:2], v[2:3], v[3:4]) is None
    numpy.testing.assert_allclose(lib.get(v), [5, 1 / 0.6, 0.6, 0.8], rtol=1e-6)
    v, param, x, y = (lib.put(values, dtype) for values in ([1, 1, 3, 4], [0] * 5, [3], [4]))
    assert vecblas.rotmg(v[0:1], v[1:2], v[2:3], v[3:4], param) is None
    vecblas.rotm(x, y, param)
    assert (lib.get(x)[0], lib.get(y)[0]) == (6.25, 0) and lib.get(v)[2] == 6.25


@pytest.mark.parametrize("dtype", ["complex64", "complex128"])
def test_rotations_of_complex_arrays(lib, dtype):
    v, c = lib.put([3j, 4, 0], dtype), lib.put([0], real_type(dtype))
    assert vecblas.rotg(v[0:1], v[1:2], c, v[2:3]) is None
    numpy.testing.assert_allclose([*lib.get(v), *lib.get(c)], [5j, 4, 0.8j, 0.6], rtol=1e-6)
