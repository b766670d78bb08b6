/* A formula across ranks. Each pass's reductions join those of the other pieces before the next. */
#include "formula/run.h"
#include "ranks/ranks.h"

#include <stdlib.h>

static vb_op op_of(vb_sum_kind kind)
{
    switch (kind) {
    case VB_KIND_NORM: return VB_OP_nrm2;
    case VB_KIND_HIGHEST: return VB_OP_maxval;
    case VB_KIND_ARGMAX: return VB_OP_argmax;
    case VB_KIND_COUNT: return VB_OP_count;
    case VB_KIND_SUM: break;
    }
    return VB_OP_sum;
}

static vb_sums no_sums(const vb_job *job)
{
    const struct vecblas_formula_code *f = vb_formula_of(job);
    const size_t pitch = (size_t)vb_unfinished_words(job->exact, f->type == VB_D);
    return (vb_sums){f->identity, f->type, job->exact, .count = 1, pitch, .n = job->call->n, job->unfinished};
}

/* Only then is the whole length known. */
static vecblas_status exchange(const vb_job *job, vecblas_status own, vb_sums *sums)
{
    VB_TRY(vb_exchange_sums(job, own, sums));
    return vb_check_integers(job, sums->n);
}

static vecblas_status join_pass(vb_job *job, const vb_plan *plan, vecblas_status launched)
{
    const struct vecblas_formula_code *f = vb_formula_of(job);
    vb_trace_passes(job, plan, launched);
    if (!plan->has_next)
        return launched;
    const vb_reductions own = f->passes[plan->arg.formula.shape.first_pass].sums;
    vb_sums sums = no_sums(job);
    for (; sums.kinds < own.count; sums.kinds++)
        sums.ops[sums.kinds] = op_of(vb_kind_of(own, sums.kinds));
    VB_TRY(exchange(job, launched, &sums));
    for (int r = 0; r < own.count; r++)
        vb_finish_sums(&sums, r, vb_run_of(job)->results + (size_t)(own.first + r) * sizeof(uint64_t));
    return VB_OK;
}

static vecblas_status agree_and_launch(vb_job *job)
{
    const vb_pass *first = vb_formula_of(job)->passes;
    vb_sums none = no_sums(job);
    if (first->outputs || !first->sums.count) /* nothing may change until every piece is known to be good */
        VB_TRY(exchange(job, VB_OK, &none));
    return vb_launch(job, vb_plan_formula, join_pass);
}

static vecblas_status run_passes(vb_job *job)
{
    VB_TRY(vb_may_wait(job, VB_WHY_RANKS_WAIT));
    const size_t words = (size_t)VB_FORMULA_REDUCTIONS * VB_EXACT_WORDS(true);
    job->unfinished = calloc(words + VB_FORMULA_RESULTS, sizeof *job->unfinished);
    if (!job->unfinished)
        return VB_FAIL(ALLOC_FAILED, job->routine, "no host memory for the pass's results");
    vb_run_of(job)->results = (char *)(job->unfinished + words);
    const vecblas_status status = agree_and_launch(job);
    free(job->unfinished);
    return status;
}

vecblas_status vecblas_private_formula_across(vecblas_handle handle, vb_call *call, vecblas_formula formula,
                                              int64_t count, const void *given, bool is_typed)
{
    vb_call own = *call;
    own.rows = 1;
    return vb_run_formula(handle, own, (vb_formula_run){formula, count, given, is_typed, run_passes});
}
