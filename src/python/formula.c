/* The class Formula. */
#include "python/binding.h"

#include "core/layout.h"
#include "formula/run.h"

#include <structmember.h>

typedef struct {
    PyObject base;
    vecblas_formula formula;
    PyObject *source;
    vecblas_formula_mode mode;
    int exact;
} formula_object;

static PyObject *create(PyTypeObject *class, PyObject *args, PyObject *kwargs)
{
    static char *names[] = {"source", "compile", "exact", NULL};
    const char *source;
    PyObject *compile = Py_None;
    int exact = false;
    if (!PyArg_ParseTupleAndKeywords(args, kwargs, "s|$Op:Formula", names, &source, &compile, &exact))
        return NULL;
    const int compiles = PyObject_IsTrue(compile);
    if (compiles < 0)
        return NULL;
    formula_object *self = (formula_object *)PyType_GenericAlloc(class, 0);
    if (!self)
        return NULL;
    self->mode = compiles ? VECBLAS_FORMULA_MODE_COMPILED : VECBLAS_FORMULA_MODE_INTERPRETED;
    if (compile == Py_None)
        self->mode = VECBLAS_FORMULA_MODE_AUTO;
    self->exact = exact;
    const vecblas_status status = vecblas_formula_create(&self->formula, source);
    if (status == VB_OK || vb_py_raise(status))
        self->source = PyUnicode_FromString(source);
    if (!self->source)
        Py_CLEAR(self);
    return (PyObject *)self;
}

static void destroy(formula_object *self)
{
    PyTypeObject *class = Py_TYPE(&self->base);
    vecblas_formula_destroy(self->formula);
    Py_XDECREF(self->source);
    PyObject_Free(self);
    Py_DECREF(class);
}

/* On the host, a scalar for each member is the back end's. */
static vecblas_role role_of(const vb_py_call *call, const vb_py_operand *x)
{
    if (x->is_vector)
        return VECBLAS_ROLE_VECTOR;
    const bool is_back_ends = call->device == VB_PY_HOST ? call->members > 1 && !x->is_shared : vb_py_is_on_gpu(x);
    return is_back_ends ? VECBLAS_ROLE_DEVICE_SCALAR : VECBLAS_ROLE_HOST_SCALAR;
}

/* What the library gets. It lies on the heap, since a thread's stack may be too small. */
typedef struct {
    vecblas_formula formula;
    int count;
    vecblas_operand operands[VB_FORMULA_ARGUMENTS];
    int64_t shape[VB_PY_MOST_AXES], strides[];
} arguments;

static vecblas_status apply(vecblas_handle handle, const vb_py_call *call)
{
    const arguments *a = call->details;
    if (!vb_py_has_views(call))
        return vecblas_formula_apply(handle, a->formula, call->n, call->members, a->count, a->operands);
    return vb_apply_to_arrays(handle, call->name, a->formula,
                              (vb_axes){call->ndim, call->batch_ndim, a->shape, a->strides}, a->count, a->operands);
}

/* Gives its lowest address. */
static char *list_strides(const vb_py_call *call, const vb_py_operand *x, int64_t *strides)
{
    char *lowest = x->kind == VB_PY_ARRAY ? x->array.first : x->data;
    for (int k = 0; k < call->ndim; k++) {
        strides[k] = vb_py_stride_along(call, x, k);
        if (strides[k] < 0 && x->array.size)
            lowest -= vb_bytes_to_first(call->shape[call->axes[k]], strides[k], vb_bytes_of(x->type));
    }
    return lowest;
}

/* A rotation's param is five scalars. */
bool vb_py_run_formula(vb_py_call *call, vecblas_formula formula)
{
    const bool has_views = vb_py_has_views(call);
    arguments *a = PyMem_Malloc(sizeof *a + (size_t)(formula->parameter_count * call->ndim) * sizeof *a->strides);
    if (!a)
        return PyErr_NoMemory();
    a->formula = formula;
    a->count = 0;
    for (int k = 0; k < call->ndim; k++)
        a->shape[k] = call->shape[call->axes[k]];
    for (const vb_py_operand *x = call->operands; x < call->operands + call->count; x++) {
        for (int i = 0; i < x->length; i++, a->count++) {
            char *data = has_views ? list_strides(call, x, a->strides + a->count * call->ndim) : x->data;
            a->operands[a->count] = (vecblas_operand){i ? data + i * vb_bytes_of(x->type) : data, x->type,
                                                      role_of(call, x), x->inc, x->dist};
        }
    }
    call->details = a;
    const bool ran = vb_py_run(call, apply);
    PyMem_Free(a);
    return ran;
}

