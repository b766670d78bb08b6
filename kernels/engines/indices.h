/* Reading the caller's indices. */
#ifndef VB_ENGINES_INDICES_H
#define VB_ENGINES_INDICES_H

#include "arguments.h"
#include "sync.h"

VB_FN int64_t index_at(bool index64, const void *array, int64_t i)
{
    return index64 ? ((const int64_t *)array)[i] : ((const int32_t *)array)[i];
}

/* The member that an index names, from 0. If there is none it is reported, and this is -1. */
VB_FN int64_t member_named(const vb_index_rule *rule, int64_t index, const vb_loan *loan)
{
    const uint64_t member = (uint64_t)index - rule->base;
    if (member < (uint64_t)rule->limit)
        return (int64_t)member;
    vb_raise(&loan->faults[VB_FAULT_INDEX]);
    return -1;
}

#endif
