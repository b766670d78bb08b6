#include "check.h"

#include "host.h"

#include <inttypes.h>

const char *vb_vector_name(vb_op op, int vector)
{
    return vector == 0 ? "x" : vector == 1 ? "y" : op == VB_OP_axpy_dot ? "z" : "w";
}

const char *vb_scalar_name(vb_op op, int scalar)
{
    if (op == VB_OP_rot || op == VB_OP_rot_real)
        return scalar ? "s" : "c";
    return op == VB_OP_rotm ? "param" : vb_ops[op].divides ? "divisor" : scalar ? "beta" : "alpha";
}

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

vecblas_status vb_check_region(const vb_job *job, vb_region *region, size_t alignment, vb_place place)
{
    VB_TRY(vb_check_layout(job->routine, region, alignment));
    return job->backend->check_place(job, region, place);
}

vecblas_status vb_check_scalars(const vb_job *job, const char *name, const void *data, vb_shape shape, vb_type type,
                                int64_t count, vb_region *region)
{
    size_t bytes = vb_shape_bytes(shape, type), part = shape == VB_INDEX ? bytes : vb_real_bytes(type);
    *region = vb_vector_region(name, data, bytes, count, 1);
    if (job->device_scalars)
        return vb_check_region(job, region, shape == VB_ELEMENT ? bytes : part, VB_ON_DEVICE);
    return vb_check_region(job, region, part, VB_ON_HOST);
}

vecblas_status vb_check_result(const vb_job *job, const vb_call *call, vb_region *region)
{
    if (call->form == VB_RESULT_USUAL)
        return vb_check_scalars(job, "result", call->result, vb_ops[call->op].result, call->type, call->rows, region);
    *region = vb_vector_region("result", call->result, vb_result_bytes(call), call->rows, 1);
    bool on_device = job->device_scalars && call->form == VB_RESULT_INDEX32;
    return vb_check_region(job, region, sizeof(int32_t), on_device ? VB_ON_DEVICE : VB_ON_HOST);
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
enum { FIRST_SCALAR = VB_VECTORS, RESULT = FIRST_SCALAR + 2, REGIONS };

#define EACH_BIT(i, mask) \
    for (int i##_left = (int)(mask), i; i##_left && ((i) = __builtin_ctz(i##_left), 1); i##_left &= i##_left - 1)

static vecblas_status check_call_scalars(const vb_job *job, const vb_call *call, vb_region *regions, unsigned *touched,
                                         vb_scalars *scalars, vb_access *access)
{
    const vb_op_info *info = &vb_ops[call->op];
    *access = (vb_access){info->reads, info->writes};
    for (int s = 0; s < 2 && info->scalar[s] != VB_NONE; s++) {
        vb_region *r = &regions[FIRST_SCALAR + s];
        VB_TRY(vb_check_scalars(job, vb_scalar_name(call->op, s), call->scalar[s], info->scalar[s], call->type, 1, r));
        if (job->device_scalars)
            *touched |= 1U << (FIRST_SCALAR + s);
        else /* once copied, it may lie anywhere */
            memcpy((char *)scalars + vb_real_bytes(call->type) * VB_SECOND_SCALAR * s, r->data, r->size);
    }
    if (job->device_scalars || info->scalar[0] == VB_NONE)
        return VB_OK;
    *access = vb_host_kernels[call->type]->access(call->op, scalars);
    if (info->divides && !access->writes)
        return VB_REFUSE(job->routine, "divisor is zero");
    return VB_OK;
}

static vecblas_status check_output(const vb_job *job, const vb_call *call, const vb_region *r)
{
    if (r->inc == 0 && r->n > 1 && vb_ops[call->op].strides == VB_DISTINCT_OUTPUT)
        return VB_REFUSE(job->routine, "inc%s = 0 would write n = %" PRId64 " results to one element", r->name, r->n);
    if (r->rows > 1 && vb_rows_share(r))
        return VB_REFUSE(job->routine, "%s is written, and its members share an element at dist%s = %" PRId64, r->name,
                         r->name, r->dist);
    return VB_OK;
}

/* Copying one element over a vector that holds it rewrites that element with itself. */
static bool broadcasts_own_element(const vb_call *call, const vb_region *x, const vb_region *y)
{
    if (call->op != VB_OP_copy || (x->inc != 0 && x->n > 1))
        return false;
    if (x->rows == 1 || x->dist == 0)
        return true;
    vb_region x0 = vb_vector_region("x", x->data, x->size, 1, 0),
              y0 = vb_vector_region("y", y->data, y->size, y->n, y->inc);
    return x->dist == y->dist && vb_measure(&x0) && vb_measure(&y0) && vb_regions_share(&x0, &y0);
}

vecblas_status vb_check_call(const vb_job *job, const vb_call *call, vb_scalars *scalars, vb_access *access)
{
    vb_region regions[REGIONS];
    unsigned touched = 0;
    VB_TRY(check_call_scalars(job, call, regions, &touched, scalars, access));

    EACH_BIT(v, access->reads | access->writes) {
        const vb_operand *given = &call->v[v];
        size_t size = vb_element_bytes(call->type);
        regions[v] = (vb_region){
            vb_vector_name(call->op, v), given->data, (int64_t)size, call->n, given->inc, call->rows, given->dist};
        VB_TRY(vb_check_region(job, &regions[v], size, VB_ON_DEVICE));
        if (access->writes >> v & 1)
            VB_TRY(check_output(job, call, &regions[v]));
    }
    unsigned written = access->writes;
    if (vb_ops[call->op].result != VB_NONE) {
        VB_TRY(vb_check_result(job, call, &regions[RESULT]));
        written |= 1U << RESULT;
    }

    touched |= access->reads | written;
    EACH_BIT(out, written) {
        touched &= ~(1U << out); /* each pair once */
        EACH_BIT(i, touched) {
            const vb_region *output = &regions[out], *other = &regions[i];
            if (!vb_regions_share(output, other))
                continue;
            if (out >= VB_VECTORS || i >= VB_VECTORS ||
                !(vb_same_region(output, other) || broadcasts_own_element(call, other, output)))
                return vb_check_apart(job, output, other);
        }
    }
    return VB_OK;
}
