/* What each of a GPU's paths runs, for the element type in VB_TYPE_FILE. A launcher expands VB_KERNELS with these.
 * A path that an operation's arithmetic does not fit, or that is missing here, does not compile. */
#ifndef VB_INSTANCES_H
#define VB_INSTANCES_H

#include VB_TYPE_FILE

#include "engines/csr_tiles.h"
#include "engines/exact.h"
#include "engines/many.h"
#include "engines/map.h"
#include "engines/members.h"
#include "engines/pivots.h"
#include "engines/reduce.h"
#include "engines/scatter.h"
#include "engines/serial.h"
#include "engines/shift.h"
#include "ops/list.h"

#if defined(VB_TYPE_IS_S) || defined(VB_TYPE_IS_D)
#include "formula/interpreter.h"
#endif

/* For each path: its argument, its loan, and what a block runs as thread `t`. `a` and `loan` point to those, and
 * `info` to the operation's. */
/* clang-format off */
#define VB_brief(AS, op)              AS(vb_brief_arg,   vb_loan,      brief_kernel(op##_op(info), a, loan, t))
#define VB_packed(AS, op)             AS(vb_packed_arg,  vb_loan,      packed_kernel(op##_op(info), a, loan, NULL, t))
#define VB_strided(AS, op)            AS(vb_strided_arg, vb_loan,      strided_kernel(op##_op(info), a, loan, NULL, t))
#define VB_rows(AS, op)               AS(vb_rows_arg,    vb_loan,      rows_kernel(op##_op(info), false, a, loan, t))
#define VB_loose(AS, op)              AS(vb_rows_arg,    vb_loan,      rows_kernel(op##_op(info), true, a, loan, t))
#define VB_packed_texture(AS, op)     AS(vb_packed_arg,  vb_full_loan, packed_kernel(op##_op(info), a, &loan->plain, loan->textures, t))
#define VB_strided_texture(AS, op)    AS(vb_strided_arg, vb_full_loan, strided_kernel(op##_op(info), a, &loan->plain, loan->textures, t))
#define VB_shift(AS, op)              AS(vb_shift_arg,   vb_loan,      shift_kernel(a, t))
#define VB_serial(AS, op)             AS(vb_serial_arg,  vb_loan,      serial_kernel(op##_op(info), a, loan, t))
#define VB_reduce_packed(AS, op)      AS(vb_reduce_arg,  vb_loan,      reduce_kernel(op##_op(info), BY_PACK, a, loan, t))
#define VB_reduce_strided(AS, op)     AS(vb_reduce_arg,  vb_loan,      reduce_kernel(op##_op(info), BY_ELEMENT, a, loan, t))
#define VB_reduce_packed_rows(AS, op) AS(vb_reduce_arg,  vb_loan,      reduce_rows_kernel(op##_op(info), BY_PACK, a, loan, t))
#define VB_reduce_rows(AS, op)        AS(vb_reduce_arg,  vb_loan,      reduce_rows_kernel(op##_op(info), BY_ELEMENT, a, loan, t))
#define VB_reduce_loose(AS, op)       AS(vb_reduce_arg,  vb_loan,      reduce_rows_kernel(op##_op(info), BY_COMPONENT, a, loan, t))
#define VB_many_packed(AS, op)        AS(vb_many_arg,    vb_loan,      many_kernel(op##_op(info), BY_PACK, a, loan, t))
#define VB_many_strided(AS, op)       AS(vb_many_arg,    vb_loan,      many_kernel(op##_op(info), BY_ELEMENT, a, loan, t))
#define VB_many_loose(AS, op)         AS(vb_many_arg,    vb_loan,      many_kernel(op##_op(info), BY_COMPONENT, a, loan, t))
#define VB_exact(AS, op)              AS(vb_exact_arg,   vb_loan,      exact_kernel(op##_op(info), a, loan, t))
#define VB_fold(AS, op)               AS(vb_fold_arg,    vb_loan,      fold_kernel(op##_op(info), a, loan, t))
#define VB_fold_across(AS, op)        AS(vb_fold_arg,    vb_loan,      fold_across_kernel(op##_op(info), a, loan, t))
#define VB_each(AS, op)               AS(vb_rows_arg,    vb_loan,      each_kernel(op##_op(info), false, a, loan, t))
#define VB_each_loose(AS, op)         AS(vb_rows_arg,    vb_loan,      each_kernel(op##_op(info), true, a, loan, t))
#define VB_indexed(AS, op)            AS(vb_indexed_arg, vb_loan,      indexed_kernel(a, loan, t))
#define VB_claim(AS, op)              AS(vb_scatter_arg, vb_loan,      claim_kernel(a, loan, t))
#define VB_scatter(AS, op)            AS(vb_scatter_arg, vb_loan,      scatter_kernel(a, loan, t))
#define VB_pivots(AS, op)             AS(vb_pivots_arg,  vb_loan,      pivots_kernel(a, loan, t))
#define VB_stage(AS, op)              AS(vb_stage_arg,   vb_loan,      stage_kernel(a, loan, t))
#define VB_clear(AS, op)              AS(vb_clear_arg,   vb_loan,      clear_kernel(a, loan, t))
#define VB_scalar(AS, op)             AS(vb_scalar_arg,  vb_loan,      op##_kernel(a))
#define VB_csr32(AS, op)              AS(vb_csr_arg,     vb_loan,      op##_kernel(false, a, loan, t))
#define VB_csr64(AS, op)              AS(vb_csr_arg,     vb_loan,      op##_kernel(true, a, loan, t))
#define VB_csr_tiles32(AS, op)        AS(vb_product_arg, vb_loan,      csr_tiles_kernel(info, false, a, loan, t))
#define VB_csr_tiles64(AS, op)        AS(vb_product_arg, vb_loan,      csr_tiles_kernel(info, true, a, loan, t))
#define VB_convert_brief(AS, op)      AS(vb_convert_arg, vb_loan,      convert_kernel(VB_PATH_convert_brief, a, t))
#define VB_convert_packed(AS, op)     AS(vb_convert_arg, vb_loan,      convert_kernel(VB_PATH_convert_packed, a, t))
#define VB_convert_strided(AS, op)    AS(vb_convert_arg, vb_loan,      convert_kernel(VB_PATH_convert_strided, a, t))
#define VB_formula_plain(AS, op)      AS(vb_short_arg,   vb_loan,      interpret(VB_LANE_PACKS, true, &a->shape, a->words, loan, &code->head))
#define VB_formula_general(AS, op)    AS(vb_short_arg,   vb_loan,      interpret(VB_GENERAL_DEPTH, false, &a->shape, a->words, loan, &code->head))
#define VB_formula_large(AS, op)      AS(vb_long_arg,    vb_loan,      interpret(1, false, &a->shape, a->words, loan, &code->head))

/* These have a third parameter, to which `code` points. They are written for a thread: see formula/block.h. */
#define VB_HAS_CODE_formula_plain   VB_YES
#define VB_CODE_formula_plain       vb_short_code
#define VB_HAS_CODE_formula_general VB_YES
#define VB_CODE_formula_general     vb_short_code
#define VB_HAS_CODE_formula_large   VB_YES
#define VB_CODE_formula_large       vb_long_code
/* clang-format on */

#define VB_ITS_ARG(arg, loan, run) arg
#define VB_ITS_LOAN(arg, loan, run) loan
#define VB_ITS_BLOCK(arg, loan, run) run

#endif
