/* Reductions: one, a batch, or many with one vector. */
#ifndef VB_REDUCE_REDUCE_H
#define VB_REDUCE_REDUCE_H

#include "core/launch.h"
#include "core/layout.h"

vecblas_status vb_reduce(vecblas_handle handle, vb_call *call);

/* For a job that has passed its checks. n and rows may be 0. If its first vector has no address, the call's details
 * are the members' addresses. */
vecblas_status vb_launch_reductions(vb_job *job);

/* The planners. The last two count members. */
bool vb_plan_reduce(const vb_job *job, vb_plan *plan);
bool vb_plan_many(const vb_job *job, vb_plan *plan);
bool vb_plan_exact(const vb_job *job, vb_plan *plan);

static inline bool vb_is_exact(const vb_job *job) { return job->exact && vb_has_path(job->call->op, VB_PATH_exact); }

/* Of a row's result before it is rounded. */
static inline size_t vb_unfinished_bytes(const vb_job *job)
{
    const vb_type type = job->call->type;
    const size_t sum_bytes = VB_EXACT_WORDS(vb_real_bytes(type) == sizeof(double)) * sizeof(int64_t);
    return vb_is_exact(job) ? vb_shape_bytes(vb_ops[job->call->op]->result, type, sum_bytes) : sizeof(vb_partial);
}

static inline size_t vb_delivered_bytes(const vb_job *job)
{
    return job->unfinished ? vb_unfinished_bytes(job) : vb_result_bytes(vb_ops[job->call->op], job->call);
}

static inline char *vb_delivered_to(const vb_job *job)
{
    return job->unfinished ? (char *)job->unfinished : job->result;
}
static inline bool vb_delivers_to_host(const vb_job *job) { return job->unfinished || !job->device_scalars; }

/* Completes the plan for the layout's rows, which are the call's next. */
static inline void vb_plan_delivery(const vb_job *job, const vb_layout *l, vb_plan *p)
{
    p->elements = vb_product_or_most(l->n, l->rows);
    p->may_count = true;
    p->to_host = vb_delivers_to_host(job);
    p->result = vb_delivered_to(job) + (size_t)p->done * vb_delivered_bytes(job);
    p->result_bytes = (size_t)l->rows * vb_delivered_bytes(job);
    p->done += l->rows;
    p->has_next = p->done < job->call->rows;
}

/* Fills in the addresses of the layout's rows, from member `first` on, for a first vector that has none. */
static inline void vb_list_members(const vb_job *job, const vb_layout *l, int64_t first, vb_list *list)
{
    char *const *xs = job->call->details;
    for (int64_t j = 0; j < l->rows; j++)
        list->first[j] = xs[first + j] + vb_bytes_to_first(l->n, l->v[0].inc, l->size);
}

/* The order of a reduction's additions, which engines/reduce.h describes. */
typedef struct {
    int lane_bits;
    int64_t tile, parts;
} vb_order;

static inline vb_order vb_order_of(int64_t packs, int lane_packs)
{
    const int64_t lanes = vb_max(vb_shift_up(packs, lane_packs), vb_min(packs, VB_MIN_LANES));
    const int lane_bits = vb_ceil_log2(vb_min(lanes, VB_BLOCK));
    const int64_t tile = lane_packs << lane_bits;
    return (vb_order){lane_bits, tile, vb_max(1, vb_min(vb_shift_up(packs, tile), VB_MAX_PARTS))};
}

/* All of a reduction's argument that does not depend on the grid. */
void vb_order_rows(const vb_job *job, const vb_layout *l, vb_reduce_arg *a);

/* The inputs that are the very vector that is written. */
uint8_t vb_aliases_of_output(const vb_layout *l);

/* What the addresses of some members have in common. They are x's, or if that has none, `count` in xs. */
typedef struct {
    uintptr_t any; /* every bit that is set in one */
    bool across;   /* they lie side by side, as a row-major matrix's columns do */
} vb_spacing;

vb_spacing vb_spacing_of(const vb_rows *x, char *const *xs, int64_t count, int64_t size);

#endif
