#include "routines.h"

#include <string.h>

/* clang-format off */
const kind_traits traits[KINDS] = {
    [SWAP]      = {2, 0, 3, 3},
    [COPY]      = {2, 0, 1, 2},
    [SCAL]      = {1, 1, 1, 1, .positive_stride = true},
    [AXPY]      = {2, 1, 3, 2},
    [ROT]       = {2, 2, 3, 3},
    [ROTM]      = {2, 1, 3, 3},
    [DIV]       = {1, 1, 1, 1, .distinct_output = true},
    [SATURATE]  = {1, 1, 1, 1, .distinct_output = true},
    [THRESHOLD] = {1, 1, 1, 1, .distinct_output = true},
    [FILL]      = {1, 1, 0, 1, .distinct_output = true},
    [AXPBY]     = {2, 2, 3, 2, .distinct_output = true},
    [WAXPBY]    = {3, 2, 3, 4, .distinct_output = true},
    [VMUL]      = {3, 0, 3, 4, .distinct_output = true},
    [VDIV]      = {3, 0, 3, 4, .distinct_output = true},
    [DOT]       = {2, 0, 3, 0},
    [DOTC]      = {2, 0, 3, 0},
    [NRM2]      = {1, 0, 1, 0, .positive_stride = true},
    [ASUM]      = {1, 0, 1, 0, .positive_stride = true},
    [IAMAX]     = {1, 0, 1, 0, .positive_stride = true},
    [IAMIN]     = {1, 0, 1, 0, .positive_stride = true},
    [SUM]       = {1, 0, 1, 0},
    [AMAX]      = {1, 0, 1, 0},
    [AXPY_DOT]  = {3, 1, 7, 2, .distinct_output = true},
};

