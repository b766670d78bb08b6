/* The host's entry points for one element type and one VB_VARIANT. An engine here serves several of a GPU's paths. */
#include VB_TYPE_FILE

#include "host/engines/exact.h"
#include "host/engines/many.h"
#include "host/engines/map.h"
#include "host/engines/members.h"
#include "host/engines/reduce.h"
#include "instances.h"

#if defined(VB_TYPE_IS_S) || defined(VB_TYPE_IS_D)
#include "host/engines/convert.h"
#include "host/engines/formula.h"
#endif

#define DEFINE(op, path, ...) \
    static void op##_##path##_on_host(const vb_plan *plan, const vb_loan *loan, const vb_member *me) \
    { \
        __attribute__((unused)) const vb_op_info *info = &op##_info; \
        __VA_ARGS__; \
    }

/* Work on a few scalars, or on a sparse matrix, keeps the GPU's own code, a block at a time. */
#define BY_BLOCKS(op, path) \
    DEFINE( \
        op, path, const VB_##path(VB_ITS_ARG, op) *a = (const void *)&plan->arg; \
        vb_thread t = {plan->grid, {plan->threads, 1}, .memory = me->memory ? &me->memory->block : NULL}; \
        VB_EACH_BLOCK(t) { VB_##path(VB_ITS_BLOCK, op); })

/* Each kernel stands at the first of the paths that it serves: see engine_of() in backend.c. */
#define KERNEL_brief(op) DEFINE(op, brief, map_on_host(op##_op(info), plan, loan, me))
#define KERNEL_serial(op) DEFINE(op, serial, recur_on_host(op##_op(info), &plan->arg.serial, loan, me))
#define KERNEL_reduce_packed(op) DEFINE(op, reduce_packed, reduce_on_host(op##_op(info), &plan->arg.reduce, loan, me))
#define KERNEL_many_packed(op) DEFINE(op, many_packed, many_on_host(op##_op(info), &plan->arg.many, loan, me))
#define KERNEL_exact(op) DEFINE(op, exact, exact_on_host(op##_op(info), &plan->arg.exact, loan, me))
#define KERNEL_fold(op) DEFINE(op, fold, fold_on_host(op##_op(info), plan, loan, me))
#define KERNEL_each(op) DEFINE(op, each, each_on_host(op##_op(info), &plan->arg.rows, loan, me))
#define KERNEL_indexed(op) DEFINE(op, indexed, indexed_on_host(&plan->arg.indexed, loan, me))
#define KERNEL_pivots(op) DEFINE(op, pivots, pivots_on_host(&plan->arg.pivots, loan, me))
#define KERNEL_convert_brief(op) DEFINE(op, convert_brief, convert_on_host(&plan->arg.convert, me))
#define KERNEL_formula_1(op) DEFINE(op, formula_1, formula_on_host(&plan->arg.formula, plan->code, loan, me))
#define KERNEL_combine(op) BY_BLOCKS(op, combine)
#define KERNEL_scalar(op) BY_BLOCKS(op, scalar)
#define KERNEL_csr32(op) BY_BLOCKS(op, csr32)
#define KERNEL_csr64(op) BY_BLOCKS(op, csr64)

#define DEFINES_brief VB_YES
#define DEFINES_reduce_packed VB_YES
#define DEFINES_many_packed VB_YES
#define DEFINES_exact VB_YES
#define DEFINES_fold VB_YES
#define DEFINES_each VB_YES
#define DEFINES_convert_brief VB_YES
#define DEFINES_formula_1 VB_YES
#ifndef VB_WIDEST /* these would gain nothing from it */
#define DEFINES_serial VB_YES
#define DEFINES_indexed VB_YES
#define DEFINES_pivots VB_YES
#define DEFINES_combine VB_YES
#define DEFINES_scalar VB_YES
#define DEFINES_csr32 VB_YES
#define DEFINES_csr64 VB_YES
#endif

#define KERNEL(op, path) VB_WHEN(DEFINES_##path, KERNEL_##path(op))
VB_KERNELS

#undef KERNEL
#define KERNEL(op, path) \
    VB_WHEN(DEFINES_##path, case VB_PATH_##path *VB_OP_COUNT + VB_OP_##op : return op##_##path##_on_host;)

vb_host_kernel VB_JOIN(VB_JOIN(vb_host_, VB_VARIANT), VB_JOIN(_, VB_TYPE))(vb_op wanted, vb_path engine)
{
    switch ((int)engine * VB_OP_COUNT + (int)wanted) {
        VB_KERNELS
    default: return NULL;
    }
}
