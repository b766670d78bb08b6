#include "planner.h"

/* Kernels loop over what a grid of this size leaves. */
#define MAX_BLOCKS INT32_MAX

static int64_t magnitude(int64_t x) { return x < 0 ? -x : x; }
static uint32_t whole_warps(int64_t threads)
{
    return (uint32_t)vb_min(vb_ceil_div(threads, VB_WARP) * VB_WARP, VB_BLOCK);
}

static void set_grid(vb_plan *p, int64_t blocks, int64_t busy_threads)
{
    p->grid = (vb_dim){(uint32_t)vb_min(blocks, MAX_BLOCKS), 1};
    p->threads = whole_warps(busy_threads);
}

vb_vector vb_vector_from(vb_operand operand, int64_t n, size_t element_bytes)
{
    vb_vector v = {(char *)operand.data, n > 1 ? operand.inc : 1, operand.dist};
    if (v.inc < 0)
        v.first -= (n - 1) * v.inc * (int64_t)element_bytes;
    return v;
}

static void start_plan(const vb_call *call, unsigned used, vb_plan *p)
{
    *p = (vb_plan){.op = call->op, .type = call->type, .n = call->n, .rows = call->rows};
    for (int v = 0; v < VB_VECTORS; v++) {
        if (used >> v & 1)
            p->v[v] = vb_vector_from(call->v[v], call->n, vb_element_bytes(call->type));
        if (p->rows == 1)
            p->v[v].dist = 0;
    }
}

/* Whether every vector in use is contiguous and starts `offset` bytes into a pack, in each row. */
static bool all_packed(const vb_plan *p, uintptr_t offset)
{
    for (int v = 0; v < VB_VECTORS; v++) {
        const vb_vector *x = &p->v[v];
        if (x->first && (x->inc != 1 || (uintptr_t)x->first % VB_PACK_BYTES != offset ||
                         (uint64_t)x->dist * vb_element_bytes(p->type) % VB_PACK_BYTES))
            return false;
    }
    return true;
}

static bool has_a_line_each(const vb_plan *p, int v)
{
    return magnitude(p->v[v].inc) >= VB_LINE_BYTES / (int64_t)vb_element_bytes(p->type);
}

static void keep_last_element(vb_plan *p)
{
    for (int v = 0; v < 2; v++)
        p->v[v].first += (p->n - 1) * p->v[v].inc * (int64_t)vb_element_bytes(p->type);
    p->n = 1;
}

static void plan_shift(vb_plan *p)
{
    p->path = VB_PATH_shift;
    p->map.tile = VB_BLOCK * vb_shift_depth(vb_element_bytes(p->type));
    p->map.tiles = vb_ceil_div(p->n, p->map.tile);
    set_grid(p, p->map.tiles, p->n);
}

bool vb_plan_next(vb_plan *p)
{
    if (p->path != VB_PATH_shift || p->map.tiles == 1)
        return false;
    p->n = p->map.tiles;
    p->v[1].inc *= p->map.tile;
    plan_shift(p);
    return true;
}

/* An output of stride zero. Returns false where the plain loop comes down to its last step. */
static bool plan_recurrence(vb_plan *p)
{
    if (p->op == VB_OP_copy || (p->op == VB_OP_swap && p->v[0].inc == 0 && p->v[1].inc == 0)) {
        keep_last_element(p);
        return false;
    }
    if (p->op == VB_OP_swap && p->rows == 1) {
        vb_vector x = p->v[0], y = p->v[1];
        p->v[0] = x.inc ? y : x;
        p->v[1] = x.inc ? x : y;
        plan_shift(p);
    } else {
        p->path = VB_PATH_serial;
        set_grid(p, p->rows, p->n);
    }
    return true;
}

/* Independent elements may go in any order. Choose the one that walks `lead` forwards by its shorter step,
 * and make one row of rows that follow each other without a gap. */
static void straighten(vb_plan *p, int lead)
{
    const int64_t size = (int64_t)vb_element_bytes(p->type);
    if (p->rows > 1 && (p->n == 1 || magnitude(p->v[lead].dist) < magnitude(p->v[lead].inc))) {
        int64_t n = p->n;
        p->n = p->rows;
        p->rows = n;
        for (int v = 0; v < VB_VECTORS; v++)
            p->v[v] = (vb_vector){p->v[v].first, p->v[v].dist, n > 1 ? p->v[v].inc : 0};
    }

    const bool backwards = p->v[lead].inc < 0;
    bool gapless = true;
    for (int v = 0; v < VB_VECTORS; v++) {
        vb_vector *x = &p->v[v];
        if (backwards && x->first) {
            x->first += (p->n - 1) * x->inc * size;
            x->inc = -x->inc;
        }
        gapless = gapless && x->dist - x->inc == (p->n - 1) * x->inc;
    }
    if (gapless) {
        p->n *= p->rows;
        p->rows = 1;
        for (int v = 0; v < VB_VECTORS; v++)
            p->v[v].dist = 0;
    }
}

