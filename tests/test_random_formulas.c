/* Seeded formulas, strides and sizes against the evaluator, bit for bit. */
#include "formulas.h"

enum { GUARD = 16 };

typedef struct {
    int64_t inc, start, length; /* the last two in reals, within its buffer */
    char *host, *memory;
} layout;

static void write_argument(const formula_case *c, const formula_argument *a, const double *values, const layout *l)
{
    const int64_t n = a->is_vector ? c->n : 1, components = 1 + a->is_complex;
    for (int64_t e = 0; e < n; e++)
        for (int k = 0; k < components; k++)
            write_real(a->format, l->host, l->start + place_of(e, n, l->inc) * components + k,
                       values[k * (c->n + 1) + e]);
}

static void lay_out(uint64_t *seed, const formula_case *c, int i, bool ragged, bool on_gpu_too, layout *l)
{
    const formula_argument *a = &c->arguments[i];
    const int64_t n = a->is_vector ? c->n : 1, bytes = format_bytes(a->format);
    const int64_t inc = ragged && random_in(seed, 0, 1) ? random_in(seed, -3, 3) : 1;
    l->inc = a->is_vector ? inc + !inc : random_in(seed, -9, 9);
    l->start = GUARD + (ragged ? random_in(seed, 0, 1) * random_in(seed, 0, 7) : 0);
    l->length = l->start + n * llabs(l->inc) * (1 + a->is_complex) + GUARD;
    l->host = on_host(l->length * bytes);
    for (int64_t e = 0; e < l->length; e++)
        write_real(a->format, l->host, e, 77);
    write_argument(c, a, a->first, l);
    l->memory = on_gpu_too ? on_device(l->host, l->length * bytes)
                           : memcpy(on_host(l->length * bytes), l->host, l->length * bytes);
}

/* Gives how many of its elements are finite, if it was assigned. */
static int64_t check_argument(const formula_case *c, int i, bool on_gpu_too, const layout *l)
{
    const formula_argument *a = &c->arguments[i];
    const int64_t n = a->is_vector ? c->n : 1;
    int64_t finite = 0;
    char *got = on_gpu_too ? on_host(l->length * format_bytes(a->format)) : l->memory;
    if (on_gpu_too)
        download(got, l->memory, l->length * format_bytes(a->format));
    write_argument(c, a, a->last, l);
    for (int64_t e = 0; e < n; e++)
        finite += a->is_assigned && isfinite(a->last[e]);
    for (int64_t e = 0; e < l->length; e++)
        if (!same_real(read_real(a->format, got, e), read_real(a->format, l->host, e)))
            fail_msg("v%d[%" PRId64 "] is %a, not %a, at n %" PRId64 " and stride %" PRId64 ", in\n%s", i, e - l->start,
                     read_real(a->format, got, e), read_real(a->format, l->host, e), c->n, l->inc, c->text);
    return finite;
}

/* True if it tells more than that NaN spreads. */
static bool run_case(uint64_t *seed, int64_t n, int *passes)
{
    formula_case *c = on_host(sizeof *c);
    make_formula_case(seed, n, random_in(seed, 0, 4) == 0, c);
    const bool device_scalars = random_in(seed, 0, 1), ragged = random_in(seed, 0, 1);
    layout layouts[MOST_ARGUMENTS];
    vecblas_arg args[MOST_ARGUMENTS];
    bool in_back_end[MOST_ARGUMENTS];
    for (int i = 0; i < c->count; i++) {
        const formula_argument *a = &c->arguments[i];
        in_back_end[i] = a->is_vector || (device_scalars && !a->is_host);
        if (a->same_as == i)
            lay_out(seed, c, i, ragged, in_back_end[i], &layouts[i]);
        const layout *l = &layouts[a->same_as];
        args[i] = (vecblas_arg){l->memory + l->start * format_bytes(a->format), l->inc};
    }
    ok(vecblas_set_pointer_mode(handle, device_scalars ? VECBLAS_POINTER_MODE_DEVICE : VECBLAS_POINTER_MODE_HOST));
    vecblas_formula formula;
    if (vecblas_formula_create(&formula, c->text) || vecblas_formula_run(handle, formula, n, c->count, args))
        fail_msg("%s, in\n%s", vecblas_last_error(), c->text);
    ok(vecblas_formula_destroy(formula));

    int64_t finite = 0;
    for (int i = 0; i < c->count; i++)
        finite += c->arguments[i].same_as == i ? check_argument(c, i, in_back_end[i], &layouts[i]) : 0;
    *passes = c->passes;
    release_test_memory();
    return finite > 0;
}

static void run_cases(int count, int64_t least, int64_t most)
{
    uint64_t seed = options.seed + (uint64_t)most + options.reverse;
    int telling = 0, most_passes = 0;
    for (int i = 0, passes; i < count; i++) {
        telling += run_case(&seed, random_in(&seed, least, most), &passes);
        most_passes = passes > most_passes ? passes : most_passes;
    }
    assert_true(2 * telling > count);
    assert_true(count < 1000 || most_passes >= 4);
}

static int cases(int usual) { return (int)(usual * options.calls / (options.quick ? 200000 : 20000)) + 3; }

static void short_vectors(void **state) { run_cases(cases(1000), 0, 70); }
static void vectors_of_a_few_parts(void **state) { run_cases(cases(100), 500, 20000); }

static void vectors_of_many_parts(void **state)
{
    if (options.quick)
        skip();
    run_cases(cases(2), 1 << 17, 1 << 18);
}

TEST_GROUP(random_formulas, TEST(short_vectors), TEST(vectors_of_a_few_parts), TEST(vectors_of_many_parts))
