/* The four real formats, and those of formulas' masks and integers, from their definitions. It owes nothing to the
 * library's conversions. */
#ifndef REALS_H
#define REALS_H

#include <stdbool.h>
#include <stdint.h>

typedef enum { HALF, BFLOAT16, FLOAT, DOUBLE, BOOL, UINT8, INT32, INT64, FORMATS } real_format;

extern const char *const format_names[FORMATS];

static inline int format_bytes(real_format f)
{
    static const int bytes[FORMATS] = {2, 2, 4, 8, 1, 1, 4, 8};
    return bytes[f];
}

/* To nearest even. A bool is 0 or 1, and an integer that would be out of range is 0. */
double rounded_to(real_format f, double x);

double read_real(real_format f, const void *array, int64_t i);    /* a bool gives its byte */
void write_real(real_format f, void *array, int64_t i, double x); /* rounds it */

/* The same bits, or both NaN. */
bool same_real(double a, double b);

#endif
