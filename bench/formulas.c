/* Solvers' steps as formulas, beside kernels written for them and beside cuBLAS; and a formula of the user's own. */
#include "formula/formula.h"

#include "bench.h"
#include "by_hand.h"

const char *own_formula;

enum { SCRATCH = 64 << 10 }; /* of a job */

static char type_of(const job *j) { return (j->is_complex ? "zc" : "ds")[j->single]; }

#if HAVE_CUDA
#define ON_GPU(function) function

/* cuBLAS's calls on a job's vectors and scalars. */
static int blas(const job *j, const char *name, int k, int x, int y)
{
    static const routine_row *known[2][2][128]; /* by the first letter, which tells these names apart */
    const routine_row **r = &known[j->is_complex][j->single][(int)name[0]];
    char full[16];
    if (!*r) {
        snprintf(full, sizeof full, "%c%s", type_of(j), name);
        *r = routine_named(full);
    }
    void *scalar = (char *)j->k + k * element_size(type_of(j));
    return (*r)->cublas(machine.cublas,
                        &(arguments){j->n, .v = {j->v[x], j->v[y]}, {1, 1}, .k = {scalar}, .result = scalar});
}

static int blas_axpy(const job *j) { return blas(j, "axpy", 0, 0, 1); }

static int blas_gradient(const job *j)
{
    return blas(j, "copy", 0, GRADIENT_X, GRADIENT_T) || blas(j, "axpy", GRADIENT_STEP, GRADIENT_G, GRADIENT_X) ||
           hand_only_clamp(j) || blas(j, "axpy", MINUS_ONE, GRADIENT_X, GRADIENT_T) ||
           blas(j, "nrm2", GRADIENT_MOVED, GRADIENT_T, 0) || blas(j, "nrm2", GRADIENT_SLOPE, GRADIENT_G, 0);
}

static int blas_only_dots(const job *j)
{
    return hand_only_gradient_elements(j) || blas(j, "dot", GRADIENT_MOVED, GRADIENT_T, GRADIENT_T) ||
           blas(j, "dot", GRADIENT_SLOPE, GRADIENT_G, GRADIENT_G) || hand_only_roots(j);
}

static int blas_cg(const job *j)
{
    return blas(j, "dot", CG_PQ, CG_P, CG_Q) || hand_only_cg_a(j) || blas(j, "axpy", CG_A, CG_P, CG_X) ||
           blas(j, "axpy", CG_MINUS_A, CG_Q, CG_R) || blas(j, "dot", CG_NEXT, CG_R, CG_R) || hand_only_cg_b(j) ||
           blas(j, "scal", CG_B, CG_P, 0) || blas(j, "axpy", ONE, CG_R, CG_P);
}

static int blas_cocg(const job *j)
{
    return blas(j, "dotu", CG_PQ, CG_P, CG_Q) || hand_only_cocg_a(j) || blas(j, "axpy", CG_A, CG_P, CG_X) ||
           blas(j, "axpy", CG_MINUS_A, CG_Q, CG_R) || blas(j, "dotu", CG_NEXT, CG_R, CG_R) || hand_only_cocg_b(j) ||
           blas(j, "scal", CG_B, CG_P, 0) || blas(j, "axpy", ONE, CG_R, CG_P);
}

static int blas_bicgstab(const job *j)
{
    return blas(j, "dot", BI_DOT, BI_R0, BI_V) || hand_only_alpha(j) || blas(j, "axpy", BI_MINUS, BI_V, BI_R) ||
           blas(j, "dot", BI_DOT, BI_T, BI_R) || blas(j, "dot", BI_OTHER_DOT, BI_T, BI_T) || hand_only_omega(j) ||
           blas(j, "axpy", BI_ALPHA, BI_P, BI_X) || blas(j, "axpy", BI_OMEGA, BI_R, BI_X) ||
           blas(j, "axpy", BI_MINUS, BI_T, BI_R) || blas(j, "dot", BI_DOT, BI_R0, BI_R) ||
           blas(j, "dot", BI_OTHER_DOT, BI_R, BI_R) || hand_only_beta(j) || blas(j, "axpy", BI_MINUS, BI_V, BI_P) ||
           blas(j, "scal", BI_BETA, BI_P, 0) || blas(j, "axpy", ONE, BI_R, BI_P);
}
#else
#define ON_GPU(function) NULL
#endif

