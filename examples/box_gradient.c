/* Projected gradients: the smooth curve that is closest to noisy data and stays between two bounds. It minimises
 * |x - data|^2 + STIFFNESS |differences of x|^2, with both ends held at 0. */
#include "example.h"

#include <math.h>

enum { N = 5000, STIFFNESS = 10, MOST_STEPS = 10000 };

/* One pass. A point's neighbours are the same vector at an offset, so the step goes into a second one. */
static const char *const step_text = "double next[], x[], left[], right[], data[], stiffness, low, high, moved, held;"
                                     "gradient = x - data + stiffness * (2 * x - left - right);"
                                     "next = min(max(x - gradient / (1 + 4 * stiffness), low), high);"
                                     "moved = nrm2(next - x);"
                                     "held = sum(next == low || next == high);";

int main(void)
{
    static double data[N], x[N];
    const double stiffness = STIFFNESS, low = -0.5, high = 0.8;
    for (int i = 0; i < N; i++)
        data[i] = sin(i * 0.01) + 0.3 * noise();

    vecblas_handle handle;
    check(vecblas_create(&handle, VECBLAS_BACKEND_AUTO));
    vecblas_formula step = compile(step_text);
    double *given = upload(handle, N, data), *curves[2] = {upload(handle, N, x), upload(handle, N, x)};
    double moved = 1, held = 0;
    int steps = 0;
    for (; moved > 1e-12 && steps < MOST_STEPS; steps++) {
        const double *from = curves[steps % 2] + 1;
        RUN(handle, step, N - 2, VECBLAS_VECTOR(curves[1 - steps % 2] + 1, 1), VECBLAS_VECTOR(from, 1),
            VECBLAS_VECTOR(from - 1, 1), VECBLAS_VECTOR(from + 1, 1), VECBLAS_VECTOR(given + 1, 1),
            VECBLAS_HOST_SCALAR(&stiffness), VECBLAS_HOST_SCALAR(&low), VECBLAS_HOST_SCALAR(&high),
            VECBLAS_HOST_SCALAR(&moved), VECBLAS_HOST_SCALAR(&held));
    }

    /* At the minimum, the gradient is zero except where it pushes against a bound. */
    check(vecblas_get_vector(handle, N, sizeof *x, curves[steps % 2], 1, x, 1));
    double worst = 0;
    for (int i = 1; i < N - 1; i++) {
        const double gradient = x[i] - data[i] + stiffness * (2 * x[i] - x[i - 1] - x[i + 1]);
        worst = fmax(worst, x[i] == low ? -gradient : x[i] == high ? gradient : fabs(gradient));
    }
    printf("%d steps, %.0f of %d points at a bound, largest free gradient %.1e\n", steps, held, N, worst);

    check(vecblas_free(handle, given));
    check(vecblas_free(handle, curves[0]));
    check(vecblas_free(handle, curves[1]));
    check(vecblas_formula_destroy(step));
    check(vecblas_destroy(handle));
    return moved <= 1e-12 && worst < 1e-9 && held > 0 ? 0 : 1;
}
