/* A pass's reductions, in the order that engines/reduce.h describes. Each lane takes in its terms, and leaves its sum
 * in shared memory. A few threads then merge each team's, and later the parts' totals likewise.
 *
 * Whoever includes this has said in SUM_KINDS which kinds there may be, so that no other is compiled. */
#ifndef VB_FORMULA_SUMS_H
#define VB_FORMULA_SUMS_H

#include "formula/block.h"
#include "sums/argmax.h"
#include "sums/highest.h"
#include "sums/norm.h"
#include "sums/sum.h"

enum {
    MAY_HAVE_NORMS = (int)SUM_KINDS & VB_KIND_NORM,
    MAY_HAVE_HIGHEST = (int)SUM_KINDS & VB_KIND_HIGHEST,
    MAY_HAVE_ARGMAX = (int)SUM_KINDS & VB_KIND_ARGMAX,
    MAY_HAVE_COUNTS = (int)SUM_KINDS & VB_KIND_COUNT,
    SUM_WORDS = VB_SUM_WORDS(SUM_KINDS, VB_DOUBLE),
};

VB_FN vb_sum_kind kind_of(vb_reductions sums, int r) { return (vb_sum_kind)((int)vb_kind_of(sums, r) & SUM_KINDS); }

VB_FN vb_partial empty_sum(vb_sum_kind kind)
{
    switch (kind) {
    case VB_KIND_NORM: return MAY_HAVE_NORMS ? empty_norm() : all_zeros();
    case VB_KIND_HIGHEST: return MAY_HAVE_HIGHEST ? none_yet() : all_zeros();
    case VB_KIND_ARGMAX: return MAY_HAVE_ARGMAX ? no_argmax() : all_zeros();
    case VB_KIND_COUNT:
    case VB_KIND_SUM: break;
    }
    return all_zeros();
}

VB_FN vb_partial merged(vb_sum_kind kind, vb_partial a, vb_partial b)
{
    switch (kind) {
    case VB_KIND_NORM: return MAY_HAVE_NORMS ? merge_norms(a, b) : a;
    case VB_KIND_HIGHEST: return MAY_HAVE_HIGHEST ? merge_highest(a, b) : a;
    case VB_KIND_ARGMAX: return MAY_HAVE_ARGMAX ? merge_argmax(a, b) : a;
    case VB_KIND_COUNT:
    case VB_KIND_SUM: break;
    }
    return merge_reals(a, b);
}

VB_FN result_cell finished(vb_sum_kind kind, vb_partial a)
{
    switch (kind) {
    case VB_KIND_NORM: return cell_of(MAY_HAVE_NORMS ? norm_of(a) : 0);
    case VB_KIND_HIGHEST: return cell_of(real_in(&a));
    case VB_KIND_ARGMAX: return cell_of_integer(MAY_HAVE_ARGMAX ? place_in(&a) : 0);
    case VB_KIND_COUNT: return cell_of_integer(MAY_HAVE_COUNTS ? (int64_t)a.w[0] : 0);
    case VB_KIND_SUM: break;
    }
    return cell_of(twofold_round(a.w));
}

/* Running sums, with a row for each word of each reduction, so that a warp's accesses lie side by side. */
typedef struct {
    double *words;
    int row_pitch, team_pitch, entry_pitch;
} sum_table;

VB_FN int entry_in(sum_table all, int r, int team, int entry)
{
    return r * SUM_WORDS * all.row_pitch + team * all.team_pitch + entry * all.entry_pitch;
}

VB_FN vb_partial sum_at(const double *first_word, int64_t row_pitch)
{
    const vb_partial a = {
        {first_word[0], SUM_WORDS > 1 ? first_word[row_pitch] : 0, SUM_WORDS > 2 ? first_word[2 * row_pitch] : 0}};
    return a;
}

VB_FN vb_partial get_sum(sum_table all, int r, int team, int entry)
{
    return sum_at(all.words + entry_in(all, r, team, entry), all.row_pitch);
}

VB_FN void put_sum(sum_table all, int r, int team, int entry, vb_partial a)
{
    VB_UNROLL
    for (int word = 0; word < SUM_WORDS; word++)
        all.words[entry_in(all, r, team, entry) + word * all.row_pitch] = a.w[word];
}

/* An entry for each thread. */
VB_FN sum_table lanes_of(const block *b)
{
    const sum_table lanes = {(double *)shared_memory(), threads_in_teams(b), b->across ? 1 : 1 << b->team_bits,
                             b->across ? 1 << b->member_bits : 1};
    return lanes;
}

/* A thread with several rounds has a stack of such tables. Its own entry is this one's first. */
VB_FN sum_table own_sums(const block *b, vb_reductions sums, int level)
{
    sum_table own = lanes_of(b);
    own.words += level * sums.count * SUM_WORDS * own.row_pitch + thread_number();
    return own;
}

