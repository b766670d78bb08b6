/* The 16-bit types' rounding and packs, and conversions. The other groups try their routines as they do every type's.
 */
#include "cases.h"

enum { ALL = 1 << 16, GUARD = 40 };

static const char letters[] = "sdczhb"; /* in the order of vecblas_type */
static vecblas_type public_type(char type) { return (vecblas_type)(strchr(letters, type) - letters); }

typedef struct {
    char type;
    int64_t inc, offset; /* the second in reals */
} side;

/* `reals` must be exact in x's type. */
static void check_conversion(const double *reals, int64_t n, side x, side y)
{
    const int parts = parts_of(x.type);
    const int64_t x_reals = x.offset + (n * llabs(x.inc) + 1) * parts, y_start = GUARD + y.offset;
    const int64_t y_reals = y_start + (n * llabs(y.inc) + 1) * parts + GUARD, y_bytes = y_reals * real_size(y.type);
    char *given = on_host(x_reals * real_size(x.type)), *got = memset(on_host(y_bytes), 0x5a, y_bytes);
    char *wanted = memset(on_host(y_bytes), 0x5a, y_bytes), *target = on_device(got, y_bytes);
    for (int64_t i = 0; i < n * parts; i++) {
        const double real = reals[x.inc ? i : i % parts];
        set_real(x.type, given, x.offset + place_of(i / parts, n, x.inc) * parts + i % parts, real);
        set_real(y.type, wanted, y_start + place_of(i / parts, n, y.inc) * parts + i % parts, real);
    }
    const char *source = on_device(given, x_reals * real_size(x.type));
    ok(vecblas_convert(handle, n, public_type(x.type), source + x.offset * real_size(x.type), x.inc,
                       public_type(y.type), target + y_start * real_size(y.type), y.inc));
    download(got, target, y_bytes);
    for (int64_t i = 0; i < y_reals; i++)
        if (!same_real(get_real(y.type, got, i), get_real(y.type, wanted, i)))
            fail_msg("%c to %c, n %" PRId64 ", strides %" PRId64 " and %" PRId64 ": real %" PRId64 " is %a, not %a",
                     x.type, y.type, n, x.inc, y.inc, i - y_start, get_real(y.type, got, i),
                     get_real(y.type, wanted, i));
}

static double value_of(char type, int bits) { return get_real(type, &(uint16_t){(uint16_t)bits}, 0); }

static void the_oracle_knows_the_formats(void **state)
{
    assert_true(value_of('h', 0x3c00) == 1 && value_of('h', 0x7bff) == 65504 && value_of('h', 0x8001) == -0x1p-24);
    assert_true(value_of('b', 0x3f80) == 1 && value_of('b', 0x7f7f) == 0x1.fep127 && value_of('b', 1) == 0x1p-133);
    assert_true(rounded_to(HALF, 2049) == 2048 && rounded_to(HALF, 2051) == 2052 && isinf(rounded_to(HALF, 65520)));
    assert_true(rounded_to(HALF, 0x1p-25) == 0 && rounded_to(BFLOAT16, 257) == 256 && isnan(value_of('h', 0x7c01)));
}

static void every_value_converts_to_every_type(void **state)
{
    EACH_OF(char, from, 'h', 'b') {
        double *reals = on_host(ALL * sizeof *reals);
        for (int bits = 0; bits < ALL; bits++)
            reals[bits] = value_of(from, bits);
        EACH_OF(char, to, 'h', 'b', 's', 'd')
            check_conversion(reals, ALL, (side){from, 1}, (side){to, 1});
    }
}

/* Each value, the tie above it, and the tie's neighbours. A double's would be the tie itself, if it went through float.
 */
static void every_tie_rounds_once(void **state)
{
    EACH_OF(char, to, 'h', 'b') {
        EACH_OF(char, from, 's', 'd') {
            double *reals = on_host(4 * ALL * sizeof *reals);
            for (int bits = 0; bits < ALL; bits++) {
                const double x = value_of(to, bits), next = value_of(to, bits + 1);
                const double tie = x + (isinf(next) ? x - value_of(to, bits - 1) : next - x) / 2;
                reals[4 * bits] = x;
                reals[4 * bits + 1] = tie;
                reals[4 * bits + 2] = from == 's' ? nextafterf((float)tie, INFINITY) : nextafter(tie, INFINITY);
                reals[4 * bits + 3] = from == 's' ? nextafterf((float)tie, -INFINITY) : nextafter(tie, -INFINITY);
            }
            check_conversion(reals, 4 * ALL, (side){from, 1}, (side){to, 1});
            release_test_memory();
        }
    }
}

/* The routines have conversions of their own. 1.5 makes a tie of every other value. */
static void routines_round_every_value(void **state)
{
    EACH_OF(char, type, 'h', 'b') {
        EACH_OF(float, alpha, 1, 1.5F, 0x1p-9F, -1000.1F) {
            uint16_t *data = on_host(ALL * sizeof *data);
            for (int bits = 0; bits < ALL; bits++)
                data[bits] = (uint16_t)bits;
            void *x = on_device(data, ALL * sizeof *data);
            ok(type == 'h' ? vecblas_hscal(handle, ALL, &alpha, x, 1) : vecblas_bfscal(handle, ALL, &alpha, x, 1));
            download(data, x, ALL * sizeof *data);
            for (int bits = 0; bits < ALL; bits++)
                assert_true(same_real(get_real(type, data, bits),
                                      rounded_to(format_of(type), alpha * (float)value_of(type, bits))));
        }
    }
}

