/* The module vecblas._core: its start, its exceptions, and the functions that compute nothing. */
#include "python/binding.h"

#define TEXT(macro) #macro
#define VERSION(major, minor, patch) TEXT(major) "." TEXT(minor) "." TEXT(patch)

bool vb_py_refuse(PyObject *exception, const vb_py_call *call, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    PyObject *cause = PyUnicode_FromFormatV(format, args);
    va_end(args);
    if (cause)
        PyErr_Format(exception, "%s: %U", call->name, cause);
    Py_XDECREF(cause);
    return false;
}

bool vb_py_raise(vecblas_status status)
{
    PyObject *exception = PyExc_RuntimeError;
    if (status == VECBLAS_STATUS_INVALID_VALUE)
        exception = PyExc_ValueError;
    if (status == VECBLAS_STATUS_ALLOC_FAILED)
        exception = PyExc_MemoryError;
    PyErr_Format(exception, "%s", vecblas_last_error());
    return false;
}

static PyObject *set_num_threads(PyObject *module, PyObject *args)
{
    int threads;
    if (!PyArg_ParseTuple(args, "i:set_num_threads", &threads))
        return NULL;
    const vecblas_status status = vecblas_set_num_threads(vb_py_host, threads);
    return status == VB_OK || vb_py_raise(status) ? Py_NewRef(Py_None) : NULL;
}

static PyObject *get_num_threads(PyObject *module, PyObject *unused)
{
    int threads;
    const vecblas_status status = vecblas_get_num_threads(vb_py_host, &threads);
    return status == VB_OK || vb_py_raise(status) ? PyLong_FromLong(threads) : NULL;
}

static vecblas_status wait_for_stream(vecblas_handle handle, const vb_py_call *call)
{
    return vecblas_synchronize(handle);
}

static PyObject *synchronize(PyObject *module, PyObject *args)
{
    vb_py_operand x = {"x", .is_vector = true};
    vb_py_call call = {"synchronize", .operands = &x, .count = 1, .most_by_place = 1};
    bool waited = vb_py_take_arguments(&call, args, NULL);
    call.device = x.array.device;
    waited = waited && vb_py_run(&call, wait_for_stream);
    vb_py_end_call(&call);
    return waited ? Py_NewRef(Py_None) : NULL;
}

static PyMethodDef functions[] = {
    {"set_num_threads", set_num_threads, METH_VARARGS,
     "set_num_threads(threads, /)\n--\n\nSets the most threads that a call on the host may use. Results do not depend "
     "on it."},
    {"get_num_threads", get_num_threads, METH_NOARGS,
     "get_num_threads()\n--\n\nReturns that number: 1 at first, or the environment's VECBLAS_NUM_THREADS."},
    {"synchronize", synchronize, METH_VARARGS,
     "synchronize(x, /)\n--\n\nWaits for the current stream of the array's framework and device."},
    {NULL},
};

/* What the module keeps, such as the classes that it knows, is the process's. It starts again at a reload. */
static int start(PyObject *module)
{
    if (PyInterpreterState_GetID(PyInterpreterState_Get()) != 0) {
        PyErr_SetString(PyExc_ImportError, "vecblas can be imported only in the main interpreter");
        return -1;
    }
    const vecblas_status status = vb_py_host ? VB_OK : vecblas_create(&vb_py_host, VECBLAS_BACKEND_HOST);
    if (!(status == VB_OK || vb_py_raise(status)) || !vb_py_start_arrays())
        return -1;
    PyObject *formula = PyType_FromSpec(&vb_py_formula_type);
    const bool failed =
        !formula || PyModule_AddObjectRef(module, "Formula", formula) < 0 ||
        PyModule_AddFunctions(module, vb_py_routines) < 0 || PyModule_AddFunctions(module, vb_py_csr_functions) < 0 ||
        PyModule_AddStringConstant(module, "__version__",
                                   VERSION(VECBLAS_VERSION_MAJOR, VECBLAS_VERSION_MINOR, VECBLAS_VERSION_PATCH)) < 0;
    Py_XDECREF(formula);
    return failed ? -1 : 0;
}

static PyModuleDef_Slot slots[] = {
    {Py_mod_exec, start},
#ifdef Py_GIL_DISABLED
    {Py_mod_gil, Py_MOD_GIL_NOT_USED},
#endif
    {0},
};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "vecblas._core", NULL, 0, functions, slots};

PyMODINIT_FUNC PyInit__core(void); /* NOLINT(bugprone-reserved-identifier) */
PyMODINIT_FUNC PyInit__core(void) { return PyModuleDef_Init(&definition); }
