/* A GPU rounds to nearest, keeps subnormals, never traps and has no flags. Between these two, nor does this thread
 * seem to. */
#ifndef VB_HOST_ARITHMETIC_H
#define VB_HOST_ARITHMETIC_H

#ifdef __x86_64__
#include <xmmintrin.h>

/* The kernels use only SSE, and saving the x87's state too would take longer than a short call. */
typedef unsigned vb_arithmetic;

static inline vb_arithmetic vb_use_gpu_arithmetic(void)
{
    const unsigned callers = _mm_getcsr();
    if ((callers & ~_MM_EXCEPT_MASK) != _MM_MASK_MASK)
        _mm_setcsr(_MM_MASK_MASK);
    return callers;
}

static inline void vb_restore_arithmetic(const vb_arithmetic *callers)
{
    if (_mm_getcsr() != *callers)
        _mm_setcsr(*callers);
}

#else
#include <fenv.h>

typedef fenv_t vb_arithmetic;

static inline vb_arithmetic vb_use_gpu_arithmetic(void)
{
    fenv_t callers;
    fegetenv(&callers);
    fesetenv(FE_DFL_ENV);
    return callers;
}

static inline void vb_restore_arithmetic(const vb_arithmetic *callers) { fesetenv(callers); }

#endif

#endif
