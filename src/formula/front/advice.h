/* What to write instead of the habits of C, NumPy and BLAS. Each gives NULL for a token that it does not know.
 * tests/test_remedies.c runs what they advise. */
#ifndef VB_FORMULA_FRONT_ADVICE_H
#define VB_FORMULA_FRONT_ADVICE_H

#include "formula/front/text.h"

const char *vb_our_function(vb_token name); /* a spelling, or an expression */
const char *vb_how_ours_differs(vb_token name);
const char *vb_advice_on_name(vb_token name);
const char *vb_advice_on_operator(vb_token token);

#endif
