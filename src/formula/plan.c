/* Plans for a formula's passes. */
#include "formula/plan.h"
#include "reduce/reduce.h"

static uintptr_t offset_of_member(const vb_job *job, const vb_operand *x)
{
    return (uintptr_t)job->member * (uintptr_t)x->dist * x->size;
}

void vb_describe_formula_scalars(const vb_job *job, vb_formula_arg *a)
{
    const struct vecblas_formula_code *f = vb_formula_of(job);
    a->on_device = 0;
    for (int i = 0; i < f->parameter_count; i++) {
        const vb_parameter *s = &f->parameters[i];
        const vb_operand *given = &job->call->operands[i];
        const bool on_device = !vb_is_on_host(job, given);
        for (int component = 0; !s->is_vector && component < vb_components_of(s); component++) {
            const int place = s->place + component;
            char *at =
                (char *)((uintptr_t)given->data + offset_of_member(job, given) + (size_t)component * given->alignment);
            a->on_device |= (uint32_t)on_device << place;
            a->scalars[place].at = at;
            if (s->is_read && !on_device)
                a->scalars[place].bits = job->host_scalars[place];
        }
    }
}

bool vb_describe_vector(const vb_job *job, const vb_operand *given, bool is_imaginary, vb_vector *v)
{
    const bool is_complex = given->size > given->alignment;
    const vb_rows x = vb_rows_from(given, given->n, given->size);
    const uintptr_t first = (uintptr_t)x.first + offset_of_member(job, given);
    *v = (vb_vector){(char *)(first + (is_imaginary ? given->alignment : 0)), is_complex ? 2 * x.inc : x.inc};
    return x.inc == 1 && first % vb_pack_bytes(job, given) == 0 && (!is_complex || job->kernels);
}

/* True if they are all plain. */
static bool describe_vectors(const vb_job *job, const vb_pass *pass, vb_formula_arg *a)
{
    bool plain = true;
    a->packed = 0;
    a->spread = false;
    for (int v = 0; v < pass->facts->vectors && a->n; v++) {
        const vb_operand *given = &job->call->operands[pass->vectors[v]];
        const bool packed = vb_describe_vector(job, given, vb_is_imaginary(pass, v), &a->v[v]);
        a->packed |= (uint64_t)packed << v;
        plain &= packed && vb_pack_bytes(job, given) == VB_PACK_BYTES;
        a->spread |= !packed && a->v[v].inc && !pass->facts->reductions; /* their order says which thread has one */
    }
    a->packed = a->spread ? 0 : a->packed;
    return plain;
}

static vb_ending ending_of(const vb_job *job, const vb_pass_facts *facts, int64_t totals)
{
    if (!facts->is_last) {
        const bool are_few = totals > 1 && totals <= VB_MOST_LEFT_TOTALS;
        return are_few && !job->exact && !job->unfinished ? VB_LEAVES_TOTALS : VB_LAST_BLOCK_ENDS;
    }
    /* Scalars may be written only once every block has read them, and the host waits for every block. */
    const bool delivery_waits = facts->assigned && (facts->is_first || job->result);
    return facts->reductions || delivery_waits ? VB_LAST_BLOCK_ENDS : VB_JUST_ENDS;
}

typedef struct {
    vb_path path;
    int depth, threads;
    uint32_t shared_bytes;
} block_shape;

uint32_t vb_set_columns(int registers, int columns, int register_packs, vb_formula_arg *a)
{
    a->columns = (uint16_t)columns;
    a->register_bytes = (uint32_t)register_packs * VB_PACK_BYTES;
    a->warp_bytes = (uint32_t)registers * a->register_bytes;
    return a->registers_at + (uint32_t)vb_ceil_div(columns, VB_WARP) * a->warp_bytes;
}

/* A deep portion spends less on decoding, and a shallow one lets more threads run at once. A reduction has its tiles
 * whatever the depth, so it goes deep as long as they all run at once. */
