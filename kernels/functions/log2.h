/* log x / log 2. */
#ifndef VB_FUNCTIONS_LOG2_H
#define VB_FUNCTIONS_LOG2_H

#include "functions/log.h"

VB_FN real log2_of(real x) { return log_times(twin_of(INVERSE_LN2_HIGH, INVERSE_LN2_LOW), x); }

#endif
