/* Cases of the sparse product: by itself, in a whole iteration of conjugate gradients, and its preparation. The rival
 * is the quicker of cuSPARSE's two algorithms, and the third contender is its repeatable one. */
#include "sparse.h"
#include "bench.h"
#include "by_hand.h"

#if HAVE_CUSPARSE
#include "cusparse_product.h"
#endif

enum { CG_VECTORS = CG_Q + 1, VERIFIED_STEPS = 3 };

/* A product is q = A p. */
typedef struct {
    char type;
    sparse_matrix host;
    vecblas_csr a;
    vecblas_csr_prepared prepared;
    vecblas_formula step; /* NULL for a product alone */
    job j;
    double one[1], zero[1]; /* of the type */
#if HAVE_CUSPARSE
    cusparse_product theirs[2];
#endif
} sparse_case;

static void upload_as(char type, void *device, const double *values, int64_t n)
{
    float *narrow = type == 's' ? host_array(n * 4) : NULL;
    for (int64_t i = 0; narrow && i < n; i++)
        narrow[i] = (float)values[i];
    to_device(device, narrow ? (const void *)narrow : values, n * real_size(type));
    free(narrow);
}

static void upload_matrix(sparse_case *s)
{
    const int64_t rows = s->host.rows, nnz = s->host.nnz, size = real_size(s->type), pitch = (rows + 63) / 64 * 64;
    void *offsets = pool(INDEX_POOL, (rows + 1) * 4), *columns = pool(1, nnz * 4), *values = pool(2, nnz * size);
    to_device(offsets, s->host.offsets, (rows + 1) * 4);
    to_device(columns, s->host.columns, nnz * 4);
    upload_as(s->type, values, s->host.values, nnz);
    MUST(vecblas_csr_view(rows, rows, nnz, offsets, columns, values, VECBLAS_INDEX_TYPE_INT32, VECBLAS_INDEX_BASE_ZERO,
                          s->type == 's' ? VECBLAS_TYPE_FLOAT : VECBLAS_TYPE_DOUBLE, &s->a));
    s->j = (job){s->type == 's', .n = rows, .k = pool(SCALAR_POOL, JOB_SCALARS * size), .stream = machine.stream};
    for (int v = 0; v < CG_VECTORS; v++)
        s->j.v[v] = pool(0, CG_VECTORS * pitch * size) + v * pitch * size;
}

static void *scalar_at(const sparse_case *s, int k) { return (char *)s->j.k + k * real_size(s->type); }

static vecblas_operand vector_of(const sparse_case *s, int v)
{
    return (vecblas_operand){s->j.v[v], s->a.type, VECBLAS_ROLE_VECTOR, 1};
}

static void call_ours(const void *context, int64_t turn)
{
    const sparse_case *s = context;
    const vecblas_operand one = {s->one, s->a.type, VECBLAS_ROLE_HOST_SCALAR};
    const vecblas_operand zero = {s->zero, s->a.type, VECBLAS_ROLE_HOST_SCALAR};
    const int64_t n = s->j.n;
    MUST(vecblas_csr_multiply(machine.handle, s->prepared, one, &s->a, n, vector_of(s, CG_P), zero, n,
                              vector_of(s, CG_Q)));
    const vecblas_operand operands[] = {vector_of(s, CG_X),
                                        vector_of(s, CG_R),
                                        vector_of(s, CG_P),
                                        vector_of(s, CG_Q),
                                        {scalar_at(s, CG_RR), s->a.type, VECBLAS_ROLE_DEVICE_SCALAR}};
    if (s->step)
        MUST(vecblas_formula_apply(machine.handle, s->step, n, 1, COUNT_OF(operands), operands));
}

#if HAVE_CUSPARSE
static int blas(const sparse_case *s, const char *name, int k, int x, int y)
{
    char typed[8];
    snprintf(typed, sizeof typed, "%c%s", s->type, name);
    const arguments a = {s->j.n, .v = {s->j.v[x], s->j.v[y]}, {1, 1}, .k = {scalar_at(s, k)}, scalar_at(s, k)};
    return routine_named(typed)->cublas(machine.cublas, &a);
}

