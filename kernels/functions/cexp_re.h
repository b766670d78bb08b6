/* The real part of e^(x + iy). For x = +Inf it is infinite even if y has no cosine, as in C's Annex G. */
#ifndef VB_FUNCTIONS_CEXP_RE_H
#define VB_FUNCTIONS_CEXP_RE_H

#include "functions/cexp_size.h"

VB_FN real cexp_re_of(real cosine, real size)
{
    return ((cosine != cosine) & (size > REAL_MAX)) ? size : times_size(cosine, size);
}

#endif
