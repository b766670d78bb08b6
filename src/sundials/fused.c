/* The fused and vector-array operations. Only those with results wait. */
#include "lengths.h"
#include "statements.h"

#include <math.h>
#include <stdlib.h>

/* Room for the list that mdot and maxpy take, or NULL if the call has failed. */
static const double **new_list(vb_nv_call *call, int count)
{
    const double **list = call->error ? NULL : malloc((size_t)count * sizeof *list);
    if (!list)
        vb_nv_fail(call, SUN_ERR_MALLOC_FAIL, "no host memory for a list of vectors");
    return list;
}

static void combine(vb_nv_call *call, int count, const double *c, const double **list, N_Vector z)
{
    const double one = 1, zero = 0;
    VB_RUN(call, vecblas_dmaxpy, count, &one, c, list, 1, &zero, vb_data_of(z), 1);
}

static SUNErrCode N_VLinearCombination_Vecblas(int count, double *c, N_Vector *x, N_Vector z)
{
    N_Vector leader = z;
    if (count == 1)
        leader = x[0];
    else if (count == 2)
        leader = vb_leader_of_sum(c[0], x[0], c[1], x[1], z);
    vb_nv_call call = VB_BEGIN(leader, z, x[0]);
    vb_nv_admit(&call, count, x);
    const double **list = new_list(&call, count);
    for (int j = 0; list && j < count; j++)
        list[j] = vb_data_of(x[j]);
    combine(&call, count, c, list, z);
    free(list);
    return vb_nv_end(&call, 1, &z);
}

static SUNErrCode N_VDotProdMulti_Vecblas(int count, N_Vector x, N_Vector *y, double *dots)
{
    vb_nv_call call = VB_BEGIN(x, y[0]);
    vb_nv_admit(&call, count, y);
    const double **list = new_list(&call, count);
    for (int j = 0; list && j < count; j++)
        list[j] = vb_data_of(y[j]);
    VB_RUN(&call, vecblas_dmdot, count, list, 1, vb_data_of(x), 1, dots);
    free(list);
    return vb_nv_end_with_results(&call, count, dots);
}

static SUNErrCode N_VScaleAddMulti_Vecblas(int count, double *a, N_Vector x, N_Vector *y, N_Vector *z)
{
    N_Vector leader = count == 1 ? vb_leader_of_sum(a[0], x, 1, y[0], z[0]) : x;
    vb_nv_call call = VB_BEGIN(leader, x, y[0], z[0]);
    vb_nv_admit(&call, count, y);
    vb_nv_admit(&call, count, z);
    vb_statements s;
    vb_statements_start(&s, &call);
    for (int j = 0; j < count; j++)
        vb_statements_add(&s, "Z = fma(A, X, Y);", (vb_operands){x, y[j], z[j], a[j]});
    vb_statements_end(&s);
    return vb_nv_end(&call, count, z);
}

static SUNErrCode N_VLinearSumVectorArray_Vecblas(int count, double a, N_Vector *x, double b, N_Vector *y, N_Vector *z)
{
    N_Vector leader = vb_leader_of_sums(count, a, x, b, y, z);
    vb_nv_call call = VB_BEGIN(leader, x[0], y[0], z[0]);
    vb_nv_admit(&call, count, x);
    vb_nv_admit(&call, count, y);
    vb_nv_admit(&call, count, z);
    vb_statements s;
    vb_statements_start(&s, &call);
    for (int j = 0; j < count; j++)
        vb_statements_add(&s, "Z = fma(A, X, B * Y);", (vb_operands){x[j], y[j], z[j], a, b});
    vb_statements_end(&s);
    return vb_nv_end(&call, count, z);
}

static SUNErrCode N_VScaleVectorArray_Vecblas(int count, double *c, N_Vector *x, N_Vector *z)
{
    N_Vector leader = count == 1 ? x[0] : z[0];
    vb_nv_call call = VB_BEGIN(leader, x[0], z[0]);
    vb_nv_admit(&call, count, x);
    vb_nv_admit(&call, count, z);
    vb_statements s;
    vb_statements_start(&s, &call);
    for (int j = 0; j < count; j++)
        vb_statements_add(&s, "Z = A * X;", (vb_operands){x[j], .z = z[j], .a = c[j]});
    vb_statements_end(&s);
    return vb_nv_end(&call, count, z);
}

static SUNErrCode N_VConstVectorArray_Vecblas(int count, double c, N_Vector *z)
{
    vb_nv_call call = VB_BEGIN(z[0]);
    vb_nv_admit(&call, count, z);
    vb_statements s;
    vb_statements_start(&s, &call);
    for (int j = 0; j < count; j++)
        vb_statements_add(&s, "Z = A;", (vb_operands){.z = z[j], .a = c});
    vb_statements_end(&s);
    return vb_nv_end(&call, count, z);
}

