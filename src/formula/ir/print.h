/* A formula's table as text, in which value i is called vi. */
#ifndef VB_FORMULA_IR_PRINT_H
#define VB_FORMULA_IR_PRINT_H

#include "formula/formula.h"

typedef struct {
    char text[192];
} vb_phrase;

vb_phrase vb_phrase_of(const char *format, ...) VB_PRINTF(1);

/* Value i as a real, in C. */
vb_phrase vb_name_of(const struct vecblas_formula_code *f, int i);

/* What a value computes from its operands, in C. */
vb_phrase vb_expression_of(const struct vecblas_formula_code *f, const vb_value *v);

/* For VECBLAS_TRACE=formulas. */
void vb_print_table(FILE *out, const struct vecblas_formula_code *f);

#endif
