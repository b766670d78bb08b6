/* Every operation beside SUNDIALS' serial vector. Arguments are drawn from a pool, so that they are often the same
 * vector. The data has few digits, so that no product or sum rounds, and the two must agree exactly. */
#include "common.h"

enum { POOL = 48, MOST = 19, SUMS = 3, OPERATIONS = 39 };

typedef struct {
    N_Vector pool[POOL];
    double results[MOST];
    SUNErrCode returned;
    bool summed_into_x; /* by N_VLinearSum */
} side;

static int draw(unsigned short *seed, int below) { return (int)(erand48(seed) * below); }

static void draw_vectors(unsigned short *seed, const N_Vector *pool, int among, int count, N_Vector *drawn)
{
    for (int j = 0; j < count; j++)
        drawn[j] = pool[draw(seed, among)];
}

/* Both sides get the same seed. Where SUNDIALS forbids an output to be an input, it comes from the pool's end. */
static void operate(int operation, int most, unsigned short *seed, side *s)
{
    const int k = 1 + draw(seed, most), sums = 1 + draw(seed, SUMS), among = draw(seed, 2) ? 3 : POOL - MOST;
    N_Vector xs[MOST], ys[SUMS][MOST], zs[SUMS][MOST], *apart = s->pool + POOL - MOST;
    N_Vector *y_arrays[SUMS] = {ys[0], ys[1], ys[2]}, *z_arrays[SUMS] = {zs[0], zs[1], zs[2]};
    double c[MOST], *r = s->results;
    draw_vectors(seed, s->pool, among, k, xs);
    for (int i = 0; i < SUMS; i++) {
        draw_vectors(seed, s->pool, among, k, ys[i]);
        draw_vectors(seed, s->pool, among, k, zs[i]);
    }
    for (int j = 0; j < MOST; j++) /* whole, since an array's members may feed one another */
        c[j] = draw(seed, 5) - 2;
    N_Vector x = xs[0], y = ys[0][0], z = zs[0][0];
    const bool in_place = draw(seed, 2);
    N_Vector **outputs = in_place ? y_arrays : z_arrays;
    s->returned = SUN_SUCCESS;
    s->summed_into_x = operation == 0 && z == x;

    switch (operation) {
    case 0: N_VLinearSum(c[0], x, c[1], y, z); break;
    case 1: N_VConst(c[0], z); break;
    case 2: N_VProd(x, y, z); break;
    case 3: N_VDiv(x, y, z); break;
    case 4: N_VScale(c[0], x, z); break;
    case 5: N_VAbs(x, z); break;
    case 6: N_VInv(x, z); break;
    case 7: N_VAddConst(x, c[0], z); break;
    case 8: N_VCompare(c[0], x, z); break;
    case 9: *r = N_VDotProd(x, y); break;
    case 10: *r = N_VDotProdLocal(x, y); break;
    case 11: *r = N_VMaxNorm(x); break;
    case 12: *r = N_VMaxNormLocal(x); break;
    case 13: *r = N_VMin(x); break;
    case 14: *r = N_VMinLocal(x); break;
    case 15: *r = N_VL1Norm(x); break;
    case 16: *r = N_VL1NormLocal(x); break;
    case 17: *r = N_VWrmsNorm(x, y); break;
    case 18: *r = N_VWrmsNormMask(x, y, z); break;
    case 19: *r = N_VWL2Norm(x, y); break;
    case 20: *r = N_VWSqrSumLocal(x, y); break;
    case 21: *r = N_VWSqrSumMaskLocal(x, y, z); break;
    case 22: *r = N_VInvTest(x, z); break;
    case 23: *r = N_VInvTestLocal(x, z); break;
    case 24: *r = N_VConstrMask(x, y, *apart); break;
    case 25: *r = N_VConstrMaskLocal(x, y, *apart); break;
    case 26: *r = in_place ? N_VMinQuotient(x, y) : N_VMinQuotientLocal(x, y); break;
    case 27:
        xs[0] = in_place ? *apart : x;
        s->returned = N_VLinearCombination(k, c, xs, *apart);
        break;
    case 28: s->returned = N_VScaleAddMulti(k, c, x, ys[0], outputs[0]); break;
    case 29: s->returned = N_VDotProdMulti(k, y, xs, r); break;
    case 30: s->returned = N_VDotProdMultiLocal(k, y, xs, r); break;
    case 31: s->returned = N_VLinearSumVectorArray(k, c[0], xs, c[1], ys[0], outputs[0]); break;
    case 32: s->returned = N_VScaleVectorArray(k, c, ys[0], outputs[0]); break;
    case 33: s->returned = N_VConstVectorArray(k, c[0], xs); break;
    case 34: s->returned = N_VWrmsNormVectorArray(k, xs, ys[0], r); break;
    case 35: s->returned = N_VWrmsNormMaskVectorArray(k, xs, ys[0], z, r); break;
    case 36: s->returned = N_VScaleAddMultiVectorArray(k > 9 ? 9 : k, sums, c, xs, y_arrays, outputs); break;
    case 37: s->returned = N_VLinearSumVectorArray(k, c[0], xs, c[1], ys[0], xs); break;
    default:
        y_arrays[0] = in_place ? apart : y_arrays[0];
        s->returned = N_VLinearCombinationVectorArray(k, sums, c, y_arrays, apart);
    }
}

