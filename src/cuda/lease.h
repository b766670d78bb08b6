/* A launch may need something that must stay its own until it has run: a scratch area, or a texture object.
 * Launches on one stream run in order, so they can share one. A lease passes to another stream once an event
 * shows that the work is done. One that a capture takes belongs to the graph until CUDA destroys that. */
#ifndef VB_LEASE_H
#define VB_LEASE_H

#include "driver.h"

#include <stdatomic.h>

/* Where a launch goes. Streams are told apart by id, since a new stream may get a destroyed one's address. */
typedef struct {
    CUstream stream;
    CUgraph graph;              /* NULL outside a capture */
    unsigned long long id;      /* of the capture if there is one, else of the stream */
    const CUgraphNode *parents; /* of the node that the capture would add next */
    size_t parent_count;
} vb_user;

/* What a texture shows. All zero for a scratch area, since any will do. */
typedef struct {
    unsigned long long buffer;
    uintptr_t base;
    int64_t width, texel_bytes;
} vb_lease_key;

typedef struct vb_lease {
    struct vb_lease *next;
    uint64_t resource;
    vb_lease_key key;
    bool owns_allocation; /* scratch: it is the first area of its slab */

    vb_user user;
    bool assigned;  /* `user` is set */
    bool in_hand;   /* between vb_lease_take and vb_lease_return */
    bool permanent; /* its stream keeps it for good, which saves an event for each launch */
    CUevent last_use;
    CUgraphNode last_node; /* scratch: its last use in its graph */
    atomic_bool in_graph;
} vb_lease;

typedef struct {
    vb_lease *first;
    int count, permanent_left;
} vb_leases;

CUresult vb_user_of(CUstream stream, vb_user *user);

/* The caller of these holds the pool's lock, from finding a lease to returning it. */
vb_lease *vb_lease_find(const vb_leases *pool, const vb_user *user, const vb_lease_key *key);
vb_lease *vb_lease_find_idle(const vb_leases *pool);
vb_lease *vb_lease_add(vb_leases *pool); /* NULL without memory */
CUresult vb_lease_take(vb_leases *pool, vb_lease *lease, const vb_user *user);
CUresult vb_lease_return(vb_lease *lease, bool exclusive); /* after the launch; scratch is exclusive */

bool vb_leases_in_graphs(const vb_leases *pool);

/* Waits for the leases' work. `free_resource` is NULL if the context is gone, and has taken everything with it. */
void vb_leases_free(vb_leases *pool, void (*free_resource)(vb_lease *));

#endif
