/* Brings lists from the host into scratch, where the job's next launch finds them. */
#ifndef VB_CORE_STAGE_H
#define VB_CORE_STAGE_H

#include "core/handle.h"

/* `count` items, `pitch` bytes apart. Their size is a multiple of 4 bytes. */
typedef struct {
    const void *first;
    int64_t count, pitch;
    size_t bytes;
} vb_items;

/* They follow each other there with no gaps. `reader` is told that it is lent scratch. */
vecblas_status vb_stage(vb_job *job, const vb_items *lists, int count, vb_plan *reader);

/* The launch that zeroes so many bytes of counters. */
void vb_plan_clearing(size_t bytes, vb_plan *plan);

#endif
