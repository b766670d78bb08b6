/* What every test uses: the handle under test, its memory, seeded numbers and assertions. */
#ifndef FIXTURE_H
#define FIXTURE_H

#include "listen.h"
#include "routines.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#if HAVE_CUDA
#include "runtime.h"

#include <cublas_v2.h>
#endif

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof(__typeof__(*(array)))))
#define EACH_OF(type, name, ...) \
    for (__typeof__(type) name##_all[] = {__VA_ARGS__}, *name##_at = name##_all, name; \
         name##_at < name##_all + COUNT_OF(name##_all) && ((name) = *name##_at, true); name##_at++)

/* Each file of tests defines one of these, which main.c lists. */
#define TEST_GROUP(name, ...) \
    int run_##name(void); \
    int run_##name(void) \
    { \
        const struct CMUnitTest tests[] = {__VA_ARGS__}; \
        return cmocka_run_group_tests_name(#name, tests, NULL, NULL); \
    }
#define TEST(function) cmocka_unit_test_teardown(function, restore_handle)

typedef struct {
    bool gpu, emulated, reverse, texture, exact, compiled;
    const char *variant; /* of the host's kernels */
    bool quick;          /* few cases, for runs under compute-sanitizer */
    bool only_changed;   /* a second run, which leaves out the cases that would only repeat the first */
    int64_t calls;       /* in the soak */
    uint64_t seed;
} test_options;

extern test_options options;
extern vecblas_handle handle; /* the one under test */
extern vecblas_handle twin;   /* to compare bits with: on the host, or for the host, the emulation */
extern void *cublas;          /* NULL without a GPU */
extern int64_t cases_run;     /* by check_case, in this test */

/* Another handle like the one under test. `flag` names an environment variable to set for it, or is NULL. */
vecblas_handle new_handle(const char *flag);
int restore_handle(void **state);

#define ok(call) assert_status(call, VECBLAS_STATUS_SUCCESS, "", __FILE__, __LINE__)
#define fails(call, status, words) assert_status(call, VECBLAS_STATUS_##status, words, __FILE__, __LINE__)
#define refused(call, words) fails(call, INVALID_VALUE, words)
#define cuda_ok(call) assert_int_equal(call, 0)
void assert_status(int got, vecblas_status expected, const char *words, const char *file, int line);

/* For a call on `handle` whose kernel meets bad input. The host reports that at once, and a GPU at the next wait. */
#define late_fault(call, words) assert_late_fault(call, words, __FILE__, __LINE__)
void assert_late_fault(int got, const char *words, const char *file, int line);

/* A copy in the back end's memory, which lasts to the end of the test. NULL data gives zeros. */
void *on_device(const void *data, size_t bytes);
void *on_host(size_t bytes); /* zeros, likewise */
void release_test_memory(void);
void upload(void *device, const void *host, size_t bytes);
void download(void *host, const void *device, size_t bytes);
void assert_device_equal(const void *device, const void *expected, size_t bytes);

#define DEVICE_ARRAY(type, ...) ((type *)on_device((type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__})))
#define assert_holds(device, type, ...) \
    assert_device_equal(device, (type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__}))

uint64_t random_bits(uint64_t *seed);
int64_t random_in(uint64_t *seed, int64_t low, int64_t high);
double random_unit(uint64_t *seed); /* from -1 to 1 */

#endif
