/* Which kernels serve a formula's call, and what all their plans have. */
#include "formula/plan.h"

enum { MOST_MEMBERS = INT32_MAX }; /* that a grid has room for */

/* A pass's own kernel has no rounds, so many sums of doubles, or eight exact ones, are too much for small GPUs. */
static bool fits_own_kernels(const vb_job *job)
{
    const struct vecblas_formula_code *f = vb_formula_of(job);
    vb_formula_shape s = {.lanes = VB_BLOCK,
                          .team_bits = VB_BLOCK_BITS,
                          .end_pass = (uint8_t)f->pass_count,
                          .exact = vb_run_of(job)->exact};
    return f->most_reductions < 4 || vb_place_in_shared(job, &s) <= job->handle->device.shared_bytes;
}

vb_form vb_choose_form(const vb_job *job)
{
    const struct vecblas_formula_code *f = vb_formula_of(job);
    const vb_formula_dims *d = vb_dims_of(job);
    const vb_order order = vb_order_of(vb_packs_in(job), VB_LANE_PACKS);
    if (vb_is_across_ranks(job))
        return fits_own_kernels(job) ? VB_FORM_RANKS : VB_FORMS;
    const bool fits_grid = vb_packs_in(job) / VB_BLOCK < INT32_MAX;
    if (d->members == 1 && (f->pass_count == 1 || order.parts > 1))
        return fits_grid && !f->shares_kernel && fits_own_kernels(job) ? VB_FORM_PASSES : VB_FORM_TEAMS;
    const bool is_flat = f->may_be_flat && vb_run_of(job)->shape->fits_view;
    if (is_flat && vb_product_or_most(vb_max(d->n, 1), d->members) / VB_BLOCK < INT32_MAX / 2)
        return VB_FORM_FLAT;
    const bool is_short = f->fits_registers && !vb_run_of(job)->exact && vb_has_one_round(job, order);
    return is_short && fits_own_kernels(job) ? VB_FORM_SHORT : VB_FORM_TEAMS;
}

uint32_t vb_place_in_shared(const vb_job *job, vb_formula_shape *s)
{
    const struct vecblas_formula_code *f = vb_formula_of(job);
    const uint32_t real_bytes = (uint32_t)vb_real_bytes(f->type);
    uint32_t reductions = 0;
    for (int i = s->first_pass; i < s->end_pass; i++)
        reductions = (uint32_t)vb_max(reductions, f->passes[i].sums.count);
    const uint32_t sums_bytes = reductions * vb_sum_words(job) * (uint32_t)sizeof(double);
    const uint32_t tables = 1 + (uint32_t)vb_ceil_log2(s->lanes >> s->team_bits); /* see own_sums() */
    s->part_totals_at = tables * sums_bytes << (s->member_bits + s->part_bits + s->team_bits);
    s->long_sums_at = s->part_totals_at + (sums_bytes << s->part_bits);
    const uint32_t scalars_at =
        s->long_sums_at + (s->exact ? reductions * VB_LONG_SUM_BYTES(f->type == VB_D) << s->member_bits : 0);

    /* An odd pitch puts neighbouring members in different banks. */
    const bool is_compiled = vb_run_of(job)->kernels;
    s->scalar_pitch = (uint32_t)(is_compiled ? f->result_count * vb_cell_reals(f) : f->scalar_registers) | 1;
    s->scalars_at = scalars_at + (is_compiled ? 0 : f->code.head.results * real_bytes);
    const uint32_t end = scalars_at + (s->scalar_pitch * real_bytes << s->member_bits);
    return (uint32_t)vb_shift_up(end, VB_LINE_BYTES) * VB_LINE_BYTES;
}

/* The first launch borrows for all. */
void vb_plan_scratch(const vb_job *job, int64_t groups, int64_t doubles, vb_plan *p)
{
    const struct vecblas_formula_code *f = vb_formula_of(job);
    const vb_formula_shape *s = &p->arg.formula.shape;
    const int64_t long_words = s->exact ? f->most_reductions * VB_EXACT_WORDS(f->type == VB_D) << s->member_bits : 0;
    p->counters = (uint32_t)(groups + (long_words ? 1 + 2 * groups * long_words : 0)); /* see long_totals() */
    p->slots = f->most_reductions ? (size_t)vb_ceil_div(doubles, VB_PARTIAL_WORDS) : 0;
    p->hands_on = p->has_next;
}

