/* What is lent to launches that a capture records. It belongs to the graph, its clones and their executables until
 * CUDA reports the last of them gone, which may be long after the handle.
 *
 * Copies of a graph share its scratch, and if they race they may leave anything there. So:
 *
 *   1. No run depends on what its scratch held before it. Counters are zeroed by a node of the graph itself, ahead of
 *      the first that uses them. Later nodes on that branch find them as an undisturbed launch leaves them: zero.
 *   2. No kernel takes an address from scratch that another call writes. A staged list has scratch to itself, which
 *      every copy fills with the same bytes.
 *
 * Where those nodes stand follows from the captured calls alone. */
#ifndef VB_CUDA_CAPTURE_H
#define VB_CUDA_CAPTURE_H

#include "cuda/scratch.h"
#include "cuda/stream.h"
#include "cuda/texture.h"

typedef struct vb_capture vb_capture;

typedef struct {
    vb_pool memory;
    pthread_mutex_t lock;
    void *by_id; /* a tsearch tree */
    size_t count;
    _Atomic(vb_capture *) gone;
} vb_captures;

void vb_captures_init(vb_captures *captures, const vb_context *context);
void vb_captures_destroy(vb_captures *captures);

/* Takes back what dead graphs had, and says how many captures are left. */
size_t vb_captures_collect(vb_captures *captures);

/* The record of the capture that `stream` is in. */
CUresult vb_capture_of(vb_captures *captures, const vb_stream *stream, vb_capture **capture);

CUresult vb_capture_hold(vb_capture *capture, vb_block *block);
CUresult vb_capture_texture(vb_capture *capture, const vb_window *window, CUtexObject *texture);

/* Once the launch is recorded, the second lets later nodes use the same scratch. */
CUresult vb_capture_scratch(vb_capture *capture, const vb_stream *stream, const vb_plan *plan, vb_scratch **scratch);
void vb_capture_pass_on(vb_capture *capture, CUstream stream, vb_scratch *scratch);

#endif
