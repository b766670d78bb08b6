/* Plans for a formula's passes. */
#include "formula/run.h"
#include "reduce/reduce.h"

static int64_t real_bytes(const vb_job *job) { return (int64_t)vb_real_bytes(vb_formula_of(job)->type); }
static int64_t packs_in(const vb_job *job, int64_t n) { return vb_shift_up(n, VB_PACK_BYTES / real_bytes(job)); }

static void describe_scalars(const vb_job *job, vb_formula_arg *a)
{
    const struct vecblas_formula_code *f = vb_formula_of(job);
    a->constants_at = (uint16_t)f->scalar_count;
    a->read = a->assigned = a->on_device = a->narrow = 0;
    for (int i = 0; i < f->parameter_count; i++) {
        const vb_parameter *s = &f->parameters[i];
        const vb_operand *given = &job->call->operands[i];
        if (s->is_vector)
            continue;
        const bool on_device = job->device_scalars && !s->on_host;
        a->read |= (uint32_t)s->is_read << s->place;
        a->assigned |= (uint32_t)s->is_written << s->place;
        a->on_device |= (uint32_t)on_device << s->place;
        a->narrow |= (uint32_t)(given->size < real_bytes(job)) << s->place;
        a->scalar_formats[s->place] = (uint8_t)s->format;
        a->scalars[s->place].at = (void *)given->data;
        if (s->is_read && !on_device)
            memcpy(&a->scalars[s->place].bits, given->data, given->size);
    }
}

/* True if they are all plain. */
static bool describe_vectors(const vb_job *job, const vb_pass *pass, vb_formula_arg *a)
{
    a->n = pass->tail > pass->body + 1 ? job->call->n : 0; /* a pass with no vector step needs one block */
    bool plain = true;
    a->inputs = pass->inputs;
    a->packed = 0;
    a->widens = a->spread = false;
    for (int v = 0; v < pass->vector_count && a->n; v++) {
        const vb_operand *given = &job->call->operands[pass->vectors[v]];
        const int64_t pack_bytes = vb_shift_down(VB_PACK_BYTES * (int64_t)given->size, real_bytes(job));
        const vb_rows x = vb_rows_from(given, a->n, given->size);
        const bool packed = x.inc == 1 && ((uintptr_t)x.first & (uintptr_t)(pack_bytes - 1)) == 0;
        a->v[v] = (vb_vector){x.first, x.inc};
        a->formats[v] = (uint8_t)vb_formula_of(job)->parameters[pass->vectors[v]].format;
        a->packed |= packed << v;
        plain &= packed && pack_bytes == VB_PACK_BYTES;
        a->widens |= v < pass->inputs && pack_bytes < VB_PACK_BYTES;
        a->spread |= !packed && x.inc && !pass->reductions; /* their order says which thread has an element */
    }
    a->packed = a->spread ? 0 : a->packed;
    return plain;
}

/* Which launch finishes each reduction, runs each scalar step and writes the scalars. */
static void divide_work(const vb_job *job, int i, vb_formula_arg *a)
{
    const struct vecblas_formula_code *f = vb_formula_of(job);
    const vb_pass *pass = &f->passes[i];
    const int last = f->pass_count - 1;
    const bool across_ranks = job->unfinished;
    const bool leaves_parts = a->parts > 1 && a->parts <= VB_MOST_LEFT_PARTS && !job->exact && !across_ranks;
    const bool takes_parts = leaves_parts && i > 0, runs_head = i == 0 || takes_parts || across_ranks;
    a->exact = job->exact && pass->reductions;
    a->unfinished = across_ranks && pass->reductions;
    a->givens = 0;

    /* A last pass with no reduction need not count its blocks, unless they read scalars or the host waits for them. */
    const bool last_counts = f->passes[last].reductions || (a->assigned && (last == 0 || job->result));
    if (i == last)
        a->ending = last_counts ? VB_LAST_BLOCK_ENDS : VB_JUST_ENDS;
    else
        a->ending = leaves_parts ? VB_LEAVES_PARTS : VB_LAST_BLOCK_ENDS;

    /* If the last pass only stores vectors, the one before has every scalar, unless it leaves its sums unfinished. */
    const bool known_a_pass_early = !last_counts && !leaves_parts && !across_ranks;
    const int delivering_pass = known_a_pass_early ? last - 1 : last;
    a->delivers = a->assigned && !a->unfinished && i == delivering_pass;
    a->is_first = i == 0;
    a->side_left = leaves_parts && i % 2;
    a->side_taken = leaves_parts && !a->side_left;
    a->reductions = pass->reductions;
    a->reductions_before = takes_parts ? pass[-1].reductions : 0;
    a->head = runs_head ? 0 : pass->body;
    a->registers = pass->registers;
    a->body = pass->body;
    a->tail = pass->tail;
    a->end = pass->end;
    a->known = f->known[runs_head ? i : i + 1];
    const bool runs_tail = !leaves_parts && !a->unfinished;
    a->handed_on = i < last || a->unfinished ? f->known[runs_tail ? i + 2 : i + 1] : 0;
}

