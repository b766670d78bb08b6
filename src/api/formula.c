/* Entry points of formulas. */
#include "core/environment.h"
#include "formula/ir/print.h"
#include "formula/run.h"
#include "scalars/scalars.h"

#include <fenv.h>
#include <stdlib.h>

vecblas_status vecblas_formula_create(vecblas_formula *formula, const char *source)
{
    VB_TRY(vb_need(__func__, "formula", formula));
    VB_TRY(vb_need(__func__, "source", source));
    fenv_t callers; /* strtod obeys the rounding mode, and raises flags */
    fegetenv(&callers);
    fesetenv(FE_DFL_ENV);
    const vecblas_status status = vb_translate(__func__, source, formula);
    if (status == VB_OK && vb_wants_formulas()) {
        fprintf(stderr, "%s:\n", __func__);
        vb_print_table(stderr, *formula);
    }
    fesetenv(&callers);
    return status;
}

vecblas_status vecblas_formula_destroy(vecblas_formula formula)
{
    free(formula);
    return VB_OK;
}

vecblas_status vecblas_formula_parameters(vecblas_formula formula, int64_t *count, const vecblas_parameter **parameters)
{
    VB_TRY(vb_need(__func__, "formula", formula));
    VB_TRY(vb_need(__func__, "count", count));
    VB_TRY(vb_need(__func__, "parameters", parameters));
    *count = formula->parameter_count;
    *parameters = formula->declared;
    return VB_OK;
}

vecblas_status vecblas_formula_apply(vecblas_handle handle, vecblas_formula formula, int64_t n, int64_t batch_count,
                                     int64_t operand_count, const vecblas_operand *operands)
{
    const vb_formula_run run = {formula, operand_count, operands, .is_typed = true, vb_run_passes};
    return vb_run_formula(handle, (vb_call){__func__, .n = n, batch_count, .is_batch = batch_count != 1}, run);
}

vecblas_status vecblas_formula_run(vecblas_handle handle, vecblas_formula formula, int64_t n, int64_t arg_count,
                                   const vecblas_arg *args)
{
    const vb_formula_run run = {formula, arg_count, args, .is_typed = false, vb_run_passes};
    return vb_run_formula(handle, (vb_call){__func__, .n = n, .rows = 1}, run);
}

vecblas_status vecblas_formula_apply_nd(vecblas_handle handle, vecblas_formula formula, int64_t dims,
                                        int64_t batch_dims, const int64_t *shape, int64_t operand_count,
                                        const vecblas_operand *operands, const int64_t *strides)
{
    return vb_apply_to_arrays(handle, __func__, formula, (vb_axes){dims, batch_dims, shape, strides}, operand_count,
                              operands);
}

vecblas_status vecblas_sset_conditional(vecblas_handle handle, unsigned long long conditional, const float *value)
{
    return vb_record_conditional(handle, __func__, VB_OF(set_conditional, S), conditional, value);
}

vecblas_status vecblas_dset_conditional(vecblas_handle handle, unsigned long long conditional, const double *value)
{
    return vb_record_conditional(handle, __func__, VB_OF(set_conditional, D), conditional, value);
}
