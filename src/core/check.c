#include "core/check.h"

#include <inttypes.h>

vecblas_status vb_check_layout(const char *routine, vb_region *r, size_t alignment)
{
    VB_TRY(vb_need(routine, r->name, r->data));
    if ((uintptr_t)r->data & (alignment - 1))
        return VB_REFUSE(routine, "%s = %p is not aligned to %zu bytes", r->name, r->data, alignment);
    if (vb_measure(r))
        return VB_OK;
    if (r->rows == 1)
        return VB_REFUSE(routine,
                         "the extent of %s, %" PRId64 " elements at stride %" PRId64 ", does not fit in 63 bits",
                         r->name, r->n, r->inc);
    return VB_REFUSE(routine,
                     "the extent of %s, %" PRId64 " runs at distance %" PRId64 " of %" PRId64
                     " elements at stride %" PRId64 ", does not fit in 63 bits or lies outside the address space",
                     r->name, r->rows, r->dist, r->n, r->inc);
}

vecblas_status vb_check_region(const vb_job *job, vb_region *region, size_t alignment, vb_use use)
{
    VB_TRY(vb_check_layout(job->routine, region, alignment));
    return job->backend->check_reach(job, region, use);
}

vecblas_status vb_check_moded(const vb_job *job, vb_region *region, size_t alignment, bool written)
{
    VB_TRY(vb_check_layout(job->routine, region, alignment));
    const vb_use use = !job->device_scalars ? VB_HOST_USES : written ? VB_KERNEL_WRITES : VB_KERNEL_READS;
    const vecblas_status status = job->backend->check_reach(job, region, use);
    if (status != VECBLAS_STATUS_INVALID_VALUE)
        return status;
    return vb_hint(status, job->device_scalars ? "the pointer mode is device" : "the pointer mode is host");
}

vecblas_status vb_check_scalar(const vb_job *job, const char *name, const void *data, vb_shape shape, vb_type type,
                               size_t real_bytes, bool written, vb_region *region)
{
    *region = vb_vector_region(name, data, vb_shape_bytes(shape, type, real_bytes), 1, 1);
    return vb_check_moded(job, region, real_bytes, written);
}

vecblas_status vb_check_result(const vb_job *job, const vb_call *call, vb_region *region)
{
    const size_t bytes = vb_result_bytes(call);
    *region = vb_vector_region("result", call->result, bytes, call->rows, 1);
    if (vb_is_unfinished(call))
        return vb_check_region(job, region, sizeof(double), VB_HOST_USES);
    return vb_check_moded(job, region, vb_ops[call->op]->result == VB_INDEX ? bytes : vb_scalar_real_bytes(call), true);
}

vecblas_status vb_check_apart(const vb_job *job, const vb_region *output, const vb_region *other)
{
    if (!vb_regions_share(output, other))
        return VB_OK;
    return VB_REFUSE(job->routine,
                     "%s = %p (stride %" PRId64 ") is written, and shares an element with %s = %p (stride %" PRId64 ")",
                     output->name, output->data, output->inc, other->name, other->data, other->inc);
}

/* A call's regions. A mask says which of them it touches. */
enum { FIRST_SCALAR = VB_MAX_VECTORS, RESULT = FIRST_SCALAR + VB_MAX_SCALARS, REGIONS };

