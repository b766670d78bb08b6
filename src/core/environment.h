/* The environment's switches. */
#ifndef VB_ENVIRONMENT_H
#define VB_ENVIRONMENT_H

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

static inline bool vb_variable_is(const char *name, const char *wanted)
{
    const char *value = getenv(name);
    return strcmp(value ? value : "", wanted) == 0;
}

static inline bool vb_flag_is_set(const char *name) { return !vb_variable_is(name, "") && !vb_variable_is(name, "0"); }

static inline bool vb_wants_summary(void) { return vb_variable_is("VECBLAS_TRACE", "summary"); }
static inline bool vb_wants_formulas(void) { return vb_variable_is("VECBLAS_TRACE", "formulas"); }
static inline bool vb_wants_trace(void) { return vb_flag_is_set("VECBLAS_TRACE") && !vb_wants_summary(); }

#endif
