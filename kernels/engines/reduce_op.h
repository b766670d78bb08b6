/* A reduction, as the engines see it. */
#ifndef VB_ENGINES_REDUCE_OP_H
#define VB_ENGINES_REDUCE_OP_H

#include "engines/map_op.h"
#include "sums/accumulator.h"
#include "sums/terms.h"

/* Takes in element i of each vector. It comes after all that `a` has seen. */
typedef void (*take_function)(vb_partial *a, int64_t i, const element *v);

typedef struct {
    map_op first; /* if it writes a vector, and one at most, then that comes before `take` */
    take_function take;
    accumulator sum;
    unsigned takes;    /* the vectors that `take` looks at */
    exact_terms exact; /* the same sum in exact mode, if it is a sum */

    /* For a CPU's vector instructions, and NULL for most. Where `is_easy` holds of a lane and all its next elements,
     * `take_easy` does what `take` would, with no loop. With `score`, the result is the first highest one's place. */
    bool (*is_easy)(const vb_partial *a, const element *v);
    take_function take_easy;
    real (*score)(const element *v);
} reduce_op;

VB_FN reduce_op computing_then_reducing(const vb_op_info *info, element_function compute, take_function take,
                                        accumulator sum)
{
    const reduce_op op = {computing(info, compute), take, sum, info->reads};
    return op;
}

VB_FN reduce_op or_exactly(reduce_op op, exact_terms exact)
{
    op.exact = exact;
    return op;
}

VB_FN reduce_op reducing(const vb_op_info *info, take_function take, accumulator sum)
{
    return computing_then_reducing(info, NULL, take, sum);
}

#endif
