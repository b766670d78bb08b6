/* Plans for reductions. engines/reduce.h describes the order of operations that they lay over a grid. */
#include "core/layout.h"

static int floor_log2(int64_t x) { return vb_ceil_log2(x + 1) - 1; }

/* Few parts whose elements each have a cache line would leave most SMs idle. Step 3 has room for VB_BLOCK shares. */
static void split_parts(const vb_layout *l, const vb_device *device, vb_reduce_arg *a)
{
    int64_t lines = 0;
    for (int v = 0; v < VB_MAX_VECTORS; v++)
        lines += vb_abs(l->v[v].inc) >= VB_LINE_BYTES / l->size ? vb_min(l->n, VB_SPREAD_FROM_LINES) : 0;
    const int part_bits = vb_ceil_log2(a->parts);
    const int spare_bits = floor_log2(vb_min(device->multiprocessors, VB_BLOCK)) - part_bits;
    if (spare_bits < 1 || lines < VB_SPREAD_FROM_LINES)
        return;
    a->split_bits = (uint8_t)vb_min(spare_bits, VB_MAX_SPLIT_BITS);
    a->parts = (uint16_t)(1 << part_bits); /* the extra ones are empty */
    a->slots = (uint16_t)(a->parts << a->split_bits);
}

/* With a block for each slot, kernels that fit five to an SM lost 7% of the bandwidth on some H100s. */
static uint16_t blocks_in_one_wave(int64_t slots, const vb_device *device)
{
    return (uint16_t)vb_ceil_div(slots, vb_ceil_div(slots, (int64_t)device->multiprocessors * VB_PACKED_BLOCKS));
}

static vb_path choose_path(const vb_layout *l)
{
    if (vb_is_loose(l))
        return VB_PATH_reduce_loose;
    if (vb_all_packed(l, 0))
        return l->rows > 1 ? VB_PATH_reduce_packed_rows : VB_PATH_reduce_packed;
    return l->rows > 1 ? VB_PATH_reduce_rows : VB_PATH_reduce_strided;
}

void vb_order_rows(const vb_request *request, const vb_layout *l, vb_reduce_arg *a)
{
    const vb_call *call = request->call;
    const int64_t pack = VB_PACK_BYTES / l->size;
    const vb_order order = vb_order_of(vb_ceil_div(l->n, pack), VB_LANE_PACKS_OF(l->size));
    *a = (vb_reduce_arg){
        .n = l->n,
        .parts = (uint16_t)order.parts,
        .lane_bits = (uint8_t)order.lane_bits,
        .aliases = vb_aliases_of_output(vb_ops[call->op], l),
        .tail_part = (uint16_t)(l->n / pack / order.tile % order.parts),
        .result_words = (uint8_t)vb_ceil_div((int64_t)vb_result_bytes(call), sizeof(uint32_t)),
        .unfinished = call->form == VB_RESULT_UNFINISHED,
        .rows = l->rows,
        .scalars = request->scalars,
    };
    memcpy(a->v, l->v, sizeof a->v);
    a->scalars.are_stored = call->stored_scalars;
    a->scalars.is_variant = vb_ops[call->op]->is_variant;
}

void vb_plan_reduce(const vb_request *request, const vb_device *device, bool to_host, vb_plan *p)
{
    const vb_call *call = request->call;
    const vb_op_info *info = vb_ops[call->op];
    vb_reduce_arg *a = &p->arg.reduce;
    vb_layout l;
    vb_lay_out(request, &l);
    vb_order_rows(request, &l, a);
    const int64_t room = VB_SCRATCH_SLOTS / l.rows;
    const int lane_bits = a->lane_bits;
    a->slots = (uint16_t)(a->parts <= room ? a->parts : 1 << vb_max(0, floor_log2(vb_min(room, VB_BLOCK))));
    const vb_path path = choose_path(&l);
    if (path == VB_PATH_reduce_strided && !info->writes)
        split_parts(&l, device, a);
    a->slot_bits = (uint8_t)vb_ceil_log2(vb_min(a->slots, VB_BLOCK));
    a->blocks = path == VB_PATH_reduce_packed && !info->writes ? blocks_in_one_wave(a->slots, device) : a->slots;

    const int64_t threads = vb_max(vb_min(l.rows, VB_BLOCK) << (lane_bits - a->split_bits), a->slots);
    vb_start_plan(p, call->op, l.type, path, vb_ceil_div(l.rows, VB_BLOCK >> lane_bits), threads);
    p->herald = to_host && !info->writes && (path == VB_PATH_reduce_packed || path == VB_PATH_reduce_strided);
    p->grid.y = a->blocks + p->herald;
    p->counters = a->slots > 1 ? (uint32_t)l.rows : 0;
    p->may_count = true;
    p->slots = p->counters * a->slots;
    p->to_host = to_host;
    p->result = call->result;
    p->result_bytes = vb_result_bytes(call) * (size_t)l.rows;
}

void vb_plan_combine(const vb_sums *sums, int kind, const uint64_t *later, void *results, vb_plan *p)
{
    const vb_op op = sums->ops[kind];
    const size_t at = (size_t)kind * sums->pitch;
    const size_t bytes = vb_shape_bytes(vb_ops[op]->result, sums->type, vb_real_bytes(sums->type));
    vb_start_plan(p, op, sums->type, VB_PATH_combine, 1, 1);
    p->result = results;
    p->arg.combine = (vb_combine_arg){sums->words + at, later ? later + at : NULL,           sums->count,
                                      sums->n,          (uint8_t)(bytes / sizeof(uint32_t)), sums->exact};
}
