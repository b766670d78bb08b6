/* A formula on a CPU. Each member has all its passes while it is in the cache. */
#ifndef VB_HOST_ENGINES_FORMULA_H
#define VB_HOST_ENGINES_FORMULA_H

#include "host/engines/formula_piece.h"

enum { PIECE_PACKS = 64 }; /* with 128, a long axpy's bursts of requests cost it 20% on an EPYC with AVX2 */
enum { SHORT_ROW = 32 };   /* elements, with fewer than which a piece costs more to start than to gather */

/* Inputs that need no widening, and that no store of the pass can change. */
VB_FN uint64_t inputs_in_place(const host_pass *h)
{
    uint64_t set = 0;
    for (uint64_t inputs = h->pass->inputs; inputs; inputs &= inputs - 1) {
        const int v = vb_lowest_bit(inputs);
        bool stays = h->vectors[v].stride == sizeof(real) && h->code->formats[v] == REAL_FORMAT;
        for (uint64_t outputs = h->pass->outputs; outputs; outputs &= outputs - 1)
            stays &= h->vectors[vb_lowest_bit(outputs)].first != h->vectors[v].first;
        set |= (uint64_t)stays << v;
    }
    return set;
}

VB_FN void start_lanes(vb_sum_kind kind, table lanes, int count)
{
    switch (kind) {
    case VB_KIND_COUNT:
    case VB_KIND_SUM: empty_lanes(sum_of_reals(), lanes, count); break;
    case VB_KIND_NORM: empty_lanes(norm(), lanes, count); break;
    case VB_KIND_HIGHEST: empty_lanes(highest(), lanes, 1); break;
    case VB_KIND_ARGMAX: empty_lanes(first_highest(), lanes, 1); break;
    }
}

VB_FN void end_lanes(vb_sum_kind kind, table lanes, int count, table totals, int64_t part)
{
    switch (kind) {
    case VB_KIND_COUNT:
    case VB_KIND_SUM: put_partial(sum_of_reals(), totals, part, merge_all_lanes(sum_of_reals(), lanes, count)); break;
    case VB_KIND_NORM: put_partial(norm(), totals, part, merge_all_lanes(norm(), lanes, count)); break;
    case VB_KIND_HIGHEST: put_partial(highest(), totals, part, get_partial(highest(), lanes, 0)); break;
    case VB_KIND_ARGMAX: put_partial(first_highest(), totals, part, get_partial(first_highest(), lanes, 0)); break;
    }
}

/* Uses the lanes up. */
VB_FN vb_partial end_parts(vb_sum_kind kind, table lanes, table totals, bool finishes)
{
    vb_partial total;
    switch (kind) {
    case VB_KIND_NORM: total = merge_parts(norm(), lanes, totals); return finishes ? finish_norm(total, true) : total;
    case VB_KIND_HIGHEST: return merge_parts(highest(), lanes, totals);
    case VB_KIND_ARGMAX:
        total = merge_parts(first_highest(), lanes, totals);
        return finishes ? finish_argmax(total, true) : total;
    case VB_KIND_COUNT:
    case VB_KIND_SUM: break;
    }
    total = merge_parts(sum_of_reals(), lanes, totals);
    return !finishes ? total : kind == VB_KIND_COUNT ? finish_count(total, true) : finish_real(total, true);
}

/* They lie in the first worker's memory. */
VB_FN table totals_of(const host_pass *h, int r, const vb_worker *me)
{
    double *words = (double *)(me->memory - me->index)->slots;
    return table_at(words + r * SUM_WORDS * h->shape->parts, h->shape->parts, h->shape->parts);
}

static void run_part(const host_pass *h, int64_t part, const vb_worker *me)
{
    const vb_formula_shape *s = h->shape;
    const vb_reductions sums = h->pass->sums;
    const int64_t tile = (int64_t)s->tile * PACK;
    for (int r = 0; r < sums.count; r++)
        if (!is_long(h, r))
            start_lanes(vb_kind_of(sums, r), block_table(lanes_for(h, r)), s->lanes);
    for (int64_t begin = part * tile; begin < s->n; begin += s->parts * tile) {
        const int64_t next = begin + s->parts * tile < s->n ? s->parts * tile : (part + 1) * tile - begin;
        for (int64_t i = begin; i < vb_min(begin + tile, s->n); i += h->piece)
            run_piece(h, i, vb_min(s->n - i, h->piece), next);
    }
    for (int r = 0; r < sums.count; r++)
        if (!is_long(h, r))
            end_lanes(vb_kind_of(sums, r), block_table(lanes_for(h, r)), s->lanes, totals_of(h, r, me), part);
}

