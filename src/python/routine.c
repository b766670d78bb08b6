#include "python/routine.h"

#include "api/siblings.h"
#include "core/layout.h"
#include "map/map.h"

/* What the row and the arguments come to. */
typedef struct {
    const vb_py_routine *row;
    vb_op op;
    vb_type type;
} choice;

static bool has_type(const vb_py_call *call, const vb_py_operand *x, const vb_py_types *types)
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
        if (x->kind == VB_PY_COMPLEX && (c->row->types->mask >> VB_Z & 1))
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
        return VECBLAS_TYPE_INT64;
    if (shape == VB_NONE || (shape == VB_ELEMENT && vb_py_is_complex((int)type)))
        return (int)type;
    return vb_real_bytes(type) == sizeof(double) ? VB_D : VB_S;
}

/* convert's y has a type of its own. */
static bool choose_target(const vb_py_call *call)
{
    vb_py_operand *x = &call->operands[0], *y = &call->operands[1];
    if (!has_type(call, y, is_real(x) ? &vb_py_reals : &vb_py_complexes))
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
    const vb_py_routine *row = c->row;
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
    call->operands[0].is_stored = c->op == VB_OP_fill;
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

static bool check_extent(const vb_py_call *call)
{
    return !call->counts_places || call->n > 0 ||
           vb_py_refuse(PyExc_ValueError, call, "x is empty, so it has no such index");
}

/* The library's order is scalars, vectors, result. */
static int group_of(const vb_py_parameter *p) { return p->is_out ? 2 : p->shape == VB_NONE; }

static vecblas_status work(vecblas_handle handle, const vb_py_call *call)
{
    const choice *c = call->details;
    const vb_py_operand *given = call->operands;
    if (c->op == VB_OP_convert)
        return vecblas_convert(handle, call->n, given[0].type, given[0].data, given[0].inc, given[1].type,
                               given[1].data, given[1].inc);

    vb_operand operands[VB_PY_MOST_PARAMETERS];
    int count = 0;
    for (int group = 0; group <= 2; group++)
        for (int i = 0; i < call->count; i++)
            if (group_of(&c->row->parameters[i]) == group)
                operands[count++] = (vb_operand){given[i].data, given[i].inc, call->members > 1 ? given[i].dist : 0};
    vb_call record = {
        .routine = call->name,
        .op = c->op,
        .type = vb_ops[c->op]->moves_bits ? vb_type_to_move(c->type) : c->type,
        .n = call->n,
        .rows = call->members,
        .operands = operands,
        .is_batch = call->members != 1,
        .takes_zero = given[0].kind == VB_PY_ARRAY,
        .from_zero = true,
        .plain_strides = true,
    };
    if (!has_scalar_for_each(call))
        return vecblas_private_call(handle, &record);
    const int64_t inc = given[0].dist, to_first = vb_bytes_to_first(call->members, inc, vb_bytes_of(given[0].type));
    operands[0] = (vb_operand){(char *)given[0].data - to_first, inc};
    return vb_map_each(handle, &record);
}

static bool has_gapped_results(const vb_py_call *call, const choice *c)
{
    const vb_py_operand *last = &call->operands[call->count - 1];
    return call->members > 1 && c->row->parameters[call->count - 1].is_out && (last->is_view || last->dist != 1);
}

/* A formula adds complex and 16-bit terms in another order than a routine does, so those sums keep to their kernels. */
static bool run_on_copies(vb_py_call *call, const choice *c)
{
    if (call->is_batch && vb_element_bytes(c->type) == 2)
        return vb_py_refuse(PyExc_TypeError, call, "only a Formula sums a batch of %s", vb_py_type_names[c->type]);
    if (has_gapped_results(call, c))
        return vb_py_refuse(PyExc_ValueError, call, "out must be contiguous");
    return vb_py_copy_views(call) && vb_py_run(call, work);
}

static bool run(vb_py_call *call, const choice *c)
{
    const bool has_kernel = !vb_py_has_views(call) && !has_gapped_results(call, c) &&
                            !(call->is_batch && vb_element_bytes(c->type) == 2) &&
                            !(has_scalar_for_each(call) && !vb_has_path(c->op, VB_PATH_each));
    if (has_kernel)
        return vb_py_run(call, work);
    if (call->takes_exact && c->type != VB_S && c->type != VB_D)
        return run_on_copies(call, c);
    return vb_py_run_as_formula(call);
}

PyObject *vb_py_call_routine(const char *name, const vb_py_routine *row, PyObject *args, PyObject *kwargs)
{
    vb_py_operand operands[VB_PY_MOST_PARAMETERS];
    choice c = {row};
    vb_py_call call = {
        .name = name,
        .details = &c,
        .operands = operands,
        .takes_axis = vb_has_path(row->op, VB_PATH_rows) || vb_has_path(row->op, VB_PATH_reduce_rows),
        .takes_exact = vb_has_path(row->op, VB_PATH_exact),
        .counts_places = vb_ops[row->op]->result == VB_INDEX,
    };
    for (const vb_py_parameter *p = row->parameters; p < row->parameters + VB_PY_MOST_PARAMETERS && p->name; p++) {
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
                     vb_py_lay_out(&call) && choose_pointer_mode(&call) && check_extent(&call) && run(&call, &c);
    PyObject *results = ran ? vb_py_results(&call) : NULL;
    vb_py_end_call(&call);
    return results;
}