#define GRADIENT(norms) \
    "x[], g[], step, low, high, moved, slope", \
        {"next = min(max(x + step * g, low), high); d = next - x; " norms " x = next;"}, \
    { \
        -0.01, -0.9, 0.9 \
    }

#define CG(dot) \
    "x[], r[], p[], q[], rr", \
    { \
        "pq = " dot "(p, q);\n a = pq != 0 ? rr / pq : 0;\n r -= a * q;\n next = " dot "(r, r);\n" \
        "b = rr != 0 ? next / rr : 0;\n turned = r + b * p;\n x += a * p;\n p = turned;\n rr = next;" \
    }

/* The host's rival. */
#define LOOP_OVER(name) \
    static void loop_over_##name(const job *j) \
    { \
        for (int64_t i = 0; i < j->n && j->single; i++) \
            ((float *)j->v[1])[i] = name##f(((const float *)j->v[0])[i]); \
        for (int64_t i = 0; i < j->n && !j->single; i++) \
            ((double *)j->v[1])[i] = name(((const double *)j->v[0])[i]); \
    }
LOOP_OVER(exp)
LOOP_OVER(log)
LOOP_OVER(sin)

#define CALL(name, operands) \
#name, "x[], y[], a", {"y = " #name operands ";" }, {1.7 }, ON_GPU(hand_##name), .positive = 1

