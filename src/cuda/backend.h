/* The CUDA back end, as the rest of the library sees it. A build without CUDA has all of this too. */
#ifndef VB_CUDA_BACKEND_H
#define VB_CUDA_BACKEND_H

#include "core/backend.h"

extern const vb_backend vb_cuda_backend;

/* Makes the context that a new handle would take current, if none is. Gives its id, or 0. */
unsigned long long vb_cuda_bind_thread(void);

/* Between these, a new handle takes the primary context of the device with that number. */
vecblas_status vb_cuda_push_device(const char *routine, int ordinal);
void vb_cuda_pop_device(void);

/* Whether there is a driver to ask the second question, which does not start CUDA. */
bool vb_cuda_can_tell_memory(void);
bool vb_cuda_is_device_memory(const void *pointer);

#endif
