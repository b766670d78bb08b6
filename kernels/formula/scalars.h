/* A formula's scalar arguments, on their way in and out. */
#ifndef VB_FORMULA_SCALARS_H
#define VB_FORMULA_SCALARS_H

#include "engines/deliver.h"
#include "formula/view.h"
#include "sums/cell.h"
#include "types/convert.h"

/* A constant in a generated text. It is hidden from NVRTC's optimiser, which takes two like expressions of constants to
 * be equal, even 0 / 0. The assembler still sees the value. */
VB_FN real constant(uint64_t bits)
{
#ifdef __CUDACC__
    asm("" : "+l"(bits));
#endif
    return decode(REAL_FORMAT, (real_bits)bits);
}

/* Here and below, `view` is NULL unless the call has one. */
VB_FN char *address_of_scalar(const vb_formula_scalar *given, const vb_view *view, int i, int64_t member)
{
    return view ? address_in_view(given[i].at, view, VB_VECTOR_COMPONENTS + i, member, 0)
                : given[i].at + member * given[i].distance;
}

VB_FN real read_scalar(const vb_formula_shape *s, const vb_formula_scalar *given, const vb_view *view, int i,
                       vb_format format, int64_t member)
{
    if (s->on_device >> i & 1)
        return decode(format, load_bits(address_of_scalar(given, view, i, member), vb_format_bytes(format)));
    return decode(format, (real_bits)given[i].bits);
}

/* If it is on the device. */
VB_FN void write_scalar(const vb_formula_shape *s, const vb_formula_scalar *given, const vb_view *view, int i,
                        vb_format format, int64_t member, result_cell x)
{
    if (!(s->on_device >> i & 1))
        return;
    char *at = address_of_scalar(given, view, i, member);
    if (format == VB_AS_INT64)
        *(int64_t *)at = integer_in(x);
    else
        store_bits(at, vb_format_bytes(format), encode(format, x.value));
}

/* Gives those of the assigned scalars that are for the host. They tell it that all is done, so they are sent last. */
VB_FN uint32_t start_sending(const vb_formula_shape *s, const vb_loan *loan, uint32_t assigned)
{
    if (loan->mailed)
        vb_fence_system();
    return assigned & ~s->on_device;
}

/* If it is one of them. Each has a word of the loan's result. */
VB_FN void send_scalar(const vb_loan *loan, uint32_t for_host, int i, vb_format format, result_cell x)
{
    if (for_host >> i & 1)
        send_word(loan, vb_count_bits(for_host & ((1U << i) - 1)),
                  format == VB_AS_INT64 ? (uint64_t)integer_in(x) : encode(format, x.value));
}

#endif
