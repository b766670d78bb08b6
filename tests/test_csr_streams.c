/* One prepared matrix on many streams and threads, and in graphs. Its split row needs scratch. */
#include "products.h"
#include "streams.h"

#include <pthread.h>

enum { USERS = 4, ROWS = 5000, BYTES = ROWS * sizeof(double) };

typedef struct {
    vecblas_csr a;
    vecblas_csr_prepared prepared;
    void *x[USERS], *y[USERS], *wanted[USERS];
} shared_matrix;

static shared_matrix new_shared_matrix(void)
{
    uint64_t seed = options.seed;
    const host_csr m = generated_matrix('d', ARROW, ROWS);
    shared_matrix s = {view_on_device(&m, VECBLAS_INDEX_TYPE_INT32, VECBLAS_INDEX_BASE_ZERO)};
    ok(vecblas_csr_prepare(handle, &s.a, &s.prepared));
    for (int i = 0; i < USERS; i++) {
        const void *x = random_elements(&seed, 'd', ROWS, UNIFORM);
        s.x[i] = on_device(x, BYTES);
        s.y[i] = on_device(NULL, BYTES);
        s.wanted[i] = wanted_product(&m, x);
    }
    return s;
}

static void check_and_clear(const shared_matrix *s)
{
    cuda_ok(cudaDeviceSynchronize());
    for (int i = 0; i < USERS; i++) {
        assert_device_equal(s->y[i], s->wanted[i], BYTES);
        upload(s->y[i], on_host(BYTES), BYTES);
    }
}

static void products_on_many_streams_do_not_wait(void **state)
{
    const shared_matrix s = new_shared_matrix();
    cudaStream_t streams[USERS];
    ok(multiply_on(handle, s.prepared, &s.a, s.x[1], s.y[0])); /* loading a kernel may wait */
    ok(vecblas_synchronize(handle));
    const gate g = closed_gate();
    for (int i = 0; i < USERS; i++) {
        cuda_ok(cudaStreamWaitEvent(streams[i] = new_stream(), g.event, 0));
        ok(vecblas_set_stream(handle, streams[i]));
        ok(multiply_on(handle, s.prepared, &s.a, s.x[i], s.y[i]));
    }
    assert_true(is_holding(g));
    open_gate(g);
    ok(vecblas_set_stream(handle, NULL));
    check_and_clear(&s);
    for (int i = 0; i < USERS; i++)
        cuda_ok(cudaStreamDestroy(streams[i]));
    ok(vecblas_csr_release(handle, s.prepared));
}

static void graphs_run_at_once_and_again(void **state)
{
    const shared_matrix s = new_shared_matrix();
    cudaGraphExec_t graphs[USERS];
    cudaStream_t streams[USERS];
    for (int i = 0; i < USERS; i++) {
        cudaStream_t captured = begin_capture(handle);
        ok(multiply_on(handle, s.prepared, &s.a, s.x[(i + 1) % USERS], s.y[i]));
        ok(multiply_on(handle, s.prepared, &s.a, s.x[i], s.y[i]));
        graphs[i] = end_capture(handle, captured);
        streams[i] = new_stream();
    }
    for (int run = 0; run < 3; run++) {
        for (int i = 0; i < USERS; i++)
            cuda_ok(cudaGraphLaunch(graphs[i], streams[i]));
        check_and_clear(&s);
    }
    for (int i = 0; i < USERS; i++)
        cuda_ok(cudaGraphExecDestroy(graphs[i]) || cudaStreamDestroy(streams[i]));
    ok(vecblas_csr_release(handle, s.prepared));
}

static void a_capture_refuses_preparing_and_survives_a_release(void **state)
{
    const shared_matrix s = new_shared_matrix();
    vecblas_csr_prepared unused, late = NULL;
    ok(vecblas_csr_prepare(handle, &s.a, &unused));
    cudaStream_t captured = begin_capture(handle);
    refused(vecblas_csr_prepare(handle, &s.a, &late), "must wait");
    ok(vecblas_csr_release(handle, unused));
    for (int i = 0; i < USERS; i++)
        ok(multiply_on(handle, s.prepared, &s.a, s.x[i], s.y[i]));
    cudaGraphExec_t graph = end_capture(handle, captured);
    cuda_ok(cudaGraphLaunch(graph, NULL) || cudaGraphExecDestroy(graph));
    check_and_clear(&s);
    assert_null(late);
    ok(vecblas_csr_release(handle, s.prepared));
}

static void a_release_waits_and_leaves_a_late_fault(void **state)
{
    shared_matrix s = new_shared_matrix();
    cudaStream_t stream = new_stream();
    const vecblas_csr empty = {1, 1, 0, DEVICE_ARRAY(int32_t, 0, 0)};
    upload((void *)s.a.col_indices, &(int32_t){-1}, sizeof(int32_t));
    ok(vecblas_set_stream(handle, stream));
    ok(multiply_on(handle, s.prepared, &s.a, s.x[0], s.y[0]));
    ok(vecblas_csr_release(handle, s.prepared));
    cuda_ok(cudaStreamQuery(stream));

    s.prepared = NULL;
    refused(vecblas_csr_prepare(handle, &empty, &s.prepared), "column being out of range");
    assert_non_null(s.prepared);
    ok(vecblas_csr_release(handle, s.prepared));
    ok(vecblas_set_stream(handle, NULL));
    cuda_ok(cudaStreamDestroy(stream));
}

typedef struct {
    const shared_matrix *s;
    vecblas_handle own;
    int index, failures;
} user;

static void *multiply_often(void *given)
{
    user *u = given;
    for (int i = 0; i < 10; i++)
        u->failures += multiply_on(u->own, u->s->prepared, &u->s->a, u->s->x[u->index], u->s->y[u->index]) != 0;
    return NULL;
}

static void threads_and_handles_share_it(void **state)
{
    const shared_matrix s = new_shared_matrix();
    pthread_t threads[USERS];
    cudaStream_t streams[USERS];
    user users[USERS];
    for (int i = 0; i < USERS; i++) {
        users[i] = (user){&s, new_handle(NULL), i};
        ok(vecblas_set_stream(users[i].own, streams[i] = new_stream()));
    }
    for (int i = 0; i < USERS; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, multiply_often, &users[i]), 0);
    for (int i = 0; i < USERS; i++) {
        assert_int_equal(pthread_join(threads[i], NULL) || users[i].failures, 0);
        ok(vecblas_destroy(users[i].own));
        cuda_ok(cudaStreamDestroy(streams[i]));
    }
    check_and_clear(&s);
    ok(vecblas_csr_release(handle, s.prepared));
}

TEST_GROUP(csr_streams, TEST(products_on_many_streams_do_not_wait), TEST(graphs_run_at_once_and_again),
           TEST(a_capture_refuses_preparing_and_survives_a_release), TEST(a_release_waits_and_leaves_a_late_fault),
           TEST(threads_and_handles_share_it))
