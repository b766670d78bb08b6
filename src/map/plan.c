/* Plans for element-wise work. */
#include "map/map.h"

static int first_output(const vb_layout *l) { return __builtin_ctz(vb_ops[l->op]->writes); }

static bool can_take(const vb_layout *l, vb_path path, const vb_device *device)
{
    return vb_has_path(l->op, path) && vb_runs(device, path);
}

static int64_t shift_tile(vb_type type)
{
    return VB_BLOCK * VB_SHIFT_BYTES / (int64_t)VB_REGISTER_BYTES(vb_element_bytes(type));
}

/* Each tile leaves one element for the next launch, which shifts those. */
static void plan_shift(vb_op op, vb_type type, vb_shift_arg arg, vb_plan *p)
{
    vb_start_plan(p, op, type, VB_PATH_shift, vb_ceil_div(arg.n, shift_tile(type)), arg.n);
    p->arg.shift = arg;
    p->has_next = p->grid.x > 1;
}

static void plan_rest_of_shift(vb_plan *p)
{
    vb_shift_arg arg = p->arg.shift;
    arg.n = vb_ceil_div(arg.n, shift_tile(p->type));
    arg.moving.inc *= shift_tile(p->type);
    plan_shift(p->op, p->type, arg, p);
}

static int64_t strided_elements(const vb_plan *p)
{
    return (int64_t)p->grid.x * p->arg.strided.tile - p->arg.strided.head;
}

/* What the largest grid leaves. */
static void plan_rest_of_strided(vb_plan *p)
{
    vb_strided_arg *a = &p->arg.strided;
    const int64_t done = strided_elements(p);
    a->n -= done;
    a->head = 0;
    for (int v = 0; v < VB_MAX_VECTORS; v++)
        if (a->v[v].first)
            a->v[v].first += done * a->v[v].inc * (int64_t)vb_element_bytes(p->type);
    p->grid.x = (uint32_t)vb_min(vb_ceil_div(a->n, a->tile), INT32_MAX);
    p->has_next = strided_elements(p) < a->n;
}

