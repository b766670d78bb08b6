/* Typed entry points of libvecblas_mpi. */
#include "core/formula_call.h"
#include "core/many_call.h"
#include "tree.h"

#include <vecblas/mpi.h>

static vecblas_status run_across(vecblas_handle handle, MPI_Comm comm, vb_many_call *many)
{
    vb_tree tree;
    VB_TRY(vb_tree_of(comm, many->call.routine, &tree));
    return vecblas_private_run_across(handle, many, &tree.peers);
}

static vecblas_status reduce_across(vecblas_handle handle, MPI_Comm comm, const vb_call *call)
{
    return run_across(handle, comm, &(vb_many_call){*call});
}

vecblas_status vecblas_mpi_sdot(vecblas_handle handle, int64_t n, const float *x, int64_t incx, const float *y,
                                int64_t incy, float *result, MPI_Comm comm)
{
    return reduce_across(handle, comm,
                         &(vb_call){__func__, VB_OF(dot, S), n, .v = {{x, incx}, {y, incy}}, .result = result});
}

vecblas_status vecblas_mpi_ddot(vecblas_handle handle, int64_t n, const double *x, int64_t incx, const double *y,
                                int64_t incy, double *result, MPI_Comm comm)
{
    return reduce_across(handle, comm,
                         &(vb_call){__func__, VB_OF(dot, D), n, .v = {{x, incx}, {y, incy}}, .result = result});
}

vecblas_status vecblas_mpi_cdotu(vecblas_handle handle, int64_t n, const vecblas_complex_float *x, int64_t incx,
                                 const vecblas_complex_float *y, int64_t incy, vecblas_complex_float *result,
                                 MPI_Comm comm)
{
    return reduce_across(handle, comm,
                         &(vb_call){__func__, VB_OF(dot, C), n, .v = {{x, incx}, {y, incy}}, .result = result});
}

vecblas_status vecblas_mpi_zdotu(vecblas_handle handle, int64_t n, const vecblas_complex_double *x, int64_t incx,
                                 const vecblas_complex_double *y, int64_t incy, vecblas_complex_double *result,
                                 MPI_Comm comm)
{
    return reduce_across(handle, comm,
                         &(vb_call){__func__, VB_OF(dot, Z), n, .v = {{x, incx}, {y, incy}}, .result = result});
}

vecblas_status vecblas_mpi_cdotc(vecblas_handle handle, int64_t n, const vecblas_complex_float *x, int64_t incx,
                                 const vecblas_complex_float *y, int64_t incy, vecblas_complex_float *result,
                                 MPI_Comm comm)
{
    return reduce_across(handle, comm,
                         &(vb_call){__func__, VB_OF(dotc, C), n, .v = {{x, incx}, {y, incy}}, .result = result});
}

vecblas_status vecblas_mpi_zdotc(vecblas_handle handle, int64_t n, const vecblas_complex_double *x, int64_t incx,
                                 const vecblas_complex_double *y, int64_t incy, vecblas_complex_double *result,
                                 MPI_Comm comm)
{
    return reduce_across(handle, comm,
                         &(vb_call){__func__, VB_OF(dotc, Z), n, .v = {{x, incx}, {y, incy}}, .result = result});
}

