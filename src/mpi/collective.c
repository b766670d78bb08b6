/* One all-gather of unrounded partial results, which every rank then merges in rank order. An all-reduce would
 * move less, but MPI promises neither its order nor that all ranks get the same bits. */
#include "collective.h"

#include "api/siblings.h"

#include <stdlib.h>

/* A rank that fails still sends, so that nobody waits for it. */
typedef struct {
    vb_piece piece;
    int32_t status;
    int16_t op, type;
} message;

static vecblas_status check_communicator(const vb_call *call, MPI_Comm comm)
{
    int started = 0, ended = 0, inter = 0;
    MPI_Initialized(&started);
    MPI_Finalized(&ended);
    if (!started || ended)
        return vecblas_private_fail(VECBLAS_STATUS_NOT_INITIALIZED, call->routine, "MPI is not running");
    if (comm == MPI_COMM_NULL || MPI_Comm_test_inter(comm, &inter) != MPI_SUCCESS || inter)
        return vecblas_private_fail(VECBLAS_STATUS_INVALID_VALUE, call->routine, "comm is not an intracommunicator");
    return VB_OK;
}

static vecblas_status reduce_locally(vecblas_handle handle, const vb_call *call, vb_piece *piece)
{
    vb_call local = *call;
    local.rows = 1;
    VB_TRY(vecblas_private_check_result(handle, &local));
    local.result = &piece->partial;
    local.form = VB_RESULT_UNFINISHED;
    VB_TRY(vecblas_private_run(handle, &local));
    piece->n = local.n;
    return VB_OK;
}

/* The first rank's failure is everyone's status. A rank that failed itself keeps its own message. */
static vecblas_status judge(const vb_call *call, const message *all, int ranks, const message *own)
{
    char cause[128];
    for (int rank = 0; rank < ranks; rank++) {
        const vecblas_status status = (vecblas_status)all[rank].status;
        if (status == VB_OK)
            continue;
        snprintf(cause, sizeof cause, "rank %d failed (%s), and has the cause", rank, vecblas_status_string(status));
        return own->status == VB_OK ? vecblas_private_fail(status, call->routine, cause) : status;
    }
    for (int rank = 0; rank < ranks; rank++) {
        if (all[rank].op == own->op && all[rank].type == own->type)
            continue;
        snprintf(cause, sizeof cause, "rank %d called another routine", rank);
        return vecblas_private_fail(VECBLAS_STATUS_INVALID_VALUE, call->routine, cause);
    }
    return VB_OK;
}

static vecblas_status deliver(vecblas_handle handle, const vb_call *call, const message *all, int ranks)
{
    vecblas_pointer_mode mode;
    VB_TRY(vecblas_get_pointer_mode(handle, &mode));
    vb_partial bytes;
    const bool on_host = mode == VECBLAS_POINTER_MODE_HOST;
    const size_t size = vecblas_private_combine(call, &all->piece, sizeof *all, ranks, on_host ? call->result : &bytes);
    return on_host ? VB_OK : vecblas_set_vector(handle, 1, size, &bytes, 1, call->result, 1);
}

vecblas_status vb_reduce_across(vecblas_handle handle, MPI_Comm comm, const vb_call *call)
{
    VB_TRY(check_communicator(call, comm));
    int ranks = 0;
    MPI_Comm_size(comm, &ranks);
    message *all = malloc((size_t)ranks * sizeof *all);
    if (!all) { /* this rank cannot take part, so it does what one of MPI's own collectives would */
        MPI_Comm_call_errhandler(comm, MPI_ERR_NO_MEM);
        return vecblas_private_fail(VECBLAS_STATUS_ALLOC_FAILED, call->routine,
                                    "no host memory for the ranks' results");
    }

    message own = {.op = (int16_t)call->op, .type = (int16_t)call->type};
    own.status = (int32_t)reduce_locally(handle, call, &own.piece);
    vecblas_status status =
        MPI_Allgather(&own, sizeof own, MPI_BYTE, all, sizeof own, MPI_BYTE, comm) == MPI_SUCCESS
            ? judge(call, all, ranks, &own)
            : vecblas_private_fail(VECBLAS_STATUS_EXECUTION_FAILED, call->routine, "MPI_Allgather failed");
    if (status == VB_OK)
        status = deliver(handle, call, all, ranks);
    free(all);
    return status;
}
