/* Launchers for verify.h and verify_batches.h, and CUB's sum as the ceiling of a reduction. */
#include "grid.h"
#include "verify_batches.h"

#include <cub/device/device_reduce.cuh>

static unsigned blocks_for(int64_t items) { return (unsigned)(items < 1 << 21 ? items / 2048 + 1 : 1024); }

static __global__ void fill(real_format format, int vector, void *data, int64_t reals)
{
    const vb_thread t = vb_this_thread();
    for (int64_t i = vb_thread_in_grid(t); i < reals; i += vb_threads_in_grid(t))
        fill_real(format, vector, data, i);
}

static __global__ void check_elements(const problem p)
{
    const vb_thread t = vb_this_thread();
    const int64_t all = p.a.n * p.a.batch, stride = is_chain(&p) ? 1 : vb_threads_in_grid(t);
    value carried[3];
    totals sum = {};
    for (int64_t at = vb_thread_in_grid(t) < stride ? vb_thread_in_grid(t) : all; at < all; at += stride) {
        const int64_t member = p.a.batch > 1 ? at / p.a.n : 0;
        check_element(&p, member, at - member * p.a.n, carried, &sum);
        if (p.kind >= DOT && at + stride >= (member + 1) * p.a.n) {
            atomicAdd(&p.sums[member].re, sum.re);
            atomicAdd(&p.sums[member].im, sum.im);
            atomicAdd(&p.sums[member].mass, sum.mass);
            sum = {};
        }
    }
}

static __global__ void check_results(const problem p)
{
    const vb_thread t = vb_this_thread();
    for (int64_t member = vb_thread_in_grid(t); member < p.a.batch; member += vb_threads_in_grid(t))
        check_result(&p, member);
}

/* Threads share a long member. */
static __global__ void sum_members(const batch_problem p)
{
    const vb_thread t = vb_this_thread();
    const int64_t shares = p.n / 1024 + 1;
    for (int64_t at = vb_thread_in_grid(t); at < p.count * shares; at += vb_threads_in_grid(t)) {
        const int64_t member = at / shares;
        const member_sums share = sums_of_share(&p, member, at % shares, shares);
        atomicAdd(&p.sums[member].plain, share.plain);
        atomicAdd(&p.sums[member].squares, share.squares);
        atomicAdd(&p.sums[member].exponentials, share.exponentials);
    }
}

static __global__ void check_batch_elements(const batch_problem p)
{
    const vb_thread t = vb_this_thread();
    for (int64_t at = vb_thread_in_grid(t); at < p.n * p.count; at += vb_threads_in_grid(t))
        check_batch_element(&p, at);
}

int gpu_fill(cudaStream_t stream, real_format format, int vector, void *data, int64_t reals)
{
    fill<<<blocks_for(reals), 256, 0, stream>>>(format, vector, data, reals);
    return cudaGetLastError();
}

int gpu_verify(cudaStream_t stream, const problem *p)
{
    check_elements<<<blocks_for(p->a.n * p->a.batch), 256, 0, stream>>>(*p);
    if (p->kind >= DOT)
        check_results<<<blocks_for(p->a.batch), 256, 0, stream>>>(*p);
    return cudaGetLastError();
}

int gpu_verify_batch(cudaStream_t stream, const batch_problem *p)
{
    const unsigned blocks = blocks_for(p->n * p->count);
    if (p->kind != BATCH_AXPY)
        sum_members<<<blocks, 256, 0, stream>>>(*p);
    check_batch_elements<<<blocks, 256, 0, stream>>>(*p);
    return cudaGetLastError();
}

int gpu_cub_sum(cudaStream_t stream, const float *x, int64_t n, float *result, void *scratch, size_t bytes)
{
    return cub::DeviceReduce::Sum(scratch, bytes, x, result, n, stream);
}
