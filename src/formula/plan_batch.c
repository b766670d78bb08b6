/* Plans that take a formula's members through their passes together: see kernels/engines/formula_teams.h. */
#include "formula/plan_block.h"
#include "reduce/reduce.h"

/* Most vectors' members lie side by side. */
static bool lies_across(const vb_job *job)
{
    int votes = 0;
    for (const vb_operand *x = job->call->operands; x < job->call->operands + job->call->operand_count; x++)
        if (x->touch && x->n > 1 && x->inc && x->dist)
            votes += vb_size_of(x->dist) < vb_size_of(x->inc) ? 1 : -1;
    return votes > 0;
}

/* A vector that is held would miss what is written under its other name. */
static bool has_aliases(const vb_job *job)
{
    const vb_operand *operands = job->call->operands;
    for (int i = 0; i < job->call->operand_count; i++)
        for (int j = 0; operands[i].touch == VB_WRITTEN && j < job->call->operand_count; j++)
            if (j != i && operands[j].touch && operands[j].data == operands[i].data)
                return true;
    return false;
}

static void describe_members(const vb_job *job, vb_batch_arg *b)
{
    const struct vecblas_formula_code *f = vb_formula_of(job);
    vb_formula_arg *a = &b->first;
    bool all_packed = true;
    vb_describe_formula_scalars(job, a);
    a->packed = 0;
    for (int i = 0; i < f->parameter_count; i++) {
        const vb_parameter *p = &f->parameters[i];
        const vb_operand *x = &job->call->operands[i];
        for (int component = 0; component < vb_components_of(p); component++) {
            const int place = p->place + component;
            (p->is_vector ? b->vector_dists : b->scalar_dists)[place] = x->touch ? x->dist * vb_components_of(p) : 0;
            if (p->is_vector && !x->touch)
                a->v[place] = (vb_vector){NULL};
            if (!p->is_vector || !x->touch)
                continue;
            const bool packed = vb_describe_vector(job, x, component, &a->v[place]) &&
                                (uintptr_t)x->dist * x->size % vb_pack_bytes(job, x) == 0;
            a->packed |= (uint64_t)packed << place;
            all_packed &= packed;
        }
    }
    a->spread = !all_packed && !b->across;
    if (job->kernels)
        a->packed = all_packed ? UINT64_MAX : 0;
}

static size_t code_bytes(const struct vecblas_formula_code *f)
{
    /* The interpreter reads one step past the end. */
    return (size_t)((const char *)f->passes[f->pass_count].facts - (const char *)f->code) + sizeof(vb_instruction);
}

/* False if the formula is too large for any kernel of the interpreter's. */
static bool plan_interpreted(const vb_job *job, vb_plan *p)
{
    const struct vecblas_formula_code *f = vb_formula_of(job);
    vb_batch_arg *b = &p->arg.batch;
    const uint32_t limit = job->handle->device.shared_bytes;
    const bool is_short = code_bytes(f) <= sizeof(vb_short_batch_code) &&
                          f->most_registers * VB_LANE_PACKS * VB_BLOCK * VB_PACK_BYTES <= (int)limit / 2;
    const uint32_t bytes = vb_fit_block(job, is_short ? VB_LANE_PACKS : 1, b);
    vb_start_plan(p, VB_OP_formula, f->type, is_short ? VB_PATH_formula_batch : VB_PATH_formula_large_batch,
                  vb_groups_of(b), b->first.columns);
    p->shared_bytes = bytes;
    return bytes <= limit && code_bytes(f) <= sizeof(vb_long_batch_code);
}

/* False if the form lacks the kernel. */
static bool plan_compiled(const vb_job *job, vb_kernel_list kernels, vb_plan *p)
{
    vb_batch_arg *b = &p->arg.batch;
    const uint32_t bytes = vb_fit_block(job, 1, b);
    const bool holds = kernels.held >= 0 && b->first.parts == 1 && !b->round_bits && !has_aliases(job);
    if (!holds && kernels.teams < 0)
        return false;
    vb_start_plan(p, VB_OP_formula, vb_formula_of(job)->type,
                  holds ? VB_PATH_formula_compiled_held : VB_PATH_formula_compiled_batch, vb_groups_of(b),
                  b->first.columns);
    p->threads <<= b->copy_bits;
    p->shared_bytes = bytes;
    p->kernel = job->kernels[holds ? kernels.held : kernels.teams];
    return true;
}

