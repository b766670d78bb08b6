/* A stand-in for libcuda.so.1, and for as much of the CUDA runtime as the tests call. It has one GPU, which runs the
 * kernels' host emulation. What would crash or corrupt a real driver aborts. These are a test's controls. */
#ifndef STANDIN_H
#define STANDIN_H

#include "cuda/api.h"
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    CUresult loading_error; /* of a context that has no module yet */
    int driver_version;     /* or 0 for that of cuda.h */
    bool frees_at_once;     /* cuMemFree and cuMemFreeHost need not wait */
    bool runs_backwards;    /* a kernel's last block and last thread come first */
    bool reaches_pageable;  /* these three count from the next handle on */
    bool locks_managed;
    int major; /* of the compute capability, or 0 for 7. The minor is 5 */
} standin_machine;

extern standin_machine standin;

/* The nth call of the driver from now fails, and no other. A call that undoes something still does so. 0 is none. */
void standin_fail_call(int64_t nth, CUresult result);

/* The function that was made to fail, or NULL if its turn has not come. */
const char *standin_failed_call(void);

/* Allocations, events, textures and user objects that exist, and contexts that this thread has pushed. */
int64_t standin_live_objects(void);

/* Calls so far that wait for the GPU, whether or not it was busy; and all calls of the driver. */
int64_t standin_waits(void);
int64_t standin_calls(void);

#endif
