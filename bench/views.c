/* Formulas on views: stencils on the inside of a grid beside plain kernels, and blocks of a matrix beside vectors. */
#include "bench.h"
#include "by_hand.h"

#include <math.h>

enum { MOST_OPERANDS = 12, CHECKED = 2000 };

typedef struct {
    job j; /* n is a stencil's side; or the elements of a block */
    const char *name;
    vecblas_formula formula;
    int64_t dims, shape[3], count, strides[MOST_OPERANDS * 3];
    vecblas_operand operands[MOST_OPERANDS];
    int (*by_hand)(const job *j);
} contest;

static int64_t bytes_in(const contest *c) { return c->j.single ? sizeof(float) : sizeof(double); }

/* It starts so many elements into the memory. */
static void add_operand(contest *c, vecblas_role role, void *memory, int64_t start, const int64_t *strides)
{
    const vecblas_type type = c->j.single ? VECBLAS_TYPE_FLOAT : VECBLAS_TYPE_DOUBLE;
    memcpy(c->strides + c->count * c->dims, strides, c->dims * sizeof *strides);
    c->operands[c->count++] = (vecblas_operand){(char *)memory + start * bytes_in(c), type, role, 1};
}

static void call_formula(const void *context, int64_t turn)
{
    const contest *c = context;
    MUST(vecblas_formula_apply_nd(machine.handle, c->formula, c->dims, 0, c->shape, c->count, c->operands, c->strides));
}

static void call_by_hand(const void *context, int64_t turn)
{
    const contest *c = context;
    MUST(c->by_hand(&c->j));
}

static void call_on_vectors(const void *context, int64_t turn)
{
    const contest *c = context;
    MUST(vecblas_formula_apply(machine.handle, c->formula, c->j.n, 1, c->count, c->operands));
}

static double element(const contest *c, const void *memory, int64_t at)
{
    double wide;
    float narrow;
    to_host(c->j.single ? (void *)&narrow : &wide, (const char *)memory + at * bytes_in(c), bytes_in(c));
    return c->j.single ? narrow : wide;
}

static void *filled(const contest *c, int vector, int64_t elements)
{
    void *data = pool(vector, elements * bytes_in(c));
    fill_data(c->j.single ? 's' : 'd', vector, data, elements);
    return data;
}

/* The first and the last place in the view, and others that are spread over it. Gives its offset. */
static int64_t sample(const contest *c, int i)
{
    int64_t place = i * (c->shape[0] * c->shape[1] * (c->dims > 2 ? c->shape[2] : 1) - 1) / (CHECKED - 1), offset = 0;
    for (int64_t k = c->dims - 1; k >= 0; place /= c->shape[k--])
        offset += place % c->shape[k] * c->strides[k];
    return offset;
}

static void expect_near(const contest *c, double got, double wanted)
{
    if (!(fabs(got - wanted) <= 1e-5 * (1 + fabs(wanted))))
        die("%s is WRONG: %g, not %g", c->name, got, wanted);
}

/* Operand `centre` is followed by its neighbours. */
static double laplacian(const contest *c, int centre, int64_t at)
{
    double sum = 0;
    for (int i = 1; i <= 2 * c->dims; i++)
        sum += element(c, c->operands[centre + i].data, at);
    return sum - 2.0 * (double)c->dims * element(c, c->operands[centre].data, at);
}

static void check_stencil(const contest *c, void (*call)(const void *, int64_t), int64_t output_bytes)
{
    zeroed_pool(1, output_bytes);
    call(c, 0);
    for (int i = 0; i < CHECKED; i += 37) {
        const int64_t at = sample(c, i);
        if (c->dims == 3) {
            expect_near(c, element(c, c->operands[0].data, at),
                        element(c, c->operands[1].data, at) + 0.1 * laplacian(c, 1, at));
            continue;
        }
        const double u = element(c, c->operands[2].data, at), v = element(c, c->operands[7].data, at);
        expect_near(c, element(c, c->operands[0].data, at),
                    u + 0.16 * laplacian(c, 2, at) - u * v * v + 0.04 * (1 - u));
        expect_near(c, element(c, c->operands[1].data, at), v + 0.08 * laplacian(c, 7, at) + u * v * v - 0.1 * v);
    }
}

static const char *stencil_text(const char *name)
{
    if (strstr(name, "gray_scott"))
        return "float next_u[], next_v[], u[], uw[], ue[], un[], us[], v[], vw[], ve[], vn[], vs[]; r = u * v * v;"
               "next_u = u + 0.16 * (uw + ue + un + us - 4 * u) - r + 0.04 * (1 - u);"
               "next_v = v + 0.08 * (vw + ve + vn + vs - 4 * v) + r - 0.1 * v;";
    if (strstr(name, "residual"))
        return "double next[], u[], w[], e[], n[], s[], up[], down[], residual;"
               "r = w + e + n + s + up + down - 6 * u; next = u + 0.1 * r; residual = dot(r, r);";
    return "double next[], u[], w[], e[], n[], s[], up[], down[]; next = u + 0.1 * (w + e + n + s + up + down - 6 * "
           "u);";
}

