/* Plans that give each part of each member to a team of threads: see vb_formula_shape. */
#include "formula/plan.h"

static int least_member_bits(const vb_job *job, bool across)
{
    return across ? (int)vb_min(vb_ceil_log2(vb_dims_of(job)->members), VB_ACROSS_BITS) : 0;
}

bool vb_has_one_round(const vb_job *job, vb_order order)
{
    return order.parts == 1 && order.lane_bits + least_member_bits(job, vb_lies_across(job)) <= VB_BLOCK_BITS;
}

typedef struct {
    vb_path path;
    int depth;
} kernel_choice;

static bool converts_vectors(const struct vecblas_formula_code *f)
{
    for (int i = 0; i < f->vector_components; i++)
        if (f->code.head.formats[i] != vb_types[f->type].format)
            return true;
    return false;
}

/* The deepest whose registers leave room for a second block. A deep portion spends less on decoding. */
static kernel_choice choose_interpreter(const vb_job *job, const vb_formula_shape *s)
{
    const struct vecblas_formula_code *f = vb_formula_of(job);
    const int64_t room = job->handle->device.shared_bytes / 2 / VB_BLOCK; /* for each thread */
    const int64_t sums = vb_sums_words(job) * (int64_t)sizeof(double), pack = f->most_registers * VB_PACK_BYTES;
    if (f->instruction_count > VB_SHORT_INSTRUCTIONS || vb_words_of(job) > VB_FEW_INTERPRETED_WORDS || pack > room ||
        s->is_view)
        return (kernel_choice){VB_PATH_formula_large, 1};
    if (s->packed && sums + VB_LANE_PACKS * pack <= room && !f->is_heavy && !vb_run_of(job)->exact &&
        !converts_vectors(f))
        return (kernel_choice){VB_PATH_formula_plain, VB_LANE_PACKS};
    return (kernel_choice){VB_PATH_formula_general, VB_GENERAL_DEPTH};
}

/* Whether each part has a block of its own. That costs a launch for each pass, and the cache. */
static bool is_divided(const vb_job *job, const vb_formula_shape *s)
{
    return s->parts > 1 && (s->across || s->parts > VB_CACHED_PARTS || !vb_formula_of(job)->most_reductions ||
                            !vb_run_of(job)->kernels || vb_dims_of(job)->members < job->handle->device.multiprocessors);
}

static void form_teams(const vb_job *job, bool divided, vb_formula_shape *s)
{
    const int least = least_member_bits(job, s->across);
    s->part_bits = (uint8_t)(divided ? 0 : vb_ceil_log2(s->parts));
    s->team_bits = (uint8_t)vb_min(vb_ceil_log2(s->lanes), VB_BLOCK_BITS - least - s->part_bits);
    if (s->part_bits && vb_formula_of(job)->is_lean && !s->is_view)
        s->team_bits = VB_TEAMS_BITS;
    static_assert(VB_CACHED_PARTS << VB_TEAMS_BITS == VB_LARGEST_BLOCK, "their teams fit a block");
    if (!s->part_bits)
        s->member_bits =
            (uint8_t)vb_max(least, vb_min(VB_TEAMS_BITS - s->team_bits, vb_ceil_log2(vb_dims_of(job)->members)));
}

/* With no sum to fix the order, one vector can have short tiles, and as many parts as keep the GPU busy. */
static void tile_freely(const vb_job *job, int depth, vb_formula_shape *s)
{
    const struct vecblas_formula_code *f = vb_formula_of(job);
    s->lanes = (uint16_t)(VB_BLOCK / vb_max(depth, 2));
    s->tile = (uint16_t)(depth * s->lanes);
    const int64_t tiles = vb_max(1, f->passes[s->first_pass].outputs ? vb_shift_up(vb_packs_in(job), s->tile) : 0);
    const int64_t most = f->assigned ? VB_MAX_PARTS : VB_INTERPRETER_BLOCKS * job->handle->device.multiprocessors;
    s->parts = (uint16_t)(tiles <= most ? tiles : vb_ceil_div(tiles, vb_ceil_div(tiles, most)));
}

static int threads_in_teams(const vb_formula_shape *s) { return 1 << (s->member_bits + s->part_bits + s->team_bits); }

static uint32_t shared_bytes_for(const vb_job *job, int depth, vb_formula_shape *s)
{
    const int threads = threads_in_teams(s);
    s->registers_at = vb_place_in_shared(job, s);
    s->register_bytes = (uint32_t)(depth > 1 ? depth * VB_WARP : vb_min(threads, VB_WARP)) * VB_PACK_BYTES;
    s->warp_bytes = depth ? (uint32_t)vb_formula_of(job)->most_registers * s->register_bytes : 0;
    return s->registers_at + (uint32_t)vb_shift_up(threads, VB_WARP) * s->warp_bytes;
}

/* For a member that blocks share: its results, its parts' totals and its long sums. */
static int64_t scratch_bytes_for(const vb_job *job, const vb_formula_shape *s)
{
    const struct vecblas_formula_code *f = vb_formula_of(job);
    const int long_words = s->exact ? f->most_reductions * VB_EXACT_WORDS(f->type == VB_D) : 0;
    return (f->result_count + vb_sums_words(job) * (int64_t)s->parts + long_words) * (int64_t)sizeof(double);
}

