/* The solvers on problems with known answers. IDAS has all of IDA, under the same names. */
#include "common.h"

#include <arkode/arkode_arkstep.h>
#include <arkode/arkode_erkstep.h>
#include <cvode/cvode.h>
#include <idas/idas.h>
#include <kinsol/kinsol.h>
#include <sunlinsol/sunlinsol_band.h>
#include <sunlinsol/sunlinsol_dense.h>
#include <sunlinsol/sunlinsol_spgmr.h>
#include <sunmatrix/sunmatrix_band.h>
#include <sunmatrix/sunmatrix_dense.h>

enum { N = 50 };

static double start_of(int i) { return 1 + i / (double)N; }

static N_Vector new_start(void)
{
    double data[N];
    for (int i = 0; i < N; i++)
        data[i] = start_of(i);
    N_Vector v = N_VNew_Vecblas(N, handle, context);
    ok(N_VBufUnpack(v, data));
    return v;
}

static void assert_solved(N_Vector y, double (*answer)(double start))
{
    double got[N];
    ok(N_VBufPack(y, got));
    for (int i = 0; i < N; i++)
        assert_true(fabs(got[i] - answer(start_of(i))) < 1e-6);
    N_VDestroy(y);
}

/* y' = -y^2 */
static int decay(double t, N_Vector y, N_Vector slope, void *data)
{
    N_VProd(y, y, slope);
    N_VScale(-1, slope, slope);
    return 0;
}

static double decayed(double start) { return start / (1 + start); }

static void arkode(void **state)
{
    double t;
    N_Vector y = new_start();
    void *solver = ERKStepCreate(decay, 0, y, context);
    ok(ARKodeSStolerances(solver, 1e-9, 1e-9) || ARKodeEvolve(solver, 1, y, &t, ARK_NORMAL));
    ARKodeFree(&solver);
    assert_solved(y, decayed);
}

static int decay_residual(double t, N_Vector y, N_Vector slope, N_Vector residual, void *data)
{
    decay(t, y, residual, data);
    N_VLinearSum(1, slope, -1, residual, residual);
    return 0;
}

static void ida(void **state)
{
    double t;
    N_Vector y = new_start(), slope = N_VClone(y);
    SUNLinearSolver gmres = SUNLinSol_SPGMR(y, SUN_PREC_NONE, 0, context);
    void *solver = IDACreate(context);
    decay(0, y, slope, NULL);
    ok(IDAInit(solver, decay_residual, 0, y, slope) || IDASStolerances(solver, 1e-9, 1e-9));
    ok(IDASetLinearSolver(solver, gmres, NULL) || IDASolve(solver, 1, &t, y, slope, IDA_NORMAL));
    IDAFree(&solver);
    SUNLinSolFree(gmres);
    N_VDestroy(slope);
    assert_solved(y, decayed);
}

/* y' = -p y */
static int linear_residual(double t, N_Vector y, N_Vector slope, N_Vector residual, void *p)
{
    N_VLinearSum(1, slope, *(double *)p, y, residual);
    return 0;
}

/* IDAS may pass an integrand that is as long as y. */
static int total_of(double t, N_Vector y, N_Vector slope, N_Vector integrand, void *p)
{
    N_VConst(N_VL1Norm(y), integrand);
    return 0;
}

/* The integral of y over [0, 1] is y(0) (1 - exp(-p)) / p, whose derivative at p = 1 is y(0) (2 / e - 1). */
static void find_quadrature_sensitivity(int quotients)
{
    double t, p = 1, got;
    N_Vector y = new_start(), slope = N_VClone(y), dy = N_VClone(y), dslope = N_VClone(y);
    N_Vector q = N_VNew_Vecblas(1, handle, context), dq = N_VClone(q);
    const double expected = N_VL1Norm(y) * (2 / M_E - 1);
    N_VScale(-p, y, slope);
    N_VConst(0, dy);
    N_VScale(-1, y, dslope);
    N_VConst(0, q);
    N_VConst(0, dq);
    SUNLinearSolver gmres = SUNLinSol_SPGMR(y, SUN_PREC_NONE, 0, context);
    void *solver = IDACreate(context);
    ok(IDAInit(solver, linear_residual, 0, y, slope) || IDASStolerances(solver, 1e-8, 1e-8));
    ok(IDASetUserData(solver, &p) || IDASetLinearSolver(solver, gmres, NULL) || IDAQuadInit(solver, total_of, q));
    ok(IDASensInit(solver, 1, IDA_STAGGERED, NULL, &dy, &dslope) || IDASensEEtolerances(solver));
    ok(IDASetSensParams(solver, &p, NULL, NULL) || IDASetSensDQMethod(solver, quotients, 0));
    ok(IDASetSensErrCon(solver, SUNTRUE) || IDAQuadSensInit(solver, NULL, &dq));
    ok(IDASolve(solver, 1, &t, y, slope, IDA_NORMAL) || IDAGetQuadSens(solver, &t, &dq));
    ok(SUNContext_GetLastError(context));
    ok(N_VBufPack(dq, &got));
    assert_true(fabs(got / expected - 1) < 1e-3);
    IDAFree(&solver);
    SUNLinSolFree(gmres);
    N_Vector all[] = {y, slope, dy, dslope, q, dq};
    for (size_t i = 0; i < sizeof all / sizeof(N_Vector); i++)
        N_VDestroy(all[i]);
}

