/* Cases on lists of vectors, indices and scalars. Each runs on a GPU, and is verified against its rival's output. */
#include "bench.h"

#if HAVE_CUDA
#include "by_hand.h"
#include "lists.h"

enum { MOST_MEMBERS = 1024, RESTART = 30, PIVOTED_ROWS = 8192 };

/* A matrix of n rows and k columns, a vector of each length, and the scalars 1, 0 and -1. */
typedef struct {
    char type;
    int64_t n, k, size;
    bool by_rows;
    char *matrix, *y, *h, *scalars;
    char *xs[MOST_MEMBERS];
    vecblas_indices at;
    int32_t *indices; /* on the host */
    vecblas_formula normalise;
} problem_on_lists;

enum { PLUS, ZERO, MINUS, NORM, SCALARS };
static void *scalar(const problem_on_lists *p, int which) { return p->scalars + which * p->size; }

static problem_on_lists new_problem(const bench_case *c, int64_t k)
{
    const char type = c->routine[0];
    problem_on_lists p = {type, c->n, k, element_size(type), strstr(c->routine, "rows")};
    const int parts = parts_of(type);
    p.matrix = pool(0, p.n * k * p.size);
    p.y = pool(1, p.n * p.size);
    p.scalars = pool(SCALAR_POOL, (SCALARS + JOB_SCALARS + k) * p.size);
    p.h = scalar(&p, SCALARS);
    fill_data(type, 0, p.matrix, p.n * k * parts);
    fill_data(type, 1, p.y, p.n * parts);
    fill_data(type, 2, p.h, k * parts);
    double scalars[2 * SCALARS] = {0};
    set_real(type, scalars, PLUS * parts, 1);
    set_real(type, scalars, MINUS * parts, -1);
    to_device(p.scalars, scalars, SCALARS * p.size);
    for (int64_t j = 0; j < k && j < MOST_MEMBERS; j++)
        p.xs[j] = p.matrix + j * (p.by_rows ? 1 : p.n) * p.size;
    return p;
}

/* out = alpha op(matrix) in + beta out, on the first k columns. */
static cublasStatus_t gemv(const problem_on_lists *p, int64_t k, bool dots, int alpha, const void *in, int beta,
                           void *out)
{
    const cublasOperation_t op = dots == p->by_rows ? CUBLAS_OP_N : dots ? CUBLAS_OP_C : CUBLAS_OP_T;
    const int64_t rows = p->by_rows ? k : p->n, cols = p->by_rows ? p->n : k;
#define GEMV(letter) \
    cublas##letter##gemv_64(machine.cublas, op, rows, cols, scalar(p, alpha), (void *)p->matrix, \
                            p->by_rows ? p->k : p->n, in, 1, scalar(p, beta), out, 1)
    return p->type == 's' ? GEMV(S) : p->type == 'd' ? GEMV(D) : p->type == 'c' ? GEMV(C) : GEMV(Z);
}

static arguments on_columns(const problem_on_lists *p, int64_t k, void *y)
{
    return (arguments){
        p->n, k, {(void *)p->xs, y}, {p->by_rows ? p->k : 1, 1}, .k = {scalar(p, MINUS), scalar(p, PLUS)}, p->h};
}

#define CALL(name, ...) \
    static void name(const void *context, int64_t turn) \
    { \
        const problem_on_lists *p = context; \
        MUST(__VA_ARGS__); \
    }

static int mdot(const problem_on_lists *p, int64_t k, void *y)
{
    const arguments a = on_columns(p, k, y);
    return any_mdot(p->type, machine.handle, &a);
}

static int maxpy(const problem_on_lists *p, int64_t k, void *y)
{
    const arguments a = on_columns(p, k, y);
    return any_maxpy(p->type, machine.handle, &a, p->h);
}

CALL(our_dots, mdot(p, p->k, p->y))
CALL(their_dots, gemv(p, p->k, true, PLUS, p->y, ZERO, p->h))
CALL(our_axpys, maxpy(p, p->k, p->y))
CALL(their_axpys, gemv(p, p->k, false, MINUS, p->h, PLUS, p->y))

/* Both start from the same `output`, and must leave it the same but for rounding. */
static void race_verified(const bench_case *c, const problem_on_lists *p, const contender pair[2], char *output,
                          int64_t bytes, double slack)
{
    char *kept = pool(2, 2 * bytes);
    int *mistakes = (int *)pool(SUM_POOL, sizeof *mistakes), any = 0;
    to_device(mistakes, &any, sizeof any);
    use_pointer_mode(true);
    MUST(cudaMemcpyAsync(kept, output, bytes, cudaMemcpyDeviceToDevice, machine.stream));
    pair[0].call(p, 0);
    MUST(cudaMemcpyAsync(kept + bytes, output, bytes, cudaMemcpyDeviceToDevice, machine.stream) ||
         cudaMemcpyAsync(output, kept, bytes, cudaMemcpyDeviceToDevice, machine.stream));
    pair[1].call(p, 0);
    MUST(gpu_compare(machine.stream, is_single(p->type), kept + bytes, output, bytes / real_size(p->type), slack,
                     mistakes));
    to_host(&any, mistakes, sizeof any);
    if (any)
        die("%s is WRONG at n = %" PRId64, c->routine, c->n);
    race(pair, 2, p);
}

