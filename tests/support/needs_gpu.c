/* Runs its arguments as a command with VECBLAS_BACKEND=cuda, or skips if there is no GPU. */
#include "no_gpu.h"

#include <unistd.h>
#include <vecblas/vecblas.h>

int main(int argc, char **argv)
{
    vecblas_handle handle;
    if (vecblas_create(&handle, VECBLAS_BACKEND_CUDA) != VECBLAS_STATUS_SUCCESS)
        return no_gpu(vecblas_last_error());
    vecblas_destroy(handle);
    setenv("VECBLAS_BACKEND", "cuda", 1);
    execvp(argv[1], argv + 1);
    perror(argv[1]);
    return 1;
}
