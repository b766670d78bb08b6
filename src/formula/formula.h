/* A formula, and the function that makes one from text. */
#ifndef VB_FORMULA_FORMULA_H
#define VB_FORMULA_FORMULA_H

#include "core/error.h"
#include "formula/ir/table.h"

enum { VB_FORMULA_ARGUMENTS = VB_FORMULA_VECTORS + VB_FORMULA_SCALARS, VB_NAME_BYTES = 40 };

typedef struct {
    char name[VB_NAME_BYTES]; /* cut short if need be */
    vb_format format;         /* of a component */
    int place;                /* of its first component, among the vectors' or among the scalars' */
    bool is_vector, on_host, is_complex;
    bool is_read, is_written;     /* in memory */
    bool is_mentioned;            /* an expression names it before it is assigned, if only to no effect */
    int first_written, last_read; /* passes, if it is a vector that is written, or read */
} vb_parameter;

static inline int vb_components_of(const vb_parameter *p) { return 1 + p->is_complex; }

static inline uint64_t vb_set_of(const vb_parameter *p) { return (UINT64_C(1) | 2U * p->is_complex) << p->place; }

typedef struct {
    uint64_t inputs, outputs; /* sets of vector components */
    vb_reductions sums;
    int steps;
    int weight, scalar_weight; /* of its steps for each element, and of those that come before them */
    int depth, team_depth;     /* the packs that a thread of its own kernel takes at a time, and one of a batch's */
} vb_pass;

static inline int vb_flat_depth(const vb_pass *pass) { return (int)vb_min(pass->team_depth, VB_FLAT_DEPTH); }
static inline bool vb_walks_vectors(const vb_pass *pass) { return pass->outputs || pass->sums.count; }

/* The generated kernels that a run needs. Each form is compiled by itself, and again for exact sums or a view. */
typedef enum {
    VB_FORM_PASSES, /* a kernel for each pass over one vector */
    VB_FORM_RANKS,  /* the same across ranks, and after a last pass that has reductions, one that assigns the scalars */
    VB_FORM_SHORT,  /* one for all the passes, over members that stay in registers */
    VB_FORM_TEAMS,  /* one for any of the passes, over any members */
    VB_FORM_FLAT,   /* one that takes a batch with no reduction as one view, and one that assigns its scalars */
    VB_FORMS
} vb_form;

/* How they find an element. In a huge view, a place or an offset may pass 2^31. */
typedef enum { VB_BY_STRIDE, VB_IN_VIEW, VB_IN_HUGE_VIEW, VB_ADDRESSINGS } vb_addressing;

typedef struct {
    vb_form form;
    bool exact;
    vb_addressing addressing;
} vb_variant;

struct vecblas_formula_code {
    vb_type type; /* of the arithmetic */
    int parameter_count, vector_components, scalar_components;
    vb_parameter parameters[VB_FORMULA_ARGUMENTS];
    vecblas_parameter declared[VB_FORMULA_ARGUMENTS]; /* as callers see them. Their whole names follow the values */
    uint8_t vector_owners[VB_VECTOR_COMPONENTS], scalar_owners[VB_FORMULA_SCALARS]; /* each component's parameter */

    /* What the table comes to. An empty pass follows the last. */
    int pass_count, value_count, constant_count, result_count, most_reductions;
    vb_pass passes[VB_FORMULA_PASSES + 1];
    uint32_t read, assigned; /* sets of scalar components */
    unsigned kinds;          /* of its reductions, together */
    bool uses_index, uses_length, is_heavy;
    vb_format integers_format; /* the narrowest that must hold the result of an argmax, an argmin or a count */
    uint64_t identity;         /* a hash of the declarations and the table, without the names */

    /* For the generator. */
    bool shares_kernel;  /* its passes do, since each of their own would repeat so many scalar steps */
    bool fits_registers; /* a short member does */
    bool is_lean;        /* its teams need so few registers that a block can be of the largest size */
    bool may_be_flat;    /* it has no reduction, and its scalar steps are few enough to repeat for each element */

    /* All that ever changes: the back end's note of each vb_variant. */
    _Atomic(void *) compiled[VB_FORMS][2][VB_ADDRESSINGS];

    /* For the interpreters. */
    int instruction_count, most_registers, scalar_registers;
    vb_long_code code;

    vb_value values[];
};

static inline int vb_given_constants(const struct vecblas_formula_code *f)
{
    return f->constant_count <= VB_GIVEN_CONSTANTS ? f->constant_count : 0;
}

/* Those of a vb_formula_arg that its vectors and scalars take. */
static inline int vb_argument_words(const struct vecblas_formula_code *f)
{
    const size_t bytes = (size_t)f->vector_components * sizeof(vb_formula_vector) +
                         (size_t)f->scalar_components * sizeof(vb_formula_scalar);
    return (int)(bytes / sizeof(uint64_t));
}

/* In words. */
static inline int vb_room_for_layouts(const struct vecblas_formula_code *f)
{
    return VB_INTERPRETED_WORDS - vb_argument_words(f) - (int)(sizeof(vb_view) / sizeof(uint64_t));
}

static inline int vb_pack_of(const struct vecblas_formula_code *f)
{
    return VB_PACK_BYTES / (int)vb_real_bytes(f->type);
}

static inline int vb_cell_reals(const struct vecblas_formula_code *f) { return f->type == VB_D ? 1 : 2; }

/* The format holds every whole number up to 2 to this power. */
static inline int vb_digits_of(vb_format format)
{
    switch (format) {
    case VB_AS_HALF: return 11;
    case VB_AS_BFLOAT16: return 8;
    case VB_AS_FLOAT: return FLT_MANT_DIG;
    case VB_AS_DOUBLE:
    case VB_AS_BOOL: /* these are never given one that they cannot hold */
    case VB_AS_UINT8:
    case VB_AS_INT32:
    case VB_AS_INT64: break;
    }
    return DBL_MANT_DIG;
}

extern const char *const vb_format_names[VB_FORMATS];

/* These complete a formula that has its parameters and its table, in this order. */
void vb_summarise(vecblas_formula f);
vecblas_status vb_assemble(const char *routine, vecblas_formula f);
void vb_choose_depths(vecblas_formula f);
void vb_identify(vecblas_formula f);

/* The result is one allocation. The thread must be rounding to nearest. */
vecblas_status vb_translate(const char *routine, const char *source, vecblas_formula *formula);

#endif
