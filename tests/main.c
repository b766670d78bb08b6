/* One suite for both back ends, and for the GPU's kernels in emulation. Run it with no arguments for its usage. */
#include "cases.h"
#include "emulation/emulation.h"
#include "host/host.h"
#include "no_gpu.h"

/* clang-format off */
#define PORTABLE_GROUPS(G) \
    G(strides) G(batches) G(numbers) G(divide) G(givens) G(refusals) G(handle) G(diagnostics) G(matrix) G(csr) \
    G(csr_multiply) G(caller) G(grid) G(millions) G(large) G(soak) G(stored_bits) G(formulas) G(formula_text) \
    G(random_formulas) G(formula_batches) G(views) G(comparison) G(functions) G(complex_formulas) G(integers) \
    G(remedies) G(operands) G(half) G(many) G(indexed) G(each) G(exact) G(threads)
#define CUDA_GROUPS(G) \
    G(streams) G(graphs) G(graph_copies) G(graph_memory) G(memory) G(contexts) G(formula_streams) \
    G(csr_streams) G(failure)
#ifdef ON_STANDIN
#define GROUPS(G) PORTABLE_GROUPS(G) CUDA_GROUPS(G)
#elif HAVE_CUDA
#define GROUPS(G) PORTABLE_GROUPS(G) CUDA_GROUPS(G) G(hardware) G(cusparse)
#else
#define GROUPS(G) PORTABLE_GROUPS(G)
#endif
/* clang-format on */

#ifdef ON_STANDIN
#include "standin/standin.h"
const bool emulated_driver = true;
#else
const bool emulated_driver = false;
#endif

#define DECLARE(name) int run_##name(void);
GROUPS(DECLARE)

static int run_group(const char *name)
{
#define RUN_IF_NAMED(group) \
    if (strcmp(name, #group) == 0) \
        return run_##group();
    GROUPS(RUN_IF_NAMED)
    fprintf(stderr, "no group is called %s\n", name);
    return 1;
}

int main(int argc, char **argv)
{
    int at = 2;
    const char *where = argc > 1 ? argv[1] : "";
    options = (test_options){strcmp(where, "cuda") == 0, strcmp(where, "emulation") == 0, .calls = 20000, .seed = 1};
    for (; at < argc && argv[at][0] == '-'; at++) {
        options.reverse |= strcmp(argv[at], "--reverse") == 0;
        options.texture |= strcmp(argv[at], "--texture") == 0;
        options.exact |= strcmp(argv[at], "--exact") == 0;
        options.compiled |= strcmp(argv[at], "--compiled") == 0;
        options.quick |= strcmp(argv[at], "--quick") == 0;
        options.only_changed |= strcmp(argv[at], "--only-changed") == 0;
        if (strcmp(argv[at], "--calls") == 0 && at + 1 < argc)
            options.calls = strtoll(argv[++at], NULL, 10);
        else if (strcmp(argv[at], "--variant") == 0 && at + 1 < argc)
            options.variant = argv[++at];
        else if (strcmp(argv[at], "--seed") == 0 && at + 1 < argc)
            options.seed = strtoull(argv[++at], NULL, 10);
    }
    if (at >= argc) {
        fprintf(stderr,
                "usage: %s host|emulation|cuda [--reverse] [--variant NAME] [--texture] [--exact] [--compiled] "
                "[--only-changed] [--quick] [--calls N] [--seed N] GROUP...\n",
                argv[0]);
        return 2;
    }

#ifdef ON_STANDIN
    standin.runs_backwards = options.reverse;
#endif
    if (options.gpu) {
        if (vecblas_create(&handle, VECBLAS_BACKEND_CUDA) != VECBLAS_STATUS_SUCCESS)
            return no_gpu(vecblas_last_error());
        vecblas_destroy(handle);
#if HAVE_CUDA && !defined(ON_STANDIN)
        if (!options.quick)
            cuda_ok(cublasCreate((cublasHandle_t *)&cublas));
#endif
    }
    ok(vecblas_create(&twin, VECBLAS_BACKEND_HOST));
    if (options.variant && !vb_host_use_variant(twin, options.variant)) {
        fprintf(stderr, "this processor cannot run %s\n", options.variant);
        vecblas_destroy(twin);
        return 77;
    }
    if (!options.gpu && !options.emulated)
        emulate_on(twin, false);
    handle = new_handle(NULL);
    use_exact_sums(options.exact);

    int failed = 0;
    for (; at < argc; at++)
        failed += run_group(argv[at]);

    free_case_memory();
    vecblas_destroy(twin);
    vecblas_destroy(handle);
#if HAVE_CUDA
    if (cublas)
        cublasDestroy(cublas);
#endif
    return failed != 0;
}
