/* Runs verify.h where the data is. */
#include "bench.h"

void fill_data(char type, int vector, void *data, int64_t reals)
{
#if HAVE_CUDA
    if (machine.gpu)
        MUST(gpu_fill(machine.stream, format_of(type), vector, data, reals));
#endif
    for (int64_t i = 0; i < reals && !machine.gpu; i++)
        fill_real(format_of(type), vector, data, i);
}

void verify(const char *name, problem p)
{
    const int64_t sum_bytes = (p.kind >= DOT ? p.a.batch : 0) * (int64_t)sizeof(totals), bytes = sum_bytes + 8;
    char *memory = pool(SUM_POOL, bytes), *zeros = host_array(bytes);
    to_device(memory, zeros, bytes);
    free(zeros);
    p.sums = (totals *)memory;
    p.mistakes = (int *)(memory + sum_bytes);

#if HAVE_CUDA
    if (machine.gpu)
        MUST(gpu_verify(machine.stream, &p));
#endif
    for (int64_t member = 0; member < p.a.batch && !machine.gpu; member++) {
        value carried[3] = {{0}};
        for (int64_t i = 0; i < p.a.n; i++)
            check_element(&p, member, i, carried, p.kind >= DOT ? &p.sums[member] : NULL);
        if (p.kind >= DOT)
            check_result(&p, member);
    }

    int mistakes;
    to_host(&mistakes, p.mistakes, sizeof mistakes);
    if (mistakes)
        die("%s is WRONG at n = %" PRId64 ", strides %" PRId64 " and %" PRId64, name, p.a.n, p.a.inc[0], p.a.inc[1]);
}
