/* Square sparse matrices of the kinds that solvers meet, for the tests and the benchmark. */
#ifndef SUPPORT_SPARSE_H
#define SUPPORT_SPARSE_H

#include <stdint.h>

/* Those up to UNKNOWNS_3 are Laplacians: symmetric and positive definite. */
typedef enum {
    POINTS_5,
    POINTS_7,
    POINTS_27,
    TRIANGLES,  /* a plane mesh whose points have 4 to 8 neighbours */
    UNKNOWNS_3, /* at each point of the 27-point stencil */
    RANDOM_16,  /* columns in each row */
    POWER_LAW,  /* random columns: at least 3, about 14 on average, and up to a fifth of all */
    ARROW,      /* the diagonal, and a full last row and column */
    SPARSE_KINDS
} sparse_kind;

extern const char *const sparse_names[SPARSE_KINDS];

/* Columns count from 0, and ascend. */
typedef struct {
    int32_t rows, nnz, *offsets, *columns;
    double *values;
} sparse_matrix;

/* A grid has the number of rows that is nearest. It ends the program if memory runs out. */
sparse_matrix make_sparse(sparse_kind kind, int32_t rows);
void free_sparse(sparse_matrix *m);

#endif
