/* Plans for exact sums. Any order gives the same bits, so the grid is free to suit the device. */
#include "core/layout.h"
#include "core/many_call.h"

static void share_rows(const vb_op_info *info, const vb_layout *l, int sums, const vb_device *device, vb_exact_arg *a)
{
    const int64_t packs = vb_max(1, vb_ceil_div(l->n, VB_PACK_BYTES / l->size));
    const int64_t deepest = VB_EXACT_SLOTS / vb_count_bits(info->reads);
    const int64_t fewest = VB_BLOCK / (VB_EXACT_COLUMNS / 2) * sums; /* a folded sum needs two columns */
    const int64_t lanes = l->rows > 1 ? vb_max(vb_ceil_div(packs, deepest), fewest) : VB_BLOCK;
    a->lane_bits = (uint8_t)vb_ceil_log2(vb_min(lanes, VB_BLOCK));

    /* A block that is alone need not wait for others. Otherwise, threads go deeper once every SM has work. */
    const int64_t of_lane = vb_ceil_div(packs, 1 << a->lane_bits);
    const int64_t spread = vb_ceil_div(of_lane, vb_max(1, device->multiprocessors / l->rows));
    a->depth = (uint8_t)(of_lane <= deepest ? of_lane : vb_min(spread, deepest));
    const int resident = device->multiprocessors * (vb_types[l->type].parts > 1 ? VB_STRIDED_BLOCKS : VB_PACKED_BLOCKS);
    a->blocks = (uint16_t)vb_max(1, vb_min(vb_ceil_div(of_lane, a->depth), resident / l->rows));
}

int64_t vb_plan_exact(const vb_request *request, char *const *xs, int64_t first, const vb_device *device, bool to_host,
                      vb_plan *p)
{
    const vb_call *call = request->call;
    const vb_op_info *info = vb_ops[call->op];
    const bool listed = xs && call->n > 0 && !call->v[0].data;
    const int sums = (int)vb_reals_in(info->result, vb_types[call->type].parts);
    vb_exact_arg *a = &p->arg.exact;
    vb_layout l;
    vb_lay_out(request, &l);
    l.rows = listed ? vb_min(l.rows - first, VB_LISTED) : l.rows;
    a->n = l.n;
    a->rows = l.rows;
    a->aliases = vb_aliases_of_output(info, &l);
    a->is_packed = vb_all_packed(&l, 0) && (!listed || l.v[0].inc == 1);
    a->is_listed = listed;
    a->unfinished = vb_is_unfinished(call);
    memcpy(a->v, l.v, sizeof a->v);
    a->scalars = request->scalars;
    a->scalars.are_stored = call->stored_scalars;
    a->scalars.is_variant = info->is_variant;
    for (int64_t j = 0; j < l.rows && listed; j++) {
        a->list.first[j] = xs[first + j] + vb_bytes_to_first(call);
        a->is_packed &= (uintptr_t)a->list.first[j] % VB_PACK_BYTES == 0;
    }
    share_rows(info, &l, sums, device, a);

    vb_start_plan(p, call->op, l.type, VB_PATH_exact, vb_ceil_div(l.rows, VB_BLOCK >> a->lane_bits), VB_BLOCK);
    p->herald = to_host && !info->writes && l.rows == 1 && !a->unfinished;
    p->grid.y = a->blocks + p->herald;
    p->may_count = true;
    p->counters =
        a->blocks > 1 ? (uint32_t)(l.rows * vb_exact_counters(sums, vb_real_bytes(l.type) == sizeof(double))) : 0;
    p->to_host = to_host;
    p->result = (char *)call->result + (size_t)first * vb_result_bytes(call);
    p->result_bytes = vb_result_bytes(call) * (size_t)l.rows;
    return l.rows;
}
