"""Views of several dimensions have the bits of their contiguous copies."""
import numpy
import pytest
import vecblas
from libraries import Foreign
from support import TYPES, WIDE, numbers, real_type, refused, same

SHAPE = 7, 9, 40


def permuted(x, axes):
    if isinstance(x, Foreign):
        return x.viewed(x.view.transpose(axes))
    return x.permute(*axes) if hasattr(x, "permute") else x.transpose(axes)


def rough(shape, dtype, seed, specials=()):
    """Terms of a wide range that nearly cancel, so that a sum's bits tell its order."""
    random = numpy.random.default_rng(seed)
    spread, most = (2, 50) if dtype == "float16" else (9, 1e9)
    a = numbers(shape, dtype, seed) * random.lognormal(0, spread, shape).clip(0, most)
    if specials:
        a.flat[random.integers(0, a.size, a.size // 10)] = random.choice(specials, a.size // 10)
    return a.astype(dtype)


def same_bits(got, expected, any_nan=True):
    got, expected = (numpy.ascontiguousarray(a).reshape(-1) for a in (got, expected))
    got, expected = (a.view(a.real.dtype) for a in (got, expected))
    kept = ~(numpy.isnan(got) & numpy.isnan(expected) & any_nan)
    assert got[kept].tobytes() == expected[kept].tobytes()


def slices(lib, seed):
    random = numpy.random.default_rng(seed)
    choices = [slice(1, -1), slice(1, None, 2)] + [slice(-2, 0, -1)] * lib.reverses
    return tuple(choices[i] for i in random.integers(0, len(choices), 3))


def updates(dtype):
    is_complex = dtype.startswith("complex")
    for a in [0, 1, -0.3] + [0.7 - 1.1j, 1 + 0j] * is_complex:
        yield lambda x, y: vecblas.scal(a, x)
        yield lambda x, y: vecblas.fill(a, x)
        yield lambda x, y: vecblas.div(a or 3, x)
        yield lambda x, y: vecblas.axpy(a, x, y)
        yield lambda x, y: vecblas.rot(x, y, 0.6, a)
        for b in [0, 1.7 + 0.1j if is_complex else 1.7] * (dtype != "float16"):
            yield lambda x, y: vecblas.axpby(a, x, b, y)
    for flag in [-2, -1, 0, 1] * (not is_complex):
        yield lambda x, y: vecblas.rotm(x, y, (flag, 0.3, -1.7, 2.1, 0.9))


@pytest.mark.parametrize("dtype", TYPES)
def test_updates(lib, dtype):
    for seed, update in enumerate(updates(dtype)):
        a, b = (rough(SHAPE, dtype, seed + i, [0, -0.0, numpy.inf, numpy.nan]) for i in (0, 1))
        x, y, view = lib.put(a), lib.put(b), slices(lib, seed)
        update(x[view], y[view])
        copies = a[view].copy(), b[view].copy()
        update(*copies)
        a[view], b[view] = copies
        same_bits(lib.get(x), a)
        same_bits(lib.get(y), b)


@pytest.mark.parametrize("dtype", TYPES)
def test_moves_keep_every_bit(lib, dtype):
    size = numpy.dtype(dtype).itemsize
    some_bytes = numpy.array([0, 1, 0x7C, 0x7F, 0x80, 0xF0, 0xFF], "uint8")
    a, b = (numpy.random.default_rng(i).choice(some_bytes, (*SHAPE[:2], 40 * size)).view(dtype) for i in (0, 1))
    x, y, view = lib.put(a), lib.put(b), slices(lib, size)
    vecblas.swap(x[view], y[view])
    vecblas.swap(x[view], x[view])
    a[view], b[view] = b[view].copy(), a[view].copy()
    vecblas.copy(x[:, 1:3, :2], y[:, 4:6, 5:7])
    vecblas.convert(x[:, :, 0], x[:, :, -1])  # two faces of one array
    vecblas.convert(x[:, :2, :3], x[:, -2:, :3])
    b[:, 4:6, 5:7] = a[:, 1:3, :2]
    a[:, :, -1] = a[:, :, 0]
    a[:, -2:, :3] = a[:, :2, :3]
    assert lib.get(x).tobytes() == a.tobytes() and lib.get(y).tobytes() == b.tobytes()


def test_conversions(lib):
    for source, target in ("float64", "float16"), ("float16", "float32"), ("complex128", "complex64"):
        a = rough(SHAPE, source, 1).clip(-6e4, 6e4)
        y = lib.put(numpy.zeros(SHAPE, target))
        vecblas.convert(lib.put(a)[:, 1:, 1:], y[:, :-1, :-1])
        same_bits(lib.get(y)[:, :-1, :-1], a[:, 1:, 1:].astype(target))


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize("dtype", TYPES)
def test_sums(lib, dtype, exact):
    a, b = rough(SHAPE, dtype, 1), rough(SHAPE, dtype, 2)
    a[4:6], b[4:6] = -a[1:3], b[1:3]
    x, y, view = lib.put(a), lib.put(b), (slice(1, 6), slice(1, -1), slice(1, None, 2))
    if not lib.makes_results and dtype not in ("float32", "float64"):
        with refused(lib, TypeError, "pass a contiguous copy of x"):
            vecblas.nrm2(x[view])
        return
    for routine in [vecblas.nrm2, vecblas.asum] + [vecblas.sum] * (dtype in WIDE):
        assert routine(x[view], exact=exact) == routine(a[view].copy(), exact=exact)
    for routine in vecblas.dotu, vecblas.dotc:
        assert routine(x[view], y[view], exact=exact) == routine(a[view].copy(), b[view].copy(), exact=exact)


@pytest.mark.parametrize("dtype", TYPES)
def test_places(lib, dtype):
    nan, inf = numpy.nan, numpy.inf
    none_finite = numpy.where(numbers(SHAPE, "int64") > 7, inf, nan).astype(dtype)
    for a in rough(SHAPE, dtype, 3, [nan]), numpy.full(SHAPE, nan, dtype), none_finite:
        for routine in vecblas.iamax, vecblas.iamin:
            assert routine(lib.put(a)[:, 1:, 2:]) == routine(a[:, 1:, 2:].copy())
            assert routine(permuted(lib.put(a), (2, 1, 0))) == routine(a.T.copy())


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 1, 0), (1, 0, 2)])
@pytest.mark.parametrize("axis", [0, 1, 2, (1, 2), (0, 2), (1, 0)])
@pytest.mark.parametrize("dtype", ["float32", "complex128"])
def test_any_axes(lib, dtype, axis, order):
    whole, view = numbers(SHAPE, dtype), slices(lib, order[0])
    x, a = permuted(lib.put(whole)[view], order), whole[view].transpose(order)
    axes = sorted(numpy.atleast_1d(axis))
    others = [k for k in range(3) if k not in axes]
    members = a.transpose(others + axes).reshape([a.shape[k] for k in others] + [-1])
    shared = numbers([a.shape[k] for k in axes], dtype, 1)
    out, places = lib.put(numpy.zeros(members.shape[:-1], dtype)), lib.put(numpy.zeros(members.shape[:-1], "int64"))
    if lib.makes_results or dtype == "float32":
        vecblas.dotu(x, lib.put(shared), axis=axis, out=out)
        same(lib.get(out), members @ shared.ravel())
    vecblas.iamax(x, axis=axis, out=places)
    same(lib.get(places), (abs(members.real) + abs(members.imag)).argmax(-1))

    each = numbers(members.shape[:-1], dtype, 2)
    vecblas.axpy(lib.put(each), lib.put(shared), x, axis=axis)
    same(lib.get(x), a + numpy.expand_dims(each, axes) * numpy.expand_dims(shared, others))
    vecblas.fill(lib.put(each), x, axis=axis)
    same(lib.get(x), numpy.broadcast_to(numpy.expand_dims(each, axes), a.shape))


