/* The two calls behind the class Csr, of vecblas/_csr.py. Each is given the matrix's arrays afresh. */
#include "python/binding.h"

#include "core/layout.h"

enum { OFFSETS, COLUMNS, VALUES, ARRAYS, X = ARRAYS, Y, ALPHA, BETA, OPERANDS };

/* What a capsule holds. The last two find the stream that its release waits for. */
typedef struct {
    vecblas_csr_prepared prepared;
    PyObject *framework;
    int device;
} structure;

typedef struct {
    structure *owner;
    long long rows, cols;
    vb_py_operand operands[OPERANDS];
} product;

static const char capsule_name[] = "vecblas.Csr";

static vecblas_csr view_of(const product *p)
{
    const vb_py_operand *x = p->operands;
    const bool is_wide = x[OFFSETS].type == VECBLAS_TYPE_INT64;
    return (vecblas_csr){p->rows,
                         p->cols,
                         x[VALUES].array.size,
                         x[OFFSETS].data,
                         x[COLUMNS].data,
                         x[VALUES].data,
                         is_wide ? VECBLAS_INDEX_TYPE_INT64 : VECBLAS_INDEX_TYPE_INT32,
                         VECBLAS_INDEX_BASE_ZERO,
                         (vecblas_type)x[VALUES].type};
}

static vecblas_operand operand_of(const vb_py_operand *x)
{
    const vecblas_role as_scalar = vb_py_is_on_gpu(x) ? VECBLAS_ROLE_DEVICE_SCALAR : VECBLAS_ROLE_HOST_SCALAR;
    return (vecblas_operand){x->data, (vecblas_type)x->type, x->is_vector ? VECBLAS_ROLE_VECTOR : as_scalar, x->inc};
}

static vecblas_status run_prepare(vecblas_handle handle, const vb_py_call *call)
{
    const product *p = call->details;
    const vecblas_csr a = view_of(p);
    return vecblas_csr_prepare(handle, &a, &p->owner->prepared);
}

static vecblas_status run_multiply(vecblas_handle handle, const vb_py_call *call)
{
    const product *p = call->details;
    const vecblas_csr a = view_of(p);
    const vb_py_operand *v = p->operands;
    return vecblas_csr_multiply(handle, p->owner->prepared, operand_of(&v[ALPHA]), &a, v[X].array.size,
                                operand_of(&v[X]), operand_of(&v[BETA]), v[Y].array.size, operand_of(&v[Y]));
}

static vecblas_status run_release(vecblas_handle handle, const vb_py_call *call)
{
    return vecblas_csr_release(handle, ((const structure *)call->details)->prepared);
}

static bool choose_types(vb_py_call *call)
{
    vb_py_operand *x = call->operands;
    const int index = x[OFFSETS].array.type, value = x[VALUES].array.type;
    if (index != VECBLAS_TYPE_INT32 && index != VECBLAS_TYPE_INT64)
        return vb_py_refuse_type(call, &x[OFFSETS], "int32 or int64");
    if (value != VB_S && value != VB_D && !vb_py_is_complex(value))
        return vb_py_refuse_type(call, &x[VALUES], "float32, float64, complex64 or complex128");
    for (int i = 0; i < call->count; i++)
        x[i].type = i < VALUES ? index : value;
    return true;
}

static bool place_array(const vb_py_call *call, vb_py_operand *x)
{
    const vb_py_array *a = &x->array;
    if (x->is_vector ? a->ndim != 1 : a->size != 1)
        return vb_py_refuse(PyExc_ValueError, call, "%s must have one %s", x->name,
                            x->is_vector ? "dimension" : "element");
    x->inc = a->size > 1 ? vb_py_stride_of(a, 0) : 1;
    x->data = x->inc < 0 ? a->first - vb_bytes_to_first(a->size, x->inc, vb_bytes_of(x->type)) : a->first;
    if (x < call->operands + ARRAYS && x->inc != 1)
        return vb_py_refuse(PyExc_ValueError, call, "%s is not contiguous: pass a copy of the matrix", x->name);
    return true;
}

