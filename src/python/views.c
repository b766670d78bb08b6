/* A routine on arrays that none of its kernels can walk. */
#include "python/routine.h"

static bool are_same(const vb_py_call *call, const vb_py_operand *x, const vb_py_operand *y)
{
    bool same = x->array.first == y->array.first;
    for (int k = 0; k < call->ndim; k++)
        same &= call->shape[call->axes[k]] == 1 || vb_py_stride_along(call, x, k) == vb_py_stride_along(call, y, k);
    return same;
}

bool vb_py_run_as_formula(vb_py_call *call)
{
    vb_py_operand *first = call->operands, *last = first + call->count - 1;
    if (first->type == VB_H && last->type == VB_H) /* it only moves bits, which a half's NaN would not keep */
        first->type = last->type = VB_BF;
    if (strcmp(call->name, "div") == 0 && first->kind != VB_PY_ARRAY) {
        const bool is_single = first->type == VB_S || first->type == VB_C;
        if (is_single ? first->value.floats[0] == 0 && first->value.floats[1] == 0
                      : first->value.doubles[0] == 0 && first->value.doubles[1] == 0)
            return vb_py_refuse(PyExc_ValueError, call, "divisor is zero");
    }
    const bool swaps_with_itself = strcmp(call->name, "swap") == 0 && are_same(call, first, last);
    PyObject *module = PyImport_ImportModule("vecblas._formulas");
    PyObject *formula = module
                            ? PyObject_CallMethod(module, "formula_for", "sss", swaps_with_itself ? "copy" : call->name,
                                                  vb_py_type_names[first->type], vb_py_type_names[last->type])
                            : NULL;
    const bool ran = formula && vb_py_run_formula(call, vb_py_formula_in(formula));
    Py_XDECREF(formula);
    Py_XDECREF(module);
    return ran;
}

/* With its axes in the call's order. */
static PyObject *contiguous_copy(const vb_py_call *call, const vb_py_operand *x)
{
    PyObject *contiguous = vb_py_hook_of(&x->array, VB_PY_CONTIGUOUS);
    if (contiguous == Py_None) {
        vb_py_refuse(PyExc_TypeError, call, "pass a contiguous copy of %s, since vecblas cannot make a %R", x->name,
                     Py_TYPE(x->object));
        return NULL;
    }
    char axes[VB_PY_MOST_AXES];
    const int first = x->is_shared ? call->batch_ndim : 0;
    for (int k = first; k < call->ndim; k++)
        axes[k - first] = (char)vb_py_own_axis(call, x, k);
    return PyObject_CallFunction(contiguous, "ON", x->object, PyBytes_FromStringAndSize(axes, call->ndim - first));
}

/* The call's shape is gone after this. */
bool vb_py_copy_views(vb_py_call *call)
{
    for (vb_py_operand *x = call->operands; x < call->operands + call->count; x++) {
        if (!x->is_view)
            continue;
        PyObject *copy = contiguous_copy(call, x);
        vb_py_let_go(x);
        x->object = copy;
        if (!copy || !vb_py_look_at(call, x))
            return false;
        x->data = x->array.first;
        x->inc = 1;
        x->dist = x->is_shared ? 0 : call->n;
    }
    return true;
}
