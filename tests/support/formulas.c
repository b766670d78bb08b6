/* A formula is grown as trees, which are printed and evaluated a whole vector at a time. Its sums are formed in big
 * integers. A case is grown afresh if the manual leaves a sum's last bit open, so every output is known to the bit.
 * The manual does not give the bits of a function such as exp, or of a complex quotient. Those come from the plainest
 * call that has them, which other tests judge. Nothing else is owed to the library. */
#include "formulas.h"

#include "functions.h"
#include "oracle.h"

#include <limits.h>

/* clang-format off */
typedef enum {
    NAME, NUMBER, CHOOSE, OR, AND, EQ, NE, LT, LE, GT, GE, PLUS, MINUS, TIMES, OVER, NEGATE, NOT,
    ABS, SQRT, FMA, MIN, MAX, COPYSIGN, SIGN, ISINF, ISNAN, ISFINITE, FLOOR, CEIL, RINT, INDEX, LENGTH,
    EXP, EXPM1, LOG, LOG1P, POW, SIN, COS, TANH, ATAN2,
    TRUNC, FMOD, LOG2, LOG10, TAN, ASIN, ACOS, ATAN, SINH, COSH, ERF, ERFC, HYPOT, JOIN, CONJ, REAL, IMAG,
    TOTAL, PRODUCT, PRODUCT_U, PRODUCT_C, NORM, MINVAL, MAXVAL, ARGMIN, ARGMAX, COUNT, NODE_KINDS
} node_kind;

/* What a complex operand does to the result. */
typedef enum { FORBIDDEN, GIVES_REAL, GIVES_COMPLEX } complex_rule;

static const struct {
    const char *spelling;
    int operands, precedence;
    complex_rule rule;
} kinds[NODE_KINDS] = {
    {"", 0, 9}, {"", 0, 9}, {"?", 3, 1, GIVES_COMPLEX}, {"||", 2, 2}, {"&&", 2, 3}, {"==", 2, 4, GIVES_REAL},
    {"!=", 2, 4, GIVES_REAL}, {"<", 2, 5}, {"<=", 2, 5}, {">", 2, 5}, {">=", 2, 5}, {"+", 2, 6, GIVES_COMPLEX},
    {"-", 2, 6, GIVES_COMPLEX}, {"*", 2, 7, GIVES_COMPLEX}, {"/", 2, 7, GIVES_COMPLEX}, {"-", 1, 8, GIVES_COMPLEX},
    {"!", 1, 8}, {"abs", 1, 9, GIVES_REAL}, {"sqrt", 1, 9, GIVES_COMPLEX}, {"fma", 3, 9}, {"min", 2, 9},
    {"max", 2, 9}, {"copysign", 2, 9}, {"sign", 1, 9}, {"isinf", 1, 9, GIVES_REAL},
    {"isnan", 1, 9, GIVES_REAL}, {"isfinite", 1, 9, GIVES_REAL}, {"floor", 1, 9}, {"ceil", 1, 9},
    {"rint", 1, 9}, {"index", 0, 9}, {"length", 0, 9}, {"exp", 1, 9, GIVES_COMPLEX}, {"expm1", 1, 9},
    {"log", 1, 9, GIVES_COMPLEX},
    {"log1p", 1, 9}, {"pow", 2, 9}, {"sin", 1, 9}, {"cos", 1, 9}, {"tanh", 1, 9}, {"atan2", 2, 9},
    {"trunc", 1, 9}, {"fmod", 2, 9}, {"log2", 1, 9}, {"log10", 1, 9}, {"tan", 1, 9}, {"asin", 1, 9}, {"acos", 1, 9},
    {"atan", 1, 9}, {"sinh", 1, 9}, {"cosh", 1, 9}, {"erf", 1, 9}, {"erfc", 1, 9}, {"hypot", 2, 9},
    {"complex", 2, 9}, {"conj", 1, 9, GIVES_COMPLEX}, {"real", 1, 9, GIVES_REAL}, {"imag", 1, 9, GIVES_REAL},
    {"sum", 1, 9, GIVES_COMPLEX}, {"dot", 2, 9}, {"dotu", 2, 9, GIVES_COMPLEX}, {"dotc", 2, 9, GIVES_COMPLEX},
    {"nrm2", 1, 9, GIVES_REAL}, {"minval", 1, 9}, {"maxval", 1, 9}, {"argmin", 1, 9}, {"argmax", 1, 9},
    {"count", 1, 9, GIVES_REAL},
};
/* clang-format on */

enum { TEMPORARIES = 6, NAMES = MOST_ARGUMENTS + TEMPORARIES, NODES = 512 };

