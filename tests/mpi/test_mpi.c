/* Reductions across ranks. A failed check aborts the whole job: under cmocka the other ranks would wait. */
#include "listen.h"
#include "lists.h"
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

typedef struct {
    int64_t n, first, own;
} split;

static split draw_split(int round)
{
    split s = {0};
    for (int i = 0; i < ranks; i++) {
        const int64_t length = round == 0 || draw(4) == 0 ? 0 : draw(draw(2) ? 9 : LONGEST / (ranks + 1) * 2);
        s.first = i == rank ? s.n : s.first;
        s.own = i == rank ? length : s.own;
        s.n += length;
    }
    return s;
}

/* Only an exact sum could take the spread. */
static double draw_real(void)
{
    return ldexp((double)(draw(1 << 30) - (1 << 29)) / 3, sums_are_exact ? (int)draw(90) - 70 : 0);
}

static void use_modes(bool on_device, bool exact)
{
    sums_are_exact = exact;
    ok(vecblas_set_pointer_mode(handle, on_device ? VECBLAS_POINTER_MODE_DEVICE : VECBLAS_POINTER_MODE_HOST));
    ok(vecblas_set_sum_mode(handle, exact ? VECBLAS_SUM_MODE_EXACT : VECBLAS_SUM_MODE_ORDERED));
}

static void check_split(const routine_row *r, int round)
{
    const split s = draw_split(round / 2);
    const int64_t size = element_size(r->type), inc = 1 + draw(MAX_STRIDE), n = s.n, first = s.first, own = s.own;
    char *whole = malloc(2 * n * size + 1);
    const bool ties = draw(2), on_device = draw(2);
    use_modes(on_device, round % 2);
    for (int64_t i = 0; i < 2 * n * parts_of(r->type); i++)
        set_real(r->type, whole, i, ties ? (double)draw(7) - 3 : draw_real());
    ok(vecblas_set_vector(handle, own, size, whole + first * size, 1, x, inc));
    ok(vecblas_set_vector(handle, own, size, whole + (n + first) * size, 1, y, inc));

    uint64_t result[2] = {0}, first_ranks[2];
    ok(call(r->name, own, inc, on_device ? (void *)device_result : result));
    ok(vecblas_get_vector(handle, on_device, result_size(r), device_result, 1, result, 1));

    const arguments a = {.n = n, .v = {whole, whole + n * size}, .inc = {1, 1}};
    expect(result_is_right(r, n, oracle(r, &a, 0), result));
    memcpy(first_ranks, result, sizeof result);
    MPI_Bcast(first_ranks, 2, MPI_UINT64_T, 0, MPI_COMM_WORLD);
    expect(memcmp(first_ranks, result, sizeof result) == 0);
    free(whole);
    use_modes(false, false);
}

