/* A call leaves its caller's thread as it found it: the stack, and the floating-point mode and flags. */
#include "cases.h"
#include "formulas.h"

#include <fenv.h>
#include <pthread.h>

enum { N = 20000 };

typedef struct {
    vecblas_handle on;
    arguments a;
    vecblas_csr csr;
    void (*around)(const char *name, bool before);
} calls;

static const char *culprit;

#define TIMES_8(text) text text text text text text text text
static const char deep_formula[] =
    "double x[], a; a = nrm2(x); x = " TIMES_8(TIMES_8("0.1 + x * (")) "a" TIMES_8(TIMES_8(")")) ";";

#define WATCHED(c, name, call) ((c)->around(name, true), culprit = (call) ? (name) : culprit, (c)->around(name, false))

/* Every routine on every path, with data that overflows, underflows and is invalid. */
static void *make_calls(void *given)
{
    const calls *c = given;
    EACH_ROUTINE(r) {
        EACH_OF(int, form, 0, 1, 2, 3, 4) {
            arguments a = c->a;
            a.n = form == 0 ? 4 : form == 4 ? 9 : N / 4;
            a.inc[0] = form == 2 ? 2 : 1;
            a.inc[1] = form == 3 && !traits[r->kind].distinct_output ? 0 : 1;
            WATCHED(c, r->name, (form == 4 && r->batched ? r->batched : r->single)(c->on, &a));
        }
    }
    double k[9] = {1e300, 1e-300, 1e300, 3};
    WATCHED(c, "drotg", vecblas_drotg(c->on, k, k + 1, k + 4, k + 5));
    WATCHED(c, "drotmg", vecblas_drotmg(c->on, k, k + 1, k + 2, k + 3, k + 4));
    WATCHED(c, "csr_validate", vecblas_csr_validate(c->on, &c->csr, VECBLAS_CSR_ORDER_ANY, NULL, NULL));
    WATCHED(c, "csr_scale", vecblas_csr_scale(c->on, &c->csr, c->a.v[0], 1, NULL, 1));
    WATCHED(c, "csr_to_dense", vecblas_csr_to_dense(c->on, &c->csr, VECBLAS_LAYOUT_ROW_MAJOR, c->a.v[1], 2));
    vecblas_csr_prepared prepared = NULL;
    WATCHED(c, "csr_prepare", vecblas_csr_prepare(c->on, &c->csr, &prepared));
    WATCHED(c, "csr_multiply",
            vecblas_csr_multiply(c->on, prepared, VECBLAS_HOST_SCALAR(&(double){1e300}), &c->csr, 2,
                                 VECBLAS_VECTOR((double *)c->a.v[0], 1), VECBLAS_HOST_SCALAR(k), 1,
                                 VECBLAS_VECTOR((double *)c->a.v[1], 1)));
    WATCHED(c, "csr_release", vecblas_csr_release(c->on, prepared));
    WATCHED(c, "convert",
            vecblas_convert(c->on, N, VECBLAS_TYPE_DOUBLE, c->a.v[0], 1, VECBLAS_TYPE_HALF, c->a.v[1], 1));
    double *x = c->a.v[0], *y = c->a.v[1], coefs[100] = {1e300};
    const double *xs[COUNT_OF(coefs)];
    for (int j = 0; j < COUNT_OF(xs); j++)
        xs[j] = x + j % 7;
    const vecblas_indices at = {c->csr.col_indices, 2, 3};
    WATCHED(c, "dmaxpy", vecblas_dmaxpy(c->on, N / 4, COUNT_OF(xs), k, coefs, xs, 1, k, y, 1));
    WATCHED(c, "daxpy_each", vecblas_daxpy_each(c->on, 9, coefs, 1, x, 1, 0, y, 1, 9, COUNT_OF(coefs)));
    WATCHED(c, "dmdot", vecblas_dmdot(c->on, N / 4, COUNT_OF(xs), xs, 1, y, 1, coefs));
    WATCHED(c, "dgather", vecblas_dgather(c->on, 9, &at, x, 1, 9, y, 1, 9));
    WATCHED(c, "dlaswp", vecblas_dlaswp(c->on, 9, y, 1, 9, 1, &at, 1));
    vecblas_formula f = NULL;
    WATCHED(c, "a bad formula", !vecblas_formula_create(&f, "float a; a = 1e99;"));
    WATCHED(c, "formula_create", vecblas_formula_create(&f, deep_formula));
    WATCHED(c, "formula_run", vecblas_formula_run(c->on, f, N, ARGS({c->a.v[0], 1}, {k})));
    const vecblas_operand on_view[] = {VECBLAS_VECTOR(x, 0), VECBLAS_HOST_SCALAR(k)};
    WATCHED(
        c, "formula_apply_nd",
        vecblas_formula_apply_nd(c->on, f, 3, 0, (int64_t[]){9, 9, 9}, 2, on_view, (int64_t[]){200, 11, 9, 0, 0, 0}));
    WATCHED(c, "formula_destroy", vecblas_formula_destroy(f));
    WATCHED(c, "a refusal", !vecblas_dswap(c->on, 4, c->a.v[0], 1, (double *)c->a.v[0] + 1, 1));
    return NULL;
}

