/* The caller's floating-point flags. CUDA's driver does arithmetic of its own as it waits, and leaves flags behind. */
#ifndef VB_CORE_FLOAT_FLAGS_H
#define VB_CORE_FLOAT_FLAGS_H

#include <fenv.h>

static inline int vb_float_flags(void) { return fetestexcept(FE_ALL_EXCEPT); }

static inline void vb_restore_float_flags(int flags)
{
    const int raised = vb_float_flags() & ~flags;
    if (raised)
        feclearexcept(raised);
}

#endif