static void plan_recurrence(const vb_layout *l, const vb_device *device, vb_plan *p)
{
    if (can_take(l, VB_PATH_shift, device)) {
        const vb_rows *moving = &l->v[l->v[0].inc == 0], *fixed = &l->v[l->v[0].inc != 0];
        plan_shift(l->op, l->type, (vb_shift_arg){l->n, {moving->first, moving->inc}, fixed->first, vb_is_loose(l)}, p);
    } else {
        vb_start_plan(p, l->op, l->type, VB_PATH_serial, 1, l->n);
        p->arg.serial = (vb_serial_arg){l->n, {l->v[0], l->v[1]}, l->scalars};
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

/* Walks from member to member first. */
static void transpose(vb_layout *l)
{
    const int64_t n = l->n;
    l->n = l->rows;
    l->rows = n;
    for (int v = 0; v < VB_MAX_VECTORS; v++)
        l->v[v] = (vb_rows){l->v[v].first, l->v[v].dist, n > 1 ? l->v[v].inc : 0};
}

static void reverse(vb_layout *l)
{
    for (vb_rows *x = l->v; x < l->v + VB_MAX_VECTORS; x++) {
        if (x->first)
            x->first += (l->n - 1) * x->inc * l->size;
        x->inc = -x->inc;
    }
}

/* Makes one row of rows that follow each other without a gap. */
static void join_rows(vb_layout *l)
{
    for (const vb_rows *x = l->v; x < l->v + VB_MAX_VECTORS; x++)
        if (x->dist - x->inc != (l->n - 1) * x->inc)
            return;
    l->n *= l->rows;
    l->rows = 1;
    for (int v = 0; v < VB_MAX_VECTORS; v++)
        l->v[v].dist = 0;
}

void vb_move_whole_packs(vb_layout *l, const vb_device *device)
{
    const int64_t pack = VB_PACK_BYTES / l->size;
    if (!vb_runs(device, VB_PATH_packed) || l->n % pack != 0 || !vb_all_packed(l, 0))
        return;
    l->type = VB_Z;
    l->size = VB_PACK_BYTES;
    l->n /= pack;
    for (int v = 0; v < VB_MAX_VECTORS; v++)
        l->v[v].dist /= pack;
}

static void plan_brief(const vb_layout *l, vb_plan *p)
{
    vb_brief_arg *a = &p->arg.brief;
    vb_start_plan(p, l->op, l->type, VB_PATH_brief, vb_shift_up(l->n, VB_BLOCK), l->n);
    a->n = (uint32_t)l->n;
    for (int v = 0; v < VB_MAX_VECTORS; v++)
        a->v[v] = (vb_vector){l->v[v].first, l->v[v].inc};
    a->scalars = l->scalars;
}

static void plan_packed(const vb_layout *l, bool fetches, const vb_device *device, vb_plan *p)
{
    const int64_t pack = VB_PACK_BYTES / l->size;
    const uintptr_t boundary = l->n * l->size > VB_ALIGN_FROM_BYTES ? VB_LINE_BYTES : VB_PACK_BYTES;
    const int64_t head = vb_min((int64_t)(-(uintptr_t)l->v[first_output(l)].first & (boundary - 1)) / l->size, l->n);
    const int64_t packs = (l->n - head) / pack, ends = l->n - packs * pack;
    const int64_t tiles = vb_ceil_div(packs, VB_BLOCK * vb_packed_depth(vb_ops[l->op]));
    vb_start_plan(p, l->op, l->type, VB_PATH_packed, tiles + (ends > 0), vb_max(packs, ends));

    vb_layout body = {l->op, l->type, VB_PACK_BYTES, packs};
    p->arg.packed = (vb_packed_arg){packs, .head = (uint16_t)head, (uint16_t)ends, l->scalars};
    for (int v = 0; v < VB_MAX_VECTORS; v++) {
        p->arg.packed.body[v] = l->v[v].first ? l->v[v].first + head * l->size : NULL;
        body.v[v] = (vb_rows){p->arg.packed.body[v], 1};
    }
    if (fetches && packs > 0)
        vb_plan_textures(&body, VB_PATH_packed_texture, device, p);
}

static uint16_t strided_tile(const vb_layout *l, const vb_device *device)
{
    const vb_op_info *info = vb_ops[l->op];
    int64_t span = 0;
    bool gaps = false;
    for (int v = 0; v < VB_MAX_VECTORS && info->vectors[v]; v++) {
        const int64_t step = vb_min(vb_abs(l->v[v].inc), VB_LINE_BYTES);
        span += step * l->size;
        gaps |= step > 1;
    }
    const bool in_place = info->reads & info->writes;
    const int64_t most =
        gaps && in_place && l->rows == 1 ? vb_gapped_depth(span) : VB_STRIDED_BYTES / VB_REGISTER_BYTES(l->size);
    const int64_t depth = vb_ceil_div(l->n * l->rows, vb_most_brief(device));
    return (uint16_t)(VB_BLOCK * vb_min(depth, most));
}

static void plan_strided(const vb_layout *l, bool fetches, const vb_device *device, vb_plan *p)
{
    const vb_rows *lead = &l->v[first_output(l)];
    vb_strided_arg *a = &p->arg.strided;
    *a = (vb_strided_arg){l->n, strided_tile(l, device), .scalars = l->scalars};
    if (lead->inc == 1 && l->n * l->size > VB_ALIGN_FROM_BYTES)
        a->head = (uint16_t)((int64_t)((uintptr_t)lead->first % VB_LINE_BYTES) / l->size);
    for (int v = 0; v < VB_MAX_VECTORS; v++)
        a->v[v] = (vb_vector){l->v[v].first, l->v[v].inc};
    vb_start_plan(p, l->op, l->type, VB_PATH_strided, vb_ceil_div(a->head + l->n, a->tile), a->head + l->n);
    p->has_next = strided_elements(p) < a->n;
    if (fetches)
        vb_plan_textures(l, VB_PATH_strided_texture, device, p);
}

static void plan_rows(const vb_layout *l, vb_path path, uint16_t tile, vb_rows_arg *a, vb_plan *p)
{
    const uint16_t step = (uint16_t)(VB_BLOCK % l->n), leap = (uint16_t)(VB_BLOCK / l->n);
    *a = (vb_rows_arg){l->n, l->n * l->rows, tile, step, leap, 0, {l->v[0], l->v[1], l->v[2]}, l->scalars};
    vb_start_plan(p, l->op, l->type, path, vb_ceil_div(a->elements, tile), a->elements);
    p->elements = a->elements;
}

void vb_plan_members(vb_layout *l, vb_path path, bool across, const void *items, int64_t pitch, const vb_device *device,
                     vb_rows_arg *arg, vb_plan *p)
{
    l->v[2] = (vb_rows){(char *)items, 0, pitch};
    if (across)
        transpose(l);
    const int64_t most = path == VB_PATH_each_loose ? 1 : VB_MEMBER_DEPTH;
    const int64_t depth = vb_min(vb_ceil_div(l->n * l->rows, vb_most_brief(device)), most);
    plan_rows(l, path, (uint16_t)(VB_BLOCK * depth), arg, p);
}

/* Independent elements may go in any order. The best walks the first output forwards, by its shorter step. */
static void plan_independent(vb_layout *l, bool textures, const vb_device *device, vb_plan *p)
{
    const int lead = first_output(l);
    if (vb_runs_across(l, lead))
        transpose(l);
    if (l->v[lead].inc < 0)
        reverse(l);
    if (l->rows > 1)
        join_rows(l);
    if (l->rows > 1 && vb_ops[l->op]->moves_bits)
        vb_move_whole_packs(l, device);

    const bool fetches = textures && can_take(l, VB_PATH_packed_texture, device) && l->size > 2; /* the least texel */
    if (vb_is_loose(l) && vb_runs(device, VB_PATH_loose))
        plan_rows(l, VB_PATH_loose, VB_BLOCK, &p->arg.rows, p);
    else if (l->rows == 1 && l->n <= vb_most_brief(device) && !fetches)
        plan_brief(l, p);
    else if (l->rows > 1 || !vb_runs(device, VB_PATH_strided))
        plan_rows(l, VB_PATH_rows, strided_tile(l, device), &p->arg.rows, p);
    else if (vb_all_packed(l, (uintptr_t)l->v[lead].first % VB_PACK_BYTES))
        plan_packed(l, fetches, device, p);
    else
        plan_strided(l, fetches, device, p);
}

static bool plan_first(vb_layout *l, bool textures, const vb_device *device, vb_plan *p)
{
    const vb_op_info *info = vb_ops[l->op];
    if (info->moves_bits && !shorten_moves(info, l))
        return false;
    if (info->is_variant)
        l->v[__builtin_ctz(vb_ops[info->variant_of]->writes)] = l->v[first_output(l)];

    bool recurs = false;
    for (int v = 0; v < VB_MAX_VECTORS; v++)
        recurs |= (info->writes >> v & 1) && l->v[v].inc == 0;
    if (recurs)
        plan_recurrence(l, device, p);
    else
        plan_independent(l, textures, device, p);
    if (info->is_variant)
        p->op = (vb_op)info->variant_of;
    p->faults = vb_may_meet_zero(l->op, &l->scalars);
    return true;
}

bool vb_plan_short(const vb_job *job, vb_plan *p)
{
    const vb_call *call = job->call;
    const vb_op_info *info = vb_ops[call->op];
    if (call->is_batch || call->n > vb_most_brief(&job->handle->device) || job->textures || info->is_variant)
        return false;
    vb_brief_arg *a = &p->arg.brief;
    const vb_operand *x = vb_vectors_of(call);
    for (int v = 0; v < VB_MAX_VECTORS; v++) {
        const bool is_used = job->used >> v & 1;
        if (is_used && (x[v].inc <= 0 || (uintptr_t)x[v].data & (vb_element_bytes(call->type) - 1)))
            return false;
        a->v[v] = is_used ? (vb_vector){(char *)x[v].data, x[v].inc} : (vb_vector){NULL};
    }
    a->n = (uint32_t)call->n;
    a->scalars = job->scalars;
    a->scalars.are_stored = call->stored_scalars;
    vb_start_plan(p, call->op, call->type, VB_PATH_brief, vb_shift_up(call->n, VB_BLOCK), call->n);
    p->faults = vb_may_meet_zero(call->op, &job->scalars);
    return true;
}

__attribute__((noinline)) bool vb_plan_map(vb_layout *l, bool textures, const vb_device *device, vb_plan *p)
{
    if (p->done++ == 0)
        return plan_first(l, textures, device, p);
    if (p->path == VB_PATH_shift)
        plan_rest_of_shift(p);
    else
        plan_rest_of_strided(p);
    return true;
}
