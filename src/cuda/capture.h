/* What is lent to launches that a capture records. It belongs to the graph, its clones and their executables until
 * CUDA reports the last of them gone, which may be long after the handle. */
#ifndef VB_CUDA_CAPTURE_H
#define VB_CUDA_CAPTURE_H

#include "cuda/pool.h"
#include "cuda/stream.h"
#include "cuda/texture.h"

typedef struct vb_capture vb_capture;

typedef struct {
    vb_pool memory, zeroed;
    pthread_mutex_t lock;
    void *by_id; /* a tsearch tree */
    size_t count;
    _Atomic(vb_capture *) gone;
} vb_captures;

/* Scratch memory in a graph. */
typedef struct {
    CUgraphNode last_use;
    vb_block *slots, *counters;
} vb_graph_scratch;

void vb_captures_init(vb_captures *captures, const vb_context *context);
void vb_captures_destroy(vb_captures *captures);

/* Takes back what dead graphs had, and says how many captures are left. */
size_t vb_captures_collect(vb_captures *captures);

/* The record of the capture that `stream` is in. */
CUresult vb_capture_of(vb_captures *captures, const vb_stream *stream, vb_capture **capture);

CUresult vb_capture_hold(vb_capture *capture, vb_block *block);
CUresult vb_capture_texture(vb_capture *capture, const vb_window *window, CUtexObject *texture);

/* Once the launch is recorded, the second lets later nodes use the same scratch. */
CUresult vb_capture_scratch(vb_capture *capture, const vb_stream *stream, const vb_plan *plan,
                            vb_graph_scratch **scratch);
void vb_capture_pass_on(vb_capture *capture, CUstream stream, vb_graph_scratch *scratch);

#endif