/* Long enough to be moved in packs, where the handle plans for one SM. */
static void packs_at_every_misalignment(void **state)
{
    uint64_t seed = options.seed;
    EACH_ROUTINE(r) {
        for (int x = 0; x < 8 && is_sixteen(r->type); x++)
            for (int y = 0; y < (traits[r->kind].vectors > 1 ? 8 : 1); y++)
                if (!options.quick || random_in(&seed, 0, 15) == 0)
                    check_case(
                        (test_case){r, random_in(&seed, 2049, 4200), {1, 1}, {x, y}, .seed = random_bits(&seed)});
    }
}

static void conversions_at_any_stride_and_alignment(void **state)
{
    uint64_t seed = options.seed;
    for (int i = 0; i < (options.quick ? 60 : 600); i++) {
        const char *types = random_in(&seed, 0, 3) ? "hbsd" : "czcz";
        const bool plain = random_in(&seed, 0, 1);
        const int64_t n = i % 100 == 99 ? 600001 : random_in(&seed, 1, random_in(&seed, 0, 1) ? 40 : 20000);
        side sides[2];
        for (int v = 0; v < 2; v++)
            sides[v] = (side){types[random_in(&seed, 0, 3)], plain ? 1 : random_in(&seed, -3, 3),
                              random_in(&seed, 0, 3) ? 0 : random_in(&seed, 0, 7)};
        sides[1].inc += !sides[1].inc;
        const data_kind data = (data_kind)random_in(&seed, 0, DATA_KINDS - 1);
        double *reals = on_host(2 * n * sizeof *reals);
        for (int64_t e = 0; e < 2 * n; e++)
            reals[e] = random_real(&seed, sides[0].type, data);
        check_conversion(reals, n, sides[0], sides[1]);
        release_test_memory();
    }
}

static void bad_conversions_are_refused(void **state)
{
    const vecblas_type h = VECBLAS_TYPE_HALF, s = VECBLAS_TYPE_FLOAT;
    float *x = DEVICE_ARRAY(float, 1, 2, 3, 4);
    uint16_t *y = DEVICE_ARRAY(uint16_t, 0x3c00, 0x4000);
    refused(vecblas_convert(handle, 0, 6, x, 1, h, y, 1), "xtype = 6");
    refused(vecblas_convert(handle, 2, s, x, 1, -1, y, 1), "ytype = -1");
    refused(vecblas_convert(handle, 2, VECBLAS_TYPE_COMPLEX_FLOAT, x, 1, h, y, 1), "one is complex");
    refused(vecblas_convert(handle, 2, s, NULL, 1, h, y, 1), "x is NULL");
    refused(vecblas_convert(handle, 1, s, x, 1, h, (char *)y + 1, 1), "not aligned to 2");
    refused(vecblas_convert(handle, 2, h, y, 1, h, x, 0), "incy = 0");
    refused(vecblas_convert(handle, 2, s, x, 1, h, x, 1), "shares an element");
    refused(vecblas_convert(handle, 2, s, x, 2, h, (uint16_t *)x + 3, 2), "shares an element");
    fails(vecblas_convert(NULL, 2, s, x, 1, h, y, 1), NOT_INITIALIZED, "handle is NULL");
    ok(vecblas_convert(handle, -1, s, NULL, 1, h, NULL, 1));
    assert_holds(x, float, 1, 2, 3, 4);
    ok(vecblas_convert(handle, 2, h, y, 1, VECBLAS_TYPE_BFLOAT16, y, 1));
    assert_holds(y, uint16_t, 0x3f80, 0x4000);
}

static void sums_are_not_held_to_sixteen_bits(void **state)
{
    enum { N = 1 << 18 };
    vecblas_half *x = on_device(NULL, N * sizeof *x);
    float dot, norm, sum;
    ok(vecblas_hfill(handle, N, &(float){65504}, x, 1));
    ok(vecblas_hdot(handle, N, x, 1, x, 1, &dot));
    ok(vecblas_hnrm2(handle, N, x, 1, &norm));
    ok(vecblas_hasum(handle, N, x, 1, &sum));
    assert_true(dot == 65504.0F * 65504 * N && norm == 65504 * 512 && sum == 65504.0F * N);
    ok(vecblas_bffill(handle, 4, &(float){0x1p120F}, (vecblas_bfloat16 *)x, 1));
    ok(vecblas_bfnrm2(handle, 4, (vecblas_bfloat16 *)x, 1, &norm));
    assert_true(norm == 0x1p121F);
}

static void matrices_have_views_in_sixteen_bits(void **state)
{
    vecblas_bfloat16 data[6];
    vecblas_matrix a;
    vecblas_vector row;
    ok(vecblas_matrix_view(VECBLAS_TYPE_BFLOAT16, VECBLAS_LAYOUT_COL_MAJOR, 2, 3, data, 2, &a));
    ok(vecblas_matrix_row(&a, 1, &row));
    assert_true(row.data == data + 1 && row.inc == 2 && row.n == 3);
}

TEST_GROUP(half, TEST(the_oracle_knows_the_formats), TEST(every_value_converts_to_every_type),
           TEST(every_tie_rounds_once), TEST(routines_round_every_value), TEST(packs_at_every_misalignment),
           TEST(conversions_at_any_stride_and_alignment), TEST(bad_conversions_are_refused),
           TEST(sums_are_not_held_to_sixteen_bits), TEST(matrices_have_views_in_sixteen_bits))
