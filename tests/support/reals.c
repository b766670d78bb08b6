#include "reals.h"

#include <math.h>

const char *const format_names[FORMATS] = {"half", "bfloat16", "float", "double", "bool", "uint8", "int32", "int64"};

static int fraction_bits(real_format f) { return f == HALF ? 10 : 7; }
static int bias_of(real_format f) { return f == HALF ? 15 : 127; }
static int exponent_of(real_format f, double x)
{
    return x == 0 || ilogb(x) < 1 - bias_of(f) ? 1 - bias_of(f) : ilogb(x);
}

static double rounded_to_integer(real_format f, double x)
{
    const double near = nearbyint(x) + 0, end = f == UINT8 ? 256 : ldexp(1, 8 * format_bytes(f) - 1);
    return near >= (f == UINT8 ? 0 : -end) && near < end ? near : 0;
}

double rounded_to(real_format f, double x)
{
    if (f >= BOOL)
        return f == BOOL ? x != 0 : rounded_to_integer(f, x);
    if (f >= FLOAT || !isfinite(x))
        return f == FLOAT ? (float)x : x;
    const int last_place = exponent_of(f, x) - fraction_bits(f);
    const double near = ldexp(nearbyint(ldexp(x, -last_place)), last_place);
    return fabs(near) >= ldexp(2, bias_of(f)) ? copysign(INFINITY, x) : near;
}

double read_real(real_format f, const void *array, int64_t i)
{
    if (f == BOOL || f == UINT8)
        return ((const uint8_t *)array)[i];
    if (f == INT32 || f == INT64)
        return f == INT32 ? ((const int32_t *)array)[i] : (double)((const int64_t *)array)[i];
    if (f >= FLOAT)
        return f == FLOAT ? ((const float *)array)[i] : ((const double *)array)[i];
    const int bits = ((const uint16_t *)array)[i], one = 1 << fraction_bits(f);
    const int field = (bits & 0x7fff) / one, fraction = bits % one;
    const double size = field == 2 * bias_of(f) + 1
                            ? (fraction ? NAN : INFINITY)
                            : ldexp(field ? one + fraction : fraction, field + !field - bias_of(f) - fraction_bits(f));
    return bits >> 15 ? -size : size;
}

void write_real(real_format f, void *array, int64_t i, double x)
{
    if (f == BOOL || f == UINT8) {
        ((uint8_t *)array)[i] = (uint8_t)rounded_to(f, x);
    } else if (f == INT32) {
        ((int32_t *)array)[i] = (int32_t)rounded_to(f, x);
    } else if (f == INT64) {
        ((int64_t *)array)[i] = (int64_t)rounded_to(f, x);
    } else if (f == DOUBLE) {
        ((double *)array)[i] = x;
    } else if (f == FLOAT) {
        ((float *)array)[i] = (float)x;
    } else {
        const double size = fabs(rounded_to(f, x));
        const int one = 1 << fraction_bits(f), exponent = isfinite(size) ? exponent_of(f, size) : bias_of(f) + 1;
        const int whole = isfinite(size) ? (int)ldexp(size, fraction_bits(f) - exponent) : isnan(x) ? one + 1 : one;
        ((uint16_t *)array)[i] = (uint16_t)((signbit(x) ? 0x8000 : 0) + (exponent + bias_of(f) - 1) * one + whole);
    }
}

bool same_real(double a, double b) { return isnan(a) ? isnan(b) : a == b && !signbit(a) == !signbit(b); }
