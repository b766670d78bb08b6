/* Fisher's equation, u' = D (the Laplacian of u) + u (1 - u), on a square that is zero at its edge, by CVODE's BDF
 * method with GMRES. It runs on SUNDIALS' serial vector, on vecblas's host back end, and on a GPU if there is one. The
 * last two take the same steps and give the same bits. The argument is the square's side. */
#include "example.h"

#include <cvode/cvode.h>
#include <math.h>
#include <nvector/nvector_serial.h>
#include <string.h>
#include <sunlinsol/sunlinsol_spgmr.h>
#include <vecblas/sundials.h>

static const double diffusion = 4; /* over the square of the grid's spacing */

static const char *const slope_text = "double du[], u[], west[], east[], north[], south[], d;"
                                      "du = d * (west + east + north + south - 4 * u) + u * (1 - u);";

typedef struct {
    int64_t side, n;
    vecblas_handle handle;
    vecblas_formula slope;
} problem;

static int slope_by_formula(double t, N_Vector y, N_Vector slope, void *data)
{
    const problem *p = data;
    const int64_t side = p->side;
    const double *u = N_VGetDeviceArrayPointer(y) + side + 1;
    double *du = N_VGetDeviceArrayPointer(slope) + side + 1;
    const int64_t shape[] = {side - 2, side - 2},
                  strides[] = {side, 1, side, 1, side, 1, side, 1, side, 1, side, 1, 0, 0};
    N_VConst(0, slope); /* for the edge */
    check(vecblas_formula_apply_nd(p->handle, p->slope, 2, 0, shape,
                                   OPERANDS(VECBLAS_VECTOR(du, 1), VECBLAS_VECTOR(u, 1), VECBLAS_VECTOR(u - 1, 1),
                                            VECBLAS_VECTOR(u + 1, 1), VECBLAS_VECTOR(u - side, 1),
                                            VECBLAS_VECTOR(u + side, 1), VECBLAS_HOST_SCALAR(&diffusion)),
                                   strides));
    return 0;
}

static int slope_by_loop(double t, N_Vector y, N_Vector slope, void *data)
{
    const problem *p = data;
    const int64_t side = p->side;
    const double *u = N_VGetArrayPointer(y);
    double *du = N_VGetArrayPointer(slope);
    N_VConst(0, slope);
    for (int64_t row = 1; row + 1 < side; row++)
        for (int64_t i = row * side + 1; i + 1 < (row + 1) * side; i++)
            du[i] = diffusion * (u[i - 1] + u[i + 1] + u[i - side] + u[i + side] - 4 * u[i]) + u[i] * (1 - u[i]);
    return 0;
}

static void check_sundials(int flag)
{
    if (flag < 0) {
        fprintf(stderr, "SUNDIALS failed with flag %d\n", flag);
        exit(1);
    }
}

/* This part knows nothing of the kind of vector. `u` has the start, and gets the end. Gives the number of steps. */
static long solve(const char *name, N_Vector y, CVRhsFn slope, problem *p, double *u)
{
    long steps = 0;
    double t = 0;
    check_sundials(y ? N_VBufUnpack(y, u) : -1);
    void *cvode = CVodeCreate(CV_BDF, y->sunctx);
    SUNLinearSolver gmres = SUNLinSol_SPGMR(y, SUN_PREC_NONE, 0, y->sunctx);
    check_sundials(CVodeInit(cvode, slope, t, y));
    check_sundials(CVodeSStolerances(cvode, 1e-6, 1e-9));
    check_sundials(CVodeSetUserData(cvode, p));
    check_sundials(CVodeSetLinearSolver(cvode, gmres, NULL));
    N_Vector unused = N_VClone(y);
    check_sundials(unused ? slope(t, y, unused, p) : -1); /* a formula's first run builds its kernel */
    N_VDestroy(unused);
    const double start = milliseconds();
    check_sundials(CVode(cvode, 2, y, &t, CV_NORMAL));
    check_sundials(N_VBufPack(y, u));
    check_sundials(CVodeGetNumSteps(cvode, &steps));
    printf("%-6s %ld steps in %.1f ms\n", name, steps, milliseconds() - start);
    CVodeFree(&cvode);
    SUNLinSolFree(gmres);
    N_VDestroy(y);
    return steps;
}

static long solve_on(vecblas_backend backend, problem p, SUNContext context, double *u)
{
    check(vecblas_create(&p.handle, backend));
    check(vecblas_get_backend(p.handle, &backend));
    const long steps = solve(backend == VECBLAS_BACKEND_CUDA ? "GPU" : "host",
                             N_VNew_Vecblas((sunindextype)p.n, p.handle, context), slope_by_formula, &p, u);
    check(vecblas_destroy(p.handle));
    return steps;
}

int main(int argc, char **argv)
{
    const int64_t side = argc > 1 ? strtol(argv[1], NULL, 10) : 64, n = side > 2 && side < 20000 ? side * side : 0;
    double *serial = n ? malloc(3 * n * sizeof *serial) : NULL;
    if (!serial) {
        fprintf(stderr, "The side must be from 3 to 19999, and fit in memory.\n");
        return 2;
    }
    double *host = serial + n, *best = host + n;
    for (int64_t i = 0; i < n; i++) {
        const int is_inside = i > side && i < n - side && i % side != 0 && i % side != side - 1;
        serial[i] = host[i] = best[i] = is_inside * (0.1 + 0.1 * noise());
    }

    SUNContext context;
    problem p = {side, n, NULL, compile(slope_text)};
    check_sundials(SUNContext_Create(SUN_COMM_NULL, &context));
    N_Vector y = N_VNew_Serial((sunindextype)n, context);
    check_sundials(y ? N_VEnableFusedOps_Serial(y, SUNTRUE) : -1);
    solve("serial", y, slope_by_loop, &p, serial);
    const long steps = solve_on(VECBLAS_BACKEND_HOST, p, context, host);
    const int same = solve_on(VECBLAS_BACKEND_AUTO, p, context, best) == steps && !memcmp(host, best, n * sizeof *host);

    double squares = 0;
    for (int64_t i = 0; i < n; i++)
        squares += (host[i] - serial[i]) * (host[i] - serial[i]);
    const double distance = sqrt(squares / (double)n);
    printf("vecblas's two runs %s, and are %.1e from the serial one\n", same ? "have the same bits" : "DIFFER",
           distance);
    vecblas_formula_destroy(p.slope);
    SUNContext_Free(&context);
    free(serial);
    return same && distance < 1e-5 ? 0 : 1;
}
