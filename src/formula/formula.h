/* A formula, and the function that makes one from text. */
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
    const vb_pass_facts *facts;          /* the start of its code, which may be read as either kind */
    uint8_t vectors[VB_FORMULA_VECTORS]; /* the argument that each is */
    uint8_t vector_count, words;
    uint32_t written;
    bool is_long;       /* its steps need a vb_long_code */
    int compiled_depth; /* the packs that a thread of a compiled kernel takes at a time */
} vb_pass;

static inline const vb_instruction *vb_instructions_of(const vb_pass *pass)
{
    return (const vb_instruction *)(pass->facts + 1);
}

struct vecblas_formula_code {
    vb_type type; /* of the arithmetic */
    int parameter_count, scalar_count, pass_count;
    vb_parameter parameters[VB_FORMULA_ARGUMENTS];

    /* After the last comes a closing pass, for use across ranks. It has the scalar steps that need the last results. */
    vb_pass passes[VB_FORMULA_PASSES + 1];
    int most_words, most_reductions; /* of any pass */
    uint64_t identity;               /* a hash of the declarations and the code, without the names */
    uint16_t scalar_registers;

    /* All that ever changes: the back end's note of each compiled form, by [exact][across ranks]. */
    _Atomic(void *) compiled[2][2];

    uint64_t code[]; /* the passes', one after another */
};

/* The result is one allocation. The thread must be rounding to nearest. */
vecblas_status vb_compile(const char *routine, const char *source, vecblas_formula *formula);

#endif