typedef struct node {
    node_kind kind;
    struct node *of[3];
    int name;
    double number;
    bool is_vector, is_complex;
    int earliest; /* the first pass that can know it */
} node;

typedef struct {
    bool exists, is_vector, is_complex, is_used;
    bool is_result; /* an int64 that is to be assigned */
    int earliest;
    int first_written; /* the pass, or INT_MAX */

    /* For a vector temporary: the set of arguments that it is made from, and the last pass that still has them. */
    unsigned inputs;
    int lasts_to;
    double *now;
} variable;

typedef struct {
    uint64_t *seed;
    formula_case *c;
    vecblas_handle host;
    real_format arithmetic;
    bool leans_narrow;
    variable names[NAMES];
    int pass, reached, reductions[16], target, operations;
    node nodes[NODES];
    int node_count;
    bool has_complex, has_functions, has_integers, has_16_bits, has_open_sum;
} grower;

static bool chance(grower *g, int percent) { return random_in(g->seed, 0, 99) < percent; }
static int later(int a, int b) { return a > b ? a : b; }

static node *new_node(grower *g, node_kind kind)
{
    assert_true(g->node_count < NODES);
    g->nodes[g->node_count] = (node){kind};
    return &g->nodes[g->node_count++];
}

static node *name_node(grower *g, int name)
{
    node *e = new_node(g, NAME);
    *e = (node){NAME, .name = name, .is_vector = g->names[name].is_vector, g->names[name].is_complex,
                g->names[name].earliest};
    return e;
}

static node *leaf(grower *g, bool vectors)
{
    const int name = (int)random_in(g->seed, 0, NAMES - 1), other = (int)random_in(g->seed, 0, g->c->count - 1);
    EACH_OF(int, i, name, other) {
        const variable *v = &g->names[i];
        if (v->exists && (vectors || !v->is_vector) && !(v->is_result && g->has_16_bits) && chance(g, 85))
            return name_node(g, i);
    }
    node *e = new_node(g, NUMBER);
    e->number =
        chance(g, 40) ? (double)random_in(g->seed, 0, 3) : rounded_to(g->arithmetic, 2 * fabs(random_unit(g->seed)));
    e->number = chance(g, 1) ? NAN : e->number;
    return e;
}

static node *join(grower *g, node_kind kind, node *a, node *b, node *c);

static node *made_real(grower *g, node *e)
{
    return e->is_complex ? join(g, chance(g, 20) ? ABS : (node_kind)random_in(g->seed, REAL, IMAG), e, NULL, NULL) : e;
}

static node *join(grower *g, node_kind kind, node *a, node *b, node *c)
{
    node *e = new_node(g, kind);
    *e = (node){kind, {a, b, c}, .is_vector = kind == INDEX, kind == JOIN};
    for (int i = 0; i < kinds[kind].operands; i++) {
        if (kinds[kind].rule == FORBIDDEN || (kind == CHOOSE && i == 0))
            e->of[i] = made_real(g, e->of[i]);
        e->is_complex |= e->of[i]->is_complex && kinds[kind].rule == GIVES_COMPLEX;
        e->is_vector |= e->of[i]->is_vector;
        e->earliest = later(e->earliest, e->of[i]->earliest);
    }
    if (kind >= TOTAL) {
        e->is_vector = false;
        e->earliest = later(e->earliest, g->pass) + 1;
    }
    return e;
}

static node_kind random_kind(grower *g, bool vectors)
{
    if (g->leans_narrow && chance(g, 50))
        return (node_kind)(chance(g, 85) ? random_in(g->seed, CHOOSE, GE) : chance(g, 50) ? NOT : ISFINITE);
    if (g->has_functions && chance(g, 25)) {
        const node_kind kind = (node_kind)random_in(g->seed, FLOOR, HYPOT);
        return kind == INDEX && !vectors ? LENGTH : kind;
    }
    if (g->has_complex && chance(g, 20))
        return (node_kind)(chance(g, 25) ? OVER : random_in(g->seed, JOIN, IMAG));
    if (chance(g, 55))
        return (node_kind)random_in(g->seed, PLUS, TIMES);
    return (node_kind)(chance(g, vectors ? 10 : 60) ? random_in(g->seed, TOTAL, COUNT)
                                                    : random_in(g->seed, CHOOSE, ISFINITE));
}

