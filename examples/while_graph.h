/* A CUDA graph that is one loop. */
#ifndef WHILE_GRAPH_H
#define WHILE_GRAPH_H

#include "example.h"

#include <cuda_runtime_api.h>

static inline void check_cuda(cudaError_t error)
{
    if (error != cudaSuccess) {
        fprintf(stderr, "%s\n", cudaGetErrorString(error));
        exit(1);
    }
}

typedef struct {
    cudaGraph_t graph;
    cudaGraphConditionalHandle condition;
    cudaStream_t stream;
} while_graph;

/* The calls on `stream` from here to end_while are the loop's body, which runs at least once. */
static inline while_graph begin_while(cudaStream_t stream)
{
    cudaGraph_t graph;
    cudaGraphNode_t node;
    struct cudaGraphNodeParams loop = {.type = cudaGraphNodeTypeConditional};
    loop.conditional.type = cudaGraphCondTypeWhile;
    loop.conditional.size = 1;
    check_cuda(cudaGraphCreate(&graph, 0));
    check_cuda(cudaGraphConditionalHandleCreate(&loop.conditional.handle, graph, 1, cudaGraphCondAssignDefault));
#if CUDART_VERSION < 13000
    check_cuda(cudaGraphAddNode(&node, graph, NULL, 0, &loop));
#else
    check_cuda(cudaGraphAddNode(&node, graph, NULL, NULL, 0, &loop));
#endif

    cudaGraph_t body = loop.conditional.phGraph_out[0];
    check_cuda(cudaStreamBeginCaptureToGraph(stream, body, NULL, NULL, 0, cudaStreamCaptureModeGlobal));
    return (while_graph){graph, loop.conditional.handle, stream};
}

/* The loop goes on while `more`, on the device, is true. The handle's stream must be the loop's. */
static inline cudaGraph_t end_while(vecblas_handle handle, while_graph loop, const double *more)
{
    cudaGraph_t body;
    check(vecblas_dset_conditional(handle, loop.condition, more));
    check_cuda(cudaStreamEndCapture(loop.stream, &body));
    return loop.graph;
}

#endif
