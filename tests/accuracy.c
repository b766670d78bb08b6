/* The errors of formulas' functions, beside MPFR: accuracy SAMPLES|every-float [FUNCTION...]
 * It runs on the host, and the stored bits tie the other back ends to that. */
#include "functions.h"

#include <mpfr.h>

enum { BATCH = 1 << 14, PRECISION = 128 };

#define UNARY(name, bound) \
    { \
#name, bound, name, mpfr_##name \
    }
#define BINARY(name, bound) \
    { \
#name, bound, NULL, NULL, mpfr_##name \
    }
#define EXACT(name) \
    { \
#name, 0, name, mpfr_rint_##name \
    }
#define mpfr_rint_rint mpfr_rint

/* The parts of complex functions of a finite x + iy. */
static int exp_re(mpfr_ptr to, mpfr_srcptr x, mpfr_srcptr y, mpfr_rnd_t rounding)
{
    MPFR_DECL_INIT(size, PRECISION);
    mpfr_exp(size, x, rounding);
    mpfr_cos(to, y, rounding);
    return mpfr_mul(to, to, size, rounding);
}

static int exp_im(mpfr_ptr to, mpfr_srcptr x, mpfr_srcptr y, mpfr_rnd_t rounding)
{
    MPFR_DECL_INIT(size, PRECISION);
    mpfr_exp(size, x, rounding);
    mpfr_sin(to, y, rounding);
    return mpfr_mul(to, to, size, rounding);
}

/* The root of (|x + iy| + x) / 2, in so many bits that the sum may cancel between the largest real and the least. */
static int sqrt_re(mpfr_ptr to, mpfr_srcptr x, mpfr_srcptr y, mpfr_rnd_t rounding)
{
    const long gap = mpfr_regular_p(x) && mpfr_regular_p(y) ? labs(mpfr_get_exp(x) - mpfr_get_exp(y)) : 0;
    mpfr_t sum;
    mpfr_init2(sum, PRECISION + 2 * gap);
    mpfr_hypot(sum, x, y, rounding);
    mpfr_add(sum, sum, x, rounding);
    mpfr_div_2ui(sum, sum, 1, rounding);
    const int inexact = mpfr_sqrt(to, sum, rounding);
    mpfr_clear(sum);
    return inexact;
}

static int sqrt_im(mpfr_ptr to, mpfr_srcptr x, mpfr_srcptr y, mpfr_rnd_t rounding)
{
    MPFR_DECL_INIT(mirrored, PRECISION);
    mpfr_neg(mirrored, x, rounding);
    sqrt_re(to, mirrored, y, rounding);
    return mpfr_copysign(to, to, y, rounding);
}

/* Near the unit circle, it is half of log1p(x^2 + y^2 - 1). */
static int log_re(mpfr_ptr to, mpfr_srcptr x, mpfr_srcptr y, mpfr_rnd_t rounding)
{
    mpfr_hypot(to, x, y, rounding);
    if (mpfr_cmp_d(to, 0.5) < 0 || mpfr_cmp_d(to, 2) > 0)
        return mpfr_log(to, to, rounding);
    mpfr_srcptr large = mpfr_cmpabs(x, y) > 0 ? x : y, small = large == x ? y : x;
    MPFR_DECL_INIT(sum, 2 * PRECISION);
    mpfr_sqr(sum, large, rounding);
    mpfr_sub_ui(sum, sum, 1, rounding);
    mpfr_fma(sum, small, small, sum, rounding);
    mpfr_log1p(to, sum, rounding);
    return mpfr_div_2ui(to, to, 1, rounding);
}

static int log_im(mpfr_ptr to, mpfr_srcptr x, mpfr_srcptr y, mpfr_rnd_t rounding)
{
    return mpfr_atan2(to, y, x, rounding);
}

