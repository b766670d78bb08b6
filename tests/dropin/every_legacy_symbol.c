/* An old cuBLAS program, with no handle. It calls each level-1 function of cublas.h, and prints a line of all that the
 * call could have changed. Then it prints what the helpers answer. With an argument it makes a bad call instead. */
#include "reals.h"

#include <cublas.h>
#include <stdio.h>

enum { N = 3, REALS = 10 };

static void *x, *y;
static _Alignas(16) char k[REALS * 8];
static real_format format;

static void prepare(real_format wanted)
{
    static const double data[][REALS] = {{3, -1, 0.5, 8, -9, 2, 7, -4, 0.25, 1},
                                         {-2, 5, 6, 1.5, -3, 4, 9, 9, 9, 9},
                                         {0.75, 2, 0.5, 1.25, -1, 2, 3, -4, 5, 0}};
    format = wanted;
    for (int v = 0; v < 3; v++) {
        for (int i = 0; i < REALS; i++)
            write_real(format, k, i, data[v][i]);
        if (v < 2)
            cublasSetVector(REALS, format_bytes(format), k, 1, v ? y : x, 1);
    }
}

static void show(const char *name, double re, double im)
{
    _Alignas(16) char after[2][REALS * 8];
    printf("%s legacy %d %.17g %.17g", name, cublasGetError(), re, im);
    cublasGetVector(REALS, format_bytes(format), x, 1, after[0], 1);
    cublasGetVector(REALS, format_bytes(format), y, 1, after[1], 1);
    for (int i = 0; i < 3 * REALS; i++)
        printf(" %.*g", format == FLOAT ? 9 : 17, read_real(format, i < 2 * REALS ? after[i / REALS] : k, i % REALS));
    putchar('\n');
}

#define X x, 2
#define Y y, -1
#define K(i) (void *)(k + (i)*format_bytes(format))
#define S(i) (*(float *)K(i))
#define D(i) (*(double *)K(i))
#define C(i) (*(cuComplex *)K(i))
#define Z(i) (*(cuDoubleComplex *)K(i))

