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

void apply_function(vecblas_handle on, const char *function, real_format format, int64_t n, const double *x,
                    const double *y, double *results)
{
    const size_t size = (size_t)format_bytes(format);
    char text[64], *here = malloc(2 * n * size), *there;
    for (int64_t i = 0; i < n; i++) {
        write_real(format, here, i, x[i]);
        write_real(format, here, n + i, y[i]);
    }
    snprintf(text, sizeof text, "%s x[], y[]; x = %s(x%s);", format_names[format], function,
             is_one_of(function, " pow atan2 hypot fmod ") ? ", y" : "");
    ok(vecblas_malloc(on, (void **)&there, 2 * n * size));
    ok(vecblas_set_vector(on, 2 * n, size, here, 1, there, 1));
    ok(run_text(on, text, n, ARGS({there, 1}, {there + n * size, 1})));
    ok(vecblas_get_vector(on, n, size, there, 1, here, 1));
    for (int64_t i = 0; i < n; i++)
        results[i] = read_real(format, here, i);
    ok(vecblas_free(on, there));
    free(here);
}
