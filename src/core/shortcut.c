#include "core/shortcut.h"

#include "core/layout.h"

enum { WIDEST_STRIDE = 1 << 28 }; /* at which no brief vector's extent can overflow */

typedef struct {
    uintptr_t low, high;
} span;

VB_FN bool meet(span a, span b) { return a.high > b.low && b.high > a.low; }

VB_FN bool is_usable(const vb_job *job, const void *data, size_t alignment, size_t bytes, vb_use use, span *s)
{
    vb_region region; /* without VECBLAS_CHECK, a back end looks at no more of it than this */
    region.name = "";
    region.data = data;
    *s = (span){(uintptr_t)data, (uintptr_t)data + bytes};
    return data && s->low % alignment == 0 && s->low < s->high && job->backend->check_reach(job, &region, use) == VB_OK;
}

/* `spans` gets those that the kernel reads. A special value on the host is not the usual call. */
VB_FN bool take_scalars(const vb_op_info *info, vb_type type, const vb_job *job, const vb_call *call, vb_scalars *k,
                        span *spans)
{
    const size_t real_bytes = vb_real_bytes(type);
    const bool on_device = job->device_scalars;
    *k = (vb_scalars){on_device, .d = {0}};
    VB_UNROLL
    for (int s = 0; s < VB_MAX_SCALARS; s++) {
        const size_t bytes = vb_shape_bytes(info->scalars[s].shape, type, real_bytes);
        if (!bytes)
            break;
        if (!is_usable(job, call->scalar[s], real_bytes, bytes, on_device ? VB_KERNEL_READS : VB_HOST_USES, &spans[s]))
            return false;
        if (on_device) {
            k->at[s] = call->scalar[s];
            continue;
        }
        spans[s] = (span){0};
        memcpy((char *)k->d + real_bytes * VB_SCALAR_PITCH * s, call->scalar[s], bytes);
        if (vb_is_special(info, s, k->d, real_bytes, vb_types[type].parts))
            return false;
    }
    return true;
}

VB_FN bool take(const vb_op_info *info, vb_op op, vb_type type, const vb_job *job, const vb_call *call, vb_plan *p)
{
    vb_brief_arg *a = &p->arg.brief;
    const size_t size = vb_element_bytes(type);
    const int64_t n = call->n;
    span spans[VB_MAX_SCALARS + VB_MAX_VECTORS] = {{0}};
    const unsigned written = info->writes << VB_MAX_SCALARS;
    if (!take_scalars(info, type, job, call, &a->scalars, spans))
        return false;

    VB_UNROLL
    for (int v = 0; v < VB_MAX_VECTORS; v++) {
        const vb_operand *x = &call->v[v];
        const int own = VB_MAX_SCALARS + v;
        a->v[v] = (vb_vector){NULL};
        if (!((info->reads | info->writes) >> v & 1))
            continue;
        if (x->inc == 0 || x->inc < -WIDEST_STRIDE || x->inc > WIDEST_STRIDE ||
            !is_usable(job, x->data, size, (size_t)((n - 1) * vb_abs(x->inc) + 1) * size,
                       written >> own & 1 ? VB_KERNEL_WRITES : VB_KERNEL_READS, &spans[own]))
            return false;
        VB_UNROLL
        for (int other = 0; other < own; other++)
            if (((written >> own | written >> other) & 1) && meet(spans[own], spans[other]))
                return false;
        a->v[v] = (vb_vector){vb_rows_from(*x, n, size).first, x->inc};
    }

    a->n = (uint32_t)n;
    vb_start_plan(p, op, type, VB_PATH_brief, vb_ceil_div(n, VB_BLOCK), n);
    p->faults = vb_may_fault(info, &a->scalars);
    return true;
}

typedef bool (*shortcut)(const vb_job *job, const vb_call *call, vb_plan *p);

#define WANTED_brief VB_YES
#define FOR_PATH(op, path) VB_WHEN(WANTED_##path, VB_TYPES_##op(FOR_TYPE, op))
#define FOR_OP(op) VB_PATHS_##op(FOR_PATH, op)

#define FOR_TYPE(op, type) \
    static bool take_##op##_##type(const vb_job *job, const vb_call *call, vb_plan *p) \
    { \
        return take(&op##_info, VB_OF(op, type), job, call, p); \
    }
VB_OPS(FOR_OP)

#undef FOR_TYPE
#define FOR_TYPE(op, type) [VB_OP_##op][VB_##type] = take_##op##_##type,
static const shortcut shortcuts[VB_OP_COUNT][VB_TYPE_COUNT] = {VB_OPS(FOR_OP)};

bool vb_take_shortcut(const vb_job *job, const vb_call *call, vb_plan *plan)
{
    return call->rows == 1 && call->n <= vb_most_brief(&job->handle->device) && !job->textures && !job->handle->check &&
           !call->stored_scalars && shortcuts[call->op][call->type](job, call, plan);
}
