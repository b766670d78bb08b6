/* A formula over the members of a batch, or over one short vector, whether its steps are interpreted or compiled. Each
 * member has a team of threads in a block, which takes it through all its passes, so later ones find it near.
 * In a round, each thread of a team does one lane of one part of reduce.h.
 *
 * Several blocks share a long member, each with the parts that are equal modulo their number, which are a subtree. A
 * launch then runs one pass, and leaves its totals in scratch. The next merges the totals of all the passes so far, and
 * works the scalars out anew. Only a closing launch assigns any, so all the others read them as they were. */
#ifndef VB_ENGINES_FORMULA_TEAMS_H
#define VB_ENGINES_FORMULA_TEAMS_H

#include "engines/team_exact.h"
#include "engines/team_sums.h"

/* One thread's lane of one part. Its portions start at `at`, in packs. */
typedef struct {
    int64_t at;
    unsigned lane;
} lane_walk;

VB_FN bool is_walking(const formula_pass *p, lane_walk w) { return w.at * PACK < p->a->n; }

VB_FN lane_walk walk_on(const formula_pass *p, lane_walk w, int depth)
{
    w.at += depth * p->a->lanes;
    if ((w.at & (p->a->tile - 1)) == 0)
        w.at += (int64_t)(p->a->parts - 1) * p->a->tile;
    return w;
}

/* Each mode has its own. This runs the pass's vector steps, and leaves its ordinary sums in the thread's lane. */
typedef struct team_steps team_steps;
VB_FN void run_lane(const team_steps *steps, const team_pass *tp, seat me, lane_walk w, vb_thread t);

VB_FN void run_round(const team_steps *steps, const team_pass *tp, unsigned first, unsigned turn, vb_thread t)
{
    const team_tree tree = tree_of(tp);
    VB_EACH_THREAD(t) {
        const seat s = seat_of(tp, turn, t);
        const leaf l = leaf_of(tree, first + reversed(s.turn, tree.group_bits));
        const unsigned share = tp->is_one_round ? 0 : t.block_at.y;
        const unsigned part = l.row * VB_BLOCK + (reversed(l.column, tree.column_bits) << tp->b->share_bits) + share;
        const lane_walk w = {(int64_t)part * tp->b->first.tile,
                             s.rank << tree.round_bits | reversed(l.round, tree.round_bits)};
        if (!s.is_idle && is_replayed(tp))
            take_totals_left(tp, s, w.lane);
        else if (!s.is_idle)
            run_lane(steps, tp, s, w, t);
    }
}

/* For a whole block. Unless it leaves totals, every thread can then read its member's results. */
VB_FN void run_rounds(const team_steps *steps, const team_pass *tp, vb_thread t)
{
    const vb_pass_facts *f = tp->facts;
    const bool has_long_sums = tp->is_exact && f->reductions;
    if (!vb_has_vector_steps(f) || (is_replayed(tp) && !f->reductions))
        return;
    if (has_long_sums)
        empty_long_sums(tp, t);
    const team_tree tree = tree_of(tp);
    VB_NO_UNROLL
    for (unsigned first = 0; first < tree.height << tree.column_bits << tree.round_bits; first += turns_of(tp)) {
        VB_NO_UNROLL
        for (unsigned turn = 0; turn < turns_of(tp); turn += 1U << copy_bits(tp))
            run_round(steps, tp, first, turn, t);
        if (f->reductions)
            merge_group(tp, stacking_of(tree, first), t);
    }
    if (has_long_sums)
        end_long_sums(tp, t);
}

#endif
