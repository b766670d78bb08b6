/* How much a thread of each generated kernel takes on. It should have enough bytes in flight, but not so many that it
 * runs out of registers, nor so many steps written out that they take long to compile. */
#include "formula/formula.h"

static int depth_of_lane(const struct vecblas_formula_code *f, const vb_pass *pass)
{
    const int vectors = __builtin_popcountll(pass->inputs | pass->outputs);
    int depth = pass->weight < VB_SHALLOW_FROM_WEIGHT ? VB_LANE_PACKS : 1;
    while (depth > 1 &&
           (depth * vectors > VB_COMPILED_PACKS || depth * vb_pack_of(f) * pass->weight > VB_MOST_UNROLLED))
        depth /= 2;
    return depth;
}

static int input_bytes(const struct vecblas_formula_code *f, const vb_pass *pass)
{
    int bytes = 0;
    for (uint64_t left = pass->inputs; left; left &= left - 1)
        bytes += vb_format_bytes(f->parameters[f->vector_owners[vb_lowest_bit(left)]].format);
    return bytes;
}

/* With no order to keep, more threads serve as well as deeper ones. */
static int depth_for_bytes(int most, int bytes_of_one, int wanted)
{
    while (most > 1 && most / 2 * bytes_of_one >= wanted)
        most /= 2;
    return most;
}

void vb_choose_depths(vecblas_formula f)
{
    int weight = 0;
    for (vb_pass *pass = f->passes; pass <= f->passes + f->pass_count; pass++) {
        const int wanted = (pass->weight < VB_DOUBLED_FROM_WEIGHT ? 1 : 2) * VB_PACK_BYTES;
        pass->depth = pass->team_depth = depth_of_lane(f, pass);
        if (!pass->sums.count)
            pass->depth = depth_for_bytes(pass->team_depth, vb_pack_of(f) * input_bytes(f, pass), wanted);
        weight += pass->weight;
    }
    int scalars = 0;
    for (const vb_value *v = f->values; v < f->values + f->value_count; v++)
        scalars += !v->is_vector;
    f->shares_kernel = (f->pass_count - 1) * scalars > VB_MOST_COPIED_STEPS;
    f->fits_registers = f->most_reductions && VB_LANE_PACKS * f->vector_components <= VB_SHORT_PACKS &&
                        VB_LANE_PACKS * vb_pack_of(f) * weight <= VB_MOST_SHORT_UNROLLED;
    f->is_lean = f->most_reductions && f->most_registers <= VB_FEW_REGISTERS &&
                 f->most_reductions * VB_SUM_WORDS(f->kinds | VB_KIND_NORM, f->type == VB_D) <= VB_FEW_REGISTERS;
    f->may_be_flat = !f->most_reductions && f->passes->outputs && f->passes->weight < VB_SHALLOW_FROM_WEIGHT &&
                     f->passes->scalar_weight <= VB_FLAT_SCALAR_WEIGHT;
}