static void plan_flat(const vb_job *job, vb_kernel_list kernels, vb_plan *p)
{
    const struct vecblas_formula_code *f = vb_formula_of(job);
    vb_batch_arg *b = &p->arg.batch;
    const int64_t strips = b->across ? vb_ceil_div(b->count, VB_STRIP_MEMBERS) : 1;
    const int64_t width = strips > 1 ? vb_ceil_div(b->count, strips * VB_BLOCK) * VB_BLOCK : b->count;
    const int64_t lines = b->across ? b->first.n : b->count;
    b->cells = (uint32_t)(b->across ? width : b->first.n);
    b->step = VB_BLOCK % b->cells;
    b->leap = VB_BLOCK / b->cells;
    for (int v = 0; v < f->vector_components && b->across; v++) {
        const int64_t inc = b->first.v[v].inc;
        b->first.v[v].inc = b->vector_dists[v];
        b->vector_dists[v] = inc;
    }
    vb_start_plan(p, VB_OP_formula, f->type, VB_PATH_formula_compiled_flat,
                  vb_ceil_div(lines * b->cells, f->flat_depth * VB_BLOCK), VB_BLOCK);
    p->grid.y = (uint32_t)strips;
    p->kernel = job->kernels[kernels.flat];
}

/* One launch does it all, unless a member has several blocks. Then each pass has its own, and the scalars have one. */
static void plan_passes(const vb_job *job, bool is_divided, vb_plan *p)
{
    const struct vecblas_formula_code *f = vb_formula_of(job);
    const uint32_t assigned = f->passes[f->pass_count].facts->assigned;
    vb_batch_arg *b = &p->arg.batch;
    const int launch = (int)p->done++;
    b->first_pass = (uint8_t)launch;
    b->end_pass = (uint8_t)(is_divided ? vb_min(launch + 1, f->pass_count) : f->pass_count);
    b->delivers = assigned && (!is_divided || launch == f->pass_count);
    p->has_next = is_divided && launch + 1 < f->pass_count + (assigned != 0);
    p->code = f->code;
    p->elements = vb_product_or_most(vb_max(b->first.n, VB_BLOCK), b->count); /* even a tiny member costs a CPU that */
    if (b->share_bits) {
        p->grid.y = b->delivers ? 1 : 1U << b->share_bits;
        p->slots = (size_t)(vb_share_bytes(job, b) << b->share_bits) / sizeof(vb_partial);
        p->hands_on = p->has_next && p->slots;
    }
    vb_plan_results(job, assigned & ~b->first.on_device, p);
}

bool vb_plan_batch(const vb_job *job, vb_plan *p)
{
    const struct vecblas_formula_code *f = vb_formula_of(job);
    const vb_order order = vb_order_of(vb_packs_in(job), VB_LANE_PACKS);
    const bool is_gpu = vb_runs(&job->handle->device, VB_PATH_formula_large_batch);
    if (job->call->rows == 1 && (f->pass_count == 1 || order.parts > 1 || !job->kernels))
        return false;

    vb_batch_arg *b = &p->arg.batch;
    vb_formula_arg *a = &b->first;
    b->count = vb_min(job->call->rows - job->member, VB_MOST_MEMBERS);
    b->across = b->count > 1 && lies_across(job);
    b->words = (uint16_t)f->most_words;
    b->reductions = (uint16_t)f->most_reductions;
    b->share_bits = a->split_bits = a->totals_left = 0;
    a->n = job->call->n;
    a->lanes = (uint16_t)(1 << order.lane_bits);
    a->tile = (uint16_t)order.tile;
    a->parts = (uint16_t)order.parts;
    a->exact = job->exact && f->most_reductions;
    a->across_ranks = false;
    describe_members(job, b);
    vb_form_teams(b);

    const vb_kernel_list kernels = vb_kernels_of(f, vb_form_of(job));
    const bool is_flat = job->kernels && kernels.flat >= 0 && a->n > 0 && a->n <= INT32_MAX;
    if (is_flat && p->done == 0) /* a second launch is one of teams, which only assigns the scalars */
        plan_flat(job, kernels, p);
    else if (!is_gpu)
        vb_start_plan(p, VB_OP_formula, f->type, VB_PATH_formula_batch, 1, 1);
    else if (!(job->kernels ? plan_compiled(job, kernels, p) : plan_interpreted(job, p)))
        return false;
    plan_passes(job, is_flat || b->share_bits, p);
    return true;
}
