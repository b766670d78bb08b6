/* A formula on one piece of its vectors. Each pass's reductions join those of the other pieces before the next. */
#include "core/formula_call.h"

#include <stdlib.h>

static vb_sums sums_of(const vb_formula_call *call, int kinds, const vb_pass *pass)
{
    const struct vecblas_formula_code *f = call->formula;
    /* No reduction gives a place, so any piece may count as one element. */
    vb_sums sums = {f->identity, f->type, call->exact, kinds, .count = 1, .n = 1, .words = call->unfinished};
    sums.pitch = (size_t)vb_unfinished_words(call->exact, f->type == VB_D);
    for (int r = 0; r < kinds; r++) {
        const vb_opcode op = vb_reductions_of(pass)[r].op;
        sums.ops[r] = op == VB_STEP_NRM2 ? VB_OP_nrm2 : op == VB_STEP_MAXVAL ? VB_OP_maxval : VB_OP_sum;
    }
    return sums;
}

/* The scratch that a pass has handed on is given back by a launch. */
static vecblas_status give_up(vb_job *job, const vb_formula_call *call, int i, vb_plan *plan, vecblas_status status)
{
    if (job->held) {
        vb_plan_closing(call, i, true, plan);
        vb_launch(job, plan);
    }
    return status;
}

static vecblas_status launch_passes(vb_job *job, const vb_formula_call *call)
{
    const struct vecblas_formula_code *f = call->formula;
    const vb_peers *peers = call->peers;
    uint64_t results[VB_FORMULA_REDUCTIONS] = {0};
    vb_plan plan;
    vb_sums sums = sums_of(call, 0, NULL);
    if (f->passes[0].written || !f->passes[0].reductions) /* nothing may change until every piece is known to be good */
        VB_TRY(peers->exchange(peers, VB_OK, &sums));

    for (int i = 0; i < f->pass_count; i++) {
        const vb_pass *pass = &f->passes[i];
        vb_plan_pass(call, i, &job->handle->device, &plan);
        if (i > 0)
            vb_plan_given(pass - 1, results, &plan);
        vecblas_status status = vb_launch_pass(job, call, i, &plan);
        if (!pass->reductions) /* it is the last */
            return status;
        sums = sums_of(call, pass->reductions, pass);
        if ((status = peers->exchange(peers, status, &sums)) != VB_OK)
            return give_up(job, call, i, &plan, status);
        for (int r = 0; r < pass->reductions; r++)
            vb_finish_sums(job->handle, &sums, r, &results[r]);
    }
    vb_plan_closing(call, f->pass_count - 1, false, &plan);
    vb_plan_given(&f->passes[f->pass_count - 1], results, &plan);
    return vb_launch(job, &plan);
}

vecblas_status vb_launch_passes_across(vb_job *job, vb_formula_call call, vecblas_status checked)
{
    call.unfinished = calloc((size_t)VB_FORMULA_REDUCTIONS * VB_EXACT_WORDS(true), sizeof *call.unfinished);
    if (checked == VB_OK && !call.unfinished)
        checked = VB_FAIL(ALLOC_FAILED, job->routine, "no host memory for the pass's results");
    const vecblas_status status =
        checked == VB_OK ? launch_passes(job, &call) : call.peers->exchange(call.peers, checked, &(vb_sums){0});
    free(call.unfinished);
    return status;
}
