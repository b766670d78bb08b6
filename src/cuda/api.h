/* CUDA's driver API, with the forms of its calls that CUDA 13 has by default. CUDA 12.4 has them under other names. */
#ifndef VB_CUDA_API_H
#define VB_CUDA_API_H

#include <cuda.h>

#if CUDA_VERSION < 13000
#undef cuStreamGetCaptureInfo
#define cuStreamGetCaptureInfo cuStreamGetCaptureInfo_v3
#define cuGraphNodeGetDependencies cuGraphNodeGetDependencies_v2
#endif

#endif
