#include "cuda/stream.h"

CUresult vb_stream_identify(CUstream stream, vb_stream *s)
{
    CUstreamCaptureStatus status;
    cuuint64_t capture = 0;
    *s = (vb_stream){.stream = stream};
    VB_DRIVER_TRY(vb_driver.cuStreamGetCaptureInfo(stream, &status, &capture, &s->graph, &s->parents, &s->edges,
                                                   &s->parent_count));
    if (status == CU_STREAM_CAPTURE_STATUS_NONE) {
        s->graph = NULL;
        return vb_driver.cuStreamGetId(stream, &s->id);
    }
    s->id = capture;
    return status == CU_STREAM_CAPTURE_STATUS_ACTIVE ? CUDA_SUCCESS : CUDA_ERROR_STREAM_CAPTURE_INVALIDATED;
}

bool vb_stream_capturing(const vb_job *job)
{
    CUstreamCaptureStatus status = CU_STREAM_CAPTURE_STATUS_NONE;
    /* The legacy stream gives this error while a stream that it would wait for is being captured. */
    return vb_driver.cuStreamIsCapturing(job->stream, &status) == CUDA_ERROR_STREAM_CAPTURE_IMPLICIT ||
           status != CU_STREAM_CAPTURE_STATUS_NONE;
}

vecblas_status vb_stream_synchronize(const vb_job *job)
{
    const CUstreamCaptureMode mode = vb_ignore_captures();
    const CUresult result = vb_driver.cuStreamSynchronize(job->stream);
    vb_heed_captures(mode);
    return vb_driver_status(job->routine, "work on the stream failed", result);
}
