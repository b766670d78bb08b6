/* Where a launch goes, and waiting for it. */
#ifndef VB_CUDA_STREAM_H
#define VB_CUDA_STREAM_H

#include "core/job.h"
#include "cuda/driver.h"

/* Streams are told apart by id, since a new one may get a destroyed one's address. */
typedef struct {
    CUstream stream;
    CUgraph graph;              /* NULL outside a capture */
    unsigned long long id;      /* of the capture if there is one, else of the stream */
    const CUgraphNode *parents; /* of the node that the capture would add next */
    const CUgraphEdgeData *edges;
    size_t parent_count;
} vb_stream;

CUresult vb_stream_identify(CUstream stream, vb_stream *s);
bool vb_stream_capturing(const vb_job *job);
vecblas_status vb_stream_synchronize(const vb_job *job);

#endif
