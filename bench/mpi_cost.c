/* The terms of the cost model in docs/mpi.md: a rank's own ddot, the exchange alone, and the two together. */
#include <stdlib.h>
#include <vecblas/mpi.h>

enum { CALLS = 200, LONGEST = 1 << 24 };

static void must(vecblas_status status)
{
    if (status != VECBLAS_STATUS_SUCCESS) {
        fprintf(stderr, "%s\n", vecblas_last_error());
        MPI_Abort(MPI_COMM_WORLD, 1);
    }
}

/* Microseconds a call. The first is not counted. */
static double time_dot(vecblas_handle handle, int64_t n, const double *x, MPI_Comm comm)
{
    double start = 0, result;
    for (int i = -1; i < CALLS; i++) {
        start = i == 0 ? MPI_Wtime() : start;
        must(comm == MPI_COMM_NULL ? vecblas_ddot(handle, n, x, 1, x + LONGEST, 1, &result)
                                   : vecblas_mpi_ddot(handle, n, x, 1, x + LONGEST, 1, &result, comm));
    }
    return (MPI_Wtime() - start) / CALLS * 1e6;
}

int main(int argc, char **argv)
{
    int rank, ranks;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    vecblas_handle handle;
    double *x;
    must(vecblas_create(&handle, VECBLAS_BACKEND_AUTO));
    must(vecblas_malloc(handle, (void **)&x, 2 * LONGEST * sizeof *x));
    must(vecblas_dfill(handle, 2 * LONGEST, &(double){0.1}, x, 1));
    must(vecblas_synchronize(handle));

    const double collective = time_dot(handle, 0, x, MPI_COMM_WORLD);
    if (rank == 0)
        printf("%d ranks: the collective takes %.2f us\n", ranks, collective);
    for (int64_t n = 1 << 12; n <= LONGEST; n <<= 6) {
        /* Only rank 0 has elements, so ranks that share a GPU do not take turns on it. */
        const double local = time_dot(handle, rank ? 0 : n, x, MPI_COMM_NULL);
        const double both = time_dot(handle, rank ? 0 : n, x, MPI_COMM_WORLD);
        if (rank == 0)
            printf("n = %lld: local %.2f us, with the collective %.2f us\n", (long long)n, local, both);
    }
    must(vecblas_free(handle, x));
    must(vecblas_destroy(handle));
    return MPI_Finalize();
}
