#include "cuda/capture.h"

#include <search.h>
#include <stdlib.h>

/* It is one of these three. */
typedef struct possession {
    vb_scratch scratch; /* first, so that it leads back here. Its blocks are possessions of their own */
    CUgraphNode last_use;
    bool is_private;

    vb_block *block;

    CUtexObject texture;

    struct possession *next;
} possession;

struct vb_capture {
    unsigned long long id;
    vb_captures *owner;
    vb_capture *next_gone;
    bool listed;
    possession *possessions;
    void *scratch_by_last_use; /* a tsearch tree */
};

static int by_id(const void *a, const void *b)
{
    const unsigned long long x = ((const vb_capture *)a)->id, y = ((const vb_capture *)b)->id;
    return (x > y) - (x < y);
}

static int by_last_use(const void *a, const void *b)
{
    const uintptr_t x = (uintptr_t)((const possession *)a)->last_use;
    const uintptr_t y = (uintptr_t)((const possession *)b)->last_use;
    return (x > y) - (x < y);
}

void vb_captures_init(vb_captures *captures, const vb_context *context)
{
    *captures = (vb_captures){.count = 0};
    vb_pool_init(&captures->memory, context, VB_DEVICE_MEMORY);
    pthread_mutex_init(&captures->lock, NULL);
}

void vb_captures_destroy(vb_captures *captures)
{
    vb_pool_destroy(&captures->memory);
    pthread_mutex_destroy(&captures->lock);
}

/* CUDA calls this on a thread of its own, where it may neither block nor call CUDA. */
static void graph_is_gone(void *given)
{
    vb_capture *capture = given;
    _Atomic(vb_capture *) *gone = &capture->owner->gone;
    vb_capture *next = *gone;
    do
        capture->next_gone = next;
    while (!atomic_compare_exchange_weak(gone, &next, capture));
}

static void leave_alone(void *scratch) {}

static void free_capture(vb_capture *capture)
{
    vb_chores chores;
    for (possession *p; (p = capture->possessions); free(p)) {
        capture->possessions = p->next;
        vb_block_release(p->block);
        if (p->texture && vb_chores_begin(capture->owner->memory.context, &chores) == CUDA_SUCCESS) {
            vb_driver.cuTexObjectDestroy(p->texture);
            vb_chores_end(chores);
        }
    }
    tdestroy(capture->scratch_by_last_use, leave_alone);
    free(capture);
}

static void collect(vb_captures *captures)
{
    for (vb_capture *capture = atomic_exchange(&captures->gone, NULL), *next; capture; capture = next) {
        next = capture->next_gone;
        if (capture->listed)
            tdelete(capture, &captures->by_id, by_id);
        free_capture(capture);
        captures->count--;
    }
}

size_t vb_captures_collect(vb_captures *captures)
{
    pthread_mutex_lock(&captures->lock);
    collect(captures);
    const size_t left = captures->count;
    pthread_mutex_unlock(&captures->lock);
    return left;
}

static CUresult add_capture(vb_captures *captures, const vb_stream *stream, vb_capture **added)
{
    collect(captures);
    vb_capture *capture = malloc(sizeof *capture);
    if (!capture)
        return CUDA_ERROR_OUT_OF_MEMORY;
    *capture = (vb_capture){stream->id, captures};
    CUuserObject object;
    CUresult result =
        vb_driver.cuUserObjectCreate(&object, capture, graph_is_gone, 1, CU_USER_OBJECT_NO_DESTRUCTOR_SYNC);
    if (result != CUDA_SUCCESS) {
        free(capture);
        return result;
    }
    captures->count++; /* from here on, only graph_is_gone ends it */
    result = vb_driver.cuGraphRetainUserObject(stream->graph, object, 1, CU_GRAPH_USER_OBJECT_MOVE);
    if (result != CUDA_SUCCESS) {
        vb_driver.cuUserObjectRelease(object, 1);
        return result;
    }
    capture->listed = tsearch(capture, &captures->by_id, by_id);
    *added = capture;
    return CUDA_SUCCESS;
}

CUresult vb_capture_of(vb_captures *captures, const vb_stream *stream, vb_capture **capture)
{
    CUresult result = CUDA_SUCCESS;
    pthread_mutex_lock(&captures->lock);
    vb_capture **found = tfind(&(vb_capture){stream->id}, &captures->by_id, by_id);
    if (found)
        *capture = *found;
    else
        result = add_capture(captures, stream, capture);
    pthread_mutex_unlock(&captures->lock);
    return result;
}

/* An empty one, for the caller to fill. */
static possession *add_possession(vb_capture *capture)
{
    possession *p = calloc(1, sizeof *p);
    if (p) {
        pthread_mutex_lock(&capture->owner->lock);
        p->next = capture->possessions;
        capture->possessions = p;
        pthread_mutex_unlock(&capture->owner->lock);
    }
    return p;
}

