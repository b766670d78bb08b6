/* Reductions over a vector that is split across a communicator's ranks, in rank order. Link libvecblas_mpi.
 *
 * Every rank calls the same routine with its own piece, which may be empty, and gets the same bits. The call
 * waits in either pointer mode. If one rank's call fails, every rank's does, and no result is written. It calls MPI on
 * the caller's thread, and is a collective: a communicator takes one at a time, in the same order on every rank. */
#ifndef VECBLAS_MPI_H
#define VECBLAS_MPI_H

#include "vecblas.h"

#include <mpi.h>

#ifdef __cplusplus
extern "C" {
#endif

/* result = the sum of x[i] y[i]; dotc conjugates x */
VECBLAS_API vecblas_status vecblas_mpi_sdot(vecblas_handle handle, int64_t n, const float *x, int64_t incx,
                                            const float *y, int64_t incy, float *result, MPI_Comm comm);
VECBLAS_API vecblas_status vecblas_mpi_ddot(vecblas_handle handle, int64_t n, const double *x, int64_t incx,
                                            const double *y, int64_t incy, double *result, MPI_Comm comm);
VECBLAS_API vecblas_status vecblas_mpi_cdotu(vecblas_handle handle, int64_t n, const vecblas_complex_float *x,
                                             int64_t incx, const vecblas_complex_float *y, int64_t incy,
                                             vecblas_complex_float *result, MPI_Comm comm);
VECBLAS_API vecblas_status vecblas_mpi_zdotu(vecblas_handle handle, int64_t n, const vecblas_complex_double *x,
                                             int64_t incx, const vecblas_complex_double *y, int64_t incy,
                                             vecblas_complex_double *result, MPI_Comm comm);
VECBLAS_API vecblas_status vecblas_mpi_cdotc(vecblas_handle handle, int64_t n, const vecblas_complex_float *x,
                                             int64_t incx, const vecblas_complex_float *y, int64_t incy,
                                             vecblas_complex_float *result, MPI_Comm comm);
VECBLAS_API vecblas_status vecblas_mpi_zdotc(vecblas_handle handle, int64_t n, const vecblas_complex_double *x,
                                             int64_t incx, const vecblas_complex_double *y, int64_t incy,
                                             vecblas_complex_double *result, MPI_Comm comm);

/* result = the Euclidean norm */
VECBLAS_API vecblas_status vecblas_mpi_snrm2(vecblas_handle handle, int64_t n, const float *x, int64_t incx,
                                             float *result, MPI_Comm comm);
VECBLAS_API vecblas_status vecblas_mpi_dnrm2(vecblas_handle handle, int64_t n, const double *x, int64_t incx,
                                             double *result, MPI_Comm comm);
VECBLAS_API vecblas_status vecblas_mpi_scnrm2(vecblas_handle handle, int64_t n, const vecblas_complex_float *x,
                                              int64_t incx, float *result, MPI_Comm comm);
VECBLAS_API vecblas_status vecblas_mpi_dznrm2(vecblas_handle handle, int64_t n, const vecblas_complex_double *x,
                                              int64_t incx, double *result, MPI_Comm comm);

/* result = the sum of the magnitudes */
VECBLAS_API vecblas_status vecblas_mpi_sasum(vecblas_handle handle, int64_t n, const float *x, int64_t incx,
                                             float *result, MPI_Comm comm);
VECBLAS_API vecblas_status vecblas_mpi_dasum(vecblas_handle handle, int64_t n, const double *x, int64_t incx,
                                             double *result, MPI_Comm comm);
VECBLAS_API vecblas_status vecblas_mpi_scasum(vecblas_handle handle, int64_t n, const vecblas_complex_float *x,
                                              int64_t incx, float *result, MPI_Comm comm);
VECBLAS_API vecblas_status vecblas_mpi_dzasum(vecblas_handle handle, int64_t n, const vecblas_complex_double *x,
                                              int64_t incx, double *result, MPI_Comm comm);

/* result = the sum of the elements */
VECBLAS_API vecblas_status vecblas_mpi_ssum(vecblas_handle handle, int64_t n, const float *x, int64_t incx,
                                            float *result, MPI_Comm comm);
VECBLAS_API vecblas_status vecblas_mpi_dsum(vecblas_handle handle, int64_t n, const double *x, int64_t incx,
                                            double *result, MPI_Comm comm);
VECBLAS_API vecblas_status vecblas_mpi_csum(vecblas_handle handle, int64_t n, const vecblas_complex_float *x,
                                            int64_t incx, vecblas_complex_float *result, MPI_Comm comm);
VECBLAS_API vecblas_status vecblas_mpi_zsum(vecblas_handle handle, int64_t n, const vecblas_complex_double *x,
                                            int64_t incx, vecblas_complex_double *result, MPI_Comm comm);

/* result = the largest magnitude, or NaN if any element is NaN */
VECBLAS_API vecblas_status vecblas_mpi_samax(vecblas_handle handle, int64_t n, const float *x, int64_t incx,
                                             float *result, MPI_Comm comm);
VECBLAS_API vecblas_status vecblas_mpi_damax(vecblas_handle handle, int64_t n, const double *x, int64_t incx,
                                             double *result, MPI_Comm comm);
VECBLAS_API vecblas_status vecblas_mpi_scamax(vecblas_handle handle, int64_t n, const vecblas_complex_float *x,
                                              int64_t incx, float *result, MPI_Comm comm);
VECBLAS_API vecblas_status vecblas_mpi_dzamax(vecblas_handle handle, int64_t n, const vecblas_complex_double *x,
                                              int64_t incx, double *result, MPI_Comm comm);

/* result = the place in the whole vector, from 1, of the first largest magnitude */
VECBLAS_API vecblas_status vecblas_mpi_isamax(vecblas_handle handle, int64_t n, const float *x, int64_t incx,
                                              int64_t *result, MPI_Comm comm);
VECBLAS_API vecblas_status vecblas_mpi_idamax(vecblas_handle handle, int64_t n, const double *x, int64_t incx,
                                              int64_t *result, MPI_Comm comm);
VECBLAS_API vecblas_status vecblas_mpi_icamax(vecblas_handle handle, int64_t n, const vecblas_complex_float *x,
                                              int64_t incx, int64_t *result, MPI_Comm comm);
VECBLAS_API vecblas_status vecblas_mpi_izamax(vecblas_handle handle, int64_t n, const vecblas_complex_double *x,
                                              int64_t incx, int64_t *result, MPI_Comm comm);

/* results[j] = the dot (dotc) of xs[j] and y. All k travel together. */
VECBLAS_API vecblas_status vecblas_mpi_smdot(vecblas_handle handle, int64_t n, int64_t k, const float *const *xs,
                                             int64_t incx, const float *y, int64_t incy, float *results, MPI_Comm comm);
VECBLAS_API vecblas_status vecblas_mpi_dmdot(vecblas_handle handle, int64_t n, int64_t k, const double *const *xs,
                                             int64_t incx, const double *y, int64_t incy, double *results,
                                             MPI_Comm comm);
VECBLAS_API vecblas_status vecblas_mpi_cmdotc(vecblas_handle handle, int64_t n, int64_t k,
                                              const vecblas_complex_float *const *xs, int64_t incx,
                                              const vecblas_complex_float *y, int64_t incy,
                                              vecblas_complex_float *results, MPI_Comm comm);
VECBLAS_API vecblas_status vecblas_mpi_zmdotc(vecblas_handle handle, int64_t n, int64_t k,
                                              const vecblas_complex_double *const *xs, int64_t incx,
                                              const vecblas_complex_double *y, int64_t incy,
                                              vecblas_complex_double *results, MPI_Comm comm);

/* Runs a formula on this rank's pieces. Its reductions are over the whole vectors, and a pass's travel together. */
VECBLAS_API vecblas_status vecblas_mpi_formula_apply(vecblas_handle handle, vecblas_formula formula, int64_t n,
                                                     int64_t operand_count, const vecblas_operand *operands,
                                                     MPI_Comm comm);

/* The same, with no types to check. */
VECBLAS_API vecblas_status vecblas_mpi_formula_run(vecblas_handle handle, vecblas_formula formula, int64_t n,
                                                   int64_t arg_count, const vecblas_arg *args, MPI_Comm comm);

#ifdef __cplusplus
}
#endif
#endif
