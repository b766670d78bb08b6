// vecblas for C++17: owning handles, exceptions, and one name for each operation. It needs no CUDA header.
#ifndef VECBLAS_VECBLAS_HPP
#define VECBLAS_VECBLAS_HPP

#include "vecblas.h"

#include <cmath>
#include <complex>
#include <memory>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

struct float2; // cuComplex
struct double2;
struct __half;        // NOLINT(bugprone-reserved-identifier): CUDA's own names
struct __nv_bfloat16; // NOLINT(bugprone-reserved-identifier)

VECBLAS_PRIVATE_ELEMENT(std::complex<float>, VECBLAS_TYPE_COMPLEX_FLOAT)
VECBLAS_PRIVATE_ELEMENT(std::complex<double>, VECBLAS_TYPE_COMPLEX_DOUBLE)
VECBLAS_PRIVATE_ELEMENT(float2, VECBLAS_TYPE_COMPLEX_FLOAT)
VECBLAS_PRIVATE_ELEMENT(double2, VECBLAS_TYPE_COMPLEX_DOUBLE)
VECBLAS_PRIVATE_ELEMENT(__half, VECBLAS_TYPE_HALF)
VECBLAS_PRIVATE_ELEMENT(__nv_bfloat16, VECBLAS_TYPE_BFLOAT16)

namespace vecblas
{

class error : public std::runtime_error
{
  public:
    error(vecblas_status status, const char *message) : std::runtime_error(message), status_(status) {}
    vecblas_status status() const noexcept { return status_; }

