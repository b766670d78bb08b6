/* What is planned once for a formula: how much a thread of each compiled kernel takes on. It should have enough bytes
 * in flight, but not so many that it runs out of registers, nor so many steps written out that they take long to
 * compile. */
#include "formula/decode.h"

static int depth_of_lane(const struct vecblas_formula_code *f, const vb_pass *pass)
{
    int depth = pass->weight < VB_SHALLOW_FROM_WEIGHT ? VB_LANE_PACKS : 1;
    while (depth > 1 && (depth * pass->facts->vectors > VB_COMPILED_PACKS ||
                         depth * vb_pack_of(f) * pass->weight > VB_MOST_UNROLLED))
        depth /= 2;
    return depth;
}

static int input_bytes(const vb_pass_facts *facts)
{
    int bytes = 0;
    for (int v = 0; v < facts->inputs; v++)
        bytes += vb_format_bytes((vb_format)facts->formats[v]);
    return bytes;
}

/* With no order to keep, more threads serve as well as deeper ones. */
static int depth_for_bytes(int most, int bytes_of_one, int wanted)
{
    while (most > 1 && most / 2 * bytes_of_one >= wanted)
        most /= 2;
    return most;
}

static int flat_depth(const struct vecblas_formula_code *f)
{
    const vb_pass *pass = f->passes;
    const vb_pass_facts *facts = pass->facts;
    if (f->most_reductions || !pass->written || pass->weight >= VB_SHALLOW_FROM_WEIGHT ||
        vb_weigh_steps(pass, 0, facts->body) > VB_FLAT_SCALAR_WEIGHT)
        return 0;
    const int most = (int)vb_min(VB_FLAT_DEPTH, pass->team_depth * vb_pack_of(f));
    return depth_for_bytes(most, input_bytes(facts), VB_STRIDED_BYTES);
}

void vb_plan_kernels(struct vecblas_formula_code *f)
{
    int weight = 0;
    for (vb_pass *pass = f->passes; pass <= f->passes + f->pass_count; pass++) {
        const vb_pass_facts *facts = pass->facts;
        pass->weight = vb_weigh_steps(pass, facts->body, facts->tail - 1);
        pass->compiled_depth = pass->team_depth = depth_of_lane(f, pass);
        const int wanted = (pass->weight < VB_DOUBLED_FROM_WEIGHT ? 1 : 2) * VB_PACK_BYTES;
        if (!facts->reductions)
            pass->compiled_depth = depth_for_bytes(pass->team_depth, vb_pack_of(f) * input_bytes(facts), wanted);
        weight += pass->weight;
    }
    f->may_be_held = VB_LANE_PACKS * f->vector_components <= VB_HELD_PACKS &&
                     VB_LANE_PACKS * vb_pack_of(f) * weight <= VB_MOST_HELD_UNROLLED;
    f->is_lean = f->most_reductions && f->most_registers <= VB_FEW_REGISTERS && f->most_words <= VB_FEW_REGISTERS;
    f->flat_depth = flat_depth(f);
}
