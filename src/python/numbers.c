/* Between Python's numbers and the scalars of the library's types. */
#include "python/binding.h"

#include <math.h>

static int reals_in(const vb_py_operand *x) { return vb_py_is_complex(x->type) ? 2 : x->length; }
static bool is_16_bit(int type) { return type == VB_H || type == VB_BF; }

static bool refuse_range(const vb_py_call *call, const vb_py_operand *x, int type, const char *becomes)
{
    return vb_py_refuse(PyExc_ValueError, call, "%s is out of the range of %s, in which it would be %s", x->name,
                        vb_py_type_names[type], becomes);
}

/* An int or a long double may be finite, and yet too large for a double. */
static bool read_real(const vb_py_call *call, const vb_py_operand *x, PyObject *number, double *real)
{
    *real = PyFloat_AsDouble(number);
    if (*real == -1 && PyErr_Occurred()) {
        if (!PyErr_ExceptionMatches(PyExc_OverflowError))
            return false;
        PyErr_Clear();
        return refuse_range(call, x, x->type, "infinite");
    }
    if (!isinf(*real))
        return true;
    PyObject *infinity = PyFloat_FromDouble(*real);
    const int is_infinite = infinity ? PyObject_RichCompareBool(number, infinity, Py_EQ) : -1;
    Py_XDECREF(infinity);
    return is_infinite ? is_infinite > 0 : refuse_range(call, x, x->type, "infinite");
}

static bool read_complex(const vb_py_call *call, const vb_py_operand *x, double *reals)
{
    bool is_read = true;
    for (int i = 0; i < 2 && is_read; i++) {
        PyObject *part = PyObject_GetAttrString(x->object, i ? "imag" : "real");
        is_read = part && read_real(call, x, part, &reals[i]);
        Py_XDECREF(part);
    }
    return is_read;
}

static bool read_sequence(const vb_py_call *call, const vb_py_operand *x, double *reals)
{
    if (x->kind != VB_PY_SEQUENCE || PySequence_Size(x->object) != x->length)
        return vb_py_refuse(PyExc_TypeError, call, "%s must be %d numbers, or an array", x->name, x->length);
    for (int i = 0; i < x->length; i++) {
        PyObject *number = PySequence_GetItem(x->object, i);
        const bool is_read = number && read_real(call, x, number, &reals[i]);
        Py_XDECREF(number);
        if (!is_read)
            return false;
    }
    return true;
}

static bool read_numbers(const vb_py_call *call, const vb_py_operand *x, double *reals)
{
    if (x->length > 1)
        return read_sequence(call, x, reals);
    if (x->kind == VB_PY_REAL)
        return read_real(call, x, x->object, reals);
    if (x->kind == VB_PY_COMPLEX && vb_py_is_complex(x->type))
        return read_complex(call, x, reals);
    return vb_py_refuse(PyExc_TypeError, call, "%s must be a%s number or an array, not a %R", x->name,
                        vb_py_is_complex(x->type) ? "" : " real", Py_TYPE(x->object));
}

/* A float may underflow, as a decaying factor does. Half's 0 is so near that it would be a surprise. */
static bool check_range(const vb_py_call *call, const vb_py_operand *x, int type, double real)
{
    const double size = fabs(real);
    const double halfway_to_infinity = type == VB_H ? 65520 : type == VB_BF ? 0x1.ffp127 : 0x1.ffffffp127;
    if (type != VB_D && type != VB_Z && size >= halfway_to_infinity && !isinf(size))
        return refuse_range(call, x, type, "infinite");
    return type != VB_H || size == 0 || !(size <= 0x1p-25) || refuse_range(call, x, type, "0");
}

/* A bool is given as True, False, 1 or 0. No float is taken, since it would have to be cut. */
static bool take_integer(const vb_py_call *call, vb_py_operand *x)
{
    if (!PyIndex_Check(x->object))
        return vb_py_refuse(PyExc_TypeError, call, "%s must be %s or an array, not a %R", x->name,
                            x->type == VECBLAS_TYPE_BOOL ? "a bool" : "an int", Py_TYPE(x->object));
    int overflows;
    const long long k = PyLong_AsLongLongAndOverflow(x->object, &overflows);
    if (k == -1 && PyErr_Occurred())
        return false;
    long long kept;
    if (x->type == VECBLAS_TYPE_INT64)
        kept = x->value.int64 = k;
    else if (x->type == VECBLAS_TYPE_INT32)
        kept = x->value.int32 = (int32_t)k;
    else
        kept = x->value.byte = (uint8_t)(x->type == VECBLAS_TYPE_BOOL ? k != 0 : k);
    return (!overflows && kept == k) ||
           vb_py_refuse(PyExc_ValueError, call, "%s is out of the range of %s", x->name, vb_py_type_names[x->type]);
}

/* fill's scalar is a float, but rounding to a float first would round twice. */
static bool take_16_bits(vb_py_operand *x, int type, double real)
{
    uint16_t bits;
    vecblas_status status = vecblas_convert(vb_py_host, 1, VECBLAS_TYPE_DOUBLE, &real, 1, type, &bits, 1);
    if (status == VB_OK)
        status = vecblas_convert(vb_py_host, 1, type, &bits, 1, x->type, x->data, 1);
    return status == VB_OK || vb_py_raise(status);
}

bool vb_py_take_numbers(const vb_py_call *call, vb_py_operand *x)
{
    double reals[VB_SCALAR_REALS] = {0};
    x->is_returned = x->is_written;
    x->data = &x->value;
    if (x->kind == VB_PY_ABSENT)
        return true;
    if (vb_is_integer_type(x->type))
        return take_integer(call, x);
    if (!read_numbers(call, x, reals))
        return false;
    const int final_type = x->is_stored ? call->operands[call->count - 1].type : x->type;
    for (int i = 0; i < reals_in(x); i++)
        if (!check_range(call, x, final_type, reals[i]))
            return false;
    if (is_16_bit(final_type))
        return take_16_bits(x, final_type, reals[0]);
    for (int i = 0; i < reals_in(x); i++) {
        if (x->type == VB_S || x->type == VB_C)
            x->value.floats[i] = (float)reals[i];
        else
            x->value.doubles[i] = reals[i];
    }
    return true;
}

static double real_at(const vb_py_operand *x, int i)
{
    return x->type == VB_S || x->type == VB_C ? (double)x->value.floats[i] : x->value.doubles[i];
}

PyObject *vb_py_number_of(const vb_py_operand *x)
{
    if (vb_is_integer_type(x->type))
        return x->type == VECBLAS_TYPE_BOOL ? PyBool_FromLong(x->value.byte) : PyLong_FromLongLong(x->value.int64);
    if (vb_py_is_complex(x->type))
        return PyComplex_FromDoubles(real_at(x, 0), real_at(x, 1));
    if (x->length > 1)
        return Py_BuildValue("ddddd", real_at(x, 0), real_at(x, 1), real_at(x, 2), real_at(x, 3), real_at(x, 4));
    if (!is_16_bit(x->type))
        return PyFloat_FromDouble(real_at(x, 0));
    double wide;
    const vecblas_status status = vecblas_convert(vb_py_host, 1, x->type, x->data, 1, VECBLAS_TYPE_DOUBLE, &wide, 1);
    return status == VB_OK || vb_py_raise(status) ? PyFloat_FromDouble(wide) : NULL;
}
