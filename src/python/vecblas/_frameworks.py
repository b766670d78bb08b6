"""What the extension must know of each array library. None is imported here unless the program has done so."""
import functools
import math
import numbers
import sys
from collections.abc import Callable
from typing import Any, NamedTuple


class Framework(NamedTuple):
    """The order is that of vb_py_hook, in binding.h."""
    check: Callable[[Any], None] | None = None  # raises for an array whose memory would be misread
    export: Any = None  # gives a DLPack capsule, or is DLPack's table of C functions. None is for the buffer protocol
    is_mutable: bool = False  # its arrays are writable, which only the capsules of DLPack 1.0 say for themselves
    stream: Callable[[int], Any] | None = None  # gives the address of a GPU's current one
    note_write: Callable[[Any], None] | None = None
    empty: Callable[[Any, tuple[int, ...], str], Any] | None = None  # makes an array on another's device
    contiguous: Callable[[Any, bytes], Any] | None = None  # makes a copy, with those axes in row-major order
    check_call: Callable[[Any], None] | None = None  # as check, for what one of a call's arrays tells for all


def export_any(array: Any) -> Any:
    """With no stream given, the library puts its work ahead of the legacy default stream's."""
    try:
        return array.__dlpack__(max_version=(1, 0), copy=False)
    except TypeError:  # how the protocol tells a library from before 1.0
        return array.__dlpack__()


@functools.cache
def for_numpy(numpy: Any) -> Framework:
    return Framework(empty=lambda like, shape, dtype: numpy.empty(shape, dtype),
                     contiguous=lambda array, axes: array.transpose(*axes).copy())


@functools.cache
def for_cupy(cupy: Any) -> Framework:
    def check(array: Any) -> None:
        if not array._c_contiguous and math.gcd(*array.strides) % array.itemsize:  # DLPack's would round
            raise ValueError(f"of the strides {array.strides}, in bytes, one is no whole number of elements")

    def empty(like: Any, shape: tuple[int, ...], dtype: str) -> Any:
        with like.device:
            return cupy.empty(shape, dtype)

    def contiguous(array: Any, axes: bytes) -> Any:
        with array.device:
            return array.transpose(*axes).copy()

    cupy.cuda.nvrtc.getVersion()  # loads NVRTC, which pip puts where only CuPy would look
    current_stream = cupy.cuda.get_current_stream
    return Framework(check, export=lambda array: array.__dlpack__(stream=-1), is_mutable=True,
                     stream=lambda device: current_stream(device).ptr, empty=empty, contiguous=contiguous)


@functools.cache
def for_torch(torch: Any) -> Framework:
    """The public ways to a stream and to a tangent would each take as long as the launch."""
    forward_ad = torch.autograd.forward_ad

    is_tracing, has_modes = torch._C._is_tracing, torch._C._is_torch_function_mode_enabled

    def is_making_fx() -> bool:
        proxies = sys.modules.get("torch.fx.experimental.proxy_tensor")
        return proxies is not None and proxies.get_proxy_mode() is not None

    def check_call(tensor: Any) -> None:
        if is_tracing() or (has_modes() and is_making_fx()):
            raise RuntimeError("a trace by torch.jit.trace or make_fx would leave a call of vecblas out: "
                               "use torch.compile, or capture a CUDA graph")

    def check(tensor: Any) -> None:
        if tensor.is_neg() or tensor.is_conj():
            raise ValueError("vecblas cannot read a tensor that is lazily negated or conjugated: "
                             "pass tensor.resolve_conj().resolve_neg()")
        if (tensor.requires_grad and torch.is_grad_enabled()) or (
                forward_ad._current_level >= 0 and forward_ad.unpack_dual(tensor).tangent is not None):
            raise ValueError("autograd cannot follow a tensor through vecblas: "
                             "pass tensor.detach(), or call under torch.no_grad()")
        offset = tensor.storage_offset()  # with none, the library sees NULL and refuses it
        if offset and tensor.data_ptr() == offset * tensor.element_size() and tensor.numel():
            raise ValueError("vecblas cannot read a view of a tensor that has no memory")

    # With its version raised, a tensor that was saved for backward makes that fail, as PyTorch's own writes do.
    return Framework(check, export=getattr(torch.Tensor, "__dlpack_c_exchange_api__", torch.utils.dlpack.to_dlpack),
                     is_mutable=True, stream=lambda device: torch._C._cuda_getCurrentRawStream(device),
                     note_write=torch.autograd.graph.increment_version,
                     empty=lambda like, shape, dtype: like.new_empty(shape, dtype=getattr(torch, dtype)),
                     contiguous=lambda tensor, axes: tensor.permute(*axes).contiguous(), check_call=check_call)


