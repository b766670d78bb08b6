/* Loading and keeping compiled kernels. Kernels last as long as the process, so each test has formulas of its own. */
#include "compiler.h"
#include "contexts.h"
#include "cuda/compiled.h"
#include "formulas.h"
#include "standin.h"
#include "streams.h"

#include <dlfcn.h>
#include <fenv.h>
#include <nvrtc.h>
#include <unistd.h>

static bool hides_nvrtc;
static int searches;
static char builtins[4096];

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's names */
void *__real_dlopen(const char *name, int flags);
void *__wrap_dlopen(const char *name, int flags);
void *__wrap_dlopen(const char *name, int flags)
{
    searches += strstr(name, "libnvrtc.so") != NULL;
    if (strstr(name, "builtins"))
        snprintf(builtins, sizeof builtins, "%s", name);
    return __real_dlopen(hides_nvrtc && strstr(name, "nvrtc") ? "libnvrtc-that-is-missing.so" : name, flags);
}
/* NOLINTEND(bugprone-reserved-identifier) */

static int start(void **state)
{
    handle = new_handle(NULL);
    standin_compiler.compilations = 0;
    return 0;
}

static int stop(void **state)
{
    standin = (standin_machine){0};
    return restore_handle(state) || vecblas_destroy(handle);
}

/* Each amount has kernels of its own. */
static vecblas_status add(vecblas_handle on, int amount, float *x)
{
    char text[2048] = "float x[];";
    for (int i = 0; i < amount; i++)
        APPEND(text, "x += 1;");
    return run_text(on, text, 1, ARGS({x, 1}));
}

static vecblas_handle handle_with_nothing_set(void)
{
    vecblas_handle made;
    setenv("VECBLAS_TRACE", "1", 1);
    ok(vecblas_create(&made, VECBLAS_BACKEND_CUDA));
    unsetenv("VECBLAS_TRACE");
    return made;
}

static int count_in(const char *text, const char *words)
{
    int count = 0;
    for (const char *at = text; (at = strstr(at, words)); at++)
        count++;
    return count;
}

static void a_kernel_depends_on_the_steps_alone(void **state)
{
    float *x = device_floats(2 * LONG, 1), *k = DEVICE_ARRAY(float, 2, 0), total;
    ok(RUN("float x[], secret, total; x *= secret; total = sum(x); // private", 3, {x, 1}, {&(float){1}}, {&total}));
    assert_true(total == 3);
    assert_null(strstr(standin_compiler.last_text, "secret"));
    assert_null(strstr(standin_compiler.last_text, "private"));

    vecblas_handle other = new_handle(NULL);
    ok(vecblas_set_pointer_mode(other, VECBLAS_POINTER_MODE_DEVICE));
    ok(run_text(other, "float v[], a, s; v = v * a; s = sum(v);", LONG, ARGS({x + 1, -2}, {k}, {k + 1})));
    assert_holds(k, float, 2, 2 * LONG);
    ok(vecblas_destroy(other));
    assert_int_equal(standin_compiler.compilations, 1);

    ok(RUN("float x[], secret, total; x *= secret; total = sum(-x);", 1, {x, 1}, {&(float){1}}, {&total}));
    assert_true(total == -1 && standin_compiler.compilations == 2);
}

static void constants_cause_no_compile_up_to_the_limit(void **state)
{
    float *x = DEVICE_ARRAY(float, 0);
    EACH_OF(int, constants, 1, 48, 49) {
        standin_compiler.compilations = 0;
        EACH_OF(int, last, 2, 1, -3) {
            char text[1024] = "float x[]; x = x - x;";
            for (int i = 1; i <= constants; i++)
                APPEND(text, "x -= %d;", i < constants ? 1 : last);
            ok(RUN(text, 1, {x, 1}));
            assert_holds(x, float, (float)(1 - constants - last));
        }
        assert_int_equal(standin_compiler.compilations, constants <= 48 ? 1 : 3);
    }
}

