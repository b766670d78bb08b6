/* Plans for gather, scatter and laswp: engines/members.h and engines/pivots.h. */
#include "lists/lists.h"
#include "map/map.h"

static void plan_gather(const vb_indexed *call, vb_layout *l, vb_index_rule rule, const vb_device *device, vb_plan *p)
{
    vb_indexed_arg *a = &p->arg.indexed;
    const int indexed = call->kind == VB_SCATTER;
    const bool across = vb_runs_across(l, 1);
    *a = (vb_indexed_arg){rule};
    a->dist[indexed] = l->v[indexed].dist;
    l->v[indexed].dist = 0;
    vb_plan_members(l, VB_PATH_indexed, across, call->at->data, rule.index64 ? 8 : 4, device, &a->rows, p);
}

/* Blocks that would come in several waves each take several strips instead, and work the permutation out once. */
static void plan_pivots(const vb_indexed *call, const vb_layout *l, vb_index_rule rule, const vb_device *device,
                        vb_plan *p)
{
    const int touch_bits = 1 + vb_ceil_log2(vb_min(l->rows, VB_BLOCK));
    const int64_t resident = (int64_t)device->multiprocessors * VB_STRIDED_BLOCKS;
    const bool across = l->n == 1 || vb_abs(l->v[0].dist) < vb_abs(l->v[0].inc);
    const int in_sector = vb_ceil_log2(VB_SECTOR_BYTES / l->size);
    const int narrowest = (int)vb_max(VB_BLOCK_BITS - touch_bits, across ? 0 : in_sector);
    const int widest = vb_ceil_log2(VB_BLOCK * VB_PIVOT_DEPTH) - touch_bits;
    /* Across, each element has a sector to itself, which must stay in the cache from its load to its store. */
    const int wanted = across ? 0 : vb_ceil_log2(vb_ceil_div(l->n, resident));
    const int width_bits = (int)vb_min(vb_max(narrowest, wanted), widest);
    p->arg.pivots =
        (vb_pivots_arg){call->at->data,      l->rows, call->first, rule,   (uint8_t)touch_bits, (uint8_t)width_bits,
                        call->direction < 0, across,  l->n,        l->v[0]};
    const int64_t strips = vb_ceil_div(l->n, INT64_C(1) << width_bits);
    vb_start_plan(p, l->op, l->type, VB_PATH_pivots, vb_ceil_div(strips, vb_ceil_div(strips, resident)), VB_BLOCK);
    p->elements = l->n * l->rows;
}

static vb_type type_of_size(int64_t bytes)
{
    static const vb_type types[] = {[2] = VB_H, [4] = VB_S, [8] = VB_D, [16] = VB_Z};
    return types[bytes];
}

/* A complex number that is aligned only as its components are moves a component at a time, in two launches. */
bool vb_plan_indexed(const vb_job *job, vb_plan *p)
{
    const vb_call *call = job->call;
    const vb_indexed *indexed = call->details;
    const vecblas_indices *at = indexed->at;
    const vb_device *device = &job->handle->device;
    vb_layout l = {call->op, call->type, (int64_t)vb_element_bytes(call->type), at->limit ? call->n : 1, at->count};
    for (int v = 0; v < 2 && call->operands[v].touch; v++) {
        l.v[v] = vb_rows_from(&call->operands[v], l.n, l.size);
        l.v[v].dist = call->operands[v].rows > 1 ? l.v[v].dist : 0;
    }
    const int components = 1 + vb_is_loose(&l);
    l.size /= components;
    l.type = type_of_size(l.size);
    for (int v = 0; v < 2 && l.v[v].first; v++)
        l.v[v] = (vb_rows){l.v[v].first + p->done * l.size, l.v[v].inc * components, l.v[v].dist * components};
    vb_move_whole_packs(&l, device);

    const vb_index_rule rule = {at->limit, (uint8_t)at->base, at->type == VECBLAS_INDEX_TYPE_INT64};
    if (indexed->kind == VB_LASWP)
        plan_pivots(indexed, &l, rule, device, p);
    else
        plan_gather(indexed, &l, rule, device, p);
    p->faults = true;
    p->has_next = ++p->done < components;
    return true;
}
