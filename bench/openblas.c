/* The host back end's rival, where it is installed. Only the benchmark links it. */
#include "bench.h"

#if HAVE_OPENBLAS
#include <cblas.h>

void openblas_use_threads(int threads) { openblas_set_num_threads(threads); }

bool openblas_has(const routine_row *r)
{
    const bool in_blas = r->kind <= ROTM || (r->kind >= DOT && r->kind <= IAMIN);
    return in_blas && !is_sixteen(r->type) && !(r->kind == ROT && parts_of(r->type) == 2 && !r->real_scalar);
}

#define X a->v[0], (blasint)a->inc[0]
#define Y a->v[1], (blasint)a->inc[1]
#define K(real, i) (*(const real *)a->k[i])
#define GIVES(type, call) (void)(*(type *)a->result = (type)(call))
#define BY_TYPE(s, d, c, z) (t == 's' ? (s) : t == 'd' ? (d) : t == 'c' ? (c) : (z))
#define ALIKE(name, ...) \
    BY_TYPE(cblas_s##name(__VA_ARGS__), cblas_d##name(__VA_ARGS__), cblas_c##name(__VA_ARGS__), \
            cblas_z##name(__VA_ARGS__))
#define SCALED(name, ...) \
    BY_TYPE(cblas_s##name(n, K(float, 0), __VA_ARGS__), cblas_d##name(n, K(double, 0), __VA_ARGS__), \
            cblas_c##name(n, a->k[0], __VA_ARGS__), cblas_z##name(n, a->k[0], __VA_ARGS__))
#define SIZE(name) \
    BY_TYPE(GIVES(float, cblas_s##name(n, X)), GIVES(double, cblas_d##name(n, X)), GIVES(float, cblas_sc##name(n, X)), \
            GIVES(double, cblas_dz##name(n, X)))
#define INDEX(name) \
    GIVES(int64_t, 1 + BY_TYPE(cblas_is##name(n, X), cblas_id##name(n, X), cblas_ic##name(n, X), cblas_iz##name(n, X)))

void openblas_call(const routine_row *r, const arguments *a)
{
    const blasint n = (blasint)a->n;
    const char t = r->type;
    switch (r->kind) {
    case SWAP: ALIKE(swap, n, X, Y); break;
    case COPY: ALIKE(copy, n, X, Y); break;
    case AXPY: SCALED(axpy, X, Y); break;
    case SCAL:
        !r->real_scalar ? SCALED(scal, X)
        : t == 'c'      ? cblas_csscal(n, K(float, 0), X)
                        : cblas_zdscal(n, K(double, 0), X);
        break;
    case ROT:
        BY_TYPE(cblas_srot(n, X, Y, K(float, 0), K(float, 1)), cblas_drot(n, X, Y, K(double, 0), K(double, 1)),
                cblas_csrot(n, X, Y, K(float, 0), K(float, 1)), cblas_zdrot(n, X, Y, K(double, 0), K(double, 1)));
        break;
    case ROTM: t == 's' ? cblas_srotm(n, X, Y, a->k[0]) : cblas_drotm(n, X, Y, a->k[0]); break;
    case DOT:
        BY_TYPE(GIVES(float, cblas_sdot(n, X, Y)), GIVES(double, cblas_ddot(n, X, Y)),
                cblas_cdotu_sub(n, X, Y, a->result), cblas_zdotu_sub(n, X, Y, a->result));
        break;
    case DOTC: (t == 'c' ? cblas_cdotc_sub : cblas_zdotc_sub)(n, X, Y, a->result); break;
    case NRM2: SIZE(nrm2); break;
    case ASUM: SIZE(asum); break;
    case IAMAX: INDEX(amax); break;
    default: INDEX(amin); break;
    }
}

#else

void openblas_use_threads(int threads) {}
bool openblas_has(const routine_row *r) { return false; }
void openblas_call(const routine_row *r, const arguments *a) { die("this benchmark was built without OpenBLAS"); }

#endif
