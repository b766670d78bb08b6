/* Many small systems of species that compete for one resource, y' = y (rate - sum(y)), and their closed form. */
#ifndef COMPETITION_H
#define COMPETITION_H

#include <math.h>
#include <stdint.h>

enum { SPECIES = 32 };

/* How long the systems run, and how an integrator is to go about it. */
#define DURATION 10.0
#define FIRST_STEP 0.01
#define TOLERANCE 1e-6 /* of a step's error, relative to y */
#define ALLOWED_ERROR (1000 * TOLERANCE)

/* Some systems live three times as fast as others, and so need shorter steps. */
static inline double rate_of(int64_t system, int species)
{
    return (2 + sin((double)system)) * (1 + 0.5 * sin((double)(system * SPECIES + species)));
}

static inline double first_size_of(int64_t system, int species)
{
    return 0.002 + 0.001 * cos((double)(system + species));
}

/* The largest relative error in the sizes at the end. Each system has a row of y. */
static inline double largest_error(int64_t count, const double *y)
{
    double worst = 0;
    for (int64_t s = 0; s < count; s++) {
        double crowding = 1;
        for (int i = 0; i < SPECIES; i++)
            crowding += first_size_of(s, i) * expm1(rate_of(s, i) * DURATION) / rate_of(s, i);
        for (int i = 0; i < SPECIES; i++) {
            const double exact = first_size_of(s, i) * exp(rate_of(s, i) * DURATION) / crowding;
            const double error = fabs(y[s * SPECIES + i] / exact - 1);
            worst = isnan(error) ? INFINITY : fmax(worst, error);
        }
    }
    return worst;
}

#endif
