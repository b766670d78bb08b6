/* A program outside the project. It is also compiled as C++. */
#include <vecblas/vecblas.h>

int main(void)
{
    vecblas_handle handle;
    float x[] = {3, 4}, norm = 0;
    if (vecblas_create(&handle, VECBLAS_BACKEND_HOST) || vecblas_snrm2(handle, 2, x, 1, &norm))
        return 1;
    return vecblas_destroy(handle) || norm != 5 || vecblas_version() != VECBLAS_VERSION;
}
