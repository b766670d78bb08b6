"""The sparse product."""
from typing import Any, final

from ._core import _csr_multiply, _csr_prepare
from ._frameworks import csr_arrays, new_vector


@final
class Csr:
    """A CSR matrix of SciPy, CuPy or PyTorch, prepared for products that have the same bits on the host and on a GPU.

    Making one validates the matrix, and waits for the GPU. The matrix is borrowed, so a change of its values shows in
    the next product. Make a new Csr after a change of its structure.
    """
    __slots__ = ("_matrix", "_prepared", "__weakref__")

    def __init__(self, matrix: Any) -> None:
        arrays = csr_arrays(matrix)
        if len(matrix.shape) != 2:
            raise ValueError(f"Csr: the matrix has shape {tuple(matrix.shape)}, and must have two dimensions")
        rows, cols = matrix.shape
        self._prepared = _csr_prepare(rows, cols, arrays)
        self._matrix = matrix

    @property
    def matrix(self) -> Any:
        """The matrix that it borrows."""
        return self._matrix

    def multiply(self, x: Any, y: Any, alpha: Any = 1, beta: Any = 0) -> None:
        """y = alpha A x + beta y. With a zero beta, y is not read."""
        rows, cols = self._matrix.shape
        _csr_multiply(self._prepared, rows, cols, csr_arrays(self._matrix) + (x, y, alpha, beta))

    def __matmul__(self, x: Any) -> Any:
        """Returns A x, as a new array of x's library."""
        y = new_vector(x, self._matrix.shape[0])
        self.multiply(x, y)
        return y

    def __reduce__(self) -> tuple[type, tuple[Any]]:
        return Csr, (self._matrix,)
