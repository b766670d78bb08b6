/* Routines whose operands are a few scalars, stored as their type's elements are. */
#ifndef VB_SCALARS_SCALARS_H
#define VB_SCALARS_SCALARS_H

#include "core/call.h"

/* rotg or rotmg, with its operands in the order of its signature. With those on the host it needs no GPU, so it runs on
 * this thread and does not wait. */
vecblas_status vb_make_rotation(vecblas_handle handle, vb_call *call);

vecblas_status vb_record_conditional(vecblas_handle handle, const char *routine, vb_op op, vb_type type,
                                     unsigned long long conditional, const void *value);

#endif
