/* ARKODE, IDA and KINSOL on problems with known answers. An example does CVODE. */
#include "common.h"

#include <arkode/arkode_erkstep.h>
#include <ida/ida.h>
#include <kinsol/kinsol.h>
#include <sunlinsol/sunlinsol_spgmr.h>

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
    const struct CMUnitTest tests[] = {cmocka_unit_test(arkode), cmocka_unit_test(ida), cmocka_unit_test(kinsol)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