  private:
    vecblas_status status_;
};

inline void check(vecblas_status status)
{
    if (status != VECBLAS_STATUS_SUCCESS)
        throw error(status, vecblas_last_error());
}

namespace detail
{

template <class T> struct same_as {
    using type = T;
};

// The C type that has T's layout.
template <class T> struct in_c : same_as<T> {
};
template <class T> struct in_c<const T> : same_as<const typename in_c<T>::type> {
};
template <class T> struct in_c<T *> : same_as<typename in_c<T>::type *> {
};
template <> struct in_c<std::complex<float>> : same_as<vecblas_complex_float> {
};
template <> struct in_c<std::complex<double>> : same_as<vecblas_complex_double> {
};
template <> struct in_c<float2> : same_as<vecblas_complex_float> {
};
template <> struct in_c<double2> : same_as<vecblas_complex_double> {
};
template <> struct in_c<__half> : same_as<vecblas_half> {
};
template <> struct in_c<__nv_bfloat16> : same_as<vecblas_bfloat16> {
};

template <class T> T &to_c(T &value, long) { return value; }
template <class T> auto to_c(T *pointer, int) { return reinterpret_cast<typename in_c<T *>::type>(pointer); }

// Calls the first of the functions that takes these arguments. They pass as in C, where an int may be a size_t.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wsign-conversion"
template <auto function, auto... others, class... A> void call(A &&...args)
{
    if constexpr (std::is_invocable_v<decltype(function), decltype(to_c(args, 0))...>)
        check(function(to_c(args, 0)...));
    else if constexpr (sizeof...(others) > 0)
        call<others...>(args...);
    else
        static_assert(sizeof...(others) > 0, "no form of this vecblas routine takes these arguments");
}
#pragma GCC diagnostic pop

// A real number that was passed by value. It gives a routine a pointer to the type of scalar that the routine takes.
template <class T> class real_value
{
  public:
    explicit real_value(T value) : value_(value) {}
    operator const float *() { return &convert_into(floats_)->re; }
    operator const double *() { return &convert_into(doubles_)->re; }
    operator const vecblas_complex_float *() { return convert_into(floats_); }
    operator const vecblas_complex_double *() { return convert_into(doubles_); }

  private:
    template <class C> const C *convert_into(C &scalar) const
    {
        scalar.re = static_cast<decltype(scalar.re)>(value_);
        if (std::isinf(scalar.re) && !std::isinf(value_))
            throw error(VECBLAS_STATUS_INVALID_VALUE, "vecblas: a scalar is out of the range of the routine's type");
        return &scalar;
    }

    T value_;
    vecblas_complex_float floats_{};
    vecblas_complex_double doubles_{};
};

// A complex one. It is a copy, since the original may be an element of the routine's output.
template <class T> class complex_value
{
  public:
    explicit complex_value(T value) : value_(value) {}
    operator const typename in_c<T>::type *() const { return to_c(&value_, 0); }

  private:
    T value_;
};

template <class T>
inline constexpr bool is_complex = std::is_same_v<typename in_c<T>::type, vecblas_complex_float> ||
                                   std::is_same_v<typename in_c<T>::type, vecblas_complex_double>;
template <class T> inline constexpr bool is_number = std::is_arithmetic_v<T> || is_complex<std::remove_cv_t<T>>;

template <bool is_value, class T> decltype(auto) hold(T &argument)
{
    if constexpr (!is_value)
        return argument;
    else if constexpr (std::is_arithmetic_v<T>)
        return real_value<std::remove_cv_t<T>>(argument);
    else
        return complex_value<std::remove_cv_t<T>>(argument);
}

// The mode is not changed for the call, since other threads may be using the handle.
inline void need_host_pointer_mode(const char *name, vecblas_handle h)
{
    vecblas_pointer_mode mode = VECBLAS_POINTER_MODE_HOST;
    check(vecblas_get_pointer_mode(h, &mode));
    if (mode == VECBLAS_POINTER_MODE_HOST)
        return;
    const std::string message = std::string(name) + ": a scalar is passed by value, but the pointer mode is device";
    throw error(VECBLAS_STATUS_INVALID_VALUE, message.c_str());
}

// Bit i of `scalars` is set if argument i, counting from 0 after the handle, is a scalar input.
template <unsigned scalars, size_t place, class T>
inline constexpr bool is_by_value = (scalars >> place & 1) != 0 && is_number<T>;

template <unsigned scalars, auto... functions, size_t... places, class... A>
void call_with_scalars(const char *name, std::index_sequence<places...>, vecblas_handle h, A &...args)
{
    if constexpr ((is_by_value<scalars, places, A> || ...))
        need_host_pointer_mode(name, h);
    call<functions...>(h, hold<is_by_value<scalars, places, A>>(args)...);
}

template <class C, vecblas_status (*destroy)(C)> class owner
{
  public:
    C get() const noexcept { return owned_.get(); }
    operator C() const noexcept { return get(); }

  protected:
    template <class Create, class A> owner(Create create, A argument)
    {
        C made = nullptr;
        check(create(&made, argument));
        owned_.reset(made);
    }

  private:
    struct destroyer {
        void operator()(C made) const noexcept { destroy(made); }
    };
    std::unique_ptr<std::remove_pointer_t<C>, destroyer> owned_;
};

} // namespace detail

// These two can be moved but not copied, and pass wherever the C types do.
struct handle : detail::owner<vecblas_handle, vecblas_destroy> {
    explicit handle(vecblas_backend backend = VECBLAS_BACKEND_AUTO) : owner(vecblas_create, backend) {}
};

struct formula : detail::owner<vecblas_formula, vecblas_formula_destroy> {
    explicit formula(const char *source) : owner(vecblas_formula_create, source) {}
};

class deleter
{
  public:
    explicit deleter(vecblas_handle of = nullptr) noexcept : of_(of) {}
    void operator()(void *memory) const noexcept { vecblas_free(of_, memory); }

  private:
    vecblas_handle of_;
};

// Memory of a handle's back end, uninitialised. It must go before the handle does.
template <class T> using memory = std::unique_ptr<T, deleter>;

template <class T> memory<T> allocate(vecblas_handle of, size_t count)
{
    void *data = nullptr;
    if (count > SIZE_MAX / sizeof(T))
        throw error(VECBLAS_STATUS_ALLOC_FAILED, "vecblas::allocate: the bytes do not fit in a size_t");
    check(vecblas_malloc(of, &data, count * sizeof(T)));
    return memory<T>(static_cast<T *>(data), deleter(of));
}

// A prepared CSR structure, which passes wherever the C type does. It must go before the handle does.
class csr_prepared
{
  public:
    csr_prepared(vecblas_handle h, const vecblas_csr *a) : owned_(nullptr, releaser(h))
    {
        vecblas_csr_prepared made = nullptr;
        const vecblas_status status = vecblas_csr_prepare(h, a, &made);
        owned_.reset(made); // it is made even if the call reports an earlier late fault
        check(status);
    }
    vecblas_csr_prepared get() const noexcept { return owned_.get(); }
    operator vecblas_csr_prepared() const noexcept { return get(); }

  private:
    class releaser
    {
      public:
        explicit releaser(vecblas_handle of) noexcept : of_(of) {}
        void operator()(vecblas_csr_prepared made) const noexcept { vecblas_csr_release(of_, made); }

