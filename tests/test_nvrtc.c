/* The real NVRTC takes what the generator writes, for the oldest and the newest GPU that it knows. It needs no GPU. */
#include "cuda/nvrtc.h"
#include "formula/generate.h"
#include "formulas.h"

enum { OLDEST = 70, BEYOND_NEWEST = 200 };

static void assert_compiles(const char *source, int arch, vb_form form)
{
    vecblas_formula f = compiled(source);
    char *text = vb_generate(f, form), last_kernel[32];
    vb_cubin cubin;
    if (vb_nvrtc_compile(__func__, text, arch, &cubin))
        fail_msg("%s, for sm_%d, in\n%s", vecblas_last_error(), arch, source);
    snprintf(last_kernel, sizeof last_kernel, ".text.kernel_%d", vb_kernels_of(f, form).count - 1);
    assert_non_null(memmem(cubin.bytes, cubin.size, last_kernel, strlen(last_kernel)));
    free(cubin.bytes);
    free(text);
    ok(vecblas_formula_destroy(f));
}

static void formulas_compile(int arch, int step)
{
    while (vb_nvrtc_open(__func__, arch) != VECBLAS_STATUS_SUCCESS) {
        arch += step;
        assert_in_range(arch, OLDEST, BEYOND_NEWEST);
    }
    uint64_t seed = (uint64_t)arch;
    formula_case *c = on_host(sizeof *c);
    for (int form = 0; form < 2 * VB_FORMULA_USES; form++) {
        make_formula_case(&seed, 0, c);
        assert_compiles(c->text, arch, (vb_form){form / 2, form % 2});
    }
    assert_compiles("half h[]; bfloat16 b[]; float s; b = max(h, 0); s = nrm2(b) + minval(h);", arch,
                    (vb_form){VB_ACROSS_RANKS, true});
    assert_compiles("complex float z[], s; float x[]; z = exp(z) / s * pow(x, index()); s = dotc(z, z);"
                    "x = expm1(log(log1p(tanh(atan2(abs(z), floor(ceil(rint(x))))))));",
                    arch, (vb_form){VB_ALONE});
    char many_calls[1024] = "double x[];";
    for (int i = 0; i < 40; i++)
        APPEND(many_calls, "x = pow(x, x);");
    assert_compiles(many_calls, arch, (vb_form){VB_ALONE});
    assert_compiles("half x[]; complex float y[], a; y += a * x * index();", arch, (vb_form){VB_IN_BATCH});
    release_test_memory();
}

static void for_the_oldest(void **state) { formulas_compile(OLDEST, 1); }
static void for_the_newest(void **state) { formulas_compile(BEYOND_NEWEST, -1); }

static void a_failure_has_the_log(void **state)
{
    vb_cubin cubin;
    ok(vb_nvrtc_open(__func__, 90));
    fails(vb_nvrtc_compile(__func__, "int x = no_such_name;", 90, &cubin), INTERNAL_ERROR,
          "\"no_such_name\" is undefined");
    assert_null(cubin.bytes);
}

int main(void)
{
    if (vb_nvrtc_open("test-nvrtc", 90) != VECBLAS_STATUS_SUCCESS) {
        fprintf(stderr, "%s\n", vecblas_last_error());
        return 1;
    }
    const struct CMUnitTest tests[] = {cmocka_unit_test(for_the_oldest), cmocka_unit_test(for_the_newest),
                                       cmocka_unit_test(a_failure_has_the_log)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
