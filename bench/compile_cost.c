/* The time of a formula's first run in compiled mode. Run it twice with the same new CUDA_CACHE_PATH: NVRTC then finds
 * the kernels in its cache. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <vecblas/vecblas.h>

enum { MOST_ARGUMENTS = 5 };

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

static void time_first_run(vecblas_handle handle, const vecblas_arg *args, const char *name, const char *statements)
{
    char text[8192];
    vecblas_formula formula;
    snprintf(text, sizeof text, "double x[], r[], p[], q[], a; %s", statements);
    must(vecblas_formula_create(&formula, text));
    const double start = milliseconds();
    must(vecblas_formula_run(handle, formula, 1, MOST_ARGUMENTS, args));
    must(vecblas_synchronize(handle));
    printf("%-36s %7.1f ms\n", name, milliseconds() - start);
    must(vecblas_formula_destroy(formula));
}

int main(void)
{
    vecblas_handle handle;
    double *data;
    must(vecblas_create(&handle, VECBLAS_BACKEND_CUDA));
    must(vecblas_malloc(handle, (void **)&data, MOST_ARGUMENTS * sizeof *data));
    must(vecblas_dfill(handle, MOST_ARGUMENTS, &(double){1}, data, 1));
    must(vecblas_set_pointer_mode(handle, VECBLAS_POINTER_MODE_DEVICE));
    const double start = milliseconds();
    must(vecblas_set_formula_mode(handle, VECBLAS_FORMULA_MODE_COMPILED));
    printf("%-36s %7.1f ms\n", "Opening NVRTC", milliseconds() - start);

    const vecblas_arg args[MOST_ARGUMENTS] = {{data, 1}, {data + 1, 1}, {data + 2, 1}, {data + 3, 1}, {data + 4}};
    char polynomial[8000] = "t = 1;";
    for (int i = 1; i <= 200; i++)
        snprintf(polynomial + strlen(polynomial), 40, "t = fma(t, x, %.6f);%s", 1.0 / i, i < 200 ? "" : "a = sum(t);");
    time_first_run(handle, args, "A program's first formula, a copy", "x = p;");
    time_first_run(handle, args, "axpy", "x += a * p;");
    time_first_run(handle, args, "Two axpys and a dot", "x += a * p; r -= a * q; a = dot(r, r);");
    time_first_run(handle, args, "200 steps and a sum", polynomial);
    time_first_run(
        handle, args, "A CG step, of three passes",
        "s = a / dot(p, q); r -= s * q; next = dot(r, r); t = r + next / a * p; x += s * p; p = t; a = next;");
    must(vecblas_free(handle, data));
    must(vecblas_destroy(handle));
    return 0;
}
