/* The kernels, compiled for the host once per element type. */
#ifndef VB_HOST_H
#define VB_HOST_H

#include "private.h"

#include <fenv.h>

typedef struct {
    void (*run[VB_OP_COUNT][VB_PATH_COUNT])(const vb_plan *plan, bool reverse);
    vb_access (*access)(vb_op op, const vb_scalars *scalars);
    void (*combine)(vb_op op, const vb_piece *pieces, size_t pitch, int count, void *result);
} vb_host_type;

extern const vb_host_type vb_host_s, vb_host_d, vb_host_c, vb_host_z;
extern const vb_host_type *const vb_host_kernels[VB_TYPES];

/* Makes this thread round to nearest, keep subnormals and never trap, as a GPU does. Returns what to restore. */
femode_t vb_use_default_arithmetic(void);

/* Runs a plan here and now. */
void vb_host_run(const vb_plan *plan, bool reverse);

#endif
