/* What a refusal advises must work. Each case takes the advice out of the message, and runs it. */
#include "formulas.h"

#include <complex.h>

/* x and z have two elements, of which the first is judged. */
static const char *const declarations = "double x[], y[], a, b, c, low, high; complex double z[], w[];";
static const double x = -0.75, other_x = 2, a = -7, b = 2, c = 0, low = -0.5, high = 1;
static double complex complex_of(double re, double im) { return re + im * (double complex)I; }
#define Z complex_of(3, -4)

static void assert_gives(const char *statements, double complex wanted)
{
    char text[512];
    double *y = DEVICE_ARRAY(double, 0, 0), *w = DEVICE_ARRAY(double, 0, 0, 0, 0), got[3];
    snprintf(text, sizeof text, "%s %s", declarations, statements);
    ok(RUN(text, 2, {DEVICE_ARRAY(double, x, other_x), 1}, {y, 1}, {&(double){a}}, {&b}, {&c}, {&low}, {&high},
           {DEVICE_ARRAY(double, creal(Z), cimag(Z), 0, 0), 1}, {w, 1}));
    download(got, y, sizeof *got);
    download(got + 1, w, 2 * sizeof *got);
    const double complex value = complex_of(got[0] + got[1], got[2]);
    if (!(value == wanted || cabs(value - wanted) <= 1e-15 * cabs(wanted) || (isnan(got[0]) && isnan(creal(wanted)))))
        fail_msg("%s gives %a + %a i, not %a + %a i", statements, creal(value), cimag(value), creal(wanted),
                 cimag(wanted));
}

static const char *refusal_of(const char *start, const char *statements)
{
    char text[512];
    vecblas_formula formula;
    snprintf(text, sizeof text, "%s %s", start, statements);
    refused(vecblas_formula_create(&formula, text), "");
    return vecblas_last_error();
}

static void a_foreign_function_gets_our_spelling(void **state)
{
    const struct {
        const char *names, *arguments; /* none if the advice is a whole expression */
        double complex wanted;
    } cases[] = {
        {"fabs fabsf absolute absf", "(x)", 0.75},
        {"cabs cabsf", "(z)", 5},
        {"fmin fminf minimum", "(a, b)", a},
        {"fmax fmaxf maximum", "(a, b)", b},
        {"norm norm2", "(x)", hypot(x, other_x)},
        {"cexp cexpf", "(z)", cexp(Z)},
        {"csqrt csqrtf", "(z)", complex_of(2, -1)},
        {"clog clogf", "(z)", clog(Z)},
        {"ln logf", "(b)", log(b)},
        {"power powf", "(b, a)", 0x1p-7},
        {"sqrtf", "(b)", sqrt(b)},
        {"fmaf", "(a, b, x)", a * b + x},
        {"arcsin asinf", "(x)", asin(x)},
        {"arccos", "(x)", acos(x)},
        {"arctan", "(x)", atan(x)},
        {"arctan2 atan2f", "(a, b)", atan2(a, b)},
        {"nearbyint round roundf around", "(x)", -1},
        {"mod remainder", "(a, b)", -1},
        {"fix uint8 int32 int64", "(x - 1)", -1},
        {"sgn", "(x)", -1},
        {"creal crealf", "(z)", 3},
        {"cimag cimagf", "(z)", -4},
        {"conjugate conjf", "(z)", conj(Z)},
        {"CMPLX cmplx", "(a, b)", complex_of(a, b)},
        {"vdot", "(z, z)", 25},
        {"count_nonzero", "(z)", 1},
        {"len size", "", 2},
        {"where", "", b},
        {"clip clamp", "", low},
        {"logical_and logical_or any all signbit", "", 1},
        {"logical_not not logical_xor relu iamin", "", 0},
        {"mean", "", 0.625},
        {"asum", "", 2.75},
        {"amax", "", 2},
        {"amin", "", 0.75},
        {"nansum", "", 1.25},
        {"iamax", "", 1},
        {"square", "", x * x},
        {"rsqrt", "", NAN},
        {"exp2", "", exp2(x)},
        {"exp10", "", pow(10, x)},
        {"atanh arctanh", "", atanh(x)},
        {"sigmoid expit", "", (1 + tanh(x / 2)) / 2},
        {"arg carg angle", "", carg(Z)},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char name[32], advice[64], text[128];
        int length;
        for (const char *at = cases[i].names; sscanf(at, "%31s%n", name, &length) == 1; at += length) {
            snprintf(text, sizeof text, "w = %s(x);", name);
            const char *hint = strstr(refusal_of(declarations, text), "did you mean '");
            assert_true(hint && sscanf(hint, "did you mean '%63[^']", advice) == 1);
            snprintf(text, sizeof text, "%s = %s%s;", isnan(creal(cases[i].wanted)) ? "y" : "w", advice,
                     cases[i].arguments);
            assert_gives(text, cases[i].wanted);
        }
    }
}

