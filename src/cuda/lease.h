/* What a handle lends to launches on streams: scratch memory and textures. Launches on one stream run in order, so
 * they share a lease, unless one hands its scratch on to the next. An event follows every use. Once it shows that the
 * work is done, the lease may pass to another stream, or end. No lock is held over a launch, which may wait. */
#ifndef VB_CUDA_LEASE_H
#define VB_CUDA_LEASE_H

#include "cuda/scratch.h"
#include "cuda/stream.h"
#include "cuda/texture.h"

typedef struct {
    size_t slots, counters;
} vb_scratch_bytes;

typedef struct {
    vb_scratch scratch; /* first, so that it leads back here */
    CUtexObject texture;

    unsigned long long stream;
    vb_texture_key key; /* zero for scratch, since any will do */
    vb_scratch_bytes bytes;
    atomic_int launching;
    bool is_private; /* to the call that is launching, so that no other thread's launch comes between two of its own */
    CUevent last_use;
    atomic_bool is_unmarked; /* the event could not be recorded, so its stream keeps it */
} vb_lease;

typedef struct {
    vb_lease **all;
    size_t count, room;
    size_t next;        /* where the search for an idle one goes on */
    size_t search_from; /* below this count, a new lease is made without a search */
} vb_lease_list;

typedef struct {
    vb_pool memory;
    pthread_mutex_t lock;
    vb_lease_list scratch, textures;
} vb_leases;

/* Gets the memory that the first streams will need. Destroy them whether or not it succeeds. */
CUresult vb_leases_init(vb_leases *leases, const vb_context *context);

/* Waits for every launch that has had one. Nothing else here waits. False if the context has ended. */
bool vb_leases_destroy(vb_leases *leases);

/* If these set `lease`, even in failing, it must be returned: after the launch, if there is one. */
CUresult vb_lease_scratch(vb_leases *leases, const vb_stream *stream, const vb_plan *plan, vb_lease **lease);
CUresult vb_lease_texture(vb_leases *leases, const vb_stream *stream, const vb_texture_key *key, vb_lease **lease);
void vb_lease_return(vb_lease *lease, CUstream stream);

#endif
