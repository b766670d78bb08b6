/* The parts of vecblas-bench. */
#ifndef BENCH_H
#define BENCH_H

#include "verify.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#if HAVE_CUDA
#include <cublas_v2.h>
#include <cuda_runtime_api.h>
#endif

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

typedef enum { WARM, COLD, GRAPH, TIMINGS } timing_kind;
extern const char *const timing_names[TIMINGS], *const mode_names[3];

/* One cell of the table. */
typedef struct {
    const char *routine;
    int64_t n, inc[2], batch, gap; /* batch is 0 for the single call; gap is the elements between members */
    int offset[2];
    bool device_scalars, textures;
    timing_kind timing;
    int threads; /* on the host */
    int spread;  /* of the exponents, for an exact sum */
    vecblas_formula_mode mode;
} bench_case;

/* Microseconds a call; 0 where there is no such contender. */
typedef struct {
    double ours, rival, other; /* the rival is cuBLAS, or on the host OpenBLAS */
    const char *other_name;
    int64_t bytes; /* that the call must move */
    int vectors;
    bool has_scalars, has_mode;
} outcome;

/* machine.c */
typedef struct {
    vecblas_handle handle;
    void *cublas;
    struct CUstream_st *stream;
    bool gpu;
    char name[256];
    int64_t cache_bytes;
} machine_state;
extern machine_state machine;

void machine_start(void);
void machine_stop(void);
_Noreturn void die(const char *format, ...) __attribute__((format(printf, 1, 2)));
void must(int status, const char *what);
#define MUST(call) must(call, #call)
void use_pointer_mode(bool device);

enum { SCALAR_POOL = 3, SUM_POOL, INDEX_POOL, WORKSPACE_POOL, POOLS };
char *pool(int which, int64_t bytes); /* memory of the back end, kept between cases; its content may be lost */
char *zeroed_pool(int which, int64_t bytes);
void *host_array(int64_t bytes);
void to_device(void *device, const void *host, int64_t bytes);
void to_host(void *host, const void *device, int64_t bytes);

/* timing.c. `turn` counts the calls of a race, across contenders. */
typedef struct {
    void (*call)(const void *context, int64_t turn);
    bool device_scalars, in_graph;
    double *microseconds;
} contender;
void race(const contender *contenders, int count, const void *context);

/* verify.c. It dies if the call's outputs are wrong. */
void fill_data(char type, int vector, void *data, int64_t reals);
void verify(const char *name, problem p);

/* Each runs a case, or returns false if the case makes no sense. */
bool run_vector_case(const routine_row *r, const bench_case *c, outcome *out);
bool run_select(const bench_case *c, outcome *out);
bool run_csr_scale(const bench_case *c, outcome *out);
bool run_sparse(const bench_case *c, outcome *out);
bool run_cg_step(const bench_case *c, outcome *out);
bool run_cg_formula(const bench_case *c, outcome *out);
bool run_rotg(const bench_case *c, outcome *out);
bool run_ceiling(const bench_case *c, outcome *out);
bool run_conversion(const bench_case *c, outcome *out);
bool run_exact_sum(const bench_case *c, outcome *out);
bool run_on_lists(const bench_case *c, outcome *out);
bool run_formula_step(const bench_case *c, outcome *out);
bool run_formula_batch(const bench_case *c, outcome *out);
bool run_masked(const bench_case *c, outcome *out);
bool run_stencil(const bench_case *c, outcome *out);
bool run_block(const bench_case *c, outcome *out);
bool run_odes(const bench_case *c, outcome *out);
bool run_adam_tensors(const bench_case *c, outcome *out);
bool run_own_formula(const bench_case *c, outcome *out);
extern const char *own_formula;

/* openblas.c */
void openblas_use_threads(int threads);
bool openblas_has(const routine_row *r);
void openblas_call(const routine_row *r, const arguments *a);

/* plain_loop.c */
void plain_loop(const routine_row *r, const arguments *a);

/* report.c */
void report_start(const char *csv_path, bool table_off);
void report(const bench_case *c, const outcome *out, int done, int total);
void report_end(void);

/* suites.c: each suite is a list of command lines. NULL if there is no such suite. */
const char *const *suite_named(const char *name);

#endif
