! The module for default integers. The back end comes from the environment.
program test_int32
    use, intrinsic :: iso_c_binding
    use vecblas_int32
    implicit none
    type(c_ptr) :: handle, memory
    real(c_double), pointer, contiguous :: x(:), a(:, :)

    call ok(vecblas_create(handle, VECBLAS_BACKEND_AUTO))
    call ok(vecblas_malloc(handle, memory, 8 * c_sizeof(0d0)))
    call c_f_pointer(memory, x, [8])
    call c_f_pointer(memory, a, [2, 4])
    call vectors
    call matrices
    call nothing_is_copied
    call operands
    call sections
    call ok(vecblas_free(handle, memory))
    call ok(vecblas_destroy(handle))

contains

    include "checks.f90"

    subroutine set_x(values)
        integer, intent(in) :: values(8)
        real(c_double), target :: host(8)
        host = values
        call ok(vecblas_set_vector(handle, size(host), c_sizeof(host(1)), c_loc(host), 1, memory, 1))
    end subroutine

    subroutine expect_x(values)
        integer, intent(in) :: values(8)
        real(c_double), target :: host(2, 4)
        call ok(vecblas_get_matrix(handle, 2, 4, c_sizeof(host(1, 1)), memory, 2, c_loc(host), 2))
        call expect(all([host] == values))
    end subroutine

    subroutine vectors
        real(c_double) :: dots(2, 2)
        integer(c_int64_t) :: place
        call set_x([1, 2, 3, 4, 5, 6, 7, 8])
        call ok(vecblas_daxpy(handle, 4, 10d0, x, -1, x(5:), 1))
        call ok(vecblas_dscal(incx=2, x=x, alpha=-1d0, n=2, handle=handle))
        call expect_x([-1, 2, -3, 4, 45, 36, 27, 18])
        dots = 0
        call ok(vecblas_idamax(handle, 8, x, 1, place))
        call ok(vecblas_dmdot(handle, 2, 2, [c_loc(x(1)), c_loc(x(3))], 1, x, 1, dots(2, :)))
        call expect(place == 5 .and. all(dots(2, :) == [5, 11]))
    end subroutine

    subroutine clear_second_row(matrix, ld)
        integer, intent(in) :: ld
        real(c_double), intent(inout) :: matrix(ld, *)
        call ok(vecblas_dfill(handle, 4, 0d0, matrix(2, 1), ld))
    end subroutine

    subroutine matrices
        call set_x([1, 2, 3, 4, 5, 6, 7, 8])
        call ok(vecblas_dscal(handle, size(a), 2d0, a, 1))
        call clear_second_row(a, size(a, 1))
        call ok(vecblas_dscal(handle, 2, -1d0, a(:, 2), 1))
        call expect_x([2, 0, -6, 0, 10, 0, 14, 0])
    end subroutine

    ! A copy would crash on a GPU. It would also hide that these two vectors overlap.
    subroutine nothing_is_copied
        real(c_double), pointer :: may_have_gaps(:)
        may_have_gaps => x
        call expect(vecblas_dswap(handle, 2, may_have_gaps, 1, x(2:), 1) == VECBLAS_STATUS_INVALID_VALUE)
        call expect(index(vecblas_last_error(), "shares an element") > 0)
    end subroutine

    subroutine operands
        type(c_ptr) :: formula
        type(vecblas_operand) :: made(4)
        integer(c_int16_t), target :: bits(1)
        call set_x([1, 2, 3, 4, 5, 6, 7, 8])
        call ok(vecblas_formula_create(formula, "double x[], total; total = sum(x);"))
        call ok(vecblas_formula_apply(handle, formula, 3, 2, 2, [vecblas_as_vector(a, 2, 1), &
                                                                 vecblas_as_device_scalar(x(7), 1)]))
        call ok(vecblas_formula_destroy(formula))
        call expect_x([1, 2, 3, 4, 5, 6, 9, 12])
        made = [vecblas_as_vector(x, -2), vecblas_as_device_scalar(x), vecblas_as_device_scalar(x, dist=-1), &
                vecblas_as_vector(bits, VECBLAS_TYPE_HALF, 7)]
        call expect(all(made%inc == [-2, 0, 0, 7]) .and. all(made%dist == [0, 0, -1, 0]))
    end subroutine

    subroutine sections
        type(c_ptr) :: formula
        real(c_double), pointer :: cube(:, :, :), shifted(:, :), nothing(:, :)
        real(c_double), target :: total
        call set_x([1, 2, 3, 4, 5, 6, 7, 8])
        call ok(vecblas_formula_create(formula, "double y[], total, x[]; y = 10 * x + index(); total = sum(x);"))
        call ok(vecblas_formula_apply_sections(handle, formula, [vecblas_as_section(a(:, 1:3:2)), &
                                               vecblas_as_section(a(2:1:-1, 4:2:-2))], [vecblas_as_host_scalar(total)]))
        call expect(total == 22)
        call expect_x([80, 71, 3, 4, 42, 33, 7, 8])

        call c_f_pointer(memory, cube, [2, 2, 2])
        call ok(vecblas_formula_apply_sections(handle, formula, [vecblas_as_section(cube(2, :, :)), &
                                               vecblas_as_section(cube(1, :, :))], [vecblas_as_host_scalar(total)]))
        call expect_x([80, 800, 3, 31, 42, 422, 7, 73])
        shifted(0:, -5:) => a(:, 1:2)
        nothing => null()
        call ok(vecblas_formula_apply_sections(handle, formula, [vecblas_as_section(a(:, 3:4)), &
                                               vecblas_as_section(shifted)], [vecblas_as_host_scalar(total)]))
        call ok(vecblas_formula_apply_sections(handle, formula, [vecblas_as_section(a(:, 3:2)), &
                                               vecblas_as_section(a(:, 1:0))], [vecblas_as_host_scalar(total)]))
        call expect(total == 0)

        call expect(vecblas_formula_apply_sections(handle, formula, [vecblas_as_section(a)]) /= 0)
        call expect(index(vecblas_last_error(), "a vector for each section") > 0)
        call expect(vecblas_formula_apply_sections(handle, formula, [vecblas_as_section(shifted), &
                                                   vecblas_as_section(a)], [vecblas_as_host_scalar(total)]) /= 0)
        call expect(index(vecblas_last_error(), "x has another shape") > 0)
        call expect(vecblas_formula_apply_sections(handle, formula, [vecblas_as_section(shifted), &
                                                   vecblas_as_section(nothing)], [vecblas_as_host_scalar(total)]) /= 0)
        call expect(index(vecblas_last_error(), "x must be an array") > 0)
        call expect_x([80, 800, 3, 31, 800, 8001, 32, 313])

        call ok(vecblas_formula_apply_nd(handle, formula, 2, 0, [2, 1], 3, [vecblas_as_vector(x, 0), &
                vecblas_as_host_scalar(total), vecblas_as_vector(x(3:), 0)], [1, 0, 0, 0, 4, 0]))
        call expect_x([30, 321, 3, 31, 800, 8001, 32, 313])
        call ok(vecblas_formula_destroy(formula))
    end subroutine
end program