static void by_default_each_form_is_built_when_it_is_first_needed(void **state)
{
    static const struct {
        int64_t n, members;
        int compilations;
    } runs[] = {{4, 1, 1}, {4096, 1, 1}, {16, 9, 1}, {8192, 1, 2}, {LONG, 1, 2}, {8192, 2, 3}, {4, 1, 3}, {4100, 1, 3}};
    vecblas_formula f = compiled("float x[]; x = x * 5 / maxval(x);");
    float *x = device_floats(2 * LONG, 1);
    int compilations[COUNT_OF(runs)], status = 0;
    start_listening();
    vecblas_handle own = handle_with_nothing_set();
    for (int i = 0; i < COUNT_OF(runs); i++) {
        status |= vecblas_formula_apply(own, f, runs[i].n, runs[i].members, 1,
                                        (vecblas_operand[]){VECBLAS_VECTORS(x, 1, runs[i].n)});
        compilations[i] = standin_compiler.compilations;
    }
    status |= vecblas_destroy(own) | vecblas_formula_destroy(f);
    const char *trace = stop_listening();
    ok(status);
    assert_all(x, 4, 5);
    for (int i = 0; i < COUNT_OF(runs); i++)
        assert_int_equal(compilations[i], runs[i].compilations);
    assert_int_equal(count_in(trace, "vecblas_formula_apply: built 1 kernel in "), 2);
    assert_int_equal(count_in(trace, "vecblas_formula_apply: built 2 kernels in "), 1);
}

static void by_default_a_failed_compile_is_interpreted_and_not_repeated(void **state)
{
    float *x = DEVICE_ARRAY(float, 0);
    refused(vecblas_formula_create(NULL, ""), "formula is NULL");
    standin_compiler.added_text = "#error the compiler's own words\n";
    start_listening();
    vecblas_handle own = handle_with_nothing_set();
    const int first = add(own, 7, x), status = first || add(own, 7, x) || vecblas_destroy(own);
    const char *trace = stop_listening();
    ok(status);
    assert_holds(x, float, 14);
    assert_string_equal(vecblas_last_error(), "vecblas_formula_create: formula is NULL");
    assert_int_equal(count_in(trace, "the formula is interpreted, since compiling the formula: "), 2);
    assert_non_null(strstr(trace, "the compiler's own words"));
    assert_int_equal(standin_compiler.compilations, 1);

    ok(add(handle, 7, x)); /* which insists */
    assert_int_equal(standin_compiler.compilations, 2);
}

static void the_trace_can_show_the_steps_and_the_text(void **state)
{
    float *x = DEVICE_ARRAY(float, 3), total;
    vecblas_handle own;
    setenv("VECBLAS_TRACE", "formulas", 1);
    start_listening();
    const int status = vecblas_create(&own, VECBLAS_BACKEND_CUDA) ||
                       run_text(own, "float x[], total; total = sum((x - 1) / (x - 1));", 1, ARGS({x, 1}, {&total})) ||
                       vecblas_destroy(own);
    const char *trace = stop_listening();
    unsetenv("VECBLAS_TRACE");
    ok(status);
    assert_true(total == 1);
    assert_non_null(strstr(trace,
                           "  scalars:\n    v1 = 1\n  pass 1:\n    v0 = x[]\n    v2 = v0 - v1\n    v3 = v2 / v2\n"
                           "    v4 = sum(v3)\n  scalars:\n    total = v4\n"));
    assert_non_null(strstr(trace, standin_compiler.last_text));
}

static void the_builtins_come_from_nvrtcs_own_folder(void **state)
{
    Dl_info about;
    char wanted[sizeof builtins];
    assert_true(dladdr(dlsym(RTLD_DEFAULT, "nvrtcVersion"), &about));
    snprintf(wanted, sizeof wanted, "%.*s/libnvrtc-builtins.so.13.0",
             (int)(strrchr(about.dli_fname, '/') - about.dli_fname), about.dli_fname);
    assert_string_equal(builtins, wanted);
}

