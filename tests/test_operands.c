/* A formula's typed operands: the macros, what is refused, where scalars lie, and what a formula says it takes. */
#include "formulas.h"

#if HAVE_CUDA
#include "streams.h"
#endif

#include <complex.h>

#define OPERANDS(...) COUNT_OF(((vecblas_operand[]){__VA_ARGS__})), ((vecblas_operand[]){__VA_ARGS__})
#define APPLY(source, n, ...) apply_text(source, n, 1, OPERANDS(__VA_ARGS__))

static void assert_operand(vecblas_operand got, vecblas_operand wanted)
{
    assert_ptr_equal(got.data, wanted.data);
    assert_int_equal(got.type, wanted.type);
    assert_int_equal(got.role, wanted.role);
    assert_int_equal(got.inc, wanted.inc);
    assert_int_equal(got.dist, wanted.dist);
    assert_int_equal(got.is_const, wanted.is_const);
}

static void each_macro_fills_every_field(void **state)
{
    const vecblas_type type = VECBLAS_TYPE_DOUBLE;
    double x[2] = {0}, *const fixed = x;
    const double a = 1;
    assert_operand(VECBLAS_VECTOR(x, -2), (vecblas_operand){x, type, VECBLAS_ROLE_VECTOR, -2});
    assert_operand(VECBLAS_VECTORS(x + 1, 3, INT64_MAX),
                   (vecblas_operand){&x[1], type, VECBLAS_ROLE_VECTOR, 3, INT64_MAX});
    assert_operand(VECBLAS_HOST_SCALAR(&a), (vecblas_operand){&a, type, VECBLAS_ROLE_HOST_SCALAR, .is_const = 1});
    assert_operand(VECBLAS_DEVICE_SCALAR(fixed), (vecblas_operand){x, type, VECBLAS_ROLE_DEVICE_SCALAR});
    assert_operand(VECBLAS_DEVICE_SCALARS(x, -5), (vecblas_operand){x, type, VECBLAS_ROLE_DEVICE_SCALAR, .dist = -5});
}

static void assert_types(vecblas_type type, vecblas_operand plain, vecblas_operand read_only)
{
    assert_true(plain.type == type && !plain.is_const);
    assert_true(read_only.type == type && read_only.is_const);
}

