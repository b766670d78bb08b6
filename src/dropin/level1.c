/* cuBLAS's 102 typed level-1 entry points, for both layers. */
#include "dropin/entry.h"

#define RUN(op, type, ...) \
    vecblas_private_call(own, &(vb_call){__func__, VB_OF(op, type), n, 1, (vb_operand[]){__VA_ARGS__}, \
                                         .index32 = op##_info.result == VB_INDEX && sizeof n == sizeof(int32_t)})
#define MAKE(op, type, ...) \
    vecblas_private_call(own, &(vb_call){__func__, VB_OF(op, type), .operands = (vb_operand[]){__VA_ARGS__}})

/* The shapes of argument list. */
#define X_Y(name, Int, op, type) \
    ENTRY(name, (cublas_handle handle, Int n, void *x, Int incx, void *y, Int incy), (handle, n, x, incx, y, incy), \
          RUN(op, type, {x, incx}, {y, incy}))

#define ALPHA_X(name, Int, op, type) \
    ENTRY(name, (cublas_handle handle, Int n, void *alpha, void *x, Int incx), (handle, n, alpha, x, incx), \
          RUN(op, type, {alpha}, {x, incx}))

#define ALPHA_X_Y(name, Int, op, type) \
    ENTRY(name, (cublas_handle handle, Int n, void *alpha, void *x, Int incx, void *y, Int incy), \
          (handle, n, alpha, x, incx, y, incy), RUN(op, type, {alpha}, {x, incx}, {y, incy}))

#define X_Y_RESULT(name, Int, op, type) \
    ENTRY(name, (cublas_handle handle, Int n, void *x, Int incx, void *y, Int incy, void *out), \
          (handle, n, x, incx, y, incy, out), RUN(op, type, {x, incx}, {y, incy}, {out}))

#define X_RESULT(name, Int, op, type) \
    ENTRY(name, (cublas_handle handle, Int n, void *x, Int incx, void *out), (handle, n, x, incx, out), \
          RUN(op, type, {x, incx}, {out}))

#define X_Y_C_S(name, Int, op, type) \
    ENTRY(name, (cublas_handle handle, Int n, void *x, Int incx, void *y, Int incy, void *c, void *s), \
          (handle, n, x, incx, y, incy, c, s), RUN(op, type, {c}, {s}, {x, incx}, {y, incy}))

#define X_Y_PARAM(name, Int, op, type) \
    ENTRY(name, (cublas_handle handle, Int n, void *x, Int incx, void *y, Int incy, void *param), \
          (handle, n, x, incx, y, incy, param), RUN(op, type, {param}, {x, incx}, {y, incy}))

#define ROTG(name, type) \
    ENTRY(name, (cublas_handle handle, void *a, void *b, void *c, void *s), (handle, a, b, c, s), \
          MAKE(rotg, type, {a}, {b}, {c}, {s}))

#define ROTMG(name, type) \
    ENTRY(name, (cublas_handle handle, void *d1, void *d2, void *x1, void *y1, void *param), \
          (handle, d1, d2, x1, y1, param), MAKE(rotmg, type, {d1}, {d2}, {x1}, {y1}, {param}))

X_Y(cublasSswap_v2, int, swap, S)
X_Y(cublasSswap_v2_64, int64_t, swap, S)
X_Y(cublasDswap_v2, int, swap, D)
X_Y(cublasDswap_v2_64, int64_t, swap, D)
X_Y(cublasCswap_v2, int, swap, C)
X_Y(cublasCswap_v2_64, int64_t, swap, C)
X_Y(cublasZswap_v2, int, swap, Z)
X_Y(cublasZswap_v2_64, int64_t, swap, Z)
X_Y(cublasScopy_v2, int, copy, S)
X_Y(cublasScopy_v2_64, int64_t, copy, S)
X_Y(cublasDcopy_v2, int, copy, D)
X_Y(cublasDcopy_v2_64, int64_t, copy, D)
X_Y(cublasCcopy_v2, int, copy, C)
X_Y(cublasCcopy_v2_64, int64_t, copy, C)
X_Y(cublasZcopy_v2, int, copy, Z)
X_Y(cublasZcopy_v2_64, int64_t, copy, Z)

ALPHA_X(cublasSscal_v2, int, scal, S)
ALPHA_X(cublasSscal_v2_64, int64_t, scal, S)
ALPHA_X(cublasDscal_v2, int, scal, D)
ALPHA_X(cublasDscal_v2_64, int64_t, scal, D)
ALPHA_X(cublasCscal_v2, int, scal, C)
ALPHA_X(cublasCscal_v2_64, int64_t, scal, C)
ALPHA_X(cublasZscal_v2, int, scal, Z)
ALPHA_X(cublasZscal_v2_64, int64_t, scal, Z)
ALPHA_X(cublasCsscal_v2, int, scal_real, C)
ALPHA_X(cublasCsscal_v2_64, int64_t, scal_real, C)
ALPHA_X(cublasZdscal_v2, int, scal_real, Z)
ALPHA_X(cublasZdscal_v2_64, int64_t, scal_real, Z)

ALPHA_X_Y(cublasSaxpy_v2, int, axpy, S)
ALPHA_X_Y(cublasSaxpy_v2_64, int64_t, axpy, S)
ALPHA_X_Y(cublasDaxpy_v2, int, axpy, D)
ALPHA_X_Y(cublasDaxpy_v2_64, int64_t, axpy, D)
ALPHA_X_Y(cublasCaxpy_v2, int, axpy, C)
ALPHA_X_Y(cublasCaxpy_v2_64, int64_t, axpy, C)
ALPHA_X_Y(cublasZaxpy_v2, int, axpy, Z)
ALPHA_X_Y(cublasZaxpy_v2_64, int64_t, axpy, Z)

X_Y_RESULT(cublasSdot_v2, int, dot, S)
X_Y_RESULT(cublasSdot_v2_64, int64_t, dot, S)
X_Y_RESULT(cublasDdot_v2, int, dot, D)
X_Y_RESULT(cublasDdot_v2_64, int64_t, dot, D)
X_Y_RESULT(cublasCdotu_v2, int, dot, C)
X_Y_RESULT(cublasCdotu_v2_64, int64_t, dot, C)
X_Y_RESULT(cublasZdotu_v2, int, dot, Z)
X_Y_RESULT(cublasZdotu_v2_64, int64_t, dot, Z)
X_Y_RESULT(cublasCdotc_v2, int, dotc, C)
X_Y_RESULT(cublasCdotc_v2_64, int64_t, dotc, C)
X_Y_RESULT(cublasZdotc_v2, int, dotc, Z)
X_Y_RESULT(cublasZdotc_v2_64, int64_t, dotc, Z)

X_RESULT(cublasSnrm2_v2, int, nrm2, S)
X_RESULT(cublasSnrm2_v2_64, int64_t, nrm2, S)
X_RESULT(cublasDnrm2_v2, int, nrm2, D)
X_RESULT(cublasDnrm2_v2_64, int64_t, nrm2, D)
X_RESULT(cublasScnrm2_v2, int, nrm2, C)
X_RESULT(cublasScnrm2_v2_64, int64_t, nrm2, C)
X_RESULT(cublasDznrm2_v2, int, nrm2, Z)
X_RESULT(cublasDznrm2_v2_64, int64_t, nrm2, Z)
X_RESULT(cublasSasum_v2, int, asum, S)
X_RESULT(cublasSasum_v2_64, int64_t, asum, S)
X_RESULT(cublasDasum_v2, int, asum, D)
X_RESULT(cublasDasum_v2_64, int64_t, asum, D)
X_RESULT(cublasScasum_v2, int, asum, C)
X_RESULT(cublasScasum_v2_64, int64_t, asum, C)
X_RESULT(cublasDzasum_v2, int, asum, Z)
X_RESULT(cublasDzasum_v2_64, int64_t, asum, Z)

X_RESULT(cublasIsamax_v2, int, iamax, S)
X_RESULT(cublasIsamax_v2_64, int64_t, iamax, S)
X_RESULT(cublasIdamax_v2, int, iamax, D)
X_RESULT(cublasIdamax_v2_64, int64_t, iamax, D)
X_RESULT(cublasIcamax_v2, int, iamax, C)
X_RESULT(cublasIcamax_v2_64, int64_t, iamax, C)
X_RESULT(cublasIzamax_v2, int, iamax, Z)
X_RESULT(cublasIzamax_v2_64, int64_t, iamax, Z)
X_RESULT(cublasIsamin_v2, int, iamin, S)
X_RESULT(cublasIsamin_v2_64, int64_t, iamin, S)
X_RESULT(cublasIdamin_v2, int, iamin, D)
X_RESULT(cublasIdamin_v2_64, int64_t, iamin, D)
X_RESULT(cublasIcamin_v2, int, iamin, C)
X_RESULT(cublasIcamin_v2_64, int64_t, iamin, C)
X_RESULT(cublasIzamin_v2, int, iamin, Z)
X_RESULT(cublasIzamin_v2_64, int64_t, iamin, Z)

X_Y_C_S(cublasSrot_v2, int, rot, S)
X_Y_C_S(cublasSrot_v2_64, int64_t, rot, S)
X_Y_C_S(cublasDrot_v2, int, rot, D)
X_Y_C_S(cublasDrot_v2_64, int64_t, rot, D)
X_Y_C_S(cublasCrot_v2, int, rot, C)
X_Y_C_S(cublasCrot_v2_64, int64_t, rot, C)
X_Y_C_S(cublasZrot_v2, int, rot, Z)
X_Y_C_S(cublasZrot_v2_64, int64_t, rot, Z)
X_Y_C_S(cublasCsrot_v2, int, rot_real, C)
X_Y_C_S(cublasCsrot_v2_64, int64_t, rot_real, C)
X_Y_C_S(cublasZdrot_v2, int, rot_real, Z)
X_Y_C_S(cublasZdrot_v2_64, int64_t, rot_real, Z)

X_Y_PARAM(cublasSrotm_v2, int, rotm, S)
X_Y_PARAM(cublasSrotm_v2_64, int64_t, rotm, S)
X_Y_PARAM(cublasDrotm_v2, int, rotm, D)
X_Y_PARAM(cublasDrotm_v2_64, int64_t, rotm, D)

ROTG(cublasSrotg_v2, S)
ROTG(cublasDrotg_v2, D)
ROTG(cublasCrotg_v2, C)
ROTG(cublasZrotg_v2, Z)
ROTMG(cublasSrotmg_v2, S)
ROTMG(cublasDrotmg_v2, D)
