/* Each routine's row, and its docstring. */
#include "python/routine.h"

#define BIT(type) (1U << VB_##type)
static const vb_py_types wide_reals = {BIT(S) | BIT(D), "float32 or float64"};
const vb_py_types vb_py_reals = {BIT(S) | BIT(D) | BIT(H) | BIT(BF), "float16, bfloat16, float32 or float64"};
static const vb_py_types dots_reals = {BIT(S) | BIT(D) | BIT(H) | BIT(BF),
                                       "real floating ones; dotu and dotc take complex"};
const vb_py_types vb_py_complexes = {BIT(C) | BIT(Z), "complex64 or complex128"};
static const vb_py_types wide = {BIT(S) | BIT(D) | BIT(C) | BIT(Z), "float32, float64, complex64 or complex128"};
static const vb_py_types all = {(1U << VB_TYPE_COUNT) - 1,
                                "float16, bfloat16, float32, float64, complex64 or complex128"};

/* clang-format off */
#define READ(name, shape) {#name, shape, true, false}
#define WRITTEN(name, shape) {#name, shape, false, true}
#define UPDATED(name, shape) {#name, shape, true, true}
#define OUT(shape) {"out", shape, false, true, true}
#define VECTOR VB_NONE
#define OPS(op, complex_op, real_scalar_op) VB_OP_##op, VB_OP_##complex_op, VB_OP_##real_scalar_op
#define OP(op) OPS(op, op, op)

