#include "cuda/lease.h"

#include <stdlib.h>

enum {
    KEPT_SCRATCH = 8,                                   /* most programs use a few streams, which then keep their own */
    KEPT_TEXTURES = 64,                                 /* making one takes longer than a launch */
    SLOT_BYTES = VB_SCRATCH_SLOTS * sizeof(vb_partial), /* enough for most */
};

CUresult vb_leases_init(vb_leases *leases, const vb_context *context)
{
    *leases = (vb_leases){.scratch.search_from = KEPT_SCRATCH, .textures.search_from = KEPT_TEXTURES};
    pthread_mutex_init(&leases->lock, NULL);
    vb_pool_init(&leases->memory, context, VB_DEVICE_MEMORY);
    vb_block *first;
    const CUresult result = vb_pool_take(&leases->memory, SLOT_BYTES, &first);
    vb_block_release(first);
    return result;
}

static void free_list(vb_lease_list *list, bool context_lives)
{
    for (size_t i = 0; i < list->count; i++) {
        vb_lease *lease = list->all[i];
        if (context_lives) {
            vb_driver.cuEventSynchronize(lease->last_use);
            vb_driver.cuEventDestroy(lease->last_use);
        }
        if (context_lives && lease->texture)
            vb_driver.cuTexObjectDestroy(lease->texture);
        free(lease);
    }
    free(list->all);
}

/* The streams may be gone, cuMemFree does not promise to wait, and waiting for the context would ruin any capture. */
bool vb_leases_destroy(vb_leases *leases)
{
    vb_chores chores;
    const bool lives = vb_chores_begin(leases->memory.context, &chores) == CUDA_SUCCESS;
    free_list(&leases->scratch, lives);
    free_list(&leases->textures, lives);
    if (lives)
        vb_chores_end(chores);
    vb_pool_destroy(&leases->memory);
    pthread_mutex_destroy(&leases->lock);
    return lives;
}

typedef struct {
    unsigned long long stream;
    vb_texture_key key;
    vb_scratch_bytes bytes;
    bool is_private;
} request;

static bool has_room(const vb_lease *lease, const request *r)
{
    return lease->bytes.slots >= r->bytes.slots && lease->bytes.counters >= r->bytes.counters;
}

static vb_lease *find_own(const vb_lease_list *list, const request *r)
{
    for (size_t i = 0; i < list->count; i++) {
        vb_lease *lease = list->all[i];
        if (lease->stream == r->stream && memcmp(&lease->key, &r->key, sizeof r->key) == 0 && has_room(lease, r) &&
            !(lease->launching && (lease->is_private || r->is_private)))
            return lease;
    }
    return NULL;
}

/* A search that fails lets the list grow by half before the next, so the time for a call stays flat. */
static vb_lease *find_idle(vb_lease_list *list, const request *r)
{
    if (list->count < list->search_from)
        return NULL;
    for (size_t tried = 0; tried < list->count; tried++) {
        vb_lease *lease = list->all[list->next++ % list->count];
        if (!lease->launching && !lease->is_unmarked && has_room(lease, r) &&
            vb_driver.cuEventQuery(lease->last_use) == CUDA_SUCCESS)
            return lease;
    }
    list->search_from = list->count + list->count / 2;
    return NULL;
}

static CUresult add(vb_lease_list *list, vb_lease **added)
{
    if (list->count == list->room) {
        vb_lease **all = reallocarray(list->all, 2 * list->room + KEPT_SCRATCH, sizeof(vb_lease *));
        if (!all)
            return CUDA_ERROR_OUT_OF_MEMORY;
        list->all = all;
        list->room = 2 * list->room + KEPT_SCRATCH;
    }
    vb_lease *lease = calloc(1, sizeof *lease);
    const CUresult result =
        lease ? vb_driver.cuEventCreate(&lease->last_use, CU_EVENT_DISABLE_TIMING) : CUDA_ERROR_OUT_OF_MEMORY;
    if (result != CUDA_SUCCESS) {
        free(lease);
        return result;
    }
    *added = list->all[list->count++] = lease;
    return CUDA_SUCCESS;
}

static CUresult furnish(vb_leases *leases, vb_lease *lease)
{
    if (lease->key.window.width) {
        CUtexObject texture;
        VB_DRIVER_TRY(vb_texture_create(&lease->key.window, &texture));
        lease->texture = texture;
        return CUDA_SUCCESS;
    }
    vb_scratch *s = &lease->scratch;
    if (!s->slots)
        VB_DRIVER_TRY(vb_pool_take(&leases->memory, lease->bytes.slots, &s->slots));
    return s->counters ? CUDA_SUCCESS : vb_pool_take(&leases->memory, lease->bytes.counters, &s->counters);
}

/* `lease` is the stream's own, if an earlier failure left it unfurnished. */
static CUresult assign(vb_leases *leases, vb_lease_list *list, const request *r, vb_lease **lease)
{
    if (!*lease && !(*lease = find_idle(list, r))) {
        VB_DRIVER_TRY(add(list, lease));
        (*lease)->bytes = r->bytes;
    }
    if ((*lease)->texture)
        vb_driver.cuTexObjectDestroy((*lease)->texture);
    (*lease)->texture = 0;
    (*lease)->stream = r->stream;
    (*lease)->key = r->key;
    return furnish(leases, *lease);
}

static CUresult take(vb_leases *leases, vb_lease_list *list, const request *r, vb_lease **taken)
{
    CUresult result = CUDA_SUCCESS;
    pthread_mutex_lock(&leases->lock);
    vb_lease *lease = find_own(list, r);
    if (!lease || !(lease->scratch.counters || lease->texture)) {
        vb_chores chores;
        if ((result = vb_chores_begin(leases->memory.context, &chores)) == CUDA_SUCCESS) {
            result = assign(leases, list, r, &lease);
            vb_chores_end(chores);
        }
    }
    if (lease) {
        lease->launching++;
        lease->is_private = r->is_private;
    }
    pthread_mutex_unlock(&leases->lock);
    *taken = lease;
    return result;
}

/* There are few sizes, since a stream keeps each that it has had. */
static size_t size_for(size_t needed, size_t least)
{
    while (least < needed)
        least *= 4;
    return least;
}

CUresult vb_lease_scratch(vb_leases *leases, const vb_stream *stream, const vb_plan *plan, vb_lease **lease)
{
    const vb_scratch_bytes bytes = {size_for(plan->slots * sizeof(vb_partial), SLOT_BYTES),
                                    size_for(plan->counters * sizeof(uint32_t), VB_LEAST_COUNTER_BYTES)};
    return take(leases, &leases->scratch, &(request){stream->id, {{0}}, bytes, plan->hands_on}, lease);
}

CUresult vb_lease_texture(vb_leases *leases, const vb_stream *stream, const vb_texture_key *key, vb_lease **lease)
{
    return take(leases, &leases->textures, &(request){stream->id, *key}, lease);
}

void vb_lease_return(vb_lease *lease, CUstream stream)
{
    if (vb_driver.cuEventRecord(lease->last_use, stream) != CUDA_SUCCESS)
        lease->is_unmarked = true;
    lease->launching--;
}
