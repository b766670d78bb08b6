"""Calling vecblas through ctypes on NumPy, CuPy and PyTorch arrays. Copy what you need."""
import ctypes
from typing import Any

HOST, CUDA = 1, 2
library = ctypes.CDLL("libvecblas.so.1")
library.vecblas_last_error.restype = ctypes.c_char_p


def call(name: str, *args: Any) -> None:
    """Each argument must be a ctypes value: a bare Python integer would be cut to 32 bits."""
    if getattr(library, "vecblas_" + name)(*args):
        raise RuntimeError(library.vecblas_last_error().decode())


def create(backend: int, stream: int = 0) -> ctypes.c_void_p:
    """`stream` is torch.cuda.current_stream().cuda_stream, or cupy.cuda.get_current_stream().ptr."""
    handle = ctypes.c_void_p()
    call("create", ctypes.byref(handle), ctypes.c_int(backend))
    call("set_stream", handle, ctypes.c_void_p(stream))
    return handle


def vector(array: Any, dtype: str, n: int) -> tuple[ctypes.c_void_p, ctypes.c_int64]:
    """The pointer and the stride that vecblas takes, for a one-dimensional array or view."""
    if str(array.dtype).removeprefix("torch.") != dtype or tuple(array.shape) != (n,):
        raise TypeError(f"expected {n} elements of {dtype}, and got {tuple(array.shape)} of {array.dtype}")
    if hasattr(array, "data_ptr"):  # PyTorch counts strides in elements, and has no negative ones
        return ctypes.c_void_p(array.data_ptr()), ctypes.c_int64(array.stride(0))
    first = array.ctypes.data if hasattr(array, "ctypes") else array.data.ptr
    inc, rest = divmod(array.strides[0], array.itemsize)
    if rest:
        raise ValueError("the stride is not a whole number of elements")
    # The trap: a reversed view points at its first element, but vecblas, like BLAS, takes the lowest address.
    lowest = first + min(0, (n - 1) * array.strides[0]) if n else first
    return ctypes.c_void_p(lowest), ctypes.c_int64(inc)


def output(array: Any, dtype: str, n: int) -> tuple[ctypes.c_void_p, ctypes.c_int64]:
    """The same, for a vector that is written. Only NumPy has arrays that must not be."""
    if hasattr(array, "ctypes") and not array.flags.writeable:
        raise ValueError("the array is read-only")
    return vector(array, dtype, n)


def nrm2(handle: ctypes.c_void_p, x: Any) -> float:
    """scal, nrm2, asum, iamax and iamin take a stride of zero or less to mean no elements."""
    n, result = len(x), ctypes.c_double()
    lowest, inc = vector(x, "float64", n)
    if inc.value == 0 and n > 1:
        raise ValueError("nrm2 cannot take a broadcast view")
    call("dnrm2", handle, ctypes.c_int64(n), lowest, ctypes.c_int64(abs(inc.value) or 1), ctypes.byref(result))
    return result.value


def dot(handle: ctypes.c_void_p, x: Any, y: Any) -> float:
    n, result = len(x), ctypes.c_double()
    call("ddot", handle, ctypes.c_int64(n), *vector(x, "float64", n), *vector(y, "float64", n), ctypes.byref(result))
    return result.value


def axpy(handle: ctypes.c_void_p, alpha: float, x: Any, y: Any) -> None:
    n = len(x)
    call("daxpy", handle, ctypes.c_int64(n), ctypes.byref(ctypes.c_double(alpha)), *vector(x, "float64", n),
         *output(y, "float64", n))
