/* The routines. Each is a row, which becomes a call record once the arrays have given it a type. */
#include "python/binding.h"

#include "api/siblings.h"
#include "core/layout.h"
#include "map/map.h"

enum { MOST_PARAMETERS = 5 };

typedef struct {
    const char *name;
    vb_shape shape; /* VB_NONE for a vector */
    bool is_read, is_written;
    bool is_out; /* a reduction's result */
} parameter;

typedef struct {
    unsigned mask;
    const char *words;
} type_set;

typedef struct {
    const type_set *types;
    vb_op op, complex_op, real_scalar_op; /* the last is for complex vectors, where the last scalar is real */
    parameter parameters[MOST_PARAMETERS];
} routine;

#define BIT(type) (1U << VB_##type)
static const type_set wide_reals = {BIT(S) | BIT(D), "float32 or float64"};
static const type_set reals = {BIT(S) | BIT(D) | BIT(H) | BIT(BF), "float16, bfloat16, float32 or float64"};
static const type_set dots_reals = {BIT(S) | BIT(D) | BIT(H) | BIT(BF),
                                    "real floating ones; dotu and dotc take complex"};
static const type_set complexes = {BIT(C) | BIT(Z), "complex64 or complex128"};
static const type_set wide = {BIT(S) | BIT(D) | BIT(C) | BIT(Z), "float32, float64, complex64 or complex128"};
static const type_set all = {(1U << VB_TYPE_COUNT) - 1, "float16, bfloat16, float32, float64, complex64 or complex128"};

/* What the row and the arguments come to. */
typedef struct {
    const routine *row;
    vb_op op;
    vb_type type;
} choice;

static bool has_type(const vb_py_call *call, const vb_py_operand *x, const type_set *types)
{
    return types->mask >> x->array.type & 1 || vb_py_refuse_type(call, x, types->words);
}

static bool is_real(const vb_py_operand *x)
{
    return x->kind == VB_PY_ARRAY ? !vb_py_is_complex(x->array.type) : x->kind != VB_PY_COMPLEX;
}

/* The first vector gives the type. A rotation is made in the type of its first array, or else in double. */
static bool choose_type(const vb_py_call *call, choice *c)
{
    const vb_py_operand *first = NULL;
    c->type = VB_D;
    for (const vb_py_operand *x = call->operands; x < call->operands + call->count; x++) {
        if (x->kind == VB_PY_ARRAY && (!first || (x->is_vector && !first->is_vector)))
            first = x;
        if (x->kind == VB_PY_COMPLEX && (c->row->types->mask & BIT(Z)))
            c->type = VB_Z;
    }
    if (first && !has_type(call, first, c->row->types))
        return false;
    c->type = first ? (vb_type)first->array.type : c->type;
    return true;
}

static int type_for(vb_shape shape, vb_type type)
{
    if (shape == VB_INDEX)
        return VB_PY_INT64;
    if (shape == VB_NONE || (shape == VB_ELEMENT && vb_py_is_complex((int)type)))
        return (int)type;
    return vb_real_bytes(type) == sizeof(double) ? VB_D : VB_S;
}

/* convert's y has a type of its own. */
static bool choose_target(const vb_py_call *call)
{
    vb_py_operand *x = &call->operands[0], *y = &call->operands[1];
    if (!has_type(call, y, is_real(x) ? &reals : &complexes))
        return false;
    y->type = y->array.type;
    return true;
}

/* A rotation is returned, or else it is all assigned. An array's element that was meant as a number would change. */
static bool choose_rotation(const vb_py_call *call, const choice *c)
{
    vb_py_operand *first = &call->operands[0];
    for (const vb_py_operand *x = first; x < first + call->count; x++)
        if ((x->kind == VB_PY_ARRAY) != (first->kind == VB_PY_ARRAY))
            return vb_py_refuse(PyExc_TypeError, call,
                                "of %s and %s only one is an array: pass numbers, or arrays for all", first->name,
                                x->name);
    if (c->op == VB_OP_rotg && first->kind == VB_PY_ARRAY && is_real(first))
        call->operands[1].is_written = true; /* with BLAS's z */
    return true;
}

