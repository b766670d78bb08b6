/* mdot and maxpy: calls on a list of vectors. */
#ifndef VB_CORE_MANY_CALL_H
#define VB_CORE_MANY_CALL_H

#include "core/planner.h"

/* `call` has k as its rows, y as its second vector, and for the first only the members' stride. */
typedef struct {
    vb_call call;
    const void *xs; /* k addresses, on the host */
    const void *coefs;
} vb_many_call;

vecblas_status vb_run_mdot(vecblas_handle handle, int64_t k, vb_many_call *many);
vecblas_status vb_run_maxpy(vecblas_handle handle, int64_t k, vb_many_call *many);

/* An mdot if the call is `batched`, and otherwise a single reduction, on one piece of the vectors. */
VECBLAS_API vecblas_status vecblas_private_run_across(vecblas_handle handle, vb_many_call *many, const vb_peers *peers);

/* From a member's lowest address to its element 0. */
static inline int64_t vb_bytes_to_first(const vb_call *call)
{
    return call->v[0].inc < 0 && call->n > 1 ? (call->n - 1) * -call->v[0].inc * (int64_t)vb_element_bytes(call->type)
                                             : 0;
}

/* Gives the first operand the address and distance of members that are evenly spaced, and otherwise no address. */
void vb_find_spacing(vb_call *call, char *const *xs);

/* Whether a batch of reductions should be planned by vb_plan_many. */
bool vb_shares_a_vector(const vb_call *call);

/* Plans for as many members from `first` on as a launch can take, and says how many that is. `xs` is needed if they
 * are not evenly spaced. n is positive. */
int64_t vb_plan_many(const vb_request *request, char *const *xs, int64_t first, const vb_device *device, bool to_host,
                     vb_plan *plan);

/* The same for exact sums of any kind. n may be 0. */
int64_t vb_plan_exact(const vb_request *request, char *const *xs, int64_t first, const vb_device *device, bool to_host,
                      vb_plan *plan);

/* What of its lists the plan expects in scratch, in this order. */
typedef struct {
    bool xs, coefs;
} vb_staged;

vb_staged vb_plan_fold(const vb_many_call *many, const vb_scalars *scalars, const vb_device *device, vb_plan *plan);

#endif
