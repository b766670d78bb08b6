/* Captures, graphs and the user objects that they keep. An executable graph is a clone, and a child is copied in. */
#include "model.h"

struct CUgraphNode_st {
    work work;
    size_t place; /* in its graph, after all its parents */
    list parents;
};

struct CUuserObject_st {
    void *pointer;
    CUhostFn destroy;
    unsigned holders;
};

struct CUgraph_st {
    unsigned long long id;
    int holders;
    list nodes, objects;
    list streams; /* that are capturing into it */
    bool is_spoilt;
    task *last_launch;
};

static list captures;
static _Thread_local CUstreamCaptureMode own_mode = CU_STREAM_CAPTURE_MODE_GLOBAL;

static CUgraph new_graph(void)
{
    CUgraph graph = zeroed(sizeof *graph);
    *graph = (struct CUgraph_st){new_id(), 1};
    return graph;
}

static CUgraphNode add_node(CUgraph graph, const work *w)
{
    CUgraphNode node = zeroed(sizeof *node);
    *node = (struct CUgraphNode_st){*w, graph->nodes.count};
    append(&graph->nodes, node);
    return node;
}

static CUgraph copy_into(CUgraph to, CUgraph from)
{
    const size_t first = to->nodes.count;
    EACH(CUgraphNode, node, from->nodes) {
        CUgraphNode copy = add_node(to, &node->work);
        EACH(CUgraphNode, parent, node->parents)
            append(&copy->parents, to->nodes.at[first + parent->place]);
    }
    EACH(CUuserObject, object, from->objects) {
        object->holders++;
        append(&to->objects, object);
    }
    return to;
}

static void release_object(CUuserObject object)
{
    if (--object->holders)
        return;
    object->destroy(object->pointer);
    free(object);
    live_objects--;
}

void release_graph(CUgraph graph)
{
    if (--graph->holders)
        return;
    EACH(CUgraphNode, node, graph->nodes) {
        clear(&node->parents);
        free(node);
    }
    EACH(CUuserObject, object, graph->objects)
        release_object(object);
    clear(&graph->nodes);
    clear(&graph->objects);
    hold(&graph->last_launch, NULL);
    free(graph);
}

void join_capture(CUstream s, CUgraph graph, list after)
{
    require(!s->capture || s->capture == graph, "two captures may not merge");
    if (!s->capture)
        append(&graph->streams, s);
    s->capture = graph;
    EACH(CUgraphNode, node, after) {
        bool is_new = true;
        EACH(CUgraphNode, end, s->ends)
            is_new &= end != node;
        if (is_new)
            append(&s->ends, node);
    }
}

void capture_work(CUstream s, const work *w)
{
    CUgraphNode node = add_node(s->capture, w);
    node->parents = s->ends;
    s->ends = (list){NULL};
    append(&s->ends, node);
}

CUresult spoil(CUgraph capture)
{
    capture->is_spoilt = true;
    return CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED;
}

CUresult unsafe_in_capture(void)
{
    CUresult result = CUDA_SUCCESS;
    EACH(CUgraph, capture, captures)
        result = own_mode == CU_STREAM_CAPTURE_MODE_RELAXED ? result : spoil(capture);
    return result;
}

CUresult cuThreadExchangeStreamCaptureMode(CUstreamCaptureMode *mode)
{
    UNDOING_CALL();
    const CUstreamCaptureMode old = own_mode;
    own_mode = *mode;
    *mode = old;
    return this_call.result;
}

CUresult cuStreamGetCaptureInfo(CUstream stream, CUstreamCaptureStatus *status, cuuint64_t *id, CUgraph *graph,
                                const CUgraphNode **parents, const CUgraphEdgeData **edges, size_t *count)
{
    DRIVER_CALL();
    TRY(resolve(stream, &stream));
    *status = !stream->capture             ? CU_STREAM_CAPTURE_STATUS_NONE
              : stream->capture->is_spoilt ? CU_STREAM_CAPTURE_STATUS_INVALIDATED
                                           : CU_STREAM_CAPTURE_STATUS_ACTIVE;
    if (*status == CU_STREAM_CAPTURE_STATUS_ACTIVE && id) {
        *id = stream->capture->id;
        *graph = stream->capture;
        *parents = (const CUgraphNode *)stream->ends.at;
        *edges = NULL;
        *count = stream->ends.count;
    }
    return CUDA_SUCCESS;
}

CUresult cuStreamIsCapturing(CUstream stream, CUstreamCaptureStatus *status)
{
    return cuStreamGetCaptureInfo(stream, status, NULL, NULL, NULL, NULL, NULL);
}

CUresult cuGraphNodeGetDependencies(CUgraphNode node, CUgraphNode *parents, CUgraphEdgeData *edges, size_t *count)
{
    DRIVER_CALL();
    for (size_t i = 0; i < *count; i++) {
        parents[i] = i < node->parents.count ? node->parents.at[i] : NULL;
        edges[i] = (CUgraphEdgeData){0};
    }
    *count = *count < node->parents.count ? *count : node->parents.count;
    return CUDA_SUCCESS;
}

CUresult cuUserObjectCreate(CUuserObject *object, void *pointer, CUhostFn destroy, unsigned holders, unsigned flags)
{
    DRIVER_CALL();
    *object = zeroed(sizeof **object);
    **object = (struct CUuserObject_st){pointer, destroy, holders};
    live_objects++;
    return CUDA_SUCCESS;
}

