/* Draws mini-batches from a row-major data matrix by a shuffled list, and gives each feature of a batch mean 0 and
 * variance 1. */
#include "example.h"

#include <math.h>

enum { SAMPLES = 1000, FEATURES = 5, COLUMNS = 1 + FEATURES, BATCH = 256 }; /* column 0 is the label */

/* A feature is a member with stride FEATURES. A stride of 0 broadcasts `one`. */
static void normalise(vecblas_handle handle, double *batch, int rows, const double *one)
{
    double k[FEATURES];
    check(vecblas_ddot_strided_batched(handle, rows, batch, FEATURES, 1, one, 0, 0, FEATURES, k));
    for (int j = 0; j < FEATURES; j++)
        k[j] /= -rows;
    check(vecblas_daxpy_each(handle, rows, k, 1, one, 0, 0, batch, FEATURES, 1, FEATURES));
    check(vecblas_dnrm2_strided_batched(handle, rows, batch, FEATURES, 1, FEATURES, k));
    for (int j = 0; j < FEATURES; j++)
        k[j] = k[j] > 0 ? k[j] / sqrt(rows) : 1;
    check(vecblas_ddiv_each(handle, rows, k, 1, batch, FEATURES, 1, FEATURES));
}

/* How far a batch is from the same work done with plain loops. */
static double error_of(const double *batch, const double *data, const int32_t *order, int rows)
{
    double error = 0;
    for (int j = 0; j < FEATURES; j++) {
        const double *feature = data + 1 + j;
        double mean = 0, variance = 0;
        for (int i = 0; i < rows; i++)
            mean += feature[order[i] * COLUMNS] / rows;
        for (int i = 0; i < rows; i++)
            variance += pow(feature[order[i] * COLUMNS] - mean, 2) / rows;
        for (int i = 0; i < rows; i++)
            error += fabs(batch[i * FEATURES + j] - (feature[order[i] * COLUMNS] - mean) / sqrt(variance));
    }
    return error;
}

int main(void)
{
    static double host_data[SAMPLES * COLUMNS], host_batch[BATCH * FEATURES];
    static int32_t host_order[SAMPLES];
    for (int i = 0; i < SAMPLES * COLUMNS; i++)
        host_data[i] = (i % COLUMNS) * (3 + noise());
    for (int i = 0; i < SAMPLES; i++) {
        const int other = (int)((noise() + 1) / 2 * (i + 1));
        host_order[i] = host_order[other];
        host_order[other] = i;
    }

    vecblas_handle handle;
    check(vecblas_create(&handle, VECBLAS_BACKEND_AUTO));
    double *data = upload(handle, SAMPLES * COLUMNS, host_data), *batch = upload(handle, BATCH * FEATURES, host_batch);
    double *one = upload(handle, 1, &(double){1}), error = 0;
    int32_t *order;
    check(vecblas_malloc(handle, (void **)&order, sizeof host_order));
    check(vecblas_set_vector(handle, SAMPLES, sizeof *order, host_order, 1, order, 1));

    for (int first = 0; first < SAMPLES; first += BATCH) {
        const int rows = SAMPLES - first < BATCH ? SAMPLES - first : BATCH;
        const vecblas_indices drawn = {order + first, rows, SAMPLES, VECBLAS_INDEX_TYPE_INT32, VECBLAS_INDEX_BASE_ZERO};
        check(vecblas_dgather(handle, FEATURES, &drawn, data + 1, 1, COLUMNS, batch, 1, FEATURES));
        normalise(handle, batch, rows, one);
        check(vecblas_get_vector(handle, rows * FEATURES, sizeof *batch, batch, 1, host_batch, 1));
        error += error_of(host_batch, host_data, host_order + first, rows);
    }
    check(vecblas_synchronize(handle)); /* would report a bad index */
    printf("normalised %d samples in shuffled batches of %d, with a total error of %.1e\n", SAMPLES, BATCH, error);

    void *arrays[] = {order, one, batch, data};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
        check(vecblas_free(handle, arrays[i]));
    check(vecblas_destroy(handle));
    return error < 1e-9 ? 0 : 1;
}
