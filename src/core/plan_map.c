/* Plans for element-wise calls. */
#include "core/layout.h"

static int64_t shift_tile(vb_type type)
{
    return VB_BLOCK * VB_SHIFT_BYTES / (int64_t)VB_HELD_BYTES(vb_element_bytes(type));
}

static void plan_shift(vb_op op, vb_type type, vb_shift_arg arg, vb_plan *p)
{
    const int64_t tile = shift_tile(type);
    vb_start_plan(p, op, type, VB_PATH_shift, vb_ceil_div(arg.n, tile), arg.n);
    p->arg.shift = arg;
}

/* What the largest grid leaves. */
static bool plan_rest_of_strided(vb_plan *p)
{
    vb_strided_arg *a = &p->arg.strided;
    const int64_t done = (int64_t)p->grid.x * a->tile - a->head;
    if (done >= a->n)
        return false;
    a->n -= done;
    a->head = 0;
    for (int v = 0; v < VB_MAX_VECTORS; v++)
        if (a->v[v].first)
            a->v[v].first += done * a->v[v].inc * (int64_t)vb_element_bytes(p->type);
    p->grid.x = (uint32_t)vb_min(vb_ceil_div(a->n, a->tile), INT32_MAX);
    return true;
}

bool vb_plan_next(vb_plan *p)
{
    if (p->path == VB_PATH_strided)
        return plan_rest_of_strided(p);
    if (p->path != VB_PATH_shift || p->grid.x == 1)
        return false;
    const int64_t tile = shift_tile(p->type);
    vb_shift_arg arg = p->arg.shift;
    arg.n = vb_ceil_div(arg.n, tile);
    arg.moving.inc *= tile;
    plan_shift(p->op, p->type, arg, p);
    return true;
}

static void plan_recurrence(const vb_request *request, const vb_layout *l, const vb_device *device, vb_plan *p)
{
    const vb_op op = request->call->op;
    if (vb_has_path(op, VB_PATH_shift) && l->rows == 1 && !device->is_cpu) {
        const vb_rows *moving = &l->v[l->v[0].inc == 0], *fixed = &l->v[l->v[0].inc != 0];
        plan_shift(op, l->type, (vb_shift_arg){l->n, {moving->first, moving->inc}, fixed->first, vb_is_loose(l)}, p);
    } else {
        vb_start_plan(p, op, l->type, VB_PATH_serial, l->rows, l->n);
        p->arg.serial = (vb_serial_arg){l->n, l->rows, {l->v[0], l->v[1]}, request->scalars};
    }
}

/* What moving bits into a zero stride comes down to, where that is simpler. False if it is nothing at all. */
static bool shorten_moves(const vb_op_info *info, vb_layout *l)
{
    const vb_rows *x = &l->v[0], *y = &l->v[1];
    if (x->first == y->first && x->inc == y->inc && x->dist == y->dist)
        return false;
    const bool exchanges = info->reads & info->writes;
    if (y->inc != 0 || (exchanges && x->inc != 0))
        return true;
    if (exchanges && l->n % 2 == 0)
        return false;
    for (int v = 0; v < 2; v++) {
        l->v[v].first += (l->n - 1) * l->v[v].inc * l->size;
        l->v[v].inc = 1;
    }
    l->n = 1;
    return true;
}

/* Independent elements may go in any order. Choose the one that walks `lead` forwards by its shorter step,
 * and make one row of rows that follow each other without a gap. */
static void straighten(vb_layout *l, int lead)
{
    if (l->rows > 1 && (l->n == 1 || vb_abs(l->v[lead].dist) < vb_abs(l->v[lead].inc)))
        vb_transpose(l);

    const bool backwards = l->v[lead].inc < 0;
    bool gapless = l->rows > 1;
    for (int v = 0; v < VB_MAX_VECTORS; v++) {
        vb_rows *x = &l->v[v];
        if (backwards && x->first) {
            x->first += (l->n - 1) * x->inc * l->size;
            x->inc = -x->inc;
        }
        gapless = gapless && x->dist - x->inc == (l->n - 1) * x->inc;
    }
    if (gapless) {
        l->n *= l->rows;
        l->rows = 1;
        for (int v = 0; v < VB_MAX_VECTORS; v++)
            l->v[v].dist = 0;
    }
}

/* A 16-bit element is smaller than any texel. */
static bool fetches(const vb_request *request)
{
    return request->textures && vb_has_path(request->call->op, VB_PATH_packed_texture) &&
           vb_element_bytes(request->call->type) > 2;
}

static bool is_brief(const vb_request *request, int64_t n, const vb_device *device)
{
    return n <= vb_most_brief(device) && !fetches(request);
}

static void plan_brief(const vb_request *request, const vb_layout *l, vb_plan *p)
{
    vb_brief_arg *a = &p->arg.brief;
    vb_start_plan(p, request->call->op, l->type, VB_PATH_brief, vb_ceil_div(l->n, VB_BLOCK), l->n);
    a->n = (uint32_t)l->n;
    for (int v = 0; v < VB_MAX_VECTORS; v++)
        a->v[v] = (vb_vector){l->v[v].first, l->v[v].inc};
    a->scalars = request->scalars;
}

