// The C++ header. The back end comes from the environment.
#include <vecblas/vecblas.hpp>

#if HAVE_CUDA
#include <cuComplex.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#endif

#include <cmath>
#include <csetjmp>
#include <cstdarg>
#include <cstring>
#include <utility>
#include <vector>

extern "C" {
#include <cmocka.h>
}

template <class T> static vecblas::memory<T> upload(vecblas_handle handle, const std::vector<T> &host)
{
    auto device = vecblas::allocate<T>(handle, host.size());
    vecblas::set_vector(handle, host.size(), sizeof(T), host.data(), 1, device.get(), 1);
    return device;
}

template <class T> static void generic_code_serves(void **)
{
    vecblas::handle handle;
    const auto x = upload<T>(handle, {3, 4}), y = upload<T>(handle, {10, 20});
    const T alpha = 2;
    T dots[2], dot;
    decltype(std::abs(dot)) norm = 0, factor = 0.5;
    int64_t place = 0;
    vecblas::axpy(handle, 2, &alpha, x.get(), -1, y.get(), 1);
    vecblas::scal(handle, 2, &factor, y.get(), 1);
    vecblas::dotc(handle, 2, x.get(), 1, y.get(), 1, &dot);
    vecblas::nrm2(handle, 2, x.get(), 1, &norm);
    vecblas::iamax(handle, 2, y.get(), 1, &place);
    T *list[] = {x.get(), y.get()};
    vecblas::mdotc(handle, 2, 2, list, 1, x.get(), 1, dots);
    assert_true(dot == T(79) && norm == 5 && place == 2 && dots[0] == T(25) && dots[1] == dot);
}

template <class T> static std::vector<T> download(vecblas_handle handle, const vecblas::memory<T> &device, size_t count)
{
    std::vector<T> host(count);
    vecblas::get_vector(handle, count, sizeof(T), device.get(), 1, host.data(), 1);
    return host;
}

template <class T> static void scalars_pass_by_value(void **)
{
    vecblas::handle handle;
    const auto x = upload<T>(handle, {3, 4}), y = upload<T>(handle, {0, 0}), w = upload<T>(handle, {0, 0});
    const auto assert_holds = [&](const vecblas::memory<T> &v, T first, T second) {
        assert_true(download(handle, v, 2) == std::vector<T>({first, second}));
    };
    const T two = 2, *list[] = {x.get()};
    T dot;
    vecblas::fill(handle, 2, 10, y.get(), 1);
    vecblas::axpy(handle, 2, two, x.get(), 1, y.get(), 1);
    vecblas::scal(handle, 2, 0.5, y.get(), 1);
    assert_holds(y, 8, 9);
    vecblas::axpby(handle, 2, -1.0F, x.get(), 1, &two, y.get(), 1);
    vecblas::waxpby(handle, 2, &two, x.get(), 1, 3U, y.get(), 1, w.get(), 1);
    vecblas::div(handle, 2, 5L, w.get(), 1);
    assert_holds(w, 9, 10);
    vecblas::maxpy(handle, 2, 1, 3, &two, list, 1, -1, w.get(), 1);
    vecblas::axpy_dot(handle, 2, -2, x.get(), 1, w.get(), 1, x.get(), 1, &dot);
    assert_true(dot == T(33));
    vecblas::rot(handle, 2, y.get(), 1, w.get(), 1, 0, 1);
    assert_holds(w, -13, -14);
    vecblas::scal_strided_batched(handle, 1, 6, y.get(), 1, 1, 2);
    vecblas::div_strided_batched(handle, 1, two, y.get(), 1, 1, 2);
    vecblas::axpy_strided_batched(handle, 1, -1, x.get(), 1, 1, y.get(), 1, 1, 2);
    assert_holds(y, 6, 14);
    try {
        vecblas::scal(handle, 2, std::numeric_limits<long double>::max(), y.get(), 1);
        fail();
    } catch (const vecblas::error &e) {
        assert_non_null(std::strstr(e.what(), "out of the range"));
    }
    assert_holds(y, 6, 14);
}

static void a_value_keeps_its_precision_and_its_parts(void **)
{
    vecblas::handle handle;
    const auto x = upload<double>(handle, {0});
    const auto z = upload<std::complex<double>>(handle, {{1, 2}, {HUGE_VAL, 1}});
    vecblas::fill(handle, 1, 0.1, x.get(), 1);
    vecblas::div_saturate(handle, 1, 2, x.get(), 1);
    vecblas::div_threshold(handle, 1, 0.25, x.get(), 1);
    assert_true(download(handle, x, 1)[0] == 0.2);

    vecblas::scal(handle, 1, std::complex<double>(0, 1), z.get(), 1);
    vecblas::scal(handle, 2, 2, z.get(), 1); // as the complex number (2, 0), it would make a NaN
    assert_true(download(handle, z, 2) == std::vector<std::complex<double>>({{-4, 2}, {HUGE_VAL, 2}}));
}

