#include "mock.h"

int mock_solver_run(void)
{
    cublasHandle_t handle;
    float x = 1;
    cublasCreate_v2(&handle);
    const int status = cublasSscal_v2(handle, 1, &x, &x, 1);
    cublasDestroy_v2(handle);
    return status;
}
