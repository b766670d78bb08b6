/* libvecblas_cublas: what the handle-less API of cublas.h keeps in a handle's place. */
#ifndef VB_DROPIN_LEGACY_H
#define VB_DROPIN_LEGACY_H

#include "dropin/linked.h"

/* The handle for the current CUDA context, or NULL. Either way the second must follow: it keeps the call's status for
 * cublasGetError. */
vecblas_handle vb_legacy_begin(vecblas_status *status);
void vb_legacy_end(const char *routine, vecblas_status status);

#endif
