/* Adam, fitting weights whose curvatures differ a millionfold. An update is one launch, and never waits for the host:
 * the powers of the two decay rates live on the device. */
#include "example.h"

#include <math.h>

enum { N = 4096, STEPS = 600 };

static const char *const gradient_text = "double g[], w[], target[], curvature[];"
                                         "g = curvature * (w - target);";

static const char *const update_text = "double w[], m[], v[], g[], decay1, decay2, rate;"
                                       "decay1 *= 0.9;"
                                       "decay2 *= 0.999;"
                                       "m = 0.9 * m + 0.1 * g;"
                                       "v = 0.999 * v + 0.001 * g * g;"
                                       "w -= rate / (1 - decay1) * m / (sqrt(v / (1 - decay2)) + 1e-8);";

enum { W, M, V, G, TARGET, CURVATURE, VECTORS };

int main(void)
{
    static double host[VECTORS][N];
    for (int i = 0; i < N; i++) {
        host[TARGET][i] = noise();
        host[CURVATURE][i] = pow(1000, noise());
    }

    vecblas_handle handle;
    check(vecblas_create(&handle, VECBLAS_BACKEND_AUTO));
    vecblas_formula gradient = compile(gradient_text), update = compile(update_text);
    double *v[VECTORS], *decays = upload(handle, 2, (double[]){1, 1});
    for (int i = 0; i < VECTORS; i++)
        v[i] = upload(handle, N, host[i]);

    for (int step = 0; step < STEPS; step++) {
        const double rate = 0.05 * pow(0.99, step);
        RUN(handle, gradient, N, VECBLAS_VECTOR(v[G], 1), VECBLAS_VECTOR(v[W], 1), VECBLAS_VECTOR(v[TARGET], 1),
            VECBLAS_VECTOR(v[CURVATURE], 1));
        RUN(handle, update, N, VECBLAS_VECTOR(v[W], 1), VECBLAS_VECTOR(v[M], 1), VECBLAS_VECTOR(v[V], 1),
            VECBLAS_VECTOR(v[G], 1), VECBLAS_DEVICE_SCALAR(decays), VECBLAS_DEVICE_SCALAR(decays + 1),
            VECBLAS_HOST_SCALAR(&rate));
    }

    check(vecblas_get_vector(handle, N, sizeof(double), v[W], 1, host[W], 1));
    double error = 0;
    for (int i = 0; i < N; i++)
        error = hypot(error, host[W][i] - host[TARGET][i]);
    printf("%d steps of Adam: |w - target| = %.1e\n", STEPS, error);

    for (int i = 0; i < VECTORS; i++)
        check(vecblas_free(handle, v[i]));
    check(vecblas_free(handle, decays));
    check(vecblas_formula_destroy(gradient));
    check(vecblas_formula_destroy(update));
    check(vecblas_destroy(handle));
    return error < 1e-4 ? 0 : 1;
}
