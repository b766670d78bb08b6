/* Plans for a formula's passes. */
#include "core/formula_call.h"
#include "core/layout.h"

static int64_t real_bytes(const vb_formula_call *call) { return (int64_t)vb_real_bytes(call->formula->type); }
static int64_t packs_in(const vb_formula_call *call, int64_t n)
{
    return vb_ceil_div(n, VB_PACK_BYTES / real_bytes(call));
}

static void describe_scalars(const vb_formula_call *call, vb_formula_arg *a)
{
    a->constants_at = (uint16_t)call->formula->scalar_count;
    a->read = a->assigned = a->on_device = 0;
    a->scalar_formats = 0;
    for (int i = 0; i < call->arg_count; i++) {
        const vb_parameter *s = &call->formula->parameters[i];
        if (s->is_vector)
            continue;
        const bool on_device = call->device_scalars && !s->on_host;
        a->read |= (uint32_t)s->is_read << s->place;
        a->assigned |= (uint32_t)s->is_written << s->place;
        a->on_device |= (uint32_t)on_device << s->place;
        a->scalar_formats |= (uint64_t)s->format << 2 * s->place;
        a->scalars[s->place].at = (void *)call->args[i].data;
        if (s->is_read && !on_device)
            memcpy(&a->scalars[s->place].bits, call->args[i].data, (size_t)vb_format_bytes(s->format));
    }
}

/* True if they are all plain. */
static bool describe_vectors(const vb_formula_call *call, const vb_pass *pass, vb_formula_arg *a)
{
    a->n = pass->tail > pass->body + 1 ? call->n : 0; /* a pass with no vector step needs one block */
    bool plain = true;
    a->inputs = pass->inputs;
    a->formats = a->packed = 0;
    a->widens = a->spread = false;
    for (int v = 0; v < pass->vector_count && a->n; v++) {
        const vecblas_arg *given = &call->args[pass->vectors[v]];
        const vb_format format = call->formula->parameters[pass->vectors[v]].format;
        const int64_t bytes = vb_format_bytes(format), pack_bytes = VB_PACK_BYTES * bytes / real_bytes(call);
        const vb_rows x = vb_rows_from((vb_operand){given->data, given->inc}, a->n, (size_t)bytes);
        const bool packed = x.inc == 1 && ((uintptr_t)x.first & (uintptr_t)(pack_bytes - 1)) == 0;
        a->v[v] = (vb_vector){x.first, x.inc};
        a->formats |= (uint32_t)format << 2 * v;
        a->packed |= packed << v;
        plain &= packed && pack_bytes == VB_PACK_BYTES;
        a->widens |= v < pass->inputs && pack_bytes < VB_PACK_BYTES;
        a->spread |= !packed && x.inc && !pass->reductions; /* their order says which thread has an element */
    }
    a->packed = a->spread ? 0 : a->packed;
    return plain;
}

/* Which launch finishes each reduction, runs each scalar step and writes the scalars. */
static void divide_work(const vb_formula_call *call, int i, vb_formula_arg *a)
{
    const struct vecblas_formula_code *f = call->formula;
    const vb_pass *pass = &f->passes[i];
    const int last = f->pass_count - 1;
    const bool leaves_parts = a->parts > 1 && a->parts <= VB_MOST_LEFT_PARTS && !call->exact && !call->peers;
    const bool takes_parts = leaves_parts && i > 0, runs_head = i == 0 || takes_parts || call->peers;
    a->exact = call->exact && pass->reductions;
    a->unfinished = call->peers && pass->reductions;
    a->givens = 0;

    /* A last pass with no reduction need not count its blocks, unless they read scalars or the host waits for them. */
    const bool last_counts = f->passes[last].reductions || (a->assigned && (last == 0 || call->results));
    a->ending = i < last && leaves_parts  ? VB_LEAVES_PARTS
                : i < last || last_counts ? VB_LAST_BLOCK_ENDS
                                          : VB_JUST_ENDS;
    a->delivers = a->assigned && !a->unfinished && i == (last_counts || leaves_parts || call->peers ? last : last - 1);
    a->is_first = i == 0;
    a->side_left = leaves_parts && i % 2;
    a->side_taken = leaves_parts && !a->side_left;
    a->reductions = pass->reductions;
    a->reductions_before = takes_parts ? pass[-1].reductions : 0;
    a->head = runs_head ? 0 : pass->body;
    a->slots = pass->slots;
    a->words = pass->words;
    a->body = pass->body;
    a->tail = pass->tail;
    a->end = pass->end;
    a->known = f->known[runs_head ? i : i + 1];
    a->handed_on = i == last && !a->unfinished ? 0 : f->known[leaves_parts || a->unfinished ? i + 1 : i + 2];
}

/* Sets how many threads have slots, and gives the bytes of shared memory that a block then needs. */
static uint32_t set_columns(const vb_pass *pass, int columns, int slot_packs, vb_formula_arg *a)
{
    a->columns = (uint16_t)columns;
    a->slot_bytes = (uint16_t)(slot_packs * VB_PACK_BYTES);
    a->warp_bytes = pass->slots * a->slot_bytes;
    return a->slots_at + (uint32_t)vb_ceil_div(columns, VB_WARP) * a->warp_bytes;
}

