/* Plans for batches whose members each have a scalar or an index: engines/members.h and engines/pivots.h. */
#include "core/indexed_call.h"
#include "core/layout.h"

/* Whether `x` is best walked from member to member. */
static bool runs_across(const vb_layout *l, const vb_rows *x)
{
    return l->rows > 1 && (l->n == 1 || vb_abs(x->dist) < vb_abs(x->inc));
}

/* The items are `pitch` bytes apart. */
static void plan_with_items(vb_op op, vb_path path, vb_layout *l, const void *items, int64_t pitch, bool across,
                            const vb_device *device, vb_rows_arg *a, vb_plan *p)
{
    l->v[2] = (vb_rows){(char *)items, 0, pitch};
    if (across)
        vb_transpose(l);
    const int64_t most = path == VB_PATH_each_loose ? 1 : VB_MEMBER_DEPTH;
    const int64_t depth = vb_min(vb_ceil_div(l->n * l->rows, vb_most_brief(device)), most);
    *a = vb_rows_arg_of(l, (uint16_t)(VB_BLOCK * depth));
    vb_start_plan(p, op, l->type, path, vb_ceil_div(a->elements, a->tile), a->elements);
}

void vb_plan_each(const vb_request *request, const void *scalars, int64_t pitch, const vb_device *device, vb_plan *p)
{
    const vb_op op = request->call->op;
    vb_layout l;
    vb_lay_out(request, &l);
    const vb_path path = vb_is_loose(&l) && !device->is_cpu ? VB_PATH_each_loose : VB_PATH_each;
    plan_with_items(op, path, &l, scalars, pitch, runs_across(&l, &l.v[__builtin_ctz(vb_ops[op]->writes)]), device,
                    &p->arg.rows, p);
    p->faults = vb_may_fault(vb_ops[op], &request->scalars);
}

static void plan_gather(const vb_indexed_call *call, vb_layout *l, vb_index_rule rule, const vb_device *device,
                        vb_plan *p)
{
    vb_indexed_arg *a = &p->arg.indexed;
    const int indexed = call->kind == VB_SCATTER;
    const bool across = runs_across(l, &l->v[1]);
    *a = (vb_indexed_arg){rule};
    a->dist[indexed] = l->v[indexed].dist;
    l->v[indexed].dist = 0;
    plan_with_items(VB_OP_gather, VB_PATH_indexed, l, call->at->data, rule.index64 ? 8 : 4, across, device, &a->rows,
                    p);
}

/* Blocks that would come in several waves each take several strips instead, and work the permutation out once. */
static void plan_pivots(const vb_indexed_call *call, const vb_layout *l, vb_index_rule rule, const vb_device *device,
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
    vb_start_plan(p, VB_OP_laswp, l->type, VB_PATH_pivots, vb_ceil_div(strips, vb_ceil_div(strips, resident)),
                  VB_BLOCK);
}

static vb_type type_of_size(int64_t bytes) { return bytes == 2 ? VB_H : bytes == 4 ? VB_S : bytes == 8 ? VB_D : VB_Z; }

bool vb_plan_indexed(const vb_indexed_call *call, int launch, const vb_device *device, vb_plan *p)
{
    const vecblas_indices *at = call->at;
    vb_layout l = {.size = (int64_t)vb_element_bytes(call->type), .n = at->limit ? call->n : 1, .rows = at->count};
    for (int v = 0; v < (call->kind == VB_LASWP ? 1 : 2) && at->limit; v++) {
        l.v[v] = vb_rows_from(call->v[v], l.n, (size_t)l.size);
        l.v[v].dist = (v == (call->kind == VB_SCATTER) ? at->limit : at->count) > 1 ? l.v[v].dist : 0;
    }
    const int parts = 1 + vb_is_loose(&l);
    if (launch >= parts)
        return false;
    l.size /= parts;
    l.type = type_of_size(l.size);
    for (int v = 0; v < 2 && l.v[v].first; v++)
        l.v[v] = (vb_rows){l.v[v].first + launch * l.size, l.v[v].inc * parts, l.v[v].dist * parts};
    if (!device->is_cpu)
        vb_move_whole_packs(&l);

    const vb_index_rule rule = {at->limit, (uint8_t)at->base, at->type == VECBLAS_INDEX_TYPE_INT64};
    if (call->kind == VB_LASWP)
        plan_pivots(call, &l, rule, device, p);
    else
        plan_gather(call, &l, rule, device, p);
    p->faults = true;
    return true;
}
