/* What a Python object is: a number, or an array that comes through the buffer protocol or DLPack. */
#include "python/binding.h"
#include "python/dlpack.h"

enum { MOST_KNOWN_CLASSES = 256 }; /* a program may make classes without end, as ctypes does */

const char *const vb_py_type_names[] = {"float32",  "float64", "complex64", "complex128", "float16",
                                        "bfloat16", "bool",    "uint8",     "int32",      "int64"};

static PyObject *frameworks, *known_classes;

bool vb_py_start_arrays(void)
{
    if (known_classes)
        return true;
    frameworks = PyImport_ImportModule("vecblas._frameworks");
    known_classes = frameworks ? PyDict_New() : NULL;
    return known_classes;
}

/* A new reference to what framework_of gives for the class. */
static PyObject *framework_of(PyTypeObject *class)
{
    PyObject *found = PyObject_GetItem(known_classes, (PyObject *)class);
    if (found)
        return found;
    PyErr_Clear();
    if (PyDict_Size(known_classes) >= MOST_KNOWN_CLASSES)
        PyDict_Clear(known_classes);
    found = PyObject_CallMethod(frameworks, "framework_of", "O", class);
    if (found && PyDict_SetItem(known_classes, (PyObject *)class, found) < 0)
        Py_CLEAR(found);
    return found;
}

/* The formats are those of Python's struct module, with PEP 3118's complex ones. */
static int type_of_buffer(const Py_buffer *buffer)
{
    static const struct {
        char format[3];
        int type;
    } types[] = {{"d", VB_D},
                 {"f", VB_S},
                 {"Zd", VB_Z},
                 {"Zf", VB_C},
                 {"e", VB_H},
                 {"?", VECBLAS_TYPE_BOOL},
                 {"B", VECBLAS_TYPE_UINT8},
                 {"i", VECBLAS_TYPE_INT32},
                 {"l", VECBLAS_TYPE_INT32},
                 {"l", VECBLAS_TYPE_INT64},
                 {"q", VECBLAS_TYPE_INT64}};
    const char *format = buffer->format ? buffer->format : "B";
    if (*format && strchr(PY_LITTLE_ENDIAN ? "@=^<" : "@=^>", *format))
        format++;
    for (size_t i = 0; i < sizeof types / sizeof *types; i++)
        if (strcmp(format, types[i].format) == 0 && buffer->itemsize == vb_bytes_of(types[i].type))
            return types[i].type;
    return VB_PY_OTHER_TYPE;
}

static bool refuse_object(const vb_py_call *call, const vb_py_operand *x)
{
    PyObject *what = PyObject_CallMethod(frameworks, "describe_stranger", "O", Py_TYPE(x->object));
    if (what)
        vb_py_refuse(PyExc_TypeError, call, "%s is %U", x->name, what);
    Py_XDECREF(what);
    return false;
}

/* NumPy has no format for the types that other packages add, of which bfloat16 is ours. */
static bool get_buffer(vb_py_operand *x)
{
    vb_py_array *a = &x->array;
    if (PyObject_GetBuffer(x->object, &a->buffer, PyBUF_RECORDS_RO) == 0) {
        a->type = type_of_buffer(&a->buffer);
        return true;
    }
    PyErr_Clear();
    if (PyObject_GetBuffer(x->object, &a->buffer, PyBUF_STRIDED_RO) < 0)
        return false;
    PyObject *name = PyObject_CallMethod(frameworks, "elements_of", "(O)", x->object);
    a->type = name && PyUnicode_CompareWithASCIIString(name, vb_py_type_names[VB_BF]) == 0 ? VB_BF : VB_PY_OTHER_TYPE;
    Py_XDECREF(name);
    return name;
}