/* The first argument is a vector. */
static node *grow(grower *g, int depth, bool vectors)
{
    if (depth == 0 || chance(g, 15))
        return leaf(g, vectors);
    const node_kind kind = random_kind(g, vectors);
    node *of[3] = {NULL};
    for (int i = 0; i < kinds[kind].operands; i++)
        of[i] = grow(g, depth - 1, vectors || kind >= TOTAL);
    if (kind >= TOTAL && !of[0]->is_vector)
        of[0] = join(g, PLUS, of[0], name_node(g, 0), NULL);
    if ((kind == SQRT || kind == LOG || kind == LOG1P || kind == LOG2 || kind == LOG10 || kind == POW) &&
        chance(g, of[0]->is_complex ? 20 : 90))
        of[0] = join(g, ABS, of[0], NULL, NULL);
    node *e = join(g, kind, of[0], of[1], of[2]);
    /* A long call is refused if 16 bits get a place or a count, unless it has been scaled. */
    return kind >= ARGMIN && g->has_16_bits ? join(g, TIMES, e, leaf(g, false), NULL) : e;
}

static int pass_of(const grower *g, const node *e)
{
    return e->kind >= TOTAL ? e->earliest - 1 : later(g->pass, e->earliest);
}

/* Counts its reductions as it goes. */
static bool is_allowed(const grower *g, const node *e, int pass, int *reductions)
{
    if (e->kind == NAME && e->name < g->c->count && g->c->arguments[e->name].same_as != e->name)
        return pass <= g->names[g->c->arguments[e->name].same_as].first_written;
    if (e->kind == NAME)
        return e->name < MOST_ARGUMENTS || !e->is_vector || pass <= g->names[e->name].lasts_to;
    pass = e->kind >= TOTAL ? pass_of(g, e) : pass;
    bool allowed = e->kind < TOTAL || (pass < 8 && (reductions[pass] += 1 + e->is_complex) <= 16);
    for (int i = 0; i < kinds[e->kind].operands; i++)
        allowed = allowed && is_allowed(g, e->of[i], pass, reductions);
    return allowed;
}

static bool is_relation(const node *e) { return e->kind >= LT && e->kind <= GE; }

/* Comparisons may not be chained, but two relations may be asked to agree. */
static bool encloses_comparisons(const node *e)
{
    const bool is_equality = e->kind == EQ || e->kind == NE;
    return is_relation(e) || (is_equality && !(is_relation(e->of[0]) && is_relation(e->of[1])));
}

static void print(grower *g, const node *e, int least)
{
    formula_case *c = g->c;
    const int precedence = kinds[e->kind].precedence;
    const bool bracketed = precedence < least || chance(g, 3);
    const char *spelling = kinds[e->kind].spelling;
    APPEND(c->text, bracketed ? "(" : "");
    g->operations += e->kind > NUMBER;
    if (e->kind == NAME) {
        APPEND(c->text, "v%d", e->name);
        g->names[e->name].is_used |= e->name != g->target;
    } else if (e->kind == NUMBER) {
        APPEND(c->text, isnan(e->number) ? "NAN" : chance(g, 30) ? "%a" : "%.17g", e->number);
    } else if (precedence == 9) {
        APPEND(c->text, "%s(", spelling);
        for (int i = 0; i < kinds[e->kind].operands; i++) {
            APPEND(c->text, i ? ", " : "");
            print(g, e->of[i], 0);
        }
        APPEND(c->text, ")");
    } else if (kinds[e->kind].operands == 1) {
        APPEND(c->text, " %s", spelling);
        print(g, e->of[0], precedence);
    } else if (encloses_comparisons(e)) {
        print(g, e->of[0], kinds[PLUS].precedence);
        APPEND(c->text, " %s ", spelling);
        print(g, e->of[1], kinds[PLUS].precedence);
    } else {
        print(g, e->of[0], precedence + (e->kind == CHOOSE));
        APPEND(c->text, " %s ", spelling);
        print(g, e->of[1], e->kind == CHOOSE ? 0 : precedence + 1);
        if (e->kind == CHOOSE) {
            APPEND(c->text, " : ");
            print(g, e->of[2], precedence);
        }
    }
    APPEND(c->text, bracketed ? ")" : "");
}

static double least_of(double a, double b)
{
    return isnan(a) || isnan(b) ? NAN : a == b ? (signbit(a) ? a : b) : fmin(a, b);
}

/* Rounding the double result of any of these to float gives the float result, but for fma's. */
static double value_of(node_kind kind, bool single, double a, double b, double c)
{
    switch (kind) {
    case CHOOSE: return a != 0 ? b : c;
    case OR: return a != 0 || b != 0;
    case AND: return a != 0 && b != 0;
    case EQ: return a == b;
    case NE: return a != b;
    case LT: return a < b;
    case LE: return a <= b;
    case GT: return a > b;
    case GE: return a >= b;
    case PLUS: return a + b;
    case MINUS: return a - b;
    case TIMES: return a * b;
    case OVER: return a / b;
    case NEGATE: return -a;
    case NOT: return a == 0;
    case ABS: return fabs(a);
    case SQRT: return sqrt(a);
    case FMA: return single ? fmaf((float)a, (float)b, (float)c) : fma(a, b, c);
    case MIN: return least_of(a, b);
    case MAX: return -least_of(-a, -b);
    case COPYSIGN: return copysign(a, isnan(b) ? 1 : b);
    case SIGN: return isnan(a) ? a : (a > 0) - (a < 0);
    case ISINF: return isinf(a) != 0;
    case ISNAN: return isnan(a) != 0;
    case FLOOR: return floor(a);
    case CEIL: return ceil(a);
    case RINT: return rint(a);
    case REAL:
    case CONJ: return a;
    case IMAG: return 0;
    default: return isfinite(a) != 0;
    }
}

