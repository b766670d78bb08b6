! The Fortran module, with an argument of every kind. The back end comes from the environment.
program test_module
    use, intrinsic :: iso_c_binding
    use vecblas
    implicit none
    integer, parameter :: i8 = c_int64_t
    type(c_ptr) :: handle, memory
    real(c_double), pointer, contiguous :: x(:)

    call ok(vecblas_create(handle, VECBLAS_BACKEND_AUTO))
    call ok(vecblas_malloc(handle, memory, 64_c_size_t))
    call c_f_pointer(memory, x, [8])
    call expect(vecblas_version() == VECBLAS_VERSION_MAJOR * 10000 + VECBLAS_VERSION_MINOR * 100 + VECBLAS_VERSION_PATCH)
    call vectors
    call other_types
    call lists
    call structures
    call sparse_product
    call formulas
    call typed_operands
    call operands_of_every_type
    call masks_and_integers
    call wrong_operands
    call parameters
    call failures
    call ok(vecblas_free(handle, memory))
    call ok(vecblas_destroy(handle))

contains

    include "checks.f90"

    subroutine count_from_one
        real(c_double), target :: host(8)
        host = [1, 2, 3, 4, 5, 6, 7, 8]
        call ok(vecblas_set_vector(handle, 8_i8, c_sizeof(host(1)), c_loc(host), 1_i8, memory, 1_i8))
    end subroutine

    subroutine expect_x(values)
        integer, intent(in) :: values(8)
        real(c_double), target :: host(8)
        call ok(vecblas_get_vector(handle, 8_i8, c_sizeof(host(1)), memory, 1_i8, c_loc(host), 1_i8))
        call expect(all(host == values))
    end subroutine

    subroutine vectors
        real(c_double) :: dot, sums(2)
        integer(i8) :: place
        integer(c_int) :: mode
        call count_from_one
        call ok(vecblas_daxpy(handle, 4_i8, 10d0, x, -1_i8, x(5:), 1_i8))
        call expect_x([1, 2, 3, 4, 45, 36, 27, 18])
        call ok(vecblas_ddot(handle, 2_i8, x, 1_i8, x(3:), 2_i8, dot))
        call ok(vecblas_idamax(handle, 8_i8, x, 1_i8, place))
        call ok(vecblas_dasum_strided_batched(handle, 4_i8, x, 1_i8, 4_i8, 2_i8, sums))
        call expect(dot == 93 .and. place == 5 .and. all(sums == [10, 126]))

        call ok(vecblas_set_pointer_mode(handle, VECBLAS_POINTER_MODE_DEVICE))
        call ok(vecblas_get_pointer_mode(handle, mode))
        call ok(vecblas_dnrm2(handle, 2_i8, x(3:), 1_i8, x(1)))
        call ok(vecblas_dscal(handle, 1_i8, x(1), x(2:), 1_i8))
        call ok(vecblas_set_pointer_mode(handle, VECBLAS_POINTER_MODE_HOST))
        call expect(mode == VECBLAS_POINTER_MODE_DEVICE)
        call expect_x([5, 10, 3, 4, 45, 36, 27, 18])
    end subroutine

    subroutine other_types
        complex(c_double_complex), pointer, contiguous :: z(:)
        integer(c_int16_t), pointer, contiguous :: half(:)
        complex(c_double_complex) :: dot
        real(c_float) :: total
        call count_from_one
        call c_f_pointer(memory, z, [4])
        call ok(vecblas_zscal(handle, 1_i8, (0d0, 1d0), z, 1_i8))
        call ok(vecblas_zdotc(handle, 1_i8, z, 1_i8, z(2:), 1_i8, dot))
        call c_f_pointer(memory, half, [32])
        call ok(vecblas_hfill(handle, 32_i8, 0.25, half, 1_i8))
        call ok(vecblas_hasum(handle, 32_i8, half, 1_i8, total))
        call expect(dot == (-2, -11) .and. total == 8)
    end subroutine

    subroutine lists
        real(c_double) :: dots(2)
        integer(c_int32_t), target :: pivot(1)
        call count_from_one
        call ok(vecblas_dmdot(handle, 2_i8, 2_i8, [c_loc(x(3)), c_loc(x(5))], 1_i8, x, 1_i8, dots))
        call expect(all(dots == [11, 17]))
        call ok(vecblas_dscal_each(handle, 2_i8, [2d0, 3d0], 1_i8, x, 1_i8, 2_i8, 2_i8))
        pivot = 3
        call ok(vecblas_set_vector(handle, 1_i8, c_sizeof(pivot), c_loc(pivot), 1_i8, c_loc(x(8)), 1_i8))
        call ok(vecblas_dlaswp(handle, 2_i8, x, 1_i8, 2_i8, 0_i8, &
                               vecblas_indices(c_loc(x(8)), 1, 3, VECBLAS_INDEX_TYPE_INT32, VECBLAS_INDEX_BASE_ONE), 1))
        call ok(vecblas_dfill(handle, 1_i8, 0d0, x(8:), 1_i8))
        call expect_x([5, 6, 9, 12, 2, 4, 7, 0])
    end subroutine

    subroutine structures
        type(vecblas_matrix) :: a
        type(vecblas_vector) :: row
        type(vecblas_csr) :: csr
        integer(i8) :: bad_row
        call ok(vecblas_matrix_view(VECBLAS_TYPE_DOUBLE, VECBLAS_LAYOUT_COL_MAJOR, 2_i8, 4_i8, memory, 2_i8, a))
        call ok(vecblas_matrix_row(a, 1_i8, row))
        call expect(a%cols == 4 .and. row%n == 4 .and. row%inc == 2 .and. c_associated(row%data, c_loc(x(2))))
        call ok(vecblas_csr_view(0_i8, 7_i8, 0_i8, c_null_ptr, c_null_ptr, c_null_ptr, VECBLAS_INDEX_TYPE_INT64, &
                                 VECBLAS_INDEX_BASE_ZERO, VECBLAS_TYPE_COMPLEX_FLOAT, csr))
        call ok(vecblas_csr_validate(handle, csr, VECBLAS_CSR_ORDER_ANY, bad_row))
        call expect(csr%cols == 7 .and. csr%type == VECBLAS_TYPE_COMPLEX_FLOAT .and. bad_row == -1)
    end subroutine

    subroutine sparse_product
        type(vecblas_csr) :: a
        type(c_ptr) :: indices, prepared
        integer(c_int32_t), target :: host(6) = [1, 3, 4, 1, 2, 2]
        integer(c_int32_t), pointer, contiguous :: on_device(:)
        real(c_double), target :: alpha = 2, beta = -1
        call count_from_one
        call ok(vecblas_malloc(handle, indices, c_sizeof(host)))
        call c_f_pointer(indices, on_device, [6])
        call ok(vecblas_set_vector(handle, 6_i8, 4_c_size_t, c_loc(host), 1_i8, indices, 1_i8))
        call ok(vecblas_csr_view(2_i8, 2_i8, 3_i8, indices, c_loc(on_device(4)), memory, VECBLAS_INDEX_TYPE_INT32, &
                                 VECBLAS_INDEX_BASE_ONE, VECBLAS_TYPE_DOUBLE, a))
        call ok(vecblas_csr_prepare(handle, a, prepared))
        call ok(vecblas_csr_multiply(handle, prepared, vecblas_as_host_scalar(alpha), a, 2_i8, &
                                     vecblas_as_vector(x(4:), 1), vecblas_as_host_scalar(beta), 2_i8, &
                                     vecblas_as_vector(x(6:), 1)))
        call expect_x([1, 2, 3, 4, 5, 22, 23, 8])
        call ok(vecblas_csr_release(handle, prepared))
        call ok(vecblas_free(handle, indices))
    end subroutine

    subroutine formulas
        type(c_ptr) :: formula
        real(c_double), target :: total
        call count_from_one
        call ok(vecblas_formula_create(formula, "double x[], total; x = min(x, 3); total = sum(x);"))
        call ok(vecblas_formula_run(handle, formula, 8_i8, 2_i8, [vecblas_arg(memory, 1), vecblas_arg(c_loc(total), 0)]))
        call ok(vecblas_formula_destroy(formula))
        call expect(total == 21)
    end subroutine

    subroutine typed_operands
        type(c_ptr) :: formula
        real(c_double), target :: by, total
        real(c_double), pointer, contiguous :: columns(:, :)
        call count_from_one
        call c_f_pointer(memory, columns, [3, 2])
        call ok(vecblas_formula_create(formula, "double x[], by, total; x *= by; total = sum(x);"))
        by = 2
        call ok(vecblas_formula_apply(handle, formula, 3_i8, 2_i8, 3_i8, [vecblas_as_vector(columns, 1_i8, 3_i8), &
                                      vecblas_as_host_scalar(by), vecblas_as_device_scalar(x(7:), dist=1_i8)]))
        call expect_x([2, 4, 6, 8, 10, 12, 12, 30])
        total = 0
        call ok(vecblas_formula_apply(handle, formula, 2_i8, 1_i8, 3_i8, [vecblas_as_vector(x(2:), 2_i8), &
                                      vecblas_as_device_scalar(x(1)), vecblas_as_host_scalar(total)]))
        call expect(total == 24)
        call ok(vecblas_formula_destroy(formula))
    end subroutine

    subroutine operands_of_every_type
        real(c_float), target :: s(1)
        complex(c_float_complex), target :: c(1)
        complex(c_double_complex), target :: z(1)
        integer(c_int16_t), target :: bits(1)
        type(vecblas_operand) :: made(6)
        made = [vecblas_as_vector(s, -2_i8, 5_i8), vecblas_as_device_scalar(x), vecblas_as_host_scalar(c(1)), &
                vecblas_as_vector(z, 3_i8), vecblas_as_vector(bits, VECBLAS_TYPE_HALF, 1_i8), &
                vecblas_as_device_scalar(bits, VECBLAS_TYPE_BFLOAT16, 4_i8)]
        call expect(all(made%type == [VECBLAS_TYPE_FLOAT, VECBLAS_TYPE_DOUBLE, VECBLAS_TYPE_COMPLEX_FLOAT, &
                                      VECBLAS_TYPE_COMPLEX_DOUBLE, VECBLAS_TYPE_HALF, VECBLAS_TYPE_BFLOAT16]))
        call expect(all(made%role == [1, 3, 2, 1, 1, 3]) .and. all(made%is_const == 0))
        call expect(all(made%inc == [-2, 0, 0, 3, 1, 0]) .and. all(made%dist == [5, 0, 0, 0, 0, 4]))
        call expect(c_associated(made(1)%data, c_loc(s)) .and. c_associated(made(3)%data, c_loc(c)))
    end subroutine

    subroutine masks_and_integers
        type(c_ptr) :: formula
        logical(c_bool), target :: any
        integer(c_int8_t), target :: least
        integer(c_int32_t), target :: most
        integer(c_int64_t), target :: inside
        call count_from_one
        call ok(vecblas_formula_create(formula, "double x[]; uint8 least; int32 most; int64 inside; bool any;"// &
                                       "inside = count(x >= least && x <= most); any = inside;"))
        least = 2
        most = 4
        any = .false.
        call ok(vecblas_formula_apply(handle, formula, 6_i8, 1_i8, 5_i8, [vecblas_as_vector(x, 1_i8), &
                                      vecblas_as_host_scalar(least), vecblas_as_host_scalar(most), &
                                      vecblas_as_host_scalar(inside), vecblas_as_host_scalar(any)]))
        call expect(inside == 3 .and. logical(any))
        call ok(vecblas_formula_destroy(formula))
    end subroutine

    subroutine expect_refusal(words, first, second)
        character(*), intent(in) :: words
        type(vecblas_operand), intent(in) :: first, second
        type(c_ptr) :: formula
        call ok(vecblas_formula_create(formula, "double x[], by; x *= by;"))
        call expect(vecblas_formula_apply(handle, formula, 2_i8, 1_i8, 2_i8, [first, second]) == VECBLAS_STATUS_INVALID_VALUE)
        call expect(index(vecblas_last_error(), words) > 0)
        call ok(vecblas_formula_destroy(formula))
    end subroutine

    subroutine wrong_operands
        real(c_float), pointer, contiguous :: floats(:)
        real(c_double), pointer, contiguous :: nowhere(:)
        real(c_float), target :: narrow
        real(c_double), target :: by
        call count_from_one
        call c_f_pointer(memory, floats, [16])
        nullify (nowhere)
        narrow = 2
        by = 2
        call expect_refusal("x is declared double", vecblas_as_vector(floats, 1_i8), vecblas_as_host_scalar(by))
        call expect_refusal("by is declared double", vecblas_as_vector(x, 1_i8), vecblas_as_host_scalar(narrow))
        call expect_refusal("x is declared a vector", vecblas_as_device_scalar(x), vecblas_as_host_scalar(by))
        call expect_refusal("x is NULL", vecblas_as_vector(x(2:1), 1_i8), vecblas_as_host_scalar(by))
        call expect_refusal("x is NULL", vecblas_as_vector(nowhere, 1_i8), vecblas_as_host_scalar(by))
        call expect_x([1, 2, 3, 4, 5, 6, 7, 8])
    end subroutine

    subroutine parameters
        type(c_ptr) :: formula, address
        type(vecblas_parameter), pointer :: list(:)
        integer(i8) :: count
        call ok(vecblas_formula_create(formula, "half x[]; float total; total = sum(x);"))
        call ok(vecblas_formula_parameters(formula, count, address))
        call c_f_pointer(address, list, [count])
        call expect(count == 2 .and. all(list%type == [VECBLAS_TYPE_HALF, VECBLAS_TYPE_FLOAT]))
        call expect(vecblas_parameter_name(list(1)) == "x")
        call expect(vecblas_parameter_name(list(2)) == "total")
        call expect(all(list%is_vector == [1, 0]) .and. all(list%is_read == [1, 0]) .and. all(list%is_written == [0, 1]))
        call ok(vecblas_formula_destroy(formula))
    end subroutine

    subroutine failures
        integer(c_int) :: status
        status = vecblas_ddiv(handle, 8_i8, 0d0, x, 1_i8)
        call expect(status == VECBLAS_STATUS_INVALID_VALUE)
        call expect(vecblas_status_string(status) == "invalid value")
        call expect(index(vecblas_last_error(), "vecblas_ddiv: ") == 1)
    end subroutine
end program
