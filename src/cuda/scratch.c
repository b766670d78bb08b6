/* The scratch areas in which a reduction's blocks meet. */
#include "gpu.h"

/* A handle starts with one slab, and takes another only while every area is in a graph or on a busy stream. */
enum { SLAB_BYTES = 1 << 20, SLAB_AREAS = SLAB_BYTES / sizeof(vb_scratch) };

/* On a stream of its own, because the handle's may be capturing or held up. */
static CUresult clear(CUdeviceptr slab)
{
    CUstream stream;
    CUresult result = vb_driver.cuStreamCreate(&stream, CU_STREAM_NON_BLOCKING);
    if (result != CUDA_SUCCESS)
        return result;
    result = vb_driver.cuMemsetD8Async(slab, 0, SLAB_BYTES, stream);
    if (result == CUDA_SUCCESS)
        result = vb_driver.cuStreamSynchronize(stream);
    vb_driver.cuStreamDestroy(stream);
    return result;
}

CUresult vb_scratch_grow(vb_leases *pool)
{
    const CUstreamCaptureMode mode = vb_ignore_captures();
    CUdeviceptr slab = 0;
    CUresult result = vb_driver.cuMemAlloc(&slab, SLAB_BYTES);
    if (result == CUDA_SUCCESS)
        result = clear(slab);
    int areas = 0;
    for (vb_lease *lease; result == CUDA_SUCCESS && areas < SLAB_AREAS && (lease = vb_lease_add(pool)); areas++) {
        lease->resource = slab + areas * sizeof(vb_scratch);
        lease->owns_allocation = areas == 0;
    }
    if (slab && areas == 0)
        vb_driver.cuMemFree(slab);
    vb_heed_captures(mode);
    return result == CUDA_SUCCESS && areas == 0 ? CUDA_ERROR_OUT_OF_MEMORY : result;
}

CUresult vb_scratch_take(vb_leases *pool, const vb_user *user, vb_lease **taken)
{
    vb_lease *lease = vb_lease_find(pool, user, &(vb_lease_key){0});
    if (!lease)
        lease = vb_lease_find_idle(pool);
    CUresult result = lease ? CUDA_SUCCESS : vb_scratch_grow(pool);
    if (result != CUDA_SUCCESS)
        return result;
    lease = lease ? lease : pool->first;
    result = vb_lease_take(pool, lease, user);
    *taken = result == CUDA_SUCCESS ? lease : NULL;
    return result;
}

/* cuMemFree waits for the device, and so for the permanent leases' work too. */
void vb_scratch_free(vb_lease *lease)
{
    if (lease->owns_allocation)
        vb_driver.cuMemFree(lease->resource);
}
