/* What the formulas' compiler refuses, its limits, and mangled text. */
#include "formulas.h"

static void assert_refused(const char *source, const char *words)
{
    vecblas_formula formula = (vecblas_formula)&formula;
    refused(vecblas_formula_create(&formula, source), words);
    assert_ptr_equal(formula, &formula);
}

static void refusals_give_the_place_the_word_and_the_cause(void **state)
{
    static const char *const cases[][2] = {
        {"y = x", "line 2, column 6, at the end: expected an operator or ';'"},
        {"y = x\r\n  a = 1;", "line 3, column 3, at 'a': expected an operator or ';'"},
        {"/* \xc3\xa9 */\r/* \xc3\xa9 */ y = ;", "line 3, column 13, at ';': expected a value"},
        {"", "line 2, column 1, at the end: expected a statement"},
        {"y = (x + 1;", "column 11, at ';': expected an operator or ')'"},
        {"y = x);", "at ')': expected an operator or ';'"},
        {"y = (x, 1);", "at ',': expected an operator or ')'"},
        {"y = a ? x;", "at ';': expected an operator, or the ':' of a '?'"},
        {"y = (a ? x) : 1;", "at ')': expected an operator, or the ':'"},
        {"y = a : x;", "at ':': expected an operator or ';'"},
        {"y == x;", "at '==': expected =, +=, -=, *= or /="},
        {"y = x = 1;", "at '=': a statement assigns once"},
        {"y[i] = x[i];", "at '[': a vector takes no index"},
        {"y = x^2;", "at '^': there is no power operator"},
        {"y = x % 2;", "at '%': there are no operators on integers: C's remainder is"},
        {"y = x--1;", "at '--': write += 1 or -= 1"},
        {"y = (float)x;", "at 'float': this word is a type, so it cannot be a name; declarations come before the "
                          "statements, there are no casts"},
        {"y = x; double t;", "column 8, at 'double': this word is a type"},
        {"if (a) y = x;", "at 'if': a statement can only assign"},
        {"INFINITY = 1;", "this is a constant"},
        {"y = x; /* open", "column 8, at '/*': this comment is never closed"},
        {"y = 1.2.3;", "at '1.2.3': this is not a number"},
        {"y = 2x;", "at '2x': this is not a number"},
        {"y = 1e;", "this is not a number"},
        {"y = 1f;", "this is not a number"},
        {"y = 0x;", "this is not a number"},
        {"y = 0x1.8;", "this is not a number"},
        {"y = 010;", "octal"},
        {"y = 1e39;", "as a float, this would be INFINITY"},
        {"y = x + 1e-46;", "as a float, this would be 0"},
        {"y = rat * x;",
         "column 5, at 'rat': unknown name: it is neither declared nor assigned before this (did you mean 'rate'?)"},
        {"t += 1; y = t;", "at 't': unknown name"},
        {"t = t; y = t;", "column 5, at 't': unknown name"},
        {"y = cbrt(x);", "at 'cbrt': unknown function: there are abs,"},
        {"y = ln(x);", "did you mean 'log'?"},
        {"y = index(x);", "at 'index': this function takes 0 arguments"},
        {"y = index;", "at 'index': this function needs its arguments in parentheses"},
        {"a = index();", "at 'a': a vector is assigned to this scalar"},
        {"y = exp();", "at ')': expected a value"},
        {"y = fabs(x);", "at 'fabs': unknown function (did you mean 'abs'?)"},
        {"y = fmin(x, 1);", "did you mean 'min'?"},
        {"y = fmax(x, 1);", "did you mean 'max'?"},
        {"y = sqrtf(x);", "did you mean 'sqrt'?"},
        {"a = asum(x);", "did you mean 'sum(abs(x))'?"},
        {"y = sqr(x);", "unknown function: there are abs,"},
        {"y = cexp_size(x);", ", cosh, erf, erfc"}, /* which also shows that the whole list fits */
        {"a = max(abs(x));", "minval and maxval reduce a vector"},
        {"y = a(x + 1);", "at 'a': this is not a function"},
        {"flaot z[];", "at 'flaot': unknown type"},
        {"y = sqrt x;", "at 'sqrt': this function needs its arguments in parentheses"},
        {"y = min(x);", "at 'min': this function takes 2 arguments"},
        {"y = abs(x, 1);", "at 'abs': this function takes 1 argument"},
        {"a = sum(rate);", "at 'sum': a reduction needs a vector"},
        {"y = x;\n  raet = sum(x);", "line 3, column 3, at 'raet': this temporary is never used; an output must be "
                                     "declared (did you mean 'rate'?)"},
        {"yy = x; yy *= 2;", "column 1, at 'yy': this temporary is never used"},
        {"a = x;", "at 'a': a vector is assigned to this scalar"},
        {"x = 0; a += x;", "at 'a': a vector is assigned to this scalar"},
        {"limit = 1;", "at 'limit': a scalar that is declared host is only an input"},
        {"t = 2 * x; x = 0; y = t / sum(t);",
         "column 23, at 't': pass 2 would compute this temporary again, but pass 1 overwrites its input x"},
        {"t = x; u = -t; x = sum(x); y = sum(x); y += u;",
         "at 'u': pass 3 would compute this temporary again, but pass 2"},
        {"y = x; int32 k[];", "at 'int32': declarations come before the statements"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char text[256];
        snprintf(text, sizeof text, "float x[], y[], a, rate; host float limit;\n%s", cases[i][0]);
        assert_refused(text, cases[i][1]);
    }
}

static void what_needs_a_real_value_is_refused_with_the_remedy(void **state)
{
    static const char *const cases[][2] = {
        {"x = z;", "at 'x': a complex value is assigned to this real argument"},
        {"a *= c;", "at 'a': a complex value is assigned to this real argument"},
        {"c = dot(z, x);", "at 'dot': a complex dot product is dotu, or dotc"},
        {"z = fma(c, z, z);", "at 'fma': this takes no complex value: write a * b + c"},
        {"x = z ? 1 : 0;", "at '?': a complex value is not true or false: compare it"},
        {"x = !z;", "at '!': a complex value is not true or false"},
        {"x = x && z;", "at '&&': a complex value is not true or false"},
        {"z = complex(x, z);", "at 'complex': complex() takes two real values"},
        {"z = pow(z, 3);", "at 'pow': this takes no complex value: multiply"},
        {"z = pow(2, z);", "at 'pow': this takes no complex value"},
        {"z *= I;", "at 'I': unknown name: the imaginary unit is complex(0, 1)"},
        {"z *= 2.5j;", "at '2.5j': there are no imaginary constants"},
        {"z *= M_PI;", "write 3.141592653589793"},
        {"real(z) = x;", "at 'real': a complex value is assigned whole"},
        {"x = z.real;", "at '.': there are no members: a complex value's parts are real(z) and imag(z)"},
        {"z = (complex double)x;", "there are no casts"},
        {"complex host double b;", "at 'host': this word comes first"},
        {"c = sum(c);", "at 'sum': a reduction needs a vector"},
        {"c = sum(z) + sum(z) + sum(z) + sum(z) + sum(z) + dotu(z, z) + dotc(z, z) + sum(z * c) + nrm2(z);",
         "limit of 16 reductions in a pass"},
    };
    const char *const declarations = "complex float z[], c; float x[], a;";
    char text[256];
    for (int i = 0; i < COUNT_OF(cases); i++) {
        snprintf(text, sizeof text, "%s%s", declarations, cases[i][0]);
        assert_refused(text, cases[i][1]);
    }
    EACH_OF(const char *, value, "z < 1", "1 >= z", "log2(z)", "sin(z)", "min(z, 1)", "copysign(1, z)", "floor(z)",
            "hypot(z, 1)", "maxval(z)", "minval(z)", "argmax(z)", "argmin(z)") {
        snprintf(text, sizeof text, "%s z = %s;", declarations, value);
        assert_refused(text, "this takes no complex value: give it real(), imag() or abs() of one");
    }
}

static void bad_declarations_are_refused(void **state)
{
    static const char *const cases[][2] = {
        {"", "line 1, column 1, at the end: expected a declaration's type"},
        {"x = 1;", "at 'x': expected a declaration's type"},
        {"host x;", "at 'x': expected a declaration's type"},
        {"\xef\xbb\xbf"
         "float x, x;",
         "column 10, at 'x': this name is already declared"},
        {"float *x;", "at '*': expected a name after the type float"},
        {"float x[10];", "at '10': expected ']'"},
        {"float x y;", "at 'y': expected ',' or ';'"},
        {"float x = 1;", "at '=': an argument's value comes from the call"},
        {"host float x[];", "at 'x': only a scalar can be declared host"},
        {"float x[], float y[];", "column 12, at 'float': this word is a type, so it cannot be a name; to start a "
                                  "declaration, end the one before it with ';'"},
        {"const float x[];", "at 'const': this word belongs to C's types"},
        {"float x; int n;", "bool, uint8, int32 and int64"},
        {"float x; long = 1;", "at 'long': this word belongs to C's types, so it cannot be a name"},
        {"host host float x;", "column 6, at 'host': expected a declaration's type"},
        {"half complex z[];", "at 'half': the complex types are complex float and complex double"},
        {"complex z[];", "at 'z': the complex types are complex float and complex double"},
        {"complex float complex z[];", "column 15, at 'complex': this word is part of a type"},
        {"float a; cuComplex z[];", "at 'cuComplex': this word cannot be a name; the complex types are written"},
        {NULL, "source is NULL"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_refused(cases[i][0], cases[i][1]);
    refused(vecblas_formula_create(NULL, "float a; a = 1;"), "formula is NULL");
}

static void a_type_is_not_a_name(void **state)
{
    static const char *const around[][2] = {
        {"", " = 0.5;"}, {"float x; ", " = 0.5;"}, {"float x; ", " *= 2;"},    {"float x; x = 1; ", " = 0.5;"},
        {"float ", ";"}, {"float x, ", "[];"},     {"float x; x = ", " * x;"}, {"float x; x = ", "(x);"},
    };
    EACH_OF(const char *, word, "half", "bfloat16", "float", "double", "host") {
        for (int i = 0; i < COUNT_OF(around); i++) {
            char source[64], message[128];
            snprintf(source, sizeof source, "%s%s%s", around[i][0], word, around[i][1]);
            snprintf(message, sizeof message, "column %zu, at '%s': this word is %s, so it cannot be a name",
                     strlen(around[i][0]) + 1, word,
                     strcmp(word, "host") == 0 ? "part of a type, as in 'host double'" : "a type");
            assert_refused(source, message);
        }
    }
}

static void a_foreign_character_is_named_wherever_it_stands(void **state)
{
    static const char *const characters[][2] = {
        {"\u2212", "U+2212: this is a minus sign: write '-'"},
        {"\u2013", "U+2013: this is an en dash: write '-'"},
        {"\u00a0", "U+00A0: this is a no-break space: write a plain space"},
        {"\u2009", "U+2009: this is a thin space: write a plain space"},
        {"\u202f", "U+202F: this is a narrow no-break space: write a plain space"},
        {"\u200b", "U+200B: this is a zero-width space: delete it"},
        {"\ufeff", "U+FEFF: this is a byte-order mark"},
        {"\u00d7", "U+00D7: this is a multiplication sign: write '*'"},
        {"\uff1b", "U+FF1B: this is a full-width character"},
        {"\u03b1", "U+03B1: only comments may have characters beyond ASCII"},
        {"\U0001d465", "U+1D465: only comments may have characters beyond ASCII"},
        {"\x01", "U+0001: this is a control character"},
        {"\x7f", "U+007F: this is a control character"},
        {"\xa0", "byte 0xa0: this is neither ASCII nor UTF-8"},             /* Latin-1's no-break space */
        {"\xe2\x88", "byte 0xe2: this is neither ASCII nor UTF-8"},         /* cut short */
        {"\xc0\xad", "byte 0xc0: this is neither ASCII nor UTF-8"},         /* too long a form */
        {"\xed\xa0\x80", "byte 0xed: this is neither ASCII nor UTF-8"},     /* a surrogate */
        {"\xf4\x90\x80\x80", "byte 0xf4: this is neither ASCII nor UTF-8"}, /* past U+10FFFF */
        {"\xff\xfe", "byte 0xff: this is neither ASCII nor UTF-8"},         /* UTF-16's byte-order mark */
    };
    const char *good = "float x[], rate; x += rate == 1e-1 ? sqrt(x) : .5 * 0x1p+2;";
    for (int i = 0; i < COUNT_OF(characters); i++) {
        char source[128], message[128];
        for (int at = 1; at <= (int)strlen(good); at++) {
            snprintf(source, sizeof source, "%.*s%s%s", at, good, characters[i][0], good + at);
            snprintf(message, sizeof message, "line 1, column %d, at %s", at + 1, characters[i][1]);
            assert_refused(source, message);
        }
        snprintf(source, sizeof source, "/*%s*/%s//%s x", characters[i][0], good, characters[i][0]);
        ok(vecblas_formula_destroy(compiled(source)));
    }
    assert_refused("/* 20 \xb0 */ x", "column 12, at 'x'"); /* a byte that is not UTF-8 takes a column */
}

static void chained_comparisons_are_refused(void **state)
{
    static const char *const chains[][2] = {
        {"y = 0 < x < 1;", "column 11, at '<'"},          {"y = 1 >= x + a > -1 ? x : 0;", "column 16, at '>'"},
        {"y = a == b == c;", "column 12, at '=='"},       {"y = a != b != c;", "column 12, at '!='"},
        {"y = 0 < x == a;", "column 11, at '=='"},        {"y = a == b <= x;", "column 7, at '=='"},
        {"y = 0 < x < a < b == c;", "column 11, at '<'"}, {"y = (0) < (x) < (1);", "column 15, at '<'"},
        {"a = sum((0 < x <= 1));", "column 16, at '<='"}, {"y = 0 < x < 1 || a > x > b;", "column 11, at '<'"},
    };
    char source[128];
    vecblas_formula formula;
    for (int i = 0; i < COUNT_OF(chains); i++) {
        snprintf(source, sizeof source, "double x[], y[], a, b, c;\n%s", chains[i][0]);
        refused(vecblas_formula_create(&formula, source), "cannot be chained: join them with &&, as in 0 < x && x < 1");
        assert_non_null(strstr(vecblas_last_error(), chains[i][1]));
    }
    EACH_OF(const char *, meant, "y = (0 < x) < 1;", "y = 0 < (x < 1);", "y = (a == b) == c;", "y = 0 < x && x < 1;",
            "y = a < b == c < x;", "y = a < b != (c < x);", "y = x < 0 == !a;", "y = isnan(x) != a < b;",
            "t = a < b; y = t < x;", "y = abs(a < b) < x;", "y = a < b ? x < 1 : x > 1;", "y = min(a < b, x) < c;") {
        snprintf(source, sizeof source, "double x[], y[], a, b, c; %s", meant);
        ok(vecblas_formula_destroy(compiled(source)));
    }

    float *x = DEVICE_ARRAY(float, -1, 0.25F, 0.5F, 2), inside;
    ok(RUN("float x[], n; n = sum(0 < x && x < 1);", 4, {x, 1}, {&inside}));
    assert_true(inside == 2);
}

static char text[70000];

/* Each piece may print its number. */
static const char *repeated(const char *start, int count, const char *piece, const char *middle, const char *closing,
                            const char *end)
{
    char *at = stpcpy(text, start);
    for (int i = 0; i < count; i++)
        at += sprintf(at, piece, i);
    at = stpcpy(at, middle);
    for (int i = 0; i < count; i++)
        at = stpcpy(at, closing);
    stpcpy(at, end);
    return text;
}

/* At its limit each takes x from 1 to `wanted`. Every other argument is 1. */
static void each_limit_holds_at_its_edge(void **state)
{
    static const struct {
        const char *start, *piece, *middle, *closing, *end, *words;
        int most, arguments;
        double wanted;
    } limits[] = {
        {"double x[]", ", v%d[]", "; x += v0 + v30;", "", "", "limit of 32 vectors", 31, 32, 3},
        {"double x[]; complex double z", ", z%d", "; x += real(z + z14);", "", "", "limit of 32 scalars", 15, 17, 3},
        {"double x[]", ", s%d", "; x += s0 + s31;", "", "", "limit of 32 scalars", 32, 33, 3},
        {"double x[]; x = 0", " + sum(x + %d)", ";", "", "", "limit of 16 reductions in a pass", 16, 1, 136},
        {"double x[];", "x += sum(x);", "", "", "", "limit of 8 passes", 7, 1, 128},
        {"double x[]; x = x", " + 1", ";", "", "", "limit of 1024 operations", 1024, 1, 1025},
        {"double x[]; x = ", "x == %d ? 7 : ", "0;", "", "", "limit of 1024 operations", 512, 1, 7},
        {"double x[];", "x = fma(1, 2, x);", "", "", "", "limit of 1024 operations", 1024, 1, 2049},
        {"double x[]; x = ", "(x + 1) + (", "x", ")", ";", "limit of 64 levels of nesting", 64, 1, 129},
        {"double x[]; x = ", "abs(", "-2", ")", ";", "limit of 64 levels of nesting", 64, 1, 2},
        {"double x[]; x = 2;", " ", "", "", "", "limit of 65536 bytes", 65536 - 18, 1, 2},
    };
    const double one[2] = {1};
    for (int i = 0; i < COUNT_OF(limits); i++) {
        __typeof__(*limits) l = limits[i];
        double *x = DEVICE_ARRAY(double, 1);
        vecblas_arg args[33];
        for (int a = 0; a < l.arguments; a++)
            args[a] = (vecblas_arg){a == 0 ? x : l.arguments == 32 ? DEVICE_ARRAY(double, 1) : one, 1};
        ok(run_text(handle, repeated(l.start, l.most, l.piece, l.middle, l.closing, l.end), 1, l.arguments, args));
        assert_holds(x, double, l.wanted);
        assert_refused(repeated(l.start, l.most + 1, l.piece, l.middle, l.closing, l.end), l.words);
    }

    uint16_t *narrow = DEVICE_ARRAY(uint16_t, 0x3c00);
    ok(RUN(repeated("half x[];", 896, "x = fma(1, 2, x);", "", "", ""), 1, {narrow, 1}));
    assert_holds(narrow, uint16_t, 0x6701); /* 1793 */

    assert_refused(repeated("double x[];", 1000, "x = 0 ? 2 : x;", "", "", ""), "may count as one more");

    const char *start = "double x[]; half h[]; h = x;", *end = "x = h;";
    double *x = DEVICE_ARRAY(double, 0.1);
    ok(RUN(repeated(start, 3583, "h = h;", end, "", ""), 1, {x, 1}, {DEVICE_ARRAY(uint16_t, 0), 1}));
    assert_holds(x, double, rounded_to(HALF, 0.1));
    assert_refused(repeated(start, 3584, "h = h;", end, "", ""),
                   "limit of 3584 constants, real operations and roundings");

    const char *norms = "double x[], s; s = nrm2(x) + nrm2(-x) + nrm2(x + 2) + nrm2(x * x) + nrm2(1 / x) + nrm2(abs(x))"
                        "+ nrm2(x - 0) + nrm2(x < 0);";
    double s = 0;
    ok(RUN(repeated(norms, 1000, "s = fma(1, 2, s);", "", "", ""), 1, {DEVICE_ARRAY(double, -1), 1}, {&s}));
    assert_true(s == 2008);
}

/* First all their components are in registers at once. Then a real vector comes after 62 of them. */
static void the_most_complex_vectors_run(void **state)
{
    enum { MOST = 32, N = 1500 };
    double *first = on_host(MOST * N * 16), *wanted = on_host(MOST * N * 16);
    vecblas_arg args[MOST + 1];
    for (int i = 0; i < 2 * MOST * N; i++)
        wanted[(i + 2 * N) % (2 * MOST * N)] = first[i] = i;
    double *z = on_device(first, MOST * N * 16);
    text[0] = 0;
    for (int v = 0; v < MOST; v++) {
        APPEND(text, "complex double z%d[];", v);
        args[v] = (vecblas_arg){z + 2 * N * v, 1};
    }
    for (int v = 0; v < 2 * MOST; v++)
        APPEND(text, v < MOST ? "t%d = z%d;" : "z%d = t%d;", (v + v / MOST) % MOST, v % MOST);
    ok(run_text(handle, text, N, MOST, args));
    assert_device_equal(z, wanted, MOST * N * 16);

    double got[2], sum[2];
    text[0] = 0;
    for (int v = 0; v < MOST; v++)
        APPEND(text, "%s double z%d[];", v < MOST - 1 ? "complex" : "", v);
    APPEND(text, "complex double s; s = sum(0");
    for (int v = 0; v < MOST; v++)
        APPEND(text, "+ z%d", v);
    APPEND(text, ");");
    args[MOST] = (vecblas_arg){got};
    ok(run_text(handle, text, N, MOST + 1, args));
    sum[0] = sum[1] = 0;
    for (int i = 0; i < (2 * MOST - 1) * N; i++)
        sum[i < 2 * (MOST - 1) * N ? i % 2 : 0] += wanted[i];
    assert_memory_equal(got, sum, sizeof got);
}

static void names_and_plain_assignments_have_no_limit(void **state)
{
    char *at = stpcpy(text, "double x[], y[]; t0 = x;");
    for (int i = 0; i < 4000; i++)
        at += sprintf(at, "t%d = t%d;", i + 1, i);
    stpcpy(at, "y = t4000;");
    double *y = DEVICE_ARRAY(double, 0);
    ok(RUN(text, 1, {DEVICE_ARRAY(double, 5), 1}, {y, 1}));
    assert_holds(y, double, 5);
}

static void a_later_pass_computes_a_temporary_again(void **state)
{
    static const struct {
        const char *statements;
        double x, y;
    } cases[] = {
        {"d = x - 1; s = sum(d); y = d / s;", 3, 0.25},
        {"d = x - 1; x = 7; y = d;", 7, 2},
        {"d = x - 1; x = d / sum(d); y = d + x;", 0.25, 2.25},   /* the pass that overwrites x still has it */
        {"x *= 2; d = x - 1; y = d + sum(d);", 6, 5 + 18},       /* from the x that was stored */
        {"h = x + 0.0001; x = 0; d = h; y = d + sum(x);", 0, 3}, /* as half keeps it */
        {"d = x - 1; e = d * sum(d); d = 0 * x; y = e + sum(e) + d;", 3, 16 + 64},
        {"d = index() + x; y = d + sum(d) + (index() + x);", 3, 17},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        double *x = DEVICE_ARRAY(double, 3, 7), *y = DEVICE_ARRAY(double, 0, 0);
        snprintf(text, sizeof text, "double x[], y[]; half h[]; %s", cases[i].statements);
        ok(RUN(text, 2, {x, 1}, {y, 1}, {DEVICE_ARRAY(uint16_t, 0, 0), 1}));
        assert_holds(x, double, cases[i].x);
        assert_holds(y, double, cases[i].y);
    }
    double *x = DEVICE_ARRAY(double, 3, 7);
    refused(RUN("double x[], y[]; d = x - 1; y = 0; y = d / sum(d);", 2, {x, 1}, {x, 1}), "x is the very vector of y");
}

/* pow takes no complex value, so these show which calls are products. */
static void only_a_written_two_makes_a_power_a_product(void **state)
{
    EACH_OF(const char *, two, "2", "2.0", "(2)", "+2", "0x1p1") {
        double *z = DEVICE_ARRAY(double, 3, 4);
        snprintf(text, sizeof text, "complex double z[]; z = pow(z, %s);", two);
        ok(RUN(text, 1, {z, 1}));
        assert_holds(z, double, -7, 24);
    }
    EACH_OF(const char *, other, "-2", "k", "1 + 1", "2 * 1", "1 * 2", "abs(2)", "k ? 3 : 2") {
        snprintf(text, sizeof text, "complex double z[]; double k; k = 2; z = pow(z, %s);", other);
        assert_refused(text, "at 'pow': this takes no complex value");
    }
}

static void mangle(uint64_t *seed, char *source)
{
    static const char *const pieces[] = {"(",  ")",  ",",        ";",       "?",      ":",       "=",     "-",
                                         "!",  "[]", "/*",       "*/",      "//",     "\n",      "\xe2",  "0x",
                                         "1e", ".",  "v0",       "v1",      "sum(",   "minval(", "host ", "half ",
                                         "+=", " ",  "complex ", "index()", "int64 ", "count("};
    const int64_t length = (int64_t)strlen(source), at = random_in(seed, 0, length);
    const int64_t cut = random_in(seed, 0, 1) * random_in(seed, 0, length - at < 12 ? length - at : 12);
    char piece[24] = {(char)random_in(seed, 0, 255)};
    if (random_in(seed, 0, 7))
        snprintf(piece, sizeof piece, "%.*s", (int)random_in(seed, 0, 20),
                 random_in(seed, 0, 1) ? pieces[random_in(seed, 0, COUNT_OF(pieces) - 1)]
                                       : source + random_in(seed, 0, length));
    memmove(source + at + strlen(piece), source + at + cut, length - at - cut + 1);
    memcpy(source + at, piece, strlen(piece)); /* NOLINT(bugprone-not-null-terminated-result) */
}

/* Whatever compiles is run too, on the host, where every argument can be the same kind of memory. */
static void mangled_text_compiles_or_is_refused(void **state)
{
    uint64_t seed = options.seed;
    int64_t ran = 0, tries = options.gpu ? 1000 : options.calls;
    static formula_case c;
    for (int64_t i = 0; i < tries; i++) {
        if (i % 20 == 0) {
            release_test_memory();
            make_formula_case(&seed, 0, false, &c);
        }
        stpcpy(text, c.text);
        for (int64_t edits = random_in(&seed, 1, 3); edits > 0; edits--)
            mangle(&seed, text);
        char *exact = strdup(text); /* so that ASan sees a read past its end */
        vecblas_formula formula = NULL;
        const vecblas_status status = vecblas_formula_create(&formula, exact);
        free(exact);
        if (status != VECBLAS_STATUS_SUCCESS) {
            refused(status, "vecblas_formula_create: line ");
            continue;
        }
        double memory[MOST_ARGUMENTS][10] = {{0}};
        vecblas_arg args[MOST_ARGUMENTS];
        for (int a = 0; a < MOST_ARGUMENTS; a++)
            args[a] = (vecblas_arg){memory[a], 1};
        const vecblas_status outcome = vecblas_formula_run(twin, formula, 5, c.count, args);
        if (outcome != VECBLAS_STATUS_SUCCESS)
            refused(outcome, "but the formula declares");
        ran += outcome == VECBLAS_STATUS_SUCCESS;
        ok(vecblas_formula_destroy(formula));
    }
    assert_in_range(ran, tries / 100, tries / 2);
}

TEST_GROUP(formula_text, TEST(refusals_give_the_place_the_word_and_the_cause), TEST(bad_declarations_are_refused),
           TEST(what_needs_a_real_value_is_refused_with_the_remedy), TEST(the_most_complex_vectors_run),
           TEST(a_type_is_not_a_name), TEST(a_foreign_character_is_named_wherever_it_stands),
           TEST(chained_comparisons_are_refused), TEST(each_limit_holds_at_its_edge),
           TEST(a_later_pass_computes_a_temporary_again), TEST(only_a_written_two_makes_a_power_a_product),
           TEST(names_and_plain_assignments_have_no_limit), TEST(mangled_text_compiles_or_is_refused))
