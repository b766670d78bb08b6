/* A plug-in that runs a formula as it is being loaded, with nothing set. */
#include <vecblas/vecblas.h>

float computed = 3;

__attribute__((constructor)) static void start(void)
{
    vecblas_handle handle;
    vecblas_formula formula;
    if (vecblas_create(&handle, VECBLAS_BACKEND_CUDA) || vecblas_formula_create(&formula, "float a; a *= 2;"))
        return;
    vecblas_formula_run(handle, formula, 1, 1, &(vecblas_arg){&computed});
    vecblas_formula_destroy(formula);
    vecblas_destroy(handle);
}
