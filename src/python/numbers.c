/* Between Python's numbers and the scalars of the library's types. */
#include "python/binding.h"

static int reals_in(const vb_py_operand *x) { return vb_py_is_complex(x->type) ? 2 : x->length; }
static bool is_16_bit(int type) { return type == VB_H || type == VB_BF; }

static bool read_real(PyObject *number, double *real)
{
    *real = PyFloat_AsDouble(number);
    return *real != -1 || !PyErr_Occurred();
}

static bool read_complex(PyObject *number, double *reals)
{
    PyObject *z = PyObject_CallFunctionObjArgs((PyObject *)&PyComplex_Type, number, NULL);
    if (!z)
        return false;
    reals[0] = PyComplex_RealAsDouble(z);
    reals[1] = PyComplex_ImagAsDouble(z);
    Py_DECREF(z);
    return true;
}

static bool read_sequence(const vb_py_call *call, const vb_py_operand *x, double *reals)
{
    if (x->kind != VB_PY_SEQUENCE || PySequence_Size(x->object) != x->length)
        return vb_py_refuse(PyExc_TypeError, call, "%s must be %d numbers, or an array", x->name, x->length);
    for (int i = 0; i < x->length; i++) {
        PyObject *number = PySequence_GetItem(x->object, i);
        const bool is_read = number && read_real(number, &reals[i]);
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
        return read_real(x->object, reals);
    if (x->kind == VB_PY_COMPLEX && vb_py_is_complex(x->type))
        return read_complex(x->object, reals);
    return vb_py_refuse(PyExc_TypeError, call, "%s must be a%s number or an array, not a %R", x->name,
                        vb_py_is_complex(x->type) ? "" : " real", Py_TYPE(x->object));
}

bool vb_py_take_numbers(const vb_py_call *call, vb_py_operand *x)
{
    double reals[VB_SCALAR_REALS] = {0};
    x->is_returned = x->is_written;
    x->data = &x->value;
    if (x->kind == VB_PY_ABSENT)
        return true;
    if (!read_numbers(call, x, reals))
        return false;
    if (is_16_bit(x->type)) {
        const vecblas_status status =
            vecblas_convert(vb_py_host, 1, VECBLAS_TYPE_DOUBLE, reals, 1, x->type, x->data, 1);
        return status == VB_OK || vb_py_raise(status);
    }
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
    if (x->type == VB_PY_INT64)
        return PyLong_FromLongLong(x->value.index);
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