def test_results_may_have_gaps(lib):
    a, out = numbers((3, 4), "float32"), lib.put(numpy.zeros(6, real_type("float32")))
    vecblas.asum(lib.put(a), axis=1, out=out[::2])
    same(lib.get(out).reshape(3, 2).T, [abs(a).sum(1), [0] * 3])


def test_column_major_arrays_are_summed_in_their_own_order(lib):
    a = rough(SHAPE, "float64", 4)
    a[4:6] = -a[1:3]
    a[0] = a[3] = a[6] = 0
    x = lib.put(a * numpy.exp(30 * numpy.sin(abs(a))))
    total = vecblas.Formula("double x[], y[], s; s = sum(x * y);")
    ones, inside = numpy.ones(SHAPE), (slice(None), slice(1, -1), slice(1, -1))
    in_memorys_order, in_rows = vecblas.sum(lib.get(x)[inside].copy()), vecblas.sum(lib.get(x)[inside].T.copy())
    assert in_memorys_order != in_rows
    assert total(permuted(x[inside], (2, 1, 0)), permuted(lib.put(ones)[inside], (2, 1, 0))) == in_memorys_order
    assert total(permuted(x[inside], (2, 1, 0)), lib.put(ones[inside].T)) == in_rows


def test_a_stencil(lib):
    step = vecblas.Formula("double next[], u[], w[], e[], n[], s[], r;"
                           "d = w + e + n + s - 4 * u; next = u + d / 8; r = dot(d, d);")
    a = numbers((30, 50), "float64")
    u, after = lib.put(a), lib.put(numpy.zeros_like(a))
    views = [u[1:-1, 1:-1], u[1:-1, :-2], u[1:-1, 2:], u[:-2, 1:-1], u[2:, 1:-1]]
    d = a[1:-1, :-2] + a[1:-1, 2:] + a[:-2, 1:-1] + a[2:, 1:-1] - 4 * a[1:-1, 1:-1]
    assert step(after[1:-1, 1:-1], *views) == (d * d).sum()
    same(lib.get(after), numpy.pad(a[1:-1, 1:-1] + d / 8, 1))
    for exception, message, call in [
        (ValueError, "next = .* is written, and shares an element with w", lambda: step(views[0], *views)),
        (ValueError, "divisor is zero", lambda: vecblas.div(-0.0, views[0])),
        (ValueError, "axpy: y = .* shares an element with x", lambda: vecblas.axpy(2, views[1], views[0])),
        (ValueError, "must have", lambda: vecblas.axpy(2, u[1, 1:-1], views[0])),
    ]:
        with refused(lib, exception, message, u):
            call()