static void a_value_may_be_an_element_of_the_output(void **)
{
    vecblas::handle handle(VECBLAS_BACKEND_HOST);
    std::complex<float> z[] = {{0, 2}, {4, 0}};
    vecblas::div(handle, 2, z[0], z, 1);
    assert_true(z[0] == 1.0F && z[1] == std::complex<float>(0, -2));
}

static void dotc_conjugates_and_dotu_does_not(void **)
{
    vecblas::handle handle;
    std::complex<float> conjugated, plain;
    const auto x = upload<std::complex<float>>(handle, {{1, 2}});
    vecblas::dotc(handle, 1, x.get(), 1, x.get(), 1, &conjugated);
    vecblas::dotu(handle, 1, x.get(), 1, x.get(), 1, &plain);
    assert_true(conjugated == 5.0F && plain == std::complex<float>(-3, 4));
}

template <class T> static void assert_operand_type(vecblas_type type)
{
    T element{};
    const vecblas_operand plain = VECBLAS_VECTOR(&element, 1),
                          read_only = vecblas::as_host_scalar(&std::as_const(element));
    assert_true(plain.type == type && !plain.is_const && read_only.type == type && read_only.is_const);
}

static void operands_have_their_pointers_types(void **)
{
    assert_operand_type<float>(VECBLAS_TYPE_FLOAT);
    assert_operand_type<double>(VECBLAS_TYPE_DOUBLE);
    assert_operand_type<vecblas_complex_float>(VECBLAS_TYPE_COMPLEX_FLOAT);
    assert_operand_type<vecblas_complex_double>(VECBLAS_TYPE_COMPLEX_DOUBLE);
    assert_operand_type<std::complex<float>>(VECBLAS_TYPE_COMPLEX_FLOAT);
    assert_operand_type<std::complex<double>>(VECBLAS_TYPE_COMPLEX_DOUBLE);
    assert_operand_type<vecblas_half>(VECBLAS_TYPE_HALF);
    assert_operand_type<vecblas_bfloat16>(VECBLAS_TYPE_BFLOAT16);
    assert_operand_type<bool>(VECBLAS_TYPE_BOOL);
    assert_operand_type<uint8_t>(VECBLAS_TYPE_UINT8);
    assert_operand_type<int32_t>(VECBLAS_TYPE_INT32);
    assert_operand_type<int64_t>(VECBLAS_TYPE_INT64);
    assert_operand_type<long long>(VECBLAS_TYPE_INT64);
}

#if HAVE_CUDA
static void cudas_types(void **)
{
    vecblas::handle handle;
    cuDoubleComplex sum{};
    float norms[3] = {};
    const auto z = upload<cuDoubleComplex>(handle, {{2, -1}, {4, -3}});
    vecblas::scal(handle, 2, make_cuDoubleComplex(0, 1), z.get(), 1);
    vecblas::sum(handle, 2, z.get(), 1, &sum);
    vecblas::nrm2(handle, 1, upload<cuComplex>(handle, {{3, 4}}).get(), 1, &norms[0]);
    vecblas::nrm2(handle, 2, upload<__half>(handle, {6.0F, 8.0F}).get(), 1, &norms[1]);
    vecblas::nrm2(handle, 2, upload<__nv_bfloat16>(handle, {5.0F, 12.0F}).get(), 1, &norms[2]);
    assert_operand_type<cuComplex>(VECBLAS_TYPE_COMPLEX_FLOAT);
    assert_operand_type<cuDoubleComplex>(VECBLAS_TYPE_COMPLEX_DOUBLE);
    assert_operand_type<__half>(VECBLAS_TYPE_HALF);
    assert_operand_type<__nv_bfloat16>(VECBLAS_TYPE_BFLOAT16);
    assert_true(sum.x == 4 && sum.y == 6 && norms[0] == 5 && norms[1] == 10 && norms[2] == 13);
}
#endif

