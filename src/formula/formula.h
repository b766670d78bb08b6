/* A formula, and the function that makes one from text. */
#ifndef VB_FORMULA_FORMULA_H
#define VB_FORMULA_FORMULA_H

#include "core/error.h"
#include "steps.h"

enum { VB_FORMULA_ARGUMENTS = VB_FORMULA_VECTORS + VB_FORMULA_SCALARS, VB_NAME_BYTES = 40 };

typedef struct {
    char name[VB_NAME_BYTES]; /* cut short if need be */
    vb_format format;         /* of a component */
    int place;                /* of its first component, among the vectors' or among the scalars' */
    bool is_vector, on_host, is_complex;
    bool is_read, is_written; /* in memory */
} vb_parameter;

typedef struct {
    const vb_pass_facts *facts;            /* the start of its code, which may be read as either kind */
    uint8_t vectors[VB_VECTOR_COMPONENTS]; /* the argument that each is, or is a component of */
    uint8_t words;
    uint64_t written;
    bool is_heavy;      /* some step is */
    bool is_long;       /* its steps need a vb_long_code */
    int weight;         /* of its vector steps: about how many instructions an element takes */
    int compiled_depth; /* the packs that a thread of its compiled kernel takes at a time, */
    int team_depth;     /* and a thread of a batch's */
} vb_pass;

static inline int vb_components_of(const vb_parameter *p) { return 1 + p->is_complex; }
static inline bool vb_is_imaginary(const vb_pass *pass, int v) { return pass->facts->pairs << 1 >> v & 1; }

static inline const vb_instruction *vb_instructions_of(const vb_pass *pass)
{
    return (const vb_instruction *)(pass->facts + 1);
}

typedef enum { VB_ALONE, VB_ACROSS_RANKS, VB_IN_BATCH, VB_FORMULA_USES } vb_formula_use;

struct vecblas_formula_code {
    vb_type type; /* of the arithmetic */
    int parameter_count, pass_count, vector_components;
    vb_parameter parameters[VB_FORMULA_ARGUMENTS];
    vecblas_parameter declared[VB_FORMULA_ARGUMENTS]; /* as callers see them. Their whole names follow the code */

    /* After the last comes a closing pass, for use across ranks. It has the scalar steps that need the last results. */
    vb_pass passes[VB_FORMULA_PASSES + 1];
    int most_words, most_reductions, most_registers; /* of any pass */
    uint64_t identity;                               /* a hash of the declarations and the code, without the names */
    uint16_t scalar_registers;
    bool uses_index, uses_length;
    bool may_be_held; /* in a compiled team's registers */
    bool is_lean;     /* its compiled teams need so few registers that a block can be of the largest size */
    int flat_depth;   /* of its kernel in engines/compiled_flat.h, or 0 for none */

    /* All that ever changes: the back end's note of each compiled form, by use and by whether it is exact. */
    _Atomic(void *) compiled[VB_FORMULA_USES][2];

    uint64_t code[]; /* the passes', one after another */
};

static inline int vb_pack_of(const struct vecblas_formula_code *f)
{
    return VB_PACK_BYTES / (int)vb_real_bytes(f->type);
}

/* Where a pass's registers start in the interpreter's shared memory: see vb_formula_arg. */
static inline uint32_t vb_lanes_bytes(const vb_pass *pass) { return pass->words * VB_BLOCK * (uint32_t)sizeof(double); }

static inline uint32_t vb_registers_at(const struct vecblas_formula_code *f, const vb_pass *pass)
{
    const int64_t lines = vb_ceil_div(f->scalar_registers * (int64_t)vb_real_bytes(f->type), VB_LINE_BYTES);
    return vb_lanes_bytes(pass) + (uint32_t)lines * VB_LINE_BYTES;
}

/* These complete a formula that has its code. */
void vb_plan_kernels(struct vecblas_formula_code *f);
void vb_identify(struct vecblas_formula_code *f);

/* The result is one allocation. The thread must be rounding to nearest. */
vecblas_status vb_compile(const char *routine, const char *source, vecblas_formula *formula);

#endif
