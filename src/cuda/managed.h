/* The managed memory of SUNDIALS' vectors. Solvers use it on the host with no warning, straight after a right-hand side
 * has returned, so every call that touches it waits, whichever handle it has. */
#ifndef VB_CUDA_MANAGED_H
#define VB_CUDA_MANAGED_H

#include "core/overlap.h"

/* False if there is no memory. */
bool vb_note_managed(vb_span allocation);

/* Takes any address. */
void vb_forget_managed(const void *allocation);

bool vb_is_managed(const void *data);

#endif
