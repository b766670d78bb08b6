#include "functions.h"

static bool is_one_of(const char *function, const char *list)
{
    char word[16];
    snprintf(word, sizeof word, " %s ", function);
    return strstr(list, word);
}

/* Of a size from 2^least to 2^(most + 1), with either sign. */
static double of_size(uint64_t *seed, int least, int most)
{
    const double unit = random_unit(seed);
    return ldexp(unit + copysign(1, unit), (int)random_in(seed, least, most));
}

/* From a few ulps away to a few percent. */
static double near(uint64_t *seed, double x) { return x + x * of_size(seed, -56, -5); }

/* Near a multiple of the unit, of up to 2^bits. */
static double near_multiple(uint64_t *seed, double unit, int bits)
{
    const double multiple = unit * rint(of_size(seed, 0, bits - 1));
    return random_in(seed, 0, 1) ? multiple : near(seed, multiple);
}

/* Where a method changes from one case to the next, or its terms cancel. */
static double weak_place(uint64_t *seed, const char *function)
{
    static const double powers[] = {M_SQRT1_2 / 2, 0.5, M_SQRT1_2, 1, M_SQRT2, 2, 2 * M_SQRT2};
    const double power_of_root_two = powers[random_in(seed, 0, COUNT_OF(powers) - 1)];
    if (is_one_of(function, " exp expm1 sinh cosh "))
        return near_multiple(seed, M_LN2 / 2, 12);
    if (is_one_of(function, " tanh "))
        return near_multiple(seed, M_LN2 / 4, 7);
    if (is_one_of(function, " sin cos tan "))
        return near_multiple(seed, M_PI_4, random_in(seed, 0, 1) ? 18 : 33);
    if (is_one_of(function, " log log2 log10 pow "))
        return near(seed, power_of_root_two);
    if (is_one_of(function, " log1p "))
        return near(seed, power_of_root_two) - 1;
    if (is_one_of(function, " asin acos atan "))
        return random_in(seed, 0, 1) ? random_unit(seed) : near(seed, random_in(seed, 0, 1) ? power_of_root_two : -1);
    if (is_one_of(function, " erf erfc "))
        return of_size(seed, -3, 4);
    return near_multiple(seed, 0.5, 54);
}

/* One that takes x^y anywhere in the format's range. */
static double exponent_for(uint64_t *seed, double x, int range)
{
    const double rough_log2 =
        fabs(x) > 0.5 && fabs(x) < 2 ? 2 * M_LOG2E * (fabs(x) - 1) / (fabs(x) + 1) : logb(x) + 0.5;
    const double y = random_unit(seed) * 1.05 * range / rough_log2;
    return x < 0 ? rint(y) : y;
}

void draw_operands(uint64_t *seed, const char *function, real_format format, double *x, double *y)
{
    const int range = format == FLOAT ? 150 : 1075, kind = (int)random_in(seed, 0, 3);
    *x = kind == 0 ? of_size(seed, -range, range) : kind == 1 ? of_size(seed, -8, 10) : weak_place(seed, function);
    *x = rounded_to(format, *x);
    const int partner = (int)random_in(seed, 0, 3);
    if (partner == 0)
        *y = random_in(seed, 0, 1) ? of_size(seed, -range, range) : of_size(seed, -3, 3);
    else if (is_one_of(function, " pow "))
        *y = exponent_for(seed, *x, range);
    else if (is_one_of(function, " fmod ") && partner > 1)
        *y = *x / near_multiple(seed, 1, 60);
    else
        *y = partner == 1 ? *x * of_size(seed, -4, 3) : near(seed, ldexp(*x, (int)random_in(seed, -1, 1)));
    *y = rounded_to(format, *y);
}

/* As near as the format allows, or somewhat further. */
static void draw_near_unit_circle(uint64_t *seed, real_format format, double *x, double *y)
{
    const double side = random_in(seed, 0, 1) ? random_unit(seed) : 1 - fabs(of_size(seed, -56, -2));
    *x = rounded_to(format, side);
    *y = sqrt(fma(-*x, *x, 1));
    *y = random_in(seed, 0, 1) ? *y : near(seed, *y);
}

void draw_complex_operand(uint64_t *seed, const char *function, real_format format, double *x, double *y)
{
    const int range = format == FLOAT ? 150 : 1075, top = format == FLOAT ? 127 : 1023;
    const int kind = (int)random_in(seed, 0, 3);
    if (is_one_of(function, " exp ")) {
        double unused;
        draw_operands(seed, "sin", format, y, &unused);
        *x = kind == 0 ? of_size(seed, -8, 3) : random_unit(seed) * M_LN2 * (kind == 1 ? range : 2 * range);
    } else if (kind == 0) {
        draw_near_unit_circle(seed, format, x, y);
    } else if (kind == 1) {
        const int least = random_in(seed, 0, 1) ? top - 2 : -range, most = least > 0 ? top : -top;
        *x = of_size(seed, least, most);
        *y = of_size(seed, least, most);
    } else {
        draw_operands(seed, "hypot", format, x, y);
    }
    const double most = format == FLOAT ? FLT_MAX : DBL_MAX;
    *x = rounded_to(format, fmax(-most, fmin(*x, most)));
    *y = rounded_to(format, fmax(-most, fmin(*y, most)));
}

/* The statements take the vectors x and y, and leave their results in them. The second result may be NULL. */
static void apply_statements(vecblas_handle on, const char *statements, real_format format, int64_t n, const double *x,
                             const double *y, double *first, double *second)
{
    const size_t size = (size_t)format_bytes(format);
    char text[128], *here = malloc(2 * n * size), *there;
    for (int64_t i = 0; i < n; i++) {
        write_real(format, here, i, x[i]);
        write_real(format, here, n + i, y[i]);
    }
    snprintf(text, sizeof text, "%s x[], y[]; %s", format_names[format], statements);
    ok(vecblas_malloc(on, (void **)&there, 2 * n * size));
    ok(vecblas_set_vector(on, 2 * n, size, here, 1, there, 1));
    ok(run_text(on, text, n, ARGS({there, 1}, {there + n * size, 1})));
    ok(vecblas_get_vector(on, second ? 2 * n : n, size, there, 1, here, 1));
    for (int64_t i = 0; i < n; i++)
        first[i] = read_real(format, here, i);
    for (int64_t i = 0; i < n && second; i++)
        second[i] = read_real(format, here, n + i);
    ok(vecblas_free(on, there));
    free(here);
}

void apply_function(vecblas_handle on, const char *function, real_format format, int64_t n, const double *x,
                    const double *y, double *results)
{
    char text[64];
    snprintf(text, sizeof text, "x = %s(x%s);", function, is_one_of(function, " pow atan2 hypot fmod ") ? ", y" : "");
    apply_statements(on, text, format, n, x, y, results, NULL);
}

void apply_complex_function(vecblas_handle on, const char *function, real_format format, int64_t n, const double *x,
                            const double *y, double *re, double *im)
{
    char text[64];
    snprintf(text, sizeof text, "w = %s(complex(x, y)); x = real(w); y = imag(w);", function);
    apply_statements(on, text, format, n, x, y, re, im);
}

uint64_t digest_of(int64_t n, const double *x)
{
    uint64_t digest = 1;
    for (int64_t i = 0; i < n; i++) {
        uint64_t bits = 1;
        if (!isnan(x[i]))
            memcpy(&bits, &x[i], sizeof bits);
        digest = (digest ^ bits ^ digest >> 29) * 0x100000001b3;
    }
    return digest;
}
