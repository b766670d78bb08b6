#include "beside_host.h"

enum { GUARD = 16, MOST_OPERANDS = 40 };

typedef struct {
    real_format format;
    int64_t reals;
    char *wanted, *memory; /* both start the same */
    bool is_on_host;
} buffer;

static real_format format_in(vecblas_type type)
{
    static const real_format formats[] = {FLOAT, DOUBLE, FLOAT, DOUBLE, HALF, BFLOAT16, BOOL, UINT8, INT32, INT64};
    return formats[type];
}

static int components_of(vecblas_type type)
{
    return type == VECBLAS_TYPE_COMPLEX_FLOAT || type == VECBLAS_TYPE_COMPLEX_DOUBLE ? 2 : 1;
}

static void choose_strides(uint64_t *seed, arrangement how, int64_t n, int64_t members, vecblas_operand *x)
{
    const int64_t step = how == RAGGED ? random_in(seed, 1, 2) : 1, gap = how == RAGGED ? random_in(seed, 0, 5) : 0;
    const bool is_across = how == RAGGED ? random_in(seed, 0, 1) : how == SIDE_BY_SIDE;
    x->inc = is_across ? members * step + gap : step;
    x->dist = is_across ? step : (n > 0 ? n : 1) * step + gap;
    if (how == RAGGED) {
        x->inc *= random_in(seed, 0, 3) ? 1 : -1;
        x->dist *= random_in(seed, 0, 3) ? 1 : -1;
    }
}

static double random_datum(subject *s)
{
    static const double specials[] = {0, -0.0, 1, 1, 2, -1, 3, 0x1p-24, 0x1p-140, 65504, INFINITY, -INFINITY, NAN};
    if (!s->has_special_data || random_in(&s->seed, 0, 2))
        return 2 * random_unit(&s->seed);
    const bool is_finite = random_in(&s->seed, 0, 999); /* or every sum would be NaN */
    return specials[random_in(&s->seed, 0, COUNT_OF(specials) - (is_finite ? 4 : 1))];
}

/* A bool is any byte. */
static void write_datum(subject *s, const buffer *b, int64_t e)
{
    const double x = random_datum(s);
    if (b->format == BOOL || b->format == UINT8)
        write_real(UINT8, b->wanted, e, 127 * x);
    else
        write_real(b->format, b->wanted, e,
                   b->format > BOOL ? ldexp(x, (int)random_in(&s->seed, 0, 8 * format_bytes(b->format) - 3)) : x);
}

static void fill(subject *s, buffer *b)
{
    const size_t bytes = b->reals * format_bytes(b->format);
    b->wanted = on_host(bytes);
    for (int64_t e = 0; e < b->reals; e++)
        write_datum(s, b, e);
    b->memory = b->is_on_host ? memcpy(on_host(bytes), b->wanted, bytes) : on_device(b->wanted, bytes);
}

/* Chooses where a scalar lies, and whether the members share the operand. */
static bool choose_role(subject *s, int i, bool may_share, int64_t members, vecblas_operand *x, buffer *b)
{
    const vecblas_parameter *p = &s->parameters[i];
    const bool may_be_shared = !p->is_written && may_share && random_in(&s->seed, 0, 3) == 0;
    const bool may_be_on_host = may_be_shared || (members == 1 && random_in(&s->seed, 0, 2) == 0);
    b->is_on_host = (s->arguments && s->arguments[i].is_host) || (!p->is_vector && may_be_on_host);
    b->format = format_in(p->type);
    *x = (vecblas_operand){NULL, p->type, p->is_vector ? VECBLAS_ROLE_VECTOR : VECBLAS_ROLE_DEVICE_SCALAR};
    x->role = b->is_on_host ? VECBLAS_ROLE_HOST_SCALAR : x->role;
    return b->is_on_host || may_be_shared;
}

static vecblas_handle new_host_handle(void)
{
    vecblas_handle host;
    vecblas_sum_mode mode;
    ok(vecblas_create(&host, VECBLAS_BACKEND_HOST));
    ok(vecblas_get_sum_mode(handle, &mode));
    ok(vecblas_set_sum_mode(host, mode));
    return host;
}

static int size_of(vecblas_type type) { return components_of(type) * format_bytes(format_in(type)); }

