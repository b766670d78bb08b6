/* The host's kernels for one element type and one VB_VARIANT: one for each operation and engine. */
#include VB_TYPE_FILE

#include "host/engines/combine.h"
#include "host/engines/csr.h"
#include "host/engines/csr_rows.h"
#include "host/engines/exact.h"
#include "host/engines/many.h"
#include "host/engines/map.h"
#include "host/engines/members.h"
#include "host/engines/reduce.h"

#if defined(VB_TYPE_IS_S) || defined(VB_TYPE_IS_D)
#include "host/engines/convert.h"
#include "host/engines/formula.h"
#endif

/* clang-format off */
#define RUN_map(op)     map_on_host(op##_op(&op##_info), plan, loan, me)
#define RUN_recur(op)   recur_on_host(op##_op(&op##_info), &plan->arg.serial, loan, me)
#define RUN_reduce(op)  reduce_on_host(op##_op(&op##_info), &plan->arg.reduce, loan, me)
#define RUN_many(op)    many_on_host(op##_op(&op##_info), &plan->arg.many, loan, me)
#define RUN_exact(op)   exact_on_host(op##_op(&op##_info), &plan->arg.exact, loan, me)
#define RUN_fold(op)    fold_on_host(op##_op(&op##_info), plan, loan, me)
#define RUN_each(op)    each_on_host(op##_op(&op##_info), &plan->arg.rows, loan, me)
#define RUN_indexed(op) indexed_on_host(&plan->arg.indexed, loan, me)
#define RUN_scatter(op) scatter_on_host(&plan->arg.scatter, loan, me)
#define RUN_pivots(op)  pivots_on_host(&plan->arg.pivots, loan, me)
#define RUN_convert(op) convert_on_host(&plan->arg.convert, me)
#define RUN_formula(op) formula_on_host(&plan->arg.formula, plan->code, loan, me)
#define RUN_combine(op) combine_on_host(op##_op(&op##_info), &plan->arg.combine, loan)
#define RUN_scalar(op)  op##_kernel(&plan->arg.scalar)
#define RUN_csr(op)     csr_on_host(op##_kernel, plan, loan, me)
#define RUN_csr_rows(op) csr_rows_on_host(&op##_info, &plan->arg.product, loan, me)
/* clang-format on */

#define KERNEL(op, engine) \
    static void op##_##engine##_on_host(const vb_plan *plan, const vb_loan *loan, const vb_worker *me) \
    { \
        RUN_##engine(op); \
    }
VB_KERNELS

#undef KERNEL
#define KERNEL(op, engine) [VB_OP_##op][VB_ENGINE_##engine] = op##_##engine##_on_host,
const vb_host_kernels VB_JOIN(VB_JOIN(vb_host_, VB_VARIANT), VB_JOIN(_, VB_TYPE)) = {VB_KERNELS};