static void formulas_and_views(void **)
{
    vecblas::handle handle;
    const auto a = upload<double>(handle, {1, 2, 3, 4});
    vecblas_matrix matrix;
    vecblas_vector row;
    double total = 0;
    vecblas::matrix_view(VECBLAS_TYPE_DOUBLE, VECBLAS_LAYOUT_COL_MAJOR, 2, 2, a.get(), 2, &matrix);
    vecblas::matrix_row(&matrix, 1, &row);
    vecblas::formula_run(handle, vecblas::formula("double x[], s; s = sum(x * x);"), row.n,
                         {{row.data, row.inc}, {&total, 0}});
    assert_true(total == 20);
}

static void typed_operands(void **)
{
    vecblas::handle handle;
    const vecblas::formula scale("double x[], by, total; x *= by; total = sum(x);");
    const auto x = upload<double>(handle, {1, 2, 3, 4}), totals = upload<double>(handle, {0, 0});
    const double by = 2;
    double total = 0, each[2] = {};
    vecblas::formula_apply(
        handle, scale, 2, 2,
        {vecblas::as_vector(x.get(), 1, 2), vecblas::as_host_scalar(&by), vecblas::as_device_scalar(totals.get(), 1)});
    const std::vector<vecblas_operand> operands = {VECBLAS_VECTOR(x.get(), 2), VECBLAS_DEVICE_SCALAR(totals.get()),
                                                   VECBLAS_HOST_SCALAR(&total)};
    vecblas::formula_apply(handle, scale, 2, 1, operands.size(), operands.data());
    vecblas::get_vector(handle, 2, sizeof total, totals.get(), 1, each, 1);
    assert_true(each[0] == 6 && each[1] == 14 && total == 48);

    int64_t count = 0;
    const vecblas_parameter *parameters = nullptr;
    vecblas::formula_parameters(scale, &count, &parameters);
    assert_int_equal(count, 3);
    assert_string_equal(parameters[2].name, "total");
}

static void handles_move(void **)
{
    static_assert(!std::is_copy_constructible_v<vecblas::handle> && !std::is_copy_assignable_v<vecblas::formula>);
    vecblas::handle first, second(VECBLAS_BACKEND_HOST);
    vecblas_handle was_second = second;
    using std::swap;
    swap(first, second);
    second = std::move(first);
    assert_ptr_equal(second.get(), was_second);
    assert_int_equal(vecblas_synchronize(second), VECBLAS_STATUS_SUCCESS);
}

template <class F> static void assert_throws(vecblas_status status, const char *words, F function)
{
    try {
        function();
    } catch (const vecblas::error &error) {
        assert_true(error.status() == status && std::strstr(error.what(), words));
        return;
    }
    assert_string_equal("no exception", words);
}

static void failures_throw(void **)
{
    vecblas::handle handle;
    double result = 0;
    assert_throws(VECBLAS_STATUS_INVALID_VALUE, "vecblas_dnrm2",
                  [&] { vecblas::nrm2(handle, 1, nullptr, 1, &result); });
    assert_throws(VECBLAS_STATUS_INVALID_VALUE, "line 1", [] { vecblas::formula("nonsense"); });
    assert_throws(VECBLAS_STATUS_ALLOC_FAILED, "size_t", [&] { vecblas::allocate<double>(handle, SIZE_MAX / 4); });
}

static void device_pointer_mode_refuses_a_value(void **)
{
    vecblas::handle handle;
    const auto x = upload<double>(handle, {3}), y = upload<double>(handle, {1}), two = upload<double>(handle, {2});
    vecblas::set_pointer_mode(handle, VECBLAS_POINTER_MODE_DEVICE);
    assert_throws(VECBLAS_STATUS_INVALID_VALUE, "vecblas::axpby: a scalar is passed by value",
                  [&] { vecblas::axpby(handle, 1, two.get(), x.get(), 1, 5, y.get(), 1); });
    vecblas::axpby(handle, 1, two.get(), x.get(), 1, two.get(), y.get(), 1);
    assert_true(download(handle, y, 1)[0] == 8);
}

static void a_wrong_operand_throws_with_its_name(void **)
{
    using vecblas::as_host_scalar, vecblas::as_vector;
    vecblas::handle handle;
    const vecblas::formula scale("double x[], by; x *= by;");
    const auto x = upload<double>(handle, {1});
    const auto floats = upload<float>(handle, {1, 1});
    const double by = 2, *read_only = x.get();
    const float narrow = 2;
    const auto assert_refused = [&](const char *words, vecblas_operand first, vecblas_operand second) {
        assert_throws(VECBLAS_STATUS_INVALID_VALUE, words, [&] {
            vecblas::formula_apply(handle, scale, 1, 1, {first, second});
        });
    };
    assert_refused("x is declared double, but its operand is float", as_vector(floats.get(), 1), as_host_scalar(&by));
    assert_refused("by is declared double, but its operand is float", as_vector(x.get(), 1), as_host_scalar(&narrow));
    assert_refused("x is written, but its operand is const", as_vector(read_only, 1), as_host_scalar(&by));
}

