"""Arrays that could be misread get the right answer, or an exception that changes nothing."""
import array
import ctypes
import fractions

import numpy
import pytest
import vecblas
from libraries import Foreign
from support import refused, same


def test_wrong_types_shapes_and_arguments(lib):
    x, y, z = lib.put([1.0, 2, 3, 4]), lib.put([5.0, 6, 7, 8]), lib.put([1j] * 4)
    floats = lib.put([1] * 4, "float32")
    for exception, message, call in [
        (TypeError, "y has elements of .*float32, and must have float64", lambda: vecblas.swap(x, floats)),
        (TypeError, "y has elements of .*complex128", lambda: vecblas.axpy(1, x, z)),
        (TypeError, "x has elements of .*int64", lambda: vecblas.nrm2(lib.put([1, 2]))),
        (TypeError, "x has elements of .*int32", lambda: vecblas.copy(lib.put([1] * 4, "int32"), y)),
        (TypeError, "y has elements of .*int64", lambda: vecblas.convert(x, lib.put([1] * 4))),
        (TypeError, "x has elements of .*bool", lambda: vecblas.asum(lib.put([True]))),
        (TypeError, "x has elements of .*float16", lambda: vecblas.sum(lib.put([1], "float16"))),
        (TypeError, "out has elements of .*float32", lambda: vecblas.nrm2(x, out=lib.put(0, "float32"))),
        (TypeError, "dotu and dotc", lambda: vecblas.dot(z, z)),
        (TypeError, "alpha must be a real number", lambda: vecblas.scal(1j, x)),
        (TypeError, "neither a number nor an array", lambda: vecblas.scal("2", x)),
        (TypeError, "x must be an array", lambda: vecblas.nrm2([3.0, 4.0])),
        (TypeError, "x must be an array", lambda: vecblas.div(x, 2.0)),
        (TypeError, "out must be an array", lambda: vecblas.nrm2(x, out=numpy.zeros(1)[0])),
        (TypeError, "param must be 5 numbers", lambda: vecblas.rotm(x, y, (1, 2, 3, 4))),
        (TypeError, "y is missing", lambda: vecblas.axpy(2, x)),
        (TypeError, "2 arguments", lambda: vecblas.nrm2(x, y[:1])),
        (TypeError, "no argument 'exact'", lambda: vecblas.iamax(x, exact=True)),
        (ValueError, "alpha is out of the range of float64", lambda: vecblas.scal(10**400, x)),
        (ValueError, r"y has shape \(3,\), and must have \(4,\)", lambda: vecblas.swap(x, y[:3])),
        (ValueError, r"x has shape \(4,\), and must have \(2, 2\)", lambda: vecblas.dot(x, lib.put([[1.0] * 2] * 2))),
        (ValueError, "out has 0 elements", lambda: vecblas.nrm2(x, out=y[:0])),
        (ValueError, "shares an element", lambda: vecblas.axpy(2, x[1:], x[:3])),
        (ValueError, "shares an element", lambda: vecblas.nrm2(x, out=x[:1])),
        (ValueError, "param must be contiguous", lambda: vecblas.rotm(x, y, lib.put([1.0] * 10)[::2])),
    ]:
        with refused(lib, exception, message, x, y):
            call()


@pytest.mark.only("cupy", "torch-cuda", "driver")
def test_mixed_devices(lib):
    x, on_host = lib.put([1.0, 2.0]), numpy.array([3.0, 4.0])
    for message, call in [
        ("y is on a GPU, but x is on the host", lambda: vecblas.swap(on_host, x)),
        ("alpha is on a GPU, but x is on the host", lambda: vecblas.scal(x[:1], on_host)),
        ("x is on GPU 0, but y is on GPU 1", lambda: vecblas.swap(x, Foreign(on_host, device=(2, 1)))),
        ("alpha and beta must both be", lambda: vecblas.axpby(lib.put(1.0), x, 2, x)),
        ("declared a host scalar", lambda: vecblas.Formula("double x[]; host double a; x *= a;")(x, lib.put(2.0))),
    ]:
        with refused(lib, ValueError, message, x):
            call()
    with pytest.raises(RuntimeError, match="nrm2: entering the GPU's CUDA context"):
        vecblas.nrm2(Foreign(on_host, device=(2, 200)))
    same(on_host, [3, 4])


@pytest.mark.only("numpy", "cupy")
def test_a_stride_of_an_element_and_a_half(lib):
    a = lib.put(numpy.arange(12.0).reshape(4, 3))
    with refused(lib, ValueError, "24.* bytes.* no whole number", a):
        vecblas.scal(2, a[:, :2].view("complex128"))


