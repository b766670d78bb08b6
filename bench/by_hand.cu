/* One kernel for each pass, with 16-byte accesses. Sums have twice the precision, as vecblas's do, but in whatever
 * order is quickest. The block that ends last finishes them. */
#include "by_hand.h"

#include <algorithm>
#include <cuda/std/complex>

enum { BLOCK = 256, SUMMING_BLOCKS = 1024, MOST_SUMS = 2 };

template <class T> struct alignas(16) pack {
    static constexpr int size = 16 / sizeof(T);
    T at[size];
};

template <class T> struct total;

template <> struct total<float> {
    double sum;
    __device__ void add(float x) { sum += x; }
    __device__ void add(float x, float y) { sum = fma((double)x, (double)y, sum); }
    __device__ void add(total other) { sum += other.sum; }
    __device__ total down(int lanes) const { return {__shfl_down_sync(~0U, sum, lanes)}; }
    __device__ total from_l2() const { return {__ldcg(&sum)}; }
    __device__ float rounded() const { return (float)sum; }
};

template <> struct alignas(16) total<double> {
    double sum, error;
    __device__ double add_and_shed(double x)
    {
        const double before = sum, taken = (sum += x) - before;
        return (before - (sum - taken)) + (x - taken);
    }
    __device__ void add(double x) { error += add_and_shed(x); }
    __device__ void add(double x, double y) { add({x * y, fma(x, y, -(x * y))}); }
    __device__ void add(total other) { error += add_and_shed(other.sum) + other.error; }
    __device__ total down(int lanes) const
    {
        return {__shfl_down_sync(~0U, sum, lanes), __shfl_down_sync(~0U, error, lanes)};
    }
    __device__ total from_l2() const { return {__ldcg(&sum), __ldcg(&error)}; }
    __device__ double rounded() const { return sum + error; }
};

template <int LANES, int SUMS, class S> static __device__ void warp_totals(S *sum)
{
    for (int half = LANES / 2; half > 0; half /= 2)
        for (int s = 0; s < SUMS; s++)
            sum[s].add(sum[s].down(half));
}

template <int SUMS, class S> static __device__ void block_totals(S *sum)
{
    __shared__ S of_warp[MOST_SUMS][BLOCK / 32];
    warp_totals<32, SUMS>(sum);
    for (int s = 0; s < SUMS && threadIdx.x % 32 == 0; s++)
        of_warp[s][threadIdx.x / 32] = sum[s];
    __syncthreads();
    if (threadIdx.x >= 32)
        return;
    for (int s = 0; s < SUMS; s++)
        sum[s] = of_warp[s][threadIdx.x % (BLOCK / 32)];
    warp_totals<BLOCK / 32, SUMS>(sum);
}

/* True for the one thread that has the totals. */
template <int SUMS, class S> static __device__ bool grid_totals(S *sum, void *scratch)
{
    unsigned *arrived = (unsigned *)scratch;
    S *of_block = (S *)scratch + 8;
    bool last = false;
    block_totals<SUMS>(sum);
    if (threadIdx.x == 0) {
        for (int s = 0; s < SUMS; s++)
            of_block[s * SUMMING_BLOCKS + blockIdx.x] = sum[s];
        __threadfence();
        last = atomicInc(arrived, gridDim.x - 1) == gridDim.x - 1;
    }
    if (!__syncthreads_or(last))
        return false;
    for (int s = 0; s < SUMS; s++)
        sum[s] = {};
    for (unsigned b = threadIdx.x; b < gridDim.x; b += BLOCK)
        for (int s = 0; s < SUMS; s++)
            sum[s].add(of_block[s * SUMMING_BLOCKS + b].from_l2());
    block_totals<SUMS>(sum);
    return threadIdx.x == 0;
}