#define PAIR(c, out, own, other, field) \
    ((contender[]){{own, true, (c)->timing == GRAPH, &(out)->ours}, {other, true, (c)->timing == GRAPH, &(out)->field}})

static double slack_for(char type, int64_t terms) { return (is_single(type) ? 1e-5 : 1e-13) * sqrt((double)terms); }

static bool run_many(const bench_case *c, outcome *out)
{
    const bool dots = strstr(c->routine, "mdot"), listed = strstr(c->routine, "list");
    if (c->batch < 3 || c->batch > MOST_MEMBERS || (dots && strstr(c->routine, "rows") && parts_of(c->routine[0]) == 2))
        return false; /* gemv cannot conjugate without transposing */
    problem_on_lists p = new_problem(c, c->batch);
    if (listed) { /* two columns are made equal, so that their addresses can change places */
        char *last = p.xs[p.k - 1];
        p.xs[p.k - 1] = p.xs[p.k - 2];
        p.xs[p.k - 2] = last;
        MUST(cudaMemcpyAsync(last, p.xs[p.k - 1], p.n * p.size, cudaMemcpyDeviceToDevice, machine.stream));
    }
    out->bytes = (p.k + 2 - dots) * p.n * p.size;
    if (dots)
        race_verified(c, &p, PAIR(c, out, our_dots, their_dots, rival), p.h, p.k * p.size, 10 * slack_for(p.type, p.n));
    else
        race_verified(c, &p, PAIR(c, out, our_axpys, their_axpys, rival), p.y, p.n * p.size, slack_for(p.type, p.k));
    return true;
}

/* A cycle of classical Gram-Schmidt, and the update of the solution. Each column stands for its own matrix product. */
static void our_cycle(const void *context, int64_t turn)
{
    const problem_on_lists *p = context;
    for (int j = 0; j <= RESTART; j++) {
        MUST(j && (mdot(p, j, p->xs[j]) || maxpy(p, j, p->xs[j])));
        MUST(vecblas_formula_run(machine.handle, p->normalise, p->n, 2,
                                 (vecblas_arg[]){{p->xs[j], 1}, {scalar(p, NORM)}}));
    }
    MUST(maxpy(p, RESTART, p->y));
}

static void their_cycle(const void *context, int64_t turn)
{
    const problem_on_lists *p = context;
    for (int j = 0; j <= RESTART; j++) {
        double *w = (double *)p->xs[j];
        MUST(j && (gemv(p, j, true, PLUS, w, ZERO, p->h) || gemv(p, j, false, MINUS, p->h, PLUS, w)));
        MUST(cublasDnrm2_64(machine.cublas, p->n, w, 1, scalar(p, NORM)) ||
             hand_only_divide(&(job){false, false, p->n, {w}, scalar(p, NORM), .stream = machine.stream}));
    }
    MUST(gemv(p, RESTART, false, MINUS, p->h, PLUS, p->y));
}

static bool run_gmres(const bench_case *c, outcome *out)
{
    if (c->n <= 2 * RESTART)
        return false;
    problem_on_lists p = new_problem(c, RESTART + 1);
    MUST(vecblas_formula_create(&p.normalise, "double w[], norm; norm = nrm2(w); w /= norm;"));
    out->bytes = (RESTART * (RESTART + 8) + 5) * p.n * p.size;
    race_verified(c, &p, PAIR(c, out, our_cycle, their_cycle, rival), p.matrix, p.n * p.k * p.size, 1e-12);
    MUST(vecblas_formula_destroy(p.normalise));
    return true;
}

static void upload_indices(problem_on_lists *p, int64_t count, int64_t limit)
{
    p->at = (vecblas_indices){pool(INDEX_POOL, count * 4), count, limit};
    to_device((void *)p->at.data, p->indices, count * 4);
}

/* LU's pivots and a shuffle are the same draws: each j with one from j on. */
static int32_t drawn(int64_t j, int64_t limit)
{
    return (int32_t)(j + (int64_t)(fabs(data_at(3, j)) * 0x1p24) * 7919 % (limit - j));
}

static arguments whole_members(const problem_on_lists *p)
{
    return (arguments){p->n, 0, {p->matrix, p->y}, {1, 1}, {p->n, p->n}};
}

static int move_members(__typeof__(any_gather) *routine, const problem_on_lists *p)
{
    const arguments a = whole_members(p);
    return routine(p->type, machine.handle, &a, &p->at);
}

