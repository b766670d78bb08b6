/* The Python package's extension. A call goes through these steps, each of which may refuse it:
 *
 *   arguments.c   gives each argument its place, and finds whether it is a number or an array (arrays.c)
 *   routine.c     or formula.c says which types it wants
 *   shapes.c      orders the arrays' axes, and finds n, the count of members, and if it can, strides and distances
 *   views.c       finds another way for a routine whose kernels need those
 *   handles.c     runs the library's call on the arrays' device and stream
 *
 * A function that gives false or NULL has set an exception. */
#ifndef VB_PYTHON_BINDING_H
#define VB_PYTHON_BINDING_H

#include <Python.h>

#include "core/call.h"
#include "core/error.h"

/* An array's type is a vecblas_type or this. Its device is a GPU's number or the host. */
enum { VB_PY_OTHER_TYPE = VECBLAS_TYPE_INT64 + 1 };
enum { VB_PY_HOST = -1 };
enum { VB_PY_MOST_AXES = 64, VB_PY_MOST_GPUS = 256 };

/* The places in a Framework, of vecblas/_frameworks.py. */
typedef enum {
    VB_PY_CHECK,
    VB_PY_EXPORT,
    VB_PY_IS_MUTABLE,
    VB_PY_STREAM,
    VB_PY_NOTE_WRITE,
    VB_PY_EMPTY,
    VB_PY_CONTIGUOUS,
    VB_PY_CHECK_CALL
} vb_py_hook;

typedef struct {
    char *first; /* element 0 */
    int type, device, ndim;
    bool is_writable;
    int64_t size;
    const int64_t *shape, *strides;
    bool strides_are_bytes; /* rather than elements */

    PyObject *framework;
    PyObject *capsule; /* this, the buffer or else the object itself keeps the memory alive */
    Py_buffer buffer;
} vb_py_array;

typedef enum { VB_PY_ABSENT, VB_PY_REAL, VB_PY_COMPLEX, VB_PY_SEQUENCE, VB_PY_ARRAY } vb_py_kind;

typedef struct {
    /* What is wanted. A scalar is `length` values: 1, or 5 for a rotation's param. */
    const char *name;
    int type, length;
    bool is_vector, is_read, is_written;
    bool is_mentioned; /* it may be given as a number, though nothing reads that */
    bool is_stored;    /* as it is, in the last operand */

    /* What was given. */
    bool is_returned; /* it is `out`, or it is assigned and the caller gave no array for it */
    bool is_shared;   /* by the members, so it lacks their axes */
    bool is_view;     /* inc and dist cannot describe it */
    vb_py_kind kind;
    PyObject *object;
    vb_py_array array;

    /* What the library gets. A scalar that is not an array lies in `value`. */
    void *data;
    int64_t inc, dist;
    union {
        double doubles[VB_SCALAR_REALS];
        float floats[VB_SCALAR_REALS];
        uint8_t byte;
        int32_t int32;
        int64_t int64;
    } value;
} vb_py_operand;

typedef struct {
    const char *name;
    const void *details; /* the routine or the formula */
    vb_py_operand *operands;
    int count, most_by_place;
    bool takes_axis, takes_exact;
    bool counts_places; /* its result depends on each element's index */

    PyObject *axis; /* or NULL */
    bool is_batch, exact, device_scalars;
    vecblas_formula_mode formula_mode;
    int64_t n, members;
    int ndim, batch_ndim;
    const int64_t *shape;          /* the leading vector's */
    uint8_t axes[VB_PY_MOST_AXES]; /* those that number the members, and then a member's, outermost first */
    int device;
} vb_py_call;

static inline bool vb_py_is_complex(int type) { return type == VB_C || type == VB_Z; }
static inline bool vb_py_is_on_gpu(const vb_py_operand *x) { return x->kind == VB_PY_ARRAY && x->array.device >= 0; }
static inline PyObject *vb_py_hook_of(const vb_py_array *a, vb_py_hook hook)
{
    return PyTuple_GetItem(a->framework, hook);
}

/* module.c. `format` is PyErr_Format's. Both give false. */
bool vb_py_refuse(PyObject *exception, const vb_py_call *call, const char *format, ...);
bool vb_py_raise(vecblas_status status);

/* arrays.c */
extern const char *const vb_py_type_names[VB_PY_OTHER_TYPE];
bool vb_py_start_arrays(void);
bool vb_py_tell(const vb_py_operand *x, vb_py_hook hook); /* calls it on the array, unless it is None */
bool vb_py_look_at(const vb_py_call *call, vb_py_operand *x);
void vb_py_let_go(vb_py_operand *x);
int64_t vb_py_stride_of(const vb_py_array *a, int axis); /* in elements */
bool vb_py_refuse_type(const vb_py_call *call, const vb_py_operand *x, const char *wanted);

/* numbers.c, for an operand that is no array */
bool vb_py_take_numbers(const vb_py_call *call, vb_py_operand *x);
PyObject *vb_py_number_of(const vb_py_operand *x);

/* arguments.c. Whether or not the first succeeds, the last must follow it. */
bool vb_py_take_arguments(vb_py_call *call, PyObject *args, PyObject *kwargs);
bool vb_py_check_arguments(vb_py_call *call);
PyObject *vb_py_results(const vb_py_call *call);
void vb_py_end_call(vb_py_call *call);

/* shapes.c */
bool vb_py_lay_out(vb_py_call *call);
bool vb_py_has_views(const vb_py_call *call);
int vb_py_own_axis(const vb_py_call *call, const vb_py_operand *x, int k); /* for the call's k-th, or -1 */
int64_t vb_py_stride_along(const vb_py_call *call, const vb_py_operand *x, int k);

/* handles.c. `work` may run without the GIL. */
extern vecblas_handle vb_py_host;
bool vb_py_run(const vb_py_call *call, vecblas_status (*work)(vecblas_handle handle, const vb_py_call *call));

/* routines.c, csr.c and formula.c */
extern PyMethodDef vb_py_routines[], vb_py_csr_functions[];
extern PyType_Spec vb_py_formula_type;
vecblas_formula vb_py_formula_in(PyObject *formula);
bool vb_py_run_formula(vb_py_call *call, vecblas_formula formula);

#endif
