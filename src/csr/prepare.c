/* Preparing a CSR structure for products: validating it, and for a GPU, cutting it into tiles. */
#include "csr/csr.h"

#include <stdlib.h>

enum { FETCHED_ROWS = 1 << 16 }; /* at a time: each fetch waits, and its offsets should stay in the CPU's cache */

typedef struct {
    vb_csr_tile *tiles;
    int64_t count, room;
} tile_list;

typedef struct {
    tile_list pieces, whole; /* the tiles of rows that are split, and of the others */
    uint32_t split_rows;
    int64_t *offsets; /* of the rows that have been fetched */
} cutter;

static bool append(tile_list *list, vb_csr_tile tile)
{
    if (list->count == list->room) {
        const int64_t room = 2 * list->room + 1;
        const bool fits_grid = room <= INT32_MAX / 2; /* beside the other list */
        vb_csr_tile *tiles = fits_grid ? reallocarray(list->tiles, (size_t)room, sizeof tile) : NULL;
        if (!tiles)
            return false;
        *list = (tile_list){tiles, list->count, room};
    }
    list->tiles[list->count++] = tile;
    return true;
}

static bool add_tiles(cutter *c, int64_t row, int64_t rows, int64_t entry, int64_t entries)
{
    if (entries <= VB_CSR_TILE)
        return append(&c->whole, (vb_csr_tile){row, entry, (uint16_t)rows, (uint16_t)entries});
    const uint32_t pieces = (uint32_t)vb_ceil_div(entries, VB_CSR_TILE), counter = c->split_rows++;
    for (uint32_t piece = 0; piece < pieces; piece++) {
        const int64_t before = (int64_t)piece * VB_CSR_TILE;
        const uint16_t length = (uint16_t)vb_min(entries - before, VB_CSR_TILE);
        if (!append(&c->pieces, (vb_csr_tile){row, entry + before, 1, length, piece, pieces, counter}))
            return false;
    }
    return true;
}

/* As many of `count` rows as fit in a tile, but at least one. */
static int64_t rows_in_tile(const int64_t *offsets, int64_t count)
{
    const int64_t most = vb_min(count, VB_CSR_TILE_ROWS);
    int64_t rows = 1;
    for (int64_t step = VB_CSR_TILE_ROWS / 2; step > 0; step /= 2)
        if (rows + step <= most && offsets[rows + step] <= offsets[0] + VB_CSR_TILE)
            rows += step;
    return rows;
}

static vecblas_status no_memory(const vb_job *job)
{
    return VB_FAIL(ALLOC_FAILED, job->routine, "no host memory for a prepared matrix");
}

static vecblas_status cut_rows(vb_job *job, const vecblas_csr *a, cutter *c)
{
    const int64_t base = a->index_base;
    for (int64_t first = 0; first < a->rows; first += FETCHED_ROWS) {
        const int64_t count = vb_min(a->rows - first, FETCHED_ROWS);
        VB_TRY(vb_csr_fetch(job, a->row_offsets, first, count + 1, c->offsets));
        for (int64_t i = 0, rows; i < count; i += rows) {
            rows = rows_in_tile(c->offsets + i, count - i);
            const int64_t from = c->offsets[i], to = c->offsets[i + rows];
            if (from < base || to < from || to > a->nnz + base) /* kernels trust the tiles */
                return VB_REFUSE(job->routine, "row_offsets changed during the call");
            if (!add_tiles(c, first + i, rows, from - base, to - from))
                return no_memory(job);
        }
    }
    return VB_OK;
}

static vecblas_status send(vb_job *job, vb_csr_tile *to, const tile_list *list)
{
    return list->count ? vb_copy_now(job, to, list->tiles, (size_t)list->count * sizeof *to) : VB_OK;
}

/* Pieces go first, so that other tiles hide the wait for their sums. */
static vecblas_status send_tiles(vb_job *job, const cutter *c, vecblas_csr_prepared p)
{
    p->tile_count = c->pieces.count + c->whole.count;
    p->pieces = c->pieces.count;
    p->split_rows = c->split_rows;
    VB_TRY(job->backend->allocate(job, (void **)&p->tiles, (size_t)p->tile_count * sizeof *p->tiles, false));
    VB_TRY(send(job, p->tiles, &c->pieces));
    return send(job, p->tiles + p->pieces, &c->whole);
}

static vecblas_status make_tiles(vb_job *job, vecblas_csr_prepared p)
{
    cutter c = {.offsets = malloc((size_t)(vb_min(p->rows, FETCHED_ROWS) + 1) * sizeof *c.offsets)};
    vecblas_status status = c.offsets ? cut_rows(job, vb_csr_of(job), &c) : no_memory(job);
    if (status == VB_OK)
        status = send_tiles(job, &c, p);
    free(c.pieces.tiles);
    free(c.whole.tiles);
    free(c.offsets);
    return status;
}

static vecblas_status discard(const vb_job *job, vecblas_csr_prepared p)
{
    const vecblas_status status = p->tiles ? job->backend->release(job, p->tiles) : VB_OK;
    free(p);
    return status;
}

static vecblas_status prepare(vb_job *job)
{
    const vecblas_csr *a = vb_csr_of(job);
    int64_t row, entry;
    VB_TRY(vb_check_csr(job));
    VB_TRY(vb_csr_validate(job, &row, &entry));
    vecblas_csr_prepared p = malloc(sizeof *p);
    if (!p)
        return no_memory(job);
    *p = (struct vecblas_csr_structure){job->backend, a->rows, a->cols, a->nnz};
    const vecblas_status status = a->rows > 0 && vb_has_tiles(job) ? make_tiles(job, p) : VB_OK;
    if (status == VB_OK)
        *(vecblas_csr_prepared *)job->call->operands[VB_CSR_ARRAYS].data = p;
    else
        discard(job, p);
    return status;
}

vecblas_status vecblas_csr_prepare(vecblas_handle handle, const vecblas_csr *a, vecblas_csr_prepared *prepared)
{
    const vb_operand result =
        vb_as_array(prepared, "prepared", 1, sizeof(void *), sizeof(void *), VB_ON_HOST, VB_WRITTEN);
    return vb_run_csr(handle, __func__, &(vb_csr_details){a, VB_ANY_COLUMN}, result, (vb_operand){NULL}, prepare);
}

vecblas_status vb_check_prepared(const vb_job *job, vecblas_csr_prepared prepared)
{
    VB_TRY(vb_need(job->routine, "prepared", prepared));
    if (prepared->backend != job->backend)
        return VB_REFUSE(job->routine, "the matrix was prepared on the %s back end, but the handle has the %s one",
                         prepared->backend->name, job->backend->name);
    return VB_OK;
}

/* cuMemFree does not promise to wait for the products. Any late fault of theirs is left for a later call. */
static vecblas_status release(vb_job *job)
{
    vecblas_csr_prepared p = (vecblas_csr_prepared)job->call->details;
    VB_TRY(vb_check_prepared(job, p));
    const vecblas_status waited = job->backend->capturing(job) ? VB_OK : job->backend->synchronize(job);
    const vecblas_status discarded = discard(job, p);
    return discarded == VB_OK ? waited : discarded;
}

vecblas_status vecblas_csr_release(vecblas_handle handle, vecblas_csr_prepared prepared)
{
    VB_TRY(vb_need_handle(__func__, handle));
    if (!prepared)
        return vb_trace_setting(handle, __func__, "prepared", 0);
    vb_number numbers[] = {{"prepared", (intptr_t)prepared, true}, {NULL}};
    return vb_run(handle, &(vb_call){__func__, .details = prepared, .numbers = numbers}, release);
}
