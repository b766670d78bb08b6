/* rotg and rotmg, held to what defines them in long double, and to cuBLAS. */
#include "cases.h"

#include <complex.h>

/* rotg's a, b, c and s start at reals 0, 2, 4 and 6. rotmg's d1, d2, x1, y1 and param start at 0 to 4. */
enum { REALS = 10, UNTOUCHED = 99 };
typedef struct {
    double at[REALS];
} operands;

#define ROTG(function, on, at) function(on, (void *)at(0), (void *)at(2), (void *)at(4), (void *)at(6))
#define ROTMG(function, on, at) function(on, (void *)at(0), (void *)at(1), (void *)at(2), (void *)at(3), (void *)at(4))
#define AT(i) (reals + (i)*real_size(type))

static int call_ours(void *on, bool modified, char type, char *reals)
{
    if (modified)
        return type == 's' ? ROTMG(vecblas_srotmg, on, AT) : ROTMG(vecblas_drotmg, on, AT);
    if (parts_of(type) == 1)
        return type == 's' ? ROTG(vecblas_srotg, on, AT) : ROTG(vecblas_drotg, on, AT);
    return type == 'c' ? ROTG(vecblas_crotg, on, AT) : ROTG(vecblas_zrotg, on, AT);
}

static int call_cublas(bool modified, char type, char *reals)
{
#if HAVE_CUDA
    cuda_ok(cublasSetPointerMode(cublas, CUBLAS_POINTER_MODE_HOST));
    if (modified)
        return type == 's' ? ROTMG(cublasSrotmg, cublas, AT) : ROTMG(cublasDrotmg, cublas, AT);
    if (parts_of(type) == 1)
        return type == 's' ? ROTG(cublasSrotg, cublas, AT) : ROTG(cublasDrotg, cublas, AT);
    return type == 'c' ? ROTG(cublasCrotg, cublas, AT) : ROTG(cublasZrotg, cublas, AT);
#else
    return -1;
#endif
}

static operands packed(char type, operands in)
{
    operands out = {{0}};
    for (int i = 0; i < REALS; i++)
        set_real(type, out.at, i, in.at[i]);
    return out;
}

static operands unpacked(char type, operands in)
{
    operands out;
    for (int i = 0; i < REALS; i++)
        out.at[i] = get_real(type, in.at, i);
    return out;
}

/* Makes the call in both pointer modes, which must agree to the bit. */
static operands generate(bool modified, char type, operands in)
{
    operands here = packed(type, in), there;
    char *device = on_device(&here, sizeof here);
    ok(vecblas_set_pointer_mode(handle, VECBLAS_POINTER_MODE_DEVICE));
    ok(call_ours(handle, modified, type, device));
    download(&there, device, sizeof there);
    release_test_memory();
    ok(vecblas_set_pointer_mode(handle, VECBLAS_POINTER_MODE_HOST));
    ok(call_ours(handle, modified, type, (char *)&here));

    here = unpacked(type, here);
    there = unpacked(type, there);
    for (int i = 0; i < REALS; i++)
        if (!isnan(here.at[i]) || !isnan(there.at[i]))
            assert_memory_equal(&here.at[i], &there.at[i], sizeof(double));
    return here;
}

static void assert_near(char type, long double complex got, long double complex wanted, long double scale)
{
    const long double slack =
        8 * (is_single(type) ? FLT_EPSILON * scale + FLT_TRUE_MIN : DBL_EPSILON * scale + DBL_TRUE_MIN);
    if (!(cabsl(got - wanted) <= slack))
        fail_msg("type %c: (%Lg, %Lg) is not (%Lg, %Lg)", type, creall(got), cimagl(got), creall(wanted),
                 cimagl(wanted));
}

static bool agree(char type, double ours, double theirs, double least_scale)
{
    const double slack = 64 * (is_single(type) ? FLT_EPSILON : DBL_EPSILON) * fmax(fabs(theirs), least_scale);
    return isfinite(theirs) ? fabs(ours - theirs) <= slack : isnan(theirs) ? isnan(ours) : ours == theirs;
}

static void assert_as_cublas(bool modified, char type, operands in, operands ours)
{
    if (!cublas)
        return;
    operands theirs = packed(type, in);
    cuda_ok(call_cublas(modified, type, (char *)&theirs));
    theirs = unpacked(type, theirs);
    for (int i = 0; i < REALS; i++)
        if (!agree(type, ours.at[i], theirs.at[i], !modified))
            fail_msg("%crot%sg(%g, %g, %g, %g): real %d is %g, and cuBLAS's is %g", type, modified ? "m" : "", in.at[0],
                     in.at[1], in.at[2], in.at[3], i, ours.at[i], theirs.at[i]);
}

