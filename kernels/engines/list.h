/* Finding a member, whether it is one of a batch or of a list. */
#ifndef VB_ENGINES_LIST_H
#define VB_ENGINES_LIST_H

#include "types/pack.h"

VB_FN char *member_of(const vb_rows *x, const vb_list *list, int64_t row)
{
    return x->first ? address(x->first, row * x->dist) : list->first[row];
}

#endif
