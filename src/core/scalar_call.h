/* A routine whose operands are a few scalars, stored as its type's elements are. */
#ifndef VB_CORE_SCALAR_CALL_H
#define VB_CORE_SCALAR_CALL_H

#include "arguments.h"
#include "core/ops.h"

#include <vecblas/vecblas.h>

typedef struct {
    const char *routine;
    vb_op op;
    vb_type type;
    struct {
        const char *name; /* NULL after the last */
        const void *data;
        vb_shape shape;
        bool only_read;
    } operands[VB_MAX_OPERANDS];
} vb_scalar_call;

/* With its scalars on the host it needs no GPU, so it runs on this thread and does not wait. */
vecblas_status vb_run_scalars(vecblas_handle handle, const vb_scalar_call *call);

/* For the drop-in libraries too, which have these in the 16-bit types. */
VECBLAS_API vecblas_status vecblas_private_rotg(const char *routine, vb_op op, vb_type type, vecblas_handle handle,
                                                void *a, void *b, void *c, void *s);
VECBLAS_API vecblas_status vecblas_private_rotmg(const char *routine, vb_op op, vb_type type, vecblas_handle handle,
                                                 void *d1, void *d2, void *x1, const void *y1, void *param);

#endif
