/* Conjugate gradients as a sparse product and a formula, with the scalars on the device. On a GPU the whole solve is
 * one launch of a graph that loops until it converges. Compile with -DWITH_CUDA and link cudart for that. */
#include "laplacian.h"

#ifdef WITH_CUDA
#include "while_graph.h"
#endif

static const char *const start_text = "double r[], rr, goal;"
                                      "rr = dot(r, r);"
                                      "goal = 1e-22 * rr;";

/* Three passes. Updating x in the last one saves reading p in the second. */
static const char *const step_text = "double x[], r[], p[], q[], rr, goal, steps, more;"
                                     "pq = dot(p, q);"
                                     "a = pq > 0 ? rr / pq : 0;"
                                     "r -= a * q;"
                                     "next = dot(r, r);"
                                     "turned = r + (rr > 0 ? next / rr : 0) * p;"
                                     "x += a * p;"
                                     "p = turned;"
                                     "rr = next;"
                                     "steps += 1;"
                                     "more = rr > goal && steps < 10000;";

enum { RR, GOAL, STEPS, MORE, SCALARS };

typedef struct {
    sparse a;
    vecblas_formula step;
    double *x, *r, *p, *q, *k;
} solver;

static void step(vecblas_handle handle, const solver *s)
{
    double *k = s->k;
    multiply(handle, 1, &s->a, s->p, 0, s->q);
    RUN(handle, s->step, N, VECBLAS_VECTOR(s->x, 1), VECBLAS_VECTOR(s->r, 1), VECBLAS_VECTOR(s->p, 1),
        VECBLAS_VECTOR(s->q, 1), VECBLAS_DEVICE_SCALAR(k + RR), VECBLAS_DEVICE_SCALAR(k + GOAL),
        VECBLAS_DEVICE_SCALAR(k + STEPS), VECBLAS_DEVICE_SCALAR(k + MORE));
}

#ifdef WITH_CUDA
static void solve_in_a_graph(vecblas_handle handle, const solver *s)
{
    check(vecblas_set_stream(handle, cudaStreamPerThread));
    const while_graph loop = begin_while(cudaStreamPerThread);
    step(handle, s);
    cudaGraph_t graph = end_while(handle, loop, s->k + MORE);

    cudaGraphExec_t solve;
    check_cuda(cudaGraphInstantiate(&solve, graph, 0));
    check_cuda(cudaGraphLaunch(solve, cudaStreamPerThread));
    check_cuda(cudaGraphExecDestroy(solve));
    check_cuda(cudaGraphDestroy(graph));
}
#endif

static void solve(vecblas_handle handle, const solver *s)
{
#ifdef WITH_CUDA
    vecblas_backend backend;
    check(vecblas_get_backend(handle, &backend));
    if (backend == VECBLAS_BACKEND_CUDA) {
        solve_in_a_graph(handle, s);
        return;
    }
#endif
    do
        step(handle, s);
    while (read_scalar(handle, s->k + MORE) != 0);
}

int main(void)
{
    static double b[N], zeros[N];
    make_source(b);

    vecblas_handle handle;
    check(vecblas_create(&handle, VECBLAS_BACKEND_AUTO));
    vecblas_formula start = compile(start_text);
    const solver s = {
        .a = upload_laplacian(handle),
        .step = compile(step_text),
        .x = upload(handle, N, zeros),
        .r = upload(handle, N, b),
        .p = upload(handle, N, b),
        .q = upload(handle, N, zeros),
        .k = upload(handle, SCALARS, zeros),
    };
    const double began = milliseconds();
    RUN(handle, start, N, VECBLAS_VECTOR(s.r, 1), VECBLAS_DEVICE_SCALAR(s.k + RR), VECBLAS_DEVICE_SCALAR(s.k + GOAL));
    solve(handle, &s);
    const int failed = report(handle, s.x, b, (int)read_scalar(handle, s.k + STEPS), began);

    double *vectors[] = {s.x, s.r, s.p, s.q, s.k};
    for (size_t i = 0; i < sizeof vectors / sizeof *vectors; i++)
        check(vecblas_free(handle, vectors[i]));
    free_sparse(handle, &s.a);
    vecblas_formula_destroy(start);
    vecblas_formula_destroy(s.step);
    check(vecblas_destroy(handle));
    return failed;
}