static bool is_same(double a, double b) { return a == b || (isnan(a) && isnan(b)); }

static void assert_same(int operation, const double *got, const double *expected, int count)
{
    for (int i = 0; i < count; i++)
        if (!is_same(got[i], expected[i]))
            fail_msg("operation %d: element %d is %a, and not %a", operation, i, got[i], expected[i]);
}

static void compare(int n, int rounds, bool is_managed)
{
    side ours = {{(is_managed ? N_VNewManaged_Vecblas : N_VNew_Vecblas)(n, handle, context)}};
    side serial = {{N_VNew_Serial(n, context)}};
    double *got = malloc(n * sizeof *got), *kept[POOL] = {N_VGetArrayPointer(ours.pool[0])};
    ok(N_VEnableFusedOps_Serial(serial.pool[0], SUNTRUE));
    for (int v = 1; v < POOL; v++) {
        ours.pool[v] = N_VClone(ours.pool[0]);
        serial.pool[v] = N_VClone(serial.pool[0]);
        kept[v] = N_VGetArrayPointer(ours.pool[v]);
    }
    unsigned short seed[3] = {7, 11, (unsigned short)n}, same_seed[3];
    for (int turn = 0; turn < rounds * OPERATIONS; turn++) {
        for (int v = 0; v < POOL; v++) {
            double *data = N_VGetArrayPointer(serial.pool[v]);
            for (int i = 0; i < n; i++)
                data[i] = (draw(seed, 17) - 8) / 4.0;
            if (is_managed)
                memcpy(kept[v], data, n * sizeof *data);
            else
                ok(N_VBufUnpack(ours.pool[v], data));
        }
        memcpy(same_seed, seed, sizeof seed);
        operate(turn % OPERATIONS, MOST, seed, &ours);
        operate(turn % OPERATIONS, MOST, same_seed, &serial);
        ok(ours.returned || serial.returned);
        ok(SUNContext_GetLastError(context));
        assert_same(turn % OPERATIONS, ours.results, serial.results, MOST);
        for (int v = 0; v < POOL; v++) {
            if (!is_managed)
                ok(N_VBufPack(ours.pool[v], got));
            assert_same(turn % OPERATIONS, is_managed ? kept[v] : got, N_VGetArrayPointer(serial.pool[v]), n);
        }
    }
    for (int v = 0; v < POOL; v++) {
        N_VDestroy(ours.pool[v]);
        N_VDestroy(serial.pool[v]);
    }
    free(got);
}

/* These often pass the tests of N_VInvTest and N_VConstrMask, and make more formulas than the library keeps. */
static void short_vectors(void **state)
{
    compare(1, 15, false);
    compare(3, 15, false);
}

static void long_vectors(void **state) { compare(5003, 3, false); }

/* The host uses pointers that it took at the start, so only an operation's own wait keeps the two in order. */
static void managed_vectors(void **state) { compare(5003, 1, true); }

/* Every vector has room for LONG elements, so that the serial vector can be seen to overrun a short one. */
enum { SHORT = 2, LONG = 40, ELEMENTS = POOL * LONG };

typedef struct {
    side side;
    double data[ELEMENTS];
} outcome;

static bool are_same(const double *a, const double *b, int count)
{
    int i = 0;
    while (i < count && is_same(a[i], b[i]))
        i++;
    return i == count;
}