#define EACH_BIT(i, mask) \
    for (int i##_left = (int)(mask), i; i##_left && ((i) = __builtin_ctz(i##_left), 1); i##_left &= i##_left - 1)

vecblas_status vb_take_scalars(const vb_job *job, const vb_call *call, vb_region *regions, vb_scalars *scalars)
{
    const vb_op_info *info = vb_ops[call->op];
    const size_t real_bytes = vb_scalar_real_bytes(call);
    *scalars = (vb_scalars){job->device_scalars, call->stored_scalars, .d = {0}};
    for (int s = 0; s < VB_MAX_SCALARS && info->scalars[s].name; s++) {
        const size_t bytes = vb_shape_bytes(info->scalars[s].shape, call->type, real_bytes);
        regions[s] = vb_vector_region(info->scalars[s].name, call->scalar[s], bytes, call->each ? call->rows : 1,
                                      call->each ? call->scalar_inc : 1);
        VB_TRY(vb_check_moded(job, &regions[s], real_bytes, false));
        if (job->device_scalars)
            scalars->at[s] = call->scalar[s];
        else
            memcpy((char *)scalars->d + real_bytes * VB_SCALAR_PITCH * s, call->scalar[s], bytes);
    }
    return VB_OK;
}

static vecblas_status check_call_scalars(const vb_job *job, const vb_call *call, vb_region *regions, unsigned *touched,
                                         vb_scalars *scalars, vb_access *access)
{
    const vb_op_info *info = vb_ops[call->op];
    const bool read_later = job->device_scalars || call->each; /* once copied, a scalar may lie anywhere */
    VB_TRY(vb_take_scalars(job, call, regions + FIRST_SCALAR, scalars));
    for (int s = 0; s < VB_MAX_SCALARS && info->scalars[s].name && read_later; s++)
        *touched |= 1U << (FIRST_SCALAR + s);
    *access = (vb_access){info->reads, info->writes};
    if (read_later || call->stored_scalars || !info->scalars[0].name) /* the kernel judges those */
        return VB_OK;
    *access = vb_access_of(info, scalars->d, vb_scalar_real_bytes(call), vb_types[call->type].parts);
    return access->is_error ? VB_REFUSE(job->routine, "divisor is zero") : VB_OK;
}

vecblas_status vb_check_output(const vb_job *job, const vb_region *r, bool may_recur)
{
    const char *suffix = strcmp(r->name, "a") == 0 ? "" : r->name; /* of its strides' names */
    if (r->inc == 0 && r->n > 1 && !may_recur)
        return VB_REFUSE(job->routine, "inc%s = 0 would write n = %" PRId64 " results to one element", suffix, r->n);
    if (r->rows > 1 && vb_rows_share(r))
        return VB_REFUSE(job->routine, "%s is written, and its members share an element at dist%s = %" PRId64, r->name,
                         suffix, r->dist);
    return VB_OK;
}

/* Copying one element over a vector that holds it rewrites that element with itself. */
static bool broadcasts_own_element(const vb_call *call, const vb_region *x, const vb_region *y)
{
    const vb_op_info *info = vb_ops[call->op];
    if (!info->moves_bits || (info->reads & info->writes) || (x->inc != 0 && x->n > 1))
        return false;
    if (x->rows == 1 || x->dist == 0)
        return true;
    vb_region x0 = vb_vector_region("x", x->data, x->size, 1, 0),
              y0 = vb_vector_region("y", y->data, y->size, y->n, y->inc);
    return x->dist == y->dist && vb_measure(&x0) && vb_measure(&y0) && vb_regions_share(&x0, &y0);
}

vecblas_status vb_check_call(const vb_job *job, const vb_call *call, vb_request *request)
{
    const vb_op_info *info = vb_ops[call->op];
    vb_region regions[REGIONS];
    vb_access access;
    unsigned touched = 0;
    VB_TRY(check_call_scalars(job, call, regions, &touched, &request->scalars, &access));
    request->call = call;
    request->used = access.cancelled ? 0 : access.reads | access.writes;
    request->textures = job->textures;
    if (access.cancelled)
        return VB_OK;

    EACH_BIT(v, request->used) {
        const vb_operand *given = &call->v[v];
        const int64_t size = (int64_t)vb_element_bytes(call->type);
        const bool is_output = access.writes >> v & 1;
        regions[v] = (vb_region){info->vectors[v], given->data, size, call->n, given->inc, call->rows, given->dist};
        VB_TRY(vb_check_region(job, &regions[v], vb_alignment(call->type),
                               is_output ? VB_KERNEL_WRITES : VB_KERNEL_READS));
        if (is_output)
            VB_TRY(vb_check_output(job, &regions[v], vb_writes_at_stride_zero(call->op)));
    }
    unsigned written = access.writes;
    if (info->result != VB_NONE) {
        VB_TRY(vb_check_result(job, call, &regions[RESULT]));
        written |= 1U << RESULT;
    }

    touched |= access.reads | written;
    EACH_BIT(out, written) {
        touched &= ~(1U << out); /* each pair once */
        EACH_BIT(i, touched) {
            const vb_region *output = &regions[out], *other = &regions[i];
            if (!vb_regions_share(output, other))
                continue;
            if (out >= VB_MAX_VECTORS || i >= VB_MAX_VECTORS ||
                !(vb_same_region(output, other) || broadcasts_own_element(call, other, output)))
                return vb_check_apart(job, output, other);
        }
    }
    return VB_OK;
}
