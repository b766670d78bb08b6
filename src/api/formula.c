/* Entry points of formulas. */
#include "core/formula_call.h"

#include <fenv.h>
#include <stdlib.h>

vecblas_status vecblas_formula_create(vecblas_formula *formula, const char *source)
{
    VB_TRY(vb_need(__func__, "formula", formula));
    VB_TRY(vb_need(__func__, "source", source));
    fenv_t callers; /* strtod obeys the rounding mode, and raises flags */
    fegetenv(&callers);
    fesetenv(FE_DFL_ENV);
    const vecblas_status status = vb_compile(__func__, source, formula);
    fesetenv(&callers);
    return status;
}

vecblas_status vecblas_formula_destroy(vecblas_formula formula)
{
    free(formula);
    return VB_OK;
}

vecblas_status vecblas_formula_run(vecblas_handle handle, vecblas_formula formula, int64_t n, int64_t arg_count,
                                   const vecblas_arg *args)
{
    return vb_run_formula(handle, __func__, (vb_formula_call){formula, n, arg_count, args});
}