/* clang-format off */
#define PARTS(name) {#name "_re", 4, NULL, NULL, name##_re, #name}, {#name "_im", 4, NULL, NULL, name##_im, #name, 1}
/* clang-format on */

static const struct function {
    const char *name;
    double bound; /* in ulps */
    double (*in_libm)(double);
    int (*in_mpfr)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t),
        (*in_mpfr_of_two)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);
    const char *of_complex; /* the function of which this is a part, or NULL */
    int component;
} functions[] = {UNARY(exp, 1),  UNARY(expm1, 2), UNARY(log, 1),    UNARY(log1p, 2),  BINARY(pow, 2),  UNARY(sin, 2),
                 UNARY(cos, 2),  UNARY(tanh, 2),  BINARY(atan2, 2), BINARY(hypot, 2), EXACT(floor),    EXACT(ceil),
                 EXACT(rint),    EXACT(trunc),    BINARY(fmod, 0),  UNARY(log2, 1),   UNARY(log10, 1), UNARY(tan, 2),
                 UNARY(asin, 2), UNARY(acos, 2),  UNARY(atan, 2),   UNARY(sinh, 2),   UNARY(cosh, 2),  UNARY(erf, 2),
                 UNARY(erfc, 4), PARTS(exp),      PARTS(sqrt),      PARTS(log)};

typedef struct {
    const struct function *f;
    real_format format;
    double error, x, y; /* the largest so far, and where */
} record;

static mpfr_t x_exactly, y_exactly, truth, difference;

/* Infinity counts as the power of two after the largest number. */
static double ulps_from_truth(real_format format, double got)
{
    const int digits = format == FLOAT ? FLT_MANT_DIG : DBL_MANT_DIG;
    const int top = format == FLOAT ? FLT_MAX_EXP : DBL_MAX_EXP, bottom = format == FLOAT ? FLT_MIN_EXP : DBL_MIN_EXP;
    if (mpfr_nan_p(truth) || isnan(got))
        return mpfr_nan_p(truth) && isnan(got) ? 0 : INFINITY;
    if (!mpfr_signbit(truth) != !signbit(got))
        return INFINITY;
    if (mpfr_zero_p(truth))
        return got == 0 ? 0 : INFINITY;
    if (mpfr_inf_p(truth) || mpfr_get_exp(truth) > top)
        return isinf(got) ? 0 : INFINITY;
    if (isinf(got))
        mpfr_set_si_2exp(difference, got > 0 ? 1 : -1, top, MPFR_RNDN);
    else
        mpfr_set_d(difference, got, MPFR_RNDN);
    mpfr_sub(difference, difference, truth, MPFR_RNDN);
    mpfr_mul_2si(difference, difference, digits - (mpfr_get_exp(truth) > bottom ? mpfr_get_exp(truth) : bottom),
                 MPFR_RNDN);
    return fabs(mpfr_get_d(difference, MPFR_RNDA));
}

static void judge(record *r, double x, double y, double got)
{
    mpfr_set_d(x_exactly, x, MPFR_RNDN);
    mpfr_set_d(y_exactly, y, MPFR_RNDN);
    if (r->f->in_mpfr)
        r->f->in_mpfr(truth, x_exactly, MPFR_RNDN);
    else
        r->f->in_mpfr_of_two(truth, x_exactly, y_exactly, MPFR_RNDN);
    const double error = ulps_from_truth(r->format, got);
    if (error > r->error)
        *r = (record){r->f, r->format, error, x, y};
}

static void try_complex_samples(record *r, int64_t count)
{
    static double x[BATCH], y[BATCH], got[2][BATCH];
    uint64_t seed = 1;
    for (int64_t done = 0; done < count; done += BATCH) {
        for (int i = 0; i < BATCH; i++)
            draw_complex_operand(&seed, r->f->of_complex, r->format, &x[i], &y[i]);
        apply_complex_function(handle, r->f->of_complex, r->format, BATCH, x, y, got[0], got[1]);
        for (int i = 0; i < BATCH; i++)
            judge(r, x[i], y[i], got[r->f->component][i]);
    }
}

