/* One program, run again and again with each of its driver calls failing in turn. The call that meets the failure
 * gives a status or does without, the same call then succeeds, every result is right, and nothing is left over. */
#include "contexts.h"
#include "formulas.h"
#include "standin.h"
#include "streams.h"

enum { N = 4100, STREAMS = 14, ROWS = N / 4 }; /* two parts; more than keep a lease; more than a mailbox watches */

static struct {
    int64_t calls_left; /* up to the one that fails, counting only the library's */
    CUresult error;
    const char *failed;
    bool reported;
    int64_t calls_before;
} plan;

static void arm(void)
{
    plan.calls_before = standin_calls();
    standin_fail_call(plan.calls_left > 0 ? plan.calls_left : 0, plan.error);
}

/* True if the call has to be made again. */
static bool disarm(vecblas_status status)
{
    const char *failed = standin_failed_call();
    plan.calls_left -= standin_calls() - plan.calls_before;
    plan.failed = failed ? failed : plan.failed;
    standin_fail_call(0, CUDA_SUCCESS);
    if (status == VECBLAS_STATUS_SUCCESS)
        return false;
    if (!failed || strncmp(vecblas_last_error(), "vecblas_", 8) != 0 ||
        !(strstr(vecblas_last_error(), "the stand-in's error") || strstr(vecblas_last_error(), "no GPU memory")))
        fail_msg("with %s failing: status %d, %s", plan.failed, status, vecblas_last_error());
    return plan.reported = true;
}

#define ONCE(call) (arm(), disarm(call))
#define STEP(call) \
    do { \
        if (ONCE(call)) \
            ok(call); \
    } while (0)

/* A run that fails halfway may be made again, since it changes no value. */
static vecblas_status sum_in_two_passes(vecblas_handle h, float *x, float *sum)
{
    return run_text(h, "float x[], s; s = sum(x); x *= s / s;", N, ARGS({x, 1}, {sum}));
}

/* Its list is staged, in two launches. It changes no value. */
static vecblas_status add_nothing(vecblas_handle h, float *x)
{
    static const float zeros[300];
    const float *xs[COUNT_OF(zeros)];
    for (int j = 0; j < COUNT_OF(xs); j++)
        xs[j] = x + 1 + j % 3;
    return vecblas_smaxpy(h, 1, COUNT_OF(xs), &(float){1}, zeros, xs, 1, &(float){1}, x, 1);
}

/* x is all ones, and the row is longer than a tile. Its columns are zeros. */
static void multiply_one_row(vecblas_handle h, float *x, float *y)
{
    static const int32_t host[2 + N] = {0, N};
    int32_t *indices;
    float sum = 0;
    vecblas_csr_prepared prepared;
    STEP(vecblas_malloc(h, (void **)&indices, sizeof host));
    STEP(vecblas_set_vector(h, COUNT_OF(host), sizeof *host, host, 1, indices, 1));
    const vecblas_csr a = {1, 1, N, indices, indices + 2, x};
    STEP(vecblas_csr_prepare(h, &a, &prepared));
    STEP(vecblas_csr_multiply(h, prepared, VECBLAS_HOST_SCALAR(&(float){1}), &a, 1, VECBLAS_VECTOR(x, 1),
                              VECBLAS_HOST_SCALAR(&(float){0}), 1, VECBLAS_VECTOR(y, 1)));
    STEP(vecblas_get_vector(h, 1, sizeof sum, y, 1, &sum, 1));
    assert_true(sum == N);
    ONCE(vecblas_csr_release(h, prepared));
    ONCE(vecblas_free(h, indices));
}

static void use_default_stream(vecblas_handle h, float *x, float *k)
{
    static float ones[2 * N], sums[ROWS];
    float sum = 0;
    for (int i = 0; i < 2 * N; i++)
        ones[i] = 1;
    STEP(vecblas_set_vector(h, N, sizeof *x, ones, 2, x, 1));
    STEP(vecblas_set_vector(h, 1, sizeof *x, ones, 1, k, 1));
    STEP(add_nothing(h, x));
    STEP(vecblas_sasum(h, N, x, 1, &sum));
    assert_true(sum == N);
    sum = 0;
    STEP(sum_in_two_passes(h, x, &sum));
    assert_true(sum == N);
    memset(sums, 0, sizeof sums);
    STEP(vecblas_sasum_strided_batched(h, 4, x, 1, 4, ROWS, sums));
    assert_true(sums[0] == 4 && sums[ROWS - 1] == 4);
}