static int depth_for(const vb_pass_facts *facts, int64_t packs, const vb_device *device, const vb_formula_arg *a)
{
    const int64_t per_sm = packs / device->multiprocessors;
    if (!facts->reductions)
        return per_sm >= VB_DEEP_FORMULA_PACKS ? VB_LANE_PACKS : 1 + (per_sm >= VB_SHALLOW_FORMULA_PACKS);
    const int64_t bytes = a->registers_at + facts->registers * VB_LANE_PACKS * VB_BLOCK * VB_PACK_BYTES;
    const int64_t resident = vb_min(device->shared_bytes / bytes, VB_STRIDED_BLOCKS);
    return per_sm < resident * VB_LANE_PACKS * VB_BLOCK ? VB_LANE_PACKS : 2;
}

/* `a->lanes` are a reduction's. */
static block_shape interpreted_blocks(const vb_job *job, const vb_pass *pass, bool plain, vb_formula_arg *a)
{
    const vb_device *device = &job->handle->device;
    const vb_pass_facts *facts = pass->facts;
    a->registers_at = vb_registers_at(vb_formula_of(job), pass);

    plain &= !pass->is_heavy;
    block_shape b = {.depth = plain ? depth_for(facts, vb_packs_in(job), device, a) : VB_GENERAL_DEPTH};
    b.threads = facts->reductions || a->totals_left ? VB_BLOCK : VB_BLOCK / (int)vb_max(b.depth, 2);
    const int lanes = facts->reductions ? a->lanes : b.threads;
    b.shared_bytes = vb_set_columns(facts->registers, lanes, b.depth * VB_WARP, a);
    while (b.shared_bytes > device->shared_bytes && plain && b.depth > 1) {
        b.depth /= 2;
        b.shared_bytes = vb_set_columns(facts->registers, lanes, b.depth * VB_WARP, a);
    }
    static const vb_path by_depth[] = {[1] = VB_PATH_formula_1, [2] = VB_PATH_formula_2, [4] = VB_PATH_formula_4};
    b.path = plain ? by_depth[b.depth] : pass->is_heavy ? VB_PATH_formula_heavy : VB_PATH_formula_general;
    if (pass->is_long || b.shared_bytes > device->shared_bytes) {
        b = (block_shape){VB_PATH_formula_large, 1, b.threads, UINT32_MAX};
        for (int columns = lanes; b.shared_bytes > device->shared_bytes; columns /= 2)
            b.shared_bytes = vb_set_columns(facts->registers, columns, (int)vb_min(columns, VB_WARP), a);
    }
    a->lanes = facts->reductions ? a->lanes : a->columns;
    return b;
}

/* A few parts would leave most SMs idle, so several blocks share each. */
static void split_parts(const vb_job *job, const vb_pass *pass, vb_formula_arg *a)
{
    const int64_t most_blocks = vb_min(job->handle->device.multiprocessors, VB_MOST_LEFT_TOTALS);
    if (a->parts < 2 || pass->weight < VB_SPLIT_FROM_WEIGHT)
        return;
    a->part_bits = (uint8_t)vb_ceil_log2(a->parts);
    while (a->split_bits < VB_COMPILED_SPLIT_BITS && 2 << (a->part_bits + a->split_bits) <= most_blocks &&
           a->lanes >> a->split_bits > VB_WARP)
        a->split_bits++;
}

static block_shape compiled_blocks(const vb_job *job, const vb_pass *pass, vb_formula_arg *a)
{
    const bool merges = pass->facts->reductions || a->totals_left;
    const block_shape b = {VB_PATH_formula_compiled, pass->compiled_depth, VB_BLOCK,
                           merges ? a->scalars_at + VB_FORMULA_REDUCTIONS * (uint32_t)sizeof(double) : 0};
    a->packed = __builtin_popcountll(a->packed) == pass->facts->vectors ? a->packed : 0;
    a->spread = !a->packed;
    if (pass->facts->reductions)
        split_parts(job, pass, a);
    else
        a->lanes = (uint16_t)b.threads;
    return b;
}

/* A block that takes several tiles sets up once. That counts where they would come in a few waves, and where the steps
 * set the pace. */