      private:
        vecblas_handle of_;
    };
    std::unique_ptr<vecblas_csr_structure, releaser> owned_;
};

// A formula's operands, with the pointer's type and constness. `dist` is from one member of a batch to the next.
template <class T> vecblas_operand as_vector(T *x, int64_t inc, int64_t dist = 0)
{
    return VECBLAS_VECTORS(x, inc, dist);
}
template <class T> vecblas_operand as_host_scalar(T *a) { return VECBLAS_HOST_SCALAR(a); }
template <class T> vecblas_operand as_device_scalar(T *a, int64_t dist = 0) { return VECBLAS_DEVICE_SCALARS(a, dist); }

inline void formula_apply(vecblas_handle h, vecblas_formula f, int64_t n, int64_t batch_count,
                          std::initializer_list<vecblas_operand> operands)
{
    check(vecblas_formula_apply(h, f, n, batch_count, static_cast<int64_t>(operands.size()), operands.begin()));
}

// An operand of formula_apply_nd. A scalar needs strides only if each member has its own, and then just the batch's.
class view
{
  public:
    view(vecblas_operand of, std::vector<int64_t> its_strides = {}) : operand_(of), strides_(std::move(its_strides)) {}
    const vecblas_operand &operand() const noexcept { return operand_; }
    const std::vector<int64_t> &strides() const noexcept { return strides_; }

