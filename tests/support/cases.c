#include "cases.h"

#include "oracle.h"

#include <sanitizer/asan_interface.h>

enum { GUARD = 256, SCALAR_SLOT = 64, FILLER = 0xff /* a NaN, so that reading a gap spoils a result */ };

/* Offsets into an image: one block of memory that holds every operand. */
typedef struct {
    int64_t low[3], high[3], pointer[3], scalar[2], result, bytes;
} layout;

enum { BEFORE, EXPECTED, GOT, OTHER, IMAGES };
static char *image[IMAGES], *device;
static int64_t capacity;

void free_case_memory(void)
{
    for (int i = 0; i < IMAGES; i++) {
        free(image[i]);
        image[i] = NULL;
    }
    ok(vecblas_free(handle, device));
    device = NULL;
    capacity = 0;
}

void use_exact_sums(bool exact)
{
    const vecblas_sum_mode mode = exact ? VECBLAS_SUM_MODE_EXACT : VECBLAS_SUM_MODE_ORDERED;
    ok(vecblas_set_sum_mode(handle, mode));
    ok(vecblas_set_sum_mode(twin, mode));
    sums_are_exact = exact;
}

static void reserve(int64_t bytes)
{
    if (bytes <= capacity)
        return;
    free_case_memory();
    capacity = bytes + bytes / 4;
    for (int i = 0; i < IMAGES; i++)
        assert_int_equal(posix_memalign((void **)&image[i], GUARD, capacity), 0);
    ok(vecblas_malloc(handle, (void **)&device, capacity));
}

static int64_t members(const test_case *c) { return c->batch ? c->batch : 1; }
static int64_t past_guard(int64_t at) { return (at + 2 * (int64_t)GUARD - 1) / GUARD * GUARD; }

static layout lay_out(const test_case *c)
{
    const int64_t size = element_size(c->r->type);
    const int64_t nudge = (c->loose >> 3 & 1) * real_size(scalar_type(c->r->type));
    layout l = {.scalar = {nudge, SCALAR_SLOT + nudge}, .result = 2 * (int64_t)SCALAR_SLOT};
    l.result += gives_index(c->r) ? 0 : nudge;
    l.bytes = past_guard(l.result + members(c) * result_size(c->r));
    for (int v = 0; v < traits[c->r->kind].vectors; v++) {
        const int64_t across = (members(c) - 1) * llabs(c->dist[v]);
        l.low[v] = c->same_as[v] ? l.low[c->same_as[v] - 1]
                                 : l.bytes + c->offset[v] * size + (c->loose >> v & 1) * real_size(c->r->type);
        l.high[v] = l.low[v] + (c->n > 0 ? (c->n - 1) * llabs(c->inc[v]) + across + 1 : 0) * size;
        l.pointer[v] = l.low[v] + (c->dist[v] < 0 && c->n > 0 ? across * size : 0);
        l.bytes = c->same_as[v] ? l.bytes : past_guard(l.high[v]);
    }
    return l;
}

static int64_t element_at(const test_case *c, const layout *l, int v, int64_t member, int64_t i)
{
    return l->pointer[v] + (member * c->dist[v] + place_of(i, c->n, c->inc[v])) * element_size(c->r->type);
}

static arguments arguments_in(const test_case *c, const layout *l, char *vectors, char *scalars)
{
    arguments a = {c->n, c->batch, .k = {scalars + l->scalar[0], scalars + l->scalar[1]}, scalars + l->result};
    for (int v = 0; v < 3; v++) {
        a.v[v] = vectors + l->pointer[v];
        a.inc[v] = c->inc[v];
        a.dist[v] = c->dist[v];
    }
    return a;
}

static bool is_complex_division(const routine_row *r)
{
    return parts_of(r->type) == 2 && !r->real_scalar && (r->kind == DIV || r->kind == VDIV);
}