def derives(cls: type, module: str, name: str) -> bool:
    return issubclass(cls, getattr(sys.modules.get(module), name, ()))


def framework_of(cls: type[Any]) -> Framework | type:
    """For what is not an array, gives float, complex or tuple."""
    if issubclass(cls, numbers.Complex):
        return float if issubclass(cls, numbers.Real) else complex
    if issubclass(cls, (tuple, list)):
        return tuple
    if derives(cls, "numpy.ma", "MaskedArray"):
        raise TypeError("vecblas would ignore a masked array's mask: pass array.filled() or array.compressed()")
    for name, framework in ("numpy", for_numpy), ("cupy", for_cupy):
        if derives(cls, name, "ndarray"):
            if cls.__array_ufunc__ is not sys.modules[name].ndarray.__array_ufunc__:
                raise TypeError(f"vecblas would ignore what a {cls.__name__} adds to its elements, such as a unit or a "
                                f"mask: if the bare elements are meant, pass array.view({name}.ndarray)")
            return framework(sys.modules[name])
    if derives(cls, "torch", "Tensor"):
        torch = sys.modules["torch"]
        if cls.__torch_dispatch__ is not torch.Tensor.__torch_dispatch__:
            raise TypeError(f"vecblas cannot read a {cls.__name__}, whose elements need not be what its memory holds")
        return for_torch(torch)
    return Framework(export=export_any if hasattr(cls, "__dlpack__") else None)


def csr_arrays(matrix: Any) -> tuple[Any, ...]:
    """The offsets, columns and values. SciPy and CuPy name them alike."""
    if getattr(matrix, "format", None) == "csr":
        return matrix.indptr, matrix.indices, matrix.data
    if derives(type(matrix), "torch", "Tensor"):
        if matrix.layout == sys.modules["torch"].sparse_csr:
            return matrix.crow_indices(), matrix.col_indices(), matrix.values()
        raise TypeError(f"Csr: the matrix has layout {matrix.layout}: pass matrix.to_sparse_csr()")
    if hasattr(matrix, "tocsr"):
        raise TypeError(f"Csr: the matrix is a {type(matrix).__name__}: pass matrix.tocsr()")
    maker = "cupyx.scipy.sparse.csr_matrix" if derives(type(matrix), "cupy", "ndarray") else "scipy.sparse.csr_array"
    raise TypeError(f"Csr: a {type(matrix).__name__} is not a sparse matrix: pass {maker}(matrix)")


def new_vector(like: Any, n: int) -> Any:
    """With another array's library, device and type."""
    framework = framework_of(type(like))
    if not isinstance(framework, Framework) or framework.empty is None:
        raise TypeError(f"Csr: vecblas cannot make a {type(like).__name__} for the product: pass an array of NumPy, "
                        "CuPy or PyTorch, or call multiply(x, y)")
    return framework.empty(like, (n,), str(like.dtype).removeprefix("torch."))


def describe_stranger(cls: type) -> str:
    """For a message about what has neither a buffer nor DLPack."""
    if hasattr(cls, "__cuda_array_interface__"):
        return f"a {cls!r}, which has no DLPack: pass cupy.asarray(x) or torch.as_tensor(x), which share its memory"
    if hasattr(cls, "__array__"):
        return f"a {cls!r}, which does not share its memory: pass numpy.asarray(x), and read any output from that"
    return f"a {cls!r}, which is neither a number nor an array"


def elements_of(array: Any) -> str:
    """For a message."""
    if hasattr(array, "dtype"):
        return f"{array.dtype}" + ("" if getattr(array.dtype, "isnative", True) else " (byte-swapped)")
    return "another type" if hasattr(array, "__dlpack__") else f"format {memoryview(array).format!r}"