static void a_piece_may_run_backwards_or_be_broadcast(void)
{
    doing = __func__;
    double norm;
    int64_t place;
    ok(vecblas_set_vector(handle, 2, sizeof norm, (double[]){4, 3}, 1, x, 1));
    ok(call("dnrm2", rank == ranks - 1 ? 2 : 0, -1, &norm));
    ok(call("idamax", 2, -1, &place));
    expect(norm == 5 && place == 2);
    ok(call("dasum", 2, 0, &norm));
    expect(norm == 8 * ranks);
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

/* Gives x and y so many reals, which differ from rank to rank. */
static void fill_pieces(char type, int64_t reals)
{
    static double host[2][LONGEST * MAX_STRIDE * 2];
    for (int64_t i = 0; i < reals; i++)
        for (int v = 0; v < 2; v++)
            set_real(type, host[v], i, draw_real() * (rank % 3 - 0.9));
    ok(vecblas_set_vector(handle, reals, real_size(type), host[0], 1, x, 1));
    ok(vecblas_set_vector(handle, reals, real_size(type), host[1], 1, y, 1));
}

static void each_mdot_has_the_bits_of_its_dot(void)
{
    enum { K = 70 };
    doing = __func__;
    for (int round = 0; round < 16; round++) {
        const char type = "sdcz"[round % 4];
        const int64_t n = draw_split(round).own, k = round == 1 ? 0 : round % 5 ? 3 : K, size = element_size(type);
        const bool on_device = draw(2), exact = round / 4 % 2;
        char *xs[K], results[K * 16], *to = on_device ? device_result : results, one[16];
        use_modes(on_device, exact);
        fill_pieces(type, (LONGEST + 3 * K) * parts_of(type));
        for (int64_t j = 0; j < k; j++)
            xs[j] = x + (2 * j + draw(2) * (round % 3)) * size;
        ok(BY_TYPE(type, mpi_smdot, mpi_dmdot, mpi_cmdotc, mpi_zmdotc, handle, n, k, (void *)xs, 1, (void *)y, 1,
                   k ? (void *)to : NULL, MPI_COMM_WORLD));
        ok(vecblas_get_vector(handle, on_device * k, size, to, 1, results, 1));
        use_modes(false, exact);
        for (int64_t j = 0; j < k; j += 1 + j / 2) {
            ok(BY_TYPE(type, mpi_sdot, mpi_ddot, mpi_cdotc, mpi_zdotc, handle, n, (void *)xs[j], 1, (void *)y, 1,
                       (void *)one, MPI_COMM_WORLD));
            expect(memcmp(one, results + j * size, size) == 0);
        }
    }
    use_modes(false, false);
}

static vecblas_status run_text(vecblas_handle on, const char *text, int64_t n, int count, const vecblas_arg *args)
{
    vecblas_formula formula = NULL;
    ok(vecblas_formula_create(&formula, text));
    const vecblas_status status = vecblas_mpi_formula_run(on, formula, n, count, args, MPI_COMM_WORLD);
    ok(vecblas_formula_destroy(formula));
    return status;
}

static vecblas_status apply_text(const char *text, int64_t n, int count, const vecblas_operand *operands)
{
    vecblas_formula formula = NULL;
    ok(vecblas_formula_create(&formula, text));
    const vecblas_status status = vecblas_mpi_formula_apply(handle, formula, n, count, operands, MPI_COMM_WORLD);
    ok(vecblas_formula_destroy(formula));
    return status;
}

static double across(char type, const char *name, int64_t n, int64_t inc)
{
    char full[16];
    double result = 0;
    snprintf(full, sizeof full, "%c%s", type, name);
    ok(call(full, n, inc, &result));
    return get_real(type, &result, 0);
}

/* The three end with reductions, with a vector, and with a vector and scalars. */
static void a_formula_has_the_bits_of_the_routines(void)
{
    static const char *const endings[] = {"d = sum(x); e = d / 2;", "x *= 1;",
                                          "t = sum(x); d = t; x += t * 0; e = d / 2;"};
    doing = __func__;
    for (int round = 0; round < 36; round++) {
        const char type = "sd"[round % 2];
        const int64_t n = draw_split(round).own, inc = 1 + draw(2), size = real_size(type);
        const bool on_device = draw(2), exact = round / 2 % 2;
        use_modes(false, exact);
        fill_pieces(type, LONGEST * inc);
        const double dot = across(type, "dot", n, inc), norm = across(type, "nrm2", n, inc);
        const double largest = across(type, "amax", n, inc);

        char text[256], scalars[5 * sizeof(double)] = {0}, *k = on_device ? device_result : scalars;
        snprintf(text, sizeof text,
                 "%s x[], y[], a, b, c, d, e; a *= dot(x, y); b = nrm2(x); c = max(maxval(abs(x)), 0); x /= c + 1; %s",
                 type == 's' ? "float" : "double", endings[round % 3]);
        set_real(type, scalars, 0, 2);
        ok(vecblas_set_vector(handle, 5, size, scalars, 1, device_result, 1));
        use_modes(on_device, exact);
        ok(run_text(
            handle, text, n, 7,
            (vecblas_arg[]){{x, inc}, {y, inc}, {k}, {k + size}, {k + 2 * size}, {k + 3 * size}, {k + 4 * size}}));
        ok(vecblas_get_vector(handle, on_device ? 5 : 0, size, k, 1, scalars, 1));
        use_modes(false, exact);
        const double sum = round % 3 == 1 ? 0 : across(type, "sum", n, inc);
        const double wanted[] = {2 * dot, norm, largest, sum, sum / 2};
        for (int i = 0; i < 5; i++)
            expect(get_real(type, scalars, i) == wanted[i]);
        expect(across(type, "amax", n, inc) ==
               rounded_to(format_of(type), largest / rounded_to(format_of(type), largest + 1)));
    }
    use_modes(false, false);
}

static void a_complex_formula_has_the_exact_bits_of_the_routines(void)
{
    doing = __func__;
    for (int round = 0; round < 6; round++) {
        const int64_t n = draw_split(round).own, inc = 1 + draw(2);
        double wanted[3][2] = {{0}}, got[3][2] = {{0}};
        use_modes(false, true);
        fill_pieces('d', 2 * LONGEST * inc);
        ok(call("zdotc", n, inc, wanted[0]) || call("zsum", n, inc, wanted[1]) || call("dznrm2", n, inc, wanted[2]));
        use_modes(false, round % 2);
        ok(run_text(handle, "complex double x[], y[], d, s; double r; d = dotc(x, y); s = sum(x); r = nrm2(x);", n, 5,
                    (vecblas_arg[]){{x, inc}, {y, inc}, {got[0]}, {got[1]}, {got[2]}}));
        for (int i = 0; i < 6; i++)
            expect(fabs(got[i / 2][i % 2] - wanted[i / 2][i % 2]) <=
                   (round % 2 ? 0 : 0x1p-51 * fabs(wanted[i / 2][i % 2])));
    }
    use_modes(false, false);
}

/* Over three passes, it assigns two scalars: one on the host and one on the device, by turns. */
static void apply_with_mixed_roles(int round)
{
    static const char *const text = "double x[], by, total, top; total = by * sum(x); x /= nrm2(x) + 1;"
                                    "top = max(maxval(abs(x)), 0);";
    const int64_t n = draw_split(round).own;
    const bool exact = round / 2 % 2, total_is_on_host = (round + rank) % 2;
    const double by = 2;
    double on_host = -1, from_device = -1, *on_device = (double *)device_result;
    use_modes(false, exact);
    fill_pieces('d', LONGEST);
    const double total = by * across('d', "sum", n, 1);
    const double top = across('d', "amax", n, 1) / (across('d', "nrm2", n, 1) + 1);

    vecblas_operand operands[4] = {VECBLAS_VECTOR((double *)x, 1), VECBLAS_HOST_SCALAR(&by)};
    operands[total_is_on_host ? 2 : 3] = VECBLAS_HOST_SCALAR(&on_host);
    operands[total_is_on_host ? 3 : 2] = VECBLAS_DEVICE_SCALAR(on_device);
    use_modes(draw(2), exact);
    ok(apply_text(text, n, 4, operands));
    use_modes(false, false);
    ok(vecblas_get_vector(handle, 1, sizeof from_device, on_device, 1, &from_device, 1));
    expect(on_host == (total_is_on_host ? total : top) && from_device == (total_is_on_host ? top : total));
    expect(across('d', "amax", n, 1) == top);
}

static void each_rank_says_where_its_scalars_lie(void)
{
    doing = __func__;
    for (int round = 0; round < 8; round++)
        apply_with_mixed_roles(round);
}

/* Element i of the whole vector is i modulo 50, but for a run of equal highest. */
static void places_and_counts_are_the_whole_vectors(void)
{
    static uint8_t own[2 * LONGEST];
    doing = __func__;
    for (int round = 0; round < 16; round++) {
        const split s = draw_split(round);
        const int64_t top = draw(s.n + 1);
        int64_t highest = -1, count = 0, got[3];
        for (int64_t i = 0, best = -1; i < s.n; i++) {
            const int value = i >= top ? 200 : (int)(i % 50);
            if (i >= s.first && i < s.first + s.own)
                own[i - s.first] = (uint8_t)value;
            highest = value > best ? i : highest;
            best = value > best ? value : best;
            count += value != 0;
        }
        ok(vecblas_set_vector(handle, s.own, 1, own, 1, x, 1));
        use_modes(false, round / 2 % 2);
        char text[200];
        snprintf(text, sizeof text,
                 "uint8 x[]; %s unused; int64 a, b, c; a = argmax(x); b = count(x); c = argmin(x != maxval(x));",
                 round % 2 ? "float" : "double");
        ok(run_text(handle, text, s.own, 5, (vecblas_arg[]){{x, 1}, {NULL}, {got}, {got + 1}, {got + 2}}));
        expect(got[0] == highest && got[1] == count && got[2] == highest);
    }
    use_modes(false, false);
}

/* No piece is too long by itself. */
static void a_count_that_a_real_cannot_hold_is_refused_for_the_whole(void)
{
    doing = __func__;
    const int64_t n = 256 / ranks + 1;
    uint16_t count = 7;
    uint8_t first;
    ok(vecblas_set_vector(handle, n, 1, (uint8_t[257]){5}, 1, x, 1));
    for (int writes = 0; writes < 2; writes++) {
        const char *text =
            writes ? "bool m[]; bfloat16 k; m = 1; k = count(m);" : "bool m[]; bfloat16 k; k = count(m);";
        expect(run_text(handle, text, n, 2, (vecblas_arg[]){{x, 1}, {&count}}) == VECBLAS_STATUS_INVALID_VALUE);
        expect(strstr(vecblas_last_error(), "bfloat16 cannot hold") && count == 7);
    }
    ok(vecblas_get_vector(handle, 1, 1, x, 1, &first, 1));
    expect(first == 5);
}

/* With 128 reductions, the words run out at the 32nd complex vector. */
static void the_most_reductions_cross_ranks(void)
{
    doing = __func__;
    for (int vectors = 31; vectors <= 32; vectors++) {
        char text[4096] = "double r;";
        double r = 0;
        vecblas_arg args[33] = {{&r}};
        for (int v = 0; v < vectors; v++) {
            sprintf(text + strlen(text), "complex double z%d[];", v);
            args[1 + v] = (vecblas_arg){x, 0};
        }
        for (int i = 0; i < 128; i++)
            sprintf(text + strlen(text), i % 16 ? " + sum(t + %d)%s" : "t = real(z0) + (r < 0); r = sum(t + %d)%s",
                    i % 16, i % 16 == 15 ? ";" : "");
        ok(vecblas_set_vector(handle, 2, sizeof(double), (double[]){1, 0}, 1, x, 1));
        const vecblas_status status = run_text(handle, text, 3, 1 + vectors, args);
        expect(vectors == 32
                   ? status == VECBLAS_STATUS_INVALID_VALUE && strstr(vecblas_last_error(), "split the formula")
                   : status == VECBLAS_STATUS_SUCCESS && r == 3 * ranks * 136);
    }
}

static void ranks_may_differ_in_their_formula_mode(void)
{
    vecblas_formula_mode was;
    doing = __func__;
    ok(vecblas_get_formula_mode(handle, &was));
    ok(vecblas_set_formula_mode(handle, rank % 2 ? VECBLAS_FORMULA_MODE_COMPILED : VECBLAS_FORMULA_MODE_INTERPRETED));
    for (int round = 0; round < 8; round++)
        apply_with_mixed_roles(round);
    ok(vecblas_set_formula_mode(handle, was));
}

static void places_are_refused(void)
{
    double k = 7;
    doing = __func__;
    for (int i = 0; i < 2; i++) {
        const char *text = i ? "double k; k = length();" : "double k; k = sum(index());";
        expect(run_text(handle, text, 2, 1, &(vecblas_arg){&k}) == VECBLAS_STATUS_INVALID_VALUE);
        expect(strstr(vecblas_last_error(), "only one rank's piece") && k == 7);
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

static void exact_pieces_may_leave_the_range(void)
{
    doing = __func__;
    use_modes(false, true);
    const double large = rank % 2 ? -DBL_MAX : ranks % 2 && rank == 0 ? DBL_TRUE_MIN : DBL_MAX;
    expect(reduce_two("dsum", large, large) == ranks % 2 * 2 * DBL_TRUE_MIN);
    expect(reduce_two("dsum", DBL_MAX, rank == ranks - 1 ? -INFINITY : DBL_MAX) == -INFINITY);
    expect(isnan(reduce_two("dsum", rank ? 0 : INFINITY, rank == ranks - 1 ? -INFINITY : 0)));
    use_modes(false, false);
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

static void ranks_that_disagree_change_nothing(void)
{
    static const char *const text = "double x[], s; x += 1; s = sum(x);";
    const vecblas_status invalid = VECBLAS_STATUS_INVALID_VALUE;
    const double *xs[] = {(double *)x, (double *)x};
    doing = __func__;
    for (int bad = 0; bad < ranks; bad++) {
        const bool me = rank == bad;
        double k[2] = {7, 7};
        const vecblas_arg args[] = {{x, 1}, {k}};
        expect(reduce_two("dsum", 1, 2) == 3 * ranks);
        expect(run_text(handle, text, 2, 2, (vecblas_arg[]){{me ? NULL : x, 1}, {k}}) == invalid);
        expect(strstr(vecblas_last_error(), me ? "x is NULL" : "failed"));
        expect(run_text(me ? NULL : handle, text, 2, 2, args) == VECBLAS_STATUS_NOT_INITIALIZED);
        expect(run_text(handle, "double x[], s; s = sum(x); x /= s;", 2, me ? 1 : 2, args) == invalid);
        expect(run_text(handle, "double x[], s; x *= s;", 2, 2, me ? NULL : args) == invalid);
        expect(vecblas_mpi_dmdot(handle, 2, me ? 500001 : 2, xs, 1, xs[0], 1, k, MPI_COMM_WORLD) == invalid);
        expect(!me || strstr(vecblas_last_error(), "limit of 500000"));
        if (ranks > 1) {
            expect(run_text(handle, me ? "double x[], s; s = nrm2(x);" : text, 2, 2, args) == invalid);
            expect(vecblas_mpi_dmdot(handle, 2, 1 + me, xs, 1, xs[0], 1, k, MPI_COMM_WORLD) == invalid);
            use_modes(false, me);
            expect(call("dsum", 2, 1, k) == invalid && strstr(vecblas_last_error(), "sum mode"));
            use_modes(false, false);
        }
        expect(k[0] == 7 && k[1] == 7 && across('d', "sum", 2, 1) == 3 * ranks);
    }
}

static void one_ranks_wrong_operand_fails_all(void)
{
    double total = 7;
    const vecblas_operand good[] = {VECBLAS_VECTOR((double *)x, 1), VECBLAS_HOST_SCALAR(&total)};
    const struct {
        vecblas_operand operands[2];
        const char *words;
    } slips[] = {
        {{VECBLAS_VECTOR((float *)x, 1), good[1]}, "vecblas_mpi_formula_apply: x is declared double"},
        {{VECBLAS_DEVICE_SCALAR((double *)x), good[1]}, "x is declared a vector"},
        {{good[0], VECBLAS_HOST_SCALAR((const double *)&total)}, "s is written, but its operand is const"},
    };
    /* The first agrees before its pass, and the second in its pass's exchange. */
    const char *const texts[] = {"double x[], s; x += 1; s = sum(x);", "double x[], s; s = sum(x); x += s;"};
    doing = __func__;
    expect(reduce_two("dsum", 1, 2) == 3 * ranks);
    for (int bad = 0; bad < ranks; bad++) {
        char blame[32];
        snprintf(blame, sizeof blame, "rank %d", bad);
        for (size_t i = 0; i < sizeof slips / sizeof *slips; i++) {
            for (int t = 0; t < 2; t++) {
                expect(apply_text(texts[t], 2, 2, rank == bad ? slips[i].operands : good) ==
                       VECBLAS_STATUS_INVALID_VALUE);
                expect(strstr(vecblas_last_error(), rank == bad ? slips[i].words : blame));
            }
        }
    }
    expect(total == 7 && across('d', "sum", 2, 1) == 3 * ranks);
}

static void formulas_agree_only_in_their_whole_meaning(void)
{
    static const char *const pairs[][2] = {
        {"double x[], y[], s, r; s = sum(x); r = maxval(y);", "double x[], y[], s, r; r = sum(x); s = maxval(y);"},
        {"double x[], y[], s, r; s = sum(x);", "double x[], y[], s, r; r = sum(x);"},
        {"double x[], y[], s, r; s = sum(x);", "double x[], y[], s, r; s = sum(y);"},
        {"double x[], y[], s, r; x = s;", "double x[], y[], s, r; y = s;"},
        {"double x[], y[], s, r; x *= 2;", "double x[], y[], s, r; x *= 2; r = s;"},
        {"double x[], y[], s, r; s = sum(x);", "float x[]; double y[], s, r; s = sum(x);"},
        {"double x[], y[], s, r; s = sum(x);", "double x[], y[], r; float s; r = sum(x);"},
        {"double x[], y[], s, r; s = sum(x * r);", "double x[], y[], s; host double r; s = sum(x * r);"},
        {"double x[], y[], s, r; x *= 2;", "double x[], s, y[], r; x *= 2;"},
        {"double x[], y[], s, r; x = 2 * x + 3;", "double x[], y[], s, r; x = -2 * x + -0x1.800008p1;"},
    };
    double k[2] = {7, 7};
    const vecblas_arg args[] = {{x, 1}, {y, 1}, {k}, {k + 1}};
    const bool is_last = rank == ranks - 1;
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs && ranks > 1; i++) {
        doing = pairs[i][1];
        expect(run_text(handle, pairs[i][is_last], 2, 4, args) == VECBLAS_STATUS_INVALID_VALUE);
        expect(strstr(vecblas_last_error(), "formula, ") && k[0] == 7 && k[1] == 7);
    }
    doing = __func__;
    const char *respelt = "double a[]; double b[], total, top; /* the same */ t = (a);\ntotal=sum(t*1.0); top=2;";
    ok(vecblas_set_vector(handle, 2, sizeof *k, (double[]){1, 2}, 1, x, 1));
    ok(run_text(handle, is_last ? respelt : "double x[], y[], s, r; s = sum(x * 1); r = 2;", 2, 4, args));
    expect(k[0] == 3 * ranks && k[1] == 2);
}

static void a_result_may_not_lie_in_an_input(void)
{
    const vecblas_status invalid = VECBLAS_STATUS_INVALID_VALUE;
    double *v = (double *)x, *w = (double *)y;
    const double *xs[] = {v};
    doing = __func__;
    expect(reduce_two("dsum", 1, 2) == 3 * ranks);
    for (int on_device = 0; on_device < 2; on_device++) {
        use_modes(on_device, false);
        const bool me = rank == ranks - 1; /* the others' calls are good */
        double *result = me ? v + 1 : on_device ? w + 4 : &(double){0};
        expect(vecblas_mpi_ddot(handle, 2, v, 1, v, 1, result, MPI_COMM_WORLD) == invalid);
        expect(!me || strstr(vecblas_last_error(), "result = "));
        expect(vecblas_mpi_dnrm2(handle, 2, v, 1, result, MPI_COMM_WORLD) == invalid);
        expect(vecblas_mpi_dmdot(handle, 2, 1, xs, 1, w, 1, result, MPI_COMM_WORLD) == invalid);
        expect(vecblas_mpi_dmdot(handle, 2, 1, (const double *[]){w}, 1, v, 1, result, MPI_COMM_WORLD) == invalid);
        expect(run_text(handle, "double x[], s; s = sum(x);", 2, 2, (vecblas_arg[]){{v, 1}, {result}}) == invalid);
    }
    use_modes(false, false);
    expect(across('d', "sum", 2, 1) == 3 * ranks);
}

static void the_trace_shows_the_call_as_it_was_made(void)
{
    char line[512] = "", wanted[256];
    vecblas_handle traced;
    doing = __func__;
    setenv("VECBLAS_TRACE", "1", 1);
    start_listening();
    const vecblas_status created = vecblas_create(&traced, VECBLAS_BACKEND_AUTO);
    const vecblas_status set = created ? created : vecblas_set_pointer_mode(traced, VECBLAS_POINTER_MODE_DEVICE);
    stop_listening();
    unsetenv("VECBLAS_TRACE");
    ok(set);

    start_listening();
    const vecblas_status status = vecblas_mpi_dsum(traced, 2, (double *)x, 1, (double *)device_result, MPI_COMM_WORLD);
    snprintf(line, sizeof line, "%s", stop_listening());
    ok(status);
    snprintf(wanted, sizeof wanted, "vecblas_mpi_dsum(n=2, x=%p, incx=1, result=%p, ", (void *)x,
             (void *)device_result);
    expect(strstr(line, wanted) == line && strchr(line, '\n') == line + strlen(line) - 1);
    start_listening();
    vecblas_destroy(traced);
    stop_listening();
}

static void the_callers_messages_are_left_alone(void)
{
    int sent = 5, got = 0;
    MPI_Request request;
    doing = __func__;
    MPI_Irecv(&got, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &request);
    expect(reduce_two("dsum", 1, 2) == 3 * ranks);
    MPI_Send(&sent, 1, MPI_INT, (rank + 1) % ranks, 0, MPI_COMM_WORLD);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    expect(got == sent);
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
    ok(vecblas_malloc(handle, (void **)&x, 2 * BYTES + 2048));
    y = x + BYTES;
    device_result = y + BYTES;

    any_split_gives_the_whole_vectors_result();
    a_piece_may_run_backwards_or_be_broadcast();
    each_mdot_has_the_bits_of_its_dot();
    a_formula_has_the_bits_of_the_routines();
    a_complex_formula_has_the_exact_bits_of_the_routines();
    each_rank_says_where_its_scalars_lie();
    places_and_counts_are_the_whole_vectors();
    a_count_that_a_real_cannot_hold_is_refused_for_the_whole();
    the_most_reductions_cross_ranks();
    ranks_may_differ_in_their_formula_mode();
    places_are_refused();
    partial_results_keep_their_accuracy_and_range();
    exact_pieces_may_leave_the_range();
    iamax_passes_over_nan_on_every_rank();
    one_ranks_bad_input_fails_all();
    ranks_that_disagree_change_nothing();
    one_ranks_wrong_operand_fails_all();
    formulas_agree_only_in_their_whole_meaning();
    a_result_may_not_lie_in_an_input();
    the_trace_shows_the_call_as_it_was_made();
    the_callers_messages_are_left_alone();
    a_communicator_limits_the_sum();

    ok(vecblas_free(handle, x));
    ok(vecblas_destroy(handle));
    return MPI_Finalize();
}
