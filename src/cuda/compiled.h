/* The bound on kernels that are compiled at run time. */
#ifndef VB_CUDA_COMPILED_H
#define VB_CUDA_COMPILED_H

#include <stdint.h>

/* What is left, in the whole process. The bytes are those of texts and of machine code. */
typedef struct {
    int programs;
    int64_t bytes;
} vb_compiled_room;

extern vb_compiled_room vb_room_to_compile;

#endif
