/* An engine is a way of walking memory. A CPU has one kernel of an operation for each. A GPU has one for each path: an
 * engine, and the form of memory that it is compiled for. */
#ifndef VB_PATHS_H
#define VB_PATHS_H

#include "portable.h"

/* clang-format off */
#define VB_ENGINES(ROW) \
    ROW(map) ROW(recur) ROW(reduce) ROW(many) ROW(exact) ROW(fold) ROW(each) ROW(indexed) ROW(scatter) ROW(pivots) \
    ROW(convert) ROW(formula) ROW(combine) ROW(scalar) ROW(csr) ROW(csr_rows) ROW(gpu_only)

#define VB_PATHS(ROW) \
    ROW(brief, map)                 /* one element a thread, and nothing else to decide */ \
    ROW(packed, map)                /* contiguous and equally aligned: a pack at a time */ \
    ROW(strided, map)               /* any strides */ \
    ROW(rows, map)                  /* a sub-matrix or a batch, under one flat index */ \
    ROW(loose, map)                 /* any of those, with complex elements aligned only as their components are */ \
    ROW(packed_texture, map)        \
    ROW(strided_texture, map)       \
    ROW(shift, recur)               /* an exchange with one zero stride */ \
    ROW(serial, recur)              /* any other output of stride zero: a recurrence */ \
    ROW(reduce_packed, reduce)      \
    ROW(reduce_strided, reduce)     \
    ROW(reduce_packed_rows, reduce) \
    ROW(reduce_rows, reduce)        \
    ROW(reduce_loose, reduce)       \
    ROW(many_packed, many)          /* reductions of many members with one vector */ \
    ROW(many_strided, many)         \
    ROW(many_loose, many)           \
    ROW(exact, exact)               /* any sum, in exact mode */ \
    ROW(fold, fold)                 /* many vectors into one */ \
    ROW(fold_across, fold)          /* the same, where they lie side by side */ \
    ROW(each, each)                 /* a batch with a scalar for each member */ \
    ROW(each_loose, each)           \
    ROW(indexed, indexed)           \
    ROW(claim, gpu_only)            /* finds the repeated indices of a scatter */ \
    ROW(scatter, scatter)           \
    ROW(pivots, pivots)             \
    ROW(stage, gpu_only)            \
    ROW(clear, gpu_only)            \
    ROW(combine, combine)           /* merges the pieces of a reduction, on the host */ \
    ROW(scalar, scalar)             \
    ROW(csr32, csr)                 \
    ROW(csr64, csr)                 \
    ROW(csr_rows, csr_rows)         /* a sparse product, on a CPU */ \
    ROW(csr_tiles32, gpu_only)      /* and on a GPU */ \
    ROW(csr_tiles64, gpu_only)      \
    ROW(convert_brief, convert)     \
    ROW(convert_packed, convert)    \
    ROW(convert_strided, convert)   \
    ROW(formula_plain, formula)     /* the interpreter: on packs of the arithmetic's type, with no heavy step */ \
    ROW(formula_general, formula)   /* any strides, types and steps */ \
    ROW(formula_large, formula)     /* the same, with any number of steps and registers */ \
    ROW(formula_compiled, gpu_only)       /* kernels that are built at run time: for a pass, */ \
    ROW(formula_compiled_short, gpu_only) /* for members that stay in registers, */ \
    ROW(formula_compiled_batch, gpu_only) /* for any other members, */ \
    ROW(formula_compiled_flat, gpu_only)  /* and for a batch with no reduction */
/* clang-format on */

#define VB_ENGINE_ENUM(name) VB_ENGINE_##name,
typedef enum { VB_ENGINES(VB_ENGINE_ENUM) VB_ENGINE_COUNT } vb_engine;

#define VB_PATH_ENUM(name, engine) VB_PATH_##name,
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

/* An operation names sets of kernels. Where a CPU's are compiled, a set stands for its engine, and else for its paths.
 */
#ifdef VB_VARIANT
#define VB_SET(engine, paths) engine
#else
#define VB_SET(engine, paths) paths
#endif

#define VB_MAP(P, op) VB_SET(P(op, map), P(op, brief) P(op, packed) P(op, strided) VB_IF_COMPLEX(P(op, loose)))
#define VB_ROWS(P, op) VB_SET(, P(op, rows))
#define VB_BATCHED_MAP(P, op) VB_MAP(P, op) VB_IF_WIDE(VB_ROWS(P, op))
#define VB_SERIAL(P, op) VB_SET(P(op, recur), P(op, serial))
#define VB_SHIFT(P, op) VB_SET(, P(op, shift))
#define VB_EACH(P, op) VB_IF_WIDE(VB_SET(P(op, each), P(op, each) VB_IF_COMPLEX(P(op, each_loose))))
#define VB_COMBINE(P, op) VB_IF_WIDE(VB_SET(P(op, combine), ))
#define VB_REDUCE(P, op) \
    VB_SET(P(op, reduce), P(op, reduce_packed) P(op, reduce_strided) VB_IF_COMPLEX(P(op, reduce_loose))) \
    VB_COMBINE(P, op)
#define VB_BATCHED_REDUCE(P, op) VB_REDUCE(P, op) VB_IF_WIDE(VB_SET(, P(op, reduce_packed_rows) P(op, reduce_rows)))
#define VB_MANY(P, op) \
    VB_IF_WIDE(VB_SET(P(op, many), P(op, many_packed) P(op, many_strided) VB_IF_COMPLEX(P(op, many_loose))))
#define VB_CSR(P, op) VB_SET(P(op, csr), P(op, csr32) P(op, csr64))
#if VB_TEXTURE
#define VB_TEXTURED(P, op) VB_IF_WIDE(VB_SET(, P(op, packed_texture) P(op, strided_texture)))
#else
#define VB_TEXTURED(P, op)
#endif

#endif