#define DOES(name, format, ...) (prepare(format), cublas##name(__VA_ARGS__), show("cublas" #name, 0, 0))
#define GIVES(name, format, ...) (prepare(format), show("cublas" #name, cublas##name(N, __VA_ARGS__), 0))
#define GIVES_TWO(name, format) \
    do { \
        prepare(format); \
        const __auto_type result = cublas##name(N, X, Y); \
        show("cublas" #name, result.x, result.y); \
    } while (0)
#define FOUR(WAY, s, d, c, z, ...) \
    (WAY(s, FLOAT, __VA_ARGS__), WAY(d, DOUBLE, __VA_ARGS__), WAY(c, FLOAT, __VA_ARGS__), WAY(z, DOUBLE, __VA_ARGS__))

static void call_all(void)
{
    FOUR(DOES, Sswap, Dswap, Cswap, Zswap, N, X, Y);
    FOUR(DOES, Scopy, Dcopy, Ccopy, Zcopy, N, X, Y);
    FOUR(GIVES, Snrm2, Dnrm2, Scnrm2, Dznrm2, X);
    FOUR(GIVES, Sasum, Dasum, Scasum, Dzasum, X);
    FOUR(GIVES, Isamax, Idamax, Icamax, Izamax, X);
    FOUR(GIVES, Isamin, Idamin, Icamin, Izamin, X);
    GIVES(Sdot, FLOAT, X, Y);
    GIVES(Ddot, DOUBLE, X, Y);
    GIVES_TWO(Cdotu, FLOAT);
    GIVES_TWO(Zdotu, DOUBLE);
    GIVES_TWO(Cdotc, FLOAT);
    GIVES_TWO(Zdotc, DOUBLE);
    DOES(Sscal, FLOAT, N, S(0), X);
    DOES(Dscal, DOUBLE, N, D(0), X);
    DOES(Cscal, FLOAT, N, C(0), X);
    DOES(Zscal, DOUBLE, N, Z(0), X);
    DOES(Csscal, FLOAT, N, S(0), X);
    DOES(Zdscal, DOUBLE, N, D(0), X);
    DOES(Saxpy, FLOAT, N, S(0), X, Y);
    DOES(Daxpy, DOUBLE, N, D(0), X, Y);
    DOES(Caxpy, FLOAT, N, C(0), X, Y);
    DOES(Zaxpy, DOUBLE, N, Z(0), X, Y);
    DOES(Srot, FLOAT, N, X, Y, S(0), S(2));
    DOES(Drot, DOUBLE, N, X, Y, D(0), D(2));
    DOES(Crot, FLOAT, N, X, Y, S(0), C(2));
    DOES(Zrot, DOUBLE, N, X, Y, D(0), Z(2));
    DOES(Csrot, FLOAT, N, X, Y, S(0), S(2));
    DOES(Zdrot, DOUBLE, N, X, Y, D(0), D(2));
    DOES(Srotm, FLOAT, N, X, Y, K(4));
    DOES(Drotm, DOUBLE, N, X, Y, K(4));
    DOES(Srotg, FLOAT, K(0), K(2), K(4), K(6));
    DOES(Drotg, DOUBLE, K(0), K(2), K(4), K(6));
    DOES(Crotg, FLOAT, K(0), C(2), K(4), K(6));
    DOES(Zrotg, DOUBLE, K(0), Z(2), K(4), K(6));
    DOES(Srotmg, FLOAT, K(0), K(1), K(2), K(3), K(4));
    DOES(Drotmg, DOUBLE, K(0), K(1), K(2), K(3), K(4));
}

#define ASK(label, call) printf(label " helper %g\n", (double)(call))

/* cuBLAS itself would ruin its context. */
static int make_a_bad_call(void)
{
    ASK("bad-sum", cublasSasum(N, NULL, 1));
    ASK("its-error", cublasGetError());
    ASK("error-again", cublasGetError());
    return cublasShutdown();
}

int main(int argc, char **argv)
{
    if (argc > 1)
        return make_a_bad_call();
    int version = 0;
    void *none = NULL;
    ASK("error-before-init", cublasGetError());
    ASK("init", cublasInit());
    ASK("init-again", cublasInit());
    ASK("version", cublasGetVersion(&version));
    ASK("major_is_the_headers", version / 10000 == CUBLAS_VER_MAJOR);
    int status = cublasAlloc(REALS, 8, &x);
    status |= cublasAlloc(REALS, 8, &y);
    ASK("alloc", status);
    call_all();
    ASK("stream", cublasSetKernelStream(cudaStreamPerThread));
    ASK("on-that-stream", cublasDasum(N, X));
    ASK("default-stream", cublasSetKernelStream(NULL));
    ASK("empty-sum", cublasDasum(-1, X));
    ASK("no-error", cublasGetError());
    ASK("alloc-nothing", cublasAlloc(0, 8, &none));
    ASK("its-error", cublasGetError());
    ASK("alloc-negative", cublasAlloc(1, -8, &none));
    ASK("alloc-too-much", cublasAlloc(0x7fffffff, 0x7fffffff, &none));
    ASK("a-good-call", cublasDasum(N, X));
    ASK("error-after-it", cublasGetError());
    ASK("error-again", cublasGetError());
    ASK("free-null", cublasFree(NULL));
    ASK("shutdown", cublasShutdown());
    ASK("sum-after-shutdown", cublasDasum(N, X));
    ASK("error-after-shutdown", cublasGetError());
    ASK("shutdown-again", cublasShutdown());
    status = cublasFree(x);
    status |= cublasFree(y);
    ASK("free", status);
    ASK("last-shutdown", cublasShutdown());
    return 0;
}
