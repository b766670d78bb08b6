/* The time of a formula's first run, each in a process of its own, which has still to load NVRTC. Run it twice with the
 * same new CUDA_CACHE_PATH: NVRTC then finds the kernels in its cache. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#include <vecblas/vecblas.h>

enum { VECTORS = 4, SHORT = 1000, LONG = 1 << 16, TEXT_BYTES = 16384 };

static void must(vecblas_status status)
{
    if (status != VECBLAS_STATUS_SUCCESS) {
        fprintf(stderr, "%s\n", vecblas_last_error());
        exit(1);
    }
}

static double milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}

static void time_first_run(const char *name, const char *statements, int64_t n)
{
    char text[TEXT_BYTES + 64];
    vecblas_handle handle;
    vecblas_formula formula;
    double *data;
    snprintf(text, sizeof text, "double x[], r[], p[], q[], a; %s", statements);
    must(vecblas_formula_create(&formula, text));
    must(vecblas_create(&handle, VECBLAS_BACKEND_CUDA));
    must(vecblas_malloc(handle, (void **)&data, (size_t)(VECTORS * n + 1) * sizeof *data));
    must(vecblas_dfill(handle, VECTORS * n + 1, &(double){1}, data, 1));
    must(vecblas_set_pointer_mode(handle, VECBLAS_POINTER_MODE_DEVICE));
    must(vecblas_synchronize(handle));
    const vecblas_arg args[] = {{data, 1}, {data + n, 1}, {data + 2 * n, 1}, {data + 3 * n, 1}, {data + 4 * n}};

    const double start = milliseconds();
    must(vecblas_set_formula_mode(handle, VECBLAS_FORMULA_MODE_COMPILED)); /* which loads NVRTC */
    const double loaded = milliseconds();
    must(vecblas_formula_run(handle, formula, n, VECTORS + 1, args));
    must(vecblas_synchronize(handle));
    printf("%-36s %7.1f ms, after %.1f to load NVRTC\n", name, milliseconds() - loaded, loaded - start);
    must(vecblas_formula_destroy(formula) || vecblas_free(handle, data) || vecblas_destroy(handle));
}

static void time_alone(const char *name, const char *statements, int64_t n)
{
    if (fork() == 0) {
        time_first_run(name, statements, n);
        exit(0);
    }
    int status;
    if (wait(&status) < 0 || status != 0)
        exit(1);
}

#define APPEND(text, ...) snprintf((text) + strlen(text), sizeof(text) - strlen(text), __VA_ARGS__)

int main(void)
{
    static char polynomial[TEXT_BYTES] = "t = 1;", dots[TEXT_BYTES];
    for (int i = 1; i <= 200; i++)
        APPEND(polynomial, "t = fma(t, x, %.6f);%s", 1.0 / i, i < 200 ? "" : "a = sum(t);");
    for (int i = 0; i < 64; i++)
        APPEND(dots, "%s dot(x * a + %d, r - p * q)%s", i % 8 ? "+" : "a =", i, i % 8 < 7 ? "" : ";");
    const char *cg =
        "s = a / dot(p, q); r -= s * q; next = dot(r, r); t = r + next / a * p; x += s * p; p = t; a = next;";

    time_alone("axpy", "x += a * p;", LONG);
    time_alone("Two axpys and a dot", "x += a * p; r -= a * q; a = dot(r, r);", LONG);
    time_alone("200 fma and a sum", polynomial, LONG);
    time_alone("A CG step, on long vectors", cg, LONG);
    time_alone("A CG step, on short vectors", cg, SHORT);
    time_alone("Eight passes of eight dots, long", dots, LONG);
    time_alone("Eight passes of eight dots, short", dots, SHORT);
    return 0;
}
