/* A call is data: an operation, a type, a length, a count of rows, and operands. An entry point fills in what it was
 * given, and its feature says what that is. The checker, the tracer and the planners all read this one record. */
#ifndef VB_CORE_CALL_H
#define VB_CORE_CALL_H

#include "core/ops.h"

#include <vecblas/vecblas.h>

typedef enum { VB_ON_BACKEND, VB_ON_HOST, VB_BY_POINTER_MODE, VB_ANYWHERE } vb_place;

/* An operand that is not touched may be anything, even NULL. */
typedef enum { VB_UNTOUCHED, VB_READ, VB_WRITTEN } vb_touch;

/* What an operand may have in common with another, where one of them is written. Of the two, the stricter counts. */
typedef enum {
    VB_SHARES_NOTHING,
    VB_SAME_AS_INPUT,  /* an output and an input may be the very same vector */
    VB_SAME_AS_ANY,    /* so may two outputs */
    VB_COPIED_AS_IS,   /* and an input of one element may lie in the output, which then keeps it */
    VB_SHARES_ANYTHING /* whatever the other allows: it is read before anything is written */
} vb_sharing;

/* How a routine's signature has an operand called x, for messages and the trace. */
typedef enum { VB_X_ALONE, VB_X_INCX, VB_X_INCX_DISTX, VB_X_INC_DIST, VB_X_AND_UNNAMED_STRIDE } vb_spelling;

/* Of an array, along which an operand has the stride strides[axis]. */
typedef struct {
    int64_t extent;
    int axis;
} vb_dimension;

/* `rows` rows of n elements, at data + (row * dist + i * |inc|) * size. An array of any shape has one row of one
 * element, repeated along each of its `dims`, and `data` is its lowest address. */
typedef struct {
    const void *data;
    int64_t inc, dist;

    const char *name; /* NULL for one that is not an argument */
    int64_t n, rows;
    uint32_t size;
    uint8_t alignment;
    uint8_t place, touch, sharing, spelling;
    bool may_recur; /* as an output, it may have stride zero */

    uint8_t dim_count;
    const vb_dimension *dims;
    const int64_t *strides;
} vb_operand;

/* An argument that is no operand, for the trace. A list of them ends with a NULL name. */
typedef struct {
    const char *name;
    int64_t value;
    bool in_hex;
} vb_number;

typedef struct {
    const char *routine;
    vb_op op;
    vb_type type;
    int64_t n, rows;

    /* Those of an operation in kernels/ops/ come in its order: scalars, vectors, result. */
    vb_operand *operands;
    int operand_count;

    bool is_batch;
    bool each;           /* member has a scalar of its own */
    bool stored_scalars; /* the scalars and the result have the 16-bit type too */
    bool is_off_stream;  /* it has no place in the stream, so nothing can fail once its work is done */
    bool must_wait;      /* at its end, unless it is being captured */
    bool takes_zero;     /* as a divisor, and gives IEEE 754's quotient */
    bool index32;        /* for cuBLAS's 32-bit iamax and iamin */
    bool from_zero;      /* iamax and iamin count from 0 */
    bool plain_strides;  /* as in a routine that cuBLAS lacks: no stride makes a vector empty, and no output's may be
                            zero */

    const void *details;    /* the feature's own, such as a formula */
    struct vb_ranks *ranks; /* who hold the rest of its vectors, or NULL */
    vb_number *numbers;     /* NULL for n alone */
    const char *remark;     /* for the end of the trace, or NULL */
} vb_call;

/* Of an element of any vecblas_type. */
static inline int64_t vb_bytes_of(int type)
{
    switch (type) {
    case VECBLAS_TYPE_BOOL:
    case VECBLAS_TYPE_UINT8: return 1;
    case VECBLAS_TYPE_INT32: return 4;
    case VECBLAS_TYPE_INT64: return 8;
    default: return (int64_t)vb_element_bytes(type);
    }
}

/* Each of these completes an operand that has its address and strides. */
VB_FN vb_operand vb_as_vector(vb_operand given, const char *name, vb_type type, int64_t n, vb_touch touch)
{
    return (vb_operand){given.data,
                        given.inc,
                        given.dist,
                        name,
                        n,
                        1,
                        (uint32_t)vb_element_bytes(type),
                        (uint8_t)vb_alignment(type),
                        VB_ON_BACKEND,
                        touch,
                        VB_SHARES_NOTHING,
                        VB_X_INCX};
}

VB_FN vb_operand vb_as_array(const void *data, const char *name, int64_t count, size_t size, size_t alignment,
                             vb_place place, vb_touch touch)
{
    return (vb_operand){data, 1, 0, name, count, 1, (uint32_t)size, (uint8_t)alignment, place, touch};
}

#endif
