/* Reductions across ranks. A failed check aborts the whole job: under cmocka the other ranks would wait. */
#include "oracle.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <vecblas/mpi.h>

enum { LONGEST = 20000, MAX_STRIDE = 3, BYTES = LONGEST * MAX_STRIDE * 16 };

static vecblas_handle handle;
static int rank, ranks;
static char *x, *y, *device_result;
static const char *doing = "";

#define expect(condition) expect_at(condition, #condition, __LINE__)
#define ok(call) expect((call) == VECBLAS_STATUS_SUCCESS)

static void expect_at(bool holds, const char *text, int line)
{
    if (holds)
        return;
    fprintf(stderr, "rank %d, line %d, %s: %s is false (%s)\n", rank, line, doing, text, vecblas_last_error());
    MPI_Abort(MPI_COMM_WORLD, 1);
}

/* clang-format off */
#define ROUTINES(ONE, TWO) \
    TWO(sdot) TWO(ddot) TWO(cdotu) TWO(zdotu) TWO(cdotc) TWO(zdotc) \
    ONE(snrm2) ONE(dnrm2) ONE(scnrm2) ONE(dznrm2) ONE(sasum) ONE(dasum) ONE(scasum) ONE(dzasum) \
    ONE(ssum) ONE(dsum) ONE(csum) ONE(zsum) ONE(samax) ONE(damax) ONE(scamax) ONE(dzamax) \
    ONE(isamax) ONE(idamax) ONE(icamax) ONE(izamax)
/* clang-format on */