CUresult vb_capture_hold(vb_capture *capture, vb_block *block)
{
    possession *p = add_possession(capture);
    if (!p)
        return CUDA_ERROR_OUT_OF_MEMORY;
    vb_block_hold(block);
    p->block = block;
    return CUDA_SUCCESS;
}

CUresult vb_capture_texture(vb_capture *capture, const vb_window *window, CUtexObject *texture)
{
    vb_chores chores;
    possession *p = add_possession(capture);
    VB_DRIVER_TRY(p ? vb_chores_begin(capture->owner->memory.context, &chores) : CUDA_ERROR_OUT_OF_MEMORY);
    const CUresult result = vb_texture_create(window, texture);
    vb_chores_end(chores);
    p->texture = result == CUDA_SUCCESS ? *texture : 0;
    return result;
}

/* A graph has parallel branches, even from one stream, so only its edges tell which nodes end before the next one
 * starts. Scratch too far back to find costs some more memory, and a node to clear it. */
static possession *inherit(vb_capture *capture, const vb_stream *stream)
{
    enum { SEARCHED = 64 };
    CUgraphNode nodes[SEARCHED];
    CUgraphEdgeData edges[SEARCHED];
    size_t count = 0;
    for (; count < stream->parent_count && count < SEARCHED; count++) {
        nodes[count] = stream->parents[count];
        edges[count] = stream->edges ? stream->edges[count] : (CUgraphEdgeData){0};
    }
    for (size_t i = 0; i < count && capture->scratch_by_last_use; i++) {
        possession **found = tfind(&(possession){.last_use = nodes[i]}, &capture->scratch_by_last_use, by_last_use);
        if (found && edges[i].from_port == CU_GRAPH_KERNEL_NODE_PORT_DEFAULT) {
            possession *inherited = *found;
            tdelete(inherited, &capture->scratch_by_last_use, by_last_use);
            return inherited;
        }
        size_t more = SEARCHED - count;
        if (more && vb_driver.cuGraphNodeGetDependencies(nodes[i], nodes + count, edges + count, &more) == CUDA_SUCCESS)
            count += more < SEARCHED - count ? more : SEARCHED - count;
    }
    return NULL;
}

static bool is_short(const vb_block *block, size_t bytes) { return bytes > (block ? block->bytes : 0); }

/* The block that it replaces stays with the graph, for the nodes that have it. */
static CUresult replace_block(vb_capture *capture, size_t bytes, vb_block **block)
{
    possession *p = add_possession(capture);
    VB_DRIVER_TRY(p ? vb_pool_take(&capture->owner->memory, bytes, &p->block) : CUDA_ERROR_OUT_OF_MEMORY);
    *block = p->block;
    return CUDA_SUCCESS;
}

CUresult vb_capture_scratch(vb_capture *capture, const vb_stream *stream, const vb_plan *plan, vb_scratch **scratch)
{
    pthread_mutex_lock(&capture->owner->lock);
    possession *p = plan->stages ? NULL : inherit(capture, stream);
    pthread_mutex_unlock(&capture->owner->lock);
    if (!p && !(p = add_possession(capture)))
        return CUDA_ERROR_OUT_OF_MEMORY;
    p->is_private = plan->stages;
    vb_scratch *s = *scratch = &p->scratch;

    const size_t slot_bytes = plan->slots * sizeof(vb_partial);
    if (is_short(s->slots, slot_bytes))
        VB_DRIVER_TRY(replace_block(capture, slot_bytes, &s->slots));

    /* Even a short reduction gets some, so that its graph can be updated to a long one's, unless that needs more. */
    const size_t counter_bytes = (size_t)vb_max(plan->counters * (int64_t)sizeof(uint32_t), VB_LEAST_COUNTER_BYTES);
    if ((plan->may_count || plan->counters) && is_short(s->counters, counter_bytes)) {
        VB_DRIVER_TRY(replace_block(capture, counter_bytes, &s->counters));
        s->is_cleared = false;
    }
    return CUDA_SUCCESS;
}

void vb_capture_pass_on(vb_capture *capture, CUstream stream, vb_scratch *scratch)
{
    possession *p = (possession *)scratch;
    vb_stream now;
    if (p->is_private || vb_stream_identify(stream, &now) != CUDA_SUCCESS || now.parent_count != 1)
        return;
    p->last_use = now.parents[0];
    pthread_mutex_lock(&capture->owner->lock);
    tsearch(p, &capture->scratch_by_last_use, by_last_use);
    pthread_mutex_unlock(&capture->owner->lock);
}
