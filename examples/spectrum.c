/* Finds the size and phase of a tone in noise. One pass applies a Hann window, turns the tone's frequency to zero,
 * and takes the mean. Neither the window nor the rotation is ever stored. */
#include "example.h"

#include <complex.h>
#include <math.h>

enum { N = 50000 };

static const char *const tone_text = "double signal[], frequency; complex double tone;"
                                     "window = 0.5 - 0.5 * cos(6.283185307179586 * index() / length());"
                                     "turned = signal * exp(complex(0, -frequency * index()));"
                                     "tone = 2 * dotu(window, turned) / sum(window);";

int main(void)
{
    static double host[N];
    const double frequency = 0.123, size = 0.5, phase = 1;
    for (int i = 0; i < N; i++)
        host[i] = size * cos(frequency * i + phase) + noise();

    vecblas_handle handle;
    check(vecblas_create(&handle, VECBLAS_BACKEND_AUTO));
    vecblas_formula find_tone = compile(tone_text);
    double *signal = upload(handle, N, host);
    double complex tone = 0;
    RUN(handle, find_tone, N, VECBLAS_VECTOR(signal, 1), VECBLAS_HOST_SCALAR(&frequency), VECBLAS_HOST_SCALAR(&tone));
    printf("A tone of size %g and phase %g was found to have %.3f and %.3f\n", size, phase, cabs(tone), carg(tone));

    check(vecblas_free(handle, signal));
    check(vecblas_formula_destroy(find_tone));
    check(vecblas_destroy(handle));
    return cabs(tone - size * cexp(I * phase)) < 0.02 ? 0 : 1;
}
