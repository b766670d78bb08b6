import copy
import pickle

import numpy
import pytest
import vecblas
from support import numbers, refused, same

STEP = "double x[], g[], rate, moved; next = max(x - rate * g, 0); moved = nrm2(next - x); x = next;"


@pytest.mark.parametrize("compile", [None, False, True])
def test_arguments_by_place_and_by_name(lib, compile):
    step = vecblas.Formula(STEP, compile=compile)
    a, b = numbers(5000, "float64", 1), numbers(5000, "float64", 2)
    after = numpy.maximum(a - 0.5 * b, 0)
    distance = numpy.sqrt(((after - a)**2).sum())
    for call in [lambda x, g: step(x, g, 0.5), lambda x, g: step(rate=0.5, g=g, x=x),
                 lambda x, g: step(x, g, lib.put(0.5), None), lambda x, g: step(x, g, numpy.array([0.5]))]:
        x = lib.put(a)
        assert call(x, lib.put(b)) == distance
        same(lib.get(x), after)
    moved = lib.put(0.0)
    assert step(lib.put(a), lib.put(b), 0.5, moved) is None and lib.get(moved) == distance


def test_results_come_in_the_order_of_their_declarations(lib):
    f = vecblas.Formula("complex float z[], total; double count; float top; half rough;"
                        "rough = 1 / 3; top = maxval(real(z)); count += length(); total = sum(z);")
    z = lib.put([1 + 2j, 3 - 5j], "complex64")
    assert f(z, count=40) == (4 - 3j, 42, 3, float(numpy.float16(1 / 3)))
    count = lib.put(40.0)
    assert f(z, count=count)[:2] == (4 - 3j, 3) and lib.get(count) == 42


def test_scalars_of_every_type(lib):
    f = vecblas.Formula("half a; bfloat16 b; float c; host double d; complex double z, sum; sum = a + b + c + d + z;")
    assert f(0.1, 257, 0.1, 0.1, 2j) == float(numpy.float16(0.1)) + 256 + float(numpy.float32(0.1)) + 0.1 + 2j
    assert f(1, 1, 1, numpy.array(1.0), lib.put(1j)) == 4 + 1j
    with pytest.raises(TypeError, match="d must be a real number"):
        f(1, 1, 1, numpy.complex64(1j), 1)


def test_mixed_types_and_views(lib):
    w, g = lib.put(numbers((4, 6), "float32", 1)), lib.put(numbers(4, "float16", 2))
    expected = lib.get(w)
    expected[:, 2] += lib.get(g) * numpy.arange(4)
    vecblas.Formula("float w[]; half g[]; w += g * index();")(w[:, 2], g)
    same(lib.get(w), expected)


def test_masks_and_integers(lib):
    stats = vecblas.Formula("float x[], mean; bool keep[], high[]; int64 kept, top; kept = count(keep);"
                            "top = argmax(keep ? x : -INFINITY); mean = sum(keep ? x : 0) / kept; high = x > mean;")
    a, mask = numbers((4, 50), "float32", 1), numbers((4, 50), "int64", 2) > 0
    x, keep, high = lib.put(a), lib.put(mask), lib.put(~mask)
    mean, kept, top = stats(x, None, keep, high)
    assert (type(kept), type(top)) == (int, int)
    assert (mean, kept, top) == (a[mask].sum() / numpy.float32(mask.sum()), mask.sum(),
                                 numpy.where(mask, a, -numpy.inf).argmax())
    same(lib.get(high), a > mean)
    tops = lib.put([0] * 4, "int64")
    stats(x, lib.put([0] * 4, "float32"), keep, high, lib.put([0] * 4, "int64"), tops, axis=1)
    same(lib.get(tops), numpy.where(mask, a, -numpy.inf).argmax(axis=1))
    if lib.makes_results:
        same(lib.get(stats(x, keep=keep, high=high, axis=0)[1]), mask.sum(axis=0))
        same(lib.get(vecblas.Formula("bool m[], any; any = count(m);")(keep, axis=0)), mask.any(axis=0))
    assert stats(x.T, None, keep.T, high.T)[2] == numpy.where(mask, a, -numpy.inf).T.argmax()
    with refused(lib, TypeError, "keep has elements of .*uint8, and must have bool", high):
        stats(x, None, lib.put(mask, "uint8"), high)
    with refused(lib, TypeError, "x has elements of .*int32", high):
        vecblas.nrm2(lib.put([3, 4], "int32"))


@pytest.mark.parametrize("dtype", ["uint8", "int32", "int64"])
def test_integers_are_read_whole_or_refused(lib, dtype):
    least, most = int(numpy.iinfo(dtype).min), int(numpy.iinfo(dtype).max)
    f = vecblas.Formula(f"{dtype} k[], limit; bool on, any; int64 n; n = count(on && k >= limit); any = n;")
    k = lib.put([least, 7, most], dtype)
    assert [f(k, limit, True) for limit in (least, numpy.int64(7), most)] == [(True, 3), (True, 2), (True, 1)]
    assert f(k, lib.put(7, dtype), numpy.True_) == (True, 2) and f(k, 7, False)[0] is False
    for outside in least - 1, most + 1, 10**30:
        with pytest.raises(ValueError, match=f"limit is out of the range of {dtype}"):
            f(k, outside, True)
    with pytest.raises(ValueError, match="on is out of the range of bool"):
        f(k, 7, 2)
    with pytest.raises(TypeError, match="limit must be an int"):
        f(k, 7.5, True)