VB_FN bool has_own_sums(const block *b)
{
    return b->team_bits == VB_BLOCK_BITS || thread_number() < threads_in_teams(b);
}

VB_FN void leave_sum(const block *b, vb_reductions sums, int r, int round, vb_partial a)
{
    if (has_own_sums(b))
        put_sum(own_sums(b, sums, vb_count_bits(round)), r, 0, 0, a);
}

/* A round's sums join those of the earlier rounds whose subtrees they complete. The last leaves them all at level 0. */
VB_FN void end_round(const block *b, vb_reductions sums, int round)
{
    VB_NO_UNROLL
    for (int level = vb_count_bits(round); round % 2 && has_own_sums(b); round /= 2, level--) {
        const sum_table earlier = own_sums(b, sums, level - 1), later = own_sums(b, sums, level);
        VB_NO_UNROLL
        for (int r = 0; r < sums.count; r++)
            put_sum(earlier, r, 0, 0, merged(kind_of(sums, r), get_sum(earlier, r, 0, 0), get_sum(later, r, 0, 0)));
    }
}

/* The last steps of the halving tree, over `count` neighbouring threads. The whole warp must come. */
VB_FN vb_partial merged_in_warp(vb_sum_kind kind, vb_partial total, int count)
{
    VB_NO_UNROLL
    for (int half = count > 1 ? 1 << (31 - vb_leading_zeros(count - 1)) : 0; half > 0; half >>= 1) {
        vb_partial other = all_zeros();
        VB_UNROLL
        for (int word = 0; word < SUM_WORDS; word++)
            other.w[word] = vb_from_later_thread(total.w[word], half);
        total = merged(kind, total, other);
    }
    return total;
}

/* The entries from `first` on that are equal modulo VB_BLOCK, in order. */
VB_FN vb_partial merged_column(vb_sum_kind kind, sum_table from, int r, int team, int first, int count)
{
    vb_partial total = first < count ? get_sum(from, r, team, first) : empty_sum(kind);
    VB_NO_UNROLL
    for (int entry = first + VB_BLOCK; entry < count; entry += VB_BLOCK)
        total = merged(kind, total, get_sum(from, r, team, entry));
    return total;
}

/* The subtree of entries `first`, `first + step` and two more, of which only so many may exist. */
VB_FN vb_partial merged_four(vb_sum_kind kind, sum_table from, int r, int team, int first, int step, int existing)
{
    vb_partial of[4];
    VB_GPU_UNROLL
    for (int i = 0; i < 4; i++)
        of[i] = i < existing ? get_sum(from, r, team, first + i * step) : empty_sum(kind);
    return merged(kind, merged(kind, of[0], of[2]), merged(kind, of[1], of[3]));
}

/* Teams of sums in shared memory. Each has 2^entry_bits entries, which are empty from `count` on. */
typedef struct {
    sum_table all;
    int team_bits, entry_bits, count;
} teams_of_sums;

/* For a whole block: the halving tree, for each reduction of each team. A thread merges eight entries, and shuffles do
 * the rest. Each total goes to its team's first entry in `to`; or with `finishes`, `to` has each team's results side by
 * side, and its pitch is in reals. */
VB_FN void merge_teams(vb_reductions sums, teams_of_sums from, sum_table to, bool finishes)
{
    const int merger_bits = from.entry_bits > 3 ? from.entry_bits - 3 : 0, mergers = 1 << merger_bits;
    const int each = 1 << (from.entry_bits - merger_bits), jobs = sums.count << from.team_bits << merger_bits;
    VB_NO_UNROLL
    for (int first_job = vb_first_in_warp(); first_job < jobs; first_job += thread_count()) {
        const int own_job = first_job + (thread_number() & (VB_WARP - 1)), job = own_job < jobs ? own_job : 0;
        const int r = job >> merger_bits >> from.team_bits, team = job >> merger_bits & ((1 << from.team_bits) - 1);
        const int first = job & (mergers - 1);
        const vb_sum_kind kind = kind_of(sums, r);
        vb_partial total;
        if (from.count > mergers)
            total = merged(kind, merged_four(kind, from.all, r, team, first, 2 * mergers, (each + 1) / 2),
                           merged_four(kind, from.all, r, team, first + mergers, 2 * mergers, each / 2));
        else
            total = get_sum(from.all, r, team, first);
        total = merged_in_warp(kind, total, (int)vb_min(from.count, mergers));
        if (first == 0 && own_job < jobs && finishes)
            ((result_cell *)((real *)to.words + team * to.team_pitch))[r] = finished(kind, total);
        else if (first == 0 && own_job < jobs)
            put_sum(to, r, team, 0, total);
    }
}

#endif