static bool choose(vb_py_call *call, choice *c)
{
    const routine *row = c->row;
    if (!choose_type(call, c))
        return false;
    c->op = vb_py_is_complex((int)c->type) ? row->complex_op : row->op;
    vb_py_operand *last_scalar = NULL;
    for (int i = 0; i < call->count; i++) {
        vb_py_operand *x = &call->operands[i];
        x->type = type_for(row->parameters[i].shape, c->type);
        last_scalar = x->is_vector ? last_scalar : x;
    }
    if (last_scalar && vb_py_is_complex((int)c->type) && row->real_scalar_op != c->op && is_real(last_scalar)) {
        c->op = row->real_scalar_op;
        last_scalar->type = type_for(VB_REAL, c->type);
    }
    if (c->op == VB_OP_convert)
        return choose_target(call);
    return !vb_has_path(c->op, VB_PATH_scalar) || choose_rotation(call, c);
}

/* One pointer mode serves all of a routine's scalars. */
static bool choose_pointer_mode(vb_py_call *call)
{
    const vb_py_operand *first = NULL;
    for (const vb_py_operand *x = call->operands; x < call->operands + call->count; x++) {
        if (x->is_vector)
            continue;
        first = first ? first : x;
        if (vb_py_is_on_gpu(x) != vb_py_is_on_gpu(first))
            return vb_py_refuse(PyExc_ValueError, call, "%s and %s must both be on the GPU, or both on the host",
                                first->name, x->name);
        call->device_scalars = vb_py_is_on_gpu(x);
    }
    return true;
}

static bool has_scalar_for_each(const vb_py_call *call)
{
    return call->members > 1 && !call->operands[0].is_vector && call->operands[0].dist;
}

/* What the library has no kernel or no answer for. */
static bool check_extent(const vb_py_call *call, const choice *c)
{
    const vb_py_operand *last = &call->operands[call->count - 1];
    if (call->counts_places && call->n == 0)
        return vb_py_refuse(PyExc_ValueError, call, "x is empty, so it has no such index");
    if (call->is_batch && vb_element_bytes(c->type) == 2)
        return vb_py_refuse(PyExc_TypeError, call, "only a Formula takes a batch of %s", vb_py_type_names[c->type]);
    if (has_scalar_for_each(call) && !vb_has_path(c->op, VB_PATH_each))
        return vb_py_refuse(PyExc_ValueError, call, "all members must have the same %s", call->operands[0].name);
    if (call->members > 1 && c->row->parameters[call->count - 1].is_out && last->dist != 1)
        return vb_py_refuse(PyExc_ValueError, call, "out must be contiguous");
    return true;
}

/* The library's order is scalars, vectors, result. */
static int rank_of(const parameter *p) { return p->is_out ? 2 : p->shape == VB_NONE; }

static vecblas_status work(vecblas_handle handle, const vb_py_call *call)
{
    const choice *c = call->details;
    const vb_py_operand *given = call->operands;
    if (c->op == VB_OP_convert)
        return vecblas_convert(handle, call->n, given[0].type, given[0].data, given[0].inc, given[1].type,
                               given[1].data, given[1].inc);

    vb_operand operands[MOST_PARAMETERS];
    int count = 0;
    for (int rank = 0; rank <= 2; rank++)
        for (int i = 0; i < call->count; i++)
            if (rank_of(&c->row->parameters[i]) == rank)
                operands[count++] = (vb_operand){given[i].data, given[i].inc, call->members > 1 ? given[i].dist : 0};
    vb_call record = {
        .routine = call->name,
        .op = c->op,
        .type = vb_ops[c->op]->moves_bits ? vb_type_to_move(c->type) : c->type,
        .n = call->n,
        .rows = call->members,
        .operands = operands,
        .is_batch = call->members != 1,
        .from_zero = true,
        .plain_strides = true,
    };
    if (!has_scalar_for_each(call))
        return vecblas_private_call(handle, &record);
    const int64_t inc = given[0].dist, to_first = vb_bytes_to_first(call->members, inc, vb_py_bytes_of(given[0].type));
    operands[0] = (vb_operand){(char *)given[0].data - to_first, inc};
    return vb_map_each(handle, &record);
}

