/* Conjugate gradients across MPI ranks. With exact sums, it prints the same bits on any number of them, up to 62. */
#include "laplacian.h"

#include <vecblas/mpi.h>

#define RUN_ACROSS(handle, formula, n, ...) \
    check(vecblas_mpi_formula_apply(handle, formula, n, OPERANDS(__VA_ARGS__), MPI_COMM_WORLD))

static const char *const product = "double q[], p[], west[], east[], south[], north[], mask[], pq;"
                                   "q = mask * (4 * p - west - east - south - north);"
                                   "pq = dot(p, q);";

static const char *const update = "double x[], r[], p[], q[], pq, rr;"
                                  "a = rr / pq;"
                                  "x += a * p;"
                                  "r -= a * q;"
                                  "next = dot(r, r);"
                                  "p = r + next / rr * p;"
                                  "rr = next;";

static int rank, ranks;

/* A rank has whole rows. */
static int first_of(int some_rank) { return (1 + (SIDE - 2) * some_rank / ranks) * SIDE; }

static void pass_row(vecblas_handle handle, const double *own, int to, double *halo, int from)
{
    double out[SIDE], in[SIDE] = {0};
    check(vecblas_get_vector(handle, SIDE, sizeof *out, own, 1, out, 1));
    MPI_Sendrecv(out, SIDE, MPI_DOUBLE, to, 0, in, SIDE, MPI_DOUBLE, from, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    check(vecblas_set_vector(handle, SIDE, sizeof *in, in, 1, halo, 1));
}

int main(int argc, char **argv)
{
    static double b[N], host_mask[N], zeros[N];
    make_problem(b, host_mask);
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    if (ranks > SIDE - 2) {
        fputs("There are more ranks than rows.\n", stderr);
        MPI_Abort(MPI_COMM_WORLD, 1);
    }
    const int first = first_of(rank), n = first_of(rank + 1) - first;
    const int south = rank > 0 ? rank - 1 : MPI_PROC_NULL, north = rank + 1 < ranks ? rank + 1 : MPI_PROC_NULL;

    vecblas_handle handle;
    check(vecblas_create(&handle, VECBLAS_BACKEND_AUTO));
    check(vecblas_set_sum_mode(handle, VECBLAS_SUM_MODE_EXACT));
    double *mask = upload(handle, n, host_mask + first), *x = upload(handle, n, zeros), *q = upload(handle, n, zeros);
    double *r = upload(handle, n, b + first), *with_halo = upload(handle, n + 2 * SIDE, b + first - SIDE);
    double *p = with_halo + SIDE, rr, pq;
    vecblas_formula formulas[] = {compile(product), compile(update)};

    check(vecblas_mpi_ddot(handle, n, r, 1, r, 1, &rr, MPI_COMM_WORLD));
    const double goal = 1e-22 * rr;
    int steps = 0;
    for (; rr > goal && steps < N; steps++) {
        pass_row(handle, p, south, p + n, north);
        pass_row(handle, p + n - SIDE, north, p - SIDE, south);
        RUN_ACROSS(handle, formulas[0], n, VECBLAS_VECTOR(q, 1), VECBLAS_VECTOR(p, 1), VECBLAS_VECTOR(p - 1, 1),
                   VECBLAS_VECTOR(p + 1, 1), VECBLAS_VECTOR(p - SIDE, 1), VECBLAS_VECTOR(p + SIDE, 1),
                   VECBLAS_VECTOR(mask, 1), VECBLAS_HOST_SCALAR(&pq));
        RUN_ACROSS(handle, formulas[1], n, VECBLAS_VECTOR(x, 1), VECBLAS_VECTOR(r, 1), VECBLAS_VECTOR(p, 1),
                   VECBLAS_VECTOR(q, 1), VECBLAS_HOST_SCALAR(&pq), VECBLAS_HOST_SCALAR(&rr));
    }
    double norm;
    check(vecblas_mpi_dnrm2(handle, n, x, 1, &norm, MPI_COMM_WORLD));
    if (rank == 0)
        printf("%d steps of conjugate gradients: r . r = %a, |x| = %a\n", steps, rr, norm);

    double *vectors[] = {mask, x, q, r, with_halo};
    for (size_t i = 0; i < sizeof vectors / sizeof *vectors; i++)
        check(vecblas_free(handle, vectors[i]));
    check(vecblas_formula_destroy(formulas[0]));
    check(vecblas_formula_destroy(formulas[1]));
    check(vecblas_destroy(handle));
    return MPI_Finalize() || !(rr <= goal);
}