/* Moving bits needs no element type, so rows made of whole packs move as the widest. */
static void widen(vb_plan *p)
{
    const int64_t pack = VB_PACK_BYTES / (int64_t)vb_element_bytes(p->type);
    if (p->n % pack != 0 || !all_packed(p, 0))
        return;
    p->type = VB_Z;
    p->n /= pack;
    for (int v = 0; v < VB_VECTORS; v++)
        p->v[v].dist /= pack;
}

static void plan_packed(vb_plan *p, int lead, int multiprocessors)
{
    const int64_t size = (int64_t)vb_element_bytes(p->type), pack = VB_PACK_BYTES / size;
    const uintptr_t boundary = p->n * size > VB_ALIGN_FROM_BYTES ? VB_LINE_BYTES : VB_PACK_BYTES;
    vb_map_plan *m = &p->map;
    p->path = VB_PATH_packed;
    m->head = vb_min((int64_t)(-(uintptr_t)p->v[lead].first & (boundary - 1)) / size, p->n);
    m->units = (p->n - m->head) / pack;
    m->tile = VB_BLOCK * vb_packed_depth(p->op);
    m->tiles = vb_ceil_div(m->units, m->tile);
    int64_t ends = p->n - m->units * pack;
    set_grid(p, m->tiles + (ends > 0), vb_max(m->units, ends));
    if (p->grid.x <= vb_early_release_blocks(vb_ops[p->op].reads | vb_ops[p->op].writes, multiprocessors))
        p->release = VB_RELEASE_AT_START;
}

static int most_depth(const vb_plan *p, int64_t size)
{
    int64_t span = 0;
    bool gaps = false;
    for (int v = 0; v < VB_VECTORS; v++) {
        const int64_t step = vb_min(magnitude(p->v[v].inc), VB_LINE_BYTES);
        span += step * size;
        gaps |= step > 1;
    }
    const bool in_place = vb_ops[p->op].reads & vb_ops[p->op].writes;
    return gaps && in_place && p->rows == 1 ? vb_gapped_depth(span) : vb_strided_depth(size);
}

static void plan_strided(vb_plan *p, int lead, int multiprocessors)
{
    const int64_t size = (int64_t)vb_element_bytes(p->type);
    vb_map_plan *m = &p->map;
    p->path = p->rows > 1 ? VB_PATH_rows : VB_PATH_strided;
    m->units = p->n * p->rows;
    if (p->rows > 1) {
        m->step = (int32_t)(VB_BLOCK % p->n);
        m->leap = (int32_t)(VB_BLOCK / p->n);
    } else if (p->v[lead].inc == 1 && p->n * size > VB_ALIGN_FROM_BYTES) {
        m->head = (int64_t)((uintptr_t)p->v[lead].first % VB_LINE_BYTES) / size;
    }
    int64_t depth = vb_ceil_div(m->units, (int64_t)multiprocessors * VB_BLOCKS_PER_SM * VB_BLOCK);
    m->tile = VB_BLOCK * (int32_t)vb_min(depth, most_depth(p, size));
    m->tiles = vb_ceil_div(m->head + m->units, m->tile);
    set_grid(p, m->tiles, m->head + m->units);
    /* With a line for each element the SMs are the limit, so the successor must be dealt out evenly. */
    if (p->grid.x > (uint32_t)multiprocessors && has_a_line_each(p, lead))
        p->release = VB_RELEASE_AT_END;
}

bool vb_plan_map(const vb_call *call, unsigned used, int multiprocessors, vb_plan *p)
{
    start_plan(call, used, p);
    const unsigned writes = vb_ops[p->op].writes;
    const vb_vector *x = &p->v[0], *y = &p->v[1];
    const bool moves_bits = p->op == VB_OP_swap || p->op == VB_OP_copy;
    if (moves_bits) {
        bool same = x->first == y->first && x->inc == y->inc && x->dist == y->dist;
        if (same || (p->op == VB_OP_swap && x->inc == 0 && y->inc == 0 && p->n % 2 == 0))
            return false;
    }
    if ((((writes & VB_X) && x->inc == 0) || ((writes & VB_Y) && y->inc == 0)) && plan_recurrence(p))
        return true;

    const int lead = __builtin_ctz(writes);
    straighten(p, lead);
    if (moves_bits && p->rows > 1)
        widen(p);
    if (p->rows == 1 && all_packed(p, (uintptr_t)p->v[lead].first % VB_PACK_BYTES))
        plan_packed(p, lead, multiprocessors);
    else
        plan_strided(p, lead, multiprocessors);
    return true;
}

static int ceil_log2(int64_t x) { return x > 1 ? 64 - __builtin_clzll((uint64_t)x - 1) : 0; }

