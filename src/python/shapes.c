/* From arrays' shapes and `axis` to the order of a call's axes. */
#include "python/binding.h"

#include "core/layout.h"

int vb_py_own_axis(const vb_py_call *call, const vb_py_operand *x, int k)
{
    if (!x->is_vector)
        return !x->is_shared && k < call->batch_ndim ? k : -1;
    if (!x->is_shared)
        return call->axes[k];
    int before = 0;
    for (int other = call->batch_ndim; other < call->ndim; other++)
        before += call->axes[other] < call->axes[k];
    return k < call->batch_ndim ? -1 : before;
}

int64_t vb_py_stride_along(const vb_py_call *call, const vb_py_operand *x, int k)
{
    const int own = vb_py_own_axis(call, x, k);
    return own < 0 ? 0 : vb_py_stride_of(&x->array, own);
}

/* The one stride that walks the call's axes from `first` up to `end`, if there is one. */
static bool find_stride(const vb_py_call *call, const vb_py_operand *x, int first, int end, int64_t *stride)
{
    int64_t walked = 1;
    *stride = 1;
    for (int k = end - 1; k >= first && x->array.size; k--) {
        const int64_t extent = call->shape[call->axes[k]];
        if (extent > 1 && walked == 1)
            *stride = vb_py_stride_along(call, x, k);
        else if (extent > 1 && vb_py_stride_along(call, x, k) != *stride * walked)
            return false;
        walked *= extent;
    }
    return true;
}

/* The library takes a vector's lowest address. */
static void find_strides(const vb_py_call *call, vb_py_operand *x)
{
    x->is_view = (!x->is_shared && !find_stride(call, x, 0, call->batch_ndim, &x->dist)) ||
                 (x->is_vector && !find_stride(call, x, call->batch_ndim, call->ndim, &x->inc));
    x->data = x->array.first;
    if (x->is_vector && !x->is_view && x->array.size)
        x->data = x->array.first - vb_bytes_to_first(call->n, x->inc, vb_bytes_of(x->type));
}

bool vb_py_has_views(const vb_py_call *call)
{
    bool any = false;
    for (const vb_py_operand *x = call->operands; x < call->operands + call->count; x++)
        any |= x->is_view;
    return any;
}

/* The extents along those axes, or with none, along all. */
static PyObject *tuple_of(const int64_t *shape, const uint8_t *axes, int count)
{
    PyObject *tuple = PyTuple_New(count);
    for (int i = 0; tuple && i < count; i++) {
        PyObject *extent = PyLong_FromLongLong(shape[axes ? axes[i] : i]);
        if (!extent || PyTuple_SetItem(tuple, i, extent) < 0)
            Py_CLEAR(tuple);
    }
    return tuple;
}

/* That x has the leading vector's shape along those axes, or with none, along all. */
static bool check_shape(const vb_py_call *call, const vb_py_operand *x, const vb_py_operand *lead, const uint8_t *axes,
                        int count)
{
    bool is_same = x->array.ndim == count;
    for (int i = 0; is_same && i < count; i++)
        is_same = x->array.shape[i] == call->shape[axes ? axes[i] : i];
    if (is_same)
        return true;
    PyObject *given = tuple_of(x->array.shape, NULL, x->array.ndim);
    PyObject *wanted = given ? tuple_of(call->shape, axes, count) : NULL;
    if (wanted)
        vb_py_refuse(PyExc_ValueError, call, "%s has shape %R, and must have %R to go with %s", x->name, given, wanted,
                     lead->name);
    Py_XDECREF(given);
    Py_XDECREF(wanted);
    return false;
}

/* One that has only a member's axes is shared by the members. */
static bool check_vector(const vb_py_call *call, vb_py_operand *x, const vb_py_operand *lead)
{
    const int of_member = call->ndim - call->batch_ndim;
    x->is_shared = call->is_batch && x->array.ndim == of_member;
    return x->is_shared ? check_shape(call, x, lead, call->axes + call->batch_ndim, of_member)
                        : check_shape(call, x, lead, NULL, call->ndim);
}

/* The leading vector's framework makes the array. */
static bool make_results(const vb_py_call *call, vb_py_operand *x, const vb_py_operand *lead)
{
    PyObject *empty = vb_py_hook_of(&lead->array, VB_PY_EMPTY);
    if (x->is_read)
        return vb_py_refuse(PyExc_TypeError, call, "each member assigns %s, so it must be an array", x->name);
    if (empty == Py_None)
        return vb_py_refuse(PyExc_TypeError, call, "pass an array for %s, since vecblas cannot make a %R", x->name,
                            Py_TYPE(lead->object));
    vb_py_let_go(x);
    x->object = PyObject_CallFunction(empty, "ONs", lead->object, tuple_of(call->shape, call->axes, call->batch_ndim),
                                      vb_py_type_names[x->type]);
    return x->object && vb_py_look_at(call, x);
}

