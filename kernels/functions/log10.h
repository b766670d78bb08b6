/* log x / log 10. */
#ifndef VB_FUNCTIONS_LOG10_H
#define VB_FUNCTIONS_LOG10_H

#include "functions/log.h"

VB_FN real log10_of(real x) { return log_times(twin_of(INVERSE_LN10_HIGH, INVERSE_LN10_LOW), x); }

#endif