static void check_rotg(char type, operands in, bool ordinary)
{
    if (parts_of(type) == 1)
        in.at[1] = in.at[3] = 0;
    const operands out = generate(false, type, in);
    const long double complex a = in.at[0] + I * (long double)in.at[1], b = in.at[2] + I * (long double)in.at[3];
    const long double length = hypotl(cabsl(a), cabsl(b));
    if (ordinary)
        assert_as_cublas(false, type, in, out);
    if (a == 0 || b == 0 || !(length <= (is_single(type) ? FLT_MAX : DBL_MAX)))
        return;
    const long double complex leader = parts_of(type) == 2 || cabsl(a) > cabsl(b) ? a : b,
                              r = leader / cabsl(leader) * length;
    assert_near(type, out.at[0] + I * (long double)out.at[1], r, length);
    assert_near(type, out.at[4], a / r, cabsl(a / r));
    assert_near(type, out.at[6] + I * (long double)out.at[7], conjl(b / r), cabsl(b / r));
    if (parts_of(type) == 1 && fabs(out.at[4]) > 1e-30) {
        const long double z = cabsl(a) > cabsl(b) ? out.at[6] : 1 / (long double)out.at[4];
        assert_near(type, out.at[2], z, fabsl(z));
    }
}

static void check_rotmg(char type, operands in, bool ordinary)
{
    for (int i = 4; i < REALS; i++)
        in.at[i] = UNTOUCHED;
    const operands out = generate(true, type, in);
    const long double d1 = in.at[0], d2 = in.at[1], x = in.at[2], y = in.at[3], flag = out.at[4];
    if (ordinary)
        assert_as_cublas(true, type, in, out);
    const long double energy = d1 * x * x + d2 * y * y;
    if (!(d1 > 0 && d2 > 0 && y != 0 && sqrtl(energy) < 1e30 && sqrtl(energy) > 1e-30 && fabsl(x) > 1e-30 &&
          fabsl(y) > 1e-30))
        return;
    const long double h11 = flag == 0 ? 1 : out.at[5], h21 = flag == 1 ? -1 : out.at[6];
    const long double h12 = flag == 1 ? 1 : out.at[7], h22 = flag == 0 ? 1 : out.at[8];
    const long double tiny = is_single(type) ? FLT_MIN : DBL_MIN, rounding = tiny * (fabsl(x) + fabsl(y));
    assert_near(type, h11 * x + h12 * y, out.at[2], fabs(out.at[2]) + rounding);
    assert_near(type, h21 * x + h22 * y, 0, fabsl(h21 * x) + rounding);
    /* H' D H is the old D, and the weights have been brought into range. */
    assert_near(type, (out.at[0] * h11 * h11 + out.at[1] * h21 * h21) / d1, 1, 1);
    assert_near(type, (out.at[0] * h12 * h12 + out.at[1] * h22 * h22) / d2, 1, 1);
    for (int i = 0; i < 2; i++)
        assert_true(out.at[i] >= 0x1p-24 && out.at[i] <= 0x1p24);
}

void check_random_givens(uint64_t *seed)
{
    const char type = "sdcz"[random_in(seed, 0, 3)];
    const data_kind data = (data_kind)random_in(seed, 0, DATA_KINDS - 1);
    operands in = {{0}};
    for (int i = 0; i < 4; i++)
        in.at[i] = random_real(seed, type, data);
    if (parts_of(type) == 2 || random_in(seed, 0, 1)) {
        check_rotg(type, in, data == UNIFORM || data == TIES);
        return;
    }
    for (int i = 0; i < 2 && data != TIES; i++)
        in.at[i] = fabs(in.at[i]);
    check_rotmg(type, in, data == UNIFORM || data == TIES);
}

static void random_inputs_of_every_kind(void **state)
{
    uint64_t seed = options.seed;
    for (int i = 0; i < (options.quick ? 50 : options.gpu ? 2000 : 20000); i++)
        check_random_givens(&seed);
}

static void rotg_of_zeros(void **state)
{
    EACH_OF(char, type, 's', 'd', 'c', 'z') {
        operands out = generate(false, type, (operands){{0, 0, 0, 0, 9, 0, 9}});
        const bool real = parts_of(type) == 1; /* as in cuBLAS, a complex a of zero gives c = 0 whatever b is */
        assert_true(out.at[0] == 0 && out.at[4] == real && out.at[6] == !real);
        out = generate(false, type, (operands){{0, 0, -3, 4, 9, 0, 9}});
        assert_true(out.at[0] == -3 && out.at[4] == 0 && out.at[6] == 1 && out.at[7] == 0);
        assert_true(real ? out.at[2] == 1 : out.at[1] == 4 && out.at[2] == -3);
    }
}

