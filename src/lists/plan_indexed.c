/* Plans for gather, scatter and laswp: engines/members.h, scatter.h and pivots.h. */
#include "lists/lists.h"
#include "map/map.h"

static void plan_gather(const vb_indexed *call, vb_layout *l, vb_index_rule rule, const vb_device *device, vb_plan *p)
{
    vb_indexed_arg *a = &p->arg.indexed;
    const bool across = vb_runs_across(l, 1);
    *a = (vb_indexed_arg){rule, l->v[0].dist};
    l->v[0].dist = 0;
    vb_plan_members(l, VB_PATH_indexed, across, call->at->data, rule.index64 ? 8 : 4, device, &a->rows, p);
}

/* A GPU takes a long list in several rounds, whose order lets the last member win. Each claims, and then stores. */
static void plan_scatter(const vb_indexed *call, const vb_layout *l, bool has_claims, int64_t launch,
                         vb_index_rule rule, vb_plan *p)
{
    const int64_t most = has_claims ? VB_SCATTER_MEMBERS : l->rows;
    const int64_t first = launch / 2 * most, count = vb_min(l->rows - first, most);
    const uint32_t places = has_claims ? 6U << vb_ceil_log2((count + 1) / 2) : 0;
    const bool claims = has_claims && launch % 2 == 0;

    vb_rows x = l->v[0];
    x.first = x.first ? x.first + first * x.dist * l->size : NULL;
    const char *indices = (const char *)call->at->data + first * (rule.index64 ? 8 : 4);
    const bool across = vb_runs_across(l, 1);
    const int64_t cells = across ? count : l->n;
    p->arg.scatter = (vb_scatter_arg){indices,
                                      rule,
                                      count,
                                      l->n,
                                      places,
                                      across,
                                      x,
                                      l->v[1],
                                      (uint16_t)(VB_BLOCK % cells),
                                      (uint16_t)(VB_BLOCK / cells)};
    const int64_t threads = claims ? count : count * l->n;
    const int64_t blocks = vb_ceil_div(threads, claims ? VB_BLOCK : VB_MEMBER_DEPTH * VB_BLOCK);
    vb_start_plan(p, l->op, l->type, claims ? VB_PATH_claim : VB_PATH_scatter, blocks, threads);
    p->elements = threads;
    p->slots = has_claims ? (size_t)vb_ceil_div((places + count) * (int64_t)sizeof(uint32_t), sizeof(vb_partial)) : 0;
    p->hands_on = claims;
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
    const bool has_claims = call->op == VB_OP_scatter && vb_runs(device, VB_PATH_claim) && at->count > 1;
    const int64_t launches = has_claims ? 2 * vb_ceil_div(at->count, VB_SCATTER_MEMBERS) : 1; /* for each component */
    const int64_t component = p->done / launches;
    l.size /= components;
    l.type = type_of_size(l.size);
    for (int v = 0; v < 2 && l.v[v].first; v++)
        l.v[v] = (vb_rows){l.v[v].first + component * l.size, l.v[v].inc * components, l.v[v].dist * components};
    vb_move_whole_packs(&l, device);

    const vb_index_rule rule = {at->limit, (uint8_t)at->base, at->type == VECBLAS_INDEX_TYPE_INT64};
    if (call->op == VB_OP_laswp)
        plan_pivots(indexed, &l, rule, device, p);
    else if (call->op == VB_OP_scatter)
        plan_scatter(indexed, &l, has_claims, p->done % launches, rule, p);
    else
        plan_gather(indexed, &l, rule, device, p);
    p->faults = true;
    p->has_next = ++p->done < components * launches;
    return true;
}
