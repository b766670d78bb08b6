/* Cases from solvers: the vector work of one conjugate-gradient step in double, and making a rotation. */
#include "bench.h"

/* g is the gradient A x - b, d the direction, and q stands for A d. */
enum { X, G, D, Q, CG_VECTORS };
enum { GG, GG_NEXT, DQ, ALPHA, BETA, MINUS_ONE, CG_SCALARS };

typedef struct {
    int64_t n;
    double *v[CG_VECTORS], *device;
    vecblas_formula formula;
} cg;

typedef struct {
    void *handle;
    caller dot, axpy, scal;
} library;

static library ours, theirs;

/* The calls that BLAS offers. Scalars on the host are worked out there; on the device that is left out. */
static void classic_step(const cg *s, const library *lib, bool on_device)
{
    double host[CG_SCALARS] = {[GG] = 1, [MINUS_ONE] = -1}, *k = on_device ? s->device : host;
    double *const *v = s->v;
    MUST(lib->dot(lib->handle, &(arguments){s->n, .v = {v[D], v[Q]}, {1, 1}, .result = k + DQ}));
    host[ALPHA] = host[GG] / host[DQ];
    MUST(lib->axpy(lib->handle, &(arguments){s->n, .v = {v[D], v[X]}, {1, 1}, .k = {k + ALPHA}}));
    MUST(lib->axpy(lib->handle, &(arguments){s->n, .v = {v[Q], v[G]}, {1, 1}, .k = {k + ALPHA}}));
    MUST(lib->dot(lib->handle, &(arguments){s->n, .v = {v[G], v[G]}, {1, 1}, .result = k + GG_NEXT}));
    host[BETA] = host[GG_NEXT] / host[GG];
    MUST(lib->scal(lib->handle, &(arguments){s->n, .v = {v[D]}, {1}, .k = {k + BETA}}));
    MUST(lib->axpy(lib->handle, &(arguments){s->n, .v = {v[G], v[D]}, {1, 1}, .k = {k + MINUS_ONE}}));
}

static void call_classic(const void *context, int64_t turn) { classic_step(context, &ours, false); }
static void call_cublas(const void *context, int64_t turn) { classic_step(context, &theirs, false); }
static void call_cublas_on_device(const void *context, int64_t turn) { classic_step(context, &theirs, true); }

static void call_fused(const void *context, int64_t turn)
{
    const cg *s = context;
    vecblas_handle h = machine.handle;
    double *k = s->device;
    MUST(vecblas_ddot(h, s->n, s->v[D], 1, s->v[Q], 1, k + DQ));
    MUST(vecblas_dvdiv(h, 1, k + GG, 1, k + DQ, 1, k + ALPHA, 1));
    MUST(vecblas_daxpy(h, s->n, k + ALPHA, s->v[D], 1, s->v[X], 1));
    MUST(vecblas_daxpy_dot(h, s->n, k + ALPHA, s->v[Q], 1, s->v[G], 1, s->v[G], 1, k + GG_NEXT));
    MUST(vecblas_dvdiv(h, 1, k + GG_NEXT, 1, k + GG, 1, k + BETA, 1));
    MUST(vecblas_daxpby(h, s->n, k + MINUS_ONE, s->v[G], 1, k + BETA, s->v[D], 1));
}

static void verify_step(const cg *s, const char *name)
{
    long double dq = 0, gg = 0;
    for (int64_t i = 0; i < s->n; i++)
        dq += data_at(D, i) * data_at(Q, i);
    const double alpha = (double)(1 / dq);
    for (int64_t i = 0; i < s->n; i++)
        gg += (data_at(G, i) + alpha * data_at(Q, i)) * (data_at(G, i) + alpha * data_at(Q, i));

    double *got = host_array(s->n * 8);
    for (int v = X; v <= D; v++) {
        to_host(got, s->v[v], s->n * 8);
        for (int64_t i = 0; i < s->n; i++) {
            const double g = data_at(G, i) + alpha * data_at(Q, i), d = data_at(D, i);
            const double wanted = v == X ? data_at(X, i) + alpha * d : v == G ? g : (double)gg * d - g;
            if (!(fabs(got[i] - wanted) <= 1e-9 * (1 + fabs(wanted))))
                die("%s is WRONG at element %" PRId64 " of vector %d", name, i, v);
        }
    }
    free(got);
}

static cg new_problem(int64_t n)
{
    const int64_t pitch = (n + 31) / 32 * 32;
    cg s = {n, .device = (double *)pool(SCALAR_POOL, CG_SCALARS * sizeof(double))};
    to_device(s.device, (double[CG_SCALARS]){[GG] = 1, [MINUS_ONE] = -1}, CG_SCALARS * sizeof(double));
    for (int v = 0; v < CG_VECTORS; v++) {
        s.v[v] = (double *)pool(0, CG_VECTORS * pitch * 8) + v * pitch;
        fill_data('d', v, s.v[v], n);
    }
    return s;
}

