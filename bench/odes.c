/* The whole integration of the example many_odes, beside one kernel that makes the same steps. */
#if HAVE_CUDA
#define WITH_CUDA
#endif
#include "../examples/many_odes.h"
#include "bench.h"
#include "odes_by_hand.h"

typedef struct {
    integrator s;
    ode_job job;
    void *rounds; /* a graph, or NULL */
} ode_contest;

static void call_formulas(const void *context, int64_t turn)
{
    const ode_contest *c = context;
    start_systems(&c->s);
#if HAVE_CUDA
    if (c->rounds) {
        MUST(cudaGraphLaunch(c->rounds, machine.stream));
        return;
    }
#endif
    run_rounds_from_the_host(&c->s);
}

/* Runs a contender on spoilt outputs, checks them against the closed form, and gives the steps of all systems. */
static double verified_steps(const ode_contest *c, void (*call)(const void *, int64_t), const char *who)
{
    const int64_t count = c->s.count, bytes = count * SPECIES * (int64_t)sizeof(double);
    double *host = host_array(bytes), steps = 0;
    to_device(c->s.y, host, bytes);
    to_device(c->s.steps, host, bytes / SPECIES);
    call(c, 0);
    to_host(host, c->s.y, bytes);
    if (largest_error(count, host) > ALLOWED_ERROR)
        die("the ODEs are WRONG %s, with %" PRId64 " systems", who, count);
    to_host(host, c->s.steps, bytes / SPECIES);
    for (int64_t i = 0; i < count; i++)
        steps += host[i];
    free(host);
    return steps;
}

#if HAVE_CUDA
static void call_warps(const void *context, int64_t turn)
{
    MUST(hand_odes_by_warps(machine.stream, &((const ode_contest *)context)->job));
}

static void call_quarters(const void *context, int64_t turn)
{
    MUST(hand_odes_by_quarters(machine.stream, &((const ode_contest *)context)->job));
}

/* The rival is the quicker of two kernels. Their roundings differ from the formula's, which may change a rare step. */
static void race_on_gpu(ode_contest *c, outcome *out)
{
    cudaGraph_t graph = graph_of_rounds(&c->s, machine.stream);
    MUST(cudaGraphInstantiate((cudaGraphExec_t *)&c->rounds, graph, 0));
    c->job = (ode_job){c->s.count, c->s.first, c->s.rate, c->s.y, c->s.steps};
    double by_warps = 0, by_quarters = 0;
    const contender contenders[] = {{call_formulas, .microseconds = &out->ours},
                                    {call_warps, .microseconds = &by_warps},
                                    {call_quarters, .microseconds = &by_quarters}};
    const double ours = verified_steps(c, call_formulas, "as formulas");
    for (int i = 1; i < COUNT_OF(contenders); i++) {
        const double theirs = verified_steps(c, contenders[i].call, "by hand");
        if (!(fabs(theirs - ours) <= 1e-3 * ours))
            die("the ODEs took %.0f steps as formulas, but %.0f by hand", ours, theirs);
    }
    race(contenders, COUNT_OF(contenders), c);
    out->other = fmin(by_warps, by_quarters);
    out->other_name = by_warps < by_quarters ? "32 lanes a system" : "8 lanes a system";
    out->has_mode = true;
    MUST(cudaGraphExecDestroy(c->rounds) || cudaGraphDestroy(graph));
}
#endif

bool run_odes(const bench_case *b, outcome *out)
{
    if (b->n != SPECIES || !b->batch || b->gap || b->timing != (machine.gpu ? GRAPH : WARM))
        return false;
    ode_contest c = {new_integrator(machine.handle, b->batch)};
#if HAVE_CUDA
    if (machine.gpu)
        race_on_gpu(&c, out);
#endif
    if (!machine.gpu) {
        verified_steps(&c, call_formulas, "as formulas");
        race(&(contender){call_formulas, .microseconds = &out->ours}, 1, &c);
    }
    free_integrator(&c.s);
    return true;
}