/* Gives the operand's offset in bytes. */
static int64_t lay_out(subject *s, int i, arrangement how, int64_t n, int64_t members, vecblas_operand *x, buffer *b)
{
    const vecblas_parameter *p = &s->parameters[i];
    const int64_t length = p->is_vector ? n : 1;
    const bool is_shared = choose_role(s, i, how == RAGGED, members, x, b);
    choose_strides(&s->seed, how, length, members, x);
    x->dist = is_shared ? 0 : x->dist;

    const int64_t components = components_of(p->type), before = x->dist < 0 ? (members - 1) * -x->dist : 0;
    const int64_t start = GUARD + (how == RAGGED ? random_in(&s->seed, 0, 3) : 0) + before * components;
    b->reals = start + (length * llabs(x->inc) + (members - 1) * llabs(x->dist) - before) * components + GUARD;
    fill(s, b);
    return start * format_bytes(b->format);
}

static void run_one_by_one(const subject *s, int64_t n, int64_t members, const vecblas_operand *operands,
                           char *const *firsts)
{
    vecblas_handle host = new_host_handle();
    for (int64_t member = 0; member < members; member++) {
        vecblas_arg args[MOST_OPERANDS];
        for (int i = 0; i < s->count; i++) {
            const vecblas_operand *x = &operands[i];
            args[i] = (vecblas_arg){firsts[i] + member * x->dist * size_of(x->type), x->inc};
        }
        ok(vecblas_formula_run(host, s->formula, n, s->count, args));
    }
    ok(vecblas_destroy(host));
}

static const char *find_difference(const buffer *b)
{
    static char difference[100];
    const size_t bytes = b->reals * format_bytes(b->format);
    char *got = b->is_on_host || !bytes ? b->memory : on_host(bytes);
    if (got != b->memory)
        download(got, b->memory, bytes);
    if (!bytes || memcmp(got, b->wanted, bytes) == 0)
        return NULL;
    for (int64_t e = 0; e < b->reals; e++) {
        const double is = read_real(b->format, got, e), wanted = read_real(b->format, b->wanted, e);
        if (!same_real(is, wanted)) {
            snprintf(difference, sizeof difference, "real %" PRId64 " is %a, not %a", e, is, wanted);
            return difference;
        }
    }
    return NULL;
}

static const char *first_difference(const subject *s, const buffer *buffers, int64_t n, int64_t members,
                                    const char *how)
{
    static char message[256];
    for (int i = 0; i < s->count; i++) {
        const char *difference = find_difference(&buffers[i]);
        if (difference) {
            snprintf(message, sizeof message,
                     "in operand %d's memory %s, with %" PRId64 " members of %" PRId64 " as %s", i, difference, members,
                     n, how);
            return message;
        }
    }
    return NULL;
}

const char *compare_with_host(subject *s, arrangement how, int64_t n, int64_t members)
{
    vecblas_operand operands[MOST_OPERANDS];
    buffer buffers[MOST_OPERANDS] = {{0}};
    char *firsts[MOST_OPERANDS];
    for (int i = 0; i < s->count; i++) {
        const int owner = s->arguments ? s->arguments[i].same_as : i;
        if (owner != i) {
            operands[i] = operands[owner];
            firsts[i] = firsts[owner];
            continue;
        }
        const int64_t offset = lay_out(s, i, how, n, members, &operands[i], &buffers[i]);
        operands[i].data = buffers[i].memory + offset;
        firsts[i] = buffers[i].wanted + offset;
    }
    if (vecblas_formula_apply(handle, s->formula, n, members, s->count, operands))
        fail_msg("%s, in\n%s", vecblas_last_error(), s->text);
    run_one_by_one(s, n, members, operands, firsts);
    return first_difference(s, buffers, n, members,
                            (const char *[]){"rows", "members side by side", "ragged members"}[how]);
}

view_shape random_view_shape(uint64_t *seed, int64_t most)
{
    view_shape v = {random_in(seed, 2, 5)};
    v.batch_dims = random_in(seed, 0, 1) ? 0 : random_in(seed, 0, v.dims);
    const int64_t first = random_in(seed, 0, v.dims - 1);
    for (int64_t k = 0; k < v.dims; k++) {
        int64_t *extent = &v.shape[(first + k) % v.dims];
        *extent = random_in(seed, k + 1 < v.dims ? 1 : (most + 1) / 2,
                            (int64_t)pow((double)most, 1.0 / (double)(v.dims - k)));
        most /= *extent;
    }
    return v;
}