static void plan_packed(const vb_request *request, const vb_layout *l, int lead, const vb_device *device, vb_plan *p)
{
    const vb_op op = request->call->op;
    const int64_t pack = VB_PACK_BYTES / l->size;
    const uintptr_t boundary = l->n * l->size > VB_ALIGN_FROM_BYTES ? VB_LINE_BYTES : VB_PACK_BYTES;
    const int64_t head = vb_min((int64_t)(-(uintptr_t)l->v[lead].first & (boundary - 1)) / l->size, l->n);
    const int64_t packs = (l->n - head) / pack, ends = l->n - packs * pack;
    const int64_t tiles = vb_ceil_div(packs, VB_BLOCK * vb_packed_depth(vb_ops[op]));
    vb_start_plan(p, op, l->type, VB_PATH_packed, tiles + (ends > 0), vb_max(packs, ends));

    vb_layout body = {l->type, VB_PACK_BYTES, packs};
    p->arg.packed = (vb_packed_arg){packs, .head = (uint16_t)head, (uint16_t)ends, request->scalars};
    for (int v = 0; v < VB_MAX_VECTORS; v++) {
        p->arg.packed.body[v] = l->v[v].first ? l->v[v].first + head * l->size : NULL;
        body.v[v] = (vb_rows){p->arg.packed.body[v], 1};
    }
    if (fetches(request) && packs > 0)
        vb_plan_textures(&body, VB_PATH_packed_texture, device, p);
}

static uint16_t strided_tile(const vb_op_info *info, const vb_layout *l, const vb_device *device)
{
    int64_t span = 0;
    bool gaps = false;
    for (int v = 0; v < VB_MAX_VECTORS; v++) {
        const int64_t step = vb_min(vb_abs(l->v[v].inc), VB_LINE_BYTES);
        span += step * l->size;
        gaps |= step > 1;
    }
    const bool in_place = info->reads & info->writes;
    const int64_t most =
        gaps && in_place && l->rows == 1 ? vb_gapped_depth(span) : VB_STRIDED_BYTES / VB_HELD_BYTES(l->size);
    const int64_t depth = vb_ceil_div(l->n * l->rows, vb_most_brief(device));
    return (uint16_t)(VB_BLOCK * vb_min(depth, most));
}

static void plan_strided(const vb_request *request, const vb_layout *l, int lead, const vb_device *device, vb_plan *p)
{
    vb_strided_arg *a = &p->arg.strided;
    *a = (vb_strided_arg){l->n, strided_tile(vb_ops[request->call->op], l, device), .scalars = request->scalars};
    if (l->v[lead].inc == 1 && l->n * l->size > VB_ALIGN_FROM_BYTES)
        a->head = (uint16_t)((int64_t)((uintptr_t)l->v[lead].first % VB_LINE_BYTES) / l->size);
    for (int v = 0; v < VB_MAX_VECTORS; v++)
        a->v[v] = (vb_vector){l->v[v].first, l->v[v].inc};
    vb_start_plan(p, request->call->op, l->type, VB_PATH_strided, vb_ceil_div(a->head + l->n, a->tile), a->head + l->n);
    if (fetches(request))
        vb_plan_textures(l, VB_PATH_strided_texture, device, p);
}

static void plan_rows(const vb_request *request, const vb_layout *l, vb_path path, const vb_device *device, vb_plan *p)
{
    vb_rows_arg *a = &p->arg.rows;
    const uint16_t tile = path == VB_PATH_loose ? VB_BLOCK : strided_tile(vb_ops[request->call->op], l, device);
    *a = vb_rows_arg_of(l, tile);
    a->scalars = request->scalars;
    vb_start_plan(p, request->call->op, l->type, path, vb_ceil_div(a->elements, tile), a->elements);
}

static void plan_independent(const vb_request *request, vb_layout *l, const vb_device *device, vb_plan *p)
{
    const vb_op op = request->call->op;
    const int lead = __builtin_ctz(vb_ops[op]->writes);
    straighten(l, lead);
    if (vb_ops[op]->moves_bits && l->rows > 1 && !device->is_cpu)
        vb_move_whole_packs(l);

    if (vb_is_loose(l) && !device->is_cpu)
        plan_rows(request, l, VB_PATH_loose, device, p);
    else if (l->rows > 1 || device->is_cpu)
        plan_rows(request, l, VB_PATH_rows, device, p);
    else if (is_brief(request, l->n, device))
        plan_brief(request, l, p);
    else if (vb_all_packed(l, (uintptr_t)l->v[lead].first % VB_PACK_BYTES))
        plan_packed(request, l, lead, device, p);
    else
        plan_strided(request, l, lead, device, p);
}

bool vb_plan_map(const vb_request *request, const vb_device *device, vb_plan *p)
{
    const vb_op_info *info = vb_ops[request->call->op];
    vb_layout l;
    vb_lay_out(request, &l);
    if (info->moves_bits && !shorten_moves(info, &l))
        return false;

    bool recurs = false;
    for (int v = 0; v < VB_MAX_VECTORS; v++)
        recurs |= (info->writes >> v & 1) && l.v[v].inc == 0;
    if (recurs)
        plan_recurrence(request, &l, device, p);
    else
        plan_independent(request, &l, device, p);
    p->faults = vb_may_fault(info, &request->scalars);
    return true;
}
