/* What the planner's parts share: a call's vectors as it rearranges them, and the start of a plan. */
#ifndef VB_CORE_LAYOUT_H
#define VB_CORE_LAYOUT_H

#include "core/planner.h"

typedef struct {
    vb_type type;
    int64_t size, n, rows; /* `size` is an element's bytes */
    vb_rows v[VB_MAX_VECTORS];
} vb_layout;

static inline int64_t vb_abs(int64_t x) { return x < 0 ? -x : x; }

static inline void vb_lay_out(const vb_request *request, vb_layout *l)
{
    const vb_call *call = request->call;
    l->type = call->type;
    l->size = (int64_t)vb_element_bytes(call->type);
    l->n = call->n;
    l->rows = call->rows;
    for (int v = 0; v < VB_MAX_VECTORS; v++) {
        l->v[v] = request->used >> v & 1 ? vb_rows_from(call->v[v], l->n, l->size) : (vb_rows){NULL};
        l->v[v].dist = l->rows > 1 ? l->v[v].dist : 0;
    }
}

/* Whether an element is aligned only as its parts are. */
static inline bool vb_is_loose(const vb_layout *l)
{
    uintptr_t any = 0;
    for (int v = 0; v < VB_MAX_VECTORS; v++)
        any |= (uintptr_t)l->v[v].first;
    return any & (uintptr_t)(l->size - 1);
}

/* Whether every vector in use is contiguous and starts `offset` bytes into a pack, in each row. */
static inline bool vb_all_packed(const vb_layout *l, uintptr_t offset)
{
    for (int v = 0; v < VB_MAX_VECTORS; v++) {
        const vb_rows *x = &l->v[v];
        if (x->first && (x->inc != 1 || (uintptr_t)x->first % VB_PACK_BYTES != offset ||
                         (uint64_t)x->dist * (uint64_t)l->size % VB_PACK_BYTES))
            return false;
    }
    return true;
}

/* Moving bits needs no element type, so rows made of whole packs move as the type that is a pack long. */
static inline void vb_move_whole_packs(vb_layout *l)
{
    const int64_t pack = VB_PACK_BYTES / l->size;
    if (l->n % pack != 0 || !vb_all_packed(l, 0))
        return;
    l->type = VB_Z;
    l->size = VB_PACK_BYTES;
    l->n /= pack;
    for (int v = 0; v < VB_MAX_VECTORS; v++)
        l->v[v].dist /= pack;
}

/* Walks from member to member first. */
static inline void vb_transpose(vb_layout *l)
{
    const int64_t n = l->n;
    l->n = l->rows;
    l->rows = n;
    for (int v = 0; v < VB_MAX_VECTORS; v++)
        l->v[v] = (vb_rows){l->v[v].first, l->v[v].dist, n > 1 ? l->v[v].inc : 0};
}

static inline vb_rows_arg vb_rows_arg_of(const vb_layout *l, uint16_t tile)
{
    const uint16_t step = (uint16_t)(VB_BLOCK % l->n), leap = (uint16_t)(VB_BLOCK / l->n);
    return (vb_rows_arg){l->n, l->n * l->rows, tile, step, leap, 0, {l->v[0], l->v[1], l->v[2]}};
}

/* The most elements that each get a thread. */
static inline int64_t vb_most_brief(const vb_device *device)
{
    return (int64_t)device->multiprocessors * VB_BLOCKS_PER_SM * VB_BLOCK;
}

static inline int vb_ceil_log2(int64_t x) { return x > 1 ? 64 - __builtin_clzll((uint64_t)x - 1) : 0; }

/* The order of a reduction's additions, which engines/reduce.h describes. */
typedef struct {
    int lane_bits;
    int64_t tile, parts;
} vb_order;

static inline vb_order vb_order_of(int64_t packs, int lane_packs)
{
    const int64_t lanes = vb_max(vb_ceil_div(packs, lane_packs), vb_min(packs, VB_MIN_LANES));
    const int lane_bits = vb_ceil_log2(vb_min(lanes, VB_BLOCK));
    const int64_t tile = lane_packs << lane_bits;
    return (vb_order){lane_bits, tile, vb_max(1, vb_min(vb_ceil_div(packs, tile), VB_MAX_PARTS))};
}

static inline uint8_t vb_aliases_of_output(const vb_op_info *info, const vb_layout *l)
{
    unsigned aliases = 0;
    for (int v = 0; v < VB_MAX_VECTORS && info->writes; v++) {
        const vb_rows *x = &l->v[v], *out = &l->v[__builtin_ctz(info->writes)];
        aliases |= (unsigned)(x != out && x->first == out->first && x->inc == out->inc) << v;
    }
    return (uint8_t)aliases;
}

/* All of a reduction's argument that does not depend on the grid. */
void vb_order_rows(const vb_request *request, const vb_layout *l, vb_reduce_arg *a);

static inline bool vb_may_fault(const vb_op_info *info, const vb_scalars *scalars)
{
    bool any = false;
    for (int s = 0; s < VB_MAX_SCALARS; s++)
        any |= info->scalars[s].is_error;
    return any && scalars->on_device;
}

/* Sets all but the argument, for a 1-D launch that needs nothing. What the largest grid leaves is for
 * the kernel to loop over, or for vb_plan_next. */
static inline void vb_start_plan(vb_plan *p, vb_op op, vb_type type, vb_path path, int64_t blocks, int64_t busy_threads)
{
    p->op = vb_ops[op]->is_variant ? (vb_op)vb_ops[op]->variant_of : op;
    p->type = type;
    p->path = p->texture_path = path;
    p->threads = (uint32_t)((vb_min(busy_threads, VB_BLOCK) + VB_WARP - 1) / VB_WARP * VB_WARP);
    p->grid = (vb_dim){(uint32_t)vb_min(blocks, INT32_MAX), 1};
    p->code = NULL;
    p->slots = p->shared_bytes = p->counters = 0;
    p->may_count = p->stages = p->faults = p->hands_on = p->to_host = p->herald = false;
    p->result = NULL;
    p->result_bytes = 0;
}

/* Gives a packed or strided plan a texture path, unless a window would be too wide. `l` is what its kernel loads:
 * `l->n` texels of `l->size` bytes from each vector. */
void vb_plan_textures(const vb_layout *l, vb_path texture_path, const vb_device *device, vb_plan *plan);

#endif
