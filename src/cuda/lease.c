#include "lease.h"

#include <stdlib.h>
#include <string.h>

CUresult vb_user_of(CUstream stream, vb_user *user)
{
    CUstreamCaptureStatus status;
    cuuint64_t capture = 0;
    const CUgraphEdgeData *edges;
    *user = (vb_user){.stream = stream};
    CUresult result = vb_driver.cuStreamGetCaptureInfo(stream, &status, &capture, &user->graph, &user->parents, &edges,
                                                       &user->parent_count);
    if (result != CUDA_SUCCESS)
        return result;
    if (status == CU_STREAM_CAPTURE_STATUS_NONE) {
        user->graph = NULL;
        return vb_driver.cuStreamGetId(stream, &user->id);
    }
    user->id = capture;
    return status == CU_STREAM_CAPTURE_STATUS_ACTIVE ? CUDA_SUCCESS : CUDA_ERROR_STREAM_CAPTURE_INVALIDATED;
}

static bool is_users(const vb_lease *lease, const vb_user *user)
{
    return lease->assigned && lease->user.id == user->id && lease->user.graph == user->graph;
}

/* A graph has parallel branches, even from one stream, so only its edges tell what runs in order. A node too far
 * back to find costs one more lease. */
static bool comes_after(const vb_user *user, CUgraphNode earlier)
{
    enum { SEARCHED = 256 };
    CUgraphNode queue[SEARCHED];
    CUgraphEdgeData edges[SEARCHED];
    size_t count = 0;
    for (; count < user->parent_count && count < SEARCHED; count++)
        queue[count] = user->parents[count];
    for (size_t i = 0; i < count; i++) {
        if (queue[i] == earlier)
            return true;
        size_t more = SEARCHED - count;
        if (more && vb_driver.cuGraphNodeGetDependencies(queue[i], queue + count, edges, &more) == CUDA_SUCCESS)
            count += more < SEARCHED - count ? more : SEARCHED - count;
    }
    return false;
}

vb_lease *vb_lease_find(const vb_leases *pool, const vb_user *user, const vb_lease_key *key)
{
    for (vb_lease *lease = pool->first; lease; lease = lease->next)
        if (is_users(lease, user) && memcmp(&lease->key, key, sizeof *key) == 0 &&
            (!lease->last_node || comes_after(user, lease->last_node)))
            return lease;
    return NULL;
}

static bool is_idle(const vb_lease *lease)
{
    if (lease->in_hand || lease->permanent || lease->in_graph)
        return false;
    return !lease->last_use || vb_driver.cuEventQuery(lease->last_use) == CUDA_SUCCESS;
}

/* Takes the one that has had its user longest, since vb_lease_take moves a lease to the back. */
vb_lease *vb_lease_find_idle(const vb_leases *pool)
{
    const CUstreamCaptureMode mode = vb_ignore_captures();
    vb_lease *lease = pool->first;
    while (lease && !is_idle(lease))
        lease = lease->next;
    vb_heed_captures(mode);
    return lease;
}

vb_lease *vb_lease_add(vb_leases *pool)
{
    vb_lease *lease = calloc(1, sizeof *lease);
    if (lease) {
        lease->next = pool->first;
        pool->first = lease;
        pool->count++;
    }
    return lease;
}

static void move_to_back(vb_leases *pool, vb_lease *lease)
{
    vb_lease **link = &pool->first;
    while (*link != lease)
        link = &(*link)->next;
    for (*link = lease->next; *link;)
        link = &(*link)->next;
    *link = lease;
    lease->next = NULL;
}

/* CUDA calls this on a thread of its own, and allows no CUDA call in it. */
static void graph_is_gone(void *lease) { ((vb_lease *)lease)->in_graph = false; }

static CUresult give_to_graph(vb_lease *lease, CUgraph graph)
{
    CUuserObject object;
    CUresult result = vb_driver.cuUserObjectCreate(&object, lease, graph_is_gone, 1, CU_USER_OBJECT_NO_DESTRUCTOR_SYNC);
    if (result != CUDA_SUCCESS)
        return result;
    lease->in_graph = true;
    result = vb_driver.cuGraphRetainUserObject(graph, object, 1, CU_GRAPH_USER_OBJECT_MOVE);
    if (result != CUDA_SUCCESS)
        vb_driver.cuUserObjectRelease(object, 1);
    return result;
}

CUresult vb_lease_take(vb_leases *pool, vb_lease *lease, const vb_user *user)
{
    if (!is_users(lease, user)) {
        CUresult result = CUDA_SUCCESS;
        lease->last_node = NULL;
        lease->permanent = !user->graph && pool->permanent_left > 0;
        if (lease->permanent)
            pool->permanent_left--;
        else if (user->graph)
            result = give_to_graph(lease, user->graph);
        else if (!lease->last_use)
            result = vb_driver.cuEventCreate(&lease->last_use, CU_EVENT_DISABLE_TIMING);
        if (result != CUDA_SUCCESS)
            return result;
        if (!lease->permanent)
            move_to_back(pool, lease);
    }
    lease->user = *user;
    lease->assigned = lease->in_hand = true;
    return CUDA_SUCCESS;
}

CUresult vb_lease_return(vb_lease *lease, bool exclusive)
{
    lease->in_hand = false;
    if (lease->user.graph && exclusive) {
        vb_user now;
        CUresult result = vb_user_of(lease->user.stream, &now);
        lease->last_node = result == CUDA_SUCCESS && now.parent_count ? now.parents[0] : lease->last_node;
        return result;
    }
    if (lease->permanent || lease->user.graph)
        return CUDA_SUCCESS;
    return vb_driver.cuEventRecord(lease->last_use, lease->user.stream);
}

bool vb_leases_in_graphs(const vb_leases *pool)
{
    for (const vb_lease *lease = pool->first; lease; lease = lease->next)
        if (lease->in_graph)
            return true;
    return false;
}

void vb_leases_free(vb_leases *pool, void (*free_resource)(vb_lease *))
{
    while (pool->first) {
        vb_lease *lease = pool->first;
        pool->first = lease->next;
        if (free_resource && lease->last_use) {
            vb_driver.cuEventSynchronize(lease->last_use);
            vb_driver.cuEventDestroy(lease->last_use);
        }
        if (free_resource)
            free_resource(lease);
        free(lease);
    }
}
