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

/* Gives the operand's offset in bytes. */
static int64_t lay_out(subject *s, int i, arrangement how, int64_t n, int64_t members, vecblas_operand *x, buffer *b)
{
    const vecblas_parameter *p = &s->parameters[i];
    const bool may_be_shared = !p->is_written && how == RAGGED && random_in(&s->seed, 0, 3) == 0;
    const int64_t length = p->is_vector ? n : 1;
    const bool may_be_on_host = may_be_shared || (members == 1 && random_in(&s->seed, 0, 2) == 0);
    b->is_on_host = (s->arguments && s->arguments[i].is_host) || (!p->is_vector && may_be_on_host);
    *x = (vecblas_operand){NULL, p->type, p->is_vector ? VECBLAS_ROLE_VECTOR : VECBLAS_ROLE_DEVICE_SCALAR};
    x->role = b->is_on_host ? VECBLAS_ROLE_HOST_SCALAR : x->role;
    choose_strides(&s->seed, how, length, members, x);
    x->dist = b->is_on_host || may_be_shared ? 0 : x->dist;

    const int64_t components = components_of(p->type), before = x->dist < 0 ? (members - 1) * -x->dist : 0;
    const int64_t start = GUARD + (how == RAGGED ? random_in(&s->seed, 0, 3) : 0) + before * components;
    b->format = format_in(p->type);
    b->reals = start + (length * llabs(x->inc) + (members - 1) * llabs(x->dist) - before) * components + GUARD;
    const size_t bytes = b->reals * format_bytes(b->format);
    b->wanted = on_host(bytes);
    for (int64_t e = 0; e < b->reals; e++)
        write_datum(s, b, e);
    b->memory = b->is_on_host ? memcpy(on_host(bytes), b->wanted, bytes) : on_device(b->wanted, bytes);
    return start * format_bytes(b->format);
}

static void run_one_by_one(const subject *s, int64_t n, int64_t members, const vecblas_operand *operands,
                           char *const *firsts)
{
    vecblas_handle host;
    vecblas_sum_mode mode;
    ok(vecblas_create(&host, VECBLAS_BACKEND_HOST));
    ok(vecblas_get_sum_mode(handle, &mode));
    ok(vecblas_set_sum_mode(host, mode));
    for (int64_t member = 0; member < members; member++) {
        vecblas_arg args[MOST_OPERANDS];
        for (int i = 0; i < s->count; i++) {
            const vecblas_operand *x = &operands[i];
            const int size = components_of(x->type) * format_bytes(format_in(x->type));
            args[i] = (vecblas_arg){firsts[i] + member * x->dist * size, x->inc};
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

    static char message[256];
    for (int i = 0; i < s->count; i++) {
        const char *difference = find_difference(&buffers[i]);
        if (difference) {
            snprintf(message, sizeof message,
                     "in operand %d's memory %s, with %" PRId64 " members of %" PRId64 " in arrangement %d", i,
                     difference, members, n, how);
            return message;
        }
    }
    return NULL;
}

subject subject_of(const char *text, const formula_argument *random, uint64_t seed)
{
    subject s = {text, compiled(text), .arguments = random, seed};
    ok(vecblas_formula_parameters(s.formula, &s.count, &s.parameters));
    assert_in_range(s.count, 1, MOST_OPERANDS);
    return s;
}
