/* The plan for maxpy: engines/fold.h. */
#include "lists/lists.h"
#include "reduce/reduce.h"

/* Few elements come in small tiles, which spreads their loads over the SMs. */
static int64_t tile_for(int64_t units, int64_t least, int64_t most, const vb_device *device)
{
    const int64_t even = units / ((int64_t)device->multiprocessors * 2);
    return vb_max(least, vb_min(INT64_C(1) << vb_ceil_log2(even), most));
}

static void plan_tiles(const vb_layout *l, vb_spacing x, const vb_device *device, vb_plan *p)
{
    vb_fold_arg *a = &p->arg.fold;
    const int64_t pack = VB_PACK_BYTES / l->size;
    const uintptr_t any = x.any | (uintptr_t)a->y.first;
    a->loose = any % (uintptr_t)l->size;
    if (x.across && !a->loose) {
        a->width_bits = (uint8_t)vb_ceil_log2(vb_min(a->k, VB_LISTED));
        const int64_t most = vb_min(VB_FOLDED_TILE_BYTES / l->size >> a->width_bits, VB_BLOCK);
        a->height = (uint16_t)tile_for(a->n, VB_WARP, most, device);
        a->tiles = vb_ceil_div(a->n, a->height);
        vb_start_plan(p, l->op, l->type, VB_PATH_fold_across, a->tiles, VB_BLOCK);
        return;
    }
    const bool packed = any % VB_PACK_BYTES == 0 && a->x.inc == 1 && a->y.inc == 1;
    a->packs = packed && a->n > (int64_t)device->multiprocessors * VB_FOLD_PACKS_FROM ? a->n / pack : 0;
    const int64_t threads = tile_for(a->packs ? a->packs : a->n, VB_LISTED, VB_BLOCK, device);
    a->packed_tiles = vb_ceil_div(a->packs, threads);
    a->tiles = a->packed_tiles + vb_ceil_div(a->n - a->packs * pack, threads);
    vb_start_plan(p, l->op, l->type, VB_PATH_fold, a->tiles, threads);
}

/* A short list travels in the argument, and a long one is staged. */
static void pass_list(const void *list, int64_t count, size_t item_bytes, void *in_argument, vb_plan *p)
{
    if (count > VB_LISTED)
        vb_expect_list(p, (vb_items){list, count, (int64_t)item_bytes, item_bytes});
    else if (count > 0)
        memcpy(in_argument, list, (size_t)count * item_bytes);
}

bool vb_plan_fold(const vb_job *job, vb_plan *p)
{
    const vb_device *device = &job->handle->device;
    char *const *xs = job->call->details;
    const void *coefs = vb_vectors_of(job->call)[2].data;
    vb_layout l;
    vb_lay_out_job(&l, job);
    vb_fold_arg *a = &p->arg.fold;
    memset(a, 0, offsetof(vb_fold_arg, list));
    a->n = l.n;
    a->k = l.rows;
    a->x = l.v[0];
    a->y = (vb_vector){l.v[1].first, l.v[1].inc};
    a->scalars = l.scalars;
    a->to_first = a->k ? vb_bytes_to_first(l.n, a->x.inc, l.size) : 0;
    plan_tiles(&l, vb_spacing_of(&a->x, xs, a->k, l.size), device, p);
    p->elements = vb_product_or_most(a->n, a->k);

    if (!vb_stages_lists(device))
        a->xs = xs;
    else if (!a->x.first)
        pass_list(xs, a->k, sizeof *xs, a->list.first, p);
    if (!vb_stages_lists(device) || job->device_scalars)
        a->coefficients = coefs;
    else
        pass_list(coefs, a->k, (size_t)l.size, a->given, p);
    return true;
}