/* name, type, kind, real scalar, arguments, batched form, cuBLAS's routine */
#define ROUTINES(ROW) \
    ROW(sswap,          's', SWAP,      false, XY,    BATCHED, CUBLAS, Sswap) \
    ROW(dswap,          'd', SWAP,      false, XY,    BATCHED, CUBLAS, Dswap) \
    ROW(cswap,          'c', SWAP,      false, XY,    BATCHED, CUBLAS, Cswap) \
    ROW(zswap,          'z', SWAP,      false, XY,    BATCHED, CUBLAS, Zswap) \
    ROW(scopy,          's', COPY,      false, XY,    BATCHED, CUBLAS, Scopy) \
    ROW(dcopy,          'd', COPY,      false, XY,    BATCHED, CUBLAS, Dcopy) \
    ROW(ccopy,          'c', COPY,      false, XY,    BATCHED, CUBLAS, Ccopy) \
    ROW(zcopy,          'z', COPY,      false, XY,    BATCHED, CUBLAS, Zcopy) \
    ROW(sscal,          's', SCAL,      false, KX,    BATCHED, CUBLAS, Sscal) \
    ROW(dscal,          'd', SCAL,      false, KX,    BATCHED, CUBLAS, Dscal) \
    ROW(cscal,          'c', SCAL,      false, KX,    BATCHED, CUBLAS, Cscal) \
    ROW(zscal,          'z', SCAL,      false, KX,    BATCHED, CUBLAS, Zscal) \
    ROW(csscal,         'c', SCAL,      true,  KX,    BATCHED, CUBLAS, Csscal) \
    ROW(zdscal,         'z', SCAL,      true,  KX,    BATCHED, CUBLAS, Zdscal) \
    ROW(saxpy,          's', AXPY,      false, KXY,   BATCHED, CUBLAS, Saxpy) \
    ROW(daxpy,          'd', AXPY,      false, KXY,   BATCHED, CUBLAS, Daxpy) \
    ROW(caxpy,          'c', AXPY,      false, KXY,   BATCHED, CUBLAS, Caxpy) \
    ROW(zaxpy,          'z', AXPY,      false, KXY,   BATCHED, CUBLAS, Zaxpy) \
    ROW(sdot,           's', DOT,       false, XYR,   BATCHED, CUBLAS, Sdot) \
    ROW(ddot,           'd', DOT,       false, XYR,   BATCHED, CUBLAS, Ddot) \
    ROW(cdotu,          'c', DOT,       false, XYR,   BATCHED, CUBLAS, Cdotu) \
    ROW(zdotu,          'z', DOT,       false, XYR,   BATCHED, CUBLAS, Zdotu) \
    ROW(cdotc,          'c', DOTC,      false, XYR,   BATCHED, CUBLAS, Cdotc) \
    ROW(zdotc,          'z', DOTC,      false, XYR,   BATCHED, CUBLAS, Zdotc) \
    ROW(snrm2,          's', NRM2,      false, XR,    BATCHED, CUBLAS, Snrm2) \
    ROW(dnrm2,          'd', NRM2,      false, XR,    BATCHED, CUBLAS, Dnrm2) \
    ROW(scnrm2,         'c', NRM2,      false, XR,    BATCHED, CUBLAS, Scnrm2) \
    ROW(dznrm2,         'z', NRM2,      false, XR,    BATCHED, CUBLAS, Dznrm2) \
    ROW(sasum,          's', ASUM,      false, XR,    BATCHED, CUBLAS, Sasum) \
    ROW(dasum,          'd', ASUM,      false, XR,    BATCHED, CUBLAS, Dasum) \
    ROW(scasum,         'c', ASUM,      false, XR,    BATCHED, CUBLAS, Scasum) \
    ROW(dzasum,         'z', ASUM,      false, XR,    BATCHED, CUBLAS, Dzasum) \
    ROW(isamax,         's', IAMAX,     false, XR,    BATCHED, CUBLAS, Isamax) \
    ROW(idamax,         'd', IAMAX,     false, XR,    BATCHED, CUBLAS, Idamax) \
    ROW(icamax,         'c', IAMAX,     false, XR,    BATCHED, CUBLAS, Icamax) \
    ROW(izamax,         'z', IAMAX,     false, XR,    BATCHED, CUBLAS, Izamax) \
    ROW(isamin,         's', IAMIN,     false, XR,    NONE,    CUBLAS, Isamin) \
    ROW(idamin,         'd', IAMIN,     false, XR,    NONE,    CUBLAS, Idamin) \
    ROW(icamin,         'c', IAMIN,     false, XR,    NONE,    CUBLAS, Icamin) \
    ROW(izamin,         'z', IAMIN,     false, XR,    NONE,    CUBLAS, Izamin) \
    ROW(srot,           's', ROT,       false, XYKK,  NONE,    CUBLAS, Srot) \
    ROW(drot,           'd', ROT,       false, XYKK,  NONE,    CUBLAS, Drot) \
    ROW(crot,           'c', ROT,       false, XYKK,  NONE,    CUBLAS, Crot) \
    ROW(zrot,           'z', ROT,       false, XYKK,  NONE,    CUBLAS, Zrot) \
    ROW(csrot,          'c', ROT,       true,  XYKK,  NONE,    CUBLAS, Csrot) \
    ROW(zdrot,          'z', ROT,       true,  XYKK,  NONE,    CUBLAS, Zdrot) \
    ROW(srotm,          's', ROTM,      false, XYK,   NONE,    CUBLAS, Srotm) \
    ROW(drotm,          'd', ROTM,      false, XYK,   NONE,    CUBLAS, Drotm) \
    ROW(sdiv,           's', DIV,       false, KX,    BATCHED, NONE,   -) \
    ROW(ddiv,           'd', DIV,       false, KX,    BATCHED, NONE,   -) \
    ROW(cdiv,           'c', DIV,       false, KX,    BATCHED, NONE,   -) \
    ROW(zdiv,           'z', DIV,       false, KX,    BATCHED, NONE,   -) \
    ROW(csdiv,          'c', DIV,       true,  KX,    BATCHED, NONE,   -) \
    ROW(zddiv,          'z', DIV,       true,  KX,    BATCHED, NONE,   -) \
    ROW(sdiv_saturate,  's', SATURATE,  false, KX,    NONE,    NONE,   -) \
    ROW(ddiv_saturate,  'd', SATURATE,  false, KX,    NONE,    NONE,   -) \
    ROW(sdiv_threshold, 's', THRESHOLD, false, KX,    NONE,    NONE,   -) \
    ROW(ddiv_threshold, 'd', THRESHOLD, false, KX,    NONE,    NONE,   -) \
    ROW(sfill,          's', FILL,      false, KX,    NONE,    NONE,   -) \
    ROW(dfill,          'd', FILL,      false, KX,    NONE,    NONE,   -) \
    ROW(cfill,          'c', FILL,      false, KX,    NONE,    NONE,   -) \
    ROW(zfill,          'z', FILL,      false, KX,    NONE,    NONE,   -) \
    ROW(saxpby,         's', AXPBY,     false, KXKY,  NONE,    NONE,   -) \
    ROW(daxpby,         'd', AXPBY,     false, KXKY,  NONE,    NONE,   -) \
    ROW(caxpby,         'c', AXPBY,     false, KXKY,  NONE,    NONE,   -) \
    ROW(zaxpby,         'z', AXPBY,     false, KXKY,  NONE,    NONE,   -) \
    ROW(swaxpby,        's', WAXPBY,    false, KXKYW, NONE,    NONE,   -) \
    ROW(dwaxpby,        'd', WAXPBY,    false, KXKYW, NONE,    NONE,   -) \
    ROW(cwaxpby,        'c', WAXPBY,    false, KXKYW, NONE,    NONE,   -) \
    ROW(zwaxpby,        'z', WAXPBY,    false, KXKYW, NONE,    NONE,   -) \
    ROW(svmul,          's', VMUL,      false, XYW,   NONE,    NONE,   -) \
    ROW(dvmul,          'd', VMUL,      false, XYW,   NONE,    NONE,   -) \
    ROW(cvmul,          'c', VMUL,      false, XYW,   NONE,    NONE,   -) \
    ROW(zvmul,          'z', VMUL,      false, XYW,   NONE,    NONE,   -) \
    ROW(svdiv,          's', VDIV,      false, XYW,   NONE,    NONE,   -) \
    ROW(dvdiv,          'd', VDIV,      false, XYW,   NONE,    NONE,   -) \
    ROW(cvdiv,          'c', VDIV,      false, XYW,   NONE,    NONE,   -) \
    ROW(zvdiv,          'z', VDIV,      false, XYW,   NONE,    NONE,   -) \
    ROW(ssum,           's', SUM,       false, XR,    NONE,    NONE,   -) \
    ROW(dsum,           'd', SUM,       false, XR,    NONE,    NONE,   -) \
    ROW(csum,           'c', SUM,       false, XR,    NONE,    NONE,   -) \
    ROW(zsum,           'z', SUM,       false, XR,    NONE,    NONE,   -) \
    ROW(samax,          's', AMAX,      false, XR,    NONE,    NONE,   -) \
    ROW(damax,          'd', AMAX,      false, XR,    NONE,    NONE,   -) \
    ROW(scamax,         'c', AMAX,      false, XR,    NONE,    NONE,   -) \
    ROW(dzamax,         'z', AMAX,      false, XR,    NONE,    NONE,   -) \
    ROW(saxpy_dot,      's', AXPY_DOT,  false, KXYWR, NONE,    NONE,   -) \
    ROW(daxpy_dot,      'd', AXPY_DOT,  false, KXYWR, NONE,    NONE,   -) \
    ROW(caxpy_dot,      'c', AXPY_DOT,  false, KXYWR, NONE,    NONE,   -) \
    ROW(zaxpy_dot,      'z', AXPY_DOT,  false, KXYWR, NONE,    NONE,   -) \
    ROW(hswap,          'h', SWAP,      false, XY,    NONE,    EX,     -) \
    ROW(bfswap,         'b', SWAP,      false, XY,    NONE,    EX,     -) \
    ROW(hcopy,          'h', COPY,      false, XY,    NONE,    EX,     -) \
    ROW(bfcopy,         'b', COPY,      false, XY,    NONE,    EX,     -) \
    ROW(hscal,          'h', SCAL,      false, KX,    NONE,    EX,     -) \
    ROW(bfscal,         'b', SCAL,      false, KX,    NONE,    EX,     -) \
    ROW(haxpy,          'h', AXPY,      false, KXY,   NONE,    EX,     -) \
    ROW(bfaxpy,         'b', AXPY,      false, KXY,   NONE,    EX,     -) \
    ROW(hdot,           'h', DOT,       false, XYR,   NONE,    EX,     -) \
    ROW(bfdot,          'b', DOT,       false, XYR,   NONE,    EX,     -) \
    ROW(hnrm2,          'h', NRM2,      false, XR,    NONE,    EX,     -) \
    ROW(bfnrm2,         'b', NRM2,      false, XR,    NONE,    EX,     -) \
    ROW(hasum,          'h', ASUM,      false, XR,    NONE,    EX,     -) \
    ROW(bfasum,         'b', ASUM,      false, XR,    NONE,    EX,     -) \
    ROW(ihamax,         'h', IAMAX,     false, XR,    NONE,    EX,     -) \
    ROW(ibfamax,        'b', IAMAX,     false, XR,    NONE,    EX,     -) \
    ROW(ihamin,         'h', IAMIN,     false, XR,    NONE,    EX,     -) \
    ROW(ibfamin,        'b', IAMIN,     false, XR,    NONE,    EX,     -) \
    ROW(hrot,           'h', ROT,       false, XYKK,  NONE,    EX,     -) \
    ROW(bfrot,          'b', ROT,       false, XYKK,  NONE,    EX,     -) \
    ROW(hrotm,          'h', ROTM,      false, XYK,   NONE,    EX,     -) \
    ROW(bfrotm,         'b', ROTM,      false, XYK,   NONE,    EX,     -) \
    ROW(hdiv,           'h', DIV,       false, KX,    NONE,    NONE,   -) \
    ROW(bfdiv,          'b', DIV,       false, KX,    NONE,    NONE,   -) \
    ROW(hfill,          'h', FILL,      false, KX,    NONE,    NONE,   -) \
    ROW(bffill,         'b', FILL,      false, KX,    NONE,    NONE,   -)

