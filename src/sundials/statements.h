/* Statements on vectors, gathered into as few formulas as hold them. Each distinct vector is one argument, so it is
 * read once, and whichever arguments are the same vector, the statements take effect in order. */
#ifndef VB_SUNDIALS_STATEMENTS_H
#define VB_SUNDIALS_STATEMENTS_H

#include "call.h"

enum { VB_MOST_VECTORS = 16, VB_MOST_SCALARS = 32, VB_MOST_REDUCTIONS = 8 }; /* within a formula's */
enum { VB_MOST_STATEMENTS = VB_MOST_SCALARS / 2, VB_LONGEST_STATEMENT = 128 };

/* A statement has these in capitals: three vectors, and two of the scalars at most. R is a reduction's result. */
typedef struct {
    N_Vector x, y, z;
    double a, b, *r;
} vb_operands;

typedef struct {
    vb_nv_call *call;
    int statements, vectors, scalars, reductions, length;
    vecblas_operand args[VB_MOST_VECTORS + VB_MOST_SCALARS];
    double inputs[VB_MOST_SCALARS];
    char body[VB_MOST_STATEMENTS * VB_LONGEST_STATEMENT];
} vb_statements;

void vb_statements_start(vb_statements *s, vb_nv_call *call);
void vb_statements_add(vb_statements *s, const char *statement, vb_operands operands);
/* Runs those that are left. */
void vb_statements_end(vb_statements *s);

#define VB_WEIGHTED_SQUARES "R = dot(X * Y, X * Y);"
#define VB_MASKED_SQUARES "R = dot(Z > 0 ? X * Y : 0, Z > 0 ? X * Y : 0);"

#endif
