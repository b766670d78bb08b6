! For the Fortran tests to include after `contains`.
subroutine expect(truth)
    logical, intent(in) :: truth
    if (.not. truth) error stop "a result is wrong"
end subroutine

subroutine ok(status)
    integer(c_int), intent(in) :: status
    if (status == VECBLAS_STATUS_SUCCESS) return
    print *, vecblas_last_error()
    error stop
end subroutine