/* A matrix product would come between two formulas of a step. A vector that stands for one is given. */
static const struct step {
    const char *name, *declarations, *formulas[2];
    double scalars[JOB_SCALARS];
    int (*by_hand)(const job *j), (*with_cublas)(const job *j);
    int degree;        /* of a polynomial p in x, which comes before the first formula */
    unsigned positive; /* a set of vectors */
    void (*with_libm)(const job *j);
} steps[] = {
    {"axpy", "x[], y[], a", {"y += a * x;"}, {0.01}, ON_GPU(hand_axpy), ON_GPU(blas_axpy)},
    {"two_axpys",
     "x[], r[], p[], q[], a, rr",
     {"x += a * p; r -= a * q; rr = dot(r, r);"},
     {0.01},
     ON_GPU(hand_two_axpys)},
    {"clamp",
     "x[], y[], g[], step, low, high, momentum",
     {"next = min(max(y - step * g, low), high); y = next + momentum * (next - x); x = next;"},
     {0.01, -0.9, 0.9, 0.8},
     ON_GPU(hand_clamp)},
    {"adam",
     "w[], m[], v[], g[], rate, b1, b2, epsilon",
     {"m = b1 * m + (1 - b1) * g; v = b2 * v + (1 - b2) * g * g; w -= rate * m / (sqrt(v) + epsilon);"},
     {0.001, 0.9, 0.999, 1e-8},
     ON_GPU(hand_adam),
     .positive = 1 << 2},
    {"horner",
     "x[], y[]",
     {"y = (((((((((1 * x + 2) * x + 3) * x + 4) * x + 5) * x + 6) * x + 7) * x + 8) * x + 9) * x + 10) * x + 11;"},
     {0},
     ON_GPU(hand_horner)},
    {"steps60", "x[], y[]", {"y = p;"}, {1}, ON_GPU(hand_steps60), .degree = 60},
    {"steps200", "x[], y[]", {"y = p;"}, {1}, ON_GPU(hand_steps200), .degree = 200},
    {"sum60", "x[], y[], total", {"y = p; total = sum(p);"}, {1}, ON_GPU(hand_sum60), .degree = 60},
    {"sum200", "x[], y[], total", {"y = p; total = sum(p);"}, {1}, ON_GPU(hand_sum200), .degree = 200},
    {CALL(exp, "(x)"), loop_over_exp},
    {CALL(expm1, "(x)")},
    {CALL(log, "(x)"), loop_over_log},
    {CALL(log1p, "(x)")},
    {CALL(pow, "(x, a)")},
    {CALL(sin, "(x)"), loop_over_sin},
    {CALL(cos, "(x)")},
    {CALL(tanh, "(x)")},
    {CALL(atan2, "(x, a)")},
    {CALL(hypot, "(x, a)")},
    {CALL(trunc, "(x)")},
    {CALL(fmod, "(a, x)")}, /* whose quotients are above 1 */
    {CALL(log2, "(x)")},
    {CALL(log10, "(x)")},
    {CALL(tan, "(x)")},
    {CALL(asin, "(x)")},
    {CALL(acos, "(x)")},
    {CALL(atan, "(x)")},
    {CALL(sinh, "(x)")},
    {CALL(cosh, "(x)")},
    {CALL(erf, "(x)")},
    {CALL(erfc, "(x)")},
    {"logistic",
     "z[], y[], w[], loss",
     {"margin = y * z; e = exp(-abs(margin)); loss = sum(max(-margin, 0) + log1p(e));"
      "w = -y * (margin > 0 ? e : 1) / (1 + e);"},
     {1},
     ON_GPU(hand_logistic)},
    {"black_scholes",
     "spot[], strike[], years[], call[], put[], rate, volatility",
     {"spread = volatility * sqrt(years);"
      "d1 = (log(spot / strike) + (rate + 0.5 * volatility * volatility) * years) / spread; d2 = d1 - spread;"
      "owed = strike * exp(-rate * years);"
      "call = 0.5 * (spot * erfc(-0.7071067811865476 * d1) - owed * erfc(-0.7071067811865476 * d2)); put = call - spot "
      "+ owed;"},
     {0.05, 0.8},
     ON_GPU(hand_black_scholes),
     .positive = 7},
    {"gradient", GRADIENT("moved = nrm2(d); slope = nrm2(g);"), ON_GPU(hand_gradient), ON_GPU(blas_gradient)},
    {"gradient_dots", GRADIENT("moved = sqrt(dot(d, d)); slope = sqrt(dot(g, g));"), ON_GPU(hand_gradient),
     ON_GPU(blas_only_dots)},
    {"cg", CG("dot"), {0}, ON_GPU(hand_cg), ON_GPU(blas_cg)},
    {"cocg", CG("dotu"), {0}, NULL, ON_GPU(blas_cocg)},
    {"bicgstab",
     "x[], r[], p[], v[], t[], r0[], rho, alpha, rr",
     {"r0v = dot(r0, v); alpha = r0v != 0 ? rho / r0v : 0; r -= alpha * v;",
      "ts = dot(t, r); tt = dot(t, t); omega = tt != 0 ? ts / tt : 0; x += alpha * p + omega * r; r -= omega * t;"
      "next = dot(r0, r); rr = dot(r, r); under = rho * omega; beta = under != 0 ? next * alpha / under : 0;"
      "p = r + beta * (p - omega * v); rho = next;"},
     {0},
     ON_GPU(hand_bicgstab),
     ON_GPU(blas_bicgstab)},
};

typedef struct {
    const struct step *step;
    job j;
    vecblas_formula formulas[2];
    vecblas_arg args[VB_FORMULA_ARGUMENTS];
    char text[8192];
    int64_t tensors, largest; /* where the vectors are flat buffers of tensors */
} contest;

static void call_formulas(const void *context, int64_t turn)
{
    const contest *c = context;
    for (int i = 0; i < 2 && c->formulas[i]; i++)
        MUST(vecblas_formula_run(machine.handle, c->formulas[i], c->j.n, c->formulas[i]->parameter_count, c->args));
}

static void call_by_hand(const void *context, int64_t turn)
{
    const contest *c = context;
    MUST(c->step->by_hand(&c->j));
}

static void call_cublas(const void *context, int64_t turn)
{
    const contest *c = context;
    MUST(c->step->with_cublas(&c->j));
}

static void call_libm(const void *context, int64_t turn)
{
    const contest *c = context;
    c->step->with_libm(&c->j);
}

static void call_create(const void *context, int64_t turn)
{
    vecblas_formula formula;
    MUST(vecblas_formula_create(&formula, ((const contest *)context)->text) || vecblas_formula_destroy(formula));
}