static PyObject *call_routine(const char *name, const routine *row, PyObject *args, PyObject *kwargs)
{
    vb_py_operand operands[MOST_PARAMETERS];
    choice c = {row};
    vb_py_call call = {
        .name = name,
        .details = &c,
        .operands = operands,
        .takes_axis = vb_has_path(row->op, VB_PATH_rows) || vb_has_path(row->op, VB_PATH_reduce_rows),
        .takes_exact = vb_has_path(row->op, VB_PATH_exact),
        .counts_places = vb_ops[row->op]->result == VB_INDEX,
    };
    for (const parameter *p = row->parameters; p < row->parameters + MOST_PARAMETERS && p->name; p++) {
        operands[call.count++] = (vb_py_operand){
            .name = p->name,
            .length = p->shape == VB_FIVE_REALS ? 5 : 1,
            .is_vector = p->shape == VB_NONE,
            .is_read = p->is_read,
            .is_written = p->is_written,
            .is_returned = p->is_out,
        };
        call.most_by_place += !p->is_out;
    }
    const bool ran = vb_py_take_arguments(&call, args, kwargs) && choose(&call, &c) && vb_py_check_arguments(&call) &&
                     vb_py_lay_out(&call) && choose_pointer_mode(&call) && check_extent(&call, &c) &&
                     vb_py_run(&call, work);
    PyObject *results = ran ? vb_py_results(&call) : NULL;
    vb_py_end_call(&call);
    return results;
}

/* clang-format off */
#define READ(name, shape) {#name, shape, true, false}
#define WRITTEN(name, shape) {#name, shape, false, true}
#define UPDATED(name, shape) {#name, shape, true, true}
#define OUT(shape) {"out", shape, false, true, true}
#define VECTOR VB_NONE
#define OPS(op, complex_op, real_scalar_op) VB_OP_##op, VB_OP_##complex_op, VB_OP_##real_scalar_op
#define OP(op) OPS(op, op, op)

