#include "formula/plan_block.h"

#include "reduce/reduce.h"

void vb_form_teams(vb_batch_arg *b)
{
    const int count_bits = vb_ceil_log2(b->count);
    const int least_member_bits = b->across ? (int)vb_min(count_bits, VB_ACROSS_BITS) : 0;
    b->team_bits = (uint8_t)vb_min(vb_ceil_log2(b->first.lanes), VB_BLOCK_BITS - least_member_bits);
    b->member_bits = (uint8_t)vb_max(least_member_bits, vb_min(VB_TEAMS_BITS - b->team_bits, count_bits));
}

int64_t vb_share_bytes(const vb_job *job, const vb_batch_arg *b)
{
    const struct vecblas_formula_code *f = vb_formula_of(job);
    const int words = vb_unfinished_words(b->first.exact, f->type == VB_D);
    return b->count * f->pass_count * b->reductions * words * (int64_t)sizeof(double);
}

static bool is_cached(const vb_batch_arg *b) { return b->first.parts <= VB_CACHED_PARTS && !b->across; }

/* Sharing costs a launch for each pass, and the cache. Without it, one block may be left to work alone. */
static void share_members(const vb_job *job, vb_batch_arg *b)
{
    const vb_device *device = &job->handle->device;
    const int column_bits = vb_ceil_log2(vb_min(b->first.parts, VB_BLOCK));
    const int64_t wanted = device->multiprocessors * (is_cached(b) ? 1 : VB_SHARING_BLOCKS);
    b->share_bits = 0;
    while (b->share_bits < column_bits && vb_groups_of(b) << b->share_bits < wanted &&
           vb_share_bytes(job, b) << b->share_bits <= (int64_t)device->many_scratch_bytes / 2)
        b->share_bits++;
    b->column_bits = (uint8_t)(column_bits - b->share_bits);
    b->round_bits = (uint8_t)(vb_ceil_log2(b->first.lanes) - b->team_bits);
}

/* A group must be a subtree, which a column of several parts is not. */
static void group_rounds(const vb_job *job, vb_batch_arg *b)
{
    const int subtree_bits = b->round_bits + (b->first.parts > VB_BLOCK ? 0 : b->column_bits);
    b->group_bits = (uint8_t)(b->first.exact ? 0 : vb_min(vb_min(VB_GROUP_BITS, b->team_bits), subtree_bits));
    while (b->group_bits && b->words << b->group_bits > VB_GROUP_WORDS)
        b->group_bits--;

    /* With a thread for every two rounds, few enough members are under way for an SM's own cache to hold them. */
    const bool copies = job->kernels && vb_formula_of(job)->is_lean && is_cached(b) && !b->share_bits;
    b->copy_bits = (uint8_t)(copies ? vb_max(b->group_bits - 1, 0) : 0);
    static_assert(VB_BLOCK << (VB_GROUP_BITS - 1) == VB_LARGEST_BLOCK, "the copies fit a block");
}

/* Shared memory has the lanes' sums, each member's scalars, the stack, and the interpreter's registers. */
static uint32_t place_in_shared(const vb_job *job, int depth, vb_batch_arg *b)
{
    const struct vecblas_formula_code *f = vb_formula_of(job);
    vb_formula_arg *a = &b->first;
    const uint32_t teams = 1U << b->member_bits, table_words = b->words * VB_BLOCK;
    b->member_pitch = (uint16_t)(a->exact ? table_words : b->across ? 1 : 1U << b->team_bits);
    b->rank_pitch = (uint16_t)(b->across && !a->exact ? teams : 1);
    a->scalars_at = (a->exact ? teams : 1U << b->group_bits) * table_words * (uint32_t)sizeof(double);

    /* An odd pitch puts neighbouring members in different banks. */
    const uint32_t scalars = job->kernels ? b->reductions : f->scalar_registers;
    b->scalar_pitch = (scalars | 1) * (uint32_t)vb_real_bytes(f->type);
    b->stack_at = (uint32_t)vb_shift_up(a->scalars_at + teams * b->scalar_pitch, VB_LINE_BYTES) * VB_LINE_BYTES;

    const int64_t levels = vb_max(b->round_bits + b->column_bits + (a->parts > VB_BLOCK), b->share_bits - b->team_bits);
    const int64_t stack_bytes = levels * b->words * teams * (int64_t)sizeof(double);
    a->registers_at = b->stack_at + (uint32_t)vb_shift_up(stack_bytes, VB_LINE_BYTES) * VB_LINE_BYTES;
    const int threads = (int)teams << b->team_bits;
    const int packs = depth > 1 ? depth * VB_WARP : (int)vb_min(threads, VB_WARP);
    return vb_set_columns(job->kernels ? 0 : f->most_registers, threads, packs, a);
}

uint32_t vb_fit_block(const vb_job *job, int depth, vb_batch_arg *b)
{
    for (;;) {
        share_members(job, b);
        group_rounds(job, b);
        const uint32_t bytes = place_in_shared(job, depth, b);
        if (bytes <= job->handle->device.shared_bytes || b->member_bits + b->team_bits == 0)
            return bytes;
        if (b->member_bits)
            b->member_bits--;
        else
            b->team_bits--;
    }
}
