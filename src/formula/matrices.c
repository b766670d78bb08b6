/* A formula on matrices, as arrays of two dimensions. */
#include "formula/run.h"
#include "matrix/matrix.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    int64_t shape[2], strides[VB_FORMULA_ARGUMENTS][2];
    vecblas_operand operands[VB_FORMULA_ARGUMENTS];
} arrays;

static vecblas_status check_counts(const char *routine, vecblas_formula f, int64_t matrix_count, int64_t operand_count)
{
    int vectors = 0;
    for (int i = 0; i < f->parameter_count; i++)
        vectors += f->parameters[i].is_vector;
    if (vectors == 0 || matrix_count != vectors || operand_count != f->parameter_count - vectors)
        return VB_REFUSE(routine,
                         "matrix_count = %" PRId64 " and operand_count = %" PRId64
                         ", but the formula declares %d vectors and %d scalars, and needs a matrix for its size",
                         matrix_count, operand_count, vectors, f->parameter_count - vectors);
    return VB_OK;
}

static vecblas_status take_matrix(const char *routine, const char *name, const vecblas_matrix *a,
                                  const vecblas_matrix *first, int i, arrays *to)
{
    VB_TRY(vb_check_matrix(routine, a, name, "ld"));
    if (a->rows != first->rows || a->cols != first->cols)
        return VB_REFUSE(routine, "%s is %" PRId64 " by %" PRId64 ", but the first matrix is %" PRId64 " by %" PRId64,
                         name, a->rows, a->cols, first->rows, first->cols);
    const int rows_axis = first->layout == VECBLAS_LAYOUT_COL_MAJOR;
    to->shape[rows_axis] = a->rows;
    to->shape[!rows_axis] = a->cols;
    to->strides[i][rows_axis] = vb_row_step(a);
    to->strides[i][!rows_axis] = vb_col_step(a);
    to->operands[i] = (vecblas_operand){a->data, a->type, VECBLAS_ROLE_VECTOR};
    return VB_OK;
}

vecblas_status vecblas_formula_apply_matrices(vecblas_handle handle, vecblas_formula formula, int64_t matrix_count,
                                              const vecblas_matrix *matrices, int64_t operand_count,
                                              const vecblas_operand *operands)
{
    VB_TRY(vb_need_handle(__func__, handle));
    VB_TRY(vb_need(__func__, "formula", formula));
    VB_TRY(check_counts(__func__, formula, matrix_count, operand_count));
    VB_TRY(vb_need(__func__, "matrices", matrices));
    VB_TRY(operand_count ? vb_need(__func__, "operands", operands) : VB_OK);
    arrays *all = calloc(1, sizeof *all); /* too much for the stack that a caller has promised */
    vecblas_status status = all ? VB_OK : VB_FAIL(ALLOC_FAILED, __func__, "no host memory for the operands");
    const vecblas_matrix *next = matrices;
    for (int i = 0; status == VB_OK && i < formula->parameter_count; i++) {
        if (formula->parameters[i].is_vector)
            status = take_matrix(__func__, formula->parameters[i].name, next++, matrices, i, all);
        else
            all->operands[i] = *operands++;
    }
    if (status == VB_OK)
        status = vb_apply_to_arrays(handle, __func__, formula, (vb_axes){2, 0, all->shape, (int64_t *)all->strides},
                                    formula->parameter_count, all->operands);
    free(all);
    return status;
}