static vecblas_status call(const char *name, int64_t n, int64_t inc, void *result)
{
#define ONE(routine) \
    if (strcmp(name, #routine) == 0) \
        return vecblas_mpi_##routine(handle, n, (void *)x, inc, result, MPI_COMM_WORLD);
#define TWO(routine) \
    if (strcmp(name, #routine) == 0) \
        return vecblas_mpi_##routine(handle, n, (void *)x, inc, (void *)y, inc, result, MPI_COMM_WORLD);
    ROUTINES(ONE, TWO)
    return VECBLAS_STATUS_NOT_SUPPORTED;
}

/* Every rank draws the same numbers. */
static int64_t draw(int64_t below)
{
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (int64_t)(state >> 33) % below;
}

static void check_split(const routine_row *r, int round)
{
    const int64_t size = element_size(r->type), inc = 1 + draw(MAX_STRIDE);
    int64_t n = 0, first = 0, own = 0;
    for (int i = 0; i < ranks; i++) {
        const int64_t length = round == 0 || draw(4) == 0 ? 0 : draw(draw(2) ? 9 : LONGEST);
        first = i == rank ? n : first;
        own = i == rank ? length : own;
        n += length;
    }
    char *whole = malloc(2 * n * size + 1);
    const bool ties = draw(2), on_device = draw(2);
    for (int64_t i = 0; i < 2 * n * parts_of(r->type); i++)
        set_real(r->type, whole, i, ties ? (double)draw(7) - 3 : (double)(draw(1 << 30) - (1 << 29)) / 3);
    ok(vecblas_set_vector(handle, own, size, whole + first * size, 1, x, inc));
    ok(vecblas_set_vector(handle, own, size, whole + (n + first) * size, 1, y, inc));

    uint64_t result[2] = {0}, first_ranks[2];
    ok(vecblas_set_pointer_mode(handle, on_device ? VECBLAS_POINTER_MODE_DEVICE : VECBLAS_POINTER_MODE_HOST));
    ok(call(r->name, own, inc, on_device ? (void *)device_result : result));
    ok(vecblas_get_vector(handle, on_device, result_size(r), device_result, 1, result, 1));
    ok(vecblas_set_pointer_mode(handle, VECBLAS_POINTER_MODE_HOST));

    const arguments a = {.n = n, .v = {whole, whole + n * size}, .inc = {1, 1}};
    expect(result_is_right(r, n, oracle(r, &a, 0), result));
    memcpy(first_ranks, result, sizeof result);
    MPI_Bcast(first_ranks, 2, MPI_UINT64_T, 0, MPI_COMM_WORLD);
    expect(memcmp(first_ranks, result, sizeof result) == 0);
    free(whole);
}

static void any_split_gives_the_whole_vectors_result(void)
{
#define NAME(routine) #routine,
    static const char *const names[] = {ROUTINES(NAME, NAME)};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        doing = names[i];
        for (int round = 0; round < 12; round++)
            check_split(routine_named(names[i]), round);
    }
}

static double reduce_two(const char *name, double first, double second)
{
    double result = 0;
    ok(vecblas_set_vector(handle, 2, sizeof first, (double[]){first, second}, 1, x, 1));
    ok(call(name, 2, 1, &result));
    return result;
}

static void partial_results_keep_their_accuracy_and_range(void)
{
    doing = __func__;
    /* Rounding each rank's sum would lose the ones. */
    expect(reduce_two("dsum", rank ? -0x1p80 : 0x1p80 * (ranks - 1), 1) == ranks);
    expect(reduce_two("dnrm2", 0x3p1000, 0x4p1000) == sqrt(25.0 * ranks) * 0x1p1000);
    expect(reduce_two("dnrm2", 0x3p-1000, 0x4p-1000) == sqrt(25.0 * ranks) * 0x1p-1000);
    expect(reduce_two("dnrm2", rank ? 0x1p-1000 : 0x1p1000, 0) == 0x1p1000);
    expect(isnan(reduce_two("damax", rank == ranks - 1 ? NAN : 1, 2)));
}

static void iamax_passes_over_nan_on_every_rank(void)
{
    doing = __func__;
    int64_t index = 0;
    ok(vecblas_set_vector(handle, 2, sizeof(double), (double[]){NAN, rank == ranks - 1 ? 0 : NAN}, 1, x, 1));
    ok(call("idamax", 2, 1, &index));
    expect(index == 2 * ranks);
    ok(call("idamax", 1, 1, &index));
    expect(index == 1);
}

static void one_ranks_bad_input_fails_all(void)
{
    doing = __func__;
    for (int bad = 0; bad < ranks; bad++) {
        double result = 7;
        char blame[32];
        snprintf(blame, sizeof blame, "rank %d", bad);
        const bool me = rank == bad;
        const double *v = (double *)x;

        expect(vecblas_mpi_dsum(handle, 1, me ? NULL : v, 1, &result, MPI_COMM_WORLD) == VECBLAS_STATUS_INVALID_VALUE);
        expect(strstr(vecblas_last_error(), me ? "x is NULL" : blame));
        expect(vecblas_mpi_dsum(handle, 0, v, 1, me ? NULL : &result, MPI_COMM_WORLD) == VECBLAS_STATUS_INVALID_VALUE);
        expect(strstr(vecblas_last_error(), me ? "result is NULL" : blame));
        expect(vecblas_mpi_dsum(me ? NULL : handle, 1, v, 1, &result, MPI_COMM_WORLD) ==
               VECBLAS_STATUS_NOT_INITIALIZED);
        expect(ranks == 1 || call(me ? "dasum" : "dnrm2", 1, 1, &result) == VECBLAS_STATUS_INVALID_VALUE);
        expect(vecblas_mpi_dsum(handle, 1, v, 1, &result, MPI_COMM_NULL) == VECBLAS_STATUS_INVALID_VALUE);
        expect(result == 7);
        expect(reduce_two("dsum", 1, 2) == 3 * ranks);
    }
}

static void a_communicator_limits_the_sum(void)
{
    doing = __func__;
    MPI_Comm half;
    double result = 0;
    const int members = (ranks + 1 - rank % 2) / 2;
    MPI_Comm_split(MPI_COMM_WORLD, rank % 2, rank, &half);
    ok(vecblas_set_vector(handle, 1, sizeof result, &(double){1}, 1, x, 1));
    ok(vecblas_mpi_dsum(handle, 1, (double *)x, 1, &result, half));
    expect(result == members);
    MPI_Comm_free(&half);
}

int main(int argc, char **argv)
{
    const vecblas_status too_early = call("dsum", 0, 1, &(double){0});
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    expect(too_early == VECBLAS_STATUS_NOT_INITIALIZED && strstr(vecblas_last_error(), "MPI is not running"));
    ok(vecblas_create(&handle, VECBLAS_BACKEND_AUTO));
    ok(vecblas_malloc(handle, (void **)&x, 2 * BYTES + 16));
    y = x + BYTES;
    device_result = y + BYTES;

    any_split_gives_the_whole_vectors_result();
    partial_results_keep_their_accuracy_and_range();
    iamax_passes_over_nan_on_every_rank();
    one_ranks_bad_input_fails_all();
    a_communicator_limits_the_sum();

    ok(vecblas_free(handle, x));
    ok(vecblas_destroy(handle));
    return MPI_Finalize();
}
