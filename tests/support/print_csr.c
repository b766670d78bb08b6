/* print-csr TYPE: prints the raw values on its input as a matrix of one row. */
#include <stdlib.h>
#include <vecblas/vecblas.h>

enum { MOST = 4096 };

int main(int argc, char **argv)
{
    static const size_t sizes[] = {4, 8, 8, 16};
    static struct {
        vecblas_complex_double values[MOST];
        int32_t columns[MOST], offsets[2];
    } host, *device;
    const vecblas_type type = (vecblas_type)strtol(argv[1], NULL, 10);
    const int32_t n = host.offsets[1] = (int32_t)fread(host.values, sizes[type], MOST, stdin);
    for (int i = 0; i < n; i++)
        host.columns[i] = i;

    vecblas_handle handle;
    vecblas_csr a;
    if (vecblas_create(&handle, VECBLAS_BACKEND_AUTO) || vecblas_malloc(handle, (void **)&device, sizeof host) ||
        vecblas_set_vector(handle, 1, sizeof host, &host, 1, device, 1) ||
        vecblas_csr_view(1, n, n, device->offsets, device->columns, device->values, VECBLAS_INDEX_TYPE_INT32,
                         VECBLAS_INDEX_BASE_ZERO, type, &a) ||
        vecblas_csr_print(handle, &a, stdout) || vecblas_free(handle, device) || vecblas_destroy(handle)) {
        fprintf(stderr, "%s\n", vecblas_last_error());
        return 1;
    }
    return 0;
}
