/* A program outside the project. It is also compiled as C++. */
#include <vecblas/vecblas.h>

int main(void)
{
    vecblas_handle handle;
    float x[] = {3, 4}, norm = 0;
    if (vecblas_create(&handle, VECBLAS_BACKEND_HOST) || vecblas_snrm2(handle, 2, x, 1, &norm))
        return 1;

    vecblas_formula scale;
    const vecblas_operand operands[] = {VECBLAS_VECTOR(x, 1), VECBLAS_HOST_SCALAR(&norm)};
    if (vecblas_formula_create(&scale, "float x[], norm; x *= 10 / norm;") ||
        vecblas_formula_apply(handle, scale, 2, 1, 2, operands) || vecblas_formula_destroy(scale))
        return 1;
    return vecblas_destroy(handle) || norm != 5 || x[1] != 8 || vecblas_version() != VECBLAS_VERSION;
}