#define ROUTINE(name, types, ops, ...) \
    static PyObject *call_##name(PyObject *module, PyObject *args, PyObject *kwargs) \
    { \
        static const vb_py_routine row = {&(types), ops, {__VA_ARGS__}}; \
        return vb_py_call_routine(#name, &row, args, kwargs); \
    }

ROUTINE(swap, all, OP(swap), UPDATED(x, VECTOR), UPDATED(y, VECTOR))
ROUTINE(copy, all, OP(copy), READ(x, VECTOR), WRITTEN(y, VECTOR))
ROUTINE(convert, all, OP(convert), READ(x, VECTOR), WRITTEN(y, VECTOR))
ROUTINE(fill, all, OP(fill), READ(alpha, VB_ELEMENT), WRITTEN(x, VECTOR))
ROUTINE(scal, all, OPS(scal, scal, scal_real), READ(alpha, VB_ELEMENT), UPDATED(x, VECTOR))
ROUTINE(div, all, OPS(div, div, div_real), READ(divisor, VB_ELEMENT), UPDATED(x, VECTOR))
ROUTINE(axpy, all, OP(axpy), READ(alpha, VB_ELEMENT), READ(x, VECTOR), UPDATED(y, VECTOR))
ROUTINE(axpby, wide, OP(axpby), READ(alpha, VB_ELEMENT), READ(x, VECTOR), READ(beta, VB_ELEMENT), UPDATED(y, VECTOR))
ROUTINE(dot, dots_reals, OP(dot), READ(x, VECTOR), READ(y, VECTOR), OUT(VB_ELEMENT))
ROUTINE(dotu, all, OP(dot), READ(x, VECTOR), READ(y, VECTOR), OUT(VB_ELEMENT))
ROUTINE(dotc, all, OPS(dot, dotc, dotc), READ(x, VECTOR), READ(y, VECTOR), OUT(VB_ELEMENT))
ROUTINE(sum, wide, OP(sum), READ(x, VECTOR), OUT(VB_ELEMENT))
ROUTINE(nrm2, all, OP(nrm2), READ(x, VECTOR), OUT(VB_REAL))
ROUTINE(asum, all, OP(asum), READ(x, VECTOR), OUT(VB_REAL))
ROUTINE(iamax, all, OP(iamax), READ(x, VECTOR), OUT(VB_INDEX))
ROUTINE(iamin, all, OP(iamin), READ(x, VECTOR), OUT(VB_INDEX))
ROUTINE(rot, all, OPS(rot, rot, rot_real), UPDATED(x, VECTOR), UPDATED(y, VECTOR), READ(c, VB_REAL),
        READ(s, VB_ELEMENT))
ROUTINE(rotm, vb_py_reals, OP(rotm), UPDATED(x, VECTOR), UPDATED(y, VECTOR), READ(param, VB_FIVE_REALS))
ROUTINE(rotg, wide, OP(rotg), UPDATED(a, VB_ELEMENT), READ(b, VB_ELEMENT), WRITTEN(c, VB_REAL), WRITTEN(s, VB_ELEMENT))
ROUTINE(rotmg, wide_reals, OP(rotmg), UPDATED(d1, VB_REAL), UPDATED(d2, VB_REAL), UPDATED(x1, VB_REAL),
        READ(y1, VB_REAL), WRITTEN(param, VB_FIVE_REALS))

#define METHOD(name, signature, doc) \
    {#name, (PyCFunction)(void (*)(void))call_##name, METH_VARARGS | METH_KEYWORDS, #name signature "\n--\n\n" doc}
/* clang-format on */
#define SUM_OPTIONS "*, axis=None, out=None, exact=False)"

PyMethodDef vb_py_routines[] = {
    METHOD(swap, "(x, y, *, axis=None)", "Exchanges x and y."),
    METHOD(copy, "(x, y, *, axis=None)", "y = x"),
    METHOD(convert, "(x, y)", "y = x, rounded once to y's type. Both types are real, or both are complex."),
    METHOD(fill, "(alpha, x, *, axis=None)", "x = alpha"),
    METHOD(scal, "(alpha, x, *, axis=None)", "x = alpha * x"),
    METHOD(div, "(divisor, x, *, axis=None)",
           "x = x / divisor, by true division. The number zero is refused, and a zero in an array gives Inf or NaN."),
    METHOD(axpy, "(alpha, x, y, *, axis=None)", "y = alpha * x + y"),
    METHOD(axpby, "(alpha, x, beta, y)", "y = alpha * x + beta * y. A zero scalar means that its vector is not read."),
    METHOD(dot, "(x, y, " SUM_OPTIONS, "Returns the sum of x * y, for real arrays."),
    METHOD(dotu, "(x, y, " SUM_OPTIONS, "Returns the sum of x * y."),
    METHOD(dotc, "(x, y, " SUM_OPTIONS, "Returns the sum of conj(x) * y."),
    METHOD(sum, "(x, " SUM_OPTIONS, "Returns the sum of x."),
    METHOD(nrm2, "(x, " SUM_OPTIONS, "Returns the Euclidean norm of x."),
    METHOD(asum, "(x, " SUM_OPTIONS, "Returns the sum of |re x| + |im x|."),
    METHOD(iamax, "(x, *, axis=None, out=None)",
           "Returns the index, from 0, of the first largest |re x| + |im x|. It passes over NaN."),
    METHOD(iamin, "(x, *, axis=None, out=None)",
           "Returns the index, from 0, of the first smallest |re x| + |im x|. It passes over NaN."),
    METHOD(rot, "(x, y, c, s)", "x, y = c * x + s * y, c * y - conj(s) * x"),
    METHOD(rotm, "(x, y, param)",
           "Applies the modified rotation that rotmg gave. param is (flag, h11, h21, h12, h22)."),
    METHOD(rotg, "(a, b, c=None, s=None)",
           "Returns (r, c, s) of the rotation that takes the numbers (a, b) to (r, 0).\n\n"
           "Given four arrays of one element, it assigns them instead, as in BLAS."),
    METHOD(rotmg, "(d1, d2, x1, y1, param=None)",
           "Returns (d1, d2, x1, param) of the modified rotation that zeroes the second part of\n"
           "(sqrt(d1) * x1, sqrt(d2) * y1).\n\nGiven five arrays, it assigns them instead, as in BLAS."),
    {NULL},
};
