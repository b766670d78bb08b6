/* The routines on lists of vectors, indices or scalars, chosen by a type's letter. */
#ifndef LISTS_H
#define LISTS_H

#include "routines.h"

#define BY_TYPE(type, s, d, c, z, ...) \
    ((type) == 's'   ? vecblas_##s(__VA_ARGS__) \
     : (type) == 'd' ? vecblas_##d(__VA_ARGS__) \
     : (type) == 'c' ? vecblas_##c(__VA_ARGS__) \
                     : vecblas_##z(__VA_ARGS__))
#define BY_PREFIX(type, name, ...) BY_TYPE(type, s##name, d##name, c##name, z##name, __VA_ARGS__)
#define BY_ANY_PREFIX(type, name, ...) \
    ((type) == 'h'   ? vecblas_h##name(__VA_ARGS__) \
     : (type) == 'b' ? vecblas_bf##name(__VA_ARGS__) \
                     : BY_PREFIX(type, name, __VA_ARGS__))

/* In `a`, batch is k, the first vector is the list xs, and k has alpha and beta. */
static inline int any_mdot(char type, vecblas_handle h, const arguments *a)
{
    return BY_TYPE(type, smdot, dmdot, cmdotc, zmdotc, h, a->n, a->batch, a->v[0], a->inc[0], a->v[1], a->inc[1],
                   a->result);
}

static inline int any_maxpy(char type, vecblas_handle h, const arguments *a, const void *coefs)
{
    return BY_PREFIX(type, maxpy, h, a->n, a->batch, a->k[0], coefs, a->v[0], a->inc[0], a->k[1], a->v[1], a->inc[1]);
}

static inline int any_gather(char type, vecblas_handle h, const arguments *a, const vecblas_indices *at)
{
    return BY_ANY_PREFIX(type, gather, h, a->n, at, a->v[0], a->inc[0], a->dist[0], a->v[1], a->inc[1], a->dist[1]);
}

static inline int any_scatter(char type, vecblas_handle h, const arguments *a, const vecblas_indices *at)
{
    return BY_ANY_PREFIX(type, scatter, h, a->n, at, a->v[0], a->inc[0], a->dist[0], a->v[1], a->inc[1], a->dist[1]);
}

static inline int any_laswp(char type, vecblas_handle h, const arguments *a, int64_t first,
                            const vecblas_indices *pivots, int direction)
{
    return BY_PREFIX(type, laswp, h, a->n, a->v[0], a->inc[0], a->dist[0], first, pivots, direction);
}

static inline bool has_each(const routine_row *r)
{
    return r->batched && (r->kind == AXPY || r->kind == SCAL || r->kind == DIV);
}

/* The form of `r` that has a scalar for each member. */
static inline vecblas_status any_each(const routine_row *r, vecblas_handle h, const arguments *a, int64_t scalar_inc)
{
#define WITH_X h, a->n, a->k[0], scalar_inc, a->v[0], a->inc[0], a->dist[0]
    if (r->kind == AXPY)
        return BY_PREFIX(r->type, axpy_each, WITH_X, a->v[1], a->inc[1], a->dist[1], a->batch);
    if (r->real_scalar && r->kind == SCAL)
        return r->type == 'c' ? vecblas_csscal_each(WITH_X, a->batch) : vecblas_zdscal_each(WITH_X, a->batch);
    if (r->real_scalar)
        return r->type == 'c' ? vecblas_csdiv_each(WITH_X, a->batch) : vecblas_zddiv_each(WITH_X, a->batch);
    return r->kind == SCAL ? BY_PREFIX(r->type, scal_each, WITH_X, a->batch)
                           : BY_PREFIX(r->type, div_each, WITH_X, a->batch);
#undef WITH_X
}

#endif
