/* Runs verify.h where the data is. */
#include "bench.h"

#ifdef _OPENMP
#define IN_PARALLEL(...) _Pragma(#__VA_ARGS__)
#else
#define IN_PARALLEL(...)
#endif

enum { WORTH_THREADS = 1 << 20 };

void fill_data(char type, int vector, void *data, int64_t reals)
{
#if HAVE_CUDA
    if (machine.gpu) {
        MUST(gpu_fill(machine.stream, format_of(type), vector, data, reals));
        return;
    }
#endif
    const real_format format = format_of(type);
    IN_PARALLEL(omp parallel for if (reals > WORTH_THREADS))
    for (int64_t i = 0; i < reals; i++)
        fill_real(format, vector, data, i);
}

static void check_member(const problem *p, int64_t member)
{
    value carried[3] = {{0}};
    double re = 0, im = 0, mass = 0;
    IN_PARALLEL(omp parallel for if (p->a.n > WORTH_THREADS && !is_chain(p)) firstprivate(carried) reduction(+ : re, im, mass))
    for (int64_t i = 0; i < p->a.n; i++) {
        totals term = {0};
        check_element(p, member, i, carried, &term);
        re += term.re;
        im += term.im;
        mass += term.mass;
    }
    if (p->kind >= DOT) {
        p->sums[member] = (totals){re, im, mass};
        check_result(p, member);
    }
}

void verify(const char *name, problem p)
{
    const int64_t sum_bytes = (p.kind >= DOT ? p.a.batch : 0) * (int64_t)sizeof(totals);
    char *memory = zeroed_pool(SUM_POOL, sum_bytes + 8);
    p.sums = (totals *)memory;
    p.mistakes = (int *)(memory + sum_bytes);

#if HAVE_CUDA
    if (machine.gpu)
        MUST(gpu_verify(machine.stream, &p));
#endif
    for (int64_t member = 0; member < p.a.batch && !machine.gpu; member++)
        check_member(&p, member);

    int mistakes;
    to_host(&mistakes, p.mistakes, sizeof mistakes);
    if (mistakes)
        die("%s is WRONG at n = %" PRId64 ", strides %" PRId64 " and %" PRId64, name, p.a.n, p.a.inc[0], p.a.inc[1]);
}
