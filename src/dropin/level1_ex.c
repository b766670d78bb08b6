/* cuBLAS's 26 Ex entry points, for both layers. They take the combinations of types that cuBLAS 13.1 takes. */
#include "dropin/entry.h"

/* cudaDataType's values. */
enum { R32 = 0, R64 = 1, R16 = 2, C32 = 4, C64 = 5, RBF = 14 };

/* A type of vector, with the type of its arithmetic, and the real part of each of those two. */
typedef struct {
    int stored;
    vb_type type;
    int wide, real, wide_real;
} data_type;

static data_type type_of(int stored)
{
    static const data_type known[] = {
        {R32, VB_S, R32, R32, R32}, {R64, VB_D, R64, R64, R64}, {C32, VB_C, C32, R32, R32},
        {C64, VB_Z, C64, R64, R64}, {R16, VB_H, R32, R16, R32}, {RBF, VB_BF, R32, RBF, R32},
    };
    for (size_t i = 0; i < sizeof known / sizeof *known; i++)
        if (known[i].stored == stored)
            return known[i];
    return (data_type){stored, VB_TYPE_COUNT};
}

static bool is_real(data_type t) { return t.type != VB_TYPE_COUNT && t.stored == t.real; }

static vecblas_status unsupported(const char *routine)
{
    return vecblas_private_fail(VECBLAS_STATUS_NOT_SUPPORTED, routine, "this combination of types is not supported");
}

/* What every call on vectors has. With only an x, ytype is xtype. */
typedef struct {
    vecblas_handle own;
    const char *routine;
    vb_op op;
    int64_t n;
    vb_operand x, y;
    int xtype, ytype;
} vectors;

static vecblas_status run_if(bool supported, vectors v, vb_call call)
{
    const data_type t = type_of(v.xtype);
    if (!supported || t.type == VB_TYPE_COUNT || v.ytype != v.xtype)
        return unsupported(v.routine);
    call.routine = v.routine;
    call.op = v.op;
    call.type = v.op == VB_OP_swap || v.op == VB_OP_copy ? vb_type_to_move(t.type) : t.type;
    call.n = v.n;
    call.rows = 1;
    call.stored_scalars &= t.stored != t.wide;
    return vecblas_private_call(v.own, &call);
}

#define OPERANDS(...) .operands = ((vb_operand[]){__VA_ARGS__})

static vecblas_status move(vectors v) { return run_if(true, v, (vb_call){OPERANDS(v.x, v.y)}); }

static vecblas_status find(vectors v, void *out, size_t bytes)
{
    return run_if(true, v, (vb_call){OPERANDS(v.x, {out}), .index32 = bytes == sizeof(int32_t)});
}

static vecblas_status scale(vectors v, void *alpha, int ktype, int exec)
{
    return run_if(ktype == type_of(v.xtype).wide && exec == ktype, v, (vb_call){OPERANDS({alpha}, v.x, v.y)});
}

static vecblas_status dot(vectors v, void *out, int ktype, int exec)
{
    const data_type t = type_of(v.xtype);
    v.op = is_real(t) ? VB_OP_dot : v.op;
    return run_if(ktype == t.stored && exec == t.wide, v, (vb_call){OPERANDS(v.x, v.y, {out}), .stored_scalars = true});
}

static vecblas_status nrm2(vectors v, void *out, int ktype, int exec)
{
    const data_type t = type_of(v.xtype);
    return run_if(ktype == t.real && exec == t.wide_real, v, (vb_call){OPERANDS(v.x, {out}), .stored_scalars = true});
}

static vecblas_status asum(vectors v, void *out, int ktype, int exec)
{
    const data_type t = type_of(v.xtype);
    return run_if(ktype == t.wide_real && exec == t.wide, v, (vb_call){OPERANDS(v.x, {out})});
}

/* Of a complex c, only the real part counts. */
static vecblas_status rot(vectors v, void *c, void *s, int ktype, int exec)
{
    const data_type t = type_of(v.xtype);
    v.op = ktype == t.stored ? v.op : VB_OP_rot_real;
    return run_if((ktype == t.stored || ktype == t.real) && exec == t.wide, v,
                  (vb_call){OPERANDS({c}, {s}, v.x, v.y), .stored_scalars = true});
}

static vecblas_status rotm(vectors v, void *param, int ktype, int exec)
{
    const data_type t = type_of(v.xtype);
    return run_if(is_real(t) && ktype == t.stored && exec == t.wide, v,
                  (vb_call){OPERANDS({param}, v.x, v.y), .stored_scalars = true});
}

