"""One way to make arrays from NumPy's, and to read them back, for each library."""
import ctypes

import numpy


class NumPy:
    on_gpu, reverses, makes_results = False, True, True

    def put(self, values, dtype=None):
        return numpy.array(values, dtype, order="C")

    def get(self, array):
        return array.copy()

    def broadcast(self, array, shape):
        return numpy.lib.stride_tricks.as_strided(array, shape, (0,) * len(shape))  # which stays writable


class Torch:
    on_gpu, reverses, makes_results = False, False, True

    def __init__(self):
        import torch
        self.torch = torch

    def put(self, values, dtype=None):
        return self.torch.from_numpy(numpy.array(values, dtype, order="C")).to("cuda" if self.on_gpu else "cpu")

    def get(self, array):
        return array.detach().cpu().numpy().copy()

    def broadcast(self, array, shape):
        return array.expand(shape)


class TorchCuda(Torch):
    on_gpu = True


class CuPy:
    on_gpu, reverses, makes_results = True, True, True

    def __init__(self):
        import cupy
        self.cupy = cupy

    def put(self, values, dtype=None):
        return self.cupy.asarray(numpy.array(values, dtype, order="C"))

    def get(self, array):
        return array.get()

    def broadcast(self, array, shape):
        return self.cupy.broadcast_to(array, shape)


class Tensor(ctypes.Structure):
    """DLPack's DLManagedTensorVersioned."""
    _fields_ = [("version", ctypes.c_uint32 * 2), ("manager", ctypes.c_void_p), ("deleter", ctypes.c_void_p),
                ("flags", ctypes.c_uint64), ("data", ctypes.c_void_p), ("device", ctypes.c_int32 * 2),
                ("ndim", ctypes.c_int32), ("code", ctypes.c_uint8), ("bits", ctypes.c_uint8),
                ("lanes", ctypes.c_uint16), ("shape", ctypes.c_void_p), ("strides", ctypes.c_void_p),
                ("byte_offset", ctypes.c_uint64)]


new_capsule = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_void_p)(
    ("PyCapsule_New", ctypes.pythonapi))
CAPSULE_NAME = b"dltensor_versioned"


class Foreign:
    """An array of a library that vecblas does not know. It is `view` of `whole`, if `whole` lay at `address`."""

    def __init__(self, whole, view=None, address=None, device=(1, 0), flags=0, version=(1, 0)):
        self.whole, self.view = whole, whole if view is None else view
        self.address = whole.ctypes.data if address is None else address
        self.device, self.dtype = device, whole.dtype
        self.shape = self.view.shape
        self.lists = [numpy.array(self.shape, "int64"), numpy.array(self.view.strides, "int64") // whole.itemsize]
        self.tensor = Tensor(version, None, None, flags, self.address, device, self.view.ndim,
                             "iuf..cb".index(whole.dtype.kind), 8 * whole.itemsize, 1,
                             *(entries.ctypes.data for entries in self.lists), self.offset())

    def offset(self):
        return self.view.ctypes.data - self.whole.ctypes.data

    def viewed(self, view):
        return Foreign(self.whole, view, self.address, self.device)

    def __getitem__(self, index):
        return self.viewed(self.view[index])

    @property
    def T(self):
        return self.viewed(self.view.T)

    def __dlpack__(self, *, max_version, copy):
        return new_capsule(ctypes.addressof(self.tensor), CAPSULE_NAME, None)


class Driver:
    """Foreign arrays in memory from CUDA's driver, or from the stand-in for it."""
    on_gpu, reverses, makes_results = True, True, False

    def __init__(self):
        self.cuda = ctypes.CDLL("libcuda.so.1")
        context = ctypes.c_void_p()
        assert not self.cuda.cuInit(0) and not self.cuda.cuDevicePrimaryCtxRetain(ctypes.byref(context), 0)
        assert not self.cuda.cuCtxSetCurrent(context)

    def move(self, to, source, size):
        assert not size or not self.cuda.cuMemcpyAsync(ctypes.c_void_p(to), ctypes.c_void_p(source),
                                                       ctypes.c_size_t(size), None)
        assert not self.cuda.cuStreamSynchronize(None)

    def put(self, values, dtype=None):
        whole, address = numpy.array(values, dtype, order="C"), ctypes.c_void_p()
        assert not self.cuda.cuMemAlloc_v2(ctypes.byref(address), ctypes.c_size_t(whole.nbytes or 1))
        self.move(address.value, whole.ctypes.data, whole.nbytes)
        return Foreign(whole, address=address.value, device=(2, 0))

    def get(self, array):
        self.move(array.whole.ctypes.data, array.address, array.whole.nbytes)
        return array.view.copy()

    def broadcast(self, array, shape):
        return array.viewed(NumPy().broadcast(array.view, shape))


LIBRARIES = {"numpy": NumPy, "torch": Torch, "torch-cuda": TorchCuda, "cupy": CuPy, "driver": Driver}
