/* Prints a digest of what each routine and a formula leave in memory. Every machine must print the same. */
#include "routines.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST = 70001, STRIDE = 2, REALS = 2 * STRIDE * MOST };

static double vectors[3][REALS], scalars[2][5], result[2];

/* None is zero, so no NaN arises, whose bits would be the processor's own. */
static void fill(char type, void *data, int64_t reals)
{
    static uint32_t state;
    for (int64_t i = 0; i < reals; i++) {
        state = state * 1664525 + 1013904223;
        set_real(type, data, i, ((state >> 8) + 0x1p20) / (state & 128 ? 7e6 : -3e6));
    }
}

static uint64_t digest(uint64_t sum, const void *data, size_t bytes)
{
    for (size_t i = 0; i < bytes; i++)
        sum = (sum ^ ((const unsigned char *)data)[i]) * 0x100000001b3;
    return sum;
}

static void report(const char *name, int status)
{
    if (status) {
        fprintf(stderr, "%s\n", vecblas_last_error());
        exit(1);
    }
    printf("%s %" PRIx64 "\n", name, digest(digest(1, vectors, sizeof vectors), result, sizeof result));
}

int main(void)
{
    vecblas_handle handle;
    report("create", vecblas_create(&handle, VECBLAS_BACKEND_HOST));
    EACH_ROUTINE(r) {
        for (int64_t inc = 1, n = MOST; inc <= STRIDE; inc++, n = 1001) {
            for (int v = 0; v < 3; v++)
                fill(r->type, vectors[v], n * inc * parts_of(r->type));
            fill(scalar_type(r->type), scalars[0], 5);
            fill(scalar_type(r->type), scalars[1], 5);
            set_real(scalar_type(r->type), scalars[0], 0, r->kind == ROTM ? -1 : 0.7);
            const arguments a = {
                n, .v = {vectors[0], vectors[1], vectors[2]}, {inc, inc, inc}, .k = {scalars[0], scalars[1]}, result};
            report(r->name, r->single(handle, &a));
        }
    }

    static const int32_t offsets[] = {0, 7, 7, 700, MOST};
    static int32_t columns[MOST];
    for (int i = 0; i < MOST; i++)
        columns[i] = i * 7919 % MOST;
    vecblas_csr a = {4, MOST, MOST, offsets, columns, vectors[0]};
    vecblas_csr_prepared prepared = NULL;
    report("csr_prepare", vecblas_csr_prepare(handle, &a, &prepared));
    for (a.type = VECBLAS_TYPE_FLOAT; a.type <= VECBLAS_TYPE_COMPLEX_DOUBLE; a.type++) {
        for (int v = 0; v < 3; v++)
            fill("sdcz"[a.type], vectors[v], 2 * MOST);
        const vecblas_operand factor = {vectors[0], a.type, VECBLAS_ROLE_HOST_SCALAR};
        const vecblas_operand x = {vectors[1], a.type, VECBLAS_ROLE_VECTOR, 1};
        const vecblas_operand y = {vectors[2], a.type, VECBLAS_ROLE_VECTOR, 1};
        report("csr_multiply", vecblas_csr_multiply(handle, prepared, factor, &a, MOST, x, factor, 4, y));
    }
    report("csr_release", vecblas_csr_release(handle, prepared));

    vecblas_formula formula;
    const vecblas_arg args[] = {{vectors[0], 1}, {vectors[1], -1}, {result}, {vectors[2], 1}};
    fill('d', vectors[0], MOST);
    fill('d', vectors[1], MOST);
    report("formula",
           vecblas_formula_create(&formula, "double x[], y[], s; half z[]; s = nrm2(x); y = max(x / s, y); z = y;") ||
               vecblas_formula_run(handle, formula, MOST, 4, args));

    static const char *const values[] = {"exp(x) + expm1(y) * tanh(x)",
                                         "log(abs(x)) + log1p(abs(y)) + pow(abs(x), y)",
                                         "sin(x * 1e9) + cos(y) + atan2(x, y)",
                                         "floor(x) + ceil(y) * rint(x / y)",
                                         "erf(x) + erfc(y) * sinh(x) / cosh(y)",
                                         "log2(abs(x)) + log10(abs(y)) + tan(x * 1e9)",
                                         "asin(x / 8) + acos(y / 8) + atan(x / y)",
                                         "sign(x) * argmax(x) + count(y > 1) + minval(y)",
                                         "fmod(x * 1e30, y) + trunc(x / y)",
                                         "abs(sqrt(complex(x, y)) + log(complex(y, x)))",
                                         "abs(exp(complex(x, index())) / complex(y, x))"};
    for (size_t i = 0; i < 2 * sizeof values / sizeof *values; i++) {
        char text[128];
        fill("sd"[i % 2], vectors[0], MOST);
        fill("sd"[i % 2], vectors[1], MOST);
        snprintf(text, sizeof text, "%s x[], y[]; x = %s;", i % 2 ? "double" : "float", values[i / 2]);
        report(text, vecblas_formula_destroy(formula) || vecblas_formula_create(&formula, text) ||
                         vecblas_formula_run(handle, formula, MOST, 2, args));
    }
    return vecblas_formula_destroy(formula) || vecblas_destroy(handle);
}
