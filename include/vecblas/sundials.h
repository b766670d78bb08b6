/* A vector for SUNDIALS 7 in double precision. Link libvecblas_sundials.
 *
 * Its elements lie in the memory of the handle's back end, where N_VGetDeviceArrayPointer finds them, and its work goes
 * to the handle's stream. Clones share the handle, which must outlive them all. Failures go to the context's error
 * handlers, and these constructors then return NULL. */
#ifndef VECBLAS_SUNDIALS_H
#define VECBLAS_SUNDIALS_H

#include "vecblas.h"

#include <sundials/sundials_nvector.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Its elements start as NaN, as a clone's do. */
VECBLAS_API N_Vector N_VNew_Vecblas(sunindextype length, vecblas_handle handle, SUNContext sunctx);

/* The same in managed memory, which its clones have too, so that N_VGetArrayPointer works on a GPU. That call, every
 * operation on such a vector and every vecblas call on its elements waits for the handle's stream. */
VECBLAS_API N_Vector N_VNewManaged_Vecblas(sunindextype length, vecblas_handle handle, SUNContext sunctx);

/* Over memory that stays the caller's. */
VECBLAS_API N_Vector N_VMake_Vecblas(sunindextype length, sunrealtype *data, vecblas_handle handle, SUNContext sunctx);

#ifdef __cplusplus
}
#endif
#endif
