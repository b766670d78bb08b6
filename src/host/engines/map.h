/* Element-wise work in a CPU's order: plain loops, which the compiler turns into vector instructions. */
#ifndef VB_HOST_ENGINES_MAP_H
#define VB_HOST_ENGINES_MAP_H

#include "engines/map_op.h"
#include "host/kernels.h"

/* Outputs are apart from the other vectors or the very same, so no step depends on another. */
#ifdef __clang__
#define INDEPENDENT /* it checks at run time */
#else
#define INDEPENDENT _Pragma("GCC ivdep")
#endif
#define PRAGMA(...) _Pragma(#__VA_ARGS__)
#define UNROLL(times) PRAGMA(GCC unroll times)

enum { VECTOR_STEPS = 2, STRIDED_STEPS = 4 };

enum { CPU_LINE_BYTES = 64 };

typedef struct {
    stored *first[VB_MAX_VECTORS];
    int64_t inc[VB_MAX_VECTORS];
} run;

VB_FN run run_at(const vb_rows *v, int vectors, int64_t row, int64_t i)
{
    run r = {{NULL}};
    VB_UNROLL
    for (int j = 0; j < vectors; j++) {
        r.first[j] = v[j].first ? (stored *)v[j].first + row * v[j].dist + i * v[j].inc : NULL;
        r.inc[j] = v[j].inc;
    }
    return r;
}

/* A component at a time, since a compiler cannot make vectors of whole structs. */
VB_FN void copy_components(stored *to, const stored *from)
{
    VB_UNROLL
    for (int c = 0; c < COMPONENTS; c++)
        /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): only a vector that is not used is NULL */
        ((stored_real *)to)[c] = ((const stored_real *)from)[c];
}

VB_FN void do_element(map_op op, const scalars *k, unsigned reads, const run *r, int64_t i)
{
    pack data[VB_MAX_VECTORS] = {0};
    VB_UNROLL
    for (int v = 0; v < VB_MAX_VECTORS; v++)
        if (reads >> v & 1)
            copy_components(&data[v].at[0], &r->first[v][i * r->inc[v]]);
    apply(op, k, reads, 1, data);
    VB_UNROLL
    for (int j = 0; j < VB_MAX_VECTORS; j++) {
        const int v = op.info->stores_backwards ? VB_MAX_VECTORS - 1 - j : j;
        if (op.info->writes >> v & 1)
            copy_components(&r->first[v][i * r->inc[v]], &data[v].at[0]);
    }
}

/* The vector that may run backwards beside the first output, which the planner has made to run forwards. */
VB_FN unsigned reversible_of(const vb_op_info *info)
{
    const unsigned others = (info->reads | info->writes) & ~(info->writes & -info->writes);
    return others & -others;
}

/* Whether the vectors go by single elements, and just those in `reversed` go backwards. */
VB_FN bool has_strides(const vb_op_info *info, const run *r, unsigned reversed)
{
    bool all = true;
    VB_UNROLL
    for (int v = 0; v < VB_MAX_VECTORS; v++)
        all &= !((info->reads | info->writes) >> v & 1) || r->inc[v] == (reversed >> v & 1 ? -1 : 1);
    return all;
}

VB_FN void do_at_strides(map_op op, const scalars *k, run r, unsigned reversed, int64_t n)
{
    VB_UNROLL
    for (int v = 0; v < VB_MAX_VECTORS; v++)
        r.inc[v] = reversed >> v & 1 ? -1 : 1;
    INDEPENDENT UNROLL(VECTOR_STEPS) for (int64_t i = 0; i < n; i++) do_element(op, k, op.info->reads, &r, i);
}

VB_FN void do_run(map_op op, const scalars *k, unsigned reads, run r, int64_t n)
{
    const unsigned reversible = reversible_of(op.info);
    if (reads == op.info->reads && has_strides(op.info, &r, 0)) {
        do_at_strides(op, k, r, 0, n);
    } else if (reads == op.info->reads && reversible && has_strides(op.info, &r, reversible)) {
        do_at_strides(op, k, r, reversible, n);
    } else {
        UNROLL(STRIDED_STEPS) for (int64_t i = 0; i < n; i++) do_element(op, k, reads, &r, i);
    }
}

VB_FN bool is_called_off(vb_access access, const vb_loan *loan)
{
    if (access.is_error)
        vb_raise(&loan->faults[VB_FAULT_ZERO_DIVISOR]);
    return access.cancelled;
}

/* Workers share the elements of all the rows, in pieces that are whole cache lines where a row is. */
VB_FN void map_on_host(map_op op, const vb_plan *plan, const vb_loan *loan, const vb_worker *me)
{
    const vb_brief_arg *brief = &plan->arg.brief;
    const bool is_brief = plan->path == VB_PATH_brief;
    const scalars k = load_scalars(op.info, is_brief ? &brief->scalars : &plan->arg.rows.scalars);
    const vb_access access = access_of(op.info, &k);
    if (is_called_off(access, loan))
        return;
    vb_rows v[VB_MAX_VECTORS];
    VB_UNROLL
    for (int j = 0; j < VB_MAX_VECTORS; j++)
        v[j] = is_brief ? (vb_rows){brief->v[j].first, brief->v[j].inc} : plan->arg.rows.v[j];
    const int64_t n = is_brief ? brief->n : plan->arg.rows.n, all = is_brief ? n : plan->arg.rows.elements;
    const int64_t pieces = vb_ceil_div(all, CPU_LINE_BYTES);
    int64_t at = vb_share_from(pieces, me->index, me->count) * CPU_LINE_BYTES;
    const int64_t end = vb_min(vb_share_from(pieces, me->index + 1, me->count) * CPU_LINE_BYTES, all);
    for (int64_t row = at ? at / n : 0, i = at - row * n; at < end; at += n - i, row++, i = 0)
        do_run(op, &k, access.reads, run_at(v, VB_MAX_VECTORS, row, i), vb_min(n - i, end - at));
}

/* An output of stride zero: the plain loop, through memory. */
VB_FN void recur_on_host(map_op op, const vb_serial_arg *a, const vb_loan *loan, const vb_worker *me)
{
    const scalars k = load_scalars(op.info, &a->scalars);
    if (is_called_off(access_of(op.info, &k), loan))
        return;
    const run r = run_at(a->v, 2, 0, 0);
    for (int64_t i = 0, n = a->n; i < n; i++)
        do_element(op, &k, op.info->reads, &r, i);
}

#endif