static void idas_with_its_own_difference_quotients(void **state)
{
    find_quadrature_sensitivity(IDA_CENTERED);
    find_quadrature_sensitivity(IDA_FORWARD);
}

/* Gives the first failing flag, or checks the answer. Destroys `tolerances`. */
static int solve_with_cvode(N_Vector tolerances)
{
    double t;
    N_Vector y = new_start();
    SUNLinearSolver gmres = SUNLinSol_SPGMR(y, SUN_PREC_NONE, 0, context);
    void *solver = CVodeCreate(CV_BDF, context);
    N_VConst(1e-9, tolerances);
    ok(CVodeInit(solver, decay, 0, y) || CVodeSetLinearSolver(solver, gmres, NULL));
    int flag = CVodeSVtolerances(solver, 1e-9, tolerances);
    if (flag == CV_SUCCESS)
        flag = CVode(solver, 1, y, &t, CV_NORMAL);
    CVodeFree(&solver);
    SUNLinSolFree(gmres);
    N_VDestroy(tolerances);
    if (flag == CV_SUCCESS)
        assert_solved(y, decayed);
    else
        N_VDestroy(y);
    return flag;
}

static void cvode_fails_with_tolerances_that_it_cannot_copy(void **state)
{
    ok(solve_with_cvode(N_VNew_Vecblas(N, handle, context)));
    ok(solve_with_cvode(N_VNew_Serial(N, context)));
    assert_true(solve_with_cvode(N_VNew_Vecblas(N - 1, handle, context)) < 0);
    assert_true(solve_with_cvode(N_VNew_Vecblas(N + 1, handle, context)) < 0);
}

/* The solver and its difference quotients for the Jacobian both work on the host, between operations. */
static void cvode_with_a_band_solver_on_managed_vectors(void **state)
{
    double t;
    long jacobians, failures;
    N_Vector y = N_VNewManaged_Vecblas(N, handle, context);
    for (int i = 0; i < N; i++)
        N_VGetArrayPointer(y)[i] = start_of(i);
    SUNMatrix matrix = SUNBandMatrix(N, 1, 1, context);
    SUNLinearSolver band = SUNLinSol_Band(y, matrix, context);
    void *solver = CVodeCreate(CV_BDF, context);
    ok(CVodeInit(solver, decay, 0, y) || CVodeSStolerances(solver, 1e-9, 1e-9));
    ok(CVodeSetLinearSolver(solver, band, matrix) || CVode(solver, 1, y, &t, CV_NORMAL));
    ok(CVodeGetNumJacEvals(solver, &jacobians) || CVodeGetNumNonlinSolvConvFails(solver, &failures));
    assert_true(jacobians > 0 && failures == 0);
    CVodeFree(&solver);
    SUNLinSolFree(band);
    SUNMatDestroy(matrix);
    assert_solved(y, decayed);
}

/* y' = N^2 (left - 2 y + right), with zeros at both ends. Nothing here waits. */
static int heat(double t, N_Vector y, N_Vector slope, void *stencil)
{
    const double *u = N_VGetDeviceArrayPointer(y), scale = N * N;
    double *out = N_VGetDeviceArrayPointer(slope);
    const vecblas_operand operands[] = {VECBLAS_VECTOR(out + 1, 1), VECBLAS_VECTOR(u, 1), VECBLAS_VECTOR(u + 1, 1),
                                        VECBLAS_VECTOR(u + 2, 1), VECBLAS_HOST_SCALAR(&scale)};
    return vecblas_dfill(handle, 2, &(double){0}, out, N - 1) ||
           vecblas_formula_apply(handle, stencil, N - 2, 1, 5, operands);
}

static double mode_at(int i) { return sin(M_PI * i / (N - 1)); }

