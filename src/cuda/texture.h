/* Texture objects over a call's vectors. */
#ifndef VB_CUDA_TEXTURE_H
#define VB_CUDA_TEXTURE_H

#include "core/plan.h"
#include "cuda/driver.h"

/* What a texture shows. The allocation's id keeps it from being reused over new memory at an old address. */
typedef struct {
    vb_window window;
    unsigned long long allocation;
} vb_texture_key;

/* False unless the whole window is in one allocation of device memory. */
bool vb_texture_key_of(const vb_window *window, vb_texture_key *key);

/* A chore (see context.h). */
CUresult vb_texture_create(const vb_window *window, CUtexObject *texture);

#endif