template <class T, unsigned READS, unsigned WRITES, class Unit, class Element>
static __device__ void do_unit(const job &j, int64_t i, const T *k, total<T> *sum, Element element)
{
    Unit data[JOB_VECTORS] = {};
#pragma unroll
    for (int v = 0; v < JOB_VECTORS; v++)
        if (READS >> v & 1)
            data[v] = ((const Unit *)j.v[v])[i];
#pragma unroll
    for (unsigned e = 0; e < sizeof(Unit) / sizeof(T); e++) {
        T of[JOB_VECTORS];
#pragma unroll
        for (int v = 0; v < JOB_VECTORS; v++)
            of[v] = ((T *)&data[v])[e];
        element(of, k, sum);
#pragma unroll
        for (int v = 0; v < JOB_VECTORS; v++)
            ((T *)&data[v])[e] = of[v];
    }
#pragma unroll
    for (int v = JOB_VECTORS - 1; v >= 0; v--) /* a store over a load that is still under way is slow */
        if (WRITES >> v & 1)
            ((Unit *)j.v[v])[i] = data[v];
}

template <class T, unsigned READS, unsigned WRITES, int SUMS, class Element, class End>
static __global__ void __launch_bounds__(BLOCK) pass(const job j, Element element, End end)
{
    const int64_t first = (int64_t)blockIdx.x * BLOCK + threadIdx.x, packs = j.n / pack<T>::size;
    T k[JOB_SCALARS];
    total<T> sum[MOST_SUMS] = {};
#pragma unroll
    for (int s = 0; s < JOB_SCALARS; s++)
        k[s] = ((const T *)j.k)[s];
#pragma unroll 1
    for (int64_t i = first; i < packs; i += SUMS ? (int64_t)gridDim.x * BLOCK : packs)
        do_unit<T, READS, WRITES, pack<T>>(j, i, k, sum, element);
    if (first < j.n % pack<T>::size)
        do_unit<T, READS, WRITES, T>(j, packs * pack<T>::size + first, k, sum, element);
    if (SUMS && grid_totals<SUMS>(sum, j.scratch)) {
        const T rounded[MOST_SUMS] = {sum[0].rounded(), sum[1].rounded()};
        end((T *)j.k, rounded);
    }
}

template <class T, class End> static __global__ void on_scalars(T *k, End end, int sums) { end(k, k + sums); }

struct no_end {
    template <class T> __device__ void operator()(T *, const T *) const {}
};

template <unsigned READS, unsigned WRITES, int SUMS = 0, class Element, class End = no_end>
static int launch(const job *j, Element element, End end = {})
{
    const int64_t wanted = (j->n + (j->single ? 4 : 2) * BLOCK - 1) / ((j->single ? 4 : 2) * BLOCK);
    const unsigned blocks = (unsigned)(SUMS ? std::min<int64_t>(wanted, SUMMING_BLOCKS) : wanted);
    if (j->single)
        pass<float, READS, WRITES, SUMS><<<blocks, BLOCK, 0, j->stream>>>(*j, element, end);
    else
        pass<double, READS, WRITES, SUMS><<<blocks, BLOCK, 0, j->stream>>>(*j, element, end);
    return cudaGetLastError();
}

template <class End> static int launch_on_scalars(const job *j, End end, int sums)
{
    if (j->single)
        on_scalars<<<1, 1, 0, j->stream>>>((float *)j->k, end, sums);
    else
        on_scalars<<<1, 1, 0, j->stream>>>((double *)j->k, end, sums);
    return cudaGetLastError();
}

template <int... V> constexpr unsigned of = (0U | ... | (1U << V));

/* What a pass does to each element, and what it does at its end. */
#define EACH(name) \
    struct name { \
        template <class T> __device__ void operator()(T *v, const T *k, total<T> *sum) const; \
    }; \
    template <class T> __device__ void name::operator()(T *v, const T *k, total<T> *sum) const
#define ONCE(name) \
    struct name { \
        template <class T> __device__ void operator()(T *k, const T *sum) const; \
    }; \
    template <class T> __device__ void name::operator()(T *k, const T *sum) const

EACH(axpy) {
    v[1] = fma(k[0], v[0], v[1]);
}
int hand_axpy(const job *j) { return launch<of<0, 1>, of<1>>(j, axpy{}); }

