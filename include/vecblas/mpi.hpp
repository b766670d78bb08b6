// <vecblas/mpi.h> in the manner of <vecblas/vecblas.hpp>. Link libvecblas_mpi.
#ifndef VECBLAS_MPI_HPP
#define VECBLAS_MPI_HPP

#include "mpi.h"
#include "vecblas.hpp"

namespace vecblas
{

inline void mpi_formula_apply(vecblas_handle h, vecblas_formula f, int64_t n,
                              std::initializer_list<vecblas_operand> operands, MPI_Comm comm)
{
    check(vecblas_mpi_formula_apply(h, f, n, static_cast<int64_t>(operands.size()), operands.begin(), comm));
}

inline void mpi_formula_run(vecblas_handle h, vecblas_formula f, int64_t n, std::initializer_list<vecblas_arg> args,
                            MPI_Comm comm)
{
    check(vecblas_mpi_formula_run(h, f, n, static_cast<int64_t>(args.size()), args.begin(), comm));
}

VECBLAS_CXX_NAME(mpi_dot, vecblas_mpi_sdot, vecblas_mpi_ddot)
VECBLAS_CXX_NAME(mpi_dotu, vecblas_mpi_sdot, vecblas_mpi_ddot, vecblas_mpi_cdotu, vecblas_mpi_zdotu)
VECBLAS_CXX_NAME(mpi_dotc, vecblas_mpi_sdot, vecblas_mpi_ddot, vecblas_mpi_cdotc, vecblas_mpi_zdotc)
VECBLAS_CXX_NAME(mpi_nrm2, vecblas_mpi_snrm2, vecblas_mpi_dnrm2, vecblas_mpi_scnrm2, vecblas_mpi_dznrm2)
VECBLAS_CXX_NAME(mpi_asum, vecblas_mpi_sasum, vecblas_mpi_dasum, vecblas_mpi_scasum, vecblas_mpi_dzasum)
VECBLAS_CXX_NAME(mpi_sum, vecblas_mpi_ssum, vecblas_mpi_dsum, vecblas_mpi_csum, vecblas_mpi_zsum)
VECBLAS_CXX_NAME(mpi_amax, vecblas_mpi_samax, vecblas_mpi_damax, vecblas_mpi_scamax, vecblas_mpi_dzamax)
VECBLAS_CXX_NAME(mpi_iamax, vecblas_mpi_isamax, vecblas_mpi_idamax, vecblas_mpi_icamax, vecblas_mpi_izamax)
VECBLAS_CXX_NAME(mpi_mdot, vecblas_mpi_smdot, vecblas_mpi_dmdot)
VECBLAS_CXX_NAME(mpi_mdotc, vecblas_mpi_smdot, vecblas_mpi_dmdot, vecblas_mpi_cmdotc, vecblas_mpi_zmdotc)
VECBLAS_CXX_NAME(mpi_formula_apply, vecblas_mpi_formula_apply)
VECBLAS_CXX_NAME(mpi_formula_run, vecblas_mpi_formula_run)

} // namespace vecblas

#endif
