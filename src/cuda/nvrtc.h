/* NVRTC, opened at first use, as the driver is. */
#ifndef VB_CUDA_NVRTC_H
#define VB_CUDA_NVRTC_H

#include "core/error.h"

/* What is used of nvrtc.h, which a toolkit need not have. The tests compare the two. */
typedef struct _nvrtcProgram *vb_nvrtc_program; /* NOLINT(bugprone-reserved-identifier) */
enum { VB_NVRTC_SUCCESS = 0, VB_NVRTC_OUT_OF_MEMORY = 1 };

/* clang-format off */
#define VB_NVRTC_FUNCTIONS(F) \
    F(const char *, nvrtcGetErrorString, unsigned) \
    F(unsigned, nvrtcVersion, int *, int *) \
    F(unsigned, nvrtcGetNumSupportedArchs, int *) \
    F(unsigned, nvrtcGetSupportedArchs, int *) \
    F(unsigned, nvrtcCreateProgram, vb_nvrtc_program *, const char *, const char *, int, const char *const *, \
      const char *const *) \
    F(unsigned, nvrtcCompileProgram, vb_nvrtc_program, int, const char *const *) \
    F(unsigned, nvrtcGetProgramLogSize, vb_nvrtc_program, size_t *) \
    F(unsigned, nvrtcGetProgramLog, vb_nvrtc_program, char *) \
    F(unsigned, nvrtcGetCUBINSize, vb_nvrtc_program, size_t *) \
    F(unsigned, nvrtcGetCUBIN, vb_nvrtc_program, char *) \
    F(unsigned, nvrtcDestroyProgram, vb_nvrtc_program *)
/* clang-format on */

/* Whether there is an NVRTC that compiles for `arch`, such as 90. If not, `why_not` gets the cause. */
bool vb_nvrtc_serves(int arch, char why_not[VB_MESSAGE_BYTES]);

typedef struct {
    char *bytes; /* for the caller to free */
    size_t size;
} vb_cubin;

/* The text may include the kernels' headers. This needs a large stack. Once the process has begun to exit, it
 * succeeds with no bytes. */
vecblas_status vb_nvrtc_compile(const char *routine, const char *text, int arch, vb_cubin *cubin);

#endif
