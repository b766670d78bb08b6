/* The class Formula. */
#include "python/binding.h"

#include "formula/formula.h"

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
    const bool is_back_ends =
        call->device == VB_PY_HOST ? call->members > 1 && (x->dist || x->is_written) : vb_py_is_on_gpu(x);
    return is_back_ends ? VECBLAS_ROLE_DEVICE_SCALAR : VECBLAS_ROLE_HOST_SCALAR;
}

/* A thread's stack may be too small for a call's operands. */
typedef struct {
    vecblas_formula formula;
    vecblas_operand *for_library;
    vb_py_operand operands[];
} call_memory;

static vecblas_status apply(vecblas_handle handle, const vb_py_call *call)
{
    const call_memory *memory = call->details;
    for (int i = 0; i < call->count; i++) {
        const vb_py_operand *x = &call->operands[i];
        memory->for_library[i] = (vecblas_operand){x->data, x->type, role_of(call, x), x->inc, x->dist};
    }
    return vecblas_formula_apply(handle, memory->formula, call->n, call->members, call->count, memory->for_library);
}

static PyObject *run(formula_object *self, PyObject *args, PyObject *kwargs)
{
    const struct vecblas_formula_code *f = self->formula;
    call_memory *memory =
        PyMem_Malloc(sizeof *memory + (size_t)f->parameter_count * (sizeof(vb_py_operand) + sizeof(vecblas_operand)));
    if (!memory)
        return PyErr_NoMemory();
    vb_py_operand *operands = memory->operands;
    *memory = (call_memory){self->formula, (vecblas_operand *)(operands + f->parameter_count)};
    for (int i = 0; i < f->parameter_count; i++) {
        const vecblas_parameter *p = &f->declared[i];
        operands[i] = (vb_py_operand){
            p->name, (int)p->type, 1, p->is_vector, p->is_read, p->is_written, f->parameters[i].is_mentioned};
    }
    vb_py_call call = {
        .name = "Formula",
        .details = memory,
        .operands = operands,
        .count = f->parameter_count,
        .most_by_place = f->parameter_count,
        .takes_axis = true,
        .counts_places = f->uses_index || (f->kinds & VB_KIND_ARGMAX),
        .exact = self->exact,
        .formula_mode = self->mode,
    };
    const bool ran = vb_py_take_arguments(&call, args, kwargs) && vb_py_check_arguments(&call) &&
                     vb_py_lay_out(&call) && vb_py_run(&call, apply);
    PyObject *results = ran ? vb_py_results(&call) : NULL;
    vb_py_end_call(&call);
    PyMem_Free(memory);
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
                  "their declarations. With axis=, the formula runs on each vector along that axis.\n\n"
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