static void call_rival(const sparse_case *s, const cusparse_product *product)
{
    MUST(call_cusparse(product));
    if (s->step)
        MUST(blas(s, "dot", CG_PQ, CG_P, CG_Q) || hand_only_cg_a(&s->j) || blas(s, "axpy", CG_A, CG_P, CG_X) ||
             blas(s, "axpy", CG_MINUS_A, CG_Q, CG_R) || blas(s, "dot", CG_NEXT, CG_R, CG_R) || hand_only_cg_b(&s->j) ||
             blas(s, "scal", CG_B, CG_P, CG_P) || blas(s, "axpy", ONE, CG_R, CG_P));
}

static void call_first(const void *context, int64_t turn)
{
    call_rival(context, ((const sparse_case *)context)->theirs);
}

static void call_second(const void *context, int64_t turn)
{
    call_rival(context, ((const sparse_case *)context)->theirs + 1);
}
#endif

/* Vectors on the host, in double, by plain loops. */
typedef struct {
    double *v[CG_VECTORS], rr;
} reference;

static void multiply_plainly(const sparse_matrix *m, const double *p, double *q)
{
    for (int32_t row = 0; row < m->rows; row++) {
        q[row] = 0;
        for (int32_t i = m->offsets[row]; i < m->offsets[row + 1]; i++)
            q[row] += m->values[i] * p[m->columns[i]];
    }
}

static double dot_plainly(int64_t n, const double *x, const double *y)
{
    double sum = 0;
    for (int64_t i = 0; i < n; i++)
        sum += x[i] * y[i];
    return sum;
}

static reference start_of_solve(int64_t n)
{
    reference h = {{host_array(n * 8), host_array(n * 8), host_array(n * 8), host_array(n * 8)}};
    for (int64_t i = 0; i < n; i++)
        h.v[CG_R][i] = h.v[CG_P][i] = data_at(0, i);
    h.rr = dot_plainly(n, h.v[CG_R], h.v[CG_R]);
    return h;
}

static void step_plainly(const sparse_matrix *m, reference *h)
{
    double *x = h->v[CG_X], *r = h->v[CG_R], *p = h->v[CG_P], *q = h->v[CG_Q];
    multiply_plainly(m, p, q);
    const double rr = h->rr, a = rr / dot_plainly(m->rows, p, q);
    for (int32_t i = 0; i < m->rows; i++) {
        x[i] += a * p[i];
        r[i] -= a * q[i];
    }
    h->rr = dot_plainly(m->rows, r, r);
    for (int32_t i = 0; i < m->rows; i++)
        p[i] = r[i] + h->rr / rr * p[i];
}

/* A row's rounding errors grow with its length. */
static void compare(const sparse_case *s, const char *name, int v, const double *wanted)
{
    const int64_t n = s->j.n;
    void *got = host_array(n * 8);
    to_host(got, s->j.v[v], n * real_size(s->type));
    for (int64_t i = 0; i < n; i++) {
        const double length = s->host.offsets[i + 1] - s->host.offsets[i];
        const double slack = (s->type == 's' ? 1e-4 : 1e-9) * sqrt(length) * (1 + fabs(wanted[i]));
        if (!(fabs((s->type == 's' ? ((float *)got)[i] : ((double *)got)[i]) - wanted[i]) <= slack))
            die("%s is WRONG in row %" PRId64, name, i);
    }
    free(got);
}

