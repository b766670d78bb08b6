/* Fits the odds exp(a x + b) to labels of 1 and -1, by gradient descent on the logistic loss. A step is one pass over
 * the data. A log-sum-exp then gives the sum of all the odds, which would overflow if it were added up plainly. */
#include "example.h"

#include <math.h>

enum { N = 20000, STEPS = 150 };

/* No exp has a positive argument, so none overflows. */
static const char *const step_text = "double x[], label[], a, b, loss;"
                                     "margin = label * (a * x + b);"
                                     "e = exp(-abs(margin));"
                                     "weight = label * (margin > 0 ? e : 1) / (1 + e);"
                                     "loss = sum(max(-margin, 0) + log1p(e)) / length();"
                                     "along_a = dot(weight, x);"
                                     "along_b = sum(weight);"
                                     "a += 4 * along_a / length();"
                                     "b += 4 * along_b / length();";

static const char *const log_sum_text = "double x[], a, b, result;"
                                        "top = maxval(a * x + b);"
                                        "result = top + log(sum(exp(a * x + b - top)));";

int main(void)
{
    static double host_x[N], host_label[N];
    for (int i = 0; i < N; i++) {
        host_x[i] = noise();
        host_label[i] = (noise() + 1) / 2 < 1 / (1 + exp(-(3 * host_x[i] - 1))) ? 1 : -1;
    }

    vecblas_handle handle;
    check(vecblas_create(&handle, VECBLAS_BACKEND_AUTO));
    vecblas_formula step = compile(step_text), log_sum = compile(log_sum_text);
    double *x = upload(handle, N, host_x), *label = upload(handle, N, host_label), a = 0, b = 0, loss, log_of_sum;
    for (int i = 0; i < STEPS; i++)
        RUN(handle, step, N, VECBLAS_VECTOR(x, 1), VECBLAS_VECTOR(label, 1), VECBLAS_HOST_SCALAR(&a),
            VECBLAS_HOST_SCALAR(&b), VECBLAS_HOST_SCALAR(&loss));
    printf("a = %.2f and b = %.2f, for labels drawn with 3 and -1; the loss is %.3f\n", a, b, loss);

    const double far = b + 1000;
    double plain_sum = 0;
    RUN(handle, log_sum, N, VECBLAS_VECTOR(x, 1), VECBLAS_HOST_SCALAR(&a), VECBLAS_HOST_SCALAR(&far),
        VECBLAS_HOST_SCALAR(&log_of_sum));
    for (int i = 0; i < N; i++)
        plain_sum += exp(a * host_x[i] + b);
    printf("With 1000 added to b, the odds add up to exp(%.3f)\n", log_of_sum);

    check(vecblas_free(handle, x));
    check(vecblas_free(handle, label));
    check(vecblas_formula_destroy(step));
    check(vecblas_formula_destroy(log_sum));
    check(vecblas_destroy(handle));
    return fabs(a - 3) < 0.15 && fabs(b + 1) < 0.1 && fabs(log_of_sum - 1000 - log(plain_sum)) < 1e-9 ? 0 : 1;
}