static void a_warm_run_asks_no_more_of_the_driver(void **state)
{
    float *x = device_floats(LONG, 1);
    vecblas_formula f = compiled("float x[]; x *= 3 / maxval(x);");
    int64_t calls[2];
    EACH_OF(vecblas_formula_mode, mode, VECBLAS_FORMULA_MODE_INTERPRETED, VECBLAS_FORMULA_MODE_COMPILED) {
        ok(vecblas_set_formula_mode(handle, mode));
        ok(vecblas_formula_run(handle, f, LONG, ARGS({x, 1})));
        assert_all(x, LONG, 3);
        const int64_t waits = standin_waits(), before = standin_calls();
        ok(vecblas_formula_run(handle, f, LONG, ARGS({x, 1})));
        calls[mode] = standin_calls() - before;
        assert_int_equal(standin_waits(), waits);
        assert_int_equal(standin_compiler.compilations, mode);
    }
    assert_int_equal(calls[1], calls[0]);
    ok(vecblas_formula_destroy(f));
}

typedef struct {
    pthread_t thread;
    float *x;
    vecblas_status status;
    bool kept_rounding;
} worker;

static void *add_five(void *given)
{
    worker *w = given;
    fesetround(FE_UPWARD);
    w->status = add(handle, 5, w->x);
    w->kept_rounding = fegetround() == FE_UPWARD;
    return NULL;
}

/* Their stacks are too small for the compiler. */
static void threads_compile_once_and_hold_up_no_other_call(void **state)
{
    enum { THREADS = 4 };
    worker workers[THREADS];
    float *x = device_floats(THREADS + 1, 0);
    pthread_attr_t small;
    assert_int_equal(pthread_attr_init(&small) || pthread_attr_setstacksize(&small, 512 << 10), 0);
    ok(add(handle, 4, x + THREADS));
    standin_compiler.is_held = true;
    for (int i = 0; i < THREADS; i++) {
        workers[i] = (worker){.x = x + i};
        assert_int_equal(pthread_create(&workers[i].thread, &small, add_five, &workers[i]), 0);
    }
    while (standin_compiler.compilations < 2)
        usleep(1000);

    vecblas_handle other = new_handle(NULL);
    ok(add(other, 4, x + THREADS));
    ok(vecblas_set_formula_mode(other, VECBLAS_FORMULA_MODE_INTERPRETED));
    ok(add(other, 5, x + THREADS));
    ok(vecblas_destroy(other));
    ok(vecblas_sscal(handle, 1, &(float){2}, x + THREADS, 1));
    assert_holds(x, float, 0, 0, 0, 0, 26);

    standin_compiler.is_held = false;
    for (int i = 0; i < THREADS; i++) {
        pthread_join(workers[i].thread, NULL);
        assert_true(workers[i].status == VECBLAS_STATUS_SUCCESS && workers[i].kept_rounding);
    }
    assert_holds(x, float, 5, 5, 5, 5, 26);
    assert_int_equal(standin_compiler.compilations, 2);
    pthread_attr_destroy(&small);
}

static void a_failed_compile_changes_nothing(void **state)
{
    float *x = DEVICE_ARRAY(float, 1, 1);
    vecblas_formula f = compiled("float x[]; x += 6; x += sum(x);");
    standin_compiler.added_text = "#error the compiler's own words\n";
    fails(vecblas_formula_run(handle, f, 2, ARGS({x, 1})), INTERNAL_ERROR, "the compiler's own words");
    assert_non_null(strstr(vecblas_last_error(), "vecblas_formula_run: compiling the formula: "));
    EACH_OF(const char *, name, "nvrtcCreateProgram", "nvrtcCompileProgram", "nvrtcGetCUBINSize", "nvrtcGetCUBIN") {
        standin_compiler.failing = name;
        standin_compiler.failure = NVRTC_ERROR_OUT_OF_MEMORY;
        fails(vecblas_formula_run(handle, f, 2, ARGS({x, 1})), ALLOC_FAILED, "the stand-in's error");
    }
    assert_holds(x, float, 1, 1);
    ok(vecblas_formula_run(handle, f, 2, ARGS({x, 1})));
    assert_holds(x, float, 21, 21);
    ok(vecblas_formula_destroy(f));
}

