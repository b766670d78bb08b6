/* What every generated kernel includes. */
#ifndef VB_FORMULA_GENERATED_H
#define VB_FORMULA_GENERATED_H

#include "formula/packs.h"
#include "formula/scalars.h"
#include "formula/terms.h"

/* For a text so large that its accesses are not written out. An element of vector `which` has so many components of so
 * many bytes. */
VB_RARE void copy_portion(bool stores, void *array, vb_formula_vector v, const vb_view *view, int which, int64_t member,
                          portion p, int count, int components, int bytes)
{
    VB_NO_UNROLL
    for (int i = 0; i < count && exists(p, i); i++) {
        const int64_t place = p.first + offset_of(p, i);
        char *at =
            view ? address_in_view(v.first, view, which, member, place) : of_member(v, member).first + place * v.stride;
        VB_NO_UNROLL
        for (int k = 0; k < components; k++) {
            char *own = (char *)array + (i * components + k) * bytes, *memory = at + k * bytes;
            store_bits(stores ? memory : own, bytes, load_bits(stores ? own : memory, bytes));
        }
    }
}

/* Likewise take_nrm2; or with a `b`, take_nrm2_pair. */
VB_RARE void take_squares(vb_partial *total, int count, const real *a, const real *b)
{
    VB_NO_UNROLL
    for (int i = 0; i < 2 * count; i++) {
        const real *x = i / PACK % 2 ? b : a;
        if (x)
            add_square(total, x[i / (2 * PACK) * PACK + i % PACK]);
    }
}

VB_RARE quotient call_quotient_of(real a, real b, real c, real d) { return quotient_of(a, b, c, d); }

#endif