static void use_streams_and_a_graph(vecblas_handle h, float *x, float *k, const cudaStream_t *streams)
{
    float *sums = k + 1, got[STREAMS + 2];
    ok(vecblas_set_pointer_mode(h, VECBLAS_POINTER_MODE_DEVICE));
    vecblas_set_load_mode(h, VECBLAS_LOAD_MODE_TEXTURE);
    for (int i = 0; i < STREAMS; i++) {
        ok(vecblas_set_stream(h, streams[i]));
        STEP(vecblas_sasum(h, N, x, 1, sums + i));
        if (i == 0)
            STEP(vecblas_sdiv(h, N, k, x, 1));
        cuda_ok(cudaStreamSynchronize(streams[i]));
    }

    cuda_ok(cudaStreamBeginCapture(streams[STREAMS - 1], cudaStreamCaptureModeGlobal));
    STEP(vecblas_sasum(h, N, x, 1, sums + STREAMS));
    STEP(vecblas_sdiv(h, N, k, x, 1));
    STEP(sum_in_two_passes(h, x, sums + STREAMS + 1));
    cudaGraph_t graph;
    cuda_ok(cudaStreamEndCapture(streams[STREAMS - 1], &graph));
    cudaGraphExec_t exec = executable_of(graph);
    cuda_ok(cudaGraphLaunch(exec, streams[STREAMS - 1]));
    cuda_ok(cudaGraphExecDestroy(exec));

    STEP(vecblas_synchronize(h));
    STEP(vecblas_get_vector(h, COUNT_OF(got), sizeof *got, sums, 1, got, 1));
    for (int i = 0; i < COUNT_OF(got); i++)
        assert_true(got[i] == N);
}

typedef enum { OWN_CONTEXT, GREEN_CONTEXT, OTHER_CONTEXT } place;

static void run_program(place where, const cudaStream_t *streams)
{
    vecblas_handle h;
    float *x, *k;
    STEP(vecblas_create(&h, VECBLAS_BACKEND_CUDA));
    ok(vecblas_set_formula_mode(h, VECBLAS_FORMULA_MODE_INTERPRETED)); /* AUTO would do without any failed build */
    const other_context other = where ? enter_new_context(where == GREEN_CONTEXT) : (other_context){NULL};
    STEP(vecblas_malloc(h, (void **)&x, N * sizeof *x));
    STEP(vecblas_malloc(h, (void **)&k, (STREAMS + 3) * sizeof *k));
    use_default_stream(h, x, k);
    if (!where)
        multiply_one_row(h, x, k + 1);
    use_streams_and_a_graph(h, x, k, streams);
    if (where)
        end_context(other);
    ONCE(vecblas_free(h, x));
    ONCE(vecblas_free(h, k));
    ONCE(vecblas_destroy(h));
}

/* Those whose failure the library may work around, or which only undo something. */
static bool can_be_done_without(const char *function)
{
    EACH_OF(const char *, name, "cuCtxGetCurrent", "cuCtxGetId", "cuCtxGetFlags", "cuCtxPopCurrent",
            "cuDevicePrimaryCtxRelease", "cuEvent", "cuGraphNodeGetDependencies", "cuMemFree", "cuStreamGetCaptureInfo",
            "cuTexObject", "cuThreadExchange", "cuPointerGetAttributes", "cuCtxPushCurrent") {
        if (strncmp(function, name, strlen(name)) == 0)
            return true;
    }
    return false;
}

static void fail_each_call(place where)
{
    cudaStream_t streams[STREAMS];
    for (int i = 0; i < STREAMS; i++)
        streams[i] = new_stream();
    const int64_t objects = standin_live_objects();
    EACH_OF(CUresult, error, CUDA_ERROR_OUT_OF_MEMORY, CUDA_ERROR_UNKNOWN) {
        int64_t nth = 0;
        do {
            plan = (__typeof__(plan)){++nth, error};
            run_program(where, streams);
            if (plan.failed && !plan.reported && !can_be_done_without(plan.failed))
                fail_msg("call %" PRId64 ", %s, failed unreported", nth, plan.failed);
            if (standin_live_objects() != objects)
                fail_msg("something is left over after call %" PRId64 ", %s, failed", nth, plan.failed);
        } while (plan.failed);
        assert_true(nth > 200);
    }
    for (int i = 0; i < STREAMS; i++)
        cuda_ok(cudaStreamDestroy(streams[i]));
}

static void in_the_handles_context(void **state) { fail_each_call(OWN_CONTEXT); }
static void in_a_green_context(void **state) { fail_each_call(GREEN_CONTEXT); }
static void in_another_context(void **state) { fail_each_call(OTHER_CONTEXT); }

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(in_the_handles_context), cmocka_unit_test(in_a_green_context),
                                       cmocka_unit_test(in_another_context)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
