/* The shape of a formula's call. A single vector has one dimension, and a batch of vectors two. */
#ifndef VB_FORMULA_SHAPE_H
#define VB_FORMULA_SHAPE_H

#include "core/job.h"
#include "formula/formula.h"

enum { VB_MOST_AXES = 64 }; /* before merging, as in NumPy */

/* As the caller gave them, outermost first. */
typedef struct {
    int64_t count, of_batch;
    const int64_t *extents;
    const int64_t *strides; /* `count` for each operand; or NULL, where two axes have each operand's dist and inc */
} vb_axes;

/* Its dimensions come innermost first, and none has an extent below 2. */
typedef struct {
    int64_t n, members;
    int count, of_elements; /* the first so many are a member's, and the rest number the members */
    vb_dimension dims[VB_MOST_DIMS];
} vb_formula_dims;

typedef struct {
    vb_formula_dims given, walked;

    /* For a call of several members or dimensions. Each operand has a layout, and index() one after those. */
    bool fits_view; /* a vb_formula_arg has room for them */
    int layout_count;
    uint8_t layouts[VB_FORMULA_ARGUMENTS + 1], first_with[VB_FORMULA_ARGUMENTS + 1];
} vb_call_shape;

/* Whether it needs a vb_view. */
static inline bool vb_is_view(const vb_formula_dims *d) { return d->of_elements > 1 || d->count - d->of_elements > 1; }

/* Checks the axes, and gives the call its n and its rows. */
vecblas_status vb_take_axes(const vb_job *job);

/* For a call that has its operands. Finds its dimensions, and describes them for the checker. */
vecblas_status vb_find_dimensions(const vb_job *job);

/* For a call that has passed its checks. Finds its layouts, and the dimensions as launches will walk them. */
vecblas_status vb_arrange_dimensions(const vb_job *job);

/* All the elements as one member, in memory's order. Nothing may depend on their order or on their member. */
vb_formula_dims vb_as_one_member(const vb_job *job);

/* Whether any of its dimensions could be the batch's. */
bool vb_has_free_members(const vb_job *job);

/* Whether it has 2^31 elements, or an operand spans as many. */
bool vb_is_huge(const vb_job *job);

/* In bytes. The operand after the last is index(), whose values count as bytes. */
uint64_t vb_stride_in(const vb_job *job, int operand, vb_dimension d);

#endif