static int64_t bytes_moved(vecblas_formula f, int64_t n)
{
    int64_t bytes = 0;
    for (const vb_pass *pass = f->passes; pass < f->passes + f->pass_count; pass++)
        for (int v = 0; v < f->vector_components; v++)
            bytes += n * (int64_t)((pass->inputs >> v & 1) + (pass->outputs >> v & 1)) *
                     vb_format_bytes(f->parameters[f->vector_owners[v]].format);
    return bytes;
}

static int count_of(vecblas_formula f, bool vectors)
{
    int count = 0;
    for (int i = 0; i < f->parameter_count; i++)
        count += f->parameters[i].is_vector == vectors;
    return count;
}

/* Of 0 and 1, since no formula stores them. */
static void fill_integers(real_format format, void *data, int64_t count)
{
    void *host = host_array(count * format_bytes(format));
    for (int64_t i = 0; i < count; i++)
        write_real(format, host, i, i % 7 < 5);
    to_device(data, host, count * format_bytes(format));
    free(host);
}

/* Data from 1/8 to 1, in any floating format. */
static void fill_argument(int format, int number, void *data, int64_t reals)
{
    char text[64], *floats = pool(2, reals * 4);
    vecblas_formula convert;
    snprintf(text, sizeof text, "float x[]; %s y[]; y = abs(x);", format_names[format]);
    fill_data('s', number, floats, reals);
    MUST(vecblas_formula_create(&convert, text));
    MUST(vecblas_formula_run(machine.handle, convert, reals, 2, (vecblas_arg[]){{floats, 1}, {data, 1}}));
    MUST(vecblas_formula_destroy(convert));
}

/* Fresh data in one of two places. A solver's vectors each get the first added, so that no sum is all cancellation. */
static void set_up(contest *c, int place)
{
    job *j = &c->j;
    const char type = j->single ? 's' : 'd';
    const int vectors = count_of(c->formulas[0], true), components = 1 + j->is_complex;
    const int64_t size = components * real_size(type), pitch = (j->n * size + 255) / 256 * 256,
                  reals = components * j->n;
    const bool is_solver = c->step->scalars[0] == 0;
    char *memory = pool(place, (vectors + 1) * pitch), scalars[JOB_SCALARS * 16] = {0};
    for (int s = 0; s < MINUS_ONE; s++)
        set_real(type, scalars, s * components, is_solver && s == 0 ? 0.2 * (double)j->n : c->step->scalars[s]);
    set_real(type, scalars, MINUS_ONE * components, -1);
    set_real(type, scalars, ONE * components, 1);
    to_device(j->k = pool(SCALAR_POOL, 2 * sizeof scalars) + place * sizeof scalars, scalars, sizeof scalars);
    for (int v = 0; v <= vectors; v++) {
        j->v[v] = memory + v * pitch;
        if (c->step->positive >> v & 1)
            fill_argument(j->single ? VB_AS_FLOAT : VB_AS_DOUBLE, v, j->v[v], reals);
        else
            fill_data(type, v, j->v[v], reals);
    }
    for (int v = 1; v < vectors && is_solver; v++)
        MUST(routine_named(j->single ? "saxpy" : "daxpy")
                 ->single(machine.handle,
                          &(arguments){reals, .v = {j->v[0], j->v[v]}, {1, 1}, .k = {(char *)j->k + ONE * size}}));

    /* With random imaginary parts as large as the real ones, products that are not conjugated would cancel. */
    for (int v = 0; v < vectors && j->is_complex; v++)
        MUST(routine_named(j->single ? "saxpy" : "daxpy")
                 ->single(machine.handle, &(arguments){j->n,
                                                       .v = {(char *)j->v[v] + size / 2, j->v[v]},
                                                       {2, 2},
                                                       .k = {(char *)j->k + ONE * size}}));
    for (int i = 0; i < c->formulas[0]->parameter_count; i++)
        c->args[i] = (vecblas_arg){i < vectors ? j->v[i] : (char *)j->k + (i - vectors) * size, 1};
}

