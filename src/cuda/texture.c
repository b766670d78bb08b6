/* Texture objects over a call's vectors. Making one takes longer than a launch, so they are kept. */
#include "gpu.h"
#include "planner.h"

/* Beyond this many, a new texture replaces an idle one. */
enum { KEPT_TEXTURES = 64 };

/* The allocation's id, so that a texture is never reused over new memory at an old address. False unless the
 * whole window is in one allocation of device memory. */
static bool find_buffer(const vb_window *window, unsigned long long *buffer)
{
    unsigned type = 0, managed = 0;
    CUdeviceptr start = 0;
    size_t size = 0;
    CUpointer_attribute asked[] = {CU_POINTER_ATTRIBUTE_MEMORY_TYPE, CU_POINTER_ATTRIBUTE_IS_MANAGED,
                                   CU_POINTER_ATTRIBUTE_BUFFER_ID, CU_POINTER_ATTRIBUTE_RANGE_START_ADDR,
                                   CU_POINTER_ATTRIBUTE_RANGE_SIZE};
    void *answers[] = {&type, &managed, buffer, &start, &size};
    return vb_driver.cuPointerGetAttributes(5, asked, answers, window->base) == CUDA_SUCCESS &&
           type == CU_MEMORYTYPE_DEVICE && !managed &&
           window->base + window->width * window->texel_bytes <= start + size;
}

void vb_texture_free(vb_lease *lease)
{
    if (lease->resource)
        vb_driver.cuTexObjectDestroy(lease->resource);
    lease->resource = 0;
    lease->key = (vb_lease_key){0};
}

/* Texels are 32-bit words, which a fetch passes on untouched whatever type they hold. */
static bool remake(vb_lease *lease, const vb_lease_key *key)
{
    const CUDA_RESOURCE_DESC memory = {
        .resType = CU_RESOURCE_TYPE_LINEAR,
        .res.linear = {key->base, CU_AD_FORMAT_UNSIGNED_INT32, (unsigned)key->texel_bytes / 4,
                       (size_t)(key->width * key->texel_bytes)},
    };
    const CUDA_TEXTURE_DESC reading = {.flags = CU_TRSF_READ_AS_INTEGER};
    const CUstreamCaptureMode mode = vb_ignore_captures();
    vb_texture_free(lease);
    CUtexObject texture;
    if (vb_driver.cuTexObjectCreate(&texture, &memory, &reading, NULL) == CUDA_SUCCESS) {
        lease->resource = texture;
        lease->key = *key;
    }
    vb_heed_captures(mode);
    return lease->resource != 0;
}

static vb_lease *take(vb_leases *pool, const vb_user *user, const vb_window *window)
{
    vb_lease_key key = {0, window->base, window->width, window->texel_bytes};
    if (!find_buffer(window, &key.buffer))
        return NULL;
    vb_lease *lease = vb_lease_find(pool, user, &key);
    if (!lease) {
        lease = pool->count >= KEPT_TEXTURES ? vb_lease_find_idle(pool) : NULL;
        lease = lease ? lease : vb_lease_add(pool);
        if (!lease || !remake(lease, &key))
            return NULL;
        lease->assigned = false;
    }
    return vb_lease_take(pool, lease, user) == CUDA_SUCCESS ? lease : NULL;
}

void vb_textures_take(vb_gpu *gpu, const vb_user *user, vb_plan *plan, vb_lease *leases[2])
{
    vb_window windows[2] = {{0}};
    const vb_path path = vb_plan_windows(plan, gpu->texture_alignment, (int64_t)gpu->texture_width, windows);
    for (int v = 0; v < 2 && path != plan->path && windows[v].width; v++) {
        leases[v] = take(&gpu->textures, user, &windows[v]);
        if (!leases[v])
            return;
        plan->map.texture[v] = leases[v]->resource;
        plan->map.texel[v] = windows[v].first;
    }
    plan->path = path;
}