static void try_samples(record *r, int64_t count)
{
    static double x[BATCH], y[BATCH], got[BATCH];
    uint64_t seed = 1;
    for (int64_t done = 0; done < count; done += BATCH) {
        for (int i = 0; i < BATCH; i++)
            draw_operands(&seed, r->f->name, r->format, &x[i], &y[i]);
        apply_function(handle, r->f->name, r->format, BATCH, x, y, got);
        for (int i = 0; i < BATCH; i++)
            judge(r, x[i], y[i], got[i]);
    }
}

/* MPFR would take days. The C library's double function passes over the results that are clearly no record. */
static bool is_clearly_within(double ulps, double near_truth, float got)
{
    if ((float)near_truth == got && !signbit(near_truth) == !signbit(got) && (isinf(got) || near_truth == got))
        return true;
    const double ulp = ldexp(1, fabs(near_truth) < FLT_MIN ? -149 : ilogb(near_truth * (1 - 0x1p-40)) - 23);
    return isnan(got) ? isnan(near_truth) : isfinite(near_truth) && fabs(got - near_truth) < (ulps - 0x1p-20) * ulp;
}

static void try_every_float(record *r)
{
    static double x[BATCH], got[BATCH];
    for (uint64_t first = 0; first <= UINT32_MAX; first += BATCH) {
        for (uint32_t i = 0, bits = (uint32_t)first; i < BATCH; i++, bits++)
            x[i] = read_real(FLOAT, &bits, 0);
        apply_function(handle, r->f->name, FLOAT, BATCH, x, x, got);
        for (int i = 0; i < BATCH; i++)
            if (!is_clearly_within(r->error, r->f->in_libm(x[i]), (float)got[i]))
                judge(r, x[i], 0, got[i]);
    }
}

static bool is_named(const char *name, int count, char **names)
{
    for (int i = 0; i < count; i++)
        if (strcmp(names[i], name) == 0)
            return true;
    return count == 0;
}

static bool measure(const struct function *f, real_format format, int64_t samples, bool every_float)
{
    record r = {f, format};
    if (f->of_complex)
        try_complex_samples(&r, samples);
    else
        try_samples(&r, samples);
    if (every_float)
        try_every_float(&r);
    const bool passes = r.error < f->bound || r.error == 0;
    printf("%-7s %-6s %.3f ulps at %a", f->name, format_names[format], r.error, r.x);
    if (f->in_mpfr_of_two)
        printf(", %a", r.y);
    puts(passes ? "" : "  TOO LARGE");
    fflush(stdout);
    return passes;
}

int main(int argc, char **argv)
{
    const bool every_float = argc > 1 && strcmp(argv[1], "every-float") == 0;
    const int64_t samples = every_float ? BATCH : argc > 1 ? strtoll(argv[1], NULL, 10) : 0;
    if (samples <= 0 || vecblas_create(&handle, VECBLAS_BACKEND_HOST)) {
        fprintf(stderr, "usage: %s SAMPLES|every-float [FUNCTION...]\n", argv[0]);
        return 2;
    }
    mpfr_inits2(PRECISION, x_exactly, y_exactly, truth, difference, NULL);
    int measured = 0, passed = 0;
    for (const struct function *f = functions; f < functions + COUNT_OF(functions); f++) {
        EACH_OF(real_format, format, FLOAT, DOUBLE) {
            if (!is_named(f->name, argc - 2, argv + 2) || (every_float && (format == DOUBLE || !f->in_libm)))
                continue;
            measured++;
            passed += measure(f, format, samples, every_float);
        }
    }
    mpfr_clears(x_exactly, y_exactly, truth, difference, NULL);
    mpfr_free_cache();
    vecblas_destroy(handle);
    return measured == 0 || passed < measured;
}