@pytest.mark.only("numpy")
class TestOnTheHost:
    def test_read_only(self, lib):
        x, y = numpy.array([3.0, 4.0]), numpy.ones(2)
        x.flags.writeable = False
        assert vecblas.nrm2(x) == 5
        for call in (lambda: vecblas.swap(y, x), lambda: vecblas.nrm2(y, out=x[:1]),
                     lambda: vecblas.Formula("double x[], y[]; y = 0; x = 1;")(x, y)):
            with refused(lib, ValueError, "read-only", x, y):
                call()

    def test_odd_memory(self, lib):
        unaligned = numpy.zeros(17, "uint8")[1:].view("float64")
        for exception, message, x in [
            (TypeError, "byte-swapped", numpy.ones(2, numpy.dtype("float64").newbyteorder())),
            (ValueError, "aligned", unaligned),
            (TypeError, "mask", numpy.ma.masked_array([1.0, 2.0], [True, False])),
            (TypeError, "object", numpy.array([1.0, 2.0], object)),
            (TypeError, "must have", numpy.ones(2, numpy.longdouble)),
        ]:
            with refused(lib, exception, message, x):
                vecblas.scal(2, x)
        with pytest.raises(TypeError, match="mask"):
            vecblas.scal(numpy.ma.masked, numpy.ones(2))

    def test_parts_of_complex_numbers(self):
        z = numpy.array([1 + 2j, 3 + 4j])
        assert (vecblas.sum(z.real), vecblas.sum(z.conj().imag)) == (4, -6)

    def test_other_buffers(self):
        x, y = array.array("d", [1, 2, 3, 4]), (ctypes.c_double * 4)(1, 1, 1, 1)
        vecblas.axpy(fractions.Fraction(1, 2), memoryview(x)[::-1], y)
        assert list(y) == [3, 2.5, 2, 1.5]
        assert vecblas.iamax(((ctypes.c_float * 3) * 2)((1, 2, 3), (4, 9, 6))) == 4
        x.append(5)  # which a buffer that was still held would forbid
        with pytest.raises(TypeError, match="format 'B'"):
            vecblas.nrm2(b"12345678")

    def test_other_libraries(self, lib):
        class Old:
            def __dlpack__(self):
                return x.__dlpack__()

        x = numpy.array([3.0, 4.0])
        for read_only in Old(), Foreign(x, flags=1), Foreign(x, flags=2):
            assert vecblas.nrm2(read_only) == 5
            with refused(lib, ValueError, "read-only", x):
                vecblas.scal(2, read_only)
        with refused(lib, ValueError, "neither the host nor an NVIDIA GPU", x):
            vecblas.scal(2, Foreign(x, device=(10, 0)))
        with refused(lib, BufferError, "version 2", x):
            vecblas.scal(2, Foreign(x, version=(2, 0)))
        vecblas.scal(2, Foreign(x)[1:])
        same(x, [3, 8])
        as_from_cupy = Foreign(x)[::-1]
        as_from_cupy.lists[1][0] = (2**64 - 8) // 8
        assert vecblas.iamax(as_from_cupy) == 0