static bool look_at_buffer(const vb_py_call *call, vb_py_operand *x)
{
    vb_py_array *a = &x->array;
    if (!PyObject_CheckBuffer(x->object))
        return refuse_object(call, x);
    if (!get_buffer(x))
        return false;
    a->first = a->buffer.buf;
    a->device = VB_PY_HOST;
    a->is_writable = !a->buffer.readonly;
    a->ndim = a->buffer.ndim;
    a->shape = a->buffer.shape;
    a->strides = a->buffer.strides;
    a->strides_are_bytes = true;
    return true;
}

static int type_of_tensor(const dl_tensor *t)
{
    static const uint8_t codes[VB_PY_OTHER_TYPE] = {[VB_S] = DL_FLOAT,
                                                    [VB_D] = DL_FLOAT,
                                                    [VB_C] = DL_COMPLEX,
                                                    [VB_Z] = DL_COMPLEX,
                                                    [VB_H] = DL_FLOAT,
                                                    [VB_BF] = DL_BFLOAT,
                                                    [VECBLAS_TYPE_BOOL] = DL_BOOL,
                                                    [VECBLAS_TYPE_UINT8] = DL_UINT,
                                                    [VECBLAS_TYPE_INT32] = DL_INT,
                                                    [VECBLAS_TYPE_INT64] = DL_INT};
    for (int type = 0; type < VB_PY_OTHER_TYPE; type++)
        if (t->code == codes[type] && t->bits == CHAR_BIT * vb_bytes_of(type) && t->lanes == 1)
            return type;
    return VB_PY_OTHER_TYPE;
}

/* The capsule is only borrowed: left with its name, it frees the tensor itself. */
static const dl_tensor *open_capsule(const vb_py_call *call, vb_py_operand *x, PyObject *export)
{
    vb_py_array *a = &x->array;
    a->capsule = PyObject_CallFunctionObjArgs(export, x->object, NULL);
    if (!a->capsule)
        return NULL;
    if (PyCapsule_IsValid(a->capsule, "dltensor"))
        return PyCapsule_GetPointer(a->capsule, "dltensor");
    const dl_versioned *versioned = PyCapsule_GetPointer(a->capsule, "dltensor_versioned");
    if (!versioned)
        return NULL;
    if (versioned->major != 1) {
        vb_py_refuse(PyExc_BufferError, call, "%s comes in version %u of DLPack, not 1", x->name, versioned->major);
        return NULL;
    }
    a->is_writable = !(versioned->flags & (DL_READ_ONLY | DL_IS_COPIED));
    return &versioned->tensor;
}

static const dl_tensor *exchange(const vb_py_call *call, const vb_py_operand *x, PyObject *capsule, dl_tensor *tensor)
{
    const dl_exchange *api = PyCapsule_GetPointer(capsule, "dlpack_exchange_api");
    if (!api)
        return NULL;
    if (api->major != 1 || !api->describe) {
        vb_py_refuse(PyExc_BufferError, call, "the library of %s cannot describe it in version 1 of DLPack", x->name);
        return NULL;
    }
    return api->describe(x->object, tensor) == 0 ? tensor : NULL;
}

bool vb_py_tell(const vb_py_operand *x, vb_py_hook hook)
{
    PyObject *function = vb_py_hook_of(&x->array, hook);
    if (function == Py_None)
        return true;
    PyObject *answer = PyObject_CallFunctionObjArgs(function, x->object, NULL);
    Py_XDECREF(answer);
    return answer;
}

static bool look_at_tensor(const vb_py_call *call, vb_py_operand *x, PyObject *export)
{
    vb_py_array *a = &x->array;
    dl_tensor described;
    a->is_writable = vb_py_hook_of(a, VB_PY_IS_MUTABLE) == Py_True;
    const dl_tensor *t =
        PyCapsule_CheckExact(export) ? exchange(call, x, export, &described) : open_capsule(call, x, export);
    if (!t)
        return false;
    const bool on_host = t->device_type == DL_CPU || t->device_type == DL_CUDA_HOST;
    const bool on_gpu = t->device_type == DL_CUDA || t->device_type == DL_CUDA_MANAGED;
    if (!on_host && !(on_gpu && t->device_id >= 0 && t->device_id < VB_PY_MOST_GPUS))
        return vb_py_refuse(PyExc_ValueError, call,
                            "%s is on DLPack's device (%d, %d), which is neither the host nor an NVIDIA GPU", x->name,
                            t->device_type, t->device_id);
    a->first = t->data ? (char *)t->data + t->byte_offset : NULL;
    a->type = type_of_tensor(t);
    a->device = on_host ? VB_PY_HOST : t->device_id;
    a->ndim = t->ndim;
    a->shape = t->shape;
    a->strides = t->strides;
    a->strides_are_bytes = false;
    return true;
}

