"""test_arrays.py numpy|cupy|torch: examples/arrays.py beside that package's own arithmetic."""
import importlib
import sys
import unittest

import arrays

package = importlib.import_module(sys.argv.pop())
is_torch = package.__name__ == "torch"


def counting(n, dtype="float64"):
    return package.arange(1, n + 1, dtype=getattr(package, dtype), **({"device": "cuda"} if is_torch else {}))


class Recipe(unittest.TestCase):
    def setUp(self):
        if package.__name__ == "numpy":
            self.handle = arrays.create(arrays.HOST)
        else:
            stream = package.cuda.Stream()
            self.enterContext(package.cuda.stream(stream) if is_torch else stream)
            self.handle = arrays.create(arrays.CUDA, stream.cuda_stream if is_torch else stream.ptr)
        self.addCleanup(arrays.call, "destroy", self.handle)

    def test_views(self):
        views = [slice(0, 20), slice(5, 65, 3)] + ([] if is_torch else [slice(19, None, -1), slice(90, 10, -4)])
        for of_x in views:
            for of_y in views:
                x, y, expected = counting(100)[of_x], counting(100) ** 2, counting(100) ** 2
                self.assertEqual(arrays.dot(self.handle, x, y[of_y]), float((x * y[of_y]).sum()))
                arrays.axpy(self.handle, 0.5, x, y[of_y])
                expected[of_y] += 0.5 * x
                self.assertEqual(y.tolist(), expected.tolist())

    def test_a_norm_takes_any_order(self):
        x = counting(4)
        self.assertEqual(arrays.nrm2(self.handle, x[2:] if is_torch else x[:1:-1]), 5)
        self.assertRaisesRegex(ValueError, "broadcast", arrays.nrm2, self.handle, package.broadcast_to(x[:1], (3,)))

    def test_no_elements(self):
        self.assertEqual(arrays.dot(self.handle, counting(0), counting(0)), 0)

    def test_mistakes(self):
        x = counting(9)
        self.assertRaisesRegex(TypeError, "float32", arrays.dot, self.handle, x, counting(9, "float32"))
        self.assertRaisesRegex(TypeError, "expected 9", arrays.dot, self.handle, x, x[1:])
        self.assertRaisesRegex(RuntimeError, "vecblas_daxpy", arrays.axpy, self.handle, 1, x[1:], x[:-1])
        if package.__name__ == "numpy":
            self.assertRaisesRegex(ValueError, "read-only", arrays.axpy, self.handle, 1, x,
                                   package.frombuffer(bytes(72)))


unittest.main()