/* Sets how many threads have registers, and gives the bytes of shared memory that a block then needs. */
static uint32_t set_columns(const vb_pass *pass, int columns, int register_packs, vb_formula_arg *a)
{
    a->columns = (uint16_t)columns;
    a->register_bytes = (uint16_t)(register_packs * VB_PACK_BYTES);
    a->warp_bytes = pass->registers * a->register_bytes;
    return a->registers_at + (uint32_t)vb_ceil_div(columns, VB_WARP) * a->warp_bytes;
}

/* A deep portion spends less on decoding, and a shallow one lets more threads run at once. A reduction has its tiles
 * whatever the depth, so it goes deep as long as they all run at once. */
static int depth_for(const vb_pass *pass, int64_t packs, const vb_device *device, const vb_formula_arg *a)
{
    const int64_t per_sm = packs / device->multiprocessors;
    if (!pass->reductions)
        return per_sm >= VB_DEEP_FORMULA_PACKS ? VB_LANE_PACKS : 1 + (per_sm >= VB_SHALLOW_FORMULA_PACKS);
    const int64_t bytes = a->registers_at + pass->registers * VB_LANE_PACKS * VB_BLOCK * VB_PACK_BYTES;
    const int64_t resident = vb_min(device->shared_bytes / bytes, VB_STRIDED_BLOCKS);
    return per_sm < resident * VB_LANE_PACKS * VB_BLOCK ? VB_LANE_PACKS : 2;
}

typedef struct {
    vb_path path;
    int depth, threads;
    uint32_t shared_bytes;
} block_shape;

/* `lanes` are a reduction's. */
static block_shape shape_blocks(const vb_pass *pass, bool plain, int64_t packs, int lanes, const vb_device *device,
                                vb_formula_arg *a)
{
    block_shape b = {.depth = plain ? depth_for(pass, packs, device, a) : VB_GENERAL_DEPTH};
    b.threads = a->reductions || a->reductions_before ? VB_BLOCK : VB_BLOCK / (int)vb_max(b.depth, 2);
    lanes = pass->reductions ? lanes : b.threads;
    b.shared_bytes = set_columns(pass, lanes, b.depth * VB_WARP, a);
    while (b.shared_bytes > device->shared_bytes && plain && b.depth > 1) {
        b.depth /= 2;
        b.shared_bytes = set_columns(pass, lanes, b.depth * VB_WARP, a);
    }
    static const vb_path by_depth[] = {[1] = VB_PATH_formula_1, [2] = VB_PATH_formula_2, [4] = VB_PATH_formula_4};
    b.path = plain ? by_depth[b.depth] : VB_PATH_formula_general;
    if (pass->is_long || b.shared_bytes > device->shared_bytes) {
        b = (block_shape){VB_PATH_formula_large, 1, b.threads, UINT32_MAX};
        for (int columns = lanes; b.shared_bytes > device->shared_bytes; columns /= 2)
            b.shared_bytes = set_columns(pass, columns, (int)vb_min(columns, VB_WARP), a);
    }
    a->lanes = (uint16_t)(pass->reductions ? lanes : a->columns);
    a->tile = (uint16_t)((pass->reductions ? VB_LANE_PACKS : b.depth) * a->lanes);
    return b;
}

/* Blocks that would come in a few waves each take several tiles instead, and set up once. */
static int64_t blocks_for(const vb_formula_arg *a, int64_t packs, block_shape b, const vb_device *device)
{
    const int64_t tiles = vb_max(1, vb_ceil_div(packs, a->tile));
    if (a->ending != VB_JUST_ENDS)
        return vb_min(tiles, VB_MAX_PARTS);
    if (b.path != VB_PATH_formula_2)
        return tiles;
    const int64_t resident =
        vb_min(VB_PACKED_BLOCKS * VB_BLOCK / b.threads, device->shared_bytes / vb_max(b.shared_bytes, 1));
    return vb_ceil_div(tiles, vb_ceil_div(tiles, resident * device->multiprocessors));
}

