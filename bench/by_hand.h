/* What a formula is raced against: kernels written for the job, as a CUDA programmer would. */
#ifndef BY_HAND_H
#define BY_HAND_H

#include <stdbool.h>
#include <stdint.h>

enum { JOB_VECTORS = 8, JOB_SCALARS = 16 };

/* Contiguous, aligned vectors and an array of scalars, all on the device. */
typedef struct {
    bool single, is_complex;
    int64_t n;
    void *v[JOB_VECTORS], *k;
    void *scratch; /* 64 KiB, zeros at first */
    struct CUstream_st *stream;
} job;

/* Each job's arguments, in the order that its formulas declare them, and then its rivals' temporaries. */
enum { GRADIENT_X, GRADIENT_G, GRADIENT_T };
enum { GRADIENT_STEP, GRADIENT_LOW, GRADIENT_HIGH, GRADIENT_MOVED, GRADIENT_SLOPE };
enum { CG_X, CG_R, CG_P, CG_Q };
enum { CG_RR, CG_PQ, CG_A, CG_MINUS_A, CG_NEXT, CG_B };
enum { BI_X, BI_R, BI_P, BI_V, BI_T, BI_R0 };
enum { BI_RHO, BI_ALPHA, BI_RR, BI_OMEGA, BI_MINUS, BI_BETA, BI_DOT, BI_OTHER_DOT };
enum { MASKED_X, MASKED_W, MASKED_GOOD };
typedef struct {
    float mean, variance;
    int64_t kept, highest;
    float total;
} masked_scalars;
enum { MINUS_ONE = JOB_SCALARS - 2, ONE };

/* clang-format off */
#define HAND_KERNELS(K) \
    K(axpy) K(two_axpys) K(clamp) K(adam) K(horner) K(gradient) K(cg) K(bicgstab) \
    K(steps60) K(steps200) K(sum60) K(sum200) K(logistic) K(black_scholes) K(masked) \
    K(gray_scott) K(heat) K(heat_residual) \
    K(exp) K(expm1) K(log) K(log1p) K(pow) K(sin) K(cos) K(tanh) K(atan2) K(hypot) \
    K(trunc) K(fmod) K(log2) K(log10) K(tan) K(asin) K(acos) K(atan) K(sinh) K(cosh) K(erf) K(erfc) \
    /* What cuBLAS lacks. */ \
    K(only_clamp) K(only_gradient_elements) K(only_roots) K(only_cg_a) K(only_cg_b) K(only_alpha) K(only_omega) K(only_beta) \
    K(only_cocg_a) K(only_cocg_b) K(only_divide)
/* clang-format on */

#ifdef __cplusplus
extern "C" {
#endif
#define DECLARE_HAND_KERNEL(name) int hand_##name(const job *j);
HAND_KERNELS(DECLARE_HAND_KERNEL)

/* Sets *mistakes if two arrays differ by more than `slack` times one plus their size. */
int gpu_compare(struct CUstream_st *stream, bool single, const void *a, const void *b, int64_t n, double slack,
                int *mistakes);

/* A block for each row, of whole packs. */
int gpu_scatter(struct CUstream_st *stream, const void *x, void *y, const void *rows, int64_t count, int64_t row_bytes);
int gpu_gather(struct CUstream_st *stream, const void *x, void *y, const void *rows, int64_t count, int64_t row_bytes);
#ifdef __cplusplus
}
#endif
#endif