/* The arguments after n: V gives a vector, and END what a batch adds after the last one. */
#define ARGS_XY(V, END)    V(0), V(1) END
#define ARGS_KX(V, END)    a->k[0], V(0) END
#define ARGS_KXY(V, END)   a->k[0], V(0), V(1) END
#define ARGS_XR(V, END)    V(0) END, a->result
#define ARGS_XYR(V, END)   V(0), V(1) END, a->result
#define ARGS_XYK(V, END)   V(0), V(1), a->k[0]
#define ARGS_XYKK(V, END)  V(0), V(1), a->k[0], a->k[1]
#define ARGS_XYW(V, END)   V(0), V(1), V(2)
#define ARGS_KXKY(V, END)  a->k[0], V(0), a->k[1], V(1)
#define ARGS_KXKYW(V, END) a->k[0], V(0), a->k[1], V(1), V(2)
#define ARGS_KXYWR(V, END) a->k[0], V(0), V(1), V(2), a->result
#define VECTOR(i)  a->v[i], a->inc[i]
#define MEMBERS(i) a->v[i], a->inc[i], a->dist[i]
#define COUNT      , a->batch

#define CALLER(name, function, ...) \
    static int name(void *handle, const arguments *a) { return function(handle, a->n, __VA_ARGS__); }