static double extreme_of(node_kind kind, const double *x, int64_t n)
{
    const double sign = kind == MINVAL ? 1 : -1;
    double least = INFINITY;
    for (int64_t i = 0; i < n; i++)
        least = least_of(least, sign * x[i]);
    return sign * least;
}

/* Of the first NaN, or else of the first that equals the extreme. */
static double place_of_extreme(node_kind kind, const double *x, int64_t n)
{
    const double extreme = extreme_of(kind == ARGMIN ? MINVAL : MAXVAL, x, n);
    for (int64_t i = 0; i < n; i++)
        if (isnan(x[i]) || x[i] == extreme)
            return (double)i;
    return -1;
}

/* The value of the lowest bit that is set. */
static long double lowest_bit(double x)
{
    int exponent;
    const uint64_t digits = (uint64_t)(fabs(frexp(x, &exponent)) * 0x1p53);
    return ldexpl((long double)(digits & -digits), exponent - 53);
}

/* Whether every product and partial sum, in any order, fits twice the working precision. Ties then go to even. */
static bool adds_exactly(real_format format, const double *x, const double *y, int64_t n, long double magnitude)
{
    const long double finest = format == FLOAT ? magnitude * 0x1p-52L : fmaxl(magnitude * 0x1p-96L, DBL_TRUE_MIN);
    for (int64_t i = 0; i < n; i++) {
        const double factor = y ? y[i] : 1;
        if (x[i] != 0 && factor != 0 && lowest_bit(x[i]) * lowest_bit(factor) < finest)
            return false;
    }
    return true;
}

/* Whether all that lies within `error` of the sum rounds to `nearest` too. */
static bool is_clear_of_ties(const big_sum *sum, bool root, real_format format, long double error, double nearest)
{
    int scale;
    const double fraction = (double)frexpl(fmaxl(error, 0x1p-2160L), &scale); /* a big_sum holds little less */
    big_sum low = *sum, high = *sum;
    big_add(&low, -fraction, 1, scale);
    big_add(&high, fraction, 1, scale);
    return big_rounds_to(&low, root, format, nearest) && big_rounds_to(&high, root, format, nearest);
}

/* Whether an ordered sum must give `nearest`. It is rounded once, from within the bound of docs/numbers.md. */
static bool is_settled(const big_sum *sum, node_kind kind, real_format format, const double *x, const double *y,
                       int64_t n, double nearest)
{
    long double magnitude = 0; /* of the finite terms */
    for (int64_t i = 0; i < n; i++) {
        const long double size = fabsl((long double)x[i] * (y ? y[i] : 1));
        magnitude += size < INFINITY ? size : 0;
    }
    const bool may_overflow = kind != NORM && magnitude > DBL_MAX / 2;
    if (may_overflow)
        return isnan(nearest);
    if (sum->not_finite != 0 || magnitude == 0)
        return true;
    if (kind == NORM && format == DOUBLE && nearest < DBL_MIN) /* the bound does not hold where it underflows */
        return false;
    const long double chain = 64 + (long double)n / 65536;
    const long double underflow = kind == PRODUCT ? (long double)n * DBL_TRUE_MIN : 0;
    const long double error =
        format == FLOAT ? chain * 0x1p-53L * magnitude : chain * chain * 0x1p-106L * magnitude + underflow;
    return is_clear_of_ties(sum, kind == NORM, format, error, nearest) ||
           (kind != NORM && adds_exactly(format, x, y, n, magnitude));
}

static double reduced(grower *g, node_kind kind, const double *x, const double *y, int64_t n)
{
    if (kind >= MINVAL)
        return kind >= ARGMIN ? place_of_extreme(kind, x, n) : extreme_of(kind, x, n);
    const double *factors = kind == NORM ? x : y;
    big_sum sum = {0};
    for (int64_t i = 0; i < n; i++)
        big_add(&sum, x[i], factors ? factors[i] : 1, 0);
    const double nearest = big_nearest(&sum, kind == NORM, g->arithmetic);
    if (!sums_are_exact && !is_settled(&sum, kind, g->arithmetic, x, factors, n, nearest))
        g->has_open_sum = true;
    return nearest;
}

