/* Typed entry points of the single calls. */
#include "api/rows.h"
#include "map/map.h"
#include "reduce/reduce.h"
#include "scalars/scalars.h"

/* The shapes of argument list. Moving bits needs the kernels of only one type of each size. */
#define SWAP(name, type, moved) \
    ROW(name, (vecblas_handle handle, int64_t n, OUT(type, x), OUT(type, y)), \
        vb_map(handle, SINGLE(VB_OF(swap, moved), VECTOR(x), VECTOR(y))))

#define COPY(name, type, moved) \
    ROW(name, (vecblas_handle handle, int64_t n, IN(type, x), OUT(type, y)), \
        vb_map(handle, SINGLE(VB_OF(copy, moved), VECTOR(x), VECTOR(y))))

#define ALPHA_X(name, op, type, ALPHA) \
    ROW(name, (vecblas_handle handle, int64_t n, const ALPHA(type) * alpha, OUT(type, x)), \
        vb_map(handle, SINGLE(VB_OF(op, type), {alpha}, VECTOR(x))))

#define AXPY(name, type) \
    ROW(name, (vecblas_handle handle, int64_t n, const SCALAR(type) * alpha, IN(type, x), OUT(type, y)), \
        vb_map(handle, SINGLE(VB_OF(axpy, type), {alpha}, VECTOR(x), VECTOR(y))))

#define AXPBY(name, type) \
    ROW(name, \
        (vecblas_handle handle, int64_t n, const SCALAR(type) * alpha, IN(type, x), const SCALAR(type) * beta, \
         OUT(type, y)), \
        vb_map(handle, SINGLE(VB_OF(axpby, type), {alpha}, {beta}, VECTOR(x), VECTOR(y))))

#define WAXPBY(name, type) \
    ROW(name, \
        (vecblas_handle handle, int64_t n, const SCALAR(type) * alpha, IN(type, x), const SCALAR(type) * beta, \
         IN(type, y), OUT(type, w)), \
        vb_map(handle, SINGLE(VB_OF(waxpby, type), {alpha}, {beta}, VECTOR(x), VECTOR(y), VECTOR(w))))

#define X_Y_W(name, op, type) \
    ROW(name, (vecblas_handle handle, int64_t n, IN(type, x), IN(type, y), OUT(type, w)), \
        vb_map(handle, SINGLE(VB_OF(op, type), VECTOR(x), VECTOR(y), VECTOR(w))))

#define ROT(name, op, type, SINE) \
    ROW(name, \
        (vecblas_handle handle, int64_t n, OUT(type, x), OUT(type, y), const REAL(type) * c, const SINE(type) * s), \
        vb_map(handle, SINGLE(VB_OF(op, type), {c}, {s}, VECTOR(x), VECTOR(y))))

#define ROTM(name, type) \
    ROW(name, (vecblas_handle handle, int64_t n, OUT(type, x), OUT(type, y), const REAL(type) * param), \
        vb_map(handle, SINGLE(VB_OF(rotm, type), {param}, VECTOR(x), VECTOR(y))))

#define DOT(name, op, type) \
    ROW(name, (vecblas_handle handle, int64_t n, IN(type, x), IN(type, y), SCALAR(type) * result), \
        vb_reduce(handle, SINGLE(VB_OF(op, type), VECTOR(x), VECTOR(y), {result})))

#define X_RESULT(name, op, type, RESULT) \
    ROW(name, (vecblas_handle handle, int64_t n, IN(type, x), RESULT(type) * result), \
        vb_reduce(handle, SINGLE(VB_OF(op, type), VECTOR(x), {result})))

#define AXPY_DOT(name, type) \
    ROW(name, \
        (vecblas_handle handle, int64_t n, const SCALAR(type) * alpha, IN(type, x), OUT(type, y), IN(type, z), \
         SCALAR(type) * result), \
        vb_reduce(handle, SINGLE(VB_OF(axpy_dot, type), {alpha}, VECTOR(x), VECTOR(y), VECTOR(z), {result})))