/* Each contender makes a product, or a few steps of a solve. */
static void verify_all(const sparse_case *s, const char *name, const contender *contenders, int count)
{
    const int steps = s->step ? VERIFIED_STEPS : 1, result = s->step ? CG_X : CG_Q;
    reference start = start_of_solve(s->j.n), end = start_of_solve(s->j.n);
    for (int step = 0; step < steps; step++)
        step_plainly(&s->host, &end);
    use_pointer_mode(true);
    for (const contender *c = contenders; c < contenders + count && c->call; c++) {
        for (int v = 0; v < CG_VECTORS; v++)
            upload_as(s->type, s->j.v[v], start.v[v], s->j.n);
        upload_as(s->type, s->j.k, (double[JOB_SCALARS]){[CG_RR] = start.rr, [ONE] = 1}, JOB_SCALARS);
        for (int step = 0; step < steps; step++)
            c->call(s, 0);
        compare(s, name, result, end.v[result]);
    }
    for (int v = 0; v < CG_VECTORS; v++) {
        free(start.v[v]);
        free(end.v[v]);
    }
}

static void race_products(sparse_case *s, const bench_case *c, outcome *out)
{
    const bool in_graph = c->timing == GRAPH;
    contender contenders[] = {{call_ours, true, in_graph, &out->ours}, {NULL}, {NULL}};
#if HAVE_CUSPARSE
    for (int i = 0; i < 2 && machine.gpu; i++) {
        s->theirs[i] = (cusparse_product){i ? CUSPARSE_SPMV_CSR_ALG2 : CUSPARSE_SPMV_CSR_ALG1, s->one, s->zero};
        MUST(start_cusparse(&s->theirs[i], machine.stream, &s->a, s->j.v[CG_P], s->j.v[CG_Q]));
        contenders[1 + i] = (contender){i ? call_second : call_first, true, in_graph, i ? &out->other : &out->rival};
    }
#endif
    verify_all(s, c->routine, contenders, COUNT_OF(contenders));
    race(contenders, COUNT_OF(contenders), s);
    out->rival = fmin(out->rival, out->other);
    out->other_name = "ALG2";
#if HAVE_CUSPARSE
    for (int i = 0; i < 2 && machine.gpu; i++)
        MUST(end_cusparse(&s->theirs[i]));
#endif
}

static void call_prepare(const void *context, int64_t turn)
{
    vecblas_csr_prepared prepared;
    MUST(vecblas_csr_prepare(machine.handle, &((const sparse_case *)context)->a, &prepared));
    MUST(vecblas_csr_release(machine.handle, prepared));
}

static sparse_kind kind_in(const char *routine)
{
    sparse_kind kind = 0;
    while (kind < SPARSE_KINDS - 1 && strcmp(strrchr(routine, '_') + 1, sparse_names[kind]) != 0)
        kind++;
    return kind;
}

bool run_sparse(const bench_case *c, outcome *out)
{
    const bool prepares = strstr(c->routine, "prepare");
    if (c->timing == COLD || (c->timing == GRAPH && (prepares || !machine.gpu)) || c->n < 2 || c->n > INT32_MAX / 2)
        return false;
    sparse_case s = {c->routine[0], make_sparse(kind_in(c->routine), (int32_t)c->n)};
    set_real(s.type, s.one, 0, 1);
    upload_matrix(&s);
    MUST(vecblas_csr_prepare(machine.handle, &s.a, &s.prepared));
    if (strstr(c->routine, "_cg_")) {
        char text[256];
        snprintf(text, sizeof text,
                 "%s x[], r[], p[], q[], rr; a = rr / dot(p, q); r -= a * q; next = dot(r, r);"
                 "turned = r + next / rr * p; x += a * p; p = turned; rr = next;",
                 s.type == 's' ? "float" : "double");
        MUST(vecblas_formula_create(&s.step, text));
    }
    const int64_t size = prepares ? 0 : real_size(s.type);
    out->bytes = s.a.nnz * (4 + size) + s.a.rows * (4 + size * (s.step ? 12 : 2));
    if (prepares)
        race(&(contender){call_prepare, .microseconds = &out->ours}, 1, &s);
    else
        race_products(&s, c, out);
    MUST(vecblas_formula_destroy(s.step));
    MUST(vecblas_csr_release(machine.handle, s.prepared));
    free_sparse(&s.host);
    return true;
}
