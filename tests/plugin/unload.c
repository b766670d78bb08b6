/* Has a plug-in add to a capture, closes the plug-in, and then runs and destroys the graph. */
#include <cuda_runtime_api.h>
#include <dlfcn.h>
#include <stdint.h>
#include <time.h>

int main(int argc, char **argv)
{
    enum { N = 1 << 16 };
    float *x;
    cudaStream_t stream;
    cudaGraph_t graph;
    cudaGraphExec_t exec;
    void *plugin = dlopen(argv[1], RTLD_NOW);
    int (*sum_on)(cudaStream_t, int64_t, const float *, float *) = plugin ? dlsym(plugin, "sum_on") : NULL;
    if (!sum_on || cudaMallocHost((void **)&x, (N + 1) * sizeof *x) ||
        cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking))
        return 1;
    for (int i = 0; i <= N; i++)
        x[i] = 1;
    if (cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal) || sum_on(stream, N, x, x + N) ||
        cudaStreamEndCapture(stream, &graph) || dlclose(plugin))
        return 2;
    if (cudaGraphInstantiate(&exec, graph, 0) || cudaGraphLaunch(exec, stream) || cudaStreamSynchronize(stream) ||
        cudaGraphExecDestroy(exec) || cudaGraphDestroy(graph) || cudaStreamDestroy(stream))
        return 3;
    nanosleep(&(struct timespec){0, 100000000}, NULL); /* CUDA reports the graph's end from a thread of its own */
    return x[N] == N ? 0 : 4;
}
