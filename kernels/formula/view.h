/* Finding an element of a view: see vb_view. Offsets wrap, since a jump may be negative. */
#ifndef VB_FORMULA_VIEW_H
#define VB_FORMULA_VIEW_H

#include "formula/argument.h"

/* For x below 2^63 and a divisor above 1, by Granlund and Montgomery's method. */
VB_FN uint64_t divided(int64_t x, const vb_divisor *d)
{
#ifdef __CUDACC__
    return __umul64hi((uint64_t)x, d->factor) >> d->shift;
#else
    return (uint64_t)(__extension__(unsigned __int128) x * d->factor >> 64) >> d->shift;
#endif
}

/* The same for x below 2^31. */
VB_FN uint32_t short_divided(uint32_t x, const vb_divisor *d)
{
#ifdef __CUDACC__
    return __umulhi(x, d->short_factor) >> d->shift;
#else
    return (uint32_t)((uint64_t)x * d->short_factor >> 32) >> d->shift;
#endif
}

VB_FN const uint64_t *layout_of(const vb_view *view, int operand)
{
    return (const uint64_t *)(view + 1) + view->layouts[operand] * (VB_JUMPS + view->jumps);
}

VB_FN uint64_t offset_in_view(const vb_view *view, int operand, int64_t member, int64_t place)
{
    const uint64_t *layout = layout_of(view, operand);
    member += view->first_member;
    uint64_t offset = (uint64_t)place * layout[VB_STRIDE] + (uint64_t)member * layout[VB_DISTANCE];
    VB_NO_UNROLL
    for (int k = 0; k < view->jumps; k++)
        offset += divided(k < view->element_jumps ? place : member, &view->divisors[k]) * layout[VB_JUMPS + k];
    return offset;
}

VB_FN char *address_in_view(char *first, const vb_view *view, int operand, int64_t member, int64_t place)
{
    return first + (int64_t)offset_in_view(view, operand, member, place);
}

#endif