vecblas_formula vb_py_formula_in(PyObject *formula) { return ((formula_object *)formula)->formula; }

static PyObject *run(formula_object *self, PyObject *args, PyObject *kwargs)
{
    const struct vecblas_formula_code *f = self->formula;
    vb_py_operand *operands = PyMem_Malloc((size_t)f->parameter_count * sizeof *operands);
    if (!operands)
        return PyErr_NoMemory();
    for (int i = 0; i < f->parameter_count; i++) {
        const vecblas_parameter *p = &f->declared[i];
        operands[i] = (vb_py_operand){
            p->name, (int)p->type, 1, p->is_vector, p->is_read, p->is_written, f->parameters[i].is_mentioned};
    }
    vb_py_call call = {
        .name = "Formula",
        .operands = operands,
        .count = f->parameter_count,
        .most_by_place = f->parameter_count,
        .takes_axis = true,
        .counts_places = f->uses_index || (f->kinds & VB_KIND_ARGMAX),
        .exact = self->exact,
        .formula_mode = self->mode,
    };
    const bool ran = vb_py_take_arguments(&call, args, kwargs) && vb_py_check_arguments(&call) &&
                     vb_py_lay_out(&call) && vb_py_run_formula(&call, self->formula);
    PyObject *results = ran ? vb_py_results(&call) : NULL;
    vb_py_end_call(&call);
    PyMem_Free(operands);
    return results;
}

static PyObject *represent(formula_object *self)
{
    static const char *const modes[] = {[VECBLAS_FORMULA_MODE_INTERPRETED] = ", compile=False",
                                        [VECBLAS_FORMULA_MODE_COMPILED] = ", compile=True",
                                        [VECBLAS_FORMULA_MODE_AUTO] = ""};
    return PyUnicode_FromFormat("Formula(%R%s%s)", self->source, modes[self->mode], self->exact ? ", exact=True" : "");
}

/* For pickle and copy. */
static PyObject *arguments_of_create(PyObject *object, PyObject *unused)
{
    const formula_object *self = (formula_object *)object;
    PyObject *compile = self->mode == VECBLAS_FORMULA_MODE_COMPILED ? Py_True : Py_False;
    return Py_BuildValue("(O){sOsi}", self->source, "compile",
                         self->mode == VECBLAS_FORMULA_MODE_AUTO ? Py_None : compile, "exact", self->exact);
}

static PyMethodDef methods[] = {{"__getnewargs_ex__", arguments_of_create, METH_NOARGS}, {NULL}};
static PyMemberDef members[] = {{"source", T_OBJECT_EX, offsetof(formula_object, source), READONLY, "The text."},
                                {NULL}};

PyDoc_STRVAR(doc, "Formula(source, *, compile=None, exact=False)\n--\n\n"
                  "A few lines of C-like arithmetic on arrays, run in as few passes over memory as they allow.\n\n"
                  "Call it with the declared arguments, by place or by name. Arrays change in place. An assigned\n"
                  "scalar is returned unless an array was passed for it; several come as a tuple, in the order of\n"
                  "their declarations. With axis=, the formula runs on each vector along that axis, or those axes.\n\n"
                  "On a GPU, the first call builds kernels if NVRTC can. compile=True insists on that, and\n"
                  "compile=False interprets. exact=True makes sums exact.\n\n"
                  ">>> halve = Formula('double x[], total; total = sum(x); x /= 2;')\n"
                  ">>> halve(array.array('d', [1, 2]))\n"
                  "3.0");

static PyType_Slot slots[] = {
    {Py_tp_new, create},      {Py_tp_dealloc, destroy}, {Py_tp_call, run},        {Py_tp_repr, represent},
    {Py_tp_methods, methods}, {Py_tp_members, members}, {Py_tp_doc, (void *)doc}, {0}};

PyType_Spec vb_py_formula_type = {"vecblas.Formula", sizeof(formula_object), 0,
                                  Py_TPFLAGS_DEFAULT | Py_TPFLAGS_IMMUTABLETYPE, slots};
