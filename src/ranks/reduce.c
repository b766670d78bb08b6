/* A reduction, or mdot, across ranks. */
#include "reduce/reduce.h"
#include "lists/lists.h"
#include "ranks/ranks.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_RESULTS = 500000 }; /* MPI counts a message's bytes in an int */

/* A result for the device is rounded into `spare` first. */
static vecblas_status reduce_and_join(vb_job *job, vb_sums *sums, void *spare)
{
    VB_TRY(vb_exchange_sums(job, vb_launch_reductions(job), sums));
    if (sums->count == 0)
        return VB_OK;
    vb_finish_sums(sums, 0, job->device_scalars ? spare : job->result);
    const size_t bytes = (size_t)sums->count * vb_result_bytes(vb_ops[job->call->op], job->call);
    return job->device_scalars ? vb_copy_now(job, job->result, spare, bytes) : VB_OK;
}

static vecblas_status reduce_piece(vb_job *job)
{
    const vb_call *call = job->call;
    VB_TRY(vb_may_wait(job, VB_WHY_RANKS_WAIT));
    const size_t words = (size_t)call->rows * vb_unfinished_bytes(job) / sizeof(uint64_t);
    job->unfinished = malloc(words * sizeof(uint64_t) + (size_t)(call->rows + 1) * VB_PACK_BYTES);
    if (!job->unfinished)
        return VB_FAIL(ALLOC_FAILED, job->routine, "no host memory for the unrounded results");
    vb_sums sums = {call->op, call->type, vb_is_exact(job), 1, {call->op}, call->rows, words, call->n, job->unfinished};
    const vecblas_status status = reduce_and_join(job, &sums, job->unfinished + words);
    free(job->unfinished);
    return status;
}

static vecblas_status reduction(vb_job *job)
{
    VB_TRY(vb_check_routine(job));
    return reduce_piece(job);
}

static vecblas_status mdot(vb_job *job)
{
    if (job->call->rows > MOST_RESULTS)
        return VB_REFUSE(job->routine, "k = %" PRId64 " is past the limit of %d", job->call->rows, MOST_RESULTS);
    VB_TRY(vb_check_mdot(job));
    return reduce_piece(job);
}

vecblas_status vecblas_private_reduce_across(vecblas_handle handle, vb_call *call)
{
    return vb_run(handle, call, reduction);
}
vecblas_status vecblas_private_mdot_across(vecblas_handle handle, vb_call *call)
{
    return vb_run_many(handle, *call, mdot);
}