static bool agree(const job *j, const void *ours, const void *theirs, int64_t count)
{
    const double slack = j->single ? 1e-3 : 1e-10;
    const int64_t reals = count * (1 + j->is_complex);
    int mistakes = 0;
#if HAVE_CUDA
    if (machine.gpu) {
        int *found = (int *)j->scratch + 1;
        MUST(gpu_compare(machine.stream, j->single, ours, theirs, reals, slack, found));
        to_host(&mistakes, found, sizeof mistakes);
    }
#endif
    for (int64_t i = 0; i < reals && !machine.gpu; i++) {
        const double wanted = get_real(type_of(j), theirs, i);
        mistakes |= !(fabs(get_real(type_of(j), ours, i) - wanted) <= slack * (1 + fabs(wanted)));
    }
    return !mistakes;
}

/* One step from the same data must give what the rival gives. */
static void verify_against(contest *c, void (*rival)(const void *, int64_t))
{
    contest theirs = *c;
    set_up(c, 0);
    set_up(&theirs, 1);
    call_formulas(c, 0);
    rival(&theirs, 0);
    bool is_right = agree(&c->j, c->j.k, theirs.j.k, count_of(c->formulas[0], false));
    for (int v = 0; v < count_of(c->formulas[0], true); v++)
        is_right &= agree(&c->j, c->j.v[v], theirs.j.v[v], c->j.n);
    if (!is_right)
        die("the formula %s is WRONG at n = %" PRId64, c->step->name, c->j.n);
}

static void write_text(contest *c, int formula)
{
    FILE *text = fmemopen(c->text, sizeof c->text, "w");
    fprintf(text, "%s%s %s;\n", c->j.is_complex ? "complex " : "", c->j.single ? "float" : "double",
            c->step->declarations);
    for (int i = 1; i <= c->step->degree; i++)
        fprintf(text, "p = fma(%s, x, %a);", i > 1 ? "p" : "1", 1.0 / i);
    fputs(c->step->formulas[formula], text);
    MUST(fclose(text));
}

static contest new_contest(const char *step, char type, int64_t n)
{
    contest c = {
        steps,
        {real_size(type) == 4, strchr("cz", type), n, .scratch = zeroed_pool(SUM_POOL, SCRATCH), machine.stream}};
    while (strcmp(c.step->name, step) != 0)
        c.step++;
    return c;
}

bool run_formula_step(const bench_case *b, outcome *out)
{
    const char *name = strchr(b->routine, '_') + 1;
    const bool creates = strcmp(name, "create") == 0;
    contest c = new_contest(creates ? "cg" : name, *b->routine, b->n);
    const bool suits_gpu = b->timing != COLD && b->device_scalars;
    const bool suits_host = b->timing == WARM && (creates || c.step->with_libm);
    if (machine.gpu && !creates ? !suits_gpu : !suits_host)
        return false;
    for (int i = 0; i < (c.step->formulas[1] ? 2 : 1); i++) {
        write_text(&c, i);
        MUST(vecblas_formula_create(&c.formulas[i], c.text));
        out->bytes += creates ? 0 : bytes_moved(c.formulas[i], b->n);
    }
    const bool graph = b->timing == GRAPH;
    void (*const by_hand)(const void *, int64_t) = c.step->by_hand ? call_by_hand : NULL;
    const contender contenders[] = {{creates ? call_create : call_formulas, true, graph, &out->ours},
                                    {machine.gpu ? by_hand : call_libm, true, graph, &out->other},
                                    {c.step->with_cublas ? call_cublas : NULL, true, graph, &out->rival}};
    use_pointer_mode(true);
    for (int i = 1; i < COUNT_OF(contenders) && !creates; i++)
        if (contenders[i].call)
            verify_against(&c, contenders[i].call);
    out->other_name = machine.gpu ? "by hand" : "libm";
    out->has_mode = machine.gpu && !creates;
    out->has_scalars = !creates;
    race(contenders, creates ? 1 : COUNT_OF(contenders), &c);
    MUST(vecblas_formula_destroy(c.formulas[0]) || vecblas_formula_destroy(c.formulas[1]));
    return true;
}

/* From the largest down to a thousandth of it, in equal ratios. Each is whole cache lines, so that all are aligned. */
static int64_t tensor_size(int64_t largest, int64_t tensors, int64_t i)
{
    return 32 * (int64_t)ceil((double)largest / 32 * pow(1e-3, (double)i / (double)tensors));
}

