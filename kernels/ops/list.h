/* Every operation. */
#ifndef VB_OPS_LIST_H
#define VB_OPS_LIST_H

#include "ops/amax.h"
#include "ops/asum.h"
#include "ops/axpy.h"
#include "ops/axpy_dot.h"
#include "ops/clear.h"
#include "ops/convert.h"
#include "ops/copy.h"
#include "ops/csr_expand.h"
#include "ops/csr_multiply.h"
#include "ops/csr_scale.h"
#include "ops/csr_validate.h"
#include "ops/div.h"
#include "ops/div_real.h"
#include "ops/div_saturate.h"
#include "ops/div_threshold.h"
#include "ops/dot.h"
#include "ops/dotc.h"
#include "ops/fill.h"
#include "ops/formula.h"
#include "ops/formula_reductions.h"
#include "ops/gather.h"
#include "ops/iamax.h"
#include "ops/iamin.h"
#include "ops/laswp.h"
#include "ops/maxpy.h"
#include "ops/nrm2.h"
#include "ops/rot.h"
#include "ops/rot_real.h"
#include "ops/rotg.h"
#include "ops/rotm.h"
#include "ops/rotmg.h"
#include "ops/scal.h"
#include "ops/scal_real.h"
#include "ops/scatter.h"
#include "ops/set_conditional.h"
#include "ops/stage.h"
#include "ops/sum.h"
#include "ops/swap.h"
#include "ops/vdiv.h"
#include "ops/vmul.h"
#include "ops/waxpby.h"

/* clang-format off */
#define VB_OPS(ROW) \
    ROW(amax) ROW(argmax) ROW(asum) ROW(axpby) ROW(axpy) ROW(axpy_dot) ROW(clear) ROW(convert) ROW(copy) ROW(count) \
    ROW(csr_expand) ROW(csr_multiply) ROW(csr_scale) ROW(csr_validate) ROW(div) ROW(div_real) ROW(div_saturate) \
    ROW(div_threshold) ROW(dot) ROW(dotc) ROW(fill) ROW(formula) ROW(gather) ROW(iamax) ROW(iamin) ROW(laswp) \
    ROW(maxpy) ROW(maxval) ROW(nrm2) ROW(rot) ROW(rot_real) ROW(rotg) ROW(rotm) ROW(rotmg) ROW(scal) ROW(scal_real) \
    ROW(scatter) ROW(set_conditional) ROW(stage) ROW(sum) ROW(swap) ROW(vdiv) ROW(vmul) ROW(waxpby)
/* clang-format on */

#define VB_OP_ENUM(name) VB_OP_##name,
typedef enum { VB_OPS(VB_OP_ENUM) VB_OP_COUNT } vb_op;

/* Expands KERNEL(op, path) for every kernel of the type being compiled; or for a CPU, KERNEL(op, engine). */
#define VB_KERNELS_FOR(op, type) VB_WHEN(VB_TYPE_IS_##type, VB_PATHS_##op(KERNEL, op))
#define VB_KERNELS_OF(op) VB_TYPES_##op(VB_KERNELS_FOR, op)
#define VB_KERNELS VB_OPS(VB_KERNELS_OF)

/* Variants, which name another operation. */
#include "ops/axpby.h"

#endif