def test_index_counts_in_row_major_order(lib):
    count, mean = vecblas.Formula("double x[]; x = index();"), vecblas.Formula("double x[], m; m = sum(x) / length();")
    x = lib.put(numpy.zeros((2, 3)))
    count(x)
    same(lib.get(x), [[0, 1, 2], [3, 4, 5]])
    assert mean(x.T) == 2.5
    count(x.T)
    same(lib.get(x), [[0, 2, 4], [1, 3, 5]])


@pytest.mark.parametrize("compile", [False, True])
@pytest.mark.parametrize("axis", [0, 1])
def test_batches(lib, axis, compile):
    centre = vecblas.Formula("double a[], v[], by, k, mean; mean = sum(a) / length(); a = (a - mean) * by + k * v;",
                             compile=compile)
    a = numbers((8, 16), "float64")
    v, by, mean = numbers(a.shape[axis], "float64", 1), numbers(a.shape[1 - axis], "float64", 2), a.mean(axis)
    x, means = lib.put(a), lib.put(numpy.zeros(2 * len(by)))
    assert centre(x, lib.put(v), lib.put(by), 3, means[::2], axis=axis) is None
    same(lib.get(means)[::2], mean)
    centred = a - a.mean(axis, keepdims=True)
    same(lib.get(x), centred * numpy.expand_dims(by, axis) + 3 * numpy.expand_dims(v, 1 - axis))
    if lib.makes_results:
        same(lib.get(centre(lib.put(a), lib.put(v), 1, 1, axis=axis)), mean)
    else:
        with refused(lib, TypeError, "pass an array for mean", x):
            centre(x, lib.put(v), 1, 1, axis=axis)


def test_a_declared_name_goes_before_an_option(lib):
    assert vecblas.Formula("double x[], axis, r; r = sum(x) * axis;")(lib.put([[1.0, 2.0]]), axis=2) == 6


def test_empty_vectors(lib):
    assert vecblas.Formula(STEP)(lib.put(numpy.zeros(0)), lib.put(numpy.zeros(0)), 1) == 0


def test_exact_and_copies(lib):
    f = vecblas.Formula("double x[], total; total = sum(x);", exact=True)
    x = lib.put([1e300, 1e150, 1, -1e150, -1e300])
    assert f(x) == pickle.loads(pickle.dumps(f))(x) == copy.deepcopy(f)(x) == 1 != vecblas.Formula(f.source)(x)
    assert repr(f) == "Formula('double x[], total; total = sum(x);', exact=True)"
    for mode, shown in ((None, ""), (False, ", compile=False"), (True, ", compile=True")):
        assert repr(pickle.loads(pickle.dumps(vecblas.Formula("float x[]; x = 1;", compile=mode)))) == \
            f"Formula('float x[]; x = 1;'{shown})"


def test_the_most_arguments(lib):
    vectors, scalars = [f"v{i}" for i in range(32)], [f"{'s' * 60}{i}" for i in range(32)]
    terms = "+".join(f"{s} * {v}" for s, v in zip(scalars, vectors))
    f = vecblas.Formula(f"double {'[], '.join(vectors)}[], {', '.join(scalars)}; v0 = {terms};")
    arrays = [lib.put([1.0, 2.0]) for _ in vectors]
    f(*arrays, **{s: i for i, s in enumerate(scalars)})
    same(lib.get(arrays[0]), [496, 992])


def test_bad_text():
    with pytest.raises(ValueError, match="line 2, column 5, at 'y'"):
        vecblas.Formula("double x[];\nx = y;")
    with pytest.raises(ValueError, match="U\\+2212"):
        vecblas.Formula("double x[]; x = \u2212x;")
    with pytest.raises(ValueError, match="null"):
        vecblas.Formula("double x[]; x = 1;\0 x = 2;")
    with pytest.raises(TypeError):
        vecblas.Formula(b"double x[]; x = 1;")


def test_refusals(lib):
    step, count = vecblas.Formula(STEP), vecblas.Formula("double x[], steps; x += 1; steps += 1;")
    x, g = lib.put(numpy.ones((2, 4))), lib.put(numpy.ones((2, 4)))
    for exception, message, call in [
        (TypeError, "rate is missing", lambda: step(x, g)),
        (TypeError, "steps is missing", lambda: count(x)),
        (TypeError, "x is given twice", lambda: step(x, g, 1, x=x)),
        (TypeError, "no argument 'rat'", lambda: step(x, g, rat=1)),
        (TypeError, "5 arguments", lambda: step(x, g, 1, None, None)),
        (TypeError, "moved must be an array", lambda: step(x, g, 1, 0.0)),
        (TypeError, "g must be an array", lambda: step(x, 1.0, 1)),
        (TypeError, "g has elements of .*float32, and must have float64", lambda: step(x, lib.put([1], "float32"), 1)),
        (ValueError, "rate has 8 elements, and must have 1", lambda: step(x, g, g)),
        (ValueError, "shares an element", lambda: step(x[0, 1:], x[0, :3], 1)),
        (TypeError, "each member assigns steps", lambda: count(x, 0, axis=1)),
    ]:
        with refused(lib, exception, message, x, g):
            call()


def test_a_scalar_whose_only_read_is_dead_takes_a_number(lib):
    total = vecblas.Formula("double x[], s; s += 1; s = sum(x);")
    assert total(lib.put([1.0, 2.0]), 7) == total(lib.put([1.0, 2.0])) == 3
