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
        {"y = x % 2;", "at '%': there are no operators on integers"},
        {"y = x--1;", "at '--': write += 1 or -= 1"},
        {"y = (float)x;", "at 'float': this word only starts a declaration"},
        {"y = x; double t;", "column 8, at 'double': this word only starts a declaration"},
        {"if (a) y = x;", "at 'if': a statement can only assign"},
        {"INFINITY = 1;", "this is a constant"},
        {"y = x; /* open", "column 8, at '/*': this comment is never closed"},
        {"y = x \xe2\x88\x92 1;", "column 7, at '\xe2\x88\x92': only comments may have characters beyond ASCII"},
        {"y = x \x01;", "at byte 0x01: expected"},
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
        {"y = exp(x);", "at 'exp': unknown function: there are abs,"},
        {"y = fabs(x);", "at 'fabs': unknown function (did you mean 'abs'?)"},
        {"y = fmin(x, 1);", "did you mean 'min'?"},
        {"y = fmax(x, 1);", "did you mean 'max'?"},
        {"y = sqrtf(x);", "did you mean 'sqrt'?"},
        {"a = asum(x);", "did you mean 'sum(abs(v))'?"},
        {"y = sqr(x);", "unknown function: there are abs,"},
        {"a = max(abs(x));", "minval and maxval reduce a vector"},
        {"y = a(x + 1);", "at 'a': this is not a function"},
        {"y = x\xc2\xa0+ 1;", "no-break space"},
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
        {"t = 2 * x; y = t / sum(t);",
         "column 16, at 't': this vector temporary was made in pass 1, and this is pass 2"},
        {"t = x; y = sum(x); y += t;", "at 't': this vector temporary was made in pass 1"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char text[256];
        snprintf(text, sizeof text, "float x[], y[], a, rate; host float limit;\n%s", cases[i][0]);
        assert_refused(text, cases[i][1]);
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
        {"float x[], float y[];", "column 12, at 'float': this word can only start a declaration"},
        {"float x; half = 0.5;", "expected a name after the type half"},
        {"const float x[];", "at 'const': a declaration starts with"},
        {"float x; int n;", "at 'int': a declaration starts with"},
        {"double complex z[];", "at 'complex': formulas do not take complex types"},
        {"complex float z[];", "at 'complex': formulas do not take complex types"},
        {"float a; cuComplex z[];", "at 'cuComplex': formulas do not take complex types"},
        {NULL, "source is NULL"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_refused(cases[i][0], cases[i][1]);
    refused(vecblas_formula_create(NULL, "float a; a = 1;"), "formula is NULL");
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
        {"double x[]", ", v%d[]", "; x += v0 + v14;", "", "", "limit of 16 vectors", 15, 16, 3},
        {"double x[]", ", s%d", "; x += s0 + s31;", "", "", "limit of 32 scalars", 32, 33, 3},
        {"double x[]; x = 0", " + sum(x + %d)", ";", "", "", "limit of 8 reductions in a pass", 8, 1, 36},
        {"double x[];", "x += sum(x);", "", "", "", "limit of 8 passes", 7, 1, 128},
        {"double x[]; x = x", " + 1", ";", "", "", "limit of 256 operations", 256, 1, 257},
        {"double x[]; x = ", "x == %d ? 7 : ", "0;", "", "", "limit of 256 operations", 128, 1, 7},
        {"double x[];", "x = fma(1, 2, x);", "", "", "", "limit of 256 operations", 256, 1, 513},
        {"double x[]; x = ", "(x + 1) + (", "x", ")", ";", "limit of 64 levels of nesting", 64, 1, 129},
        {"double x[]; x = ", "abs(", "-2", ")", ";", "limit of 64 levels of nesting", 64, 1, 2},
        {"double x[]; x = 2;", " ", "", "", "", "limit of 65536 bytes", 65536 - 18, 1, 2},
    };
    const double one = 1;
    for (int i = 0; i < COUNT_OF(limits); i++) {
        __typeof__(*limits) l = limits[i];
        double *x = DEVICE_ARRAY(double, 1);
        vecblas_arg args[33];
        for (int a = 0; a < l.arguments; a++)
            args[a] = (vecblas_arg){a == 0 ? x : l.arguments == 16 ? DEVICE_ARRAY(double, 1) : &one, 1};
        ok(run_text(handle, repeated(l.start, l.most, l.piece, l.middle, l.closing, l.end), 1, l.arguments, args));
        assert_holds(x, double, l.wanted);
        assert_refused(repeated(l.start, l.most + 1, l.piece, l.middle, l.closing, l.end), l.words);
    }

    uint16_t *narrow = DEVICE_ARRAY(uint16_t, 0x3c00);
    ok(RUN(repeated("half x[];", 256, "x = fma(1, 2, x);", "", "", ""), 1, {narrow, 1}));
    assert_holds(narrow, uint16_t, 0x6002); /* 513 */

    const char *start = "double x[]; half h[]; h = x;", *end = "x = h;";
    double *x = DEVICE_ARRAY(double, 0.1);
    ok(RUN(repeated(start, 1279, "h = h;", end, "", ""), 1, {x, 1}, {DEVICE_ARRAY(uint16_t, 0), 1}));
    assert_holds(x, double, rounded_to(HALF, 0.1));
    assert_refused(repeated(start, 1280, "h = h;", end, "", ""), "limit of 1280 constants, operations and roundings");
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

static void mangle(uint64_t *seed, char *source)
{
    static const char *const pieces[] = {"(",  ")",  ",",    ";",       "?",     ":",     "=",  "-",  "!",
                                         "[]", "/*", "*/",   "//",      "\n",    "\xe2",  "0x", "1e", ".",
                                         "v0", "v1", "sum(", "minval(", "host ", "half ", "+=", " "};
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
            make_formula_case(&seed, 0, &c);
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
        double memory[MOST_ARGUMENTS][5] = {{0}};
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
           TEST(each_limit_holds_at_its_edge), TEST(names_and_plain_assignments_have_no_limit),
           TEST(mangled_text_compiles_or_is_refused))