/* The message has the advice, which goes where the mended text has its %s. */
static void advice_on_a_statement_works(void **state)
{
    const struct {
        const char *refused, *advice, *mended;
        double complex wanted;
    } cases[] = {
        {"y = x ** 2;", "pow", "y = %s(x, 2);", x * x},
        {"y = a % b;", "fmod(a, b)", "y = %s;", -1},
        {"y = amax(x - 3);", "NumPy's has no abs()", "y = maxval(x - 3);%.0s", -1},
        {"y = sum(x[x > 0]);", "? x : 0", "y = sum(x > 0 %s);", other_x},
        {"y = !a ^ !c;", "!=", "y = !a %s !c;", 1},
        {"y = n;", "length()", "y = %s;", 2},
        {"y = a & c;", "&&", "y = a %s c;", 0},
        {"y = a and c;", "&&", "y = a %s c;", 0},
        {"y = a or c;", "||", "y = a %s c;", 1},
        {"y = not c;", "!", "y = %sc;", 1},
        {"y = a if c else b;", "c ? a : b", "y = %s;", b},
        {"if (c) y = a;", "?", "y = c %s a : y;", 0},
        {"a++; y = a;", "+= 1", "a %s; y = a;", a + 1},
        {"y = x = a;", "==", "y = x %s a;", 0},
        {"y = 1; # one", "//", "y = 1; %s one", 1},
        {"y = z.imag;", "imag(z)", "y = %s;", -4},
        {"y = x.sum();", "sum(x)", "y = %s;", x + other_x},
        {"y = np.abs(x);", "needs no prefix", "y = abs(x);%.0s", 0.75},
        {"y = 0 < x < 1;", "0 < x && x < 1", "y = %s;", 0},
        {"y = max(x);", "maxval", "y = %s(x);", other_x},
        {"y = pi;", "3.141592653589793", "y = %s;", M_PI},
        {"y = nan;", "NAN", "y = %s;", NAN},
        {"y = inf;", "INFINITY", "y = %s;", INFINITY},
        {"y = True;", "write 1", "y = 1;%.0s", 1},
        {"y = i;", "index()", "y = %s + 3;", 3},
        {"w = I;", "complex(0, 1)", "w = %s;", I},
        {"w = 2j;", "complex(0, 1)", "w = 2 * %s;", 2 * I},
        {"y = z;", "abs", "y = %s(z);", 5},
        {"y = z < 4;", "real", "y = %s(z) < 4;", 1},
        {"y = !z;", "z != 0", "y = !(%s);", 0},
        {"w = dot(z, z);", "dotu", "w = %s(z, z);", Z * Z},
        {"w = fma(a, b, z);", "a * b + ", "w = %sz;", a * b + Z},
        {"w = sign(z);", "z == 0 ? 0 : z / abs(z)", "w = %s;", Z / 5},
        {"w = pow(z, 3);", "multiply", "w = z * pow(z, 2);%.0s", Z * Z * Z},
        {"w = complex(z, 1);", "imag", "w = complex(%s(z), 1);", complex_of(-4, 1)},
        {"real(z) = x;", "z = complex(x, imag(z))", "%s; w = z;", complex_of(x, -4)},
        {"a = x; y = a;", "reduce it", "a = sum(x); y = a;%.0s", x + other_x},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char text[128];
        if (!strstr(refusal_of(declarations, cases[i].refused), cases[i].advice))
            fail_msg("%s does not advise %s", vecblas_last_error(), cases[i].advice);
        snprintf(text, sizeof text, cases[i].mended, cases[i].advice);
        assert_gives(text, cases[i].wanted);
    }
}