static void a_failed_load_changes_nothing(void **state)
{
    float *x = DEVICE_ARRAY(float, 0);
    char failed[512] = "";
    for (int nth = 1; !strstr(failed, "cuLaunchKernel"); nth++) {
        const int constant = 100 + nth;
        ok(vecblas_sfill(handle, 1, &(float){0}, x, 1));
        standin_fail_call(nth, CUDA_ERROR_OUT_OF_MEMORY);
        const vecblas_status status = add(handle, constant, x);
        APPEND(failed, "%s%s ", standin_failed_call(), status == VECBLAS_STATUS_ALLOC_FAILED ? "!" : "");
        standin_fail_call(0, CUDA_SUCCESS);
        if (status != VECBLAS_STATUS_SUCCESS)
            ok(add(handle, constant, x));
        assert_holds(x, float, (float)constant);
    }
    EACH_OF(const char *, reported, "cuLibraryLoadData!", "cuLibraryGetModule!", "cuModuleGetFunction!",
            "cuFuncSetAttribute!") {
        assert_non_null(strstr(failed, reported));
    }
}

static void a_text_is_compiled_once_for_each_architecture(void **state)
{
    vecblas_formula f = compiled("float x[]; x = 8;");
    EACH_OF(int, major, 7, 7, 8, 7, 8) {
        standin.major = major;
        const other_context other = enter_new_context(false);
        vecblas_handle own = new_handle(NULL);
        float *x, got = 0;
        ok(vecblas_malloc(own, (void **)&x, sizeof *x));
        ok(vecblas_formula_run(own, f, 1, ARGS({x, 1})));
        ok(vecblas_get_vector(own, 1, sizeof *x, x, 1, &got, 1) || vecblas_free(own, x) || vecblas_destroy(own));
        end_context(other);
        assert_true(got == 8);
    }
    assert_int_equal(standin_compiler.compilations, 2);
    ok(vecblas_formula_destroy(f));
}

static void past_the_bound_new_formulas_are_interpreted(void **state)
{
    const vb_compiled_room before = vb_room_to_compile;
    float *x = DEVICE_ARRAY(float, 0);
    vb_room_to_compile.bytes = 1;
    ok(add(handle, 10, x) || add(handle, 20, x));
    vb_room_to_compile = (vb_compiled_room){1, before.bytes};
    ok(add(handle, 30, x) || add(handle, 40, x));
    assert_int_equal(standin_compiler.compilations, 2);

    start_listening();
    vecblas_handle traced = new_handle("VECBLAS_TRACE");
    const int status = add(traced, 50, x) || add(traced, 10, x) || vecblas_destroy(traced);
    const char *trace = stop_listening();
    ok(status);
    assert_holds(x, float, 160);
    const char *first = strstr(trace, "path=formula_"), *second = strstr(trace, "path=formula_compiled");
    assert_true(second && first < second);
    assert_int_equal(standin_compiler.compilations, 2);
    vb_room_to_compile = (vb_compiled_room){before.programs - 1, before.bytes};
}

static void assert_cannot_compile(const char *why)
{
    vecblas_handle own;
    vecblas_formula_mode mode;
    float *x = DEVICE_ARRAY(float, 0);
    setenv("VECBLAS_FORMULA_MODE", "compiled", 1);
    setenv("VECBLAS_TRACE", "1", 1);
    start_listening();
    const int status = vecblas_create(&own, VECBLAS_BACKEND_CUDA) || add(own, 9, x);
    const vecblas_status setters = vecblas_set_formula_mode(own, VECBLAS_FORMULA_MODE_COMPILED);
    const int rest = vecblas_get_formula_mode(own, &mode) || vecblas_destroy(own);
    const char *trace = stop_listening();
    unsetenv("VECBLAS_TRACE");
    unsetenv("VECBLAS_FORMULA_MODE");
    ok(status || rest);
    fails(setters, NOT_SUPPORTED, why);
    assert_non_null(strstr(strstr(trace, "vecblas_create: formulas will be interpreted, since "), why));
    assert_int_equal(mode, VECBLAS_FORMULA_MODE_INTERPRETED);
    assert_holds(x, float, 9);
    assert_int_equal(standin_compiler.compilations, 0);
}

