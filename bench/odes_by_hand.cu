/* The steps of many_odes.h, with a system's state in the registers of a few lanes from start to end. It has plain sums
 * and fused multiply-adds, and a warp stops as soon as its own systems have finished. */
#include "../examples/competition.h"
#include "odes_by_hand.h"

enum { BLOCK = 128, MOST_STEPS = 4000 };

/* Each of the system's lanes gets the same bits. */
template <int LANES> static __device__ double over_lanes(double sum)
{
#pragma unroll
    for (int half = LANES / 2; half > 0; half /= 2)
        sum += __shfl_xor_sync(~0U, sum, half);
    return sum;
}

template <int LANES, int OWN> static __device__ void slopes(const double *y, const double *rate, double *slope)
{
    double total = y[0];
#pragma unroll
    for (int i = 1; i < OWN; i++)
        total += y[i];
    total = over_lanes<LANES>(total);
#pragma unroll
    for (int i = 0; i < OWN; i++)
        slope[i] = y[i] * (rate[i] - total);
}

/* Gives the error's norm. y's slope is k1, and u's will be k. */
template <int LANES, int OWN>
static __device__ double try_step(double dt, const double *y, const double *rate, const double *k1, double *u,
                                  double *k)
{
    double sum_of_slopes[OWN], squares = 0;
#pragma unroll
    for (int i = 0; i < OWN; i++)
        u[i] = fma(0.5 * dt, k1[i], y[i]);
    slopes<LANES, OWN>(u, rate, k);
#pragma unroll
    for (int i = 0; i < OWN; i++) {
        u[i] = fma(0.75 * dt, k[i], y[i]);
        sum_of_slopes[i] = fma(1.5, k[i], k1[i]);
    }
    slopes<LANES, OWN>(u, rate, k);
#pragma unroll
    for (int i = 0; i < OWN; i++)
        u[i] = fma(2.0 / 9 * dt, fma(2.0, k[i], sum_of_slopes[i]), y[i]);
    slopes<LANES, OWN>(u, rate, k);
#pragma unroll
    for (int i = 0; i < OWN; i++) {
        const double miss = fma(-0.5 * dt, k1[i] + k[i], u[i] - y[i]) / (4 * TOLERANCE * y[i]);
        squares = fma(miss, miss, squares);
    }
    return sqrt(over_lanes<LANES>(squares) / (int)SPECIES);
}

template <int LANES> static __global__ void __launch_bounds__(BLOCK) integrate(const ode_job j)
{
    constexpr int OWN = SPECIES / LANES;
    const int64_t system = ((int64_t)blockIdx.x * BLOCK + threadIdx.x) / LANES;
    const bool exists = system < j.count; /* lanes past the last system still take part in their warp's shuffles */
    const int64_t at = (exists ? system : 0) * SPECIES + threadIdx.x % LANES;
    double y[OWN], rate[OWN], k1[OWN], left = exists ? DURATION : 0, h = FIRST_STEP;
#pragma unroll
    for (int i = 0; i < OWN; i++) {
        y[i] = j.first[at + i * LANES];
        rate[i] = j.rate[at + i * LANES];
    }
    slopes<LANES, OWN>(y, rate, k1);

    int steps = 0;
    for (int turn = 0; turn < MOST_STEPS && __any_sync(~0U, left > 0); turn++) {
        double u[OWN], k[OWN];
        const double dt = fmin(h, left), error = try_step<LANES, OWN>(dt, y, rate, k1, u, k);
        steps += left > 0;
        if (error <= 1) {
#pragma unroll
            for (int i = 0; i < OWN; i++) {
                y[i] = u[i];
                k1[i] = k[i];
            }
            left -= dt;
        }
        h = dt * fmin(fmax(0.9 * rcbrt(error), 0.2), 5.0);
    }

    if (!exists)
        return;
#pragma unroll
    for (int i = 0; i < OWN; i++)
        j.y[at + i * LANES] = y[i];
    if (threadIdx.x % LANES == 0)
        j.steps[system] = steps;
}

template <int LANES> static int launch(cudaStream_t stream, const ode_job *j)
{
    integrate<LANES><<<(unsigned)((j->count * LANES + BLOCK - 1) / BLOCK), BLOCK, 0, stream>>>(*j);
    return cudaGetLastError();
}

int hand_odes_by_warps(cudaStream_t stream, const ode_job *j) { return launch<32>(stream, j); }
int hand_odes_by_quarters(cudaStream_t stream, const ode_job *j) { return launch<8>(stream, j); }