EACH(two_axpys) {
    v[0] = fma(k[0], v[2], v[0]);
    v[1] = fma(-k[0], v[3], v[1]);
    sum[0].add(v[1], v[1]);
}
ONCE(keep_sum) { k[1] = sum[0]; }
int hand_two_axpys(const job *j) { return launch<of<0, 1, 2, 3>, of<0, 1>, 1>(j, two_axpys{}, keep_sum{}); }

EACH(extrapolate) {
    const T next = fmin(fmax(fma(-k[0], v[2], v[1]), k[1]), k[2]);
    v[1] = fma(k[3], next - v[0], next);
    v[0] = next;
}
int hand_clamp(const job *j) { return launch<of<0, 1, 2>, of<0, 1>>(j, extrapolate{}); }

EACH(adam) {
    v[1] = fma(k[1], v[1], (1 - k[1]) * v[3]);
    v[2] = fma(k[2], v[2], (1 - k[2]) * v[3] * v[3]);
    v[0] -= k[0] * v[1] / (sqrt(v[2]) + k[3]);
}
int hand_adam(const job *j) { return launch<of<0, 1, 2, 3>, of<0, 1, 2>>(j, adam{}); }

EACH(horner) {
    v[1] = 1;
#pragma unroll
    for (int i = 2; i <= 11; i++)
        v[1] = fma(v[1], v[0], (T)i);
}
int hand_horner(const job *j) { return launch<of<0>, of<1>>(j, horner{}); }

/* Step i adds 1 / i. */
template <int STEPS, bool SUMS> struct polynomial {
    template <class T> __device__ void operator()(T *v, const T *k, total<T> *sum) const
    {
        v[1] = 1;
#pragma unroll
        for (int i = 1; i <= STEPS; i++)
            v[1] = fma(v[1], v[0], (T)(1.0 / i));
        if (SUMS)
            sum[0].add(v[1]);
    }
};
ONCE(keep_first) { k[0] = sum[0]; }
int hand_steps60(const job *j) { return launch<of<0>, of<1>>(j, polynomial<60, false>{}); }
int hand_steps200(const job *j) { return launch<of<0>, of<1>>(j, polynomial<200, false>{}); }
int hand_sum60(const job *j) { return launch<of<0>, of<1>, 1>(j, polynomial<60, true>{}, keep_first{}); }
int hand_sum200(const job *j) { return launch<of<0>, of<1>, 1>(j, polynomial<200, true>{}, keep_first{}); }

#define CALLING(name, ...) \
    EACH(call_##name) { \
        v[1] = name(__VA_ARGS__); \
    } \
    int hand_##name(const job *j) { return launch<of<0>, of<1>>(j, call_##name{}); }
CALLING(exp, v[0])
CALLING(expm1, v[0])
CALLING(log, v[0])
CALLING(log1p, v[0])
CALLING(pow, v[0], k[0])
CALLING(sin, v[0])
CALLING(cos, v[0])
CALLING(tanh, v[0])
CALLING(atan2, v[0], k[0])
CALLING(hypot, v[0], k[0])
CALLING(trunc, v[0])
CALLING(fmod, k[0], v[0])
CALLING(log2, v[0])
CALLING(log10, v[0])
CALLING(tan, v[0])
CALLING(asin, v[0])
CALLING(acos, v[0])
CALLING(atan, v[0])
CALLING(sinh, v[0])
CALLING(cosh, v[0])
CALLING(erf, v[0])
CALLING(erfc, v[0])

EACH(logistic) {
    const T margin = v[0] * v[1], e = exp(-fabs(margin));
    sum[0].add(fmax(-margin, (T)0) + log1p(e));
    v[2] = -v[1] * (margin > 0 ? e : 1) / (1 + e);
}
int hand_logistic(const job *j) { return launch<of<0, 1>, of<2>, 1>(j, logistic{}, keep_first{}); }

