/* A reduction of one piece of its vectors: it is left unrounded, joins those of the other pieces, and is rounded. */
#include "core/check.h"
#include "core/many_call.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_RESULTS = 500000 }; /* MPI counts a message's bytes in an int */

static vecblas_status check_results(const vb_job *job, const vb_call *call)
{
    vb_region results;
    if (call->rows > MOST_RESULTS)
        return VB_REFUSE(job->routine, "k = %" PRId64 " is past the limit of %d", call->rows, MOST_RESULTS);
    VB_TRY(call->rows ? vb_check_result(job, call, &results) : VB_OK);
    return vb_may_wait(job, "the ranks exchange their results on the host");
}

/* The words have room for the rounded results after them. */
static vecblas_status reduce_piece(vecblas_handle handle, vb_many_call piece, vb_sums *sums, bool *on_device)
{
    vb_call *call = &piece.call;
    vb_job job;
    VB_TRY(vb_begin(handle, call->routine, &job));
    VB_TRY(vb_leave(&job, check_results(&job, call)));
    *on_device = job.device_scalars;
    sums->exact = job.exact && vb_has_path(call->op, VB_PATH_exact);
    call->form = sums->exact ? VB_RESULT_LONG : VB_RESULT_UNFINISHED;
    sums->pitch = (size_t)call->rows * vb_result_bytes(call) / sizeof *sums->words;
    call->result = sums->words = malloc(sums->pitch * sizeof *sums->words + (size_t)(call->rows + 1) * VB_PACK_BYTES);
    if (!sums->words)
        return VB_FAIL(ALLOC_FAILED, call->routine, "no host memory for the unrounded results");
    VB_TRY(call->batched ? vb_run_mdot(handle, call->rows, &piece) : vb_run(handle, call));
    sums->n = call->n;
    return VB_OK;
}

void vb_finish_sums(vecblas_handle handle, const vb_sums *sums, int kind, void *results)
{
    vb_plan plan;
    vb_plan_combine(sums, kind, NULL, results, &plan);
    handle->run_here(&plan);
}

vecblas_status vecblas_private_run_across(vecblas_handle handle, vb_many_call *many, const vb_peers *peers)
{
    vb_call *call = &many->call;
    call->rows = call->batched ? vb_max(call->rows, 0) : 1;
    vb_sums sums = {call->op, call->type, .kinds = 1, .ops = {call->op}, .count = call->rows};
    bool on_device = false;
    const vecblas_status own = reduce_piece(handle, *many, &sums, &on_device);
    vecblas_status status = peers->exchange(peers, own, &sums);
    if (own == VB_OK && status == VB_OK) {
        void *rounded = on_device ? sums.words + sums.pitch : call->result;
        vb_finish_sums(handle, &sums, 0, rounded);
        if (on_device)
            status = vecblas_set_vector(handle, call->rows, vb_result_bytes(call), rounded, 1, call->result, 1);
    }
    free(sums.words);
    return status;
}