VB_FN void end_reduction(const host_pass *h, int r, const vb_loan *loan, const vb_worker *me)
{
    const vb_sum_kind kind = vb_kind_of(h->pass->sums, r);
    const long_sum exact = long_sum_at(lanes_for(h, r));
    vb_partial total = all_zeros();
    if (is_long(h, r))
        fold_on_one_thread(exact, me->count - 1);
    else
        total = end_parts(kind, block_table(h->memory->lanes[VB_HOST_SUM_WORDS]), totals_of(h, r, me),
                          !h->shape->across_ranks);

    if (h->shape->across_ranks) {
        const size_t bytes = (size_t)vb_unfinished_words(h->shape->exact, VB_DOUBLE) * sizeof(uint64_t);
        char *to = memset((char *)loan->result + (size_t)r * bytes, 0, bytes);
        memcpy(to, is_long(h, r) ? (void *)exact.cells : &total, is_long(h, r) ? bytes : sizeof total);
        return;
    }
    if (is_long(h, r))
        set_word(&total, 0, round_long_sum(exact, kind == VB_KIND_NORM, REAL_FORMAT));
    memcpy(&h->scalars[h->code->results + (h->pass->sums.first + r) * CELL_REALS], &total, sizeof(result_cell));
}

/* With no sum, a piece can end with its row, and so be read where it lies. */
static void run_elements(const host_pass *h, int64_t first, int64_t end)
{
    const bool has_long_rows = left_in_row(h, 0) >= SHORT_ROW;
    for (int64_t count; first < end; first += count) {
        count = vb_min(vb_min(end - first, h->piece), has_long_rows ? left_in_row(h, first) : INT64_MAX);
        run_piece(h, first, count, 8 * h->piece);
    }
}

/* The workers share the parts, or if it has no sum, the pieces. */
static void run_pass(host_pass *h, const vb_loan *loan, const vb_worker *me)
{
    const vb_formula_shape *s = h->shape;
    const int reductions = h->pass->sums.count;
    h->piece = vb_min(PIECE_PACKS, reductions ? s->lanes : VB_BLOCK) * PACK;
    while ((1 + h->pass->registers + SPARE_REGISTERS) * h->piece * (int64_t)sizeof(real) > VB_HOST_REGISTER_BYTES)
        h->piece /= 2;
    h->in_place = inputs_in_place(h);
    for (int r = 0; r < reductions; r++)
        if (is_long(h, r))
            memset(lanes_for(h, r), 0, LONG_ROWS * sizeof(int64_t));
    vb_meet(me);
    const int64_t pieces = h->pass->outputs ? vb_ceil_div(s->n, h->piece) : 0, items = reductions ? s->parts : pieces;
    const int64_t first = vb_share_from(items, me->index, me->count),
                  end = vb_share_from(items, me->index + 1, me->count);
    for (int64_t part = first; part < end && reductions; part++)
        run_part(h, part, me);
    if (!reductions)
        run_elements(h, first * h->piece, vb_min(end * h->piece, s->n));
    vb_meet(me);
    for (int r = 0; r < reductions && me->index == 0; r++)
        end_reduction(h, r, loan, me);
    if (s->exact) /* the others' long sums are in use until now */
        vb_meet(me);
}

/* The first worker runs the scalar steps. */
static void run_member(host_pass *h, vb_formula_operands operands, const vb_loan *loan, const vb_worker *me)
{
    const vb_formula_shape *s = h->shape;
    const vb_code_head *code = h->code;
    for (int i = 0; i < first_values(code, s->first_pass) && me->index == 0; i++)
        h->scalars[i] = first_value(s, operands, code, operands.results, h->member, i);
    for (int i = s->first_pass; i < s->end_pass; i++) {
        h->pass = &code->passes[i];
        if (me->index == 0)
            run_scalar_steps(true, (const vb_instruction *)(code + 1), i > s->first_pass ? h->pass[-1].scalar_steps : 0,
                             h->pass->scalar_steps, h->scalars);
        run_pass(h, loan, me);
    }
    if (me->index == 0 && code->assigned && !(s->across_ranks && code->passes[s->first_pass].sums.count))
        assign_scalars(true, s, operands, code, loan, h->member, h->scalars);
}

/* The workers share the members out; or if those are few and long, each member in turn. */
VB_FN void formula_on_host(const vb_formula_arg *a, const vb_long_code *code, const vb_loan *loan, const vb_worker *me)
{
    const vb_formula_shape *s = &a->shape;
    const vb_formula_operands operands = vb_operands_in(a->words, &code->head, s->is_view);
    const bool shares_members = s->count > 1 && s->count >= vb_min(4 * me->count, s->parts);
    const vb_worker alone = {0, 1, me->memory};
    const vb_worker *on_member = shares_members ? &alone : me, *on_batch = shares_members ? me : &alone;
    host_pass h = {s,
                   &code->head,
                   .vectors = operands.vectors,
                   .view = operands.view,
                   .scalars = (real *)(on_member->memory - on_member->index)->scalar_registers,
                   .memory = me->memory,
                   .is_far = s->n > FAR_BYTES / (int64_t)sizeof(real)};
    const int64_t end = vb_share_from(s->count, on_batch->index + 1, on_batch->count);
    for (h.member = vb_share_from(s->count, on_batch->index, on_batch->count); h.member < end; h.member++)
        run_member(&h, operands, loan, on_member);
}

#endif
