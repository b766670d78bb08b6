/* What the small timed programs share. */
#ifndef PROGRAM_H
#define PROGRAM_H

#include <cublas_v2.h>
#include <cuda_runtime_api.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define MUST(call) ((call) ? fprintf(stderr, "failed: %s\n", #call), exit(1) : (void)0)

static inline double seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

#endif
