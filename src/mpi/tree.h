/* The exchange of unrounded results among a communicator's ranks. */
#ifndef VB_MPI_TREE_H
#define VB_MPI_TREE_H

#include "core/sums.h"

#include <mpi.h>

typedef struct {
    vb_peers peers;
    MPI_Comm given, own; /* the second keeps our messages apart from the caller's */
    int rank, ranks;
} vb_tree;

/* Collective, the first time that it meets a communicator. */
vecblas_status vb_tree_of(MPI_Comm comm, const char *routine, vb_tree *tree);

#endif