static void the_macros_know_every_type(void **state)
{
#define ASSERT_TYPE(T, type) \
    assert_types(VECBLAS_TYPE_##type, VECBLAS_VECTOR((T *)NULL, 1), VECBLAS_VECTOR((const T *)NULL, 1))
    ASSERT_TYPE(float, FLOAT);
    ASSERT_TYPE(double, DOUBLE);
    ASSERT_TYPE(vecblas_complex_float, COMPLEX_FLOAT);
    ASSERT_TYPE(vecblas_complex_double, COMPLEX_DOUBLE);
    ASSERT_TYPE(float complex, COMPLEX_FLOAT);
    ASSERT_TYPE(double complex, COMPLEX_DOUBLE);
    ASSERT_TYPE(vecblas_half, HALF);
    ASSERT_TYPE(vecblas_bfloat16, BFLOAT16);
#ifdef __FLT16_MANT_DIG__
    ASSERT_TYPE(_Float16, HALF);
#endif
}

static int evaluations;

static int counted(int value)
{
    evaluations++;
    return value;
}

static void the_macros_evaluate_each_argument_once(void **state)
{
    float x[1] = {0};
    evaluations = 0;
    const vecblas_operand operands[] = {
        VECBLAS_VECTOR(x + counted(0), counted(1)),
        VECBLAS_VECTORS(x + counted(0), counted(1), counted(2)),
        VECBLAS_HOST_SCALAR(x + counted(0)),
        VECBLAS_DEVICE_SCALAR(x + counted(0)),
        VECBLAS_DEVICE_SCALARS(x + counted(0), counted(2)),
    };
    assert_int_equal(evaluations, 9);
    for (int i = 0; i < COUNT_OF(operands); i++)
        assert_ptr_equal(operands[i].data, x);
}

static void only_the_declared_type_passes(void **state)
{
    static const char *const names[] = {
        [VECBLAS_TYPE_FLOAT] = "float",
        [VECBLAS_TYPE_DOUBLE] = "double",
        [VECBLAS_TYPE_COMPLEX_FLOAT] = "complex float",
        [VECBLAS_TYPE_COMPLEX_DOUBLE] = "complex double",
        [VECBLAS_TYPE_HALF] = "half",
        [VECBLAS_TYPE_BFLOAT16] = "bfloat16",
    };
    const double zeros[2] = {0};
    for (int declared = 0; declared < COUNT_OF(names); declared++) {
        char text[64], words[96];
        snprintf(text, sizeof text, "%s x[], a; x += a + 1;", names[declared]);
        void *memory = on_device(NULL, sizeof zeros);
        const vecblas_operand x = {memory, declared, VECBLAS_ROLE_VECTOR, 1};
        const vecblas_operand a = {zeros, declared, VECBLAS_ROLE_HOST_SCALAR};
        for (int given = 0; given < COUNT_OF(names); given++) {
            if (given == declared)
                continue;
            snprintf(words, sizeof words, "x is declared %s, but its operand is %s", names[declared], names[given]);
            refused(APPLY(text, 1, {memory, given, VECBLAS_ROLE_VECTOR, 1}, a), words);
            words[0] = 'a';
            refused(APPLY(text, 1, x, {zeros, given, VECBLAS_ROLE_HOST_SCALAR}), words);
        }
        assert_device_equal(memory, zeros, sizeof zeros);
        ok(APPLY(text, 1, x, a));
    }
}

/* A good call of two members, for the tests to spoil in one operand. */
static const char *const step_text = "double x[], g[], rate, total; host double least;"
                                     "x = max(x - rate * g, least); total = sum(x);";
enum { X, G, RATE, TOTAL, LEAST, STEP_OPERANDS };

typedef struct {
    double *x, *totals;
    vecblas_operand operands[STEP_OPERANDS];
} step;

static step good_step(void)
{
    static const double rate = 2, least = 0;
    const double *g = DEVICE_ARRAY(double, 1, 2);
    double *x = DEVICE_ARRAY(double, 1, 5, 7, 9), *totals = DEVICE_ARRAY(double, -1, -1);
    return (step){x,
                  totals,
                  {VECBLAS_VECTORS(x, 1, 2), VECBLAS_VECTOR(g, 1), VECBLAS_HOST_SCALAR(&rate),
                   VECBLAS_DEVICE_SCALARS(totals, 1), VECBLAS_HOST_SCALAR(&least)}};
}

static void assert_unchanged(const step *s)
{
    assert_holds(s->x, double, 1, 5, 7, 9);
    assert_holds(s->totals, double, -1, -1);
}

static void assert_refuses(step s, int64_t batch_count, int place, vecblas_operand wrong, const char *words)
{
    s.operands[place] = wrong;
    refused(apply_text(step_text, 2, batch_count, STEP_OPERANDS, s.operands), words);
    assert_unchanged(&s);
}

static void a_wrong_operand_is_refused_by_its_name(void **state)
{
    const step s = good_step();
    double *other = DEVICE_ARRAY(double, 0, 0), host = 0;
    EACH_OF(int64_t, members, 1, 2) {
        assert_refuses(s, members, X, VECBLAS_VECTORS((float *)s.x, 1, 2),
                       "vecblas_formula_apply: x is declared double, but its operand is float");
        assert_refuses(s, members, RATE, VECBLAS_HOST_SCALAR(&(float){2}),
                       "rate is declared double, but its operand is float");
        assert_refuses(s, members, G, (vecblas_operand){other, 10, VECBLAS_ROLE_VECTOR, 1},
                       "the operand for g has type 10, which is no vecblas_type");
        assert_refuses(s, members, G, (vecblas_operand){other, -1, VECBLAS_ROLE_VECTOR, 1}, "g has type -1");

        assert_refuses(s, members, G, (vecblas_operand){other},
                       "the operand for g has role 0, which is no vecblas_role");
        assert_refuses(s, members, G, (vecblas_operand){other, 1}, "g has role 0");
        assert_refuses(s, members, G, (vecblas_operand){other, VECBLAS_TYPE_DOUBLE, 4}, "g has role 4");
        assert_refuses(s, members, G, VECBLAS_DEVICE_SCALAR(other),
                       "g is declared a vector, but its operand is a scalar");
        assert_refuses(s, members, G, VECBLAS_HOST_SCALAR(&host),
                       "g is declared a vector, but its operand is a scalar");
        assert_refuses(s, members, RATE, VECBLAS_VECTOR(other, 1),
                       "rate is declared a scalar, but its operand is a vector");
        assert_refuses(s, members, LEAST, VECBLAS_DEVICE_SCALAR(other),
                       "least is declared a host scalar, but its operand is a device scalar");

        assert_refuses(s, members, X, VECBLAS_VECTORS((const double *)s.x, 1, 2),
                       "x is written, but its operand is const");
        assert_refuses(s, members, TOTAL, VECBLAS_DEVICE_SCALARS((const double *)s.totals, 1),
                       "total is written, but its operand is const");

        assert_refuses(s, members, G, VECBLAS_VECTOR((double *)NULL, 1), "g is NULL");
        assert_refuses(s, members, X, VECBLAS_VECTORS(s.x, 0, 2), "x has stride 0");
        assert_refuses(s, members, G, VECBLAS_VECTOR(s.x + 1, 1), "shares an element with g");
    }
    ok(apply_text(step_text, 2, 2, STEP_OPERANDS, s.operands));
    assert_holds(s.x, double, 0, 1, 5, 5);
    assert_holds(s.totals, double, 1, 10);
}

static void a_batchs_members_need_outputs_of_their_own(void **state)
{
    step s = good_step();
    double total = -1, rates[2] = {2, 2};
    const vecblas_operand each_rate = {rates, VECBLAS_TYPE_DOUBLE, VECBLAS_ROLE_HOST_SCALAR, .dist = 1};
    assert_refuses(s, 2, TOTAL, VECBLAS_HOST_SCALAR(&total), "total is a host scalar, which a batch cannot assign");
    assert_refuses(s, 2, RATE, each_rate, "rate has distance 1, but only a device scalar can differ between members");
    assert_refuses(s, 2, X, VECBLAS_VECTOR(s.x, 1), "x is written, but has distance 0");
    assert_refuses(s, 2, TOTAL, VECBLAS_DEVICE_SCALAR(s.totals), "total is written, but has distance 0");
    assert_refuses(s, 2, X, VECBLAS_VECTORS(s.x, 1, 1), "x is written, and its members share an element at distance 1");
    assert_refuses(s, 2, TOTAL, VECBLAS_DEVICE_SCALARS(s.x + 2, 1), "shares an element");
    assert_refuses(s, 2, X, VECBLAS_VECTORS(s.x, 1, INT64_MAX), "the extent of x");
    assert_true(total == -1);

    /* One member may have all of that. */
    s.operands[X] = VECBLAS_VECTORS(s.x, 1, INT64_MAX);
    s.operands[RATE] = each_rate;
    s.operands[TOTAL] = VECBLAS_HOST_SCALAR(&total);
    ok(apply_text(step_text, 2, 1, STEP_OPERANDS, s.operands));
    assert_holds(s.x, double, 0, 1, 7, 9);
    assert_true(total == 1);
}

static void no_members_change_nothing(void **state)
{
    const step s = good_step();
    EACH_OF(int64_t, members, 0, -1, INT64_MIN) {
        ok(apply_text(step_text, 2, members, STEP_OPERANDS, s.operands));
        assert_unchanged(&s);
        assert_refuses(s, members, RATE, VECBLAS_HOST_SCALAR(&(float){2}), "rate is declared double");
    }
}

static void the_list_must_match_the_declarations(void **state)
{
    const step s = good_step();
    refused(apply_text(step_text, 2, 1, 4, s.operands), "operand_count = 4, but the formula declares 5 arguments");
    refused(apply_text(step_text, 2, 1, -1, s.operands), "operand_count = -1");
    refused(apply_text("double x[]; x = 0;", 2, 1, 5, s.operands), "the formula declares 1 argument");
    refused(apply_text(step_text, 2, 1, STEP_OPERANDS, NULL), "operands is NULL");
    refused(vecblas_formula_apply(handle, NULL, 2, 1, STEP_OPERANDS, s.operands), "formula is NULL");
    fails(vecblas_formula_apply(NULL, NULL, 2, 1, STEP_OPERANDS, s.operands), NOT_INITIALIZED, "handle");
    assert_unchanged(&s);
}

static void an_unused_operand_needs_a_type_but_no_address(void **state)
{
    const char *text = "float x[], unused[]; x = 3;";
    float *x = DEVICE_ARRAY(float, 1);
    refused(APPLY(text, 1, VECBLAS_VECTOR(x, 1), VECBLAS_VECTOR((double *)NULL, 1)), "unused is declared float");
    ok(APPLY(text, 1, VECBLAS_VECTOR(x, 1), VECBLAS_VECTOR((float *)NULL, 1)));
    assert_holds(x, float, 3);
}

static void roles_override_the_pointer_mode(void **state)
{
    const float a = 2, *b = DEVICE_ARRAY(float, 10);
    EACH_OF(vecblas_pointer_mode, mode, VECBLAS_POINTER_MODE_HOST, VECBLAS_POINTER_MODE_DEVICE) {
        vecblas_pointer_mode after;
        float *x = DEVICE_ARRAY(float, 1, 2);
        ok(vecblas_set_pointer_mode(handle, mode));
        ok(APPLY("float x[], a, b; x = a * x + b;", 2, VECBLAS_VECTOR(x, 1), VECBLAS_HOST_SCALAR(&a),
                 VECBLAS_DEVICE_SCALAR(b)));
        assert_holds(x, float, 12, 14);
        ok(vecblas_get_pointer_mode(handle, &after));
        assert_int_equal(after, mode);
    }
}

/* The formula has a vector, which is all `element`, and then three scalars that start as 1, 2 and 3. They are put on
 * the host and the device in every way. */
static void check_scalars_everywhere(const char *text, vecblas_type type, int64_t n, double complex element,
                                     const double complex wanted[3])
{
    const size_t size = type == VECBLAS_TYPE_DOUBLE ? sizeof(double) : sizeof(double complex);
    char *elements = on_host(n * size);
    for (int64_t i = 0; i < n; i++)
        memcpy(elements + i * size, &element, size);
    vecblas_formula formula = compiled(text);
    for (int on_host_mask = 0; on_host_mask < 8; on_host_mask++) {
        double complex host[3] = {1, 2, 3}, from_device[3], *device = on_device(host, sizeof host);
        vecblas_operand operands[4] = {{on_device(elements, n * size), type, VECBLAS_ROLE_VECTOR, 1}};
        for (int i = 0; i < 3; i++)
            operands[1 + i] = on_host_mask >> i & 1 ? (vecblas_operand){host + i, type, VECBLAS_ROLE_HOST_SCALAR}
                                                    : (vecblas_operand){device + i, type, VECBLAS_ROLE_DEVICE_SCALAR};
        ok(vecblas_formula_apply(handle, formula, n, 1, 4, operands));
        download(from_device, device, sizeof host);
        for (int i = 0; i < 3; i++) {
            const bool is_on_host = on_host_mask >> i & 1;
            assert_true(host[i] == (is_on_host ? wanted[i] : 1 + i));
            assert_true(from_device[i] == (is_on_host ? 1 + i : wanted[i]));
        }
    }
    vecblas_formula_destroy(formula);
}

static void check_real_and_complex(const char *statements, int64_t n,
                                   void (*find_wanted)(double, double complex, double complex *))
{
    char text[256];
    double complex wanted[3];
    snprintf(text, sizeof text, "double x[], a, b, c; %s", statements);
    find_wanted((double)n, 2, wanted);
    check_scalars_everywhere(text, VECBLAS_TYPE_DOUBLE, n, 2, wanted);
    snprintf(text, sizeof text, "complex double x[], a, b, c; %s", statements);
    find_wanted((double)n, 2 + 3 * I, wanted);
    check_scalars_everywhere(text, VECBLAS_TYPE_COMPLEX_DOUBLE, n, 2 + 3 * I, wanted);
}

static void after_one_pass(double n, double complex x, double complex *wanted)
{
    wanted[0] = 1 + n * x;
    wanted[1] = 2;
    wanted[2] = 3 - n * x * 2;
}

static void after_three_passes(double n, double complex x, double complex *wanted)
{
    wanted[0] = 1 + n * x;
    wanted[1] = 2 + n * (x + wanted[0]);
    wanted[2] = 3 + n * (x - wanted[1]);
}

static void one_call_assigns_scalars_on_the_host_and_the_device(void **state)
{
    EACH_OF(vecblas_pointer_mode, mode, VECBLAS_POINTER_MODE_HOST, VECBLAS_POINTER_MODE_DEVICE) {
        ok(vecblas_set_pointer_mode(handle, mode));
        EACH_OF(int64_t, n, 0, 3, 5000) {
            check_real_and_complex("a += sum(x); c -= sum(x * b);", n, after_one_pass);
            check_real_and_complex("a += sum(x); b += sum(x + a); c += sum(x - b);", n, after_three_passes);
        }
    }
}

static void scalars_of_different_sizes_reach_their_own_places(void **state)
{
    const float *x = DEVICE_ARRAY(float, 1, 2);
    float narrow[2] = {-1, -1};
    vecblas_half half[2] = {{7}, {7}};
    float complex turned = 0, *device = DEVICE_ARRAY(float complex, -1, -1);
    ok(APPLY("float x[], a; complex float b, c; half d; a = sum(x); b = complex(a, 1); c = complex(2, a); d = a;", 2,
             VECBLAS_VECTOR(x, 1), VECBLAS_HOST_SCALAR(narrow), VECBLAS_DEVICE_SCALAR(device),
             VECBLAS_HOST_SCALAR(&turned), VECBLAS_HOST_SCALAR(half)));
    assert_true(narrow[0] == 3 && narrow[1] == -1 && turned == 2 + 3 * I);
    assert_true(half[0].bits == 0x4200 && half[1].bits == 7);
    assert_holds(device, float complex, 3 + I, -1);
}

static void a_capture_refuses_only_an_assigned_host_scalar(void **state)
{
    if (!options.gpu)
        skip();
#if HAVE_CUDA
    const char *text = "float x[], by, total; x *= by; total = sum(x);";
    EACH_OF(vecblas_pointer_mode, mode, VECBLAS_POINTER_MODE_HOST, VECBLAS_POINTER_MODE_DEVICE) {
        float *x = DEVICE_ARRAY(float, 1, 2), *total = DEVICE_ARRAY(float, -1), by = 2, host_total = -1;
        ok(vecblas_set_pointer_mode(handle, mode));
        cudaStream_t stream = begin_capture(handle);
        refused(APPLY(text, 2, VECBLAS_VECTOR(x, 1), VECBLAS_HOST_SCALAR(&by), VECBLAS_HOST_SCALAR(&host_total)),
                "the formula assigns a scalar on the host; pass a device scalar");
        refused(APPLY(text, 2, VECBLAS_VECTOR(x, 1), VECBLAS_VECTOR(x, 1), VECBLAS_DEVICE_SCALAR(total)),
                "by is declared a scalar");
        const int status = APPLY(text, 2, VECBLAS_VECTOR(x, 1), VECBLAS_HOST_SCALAR(&by), VECBLAS_DEVICE_SCALAR(total));
        cudaGraphExec_t exec = end_capture(handle, stream);
        ok(status);
        by = 100; /* the graph has its own copy */
        cuda_ok(cudaGraphLaunch(exec, NULL));
        cuda_ok(cudaGraphExecDestroy(exec));
        assert_holds(x, float, 2, 4);
        assert_holds(total, float, 6);
        assert_true(host_total == -1);
    }
#endif
}

static void a_gpu_refuses_a_host_scalar_in_its_own_memory(void **state)
{
    if (!options.gpu)
        skip();
    const step s = good_step();
    const double *rate = DEVICE_ARRAY(double, 2);
    assert_refuses(s, 1, RATE, VECBLAS_HOST_SCALAR(rate), "rate");
    assert_null(strstr(vecblas_last_error(), "pointer mode"));
}

static void parameters_describe_the_declarations(void **state)
{
    const vecblas_parameter wanted[] = {
        {"in", VECBLAS_TYPE_HALF, .is_vector = 1, .is_read = 1},
        {"out", VECBLAS_TYPE_BFLOAT16, .is_vector = 1, .is_written = 1},
        {"both", VECBLAS_TYPE_COMPLEX_FLOAT, .is_vector = 1, .is_read = 1, .is_written = 1},
        {"unused", VECBLAS_TYPE_FLOAT, .is_vector = 1},
        {"count", VECBLAS_TYPE_FLOAT, .is_read = 1, .is_written = 1},
        {"rate", VECBLAS_TYPE_DOUBLE, .is_read = 1},
        {"total", VECBLAS_TYPE_COMPLEX_DOUBLE, .is_written = 1},
    };
    vecblas_formula formula = compiled("half in[]; bfloat16 out[]; float complex both[]; float unused[], count;"
                                       "host double rate; complex double total;"
                                       "out = rate * in; both += out; total = sum(both); count += 1;");
    int64_t count = 0;
    const vecblas_parameter *got = NULL;
    ok(vecblas_formula_parameters(formula, &count, &got));
    assert_int_equal(count, COUNT_OF(wanted));
    for (int i = 0; i < count; i++) {
        assert_string_equal(got[i].name, wanted[i].name);
        assert_int_equal(got[i].type, wanted[i].type);
        assert_int_equal(got[i].is_vector, wanted[i].is_vector);
        assert_int_equal(got[i].is_read, wanted[i].is_read);
        assert_int_equal(got[i].is_written, wanted[i].is_written);
    }
    vecblas_formula_destroy(formula);
}

static void parameters_keep_whole_names_after_the_text_has_gone(void **state)
{
    enum { LENGTH = 1000 };
    char stem[LENGTH + 1] = "", text[4 * LENGTH + 64];
    memset(stem, 'w', LENGTH);
    snprintf(text, sizeof text, "double %s1[], %s2; %s1 = %s2;", stem, stem, stem, stem);
    vecblas_formula formula = compiled(text);
    memset(text, 0, sizeof text);

    int64_t count = 0;
    const vecblas_parameter *got = NULL;
    ok(vecblas_formula_parameters(formula, &count, &got));
    assert_int_equal(count, 2);
    for (int i = 0; i < count; i++) {
        snprintf(text, sizeof text, "%s%d", stem, i + 1);
        assert_string_equal(got[i].name, text);
    }
    vecblas_formula_destroy(formula);
}

static void parameters_refuse_null(void **state)
{
    vecblas_formula formula = compiled("float a; a = 1;");
    int64_t count = -1;
    const vecblas_parameter *got = NULL;
    refused(vecblas_formula_parameters(NULL, &count, &got), "vecblas_formula_parameters: formula is NULL");
    refused(vecblas_formula_parameters(formula, NULL, &got), "count is NULL");
    refused(vecblas_formula_parameters(formula, &count, NULL), "parameters is NULL");
    assert_true(count == -1 && !got);
    vecblas_formula_destroy(formula);
}

TEST_GROUP(operands, TEST(each_macro_fills_every_field), TEST(the_macros_know_every_type),
           TEST(the_macros_evaluate_each_argument_once), TEST(only_the_declared_type_passes),
           TEST(a_wrong_operand_is_refused_by_its_name), TEST(a_batchs_members_need_outputs_of_their_own),
           TEST(no_members_change_nothing), TEST(the_list_must_match_the_declarations),
           TEST(an_unused_operand_needs_a_type_but_no_address), TEST(roles_override_the_pointer_mode),
           TEST(one_call_assigns_scalars_on_the_host_and_the_device),
           TEST(scalars_of_different_sizes_reach_their_own_places),
           TEST(a_capture_refuses_only_an_assigned_host_scalar), TEST(a_gpu_refuses_a_host_scalar_in_its_own_memory),
           TEST(parameters_describe_the_declarations), TEST(parameters_keep_whole_names_after_the_text_has_gone),
           TEST(parameters_refuse_null))
