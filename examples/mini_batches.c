/* Cuts mini-batches out of a row-major data matrix, and gives each feature of a batch mean 0 and variance 1. */
#include "example.h"

#include <math.h>

enum { SAMPLES = 1000, FEATURES = 5, COLUMNS = 1 + FEATURES, BATCH = 256 }; /* column 0 is the label */

static void normalise(vecblas_handle handle, vecblas_vector feature, const double *one)
{
    double sum, norm;
    check(vecblas_dsum(handle, feature.n, feature.data, feature.inc, &sum));
    const double shift = -sum / (double)feature.n;
    check(vecblas_daxpy(handle, feature.n, &shift, one, 0, feature.data, feature.inc)); /* stride 0 broadcasts */
    check(vecblas_dnrm2(handle, feature.n, feature.data, feature.inc, &norm));
    const double deviation = norm / sqrt((double)feature.n);
    if (deviation > 0)
        check(vecblas_ddiv(handle, feature.n, &deviation, feature.data, feature.inc));
}

/* How far a batch is from the same work done with plain loops. */
static double error_of(const double *batch, const double *data, int rows)
{
    double error = 0;
    for (int j = 0; j < FEATURES; j++) {
        double mean = 0, variance = 0;
        for (int i = 0; i < rows; i++)
            mean += data[i * COLUMNS + 1 + j] / rows;
        for (int i = 0; i < rows; i++)
            variance += pow(data[i * COLUMNS + 1 + j] - mean, 2) / rows;
        for (int i = 0; i < rows; i++)
            error += fabs(batch[i * FEATURES + j] - (data[i * COLUMNS + 1 + j] - mean) / sqrt(variance));
    }
    return error;
}

int main(void)
{
    static double host_data[SAMPLES * COLUMNS], host_batch[BATCH * FEATURES];
    for (int i = 0; i < SAMPLES * COLUMNS; i++)
        host_data[i] = (i % COLUMNS) * (3 + noise());

    vecblas_handle handle;
    check(vecblas_create(&handle, VECBLAS_BACKEND_AUTO));
    double *data = upload(handle, SAMPLES * COLUMNS, host_data), *batch = upload(handle, BATCH * FEATURES, host_batch);
    double *one = upload(handle, 1, &(double){1}), error = 0;

    for (int first = 0; first < SAMPLES; first += BATCH) {
        const int rows = SAMPLES - first < BATCH ? SAMPLES - first : BATCH;
        check(vecblas_dselect(handle, VECBLAS_LAYOUT_ROW_MAJOR, SAMPLES, COLUMNS, data, COLUMNS, first, first + rows, 1,
                              COLUMNS, batch, FEATURES));
        vecblas_matrix view;
        check(
            vecblas_matrix_view(VECBLAS_TYPE_DOUBLE, VECBLAS_LAYOUT_ROW_MAJOR, rows, FEATURES, batch, FEATURES, &view));
        for (int j = 0; j < FEATURES; j++) {
            vecblas_vector feature;
            check(vecblas_matrix_col(&view, j, &feature));
            normalise(handle, feature, one);
        }
        check(vecblas_get_vector(handle, rows * FEATURES, sizeof *batch, batch, 1, host_batch, 1));
        error += error_of(host_batch, host_data + first * COLUMNS, rows);
    }
    printf("normalised %d samples in batches of %d, with a total error of %.1e\n", SAMPLES, BATCH, error);

    check(vecblas_free(handle, one));
    check(vecblas_free(handle, batch));
    check(vecblas_free(handle, data));
    check(vecblas_destroy(handle));
    return error < 1e-9 ? 0 : 1;
}
