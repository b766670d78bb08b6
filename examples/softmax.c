/* Softmax over the rows of a matrix, in one call. Each row is a member of a batch, with its own maximum and sum. */
#include "example.h"

#include <math.h>

enum { ROWS = 300, COLUMNS = 1000, LD = 1024, SIZE = ROWS * LD };

/* Taking off the row's maximum changes no quotient, and keeps exp from overflowing. */
static const char *const softmax_text = "double x[], y[];"
                                        "y = exp(x - maxval(x));"
                                        "y /= sum(y);";

/* The largest relative error in a row. Its first element serves as well as its maximum here. */
static double error_in_row(const double *x, const double *y)
{
    double sum = 0, worst = 0;
    for (int i = 0; i < COLUMNS; i++)
        sum += exp(x[i] - x[0]);
    for (int i = 0; i < COLUMNS; i++) {
        const double error = fabs(y[i] * sum / exp(x[i] - x[0]) - 1);
        worst = isnan(error) ? INFINITY : fmax(worst, error);
    }
    return worst;
}

int main(void)
{
    static double host_x[ROWS][LD], host_y[ROWS][LD];
    for (int row = 0; row < ROWS; row++)
        for (int i = 0; i < COLUMNS; i++)
            host_x[row][i] = 10 * (row + noise());

    vecblas_handle handle;
    check(vecblas_create(&handle, VECBLAS_BACKEND_AUTO));
    vecblas_formula softmax = compile(softmax_text);
    double *x = upload(handle, SIZE, *host_x), *y = upload(handle, SIZE, *host_y);

    /* A row's elements are 1 apart, and the rows LD. For the columns, those two would change places. */
    check(vecblas_formula_apply(handle, softmax, COLUMNS, ROWS,
                                OPERANDS(VECBLAS_VECTORS(x, 1, LD), VECBLAS_VECTORS(y, 1, LD))));

    check(vecblas_get_vector(handle, SIZE, sizeof *y, y, 1, host_y, 1));
    double error = 0;
    for (int row = 0; row < ROWS; row++)
        error = fmax(error, error_in_row(host_x[row], host_y[row]));
    printf("Softmax over %d rows of %d: the largest relative error is %.1e\n", ROWS, COLUMNS, error);

    check(vecblas_free(handle, x));
    check(vecblas_free(handle, y));
    check(vecblas_formula_destroy(softmax));
    check(vecblas_destroy(handle));
    return error < 1e-12 ? 0 : 1;
}
