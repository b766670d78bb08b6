/* Running a call where its arrays lie. Each device has one handle, which all threads share and which is never
 * destroyed. A call runs on a copy of it that has the call's own stream and modes. */
#include "python/binding.h"

#include "api/managed.h"
#include "core/handle.h"
#include "core/layout.h"
#include "cuda/backend.h"

/* A shorter call on the host takes microseconds, and getting the GIL back from another thread takes milliseconds. */
enum { LONG_ELEMENTS = 8192 };

typedef struct {
    struct CUstream_st *stream;
    bool is_unknown; /* to some array's framework, so the call must end before that can use the array again */
} ordering;

typedef vecblas_status (*worker)(vecblas_handle handle, const vb_py_call *call);

vecblas_handle vb_py_host;

static _Atomic(vecblas_handle) gpus[VB_PY_MOST_GPUS];

/* With no lock, which a fork could leave held. */
static vecblas_status make_gpu_handle(const vb_py_call *call)
{
    vecblas_handle made, none = NULL;
    VB_TRY(vb_cuda_push_device(call->name, call->device));
    const vecblas_status status = vecblas_create(&made, VECBLAS_BACKEND_CUDA);
    vb_cuda_pop_device();
    if (status == VB_OK && !atomic_compare_exchange_strong(&gpus[call->device], &none, made))
        vecblas_destroy(made);
    return status;
}

static struct vecblas_context handle_for(const vb_py_call *call, vecblas_handle shared)
{
    struct vecblas_context own = vb_copy_of_handle(shared);
    if (call->device_scalars)
        own.pointer_mode = VECBLAS_POINTER_MODE_DEVICE;
    if (call->exact)
        own.sum_mode = VECBLAS_SUM_MODE_EXACT;
    if (call->formula_mode != VECBLAS_FORMULA_MODE_AUTO) /* which leaves it to the environment */
        own.formula_mode = call->formula_mode;
    return own;
}

static vecblas_status run_on_host(const vb_py_call *call, worker work)
{
    struct vecblas_context own = handle_for(call, vb_py_host);
    if (vb_product_or_most(vb_max(call->n, 1), call->members) < LONG_ELEMENTS)
        return work(&own, call);
    PyThreadState *thread = PyEval_SaveThread();
    const vecblas_status status = work(&own, call);
    PyEval_RestoreThread(thread);
    return status;
}

static vecblas_status work_on_gpu(const vb_py_call *call, ordering order, worker work)
{
    if (!gpus[call->device])
        VB_TRY(make_gpu_handle(call));
    struct vecblas_context own = handle_for(call, gpus[call->device]);
    own.stream = order.stream;
    VB_TRY(work(&own, call));
    return order.is_unknown ? vecblas_private_wait(&own) : VB_OK;
}

/* Any call on a GPU may wait, if only for room in the driver's queue. */
static vecblas_status run_on_gpu(const vb_py_call *call, ordering order, worker work)
{
    PyThreadState *thread = PyEval_SaveThread();
    const vecblas_status status = work_on_gpu(call, order, work);
    PyEval_RestoreThread(thread);
    return status;
}

/* DLPack has put an unknown framework's work ahead of the legacy default stream's, which is both 0 and 1. */
static bool ask_for_stream(const vb_py_array *a, ordering *order)
{
    PyObject *current_stream = vb_py_hook_of(a, VB_PY_STREAM);
    order->stream = NULL;
    if (current_stream == Py_None) {
        order->is_unknown = true;
        return true;
    }
    PyObject *device = PyLong_FromLong(a->device);
    PyObject *answer = device ? PyObject_CallFunctionObjArgs(current_stream, device, NULL) : NULL;
    Py_XDECREF(device);
    if (!answer)
        return false;
    void *stream = PyLong_AsVoidPtr(answer);
    Py_DECREF(answer);
    order->stream = (uintptr_t)stream == 1 ? NULL : stream;
    return stream || !PyErr_Occurred();
}

static bool find_ordering(const vb_py_call *call, ordering *order)
{
    const vb_py_operand *asked = NULL;
    for (const vb_py_operand *x = call->operands; x < call->operands + call->count; x++) {
        if (!vb_py_is_on_gpu(x) || (asked && x->array.framework == asked->array.framework))
            continue;
        const struct CUstream_st *earlier = order->stream;
        if (!ask_for_stream(&x->array, order))
            return false;
        if (asked && order->stream != earlier)
            return vb_py_refuse(PyExc_ValueError, call, "the frameworks of %s and %s have different current streams",
                                asked->name, x->name);
        asked = x;
    }
    return true;
}

static bool note_writes(const vb_py_call *call)
{
    for (const vb_py_operand *x = call->operands; x < call->operands + call->count; x++)
        if (x->is_written && x->kind == VB_PY_ARRAY && !vb_py_tell(x, VB_PY_NOTE_WRITE))
            return false;
    return true;
}

bool vb_py_run(const vb_py_call *call, worker work)
{
    ordering order = {NULL};
    if (!find_ordering(call, &order))
        return false;

    const vecblas_status status = call->device == VB_PY_HOST ? run_on_host(call, work) : run_on_gpu(call, order, work);
    return status == VB_OK ? note_writes(call) : vb_py_raise(status);
}
