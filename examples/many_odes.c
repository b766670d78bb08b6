/* Many small systems of ODEs, each with its own step size: many_odes.h has the formulas. On a GPU the whole integration
 * is one launch of a graph that loops until the last system has finished. Compile with -DWITH_CUDA and link cudart for
 * that. */
#include "many_odes.h"

#ifndef SYSTEMS
#define SYSTEMS 200
#endif

static void integrate(const integrator *s)
{
    start_systems(s);
#ifdef WITH_CUDA
    vecblas_backend backend;
    check(vecblas_get_backend(s->handle, &backend));
    if (backend == VECBLAS_BACKEND_CUDA) {
        cudaGraph_t graph = graph_of_rounds(s, cudaStreamPerThread);
        cudaGraphExec_t rounds;
        check_cuda(cudaGraphInstantiate(&rounds, graph, 0));
        check_cuda(cudaGraphLaunch(rounds, cudaStreamPerThread));
        check_cuda(cudaGraphExecDestroy(rounds));
        check_cuda(cudaGraphDestroy(graph));
        return;
    }
#endif
    run_rounds_from_the_host(s);
}

int main(void)
{
    vecblas_handle handle;
    check(vecblas_create(&handle, VECBLAS_BACKEND_AUTO));
#ifdef WITH_CUDA
    check(vecblas_set_stream(handle, cudaStreamPerThread));
#endif
    const integrator s = new_integrator(handle, SYSTEMS);
    integrate(&s);

    static double y[SYSTEMS * SPECIES], steps[SYSTEMS];
    check(vecblas_get_vector(handle, s.count * SPECIES, sizeof *y, s.y, 1, y, 1));
    check(vecblas_get_vector(handle, s.count, sizeof *steps, s.steps, 1, steps, 1));
    double fewest = INFINITY, most = 0;
    for (int i = 0; i < SYSTEMS; i++) {
        fewest = fmin(fewest, steps[i]);
        most = fmax(most, steps[i]);
    }
    const double error = largest_error(SYSTEMS, y);
    printf("%d systems took from %.0f to %.0f steps; the largest relative error is %.1e\n", SYSTEMS, fewest, most,
           error);

    free_integrator(&s);
    check(vecblas_destroy(handle));
    return error < ALLOWED_ERROR ? 0 : 1;
}