  private:
    vecblas_operand operand_;
    std::vector<int64_t> strides_;
};

template <class T> view as_view(T *x, std::vector<int64_t> strides) { return {as_vector(x, 0), std::move(strides)}; }

inline void formula_apply_nd(vecblas_handle h, vecblas_formula f, const std::vector<int64_t> &shape,
                             const std::vector<view> &views, int64_t batch_dims = 0)
{
    std::vector<vecblas_operand> operands;
    std::vector<int64_t> strides;
    for (const view &x : views) {
        const bool is_vector = x.operand().role == VECBLAS_ROLE_VECTOR;
        const size_t needed = is_vector ? shape.size() : static_cast<size_t>(batch_dims);
        if (x.strides().size() != needed && (is_vector || !x.strides().empty() || x.operand().dist != 0))
            throw error(VECBLAS_STATUS_INVALID_VALUE, "vecblas::formula_apply_nd: a vector needs a stride for each "
                                                      "dimension, and a scalar none, or one for each of the batch's");
        operands.push_back(x.operand());
        strides.insert(strides.end(), x.strides().begin(), x.strides().end());
        strides.resize(operands.size() * shape.size());
    }
    check(vecblas_formula_apply_nd(h, f, static_cast<int64_t>(shape.size()), batch_dims, shape.data(),
                                   static_cast<int64_t>(operands.size()), operands.data(), strides.data()));
}

inline void formula_apply_nd(vecblas_handle h, vecblas_formula f, int64_t dims, int64_t batch_dims,
                             const int64_t *shape, int64_t operand_count, const vecblas_operand *operands,
                             const int64_t *strides)
{
    check(vecblas_formula_apply_nd(h, f, dims, batch_dims, shape, operand_count, operands, strides));
}

inline void formula_apply_matrices(vecblas_handle h, vecblas_formula f, std::initializer_list<vecblas_matrix> matrices,
                                   std::initializer_list<vecblas_operand> scalars = {})
{
    check(vecblas_formula_apply_matrices(h, f, static_cast<int64_t>(matrices.size()), matrices.begin(),
                                         static_cast<int64_t>(scalars.size()), scalars.begin()));
}

inline void formula_run(vecblas_handle h, vecblas_formula f, int64_t n, std::initializer_list<vecblas_arg> args)
{
    check(vecblas_formula_run(h, f, n, static_cast<int64_t>(args.size()), args.begin()));
}

// Each takes the arguments of its C functions, and throws where they would fail.
#define VECBLAS_CXX_NAME(name, ...) \
    template <class... A> void name(vecblas_handle h, A &&...args) { detail::call<__VA_ARGS__>(h, args...); }
// The same, with scalars that may be passed by value. A real value takes the first form that fits, so the forms with
// real scalars come before those with complex ones.
#define VECBLAS_PRIVATE_WITH_SCALARS(name, scalars, ...) \
    template <class... A> void name(vecblas_handle h, A &&...args) \
    { \
        detail::call_with_scalars<(scalars), __VA_ARGS__>("vecblas::" #name, std::index_sequence_for<A...>(), h, \
                                                          args...); \
    }
#define VECBLAS_CXX_VIEW(name) \
    template <class... A> void name(A &&...args) { detail::call<vecblas_##name>(args...); }

VECBLAS_CXX_NAME(get_backend, vecblas_get_backend)
VECBLAS_CXX_NAME(set_stream, vecblas_set_stream)
VECBLAS_CXX_NAME(get_stream, vecblas_get_stream)
VECBLAS_CXX_NAME(set_pointer_mode, vecblas_set_pointer_mode)
VECBLAS_CXX_NAME(get_pointer_mode, vecblas_get_pointer_mode)
VECBLAS_CXX_NAME(set_load_mode, vecblas_set_load_mode)
VECBLAS_CXX_NAME(get_load_mode, vecblas_get_load_mode)
VECBLAS_CXX_NAME(set_sum_mode, vecblas_set_sum_mode)
VECBLAS_CXX_NAME(get_sum_mode, vecblas_get_sum_mode)
VECBLAS_CXX_NAME(set_formula_mode, vecblas_set_formula_mode)
VECBLAS_CXX_NAME(get_formula_mode, vecblas_get_formula_mode)
VECBLAS_CXX_NAME(set_num_threads, vecblas_set_num_threads)
VECBLAS_CXX_NAME(get_num_threads, vecblas_get_num_threads)
VECBLAS_CXX_NAME(synchronize, vecblas_synchronize)
VECBLAS_CXX_NAME(set_vector, vecblas_set_vector)
VECBLAS_CXX_NAME(get_vector, vecblas_get_vector)
VECBLAS_CXX_NAME(set_matrix, vecblas_set_matrix)
VECBLAS_CXX_NAME(get_matrix, vecblas_get_matrix)
VECBLAS_CXX_NAME(set_vector_async, vecblas_set_vector_async)
VECBLAS_CXX_NAME(get_vector_async, vecblas_get_vector_async)
VECBLAS_CXX_NAME(set_matrix_async, vecblas_set_matrix_async)
VECBLAS_CXX_NAME(get_matrix_async, vecblas_get_matrix_async)
VECBLAS_CXX_NAME(swap, vecblas_sswap, vecblas_dswap, vecblas_cswap, vecblas_zswap, vecblas_hswap, vecblas_bfswap)
VECBLAS_CXX_NAME(copy, vecblas_scopy, vecblas_dcopy, vecblas_ccopy, vecblas_zcopy, vecblas_hcopy, vecblas_bfcopy)
VECBLAS_PRIVATE_WITH_SCALARS(scal, 1 << 1, vecblas_sscal, vecblas_dscal, vecblas_csscal, vecblas_zdscal, vecblas_cscal,
                             vecblas_zscal, vecblas_hscal, vecblas_bfscal)
VECBLAS_PRIVATE_WITH_SCALARS(axpy, 1 << 1, vecblas_saxpy, vecblas_daxpy, vecblas_caxpy, vecblas_zaxpy, vecblas_haxpy,
                             vecblas_bfaxpy)
VECBLAS_CXX_NAME(dot, vecblas_sdot, vecblas_ddot, vecblas_hdot, vecblas_bfdot)
VECBLAS_CXX_NAME(dotu, vecblas_sdot, vecblas_ddot, vecblas_hdot, vecblas_bfdot, vecblas_cdotu, vecblas_zdotu)
VECBLAS_CXX_NAME(dotc, vecblas_sdot, vecblas_ddot, vecblas_hdot, vecblas_bfdot, vecblas_cdotc, vecblas_zdotc)
VECBLAS_CXX_NAME(nrm2, vecblas_snrm2, vecblas_dnrm2, vecblas_scnrm2, vecblas_dznrm2, vecblas_hnrm2, vecblas_bfnrm2)
VECBLAS_CXX_NAME(asum, vecblas_sasum, vecblas_dasum, vecblas_scasum, vecblas_dzasum, vecblas_hasum, vecblas_bfasum)
VECBLAS_CXX_NAME(iamax, vecblas_isamax, vecblas_idamax, vecblas_icamax, vecblas_izamax, vecblas_ihamax, vecblas_ibfamax)
VECBLAS_CXX_NAME(iamin, vecblas_isamin, vecblas_idamin, vecblas_icamin, vecblas_izamin, vecblas_ihamin, vecblas_ibfamin)
VECBLAS_PRIVATE_WITH_SCALARS(rot, 1 << 5 | 1 << 6, vecblas_srot, vecblas_drot, vecblas_csrot, vecblas_zdrot,
                             vecblas_crot, vecblas_zrot, vecblas_hrot, vecblas_bfrot)
VECBLAS_CXX_NAME(rotm, vecblas_srotm, vecblas_drotm, vecblas_hrotm, vecblas_bfrotm)
VECBLAS_CXX_NAME(rotg, vecblas_srotg, vecblas_drotg, vecblas_crotg, vecblas_zrotg)
VECBLAS_CXX_NAME(rotmg, vecblas_srotmg, vecblas_drotmg)
VECBLAS_PRIVATE_WITH_SCALARS(div, 1 << 1, vecblas_sdiv, vecblas_ddiv, vecblas_csdiv, vecblas_zddiv, vecblas_cdiv,
                             vecblas_zdiv, vecblas_hdiv, vecblas_bfdiv)
VECBLAS_PRIVATE_WITH_SCALARS(div_saturate, 1 << 1, vecblas_sdiv_saturate, vecblas_ddiv_saturate)
VECBLAS_PRIVATE_WITH_SCALARS(div_threshold, 1 << 1, vecblas_sdiv_threshold, vecblas_ddiv_threshold)
VECBLAS_PRIVATE_WITH_SCALARS(fill, 1 << 1, vecblas_sfill, vecblas_dfill, vecblas_cfill, vecblas_zfill, vecblas_hfill,
                             vecblas_bffill)
VECBLAS_PRIVATE_WITH_SCALARS(axpby, 1 << 1 | 1 << 4, vecblas_saxpby, vecblas_daxpby, vecblas_caxpby, vecblas_zaxpby)
VECBLAS_PRIVATE_WITH_SCALARS(waxpby, 1 << 1 | 1 << 4, vecblas_swaxpby, vecblas_dwaxpby, vecblas_cwaxpby,
                             vecblas_zwaxpby)
VECBLAS_CXX_NAME(vmul, vecblas_svmul, vecblas_dvmul, vecblas_cvmul, vecblas_zvmul)
VECBLAS_CXX_NAME(vdiv, vecblas_svdiv, vecblas_dvdiv, vecblas_cvdiv, vecblas_zvdiv)
VECBLAS_CXX_NAME(sum, vecblas_ssum, vecblas_dsum, vecblas_csum, vecblas_zsum)
VECBLAS_CXX_NAME(amax, vecblas_samax, vecblas_damax, vecblas_scamax, vecblas_dzamax)
VECBLAS_PRIVATE_WITH_SCALARS(axpy_dot, 1 << 1, vecblas_saxpy_dot, vecblas_daxpy_dot, vecblas_caxpy_dot,
                             vecblas_zaxpy_dot)
VECBLAS_CXX_NAME(convert, vecblas_convert)
VECBLAS_CXX_NAME(select, vecblas_hselect, vecblas_bfselect, vecblas_sselect, vecblas_dselect, vecblas_cselect,
                 vecblas_zselect)
VECBLAS_CXX_NAME(swap_strided_batched, vecblas_sswap_strided_batched, vecblas_dswap_strided_batched,
                 vecblas_cswap_strided_batched, vecblas_zswap_strided_batched)
VECBLAS_CXX_NAME(copy_strided_batched, vecblas_scopy_strided_batched, vecblas_dcopy_strided_batched,
                 vecblas_ccopy_strided_batched, vecblas_zcopy_strided_batched)
VECBLAS_PRIVATE_WITH_SCALARS(scal_strided_batched, 1 << 1, vecblas_sscal_strided_batched, vecblas_dscal_strided_batched,
                             vecblas_csscal_strided_batched, vecblas_zdscal_strided_batched,
                             vecblas_cscal_strided_batched, vecblas_zscal_strided_batched)
VECBLAS_PRIVATE_WITH_SCALARS(div_strided_batched, 1 << 1, vecblas_sdiv_strided_batched, vecblas_ddiv_strided_batched,
                             vecblas_csdiv_strided_batched, vecblas_zddiv_strided_batched, vecblas_cdiv_strided_batched,
                             vecblas_zdiv_strided_batched)
VECBLAS_PRIVATE_WITH_SCALARS(axpy_strided_batched, 1 << 1, vecblas_saxpy_strided_batched, vecblas_daxpy_strided_batched,
                             vecblas_caxpy_strided_batched, vecblas_zaxpy_strided_batched)
VECBLAS_CXX_NAME(dot_strided_batched, vecblas_sdot_strided_batched, vecblas_ddot_strided_batched)
VECBLAS_CXX_NAME(dotu_strided_batched, vecblas_sdot_strided_batched, vecblas_ddot_strided_batched,
                 vecblas_cdotu_strided_batched, vecblas_zdotu_strided_batched)
VECBLAS_CXX_NAME(dotc_strided_batched, vecblas_sdot_strided_batched, vecblas_ddot_strided_batched,
                 vecblas_cdotc_strided_batched, vecblas_zdotc_strided_batched)
VECBLAS_CXX_NAME(nrm2_strided_batched, vecblas_snrm2_strided_batched, vecblas_dnrm2_strided_batched,
                 vecblas_scnrm2_strided_batched, vecblas_dznrm2_strided_batched)
VECBLAS_CXX_NAME(asum_strided_batched, vecblas_sasum_strided_batched, vecblas_dasum_strided_batched,
                 vecblas_scasum_strided_batched, vecblas_dzasum_strided_batched)
VECBLAS_CXX_NAME(iamax_strided_batched, vecblas_isamax_strided_batched, vecblas_idamax_strided_batched,
                 vecblas_icamax_strided_batched, vecblas_izamax_strided_batched)
VECBLAS_CXX_NAME(axpy_each, vecblas_saxpy_each, vecblas_daxpy_each, vecblas_caxpy_each, vecblas_zaxpy_each)
VECBLAS_CXX_NAME(scal_each, vecblas_sscal_each, vecblas_dscal_each, vecblas_cscal_each, vecblas_zscal_each,
                 vecblas_csscal_each, vecblas_zdscal_each)
VECBLAS_CXX_NAME(div_each, vecblas_sdiv_each, vecblas_ddiv_each, vecblas_cdiv_each, vecblas_zdiv_each,
                 vecblas_csdiv_each, vecblas_zddiv_each)
VECBLAS_CXX_NAME(mdot, vecblas_smdot, vecblas_dmdot)
VECBLAS_CXX_NAME(mdotc, vecblas_smdot, vecblas_dmdot, vecblas_cmdotc, vecblas_zmdotc)
VECBLAS_PRIVATE_WITH_SCALARS(maxpy, 1 << 2 | 1 << 6, vecblas_smaxpy, vecblas_dmaxpy, vecblas_cmaxpy, vecblas_zmaxpy)
VECBLAS_CXX_NAME(gather, vecblas_sgather, vecblas_dgather, vecblas_cgather, vecblas_zgather, vecblas_hgather,
                 vecblas_bfgather)
VECBLAS_CXX_NAME(scatter, vecblas_sscatter, vecblas_dscatter, vecblas_cscatter, vecblas_zscatter, vecblas_hscatter,
                 vecblas_bfscatter)
VECBLAS_CXX_NAME(laswp, vecblas_slaswp, vecblas_dlaswp, vecblas_claswp, vecblas_zlaswp)
VECBLAS_CXX_VIEW(matrix_view)
VECBLAS_CXX_VIEW(matrix_block)
VECBLAS_CXX_VIEW(matrix_row)
VECBLAS_CXX_VIEW(matrix_col)
VECBLAS_CXX_VIEW(matrix_diagonal)
VECBLAS_CXX_VIEW(csr_view)
VECBLAS_CXX_VIEW(csr_with_values)
VECBLAS_CXX_NAME(csr_validate, vecblas_csr_validate)
VECBLAS_CXX_NAME(csr_multiply, vecblas_csr_multiply)
VECBLAS_CXX_NAME(csr_scale, vecblas_csr_scale)
VECBLAS_CXX_NAME(csr_scale_real, vecblas_csr_scale_real)
VECBLAS_CXX_NAME(csr_to_dense, vecblas_csr_to_dense)
VECBLAS_CXX_NAME(csr_print, vecblas_csr_print)
VECBLAS_CXX_VIEW(formula_parameters)
VECBLAS_CXX_NAME(formula_apply, vecblas_formula_apply)
VECBLAS_CXX_NAME(formula_apply_matrices, vecblas_formula_apply_matrices)
VECBLAS_CXX_NAME(formula_run, vecblas_formula_run)
VECBLAS_CXX_NAME(set_conditional, vecblas_sset_conditional, vecblas_dset_conditional)

#undef VECBLAS_PRIVATE_WITH_SCALARS

} // namespace vecblas

#endif
