/* Views of dense matrices: arithmetic on shapes, and no access to the elements. */
#include "matrix/matrix.h"

#include "core/check.h"

#include <inttypes.h>

_Static_assert((int)VECBLAS_TYPE_FLOAT == VB_S && (int)VECBLAS_TYPE_DOUBLE == VB_D &&
                   (int)VECBLAS_TYPE_COMPLEX_FLOAT == VB_C && (int)VECBLAS_TYPE_COMPLEX_DOUBLE == VB_Z &&
                   (int)VECBLAS_TYPE_HALF == VB_H && (int)VECBLAS_TYPE_BFLOAT16 == VB_BF,
               "a vecblas_type is cast to a vb_type");

vb_operand vb_as_matrix(const vecblas_matrix *a, const char *name, vb_touch touch)
{
    const bool by_rows = a->layout == VECBLAS_LAYOUT_ROW_MAJOR;
    const size_t size = (size_t)vb_bytes_of(a->type);
    const size_t alignment = vb_is_integer_type(a->type) ? size : vb_alignment((vb_type)a->type);
    vb_operand x = vb_as_array(a->data, name, by_rows ? a->cols : a->rows, size, alignment, VB_ON_BACKEND, touch);
    x.dist = a->ld;
    x.rows = by_rows ? a->rows : a->cols;
    x.spelling = VB_X_ALONE;
    return x;
}

vecblas_status vb_check_matrix(const char *routine, const vecblas_matrix *a, const char *name, const char *ld_name)
{
    VB_TRY(vb_need(routine, "a", a));
    VB_TRY(vb_check_enum(routine, "type", (int)a->type, VECBLAS_TYPE_INT64));
    VB_TRY(vb_check_enum(routine, "layout", (int)a->layout, VECBLAS_LAYOUT_ROW_MAJOR));
    if (a->rows < 0 || a->cols < 0)
        return VB_REFUSE(routine, "rows = %" PRId64 " or cols = %" PRId64 " is negative", a->rows, a->cols);

    const vb_operand runs = vb_as_matrix(a, name, VB_READ);
    if (a->ld < vb_max(runs.n, 1))
        return VB_REFUSE(routine, "%s = %" PRId64 " is less than %" PRId64 ", the length of a %s of %s", ld_name, a->ld,
                         vb_max(runs.n, 1), a->layout == VECBLAS_LAYOUT_ROW_MAJOR ? "row" : "column", name);
    return a->rows > 0 && a->cols > 0 ? vb_check_layout(routine, &runs) : VB_OK;
}

static vecblas_status check_range(const char *routine, const char *axis, int64_t begin, int64_t end, int64_t count)
{
    if (begin >= 0 && begin < end && end <= count)
        return VB_OK;
    return VB_REFUSE(routine,
                     "%s_begin = %" PRId64 " to %s_end = %" PRId64 " is empty or out of range for %ss = %" PRId64, axis,
                     begin, axis, end, axis, count);
}

static void *element_at(const vecblas_matrix *a, int64_t row, int64_t col)
{
    return (char *)a->data + (row * vb_row_step(a) + col * vb_col_step(a)) * vb_bytes_of(a->type);
}

vecblas_status vb_matrix_block(const char *routine, const vecblas_matrix *a, int64_t row_begin, int64_t row_end,
                               int64_t col_begin, int64_t col_end, vecblas_matrix *view)
{
    VB_TRY(check_range(routine, "row", row_begin, row_end, a->rows));
    VB_TRY(check_range(routine, "col", col_begin, col_end, a->cols));
    *view = (vecblas_matrix){
        a->type, a->layout, row_end - row_begin, col_end - col_begin, element_at(a, row_begin, col_begin), a->ld};
    return VB_OK;
}

static vecblas_status check_view(const char *routine, const vecblas_matrix *a, const void *view)
{
    VB_TRY(vb_check_matrix(routine, a, "data", "ld"));
    return vb_need(routine, "view", view);
}

vecblas_status vecblas_matrix_view(vecblas_type type, vecblas_layout layout, int64_t rows, int64_t cols, void *data,
                                   int64_t ld, vecblas_matrix *view)
{
    const vecblas_matrix a = {type, layout, rows, cols, data, ld};
    VB_TRY(check_view(__func__, &a, view));
    *view = a;
    return VB_OK;
}

vecblas_status vecblas_matrix_block(const vecblas_matrix *a, int64_t row_begin, int64_t row_end, int64_t col_begin,
                                    int64_t col_end, vecblas_matrix *view)
{
    VB_TRY(check_view(__func__, a, view));
    return vb_matrix_block(__func__, a, row_begin, row_end, col_begin, col_end, view);
}

static vecblas_status check_index(const char *routine, const char *name, int64_t index, int64_t first, int64_t last)
{
    if (index >= first && index <= last)
        return VB_OK;
    return VB_REFUSE(routine, "%s = %" PRId64 " is not from %" PRId64 " to %" PRId64, name, index, first, last);
}

static vecblas_vector line(const vecblas_matrix *a, int64_t row, int64_t col, int64_t n, int64_t inc)
{
    return (vecblas_vector){n, n > 0 ? element_at(a, row, col) : a->data, inc};
}

vecblas_status vecblas_matrix_row(const vecblas_matrix *a, int64_t row, vecblas_vector *view)
{
    VB_TRY(check_view(__func__, a, view));
    VB_TRY(check_index(__func__, "row", row, 0, a->rows - 1));
    *view = line(a, row, 0, a->cols, vb_col_step(a));
    return VB_OK;
}

vecblas_status vecblas_matrix_col(const vecblas_matrix *a, int64_t col, vecblas_vector *view)
{
    VB_TRY(check_view(__func__, a, view));
    VB_TRY(check_index(__func__, "col", col, 0, a->cols - 1));
    *view = line(a, 0, col, a->rows, vb_row_step(a));
    return VB_OK;
}

vecblas_status vecblas_matrix_diagonal(const vecblas_matrix *a, int64_t offset, vecblas_vector *view)
{
    VB_TRY(check_view(__func__, a, view));
    VB_TRY(check_index(__func__, "offset", offset, vb_min(1 - a->rows, 0), vb_max(a->cols - 1, 0)));
    const int64_t row = vb_max(-offset, 0), col = vb_max(offset, 0);
    /* With an ld of INT64_MAX there is one run, so one element, and any stride will do. */
    *view = line(a, row, col, vb_min(a->rows - row, a->cols - col), vb_min(a->ld, INT64_MAX - 1) + 1);
    return VB_OK;
}
