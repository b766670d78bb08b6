/* Typed entry points of libvecblas_mpi. */
#include "collective.h"

#include <vecblas/mpi.h>

vecblas_status vecblas_mpi_sdot(vecblas_handle handle, int64_t n, const float *x, int64_t incx, const float *y,
                                int64_t incy, float *result, MPI_Comm comm)
{
    return vb_reduce_across(handle, comm,
                            &(vb_call){__func__, VB_OP_dot, VB_S, n, .v = {{x, incx}, {y, incy}}, .result = result});
}

vecblas_status vecblas_mpi_ddot(vecblas_handle handle, int64_t n, const double *x, int64_t incx, const double *y,
                                int64_t incy, double *result, MPI_Comm comm)
{
    return vb_reduce_across(handle, comm,
                            &(vb_call){__func__, VB_OP_dot, VB_D, n, .v = {{x, incx}, {y, incy}}, .result = result});
}

vecblas_status vecblas_mpi_cdotu(vecblas_handle handle, int64_t n, const vecblas_complex_float *x, int64_t incx,
                                 const vecblas_complex_float *y, int64_t incy, vecblas_complex_float *result,
                                 MPI_Comm comm)
{
    return vb_reduce_across(handle, comm,
                            &(vb_call){__func__, VB_OP_dot, VB_C, n, .v = {{x, incx}, {y, incy}}, .result = result});
}

vecblas_status vecblas_mpi_zdotu(vecblas_handle handle, int64_t n, const vecblas_complex_double *x, int64_t incx,
                                 const vecblas_complex_double *y, int64_t incy, vecblas_complex_double *result,
                                 MPI_Comm comm)
{
    return vb_reduce_across(handle, comm,
                            &(vb_call){__func__, VB_OP_dot, VB_Z, n, .v = {{x, incx}, {y, incy}}, .result = result});
}

vecblas_status vecblas_mpi_cdotc(vecblas_handle handle, int64_t n, const vecblas_complex_float *x, int64_t incx,
                                 const vecblas_complex_float *y, int64_t incy, vecblas_complex_float *result,
                                 MPI_Comm comm)
{
    return vb_reduce_across(handle, comm,
                            &(vb_call){__func__, VB_OP_dotc, VB_C, n, .v = {{x, incx}, {y, incy}}, .result = result});
}

vecblas_status vecblas_mpi_zdotc(vecblas_handle handle, int64_t n, const vecblas_complex_double *x, int64_t incx,
                                 const vecblas_complex_double *y, int64_t incy, vecblas_complex_double *result,
                                 MPI_Comm comm)
{
    return vb_reduce_across(handle, comm,
                            &(vb_call){__func__, VB_OP_dotc, VB_Z, n, .v = {{x, incx}, {y, incy}}, .result = result});
}

