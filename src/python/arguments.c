/* A Python call's arguments and results. */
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
        const bool needs_array =
            x->is_vector || (x->is_written && !x->is_read && !x->is_mentioned && x->kind != VB_PY_ABSENT);
        if (needs_array && x->kind != VB_PY_ARRAY)
            return vb_py_refuse(PyExc_TypeError, call, "%s must be an array, not a %R", x->name, Py_TYPE(x->object));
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
        if (!(x->kind == VB_PY_ARRAY ? check_array(call, x) : vb_py_take_numbers(call, x)))
            return false;
    return choose_device(call);
}

static PyObject *result_of(const vb_py_operand *x)
{
    return x->kind == VB_PY_ARRAY ? Py_NewRef(x->object) : vb_py_number_of(x);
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