static void rotmg_flags_and_repeated_rescaling(void **state)
{
    EACH_OF(char, type, 's', 'd') {
        assert_true(generate(true, type, (operands){{1, 1, 1, 0}}).at[4] == -2);
        assert_true(generate(true, type, (operands){{1, 1, 2, 1}}).at[4] == 0);
        assert_true(generate(true, type, (operands){{1, 1, 1, 2}}).at[4] == 1);
        const operands none = generate(true, type, (operands){{-1, 1, 1, 2, 9, 9, 9, 9, 9}});
        assert_memory_equal(&none, (&(operands){{0, 0, 0, 2, -1}}), sizeof none);
        check_rotmg(type, (operands){{0x1p70, 0x1p-60, 3, 5}}, false);
        check_rotmg(type, (operands){{0x1p-60, 0x1p55, 3, 5}}, false);
        check_rotmg(type, (operands){{0x1p26, 3, 3, 5}}, true);
        assert_true(isinf(generate(true, type, (operands){{INFINITY, 1, 1, 1}}).at[0]));
    }
}

static void rotg_at_the_top_of_the_range(void **state)
{
    const operands out = generate(false, 'z', (operands){{0x1p1023, -DBL_MAX, 1e-300, 0}});
    assert_near('z', out.at[0] + I * (long double)out.at[1], 0x1p1023 - I * (long double)DBL_MAX, DBL_MAX);
    assert_near('z', out.at[4], 1, 1);
    EACH_OF(double, a, DBL_MAX, -DBL_MAX) {
        check_rotg('d', (operands){{a, 0, 1e-300}}, false);
        check_rotg('d', (operands){{1e-300, 0, a}}, false);
        check_rotg('z', (operands){{0, a, 1e-300}}, false);
    }
}

/* Each string says which of four reals are a, b, c and s. The last to be written stays. */
static void rotg_operands_may_share_memory(void **state)
{
    const double distinct[] = {5, 1 / 0.6, 0.6, 0.8};
    EACH_OF(const char *, places, "0122", "0101", "0103", "0120", "0121") {
        double wanted[4] = {3, 4, 9, 9}, here[4] = {3, 4, 9, 9}, there[4], *device = on_device(here, sizeof here);
        const int a = places[0] - '0', b = places[1] - '0', c = places[2] - '0', s = places[3] - '0';
        for (int i = 0; i < 4; i++)
            wanted[places[i] - '0'] = distinct[i];
        ok(vecblas_set_pointer_mode(handle, VECBLAS_POINTER_MODE_DEVICE));
        ok(vecblas_drotg(handle, device + a, device + b, device + c, device + s));
        download(there, device, sizeof there);
        ok(vecblas_set_pointer_mode(handle, VECBLAS_POINTER_MODE_HOST));
        ok(vecblas_drotg(handle, here + a, here + b, here + c, here + s));
        assert_memory_equal(here, there, sizeof here);
        for (int i = 0; i < 4; i++)
            assert_near('d', here[i], wanted[i], 1);
#if HAVE_CUDA
        double theirs[4] = {3, 4, 9, 9};
        if (cublas) {
            cuda_ok(cublasSetPointerMode(cublas, CUBLAS_POINTER_MODE_HOST));
            cuda_ok(cublasDrotg(cublas, theirs + a, theirs + b, theirs + c, theirs + s));
        }
        for (int i = 0; i < 4 && cublas; i++)
            assert_near('d', here[i], theirs[i], 1);
#endif
    }
}

/* d1 is also d2, and y1 lies where the flag goes. With u = 1 + 1/4, d2 becomes 4 / u, and x1 becomes 2 u. */
static void rotmg_operands_may_share_memory(void **state)
{
    const double wanted[] = {3.2, 2.5, 0, 9, -0.5, 0.5, 9};
    double here[] = {4, 2, 1, 9, 9, 9, 9}, there[COUNT_OF(here)], *device = on_device(here, sizeof here);
    ok(vecblas_drotmg(handle, here, here, here + 1, here + 2, here + 2));
    ok(vecblas_set_pointer_mode(handle, VECBLAS_POINTER_MODE_DEVICE));
    ok(vecblas_drotmg(handle, device, device, device + 1, device + 2, device + 2));
    download(there, device, sizeof there);
    assert_memory_equal(here, there, sizeof here);
    for (int i = 0; i < COUNT_OF(here); i++)
        assert_near('d', here[i], wanted[i], 1);
}

static void a_missing_scalar_is_refused(void **state)
{
    double a = 1, b = 2, c = 3;
    refused(vecblas_drotg(handle, &a, NULL, &c, &b), "b is NULL");
    refused(vecblas_drotmg(handle, &a, &b, &c, &c, NULL), "param is NULL");
    assert_true(a == 1 && b == 2 && c == 3);
}

TEST_GROUP(givens, TEST(random_inputs_of_every_kind), TEST(rotg_of_zeros), TEST(rotmg_flags_and_repeated_rescaling),
           TEST(rotg_at_the_top_of_the_range), TEST(rotg_operands_may_share_memory),
           TEST(rotmg_operands_may_share_memory), TEST(a_missing_scalar_is_refused))
