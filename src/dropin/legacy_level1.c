/* libvecblas_cublas: the 54 level-1 functions of cublas.h. Scalars come by value, and results are returned. */
#include "dropin/legacy.h"

/* These pass in registers as cuComplex and cuDoubleComplex do. */
typedef vecblas_complex_float complex_float;
typedef vecblas_complex_double complex_double;

static void run(vb_call call)
{
    vecblas_status status;
    vecblas_handle own = vb_legacy_begin(&status);
    vb_legacy_end(call.routine, own ? vecblas_private_call(own, &call) : status);
}

#define DOES(name, parameters, work) \
    VECBLAS_API void name parameters; \
    void name parameters { work; }

/* A call that fails gives 0. */
#define GIVES(Result, name, parameters, work) \
    VECBLAS_API Result name parameters; \
    Result name parameters \
    { \
        Result out = {0}; \
        work; \
        return out; \
    }

#define RUN(op, type, ...) \
    run((vb_call){__func__, VB_OF(op, type), n, 1, (vb_operand[]){__VA_ARGS__}, \
                  .index32 = op##_info.result == VB_INDEX})
#define MAKE(op, type, ...) run((vb_call){__func__, VB_OF(op, type), .operands = (vb_operand[]){__VA_ARGS__}})
#define X void *x, int incx
#define Y void *y, int incy

/* The shapes of argument list. */
#define X_Y(name, op, type) DOES(name, (int n, X, Y), RUN(op, type, {x, incx}, {y, incy}))
#define ALPHA_X(name, Alpha, op, type) DOES(name, (int n, Alpha alpha, X), RUN(op, type, {&alpha}, {x, incx}))
#define ALPHA_X_Y(name, Alpha, type) \
    DOES(name, (int n, Alpha alpha, X, Y), RUN(axpy, type, {&alpha}, {x, incx}, {y, incy}))
#define X_Y_C_S(name, Real, Sine, op, type) \
    DOES(name, (int n, X, Y, Real c, Sine s), RUN(op, type, {&c}, {&s}, {x, incx}, {y, incy}))
#define X_Y_PARAM(name, type) DOES(name, (int n, X, Y, void *param), RUN(rotm, type, {param}, {x, incx}, {y, incy}))
#define X_RESULT(name, Result, op, type) GIVES(Result, name, (int n, X), RUN(op, type, {x, incx}, {&out}))
#define X_INDEX(name, op, type) GIVES(int, name, (int n, X), RUN(op, type, {x, incx}, {&out}))
#define X_Y_RESULT(name, Result, op, type) \
    GIVES(Result, name, (int n, X, Y), RUN(op, type, {x, incx}, {y, incy}, {&out}))

X_Y(cublasSswap, swap, S)
X_Y(cublasDswap, swap, D)
X_Y(cublasCswap, swap, C)
X_Y(cublasZswap, swap, Z)
X_Y(cublasScopy, copy, S)
X_Y(cublasDcopy, copy, D)
X_Y(cublasCcopy, copy, C)
X_Y(cublasZcopy, copy, Z)

ALPHA_X(cublasSscal, float, scal, S)
ALPHA_X(cublasDscal, double, scal, D)
ALPHA_X(cublasCscal, complex_float, scal, C)
ALPHA_X(cublasZscal, complex_double, scal, Z)
ALPHA_X(cublasCsscal, float, scal_real, C)
ALPHA_X(cublasZdscal, double, scal_real, Z)
ALPHA_X_Y(cublasSaxpy, float, S)
ALPHA_X_Y(cublasDaxpy, double, D)
ALPHA_X_Y(cublasCaxpy, complex_float, C)
ALPHA_X_Y(cublasZaxpy, complex_double, Z)

X_Y_RESULT(cublasSdot, float, dot, S)
X_Y_RESULT(cublasDdot, double, dot, D)
X_Y_RESULT(cublasCdotu, complex_float, dot, C)
X_Y_RESULT(cublasZdotu, complex_double, dot, Z)
X_Y_RESULT(cublasCdotc, complex_float, dotc, C)
X_Y_RESULT(cublasZdotc, complex_double, dotc, Z)
X_RESULT(cublasSnrm2, float, nrm2, S)
X_RESULT(cublasDnrm2, double, nrm2, D)
X_RESULT(cublasScnrm2, float, nrm2, C)
X_RESULT(cublasDznrm2, double, nrm2, Z)
X_RESULT(cublasSasum, float, asum, S)
X_RESULT(cublasDasum, double, asum, D)
X_RESULT(cublasScasum, float, asum, C)
X_RESULT(cublasDzasum, double, asum, Z)
X_INDEX(cublasIsamax, iamax, S)
X_INDEX(cublasIdamax, iamax, D)
X_INDEX(cublasIcamax, iamax, C)
X_INDEX(cublasIzamax, iamax, Z)
X_INDEX(cublasIsamin, iamin, S)
X_INDEX(cublasIdamin, iamin, D)
X_INDEX(cublasIcamin, iamin, C)
X_INDEX(cublasIzamin, iamin, Z)

X_Y_C_S(cublasSrot, float, float, rot, S)
X_Y_C_S(cublasDrot, double, double, rot, D)
X_Y_C_S(cublasCrot, float, complex_float, rot, C)
X_Y_C_S(cublasZrot, double, complex_double, rot, Z)
X_Y_C_S(cublasCsrot, float, float, rot_real, C)
X_Y_C_S(cublasZdrot, double, double, rot_real, Z)
X_Y_PARAM(cublasSrotm, S)
X_Y_PARAM(cublasDrotm, D)

DOES(cublasSrotg, (void *a, void *b, void *c, void *s), MAKE(rotg, S, {a}, {b}, {c}, {s}))
DOES(cublasDrotg, (void *a, void *b, void *c, void *s), MAKE(rotg, D, {a}, {b}, {c}, {s}))
DOES(cublasCrotg, (void *a, complex_float b, void *c, void *s), MAKE(rotg, C, {a}, {&b}, {c}, {s}))
DOES(cublasZrotg, (void *a, complex_double b, void *c, void *s), MAKE(rotg, Z, {a}, {&b}, {c}, {s}))
DOES(cublasSrotmg, (void *d1, void *d2, void *x1, void *y1, void *param),
     MAKE(rotmg, S, {d1}, {d2}, {x1}, {y1}, {param}))
DOES(cublasDrotmg, (void *d1, void *d2, void *x1, void *y1, void *param),
     MAKE(rotmg, D, {d1}, {d2}, {x1}, {y1}, {param}))
