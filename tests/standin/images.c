/* The stand-in reads no image, so its tests need no nvcc. */
#include "types/list.h"

#define EMPTY_IMAGE(type, ...) const unsigned long long vb_image_##type[1];
VB_TYPES(EMPTY_IMAGE)
