/* What the example many_odes is raced against: the whole integration as one kernel. */
#ifndef ODES_BY_HAND_H
#define ODES_BY_HAND_H

#include <stdint.h>

/* All on the device. Each system has a row of first, rate and y, and an element of steps. */
typedef struct {
    int64_t count;
    const double *first, *rate;
    double *y, *steps;
} ode_job;

#ifdef __cplusplus
extern "C" {
#endif
/* A system has a warp, or a quarter of one, which repeats less of the step control. */
int hand_odes_by_warps(struct CUstream_st *stream, const ode_job *j);
int hand_odes_by_quarters(struct CUstream_st *stream, const ode_job *j);
#ifdef __cplusplus
}
#endif
#endif