bool run_cg_step(const bench_case *c, outcome *out)
{
    const bool fused = strstr(c->routine, "fused");
    if (c->timing != (fused ? GRAPH : WARM) || (fused && !machine.gpu))
        return false;
    const routine_row *dot = routine_named("ddot"), *axpy = routine_named("daxpy"), *scal = routine_named("dscal");
    ours = (library){machine.handle, dot->single, axpy->single, scal->single};
    theirs = (library){machine.cublas, dot->cublas, axpy->cublas, scal->cublas};
    const cg s = new_problem(c->n);
    contender contenders[] = {{fused ? call_fused : call_classic, fused, fused, &out->ours}, {NULL}};
    use_pointer_mode(fused);
    contenders[0].call(&s, 0);
    verify_step(&s, c->routine);

    if (machine.gpu)
        contenders[1] = (contender){fused ? call_cublas_on_device : call_cublas, fused, fused, &out->rival};
    out->bytes = c->n * 8 * (fused ? 11 : 14);
    race(contenders, COUNT_OF(contenders), &s);
    return true;
}

static void call_formula(const void *context, int64_t turn)
{
    const cg *s = context;
    MUST(vecblas_formula_run(machine.handle, s->formula, s->n, CG_VECTORS,
                             (vecblas_arg[]){{s->v[X], 1}, {s->v[G], 1}, {s->v[D], 1}, {s->v[Q], 1}}));
}

#define THROUGH_OPENBLAS(name) \
    static int openblas_##name(void *handle, const arguments *a) \
    { \
        openblas_call(routine_named(#name), a); \
        return 0; \
    }
THROUGH_OPENBLAS(ddot)
THROUGH_OPENBLAS(daxpy)
THROUGH_OPENBLAS(dscal)

static void call_openblas(const void *context, int64_t turn)
{
    classic_step(context, &(library){NULL, openblas_ddot, openblas_daxpy, openblas_dscal}, false);
}

/* The same step on the host, as a formula. */
bool run_cg_formula(const bench_case *c, outcome *out)
{
    if (machine.gpu)
        return false;
    cg s = new_problem(c->n);
    MUST(vecblas_formula_create(&s.formula, "double x[], g[], d[], q[]; alpha = 1 / dot(d, q); g += alpha * q;"
                                            "turned = dot(g, g) * d - g; x += alpha * d; d = turned;"));
    call_formula(&s, 0);
    verify_step(&s, c->routine);
    out->bytes = c->n * 8 * 10;
    const contender contenders[] = {{call_formula, .microseconds = &out->ours},
                                    {HAVE_OPENBLAS ? call_openblas : NULL, .microseconds = &out->rival}};
    race(contenders, COUNT_OF(contenders), &s);
    MUST(vecblas_formula_destroy(s.formula));
    return true;
}

/* rotg's four scalars, or rotmg's four and its param. The calls keep them in range. */
typedef struct {
    double *k;
    bool modified;
} rotation;

static void call_rotg(const void *context, int64_t turn)
{
    const rotation *r = context;
    double *k = r->k;
    MUST(r->modified ? vecblas_drotmg(machine.handle, k, k + 1, k + 2, k + 3, k + 4)
                     : vecblas_drotg(machine.handle, k, k + 1, k + 2, k + 3));
}

#if HAVE_CUDA
static void call_cublas_rotg(const void *context, int64_t turn)
{
    const rotation *r = context;
    double *k = r->k;
    MUST(r->modified ? cublasDrotmg(machine.cublas, k, k + 1, k + 2, k + 3, k + 4)
                     : cublasDrotg(machine.cublas, k, k + 1, k + 2, k + 3));
}
#endif

bool run_rotg(const bench_case *c, outcome *out)
{
    const bool graph = c->timing == GRAPH;
    if (graph && (!c->device_scalars || !machine.gpu))
        return false;
    double host[9] = {4, 3, 2, 1}, *device = (double *)pool(SCALAR_POOL, sizeof host);
    const rotation r = {c->device_scalars ? device : host, strstr(c->routine, "rotmg")};
    to_device(device, host, sizeof host);
    use_pointer_mode(c->device_scalars);
    call_rotg(&r, 0);
    if (c->device_scalars)
        to_host(host, device, sizeof host);
    if (fabs(r.modified ? host[0] * host[2] * host[2] - 19 : host[0] * host[2] - 4) > 1e-13)
        die("%s is WRONG", c->routine);

    contender contenders[] = {{call_rotg, c->device_scalars, graph, &out->ours}, {NULL}};
#if HAVE_CUDA
    contenders[1] = (contender){machine.gpu ? call_cublas_rotg : NULL, c->device_scalars, graph, &out->rival};
#endif
    out->has_scalars = true;
    race(contenders, COUNT_OF(contenders), &r);
    return true;
}
