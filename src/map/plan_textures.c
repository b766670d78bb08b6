/* The windows through which a plan can fetch its vectors. */
#include "map/map.h"

void vb_plan_textures(const vb_layout *l, vb_path texture_path, const vb_device *device, vb_plan *p)
{
    if (!vb_has_path(p->op, texture_path))
        return;
    for (int v = 0; v < VB_MAX_VECTORS; v++) {
        const vb_rows *x = &l->v[v];
        p->windows[v] = (vb_window){0};
        if (!(vb_ops[p->op]->reads >> v & 1))
            continue;
        if (x->inc == 0) /* it may be one of the outputs, and a fetch of those is undefined */
            return;
        const int64_t span = (l->n - 1) * x->inc;
        const uintptr_t low = (uintptr_t)x->first + (uintptr_t)(vb_min(span, 0) * l->size);
        const uintptr_t base = low / device->texture_alignment * device->texture_alignment;
        const int64_t width = (int64_t)(low - base) / l->size + vb_abs(span) + 1;
        if (width > vb_min(device->texture_width, INT32_MAX))
            return;
        p->windows[v] = (vb_window){base, width, l->size};
    }
    p->texture_path = texture_path;
}
