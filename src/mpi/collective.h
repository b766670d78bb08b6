#ifndef VB_COLLECTIVE_H
#define VB_COLLECTIVE_H

#include "core/call.h"

#include <mpi.h>

/* Runs `call` on this rank's piece, and finishes it with the other ranks'. */
vecblas_status vb_reduce_across(vecblas_handle handle, MPI_Comm comm, const vb_call *call);

#endif
