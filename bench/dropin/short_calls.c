/* Run with the preload. Short element-wise calls on a stream take turns through it and straight to cuBLAS. For each
 * case this prints cuBLAS's time over the preload's. */
#include "program.h"

#include <dlfcn.h>

enum { LONGEST = 100000, CALLS = 200, TURNS = 41 };

typedef enum { SWAP, COPY, SCAL, AXPY, ROT, ROUTINES } routine;
static const char *const names[ROUTINES] = {"cublasDswap_v2", "cublasDcopy_v2", "cublasDscal_v2", "cublasDaxpy_v2",
                                            "cublasDrot_v2"};

static cublasHandle_t handle;
static cudaStream_t stream;
static double *x, *y;

static cublasStatus_t call(routine r, void *function, int n)
{
    const double alpha = 1.001, c = 0.6, s = 0.8;
    switch (r) {
    case SWAP: return ((__typeof__(cublasDswap) *)function)(handle, n, x, 1, y, 1);
    case COPY: return ((__typeof__(cublasDcopy) *)function)(handle, n, x, 1, y, 1);
    case SCAL: return ((__typeof__(cublasDscal) *)function)(handle, n, &alpha, x, 1);
    case AXPY: return ((__typeof__(cublasDaxpy) *)function)(handle, n, &alpha, x, 1, y, 1);
    default: return ((__typeof__(cublasDrot) *)function)(handle, n, x, 1, y, 1, &c, &s);
    }
}

static double time_batch(routine r, void *function, int n)
{
    const double start = seconds();
    for (int i = 0; i < CALLS; i++)
        MUST(call(r, function, n));
    MUST(cudaStreamSynchronize(stream));
    return seconds() - start;
}

static int ascending(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median_ratio(routine r, void *direct, void *preloaded, int n)
{
    double ratios[TURNS];
    for (int turn = 0; turn < TURNS; turn++) {
        const double theirs = time_batch(r, direct, n);
        ratios[turn] = theirs / time_batch(r, preloaded, n);
    }
    qsort(ratios, TURNS, sizeof *ratios, ascending);
    return ratios[TURNS / 2];
}

int main(void)
{
    Dl_info library;
    MUST(!dladdr((void *)cublasDgemm, &library)); /* which the preload does not have */
    void *cublas = dlopen(library.dli_fname, RTLD_NOW | RTLD_NOLOAD);
    MUST(!cublas);
    MUST(cudaMalloc((void **)&x, LONGEST * sizeof *x) || cudaMemset(x, 0, LONGEST * sizeof *x));
    MUST(cudaMalloc((void **)&y, LONGEST * sizeof *y) || cudaMemset(y, 0, LONGEST * sizeof *y));
    MUST(cudaStreamCreate(&stream) || cublasCreate(&handle) || cublasSetStream(handle, stream));

    for (routine r = 0; r < ROUTINES; r++) {
        void *direct = dlsym(cublas, names[r]), *preloaded = dlsym(RTLD_DEFAULT, names[r]);
        MUST(!direct || direct == preloaded);
        for (int n = 100; n <= LONGEST; n *= 10)
            printf("%s %d %.3f\n", names[r], n, median_ratio(r, direct, preloaded, n));
    }
    return cublasDestroy(handle);
}
