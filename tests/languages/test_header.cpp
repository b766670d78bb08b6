// The C++ header. The back end comes from the environment.
#include <vecblas/vecblas.hpp>

#if HAVE_CUDA
#include <cuComplex.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#endif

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

static void dotc_conjugates_and_dotu_does_not(void **)
{
    vecblas::handle handle;
    std::complex<float> conjugated, plain;
    const auto x = upload<std::complex<float>>(handle, {{1, 2}});
    vecblas::dotc(handle, 1, x.get(), 1, x.get(), 1, &conjugated);
    vecblas::dotu(handle, 1, x.get(), 1, x.get(), 1, &plain);
    assert_true(conjugated == 5.0F && plain == std::complex<float>(-3, 4));
}

#if HAVE_CUDA
static void cudas_types(void **)
{
    vecblas::handle handle;
    cuDoubleComplex sum{};
    float norms[3] = {};
    vecblas::sum(handle, 2, upload<cuDoubleComplex>(handle, {{1, 2}, {3, 4}}).get(), 1, &sum);
    vecblas::nrm2(handle, 1, upload<cuComplex>(handle, {{3, 4}}).get(), 1, &norms[0]);
    vecblas::nrm2(handle, 2, upload<__half>(handle, {6.0F, 8.0F}).get(), 1, &norms[1]);
    vecblas::nrm2(handle, 2, upload<__nv_bfloat16>(handle, {5.0F, 12.0F}).get(), 1, &norms[2]);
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

int main()
{
    const CMUnitTest tests[] = {
        cmocka_unit_test(generic_code_serves<float>),
        cmocka_unit_test(generic_code_serves<double>),
        cmocka_unit_test(generic_code_serves<std::complex<float>>),
        cmocka_unit_test(generic_code_serves<std::complex<double>>),
        cmocka_unit_test(dotc_conjugates_and_dotu_does_not),
#if HAVE_CUDA
        cmocka_unit_test(cudas_types),
#endif
        cmocka_unit_test(formulas_and_views),
        cmocka_unit_test(handles_move),
        cmocka_unit_test(failures_throw),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