static bool agree(const outcome *a, const outcome *b)
{
    return are_same(a->data, b->data, ELEMENTS) && are_same(a->side.results, b->side.results, MOST);
}

/* On `memory` with our vectors, or with serial ones if that is NULL. Gives the context's error. */
static SUNErrCode run_with_lengths(int operation, const unsigned short *seed, const int *lengths, double *memory,
                                   outcome *o)
{
    unsigned short own_seed[3] = {seed[0], seed[1], seed[2]};
    for (ptrdiff_t v = 0; v < POOL; v++) {
        o->side.pool[v] = memory ? N_VMake_Vecblas(lengths[v], memory + v * LONG, handle, context)
                                 : N_VMake_Serial(lengths[v], o->data + v * LONG, context);
        if (!memory)
            ok(N_VEnableFusedOps_Serial(o->side.pool[v], SUNTRUE));
    }
    if (memory)
        ok(vecblas_set_vector(handle, ELEMENTS, sizeof *memory, o->data, 1, memory, 1));
    operate(operation, 3, own_seed, &o->side);
    if (memory)
        ok(vecblas_get_vector(handle, ELEMENTS, sizeof *memory, memory, 1, o->data, 1));
    for (int v = 0; v < POOL; v++)
        N_VDestroy(o->side.pool[v]);
    return SUNContext_GetLastError(context);
}

static bool overran(const outcome *before, const outcome *after, const int *lengths)
{
    for (int i = 0; i < ELEMENTS; i++)
        if (i % LONG >= lengths[i / LONG] && !is_same(before->data[i], after->data[i]))
            return true;
    return false;
}

/* True if the operation was accepted. */
static bool compare_mixed(int operation, unsigned short *seed, double *memory)
{
    static outcome before, ours, serial, cut_short;
    int lengths[POOL], all_short[POOL];
    for (int v = 0; v < POOL; v++) {
        lengths[v] = draw(seed, 2) ? SHORT : LONG;
        all_short[v] = SHORT;
    }
    for (int i = 0; i < ELEMENTS; i++) /* a short vector's overrun must show in the least quotient too */
        before.data[i] = (draw(seed, 17) - 8) / 4.0 * (i % LONG < SHORT ? 1 : 1 << draw(seed, 8));
    ours = serial = cut_short = before;
    ok(run_with_lengths(operation, seed, lengths, NULL, &serial));
    ok(run_with_lengths(operation, seed, all_short, NULL, &cut_short));
    const SUNErrCode error = run_with_lengths(operation, seed, lengths, memory, &ours);

    if (ours.side.summed_into_x && overran(&before, &serial, lengths)) {
        assert_true(!error && agree(&ours, &cut_short));
    } else if (error) {
        assert_int_equal(error, SUN_ERR_ARG_DIMSMISMATCH);
        assert_false(overran(&before, &ours, lengths));
        for (int i = 0; i < ELEMENTS; i++)
            assert_true(isnan(ours.data[i]) || ours.data[i] == before.data[i]);
        if (agree(&serial, &cut_short) && !agree(&serial, &before))
            fail_msg("operation %d was refused, though the serial vector keeps within its operands", operation);
    } else {
        ok(ours.side.returned);
        assert_false(overran(&before, &ours, lengths));
        assert_same(operation, ours.side.results, serial.side.results, MOST);
        assert_same(operation, ours.data, serial.data, ELEMENTS);
    }
    return !error;
}

static void vectors_of_different_lengths(void **state)
{
    unsigned short seed[3] = {3, 5, 7};
    double *memory;
    ok(vecblas_malloc(handle, (void **)&memory, ELEMENTS * sizeof *memory));
    for (int operation = 0; operation < OPERATIONS; operation++) {
        const bool depends_on_factors =
            operation == 0 || operation == 27 || operation == 28 || operation == 31 || operation >= 36;
        const int rounds = depends_on_factors ? 1500 : 60;
        int accepted = 0;
        for (int round = 0; round < rounds; round++)
            accepted += compare_mixed(operation, seed, memory);
        assert_true(accepted > rounds / 3);
    }
    ok(vecblas_free(handle, memory));
}

int test_operations(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(short_vectors), cmocka_unit_test(long_vectors),
                                       cmocka_unit_test(managed_vectors),
                                       cmocka_unit_test(vectors_of_different_lengths)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
