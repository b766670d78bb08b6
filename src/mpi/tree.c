/* Results go up a fixed tree, merging in rank order, and the whole comes down it again. MPI's own reductions promise
 * neither an order nor the same bits on every rank, and ranks that disagree on the length would be undefined. */
#include "tree.h"

#include "core/hash.h"

#include <pthread.h>
#include <stdlib.h>

enum { FAN = 8, TAG = 0 }; /* a hop costs far more than a merge */

/* A rank that fails still sends, so that nobody waits for it. */
typedef struct {
    int32_t status;
    int32_t failed, stranger; /* the first rank that did; and the first to differ from the sender, or 0 */
    uint64_t identity;
    int64_t n;
    uint64_t words[]; /* if there is neither */
} message;

static int key = MPI_KEYVAL_INVALID;

static int free_own(MPI_Comm comm, int keyval, void *value, void *extra)
{
    MPI_Comm own = MPI_Comm_f2c((MPI_Fint)(intptr_t)value);
    return MPI_Comm_free(&own);
}

static void make_key(void) { MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, free_own, &key, NULL); }

static int find_own(MPI_Comm comm, MPI_Comm *own)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    void *value = NULL;
    int found = 0;
    pthread_once(&once, make_key);
    int error = MPI_Comm_get_attr(comm, key, &value, &found);
    if (error || found) {
        *own = found ? MPI_Comm_f2c((MPI_Fint)(intptr_t)value) : MPI_COMM_NULL;
        return error;
    }
    error = MPI_Comm_dup(comm, own);
    return error ? error : MPI_Comm_set_attr(comm, key, (void *)(intptr_t)MPI_Comm_c2f(*own));
}

static size_t word_bytes(const vb_sums *sums) { return (size_t)sums->kinds * sums->pitch * sizeof(uint64_t); }
static bool is_good(const message *m) { return m->status == VB_OK && !m->stranger; }

/* Without it this rank cannot take part, so it does what one of MPI's own collectives would. */
static int reserve(const vb_tree *t, message **m, size_t bytes)
{
    free(*m);
    if ((*m = calloc(1, bytes)))
        return MPI_SUCCESS;
    MPI_Comm_call_errhandler(t->given, MPI_ERR_NO_MEM);
    return MPI_ERR_NO_MEM;
}

static int send_to(const vb_tree *t, int64_t rank, const message *m, const vb_sums *sums)
{
    return MPI_Send(m, (int)(sizeof *m + (is_good(m) ? word_bytes(sums) : 0)), MPI_BYTE, (int)rank, TAG, t->own);
}

static int receive_from(const vb_tree *t, int64_t rank, message **m)
{
    MPI_Status probed;
    int bytes = 0, error = MPI_Probe((int)rank, TAG, t->own, &probed);
    error = error ? error : MPI_Get_count(&probed, MPI_BYTE, &bytes);
    error = error ? error : reserve(t, m, (size_t)bytes);
    return error ? error : MPI_Recv(*m, bytes, MPI_BYTE, (int)rank, TAG, t->own, MPI_STATUS_IGNORE);
}

static void take_in(message *own, vb_sums *sums, const message *later, int64_t from)
{
    if (own->status == VB_OK) {
        own->status = later->status;
        own->failed = later->failed;
    }
    if (!own->stranger)
        own->stranger = later->identity != own->identity ? (int32_t)from : later->stranger;
    if (is_good(own) && sums->merge)
        sums->merge(sums, later->words, later->n);
    own->n = sums->n;
}

/* A rank stands for `span` ranks from itself on. Its children are at multiples of each smaller span. */
static int64_t span_of(const vb_tree *t)
{
    int64_t span = 1;
    while (span < t->ranks && t->rank % (span * FAN) == 0)
        span *= FAN;
    return span;
}

static int go_up(const vb_tree *t, message **own, vb_sums sums)
{
    const int64_t span = span_of(t), parent = t->rank - t->rank % (span * FAN);
    message *later = NULL;
    int error = MPI_SUCCESS;
    sums.words = (*own)->words;
    for (int64_t step = 1; step < span; step *= FAN)
        for (int64_t child = t->rank + step; child < vb_min(t->rank + step * FAN, t->ranks) && !error; child += step)
            if (!(error = receive_from(t, child, &later)))
                take_in(*own, &sums, later, child);
    free(later);
    if (error || t->rank == 0)
        return error;
    error = send_to(t, parent, *own, &sums);
    return error ? error : receive_from(t, parent, own);
}

