#include "oracle.h"

#include <math.h>
#include <string.h>

/* An element of any type. Arithmetic on it rounds to `type`. */
typedef struct {
    double re, im;
} number;

static double mul(char type, double a, double b) { return is_single(type) ? (float)a * (float)b : a * b; }
static double quotient(char type, double a, double b) { return is_single(type) ? (float)a / (float)b : a / b; }
static double largest(char type) { return is_single(type) ? FLT_MAX : DBL_MAX; }
static double epsilon(char type) { return is_single(type) ? FLT_EPSILON : DBL_EPSILON; }
static bool is_nought(number x) { return x.re == 0 && x.im == 0; }
static quad magnitude(quad x) { return x < 0 ? -x : x; }

static double fused(char type, double a, double b, double c)
{
    return is_single(type) ? fmaf((float)a, (float)b, (float)c) : fma(a, b, c);
}

static number get(char type, const void *at, int reals)
{
    return (number){get_real(type, at, 0), reals == 2 ? get_real(type, at, 1) : 0};
}

static void put(char type, void *at, number x)
{
    set_real(type, at, 0, x.re);
    if (parts_of(type) == 2)
        set_real(type, at, 1, x.im);
}

static number product(char type, bool a_is_real, number a, number x)
{
    if (a_is_real)
        return (number){mul(type, a.re, x.re), mul(type, a.re, x.im)};
    return (number){fused(type, a.re, x.re, -mul(type, a.im, x.im)), fused(type, a.re, x.im, mul(type, a.im, x.re))};
}

static number product_plus(char type, bool a_is_real, number a, number x, number y)
{
    y = (number){fused(type, a.re, x.re, y.re), fused(type, a.re, x.im, y.im)};
    return a_is_real ? y : (number){fused(type, -a.im, x.im, y.re), fused(type, a.im, x.re, y.im)};
}

static number divided(char type, bool y_is_real, number x, number y)
{
    if (y_is_real)
        return (number){quotient(type, x.re, y.re), quotient(type, x.im, y.re)};
    const quad a = x.re, b = x.im, c = y.re, d = y.im, square = c * c + d * d;
    return (number){(double)((a * c + b * d) / square), (double)((b * c - a * d) / square)};
}

static double clamped(const routine_row *r, double x, double divisor)
{
    const double max = largest(r->type), q = quotient(r->type, x, divisor);
    if (r->kind == SATURATE)
        return isinf(q) ? copysign(max, q) : q;
    if (fabs(divisor) < epsilon(r->type))
        return x == 0 ? 0 : x > 0 ? max : -max;
    return fabs(x) > max / 2 ? copysign(max, x) : q;
}

static void modified_rotation(char type, const void *param, void *x, void *y)
{
    const double flag = get_real(scalar_type(type), param, 0), u = get_real(type, x, 0), v = get_real(type, y, 0);
    double h[4]; /* by columns */
    for (int i = 0; i < 4; i++)
        h[i] = get_real(scalar_type(type), param, i + 1);
    if (flag == -2)
        return;
    if (flag == 0)
        h[0] = h[3] = 1;
    if (flag == 1) {
        h[1] = -1;
        h[2] = 1;
    }
    set_real(type, x, 0, fused(type, h[0], u, mul(type, h[2], v)));
    set_real(type, y, 0, fused(type, h[1], u, mul(type, h[3], v)));
}

static number linear_combination(char type, number alpha, const void *x, number beta, const void *y)
{
    const int parts = parts_of(type);
    const number second = is_nought(beta) ? (number){0, 0} : product(type, parts == 1, beta, get(type, y, parts));
    if (is_nought(alpha))
        return second;
    if (is_nought(beta))
        return product(type, parts == 1, alpha, get(type, x, parts));
    return product_plus(type, parts == 1, alpha, get(type, x, parts), second);
}

static void update(const routine_row *r, void *const *k, char *x, char *y, char *w)
{
    const char t = r->type;
    const int parts = parts_of(t), scalars = traits[r->kind].scalars;
    const size_t size = element_size(t);
    const bool real = parts == 1 || r->real_scalar;
    const number alpha = scalars > 0 ? get(scalar_type(t), k[0], scalar_reals(r, 0)) : (number){0};
    const number beta = scalars > 1 ? get(scalar_type(t), k[1], scalar_reals(r, 1)) : (number){0};
    const number u = get(t, x, parts), v = y ? get(t, y, parts) : (number){0};
    char held[16];

    switch (r->kind) {
    case SWAP:
        memcpy(held, x, size);
        memmove(x, y, size);
        memcpy(y, held, size);
        break;
    case COPY: memmove(y, x, size); break;
    case FILL:
        if (is_sixteen(t))
            put(t, x, alpha);
        else
            memcpy(x, k[0], size);
        break;
    case SCAL:
        if (real || alpha.re != 1 || alpha.im != 0)
            put(t, x, product(t, real, alpha, u));
        break;
    case AXPY:
    case AXPY_DOT:
        if (!is_nought(alpha))
            put(t, y, product_plus(t, real, alpha, u, v));
        break;
    case ROT:
        put(t, y, product_plus(t, true, alpha, v, product(t, real, (number){-beta.re, beta.im}, u)));
        put(t, x, product_plus(t, true, alpha, u, product(t, real, beta, v)));
        break;
    case ROTM: modified_rotation(t, k[0], x, y); break;
    case DIV: put(t, x, divided(t, real, u, alpha)); break;
    case SATURATE:
    case THRESHOLD: set_real(t, x, 0, clamped(r, u.re, alpha.re)); break;
    case AXPBY: put(t, y, linear_combination(t, alpha, x, beta, y)); break;
    case WAXPBY: put(t, w, linear_combination(t, alpha, x, beta, y)); break;
    case VMUL: put(t, w, product(t, real, u, v)); break;
    case VDIV: put(t, w, divided(t, real, u, v)); break;
    default: break;
    }
}

