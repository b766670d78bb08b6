/* A routine is a row, which becomes a call record once the arrays have given it a type. */
#ifndef VB_PYTHON_ROUTINE_H
#define VB_PYTHON_ROUTINE_H

#include "python/binding.h"

enum { VB_PY_MOST_PARAMETERS = 5 };

typedef struct {
    const char *name;
    vb_shape shape; /* VB_NONE for a vector */
    bool is_read, is_written;
    bool is_out; /* a reduction's result */
} vb_py_parameter;

typedef struct {
    unsigned mask;
    const char *words;
} vb_py_types;

typedef struct {
    const vb_py_types *types;
    vb_op op, complex_op, real_scalar_op; /* the last is for complex vectors, where the last scalar is real */
    vb_py_parameter parameters[VB_PY_MOST_PARAMETERS];
} vb_py_routine;

extern const vb_py_types vb_py_reals, vb_py_complexes;

/* views.c */
bool vb_py_run_as_formula(vb_py_call *call);
bool vb_py_copy_views(vb_py_call *call); /* each vector that is a view becomes a contiguous copy */

PyObject *vb_py_call_routine(const char *name, const vb_py_routine *row, PyObject *args, PyObject *kwargs);

#endif