vecblas_status vecblas_mpi_snrm2(vecblas_handle handle, int64_t n, const float *x, int64_t incx, float *result,
                                 MPI_Comm comm)
{
    return reduce_across(handle, comm, &(vb_call){__func__, VB_OF(nrm2, S), n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_mpi_dnrm2(vecblas_handle handle, int64_t n, const double *x, int64_t incx, double *result,
                                 MPI_Comm comm)
{
    return reduce_across(handle, comm, &(vb_call){__func__, VB_OF(nrm2, D), n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_mpi_scnrm2(vecblas_handle handle, int64_t n, const vecblas_complex_float *x, int64_t incx,
                                  float *result, MPI_Comm comm)
{
    return reduce_across(handle, comm, &(vb_call){__func__, VB_OF(nrm2, C), n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_mpi_dznrm2(vecblas_handle handle, int64_t n, const vecblas_complex_double *x, int64_t incx,
                                  double *result, MPI_Comm comm)
{
    return reduce_across(handle, comm, &(vb_call){__func__, VB_OF(nrm2, Z), n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_mpi_sasum(vecblas_handle handle, int64_t n, const float *x, int64_t incx, float *result,
                                 MPI_Comm comm)
{
    return reduce_across(handle, comm, &(vb_call){__func__, VB_OF(asum, S), n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_mpi_dasum(vecblas_handle handle, int64_t n, const double *x, int64_t incx, double *result,
                                 MPI_Comm comm)
{
    return reduce_across(handle, comm, &(vb_call){__func__, VB_OF(asum, D), n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_mpi_scasum(vecblas_handle handle, int64_t n, const vecblas_complex_float *x, int64_t incx,
                                  float *result, MPI_Comm comm)
{
    return reduce_across(handle, comm, &(vb_call){__func__, VB_OF(asum, C), n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_mpi_dzasum(vecblas_handle handle, int64_t n, const vecblas_complex_double *x, int64_t incx,
                                  double *result, MPI_Comm comm)
{
    return reduce_across(handle, comm, &(vb_call){__func__, VB_OF(asum, Z), n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_mpi_ssum(vecblas_handle handle, int64_t n, const float *x, int64_t incx, float *result,
                                MPI_Comm comm)
{
    return reduce_across(handle, comm, &(vb_call){__func__, VB_OF(sum, S), n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_mpi_dsum(vecblas_handle handle, int64_t n, const double *x, int64_t incx, double *result,
                                MPI_Comm comm)
{
    return reduce_across(handle, comm, &(vb_call){__func__, VB_OF(sum, D), n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_mpi_csum(vecblas_handle handle, int64_t n, const vecblas_complex_float *x, int64_t incx,
                                vecblas_complex_float *result, MPI_Comm comm)
{
    return reduce_across(handle, comm, &(vb_call){__func__, VB_OF(sum, C), n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_mpi_zsum(vecblas_handle handle, int64_t n, const vecblas_complex_double *x, int64_t incx,
                                vecblas_complex_double *result, MPI_Comm comm)
{
    return reduce_across(handle, comm, &(vb_call){__func__, VB_OF(sum, Z), n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_mpi_samax(vecblas_handle handle, int64_t n, const float *x, int64_t incx, float *result,
                                 MPI_Comm comm)
{
    return reduce_across(handle, comm, &(vb_call){__func__, VB_OF(amax, S), n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_mpi_damax(vecblas_handle handle, int64_t n, const double *x, int64_t incx, double *result,
                                 MPI_Comm comm)
{
    return reduce_across(handle, comm, &(vb_call){__func__, VB_OF(amax, D), n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_mpi_scamax(vecblas_handle handle, int64_t n, const vecblas_complex_float *x, int64_t incx,
                                  float *result, MPI_Comm comm)
{
    return reduce_across(handle, comm, &(vb_call){__func__, VB_OF(amax, C), n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_mpi_dzamax(vecblas_handle handle, int64_t n, const vecblas_complex_double *x, int64_t incx,
                                  double *result, MPI_Comm comm)
{
    return reduce_across(handle, comm, &(vb_call){__func__, VB_OF(amax, Z), n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_mpi_isamax(vecblas_handle handle, int64_t n, const float *x, int64_t incx, int64_t *result,
                                  MPI_Comm comm)
{
    return reduce_across(handle, comm, &(vb_call){__func__, VB_OF(iamax, S), n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_mpi_idamax(vecblas_handle handle, int64_t n, const double *x, int64_t incx, int64_t *result,
                                  MPI_Comm comm)
{
    return reduce_across(handle, comm, &(vb_call){__func__, VB_OF(iamax, D), n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_mpi_icamax(vecblas_handle handle, int64_t n, const vecblas_complex_float *x, int64_t incx,
                                  int64_t *result, MPI_Comm comm)
{
    return reduce_across(handle, comm, &(vb_call){__func__, VB_OF(iamax, C), n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_mpi_izamax(vecblas_handle handle, int64_t n, const vecblas_complex_double *x, int64_t incx,
                                  int64_t *result, MPI_Comm comm)
{
    return reduce_across(handle, comm, &(vb_call){__func__, VB_OF(iamax, Z), n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_mpi_smdot(vecblas_handle handle, int64_t n, int64_t k, const float *const *xs, int64_t incx,
                                 const float *y, int64_t incy, float *results, MPI_Comm comm)
{
    return run_across(handle, comm,
                      &(vb_many_call){{__func__, VB_OF(dot, S), n, .v = {{NULL, incx}, {y, incy}}, .result = results,
                                       .batched = true, .rows = k},
                                      xs});
}

vecblas_status vecblas_mpi_dmdot(vecblas_handle handle, int64_t n, int64_t k, const double *const *xs, int64_t incx,
                                 const double *y, int64_t incy, double *results, MPI_Comm comm)
{
    return run_across(handle, comm,
                      &(vb_many_call){{__func__, VB_OF(dot, D), n, .v = {{NULL, incx}, {y, incy}}, .result = results,
                                       .batched = true, .rows = k},
                                      xs});
}

vecblas_status vecblas_mpi_cmdotc(vecblas_handle handle, int64_t n, int64_t k, const vecblas_complex_float *const *xs,
                                  int64_t incx, const vecblas_complex_float *y, int64_t incy,
                                  vecblas_complex_float *results, MPI_Comm comm)
{
    return run_across(handle, comm,
                      &(vb_many_call){{__func__, VB_OF(dotc, C), n, .v = {{NULL, incx}, {y, incy}}, .result = results,
                                       .batched = true, .rows = k},
                                      xs});
}

vecblas_status vecblas_mpi_zmdotc(vecblas_handle handle, int64_t n, int64_t k, const vecblas_complex_double *const *xs,
                                  int64_t incx, const vecblas_complex_double *y, int64_t incy,
                                  vecblas_complex_double *results, MPI_Comm comm)
{
    return run_across(handle, comm,
                      &(vb_many_call){{__func__, VB_OF(dotc, Z), n, .v = {{NULL, incx}, {y, incy}}, .result = results,
                                       .batched = true, .rows = k},
                                      xs});
}

vecblas_status vecblas_mpi_formula_run(vecblas_handle handle, vecblas_formula formula, int64_t n, int64_t arg_count,
                                       const vecblas_arg *args, MPI_Comm comm)
{
    vb_tree tree;
    VB_TRY(vb_tree_of(comm, __func__, &tree));
    return vecblas_private_run_formula(handle, &(vb_formula_call){formula, n, arg_count, args, &tree.peers});
}
