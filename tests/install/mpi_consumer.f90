! A Fortran program outside the project, for any number of ranks.
program consumer
    use, intrinsic :: iso_c_binding
    use mpi_f08
    use vecblas
    implicit none
    integer(c_int64_t), parameter :: one = 1
    type(c_ptr) :: handle, formula
    real(c_double), target :: x(1) = 3, dot, total
    integer :: ranks

    if (vecblas_create(handle, VECBLAS_BACKEND_HOST) /= 0) error stop 1
    if (vecblas_mpi_dsum(handle, one, x, one, dot, MPI_COMM_WORLD%MPI_VAL) /= VECBLAS_STATUS_NOT_INITIALIZED) error stop 2
    call MPI_Init()
    call MPI_Comm_size(MPI_COMM_WORLD, ranks)
    if (vecblas_mpi_ddot(handle, one, x, one, x, one, dot, MPI_COMM_WORLD%MPI_VAL) /= 0) error stop 3
    if (vecblas_formula_create(formula, "double x[], total; total = sum(x + 1);") /= 0) error stop 4
    if (vecblas_mpi_formula_run(handle, formula, one, 2 * one, [vecblas_arg(c_loc(x), 1), vecblas_arg(c_loc(total), 0)], &
                                MPI_COMM_SELF%MPI_VAL) /= 0) error stop 5
    if (dot /= 9 * ranks .or. total /= 4) error stop 6
    if (vecblas_mpi_formula_apply(handle, formula, one, 2 * one, [vecblas_as_vector(x, one), vecblas_as_host_scalar(total)], &
                                  MPI_COMM_WORLD%MPI_VAL) /= 0) error stop 7
    if (total /= 4 * ranks) error stop 8
    call MPI_Finalize()
end program
