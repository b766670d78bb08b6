/* An MPI program outside the project, for one rank. */
#include <vecblas/mpi.h>

int main(int argc, char **argv)
{
    vecblas_handle handle;
    float x[] = {3, 4}, norm = 0;
    if (MPI_Init(&argc, &argv) || vecblas_create(&handle, VECBLAS_BACKEND_HOST) ||
        vecblas_mpi_snrm2(handle, 2, x, 1, &norm, MPI_COMM_WORLD))
        return 1;
    return vecblas_destroy(handle) || MPI_Finalize() || norm != 5;
}