#define DEFINE_NONE(name, args, theirs)
#define NAME_NONE(name) NULL
#define DEFINE_BATCHED(name, args, theirs) \
    CALLER(batched_##name, vecblas_##name##_strided_batched, ARGS_##args(MEMBERS, COUNT))
#define NAME_BATCHED(name) batched_##name
#if HAVE_CUDA
#include <cublas_v2.h>
#define DEFINE_CUBLAS(name, args, theirs) CALLER(cublas_##name, cublas##theirs##_v2_64, ARGS_##args(VECTOR, ))
#define NAME_CUBLAS(name) cublas_##name
#define DEFINE_EX(name, args, theirs) \
    static int cublas_##name(void *handle, const arguments *a) { return call_ex(handle, &routines[ROW_##name], a); }
#define NAME_EX NAME_CUBLAS

#define NUMBER(name, ...) ROW_##name,
enum { ROUTINES(NUMBER) };

static int call_ex(void *handle, const routine_row *r, const arguments *a)
{
    const cudaDataType t = r->type == 'h' ? CUDA_R_16F : CUDA_R_16BF, s = CUDA_R_32F;
#define TYPED(i) a->v[i], t, a->inc[i]
    switch (r->kind) {
    case SWAP:  return cublasSwapEx_64(handle, a->n, TYPED(0), TYPED(1));
    case COPY:  return cublasCopyEx_64(handle, a->n, TYPED(0), TYPED(1));
    case SCAL:  return cublasScalEx_64(handle, a->n, a->k[0], s, TYPED(0), s);
    case AXPY:  return cublasAxpyEx_64(handle, a->n, a->k[0], s, TYPED(0), TYPED(1), s);
    case DOT:   return cublasDotEx_64(handle, a->n, TYPED(0), TYPED(1), a->result, t, s);
    case NRM2:  return cublasNrm2Ex_64(handle, a->n, TYPED(0), a->result, t, s);
    case ASUM:  return cublasAsumEx_64(handle, a->n, TYPED(0), a->result, s, s);
    case IAMAX: return cublasIamaxEx_64(handle, a->n, TYPED(0), a->result);
    case IAMIN: return cublasIaminEx_64(handle, a->n, TYPED(0), a->result);
    case ROT:   return cublasRotEx_64(handle, a->n, TYPED(0), TYPED(1), a->k[0], a->k[1], t, s);
    default:    return cublasRotmEx_64(handle, a->n, TYPED(0), TYPED(1), a->k[0], t, s);
    }
}
#else
#define DEFINE_EX DEFINE_NONE
#define NAME_EX NAME_NONE
#define DEFINE_CUBLAS DEFINE_NONE
#define NAME_CUBLAS NAME_NONE
#endif

#define DEFINE(name, type, kind, real_scalar, args, batched, cublas, theirs) \
    CALLER(single_##name, vecblas_##name, ARGS_##args(VECTOR, )) \
    DEFINE_##batched(name, args, theirs) \
    DEFINE_##cublas(name, args, theirs)
ROUTINES(DEFINE)

#define ENTRY(name, type, kind, real_scalar, args, batched, cublas, theirs) \
    {#name, type, kind, real_scalar, single_##name, NAME_##batched(name), NAME_##cublas(name)},
const routine_row routines[] = {ROUTINES(ENTRY)};
/* clang-format on */

const int routine_count = sizeof routines / sizeof *routines;

const routine_row *routine_named(const char *name)
{
    EACH_ROUTINE(r) {
        if (strcmp(r->name, name) == 0)
            return r;
    }
    return NULL;
}

int scalar_reals(const routine_row *r, int which)
{
    if (r->kind == ROTM)
        return 5;
    return r->real_scalar || (r->kind == ROT && which == 0) ? 1 : parts_of(r->type);
}

int64_t result_size(const routine_row *r)
{
    if (!is_reduction(r))
        return 0;
    if (gives_index(r))
        return sizeof(int64_t);
    const char type = scalar_type(r->type);
    return r->kind == NRM2 || r->kind == ASUM || r->kind == AMAX ? real_size(type) : element_size(type);
}
