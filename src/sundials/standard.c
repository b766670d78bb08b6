/* The standard and local operations. Each is one pass, and one that fails gives NaN or false. */
#include "lengths.h"
#include "statements.h"

#include <math.h>

/* Gives R. The statement's output, if it has one, is Z. */
static double run_statement(vb_nv_call call, const char *statement, vb_operands operands)
{
    double result = NAN;
    vb_statements s;
    operands.r = &result;
    vb_statements_start(&s, &call);
    vb_statements_add(&s, statement, operands);
    vb_statements_end(&s);
    return vb_nv_end(&call, strstr(statement, "Z = ") ? 1 : 0, &operands.z) ? NAN : result;
}

static void N_VLinearSum_Vecblas(double a, N_Vector x, double b, N_Vector y, N_Vector z)
{
    /* IDAS updates x from a longer y, by factors that may happen to be 1. The serial vector then overruns x. */
    N_Vector leader = z == x && vb_nv_is_shorter(x, y) ? x : vb_leader_of_sum(a, x, b, y, z);
    vb_nv_call call = VB_BEGIN(leader, x, y, z);
    VB_RUN(&call, vecblas_dwaxpby, &a, vb_data_of(x), 1, &b, vb_data_of(y), 1, vb_data_of(z), 1);
    vb_nv_end(&call, 1, &z);
}

static void N_VConst_Vecblas(double c, N_Vector z)
{
    vb_nv_call call = VB_BEGIN(z);
    VB_RUN(&call, vecblas_dfill, &c, vb_data_of(z), 1);
    vb_nv_end(&call, 1, &z);
}

static void N_VProd_Vecblas(N_Vector x, N_Vector y, N_Vector z)
{
    vb_nv_call call = VB_BEGIN(x, y, z);
    VB_RUN(&call, vecblas_dvmul, vb_data_of(x), 1, vb_data_of(y), 1, vb_data_of(z), 1);
    vb_nv_end(&call, 1, &z);
}

static void N_VDiv_Vecblas(N_Vector x, N_Vector y, N_Vector z)
{
    vb_nv_call call = VB_BEGIN(x, y, z);
    VB_RUN(&call, vecblas_dvdiv, vb_data_of(x), 1, vb_data_of(y), 1, vb_data_of(z), 1);
    vb_nv_end(&call, 1, &z);
}

static void N_VScale_Vecblas(double c, N_Vector x, N_Vector z)
{
    vb_nv_call call = VB_BEGIN(x, z);
    if (x != z && c != 1) {
        run_statement(call, "Z = A * X;", (vb_operands){x, .z = z, .a = c});
        return;
    }
    if (call.needs_host && call.needs_gpu && !call.error) /* as a solver copies what it is given */
        vb_nv_check(&call, (vb_nv_needs_gpu(z) ? vecblas_set_vector : vecblas_get_vector)(
                               call.handle, call.n, sizeof c, vb_data_of(x), 1, vb_data_of(z), 1));
    else if (x == z)
        VB_RUN(&call, vecblas_dscal, &c, vb_data_of(z), 1);
    else
        VB_RUN(&call, vecblas_dcopy, vb_data_of(x), 1, vb_data_of(z), 1);
    vb_nv_end(&call, 1, &z);
}

static void N_VAbs_Vecblas(N_Vector x, N_Vector z)
{
    run_statement(VB_BEGIN(x, z), "Z = abs(X);", (vb_operands){x, .z = z});
}

static void N_VInv_Vecblas(N_Vector x, N_Vector z)
{
    run_statement(VB_BEGIN(x, z), "Z = 1 / X;", (vb_operands){x, .z = z});
}

static void N_VAddConst_Vecblas(N_Vector x, double b, N_Vector z)
{
    run_statement(VB_BEGIN(x, z), "Z = X + B;", (vb_operands){x, .z = z, .b = b});
}

static void N_VCompare_Vecblas(double c, N_Vector x, N_Vector z)
{
    run_statement(VB_BEGIN(x, z), "Z = abs(X) >= A;", (vb_operands){x, .z = z, .a = c});
}

static double N_VDotProd_Vecblas(N_Vector x, N_Vector y)
{
    double result = NAN;
    vb_nv_call call = VB_BEGIN(x, y);
    VB_RUN(&call, vecblas_ddot, vb_data_of(x), 1, vb_data_of(y), 1, &result);
    vb_nv_end_with_results(&call, 1, &result);
    return result;
}

