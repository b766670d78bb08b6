/* Typed entry points of libvecblas_mpi. */
#include "api/rows.h"
#include "tree.h"

#include <vecblas/mpi.h>

static vecblas_status across(vecblas_handle handle, MPI_Comm comm, vecblas_status (*run)(vecblas_handle, vb_call *),
                             const vb_call *given)
{
    vb_tree tree;
    VB_TRY(vb_tree_of(comm, given->routine, &tree));
    vb_call call = *given;
    call.ranks = &tree.exchanger;
    call.plain_strides = true;
    return vb_tree_end(&tree, run(handle, &call));
}

/* The shapes of argument list. */
#define DOT(name, op, type) \
    ROW(name, (vecblas_handle handle, int64_t n, IN(type, x), IN(type, y), SCALAR(type) * result, MPI_Comm comm), \
        across(handle, comm, vecblas_private_reduce_across, SINGLE(VB_OF(op, type), VECTOR(x), VECTOR(y), {result})))

#define X_RESULT(name, op, type, RESULT) \
    ROW(name, (vecblas_handle handle, int64_t n, IN(type, x), RESULT(type) * result, MPI_Comm comm), \
        across(handle, comm, vecblas_private_reduce_across, SINGLE(VB_OF(op, type), VECTOR(x), {result})))

#define MDOT(name, op, type) \
    ROW(name, \
        (vecblas_handle handle, int64_t n, int64_t k, const ELEMENT(type) *const *xs, int64_t incx, IN(type, y), \
         SCALAR(type) * results, MPI_Comm comm), \
        across(handle, comm, vecblas_private_mdot_across, \
               &(vb_call){__func__, VB_OF(op, type), n, k, OPERANDS({NULL, incx}, VECTOR(y), {results}, {NULL}), \
                          .details = xs}))

DOT(vecblas_mpi_sdot, dot, S)
DOT(vecblas_mpi_ddot, dot, D)
DOT(vecblas_mpi_cdotu, dot, C)
DOT(vecblas_mpi_zdotu, dot, Z)
DOT(vecblas_mpi_cdotc, dotc, C)
DOT(vecblas_mpi_zdotc, dotc, Z)

X_RESULT(vecblas_mpi_snrm2, nrm2, S, REAL)
X_RESULT(vecblas_mpi_dnrm2, nrm2, D, REAL)
X_RESULT(vecblas_mpi_scnrm2, nrm2, C, REAL)
X_RESULT(vecblas_mpi_dznrm2, nrm2, Z, REAL)

X_RESULT(vecblas_mpi_sasum, asum, S, REAL)
X_RESULT(vecblas_mpi_dasum, asum, D, REAL)
X_RESULT(vecblas_mpi_scasum, asum, C, REAL)
X_RESULT(vecblas_mpi_dzasum, asum, Z, REAL)

X_RESULT(vecblas_mpi_ssum, sum, S, SCALAR)
X_RESULT(vecblas_mpi_dsum, sum, D, SCALAR)
X_RESULT(vecblas_mpi_csum, sum, C, SCALAR)
X_RESULT(vecblas_mpi_zsum, sum, Z, SCALAR)

X_RESULT(vecblas_mpi_samax, amax, S, REAL)
X_RESULT(vecblas_mpi_damax, amax, D, REAL)
X_RESULT(vecblas_mpi_scamax, amax, C, REAL)
X_RESULT(vecblas_mpi_dzamax, amax, Z, REAL)

X_RESULT(vecblas_mpi_isamax, iamax, S, INDEX)
X_RESULT(vecblas_mpi_idamax, iamax, D, INDEX)
X_RESULT(vecblas_mpi_icamax, iamax, C, INDEX)
X_RESULT(vecblas_mpi_izamax, iamax, Z, INDEX)

MDOT(vecblas_mpi_smdot, dot, S)
MDOT(vecblas_mpi_dmdot, dot, D)
MDOT(vecblas_mpi_cmdotc, dotc, C)
MDOT(vecblas_mpi_zmdotc, dotc, Z)

vecblas_status vecblas_mpi_formula_apply(vecblas_handle handle, vecblas_formula formula, int64_t n,
                                         int64_t operand_count, const vecblas_operand *operands, MPI_Comm comm)
{
    vb_tree tree;
    VB_TRY(vb_tree_of(comm, __func__, &tree));
    vb_call call = {__func__, .n = n, .ranks = &tree.exchanger};
    return vb_tree_end(&tree, vecblas_private_formula_across(handle, &call, formula, operand_count, operands, true));
}

vecblas_status vecblas_mpi_formula_run(vecblas_handle handle, vecblas_formula formula, int64_t n, int64_t arg_count,
                                       const vecblas_arg *args, MPI_Comm comm)
{
    vb_tree tree;
    VB_TRY(vb_tree_of(comm, __func__, &tree));
    vb_call call = {__func__, .n = n, .ranks = &tree.exchanger};
    return vb_tree_end(&tree, vecblas_private_formula_across(handle, &call, formula, arg_count, args, false));
}