static void fill_reals(const test_case *c, uint64_t *seed, char type, char *at, int count)
{
    /* test_numbers.c covers what complex division makes of zeros and infinities. */
    const data_kind data = is_complex_division(c->r) && c->data != UNIFORM ? SPREAD : c->data;
    for (int i = 0; i < count; i++) {
        double x = random_real(seed, type, data);
        set_real(type, at, i, x == 0 && is_complex_division(c->r) ? 1 : x);
        if (isnan(x)) /* a payload */
            at[i * real_size(type)] = (char)(random_bits(seed) | (is_sixteen(type) ? 0x81 : 0));
    }
}

static void fill(const test_case *c, const layout *l, char *to)
{
    const routine_row *r = c->r;
    uint64_t seed = c->seed;
    memset(to, FILLER, l->bytes);
    for (int v = 0; v < traits[r->kind].vectors; v++)
        for (int64_t member = 0; member < (c->dist[v] ? members(c) : 1); member++)
            for (int64_t i = 0; i < (c->inc[v] || c->n < 1 ? c->n : 1); i++)
                fill_reals(c, &seed, r->type, to + element_at(c, l, v, member, i), parts_of(r->type));

    const char type = scalar_type(r->type);
    for (int s = 0; s < traits[r->kind].scalars; s++) {
        char *k = to + l->scalar[s];
        fill_reals(c, &seed, type, k, scalar_reals(r, s));
        const int64_t plain = c->data == UNIFORM ? -1 : random_in(&seed, 0, 7); /* sometimes 0 or 1 */
        for (int i = 0; i < scalar_reals(r, s) && (plain == 0 || plain == 1); i++)
            set_real(type, k, i, i == 0 ? (double)plain : 0);
        if (divides_by_scalar(r) && get_real(type, k, 0) == 0)
            set_real(type, k, 0, 3);
        if (r->kind == ROTM)
            set_real(type, k, 0, (double)random_in(&seed, -2, 1));
    }
}

static void fail_case(const test_case *c, const char *what, int64_t where)
{
    fail_msg("%s at %" PRId64 ": %s n=%" PRId64 " inc=%" PRId64 ",%" PRId64 ",%" PRId64 " offset=%d,%d,%d same_as=%d,%d"
             " batch=%" PRId64 " dist=%" PRId64 ",%" PRId64 " device_scalars=%d in_graph=%d data=%d mistake=%d loose=%u"
             " seed=%" PRIu64 " (%s)",
             what, where, c->r->name, c->n, c->inc[0], c->inc[1], c->inc[2], c->offset[0], c->offset[1], c->offset[2],
             c->same_as[1], c->same_as[2], c->batch, c->dist[0], c->dist[1], c->device_scalars, c->in_graph, c->data,
             c->mistake, c->loose, c->seed, vecblas_last_error());
}

/* `relative` is in units of epsilon times the element's size. With both tolerances zero, only NaNs may differ. */
typedef struct {
    double relative, absolute;
} tolerance;

static void excuse(char type, int parts, tolerance allowed, const char *got, char *wanted)
{
    const double max = is_single(type) ? FLT_MAX : DBL_MAX, epsilon = is_single(type) ? FLT_EPSILON : DBL_EPSILON;
    const double size = fmin(fmax(fabs(get_real(type, wanted, 0)), fabs(get_real(type, wanted, parts - 1))), max);
    const bool overflows = isinf(get_real(type, wanted, 0)) || isinf(get_real(type, wanted, parts - 1));
    for (int i = 0; i < parts; i++) {
        const double a = get_real(type, got, i), b = get_real(type, wanted, i);
        const bool near = overflows ? !isinf(b) || fabs(a) >= max
                                    : fabs(a - b) <= allowed.relative * epsilon * size + allowed.absolute;
        if ((isnan(a) && isnan(b)) || (allowed.relative > 0 && near))
            memcpy(wanted + i * real_size(type), got + i * real_size(type), real_size(type));
    }
}

