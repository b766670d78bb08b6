/* The host back end's threads change no bit. */
#include "cases.h"
#include "formulas.h"

#include <dirent.h>
#include <fenv.h>
#include <sys/wait.h>
#include <unistd.h>

static int threads_alive(void)
{
    int count = 0;
    DIR *tasks = opendir("/proc/self/task");
    for (const struct dirent *task; (task = readdir(tasks));)
        count += task->d_name[0] != '.';
    closedir(tasks);
    return count;
}

static void use_threads(int threads)
{
#ifdef __SANITIZE_THREAD__
    skip(); /* it cannot see OpenMP's barriers */
#endif
    if (vecblas_set_num_threads(handle, threads) == VECBLAS_STATUS_NOT_SUPPORTED)
        skip();
}

static void the_count_is_set_and_read(void **state)
{
    int count = 0;
    vecblas_handle other = NULL;
    ok(vecblas_get_num_threads(handle, &count));
    assert_int_equal(count, 1);
    refused(vecblas_set_num_threads(handle, 0), "threads = 0");
    refused(vecblas_set_num_threads(handle, 1025), "from 1 to 1024");
    refused(vecblas_get_num_threads(handle, NULL), "threads is NULL");
    EACH_OF(const char *, text, "0", "-2", "many", "4 threads", "99999999999999999999") {
        setenv("VECBLAS_NUM_THREADS", text, 1);
        refused(vecblas_create(&other, VECBLAS_BACKEND_HOST), "VECBLAS_NUM_THREADS");
    }
    setenv("VECBLAS_NUM_THREADS", "3", 1);
    ok(vecblas_create(&other, VECBLAS_BACKEND_HOST));
    assert_int_equal(unsetenv("VECBLAS_NUM_THREADS"), 0);
    ok(vecblas_get_num_threads(other, &count));
    assert_int_equal(count, vecblas_set_num_threads(other, 2) == VECBLAS_STATUS_SUCCESS ? 3 : 1);
    ok(vecblas_destroy(other));
}

/* This comes first, since OpenMP keeps its threads. */
static void only_long_calls_that_ask_get_threads(void **state)
{
    enum { LONG = 1 << 18 };
    float *x = on_device(NULL, LONG * sizeof *x);
    const int before = threads_alive();
    ok(vecblas_sfill(handle, LONG, &(float){1}, x, 1));
    use_threads(4);
    ok(vecblas_sfill(handle, 10000, &(float){1}, x, 1));
    assert_int_equal(threads_alive(), before);
    ok(vecblas_sfill(handle, LONG, &(float){1}, x, 1));
    assert_int_equal(threads_alive(), before + 3);
}

static void every_routine_has_the_emulations_bits(void **state)
{
    uint64_t seed = options.seed;
    EACH_ROUTINE(r) {
        use_threads((int)random_in(&seed, 2, 5));
        const int64_t inc = random_in(&seed, 0, 2) ? 1 : 2, n = random_in(&seed, 70000, 170000);
        check_case(
            (test_case){r, n, {inc, inc == 1 ? 1 : -1, 1}, .data = r->kind >= IAMAX ? TIES : UNIFORM, .seed = seed});
        EACH_OF(int64_t, batch, 3, 700) {
            const int64_t each = 100000 / batch;
            if (r->batched && r->type == 's')
                check_case((test_case){r, each, {1, 1}, .batch = batch, {each + 1, each + 3}, .seed = seed});
        }
    }
}

static void lists_are_shared_among_threads(void **state)
{
    uint64_t seed = options.seed;
    for (int i = 0; i < 12; i++) {
        use_threads((int)random_in(&seed, 2, 5));
        check_long_many(&seed);
        check_long_indexed(&seed);
        check_long_each(&seed);
    }
}

/* Whatever rounding mode OpenMP's threads were started in. */
static void sums_formulas_and_conversions_keep_their_bits(void **state)
{
    enum { N = 2500002 };
    uint64_t seed = options.seed;
    double *x = on_host(N * sizeof *x), *y = on_host(N * sizeof *y), *z[2], results[2][4] = {{0}};
    vecblas_half *narrow[2];
    ill_conditioned(&seed, 'd', N, x, y);
    EACH_OF(int, threads, 0, 1, 2, 7) {
        vecblas_handle on = threads ? handle : twin;
        const int i = threads > 0;
        double *k = results[i];
        z[i] = on_host(N * sizeof *x);
        narrow[i] = on_host(N * sizeof *narrow[i]);
        use_threads(threads + !threads);
        fesetround(FE_UPWARD);
        int status = vecblas_ddot(on, N, x, 1, y, 1, k);
        status |= run_text(
            on, "double x[], y[], z[], a, b, c; a = dot(x, y); b = nrm2(x); z = y * a / b; c = sum(z); z -= c;", N,
            ARGS({x, 1}, {y, -1}, {z[i], 1}, {k + 1}, {k + 2}, {k + 3}));
        status |= vecblas_convert(on, N, VECBLAS_TYPE_DOUBLE, y, 1, VECBLAS_TYPE_HALF, narrow[i], 1);
        fesetround(FE_TONEAREST);
        ok(status);
        assert_memory_equal(k, results[0], sizeof *results);
        assert_true(memcmp((void *)z[i], (void *)z[0], N * sizeof *x) == 0 &&
                    memcmp(narrow[i], narrow[0], N * sizeof *narrow[0]) == 0);
    }
}

static void a_team_is_at_most_64(void **state)
{
    enum { N = 1 << 22 };
    float *x = on_host(N * sizeof *x);
    const int before = threads_alive();
    use_threads(1024);
    ok(vecblas_sfill(handle, N, &(float){1}, x, 1));
    assert_in_range(threads_alive(), 64, before + 63);
}

static void a_child_of_fork_does_not_wait_for_its_parents_threads(void **state)
{
    enum { N = 1 << 20 };
    float *x = on_host(N * sizeof *x), one = 1, sum = 0;
    use_threads(2);
    ok(vecblas_sfill(handle, N, &one, x, 1));
    const pid_t child = fork();
    if (child == 0) {
        alarm(60);
        _exit(vecblas_sasum(handle, N, x, 1, &sum) || sum != N);
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
}

static int back_to_one(void **state)
{
    int status = vecblas_set_num_threads(handle, 1);
    status |= restore_handle(state);
    return status;
}

#define THREADED(function) cmocka_unit_test_teardown(function, back_to_one)
TEST_GROUP(threads, THREADED(the_count_is_set_and_read), THREADED(only_long_calls_that_ask_get_threads),
           THREADED(every_routine_has_the_emulations_bits), THREADED(sums_formulas_and_conversions_keep_their_bits),
           THREADED(lists_are_shared_among_threads), THREADED(a_team_is_at_most_64),
           THREADED(a_child_of_fork_does_not_wait_for_its_parents_threads))
