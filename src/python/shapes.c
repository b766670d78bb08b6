/* From arrays' shapes to the library's n, count of members, strides and distances. */
#include "python/binding.h"

#include "core/layout.h"

/* Some axes of the leading vector, outermost first. */
typedef struct {
    int count, axes[VB_PY_MOST_AXES];
} axis_list;

/* The one stride that walks the axes in order, if there is one. */
static bool find_stride(const vb_py_array *a, const axis_list *list, int64_t *stride)
{
    int64_t walked = 1;
    *stride = 1;
    for (int i = list->count - 1; i >= 0 && a->size; i--) {
        const int axis = list->axes[i];
        if (a->shape[axis] == 1)
            continue;
        if (walked == 1)
            *stride = vb_py_stride_of(a, axis);
        else if (vb_py_stride_of(a, axis) != *stride * walked)
            return false;
        walked *= a->shape[axis];
    }
    return true;
}

static axis_list all_axes_but(int ndim, int left_out)
{
    axis_list list;
    list.count = 0;
    for (int axis = 0; axis < ndim; axis++)
        if (axis != left_out)
            list.axes[list.count++] = axis;
    return list;
}

static PyObject *shape_along(const vb_py_array *a, const axis_list *list)
{
    PyObject *shape = PyTuple_New(list->count);
    for (int i = 0; shape && i < list->count; i++) {
        PyObject *extent = PyLong_FromLongLong(a->shape[list->axes[i]]);
        if (!extent || PyTuple_SetItem(shape, i, extent) < 0)
            Py_CLEAR(shape);
    }
    return shape;
}

/* That x has the leading vector's shape along those axes. */
static bool check_shape(const vb_py_call *call, const vb_py_operand *x, const vb_py_operand *lead,
                        const axis_list *list)
{
    bool is_same = x->array.ndim == list->count;
    for (int i = 0; is_same && i < list->count; i++)
        is_same = x->array.shape[i] == lead->array.shape[list->axes[i]];
    if (is_same)
        return true;
    const axis_list own = all_axes_but(x->array.ndim, -1);
    PyObject *given = shape_along(&x->array, &own), *wanted = given ? shape_along(&lead->array, list) : NULL;
    if (wanted)
        vb_py_refuse(PyExc_ValueError, call, "%s has shape %R, and must have %R to go with %s", x->name, given, wanted,
                     lead->name);
    Py_XDECREF(given);
    Py_XDECREF(wanted);
    return false;
}

/* The library takes a vector's lowest address. */
static void place_vector(vb_py_operand *x, int64_t n)
{
    x->data = x->array.first;
    if (x->inc < 0 && n > 1 && x->array.size)
        x->data = x->array.first + (n - 1) * x->inc * vb_py_bytes_of(x->type);
}

static void sort_as_in_memory(const vb_py_array *a, axis_list *list)
{
    for (int i = 1; i < list->count; i++) {
        const int axis = list->axes[i];
        int j = i;
        for (; j > 0 && vb_abs(vb_py_stride_of(a, list->axes[j - 1])) < vb_abs(vb_py_stride_of(a, axis)); j--)
            list->axes[j] = list->axes[j - 1];
        list->axes[j] = axis;
    }
}

/* Gives the first vector that cannot be walked in that order, or NULL. */
static const vb_py_operand *walk_vectors(const vb_py_call *call, const axis_list *order)
{
    for (vb_py_operand *x = call->operands; x < call->operands + call->count; x++) {
        if (!x->is_vector)
            continue;
        if (!find_stride(&x->array, order, &x->inc))
            return x;
        place_vector(x, call->n);
    }
    return NULL;
}

/* Each array is one vector, in row-major order. Failing that, any order that suits them all pairs the same elements. */
static bool lay_out_single(vb_py_call *call, const vb_py_operand *lead)
{
    axis_list order = all_axes_but(lead->array.ndim, -1);
    call->n = lead->array.size;
    for (const vb_py_operand *x = call->operands; x < call->operands + call->count; x++)
        if (x->is_vector && !check_shape(call, x, lead, &order))
            return false;
    const vb_py_operand *misfit = walk_vectors(call, &order);
    if (!misfit)
        return true;
    if (call->counts_places)
        return vb_py_refuse(PyExc_ValueError, call, "indices count in row-major order, but %s does not lie so",
                            misfit->name);

    sort_as_in_memory(&lead->array, &order);
    misfit = walk_vectors(call, &order);
    const char *remedy = call->takes_axis ? "; axis= takes any matrix" : "";
    if (misfit == lead)
        return vb_py_refuse(PyExc_ValueError, call, "%s has gaps that one stride cannot describe%s", lead->name,
                            remedy);
    if (misfit)
        return vb_py_refuse(PyExc_ValueError, call, "%s does not lie in memory as %s does%s", misfit->name, lead->name,
                            remedy);
    return true;
}

static bool find_distance(const vb_py_call *call, vb_py_operand *x, const axis_list *list)
{
    return find_stride(&x->array, list, &x->dist) ||
           vb_py_refuse(PyExc_ValueError, call, "the members of %s are not evenly spaced in row-major order", x->name);
}