/* A value has n + 1 real components, and then as many imaginary ones, which for a real are zeros. A scalar is repeated.
 */
static int64_t im_at(const grower *g) { return g->c->n + 1; }

/* One component of a sum of products: that of x with `of_x`, and of x's imaginary parts, times `sign`, with `of_im`. */
static double reduced_pair(grower *g, node_kind kind, const double *x, double sign, const double *of_x,
                           const double *of_im)
{
    const int64_t n = g->c->n;
    double *terms = calloc(4 * n + 1, sizeof *terms), *factors = terms + 2 * n;
    int64_t count = 0;
    for (int64_t i = 0; i < n && of_x; i++, count++) {
        terms[count] = x[i];
        factors[count] = of_x[i];
    }
    for (int64_t i = 0; i < n && of_im; i++, count++) {
        terms[count] = sign * x[im_at(g) + i];
        factors[count] = of_im[i];
    }
    const double total = reduced(g, kind, terms, factors, count);
    free(terms);
    return total;
}

/* A real operand has no imaginary terms, and not even zeros. */
static void reduce(grower *g, const node *e, double *const *of, double *out)
{
    const double *x = of[0], *y = of[1], *x_im = e->of[0]->is_complex ? x + im_at(g) : NULL;
    if (e->kind == PRODUCT_U || e->kind == PRODUCT_C) {
        const double *y_im = e->of[1]->is_complex ? y + im_at(g) : NULL, sign = e->kind == PRODUCT_C ? -1 : 1;
        out[0] = reduced_pair(g, PRODUCT, x, -sign, y, x_im ? y_im : NULL);
        out[im_at(g)] = reduced_pair(g, PRODUCT, x, sign, y_im, x_im ? y : NULL);
    } else if (e->kind == COUNT) {
        for (int64_t i = 0; i < g->c->n; i++)
            out[0] += x[i] != 0 || (x_im && x_im[i] != 0);
    } else if (e->kind == NORM) {
        out[0] = reduced_pair(g, NORM, x, 1, x, x_im);
    } else {
        out[0] = reduced(g, e->kind, x, y, g->c->n);
        out[im_at(g)] = x_im ? reduced(g, e->kind, x_im, NULL, g->c->n) : 0;
    }
}

static void divide(const grower *g, const double *x, const double *y, int64_t count, double *out)
{
    for (int64_t i = 0; i < count; i++) {
        const int64_t im = im_at(g) + i;
        vecblas_complex_double z;
        vecblas_complex_float c;
        if (g->arithmetic == DOUBLE)
            ok(vecblas_zvdiv(g->host, 1, &(vecblas_complex_double){x[i], x[im]}, 1,
                             &(vecblas_complex_double){y[i], y[im]}, 1, &z, 1));
        else
            ok(vecblas_cvdiv(g->host, 1, &(vecblas_complex_float){(float)x[i], (float)x[im]}, 1,
                             &(vecblas_complex_float){(float)y[i], (float)y[im]}, 1, &c, 1));
        out[i] = g->arithmetic == DOUBLE ? z.re : c.re;
        out[im] = g->arithmetic == DOUBLE ? z.im : c.im;
    }
}

static double rounded(const grower *g, node_kind kind, double a, double b, double c)
{
    return rounded_to(g->arithmetic, value_of(kind, g->arithmetic == FLOAT, a, b, c));
}

typedef struct {
    double re, im;
} pair;

/* Where some operand is complex, or the result. */
static pair complex_value_of(const grower *g, const node *e, pair a, pair b, pair c)
{
    const node_kind kind = e->kind;
    const bool a_is_real = !e->of[0]->is_complex, b_is_real = e->of[1] && !e->of[1]->is_complex;
    switch (kind) {
    case CHOOSE: return a.re != 0 ? b : c;
    case EQ:
    case NE: return (pair){(a.re == b.re && a.im == b.im) == (kind == EQ)};
    case ISINF: return (pair){isinf(a.re) || isinf(a.im)};
    case ISNAN: return (pair){isnan(a.re) || isnan(a.im)};
    case ISFINITE: return (pair){isfinite(a.re) && isfinite(a.im)};
    case NEGATE: return (pair){-a.re, -a.im};
    case JOIN: return (pair){a.re, b.re};
    case CONJ: return (pair){a.re, -a.im};
    case REAL: return (pair){a.re};
    case IMAG: return (pair){a.im};
    default: break;
    }
    const double re = rounded(g, kind, a.re, b.re, 0);
    if (kind == PLUS || kind == MINUS)
        return (pair){re, b_is_real   ? a.im
                          : a_is_real ? (kind == PLUS ? b.im : -b.im)
                                      : rounded(g, kind, a.im, b.im, 0)};
    if (a_is_real || b_is_real)
        return (pair){re, b_is_real ? rounded(g, kind, a.im, b.re, 0) : rounded(g, kind, a.re, b.im, 0)};
    return (pair){rounded(g, FMA, a.re, b.re, -rounded(g, TIMES, a.im, b.im, 0)),
                  rounded(g, FMA, a.re, b.im, rounded(g, TIMES, a.im, b.re, 0))};
}