/* Compares whole images. May change `wanted`. */
static void compare(const test_case *c, const layout *l, const char *what, tolerance allowed, char *wanted)
{
    const routine_row *r = c->r;
    const char *got = image[GOT];
    if (memcmp(got, wanted, l->bytes) == 0)
        return;
    const bool moves_bits = r->kind == SWAP || r->kind == COPY || (r->kind == FILL && !is_sixteen(r->type));
    for (int64_t member = 0; member < members(c) && !moves_bits; member++) {
        for (int v = 0; v < 3; v++)
            for (int64_t i = 0; i < c->n && (traits[r->kind].writes >> v & 1); i++)
                excuse(r->type, parts_of(r->type), allowed, got + element_at(c, l, v, member, i),
                       wanted + element_at(c, l, v, member, i));
        const int64_t at = l->result + member * result_size(r);
        if (is_reduction(r) && !gives_index(r))
            excuse(scalar_type(r->type), (int)(result_size(r) / real_size(scalar_type(r->type))), allowed, got + at,
                   wanted + at);
    }
    for (int64_t at = 0; at < l->bytes; at++)
        if (got[at] != wanted[at])
            fail_case(c, what, at);
}

/* Spoils the arguments as the case asks, where that is sure to be an error. True if the call must be refused. */
static bool spoil(const test_case *c, arguments *a)
{
    const kind_traits *kind = &traits[c->r->kind];
    if (c->n <= 0 || (kind->positive_stride && !c->batch && c->inc[0] <= 0))
        return false;
    const int v = kind->writes ? __builtin_ctz(kind->writes) : 0;
    const bool scalars_matter = kind->scalars > 0 && (c->data != UNIFORM || c->r->kind == ROTM);
    for (int w = 0; w < kind->vectors && c->batch && c->n > 1; w++)
        if ((kind->writes >> w & 1) && c->inc[w] == 0)
            return true;
    if (kind->distinct_output && kind->writes && c->inc[v] == 0 && c->n > 1 &&
        !(c->r->kind == AXPY_DOT && scalars_matter))
        return true;
    if (c->mistake == VALID || scalars_matter)
        return false;
    if (c->mistake == NULL_OPERAND)
        *(c->seed % 2 ? &a->v[v] : is_reduction(c->r) ? &a->result : kind->scalars ? &a->k[0] : &a->v[0]) = NULL;
    else if (c->mistake == MISALIGNED)
        a->v[v] = (char *)a->v[v] + real_size(c->r->type) / 2;
    else if (c->mistake == HUGE_STRIDE && c->n > 1)
        a->inc[v] = INT64_MAX / 2;
    else if (c->mistake == OVERLAPPING && kind->writes && kind->vectors > 1 && c->n > 1 && c->inc[v] != 0) {
        a->v[!v] = (char *)a->v[v] + llabs(c->inc[v]) * element_size(c->r->type);
        a->inc[!v] = c->inc[v];
        a->dist[!v] = c->dist[v];
    } else
        return false;
    return true;
}