#define ROTG(name, type) \
    ROW(name, (vecblas_handle handle, SCALAR(type) * a, SCALAR(type) * b, REAL(type) * c, SCALAR(type) * s), \
        vb_make_rotation(handle, &(vb_call){__func__, VB_OF(rotg, type), .operands = OPERANDS({a}, {b}, {c}, {s})}))

#define ROTMG(name, type) \
    ROW(name, \
        (vecblas_handle handle, REAL(type) * d1, REAL(type) * d2, REAL(type) * x1, const REAL(type) * y1, \
         REAL(type) * param), \
        vb_make_rotation( \
            handle, &(vb_call){__func__, VB_OF(rotmg, type), .operands = OPERANDS({d1}, {d2}, {x1}, {y1}, {param})}))

SWAP(vecblas_sswap, S, S)
SWAP(vecblas_dswap, D, D)
SWAP(vecblas_cswap, C, C)
SWAP(vecblas_zswap, Z, Z)
SWAP(vecblas_hswap, H, H)
SWAP(vecblas_bfswap, BF, H)

COPY(vecblas_scopy, S, S)
COPY(vecblas_dcopy, D, D)
COPY(vecblas_ccopy, C, C)
COPY(vecblas_zcopy, Z, Z)
COPY(vecblas_hcopy, H, H)
COPY(vecblas_bfcopy, BF, H)

ALPHA_X(vecblas_sscal, scal, S, SCALAR)
ALPHA_X(vecblas_dscal, scal, D, SCALAR)
ALPHA_X(vecblas_cscal, scal, C, SCALAR)
ALPHA_X(vecblas_zscal, scal, Z, SCALAR)
ALPHA_X(vecblas_csscal, scal_real, C, REAL)
ALPHA_X(vecblas_zdscal, scal_real, Z, REAL)
ALPHA_X(vecblas_hscal, scal, H, SCALAR)
ALPHA_X(vecblas_bfscal, scal, BF, SCALAR)

AXPY(vecblas_saxpy, S)
AXPY(vecblas_daxpy, D)
AXPY(vecblas_caxpy, C)
AXPY(vecblas_zaxpy, Z)
AXPY(vecblas_haxpy, H)
AXPY(vecblas_bfaxpy, BF)

DOT(vecblas_sdot, dot, S)
DOT(vecblas_ddot, dot, D)
DOT(vecblas_cdotu, dot, C)
DOT(vecblas_zdotu, dot, Z)
DOT(vecblas_cdotc, dotc, C)
DOT(vecblas_zdotc, dotc, Z)
DOT(vecblas_hdot, dot, H)
DOT(vecblas_bfdot, dot, BF)

X_RESULT(vecblas_snrm2, nrm2, S, REAL)
X_RESULT(vecblas_dnrm2, nrm2, D, REAL)
X_RESULT(vecblas_scnrm2, nrm2, C, REAL)
X_RESULT(vecblas_dznrm2, nrm2, Z, REAL)
X_RESULT(vecblas_hnrm2, nrm2, H, REAL)
X_RESULT(vecblas_bfnrm2, nrm2, BF, REAL)

X_RESULT(vecblas_sasum, asum, S, REAL)
X_RESULT(vecblas_dasum, asum, D, REAL)
X_RESULT(vecblas_scasum, asum, C, REAL)
X_RESULT(vecblas_dzasum, asum, Z, REAL)
X_RESULT(vecblas_hasum, asum, H, REAL)
X_RESULT(vecblas_bfasum, asum, BF, REAL)

X_RESULT(vecblas_isamax, iamax, S, INDEX)
X_RESULT(vecblas_idamax, iamax, D, INDEX)
X_RESULT(vecblas_icamax, iamax, C, INDEX)
X_RESULT(vecblas_izamax, iamax, Z, INDEX)
X_RESULT(vecblas_ihamax, iamax, H, INDEX)
X_RESULT(vecblas_ibfamax, iamax, BF, INDEX)

X_RESULT(vecblas_isamin, iamin, S, INDEX)
X_RESULT(vecblas_idamin, iamin, D, INDEX)
X_RESULT(vecblas_icamin, iamin, C, INDEX)
X_RESULT(vecblas_izamin, iamin, Z, INDEX)
X_RESULT(vecblas_ihamin, iamin, H, INDEX)
X_RESULT(vecblas_ibfamin, iamin, BF, INDEX)