static void compute_each(const grower *g, const node *e, double *const *of, int64_t count, double *out)
{
    bool is_complex = e->is_complex;
    for (int k = 0; k < kinds[e->kind].operands; k++)
        is_complex |= e->of[k]->is_complex;
    for (int64_t i = 0; i < count; i++) {
        pair x[3] = {{0}};
        for (int k = 0; k < kinds[e->kind].operands; k++)
            x[k] = (pair){of[k][i], of[k][im_at(g) + i]};
        if (e->kind == INDEX || e->kind == LENGTH)
            x[0].re = rounded_to(g->arithmetic, (double)(e->kind == INDEX ? i : g->c->n));
        else if (is_complex)
            x[0] = complex_value_of(g, e, x[0], x[1], x[2]);
        else
            x[0].re = rounded(g, e->kind, x[0].re, x[1].re, x[2].re);
        out[i] = x[0].re;
        out[im_at(g) + i] = x[0].im;
    }
}

static void compute(grower *g, const node *e, double *const *of, int64_t count, double *out)
{
    const node_kind kind = e->kind;
    if (kind >= TOTAL)
        reduce(g, e, of, out);
    else if (kind == POW && e->of[1]->kind == NUMBER && e->of[1]->number == 2)
        compute_each(g, &(node){TIMES, {e->of[0], e->of[0]}}, (double *[]){of[0], of[0]}, count, out);
    else if ((kind == EXP || kind == SQRT || kind == LOG) && e->is_complex)
        apply_complex_function(g->host, kinds[kind].spelling, g->arithmetic, count, of[0], of[0] + im_at(g), out,
                               out + im_at(g));
    else if (kind >= EXP && kind <= HYPOT)
        apply_function(g->host, kinds[kind].spelling, g->arithmetic, count, of[0], of[1] ? of[1] : of[0], out);
    else if (kind == ABS && e->of[0]->is_complex)
        apply_function(g->host, "hypot", g->arithmetic, count, of[0], of[0] + im_at(g), out);
    else if (kind == OVER && e->of[1]->is_complex)
        divide(g, of[0], of[1], count, out);
    else
        compute_each(g, e, of, count, out);
}

/* The caller frees it. */
static double *evaluate(grower *g, const node *e, int pass)
{
    const int64_t length = im_at(g), count = e->is_vector ? length : 1;
    double *out = calloc(2 * length, sizeof *out), *of[3] = {NULL};
    pass = e->kind >= TOTAL ? pass_of(g, e) : pass;
    g->reached = e->kind >= TOTAL ? later(g->reached, pass) : g->reached;
    for (int i = 0; i < kinds[e->kind].operands; i++)
        of[i] = evaluate(g, e->of[i], pass);
    if (e->kind == NAME) {
        const int owner = e->name < g->c->count ? g->c->arguments[e->name].same_as : e->name;
        memcpy(out, owner != e->name ? g->c->arguments[owner].first : g->names[owner].now, 2 * length * sizeof *out);
    } else if (e->kind == NUMBER) {
        out[0] = e->number;
    } else {
        compute(g, e, of, count, out);
    }
    for (int64_t i = count; i < length; i++) {
        out[i] = out[0];
        out[length + i] = out[length];
    }
    for (int i = 0; i < 3; i++)
        free(of[i]);
    return out;
}

static int sooner(int a, int b) { return a < b ? a : b; }

/* Gathers what a temporary of that expression would be made from. */
static void trace_inputs(const grower *g, const node *e, variable *made)
{
    const bool is_argument = e->kind == NAME && e->name < g->c->count;
    const int owner = is_argument ? g->c->arguments[e->name].same_as : e->name;
    if (!e->is_vector)
        return;
    if (e->kind == NAME) {
        made->inputs |= is_argument ? 1U << owner : g->names[owner].inputs;
        made->lasts_to =
            sooner(made->lasts_to, owner != e->name ? g->names[owner].first_written : g->names[owner].lasts_to);
    }
    for (int i = 0; i < kinds[e->kind].operands; i++)
        trace_inputs(g, e->of[i], made);
}