static bool take_operands(vb_py_call *call, product *p, PyObject *given)
{
    static const char *const names[] = {
        "the matrix's array of offsets", "the matrix's array of columns", "the matrix", "x", "y", "alpha", "beta"};
    vb_py_operand *x = p->operands;
    for (int i = 0; i < call->count; i++)
        x[i] = (vb_py_operand){names[i], .length = 1, .is_vector = i < ALPHA, .is_read = true, .is_written = i == Y};
    call->operands = x;
    call->most_by_place = call->count;
    if (!vb_py_take_arguments(call, given, NULL) || !choose_types(call) || !vb_py_check_arguments(call))
        return false;
    for (int i = 0; i < call->count; i++)
        if (x[i].kind == VB_PY_ARRAY && !place_array(call, &x[i]))
            return false;
    if (x[OFFSETS].array.size - 1 != p->rows || x[COLUMNS].array.size != x[VALUES].array.size)
        return vb_py_refuse(PyExc_ValueError, call, "the matrix has %lld rows, %zd offsets, %zd columns and %zd values",
                            p->rows, x[OFFSETS].array.size, x[COLUMNS].array.size, x[VALUES].array.size);
    call->n = x[OFFSETS].array.size + x[VALUES].array.size; /* which says whether the call is long */
    call->members = 1;
    return true;
}

/* It may run while an exception is on its way, and can raise none of its own. */
static void release(structure *s)
{
    PyObject *type, *value, *traceback;
    PyErr_Fetch(&type, &value, &traceback);
    vb_py_operand matrix = {.kind = VB_PY_ARRAY, .array = {.device = s->device, .framework = s->framework}};
    if (s->prepared)
        vb_py_run(&(vb_py_call){"Csr", s, &matrix, 1, .device = s->device}, run_release);
    Py_XDECREF(s->framework);
    PyMem_Free(s);
    PyErr_Restore(type, value, traceback);
}

static void destroy_capsule(PyObject *capsule) { release(PyCapsule_GetPointer(capsule, capsule_name)); }

static PyObject *prepare(PyObject *module, PyObject *args)
{
    product p;
    PyObject *arrays, *capsule = NULL;
    if (!PyArg_ParseTuple(args, "LLO!", &p.rows, &p.cols, &PyTuple_Type, &arrays))
        return NULL;
    if (!(p.owner = PyMem_Calloc(1, sizeof *p.owner)))
        return PyErr_NoMemory();
    vb_py_call call = {"Csr", &p, .count = ARRAYS};
    if (take_operands(&call, &p, arrays)) {
        *p.owner = (structure){NULL, Py_NewRef(p.operands[VALUES].array.framework), call.device};
        if (vb_py_run(&call, run_prepare))
            capsule = PyCapsule_New(p.owner, capsule_name, destroy_capsule);
    }
    if (!capsule)
        release(p.owner);
    vb_py_end_call(&call);
    return capsule;
}

static PyObject *multiply(PyObject *module, PyObject *args)
{
    product p;
    PyObject *capsule, *operands;
    if (!PyArg_ParseTuple(args, "OLLO!", &capsule, &p.rows, &p.cols, &PyTuple_Type, &operands) ||
        !(p.owner = PyCapsule_GetPointer(capsule, capsule_name)))
        return NULL;
    vb_py_call call = {"Csr.multiply", &p, .count = OPERANDS};
    const bool ran = take_operands(&call, &p, operands) && vb_py_run(&call, run_multiply);
    vb_py_end_call(&call);
    return ran ? Py_NewRef(Py_None) : NULL;
}

PyMethodDef vb_py_csr_functions[] = {
    {"_csr_prepare", prepare, METH_VARARGS}, {"_csr_multiply", multiply, METH_VARARGS}, {NULL}};