#define X(Int) void *x, int xtype, Int incx
#define Y(Int) void *y, int ytype, Int incy
#define ON_X(op) \
    (vectors) { own, __func__, VB_OP_##op, n, {x, incx}, {NULL}, xtype, xtype }
#define ON_X_Y(op) \
    (vectors) { own, __func__, VB_OP_##op, n, {x, incx}, {y, incy}, xtype, ytype }

/* The shapes of argument list. */
#define X_Y(name, Int, op) \
    ENTRY(name, (cublas_handle handle, Int n, X(Int), Y(Int)), (handle, n, x, xtype, incx, y, ytype, incy), \
          move(ON_X_Y(op)))

#define X_INDEX(name, Int, op) \
    ENTRY(name, (cublas_handle handle, Int n, X(Int), void *out), (handle, n, x, xtype, incx, out), \
          find(ON_X(op), out, sizeof n))

#define ALPHA_X(name, Int) \
    ENTRY(name, (cublas_handle handle, Int n, void *alpha, int ktype, X(Int), int exec), \
          (handle, n, alpha, ktype, x, xtype, incx, exec), scale(ON_X(scal), alpha, ktype, exec))

#define ALPHA_X_Y(name, Int) \
    ENTRY(name, (cublas_handle handle, Int n, void *alpha, int ktype, X(Int), Y(Int), int exec), \
          (handle, n, alpha, ktype, x, xtype, incx, y, ytype, incy, exec), scale(ON_X_Y(axpy), alpha, ktype, exec))

#define X_RESULT(name, Int, op) \
    ENTRY(name, (cublas_handle handle, Int n, X(Int), void *out, int ktype, int exec), \
          (handle, n, x, xtype, incx, out, ktype, exec), op(ON_X(op), out, ktype, exec))

#define X_Y_SCALAR(name, Int, work, op) \
    ENTRY(name, (cublas_handle handle, Int n, X(Int), Y(Int), void *k, int ktype, int exec), \
          (handle, n, x, xtype, incx, y, ytype, incy, k, ktype, exec), work(ON_X_Y(op), k, ktype, exec))

#define X_Y_C_S(name, Int) \
    ENTRY(name, (cublas_handle handle, Int n, X(Int), Y(Int), void *c, void *s, int ktype, int exec), \
          (handle, n, x, xtype, incx, y, ytype, incy, c, s, ktype, exec), rot(ON_X_Y(rot), c, s, ktype, exec))

X_Y(cublasSwapEx, int, swap)
X_Y(cublasSwapEx_64, int64_t, swap)
X_Y(cublasCopyEx, int, copy)
X_Y(cublasCopyEx_64, int64_t, copy)
X_INDEX(cublasIamaxEx, int, iamax)
X_INDEX(cublasIamaxEx_64, int64_t, iamax)
X_INDEX(cublasIaminEx, int, iamin)
X_INDEX(cublasIaminEx_64, int64_t, iamin)
ALPHA_X(cublasScalEx, int)
ALPHA_X(cublasScalEx_64, int64_t)
ALPHA_X_Y(cublasAxpyEx, int)
ALPHA_X_Y(cublasAxpyEx_64, int64_t)
X_RESULT(cublasNrm2Ex, int, nrm2)
X_RESULT(cublasNrm2Ex_64, int64_t, nrm2)
X_RESULT(cublasAsumEx, int, asum)
X_RESULT(cublasAsumEx_64, int64_t, asum)
X_Y_SCALAR(cublasDotEx, int, dot, dot)
X_Y_SCALAR(cublasDotEx_64, int64_t, dot, dot)
X_Y_SCALAR(cublasDotcEx, int, dot, dotc)
X_Y_SCALAR(cublasDotcEx_64, int64_t, dot, dotc)
X_Y_SCALAR(cublasRotmEx, int, rotm, rotm)
X_Y_SCALAR(cublasRotmEx_64, int64_t, rotm, rotm)
X_Y_C_S(cublasRotEx, int)
X_Y_C_S(cublasRotEx_64, int64_t)

static bool makes_rotations(int type, int exec) { return is_real(type_of(type)) && exec == type_of(type).wide; }

ENTRY(cublasRotgEx, (cublas_handle handle, void *a, void *b, int type, void *c, void *s, int ktype, int exec),
      (handle, a, b, type, c, s, ktype, exec),
      makes_rotations(type, exec) && ktype == type
          ? vecblas_private_call(own,
                                 &(vb_call){__func__, VB_OP_rotg, type_of(type).type, OPERANDS({a}, {b}, {c}, {s})})
          : unsupported(__func__))

ENTRY(cublasRotmgEx,
      (cublas_handle handle, void *d1, int type, void *d2, int d2type, void *x1, int x1type, void *y1, int y1type,
       void *param, int ktype, int exec),
      (handle, d1, type, d2, d2type, x1, x1type, y1, y1type, param, ktype, exec),
      makes_rotations(type, exec) && d2type == type && x1type == type && y1type == type && ktype == type
          ? vecblas_private_call(own, &(vb_call){__func__, VB_OP_rotmg, type_of(type).type,
                                                 OPERANDS({d1}, {d2}, {x1}, {y1}, {param})})
          : unsupported(__func__))
