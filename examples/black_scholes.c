/* Prices European calls and puts by the Black-Scholes formula, in one pass. */
#include "example.h"

#include <math.h>

enum { N = 100000 };

/* The normal distribution at d is erfc(-d / sqrt(2)) / 2, which stays accurate far into the tail. */
static const char *const text = "double spot[], strike[], years[], call[], put[], rate, volatility;"
                                "spread = volatility * sqrt(years);"
                                "d1 = (log(spot / strike) + (rate + 0.5 * volatility * volatility) * years) / spread;"
                                "d2 = d1 - spread;"
                                "owed = strike * exp(-rate * years);"
                                "call = 0.5 * (spot * erfc(-sqrt(0.5) * d1) - owed * erfc(-sqrt(0.5) * d2));"
                                "put = call - spot + owed;";

int main(void)
{
    static double host_spot[N], host_strike[N], host_years[N], host_call[N];
    for (int i = 0; i < N; i++) {
        host_spot[i] = 100 + 30 * noise();
        host_strike[i] = 100 + 30 * noise();
        host_years[i] = 1.1 + noise();
    }

    vecblas_handle handle;
    check(vecblas_create(&handle, VECBLAS_BACKEND_AUTO));
    double *spot = upload(handle, N, host_spot), *strike = upload(handle, N, host_strike),
           *years = upload(handle, N, host_years);
    double *call = upload(handle, N, host_call), *put = upload(handle, N, host_call);
    const double rate = 0.05, volatility = 0.2;
    vecblas_formula price = compile(text);
    RUN(handle, price, N, VECBLAS_VECTOR(spot, 1), VECBLAS_VECTOR(strike, 1), VECBLAS_VECTOR(years, 1),
        VECBLAS_VECTOR(call, 1), VECBLAS_VECTOR(put, 1), VECBLAS_HOST_SCALAR(&rate), VECBLAS_HOST_SCALAR(&volatility));
    check(vecblas_get_vector(handle, N, sizeof *call, call, 1, host_call, 1));

    int wrong = 0;
    for (int i = 0; i < N; i++) {
        const double spread = volatility * sqrt(host_years[i]), owed = host_strike[i] * exp(-rate * host_years[i]);
        const double d1 = log(host_spot[i] / owed) / spread + spread / 2;
        const double plain = (host_spot[i] * (1 + erf(d1 / sqrt(2))) - owed * (1 + erf((d1 - spread) / sqrt(2)))) / 2;
        wrong += !(fabs(host_call[i] - plain) < 1e-11);
    }
    printf("At a spot of %.2f and a strike of %.2f in %.2f years, the call is %.4f and the put %.4f\n", host_spot[0],
           host_strike[0], host_years[0], host_call[0], read_scalar(handle, put));
    printf("%d of %d calls differ from the C library's prices\n", wrong, N);

    double *const vectors[] = {spot, strike, years, call, put};
    for (int i = 0; i < 5; i++)
        check(vecblas_free(handle, vectors[i]));
    check(vecblas_formula_destroy(price));
    check(vecblas_destroy(handle));
    return wrong ? 1 : 0;
}
