/* The exchange of unrounded results among a communicator's ranks. */
#ifndef VB_MPI_TREE_H
#define VB_MPI_TREE_H

#include "ranks/ranks.h"

#include <mpi.h>

typedef struct {
    vb_ranks exchanger; /* first, so that it leads back here */
    const char *routine;
    bool has_exchanged;
    MPI_Comm given, own; /* the second keeps our messages apart from the caller's */
    int rank, ranks;
} vb_tree;

/* Collective, the first time that it meets a communicator. */
vecblas_status vb_tree_of(MPI_Comm comm, const char *routine, vb_tree *tree);

/* Gives the status of a call on the tree. If that failed before any exchange, the others are still waiting for one. */
vecblas_status vb_tree_end(vb_tree *tree, vecblas_status status);

#endif