static double reduce(vb_nv_call call, __typeof__(vecblas_dasum) *routine, N_Vector x)
{
    double result = NAN;
    VB_RUN(&call, routine, vb_data_of(x), 1, &result);
    vb_nv_end_with_results(&call, 1, &result);
    return result;
}

static double N_VMaxNorm_Vecblas(N_Vector x) { return reduce(VB_BEGIN(x), vecblas_damax, x); }
static double N_VL1Norm_Vecblas(N_Vector x) { return reduce(VB_BEGIN(x), vecblas_dasum, x); }
static double N_VMin_Vecblas(N_Vector x) { return run_statement(VB_BEGIN(x), "R = minval(X);", (vb_operands){x}); }

static double N_VWSqrSum_Vecblas(N_Vector x, N_Vector w)
{
    return run_statement(VB_BEGIN(x, w), VB_WEIGHTED_SQUARES, (vb_operands){x, w});
}

static double N_VWSqrSumMask_Vecblas(N_Vector x, N_Vector w, N_Vector id)
{
    return run_statement(VB_BEGIN(x, w, id), VB_MASKED_SQUARES, (vb_operands){x, w, id});
}

static double N_VWL2Norm_Vecblas(N_Vector x, N_Vector w) { return sqrt(N_VWSqrSum_Vecblas(x, w)); }

static double N_VWrmsNorm_Vecblas(N_Vector x, N_Vector w)
{
    return sqrt(N_VWSqrSum_Vecblas(x, w) / (double)N_VGetLength(x));
}

static double N_VWrmsNormMask_Vecblas(N_Vector x, N_Vector w, N_Vector id)
{
    return sqrt(N_VWSqrSumMask_Vecblas(x, w, id) / (double)N_VGetLength(x));
}

/* Where x is zero, z stays as it was, as in SUNDIALS' own vectors. A formula stores every element, so it reads z. */
static sunbooleantype N_VInvTest_Vecblas(N_Vector x, N_Vector z)
{
    return run_statement(VB_BEGIN(x, z), "R = maxval(X == 0); Z = X != 0 ? 1 / X : Z;", (vb_operands){x, .z = z}) <= 0;
}

/* A constraint of 2 or -2 asks for its sign, and one of 1 or -1 allows zero too. */
static sunbooleantype N_VConstrMask_Vecblas(N_Vector c, N_Vector x, N_Vector m)
{
    return run_statement(VB_BEGIN(x, c, m), "Z = abs(Y) > 1.5 ? X * Y <= 0 : abs(Y) > 0.5 && X * Y < 0; R = maxval(Z);",
                         (vb_operands){x, c, m}) <= 0;
}

static double N_VMinQuotient_Vecblas(N_Vector num, N_Vector denom)
{
    return run_statement(VB_BEGIN(num, denom), "big = A; R = min(minval(Y != 0 ? X / Y : big), big);",
                         (vb_operands){num, denom, .a = SUN_BIG_REAL});
}

void vb_nv_set_standard(N_Vector_Ops ops)
{
    ops->nvlinearsum = N_VLinearSum_Vecblas;
    ops->nvconst = N_VConst_Vecblas;
    ops->nvprod = N_VProd_Vecblas;
    ops->nvdiv = N_VDiv_Vecblas;
    ops->nvscale = N_VScale_Vecblas;
    ops->nvabs = N_VAbs_Vecblas;
    ops->nvinv = N_VInv_Vecblas;
    ops->nvaddconst = N_VAddConst_Vecblas;
    ops->nvcompare = N_VCompare_Vecblas;
    ops->nvwrmsnorm = N_VWrmsNorm_Vecblas;
    ops->nvwrmsnormmask = N_VWrmsNormMask_Vecblas;
    ops->nvwl2norm = N_VWL2Norm_Vecblas;
    ops->nvwsqrsumlocal = N_VWSqrSum_Vecblas;
    ops->nvwsqrsummasklocal = N_VWSqrSumMask_Vecblas;
    ops->nvdotprod = ops->nvdotprodlocal = N_VDotProd_Vecblas;
    ops->nvmaxnorm = ops->nvmaxnormlocal = N_VMaxNorm_Vecblas;
    ops->nvmin = ops->nvminlocal = N_VMin_Vecblas;
    ops->nvl1norm = ops->nvl1normlocal = N_VL1Norm_Vecblas;
    ops->nvinvtest = ops->nvinvtestlocal = N_VInvTest_Vecblas;
    ops->nvconstrmask = ops->nvconstrmasklocal = N_VConstrMask_Vecblas;
    ops->nvminquotient = ops->nvminquotientlocal = N_VMinQuotient_Vecblas;
}
