/* A case of a vector routine, single or batched. */
#include "bench.h"

#define MAX_VECTOR_BYTES (INT64_C(5) << 30)
enum { PAGE = 4096, RESULTS_AT = 128, NARROWED_AT = 40 /* after each scalar */ };

typedef struct {
    const routine_row *r;
    arguments a;
    int64_t copies, pitch[3]; /* a cold case walks round copies of its vectors */
} setup;

static arguments arguments_for(const setup *s, int64_t turn)
{
    arguments a = s->a;
    for (int v = 0; v < 3 && s->copies > 1; v++)
        a.v[v] = a.v[v] ? (char *)a.v[v] + turn % s->copies * s->pitch[v] : NULL;
    return a;
}

static void call_ours(const void *context, int64_t turn)
{
    const setup *s = context;
    const arguments a = arguments_for(s, turn);
    must((a.batch ? s->r->batched : s->r->single)(machine.handle, &a), s->r->name);
}

static void call_with_textures(const void *context, int64_t turn)
{
    MUST(vecblas_set_load_mode(machine.handle, VECBLAS_LOAD_MODE_TEXTURE));
    call_ours(context, turn);
    MUST(vecblas_set_load_mode(machine.handle, VECBLAS_LOAD_MODE_PLAIN));
}

static void cublas_call(const routine_row *r, const arguments *a) { must(r->cublas(machine.cublas, a), "cuBLAS"); }

/* No rival has batches, so a batch is a loop of their calls. */
static void call_each_member(const setup *s, int64_t turn, void (*call)(const routine_row *, const arguments *))
{
    arguments a = arguments_for(s, turn);
    for (int k = 0; k < 2 && cublas_narrows(s->r); k++)
        a.k[k] = (char *)a.k[k] + NARROWED_AT;
    for (int64_t member = 0; member == 0 || member < a.batch; member++) {
        call(s->r, &a);
        for (int v = 0; v < traits[s->r->kind].vectors; v++)
            a.v[v] = (char *)a.v[v] + a.dist[v] * element_size(s->r->type);
        a.result = (char *)a.result + result_size(s->r);
    }
}

static void call_rival(const void *context, int64_t turn)
{
    call_each_member(context, turn, machine.gpu ? cublas_call : openblas_call);
}
static void call_loop(const void *context, int64_t turn) { call_each_member(context, turn, plain_loop); }

/* Scalars of size 1, or a rotation, so that the data stays in range however often the call is repeated. */
static void choose_scalars(const routine_row *r, value k[2], char *reals)
{
    const bool complex = parts_of(r->type) == 2 && !r->real_scalar,
               two = traits[r->kind].scalars == 2 || r->kind == ROTM;
    k[0] = two ? make(0.6F, 0) : complex ? make(0.6F, 0.8F) : make(-1.0001F, 0);
    k[1] = complex ? make(0.48F, 0.64F) : make(0.8F, 0);
    const double param[] = {-1, k[0].re, -k[1].re, k[1].re, k[0].re};
    for (int i = 0; i < 5; i++) {
        for (int s = 0; s < 2; s++) {
            const double x = r->kind == ROTM ? param[i] : i ? k[s].im : k[s].re;
            set_real(scalar_type(r->type), reals + s * RESULTS_AT / 2, i, x);
            if (cublas_narrows(r))
                set_real(r->type, reals + s * RESULTS_AT / 2 + NARROWED_AT, i, x);
        }
    }
}

static bool makes_sense(const routine_row *r, const bench_case *c)
{
    const kind_traits *kind = &traits[r->kind];
    const bool has_scalars = kind->scalars || is_reduction(r);
    const bool fetches = (r->kind <= SCAL || divides_by_scalar(r)) && !is_sixteen(r->type);
    if ((c->batch && !r->batched) || (c->textures && (!fetches || c->batch || !machine.gpu)) ||
        (c->device_scalars && !has_scalars))
        return false;
    if (c->timing == GRAPH && (!machine.gpu || (is_reduction(r) && !c->device_scalars)))
        return false;
    if (kind->vectors == 1 && (c->inc[1] != c->inc[0] || c->offset[1] != c->offset[0]))
        return false;
    const bool zero_output = (c->inc[0] == 0 && (kind->writes & 1)) || (c->inc[1] == 0 && (kind->writes & 6));
    return !(kind->positive_stride && c->inc[0] <= 0) && !(kind->distinct_output && zero_output);
}

