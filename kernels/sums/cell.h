/* A formula's result, in eight bytes. Steps read its value. A place or a count also has what a float cannot hold. */
#ifndef VB_SUMS_CELL_H
#define VB_SUMS_CELL_H

#include "sums/accumulator.h"

typedef struct {
    real value;
#if !VB_DOUBLE
    real rest; /* the bits of an int32_t. It lies among an interpreter's registers, which are copied as reals */
#endif
} result_cell;

enum { CELL_REALS = VB_DOUBLE ? 1 : 2 };

VB_FN result_cell cell_of(real x)
{
    const result_cell cell = {x};
    return cell;
}

/* These two are exact up to 2^53. */
VB_FN result_cell cell_of_integer(int64_t k)
{
    result_cell cell = cell_of((real)k);
#if !VB_DOUBLE
    cell.rest = real_from((real_bits)(k - (int64_t)cell.value));
#endif
    return cell;
}

VB_FN int64_t integer_in(result_cell cell)
{
#if VB_DOUBLE
    return (int64_t)cell.value;
#else
    return (int64_t)cell.value + (int32_t)bits_of(cell.rest);
#endif
}

/* For an accumulator's `finish`. */
VB_FN vb_partial finish_integer(int64_t k)
{
    const result_cell cell = cell_of_integer(k);
    return result_bytes(&cell, sizeof cell);
}

#endif
