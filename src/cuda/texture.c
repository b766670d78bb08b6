#include "cuda/texture.h"

bool vb_texture_key_of(const vb_window *window, vb_texture_key *key)
{
    unsigned type = 0, managed = 0;
    CUdeviceptr start = 0;
    size_t size = 0;
    *key = (vb_texture_key){*window};
    CUpointer_attribute asked[] = {CU_POINTER_ATTRIBUTE_MEMORY_TYPE, CU_POINTER_ATTRIBUTE_IS_MANAGED,
                                   CU_POINTER_ATTRIBUTE_BUFFER_ID, CU_POINTER_ATTRIBUTE_RANGE_START_ADDR,
                                   CU_POINTER_ATTRIBUTE_RANGE_SIZE};
    void *answers[] = {&type, &managed, &key->allocation, &start, &size};
    return vb_driver.cuPointerGetAttributes(5, asked, answers, window->base) == CUDA_SUCCESS &&
           type == CU_MEMORYTYPE_DEVICE && !managed &&
           window->base + window->width * window->texel_bytes <= start + size;
}

/* Texels are 32-bit words, which a fetch passes on untouched whatever type they hold. */
CUresult vb_texture_create(const vb_window *window, CUtexObject *texture)
{
    const CUDA_RESOURCE_DESC memory = {
        .resType = CU_RESOURCE_TYPE_LINEAR,
        .res.linear = {window->base, CU_AD_FORMAT_UNSIGNED_INT32, (unsigned)window->texel_bytes / 4,
                       (size_t)(window->width * window->texel_bytes)},
    };
    const CUDA_TEXTURE_DESC reading = {.flags = CU_TRSF_READ_AS_INTEGER};
    return vb_driver.cuTexObjectCreate(texture, &memory, &reading, NULL);
}