static void note_assignment(grower *g, int target, const node *e, int pass)
{
    variable made = {.lasts_to = INT_MAX};
    trace_inputs(g, e, &made);
    for (variable *t = g->names + MOST_ARGUMENTS; t < g->names + NAMES; t++) {
        if (t == &g->names[target]) {
            t->inputs = made.inputs;
            t->lasts_to = made.lasts_to;
        } else if (t->inputs >> target & 1) {
            t->lasts_to = sooner(t->lasts_to, pass);
        }
    }
    g->names[target].first_written = sooner(g->names[target].first_written, pass);
}

/* Does nothing if the language forbids it. */
static void add_statement(grower *g, int target, node *e, bool compound)
{
    formula_case *c = g->c;
    variable *v = &g->names[target];
    const bool is_argument = target < c->count, is_vector = is_argument ? v->is_vector : e->is_vector;
    if (is_argument && !v->is_complex && e->is_complex) {
        e = made_real(g, e);
        compound = false;
    }
    const int pass = later(g->pass, e->earliest);
    int reductions[16];
    memcpy(reductions, g->reductions, sizeof reductions);
    if ((is_vector && pass >= 8) || !is_allowed(g, e, pass, reductions))
        return;
    memcpy(g->reductions, reductions, sizeof reductions);
    g->target = target;
    APPEND(c->text, "v%d %s= ", target, compound ? kinds[e->kind].spelling : "");
    print(g, compound ? e->of[1] : e, 0);
    APPEND(c->text, ";\n");

    double *value = evaluate(g, e, pass);
    g->reached = is_vector ? later(g->reached, pass) : g->reached;
    g->pass = g->reached;
    for (int64_t i = 0; i < 2 * (c->n + 1); i++)
        v->now[i] = is_argument ? rounded_to(c->arguments[target].format, value[i]) : value[i];
    free(value);
    v->exists = true;
    v->is_vector = is_vector;
    v->is_complex = is_argument ? v->is_complex : e->is_complex;
    v->earliest = is_vector ? 0 : e->earliest;
    note_assignment(g, target, e, pass);
    if (is_argument)
        c->arguments[target].is_assigned = true;
}

static double random_datum(grower *g, real_format format, bool special)
{
    static const double specials[] = {0,   -0.0,    1,        -1,        INFINITY, -INFINITY,
                                      NAN, 0x1p-24, 0x1p-140, 0x1p-1070, 0x1p127,  1e300};
    if (format >= BOOL && !special)
        return (double)random_in(g->seed, format >= INT32 ? -3 : 0, format == BOOL ? 1 : 3);
    return special && chance(g, 20) ? specials[random_in(g->seed, 0, COUNT_OF(specials) - 1)]
                                    : 2 * random_unit(g->seed);
}

static void declare(grower *g, int i, real_format format, bool special)
{
    formula_case *c = g->c;
    formula_argument *a = &c->arguments[i];
    const int twin_of = i ? (int)random_in(g->seed, 0, i - 1) : 0;
    *a = (formula_argument){format, i == 0 || chance(g, format == INT64 ? 20 : 55), .same_as = i};
    a->is_host = !a->is_vector && chance(g, 20);
    a->is_complex = g->has_complex && (format == FLOAT || format == DOUBLE) && chance(g, 60);
    if (i && a->is_vector && c->arguments[twin_of].is_vector && chance(g, 15)) {
        a->same_as = c->arguments[twin_of].same_as;
        a->format = c->arguments[twin_of].format;
        a->is_complex = c->arguments[twin_of].is_complex;
    }
    const char *type = !a->is_complex ? "%s%s v%d%s;\n" : i % 2 ? "%scomplex %s v%d%s;\n" : "%s%s complex v%d%s;\n";
    APPEND(c->text, type, a->is_host ? "host " : "", format_names[a->format], i, a->is_vector ? "[]" : "");

    variable *v = &g->names[i];
    v->is_result = a->format == INT64 && !a->is_vector && !a->is_host && chance(g, 85);
    if (a->format == DOUBLE || (a->format >= INT32 && !v->is_result))
        g->arithmetic = DOUBLE;
    g->has_16_bits |= a->format <= BFLOAT16;
    a->first = on_host(2 * (c->n + 1) * sizeof(double));
    for (int64_t e = 0; e < 2 * (c->n + 1); e++) {
        const bool is_repeat = !a->is_vector && e % (c->n + 1), is_absent = !a->is_complex && e > c->n;
        a->first[e] = is_absent   ? 0
                      : is_repeat ? a->first[e - 1]
                                  : rounded_to(a->format, random_datum(g, a->format, special));
        v->now[e] = a->first[e];
    }
    a->last = v->now;
    v->exists = !v->is_result;
    v->is_vector = a->is_vector;
    v->is_complex = a->is_complex;
}

