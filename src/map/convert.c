/* Copying between two types. A complex vector is its reals. */
#include "core/check.h"
#include "map/map.h"

enum { X, Y };

static vb_vector reals_of(const vb_operand *given, vb_type type)
{
    const vb_rows x = vb_rows_from(given, given->n, given->size);
    return (vb_vector){x.first, x.inc * (int64_t)vb_types[type].components};
}

static void plan_conversion(const vb_call *call, const vb_type types[2], const vb_device *device, vb_plan *p)
{
    const int64_t components = (int64_t)vb_types[types[X]].components;
    const vb_format from = vb_types[types[X]].format, to = vb_types[types[Y]].format;
    const vb_type type = from == VB_AS_DOUBLE || to == VB_AS_DOUBLE ? VB_D : VB_S;
    const uintptr_t pack = VB_PACK_BYTES / vb_real_bytes(type);
    const vb_vector x = reals_of(&call->operands[X], types[X]), y = reals_of(&call->operands[Y], types[Y]);
    vb_convert_arg *a = &p->arg.convert;
    *a = (vb_convert_arg){call->n * components, x, y, VB_BLOCK, from, to, components == 2};

    vb_path path = VB_PATH_convert_brief;
    if (a->n > vb_most_brief(device)) {
        const bool packed = x.inc == components && (uintptr_t)x.first % (pack * vb_format_bytes(from)) == 0 &&
                            y.inc == components && (uintptr_t)y.first % (pack * vb_format_bytes(to)) == 0;
        path = packed ? VB_PATH_convert_packed : VB_PATH_convert_strided;
        a->tile *= packed ? vb_converted_at_once(from, to)
                          : vb_min(vb_ceil_div(a->n, vb_most_brief(device)), VB_CONVERT_DEPTH);
    }
    vb_start_plan(p, VB_OP_convert, type, path, vb_ceil_div(a->n, a->tile), a->n);
    p->elements = a->n;
}

static bool plan(const vb_job *job, vb_plan *p)
{
    const vb_call *call = job->call;
    const vb_type *types = call->details;
    if (types[X] != types[Y]) {
        plan_conversion(call, types, &job->handle->device, p);
        return true;
    }
    vb_layout l;
    vb_lay_out(&l, VB_OP_copy, vb_type_to_move(types[X]), call->n, 1, call->operands, VB_X | VB_Y);
    return vb_plan_map(&l, false, &job->handle->device, p);
}

static vecblas_status work(vb_job *job)
{
    const vb_call *call = job->call;
    const vb_type *types = call->details;
    VB_TRY(vb_check_type(job->routine, "xtype", (int)types[X], VECBLAS_TYPE_BFLOAT16));
    VB_TRY(vb_check_type(job->routine, "ytype", (int)types[Y], VECBLAS_TYPE_BFLOAT16));
    if (vb_types[types[X]].components != vb_types[types[Y]].components)
        return VB_REFUSE(job->routine, "of xtype = %d and ytype = %d, one is complex and the other is real", types[X],
                         types[Y]);
    if (call->n == 0)
        return VB_OK;
    for (int v = X; v <= Y; v++) {
        vb_operand *x = &call->operands[v];
        *x = vb_as_vector(*x, x->name, types[v], call->n, v == X ? VB_READ : VB_WRITTEN);
        x->sharing = VB_SAME_AS_INPUT;
    }
    VB_TRY(vb_check(job));
    return vb_launch(job, plan, NULL);
}

vecblas_status vecblas_convert(vecblas_handle handle, int64_t n, vecblas_type xtype, const void *x, int64_t incx,
                               vecblas_type ytype, void *y, int64_t incy)
{
    const vb_type types[] = {(vb_type)xtype, (vb_type)ytype};
    vb_number numbers[] = {{"n", n}, {"xtype", (int)xtype}, {"ytype", (int)ytype}, {NULL}};
    vb_operand operands[] = {{x, incx, .name = "x", .spelling = VB_X_INCX},
                             {y, incy, .name = "y", .spelling = VB_X_INCX}};
    return vb_run(handle, &(vb_call){__func__, .n = n, 1, operands, 2, .details = types, .numbers = numbers}, work);
}