/* Gray-Scott has two square fields, and heat one cube. n is the side. */
bool run_stencil(const bench_case *b, outcome *out)
{
    const bool is_square = strstr(b->routine, "gray_scott"), has_residual = strstr(b->routine, "residual");
    if (b->n < 3 || b->n > (is_square ? 1 << 15 : 1 << 10) || b->batch ||
        (machine.gpu ? b->timing == COLD : b->timing != WARM))
        return false;
    const int64_t side = b->n, all_strides[] = {side * side, side, 1}, *strides = all_strides + is_square;
    const int64_t fields = 1 + is_square, cells = strides[0] * side, inside = (is_square ? 0 : side * side) + side + 1;
    contest c = {{is_square, .n = side}, b->routine, .dims = 3 - is_square, {side - 2, side - 2, side - 2}};
    c.j = (job){is_square,
                .n = side,
                {filled(&c, 0, fields * cells), pool(1, fields * cells * bytes_in(&c))},
                pool(SCALAR_POOL, sizeof(double)),
                zeroed_pool(SUM_POOL, 64 << 10),
                machine.stream};
    for (int64_t field = 0; field < fields; field++)
        add_operand(&c, VECBLAS_ROLE_VECTOR, c.j.v[1], field * cells + inside, strides);
    for (int64_t field = 0; field < fields; field++) {
        add_operand(&c, VECBLAS_ROLE_VECTOR, c.j.v[0], field * cells + inside, strides);
        for (int64_t k = 2 * c.dims - 1; k >= 0; k--)
            add_operand(&c, VECBLAS_ROLE_VECTOR, c.j.v[0], field * cells + inside + (k % 2 ? -1 : 1) * strides[k / 2],
                        strides);
    }
    if (has_residual)
        add_operand(&c, VECBLAS_ROLE_DEVICE_SCALAR, c.j.k, 0, strides);
#if HAVE_CUDA
    c.by_hand = is_square ? hand_gray_scott : has_residual ? hand_heat_residual : hand_heat;
#endif
    MUST(vecblas_formula_create(&c.formula, stencil_text(b->routine)));
    *out = (outcome){.other_name = "by hand", .bytes = 2 * fields * cells * bytes_in(&c), .has_mode = machine.gpu};
    const contender contenders[] = {{call_formula, true, b->timing == GRAPH, &out->ours},
                                    {call_by_hand, true, b->timing == GRAPH, &out->other}};
    for (int i = 0; i <= machine.gpu; i++)
        check_stencil(&c, contenders[i].call, out->bytes / 2);
    race(contenders, 1 + machine.gpu, &c);
    MUST(vecblas_formula_destroy(c.formula));
    return true;
}

/* y = x, y += x / 2, or the norm of x, which must be that of its rows' norms. */
static void check_block(const contest *c, int64_t ld)
{
    const void *x = c->operands[0].data, *y = c->operands[1].data;
    double before[CHECKED];
    const bool is_norm = c->operands[1].role != VECBLAS_ROLE_VECTOR;
    for (int i = 0; i < CHECKED && !is_norm; i += 37)
        before[i] = element(c, y, sample(c, i));
    call_formula(c, 0);
    for (int i = 0; i < CHECKED && !is_norm; i += 37) {
        const double from = element(c, x, sample(c, i));
        expect_near(c, element(c, y, sample(c, i)), strstr(c->name, "copy") ? from : before[i] + from / 2);
    }
    if (!is_norm)
        return;
    const int64_t rows = c->shape[0], n = c->shape[1];
    void *norms = pool(1, (rows + 1) * bytes_in(c));
    use_pointer_mode(true);
    if (c->j.single)
        MUST(vecblas_snrm2_strided_batched(machine.handle, n, x, 1, ld, rows, norms) ||
             vecblas_snrm2(machine.handle, rows, norms, 1, (float *)norms + rows));
    else
        MUST(vecblas_dnrm2_strided_batched(machine.handle, n, x, 1, ld, rows, norms) ||
             vecblas_dnrm2(machine.handle, rows, norms, 1, (double *)norms + rows));
    expect_near(c, element(c, y, 0), element(c, norms, rows));
}

/* The block has `batch` rows of n, beside the same formula on as many contiguous elements. */
bool run_block(const bench_case *b, outcome *out)
{
    if (!b->batch || !b->gap || (machine.gpu ? b->timing == COLD : b->timing != WARM))
        return false;
    const bool is_norm = strstr(b->routine, "nrm2"), is_copy = strstr(b->routine, "copy");
    const int64_t strides[] = {b->n + b->gap, 1}, room = b->offset[0] + b->batch * strides[0];
    contest c = {{*b->routine == 's', .n = b->n * b->batch}, b->routine, .dims = 2, {b->batch, b->n}};
    add_operand(&c, VECBLAS_ROLE_VECTOR, filled(&c, 0, room), b->offset[0], strides);
    if (is_norm)
        add_operand(&c, VECBLAS_ROLE_DEVICE_SCALAR, pool(SCALAR_POOL, sizeof(double)), 0, strides);
    else
        add_operand(&c, VECBLAS_ROLE_VECTOR, filled(&c, 1, room), b->offset[0], strides);
    char text[64];
    snprintf(text, sizeof text, "%s x[], %s", c.j.single ? "float" : "double",
             is_norm   ? "y; y = nrm2(x);"
             : is_copy ? "y[]; y = x;"
                       : "y[]; y = fma(0.5, x, y);");
    MUST(vecblas_formula_create(&c.formula, text));
    check_block(&c, strides[0]);

    contest whole = c;
    for (int i = 0; i < 2 - is_norm; i++)
        whole.operands[i].data = (const char *)c.operands[i].data - b->offset[0] * bytes_in(&c);
    *out = (outcome){.other_name = "contiguous",
                     .bytes = (is_norm   ? 1
                               : is_copy ? 2
                                         : 3) *
                              c.j.n * bytes_in(&c),
                     .vectors = 1,
                     .has_mode = machine.gpu};
    race(&(contender){call_formula, true, b->timing == GRAPH, &out->ours}, 1, &c);
    race(&(contender){call_on_vectors, true, b->timing == GRAPH, &out->other}, 1, &whole);
    MUST(vecblas_formula_destroy(c.formula));
    return true;
}
