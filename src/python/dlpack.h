/* As much of DLPack's binary interface, version 1, as a reader needs. See https://dmlc.github.io/dlpack/ */
#ifndef VB_PYTHON_DLPACK_H
#define VB_PYTHON_DLPACK_H

#include <stdint.h>

enum { DL_CPU = 1, DL_CUDA = 2, DL_CUDA_HOST = 3, DL_CUDA_MANAGED = 13 };
enum { DL_INT = 0, DL_UINT = 1, DL_FLOAT = 2, DL_BFLOAT = 4, DL_COMPLEX = 5, DL_BOOL = 6 };
enum { DL_READ_ONLY = 1, DL_IS_COPIED = 2 };

/* A capsule named "dltensor" points to a structure that starts with this. */
typedef struct {
    void *data;
    int32_t device_type, device_id;
    int32_t ndim;
    uint8_t code, bits;
    uint16_t lanes;
    int64_t *shape, *strides; /* in elements. No strides mean row-major order */
    uint64_t byte_offset;
} dl_tensor;

/* One named "dltensor_versioned" points to this. */
typedef struct {
    uint32_t major, minor;
    void *manager, (*deleter)(void *);
    uint64_t flags;
    dl_tensor tensor;
} dl_versioned;

/* One named "dlpack_exchange_api" points to this: a library's quicker way, which makes no capsule for each array. */
typedef struct {
    uint32_t major, minor;
    void *older_api, (*others[3])(void);
    int (*describe)(void *array, dl_tensor *tensor); /* or NULL. It gives 0, or sets an exception */
} dl_exchange;

#endif
