/* The weighted mean and variance of the readings that a mask keeps, their count, and where the highest is. The others
 * may be NaN. It is two passes, and the mask is read as the bytes that it is. */
#include "example.h"

#include <math.h>
#include <stdbool.h>

enum { N = 100000, PEAK = 31415 };

/* The temporaries weight and value serve both passes, and take no memory. */
static const char *const text = "double x[], w[]; bool good[]; double mean, variance; int64 kept, highest;"
                                "weight = good ? w : 0;"
                                "value = good ? x : 0;"
                                "total = sum(weight);"
                                "mean = dot(weight, value) / total;"
                                "kept = count(good);"
                                "highest = argmax(good ? x : -INFINITY);"
                                "variance = dot(weight, pow(value - mean, 2)) / total;";

int main(void)
{
    static double host_x[N], host_w[N];
    static bool host_good[N];
    for (int i = 0; i < N; i++) {
        host_good[i] = i % 10 != 0;
        host_x[i] = host_good[i] ? 20 + noise() : (double)NAN;
        host_w[i] = 2 + noise();
    }
    host_x[PEAK] = 21.5;

    vecblas_handle handle;
    check(vecblas_create(&handle, VECBLAS_BACKEND_AUTO));
    double *x = upload(handle, N, host_x), *w = upload(handle, N, host_w), mean, variance;
    bool *good;
    check(vecblas_malloc(handle, (void **)&good, sizeof host_good));
    check(vecblas_set_vector(handle, N, sizeof *good, host_good, 1, good, 1));

    int64_t kept, highest;
    vecblas_formula statistics = compile(text);
    RUN(handle, statistics, N, VECBLAS_VECTOR(x, 1), VECBLAS_VECTOR(w, 1), VECBLAS_VECTOR(good, 1),
        VECBLAS_HOST_SCALAR(&mean), VECBLAS_HOST_SCALAR(&variance), VECBLAS_HOST_SCALAR(&kept),
        VECBLAS_HOST_SCALAR(&highest));
    printf("%lld good readings have a mean of %.3f and a variance of %.3f. The highest is number %lld\n",
           (long long)kept, mean, variance, (long long)highest);

    check(vecblas_free(handle, x));
    check(vecblas_free(handle, w));
    check(vecblas_free(handle, good));
    check(vecblas_formula_destroy(statistics));
    check(vecblas_destroy(handle));
    return kept == N - N / 10 && highest == PEAK && fabs(mean - 20) < 0.01 && fabs(variance - 1.0 / 3) < 0.01 ? 0 : 1;
}
