/* A compiled formula, and the function that makes one from text. */
#ifndef VB_FORMULA_FORMULA_H
#define VB_FORMULA_FORMULA_H

#include "core/error.h"
#include "steps.h"

enum { VB_FORMULA_ARGUMENTS = VB_FORMULA_VECTORS + VB_FORMULA_SCALARS, VB_NAME_BYTES = 40 };

typedef struct {
    char name[VB_NAME_BYTES]; /* cut short if need be */
    vb_format format;
    int place; /* among the vectors, or among the scalars */
    bool is_vector, on_host;
    bool is_read, is_written; /* in memory */
} vb_parameter;

typedef struct {
    uint8_t vectors[VB_FORMULA_VECTORS]; /* the argument that each is */
    uint8_t vector_count, inputs;        /* those that are read come first */
    uint16_t written;
    uint8_t reductions, words;
    uint16_t registers;
    uint16_t body, tail, end; /* among its instructions */
    bool is_long;             /* its steps need a vb_long_code */
    const void *code;         /* either kind may be read from here */
} vb_pass;

static inline const vb_reduction *vb_reductions_of(const vb_pass *pass)
{
    return ((const vb_code_tables *)pass->code)->own;
}

struct vecblas_formula_code {
    vb_type type; /* of the arithmetic */
    int parameter_count, scalar_count, pass_count;
    vb_parameter parameters[VB_FORMULA_ARGUMENTS];
    vb_pass passes[VB_FORMULA_PASSES];
    int most_words, most_reductions; /* of any pass */
    uint64_t identity;               /* a hash of the declarations and the code, without the names */
    uint16_t scalar_registers;
    uint16_t known[VB_FORMULA_PASSES + 2]; /* of the scalar registers, before each stage: see vb_value */
    uint64_t code[];                       /* the passes', one after another */
};

/* The result is one allocation. The thread must be rounding to nearest. */
vecblas_status vb_compile(const char *routine, const char *source, vecblas_formula *formula);

#endif
