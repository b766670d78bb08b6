/* A path is one kernel of an operation: an engine, and the form of memory that it is compiled for. */
#ifndef VB_PATHS_H
#define VB_PATHS_H

#include "portable.h"

/* clang-format off */
#define VB_PATHS(ROW) \
    ROW(brief)              /* one element a thread, and nothing else to decide */ \
    ROW(packed)             /* contiguous and equally aligned: a pack at a time */ \
    ROW(strided)            /* any strides */ \
    ROW(rows)               /* a sub-matrix or a batch, under one flat index */ \
    ROW(loose)              /* any of those, with complex elements aligned only as their parts are */ \
    ROW(packed_texture)     \
    ROW(strided_texture)    \
    ROW(shift)              /* an exchange with one zero stride */ \
    ROW(serial)             /* any other output of stride zero: a recurrence */ \
    ROW(reduce_packed)      \
    ROW(reduce_strided)     \
    ROW(reduce_packed_rows) \
    ROW(reduce_rows)        \
    ROW(reduce_loose)       \
    ROW(many_packed)        /* reductions of many members with one vector */ \
    ROW(many_strided)       \
    ROW(many_loose)         \
    ROW(exact)              /* any sum, in exact mode */ \
    ROW(fold)               /* many vectors into one */ \
    ROW(fold_across)        /* the same, where they lie side by side */ \
    ROW(each)               /* a batch with a scalar for each member */ \
    ROW(each_loose)         \
    ROW(indexed)            \
    ROW(pivots)             \
    ROW(stage)              \
    ROW(clear)              \
    ROW(combine)            /* merges the pieces of a reduction, on the host */ \
    ROW(scalar)             \
    ROW(csr32)              \
    ROW(csr64)              \
    ROW(convert_brief)      \
    ROW(convert_packed)     \
    ROW(convert_strided)    \
    ROW(formula_1)          /* plain vectors, by the packs that a thread takes at a time */ \
    ROW(formula_2)          \
    ROW(formula_4)          \
    ROW(formula_general)    /* any strides and types */ \
    ROW(formula_large)      /* the same, with any number of steps and slots */
/* clang-format on */

#define VB_PATH_ENUM(name) VB_PATH_##name,
typedef enum { VB_PATHS(VB_PATH_ENUM) VB_PATH_COUNT } vb_path;

#if defined(VB_COMPLEX) && !VB_COMPLEX
#define VB_IF_COMPLEX(code)
#else
#define VB_IF_COMPLEX(code) code
#endif

/* The 16-bit types have no batches, textures or pieces. */
#ifdef VB_SIXTEEN
#define VB_IF_WIDE(code)
#else
#define VB_IF_WIDE(code) code
#endif

/* Sets of them, for an operation to name. The first two serve every single call. */
#define VB_MAP(P, op) P(op, brief) P(op, packed) P(op, strided) VB_IF_COMPLEX(P(op, loose))
#define VB_REDUCE(P, op) \
    P(op, reduce_packed) \
    P(op, reduce_strided) VB_IF_COMPLEX(P(op, reduce_loose)) VB_IF_WIDE(VB_HOST_ONLY(P(op, combine)))
#define VB_BATCHED_MAP(P, op) VB_MAP(P, op) VB_IF_WIDE(P(op, rows))
#define VB_BATCHED_REDUCE(P, op) VB_REDUCE(P, op) VB_IF_WIDE(P(op, reduce_packed_rows) P(op, reduce_rows))
#define VB_MANY(P, op) VB_IF_WIDE(P(op, many_packed) P(op, many_strided)) VB_IF_COMPLEX(P(op, many_loose))
#define VB_EACH(P, op) VB_IF_WIDE(P(op, each)) VB_IF_COMPLEX(P(op, each_loose))
#define VB_CSR(P, op) P(op, csr32) P(op, csr64)
#if VB_TEXTURE
#define VB_TEXTURED(P, op) VB_IF_WIDE(P(op, packed_texture) P(op, strided_texture))
#else
#define VB_TEXTURED(P, op)
#endif

#endif
