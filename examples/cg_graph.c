/* Conjugate gradients that never waits for the host: the scalars stay on the device, and on a GPU the steps are
 * replayed as a CUDA graph. Compile with -DWITH_CUDA and link cudart for that. */
#include "laplacian.h"

#include <float.h>
#ifdef WITH_CUDA
#include <cuda_runtime_api.h>
#endif

enum { STEPS = 300 };
enum { FOUR, ONE, MINUS_ONE, TINY, PQ, ALPHA, BETA, GG, OTHER_GG, SCALARS };

/* g is the gradient A x - b. With that sign, no scalar has to be negated. */
typedef struct {
    double *mask, *x, *g, *p, *q, *k;
} state;

/* Dividing two scalars is a vdiv of length 1. Once the answer is exact both are zero, and the smallest number,
 * added to the divisor, makes that a step of 0 and not of NaN. */
static void divide(vecblas_handle handle, const double *k, const double *a, const double *b, double *ratio)
{
    check(vecblas_dwaxpby(handle, 1, k + ONE, b, 1, k + ONE, k + TINY, 1, ratio, 1));
    check(vecblas_dvdiv(handle, 1, a, 1, ratio, 1, ratio, 1));
}

static void step(vecblas_handle handle, const state *s, const double *gg, double *next_gg)
{
    double *k = s->k;
    laplacian(handle, k + FOUR, k + MINUS_ONE, s->mask, s->p, s->q);
    check(vecblas_ddot(handle, N, s->p, 1, s->q, 1, k + PQ));
    divide(handle, k, gg, k + PQ, k + ALPHA);
    check(vecblas_daxpy(handle, N, k + ALPHA, s->p, 1, s->x, 1));
    check(vecblas_daxpy_dot(handle, N, k + ALPHA, s->q, 1, s->g, 1, s->g, 1, next_gg));
    divide(handle, k, next_gg, gg, k + BETA);
    check(vecblas_daxpby(handle, N, k + MINUS_ONE, s->g, 1, k + BETA, s->p, 1));
}

/* A graph repeats its addresses, and two steps bring g . g back to where it started. */
static void two_steps(vecblas_handle handle, const state *s)
{
    step(handle, s, s->k + GG, s->k + OTHER_GG);
    step(handle, s, s->k + OTHER_GG, s->k + GG);
}

#ifdef WITH_CUDA
static void check_cuda(cudaError_t error)
{
    if (error != cudaSuccess) {
        fprintf(stderr, "%s\n", cudaGetErrorString(error));
        exit(1);
    }
}

static void replay(vecblas_handle handle, const state *s)
{
    cudaGraph_t graph;
    cudaGraphExec_t steps;
    check(vecblas_set_stream(handle, cudaStreamPerThread));
    check_cuda(cudaStreamBeginCapture(cudaStreamPerThread, cudaStreamCaptureModeGlobal));
    two_steps(handle, s);
    check_cuda(cudaStreamEndCapture(cudaStreamPerThread, &graph));
    check_cuda(cudaGraphInstantiate(&steps, graph, 0));
    for (int i = 0; i < STEPS; i += 2)
        check_cuda(cudaGraphLaunch(steps, cudaStreamPerThread));
    check_cuda(cudaGraphExecDestroy(steps));
    check_cuda(cudaGraphDestroy(graph));
}
#endif

static void iterate(vecblas_handle handle, const state *s)
{
#ifdef WITH_CUDA
    vecblas_backend backend;
    check(vecblas_get_backend(handle, &backend));
    if (backend == VECBLAS_BACKEND_CUDA) {
        replay(handle, s);
        return;
    }
#endif
    for (int i = 0; i < STEPS; i += 2)
        two_steps(handle, s);
}

int main(void)
{
    static double b[N], mask[N], zeros[N],
        scalars[SCALARS] = {[FOUR] = 4, [ONE] = 1, [MINUS_ONE] = -1, [TINY] = DBL_TRUE_MIN};
    make_problem(b, mask);

    vecblas_handle handle;
    check(vecblas_create(&handle, VECBLAS_BACKEND_AUTO));
    check(vecblas_set_pointer_mode(handle, VECBLAS_POINTER_MODE_DEVICE));
    const state s = {
        .mask = upload(handle, N, mask),
        .x = upload(handle, N, zeros),
        .g = upload(handle, N, b),
        .p = upload(handle, N, b),
        .q = upload(handle, N, zeros),
        .k = upload(handle, SCALARS, scalars),
    };
    check(vecblas_dscal(handle, N, s.k + MINUS_ONE, s.g, 1));
    check(vecblas_ddot(handle, N, s.g, 1, s.g, 1, s.k + GG));
    iterate(handle, &s);
    int failed = report(handle, s.x, b, STEPS);

    /* A graph cannot stop early, so steps after an exact answer, where g and p are zero, must leave it alone. */
    check(vecblas_set_vector(handle, N, sizeof *zeros, zeros, 1, s.g, 1));
    check(vecblas_dcopy(handle, N, s.g, 1, s.p, 1));
    check(vecblas_ddot(handle, N, s.g, 1, s.g, 1, s.k + GG));
    two_steps(handle, &s);
    failed |= report(handle, s.x, b, STEPS + 2);

    double *vectors[] = {s.mask, s.x, s.g, s.p, s.q, s.k};
    for (size_t i = 0; i < sizeof vectors / sizeof *vectors; i++)
        check(vecblas_free(handle, vectors[i]));
    check(vecblas_destroy(handle));
    return failed;
}