ROT(vecblas_srot, rot, S, SCALAR)
ROT(vecblas_drot, rot, D, SCALAR)
ROT(vecblas_crot, rot, C, SCALAR)
ROT(vecblas_zrot, rot, Z, SCALAR)
ROT(vecblas_csrot, rot_real, C, REAL)
ROT(vecblas_zdrot, rot_real, Z, REAL)
ROT(vecblas_hrot, rot, H, SCALAR)
ROT(vecblas_bfrot, rot, BF, SCALAR)

ROTM(vecblas_srotm, S)
ROTM(vecblas_drotm, D)
ROTM(vecblas_hrotm, H)
ROTM(vecblas_bfrotm, BF)

ALPHA_X(vecblas_sdiv, div, S, SCALAR)
ALPHA_X(vecblas_ddiv, div, D, SCALAR)
ALPHA_X(vecblas_cdiv, div, C, SCALAR)
ALPHA_X(vecblas_zdiv, div, Z, SCALAR)
ALPHA_X(vecblas_csdiv, div_real, C, REAL)
ALPHA_X(vecblas_zddiv, div_real, Z, REAL)
ALPHA_X(vecblas_hdiv, div, H, SCALAR)
ALPHA_X(vecblas_bfdiv, div, BF, SCALAR)

ALPHA_X(vecblas_sdiv_saturate, div_saturate, S, SCALAR)
ALPHA_X(vecblas_ddiv_saturate, div_saturate, D, SCALAR)

ALPHA_X(vecblas_sdiv_threshold, div_threshold, S, SCALAR)
ALPHA_X(vecblas_ddiv_threshold, div_threshold, D, SCALAR)

ALPHA_X(vecblas_sfill, fill, S, SCALAR)
ALPHA_X(vecblas_dfill, fill, D, SCALAR)
ALPHA_X(vecblas_cfill, fill, C, SCALAR)
ALPHA_X(vecblas_zfill, fill, Z, SCALAR)
ALPHA_X(vecblas_hfill, fill, H, SCALAR)
ALPHA_X(vecblas_bffill, fill, BF, SCALAR)

AXPBY(vecblas_saxpby, S)
AXPBY(vecblas_daxpby, D)
AXPBY(vecblas_caxpby, C)
AXPBY(vecblas_zaxpby, Z)

WAXPBY(vecblas_swaxpby, S)
WAXPBY(vecblas_dwaxpby, D)
WAXPBY(vecblas_cwaxpby, C)
WAXPBY(vecblas_zwaxpby, Z)

X_Y_W(vecblas_svmul, vmul, S)
X_Y_W(vecblas_dvmul, vmul, D)
X_Y_W(vecblas_cvmul, vmul, C)
X_Y_W(vecblas_zvmul, vmul, Z)

X_Y_W(vecblas_svdiv, vdiv, S)
X_Y_W(vecblas_dvdiv, vdiv, D)
X_Y_W(vecblas_cvdiv, vdiv, C)
X_Y_W(vecblas_zvdiv, vdiv, Z)

X_RESULT(vecblas_ssum, sum, S, SCALAR)
X_RESULT(vecblas_dsum, sum, D, SCALAR)
X_RESULT(vecblas_csum, sum, C, SCALAR)
X_RESULT(vecblas_zsum, sum, Z, SCALAR)

X_RESULT(vecblas_samax, amax, S, REAL)
X_RESULT(vecblas_damax, amax, D, REAL)
X_RESULT(vecblas_scamax, amax, C, REAL)
X_RESULT(vecblas_dzamax, amax, Z, REAL)

AXPY_DOT(vecblas_saxpy_dot, S)
AXPY_DOT(vecblas_daxpy_dot, D)
AXPY_DOT(vecblas_caxpy_dot, C)
AXPY_DOT(vecblas_zaxpy_dot, Z)

ROTG(vecblas_srotg, S)
ROTG(vecblas_drotg, D)
ROTG(vecblas_crotg, C)
ROTG(vecblas_zrotg, Z)

ROTMG(vecblas_srotmg, S)
ROTMG(vecblas_drotmg, D)
