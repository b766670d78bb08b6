/* Types, statuses, the handle, memory and transfers. */
#ifndef VECBLAS_CORE_H
#define VECBLAS_CORE_H

#include <stddef.h>
#include <stdint.h>

#define VECBLAS_VERSION_MAJOR 1
#define VECBLAS_VERSION_MINOR 3
#define VECBLAS_VERSION_PATCH 0
#define VECBLAS_VERSION (VECBLAS_VERSION_MAJOR * 10000 + VECBLAS_VERSION_MINOR * 100 + VECBLAS_VERSION_PATCH)

#define VECBLAS_API __attribute__((visibility("default")))

#ifdef __cplusplus
extern "C" {
#endif

/* The values are cuBLAS's. */
typedef enum {
    VECBLAS_STATUS_SUCCESS = 0,
    VECBLAS_STATUS_NOT_INITIALIZED = 1,
    VECBLAS_STATUS_ALLOC_FAILED = 3,
    VECBLAS_STATUS_INVALID_VALUE = 7,
    VECBLAS_STATUS_ARCH_MISMATCH = 8,
    VECBLAS_STATUS_MAPPING_ERROR = 11,
    VECBLAS_STATUS_EXECUTION_FAILED = 13,
    VECBLAS_STATUS_INTERNAL_ERROR = 14,
    VECBLAS_STATUS_NOT_SUPPORTED = 15
} vecblas_status;

/* AUTO takes the environment's VECBLAS_BACKEND, else CUDA where a GPU is usable, else the host. */
typedef enum { VECBLAS_BACKEND_AUTO = 0, VECBLAS_BACKEND_HOST = 1, VECBLAS_BACKEND_CUDA = 2 } vecblas_backend;

/* Where scalars and results lie. Only a result on the host makes a call wait. */
typedef enum { VECBLAS_POINTER_MODE_HOST = 0, VECBLAS_POINTER_MODE_DEVICE = 1 } vecblas_pointer_mode;

/* How swap, copy, scal and div read. The results are the same. */
typedef enum { VECBLAS_LOAD_MODE_PLAIN = 0, VECBLAS_LOAD_MODE_TEXTURE = 1 } vecblas_load_mode;

/* ORDERED sums have twice the working precision, in a fixed order. EXACT ones are the true value, rounded once. */
typedef enum { VECBLAS_SUM_MODE_ORDERED = 0, VECBLAS_SUM_MODE_EXACT = 1 } vecblas_sum_mode;

/* Whether a GPU interprets formulas, or has kernels compiled for them. The results are the same. */
typedef enum {
    VECBLAS_FORMULA_MODE_INTERPRETED = 0,
    VECBLAS_FORMULA_MODE_COMPILED = 1,
    VECBLAS_FORMULA_MODE_AUTO = 2
} vecblas_formula_mode;

/* The element type of a view, a conversion or an operand. Only formulas take bool and the integers. */
typedef enum {
    VECBLAS_TYPE_FLOAT = 0,
    VECBLAS_TYPE_DOUBLE = 1,
    VECBLAS_TYPE_COMPLEX_FLOAT = 2,
    VECBLAS_TYPE_COMPLEX_DOUBLE = 3,
    VECBLAS_TYPE_HALF = 4,
    VECBLAS_TYPE_BFLOAT16 = 5,
    VECBLAS_TYPE_BOOL = 6, /* a byte, which is true unless it is 0 */
    VECBLAS_TYPE_UINT8 = 7,
    VECBLAS_TYPE_INT32 = 8,
    VECBLAS_TYPE_INT64 = 9
} vecblas_type;

typedef enum { VECBLAS_INDEX_TYPE_INT32 = 0, VECBLAS_INDEX_TYPE_INT64 = 1 } vecblas_index_type;
typedef enum { VECBLAS_INDEX_BASE_ZERO = 0, VECBLAS_INDEX_BASE_ONE = 1 } vecblas_index_base;

/* Arrays of C99 complex, cuComplex and std::complex pass by a cast. They need only a real's alignment. */
typedef struct {
    float re, im;
} vecblas_complex_float;

typedef struct {
    double re, im;
} vecblas_complex_double;

typedef struct vecblas_context *vecblas_handle;
struct CUstream_st; /* what cudaStream_t and CUstream point to */

/* The VECBLAS_VERSION of the library that is loaded. */
VECBLAS_API int vecblas_version(void);
VECBLAS_API const char *vecblas_status_string(vecblas_status status);
/* This thread's last failure: routine, argument, value and cause. Empty before the first. */
VECBLAS_API const char *vecblas_last_error(void);

/* A CUDA handle lives in the context that is current now. Threads may share a handle. */
VECBLAS_API vecblas_status vecblas_create(vecblas_handle *handle, vecblas_backend backend);
VECBLAS_API vecblas_status vecblas_destroy(vecblas_handle handle);
VECBLAS_API vecblas_status vecblas_get_backend(vecblas_handle handle, vecblas_backend *backend);
VECBLAS_API vecblas_status vecblas_set_stream(vecblas_handle handle, struct CUstream_st *stream);
VECBLAS_API vecblas_status vecblas_get_stream(vecblas_handle handle, struct CUstream_st **stream);
VECBLAS_API vecblas_status vecblas_set_pointer_mode(vecblas_handle handle, vecblas_pointer_mode mode);
VECBLAS_API vecblas_status vecblas_get_pointer_mode(vecblas_handle handle, vecblas_pointer_mode *mode);
VECBLAS_API vecblas_status vecblas_set_load_mode(vecblas_handle handle, vecblas_load_mode mode);
VECBLAS_API vecblas_status vecblas_get_load_mode(vecblas_handle handle, vecblas_load_mode *mode);

/* ORDERED at first, or what the environment's VECBLAS_SUM_MODE says. */
VECBLAS_API vecblas_status vecblas_set_sum_mode(vecblas_handle handle, vecblas_sum_mode mode);
VECBLAS_API vecblas_status vecblas_get_sum_mode(vecblas_handle handle, vecblas_sum_mode *mode);

/* AUTO at first, or what the environment's VECBLAS_FORMULA_MODE says. AUTO compiles a formula where NVRTC can, and else
 * interprets it; COMPILED fails instead. A first run that compiles takes tenths of a second, and may wait for the GPU.
 * The host ignores the mode. */
VECBLAS_API vecblas_status vecblas_set_formula_mode(vecblas_handle handle, vecblas_formula_mode mode);
VECBLAS_API vecblas_status vecblas_get_formula_mode(vecblas_handle handle, vecblas_formula_mode *mode);

/* The most threads that a call on the host back end may use: 1 at first, or VECBLAS_NUM_THREADS. Results are the same
 * for any number. */
VECBLAS_API vecblas_status vecblas_set_num_threads(vecblas_handle handle, int threads);
VECBLAS_API vecblas_status vecblas_get_num_threads(vecblas_handle handle, int *threads);

/* Waits for the handle's stream. Bad input that only a kernel could see is a late fault: an invalid value, once, from
 * the first call that has waited for that kernel, or from vecblas_destroy. On the host that is the call itself. */
VECBLAS_API vecblas_status vecblas_synchronize(vecblas_handle handle);

/* Memory of the handle's back end. Zero bytes give NULL, and freeing NULL does nothing. */
VECBLAS_API vecblas_status vecblas_malloc(vecblas_handle handle, void **ptr, size_t bytes);
VECBLAS_API vecblas_status vecblas_free(vecblas_handle handle, void *ptr);

/* Transfers on the handle's stream. Strides are positive and matrices column-major. These wait for the copy. */
VECBLAS_API vecblas_status vecblas_set_vector(vecblas_handle handle, int64_t n, size_t elem_size, const void *host,
                                              int64_t inc_host, void *device, int64_t inc_device);
VECBLAS_API vecblas_status vecblas_get_vector(vecblas_handle handle, int64_t n, size_t elem_size, const void *device,
                                              int64_t inc_device, void *host, int64_t inc_host);
VECBLAS_API vecblas_status vecblas_set_matrix(vecblas_handle handle, int64_t rows, int64_t cols, size_t elem_size,
                                              const void *host, int64_t ld_host, void *device, int64_t ld_device);
VECBLAS_API vecblas_status vecblas_get_matrix(vecblas_handle handle, int64_t rows, int64_t cols, size_t elem_size,
                                              const void *device, int64_t ld_device, void *host, int64_t ld_host);

/* The same without the wait: leave the host's array alone until the stream has passed the copy. */
VECBLAS_API vecblas_status vecblas_set_vector_async(vecblas_handle handle, int64_t n, size_t elem_size,
                                                    const void *host, int64_t inc_host, void *device,
                                                    int64_t inc_device);
VECBLAS_API vecblas_status vecblas_get_vector_async(vecblas_handle handle, int64_t n, size_t elem_size,
                                                    const void *device, int64_t inc_device, void *host,
                                                    int64_t inc_host);
VECBLAS_API vecblas_status vecblas_set_matrix_async(vecblas_handle handle, int64_t rows, int64_t cols, size_t elem_size,
                                                    const void *host, int64_t ld_host, void *device, int64_t ld_device);
VECBLAS_API vecblas_status vecblas_get_matrix_async(vecblas_handle handle, int64_t rows, int64_t cols, size_t elem_size,
                                                    const void *device, int64_t ld_device, void *host, int64_t ld_host);

#ifdef __cplusplus
}
#endif
#endif