/* `id` may be NULL. */
static SUNErrCode find_norms(vb_nv_call call, int count, N_Vector *x, N_Vector *w, N_Vector id, double *norms)
{
    vb_nv_admit(&call, count, x);
    vb_nv_admit(&call, count, w);
    vb_statements s;
    vb_statements_start(&s, &call);
    for (int j = 0; j < count; j++)
        vb_statements_add(&s, id ? VB_MASKED_SQUARES : VB_WEIGHTED_SQUARES,
                          (vb_operands){x[j], w[j], id, .r = &norms[j]});
    vb_statements_end(&s);
    const SUNErrCode error = vb_nv_end_with_results(&call, count, norms);
    for (int j = 0; j < count && !error; j++)
        norms[j] = sqrt(norms[j] / (double)call.n);
    return error;
}

static SUNErrCode N_VWrmsNormVectorArray_Vecblas(int count, N_Vector *x, N_Vector *w, double *norms)
{
    return find_norms(VB_BEGIN(x[0], w[0]), count, x, w, NULL, norms);
}

static SUNErrCode N_VWrmsNormMaskVectorArray_Vecblas(int count, N_Vector *x, N_Vector *w, N_Vector id, double *norms)
{
    return find_norms(VB_BEGIN(x[0], w[0], id), count, x, w, id, norms);
}

static void admit_arrays(vb_nv_call *call, int count, int arrays, N_Vector **vectors)
{
    if (arrays < 1)
        vb_nv_fail(call, SUN_ERR_ARG_OUTOFRANGE, "a count of arrays is below 1");
    for (int i = 0; i < arrays; i++)
        vb_nv_admit(call, count, vectors[i]);
}

static SUNErrCode N_VScaleAddMultiVectorArray_Vecblas(int count, int sums, double *a, N_Vector *x, N_Vector **y,
                                                      N_Vector **z)
{
    N_Vector leader = sums == 1 ? vb_leader_of_sums(count, a[0], x, 1, y[0], z[0]) : x[0];
    vb_nv_call call = VB_BEGIN(leader, x[0], y[0][0], z[0][0]);
    vb_nv_admit(&call, count, x);
    admit_arrays(&call, count, sums, y);
    admit_arrays(&call, count, sums, z);
    vb_statements s;
    vb_statements_start(&s, &call);
    for (int j = 0; j < count; j++)
        for (int i = 0; i < sums; i++)
            vb_statements_add(&s, "Z = fma(A, X, Y);", (vb_operands){x[j], y[i][j], z[i][j], a[i]});
    vb_statements_end(&s);
    for (int i = 1; i < sums && call.error; i++)
        vb_nv_end(&call, count, z[i]);
    return vb_nv_end(&call, count, z[0]);
}

static SUNErrCode N_VLinearCombinationVectorArray_Vecblas(int count, int sums, double *c, N_Vector **x, N_Vector *z)
{
    N_Vector leader = z[0];
    if (sums == 1 && count == 1)
        leader = x[0][0];
    else if (sums == 2)
        leader = vb_leader_of_sums(count, c[0], x[0], c[1], x[1], z);
    vb_nv_call call = VB_BEGIN(leader, z[0], x[0][0]);
    vb_nv_admit(&call, count, z);
    admit_arrays(&call, count, sums, x);
    const double **list = new_list(&call, sums);
    for (int j = 0; list && j < count; j++) {
        for (int i = 0; i < sums; i++)
            list[i] = vb_data_of(x[i][j]);
        combine(&call, sums, c, list, z[j]);
    }
    free(list);
    return vb_nv_end(&call, count, z);
}

void vb_nv_set_fused(N_Vector_Ops ops)
{
    ops->nvlinearcombination = N_VLinearCombination_Vecblas;
    ops->nvscaleaddmulti = N_VScaleAddMulti_Vecblas;
    ops->nvdotprodmulti = ops->nvdotprodmultilocal = N_VDotProdMulti_Vecblas;
    ops->nvlinearsumvectorarray = N_VLinearSumVectorArray_Vecblas;
    ops->nvscalevectorarray = N_VScaleVectorArray_Vecblas;
    ops->nvconstvectorarray = N_VConstVectorArray_Vecblas;
    ops->nvwrmsnormvectorarray = N_VWrmsNormVectorArray_Vecblas;
    ops->nvwrmsnormmaskvectorarray = N_VWrmsNormMaskVectorArray_Vecblas;
    ops->nvscaleaddmultivectorarray = N_VScaleAddMultiVectorArray_Vecblas;
    ops->nvlinearcombinationvectorarray = N_VLinearCombinationVectorArray_Vecblas;
}
