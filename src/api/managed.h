/* What the SUNDIALS vector needs beyond the public API. The Python package uses the wait too. */
#ifndef VB_API_MANAGED_H
#define VB_API_MANAGED_H

#include <vecblas/core.h>

/* vecblas_malloc, of memory that the host can use too. vecblas_free frees it. A call that touches it waits. */
VECBLAS_API vecblas_status vecblas_private_malloc_managed(vecblas_handle handle, void **ptr, size_t bytes);

/* Which can use that memory: a set of these. */
enum { VB_HANDLE_REACHES = 1, VB_HOST_REACHES = 2 };
VECBLAS_API unsigned vecblas_private_reach(vecblas_handle handle, const void *data);

/* Waits for the handle's stream, unless that is being captured. It leaves any late fault for a later call. */
VECBLAS_API vecblas_status vecblas_private_wait(vecblas_handle handle);

#endif