vecblas_status vecblas_mpi_snrm2(vecblas_handle handle, int64_t n, const float *x, int64_t incx, float *result,
                                 MPI_Comm comm)
{
    return vb_reduce_across(handle, comm,
                            &(vb_call){__func__, VB_OP_nrm2, VB_S, n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_mpi_dnrm2(vecblas_handle handle, int64_t n, const double *x, int64_t incx, double *result,
                                 MPI_Comm comm)
{
    return vb_reduce_across(handle, comm,
                            &(vb_call){__func__, VB_OP_nrm2, VB_D, n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_mpi_scnrm2(vecblas_handle handle, int64_t n, const vecblas_complex_float *x, int64_t incx,
                                  float *result, MPI_Comm comm)
{
    return vb_reduce_across(handle, comm,
                            &(vb_call){__func__, VB_OP_nrm2, VB_C, n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_mpi_dznrm2(vecblas_handle handle, int64_t n, const vecblas_complex_double *x, int64_t incx,
                                  double *result, MPI_Comm comm)
{
    return vb_reduce_across(handle, comm,
                            &(vb_call){__func__, VB_OP_nrm2, VB_Z, n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_mpi_sasum(vecblas_handle handle, int64_t n, const float *x, int64_t incx, float *result,
                                 MPI_Comm comm)
{
    return vb_reduce_across(handle, comm,
                            &(vb_call){__func__, VB_OP_asum, VB_S, n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_mpi_dasum(vecblas_handle handle, int64_t n, const double *x, int64_t incx, double *result,
                                 MPI_Comm comm)
{
    return vb_reduce_across(handle, comm,
                            &(vb_call){__func__, VB_OP_asum, VB_D, n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_mpi_scasum(vecblas_handle handle, int64_t n, const vecblas_complex_float *x, int64_t incx,
                                  float *result, MPI_Comm comm)
{
    return vb_reduce_across(handle, comm,
                            &(vb_call){__func__, VB_OP_asum, VB_C, n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_mpi_dzasum(vecblas_handle handle, int64_t n, const vecblas_complex_double *x, int64_t incx,
                                  double *result, MPI_Comm comm)
{
    return vb_reduce_across(handle, comm,
                            &(vb_call){__func__, VB_OP_asum, VB_Z, n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_mpi_ssum(vecblas_handle handle, int64_t n, const float *x, int64_t incx, float *result,
                                MPI_Comm comm)
{
    return vb_reduce_across(handle, comm, &(vb_call){__func__, VB_OP_sum, VB_S, n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_mpi_dsum(vecblas_handle handle, int64_t n, const double *x, int64_t incx, double *result,
                                MPI_Comm comm)
{
    return vb_reduce_across(handle, comm, &(vb_call){__func__, VB_OP_sum, VB_D, n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_mpi_csum(vecblas_handle handle, int64_t n, const vecblas_complex_float *x, int64_t incx,
                                vecblas_complex_float *result, MPI_Comm comm)
{
    return vb_reduce_across(handle, comm, &(vb_call){__func__, VB_OP_sum, VB_C, n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_mpi_zsum(vecblas_handle handle, int64_t n, const vecblas_complex_double *x, int64_t incx,
                                vecblas_complex_double *result, MPI_Comm comm)
{
    return vb_reduce_across(handle, comm, &(vb_call){__func__, VB_OP_sum, VB_Z, n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_mpi_samax(vecblas_handle handle, int64_t n, const float *x, int64_t incx, float *result,
                                 MPI_Comm comm)
{
    return vb_reduce_across(handle, comm,
                            &(vb_call){__func__, VB_OP_amax, VB_S, n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_mpi_damax(vecblas_handle handle, int64_t n, const double *x, int64_t incx, double *result,
                                 MPI_Comm comm)
{
    return vb_reduce_across(handle, comm,
                            &(vb_call){__func__, VB_OP_amax, VB_D, n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_mpi_scamax(vecblas_handle handle, int64_t n, const vecblas_complex_float *x, int64_t incx,
                                  float *result, MPI_Comm comm)
{
    return vb_reduce_across(handle, comm,
                            &(vb_call){__func__, VB_OP_amax, VB_C, n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_mpi_dzamax(vecblas_handle handle, int64_t n, const vecblas_complex_double *x, int64_t incx,
                                  double *result, MPI_Comm comm)
{
    return vb_reduce_across(handle, comm,
                            &(vb_call){__func__, VB_OP_amax, VB_Z, n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_mpi_isamax(vecblas_handle handle, int64_t n, const float *x, int64_t incx, int64_t *result,
                                  MPI_Comm comm)
{
    return vb_reduce_across(handle, comm,
                            &(vb_call){__func__, VB_OP_iamax, VB_S, n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_mpi_idamax(vecblas_handle handle, int64_t n, const double *x, int64_t incx, int64_t *result,
                                  MPI_Comm comm)
{
    return vb_reduce_across(handle, comm,
                            &(vb_call){__func__, VB_OP_iamax, VB_D, n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_mpi_icamax(vecblas_handle handle, int64_t n, const vecblas_complex_float *x, int64_t incx,
                                  int64_t *result, MPI_Comm comm)
{
    return vb_reduce_across(handle, comm,
                            &(vb_call){__func__, VB_OP_iamax, VB_C, n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_mpi_izamax(vecblas_handle handle, int64_t n, const vecblas_complex_double *x, int64_t incx,
                                  int64_t *result, MPI_Comm comm)
{
    return vb_reduce_across(handle, comm,
                            &(vb_call){__func__, VB_OP_iamax, VB_Z, n, .v = {{x, incx}}, .result = result});
}
