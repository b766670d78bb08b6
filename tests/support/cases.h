/* One call of a vector routine, checked in every way that the tests know. */
#ifndef CASES_H
#define CASES_H

#include "fixture.h"

typedef enum {
    UNIFORM, /* from -1 to 1 */
    SPECIAL, /* with NaNs of many payloads, infinities, signed zeros, subnormals and the largest values */
    SPREAD,  /* across the whole exponent range */
    TIES,    /* small integers */
    DATA_KINDS
} data_kind;

typedef enum { VALID, NULL_OPERAND, MISALIGNED, HUGE_STRIDE, OVERLAPPING, MISTAKES } mistake_kind;

typedef struct {
    const routine_row *r;
    int64_t n, inc[3];
    int offset[3];  /* in elements, from a 256-byte boundary */
    int same_as[3]; /* 1 + the earlier vector that this one is, or 0 */
    int64_t batch;  /* 0 for the single call */
    int64_t dist[3];
    bool device_scalars;
    bool in_graph; /* capture the call and launch the graph, where the call can be captured */
    data_kind data;
    mistake_kind mistake;
    unsigned loose; /* a bit for each vector, then one for scalars and results: moved on by one real */
    uint64_t seed;
} test_case;

/* Lays the operands between guard zones and makes the call. All that memory must then be as the oracle leaves
 * it, or unchanged if the call should be refused. It must have the bits of the twin's single calls, and on a
 * GPU, cuBLAS's answer. */
void check_case(test_case c);

/* Ends a test that has only cases, all of which --exact or --only-changed may have left out. */
void skip_if_no_case_ran(void);

/* Sets the mode of the handle, the twin and the oracle. */
void use_exact_sums(bool exact);

test_case random_case(uint64_t *seed);
double random_real(uint64_t *seed, char type, data_kind data);

/* Terms of many sizes that nearly cancel, so that any change in the order of additions shows. n is at least 80. */
void ill_conditioned(uint64_t *seed, char type, int64_t n, void *x, void *y);

/* The routines with operands of other kinds: each makes and checks one random call. */
void check_random_select(uint64_t *seed);
void check_random_csr(uint64_t *seed);
void check_random_givens(uint64_t *seed);
void check_random_many(uint64_t *seed);
void check_random_indexed(uint64_t *seed);
void check_random_each(uint64_t *seed);

/* The same, with enough work for several of the host's threads. */
void check_long_many(uint64_t *seed);
void check_long_indexed(uint64_t *seed);
void check_long_each(uint64_t *seed);

void free_case_memory(void);

#endif