static int64_t blocks_for(const vb_formula_arg *a, int64_t tiles, vb_path path, const vb_device *device)
{
    if (a->ending != VB_JUST_ENDS)
        return vb_min(tiles, VB_MAX_PARTS);
    if (path != VB_PATH_formula_2 && path != VB_PATH_formula_heavy)
        return tiles;
    const int64_t most = (path == VB_PATH_formula_2 ? VB_BLOCKS_PER_SM : VB_HEAVY_BLOCKS) * device->multiprocessors;
    return vb_ceil_div(tiles, vb_ceil_div(tiles, most));
}

/* `p` has the pass before, if there is one. */
static void plan_grid(const vb_job *job, int i, vb_plan *p)
{
    const struct vecblas_formula_code *f = vb_formula_of(job);
    const vb_pass *pass = &f->passes[i];
    vb_formula_arg *a = &p->arg.formula;
    a->n = job->call->n;
    const bool plain = describe_vectors(job, pass, a);
    const int64_t packs = vb_has_vector_steps(pass->facts) ? vb_packs_in(job) : 0;
    const vb_order order = vb_order_of(packs, VB_LANE_PACKS);
    a->totals_left = i > 0 && a->ending == VB_LEAVES_TOTALS ? (uint8_t)p->grid.x : 0;
    a->side = a->totals_left && !a->side;
    a->parts = (uint16_t)order.parts;
    a->lanes = (uint16_t)(1 << order.lane_bits);
    a->split_bits = a->part_bits = 0;
    a->scalars_at = vb_lanes_bytes(pass);

    const block_shape b =
        job->kernels ? compiled_blocks(job, pass, a) : interpreted_blocks(job, pass, plain && !a->exact, a);
    a->tile = (uint16_t)((pass->facts->reductions ? VB_LANE_PACKS : b.depth) * a->lanes);
    const int64_t tiles = a->split_bits ? 1 << (a->part_bits + a->split_bits) : vb_max(1, vb_ceil_div(packs, a->tile));
    a->ending = ending_of(job, pass->facts, tiles);
    vb_start_plan(p, VB_OP_formula, f->type, b.path, blocks_for(a, tiles, b.path, &job->handle->device), b.threads);
    p->shared_bytes = b.shared_bytes;
    p->elements = packs ? a->n : 0;
    p->code = pass->facts;
    p->kernel = job->kernels ? job->kernels[i] : NULL;
}

/* The first launch borrows for all. */
static void plan_scratch(const vb_job *job, const vb_pass_facts *facts, vb_plan *p)
{
    const struct vecblas_formula_code *f = vb_formula_of(job);
    p->has_next = p->hands_on = !facts->is_last || (job->unfinished && facts->reductions);
    const bool is_one_of_several = p->hands_on || !facts->is_first;
    p->may_count = is_one_of_several || p->arg.formula.ending != VB_JUST_ENDS;
    if (job->exact && f->most_reductions)
        p->counters = (uint32_t)vb_exact_counters(f->most_reductions, f->type == VB_D);
    else
        p->counters = is_one_of_several || (p->may_count && p->grid.x > 1);
    if (p->counters)
        p->slots = (size_t)(VB_MOST_KEPT + f->most_words * VB_MAX_PARTS) / VB_PARTIAL_WORDS;
}

static void plan_delivery(const vb_job *job, const vb_pass_facts *facts, vb_plan *p)
{
    if (job->unfinished && facts->reductions) {
        p->result = job->unfinished;
        p->result_bytes =
            sizeof(uint64_t) * facts->reductions * (size_t)vb_unfinished_words(job->exact, p->type == VB_D);
        p->to_host = true;
    } else if (facts->assigned) {
        vb_plan_results(job, facts->assigned & ~p->arg.formula.on_device, p);
    }
}

bool vb_plan_pass(const vb_job *job, vb_plan *p)
{
    const int i = (int)p->done++;
    const vb_pass_facts *facts = vb_formula_of(job)->passes[i].facts;
    vb_formula_arg *a = &p->arg.formula;
    if (i == 0)
        vb_describe_formula_scalars(job, a);
    a->exact = job->exact && facts->reductions;
    a->across_ranks = job->unfinished;
    if (job->unfinished)
        memcpy(a->given, job->unfinished, facts->reductions_before * sizeof *a->given);
    plan_grid(job, i, p);
    plan_scratch(job, facts, p);
    plan_delivery(job, facts, p);
    return true;
}
