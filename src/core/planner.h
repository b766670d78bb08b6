/* The planner: pure functions from checked arguments to a launch. */
#ifndef VB_CORE_PLANNER_H
#define VB_CORE_PLANNER_H

#include "core/call.h"
#include "core/plan.h"
#include "core/sums.h"

/* A call that has passed its checks. */
typedef struct {
    const vb_call *call;
    unsigned used; /* the vectors that it touches */
    vb_scalars scalars;
    bool textures; /* fetches are wanted */
} vb_request;

/* False if there is nothing to do. */
bool vb_plan_map(const vb_request *request, const vb_device *device, vb_plan *plan);

/* Turns a plan that has run into the launch that must follow it, if there is one. */
bool vb_plan_next(vb_plan *plan);

/* For a call with a scalar for each member. They are `pitch` bytes apart, and staged if `scalars` is NULL. */
void vb_plan_each(const vb_request *request, const void *scalars, int64_t pitch, const vb_device *device,
                  vb_plan *plan);

/* n may be 0. */
void vb_plan_reduce(const vb_request *request, const vb_device *device, bool to_host, vb_plan *plan);

/* Has one kind of the sums take in `later` words, or else finishes it into `results`. */
void vb_plan_combine(const vb_sums *sums, int kind, const uint64_t *later, void *results, vb_plan *plan);

/* For two types that differ. */
void vb_plan_convert(int64_t n, const vb_type types[2], const vb_operand v[2], const vb_device *device, vb_plan *plan);

void vb_plan_scalar(vb_op op, vb_type type, const vb_scalar_arg *arg, vb_plan *plan);

/* These fill in the rest of the argument. */
void vb_plan_csr_entries(vb_op op, vb_type type, bool index64, const vb_csr_arg *arg, const vb_device *device,
                         vb_plan *plan);
void vb_plan_csr_validation(bool index64, const vb_csr_arg *arg, int64_t *result, const vb_device *device,
                            vb_plan *plan);

/* Element 0 of a vector whose lowest address is `data`, if it has one. */
static inline vb_rows vb_rows_from(vb_operand operand, int64_t n, size_t element_bytes)
{
    vb_rows v = {(char *)operand.data, n > 1 ? operand.inc : 1, operand.dist};
    if (v.inc < 0 && v.first)
        v.first -= (n - 1) * v.inc * (int64_t)element_bytes;
    return v;
}

#endif