/* A deep portion spends less on decoding, and a shallow one lets more threads run at once. A reduction has its tiles
 * whatever the depth, so it goes deep as long as they all run at once. */
static int depth_for(const vb_pass *pass, int64_t packs, const vb_device *device, const vb_formula_arg *a)
{
    const int64_t per_sm = packs / device->multiprocessors;
    if (!pass->reductions)
        return per_sm < VB_SHALLOW_FORMULA_PACKS ? 1 : per_sm < VB_DEEP_FORMULA_PACKS ? 2 : VB_LANE_PACKS;
    const int64_t bytes = a->slots_at + pass->slots * VB_LANE_PACKS * VB_BLOCK * VB_PACK_BYTES;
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
    while ((b.shared_bytes = set_columns(pass, lanes, b.depth * VB_WARP, a)) > device->shared_bytes && plain &&
           b.depth > 1)
        b.depth /= 2;
    b.path = !plain         ? VB_PATH_formula_general
             : b.depth == 1 ? VB_PATH_formula_1
             : b.depth == 2 ? VB_PATH_formula_2
                            : VB_PATH_formula_4;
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

static void plan_delivery(const vb_formula_call *call, vb_plan *p)
{
    const vb_formula_arg *a = &p->arg.formula;
    if (a->unfinished) {
        p->result = call->unfinished;
        p->result_bytes =
            sizeof(uint64_t) * a->reductions * (size_t)vb_unfinished_words(a->exact, call->formula->type == VB_D);
    } else if (a->delivers && call->results) {
        p->result = call->results;
        p->result_bytes = (size_t)vb_count_bits(a->assigned) * sizeof *call->results;
    }
    p->to_host = p->result != NULL;
}

void vb_plan_pass(const vb_formula_call *call, int i, const vb_device *device, vb_plan *p)
{
    const struct vecblas_formula_code *f = call->formula;
    const vb_pass *pass = &f->passes[i];
    const vb_order order = vb_order_of(packs_in(call, call->n), VB_LANE_PACKS);
    vb_formula_arg *a = &p->arg.formula;
    if (i == 0)
        describe_scalars(call, a);
    const bool plain = describe_vectors(call, pass, a);
    a->parts = (uint16_t)order.parts;
    divide_work(call, i, a);

    a->file_at = pass->words * VB_BLOCK * (uint32_t)sizeof(double);
    a->slots_at = a->file_at + (uint32_t)vb_ceil_div(f->file * real_bytes(call), VB_LINE_BYTES) * VB_LINE_BYTES;
    const int64_t packs = packs_in(call, a->n);
    const block_shape b = shape_blocks(pass, plain && !a->exact, packs, 1 << order.lane_bits, device, a);
    vb_start_plan(p, VB_OP_formula, f->type, b.path, blocks_for(a, packs, b, device), b.threads);
    p->code = pass->code;
    p->shared_bytes = b.shared_bytes;

    /* The first launch borrows for all. */
    p->hands_on = i + 1 < f->pass_count || a->unfinished;
    p->counters = a->exact ? (uint32_t)vb_exact_counters(f->most_reductions, f->type == VB_D)
                           : p->hands_on || i > 0 || (a->ending != VB_JUST_ENDS && p->grid.x > 1);
    p->may_count = p->counters || a->ending != VB_JUST_ENDS;
    p->slots = p->counters ? (uint32_t)((2 * VB_MOST_KEPT + f->most_words * VB_MAX_PARTS) / VB_PARTIAL_WORDS) : 0;
    plan_delivery(call, p);
}

void vb_plan_given(const vb_pass *pass, const uint64_t *results, vb_plan *p)
{
    vb_formula_arg *a = &p->arg.formula;
    a->givens = pass->reductions;
    for (int r = 0; r < pass->reductions; r++) {
        a->given_to[r] = vb_reductions_of(pass)[r].to;
        a->given[r] = results[r];
    }
}

void vb_plan_closing(const vb_formula_call *call, int i, bool gives_up, vb_plan *p)
{
    vb_formula_arg *a = &p->arg.formula;
    const vb_pass *pass = &call->formula->passes[i];
    vb_start_plan(p, VB_OP_formula, call->formula->type, pass->is_long ? VB_PATH_formula_large : VB_PATH_formula_1, 1,
                  VB_WARP);
    p->code = pass->code;
    p->shared_bytes = a->slots_at;
    p->counters = 1;
    a->n = a->inputs = a->reductions = a->givens = 0;
    a->is_first = a->exact = a->unfinished = false;
    a->known = a->handed_on;
    a->handed_on = 0;
    a->head = gives_up ? pass->end : pass->tail;
    a->body = a->tail = pass->end;
    a->ending = VB_JUST_ENDS;
    a->delivers = a->assigned && !gives_up;
    plan_delivery(call, p);
}
