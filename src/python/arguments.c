/* From a Python call's arguments to operands, and from assigned scalars to its results. */
#include "python/binding.h"

static bool is_named(PyObject *key, const char *name) { return PyUnicode_CompareWithASCIIString(key, name) == 0; }

/* An operand's name goes before an option's, since a formula may declare any. */
static bool place_by_name(vb_py_call *call, PyObject *key, PyObject *value)
{
    for (vb_py_operand *x = call->operands; x < call->operands + call->count; x++) {
        if (!is_named(key, x->name))
            continue;
        if (x->object)
            return vb_py_refuse(PyExc_TypeError, call, "%s is given twice", x->name);
        x->object = Py_NewRef(value);
        return true;
    }
    if (call->takes_axis && is_named(key, "axis")) {
        call->axis = value == Py_None ? NULL : Py_NewRef(value);
        return true;
    }
    if (call->takes_exact && is_named(key, "exact")) {
        const int exact = PyObject_IsTrue(value);
        call->exact = exact > 0;
        return exact >= 0;
    }
    return vb_py_refuse(PyExc_TypeError, call, "there is no argument %R", key);
}

bool vb_py_take_arguments(vb_py_call *call, PyObject *args, PyObject *kwargs)
{
    const Py_ssize_t by_place = PyTuple_Size(args);
    if (by_place > call->most_by_place)
        return vb_py_refuse(PyExc_TypeError, call, "%zd arguments are given by place, and the most is %d", by_place,
                            call->most_by_place);
    for (Py_ssize_t i = 0; i < by_place; i++)
        call->operands[i].object = Py_NewRef(PyTuple_GetItem(args, i));
    PyObject *key, *value;
    for (Py_ssize_t at = 0; kwargs && PyDict_Next(kwargs, &at, &key, &value);)
        if (!place_by_name(call, key, value))
            return false;

    for (vb_py_operand *x = call->operands; x < call->operands + call->count; x++) {
        if (!vb_py_look_at(call, x))
            return false;
        if (x->kind == VB_PY_ABSENT && (x->is_vector || x->is_read || !x->is_written))
            return vb_py_refuse(PyExc_TypeError, call, "%s is missing", x->name);
        const bool needs_array = x->is_vector || (x->is_written && !x->is_read && x->kind != VB_PY_ABSENT);
        if (needs_array && x->kind != VB_PY_ARRAY)
            return vb_py_refuse(PyExc_TypeError, call, "%s must be an array, not a %R", x->name, Py_TYPE(x->object));
    }
    return true;
}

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

static bool take_numbers(const vb_py_call *call, vb_py_operand *x)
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

static bool check_array(const vb_py_call *call, const vb_py_operand *x)
{
    if (x->array.type != x->type)
        return vb_py_refuse_type(call, x, vb_py_type_names[x->type]);
    if (x->is_written && !x->array.is_writable)
        return vb_py_refuse(PyExc_ValueError, call, "%s is written, but is read-only", x->name);
    return true;
}

/* Scalars may stay on the host when the work is on a GPU. */
static bool choose_device(vb_py_call *call)
{
    const vb_py_operand *end = call->operands + call->count, *on_gpu = call->operands;
    while (on_gpu < end && !vb_py_is_on_gpu(on_gpu))
        on_gpu++;
    call->device = on_gpu < end ? on_gpu->array.device : VB_PY_HOST;
    for (const vb_py_operand *x = call->operands; x < end && on_gpu < end; x++) {
        if (vb_py_is_on_gpu(x) && x->array.device != call->device)
            return vb_py_refuse(PyExc_ValueError, call, "%s is on GPU %d, but %s is on GPU %d", on_gpu->name,
                                call->device, x->name, x->array.device);
        if (x->is_vector && !vb_py_is_on_gpu(x))
            return vb_py_refuse(PyExc_ValueError, call, "%s is on a GPU, but %s is on the host", on_gpu->name, x->name);
    }
    return true;
}

bool vb_py_check_arguments(vb_py_call *call)
{
    for (vb_py_operand *x = call->operands; x < call->operands + call->count; x++)
        if (!(x->kind == VB_PY_ARRAY ? check_array(call, x) : take_numbers(call, x)))
            return false;
    return choose_device(call);
}

static double real_at(const vb_py_operand *x, int i)
{
    return x->type == VB_S || x->type == VB_C ? (double)x->value.floats[i] : x->value.doubles[i];
}

static PyObject *result_of(const vb_py_operand *x)
{
    if (x->kind == VB_PY_ARRAY)
        return Py_NewRef(x->object);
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

/* None, the one result, or a tuple. */
PyObject *vb_py_results(const vb_py_call *call)
{
    const vb_py_operand *last = NULL;
    int count = 0;
    for (const vb_py_operand *x = call->operands; x < call->operands + call->count; x++) {
        if (x->is_returned) {
            last = x;
            count++;
        }
    }
    if (count <= 1)
        return last ? result_of(last) : Py_NewRef(Py_None);

    PyObject *results = PyTuple_New(count);
    for (const vb_py_operand *x = last; results && count > 0; x--) {
        if (!x->is_returned)
            continue;
        PyObject *result = result_of(x);
        if (!result || PyTuple_SetItem(results, --count, result) < 0)
            Py_CLEAR(results);
    }
    return results;
}

void vb_py_end_call(vb_py_call *call)
{
    for (int i = 0; i < call->count; i++)
        vb_py_let_go(&call->operands[i]);
    Py_CLEAR(call->axis);
}
