/* A short call's time is all the CPU's. So the usual one is checked and planned in one go, by code that is compiled
 * for its operation and type. */
#ifndef VB_CORE_SHORTCUT_H
#define VB_CORE_SHORTCUT_H

#include "core/call.h"
#include "core/handle.h"

/* For an element-wise call with n and rows positive. It never refuses: false leaves the call to the checks and the
 * planner. */
bool vb_take_shortcut(const vb_job *job, const vb_call *call, vb_plan *plan);

#endif