static void arrays_of_any_shape(void **)
{
    const vecblas::handle handle(VECBLAS_BACKEND_HOST);
    const vecblas::formula scale("double x[], by, total; x *= by; total = sum(x);");
    double x[] = {1, 2, 0, 3, 4, 0}, by[] = {2, 10}, totals[2];
    vecblas::formula_apply_nd(
        handle, scale, {2, 2},
        {vecblas::as_view(x, {3, 1}), vecblas::as_host_scalar(by), vecblas::as_host_scalar(totals)});
    assert_true(totals[0] == 20);
    vecblas::formula_apply_nd(
        handle, scale, {2, 2},
        {vecblas::as_view(x, {1, 3}), {vecblas::as_device_scalar(by), {1}}, {vecblas::as_device_scalar(totals), {1}}},
        1);
    assert_true(totals[0] == 16 && totals[1] == 120);
    assert_throws(VECBLAS_STATUS_INVALID_VALUE, "a stride for each dimension", [&] {
        vecblas::formula_apply_nd(handle, scale, {2, 2}, {vecblas::as_vector(x, 1)});
    });

    vecblas_matrix a;
    vecblas::matrix_view(VECBLAS_TYPE_DOUBLE, VECBLAS_LAYOUT_COL_MAJOR, 2, 2, x, 3, &a);
    vecblas::formula_apply_matrices(handle, scale, {a}, {vecblas::as_host_scalar(by), vecblas::as_host_scalar(totals)});
    assert_true(totals[0] == 272);
}

static void a_sparse_product(void **)
{
    using vecblas::as_host_scalar, vecblas::as_vector;
    using T = std::complex<double>;
    vecblas::handle handle;
    const auto offsets = upload<int32_t>(handle, {0, 2, 3}), columns = upload<int32_t>(handle, {0, 1, 1});
    const auto values = upload<T>(handle, {1, 2, 3}), x = upload<T>(handle, {10, 100}), y = upload<T>(handle, {1, 2});
    vecblas_csr a;
    vecblas::csr_view(2, 2, 3, offsets.get(), columns.get(), values.get(), VECBLAS_INDEX_TYPE_INT32,
                      VECBLAS_INDEX_BASE_ZERO, VECBLAS_TYPE_COMPLEX_DOUBLE, &a);
    vecblas::csr_prepared first(handle, &a);
    const vecblas::csr_prepared prepared = std::move(first);
    const T alpha(0, 1), beta = 2;
    vecblas::csr_multiply(handle, prepared, as_host_scalar(&alpha), &a, 2, as_vector(x.get(), 1), as_host_scalar(&beta),
                          2, as_vector(y.get(), 1));
    assert_true(download(handle, y, 2) == std::vector<T>({{2, 210}, {4, 300}}));
    a.cols = 1;
    assert_throws(VECBLAS_STATUS_INVALID_VALUE, "column 1 is not from 0 to 0",
                  [&] { vecblas::csr_prepared(handle, &a); });
}

int main()
{
    const CMUnitTest tests[] = {
        cmocka_unit_test(generic_code_serves<float>),
        cmocka_unit_test(generic_code_serves<double>),
        cmocka_unit_test(generic_code_serves<std::complex<float>>),
        cmocka_unit_test(generic_code_serves<std::complex<double>>),
        cmocka_unit_test(scalars_pass_by_value<float>),
        cmocka_unit_test(scalars_pass_by_value<double>),
        cmocka_unit_test(scalars_pass_by_value<std::complex<float>>),
        cmocka_unit_test(scalars_pass_by_value<std::complex<double>>),
        cmocka_unit_test(a_value_keeps_its_precision_and_its_parts),
        cmocka_unit_test(a_value_may_be_an_element_of_the_output),
        cmocka_unit_test(device_pointer_mode_refuses_a_value),
        cmocka_unit_test(dotc_conjugates_and_dotu_does_not),
#if HAVE_CUDA
        cmocka_unit_test(cudas_types),
#endif
        cmocka_unit_test(formulas_and_views),
        cmocka_unit_test(arrays_of_any_shape),
        cmocka_unit_test(operands_have_their_pointers_types),
        cmocka_unit_test(typed_operands),
        cmocka_unit_test(a_sparse_product),
        cmocka_unit_test(handles_move),
        cmocka_unit_test(failures_throw),
        cmocka_unit_test(a_wrong_operand_throws_with_its_name),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