static void plan_delivery(const vb_job *job, vb_plan *p)
{
    const vb_formula_arg *a = &p->arg.formula;
    if (a->unfinished) {
        p->result = job->unfinished;
        p->result_bytes = sizeof(uint64_t) * a->reductions * (size_t)vb_unfinished_words(a->exact, p->type == VB_D);
    } else if (a->delivers && job->result) {
        p->result = job->result;
        p->result_bytes = (size_t)vb_count_bits(a->assigned) * sizeof(uint64_t);
    }
    p->to_host = p->result != NULL;
}

/* A later pass's plan is made from the one before. */
static void plan_pass(const vb_job *job, int i, vb_plan *p)
{
    const struct vecblas_formula_code *f = vb_formula_of(job);
    const vb_device *device = &job->handle->device;
    const vb_pass *pass = &f->passes[i];
    const vb_order order = vb_order_of(packs_in(job, job->call->n), VB_LANE_PACKS);
    vb_formula_arg *a = &p->arg.formula;
    if (i == 0)
        describe_scalars(job, a);
    const bool plain = describe_vectors(job, pass, a);
    a->parts = (uint16_t)order.parts;
    divide_work(job, i, a);

    a->scalars_at = pass->words * VB_BLOCK * (uint32_t)sizeof(double);
    a->registers_at =
        a->scalars_at + (uint32_t)vb_ceil_div(f->scalar_registers * real_bytes(job), VB_LINE_BYTES) * VB_LINE_BYTES;
    const int64_t packs = packs_in(job, a->n);
    const block_shape b = shape_blocks(pass, plain && !a->exact, packs, 1 << order.lane_bits, device, a);
    vb_start_plan(p, VB_OP_formula, f->type, b.path, blocks_for(a, packs, b, device), b.threads);
    p->elements = a->n;
    p->code = pass->code;
    p->shared_bytes = b.shared_bytes;

    /* The first launch borrows for all. */
    p->has_next = p->hands_on = i + 1 < f->pass_count || a->unfinished;
    p->may_count = p->hands_on || i > 0 || a->ending != VB_JUST_ENDS;
    if (job->exact && f->most_reductions)
        p->counters = (uint32_t)vb_exact_counters(f->most_reductions, f->type == VB_D);
    else
        p->counters = p->hands_on || i > 0 || (p->may_count && p->grid.x > 1);
    if (p->counters)
        p->slots = (size_t)(2 * VB_MOST_KEPT + f->most_words * VB_MAX_PARTS) / VB_PARTIAL_WORDS;
}

static void plan_closing(const vb_job *job, vb_plan *p)
{
    const struct vecblas_formula_code *f = vb_formula_of(job);
    const vb_pass *pass = &f->passes[f->pass_count - 1];
    vb_formula_arg *a = &p->arg.formula;
    vb_start_plan(p, VB_OP_formula, f->type, pass->is_long ? VB_PATH_formula_large : VB_PATH_formula_1, 1, VB_WARP);
    p->code = pass->code;
    p->shared_bytes = a->registers_at;
    a->n = a->inputs = a->reductions = 0;
    a->is_first = a->exact = a->unfinished = false;
    a->known = a->handed_on;
    a->handed_on = 0;
    a->head = pass->tail;
    a->body = a->tail = pass->end;
    a->ending = VB_JUST_ENDS;
    a->delivers = a->assigned;
}

static void give_results(const vb_pass *pass, const uint64_t *results, vb_formula_arg *a)
{
    a->givens = pass->reductions;
    for (int r = 0; r < pass->reductions; r++) {
        a->given_to[r] = vb_reductions_of(pass)[r].to;
        a->given[r] = results[r];
    }
}

bool vb_plan_pass(const vb_job *job, vb_plan *p)
{
    const struct vecblas_formula_code *f = vb_formula_of(job);
    const int i = (int)p->done++;
    if (i < f->pass_count)
        plan_pass(job, i, p);
    else
        plan_closing(job, p);
    if (job->unfinished && i > 0)
        give_results(&f->passes[i - 1], job->unfinished, &p->arg.formula);
    plan_delivery(job, p);
    return true;
}
