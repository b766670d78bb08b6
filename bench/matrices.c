/* Cases over matrices of doubles: select, and CSR scaling. */
#include "bench.h"

/* The block is `batch` runs of n. It starts offset[0] elements into a matrix whose ld is n + gap. */
static void call_select(const void *context, int64_t turn)
{
    const arguments *a = context;
    MUST(vecblas_dselect(machine.handle, VECBLAS_LAYOUT_COL_MAJOR, a->n, a->batch, a->v[0], a->dist[0], 0, a->n, 0,
                         a->batch, a->v[1], a->dist[1]));
}

#if HAVE_CUDA
static void call_geam(const void *context, int64_t turn)
{
    const arguments *a = context;
    MUST(cublasDgeam_64(machine.cublas, CUBLAS_OP_N, CUBLAS_OP_N, a->n, a->batch, &(double){1}, a->v[0], a->dist[0],
                        &(double){0}, a->v[1], a->dist[1], a->v[1], a->dist[1]));
}
#endif

static void call_copy_2d(const void *context, int64_t turn)
{
    const arguments *a = context;
#if HAVE_CUDA
    if (machine.gpu)
        MUST(cudaMemcpy2DAsync(a->v[1], a->dist[1] * 8, a->v[0], a->dist[0] * 8, a->n * 8, a->batch,
                               cudaMemcpyDeviceToDevice, machine.stream));
#endif
    for (int64_t run = 0; run < a->batch && !machine.gpu; run++)
        memcpy((double *)a->v[1] + run * a->dist[1], (double *)a->v[0] + run * a->dist[0], a->n * 8);
}

bool run_select(const bench_case *c, outcome *out)
{
    arguments a = {c->n, c->batch ? c->batch : 1, .inc = {1, 1}, .dist = {c->n + c->gap, c->n}};
    for (int v = 0; v < 2; v++) {
        a.v[v] = (double *)pool(v, (a.dist[v] * a.batch + c->offset[v]) * 8) + c->offset[v];
        fill_data('d', v, a.v[v], a.dist[v] * a.batch);
    }
    call_select(&a, 0);
    verify(c->routine, (problem){COPY, {DOUBLE, DOUBLE}, 1, 2, a});

    out->bytes = 16 * a.n * a.batch;
    out->other_name = machine.gpu ? "cudaMemcpy2DAsync" : "memcpy";
    contender contenders[] = {
        {call_select, .microseconds = &out->ours}, {call_copy_2d, .microseconds = &out->other}, {NULL}};
#if HAVE_CUDA
    contenders[2] = (contender){machine.gpu ? call_geam : NULL, .microseconds = &out->rival};
#endif
    race(contenders, COUNT_OF(contenders), &a);
    return true;
}

typedef struct {
    vecblas_csr a;
    const double *factors;
} scaling;

static void call_scale(const void *context, int64_t turn)
{
    const scaling *s = context;
    MUST(vecblas_csr_scale(machine.handle, &s->a, s->factors, 1, s->factors, 1));
}

/* n entries, with entry k in column k. The shapes differ only in how the entries fall into rows. */
bool run_csr_scale(const bench_case *c, outcome *out)
{
    enum { ROW = 16 };
    const int64_t n = c->n / ROW * ROW;
    const bool huge = strstr(c->routine, "huge"), empty = strstr(c->routine, "empty");
    const int64_t rows = empty ? n : n / ROW;
    if (n == 0 || n > INT32_MAX / 2)
        return false;

    int32_t *indices = host_array((n + rows + 1) * 4), *offsets = indices + n;
    double *values = host_array(n * 8);
    for (int64_t k = 0; k < n; k++) {
        indices[k] = (int32_t)k;
        values[k] = data_at(1, k) < 0 ? -1 : 1;
    }
    for (int64_t row = 0; row <= rows; row++) /* huge: the last row has all but one entry for each other row */
        offsets[row] = (int32_t)(row == rows ? n : huge ? row : empty ? row / ROW * ROW : row * ROW);

    int32_t *device_indices = (int32_t *)pool(2, (n + rows + 1) * 4);
    scaling s = {.factors = (double *)pool(1, n * 8)};
    to_device(device_indices, indices, (n + rows + 1) * 4);
    to_device((void *)s.factors, values, n * 8);
    MUST(vecblas_csr_view(rows, n, n, device_indices + n, device_indices, pool(0, n * 8), VECBLAS_INDEX_TYPE_INT32,
                          VECBLAS_INDEX_BASE_ZERO, VECBLAS_TYPE_DOUBLE, &s.a));
    fill_data('d', 0, s.a.values, n);
    call_scale(&s, 0);
    to_host(values, s.a.values, n * 8);
    for (int64_t row = 0; row < rows; row++)
        for (int64_t k = offsets[row]; k < offsets[row + 1]; k++)
            if (values[k] != ((data_at(1, row) < 0) == (data_at(1, k) < 0) ? 1 : -1) * data_at(0, k))
                die("%s is WRONG at entry %" PRId64, c->routine, k);
    free(indices);
    free(values);

    out->bytes = n * 28 + rows * 4;
    race(&(contender){call_scale, .microseconds = &out->ours}, 1, &s);
    return true;
}