static void assign_integer(grower *g, int target)
{
    g->node_count = 0;
    node *of = grow(g, (int)random_in(g->seed, 0, 2), true);
    of = of->is_vector ? of : name_node(g, 0);
    add_statement(g, target, join(g, (node_kind)random_in(g->seed, ARGMIN, COUNT), of, NULL, NULL), false);
}

static bool takes_reals(const grower *g, int i)
{
    const formula_argument *a = &g->c->arguments[i];
    return i >= g->c->count || (!a->is_host && a->same_as == i && a->format <= BOOL);
}

static void add_random_statement(grower *g)
{
    formula_case *c = g->c;
    const int target =
        (int)(chance(g, 65) ? random_in(g->seed, 0, c->count - 1) : random_in(g->seed, MOST_ARGUMENTS, NAMES - 1));
    const variable *v = &g->names[target];
    if (v->is_result)
        assign_integer(g, target);
    if (!takes_reals(g, target))
        return;
    g->node_count = 0;
    const bool compound = v->exists && chance(g, 30);
    node *e = grow(g, (int)random_in(g->seed, 0, 3), target < c->count ? v->is_vector : chance(g, 60));
    if (compound)
        e = join(g, (node_kind)random_in(g->seed, PLUS, OVER), name_node(g, target), e, NULL);
    add_statement(g, target, e, compound);

    /* A reduction then takes what was stored, as its type keeps it. */
    const int result = (int)random_in(g->seed, 0, c->count - 1);
    if (g->leans_narrow && v->exists && v->is_vector && !c->arguments[result].is_vector && takes_reals(g, result)) {
        const node_kind kind = chance(g, 60) ? TOTAL : (node_kind)random_in(g->seed, TOTAL, MAXVAL);
        add_statement(g, result, join(g, kind, name_node(g, target), name_node(g, 0), NULL), false);
    }
}

static real_format random_format(grower *g, real_format widest, bool mixed)
{
    if (g->has_integers && chance(g, 40))
        return (real_format)(chance(g, 40) ? BOOL : chance(g, 40) ? INT64 : random_in(g->seed, UINT8, INT64));
    if (g->leans_narrow && chance(g, 50))
        return chance(g, 50) ? HALF : BFLOAT16;
    return mixed ? (real_format)random_in(g->seed, HALF, widest) : widest;
}

/* False if some temporary or result could not be put to use, or some sum is open. */
static bool try_to_grow(grower *g, int64_t n)
{
    formula_case *c = g->c;
    *c = (formula_case){.n = n, .count = (int)random_in(g->seed, 1, g->leans_narrow ? 6 : MOST_ARGUMENTS)};
    const real_format widest = chance(g, 50) ? DOUBLE : FLOAT;
    const bool mixed = chance(g, 35), special = chance(g, 20);
    g->has_complex = chance(g, 40);
    g->has_functions = chance(g, 40);
    g->has_integers = chance(g, 50);
    for (int i = 0; i < c->count; i++) {
        const real_format format = random_format(g, widest, mixed);
        declare(g, i, i == 0 && format > BOOL ? widest : format, special); /* the first is assigned */
    }
    for (int left = (int)random_in(g->seed, 1, chance(g, 10) ? 40 : 8); left > 0 && g->operations < 150; left--)
        add_random_statement(g);

    bool all_used = true;
    for (int i = 0; i < c->count; i++) {
        if (!g->names[i].exists)
            assign_integer(g, i);
        all_used &= g->names[i].exists;
    }
    for (int i = NAMES - 1; i >= MOST_ARGUMENTS; i--) {
        g->node_count = 0;
        if (g->names[i].exists && !g->names[i].is_used)
            add_statement(g, 0, join(g, PLUS, name_node(g, 0), name_node(g, i), NULL), true);
        all_used &= g->names[i].is_used || !g->names[i].exists;
    }
    c->passes = g->pass + 1;
    return all_used && !g->has_open_sum && strchr(c->text, '=');
}

void make_formula_case(uint64_t *seed, int64_t n, bool leans_narrow, formula_case *c)
{
    grower *g = on_host(sizeof *g);
    const int64_t reals = 2 * (n + 1);
    double *room = on_host(NAMES * reals * sizeof *room);
    vecblas_handle host;
    ok(vecblas_create(&host, VECBLAS_BACKEND_HOST));
    do {
        *g = (grower){seed, c, host, FLOAT, leans_narrow};
        for (int i = 0; i < NAMES; i++)
            g->names[i] = (variable){.first_written = INT_MAX, .lasts_to = INT_MAX, room + i * reals};
    } while (!try_to_grow(g, n));
    ok(vecblas_destroy(host));
}
