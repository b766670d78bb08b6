/* The four real formats, from their definitions. It owes nothing to the library's conversions. */
#ifndef REALS_H
#define REALS_H

#include <stdbool.h>
#include <stdint.h>

typedef enum { HALF, BFLOAT16, FLOAT, DOUBLE, FORMATS } real_format;

extern const char *const format_names[FORMATS];

static inline int format_bytes(real_format f) { return f <= BFLOAT16 ? 2 : f == FLOAT ? 4 : 8; }

/* To nearest even. */
double rounded_to(real_format f, double x);

double read_real(real_format f, const void *array, int64_t i);
void write_real(real_format f, void *array, int64_t i, double x); /* rounds it */

/* The same bits, or both NaN. */
bool same_real(double a, double b);

#endif