/* Few parts with wide strides would leave most SMs idle. Step 3 has room for VB_BLOCK shares. */
static void split_parts(vb_plan *p, int multiprocessors)
{
    vb_reduce_plan *r = &p->reduce;
    const int wide = has_a_line_each(p, 0) + has_a_line_each(p, 1), part_bits = ceil_log2(r->parts);
    const int spare_bits = ceil_log2(vb_min(multiprocessors, VB_BLOCK) + 1) - 1 - part_bits;
    if (p->rows > 1 || vb_ops[p->op].writes || spare_bits < 1 || p->n * wide < VB_SPREAD_FROM_LINES)
        return;
    r->split_bits = (int32_t)vb_min(spare_bits, 3);
    r->parts = 1 << part_bits; /* the extra ones are empty */
    p->grid.y = (uint32_t)r->parts << r->split_bits;
    p->threads = whole_warps(vb_max(p->grid.y, 1 << (r->lane_bits - r->split_bits)));
}

void vb_plan_reduce(const vb_call *call, unsigned used, int multiprocessors, vb_plan *p)
{
    start_plan(call, used, p);
    vb_reduce_plan *r = &p->reduce;
    const int64_t pack = VB_PACK_BYTES / (int64_t)vb_element_bytes(p->type), packs = vb_ceil_div(p->n, pack);
    const int64_t lanes = vb_max(vb_ceil_div(packs, VB_LANE_PACKS), vb_min(packs, VB_MIN_LANES));
    r->lane_bits = ceil_log2(vb_min(lanes, VB_BLOCK));
    const int64_t tile = VB_LANE_PACKS << r->lane_bits;
    r->parts = (int32_t)vb_max(1, vb_min(vb_ceil_div(packs, tile), VB_MAX_PARTS));
    r->tail_part = (int32_t)(p->n / pack / tile % r->parts);
    r->w_is_y = p->v[2].first && p->v[2].first == p->v[1].first && p->v[2].inc == p->v[1].inc;
    r->unfinished = call->form == VB_RESULT_UNFINISHED;

    p->path = all_packed(p, 0) ? VB_PATH_reduce_packed : VB_PATH_reduce_strided;
    set_grid(p, vb_ceil_div(p->rows, VB_BLOCK >> r->lane_bits), vb_min(p->rows, VB_BLOCK) << r->lane_bits);
    const int64_t room = VB_SCRATCH_SLOTS / p->rows;
    p->grid.y = r->parts <= room ? (uint32_t)r->parts : 1U << vb_max(0, ceil_log2(vb_min(room, VB_BLOCK) + 1) - 1);
    split_parts(p, multiprocessors);
    r->block_bits = ceil_log2(vb_min(p->grid.y, VB_BLOCK));
    p->needs_scratch = p->grid.y > 1;
    p->result = call->result;
    p->result_words = (int32_t)(vb_result_bytes(call) / sizeof(uint32_t));
}

void vb_plan_csr(int multiprocessors, vb_plan *p)
{
    const int64_t resident = (int64_t)multiprocessors * VB_BLOCKS_PER_SM;
    if (p->op == VB_OP_csr_validate) {
        set_grid(p, vb_min(vb_ceil_div(p->rows + 1 + p->n, VB_BLOCK), resident), VB_BLOCK);
        p->needs_scratch = true;
        return;
    }
    int64_t tiles = vb_ceil_div(p->n, (int64_t)VB_CSR_DEPTH * VB_BLOCK);
    p->csr.run = (int32_t)vb_min(vb_ceil_div(tiles, 2 * resident), VB_CSR_RUN);
    set_grid(p, vb_ceil_div(tiles, p->csr.run), VB_BLOCK);
}

static bool has_texture_kernels(vb_op op)
{
    return VB_TEXTURE &&
           (op == VB_OP_swap || op == VB_OP_copy || op == VB_OP_scal || op == VB_OP_scal_real || vb_ops[op].divides);
}

vb_path vb_plan_windows(const vb_plan *p, size_t alignment, int64_t max_width, vb_window windows[2])
{
    const bool packed = p->path == VB_PATH_packed;
    if (!has_texture_kernels(p->op) || (!packed && p->path != VB_PATH_strided) || p->map.units == 0)
        return p->path;

    const int64_t size = (int64_t)vb_element_bytes(p->type), texel = packed ? VB_PACK_BYTES : size;
    for (int v = 0; v < 2 && (vb_ops[p->op].reads >> v & 1); v++) {
        const vb_vector *x = &p->v[v];
        if (x->inc == 0 && p->n > 1) /* it may be one of the outputs, and a fetch of those is undefined */
            return p->path;
        uintptr_t first = (uintptr_t)(x->first + (packed ? p->map.head * size : 0));
        int64_t span = (p->map.units - 1) * x->inc;
        uintptr_t low = first + (uintptr_t)(vb_min(span, 0) * texel), base = low / alignment * alignment;
        int64_t width = (int64_t)(low - base) / texel + magnitude(span) + 1;
        if (width > vb_min(max_width, INT32_MAX))
            return p->path;
        windows[v] = (vb_window){base, width, (int32_t)texel, (int32_t)((int64_t)(first - base) / texel)};
    }
    return packed ? VB_PATH_packed_texture : VB_PATH_strided_texture;
}