CALL(our_gather, move_members(any_gather, p))
CALL(our_scatter, move_members(any_scatter, p))
CALL(hand_scatter, gpu_scatter(machine.stream, p->matrix, p->y, p->at.data, p->k, p->n * p->size))
CALL(hand_gather, gpu_gather(machine.stream, p->matrix, p->y, p->at.data, p->k, p->n * p->size))

/* The rival of a scatter is a kernel that leaves a repeated index to chance, so none repeats here. */
static bool run_gather_or_scatter(const bench_case *c, outcome *out)
{
    const bool scatters = strstr(c->routine, "scatter");
    if (c->batch < 1 || c->batch > INT32_MAX || c->n * element_size(c->routine[0]) % (scatters ? 4 : 16))
        return false;
    problem_on_lists p = new_problem(c, c->batch);
    p.y = pool(1, p.n * p.k * p.size);
    p.indices = host_array(p.k * 4);
    for (int64_t j = 0; j < p.k; j++)
        p.indices[j] = (int32_t)j;
    for (int64_t j = 0; j < p.k; j++) {
        const int32_t other = drawn(j, p.k), kept = p.indices[j];
        p.indices[j] = p.indices[other];
        p.indices[other] = kept;
    }
    upload_indices(&p, p.k, p.k);
    out->bytes = 2 * p.n * p.k * p.size;
    out->other_name = "kernel";
    if (scatters)
        race_verified(c, &p, PAIR(c, out, our_scatter, hand_scatter, other), p.y, p.n * p.k * p.size, 0);
    else
        race_verified(c, &p, PAIR(c, out, our_gather, hand_gather, other), p.y, p.n * p.k * p.size, 0);
    free(p.indices);
    return true;
}

/* Here the matrix has k rows of n. */
static arguments first_row(const problem_on_lists *p)
{
    const int64_t inc = p->by_rows ? 1 : p->k;
    return (arguments){p->n, 0, {p->matrix}, {inc, inc}, {p->by_rows ? p->n : 1}};
}

static int laswp(const problem_on_lists *p)
{
    const arguments a = first_row(p);
    return any_laswp(p->type, machine.handle, &a, 0, &p->at, 1);
}

static int swaps(const problem_on_lists *p)
{
    const routine_row *swap = routine_named((char[]){p->type, 's', 'w', 'a', 'p', 0});
    arguments a = first_row(p);
    int status = 0;
    for (int64_t j = 0; j < p->at.count; j++) {
        a.v[0] = p->matrix + j * a.dist[0] * p->size;
        a.v[1] = p->matrix + p->indices[j] * a.dist[0] * p->size;
        status |= p->indices[j] == j ? 0 : swap->cublas(machine.cublas, &a);
    }
    return status;
}

CALL(our_pivots, laswp(p))
CALL(their_pivots, swaps(p))

static bool run_laswp(const bench_case *c, outcome *out)
{
    if (c->batch < 1 || c->batch > PIVOTED_ROWS)
        return false;
    problem_on_lists p = new_problem(c, PIVOTED_ROWS);
    p.indices = host_array(c->batch * 4);
    for (int64_t j = 0; j < c->batch; j++)
        p.indices[j] = drawn(j, p.k);
    upload_indices(&p, c->batch, p.k);
    out->bytes = 4 * p.n * c->batch * p.size;
    race_verified(c, &p, PAIR(c, out, our_pivots, their_pivots, rival), p.matrix, p.n * p.k * p.size, 0);
    free(p.indices);
    return true;
}

static int rank_one(const problem_on_lists *p)
{
    const arguments a = {p->n, p->k, {p->y, p->matrix}, {1, 1}, {0, p->n}, {p->h}};
    return any_each(routine_named(p->type == 's' ? "saxpy" : "daxpy"), machine.handle, &a, 1);
}

#define GER(letter) \
    cublas##letter##ger_64(machine.cublas, p->n, p->k, scalar(p, PLUS), (void *)p->y, 1, (void *)p->h, 1, \
                           (void *)p->matrix, p->n)

CALL(our_update, rank_one(p))
CALL(their_update, p->type == 's' ? GER(S) : GER(D))

static bool run_rank_one(const bench_case *c, outcome *out)
{
    if (c->batch < 1)
        return false;
    const problem_on_lists p = new_problem(c, c->batch);
    out->bytes = 2 * p.n * p.k * p.size;
    race_verified(c, &p, PAIR(c, out, our_update, their_update, rival), p.matrix, p.n * p.k * p.size,
                  slack_for(p.type, 1));
    return true;
}
#endif

bool run_on_lists(const bench_case *c, outcome *out)
{
#if HAVE_CUDA
    const char *name = c->routine;
    if (machine.gpu && c->timing != COLD)
        return (strstr(name, "gmres")                               ? run_gmres
                : strstr(name, "gather") || strstr(name, "scatter") ? run_gather_or_scatter
                : strstr(name, "laswp")                             ? run_laswp
                : strstr(name, "each")                              ? run_rank_one
                                                                    : run_many)(c, out);
#endif
    return false;
}