EACH(black_scholes) {
    const T spread = k[1] * sqrt(v[2]), d1 = (log(v[0] / v[1]) + (k[0] + (T)0.5 * k[1] * k[1]) * v[2]) / spread;
    const T owed = v[1] * exp(-k[0] * v[2]), scale = (T)-0.7071067811865476;
    v[3] = (T)0.5 * (v[0] * erfc(scale * d1) - owed * erfc(scale * (d1 - spread)));
    v[4] = v[3] - v[0] + owed;
}
int hand_black_scholes(const job *j) { return launch<of<0, 1, 2>, of<3, 4>>(j, black_scholes{}); }

/* Of floats, and fewer than 2^31. */
struct masked_totals {
    total<float> weight, moment;
    int kept, at;
    float top; /* zeros are an empty one, so the data must have a highest above 0 */
    __device__ void add(masked_totals other)
    {
        weight.add(other.weight);
        moment.add(other.moment);
        kept += other.kept;
        at = other.top > top || (other.top == top && other.at < at) ? other.at : at;
        top = fmaxf(top, other.top);
    }
    __device__ masked_totals down(int lanes) const
    {
        return {weight.down(lanes), moment.down(lanes), __shfl_down_sync(~0U, kept, lanes),
                __shfl_down_sync(~0U, at, lanes), __shfl_down_sync(~0U, top, lanes)};
    }
    __device__ masked_totals from_l2() const
    {
        return {weight.from_l2(), moment.from_l2(), __ldcg(&kept), __ldcg(&at), __ldcg(&top)};
    }
};

/* For a whole number of packs. */
template <bool IS_FIRST> static __global__ void __launch_bounds__(BLOCK) masked_pass(const job j)
{
    masked_scalars *k = (masked_scalars *)j.k;
    const float mean = IS_FIRST ? 0 : k->mean;
    masked_totals all = {};
    for (int i = (int)(blockIdx.x * BLOCK + threadIdx.x); i < j.n / 4; i += (int)gridDim.x * BLOCK) {
        const pack<float> x = ((const pack<float> *)j.v[MASKED_X])[i], w = ((const pack<float> *)j.v[MASKED_W])[i];
        const uint32_t four = ((const uint32_t *)j.v[MASKED_GOOD])[i];
#pragma unroll
        for (int e = 0; e < 4; e++) {
            const bool good = four >> 8 * e & 0xff;
            const float weight = good ? w.at[e] : 0, d = (good ? x.at[e] : 0) - mean;
            all.moment.add(weight, IS_FIRST ? d : d * d);
            all.weight.add(weight);
            all.kept += good;
            all.at = good && d > all.top ? 4 * i + e : all.at;
            all.top = good && d > all.top ? d : all.top;
        }
    }
    if (IS_FIRST && grid_totals<1>(&all, j.scratch))
        *k = {all.moment.rounded() / all.weight.rounded(), 0, all.kept, all.at, all.weight.rounded()};
    if (!IS_FIRST && grid_totals<1>(&all.moment, j.scratch))
        k->variance = all.moment.rounded() / k->total;
}

int hand_masked(const job *j)
{
    const unsigned blocks = (unsigned)std::min<int64_t>((j->n / 4 + BLOCK - 1) / BLOCK, SUMMING_BLOCKS);
    masked_pass<true><<<blocks, BLOCK, 0, j->stream>>>(*j);
    masked_pass<false><<<blocks, BLOCK, 0, j->stream>>>(*j);
    return cudaGetLastError();
}

template <class T> static __device__ T clamped(T x, const T *k)
{
    return fmin(fmax(x, k[GRADIENT_LOW]), k[GRADIENT_HIGH]);
}