/* A vector of one dimension is shared by the members. */
static bool lay_out_members(vb_py_call *call, vb_py_operand *x, const vb_py_operand *lead, int axis,
                            const axis_list *across)
{
    const bool is_shared = x->array.ndim == 1;
    const axis_list wanted = is_shared ? (axis_list){1, {axis}} : all_axes_but(lead->array.ndim, -1);
    if (!check_shape(call, x, lead, &wanted) || (!is_shared && !find_distance(call, x, across)))
        return false;
    x->inc = call->n > 1 ? vb_py_stride_of(&x->array, is_shared ? 0 : axis) : 1;
    place_vector(x, call->n);
    return true;
}

/* The leading vector's framework makes the array. */
static bool make_results(const vb_py_call *call, vb_py_operand *x, const vb_py_operand *lead, const axis_list *across)
{
    PyObject *empty = vb_py_hook_of(&lead->array, VB_PY_EMPTY);
    if (empty == Py_None)
        return vb_py_refuse(PyExc_TypeError, call, "pass an array for %s, since vecblas cannot make a %R", x->name,
                            Py_TYPE(lead->object));
    vb_py_let_go(x);
    x->object =
        PyObject_CallFunction(empty, "ONs", lead->object, shape_along(&lead->array, across), vb_py_type_names[x->type]);
    return x->object && vb_py_look_at(call, x);
}

static bool lay_out_shared_scalar(const vb_py_call *call, vb_py_operand *x)
{
    const axis_list all = all_axes_but(x->array.ndim, -1);
    int64_t stride;
    x->data = x->array.first;
    if (x->array.size != x->length)
        return vb_py_refuse(PyExc_ValueError, call, "%s has %zd elements, and must have %d", x->name, x->array.size,
                            x->length);
    if (!find_stride(&x->array, &all, &stride) || stride != 1)
        return vb_py_refuse(PyExc_ValueError, call, "%s must be contiguous", x->name);
    return true;
}

static bool lay_out_scalars(vb_py_call *call, vb_py_operand *x, const vb_py_operand *lead, const axis_list *across)
{
    const bool needs_array = x->is_written && x->kind != VB_PY_ARRAY;
    if (needs_array && x->is_read)
        return vb_py_refuse(PyExc_TypeError, call, "each member assigns %s, so it must be an array", x->name);
    if (needs_array && !make_results(call, x, lead, across))
        return false;
    if (x->kind != VB_PY_ARRAY)
        return true;
    if (x->array.size == 1 && !x->is_written)
        return lay_out_shared_scalar(call, x);
    const axis_list all = all_axes_but(x->array.ndim, -1);
    x->data = x->array.first;
    return check_shape(call, x, lead, across) && find_distance(call, x, &all);
}

/* Members run along the axis, and the other axes count them. */
static bool lay_out_batch(vb_py_call *call, const vb_py_operand *lead, int axis)
{
    const axis_list across = all_axes_but(lead->array.ndim, axis);
    call->is_batch = true;
    call->n = lead->array.shape[axis];
    for (int i = 0; i < across.count; i++)
        call->members *= lead->array.shape[across.axes[i]];
    for (vb_py_operand *x = call->operands; x < call->operands + call->count; x++)
        if (!(x->is_vector ? lay_out_members(call, x, lead, axis, &across) : lay_out_scalars(call, x, lead, &across)))
            return false;
    return true;
}

static bool read_axis(const vb_py_call *call, int ndim, int *axis)
{
    const Py_ssize_t given = PyNumber_AsSsize_t(call->axis, NULL);
    if (given == -1 && PyErr_Occurred())
        return false;
    if (given < -ndim || given >= ndim)
        return vb_py_refuse(PyExc_ValueError, call, "axis = %R is out of range for %d dimensions", call->axis, ndim);
    *axis = (int)(given < 0 ? given + ndim : given);
    return true;
}

static bool is_larger(const vb_py_array *a, const vb_py_array *b)
{
    return a->ndim != b->ndim ? a->ndim > b->ndim : a->size > b->size;
}

bool vb_py_lay_out(vb_py_call *call)
{
    const vb_py_operand *lead = NULL; /* the vector whose shape the others must fit */
    for (const vb_py_operand *x = call->operands; x < call->operands + call->count; x++)
        if (x->is_vector && (!lead || is_larger(&x->array, &lead->array)))
            lead = x;
    const int ndim = lead ? lead->array.ndim : 0;
    int axis = 0;
    call->members = 1;
    if (call->axis && !read_axis(call, ndim, &axis))
        return false;
    if (call->axis && ndim > 1)
        return lay_out_batch(call, lead, axis);

    for (vb_py_operand *x = call->operands; x < call->operands + call->count; x++)
        if (!x->is_vector && x->kind == VB_PY_ARRAY && !lay_out_shared_scalar(call, x))
            return false;
    return !lead || lay_out_single(call, lead);
}
