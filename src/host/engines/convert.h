/* Conversions on a CPU. */
#ifndef VB_HOST_ENGINES_CONVERT_H
#define VB_HOST_ENGINES_CONVERT_H

#include "engines/convert.h"
#include "host/engines/map.h"

VB_FN void convert_share(vb_format from, vb_format to, const vb_convert_arg *given, const vb_worker *me)
{
    const vb_convert_arg a = *given;
    const int64_t begin = vb_share_from(a.n, me->index, me->count), end = vb_share_from(a.n, me->index + 1, me->count);
    if (a.x.inc != 1 + a.is_complex || a.y.inc != a.x.inc) {
        for (int64_t i = begin; i < end; i++)
            convert_brief(from, to, &a, i);
        return;
    }
    INDEPENDENT
    for (int64_t i = begin; i < end; i++)
        convert_element(from, to, load_bits(a.x.first + i * vb_format_bytes(from), vb_format_bytes(from)),
                        a.y.first + i * vb_format_bytes(to));
}

VB_FN void convert_on_host(const vb_convert_arg *a, const vb_worker *me)
{
    WITH_FORMATS(a, convert_share(from, to, a, me));
}

#endif