bool sums_are_exact;

static void add(true_result *sum, int part, double x, double y)
{
    const quad term = (quad)x * y;
    if (sums_are_exact)
        big_add(&sum->exact[part], x, y, 0);
    sum->part[part] += term;
    sum->mass[part] += magnitude(term);
}

static void add_product(true_result *sum, int parts, number x, number y)
{
    add(sum, 0, x.re, y.re);
    if (parts == 2) {
        add(sum, 0, -x.im, y.im);
        add(sum, 1, x.re, y.im);
        add(sum, 1, x.im, y.re);
    }
}

static void accumulate(const routine_row *r, true_result *sum, int64_t i, const char *x, const char *y, const char *w)
{
    const char t = r->type;
    const int parts = parts_of(t);
    const number u = get(t, r->kind == AXPY_DOT ? w : x, parts);
    const double size = is_single(t) ? fabsf((float)u.re) + fabsf((float)u.im) : fabs(u.re) + fabs(u.im);
    switch (r->kind) {
    case DOT: add_product(sum, parts, u, get(t, y, parts)); break;
    case DOTC:
    case AXPY_DOT: add_product(sum, parts, (number){u.re, -u.im}, get(t, y, parts)); break;
    case NRM2:
    case ASUM:
        add(sum, 0, fabs(u.re), r->kind == NRM2 ? fabs(u.re) : 1);
        add(sum, 0, fabs(u.im), r->kind == NRM2 ? fabs(u.im) : 1);
        break;
    case SUM:
        add(sum, 0, u.re, 1);
        add(sum, 1, u.im, 1);
        break;
    case AMAX:
        if (isnan(size) || size > sum->part[0])
            sum->part[0] = size;
        break;
    default:
        if (!isnan(size) && (sum->index == 0 || (r->kind == IAMAX ? size > sum->part[0] : size < sum->part[0]))) {
            sum->part[0] = size;
            sum->index = i + 1;
        }
    }
}

true_result oracle(const routine_row *r, const arguments *a, int64_t member)
{
    const kind_traits *kind = &traits[r->kind];
    true_result sum = {{0}};
    if (a->n <= 0 || (kind->positive_stride && !a->batch && a->inc[0] <= 0))
        return sum;
    for (int64_t i = 0; i < a->n; i++) {
        char *at[3] = {NULL};
        for (int v = 0; v < kind->vectors; v++)
            at[v] = (char *)a->v[v] + (member * a->dist[v] + place_of(i, a->n, a->inc[v])) * element_size(r->type);
        if (kind->writes)
            update(r, a->k, at[0], at[1], at[2]);
        if (is_reduction(r))
            accumulate(r, &sum, i, at[0], at[1], at[2]);
    }
    if (r->kind == NRM2)
        sum.part[0] = sum.mass[0] = sqrtl((long double)sum.part[0]);
    if (sum.index == 0)
        sum.index = 1;
    return sum;
}

bool result_is_right(const routine_row *r, int64_t n, true_result truth, const void *result)
{
    if (gives_index(r))
        return *(const int64_t *)result == truth.index;

    /* The manual's bound. The 1.002 is for the oracle's own square root. */
    const bool single = is_single(r->type), sums = r->kind != NRM2 && r->kind != AMAX;
    const quad u = epsilon(r->type) / 2, depth = 64 + (double)n / 65536, tiny = single ? FLT_TRUE_MIN : DBL_TRUE_MIN;
    for (int part = 0; part < result_size(r) / real_size(scalar_type(r->type)); part++) {
        const double got = get_real(scalar_type(r->type), result, part);
        if (sums_are_exact && r->kind != AMAX) {
            if (!big_rounds_to(&truth.exact[part], r->kind == NRM2, single ? FLOAT : DOUBLE, got))
                return false;
            continue;
        }
        const quad exact = truth.part[part], mass = truth.mass[part];
        const quad slack = (single ? depth * DBL_EPSILON / 2 : depth * depth * u * u) * mass +
                           tiny * (single || !sums || n < 1 ? 1 : 2 * n);
        const double rounded = single ? (float)exact : (double)exact;
        /* A double sum has twice the precision but the same range, so its terms may overflow on the way. */
        const bool overflowed = !single && sums && !isfinite(got) && r->kind != ASUM && !(mass <= DBL_MAX) &&
                                (isfinite((long double)exact) || isnan(got));
        if (overflowed || (isnan(rounded) && isnan(got)) || got == rounded)
            continue;
        if (!isfinite(got) || !isfinite(rounded) || !(magnitude(got - exact) <= 1.002 * u * magnitude(exact) + slack))
            return false;
    }
    return true;
}