/* A CPU takes each member through all its passes. */
static void plan_for_host(const vb_job *job, vb_plan *p)
{
    const struct vecblas_formula_code *f = vb_formula_of(job);
    vb_formula_shape *s = &p->arg.formula.shape;
    const int64_t first = s->across_ranks ? 0 : p->done * MOST_MEMBERS;
    s->count = (uint32_t)vb_min(vb_dims_of(job)->members - first, MOST_MEMBERS);
    s->first_pass = (uint8_t)(s->across_ranks ? p->done : 0);
    s->end_pass = (uint8_t)(s->across_ranks ? p->done + 1 : f->pass_count);
    vb_describe_arguments(job, vb_dims_of(job), first, &p->arg.formula);
    vb_start_plan(p, VB_OP_formula, f->type, VB_PATH_formula_general, 1, 1);
    p->code = &f->code;
    p->elements =
        vb_product_or_most(vb_max(vb_packs_in(job) ? s->n : 0, VB_BLOCK), s->count); /* even a tiny one costs that */
    p->has_next =
        s->across_ranks ? s->end_pass < vb_launches_by_pass(job) : first + s->count < vb_dims_of(job)->members;
}

/* One launch takes all the elements, and another assigns the scalars. */
static void plan_flat(const vb_job *job, vb_plan *p)
{
    const struct vecblas_formula_code *f = vb_formula_of(job);
    vb_formula_shape *s = &p->arg.formula.shape;
    const bool assigns = p->done || s->n == 0;
    const vb_formula_dims d = assigns ? *vb_dims_of(job) : vb_as_one_member(job);
    s->is_view = true;
    s->n = assigns ? d.members : d.n;
    s->end_pass = 1;
    vb_describe_arguments(job, &d, 0, &p->arg.formula);

    const vb_dimension outer = d.dims[d.count - 1];
    const bool has_lines =
        !assigns && outer.axis >= vb_run_of(job)->axes.of_batch && d.n / outer.extent >= VB_LONG_LINE;
    s->lines = has_lines ? (uint32_t)outer.extent : 1;
    const int64_t blocks = vb_ceil_div(s->n, VB_BLOCK * (assigns ? 1 : vb_flat_depth(f->passes) * vb_pack_of(f)));
    vb_start_plan(p, VB_OP_formula, f->type, VB_PATH_formula_compiled_flat, vb_ceil_div(blocks, s->lines) * s->lines,
                  VB_BLOCK);
    p->kernel = vb_run_of(job)->kernels[assigns];
    s->first_pass = assigns; /* for the trace */
    p->has_next = f->assigned && !assigns;
}

static void plan_delivery(const vb_job *job, vb_plan *p)
{
    const struct vecblas_formula_code *f = vb_formula_of(job);
    const vb_formula_shape *s = &p->arg.formula.shape;
    if (s->across_ranks && p->has_next) {
        const int words = f->passes[s->first_pass].sums.count * vb_unfinished_words(s->exact, f->type == VB_D);
        p->result = job->unfinished;
        p->result_bytes = (size_t)words * sizeof(uint64_t);
    } else if (!p->has_next) {
        p->result = job->result;
        p->result_bytes = (size_t)vb_count_bits(f->assigned & ~s->on_device) * sizeof(uint64_t);
    }
    p->to_host = p->result != NULL;
}

/* Only a GPU's slowest interpreter takes a view, so the rows of a matrix become members where they may. */
static void make_rows_members(const vb_job *job)
{
    vb_formula_dims *d = &vb_run_of(job)->shape->walked;
    if (d->of_elements == 2 && d->count == 2 && vb_has_free_members(job))
        *d = (vb_formula_dims){d->dims[0].extent, d->dims[1].extent, 2, 1, {d->dims[0], d->dims[1]}};
}

bool vb_plan_formula(const vb_job *job, vb_plan *p)
{
    const vb_formula_run *run = vb_run_of(job);
    const bool is_for_gpu = vb_runs(&job->handle->device, VB_PATH_formula_large);
    if (is_for_gpu && !run->kernels)
        make_rows_members(job);
    const vb_order order = vb_order_of(vb_packs_in(job), VB_LANE_PACKS);
    vb_formula_shape *s = &p->arg.formula.shape;
    const uint8_t totals_left = p->done && s->leaves_totals ? (uint8_t)p->grid.x : 0;
    *s = (vb_formula_shape){.n = vb_dims_of(job)->n,
                            .is_view = vb_is_view(vb_dims_of(job)),
                            .lanes = (uint16_t)(1 << order.lane_bits),
                            .parts = (uint16_t)order.parts,
                            .tile = (uint16_t)order.tile,
                            .totals_left = totals_left,
                            .exact = run->exact,
                            .across_ranks = vb_is_across_ranks(job)};
    if (!is_for_gpu)
        plan_for_host(job, p);
    else if (run->kernels && run->form == VB_FORM_FLAT)
        plan_flat(job, p);
    else if (run->kernels && (run->form == VB_FORM_PASSES || run->form == VB_FORM_RANKS))
        vb_plan_pass(job, p);
    else
        vb_plan_teams(job, p);
    plan_delivery(job, p);
    p->done++;
    return true;
}
