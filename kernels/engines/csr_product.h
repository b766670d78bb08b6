/* What a GPU and a CPU share of a sparse product. A row's sum depends on its products alone, each rounded:
 *
 *   1. Up to VB_CSR_SHORT_ROW are added in stored order, starting from 0.
 *   2. Up to VB_CSR_TILE are dealt to VB_WARP lanes in turn. Each lane adds its own in order, and then the lanes are
 *      added in order.
 *   3. More are cut into pieces of VB_CSR_TILE, each added by 1 or 2. The pieces' sums are then added as in 2. */
#ifndef VB_ENGINES_CSR_PRODUCT_H
#define VB_ENGINES_CSR_PRODUCT_H

#include "engines/indices.h"
#include "engines/scalars.h"

/* An index as counted from 0, in its own width. One below the base is then larger than any count. */
VB_FN uint64_t from_base(bool index64, const vb_product_arg *a, int64_t index)
{
    return index64 ? (uint64_t)index - a->base : (uint32_t)index - a->base;
}

VB_FN element x_at(const vb_product_arg *a, bool loose, uint64_t column)
{
    return widen(load(a->x + (int64_t)column * a->x_pitch, loose));
}

VB_FN void store_row(const vb_op_info *info, const vb_product_arg *a, const scalars *k, int64_t row, element sum)
{
    char *y = address(a->y.first, row * a->y.inc);
    sum = scaled(scalar(k, 0), sum);
    if (access_of(info, k).reads & VB_Y)
        sum = plus(sum, scaled(scalar(k, 1), widen(load(y, a->loose))));
    store(y, a->loose, narrow(sum));
}

#endif