static void a_gpu_may_be_newer_than_nvrtc(void **state)
{
    standin.major = 99;
    assert_cannot_compile("does not compile for the GPU, which is sm_995");
}

static void there_may_be_no_nvrtc(void **state) { assert_cannot_compile("there is no NVRTC (libnvrtc-that-is"); }

static void nvrtc_is_sought_by_a_formula_and_then_only_after_a_load(void **state)
{
    float *x = DEVICE_ARRAY(float, 0);
    start_listening();
    vecblas_handle own = handle_with_nothing_set();
    int status = vecblas_sscal(own, 1, &(float){2}, x, 1);
    const int before = searches;
    status |= add(own, 1, x);
    status |= add(own, 1, x) || add(own, 2, x) || vecblas_destroy(own);
    const char *trace = stop_listening();
    ok(status);
    assert_holds(x, float, 4);
    assert_int_equal(before, 0);
    assert_int_equal(searches, 1);
    assert_int_equal(count_in(trace, "the formula is interpreted, since there is no NVRTC"), 3);
}

static void a_framework_may_bring_nvrtc_later(void **state)
{
    float *x = DEVICE_ARRAY(float, 0);
    hides_nvrtc = false;
    assert_non_null(dlopen("libresolv.so.2", RTLD_NOW)); /* which stands for it */
    ok(vecblas_set_formula_mode(handle, VECBLAS_FORMULA_MODE_AUTO) || add(handle, 1, x));
    assert_holds(x, float, 1);
    assert_int_equal(standin_compiler.compilations, 1);
}

#define ON_HANDLE(test) cmocka_unit_test_setup_teardown(test, start, stop)

/* NVRTC is opened once, so doing without it takes a run of its own, with any argument. */
int main(int argc, char **argv)
{
    const struct CMUnitTest without[] = {ON_HANDLE(nvrtc_is_sought_by_a_formula_and_then_only_after_a_load),
                                         ON_HANDLE(there_may_be_no_nvrtc),
                                         ON_HANDLE(a_framework_may_bring_nvrtc_later)};
    const struct CMUnitTest with[] = {
        ON_HANDLE(a_kernel_depends_on_the_steps_alone),
        ON_HANDLE(constants_cause_no_compile_up_to_the_limit),
        ON_HANDLE(by_default_each_form_is_built_when_it_is_first_needed),
        ON_HANDLE(by_default_a_failed_compile_is_interpreted_and_not_repeated),
        ON_HANDLE(the_trace_can_show_the_steps_and_the_text),
        ON_HANDLE(the_builtins_come_from_nvrtcs_own_folder),
        ON_HANDLE(a_warm_run_asks_no_more_of_the_driver),
        ON_HANDLE(threads_compile_once_and_hold_up_no_other_call),
        ON_HANDLE(a_failed_compile_changes_nothing),
        ON_HANDLE(a_failed_load_changes_nothing),
        ON_HANDLE(a_text_is_compiled_once_for_each_architecture),
        ON_HANDLE(past_the_bound_new_formulas_are_interpreted),
        ON_HANDLE(a_gpu_may_be_newer_than_nvrtc),
    };
    hides_nvrtc = argc > 1;
    options = (test_options){.gpu = true, .compiled = !hides_nvrtc};
    return hides_nvrtc ? cmocka_run_group_tests(without, NULL, NULL) : cmocka_run_group_tests(with, NULL, NULL);
}