EACH(gradient) {
    const T next = clamped(fma(k[GRADIENT_STEP], v[GRADIENT_G], v[GRADIENT_X]), k);
    v[GRADIENT_T] = next - v[GRADIENT_X];
    v[GRADIENT_X] = next;
    sum[0].add(v[GRADIENT_T], v[GRADIENT_T]);
    sum[1].add(v[GRADIENT_G], v[GRADIENT_G]);
}
ONCE(keep_norms)
{
    k[GRADIENT_MOVED] = sqrt(sum[0]);
    k[GRADIENT_SLOPE] = sqrt(sum[1]);
}
EACH(clamp) {
    v[GRADIENT_X] = clamped(v[GRADIENT_X], k);
}
int hand_gradient(const job *j)
{
    return launch<of<GRADIENT_X, GRADIENT_G>, of<GRADIENT_X>, 2>(j, gradient{}, keep_norms{});
}
int hand_only_roots(const job *j) { return launch_on_scalars(j, keep_norms{}, GRADIENT_MOVED); }
int hand_only_clamp(const job *j) { return launch<of<GRADIENT_X>, of<GRADIENT_X>>(j, clamp{}); }
int hand_only_gradient_elements(const job *j)
{
    return launch<of<GRADIENT_X, GRADIENT_G>, of<GRADIENT_X, GRADIENT_T>>(j, gradient{});
}

template <class T> static __device__ T ratio(T a, T b) { return b != T(0) ? a / b : T(0); }

EACH(cg_pq) {
    sum[0].add(v[CG_P], v[CG_Q]);
}
ONCE(cg_a)
{
    k[CG_A] = ratio(k[CG_RR], sum[0]);
    k[CG_MINUS_A] = -k[CG_A];
}
EACH(cg_r) {
    v[CG_R] = fma(k[CG_MINUS_A], v[CG_Q], v[CG_R]);
    sum[0].add(v[CG_R], v[CG_R]);
}
ONCE(cg_b)
{
    k[CG_B] = ratio(sum[0], k[CG_RR]);
    k[CG_RR] = sum[0];
}
EACH(cg_p) {
    v[CG_X] = fma(k[CG_A], v[CG_P], v[CG_X]);
    v[CG_P] = fma(k[CG_B], v[CG_P], v[CG_R]);
}
int hand_only_cg_a(const job *j) { return launch_on_scalars(j, cg_a{}, CG_PQ); }
int hand_only_cg_b(const job *j) { return launch_on_scalars(j, cg_b{}, CG_NEXT); }

template <class End> static int launch_on_complex_scalars(const job *j, End end, int sums)
{
    if (j->single)
        on_scalars<<<1, 1, 0, j->stream>>>((cuda::std::complex<float> *)j->k, end, sums);
    else
        on_scalars<<<1, 1, 0, j->stream>>>((cuda::std::complex<double> *)j->k, end, sums);
    return cudaGetLastError();
}
int hand_only_cocg_a(const job *j) { return launch_on_complex_scalars(j, cg_a{}, CG_PQ); }
int hand_only_cocg_b(const job *j) { return launch_on_complex_scalars(j, cg_b{}, CG_NEXT); }

int hand_cg(const job *j)
{
    return launch<of<CG_P, CG_Q>, 0, 1>(j, cg_pq{}, cg_a{}) || launch<of<CG_R, CG_Q>, of<CG_R>, 1>(j, cg_r{}, cg_b{}) ||
           launch<of<CG_X, CG_R, CG_P>, of<CG_X, CG_P>>(j, cg_p{});
}

