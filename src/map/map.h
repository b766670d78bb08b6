/* Element-wise work: single calls, batches and conversions. */
#ifndef VB_MAP_MAP_H
#define VB_MAP_MAP_H

#include "core/launch.h"
#include "core/layout.h"

vecblas_status vb_map(vecblas_handle handle, vb_call *call);

/* For a call with a scalar for each member. */
vecblas_status vb_map_each(vecblas_handle handle, vb_call *call);

/* Plans a short single call that needs no rearranging, as most are. False for any other. */
bool vb_plan_short(const vb_job *job, vb_plan *plan);

/* A planner's body, for any element-wise work that can be laid out. It rearranges the layout. */
bool vb_plan_map(vb_layout *l, bool textures, const vb_device *device, vb_plan *plan);

/* Whether a kernel may find that its divisor is zero, which is a late fault. */
static inline bool vb_may_meet_zero(vb_op op, const vb_scalars *k)
{
    return k->on_device && vb_ops[op]->scalars[0].is_error && !k->takes_zero;
}

/* Whether vector v is best walked from member to member. */
static inline bool vb_runs_across(const vb_layout *l, int v)
{
    return l->rows > 1 && (l->n == 1 || vb_abs(l->v[v].dist) < vb_abs(l->v[v].inc));
}

/* Plans rows that each have an item: a scalar or an index. Those are `pitch` bytes apart, and staged if `items` is
 * NULL. */
void vb_plan_members(vb_layout *l, vb_path path, bool across, const void *items, int64_t pitch, const vb_device *device,
                     vb_rows_arg *arg, vb_plan *plan);

/* Moving bits needs no element type, so rows made of whole packs move as the type that is a pack long. */
void vb_move_whole_packs(vb_layout *l, const vb_device *device);

/* Gives a packed or strided plan a texture path, unless a window would be too wide. `l` is what its kernel loads:
 * `l->n` texels of `l->size` bytes from each vector. */
void vb_plan_textures(const vb_layout *l, vb_path texture_path, const vb_device *device, vb_plan *plan);

#endif
