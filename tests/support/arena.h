/* All of one call's operands in one block of memory, between guard zones, with copies of it to compare. */
#ifndef ARENA_H
#define ARENA_H

#include "cases.h"
#include "lists.h"

typedef struct {
    char type;
    data_kind data;
    uint64_t seed;
    bool device_scalars, in_graph;
    const char *fault; /* words of the late fault that the call should have, or NULL */
    int64_t bytes;
    char *wanted; /* at first what the operands hold; the test then makes it what they should */
    char *device, *host;
} arena;

/* Members with n elements each. `at` is the offset of the pointer that a call takes. */
typedef struct {
    int64_t n, inc, count, dist, at;
} operand;

arena random_arena(uint64_t *seed, const char *types);

/* Fills it with random data, `nudge` reals past an aligned address. */
void add_operand(arena *a, operand *x, int nudge);
int64_t add_bytes(arena *a, const void *bytes, int64_t count);

/* Side by side or one after another; contiguous or not; forwards or backwards. */
operand random_operand(uint64_t *seed, int64_t n, int64_t count);
int random_nudge(uint64_t *seed, char type);

static inline int64_t offset_in(const arena *a, const operand *x, int64_t member, int64_t i)
{
    return x->at + (member * x->dist + place_of(i, x->n, x->inc)) * element_size(a->type);
}

static inline int64_t member_at(const arena *a, const operand *x, int64_t member)
{
    return x->at + member * x->dist * element_size(a->type);
}

/* Around the call. Scalars and results lie at `moded`, and the results take up so many bytes from an offset on. */
void begin_call(arena *a);
static inline char *moded(const arena *a) { return a->device_scalars ? a->device : a->host; }
void end_call(arena *a, int status, int64_t results_at, int64_t result_bytes);

/* Frees the arena. With `computed`, one NaN is as good as another. */
void assert_as_wanted(arena *a, bool computed, const char *what);

#endif