/* Its fixed steps leave the solver no way to notice a bad Jacobian. It takes its own difference quotients. */
static void solve_heat(bool is_dense)
{
    double t;
    vecblas_formula stencil;
    ok(vecblas_formula_create(&stencil, "double out[], left[], u[], right[], k; out = k * (left - 2 * u + right);"));
    N_Vector y = N_VNewManaged_Vecblas(N, handle, context);
    double *elements = N_VGetArrayPointer(y);
    for (int i = 0; i < N; i++)
        elements[i] = mode_at(i);
    SUNMatrix matrix = is_dense ? SUNDenseMatrix(N, N, context) : SUNBandMatrix(N, 1, 1, context);
    SUNLinearSolver direct = is_dense ? SUNLinSol_Dense(y, matrix, context) : SUNLinSol_Band(y, matrix, context);
    void *solver = ARKStepCreate(NULL, heat, 0, y, context);
    ok(ARKodeSetUserData(solver, stencil) || ARKodeSStolerances(solver, 1e-8, 1e-8));
    ok(ARKodeSetLinearSolver(solver, direct, matrix) || ARKodeSetLinear(solver, 0) ||
       ARKodeSetFixedStep(solver, 0.005));
    ok(ARKodeEvolve(solver, 0.05, y, &t, ARK_NORMAL) || SUNContext_GetLastError(context));
    const double rate = 2 * N * N * (cos(M_PI / (N - 1)) - 1);
    for (int i = 0; i < N; i++)
        assert_true(fabs(elements[i] - exp(rate * 0.05) * mode_at(i)) < 1e-5);
    ARKodeFree(&solver);
    SUNLinSolFree(direct);
    SUNMatDestroy(matrix);
    N_VDestroy(y);
    ok(vecblas_formula_destroy(stencil));
}

static void a_band_solver_on_managed_vectors_reads_a_formulas_output(void **state) { solve_heat(false); }
static void a_dense_solver_on_managed_vectors_needs_no_jacobian(void **state) { solve_heat(true); }

static void cvode_starts_again_from_serial_vectors(void **state)
{
    for (int is_managed = 0; is_managed < 2; is_managed++) {
        double t;
        long steps;
        N_Vector y = (is_managed ? N_VNewManaged_Vecblas : N_VNew_Vecblas)(N, handle, context);
        N_Vector serial = N_VNew_Serial(N, context);
        SUNLinearSolver gmres = SUNLinSol_SPGMR(y, SUN_PREC_NONE, 0, context);
        void *solver = CVodeCreate(CV_BDF, context);
        N_VConst(0.5, y);
        ok(CVodeInit(solver, decay, 0, y) || CVodeSetLinearSolver(solver, gmres, NULL));
        ok(CVodeSVtolerances(solver, 0, y));
        for (int i = 0; i < N; i++)
            NV_Ith_S(serial, i) = start_of(i);
        ok(CVodeReInit(solver, 0, serial));
        N_VConst(1e-9, serial);
        ok(CVodeSVtolerances(solver, 0, serial) || CVode(solver, 1, y, &t, CV_NORMAL) ||
           CVodeGetNumSteps(solver, &steps));
        assert_true(steps > 20);
        CVodeFree(&solver);
        SUNLinSolFree(gmres);
        N_VDestroy(serial);
        assert_solved(y, decayed);
    }
}

static int square_less(N_Vector u, N_Vector residual, void *square)
{
    N_VProd(u, u, residual);
    N_VLinearSum(1, residual, -1, square, residual);
    return 0;
}

static void kinsol(void **state)
{
    N_Vector square = new_start(), u = new_start(), ones = N_VClone(u);
    SUNLinearSolver gmres = SUNLinSol_SPGMR(u, SUN_PREC_NONE, 0, context);
    void *solver = KINCreate(context);
    N_VConst(1, ones);
    ok(KINInit(solver, square_less, u) || KINSetUserData(solver, square) || KINSetConstraints(solver, ones));
    ok(KINSetLinearSolver(solver, gmres, NULL) || KINSetFuncNormTol(solver, 1e-9));
    ok(KINSol(solver, u, KIN_LINESEARCH, ones, ones));
    KINFree(&solver);
    SUNLinSolFree(gmres);
    N_VDestroy(ones);
    N_VDestroy(square);
    assert_solved(u, sqrt);
}

int test_solvers(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arkode),
        cmocka_unit_test(ida),
        cmocka_unit_test(idas_with_its_own_difference_quotients),
        cmocka_unit_test(cvode_fails_with_tolerances_that_it_cannot_copy),
        cmocka_unit_test(cvode_with_a_band_solver_on_managed_vectors),
        cmocka_unit_test(a_band_solver_on_managed_vectors_reads_a_formulas_output),
        cmocka_unit_test(a_dense_solver_on_managed_vectors_needs_no_jacobian),
        cmocka_unit_test(cvode_starts_again_from_serial_vectors),
        cmocka_unit_test(kinsol),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