/* cuBLAS takes 80 ns an element for an output of stride zero, and microseconds a call. */
static bool is_bearable(const routine_row *r, const bench_case *c)
{
    const unsigned fixed = (c->inc[0] == 0) | (c->inc[1] == 0) << 1;
    return c->batch <= 1000 && (!(fixed & traits[r->kind].writes) || c->n <= 1 << 22);
}

/* Lays out the vectors, and counts the bytes that a call must move. False if they would be too large. */
static bool lay_out(setup *s, const bench_case *c, outcome *out, int64_t reals[3])
{
    const kind_traits *kind = &traits[s->r->kind];
    const int64_t size = element_size(s->r->type), members = c->batch ? c->batch : 1;
    int64_t longest = PAGE;
    for (int v = 0; v < kind->vectors; v++) {
        s->a.inc[v] = c->inc[v > 0];
        const double span = (double)(c->n - 1) * (double)llabs(s->a.inc[v]) + 1 + (double)c->gap;
        if (span * (double)(members * size) > (double)MAX_VECTOR_BYTES)
            return false;
        s->a.dist[v] = (int64_t)span;
        s->pitch[v] = (s->a.dist[v] * members * size / PAGE + 1) * PAGE;
        longest = s->pitch[v] > longest ? s->pitch[v] : longest;
        out->bytes += (s->a.inc[v] ? c->n : 1) * members * size * ((kind->reads >> v & 1) + (kind->writes >> v & 1));
    }
    out->bytes += c->batch * result_size(s->r);
    s->copies = c->timing == COLD ? 6 * machine.cache_bytes / longest + 1 : 1;
    for (int v = 0; v < kind->vectors; v++) {
        s->a.v[v] = pool(v, s->copies * s->pitch[v] + c->offset[v > 0] * size) + c->offset[v > 0] * size;
        reals[v] = s->copies * s->pitch[v] / real_size(s->r->type);
    }
    return true;
}

bool run_vector_case(const routine_row *r, const bench_case *c, outcome *out)
{
    const kind_traits *kind = &traits[r->kind];
    setup s = {r, {c->n, c->batch}};
    int64_t reals[3] = {0};
    if (!makes_sense(r, c) || !lay_out(&s, c, out, reals))
        return false;
    out->vectors = kind->vectors;
    out->has_scalars = kind->scalars || is_reduction(r);

    const real_format format = format_of(r->type);
    problem p = {r->kind, {format, format, format}, parts_of(r->type), kind->writes, s.a};
    p.a.batch = c->batch ? c->batch : 1;
    const int64_t bytes = RESULTS_AT + p.a.batch * result_size(r);
    _Alignas(16) char local[RESULTS_AT + 16]; /* a single call's scalars are local variables, as in most programs */
    char *host = c->batch ? host_array(bytes) : local, *device = pool(SCALAR_POOL, bytes);
    char *scalars = c->device_scalars ? device : host;
    choose_scalars(r, p.k, host);
    to_device(device, host, RESULTS_AT);
    s.a.k[0] = scalars;
    s.a.k[1] = scalars + RESULTS_AT / 2;
    s.a.result = scalars + RESULTS_AT;
    p.a.result = device + RESULTS_AT;

    use_pointer_mode(c->device_scalars);
    for (int textures = 0; textures <= c->textures; textures++) {
        for (int v = 0; v < kind->vectors; v++)
            fill_data(r->type, v, s.a.v[v], reals[v]);
        (textures ? call_with_textures : call_ours)(&s, 0);
        if (!c->device_scalars)
            to_device(device, host, bytes);
        verify(r->name, p);
    }

    const bool graph = c->timing == GRAPH, has_loop = !machine.gpu && !is_sixteen(r->type) && c->threads == 1;
    const bool has_rival = machine.gpu ? r->cublas && is_bearable(r, c) : openblas_has(r) && c->n <= INT32_MAX;
    out->other_name = c->textures ? "texture" : "plain loop";
    const contender contenders[] = {
        {call_ours, c->device_scalars, graph, &out->ours},
        {has_rival ? call_rival : NULL, c->device_scalars, graph, &out->rival},
        {c->textures ? call_with_textures
         : has_loop  ? call_loop
                     : NULL,
         c->device_scalars, graph, &out->other},
    };
    race(contenders, COUNT_OF(contenders), &s);
    if (c->batch)
        free(host);
    return true;
}
