/* A stand-in for NVRTC. It builds the same text and headers with the C compiler, for the stand-in driver to run. */
#ifndef COMPILER_H
#define COMPILER_H

#include <stdatomic.h>
#include <stdint.h>

#define STANDIN_CUBIN UINT64_C(0x6e69627563747374)

typedef struct {
    uint64_t mark;
    void *shared_object;
} standin_cubin;

/* A test's controls. */
typedef struct {
    atomic_int compilations;  /* that have begun */
    atomic_bool is_held;      /* they do not end meanwhile */
    const char *failing;      /* this function fails once, */
    unsigned failure;         /* with this nvrtcResult */
    const char *added_text;   /* to the next program */
    char last_text[16 << 10]; /* or as much of it as fits */
} standin_compiler_state;

extern standin_compiler_state standin_compiler;

#endif