@pytest.mark.only("torch", "torch-cuda")
class TestPyTorch:
    def test_lazy_signs(self, lib):
        z, ones = lib.put([1 + 2j, 3 + 4j]), lib.put([1.0, 1.0])
        with refused(lib, ValueError, "negated or conjugated"):
            vecblas.dot(z.conj().imag, ones)
        with refused(lib, ValueError, "negated or conjugated", z):
            vecblas.scal(1j, z.conj())
        with refused(lib, ValueError, "negated or conjugated", ones):
            vecblas.scal(z.conj().imag[0], ones)
        assert vecblas.dot(z.conj().imag.resolve_conj().resolve_neg(), ones) == -6

    def test_a_write_to_a_saved_tensor_is_noticed(self, lib):
        for write in (lambda x: vecblas.scal(2, x), lambda x: vecblas.nrm2(lib.put([1.0]), out=x[:1]),
                      vecblas.Formula("double x[]; x += 1;")):
            w, x = lib.put([1.0, 2.0]).requires_grad_(), lib.put([3.0, 4.0])
            loss = (w * x).sum()
            write(x)
            with pytest.raises(RuntimeError, match="modified by an inplace operation"):
                loss.backward()

    def test_reads_and_refusals_leave_the_gradient(self, lib):
        w, x = lib.put([1.0, 2.0]).requires_grad_(), lib.put([3.0, 4.0])
        loss = (w * x).sum()
        vecblas.axpy(2, x, lib.put([0.0, 0.0]))
        with pytest.raises(ValueError):
            vecblas.div(0, x)
        loss.backward()
        same(lib.get(w.grad), [3, 4])

    def test_tensors_that_autograd_follows(self, lib):
        w, g = lib.torch.nn.Parameter(lib.put([1.0, 2.0])), lib.put([1.0, 1.0])
        for call in lambda: vecblas.axpy(1, g, w), lambda: vecblas.axpy(1, w, g), lambda: vecblas.scal(w[0], g):
            with refused(lib, ValueError, "autograd", w, g):
                call()
        forward_ad = lib.torch.autograd.forward_ad
        with forward_ad.dual_level(), refused(lib, ValueError, "autograd", g):
            vecblas.scal(2, forward_ad.make_dual(g, g.clone()))
        with lib.torch.no_grad():
            vecblas.axpy(-1, g, w)
        with lib.torch.inference_mode():
            vecblas.axpy(1, w, doubled := w * 2)
        same(lib.get(doubled), [0, 3])

    def test_tensors_with_no_plain_memory(self, lib):
        torch, x = lib.torch, lib.put([3.0, 4.0])
        zeros, freed = torch._efficientzerotensor(4), x.clone()[1:]
        freed.untyped_storage().resize_(0)
        for odd in x.to_sparse(), x.to("meta"), zeros, zeros[2:], freed, torch.masked.masked_tensor(x, x > 3):
            with pytest.raises((TypeError, ValueError, RuntimeError, BufferError)):
                vecblas.nrm2(odd)
        with pytest.raises((RuntimeError, BufferError)):
            torch.vmap(vecblas.nrm2)(lib.put([[3.0, 4.0]]))

    def test_a_write_spares_a_lazy_clone(self, lib):
        x = lib.put([3.0, 4.0]).clone()  # of memory that is PyTorch's own
        clone = x._lazy_clone()
        vecblas.scal(2, x)
        same([lib.get(x), lib.get(clone)], [[6, 8], [3, 4]])

    def test_bfloat16(self, lib):
        x, y = lib.put([3.0, -4.0]).bfloat16(), lib.put([1.0, 256.0]).bfloat16()
        assert (vecblas.nrm2(x), vecblas.iamax(x), vecblas.dot(x, y)) == (5, 1, -1021)
        vecblas.axpy(-0.25, x, y)
        vecblas.swap(x, y)
        vecblas.convert(x, wider := lib.put([0.0, 0.0]))
        same(lib.get(wider), [0.25, 256])
        with pytest.raises(TypeError, match="must have bfloat16"):
            vecblas.swap(x, y.half())


@pytest.mark.only("numpy")
def test_subclasses_with_arithmetic_of_their_own(tmp_path):
    class Quantity(numpy.ndarray):
        def __array_ufunc__(self, *args, **kwargs):
            return NotImplemented

    metres = numpy.ones(2)
    with pytest.raises(TypeError, match=r"what a Quantity adds .* pass array.view\(numpy.ndarray\)"):
        vecblas.axpy(1, numpy.ones(2).view(Quantity), metres)
    vecblas.axpy(1, numpy.ones(2).view(Quantity).view(numpy.ndarray), metres)
    mapped = numpy.memmap(tmp_path / "file", "float64", "w+", shape=2)
    vecblas.copy(metres, mapped)
    assert vecblas.sum(mapped) == 4 and vecblas.sum(metres.view(numpy.matrix)) == 4


@pytest.mark.only("numpy")
def test_arrays_that_cannot_be_read_get_advice():
    series = type("Series", (), {"__array__": lambda self: numpy.ones(2)})()
    on_gpu = type("DeviceNDArray", (), {"__cuda_array_interface__": {}})()
    for message, array_like in [("pass numpy.asarray", series), ("pass cupy.asarray", on_gpu),
                                ("x has elements of datetime64", numpy.zeros(2, "datetime64[s]"))]:
        with pytest.raises(TypeError, match=message):
            vecblas.nrm2(array_like)


@pytest.mark.only("numpy")
def test_bfloat16_from_ml_dtypes():
    ml_dtypes = pytest.importorskip("ml_dtypes")
    x = numpy.array([3, 9, 4], ml_dtypes.bfloat16)
    vecblas.scal(2, x[::-2])
    assert vecblas.nrm2(x[::2]) == 10 and x.tolist() == [6, 9, 8]
    assert vecblas.Formula("bfloat16 x[], k; float s; s = sum(k * x);")(x, x[0]) == 138
    with pytest.raises(TypeError, match="x has elements of float8_e4m3fn"):
        vecblas.nrm2(numpy.zeros(2, ml_dtypes.float8_e4m3fn))


@pytest.mark.only("torch", "torch-cuda")
@pytest.mark.filterwarnings("ignore:.*jit.trace")
def test_a_trace_would_have_a_constant(lib):
    from torch.fx.experimental.proxy_tensor import make_fx

    def normalise(a):
        return a / vecblas.nrm2(a)

    a = lib.put([3.0, 4.0])
    for trace in lambda a: lib.torch.jit.trace(normalise, a), make_fx(normalise), make_fx(normalise, pre_dispatch=True):
        with pytest.raises(RuntimeError, match="would leave a call of vecblas out"):
            trace(a)
    with lib.torch.device(a.device):  # another mode of PyTorch's
        same(lib.get(normalise(a)), lib.get(a / 5))
