/* Merging and rounding the pieces' sums, on the host. */
#include "core/float_flags.h"
#include "ranks/ranks.h"

/* Has one kind take in `later` words, or else finishes it into `results`. */
static void combine(const vb_sums *sums, int kind, const uint64_t *later, void *results)
{
    const vb_op op = sums->ops[kind];
    const size_t at = (size_t)kind * sums->pitch;
    const size_t bytes = vb_shape_bytes(vb_ops[op]->result, sums->type, vb_real_bytes(sums->type));
    vb_plan plan;
    vb_start_plan(&plan, op, sums->type, VB_PATH_combine, 1, 1);
    plan.result = results;
    plan.arg.combine = (vb_combine_arg){
        .own = sums->words + at,
        .later = later ? later + at : NULL,
        .count = sums->count,
        .n = sums->n,
        .result_words = (uint8_t)(bytes / sizeof(uint32_t)),
        .exact = sums->exact,
    };
    sums->handle->run_here(&plan);
}

static void merge(vb_sums *sums, const uint64_t *later, int64_t n)
{
    for (int kind = 0; kind < sums->kinds && n > 0; kind++)
        combine(sums, kind, later, NULL);
    sums->n += n;
}

vecblas_status vb_exchange_sums(const vb_job *job, vecblas_status own, vb_sums *sums)
{
    sums->merge = merge;
    sums->handle = job->handle;
    const int flags = vb_float_flags();
    const vecblas_status status = job->call->ranks->exchange(job->call->ranks, own, sums);
    vb_restore_float_flags(flags);
    return status;
}

void vb_finish_sums(const vb_sums *sums, int kind, void *results) { combine(sums, kind, NULL, results); }
