/* The bytes that an operand occupies, and whether two operands share any. */
#ifndef VB_OVERLAP_H
#define VB_OVERLAP_H

#include <stdbool.h>
#include <stdint.h>

/* `rows` rows of n elements of `size` bytes, at data + (row * dist + i * |inc|) * size. n and rows are positive. */
typedef struct {
    const char *name;
    const void *data;
    int64_t size, n, inc, rows, dist;
    uintptr_t low, high; /* vb_measure sets these: its first byte, and the one after its last */
} vb_region;

/* False if the extent does not fit in 63 bits, or leaves the address space. The others need a measured region. */
bool vb_measure(vb_region *region);

/* Element for element. */
bool vb_same_region(const vb_region *a, const vb_region *b);

bool vb_interleaved_regions_share(const vb_region *a, const vb_region *b);

/* Exact for two vectors. For matrices and batches, true only where sharing is certain. */
static inline bool vb_regions_share(const vb_region *a, const vb_region *b)
{
    return a->high > b->low && b->high > a->low && vb_interleaved_regions_share(a, b);
}

/* Whether two of its own rows share an element. Exact. */
bool vb_rows_share(const vb_region *region);

#endif
