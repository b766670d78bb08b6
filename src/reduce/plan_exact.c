/* Plans for exact sums. Any order gives the same bits, so the grid is free to suit the device. */
#include "reduce/reduce.h"

static void share_rows(const vb_op_info *info, const vb_layout *l, int sums, const vb_device *device, vb_exact_arg *a)
{
    const int64_t packs = vb_max(1, vb_ceil_div(l->n, VB_PACK_BYTES / l->size));
    const int64_t deepest = VB_EXACT_BUFFERS / vb_count_bits(info->reads);
    const int64_t fewest = VB_BLOCK / (VB_EXACT_COLUMNS / 2) * sums; /* a folded sum needs two columns */
    const int64_t lanes = l->rows > 1 ? vb_max(vb_ceil_div(packs, deepest), fewest) : VB_BLOCK;
    a->lane_bits = (uint8_t)vb_ceil_log2(vb_min(lanes, VB_BLOCK));

    /* A block that is alone need not wait for others. Otherwise, threads go deeper once every SM has work. */
    const int64_t of_lane = vb_ceil_div(packs, 1 << a->lane_bits);
    const int64_t spread = vb_ceil_div(of_lane, vb_max(1, device->multiprocessors / l->rows));
    a->depth = (uint8_t)(of_lane <= deepest ? of_lane : vb_min(spread, deepest));
    const int resident =
        device->multiprocessors * (vb_types[l->type].components > 1 ? VB_STRIDED_BLOCKS : VB_PACKED_BLOCKS);
    a->blocks = (uint16_t)vb_max(1, vb_min(vb_ceil_div(of_lane, a->depth), resident / l->rows));
}

bool vb_plan_exact(const vb_job *job, vb_plan *p)
{
    const vb_op_info *info = vb_ops[job->call->op];
    vb_exact_arg *a = &p->arg.exact;
    vb_layout l;
    vb_lay_out_job(&l, job);
    a->is_listed = job->call->details && l.n > 0 && !l.v[0].first;
    a->is_packed = vb_all_packed(&l, 0);
    if (a->is_listed) {
        l.rows = vb_min(l.rows - p->done, VB_LISTED);
        vb_list_members(job, &l, p->done, &a->list);
        a->is_packed &=
            l.v[0].inc == 1 && vb_spacing_of(&l.v[0], a->list.first, l.rows, l.size).any % VB_PACK_BYTES == 0;
    }
    a->n = l.n;
    a->rows = l.rows;
    a->aliases = vb_aliases_of_output(&l);
    a->unfinished = job->unfinished;
    memcpy(a->v, l.v, sizeof a->v);
    a->scalars = l.scalars;
    const int sums = (int)vb_reals_in(info->result, vb_types[l.type].components);
    share_rows(info, &l, sums, &job->handle->device, a);

    vb_start_plan(p, l.op, l.type, VB_PATH_exact, vb_ceil_div(l.rows, VB_BLOCK >> a->lane_bits), VB_BLOCK);
    vb_plan_delivery(job, &l, p);
    p->has_fence_block = p->to_host && !info->writes && l.rows == 1 && !a->unfinished;
    p->grid.y = a->blocks + p->has_fence_block;
    if (a->blocks > 1)
        p->counters = (uint32_t)(l.rows * vb_exact_counters(sums, vb_real_bytes(l.type) == sizeof(double)));
    return true;
}