/* As a slice of an array has them, perhaps with steps, reversed or transposed. Gives the elements that it spans. */
static int64_t choose_view_strides(uint64_t seed, const view_shape *v, int64_t first, int64_t end, bool may_broadcast,
                                   int64_t *strides)
{
    const int64_t turn = random_in(&seed, 0, 2) ? 0 : random_in(&seed, 0, MOST_VIEW_DIMS);
    const bool is_plain = random_in(&seed, 0, 1);
    int64_t span = 1;
    for (int64_t k = end - 1; k >= first; k--) {
        const int64_t axis = first + (k + turn) % (end - first);
        strides[axis] = k == end - 1 ? 1 + (!is_plain && !random_in(&seed, 0, 3)) : span + random_in(&seed, 0, 2);
        span = strides[axis] * v->shape[axis];
        strides[axis] *= is_plain || random_in(&seed, 0, 3) ? 1 : may_broadcast ? random_in(&seed, -1, 0) : -1;
    }
    return span;
}

/* From the lowest address, in elements. */
static int64_t offset_in(const view_shape *v, const int64_t *strides, int64_t place)
{
    int64_t offset = 0;
    for (int64_t k = v->dims - 1; k >= 0; place /= v->shape[k--])
        offset += place_of(place % v->shape[k], v->shape[k], strides[k]);
    return offset;
}

static void run_on_copies(const subject *s, const view_shape *v, int64_t n, int64_t members, const int64_t *strides,
                          char *const *lowest)
{
    vecblas_handle host = new_host_handle();
    vecblas_arg args[MOST_OPERANDS];
    for (int i = 0; i < s->count; i++) {
        const int owner = s->arguments ? s->arguments[i].same_as : i;
        args[i] = owner == i ? (vecblas_arg){on_host(n * size_of(s->parameters[i].type)), 1} : args[owner];
    }
    for (int64_t turn = 0; turn < 2 * members; turn++) {
        for (int i = 0; i < s->count; i++) {
            const vecblas_parameter *p = &s->parameters[i];
            const int size = size_of(p->type);
            for (int64_t e = 0; e < (p->is_vector ? n : 1) && (turn % 2 == 0 || p->is_written); e++) {
                char *in_view = lowest[i] + offset_in(v, strides + i * v->dims, turn / 2 * n + e) * size;
                char *in_copy = (char *)args[i].data + e * size;
                memcpy(turn % 2 ? in_view : in_copy, turn % 2 ? in_copy : in_view, size);
            }
        }
        if (turn % 2 == 0)
            ok(vecblas_formula_run(host, s->formula, n, s->count, args));
    }
    ok(vecblas_destroy(host));
}

/* Most vectors have the same strides, as a stencil's do. */
const char *compare_view_with_host(subject *s, view_shape v)
{
    vecblas_operand operands[MOST_OPERANDS];
    buffer buffers[MOST_OPERANDS] = {{0}};
    char *lowest[MOST_OPERANDS];
    int64_t strides[MOST_OPERANDS * MOST_VIEW_DIMS] = {0}, n = 1, members = 1;
    for (int64_t k = 0; k < v.dims; k++)
        *(k < v.batch_dims ? &members : &n) *= v.shape[k];
    const uint64_t common = random_bits(&s->seed);
    for (int i = 0; i < s->count; i++) {
        const vecblas_parameter *p = &s->parameters[i];
        const int owner = s->arguments ? s->arguments[i].same_as : i;
        if (owner != i) {
            operands[i] = operands[owner];
            lowest[i] = lowest[owner];
            memcpy(strides + i * v.dims, strides + owner * v.dims, v.dims * sizeof *strides);
            continue;
        }
        buffer *b = &buffers[i];
        const bool is_shared = choose_role(s, i, true, members, &operands[i], b);
        const uint64_t seed = random_in(&s->seed, 0, 2) ? common : random_bits(&s->seed);
        const int64_t span =
            choose_view_strides(seed, &v, is_shared ? v.batch_dims : 0, p->is_vector ? v.dims : v.batch_dims,
                                !p->is_written, strides + i * v.dims);
        const int64_t start = GUARD + random_in(&s->seed, 0, 3);
        b->reals = start + span * components_of(p->type) + GUARD;
        fill(s, b);
        operands[i].data = b->memory + start * format_bytes(b->format);
        lowest[i] = b->wanted + start * format_bytes(b->format);
    }
    if (vecblas_formula_apply_nd(handle, s->formula, v.dims, v.batch_dims, v.shape, s->count, operands, strides))
        fail_msg("%s, in\n%s", vecblas_last_error(), s->text);
    run_on_copies(s, &v, n, members, strides, lowest);
    return first_difference(s, buffers, n, members, "a view");
}

subject subject_of(const char *text, const formula_argument *random, uint64_t seed)
{
    subject s = {text, compiled(text), .arguments = random, seed};
    ok(vecblas_formula_parameters(s.formula, &s.count, &s.parameters));
    assert_in_range(s.count, 1, MOST_OPERANDS);
    return s;
}
