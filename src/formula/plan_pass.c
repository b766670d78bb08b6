/* The plan for a compiled pass over one vector. */
#include "formula/plan.h"

/* A few parts would leave most SMs idle, so several blocks share each. */
static int64_t split_parts(const vb_job *job, const vb_pass *pass, vb_formula_shape *s)
{
    const int64_t most_blocks = vb_min(job->handle->device.multiprocessors, VB_MOST_LEFT_TOTALS);
    if (s->parts < 2 || pass->weight < VB_SPLIT_FROM_WEIGHT)
        return s->parts;
    s->part_bits = (uint8_t)vb_ceil_log2(s->parts);
    while (s->split_bits < VB_COMPILED_SPLIT_BITS && 2 << (s->part_bits + s->split_bits) <= most_blocks)
        s->split_bits++;
    return s->split_bits ? 1 << (s->part_bits + s->split_bits) : s->parts;
}

/* Whether one vector is another, moved on by a row. */
static bool is_stencil(const vb_job *job)
{
    const vb_operand *x = job->call->operands;
    bool found = false;
    for (int i = 0; i < job->call->operand_count && !found; i++) {
        const uintptr_t row = vb_stride_in(job, i, vb_dims_of(job)->dims[1]);
        for (int k = 0; k < job->call->operand_count && row; k++)
            found |= (uintptr_t)x[i].data + row == (uintptr_t)x[k].data;
    }
    return found;
}

/* Gives the blocks that it then has. */
static int64_t take_columns(const vb_job *job, const vb_pass *pass, vb_formula_shape *s, int64_t blocks)
{
    const int64_t columns = vb_dims_of(job)->dims[0].extent, rows = s->n / columns;
    s->takes_columns =
        columns >= VB_LEAST_COLUMNS && columns <= VB_MOST_COLUMNS && rows >= VB_LEAST_ROWS && is_stencil(job);
    return s->takes_columns
               ? vb_shift_up(vb_shift_up(rows, pass->depth * vb_pack_of(vb_formula_of(job))) * columns, VB_BLOCK)
               : blocks;
}

void vb_plan_pass(const vb_job *job, vb_plan *p)
{
    const struct vecblas_formula_code *f = vb_formula_of(job);
    const int number = (int)p->done;
    const vb_pass *pass = &f->passes[number];
    const bool is_last = number + 1 == vb_launches_by_pass(job);
    vb_formula_shape *s = &p->arg.formula.shape;
    s->count = 1;
    s->team_bits = VB_BLOCK_BITS;
    s->first_pass = (uint8_t)number;
    s->end_pass = (uint8_t)(number + 1);
    vb_describe_arguments(job, vb_dims_of(job), 0, &p->arg.formula);
    const uint32_t shared_bytes = vb_place_in_shared(job, s);

    /* Scalars may be written only once every block has read them, and the host waits for every block. */
    s->first_assigns = number > 0 && !job->result && !s->across_ranks;
    const bool counts_blocks = pass->sums.count || (f->assigned && !s->first_assigns);
    int64_t blocks = pass->outputs ? vb_max(1, vb_shift_up(vb_packs_in(job), pass->depth * VB_BLOCK)) : 1;
    if (pass->sums.count)
        blocks = split_parts(job, pass, s);
    else if (counts_blocks)
        blocks = vb_min(blocks, VB_MAX_PARTS);
    else if (s->is_view && pass->outputs && !(is_last && f->assigned))
        blocks = take_columns(job, pass, s, blocks);

    /* Few totals take two places in turn, since a block may leave its own while others read those of the pass before.
     */
    const uint32_t cells_kept = VB_FORMULA_RESULTS + VB_FORMULA_SCALARS,
                   place = vb_sums_words(job) * VB_MOST_LEFT_TOTALS;
    const bool are_few = blocks <= VB_MOST_LEFT_TOTALS;
    s->leaves_totals = !is_last && blocks > 1 && are_few && !s->exact && !s->across_ranks;
    s->totals_at = cells_kept + (are_few && number % 2 ? place : 0);
    s->left_at = cells_kept + (number % 2 ? 0 : place);

    vb_start_plan(p, VB_OP_formula, f->type, VB_PATH_formula_compiled, blocks, VB_BLOCK);
    p->kernel = vb_run_of(job)->kernels[number];
    p->shared_bytes = pass->sums.count || s->totals_left ? shared_bytes : 0;
    p->has_next = !is_last;
    p->may_count = counts_blocks || number > 0;
    if (p->may_count && (blocks > 1 || number > 0 || !is_last))
        vb_plan_scratch(job, 1, cells_kept + vb_sums_words(job) * VB_MAX_PARTS, p);
}
