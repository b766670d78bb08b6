/* What keeps NVRTC from harming the process that it is loaded into. */
#ifndef VB_CUDA_NVRTC_GUARD_H
#define VB_CUDA_NVRTC_GUARD_H

#include <fenv.h>
#include <signal.h>
#include <stdbool.h>

typedef struct {
    sigset_t signals;
    fenv_t arithmetic;
} vb_thread_state;

/* These go round every use of NVRTC, and round loading it. The first gives false once the process has begun to exit. */
bool vb_enter_nvrtc(vb_thread_state *callers);
void vb_leave_nvrtc(const vb_thread_state *callers, bool is_loaded);

#endif