static bool look_at_array(const vb_py_call *call, vb_py_operand *x)
{
    vb_py_array *a = &x->array;
    PyObject *export = vb_py_hook_of(a, VB_PY_EXPORT);
    const bool follows_own_kind = x > call->operands && x[-1].array.framework == a->framework;
    if ((!follows_own_kind && !vb_py_tell(x, VB_PY_CHECK_CALL)) || !vb_py_tell(x, VB_PY_CHECK))
        return false;
    if (!(export == Py_None ? look_at_buffer(call, x) : look_at_tensor(call, x, export)))
        return false;
    if (a->ndim > VB_PY_MOST_AXES)
        return vb_py_refuse(PyExc_ValueError, call, "%s has over %d dimensions", x->name, VB_PY_MOST_AXES);
    a->size = 1;
    for (int axis = 0; axis < a->ndim; axis++)
        a->size *= a->shape[axis];
    for (int axis = 0; axis < a->ndim && a->size && a->strides && a->strides_are_bytes && a->type != VB_PY_OTHER_TYPE;
         axis++)
        if (a->shape[axis] > 1 && a->strides[axis] % vb_bytes_of(a->type))
            return vb_py_refuse(PyExc_ValueError, call,
                                "%s has a stride of %zd bytes, which is no whole number of elements", x->name,
                                a->strides[axis]);
    return true;
}

bool vb_py_look_at(const vb_py_call *call, vb_py_operand *x)
{
    if (!x->object || x->object == Py_None) {
        x->kind = VB_PY_ABSENT;
        return true;
    }
    PyObject *framework = x->array.framework = framework_of(Py_TYPE(x->object));
    if (!framework)
        return false;
    if (framework == (PyObject *)&PyFloat_Type)
        x->kind = VB_PY_REAL;
    else if (framework == (PyObject *)&PyComplex_Type)
        x->kind = VB_PY_COMPLEX;
    else if (framework == (PyObject *)&PyTuple_Type)
        x->kind = VB_PY_SEQUENCE;
    else
        x->kind = VB_PY_ARRAY;
    return x->kind != VB_PY_ARRAY || look_at_array(call, x);
}

void vb_py_let_go(vb_py_operand *x)
{
    if (x->array.buffer.obj)
        PyBuffer_Release(&x->array.buffer);
    Py_CLEAR(x->array.capsule);
    Py_CLEAR(x->array.framework);
    Py_CLEAR(x->object);
}

/* CuPy 14 divides a negative stride by the element's size as an unsigned number. Going back to bytes undoes that. */
int64_t vb_py_stride_of(const vb_py_array *a, int axis)
{
    const int64_t size = vb_bytes_of(a->type);
    if (a->strides)
        return (int64_t)((uint64_t)a->strides[axis] * (uint64_t)(a->strides_are_bytes ? 1 : size)) / size;
    int64_t stride = 1;
    while (++axis < a->ndim)
        stride *= a->shape[axis];
    return stride;
}

bool vb_py_refuse_type(const vb_py_call *call, const vb_py_operand *x, const char *wanted)
{
    PyObject *given = PyObject_CallMethod(frameworks, "elements_of", "(O)", x->object);
    if (given)
        vb_py_refuse(PyExc_TypeError, call, "%s has elements of %S, and must have %s", x->name, given, wanted);
    Py_XDECREF(given);
    return false;
}
