/* An ordinary cuBLAS program. It calls each of the 102 typed level-1 symbols in both pointer modes, and prints a
 * line of all that the call could have changed. With an argument it makes one call that overruns x instead. */
#include "memory.h"

#include <cublas_v2.h>
#include <stdio.h>

enum { N = 3, REALS = 10, SCALARS = 12 };

/* Reals of the call's precision. `index` has room for a 32-bit result to overrun. */
typedef struct {
    _Alignas(16) char x[REALS * 8], y[REALS * 8], k[SCALARS * 8];
    int32_t index[2];
} operands;

static cublasHandle_t handle;
static operands host, *device, *scalars;
static size_t size;

static void must(cublasStatus_t status, const char *what)
{
    if (status != CUBLAS_STATUS_SUCCESS) {
        printf("%s: %s\n", what, cublasGetStatusName(status));
        exit(1);
    }
}

static void set(char *reals, int i, double value)
{
    memcpy(reals + i * size, size == 4 ? (void *)&(float){(float)value} : (void *)&value, size);
}

static void print(const char *reals, int count)
{
    for (int i = 0; i < count; i++)
        printf(" %.*g", size == 4 ? 9 : 17, size == 4 ? ((const float *)reals)[i] : ((const double *)reals)[i]);
}

static void prepare(size_t real_size)
{
    static const double x[] = {3, -1, 0.5, 8, -9, 2, 7, -4, 0.25, 1}, y[] = {-2, 5, 6, 1.5, -3, 4, 9, 9, 9, 9};
    static const double k[] = {0.75, 2, 0.5, 1.25, -1, 2, 3, -4, 5, 0, 0, 0};
    size = real_size;
    for (int i = 0; i < REALS; i++) {
        set(host.x, i, x[i]);
        set(host.y, i, y[i]);
    }
    for (int i = 0; i < SCALARS; i++)
        set(host.k, i, k[i]);
    host.index[0] = host.index[1] = -1;
    must(cublasSetVector(1, sizeof host, &host, 1, device, 1), "cublasSetVector");
}

static void show(const char *name)
{
    operands after;
    must(cublasGetVector(1, sizeof after, device, 1, &after, 1), "cublasGetVector");
    const operands *holder = scalars == device ? &after : &host;
    printf("%s %s", name, scalars == device ? "device" : "host");
    print(after.x, REALS);
    print(after.y, 2 * N);
    print(holder->k, 9);
    printf(" %d %d\n", holder->index[0], holder->index[1]);
}

#define X (void *)device->x, 2
#define Y (void *)device->y, -1
#define K(i) (void *)(scalars->k + (i)*size)
#define INDEX (void *)scalars->index

#define CALL(name, real_size, ...) (prepare(real_size), must(name(handle, __VA_ARGS__), #name), show(#name))
#define WIDTHS(name, real_size, ...) \
    (CALL(cublas##name##_v2, real_size, N, __VA_ARGS__), CALL(cublas##name##_v2_64, real_size, N, __VA_ARGS__))
#define PAIR(single, twice, ...) (WIDTHS(single, 4, __VA_ARGS__), WIDTHS(twice, 8, __VA_ARGS__))
#define FOUR(name, ...) (PAIR(S##name, D##name, __VA_ARGS__), PAIR(C##name, Z##name, __VA_ARGS__))

static void call_all(void)
{
    FOUR(swap, X, Y);
    FOUR(copy, X, Y);
    FOUR(scal, K(0), X);
    PAIR(Csscal, Zdscal, K(0), X);
    FOUR(axpy, K(0), X, Y);
    PAIR(Sdot, Ddot, X, Y, K(0));
    PAIR(Cdotu, Zdotu, X, Y, K(0));
    PAIR(Cdotc, Zdotc, X, Y, K(0));
    PAIR(Snrm2, Dnrm2, X, K(0));
    PAIR(Scnrm2, Dznrm2, X, K(0));
    PAIR(Sasum, Dasum, X, K(0));
    PAIR(Scasum, Dzasum, X, K(0));
    PAIR(Isamax, Idamax, X, INDEX);
    PAIR(Icamax, Izamax, X, INDEX);
    PAIR(Isamin, Idamin, X, INDEX);
    PAIR(Icamin, Izamin, X, INDEX);
    FOUR(rot, X, Y, K(0), K(2));
    PAIR(Csrot, Zdrot, X, Y, K(0), K(2));
    PAIR(Srotm, Drotm, X, Y, K(4));
    CALL(cublasSrotg_v2, 4, K(0), K(2), K(4), K(6));
    CALL(cublasDrotg_v2, 8, K(0), K(2), K(4), K(6));
    CALL(cublasCrotg_v2, 4, K(0), K(2), K(4), K(6));
    CALL(cublasZrotg_v2, 8, K(0), K(2), K(4), K(6));
    CALL(cublasSrotmg_v2, 4, K(0), K(1), K(2), K(3), K(4));
    CALL(cublasDrotmg_v2, 8, K(0), K(1), K(2), K(3), K(4));
}

int main(int argc, char **argv)
{
    must(cublasCreate(&handle), "cublasCreate");
    device = device_alloc(sizeof *device);
    if (argc > 1) {
        must(cublasSscal(handle, sizeof *device, &(float){2}, (float *)device, 1), "cublasSscal");
    } else {
        scalars = &host;
        call_all();
        must(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE), "cublasSetPointerMode");
        scalars = device;
        call_all();
    }
    device_free(device);
    return cublasDestroy(handle);
}
