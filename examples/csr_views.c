/* Two sparse matrices that share one structure. */
#include <stdio.h>
#include <stdlib.h>
#include <vecblas/vecblas.h>

static void check(vecblas_status status)
{
    if (status != VECBLAS_STATUS_SUCCESS) {
        fprintf(stderr, "%s\n", vecblas_last_error());
        exit(1);
    }
}

static void *upload(vecblas_handle handle, const void *host, size_t bytes)
{
    void *device = NULL;
    check(vecblas_malloc(handle, &device, bytes));
    check(vecblas_set_vector(handle, 1, bytes, host, 1, device, 1));
    return device;
}

int main(void)
{
    enum { ROWS = 4, COLS = 3, ENTRIES = 6 };
    const int32_t host_offsets[ROWS + 1] = {0, 2, 2, 3, 6}, host_columns[ENTRIES] = {0, 2, 2, 0, 1, 2};
    const float host_values[ENTRIES] = {10, 20, 30, 40, 50, 60};

    vecblas_handle handle;
    check(vecblas_create(&handle, VECBLAS_BACKEND_AUTO));
    void *offsets = upload(handle, host_offsets, sizeof host_offsets);
    void *columns = upload(handle, host_columns, sizeof host_columns);
    void *values = upload(handle, host_values, sizeof host_values);
    void *reversed = NULL;
    check(vecblas_malloc(handle, &reversed, sizeof host_values));

    vecblas_csr a, b;
    check(vecblas_csr_view(ROWS, COLS, ENTRIES, offsets, columns, values, VECBLAS_INDEX_TYPE_INT32,
                           VECBLAS_INDEX_BASE_ZERO, VECBLAS_TYPE_FLOAT, &a));
    check(vecblas_csr_with_values(&a, reversed, &b));
    check(vecblas_scopy(handle, a.nnz, a.values, -1, b.values, 1)); /* a view's values are a plain vector */

    check(vecblas_csr_print(handle, &a, stdout));
    check(vecblas_csr_print(handle, &b, stdout));

    check(vecblas_free(handle, reversed));
    check(vecblas_free(handle, values));
    check(vecblas_free(handle, columns));
    check(vecblas_free(handle, offsets));
    check(vecblas_destroy(handle));
    return 0;
}
