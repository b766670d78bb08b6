/* An ordinary cuBLAS program. It calls each of the 26 Ex symbols in both pointer modes, with every combination of
 * types. It prints all that an accepted call could have changed, and how many of the others were not supported. */
#include "memory.h"
#include "reals.h"

#include <cublas_v2.h>
#include <stdio.h>

enum { N = 3, REALS = 10, SCALARS = 10, TYPES = 7, MOST_TYPED = 6 };

static const cudaDataType types[TYPES] = {CUDA_R_16F, CUDA_R_16BF, CUDA_R_32F, CUDA_R_64F,
                                          CUDA_C_32F, CUDA_C_64F,  CUDA_C_16F};
static const real_format formats[TYPES] = {HALF, BFLOAT16, FLOAT, DOUBLE, FLOAT, DOUBLE, HALF};
static const char letters[] = "hbsdcz?";

typedef struct {
    _Alignas(16) char x[REALS * 8], y[REALS * 8], k[SCALARS * 8];
    int32_t index[2];
} operands;

static cublasHandle_t handle;
static operands host, *device, *scalars;

/* The combination being tried, and the formats that it gives the vectors and the scalars. */
static int picked[MOST_TYPED], typed, unsupported;
static real_format vector_format, scalar_format;

static void must(cublasStatus_t status, const char *what)
{
    if (status != CUBLAS_STATUS_SUCCESS) {
        printf("%s: %s\n", what, cublasGetStatusName(status));
        exit(1);
    }
}

/* False for the combinations of more than two types in the longest list, which are too many. */
static bool pick(int number, int count, int vector, int scalar)
{
    unsigned seen = 0;
    for (int i = typed = count; i-- > 0; number /= TYPES)
        seen |= 1U << (picked[i] = number % TYPES);
    if (count == MOST_TYPED && __builtin_popcount(seen) > 2)
        return false;

    static const double x[] = {3, -1, 0.5, 8, -9, 2, 7, -4, 0.25, 1}, y[] = {-2, 5, 6, 1.5, -3, 4, 9, 9, 9, 9};
    static const double k[] = {0.75, 2, 0.5, 1.25, -1, 2, 3, -4, 5, 0};
    vector_format = formats[picked[vector]];
    scalar_format = formats[picked[scalar]];
    for (int i = 0; i < REALS; i++) {
        write_real(vector_format, host.x, i, x[i]);
        write_real(vector_format, host.y, i, y[i]);
        write_real(scalar_format, host.k, i, k[i]);
    }
    host.index[0] = host.index[1] = -1;
    return true;
}

static void print(real_format format, const char *reals, int count)
{
    for (int i = 0; i < count; i++)
        printf(" %.*g", format == DOUBLE ? 17 : 9, read_real(format, reals, i));
}

static void show(const char *name, cublasStatus_t status)
{
    operands after;
    must(status, name);
    must(cublasGetVector(1, sizeof after, device, 1, &after, 1), "cublasGetVector");
    const operands *holder = scalars == device ? &after : &host;
    printf("%s %s:", name, scalars == device ? "device" : "host");
    for (int i = 0; i < typed; i++)
        putchar(letters[picked[i]]);
    print(vector_format, after.x, REALS);
    print(vector_format, after.y, 2 * N);
    print(scalar_format, holder->k, 9);
    printf(" %d %d\n", holder->index[0], holder->index[1]);
}

static int combinations(int count) { return count ? TYPES * combinations(count - 1) : 1; }

#define T(i) types[picked[i]]
#define X(i) device->x, T(i), 2
#define Y(i) device->y, T(i), -1
#define K(i) (scalars->k + (i)*format_bytes(scalar_format))
#define INDEX (void *)scalars->index

/* It has `count` types, of which two are those of the vectors and the scalars. The first call only asks. */
#define CALL(name, count, vector, scalar, ...) \
    for (int number = unsupported = 0; number < combinations(count); number++) { \
        if (!pick(number, count, vector, scalar)) \
            continue; \
        if (name(handle, __VA_ARGS__) == CUBLAS_STATUS_NOT_SUPPORTED) { \
            unsupported++; \
            continue; \
        } \
        pick(number, count, vector, scalar); \
        must(cublasSetVector(1, sizeof host, &host, 1, device, 1), "cublasSetVector"); \
        show(#name, name(handle, __VA_ARGS__)); \
    } \
    printf(#name " %s:unsupported %d\n", scalars == device ? "device" : "host", unsupported)

#define WIDTHS(name, count, vector, scalar, ...) \
    CALL(cublas##name##Ex, count, vector, scalar, N, __VA_ARGS__); \
    CALL(cublas##name##Ex_64, count, vector, scalar, N, __VA_ARGS__)

static void call_all(void)
{
    WIDTHS(Swap, 2, 0, 0, X(0), Y(1));
    WIDTHS(Copy, 2, 0, 0, X(0), Y(1));
    WIDTHS(Iamax, 1, 0, 0, X(0), INDEX);
    WIDTHS(Iamin, 1, 0, 0, X(0), INDEX);
    WIDTHS(Scal, 3, 1, 0, K(0), T(0), X(1), T(2));
    WIDTHS(Axpy, 4, 1, 0, K(0), T(0), X(1), Y(2), T(3));
    WIDTHS(Dot, 4, 0, 2, X(0), Y(1), K(0), T(2), T(3));
    WIDTHS(Dotc, 4, 0, 2, X(0), Y(1), K(0), T(2), T(3));
    WIDTHS(Nrm2, 3, 0, 1, X(0), K(0), T(1), T(2));
    WIDTHS(Asum, 3, 0, 1, X(0), K(0), T(1), T(2));
    WIDTHS(Rot, 4, 0, 2, X(0), Y(1), K(0), K(2), T(2), T(3));
    WIDTHS(Rotm, 4, 0, 2, X(0), Y(1), K(4), T(2), T(3));
    CALL(cublasRotgEx, 3, 0, 0, K(0), K(2), T(0), K(4), K(6), T(1), T(2));
    CALL(cublasRotmgEx, 6, 0, 0, K(0), T(0), K(1), T(1), K(2), T(2), K(3), T(3), K(4), T(4), T(5));
}

int main(void)
{
    must(cublasCreate(&handle), "cublasCreate");
    device = device_alloc(sizeof *device);
    must(cublasSetVector(1, sizeof host, &host, 1, device, 1), "cublasSetVector");
    scalars = &host;
    call_all();
    must(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE), "cublasSetPointerMode");
    scalars = device;
    call_all();
    device_free(device);
    return cublasDestroy(handle);
}
