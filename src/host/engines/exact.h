/* Exact sums on a CPU. Each thread has its own long sums, and takes a stretch of terms at a time through a window. */
#ifndef VB_HOST_ENGINES_EXACT_H
#define VB_HOST_ENGINES_EXACT_H

#include "engines/exact.h"
#include "host/engines/lanes.h"

enum { STRETCH = 512 }; /* elements: a window then costs little to open and empty, and they stay in the cache */
static_assert(2 * STRETCH <= WINDOW_ROOM && 2 * STRETCH * sizeof(real) <= sizeof(((vb_host_memory *)0)->factors[0]),
              "a stretch fits");

/* One thread needs one column, and the second is for folding. */
VB_FN long_sum long_sum_at(void *rows)
{
    const long_sum sum = {rows, 2};
    return sum;
}

VB_FN void take_stretch_of(bool are_products, long_sum sum, const real *x, const real *y, int count)
{
    uint32_t height = 0;
    for (int i = 0; i < count; i++) {
        const uint32_t own = height_of(are_products, factors_of(x[i], y[i]));
        height = own > height ? own : height;
    }
    window w = {0};
    int64_t missed = 0;
    open_window(&w, sum, are_products, height, count);
    for (int i = 0; i < count; i++) {
        missed |= is_missed(&w, are_products, factors_of(x[i], y[i]));
        add_to_window(&w, are_products, factors_of(x[i], y[i]));
    }
    for (int i = 0; missed && i < count; i++)
        if (is_missed(&w, are_products, factors_of(x[i], y[i])))
            add_term(sum, are_products, factors_of(x[i], y[i]));
    empty_window(&w, sum, are_products);
}

/* Adds the products of x and y; or without y, x itself. */
__attribute__((noinline)) static void take_stretch(long_sum sum, const real *x, const real *y, int count)
{
    if (y)
        take_stretch_of(true, sum, x, y, count);
    else
        take_stretch_of(false, sum, x, x, count);
}

/* `others` is how many more threads have a sum at the same place in their memory. */
__attribute__((noinline)) static void fold_on_one_thread(long_sum sum, int others)
{
    for (int row = 0; row < LONG_WORDS; row++) {
        int64_t total = 0;
        for (int i = 0; i <= others; i++)
            total += *(const int32_t *)((const char *)word_at(sum, row) + i * sizeof(vb_host_memory));
        keep_word(sum, row, total);
    }
}

VB_FN void take_elements(reduce_op op, const run *r, int count, vb_host_memory *memory)
{
    const stored *from[VB_MAX_VECTORS];
    real *x = (real *)memory->factors[0], *y = (real *)memory->factors[1];
    line_up(op, memory, r, count, from);
    VB_UNROLL
    for (int which = 0; which < op.exact.sums; which++) {
        EACH_LANE(i, count)
        {
            element of[VB_MAX_VECTORS];
            elements_at(op, from, i, of);
            VB_UNROLL
            for (int term = 0; term < op.exact.in_each; term++) {
                const factor_pair f = op.exact.at(of, which * op.exact.in_each + term);
                x[i * op.exact.in_each + term] = f.x;
                if (op.exact.are_products)
                    y[i * op.exact.in_each + term] = f.y;
            }
        }
        take_stretch(long_sum_at(memory->lanes[which]), x, op.exact.are_products ? y : NULL, count * op.exact.in_each);
    }
}

VB_FN void take_share(reduce_op op, const vb_exact_arg *a, int64_t row, int64_t begin, int64_t end,
                      vb_host_memory *memory)
{
    const scalars k = load_scalars(op.first.info, &a->scalars);
    const vb_access access = access_of(op.first.info, &k);
    vb_rows v[VB_MAX_VECTORS] = {a->v[0], a->v[1], a->v[2]};
    if (a->is_listed)
        v[X].first = a->list.first[row];
    for (int64_t i = begin; i < end; i += STRETCH) {
        const run r = run_at(v, VB_MAX_VECTORS, row, i);
        const int count = (int)vb_min(end - i, STRETCH);
        VB_UNROLL
        for (int j = 0; j < VB_MAX_VECTORS; j++)
            if (r.first[j] && r.inc[j] == 1 && i + 3 * STRETCH <= end)
                fetch_ahead(r.first[j] + 2 * STRETCH, STRETCH * sizeof(stored), false);
        if (op.first.info->writes && access.writes)
            do_run(op.first, &k, access.reads, r, count);
        take_elements(op, &r, count, memory);
    }
}

/* Folds the threads' sums, and stores real `at` of the results. */
__attribute__((noinline)) static void end_long_sum(long_sum sum, int threads, bool takes_root, const vb_exact_arg *a,
                                                   const vb_loan *loan, int64_t at)
{
    fold_on_one_thread(sum, threads - 1);
    if (a->unfinished)
        memcpy((int64_t *)loan->result + at * LONG_WORDS, sum.cells, LONG_WORDS * sizeof(int64_t));
    else
        end_sum(sum, takes_root, a->scalars.are_stored, loan, false, at);
}

VB_FN void exact_on_host(reduce_op op, const vb_exact_arg *a, const vb_loan *loan, const vb_worker *me)
{
    const bool shares_rows = a->rows >= 4 * me->count;
    const vb_worker alone = {0, 1}, *on_row = shares_rows ? &alone : me, *on_batch = shares_rows ? me : &alone;
    for (int64_t row = vb_share_from(a->rows, on_batch->index, on_batch->count),
                 end = vb_share_from(a->rows, on_batch->index + 1, on_batch->count);
         row < end; row++) {
        for (int which = 0; which < op.exact.sums; which++)
            memset(me->memory->lanes[which], 0, LONG_ROWS * sizeof(int64_t));
        take_share(op, a, row, vb_share_from(a->n, on_row->index, on_row->count),
                   vb_share_from(a->n, on_row->index + 1, on_row->count), me->memory);
        vb_meet(on_row);
        for (int which = 0; which < op.exact.sums && on_row->index == 0; which++)
            end_long_sum(long_sum_at(me->memory->lanes[which]), on_row->count, op.exact.takes_root, a, loan,
                         row * op.exact.sums + which);
        vb_meet(on_row);
    }
}

#endif