static int go_down(const vb_tree *t, const message *whole, const vb_sums *sums)
{
    int error = MPI_SUCCESS;
    for (int64_t step = span_of(t) / FAN; step > 0; step /= FAN)
        for (int64_t child = t->rank + step; child < vb_min(t->rank + step * FAN, t->ranks) && !error; child += step)
            error = send_to(t, child, whole, sums);
    return error;
}

/* The first rank's failure is everyone's status. A rank that failed itself keeps its own message. */
static vecblas_status judge(const char *routine, const message *whole, vecblas_status own)
{
    const vecblas_status status = (vecblas_status)whole->status;
    char cause[128];
    if (own != VB_OK || is_good(whole))
        return status;
    if (status != VB_OK)
        snprintf(cause, sizeof cause, "rank %d failed (%s), and has the cause", whole->failed,
                 vecblas_status_string(status));
    else
        snprintf(cause, sizeof cause, "ranks 0 and %d differ in their routine, formula, k or sum mode",
                 whole->stranger);
    return vecblas_private_fail(status != VB_OK ? status : VECBLAS_STATUS_INVALID_VALUE, routine, cause);
}

static vecblas_status report(const char *routine, int error)
{
    if (error == MPI_ERR_NO_MEM)
        return vecblas_private_fail(VECBLAS_STATUS_ALLOC_FAILED, routine, "no host memory for the ranks' results");
    return vecblas_private_fail(VECBLAS_STATUS_EXECUTION_FAILED, routine, "MPI could not send or receive");
}

static vecblas_status exchange(vb_ranks *ranks, vecblas_status own, vb_sums *sums)
{
    vb_tree *t = (vb_tree *)ranks;
    t->has_exchanged = true;
    const size_t bytes = own == VB_OK ? word_bytes(sums) : 0;
    const uint64_t kind = (uint64_t)sums->count << 16 | sums->type << 8 | (unsigned)sums->kinds << 1 | sums->exact;
    message *m = NULL;
    int error = reserve(t, &m, sizeof *m + bytes);
    if (!error) {
        *m = (message){(int32_t)own, t->rank, 0, vb_hashed(vb_hashed(0, sums->identity), kind), sums->n};
        if (bytes)
            memcpy(m->words, sums->words, bytes);
        error = go_up(t, &m, *sums);
    }
    error = error ? error : go_down(t, m, sums);
    const vecblas_status status = error ? report(t->routine, error) : judge(t->routine, m, own);
    if (status == VB_OK && bytes)
        memcpy(sums->words, m->words, bytes);
    if (status == VB_OK)
        sums->n = m->n;
    free(m);
    return status;
}

vecblas_status vb_tree_of(MPI_Comm comm, const char *routine, vb_tree *tree)
{
    int started = 0, ended = 0, inter = 0;
    MPI_Initialized(&started);
    MPI_Finalized(&ended);
    if (!started || ended)
        return vecblas_private_fail(VECBLAS_STATUS_NOT_INITIALIZED, routine, "MPI is not running");
    if (comm == MPI_COMM_NULL || MPI_Comm_test_inter(comm, &inter) != MPI_SUCCESS || inter)
        return vecblas_private_fail(VECBLAS_STATUS_INVALID_VALUE, routine, "comm is not an intracommunicator");
    *tree = (vb_tree){{exchange}, routine, .given = comm};
    MPI_Comm_rank(comm, &tree->rank);
    MPI_Comm_size(comm, &tree->ranks);
    if (find_own(comm, &tree->own) != MPI_SUCCESS)
        return vecblas_private_fail(VECBLAS_STATUS_EXECUTION_FAILED, routine, "MPI could not duplicate comm");
    return VB_OK;
}

vecblas_status vb_tree_end(vb_tree *tree, vecblas_status status)
{
    return tree->has_exchanged ? status : exchange(&tree->exchanger, status, &(vb_sums){0});
}
