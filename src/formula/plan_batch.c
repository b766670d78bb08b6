/* Plans that take a formula's members through their passes together: see kernels/engines/formula_teams.h. */
#include "formula/plan.h"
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

static int64_t groups_of(const vb_batch_arg *b) { return vb_shift_up(b->count, INT64_C(1) << b->member_bits); }

static void form_teams(vb_batch_arg *b)
{
    const int count_bits = vb_ceil_log2(b->count);
    const int least_member_bits = b->across ? (int)vb_min(count_bits, VB_ACROSS_BITS) : 0;
    b->team_bits = (uint8_t)vb_min(vb_ceil_log2(b->first.lanes), VB_BLOCK_BITS - least_member_bits);
    b->member_bits = (uint8_t)vb_max(least_member_bits, vb_min(VB_TEAMS_BITS - b->team_bits, count_bits));
}

/* Of scratch, for each block that shares a member. */
static int64_t share_bytes(const vb_job *job, const vb_batch_arg *b)
{
    const struct vecblas_formula_code *f = vb_formula_of(job);
    const int words = vb_unfinished_words(b->first.exact, f->type == VB_D);
    return b->count * f->pass_count * b->reductions * words * (int64_t)sizeof(double);
}

static bool is_cached(const vb_batch_arg *b) { return b->first.parts <= VB_CACHED_PARTS && !b->across; }

/* Sharing costs a launch for each pass, and the cache. Without it, one block may be left to work alone. */
static void share_members(const vb_job *job, vb_batch_arg *b)
{
    const vb_device *device = &job->handle->device;
    const int column_bits = vb_ceil_log2(vb_min(b->first.parts, VB_BLOCK));
    const int64_t wanted = device->multiprocessors * (is_cached(b) ? 1 : VB_SHARING_BLOCKS);
    b->share_bits = 0;
    while (b->share_bits < column_bits && groups_of(b) << b->share_bits < wanted &&
           share_bytes(job, b) << b->share_bits <= (int64_t)device->many_scratch_bytes / 2)
        b->share_bits++;
    b->column_bits = (uint8_t)(column_bits - b->share_bits);
    b->round_bits = (uint8_t)(vb_ceil_log2(b->first.lanes) - b->team_bits);
}

/* A group must be a subtree, which a column of several parts is not. */
static void group_rounds(const vb_job *job, vb_batch_arg *b)
{
    const int subtree_bits = b->round_bits + (b->first.parts > VB_BLOCK ? 0 : b->column_bits);
    b->group_bits = (uint8_t)(b->first.exact ? 0 : vb_min(vb_min(VB_GROUP_BITS, b->team_bits), subtree_bits));
    while (b->group_bits && b->words << b->group_bits > VB_GROUP_WORDS)
        b->group_bits--;

    /* With a thread for every two rounds, few enough members are under way for an SM's own cache to hold them. */
    const bool copies = job->kernels && vb_formula_of(job)->is_lean && is_cached(b) && !b->share_bits;
    b->copy_bits = (uint8_t)(copies ? vb_max(b->group_bits - 1, 0) : 0);
    static_assert(VB_BLOCK << (VB_GROUP_BITS - 1) == VB_LARGEST_BLOCK, "the copies fit a block");
}

/* Shared memory has the lanes' sums, each member's scalars, the stack, and the interpreter's registers. */
static uint32_t place_in_shared(const vb_job *job, int depth, vb_batch_arg *b)
{
    const struct vecblas_formula_code *f = vb_formula_of(job);
    vb_formula_arg *a = &b->first;
    const uint32_t teams = 1U << b->member_bits, table_words = b->words * VB_BLOCK;
    b->member_pitch = (uint16_t)(a->exact ? table_words : b->across ? 1 : 1U << b->team_bits);
    b->rank_pitch = (uint16_t)(b->across && !a->exact ? teams : 1);
    a->scalars_at = (a->exact ? teams : 1U << b->group_bits) * table_words * (uint32_t)sizeof(double);

    /* An odd pitch puts neighbouring members in different banks. */
    const uint32_t scalars = job->kernels ? b->reductions : f->scalar_registers;
    b->scalar_pitch = (scalars | 1) * (uint32_t)vb_real_bytes(f->type);
    b->stack_at = (uint32_t)vb_shift_up(a->scalars_at + teams * b->scalar_pitch, VB_LINE_BYTES) * VB_LINE_BYTES;

    const int64_t levels = vb_max(b->round_bits + b->column_bits + (a->parts > VB_BLOCK), b->share_bits - b->team_bits);
    const int64_t stack_bytes = levels * b->words * teams * (int64_t)sizeof(double);
    a->registers_at = b->stack_at + (uint32_t)vb_shift_up(stack_bytes, VB_LINE_BYTES) * VB_LINE_BYTES;
    const int threads = (int)teams << b->team_bits;
    const int packs = depth > 1 ? depth * VB_WARP : (int)vb_min(threads, VB_WARP);
    return vb_set_columns(job->kernels ? 0 : f->most_registers, threads, packs, a);
}

/* Makes the block smaller until it fits. Gives its bytes of shared memory, which may still be too many. */
static uint32_t fit_block(const vb_job *job, int depth, vb_batch_arg *b)
{
    for (;;) {
        share_members(job, b);
        group_rounds(job, b);
        const uint32_t bytes = place_in_shared(job, depth, b);
        if (bytes <= job->handle->device.shared_bytes || b->member_bits + b->team_bits == 0)
            return bytes;
        if (b->member_bits)
            b->member_bits--;
        else
            b->team_bits--;
    }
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
    const uint32_t bytes = fit_block(job, is_short ? VB_LANE_PACKS : 1, b);
    vb_start_plan(p, VB_OP_formula, f->type, is_short ? VB_PATH_formula_batch : VB_PATH_formula_large_batch,
                  groups_of(b), b->first.columns);
    p->shared_bytes = bytes;
    return bytes <= limit && code_bytes(f) <= sizeof(vb_long_batch_code);
}

/* False if the form lacks the kernel. */
static bool plan_compiled(const vb_job *job, vb_kernel_list kernels, vb_plan *p)
{
    vb_batch_arg *b = &p->arg.batch;
    const uint32_t bytes = fit_block(job, 1, b);
    const bool holds = kernels.held >= 0 && b->first.parts == 1 && !b->round_bits && !has_aliases(job);
    if (!holds && kernels.teams < 0)
        return false;
    vb_start_plan(p, VB_OP_formula, vb_formula_of(job)->type,
                  holds ? VB_PATH_formula_compiled_held : VB_PATH_formula_compiled_batch, groups_of(b),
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
        p->slots = (size_t)(share_bytes(job, b) << b->share_bits) / sizeof(vb_partial);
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
    form_teams(b);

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
