/* The images of a build for no GPU architecture. A real driver rejects them, and the tests' stand-in reads none. */
#include "types/list.h"

#define EMPTY_IMAGE(type, ...) const unsigned long long vb_image_##type[8];
VB_TYPES(EMPTY_IMAGE)
