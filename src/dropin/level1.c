/* cuBLAS's 102 typed level-1 entry points, for both layers. A vector routine's row also makes its _64 form. */
#include "layer.h"

/* `work` is done on `own`. `arguments` repeat the parameters, for cuBLAS to have its turn. */
#define ENTRY(name, parameters, arguments, work) \
    CUBLAS(name, parameters) \
    { \
        vecblas_handle own = vb_layer_handle(handle); \
        vecblas_status status = own ? (work) : no_handle(#name); \
        __typeof__(name) *fallback = status == VB_OK ? NULL : (__typeof__(name) *)vb_layer_fallback(#name, status); \
        return fallback ? fallback arguments : vb_layer_report(status); \
    }

static vecblas_status no_handle(const char *routine)
{
    vecblas_private_set_error(routine, "handle is NULL, or not one that vecblas serves");
    return VECBLAS_STATUS_NOT_INITIALIZED;
}

#define RUN(op, type, ...) vecblas_private_run(own, &(vb_call){__func__, VB_OP_##op, VB_##type, n, __VA_ARGS__})

/* The shapes of argument list. */
#define X_Y(name, Int, op, type) \
    ENTRY(name, (cublas_handle handle, Int n, void *x, Int incx, void *y, Int incy), (handle, n, x, incx, y, incy), \
          RUN(op, type, .v = {{x, incx}, {y, incy}}))

#define ALPHA_X(name, Int, op, type) \
    ENTRY(name, (cublas_handle handle, Int n, void *alpha, void *x, Int incx), (handle, n, alpha, x, incx), \
          RUN(op, type, .v = {{x, incx}}, .scalar = {alpha}))

#define ALPHA_X_Y(name, Int, op, type) \
    ENTRY(name, (cublas_handle handle, Int n, void *alpha, void *x, Int incx, void *y, Int incy), \
          (handle, n, alpha, x, incx, y, incy), RUN(op, type, .v = {{x, incx}, {y, incy}}, .scalar = {alpha}))

#define X_Y_RESULT(name, Int, op, type) \
    ENTRY(name, (cublas_handle handle, Int n, void *x, Int incx, void *y, Int incy, void *out), \
          (handle, n, x, incx, y, incy, out), RUN(op, type, .v = {{x, incx}, {y, incy}}, .result = out))

#define X_RESULT(name, Int, op, type) \
    ENTRY(name, (cublas_handle handle, Int n, void *x, Int incx, void *out), (handle, n, x, incx, out), \
          RUN(op, type, .v = {{x, incx}}, .result = out))

#define X_INDEX(name, Int, op, type) \
    ENTRY(name, (cublas_handle handle, Int n, void *x, Int incx, void *out), (handle, n, x, incx, out), \
          RUN(op, type, .v = {{x, incx}}, .result = out, \
              .form = sizeof n == sizeof(int32_t) ? VB_RESULT_INDEX32 : VB_RESULT_USUAL))

#define X_Y_C_S(name, Int, op, type) \
    ENTRY(name, (cublas_handle handle, Int n, void *x, Int incx, void *y, Int incy, void *c, void *s), \
          (handle, n, x, incx, y, incy, c, s), RUN(op, type, .v = {{x, incx}, {y, incy}}, .scalar = {c, s}))

#define X_Y_PARAM(name, Int, op, type) \
    ENTRY(name, (cublas_handle handle, Int n, void *x, Int incx, void *y, Int incy, void *param), \
          (handle, n, x, incx, y, incy, param), RUN(op, type, .v = {{x, incx}, {y, incy}}, .scalar = {param}))

#define VECTOR(name, SHAPE, op, type) SHAPE(name, int, op, type) SHAPE(name##_64, int64_t, op, type)

#define ROTG(name, routine) \
    ENTRY(name, (cublas_handle handle, void *a, void *b, void *c, void *s), (handle, a, b, c, s), \
          routine(own, a, b, c, s))

#define ROTMG(name, routine) \
    ENTRY(name, (cublas_handle handle, void *d1, void *d2, void *x1, void *y1, void *param), \
          (handle, d1, d2, x1, y1, param), routine(own, d1, d2, x1, y1, param))

VECTOR(cublasSswap_v2, X_Y, swap, S)
VECTOR(cublasDswap_v2, X_Y, swap, D)
VECTOR(cublasCswap_v2, X_Y, swap, C)
VECTOR(cublasZswap_v2, X_Y, swap, Z)
VECTOR(cublasScopy_v2, X_Y, copy, S)
VECTOR(cublasDcopy_v2, X_Y, copy, D)
VECTOR(cublasCcopy_v2, X_Y, copy, C)
VECTOR(cublasZcopy_v2, X_Y, copy, Z)

VECTOR(cublasSscal_v2, ALPHA_X, scal, S)
VECTOR(cublasDscal_v2, ALPHA_X, scal, D)
VECTOR(cublasCscal_v2, ALPHA_X, scal, C)
VECTOR(cublasZscal_v2, ALPHA_X, scal, Z)
VECTOR(cublasCsscal_v2, ALPHA_X, scal_real, C)
VECTOR(cublasZdscal_v2, ALPHA_X, scal_real, Z)

VECTOR(cublasSaxpy_v2, ALPHA_X_Y, axpy, S)
VECTOR(cublasDaxpy_v2, ALPHA_X_Y, axpy, D)
VECTOR(cublasCaxpy_v2, ALPHA_X_Y, axpy, C)
VECTOR(cublasZaxpy_v2, ALPHA_X_Y, axpy, Z)

VECTOR(cublasSdot_v2, X_Y_RESULT, dot, S)
VECTOR(cublasDdot_v2, X_Y_RESULT, dot, D)
VECTOR(cublasCdotu_v2, X_Y_RESULT, dot, C)
VECTOR(cublasZdotu_v2, X_Y_RESULT, dot, Z)
VECTOR(cublasCdotc_v2, X_Y_RESULT, dotc, C)
VECTOR(cublasZdotc_v2, X_Y_RESULT, dotc, Z)

VECTOR(cublasSnrm2_v2, X_RESULT, nrm2, S)
VECTOR(cublasDnrm2_v2, X_RESULT, nrm2, D)
VECTOR(cublasScnrm2_v2, X_RESULT, nrm2, C)
VECTOR(cublasDznrm2_v2, X_RESULT, nrm2, Z)
VECTOR(cublasSasum_v2, X_RESULT, asum, S)
VECTOR(cublasDasum_v2, X_RESULT, asum, D)
VECTOR(cublasScasum_v2, X_RESULT, asum, C)
VECTOR(cublasDzasum_v2, X_RESULT, asum, Z)

VECTOR(cublasIsamax_v2, X_INDEX, iamax, S)
VECTOR(cublasIdamax_v2, X_INDEX, iamax, D)
VECTOR(cublasIcamax_v2, X_INDEX, iamax, C)
VECTOR(cublasIzamax_v2, X_INDEX, iamax, Z)
VECTOR(cublasIsamin_v2, X_INDEX, iamin, S)
VECTOR(cublasIdamin_v2, X_INDEX, iamin, D)
VECTOR(cublasIcamin_v2, X_INDEX, iamin, C)
VECTOR(cublasIzamin_v2, X_INDEX, iamin, Z)

VECTOR(cublasSrot_v2, X_Y_C_S, rot, S)
VECTOR(cublasDrot_v2, X_Y_C_S, rot, D)
VECTOR(cublasCrot_v2, X_Y_C_S, rot, C)
VECTOR(cublasZrot_v2, X_Y_C_S, rot, Z)
VECTOR(cublasCsrot_v2, X_Y_C_S, rot_real, C)
VECTOR(cublasZdrot_v2, X_Y_C_S, rot_real, Z)

VECTOR(cublasSrotm_v2, X_Y_PARAM, rotm, S)
VECTOR(cublasDrotm_v2, X_Y_PARAM, rotm, D)

ROTG(cublasSrotg_v2, vecblas_srotg)
ROTG(cublasDrotg_v2, vecblas_drotg)
ROTG(cublasCrotg_v2, vecblas_crotg)
ROTG(cublasZrotg_v2, vecblas_zrotg)
ROTMG(cublasSrotmg_v2, vecblas_srotmg)
ROTMG(cublasDrotmg_v2, vecblas_drotmg)
