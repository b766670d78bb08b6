/* A formula on the handle under test, beside single runs on the host, bit for bit. */
#ifndef BESIDE_HOST_H
#define BESIDE_HOST_H

#include "formulas.h"

/* The first two are aligned, and have no gaps. */
typedef enum { ROWS, SIDE_BY_SIDE, RAGGED } arrangement;

typedef struct {
    const char *text;
    vecblas_formula formula;
    int64_t count; /* of its parameters */
    const vecblas_parameter *parameters;
    const formula_argument *arguments; /* a random formula's, or NULL */
    uint64_t seed;
    bool has_special_data; /* zeros, whole numbers, infinities and NaN */
} subject;

/* The caller destroys its formula. */
subject subject_of(const char *text, const formula_argument *random, uint64_t seed);

/* Runs it on random data, which lasts to the end of the test. Describes the first difference, or gives NULL. */
const char *compare_with_host(subject *s, arrangement how, int64_t n, int64_t members);

enum { MOST_VIEW_DIMS = 8 };

typedef struct {
    int64_t dims, batch_dims, shape[MOST_VIEW_DIMS];
} view_shape;

/* Of two to five dimensions, with at most so many elements. */
view_shape random_view_shape(uint64_t *seed, int64_t most);

/* The same with formula_apply_nd, on random strides, beside single runs on each member's contiguous copy. */
const char *compare_view_with_host(subject *s, view_shape v);

#endif
