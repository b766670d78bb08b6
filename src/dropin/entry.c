#include "dropin/entry.h"

#include "core/summary.h"

vb_function vb_after_failure(const char *routine, bool served, vecblas_status status)
{
    const vb_function fallback = vb_layer_fallback(routine, served, status);
    if (vb_wants_summary())
        vecblas_private_count(routine, fallback ? VB_PASSED_ON : VB_FAILED);
    if (!fallback)
        vb_layer_report(status);
    return fallback;
}
