/* Entry points of the transfers. */
#include "core/transfer.h"

vecblas_status vecblas_set_vector(vecblas_handle handle, int64_t n, size_t elem_size, const void *host,
                                  int64_t inc_host, void *device, int64_t inc_device)
{
    return vb_run_transfer(handle, &(vb_transfer){__func__, 1, n, elem_size, host, inc_host, device, inc_device,
                                                  .to_device = true, .wait = true});
}

vecblas_status vecblas_get_vector(vecblas_handle handle, int64_t n, size_t elem_size, const void *device,
                                  int64_t inc_device, void *host, int64_t inc_host)
{
    return vb_run_transfer(handle,
                           &(vb_transfer){__func__, 1, n, elem_size, host, inc_host, device, inc_device, .wait = true});
}

vecblas_status vecblas_set_matrix(vecblas_handle handle, int64_t rows, int64_t cols, size_t elem_size, const void *host,
                                  int64_t ld_host, void *device, int64_t ld_device)
{
    return vb_run_transfer(handle, &(vb_transfer){__func__, rows, cols, elem_size, host, ld_host, device, ld_device,
                                                  .to_device = true, .is_matrix = true, .wait = true});
}

vecblas_status vecblas_get_matrix(vecblas_handle handle, int64_t rows, int64_t cols, size_t elem_size,
                                  const void *device, int64_t ld_device, void *host, int64_t ld_host)
{
    return vb_run_transfer(handle, &(vb_transfer){__func__, rows, cols, elem_size, host, ld_host, device, ld_device,
                                                  .is_matrix = true, .wait = true});
}

vecblas_status vecblas_set_vector_async(vecblas_handle handle, int64_t n, size_t elem_size, const void *host,
                                        int64_t inc_host, void *device, int64_t inc_device)
{
    return vb_run_transfer(
        handle, &(vb_transfer){__func__, 1, n, elem_size, host, inc_host, device, inc_device, .to_device = true});
}

vecblas_status vecblas_get_vector_async(vecblas_handle handle, int64_t n, size_t elem_size, const void *device,
                                        int64_t inc_device, void *host, int64_t inc_host)
{
    return vb_run_transfer(handle, &(vb_transfer){__func__, 1, n, elem_size, host, inc_host, device, inc_device});
}

vecblas_status vecblas_set_matrix_async(vecblas_handle handle, int64_t rows, int64_t cols, size_t elem_size,
                                        const void *host, int64_t ld_host, void *device, int64_t ld_device)
{
    return vb_run_transfer(handle, &(vb_transfer){__func__, rows, cols, elem_size, host, ld_host, device, ld_device,
                                                  .to_device = true, .is_matrix = true});
}

vecblas_status vecblas_get_matrix_async(vecblas_handle handle, int64_t rows, int64_t cols, size_t elem_size,
                                        const void *device, int64_t ld_device, void *host, int64_t ld_host)
{
    return vb_run_transfer(
        handle, &(vb_transfer){__func__, rows, cols, elem_size, host, ld_host, device, ld_device, .is_matrix = true});
}