#define ROUTINE(name, types, ops, ...) \
    static PyObject *call_##name(PyObject *module, PyObject *args, PyObject *kwargs) \
    { \
        static const routine row = {&(types), ops, {__VA_ARGS__}}; \
        return call_routine(#name, &row, args, kwargs); \
    }

ROUTINE(swap, all, OP(swap), UPDATED(x, VECTOR), UPDATED(y, VECTOR))
ROUTINE(copy, all, OP(copy), READ(x, VECTOR), WRITTEN(y, VECTOR))
ROUTINE(convert, all, OP(convert), READ(x, VECTOR), WRITTEN(y, VECTOR))
ROUTINE(fill, all, OP(fill), READ(alpha, VB_ELEMENT), WRITTEN(x, VECTOR))
ROUTINE(scal, all, OPS(scal, scal, scal_real), READ(alpha, VB_ELEMENT), UPDATED(x, VECTOR))
ROUTINE(div, all, OPS(div, div, div_real), READ(divisor, VB_ELEMENT), UPDATED(x, VECTOR))
ROUTINE(axpy, all, OP(axpy), READ(alpha, VB_ELEMENT), READ(x, VECTOR), UPDATED(y, VECTOR))
ROUTINE(axpby, wide, OP(axpby), READ(alpha, VB_ELEMENT), READ(x, VECTOR), READ(beta, VB_ELEMENT), UPDATED(y, VECTOR))
ROUTINE(dot, dots_reals, OP(dot), READ(x, VECTOR), READ(y, VECTOR), OUT(VB_ELEMENT))
ROUTINE(dotu, all, OP(dot), READ(x, VECTOR), READ(y, VECTOR), OUT(VB_ELEMENT))
ROUTINE(dotc, all, OPS(dot, dotc, dotc), READ(x, VECTOR), READ(y, VECTOR), OUT(VB_ELEMENT))
ROUTINE(sum, wide, OP(sum), READ(x, VECTOR), OUT(VB_ELEMENT))
ROUTINE(nrm2, all, OP(nrm2), READ(x, VECTOR), OUT(VB_REAL))
ROUTINE(asum, all, OP(asum), READ(x, VECTOR), OUT(VB_REAL))
ROUTINE(iamax, all, OP(iamax), READ(x, VECTOR), OUT(VB_INDEX))
ROUTINE(iamin, all, OP(iamin), READ(x, VECTOR), OUT(VB_INDEX))
ROUTINE(rot, all, OPS(rot, rot, rot_real), UPDATED(x, VECTOR), UPDATED(y, VECTOR), READ(c, VB_REAL), READ(s, VB_ELEMENT))
ROUTINE(rotm, reals, OP(rotm), UPDATED(x, VECTOR), UPDATED(y, VECTOR), READ(param, VB_FIVE_REALS))
ROUTINE(rotg, wide, OP(rotg), UPDATED(a, VB_ELEMENT), READ(b, VB_ELEMENT), WRITTEN(c, VB_REAL), WRITTEN(s, VB_ELEMENT))
ROUTINE(rotmg, wide_reals, OP(rotmg), UPDATED(d1, VB_REAL), UPDATED(d2, VB_REAL), UPDATED(x1, VB_REAL), READ(y1, VB_REAL),
        WRITTEN(param, VB_FIVE_REALS))
/* clang-format on */

#define METHOD(name, signature, doc) \
    { \
#name, (PyCFunction)(void (*)(void))call_##name, METH_VARARGS | METH_KEYWORDS, #name signature "\n--\n\n" doc \
    }
#define SUM_OPTIONS "*, axis=None, out=None, exact=False)"

PyMethodDef vb_py_routines[] = {
    METHOD(swap, "(x, y, *, axis=None)", "Exchanges x and y."),
    METHOD(copy, "(x, y, *, axis=None)", "y = x"),
    METHOD(convert, "(x, y)", "y = x, rounded once to y's type. Both types are real, or both are complex."),
    METHOD(fill, "(alpha, x, *, axis=None)", "x = alpha"),
    METHOD(scal, "(alpha, x, *, axis=None)", "x = alpha * x"),
    METHOD(div, "(divisor, x, *, axis=None)", "x = x / divisor, by true division. A divisor of zero is refused."),
    METHOD(axpy, "(alpha, x, y, *, axis=None)", "y = alpha * x + y"),
    METHOD(axpby, "(alpha, x, beta, y)", "y = alpha * x + beta * y. A zero scalar means that its vector is not read."),
    METHOD(dot, "(x, y, " SUM_OPTIONS, "Returns the sum of x * y, for real arrays."),
    METHOD(dotu, "(x, y, " SUM_OPTIONS, "Returns the sum of x * y."),
    METHOD(dotc, "(x, y, " SUM_OPTIONS, "Returns the sum of conj(x) * y."),
    METHOD(sum, "(x, " SUM_OPTIONS, "Returns the sum of x."),
    METHOD(nrm2, "(x, " SUM_OPTIONS, "Returns the Euclidean norm of x."),
    METHOD(asum, "(x, " SUM_OPTIONS, "Returns the sum of |re x| + |im x|."),
    METHOD(iamax, "(x, *, axis=None, out=None)",
           "Returns the index, from 0, of the first largest |re x| + |im x|. It passes over NaN."),
    METHOD(iamin, "(x, *, axis=None, out=None)",
           "Returns the index, from 0, of the first smallest |re x| + |im x|. It passes over NaN."),
    METHOD(rot, "(x, y, c, s)", "x, y = c * x + s * y, c * y - conj(s) * x"),
    METHOD(rotm, "(x, y, param)",
           "Applies the modified rotation that rotmg gave. param is (flag, h11, h21, h12, h22)."),
    METHOD(rotg, "(a, b, c=None, s=None)",
           "Returns (r, c, s) of the rotation that takes the numbers (a, b) to (r, 0).\n\n"
           "Given four arrays of one element, it assigns them instead, as in BLAS."),
    METHOD(rotmg, "(d1, d2, x1, y1, param=None)",
           "Returns (d1, d2, x1, param) of the modified rotation that zeroes the second part of\n"
           "(sqrt(d1) * x1, sqrt(d2) * y1).\n\nGiven five arrays, it assigns them instead, as in BLAS."),
    {NULL},
};