EACH(bi_r0v) {
    sum[0].add(v[BI_R0], v[BI_V]);
}
ONCE(bi_alpha)
{
    k[BI_ALPHA] = ratio(k[BI_RHO], sum[0]);
    k[BI_MINUS] = -k[BI_ALPHA];
}
EACH(bi_s) {
    v[BI_R] = fma(k[BI_MINUS], v[BI_V], v[BI_R]);
}
EACH(bi_ts) {
    sum[0].add(v[BI_T], v[BI_R]);
    sum[1].add(v[BI_T], v[BI_T]);
}
ONCE(bi_omega)
{
    k[BI_OMEGA] = ratio(sum[0], sum[1]);
    k[BI_MINUS] = -k[BI_OMEGA];
}
EACH(bi_r) {
    v[BI_X] = fma(k[BI_OMEGA], v[BI_R], fma(k[BI_ALPHA], v[BI_P], v[BI_X]));
    v[BI_R] = fma(k[BI_MINUS], v[BI_T], v[BI_R]);
    sum[0].add(v[BI_R0], v[BI_R]);
    sum[1].add(v[BI_R], v[BI_R]);
}
ONCE(bi_beta)
{
    k[BI_BETA] = ratio(sum[0] * k[BI_ALPHA], k[BI_RHO] * k[BI_OMEGA]);
    k[BI_RHO] = sum[0];
    k[BI_RR] = sum[1];
}
EACH(bi_p) {
    v[BI_P] = fma(k[BI_BETA], fma(k[BI_MINUS], v[BI_V], v[BI_P]), v[BI_R]);
}
int hand_only_alpha(const job *j) { return launch_on_scalars(j, bi_alpha{}, BI_DOT); }
int hand_only_omega(const job *j) { return launch_on_scalars(j, bi_omega{}, BI_DOT); }
int hand_only_beta(const job *j) { return launch_on_scalars(j, bi_beta{}, BI_DOT); }

int hand_bicgstab(const job *j)
{
    return launch<of<BI_R0, BI_V>, 0, 1>(j, bi_r0v{}, bi_alpha{}) || launch<of<BI_R, BI_V>, of<BI_R>>(j, bi_s{}) ||
           launch<of<BI_R, BI_T>, 0, 2>(j, bi_ts{}, bi_omega{}) ||
           launch<of<BI_X, BI_R, BI_P, BI_T, BI_R0>, of<BI_X, BI_R>, 2>(j, bi_r{}, bi_beta{}) ||
           launch<of<BI_R, BI_P, BI_V>, of<BI_P>>(j, bi_p{});
}

EACH(divide) {
    v[0] /= k[0];
}
int hand_only_divide(const job *j) { return launch<of<0>, of<0>>(j, divide{}); }

/* The stencils have a thread for each point inside a grid whose side is j.n. They read v[0] and write v[1]. */
static __global__ void gray_scott(const float *__restrict__ u, float *__restrict__ next, int side)
{
    const int x = 1 + blockIdx.x * blockDim.x + threadIdx.x, y = 1 + blockIdx.y * blockDim.y + threadIdx.y;
    if (x + 1 >= side || y + 1 >= side)
        return;
    const float *v = u + side * side;
    const int i = y * side + x;
    const float r = u[i] * v[i] * v[i];
    next[i] = u[i] + 0.16F * (u[i - 1] + u[i + 1] + u[i - side] + u[i + side] - 4 * u[i]) - r + 0.04F * (1 - u[i]);
    next[side * side + i] =
        v[i] + 0.08F * (v[i - 1] + v[i + 1] + v[i - side] + v[i + side] - 4 * v[i]) + r - 0.1F * v[i];
}

int hand_gray_scott(const job *j)
{
    const unsigned inside = (unsigned)j->n - 2;
    gray_scott<<<dim3((inside + 63) / 64, (inside + 3) / 4), dim3(64, 4), 0, j->stream>>>((const float *)j->v[0],
                                                                                          (float *)j->v[1], (int)j->n);
    return cudaGetLastError();
}

static __device__ double heat_step(const double *__restrict__ u, double *__restrict__ next, int side, int x, int y,
                                   int z)
{
    const int i = (z * side + y) * side + x;
    const double r =
        u[i - 1] + u[i + 1] + u[i - side] + u[i + side] + u[i - side * side] + u[i + side * side] - 6 * u[i];
    next[i] = u[i] + 0.1 * r;
    return r;
}

static __global__ void heat(const double *__restrict__ u, double *__restrict__ next, int side)
{
    const int x = 1 + blockIdx.x * blockDim.x + threadIdx.x, y = 1 + blockIdx.y * blockDim.y + threadIdx.y;
    if (x + 1 < side && y + 1 < side)
        heat_step(u, next, side, x, y, 1 + blockIdx.z);
}

