/* A formula as it is being read: a node for each thing that the text says, after its operands. */
#ifndef VB_FORMULA_FRONT_NODES_H
#define VB_FORMULA_FRONT_NODES_H

#include "formula/formula.h"
#include "formula/front/text.h"

enum { VB_MOST_OPERATIONS = 1024 };

#define VB_TYPE_NAMES "half, bfloat16, float, double, complex float, complex double, bool, uint8, int32 and int64"

typedef struct vb_variable vb_variable;

typedef struct vb_node {
    vb_opcode op;
    vb_function function; /* that it calls */
    struct vb_node *operands[VB_VALUE_OPERANDS];
    vb_token token;
    double constant;
    vb_variable *variable; /* that it reads or stores */
    int component;         /* of that variable */
    bool is_vector;
    bool is_optional;            /* a reduction that is left out if nothing uses it */
    int known_at;                /* the passes that must have ended before it can be known */
    int pass;                    /* of a vector, a store or a reduction; else -1 */
    const struct vb_node *store; /* for a vector argument's name: the last in its pass before it, if any */

    /* For repeat.c. */
    unsigned passes;                /* the set of those that need it */
    const struct vb_node *late_use; /* the temporary's name that needs it in the last of them, unless that is its own */

    struct vb_node *same; /* in repeat.c its latest copy, and in share.c the first that is equal to it */
    bool is_needed;
    int number; /* in the table */
} vb_node;

/* What an expression gives. `im` is NULL if that is real. Else both are vectors or neither is, and both are known
 * at the same pass. */
typedef struct {
    vb_node *re, *im;
} vb_components;

/* What a variable's component holds. Later statements see an argument as its type would keep it. */
typedef struct {
    vb_node *value, *store;
    bool needs_rounding;
} vb_content;

struct vb_variable {
    vb_token name; /* first, so that a token can be a search's key */
    int argument;  /* or -1 for a temporary */
    bool is_vector, is_complex, is_used, is_reassigned;
    vb_content content[2]; /* of a scalar or a temporary */
};

typedef struct {
    vb_text text;
    bool in_double;
    int parameter_count, vector_count;
    int vector_components, scalar_components;
    vb_parameter parameters[VB_FORMULA_ARGUMENTS];

    vb_variable *variables, *variables_end;
    vb_node *nodes, *nodes_end;
    void *by_name; /* a tsearch tree */

    int pass, last_pass; /* at which the statement started, and that it has reached */
    int reductions[VB_FORMULA_PASSES];
    vb_content vectors[VB_FORMULA_PASSES][VB_VECTOR_COMPONENTS];
} vb_program;

/* names.c */
vb_variable *vb_find_variable(const vb_program *program, vb_token name);
vecblas_status vb_add_temporary(vb_program *program, vb_token name, vb_variable **added);
vecblas_status vb_parse_declarations(vb_program *program);
bool vb_is_type_name(vb_token token);
vecblas_status vb_check_not_reserved(const vb_program *program, vb_token name);
vecblas_status vb_refuse_unknown(const vb_program *program, vb_token name);
vecblas_status vb_check_temporaries_used(const vb_program *program);

void vb_copy_parameters(const vb_program *program, vecblas_formula f);

/* The declarations as callers see them. `names` has room for them all, and zeros. */
size_t vb_bytes_of_names(const vb_program *program);
void vb_declare_parameters(const vb_program *program, vecblas_formula f, char *names);

/* nodes.c. An expression's nodes are those from `first` on. */
vb_node *vb_constant(vb_program *program, vb_token token, double x);
vb_node *vb_length(vb_program *program, vb_token token);
vb_components vb_read_variable(vb_program *program, vb_token token, vb_variable *variable);
vb_node *vb_operate(vb_program *program, vb_token token, vb_opcode op, int count, vb_node *const *operands);
vb_node *vb_level_with(vb_program *program, vb_token token, vb_node *v, const vb_node *other);
vb_components vb_complex(vb_program *program, vb_token token, vb_node *re, vb_node *im);
vecblas_status vb_add_reduction(vb_program *program, vb_node *first, vb_node *reduction);
vecblas_status vb_assign(vb_program *program, vb_token token, vb_variable *target, vb_node *first, vb_components value);

static inline bool vb_is_reduction(vb_opcode op) { return vb_properties_of(op, 0)->role == VB_REDUCES; }

/* What an operator or a function does: its step, on real operands, unless it is one of the others here. */
typedef enum {
    VB_ITS_STEP,
    VB_OF_NEGATED, /* minval and argmin */
    VB_COUNTS,
    VB_ITS_LENGTH,
    VB_RE_AND_IM,
    VB_REAL_PART,
    VB_IMAG_PART,
    VB_CONJ,
    VB_DOTU,
    VB_DOTC
} vb_meaning;

typedef struct {
    vb_opcode op;
    int operands;
    vb_meaning meaning;
    vb_function function;
} vb_operation;

/* lower.c. It makes the real values of an operation, and leaves its result in x[0], its first operand. */
enum { VB_MOST_LOWERED = 10 };
vecblas_status vb_lower(vb_program *program, vb_token token, vb_operation o, vb_node *first, vb_components *x);

/* parse.c */
vecblas_status vb_parse_statements(vb_program *program);

/* repeat.c. It gives each pass its own nodes for the temporaries that it uses, and marks the stores that are needed.
 * All the nodes move, so nothing may follow a vb_content afterwards. */
vecblas_status vb_repeat_temporaries(vb_program *program);

/* share.c. The first says how many values the table will have. */
vecblas_status vb_share_values(vb_program *program, int *count);
void vb_write_table(const vb_program *program, vb_value *table);

#endif
