/* plain_loop.c includes this once for each element type T. */
#define VECTOR(j) (a->v[j] ? (T *)a->v[j] + place_of(0, n, a->inc[j]) : NULL)
#define X x[i * incx]
#define Y y[i * incy]
#define W w[i * incw]
#define SIZE(e) (fabs(creal(e)) + fabs(cimag(e)))
#define ON_ALL(...) \
    for (int64_t i = 0; i < n; i++) { \
        __VA_ARGS__; \
    } \
    break

static void LOOP(const routine_row *r, const arguments *a)
{
    const int64_t n = a->n, incx = a->inc[0], incy = a->inc[1], incw = a->inc[2];
    T *x = VECTOR(0), *y = VECTOR(1), *w = VECTOR(2), sum = 0, old;
    const T alpha = ((T *)a->k[0])[r->kind == ROTM], beta = r->kind == ROTM ? ((T *)a->k[0])[3] : *(T *)a->k[1];
    double best = r->kind == IAMIN ? INFINITY : 0;
    int64_t index = 1;
    switch (r->kind) {
    case SWAP: ON_ALL(old = X; X = Y; Y = old);
    case COPY: ON_ALL(Y = X);
    case SCAL: ON_ALL(X *= alpha);
    case AXPY: ON_ALL(Y += alpha * X);
    case ROT:
    case ROTM: ON_ALL(old = X; X = alpha * old + beta * Y; Y = alpha * Y - (T)conj(beta) * old);
    case DIV:
    case SATURATE:
    case THRESHOLD: ON_ALL(X /= alpha);
    case FILL: ON_ALL(X = alpha);
    case AXPBY: ON_ALL(Y = alpha * X + beta * Y);
    case WAXPBY: ON_ALL(W = alpha * X + beta * Y);
    case VMUL: ON_ALL(W = X * Y);
    case VDIV: ON_ALL(W = X / Y);
    case DOT: ON_ALL(sum += X * Y);
    case DOTC: ON_ALL(sum += (T)conj(X) * Y);
    case NRM2: ON_ALL(sum += (T)conj(X) * X);
    case ASUM: ON_ALL(sum += (T)SIZE(X));
    case SUM: ON_ALL(sum += X);
    case AXPY_DOT: ON_ALL(Y += alpha * X; sum += (T)conj(W) * Y);
    case IAMIN: ON_ALL(if (SIZE(X) < best) best = SIZE(X), index = i + 1);
    default: ON_ALL(if (SIZE(X) > best) best = SIZE(X), index = i + 1);
    }
    sum = r->kind == NRM2 ? (T)sqrt(creal(sum)) : r->kind == AMAX ? (T)best : sum;
    memcpy(a->result, gives_index(r) ? (void *)&index : &sum, result_size(r));
}

#undef T
#undef LOOP
