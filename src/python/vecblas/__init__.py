"""Fused formulas and BLAS level 1 on NumPy, CuPy and PyTorch arrays, with the same bits on the host and on a GPU.

Arrays are never copied. Where they lie picks the device, and work runs on their framework's current stream.
Routines that change a vector do so in place, and return None. The keywords are:

axis    Each vector along this axis is a member of a batch. Results have the shape of the other axes.
out     An array for the result. If it is on the GPU, the call does not wait, and can be captured into a graph.
exact   The sum is the exact value, rounded once.
"""
from ._core import (Formula, __version__, asum, axpby, axpy, convert, copy, div, dot, dotc, dotu, fill, get_num_threads,
                    iamax, iamin, nrm2, rot, rotg, rotm, rotmg, scal, set_num_threads, sum, swap, synchronize)
from ._csr import Csr

__all__ = ["Csr", "Formula", "__version__", "asum", "axpby", "axpy", "convert", "copy", "div", "dot", "dotc", "dotu",
           "fill", "get_num_threads", "iamax", "iamin", "nrm2", "rot", "rotg", "rotm", "rotmg", "scal",
           "set_num_threads", "sum", "swap", "synchronize"]