static calls calls_on(vecblas_handle on, void (*around)(const char *, bool))
{
    uint64_t seed = options.seed;
    calls c = {on, {.batch = 3, .inc = {1, 1, 1}, .dist = {10, 10, 10}, .result = on_host(64)}, .around = around};
    double *data = on_host(N * sizeof *data), *k = on_host(64);
    for (int v = 0; v < 3; v++) {
        for (int i = 0; i < N; i++)
            data[i] = random_real(&seed, 'd', i % 2 ? SPREAD : SPECIAL);
        c.a.v[v] = on_device(data, N * sizeof *data);
    }
    k[0] = k[1] = -2.1; /* as floats too, neither 0 nor 1 */
    c.a.k[0] = c.a.k[1] = k;
    ok(vecblas_csr_view(1, 2, 2, DEVICE_ARRAY(int32_t, 0, 2), DEVICE_ARRAY(int32_t, 0, 1),
                        DEVICE_ARRAY(double, 1e300, 3), VECBLAS_INDEX_TYPE_INT32, VECBLAS_INDEX_BASE_ZERO,
                        VECBLAS_TYPE_DOUBLE, &c.csr));
    culprit = NULL;
    return c;
}

static int flags_before;

static void watch_arithmetic(const char *name, bool before)
{
    if (before) {
        fesetround(FE_UPWARD);
        feclearexcept(FE_ALL_EXCEPT);
        feraiseexcept(flags_before);
    } else {
        culprit = fetestexcept(FE_ALL_EXCEPT) != flags_before || fegetround() != FE_UPWARD ? name : culprit;
        fesetround(FE_TONEAREST);
    }
}

static void floating_point_mode_and_flags_are_kept(void **state)
{
    EACH_OF(int, flags, 0, FE_DIVBYZERO) {
        calls c = calls_on(handle, watch_arithmetic);
        flags_before = flags;
        make_calls(&c);
        vecblas_handle own = NULL;
        void *memory = NULL;
        WATCHED(&c, "create", vecblas_create(&own, options.gpu ? VECBLAS_BACKEND_CUDA : VECBLAS_BACKEND_HOST));
        WATCHED(&c, "malloc", vecblas_malloc(own, &memory, 64));
        WATCHED(&c, "free", vecblas_free(own, memory));
        WATCHED(&c, "destroy", vecblas_destroy(own));
        if (culprit)
            fail_msg("%s failed, or changed the mode or flags (last error: %s)", culprit, vecblas_last_error());
    }
}

enum { STACK_BYTES = 1 << 20, PROMISED_BYTES = 16 << 10, PAINT = 0xa5 };
static unsigned char *stack, *frame;

static const char *too_deep; /* the first call that left a mark past the limit */

static void note_frame(const char *name, bool before)
{
    frame = __builtin_frame_address(0);
    for (int i = 1; stack && !too_deep && i <= 2048; i++)
        too_deep = frame[-PROMISED_BYTES - i] != PAINT ? name : NULL;
}

/* The stack is painted first, so the deepest call leaves its mark. */
static void calls_need_little_stack(void **state)
{
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__) || !defined(__OPTIMIZE__)
    skip(); /* such frames are several times the size */
#endif
    if (options.quick)
        skip();
    EACH_OF(const char *, flag, NULL, "VECBLAS_CHECK", "VECBLAS_TRACE") {
        pthread_attr_t attributes;
        pthread_t thread;
        start_listening();
        calls c = calls_on(new_handle(flag), note_frame);
        stack = NULL;
        make_calls(&c); /* the driver's first use of a kernel is its own affair */
        stack = memset(on_host(STACK_BYTES), PAINT, STACK_BYTES);
        assert_int_equal(pthread_attr_init(&attributes), 0);
        assert_int_equal(pthread_attr_setstack(&attributes, stack, STACK_BYTES), 0);
        assert_int_equal(pthread_create(&thread, &attributes, make_calls, &c), 0);
        pthread_join(thread, NULL);
        pthread_attr_destroy(&attributes);
        vecblas_destroy(c.on);
        stop_listening();
        while (*stack == PAINT)
            stack++;
        assert_null(culprit);
        if (frame - stack > PROMISED_BYTES || frame <= stack)
            fail_msg("%s took %td bytes, with %s", too_deep ? too_deep : "a call", frame - stack,
                     flag ? flag : "no flag");
    }
}

TEST_GROUP(caller, TEST(floating_point_mode_and_flags_are_kept), TEST(calls_need_little_stack))
