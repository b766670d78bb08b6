/* The grid helpers number each thread exactly once. */
#include "fixture.h"
#include "grid_probe.h"
#if HAVE_CUDA
#include "own_kernels.h"
#endif

static void run_probe(vb_dim grid, vb_dim block, int64_t *records)
{
#if HAVE_CUDA
    if (options.gpu) {
        cuda_ok(launch_grid_probe((uint32_t[]){grid.x, grid.y}, (uint32_t[]){block.x, block.y}, records));
        return;
    }
#endif
    vb_thread t = {grid, block, .reverse = options.reverse};
    VB_EACH_BLOCK(t) {
        VB_EACH_THREAD(t) {
            record_thread(t, records);
        }
    }
}

/* As many records as threads are all written, so no two threads had one number. */
static void uneven_grids(void **state)
{
    const vb_dim shapes[][2] = {
        {{1, 1}, {1, 1}}, {{7, 1}, {33, 1}}, {{3, 5}, {7, 2}}, {{2, 11}, {5, 13}}, {{1, 4}, {1, 9}}};
    for (int s = 0; s < COUNT_OF(shapes); s++) {
        const vb_dim grid = shapes[s][0], block = shapes[s][1];
        const int64_t wide = (int64_t)grid.x * block.x, high = (int64_t)grid.y * block.y;
        const int64_t threads = wide * high, per_block = (int64_t)block.x * block.y;
        int64_t *records = on_host(threads * FIELDS * 8), *device = on_device(NULL, threads * FIELDS * 8);
        char *seen = on_host(threads);
        run_probe(grid, block, device);
        download(records, device, threads * FIELDS * 8);
        for (int64_t i = 0; i < threads; i++) {
            const int64_t *r = records + i * FIELDS;
            assert_true(r[OF_GRID] == threads && r[OF_X] == wide && r[OF_Y] == high && r[OF_BLOCK] == per_block);
            assert_true(r[ALONG_X] < wide && r[ALONG_Y] < high && !seen[r[ALONG_Y] * wide + r[ALONG_X]]++);
            assert_int_equal(r[IN_BLOCK], i % per_block);
            assert_int_equal(r[IN_BLOCK], r[ALONG_Y] % block.y * block.x + r[ALONG_X] % block.x);
        }
    }
}

static void the_largest_grid_does_not_overflow(void **state)
{
    const vb_thread last = {{INT32_MAX, 65535}, {32, 32}, {INT32_MAX - 1, 65534}, {31, 31}};
    assert_int_equal(vb_threads_in_grid(last), INT64_C(1024) * INT32_MAX * 65535);
    assert_int_equal(vb_thread_in_grid(last), vb_threads_in_grid(last) - 1);
    assert_int_equal(vb_thread_along_x(last), INT64_C(32) * INT32_MAX - 1);
}

TEST_GROUP(grid, TEST(uneven_grids), TEST(the_largest_grid_does_not_overflow))
