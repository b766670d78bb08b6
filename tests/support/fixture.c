#include "fixture.h"

#include "../emulation/emulation.h"
#include "host/host.h"

test_options options;
vecblas_handle handle, twin;
void *cublas;
int64_t cases_run;

static struct {
    void *pointer;
    bool on_device;
} owned[4096];
static int owned_count;

vecblas_handle new_handle(const char *flag)
{
    vecblas_handle made;
    if (flag)
        setenv(flag, "1", 1);
    ok(vecblas_create(&made, options.gpu ? VECBLAS_BACKEND_CUDA : VECBLAS_BACKEND_HOST));
    if (flag)
        unsetenv(flag);
    if (options.emulated)
        emulate_on(made, options.reverse);
    if (options.variant)
        assert_true(vb_host_use_variant(made, options.variant));
    if (options.reverse) /* and plan for another size of GPU, so that short cases take every path */
        made->device.multiprocessors = options.gpu ? 1 : 132;
    if (options.reverse)
        made->device.shared_bytes = VB_LEAST_SHARED_BYTES;
    if (options.texture)
        ok(vecblas_set_load_mode(made, VECBLAS_LOAD_MODE_TEXTURE));
    if (options.exact)
        ok(vecblas_set_sum_mode(made, VECBLAS_SUM_MODE_EXACT));
    ok(vecblas_set_formula_mode(made,
                                options.compiled ? VECBLAS_FORMULA_MODE_COMPILED : VECBLAS_FORMULA_MODE_INTERPRETED));
    return made;
}

void release_test_memory(void)
{
    while (owned_count > 0) {
        owned_count--;
        if (owned[owned_count].on_device)
            ok(vecblas_free(handle, owned[owned_count].pointer));
        else
            free(owned[owned_count].pointer);
    }
}

int restore_handle(void **state)
{
    cases_run = 0;
    release_test_memory();
    vecblas_set_stream(handle, NULL);
    vecblas_set_pointer_mode(handle, VECBLAS_POINTER_MODE_HOST);
    vecblas_set_sum_mode(handle, options.exact ? VECBLAS_SUM_MODE_EXACT : VECBLAS_SUM_MODE_ORDERED);
    return vecblas_synchronize(handle);
}

void assert_status(int got, vecblas_status expected, const char *words, const char *file, int line)
{
    if (got == (int)expected && strstr(vecblas_last_error(), words))
        return;
    print_error("status %d, expected %d with \"%s\"; last error: %s\n", got, expected, words, vecblas_last_error());
    _fail(file, line);
}

void assert_late_fault(int got, const char *words, const char *file, int line)
{
    if (options.gpu)
        assert_status(got, VECBLAS_STATUS_SUCCESS, "", file, line);
    assert_status(options.gpu ? (int)vecblas_synchronize(handle) : got, VECBLAS_STATUS_INVALID_VALUE, words, file,
                  line);
    assert_status(vecblas_synchronize(handle), VECBLAS_STATUS_SUCCESS, "", file, line);
}

static void *own(void *pointer, bool device)
{
    assert_true(owned_count < COUNT_OF(owned));
    owned[owned_count].pointer = pointer;
    owned[owned_count++].on_device = device;
    return pointer;
}

void *on_host(size_t bytes)
{
    void *made = calloc(bytes + 1, 1);
    assert_non_null(made);
    return own(made, false);
}

void *on_device(const void *data, size_t bytes)
{
    void *made;
    ok(vecblas_malloc(handle, &made, bytes));
    upload(made, data ? data : on_host(bytes), bytes);
    return own(made, true);
}

void upload(void *device, const void *host, size_t bytes)
{
    ok(vecblas_set_vector(handle, (int64_t)bytes, 1, host, 1, device, 1));
}

void download(void *host, const void *device, size_t bytes)
{
    ok(vecblas_get_vector(handle, (int64_t)bytes, 1, device, 1, host, 1));
}

void assert_device_equal(const void *device, const void *expected, size_t bytes)
{
    char *got = malloc(bytes + 1);
    download(got, device, bytes);
    size_t at = 0;
    while (at < bytes && got[at] == ((const char *)expected)[at])
        at++;
    free(got);
    if (at < bytes)
        fail_msg("the device's memory differs from byte %zu of %zu", at, bytes);
}

/* SplitMix64. */
uint64_t random_bits(uint64_t *seed)
{
    uint64_t z = *seed += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
}

int64_t random_in(uint64_t *seed, int64_t low, int64_t high)
{
    return low + (int64_t)(random_bits(seed) % (uint64_t)(high - low + 1));
}

double random_unit(uint64_t *seed) { return (double)(int64_t)random_bits(seed) * 0x1p-63; }
