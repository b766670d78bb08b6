/* A SUNDIALS program outside the project. */
#include <vecblas/sundials.h>

int main(void)
{
    vecblas_handle handle;
    SUNContext context;
    if (vecblas_create(&handle, VECBLAS_BACKEND_HOST) || SUNContext_Create(SUN_COMM_NULL, &context))
        return 1;
    N_Vector v = N_VMake_Vecblas(2, (double[]){3, -4}, handle, context);
    const double norm = N_VL1Norm(v);
    N_VDestroy(v);
    return SUNContext_Free(&context) || vecblas_destroy(handle) || norm != 7;
}
