/* The plan for a conversion. A complex vector is its reals. */
#include "core/layout.h"

static vb_vector reals_of(vb_operand given, vb_type type, int64_t n)
{
    const vb_rows x = vb_rows_from(given, n, vb_element_bytes(type));
    return (vb_vector){x.first, x.inc * (int64_t)vb_types[type].parts};
}

void vb_plan_convert(int64_t n, const vb_type types[2], const vb_operand v[2], const vb_device *device, vb_plan *p)
{
    const int64_t parts = (int64_t)vb_types[types[0]].parts;
    const vb_format from = vb_types[types[0]].format, to = vb_types[types[1]].format;
    const vb_type type = from == VB_AS_DOUBLE || to == VB_AS_DOUBLE ? VB_D : VB_S;
    const uintptr_t pack = VB_PACK_BYTES / vb_real_bytes(type);
    vb_convert_arg *a = &p->arg.convert;
    *a = (vb_convert_arg){n * parts, reals_of(v[0], types[0], n), reals_of(v[1], types[1], n), VB_BLOCK, from, to,
                          parts == 2};

    vb_path path = VB_PATH_convert_brief;
    if (a->n > vb_most_brief(device)) {
        const bool packed = a->x.inc == parts && (uintptr_t)a->x.first % (pack * vb_format_bytes(from)) == 0 &&
                            a->y.inc == parts && (uintptr_t)a->y.first % (pack * vb_format_bytes(to)) == 0;
        path = packed ? VB_PATH_convert_packed : VB_PATH_convert_strided;
        a->tile *= packed ? vb_converted_at_once(from, to)
                          : vb_min(vb_ceil_div(a->n, vb_most_brief(device)), VB_CONVERT_DEPTH);
    }
    vb_start_plan(p, VB_OP_convert, type, path, vb_ceil_div(a->n, a->tile), a->n);
}