/* Makes the block smaller until it fits, whichever passes it runs. */
static void fit_block(const vb_job *job, int depth, bool divided, vb_formula_shape *s)
{
    const vb_device *device = &job->handle->device;
    while (s->member_bits && divided &&
           scratch_bytes_for(job, s) << s->member_bits > (int64_t)device->many_scratch_bytes)
        s->member_bits--;
    while (shared_bytes_for(job, depth, s) > device->shared_bytes && s->member_bits + s->team_bits > 0) {
        if (s->member_bits)
            s->member_bits--;
        else
            s->team_bits--;
    }
}

static int64_t most_members(const vb_job *job, const vb_formula_shape *s, bool counts_blocks)
{
    if (!counts_blocks)
        return INT32_MAX;
    const int64_t group_bytes = scratch_bytes_for(job, s) << s->member_bits;
    return vb_min(VB_MAX_COUNTERS, (int64_t)job->handle->device.many_scratch_bytes / vb_max(group_bytes, 1))
           << s->member_bits;
}

static void start_plan(const vb_job *job, vb_path path, vb_plan *p)
{
    const vb_formula_run *run = vb_run_of(job);
    const vb_formula_shape *s = &p->arg.formula.shape;
    vb_start_plan(p, VB_OP_formula, run->code->type, path, vb_shift_up(s->count, INT64_C(1) << s->member_bits), 0);
    p->threads = (uint32_t)vb_max(threads_in_teams(s), VB_WARP);
    p->kernel = run->kernels ? run->kernels[0] : NULL;
    p->code = run->kernels ? NULL : &run->code->code;
}

static void lend_scratch(const vb_job *job, int64_t members, vb_plan *p)
{
    const struct vecblas_formula_code *f = vb_formula_of(job);
    vb_formula_shape *s = &p->arg.formula.shape;
    const int64_t groups = vb_shift_up(members, INT64_C(1) << s->member_bits), room = groups << s->member_bits;
    const int64_t parts =
        vb_dims_of(job)->members > 1 ? s->parts : VB_MAX_PARTS; /* the first launch may have fewer than the next */
    s->cells_kept = (uint16_t)f->result_count;
    s->totals_at = (uint32_t)(room * f->result_count);
    vb_plan_scratch(job, groups, s->totals_at + room * parts * vb_sums_words(job), p);
}

/* One interpreted vector has a launch for each pass at any length, so that a graph can be updated to another. */
static void plan_interpreted_pass(const vb_job *job, vb_plan *p)
{
    const struct vecblas_formula_code *f = vb_formula_of(job);
    vb_formula_shape *s = &p->arg.formula.shape;
    const bool reduces = f->passes[p->done].sums.count;
    s->count = 1;
    s->first_pass = (uint8_t)p->done;
    s->end_pass = (uint8_t)(p->done + 1);
    vb_describe_arguments(job, vb_dims_of(job), 0, &p->arg.formula);
    const kernel_choice kernel = choose_interpreter(job, s);
    if (!reduces)
        tile_freely(job, kernel.depth, s);
    form_teams(job, true, s);
    fit_block(job, kernel.depth, true, s);

    start_plan(job, kernel.path, p);
    p->grid.y = s->parts;
    p->shared_bytes = shared_bytes_for(job, kernel.depth, s);
    p->has_next = s->end_pass < vb_launches_by_pass(job);
    p->may_count = f->most_reductions || f->assigned;
    if (p->may_count && (s->parts > 1 || p->done > 0 || p->has_next))
        lend_scratch(job, 1, p);
}

static void plan_members(const vb_job *job, vb_plan *p)
{
    const vb_formula_run *run = vb_run_of(job);
    const struct vecblas_formula_code *f = run->code;
    vb_formula_shape *s = &p->arg.formula.shape;
    kernel_choice kernel = {run->form == VB_FORM_SHORT ? VB_PATH_formula_compiled_short
                                                       : VB_PATH_formula_compiled_batch};
    s->across = vb_lies_across(job);
    s->end_pass = (uint8_t)f->pass_count;
    vb_describe_arguments(job, vb_dims_of(job), 0, &p->arg.formula);
    if (!run->kernels)
        kernel = choose_interpreter(job, s);
    const bool divided = is_divided(job, s), counts_blocks = divided && (f->most_reductions || f->assigned);
    form_teams(job, divided, s);
    fit_block(job, kernel.depth, divided, s);
    const uint32_t shared_bytes = shared_bytes_for(job, kernel.depth, s);

    /* So many members at a time go through all their launches. */
    const int64_t members = vb_min(vb_dims_of(job)->members, most_members(job, s, counts_blocks));
    const int launches = divided ? f->pass_count : 1;
    const int64_t first = p->done ? p->done / launches * members : 0;
    s->count = (uint32_t)vb_min(vb_dims_of(job)->members - first, members);
    if (first > 0)
        vb_describe_arguments(job, vb_dims_of(job), first, &p->arg.formula);
    if (divided) {
        s->first_pass = (uint8_t)(p->done % launches);
        s->end_pass = s->first_pass + 1;
    }
    start_plan(job, kernel.path, p);
    p->grid.y = divided ? s->parts : 1;
    p->shared_bytes = shared_bytes;
    p->has_next = s->end_pass < f->pass_count || first + s->count < vb_dims_of(job)->members;
    if (counts_blocks)
        lend_scratch(job, members, p);
}

void vb_plan_teams(const vb_job *job, vb_plan *p)
{
    if (vb_dims_of(job)->members == 1 && !vb_run_of(job)->kernels)
        plan_interpreted_pass(job, p);
    else
        plan_members(job, p);
}