int hand_heat(const job *j)
{
    const unsigned inside = (unsigned)j->n - 2;
    heat<<<dim3((inside + 63) / 64, (inside + 3) / 4, inside), dim3(64, 4), 0, j->stream>>>(
        (const double *)j->v[0], (double *)j->v[1], (int)j->n);
    return cudaGetLastError();
}

/* Blocks take rows in turn. */
static __global__ void __launch_bounds__(BLOCK) heat_residual(const job j)
{
    const int side = (int)j.n, inside = side - 2;
    total<double> sum[1] = {};
    for (int row = blockIdx.x; row < inside * inside; row += gridDim.x) {
        for (int x = threadIdx.x; x < inside; x += BLOCK) {
            const double r =
                heat_step((const double *)j.v[0], (double *)j.v[1], side, 1 + x, 1 + row % inside, 1 + row / inside);
            sum->add(r, r);
        }
    }
    if (grid_totals<1>(sum, j.scratch))
        *(double *)j.k = sum->rounded();
}

int hand_heat_residual(const job *j)
{
    heat_residual<<<SUMMING_BLOCKS, BLOCK, 0, j->stream>>>(*j);
    return cudaGetLastError();
}

static __global__ void gather(const uint4 *x, uint4 *y, const int32_t *rows, int64_t packs)
{
    for (int64_t i = threadIdx.x; i < packs; i += blockDim.x)
        y[blockIdx.x * packs + i] = x[rows[blockIdx.x] * packs + i];
}

int gpu_gather(cudaStream_t stream, const void *x, void *y, const void *rows, int64_t count, int64_t row_bytes)
{
    const unsigned threads = (unsigned)std::min<int64_t>((row_bytes / 16 + 31) / 32 * 32, BLOCK);
    gather<<<(unsigned)count, threads, 0, stream>>>((const uint4 *)x, (uint4 *)y, (const int32_t *)rows,
                                                    row_bytes / 16);
    return cudaGetLastError();
}

template <class T> static __global__ void scatter(const T *x, T *y, const int32_t *rows, uint32_t width, uint32_t all)
{
    const uint32_t i = blockIdx.x * BLOCK + threadIdx.x;
    if (i < all)
        y[(int64_t)rows[i / width] * width + i % width] = x[i];
}

template <class T>
static void scatter_as(cudaStream_t stream, const void *x, void *y, const void *rows, int64_t count, int64_t row_bytes)
{
    const uint32_t width = (uint32_t)(row_bytes / sizeof(T)), all = (uint32_t)count * width;
    scatter<<<(all + BLOCK - 1) / BLOCK, BLOCK, 0, stream>>>((const T *)x, (T *)y, (const int32_t *)rows, width, all);
}

int gpu_scatter(cudaStream_t stream, const void *x, void *y, const void *rows, int64_t count, int64_t row_bytes)
{
    (row_bytes % 16 ? scatter_as<uint32_t> : scatter_as<uint4>)(stream, x, y, rows, count, row_bytes);
    return cudaGetLastError();
}

template <class T> static __global__ void compare(const T *a, const T *b, int64_t n, double slack, int *mistakes)
{
    for (int64_t i = (int64_t)blockIdx.x * BLOCK + threadIdx.x; i < n; i += (int64_t)gridDim.x * BLOCK)
        if (!(fabs(a[i] - b[i]) <= slack * (1 + fabs(b[i]))))
            *mistakes = 1;
}

int gpu_compare(cudaStream_t stream, bool single, const void *a, const void *b, int64_t n, double slack, int *mistakes)
{
    if (single)
        compare<<<SUMMING_BLOCKS, BLOCK, 0, stream>>>((const float *)a, (const float *)b, n, slack, mistakes);
    else
        compare<<<SUMMING_BLOCKS, BLOCK, 0, stream>>>((const double *)a, (const double *)b, n, slack, mistakes);
    return cudaGetLastError();
}
