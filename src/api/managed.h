/* What the SUNDIALS vector needs beyond the public API. The Python package uses the wait too. It includes nothing
 * private, since the build compiles that vector by itself to see whether SUNDIALS is usable. */
#ifndef VB_API_MANAGED_H
#define VB_API_MANAGED_H

#include <vecblas/core.h>

/* vecblas_malloc, of memory that the host can use too. vecblas_free frees it. */
VECBLAS_API vecblas_status vecblas_private_malloc_managed(vecblas_handle handle, void **ptr, size_t bytes);

/* Waits for the handle's stream, unless that is being captured. It leaves the bad input that kernels have met for the
 * caller's vecblas_synchronize to report. */
VECBLAS_API vecblas_status vecblas_private_wait(vecblas_handle handle);

#endif
