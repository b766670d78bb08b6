/* The real NVRTC takes what the generator writes, for the oldest and the newest GPU that it knows. It needs no GPU. */
#include "cuda/nvrtc.h"
#include "formula/generate/generate.h"
#include "formulas.h"

#include <pthread.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

enum { OLDEST = 70, BEYOND_NEWEST = 200 };

static void assert_compiles(const char *source, int arch, vb_variant variant)
{
    vecblas_formula f = compiled(source);
    char *text = vb_generate(f, variant), last_kernel[32];
    vb_cubin cubin;
    if (vb_nvrtc_compile(__func__, text, arch, &cubin))
        fail_msg("%s, for sm_%d, in\n%s", vecblas_last_error(), arch, source);
    snprintf(last_kernel, sizeof last_kernel, ".text.kernel_%d", vb_kernel_count(f, variant.form) - 1);
    assert_non_null(memmem(cubin.bytes, cubin.size, last_kernel, strlen(last_kernel)));
    free(cubin.bytes);
    free(text);
    ok(vecblas_formula_destroy(f));
}

static void formulas_compile(int arch, int step)
{
    char why_not[VB_MESSAGE_BYTES];
    while (!vb_nvrtc_serves(arch, why_not)) {
        arch += step;
        assert_in_range(arch, OLDEST, BEYOND_NEWEST);
    }
    uint64_t seed = (uint64_t)arch;
    formula_case *c = on_host(sizeof *c);
    EACH_OF(vb_form, form, VB_FORM_PASSES, VB_FORM_TEAMS) {
        make_formula_case(&seed, 0, false, c);
        assert_compiles(
            c->text, arch,
            (vb_variant){form, .addressing = (form == VB_FORM_PASSES) == (step > 0) ? VB_IN_VIEW : VB_BY_STRIDE});
    }
    EACH_OF(vb_form, form, VB_FORM_PASSES, VB_FORM_RANKS, VB_FORM_SHORT, VB_FORM_TEAMS) {
        static const char *const narrow =
            "half h[]; bfloat16 b[]; float s; b = max(h, 0) / nrm2(h); s = sum(b) + minval(h);";
        assert_compiles(narrow, arch, (vb_variant){form, form != VB_FORM_SHORT});
        assert_compiles("complex float z[], s; float x[]; z = exp(sqrt(log(z))) / s * pow(x, index()); s = dotc(z, z);"
                        "x = expm1(log(log1p(tanh(atan2(abs(z), floor(ceil(rint(x))))))));",
                        arch, (vb_variant){form, .addressing = form == VB_FORM_SHORT ? VB_IN_HUGE_VIEW : VB_BY_STRIDE});
    }
    EACH_OF(const char *, type, "float", "double") {
        char text[128];
        snprintf(text, sizeof text,
                 "%s x[]; x = fmod(trunc(log2(log10(tan(asin(acos(atan(x))))))), sinh(cosh(erf(erfc(x)))));", type);
        assert_compiles(text, arch, (vb_variant){VB_FORM_PASSES});
    }
    char many_calls[1024] = "double x[];";
    for (int i = 0; i < 40; i++)
        APPEND(many_calls, "x = pow(x, x) / 3;");
    assert_compiles(many_calls, arch, (vb_variant){VB_FORM_PASSES});
    assert_compiles("half x[]; complex float y[], a; y += a * x * index(); a += 1;", arch,
                    (vb_variant){VB_FORM_FLAT, .addressing = VB_IN_VIEW});
    release_test_memory();
}

static void for_the_oldest(void **state) { formulas_compile(OLDEST, 1); }
static void for_the_newest(void **state) { formulas_compile(BEYOND_NEWEST, -1); }

static void a_failure_has_the_log(void **state)
{
    vb_cubin cubin;
    fails(vb_nvrtc_compile(__func__, "int x = no_such_name;", 90, &cubin), INTERNAL_ERROR,
          "\"no_such_name\" is undefined");
    assert_null(cubin.bytes);
}

/* These have a process of their own, which has still to load NVRTC. */
static void assert_succeeds_alone(void (*program)(int), int given)
{
    fflush(NULL);
    if (fork() == 0) {
        alarm(100);
        signal(SIGSEGV, SIG_DFL);
        program(given);
    }
    int status;
    assert_true(wait(&status) > 0);
    assert_int_equal(status, 0);
}

static bool compile_once(void)
{
    char why_not[VB_MESSAGE_BYTES];
    vb_cubin cubin = {NULL};
    if (vb_nvrtc_serves(90, why_not))
        vb_nvrtc_compile(__func__, "extern \"C\" __global__ void k(double *x) { *x = sqrt(*x); }", 90, &cubin);
    free(cubin.bytes);
    return cubin.size > 0;
}

static void *keep_compiling(void *unused)
{
    while (compile_once())
        continue;
    return NULL;
}

static void exit_while_compiling(int milliseconds)
{
    pthread_t thread;
    if (pthread_create(&thread, NULL, keep_compiling, NULL))
        abort();
    usleep(1000U * milliseconds);
    exit(0);
}

static void *exit_later(void *milliseconds)
{
    usleep(1000U * *(int *)milliseconds);
    exit(0);
}

static void compile_while_another_thread_exits(int milliseconds)
{
    pthread_t thread;
    if (!compile_once() || pthread_create(&thread, NULL, exit_later, &milliseconds))
        abort();
    keep_compiling(NULL);
    pthread_join(thread, NULL);
}

static void exiting_during_a_compile_does_not_crash(void **state)
{
    for (int milliseconds = 0; milliseconds < 125; milliseconds += 5) {
        assert_succeeds_alone(exit_while_compiling, milliseconds);
        assert_succeeds_alone(compile_while_another_thread_exits, milliseconds);
    }
}

static void handle_signal(int number, siginfo_t *about, void *context) {}

static void compile_with_a_handler(int number)
{
    struct sigaction own = {.sa_sigaction = handle_signal, .sa_flags = SA_SIGINFO}, before, after;
    sigaddset(&own.sa_mask, SIGUSR1);
    if (sigaction(number, &own, NULL) || sigaction(number, NULL, &before) || !compile_once() ||
        sigaction(number, NULL, &after))
        abort();
    exit(after.sa_sigaction != handle_signal || after.sa_flags != before.sa_flags ||
         !sigismember(&after.sa_mask, SIGUSR1) || sigismember(&after.sa_mask, number));
}

static void signal_handlers_keep_their_flags_and_masks(void **state)
{
    assert_succeeds_alone(compile_with_a_handler, SIGINT);
    assert_succeeds_alone(compile_with_a_handler, SIGTERM);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(exiting_during_a_compile_does_not_crash),
                                       cmocka_unit_test(signal_handlers_keep_their_flags_and_masks),
                                       cmocka_unit_test(for_the_oldest), cmocka_unit_test(for_the_newest),
                                       cmocka_unit_test(a_failure_has_the_log)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