static void call_on_each_tensor(const void *context, int64_t turn)
{
    const contest *c = context;
    vecblas_formula f = c->formulas[0];
    vecblas_arg args[VB_FORMULA_ARGUMENTS];
    memcpy(args, c->args, sizeof args);
    const int vectors = count_of(f, true);
    for (int64_t i = 0; i < c->tensors; i++) {
        const int64_t n = tensor_size(c->largest, c->tensors, i);
        MUST(vecblas_formula_run(machine.handle, f, n, f->parameter_count, args));
        for (int v = 0; v < vectors; v++)
            args[v].data = (const char *)args[v].data + n * real_size(type_of(&c->j));
    }
}

bool run_adam_tensors(const bench_case *b, outcome *out)
{
    if (!machine.gpu || !b->batch || b->gap || b->timing == COLD || !b->device_scalars)
        return false;
    int64_t n = 0;
    for (int64_t i = 0; i < b->batch; i++)
        n += tensor_size(b->n, b->batch, i);
    contest c = new_contest("adam", *b->routine, n);
    c.tensors = b->batch;
    c.largest = b->n;
    write_text(&c, 0);
    MUST(vecblas_formula_create(&c.formulas[0], c.text));
    use_pointer_mode(true);
    verify_against(&c, call_by_hand);
    verify_against(&c, call_on_each_tensor);

    *out = (outcome){
        .other_name = "one by one", .bytes = bytes_moved(c.formulas[0], n), .has_scalars = true, .has_mode = true};
    const contender contenders[] = {{call_formulas, true, b->timing == GRAPH, &out->ours},
                                    {call_on_each_tensor, true, b->timing == GRAPH, &out->other}};
    race(contenders, COUNT_OF(contenders), &c);
    MUST(vecblas_formula_destroy(c.formulas[0]));
    return true;
}

bool run_own_formula(const bench_case *b, outcome *out)
{
    contest c = {.j.n = b->n};
    if (vecblas_formula_create(&c.formulas[0], own_formula))
        die("%s", vecblas_last_error());
    vecblas_formula f = c.formulas[0];
    const int64_t widest = llabs(b->inc[0]) > llabs(b->inc[1]) ? llabs(b->inc[0]) : llabs(b->inc[1]);
    const int64_t extent = (b->n - 1) * widest + 1 + b->offset[0] + b->offset[1], pitch = (extent + 31) / 32 * 256;
    int64_t components = 1;
    for (int i = 0; i < f->parameter_count; i++)
        components += f->parameters[i].is_vector ? vb_components_of(&f->parameters[i]) : 0;
    char *vectors = pool(0, components * pitch), *scalars = pool(SCALAR_POOL, VB_FORMULA_SCALARS * 8);
    double on_host[VB_FORMULA_SCALARS];
    bool waits = false;
    for (int i = 0; i < f->parameter_count; i++) {
        const vb_parameter *p = &f->parameters[i];
        char *data = p->is_vector ? vectors + p->place * pitch : scalars + p->place * 8;
        if (p->format >= VB_AS_BOOL)
            fill_integers((real_format)p->format, data, p->is_vector ? extent : 1);
        else
            fill_argument(p->format, i, data, (p->is_vector ? extent : 1) * vb_components_of(p));
        if (p->is_vector)
            data += b->offset[p->place > 0] * vb_components_of(p) * vb_format_bytes(p->format);
        else if (p->on_host || !b->device_scalars)
            to_host(data = (char *)&on_host[p->place], scalars + p->place * 8, 8 * vb_components_of(p));
        c.args[i] = (vecblas_arg){data, b->inc[p->place > 0]};
        waits |= !p->is_vector && p->is_written && !b->device_scalars;
    }
    const bool makes_sense = b->timing == WARM || (b->timing == GRAPH && machine.gpu && !waits);
    *out = (outcome){.bytes = bytes_moved(f, b->n), 2, count_of(f, false) > 0, machine.gpu};
    if (makes_sense)
        race(&(contender){call_formulas, b->device_scalars, b->timing == GRAPH, &out->ours}, 1, &c);
    MUST(vecblas_formula_destroy(f));
    return makes_sense;
}
