/* Formulas over batches whose members are rows, or lie side by side. They are read against the copy rate. */
#include "bench.h"
#include "verify_batches.h"

static const struct batched {
    const char *name, *text; /* which lacks its type */
    batch_kind kind;
    int operand_count;
    int vectors_moved; /* at the least */
    int shortest;      /* member whose result is well defined */
} formulas[] = {
    {"axpy", "x[], y[], a; y += a * x;", BATCH_AXPY, 3, 3, 1},
    {"standardise", "x[], y[]; mean = sum(x) / length(); y = (x - mean) / sqrt(dot(x - mean, x - mean) / length());",
     BATCH_STANDARDISE, 2, 2, 3},
    {"softmax", "x[], y[]; y = exp(x - maxval(x)); y /= sum(y);", BATCH_SOFTMAX, 2, 2, 1},
};

typedef struct {
    vecblas_formula formula;
    int64_t n, count, operand_count;
    vecblas_operand operands[3];
} batch_call;

static void call_formula(const void *context, int64_t turn)
{
    const batch_call *c = context;
    MUST(vecblas_formula_apply(machine.handle, c->formula, c->n, c->count, c->operand_count, c->operands));
}

static void verify_batch(const char *name, batch_problem p)
{
    const int64_t summed = p.kind == BATCH_AXPY ? 0 : p.count, sum_bytes = summed * (int64_t)sizeof(member_sums);
    char *memory = zeroed_pool(SUM_POOL, sum_bytes + 8);
    p.sums = (member_sums *)memory;
    p.mistakes = (int *)(memory + sum_bytes);

#if HAVE_CUDA
    if (machine.gpu)
        MUST(gpu_verify_batch(machine.stream, &p));
#endif
    if (!machine.gpu) {
        for (int64_t member = 0; member < summed; member++)
            p.sums[member] = sums_of_share(&p, member, 0, 1);
        for (int64_t at = 0; at < p.n * p.count; at++)
            check_batch_element(&p, at);
    }

    int mistakes;
    to_host(&mistakes, p.mistakes, sizeof mistakes);
    if (mistakes)
        die("%s is WRONG at n = %" PRId64 ", with %" PRId64 " members", name, p.n, p.count);
}

static void *filled(char type, int vector, int64_t reals)
{
    void *data = pool(vector, reals * real_size(type));
    fill_data(type, vector, data, reals);
    return data;
}

bool run_formula_batch(const bench_case *b, outcome *out)
{
    const struct batched *f = formulas;
    while (!strstr(b->routine, f->name))
        f++;
    if (!b->batch || b->gap || b->n < f->shortest || b->timing == COLD || (b->timing == GRAPH && !machine.gpu))
        return false;
    if (b->n > (INT64_C(1) << 40) / b->batch)
        die("%s: %" PRId64 " members of %" PRId64 " are over 2^40 elements", b->routine, b->batch, b->n);

    const char letter = *b->routine;
    const vecblas_type type = letter == 's' ? VECBLAS_TYPE_FLOAT : VECBLAS_TYPE_DOUBLE;
    const bool as_rows = strstr(b->routine, "_rows");
    const int64_t inc = as_rows ? 1 : b->batch, dist = as_rows ? b->n : 1, elements = b->n * b->batch;
    const int64_t scalars = f->kind == BATCH_AXPY ? b->batch : 0;
    const void *x = filled(letter, DATA_OF_X, elements), *y = filled(letter, DATA_OF_Y, elements);
    const void *a = scalars ? filled(letter, DATA_OF_A, scalars) : NULL;
    batch_call c = {.n = b->n,
                    .count = b->batch,
                    .operand_count = f->operand_count,
                    .operands = {{x, type, VECBLAS_ROLE_VECTOR, inc, dist},
                                 {y, type, VECBLAS_ROLE_VECTOR, inc, dist},
                                 {a, type, VECBLAS_ROLE_DEVICE_SCALAR, 0, 1}}};
    char text[256];
    snprintf(text, sizeof text, "%s %s", format_names[format_of(letter)], f->text);
    MUST(vecblas_formula_create(&c.formula, text));
    call_formula(&c, 0);
    verify_batch(b->routine, (batch_problem){f->kind, format_of(letter), b->n, b->batch, inc, dist, y});

    out->bytes = (f->vectors_moved * elements + scalars) * real_size(letter);
    out->has_mode = machine.gpu;
    race(&(contender){call_formula, true, b->timing == GRAPH, &out->ours}, 1, &c);
    MUST(vecblas_formula_destroy(c.formula));
    return true;
}