CUresult cuUserObjectRelease(CUuserObject object, unsigned count)
{
    UNDOING_CALL();
    require(count == 1, "one reference at a time is modelled");
    release_object(object);
    return this_call.result;
}

CUresult cuGraphRetainUserObject(CUgraph graph, CUuserObject object, unsigned count, unsigned flags)
{
    DRIVER_CALL();
    require(count == 1, "one reference at a time is modelled");
    object->holders += flags != CU_GRAPH_USER_OBJECT_MOVE;
    append(&graph->objects, object);
    return CUDA_SUCCESS;
}

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, enum cudaStreamCaptureMode mode)
{
    RUNTIME_CALL();
    TRY(resolve(stream, &stream));
    join_capture(stream, new_graph(), (list){NULL});
    append(&captures, stream->capture);
    return cudaSuccess;
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *graph)
{
    RUNTIME_CALL();
    TRY(resolve(stream, &stream));
    *graph = stream->capture;
    take_out(&captures, *graph);
    EACH(CUstream, s, (*graph)->streams) {
        s->capture = NULL;
        clear(&s->ends);
    }
    clear(&(*graph)->streams);
    if (!(*graph)->is_spoilt)
        return cudaSuccess;
    release_graph(*graph);
    *graph = NULL;
    return cudaErrorStreamCaptureInvalidated;
}

cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t stream, cudaGraphNode_t *nodes,
                                                const cudaGraphEdgeData *edges, size_t count, unsigned flags)
{
    RUNTIME_CALL();
    TRY(resolve(stream, &stream));
    if (flags == cudaStreamSetCaptureDependencies)
        clear(&stream->ends);
    join_capture(stream, stream->capture, (list){(void **)nodes, count});
    return cudaSuccess;
}

cudaError_t cudaGraphCreate(cudaGraph_t *graph, unsigned flags)
{
    RUNTIME_CALL();
    *graph = new_graph();
    return cudaSuccess;
}

cudaError_t cudaGraphClone(cudaGraph_t *clone, cudaGraph_t graph)
{
    RUNTIME_CALL();
    *clone = copy_into(new_graph(), graph);
    return cudaSuccess;
}

cudaError_t cudaGraphAddChildGraphNode(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *parents,
                                       size_t count, cudaGraph_t child)
{
    RUNTIME_CALL();
    require(count == 0, "only children without parents are modelled");
    copy_into(graph, child);
    *node = NULL;
    return cudaSuccess;
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph)
{
    RUNTIME_CALL();
    release_graph(graph);
    return cudaSuccess;
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t *exec, cudaGraph_t graph, unsigned long long flags)
{
    return cudaGraphClone((cudaGraph_t *)exec, graph);
}

static bool have_the_same_edges(CUgraphNode a, CUgraphNode b)
{
    bool same = a->parents.count == b->parents.count;
    for (size_t i = 0; same && i < a->parents.count; i++)
        same = ((CUgraphNode)a->parents.at[i])->place == ((CUgraphNode)b->parents.at[i])->place;
    return same;
}

/* The executable takes the graph's work and its user objects. Its old ones outlast its launches. */
cudaError_t cudaGraphExecUpdate(cudaGraphExec_t exec, cudaGraph_t graph, cudaGraphExecUpdateResultInfo *info)
{
    RUNTIME_CALL();
    CUgraph own = (CUgraph)exec;
    bool same = own->nodes.count == graph->nodes.count;
    for (size_t i = 0; same && i < own->nodes.count; i++) {
        CUgraphNode old = own->nodes.at[i], node = graph->nodes.at[i];
        same = old->work.step == node->work.step && have_the_same_edges(old, node);
    }
    if (!same)
        return cudaErrorGraphExecUpdateFailure;
    wait_for(own->last_launch);
    CUgraph copy = copy_into(new_graph(), graph);
    const struct CUgraph_st before = *own;
    own->nodes = copy->nodes;
    own->objects = copy->objects;
    copy->nodes = before.nodes;
    copy->objects = before.objects;
    release_graph(copy);
    return cudaSuccess;
}

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count)
{
    RUNTIME_CALL();
    require(!nodes, "only counting them is modelled");
    *count = graph->nodes.count;
    return cudaSuccess;
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t exec) { return cudaGraphDestroy((cudaGraph_t)exec); }
cudaError_t cudaGraphUpload(cudaGraphExec_t exec, cudaStream_t stream) { return cudaSuccess; }

/* Launches of one executable follow each other, whatever their streams. */
cudaError_t cudaGraphLaunch(cudaGraphExec_t exec, cudaStream_t stream)
{
    RUNTIME_CALL();
    TRY(resolve(stream, &stream));
    CUgraph graph = (CUgraph)exec;
    graph->holders++;
    task *first = new_task(&(work){NULL}, NULL), *last = new_task(&(work){NULL}, graph);
    follow(first, graph->last_launch);
    enqueue(stream, first);
    enqueue(stream, last);
    hold(&graph->last_launch, last);

    list tasks = {NULL};
    append(&tasks, first);
    EACH(CUgraphNode, node, graph->nodes) {
        task *t = new_task(&node->work, NULL);
        follow(t, first);
        EACH(CUgraphNode, parent, node->parents)
            follow(t, tasks.at[1 + parent->place]);
        follow(last, t);
        append(&tasks, t);
    }
    append(&tasks, last);
    EACH(task *, t, tasks) {
        start(t);
        hold(&t, NULL);
    }
    clear(&tasks);
    return cudaSuccess;
}