/* The last statements give r the value 6. */
static void advice_on_a_declaration_works(void **state)
{
    static const char *const cases[][4] = {
        {"double r, x[];", "d = x - 1; x = 0; r = sum(d / maxval(d)) * 3;", "double d[]", "double r, x[]; %s;"},
        {"double r, x[];", "d = complex(0, x); x = 0; r = sum(abs(d / nrm2(d)) > 0) * 3;", "complex double d[]",
         "double r, x[]; %s;"},
        {"double r, x[]; int32 d[];", "d = x; r = sum(d);", "double", "double r, x[]; %s d[];"},
        {"double r, x[]; uint8 d[];", "d = x > 0; r = sum(d) * 3;", "bool", "double r, x[]; %s d[];"},
        {"double r, x[], d;", "d = x; r = sum(d);", "d[]", "double r, x[], %s;"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char text[256] = "";
        double r = 0;
        assert_non_null(strstr(refusal_of(cases[i][0], cases[i][1]), cases[i][2]));
        APPEND(text, cases[i][3], cases[i][2]);
        APPEND(text, "%s", cases[i][1]);
        ok(RUN(text, 2, {&r}, {DEVICE_ARRAY(double, 3, 3), 1}, {DEVICE_ARRAY(double, 0, 0, 0, 0), 1}));
        assert_true(r == 6);
    }
}

static void a_reused_name_is_advised_to_part(void **state)
{
    assert_non_null(strstr(refusal_of(declarations, "d = z - 1; d = abs(d); z = 0; y = d / sum(d);"), "other names"));
    double *y = DEVICE_ARRAY(double, 0);
    ok(RUN("complex double z[]; double y[], d[]; e = z - 1; d = abs(e); z = 0; y = d / sum(d);", 1,
           {DEVICE_ARRAY(double, 4, 4), 1}, {y, 1}, {DEVICE_ARRAY(double, 0), 1}));
    assert_holds(y, double, 1);
}

static void advice_on_a_long_call_works(void **state)
{
    if (options.quick)
        skip();
    const int64_t n = (1 << 24) + 1;
    const bool *m = DEVICE_ARRAY(bool, true);
    double wide;
    int64_t whole;
    refused(RUN("bool m[]; float r; r = count(m) - 2;", n, {m, 0}, {&wide}), "assign it to an int64, or to a double");
    ok(RUN("bool m[]; int64 r; r = count(m);", n, {m, 0}, {&whole}));
    ok(RUN("bool m[]; double r; r = count(m) - 2;", n, {m, 0}, {&wide}));
    assert_true(whole == n && wide == n - 2);
    refused(RUN("bool m[]; float r; r = maxval(m * index());", n, {m, 0}, {&wide}), "declare any argument double");
    ok(RUN("bool m[]; double r; r = maxval(m * index());", n, {m, 0}, {&wide}));
    assert_true(wide == n - 1);
}

TEST_GROUP(remedies, TEST(a_foreign_function_gets_our_spelling), TEST(advice_on_a_statement_works),
           TEST(advice_on_a_declaration_works), TEST(a_reused_name_is_advised_to_part),
           TEST(advice_on_a_long_call_works))