static int call(const test_case *c, vecblas_handle on, const arguments *a)
{
    ok(vecblas_set_pointer_mode(on, c->device_scalars ? VECBLAS_POINTER_MODE_DEVICE : VECBLAS_POINTER_MODE_HOST));
    const caller function = c->batch ? c->r->batched : c->r->single;
#if HAVE_CUDA
    cudaStream_t stream;
    ok(vecblas_get_stream(on, &stream));
    if (c->in_graph && stream && (c->device_scalars || !is_reduction(c->r))) {
        cudaGraph_t graph;
        cudaGraphExec_t exec;
        cuda_ok(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
        const int status = function(on, a);
        cuda_ok(cudaStreamEndCapture(stream, &graph));
        cuda_ok(cudaGraphInstantiate(&exec, graph, 0));
        cuda_ok(cudaGraphDestroy(graph));
        cuda_ok(cudaGraphLaunch(exec, stream));
        cuda_ok(cudaGraphExecDestroy(exec));
        return status;
    }
#endif
    return function(on, a);
}

/* Under ASan, even reading a guard zone is then an error. */
static void poison_guards(const test_case *c, const layout *l)
{
    const int64_t from = l->result + members(c) * result_size(c->r);
    ASAN_POISON_MEMORY_REGION(device + from, l->bytes - from);
    for (int v = 0; v < traits[c->r->kind].vectors; v++)
        ASAN_UNPOISON_MEMORY_REGION(device + l->low[v], l->high[v] - l->low[v]);
}

/* The back end's memory starts as image[BEFORE]. Scalars and results in host mode lie in `after`. */
static arguments stage(const test_case *c, const layout *l, char *after)
{
    upload(device, image[BEFORE], l->bytes);
    memcpy(after, image[BEFORE], l->result + members(c) * result_size(c->r));
    return arguments_in(c, l, device, c->device_scalars ? device : after);
}

static void collect(const test_case *c, const layout *l, char *after)
{
    const int64_t from = c->device_scalars ? 0 : l->result + members(c) * result_size(c->r);
    download(after + from, device + from, l->bytes - from);
}

static void check_against_oracle(const test_case *c, const layout *l)
{
    const routine_row *r = c->r;
    const arguments a = arguments_in(c, l, memcpy(image[EXPECTED], image[BEFORE], l->bytes), image[EXPECTED]);
    for (int64_t member = 0; member < members(c); member++) {
        const true_result truth = oracle(r, &a, member);
        const int64_t at = l->result + member * result_size(r);
        if (is_reduction(r) && !result_is_right(r, c->n, truth, image[GOT] + at))
            fail_case(c, "wrong result", member);
        memcpy(image[EXPECTED] + at, image[GOT] + at, result_size(r));
    }
    const tolerance quotient = {4, 2 * (is_single(r->type) ? FLT_TRUE_MIN : DBL_TRUE_MIN)};
    compare(c, l, "differs from the plain loop", is_complex_division(r) ? quotient : (tolerance){0}, image[EXPECTED]);
}

/* For the single calls that take only such strides. The caller frees what this gives. */
static char *give_positive_stride(const test_case *c, arguments *a)
{
    const int64_t size = element_size(c->r->type), inc = a->inc[0];
    a->inc[0] = inc ? -inc : 1;
    if (!is_reduction(c->r))
        return NULL;
    char *in_order = malloc(c->n * size);
    for (int64_t i = 0; i < c->n; i++)
        memcpy(in_order + i * size, (char *)a->v[0] + place_of(i, c->n, inc) * size, size);
    a->v[0] = in_order;
    a->inc[0] = 1;
    return in_order;
}

static void check_against_twin(const test_case *c, const layout *l)
{
    const arguments whole = arguments_in(c, l, memcpy(image[OTHER], image[BEFORE], l->bytes), image[OTHER]);
    for (int64_t member = 0; member < members(c); member++) {
        arguments a = whole;
        for (int v = 0; v < 3 && c->n > 0; v++)
            a.v[v] = (char *)a.v[v] + member * a.dist[v] * element_size(c->r->type);
        a.result = (char *)a.result + member * result_size(c->r);
        char *lined_up = NULL;
        if (c->batch && c->n > 0 && traits[c->r->kind].positive_stride && a.inc[0] <= 0)
            lined_up = give_positive_stride(c, &a);
        ok(c->r->single(twin, &a));
        free(lined_up);
    }
    compare(c, l, "differs from the twin's single calls", (tolerance){0}, image[OTHER]);
}

static void check_against_cublas(const test_case *c, const layout *l)
{
#if HAVE_CUDA
    const routine_row *r = c->r;
    /* Into a y of stride zero, cuBLAS's axpy does not round as the plain loop does. */
    const bool same_bits = r->kind == SWAP || r->kind == COPY || gives_index(r) ||
                           (parts_of(r->type) == 1 && (r->kind == SCAL || (r->kind == AXPY && c->inc[1] != 0)));
    /* tests/dropin compares the 16-bit calls that are left out here. */
    const bool recurs = (r->kind == ROT || r->kind == ROTM) && (c->inc[0] == 0 || c->inc[1] == 0);
    if (!cublas || !r->cublas || c->batch || c->same_as[1] || c->loose || cublas_narrows(r) ||
        (is_sixteen(r->type) && !same_bits && !is_reduction(r)) ||
        (!same_bits && (c->data != UNIFORM || (recurs && c->n > 8))))
        return;
    const arguments a = stage(c, l, image[OTHER]);
    cuda_ok(cublasSetPointerMode(cublas, c->device_scalars ? CUBLAS_POINTER_MODE_DEVICE : CUBLAS_POINTER_MODE_HOST));
    cuda_ok(r->cublas(cublas, &a));
    cuda_ok(cudaStreamSynchronize(NULL));
    collect(c, l, image[OTHER]);
    /* cuBLAS's own sums are plain ones, and its rounding errors grow with n. */
    const double steps = is_reduction(r) || c->inc[1] == 0 || recurs ? (double)c->n + 1 : 1;
    const tolerance rounding = {8 + steps, 32 * steps * (is_single(r->type) ? FLT_EPSILON : DBL_EPSILON)};
    compare(c, l, "differs from cuBLAS", same_bits ? (tolerance){0} : rounding, image[OTHER]);
#endif
}

/* Whether a GPU would run it just as it does without --texture and --reverse. */
static bool is_unchanged_by_options(const test_case *c)
{
    const bool fetches = c->r->kind <= SCAL || divides_by_scalar(c->r);
    const bool outgrows_one_sm = is_reduction(c->r)
                                     ? !c->batch && c->inc[0] == 1 && c->n * element_size(c->r->type) > 65536
                                     : c->n * members(c) > 2048;
    return !(options.texture && fetches) && !(options.reverse && outgrows_one_sm);
}

void skip_if_no_case_ran(void)
{
    if (!cases_run)
        skip();
}

void check_case(test_case c)
{
    if ((options.only_changed && is_unchanged_by_options(&c)) ||
        (options.exact && (!is_reduction(c.r) || gives_index(c.r))))
        return;
    cases_run++;
    for (int v = 0; v < 3; v++) {
        c.inc[v] = c.same_as[v] ? c.inc[c.same_as[v] - 1] : c.inc[v];
        c.dist[v] = !c.batch ? 0 : c.same_as[v] ? c.dist[c.same_as[v] - 1] : c.dist[v];
    }
    if ((c.r->kind == AXPY_DOT || c.batch) && (c.inc[0] == 0 || c.inc[1] == 0) &&
        traits[c.r->kind].scalars) /* whether that is an error turns on alpha */
        c.data = UNIFORM;
    const layout l = lay_out(&c);
    reserve(l.bytes);
    fill(&c, &l, image[BEFORE]);

    arguments a = stage(&c, &l, image[GOT]);
    const bool must_refuse = spoil(&c, &a);
    if (!options.gpu)
        poison_guards(&c, &l);
    const int status = call(&c, handle, &a);
    if (!options.gpu)
        ASAN_UNPOISON_MEMORY_REGION(device, l.bytes);
    collect(&c, &l, image[GOT]);

    if (status != (must_refuse ? VECBLAS_STATUS_INVALID_VALUE : VECBLAS_STATUS_SUCCESS))
        fail_case(&c, "wrong status", status);
    if (must_refuse) {
        if (memcmp(image[GOT], image[BEFORE], l.bytes) != 0 || !strstr(vecblas_last_error(), c.r->name))
            fail_case(&c, "a refusal changed memory or gave no message", 0);
        return;
    }
    check_against_oracle(&c, &l);
    check_against_twin(&c, &l);
    check_against_cublas(&c, &l);
}
