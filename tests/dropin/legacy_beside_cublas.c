/* An old program that takes level 1 from vecblas and level 2 from cuBLAS. Both must follow its one stream: work that
 * is captured there has not run until the graph does. */
#include <cublas.h>

int main(void)
{
    float *a, before[2], after[2];
    cudaStream_t stream;
    cudaGraph_t graph;
    cudaGraphExec_t exec;
    if (cublasInit() || cublasAlloc(8, sizeof *a, (void **)&a) ||
        cublasSetVector(8, sizeof *a, (float[]){1, 2, 3, 4, 1, 1, 0, 0}, 1, a, 1) ||
        cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking) || cublasSetKernelStream(stream) ||
        cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed))
        return 1;
    cublasSscal(2, 10, a + 4, 1);
    cublasSgemv('n', 2, 2, 1, a, 2, a + 4, 1, 0, a + 6, 1);
    if (cublasGetError() || cudaStreamEndCapture(stream, &graph) ||
        cublasGetVector(2, sizeof *a, a + 5, 1, before, 1) || cudaGraphInstantiate(&exec, graph, 0) ||
        cudaGraphLaunch(exec, stream) || cudaStreamSynchronize(stream) ||
        cublasGetVector(2, sizeof *a, a + 5, 1, after, 1))
        return 2;
    cublasSgemv('n', 2, 2, 1, a, 1, a + 4, 1, 0, a + 6, 1);
    if (cublasGetError() != CUBLAS_STATUS_INVALID_VALUE)
        return 3;
    return before[0] == 1 && before[1] == 0 && after[0] == 10 && after[1] == 40 ? cublasFree(a) || cublasShutdown() : 4;
}
