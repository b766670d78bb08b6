/* n and n * inc past 2^31. */
#include "fixture.h"
#include "map/map.h"

#include <sys/mman.h>
#include <unistd.h>

/* Floats are marked only from KEPT on. On the host all before that is one window of memory, mapped over and
 * over, so that these tests need little of it. */
enum { WINDOW = 1 << 22 };
static const int64_t kept = (INT64_C(1) << 31) - WINDOW, length = (INT64_C(1) << 31) + WINDOW;

static void *zeros_of(int64_t size)
{
    char *x;
    if (options.gpu) {
        ok(vecblas_malloc(handle, (void **)&x, length * size));
#if HAVE_CUDA
        cuda_ok(cudaMemset(x, 0, length * size));
#endif
        return x;
    }
    const int rw = PROT_READ | PROT_WRITE, window = memfd_create("window", 0);
    x = mmap(NULL, length * size, rw, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    assert_true(x != MAP_FAILED && ftruncate(window, WINDOW * size) == 0);
    for (int64_t at = 0; at < kept * size; at += WINDOW * size)
        assert_ptr_equal(mmap(x + at, WINDOW * size, rw, MAP_SHARED | MAP_FIXED | MAP_POPULATE, window, 0), x + at);
    close(window);
    return x;
}

static void release_of(void *x, int64_t size)
{
    if (options.gpu)
        ok(vecblas_free(handle, x));
    else
        munmap(x, length * size);
}

static float *huge_zeros(void) { return zeros_of(sizeof(float)); }
static void release(float *x) { release_of(x, sizeof *x); }

static void more_than_two_billion_elements(void **state)
{
    const int64_t n = length - 3;
    float *x = huge_zeros(), *y = huge_zeros(), *carried = DEVICE_ARRAY(float, 0), result;
    int64_t index;
    upload(x + n - 3, (float[]){1, 2, -4, 9}, 4 * sizeof *x);

    ok(vecblas_sswap(handle, n, x, 1, y, 1));
    assert_holds(x + n - 3, float, 0, 0, 0, 9);
    assert_holds(y + n - 3, float, 1, 2, -4, 0);
    ok(vecblas_isamax(handle, n, y, 1, &index));
    assert_int_equal(index, n);
    ok(vecblas_saxpy(handle, n - 1, &(float){2}, y + 1, 1, x, 1));
    assert_holds(x + n - 4, float, 2, 4, -8, 0, 9);
    ok(vecblas_sdot(handle, n - 1, x, 1, y + 1, 1, &result));
    assert_true(result == 42);
    ok(vecblas_sswap(handle, n, carried, 0, y, 1));
    assert_holds(carried, float, -4);
    assert_holds(y + n - 3, float, 0, 1, 2, 0);

    /* 2^31 + 2^21 elements, as the first 2047 of each 2048. */
    const int64_t cols = length / 2048;
    upload(x + length - 3, (float[]){5, 6, 7}, 3 * sizeof *x);
    ok(vecblas_sselect(handle, VECBLAS_LAYOUT_COL_MAJOR, 2048, cols, x, 2048, 0, 2047, 0, cols, y, 2047));
    assert_holds(y + 2047 * cols - 2, float, 5, 6, 0);
    release(x);
    release(y);
}

/* One row has nearly all of them, and the next two lie past 2^31. All columns but the last few are 0. */
static void a_product_of_over_two_billion_entries(void **state)
{
    if (options.emulated) /* it would take minutes */
        skip();
    const int64_t nnz = length;
    float *values = huge_zeros(), *x = DEVICE_ARRAY(float, 1, 10), *y = DEVICE_ARRAY(float, 0, 0, 0);
    int64_t *columns = zeros_of(sizeof *columns);
    upload(values + nnz - 5, (float[]){1, 2, 3, 4, 5}, 5 * sizeof *values);
    upload(columns + nnz - 5, (int64_t[]){0, 1, 1, 0, 1}, 5 * sizeof *columns);
    const vecblas_csr a = {
        3, 2, nnz, DEVICE_ARRAY(int64_t, 0, nnz - 3, nnz - 1, nnz), columns, values, VECBLAS_INDEX_TYPE_INT64};
    vecblas_csr_prepared prepared;
    ok(vecblas_csr_prepare(handle, &a, &prepared));
    ok(vecblas_csr_multiply(handle, prepared, VECBLAS_HOST_SCALAR(&(float){1}), &a, 2, VECBLAS_VECTOR(x, 1),
                            VECBLAS_HOST_SCALAR(&(float){0}), 3, VECBLAS_VECTOR(y, 1)));
    assert_holds(y, float, 21, 34, 50);
    ok(vecblas_csr_release(handle, prepared));
    release(values);
    release_of(columns, sizeof *columns);
}

/* As bytes, the last float but one is 1, 0, 0 and 0. The emulation would take too long. */
static void a_place_and_a_count_past_four_billion(void **state)
{
    if (options.emulated)
        skip();
    const int64_t n = (INT64_C(1) << 32) + 7;
    float *x = huge_zeros();
    const uint8_t *bytes = (const uint8_t *)(x + length) - n;
    int64_t at, zeros;
    vecblas_formula formula;
    upload(x + length - 2, (uint8_t[]){1, 0, 0, 0}, sizeof *x);
    ok(vecblas_formula_create(&formula, "uint8 x[]; int64 at, zeros; at = argmax(x); zeros = count(!x);"));
    ok(vecblas_formula_run(handle, formula, n, 3, (vecblas_arg[]){{bytes, 1}, {&at}, {&zeros}}));
    assert_true(at == n - 8 && zeros == n - 1);
    ok(vecblas_formula_destroy(formula));
    release(x);
}

static void offsets_past_two_billion(void **state)
{
    const int64_t inc = (INT64_C(1) << 30) + 1000;
    float *x = huge_zeros(), *y = DEVICE_ARRAY(float, 1, 2, 3), got[2], result;
    ok(vecblas_scopy(handle, 3, y, 1, x, -inc));
    assert_holds(x + 2 * inc, float, 1);
    ok(vecblas_sscal(handle, 3, &(float){2}, x, inc));
    ok(vecblas_sdot(handle, 3, x, -inc, y, 1, &result));
    assert_true(result == 28);
    ok(vecblas_sswap(handle, 3, x, inc, y, 0));
    assert_holds(y, float, 2);
    ok(vecblas_saxpy(handle, 3, &(float){1}, x, -inc, y, 0));
    assert_holds(y, float, 13);
    ok(vecblas_sasum_strided_batched(handle, 2, x, 1, 2 * inc, 2, got));
    assert_true(got[0] == 1 && got[1] == 4);
    ok(vecblas_sscal_strided_batched(handle, 2, &(float){3}, x, 1, 2 * inc, 2));
    ok(vecblas_get_vector(handle, 2, sizeof *x, x, 2 * inc, got, 1));
    assert_true(got[0] == 3 && got[1] == 12);
    release(x);
}

/* The view's rows lie 2^30 floats apart, and then one row is broadcast to more than 2^32 elements. */
static void views_past_two_billion(void **state)
{
    const int64_t ld = (INT64_C(1) << 30) + 1000, rows = options.emulated ? 3 : (1 << 20) + 1;
    float *x = huge_zeros(), *a = DEVICE_ARRAY(float, 10, 20, 30), total;
    int64_t kept_count;
    vecblas_formula number, add, count;
    ok(vecblas_formula_create(&number, "float x[], total; x = index(); total = sum(x);"));
    ok(vecblas_formula_create(&add, "float x[], a; x += a;"));
    ok(vecblas_formula_create(&count, "float x[]; int64 k; k = count(x);"));
    ok(vecblas_formula_apply_nd(handle, number, 2, 0, (int64_t[]){3, 2}, 2,
                                (vecblas_operand[]){VECBLAS_VECTOR(x, 0), VECBLAS_HOST_SCALAR(&total)},
                                (int64_t[]){-ld, 1, 0, 0}));
    ok(vecblas_formula_apply(handle, add, 2, 3, 2,
                             (vecblas_operand[]){VECBLAS_VECTORS(x, 1, ld), VECBLAS_DEVICE_SCALARS(a, 1)}));
    assert_true(total == 15);
    assert_holds(x, float, 14, 15, 0);
    assert_holds(x + 2 * ld, float, 30, 31, 0);
    ok(vecblas_formula_apply_nd(handle, count, 2, 0, (int64_t[]){rows, 4097}, 2,
                                (vecblas_operand[]){VECBLAS_VECTOR(x + 2 * ld, 0), VECBLAS_HOST_SCALAR(&kept_count)},
                                (int64_t[]){0, 1, 0, 0}));
    assert_int_equal(kept_count, 2 * rows);
    ok(vecblas_formula_destroy(number) || vecblas_formula_destroy(add) || vecblas_formula_destroy(count));
    release(x);
}

/* No memory holds so many, so this only plans. */
static void launches_cover_more_than_the_largest_grid(void **state)
{
    const int64_t n = (INT64_C(1) << 44) + 5, x = 1 << 20, y = (INT64_C(1) << 50) + 4;
    vb_layout l;
    vb_lay_out(&l, VB_OF(copy, S), n, 1, (vb_operand[]){{(void *)x, -2}, {(void *)y, 1}}, VB_X | VB_Y);
    vb_plan plan = {.done = 0};
    const vb_strided_arg *a = &plan.arg.strided;
    int64_t done = 0, launches = 0;
    vb_device gpu = handle->device;
    gpu.paths = UINT64_MAX;
    do {
        assert_true(vb_plan_map(&l, false, &gpu, &plan));
        assert_true(plan.path == VB_PATH_strided && plan.grid.x <= INT32_MAX && a->n == n - done);
        assert_int_equal((uintptr_t)a->v[0].first, x + place_of(done, n, -2) * 4);
        assert_int_equal((uintptr_t)a->v[1].first, y + done * 4);
        done += (int64_t)plan.grid.x * a->tile - a->head;
    } while (++launches < 100 && plan.has_next);
    assert_true(launches > 1 && done >= n && done < n + a->tile);
}

TEST_GROUP(large, TEST(launches_cover_more_than_the_largest_grid), TEST(more_than_two_billion_elements),
           TEST(a_place_and_a_count_past_four_billion), TEST(offsets_past_two_billion), TEST(views_past_two_billion),
           TEST(a_product_of_over_two_billion_entries))
