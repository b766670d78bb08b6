/* A batch with a scalar for each member. */
#include "map/map.h"

#include <inttypes.h>

enum { STAGED_BYTES = VB_SCRATCH_SLOTS * sizeof(vb_partial) / 2 }; /* which the least scratch holds */

/* Those of `count` members from `first` on. */
static vb_items scalars_of(const vb_call *call, int64_t first, int64_t count)
{
    const vb_operand *given = &call->operands[0];
    const int64_t pitch = (call->rows > 1 ? given->inc : 1) * given->size;
    const char *all = (const char *)given->data + vb_bytes_to_first(call->rows, given->inc, given->size);
    return (vb_items){all + first * pitch, count, pitch, given->size};
}

static vecblas_status check_divisors(const vb_call *call)
{
    for (int64_t member = 0; member < call->rows; member++)
        if (vb_is_special(vb_ops[call->op], 0, scalars_of(call, member, 1).first, vb_real_bytes(call->type),
                          vb_types[call->type].components))
            return VB_REFUSE(call->routine, "the divisor of member %" PRId64 " is zero", member);
    return VB_OK;
}

static void plan_members(const vb_job *job, vb_layout *l, vb_items scalars, bool staged, vb_plan *p)
{
    const vb_device *device = &job->handle->device;
    const vb_op_info *info = vb_ops[l->op];
    const vb_path path = vb_is_loose(l) && vb_runs(device, VB_PATH_each_loose) ? VB_PATH_each_loose : VB_PATH_each;
    vb_plan_members(l, path, vb_runs_across(l, __builtin_ctz(info->writes)), staged ? NULL : scalars.first,
                    staged ? (int64_t)scalars.bytes : scalars.pitch, device, &p->arg.rows, p);
    p->faults = vb_may_meet_zero(l->op, &l->scalars);
    if (staged)
        vb_expect_list(p, scalars);
}

/* It counts members. */
static bool plan(const vb_job *job, vb_plan *p)
{
    const vb_call *call = job->call;
    const int64_t first = p->done;
    vb_layout l;
    vb_lay_out_job(&l, job);
    const bool staged = !job->device_scalars && vb_stages_lists(&job->handle->device);
    l.rows = call->rows - first;
    if (staged)
        l.rows = vb_min(l.rows, STAGED_BYTES / call->operands[0].size);
    for (vb_rows *x = l.v; x < l.v + VB_MAX_VECTORS && x->first; x++)
        x->first += first * x->dist * l.size;

    const vb_items scalars = scalars_of(call, first, l.rows);
    plan_members(job, &l, scalars, staged, p);
    p->done = first + scalars.count;
    p->has_next = p->done < call->rows;
    return true;
}

static vecblas_status work(vb_job *job)
{
    VB_TRY(vb_check_routine(job));
    if (!job->used)
        return VB_OK;
    if (vb_ops[job->call->op]->scalars[0].is_error && !job->device_scalars && !job->call->takes_zero)
        VB_TRY(check_divisors(job->call));
    return vb_launch(job, plan, NULL);
}

vecblas_status vb_map_each(vecblas_handle handle, vb_call *call)
{
    call->each = true;
    return vb_run(handle, call, work);
}
