/* What a test program does when it needs a GPU and has none. */
#ifndef NO_GPU_H
#define NO_GPU_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The exit status: Meson's "skipped", unless VECBLAS_REQUIRE_GPU=1 makes it a failure. */
static inline int no_gpu(const char *why)
{
    const char *required = getenv("VECBLAS_REQUIRE_GPU");
    fprintf(stderr, "%s\n", why);
    return required && strcmp(required, "1") == 0 ? 1 : 77;
}

#endif
