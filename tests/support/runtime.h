/* CUDA's runtime API, with the forms of its calls that CUDA 13 has by default. */
#ifndef RUNTIME_H
#define RUNTIME_H

#include <cuda_runtime_api.h>

#if CUDART_VERSION < 13000
#undef cudaStreamGetCaptureInfo
#define cudaStreamGetCaptureInfo cudaStreamGetCaptureInfo_v3
#define cudaStreamUpdateCaptureDependencies cudaStreamUpdateCaptureDependencies_v2
#define cudaGraphGetEdges cudaGraphGetEdges_v2
#define cudaGraphAddNode cudaGraphAddNode_v2
#endif

#endif
