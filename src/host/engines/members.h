/* Members with a scalar or an index of their own, on a CPU. */
#ifndef VB_HOST_ENGINES_MEMBERS_H
#define VB_HOST_ENGINES_MEMBERS_H

#include "engines/members.h"
#include "engines/pivots.h"
#include "host/engines/map.h"

enum {
    STRIP = 4096 / sizeof(stored), /* of members that are exchanged */
    STRIP_ACROSS = 16,             /* where each of its elements is in a line of its own */
};

/* A thread's share of the rows, in stretches that have one item. */
typedef struct {
    int64_t at, end, row, i, count;
} stretch;

VB_FN stretch before_stretches(const vb_rows_arg *a, const vb_worker *me)
{
    const int64_t at = vb_share_from(a->elements, me->index, me->count);
    return (stretch){at, vb_share_from(a->elements, me->index + 1, me->count), at / a->n, at % a->n, 0};
}

VB_FN bool next_stretch(const vb_rows_arg *a, stretch *s)
{
    s->at += s->count;
    s->i += s->count;
    s->row += s->i == a->n;
    s->i = s->i == a->n ? 0 : s->i;
    s->count = a->v[W].inc ? 1 : vb_min(a->n - s->i, s->end - s->at);
    return s->at < s->end;
}

VB_FN const char *item_of(const vb_rows_arg *a, const stretch *s)
{
    return a->v[W].first + s->row * a->v[W].dist + s->i * a->v[W].inc;
}

VB_FN void each_on_host(map_op op, const vb_rows_arg *a, const vb_loan *loan, const vb_worker *me)
{
    for (stretch s = before_stretches(a, me); next_stretch(a, &s);) {
        const scalars k = scalar_at(op.info, a, item_of(a, &s));
        const run r = run_at(a->v, 2, s.row, s.i);
        if (is_called_off(access_of(op.info, &k), loan))
            continue;
        if (s.count == 1)
            do_element(op, &k, op.info->reads, &r, 0);
        else
            do_run(op, &k, op.info->reads, r, s.count);
    }
}

VB_FN void copy_run(stored *to, int64_t to_inc, const stored *from, int64_t from_inc, int64_t count)
{
    if (count > 1 && from_inc == 1 && to_inc == 1)
        /* NOLINTNEXTLINE(clang-analyzer-core.NonNullParamChecker): a member that is named exists */
        memcpy(to, from, (size_t)count * sizeof *to);
    else
        for (int64_t i = 0; i < count; i++)
            copy_components(&to[i * to_inc], &from[i * from_inc]);
}

VB_FN void indexed_on_host(const vb_indexed_arg *given, const vb_loan *loan, const vb_worker *me)
{
    const vb_rows_arg *a = &given->rows;
    for (stretch s = before_stretches(a, me); next_stretch(a, &s);) {
        const int64_t member = member_named(&given->rule, index_at(given->rule.index64, item_of(a, &s), 0), loan);
        if (member < 0)
            continue;
        const run r = run_at(a->v, 2, s.row, s.i);
        copy_run(r.first[Y], r.inc[Y], r.first[X] + member * given->dist, r.inc[X], s.count);
    }
}

/* No two workers store to one element, so the last of a repeated index wins. Each has its share of every member; or if
 * those are short, of y's members. */
VB_FN void scatter_on_host(const vb_scatter_arg *a, const vb_loan *loan, const vb_worker *me)
{
    const bool shares_elements = a->n >= (int64_t)me->count * (a->across ? 1 : STRIP / 4);
    const vb_worker alone = {0, 1}, *of_elements = shares_elements ? me : &alone, *of_y = shares_elements ? &alone : me;
    const int64_t low = vb_share_from(a->rule.limit, of_y->index, of_y->count);
    const int64_t high = vb_share_from(a->rule.limit, of_y->index + 1, of_y->count);
    const int64_t end = vb_share_from(a->n, of_elements->index + 1, of_elements->count), width = a->across ? 1 : a->n;
    for (int64_t i = vb_share_from(a->n, of_elements->index, of_elements->count); i < end; i += width) {
        for (int64_t j = 0; j < a->count; j++) {
            const int64_t member = member_named(&a->rule, index_at(a->rule.index64, a->indices, j), loan);
            if (member >= low && member < high)
                copy_run((stored *)address(a->y.first, member * a->y.dist + i * a->y.inc), a->y.inc,
                         (const stored *)address(a->x.first, j * a->x.dist + i * a->x.inc), a->x.inc,
                         vb_min(width, end - i));
        }
    }
}

VB_FN void exchange_runs(stored *x, stored *y, int64_t inc, int64_t count)
{
    INDEPENDENT
    for (int64_t i = 0; i < count; i++) {
        stored kept;
        copy_components(&kept, &x[i * inc]);
        copy_components(&x[i * inc], &y[i * inc]);
        copy_components(&y[i * inc], &kept);
    }
}

VB_FN void pivots_on_host(const vb_pivots_arg *a, const vb_loan *loan, const vb_worker *me)
{
    const int64_t width = a->across ? STRIP_ACROSS : STRIP, end = vb_share_from(a->n, me->index + 1, me->count);
    for (int64_t at = vb_share_from(a->n, me->index, me->count); at < end; at += width) {
        stored *strip = (stored *)address(a->a.first, at * a->a.inc);
        for (int64_t step = 0, own, other; step < a->count; step++) {
            members_of_exchange(a, loan, step, &own, &other);
            if (own >= 0 && a->a.inc == 1)
                exchange_runs(strip + own * a->a.dist, strip + other * a->a.dist, 1, vb_min(end - at, width));
            else if (own >= 0)
                exchange_runs(strip + own * a->a.dist, strip + other * a->a.dist, a->a.inc, vb_min(end - at, width));
        }
    }
}

#endif
