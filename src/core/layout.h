/* A call's vectors as planners rearrange them. */
#ifndef VB_CORE_LAYOUT_H
#define VB_CORE_LAYOUT_H

#include "core/routine.h"

/* A vector that is not used has no `first`. */
typedef struct {
    vb_op op;
    vb_type type;
    int64_t size, n, rows; /* `size` is an element's bytes */
    vb_rows v[VB_MAX_VECTORS];
    vb_scalars scalars;
} vb_layout;

static inline int64_t vb_abs(int64_t x) { return x < 0 ? -x : x; }
static inline int vb_ceil_log2(int64_t x) { return x > 1 ? 64 - __builtin_clzll((uint64_t)x - 1) : 0; }

/* x / y and its ceiling, where x is not negative and y is a power of two. A division would be much of a short call. */
static inline int64_t vb_shift_down(int64_t x, int64_t y) { return x >> __builtin_ctzll((uint64_t)y); }
static inline int64_t vb_shift_up(int64_t x, int64_t y) { return vb_shift_down(x, y) + ((x & (y - 1)) != 0); }

static inline int64_t vb_product_or_most(int64_t a, int64_t b)
{
    return __builtin_mul_overflow(a, b, &a) ? INT64_MAX : a;
}

/* From the lowest address of a vector to its element 0. */
static inline int64_t vb_bytes_to_first(int64_t n, int64_t inc, int64_t size)
{
    return inc < 0 && n > 1 ? (n - 1) * -inc * size : 0;
}

static inline vb_rows vb_rows_from(const vb_operand *x, int64_t n, int64_t size)
{
    char *first = x->data ? (char *)x->data + vb_bytes_to_first(n, x->inc, size) : NULL;
    return (vb_rows){first, n > 1 ? x->inc : 1, x->dist};
}

/* Lays out the `used` ones among the operation's vectors. */
static inline void vb_lay_out(vb_layout *l, vb_op op, vb_type type, int64_t n, int64_t rows, const vb_operand *vectors,
                              unsigned used)
{
    l->op = op;
    l->type = type;
    l->size = (int64_t)vb_element_bytes(type);
    l->n = n;
    l->rows = rows;
    for (int v = 0; v < VB_MAX_VECTORS; v++) {
        l->v[v] = used >> v & 1 ? vb_rows_from(&vectors[v], n, l->size) : (vb_rows){NULL};
        l->v[v].dist = rows > 1 ? l->v[v].dist : 0;
    }
    l->scalars = (vb_scalars){.d = {0}};
}

/* For a job that has its scalars, and knows which vectors it uses. */
static inline void vb_lay_out_job(vb_layout *l, const vb_job *job)
{
    const vb_call *call = job->call;
    vb_lay_out(l, call->op, call->type, call->n, call->rows, vb_vectors_of(call), job->used);
    l->scalars = job->scalars;
    l->scalars.are_stored = call->stored_scalars;
}

/* Whether an element is aligned only as its components are. */
static inline bool vb_is_loose(const vb_layout *l)
{
    uintptr_t any = 0;
    for (int v = 0; v < VB_MAX_VECTORS; v++)
        any |= (uintptr_t)l->v[v].first;
    return any & (uintptr_t)(l->size - 1);
}

/* Whether every vector in use is contiguous and starts `offset` bytes into a pack, in each row. */
static inline bool vb_all_packed(const vb_layout *l, uintptr_t offset)
{
    for (int v = 0; v < VB_MAX_VECTORS; v++) {
        const vb_rows *x = &l->v[v];
        if (x->first && (x->inc != 1 || (uintptr_t)x->first % VB_PACK_BYTES != offset ||
                         (uint64_t)x->dist * (uint64_t)l->size % VB_PACK_BYTES))
            return false;
    }
    return true;
}

#endif