static bool check_scalar(const vb_py_call *call, vb_py_operand *x, const vb_py_operand *lead)
{
    if (call->is_batch && x->is_written && x->kind != VB_PY_ARRAY && !make_results(call, x, lead))
        return false;
    x->is_shared = !call->is_batch || x->kind != VB_PY_ARRAY || (x->array.size == 1 && !x->is_written);
    if (!x->is_shared)
        return check_shape(call, x, lead, call->axes, call->batch_ndim);
    if (x->kind == VB_PY_ARRAY && x->array.size != x->length)
        return vb_py_refuse(PyExc_ValueError, call, "%s has %zd elements, and must have %d", x->name, x->array.size,
                            x->length);
    for (int axis = 0; x->kind == VB_PY_ARRAY && axis < x->array.ndim; axis++) /* the length is 1 or a prime */
        if (x->array.shape[axis] > 1 && vb_py_stride_of(&x->array, axis) != 1)
            return vb_py_refuse(PyExc_ValueError, call, "%s must be contiguous", x->name);
    return true;
}

/* Whether every vector has a member's axes in the call's order in memory. A broadcast axis may lie anywhere. */
static bool lie_in_order(const vb_py_call *call)
{
    for (const vb_py_operand *x = call->operands; x < call->operands + call->count; x++) {
        int64_t outer = INT64_MAX;
        for (int k = call->batch_ndim; x->is_vector && k < call->ndim; k++) {
            const int64_t stride = call->shape[call->axes[k]] > 1 ? vb_abs(vb_py_stride_along(call, x, k)) : 0;
            if (stride > outer)
                return false;
            outer = stride ? stride : outer;
        }
    }
    return true;
}

/* A member's elements go in row-major order. But where no index matters and all the vectors lie in another order, as
 * column-major ones do, they go in that. */
static void order_as_in_memory(vb_py_call *call, const vb_py_operand *lead)
{
    if (call->ndim - call->batch_ndim < 2 || call->counts_places || lie_in_order(call))
        return;
    const vb_py_call row_major = *call;
    for (int k = call->batch_ndim + 1; k < call->ndim; k++) {
        const uint8_t axis = call->axes[k];
        const int64_t stride = vb_abs(vb_py_stride_of(&lead->array, axis));
        int at = k;
        for (; at > call->batch_ndim && vb_abs(vb_py_stride_along(call, lead, at - 1)) < stride; at--)
            call->axes[at] = call->axes[at - 1];
        call->axes[at] = axis;
    }
    if (!lie_in_order(call))
        *call = row_major;
}

static bool add_axis(const vb_py_call *call, PyObject *number, uint64_t *set)
{
    if (!PyIndex_Check(number))
        return vb_py_refuse(PyExc_TypeError, call, "axis = %R is neither an integer nor a tuple of them", call->axis);
    const Py_ssize_t given = PyNumber_AsSsize_t(number, NULL);
    if (given == -1 && PyErr_Occurred())
        return false;
    if (given < -call->ndim || given >= call->ndim)
        return vb_py_refuse(PyExc_ValueError, call, "axis = %R is out of range for %d dimensions", call->axis,
                            call->ndim);
    const uint64_t own = UINT64_C(1) << (given < 0 ? given + call->ndim : given);
    if (*set & own)
        return vb_py_refuse(PyExc_ValueError, call, "axis = %R names an axis twice", call->axis);
    *set |= own;
    return true;
}

/* Gives the set of a member's axes. */
static bool read_axes(const vb_py_call *call, uint64_t *set)
{
    *set = call->axis ? 0 : UINT64_MAX;
    if (!call->axis || !PyTuple_Check(call->axis))
        return !call->axis || add_axis(call, call->axis, set);
    for (Py_ssize_t i = 0; i < PyTuple_Size(call->axis); i++)
        if (!add_axis(call, PyTuple_GetItem(call->axis, i), set))
            return false;
    return true;
}

static void list_axes(vb_py_call *call, uint64_t of_member)
{
    call->n = call->members = 1;
    for (int axis = 0; axis < call->ndim; axis++) {
        if (!(of_member >> axis & 1)) {
            call->axes[call->batch_ndim++] = (uint8_t)axis;
            call->members *= call->shape[axis];
        }
    }
    for (int axis = 0, k = call->batch_ndim; axis < call->ndim; axis++) {
        if (of_member >> axis & 1) {
            call->axes[k++] = (uint8_t)axis;
            call->n *= call->shape[axis];
        }
    }
    call->is_batch = call->batch_ndim > 0;
}

static bool is_larger(const vb_py_array *a, const vb_py_array *b)
{
    return a->ndim != b->ndim ? a->ndim > b->ndim : a->size > b->size;
}

/* The vector whose shape the others must fit. NULL if there is none. */
static const vb_py_operand *leading_vector(const vb_py_call *call)
{
    const vb_py_operand *lead = NULL;
    for (const vb_py_operand *x = call->operands; x < call->operands + call->count; x++)
        if (x->is_vector && (!lead || is_larger(&x->array, &lead->array)))
            lead = x;
    return lead;
}

bool vb_py_lay_out(vb_py_call *call)
{
    vb_py_operand *end = call->operands + call->count;
    const vb_py_operand *vector = leading_vector(call), *lead = vector ? vector : call->operands;
    call->ndim = vector ? lead->array.ndim : 0;
    call->shape = lead->array.shape;
    uint64_t of_member;
    if (!read_axes(call, &of_member))
        return false;
    list_axes(call, of_member);
    call->n = vector ? call->n : 0;

    for (vb_py_operand *x = call->operands; x < end; x++)
        if (!(x->is_vector ? check_vector(call, x, lead) : check_scalar(call, x, lead)))
            return false;
    order_as_in_memory(call, lead);
    for (vb_py_operand *x = call->operands; x < end; x++)
        if (x->kind == VB_PY_ARRAY)
            find_strides(call, x);
    return true;
}
