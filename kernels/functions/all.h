/* Any function, chosen at run time. */
#ifndef VB_FUNCTIONS_ALL_H
#define VB_FUNCTIONS_ALL_H

#include "functions/acos.h"
#include "functions/atan2.h"
#include "functions/ceil.h"
#include "functions/cexp_im.h"
#include "functions/cexp_re.h"
#include "functions/clog_re.h"
#include "functions/cos.h"
#include "functions/cosh.h"
#include "functions/csqrt_larger.h"
#include "functions/csqrt_smaller.h"
#include "functions/erf.h"
#include "functions/erfc.h"
#include "functions/fmod.h"
#include "functions/hypot.h"
#include "functions/list.h"
#include "functions/log10.h"
#include "functions/log1p.h"
#include "functions/log2.h"
#include "functions/pow.h"
#include "functions/sin.h"
#include "functions/sinh.h"
#include "functions/tan.h"
#include "functions/tanh.h"
#include "functions/trunc.h"

VB_FN bool always(real a, real b) { return true; }

#define APPLY_1(function, a, b) function(a)
#define APPLY_2(function, a, b) function(a, b)
#define FUNCTION_CASE(name, operands, ...) \
    case VB_FUNCTION_##name: return APPLY_##operands(name##_of, a, b);

/* One copy serves a whole kernel. */
VB_RARE real call_function(vb_function which, real a, real b)
{
    switch (which) {
        VB_FUNCTIONS(FUNCTION_CASE)
    case VB_FUNCTION_COUNT: break;
    }
    return a;
}

#endif
