#include "core/environment.h"
#include "formula/values.h"

#include <search.h>
#include <stdlib.h>

/* The tree points into one array of variables. */
static void free_nothing(void *variable) {}

static void warn_of_chains(const vb_program *program)
{
    for (const vb_value *v = program->values; v < program->values_end; v++)
        if (v->starts_chain && vb_flag_is_set("VECBLAS_CHECK"))
            vb_warn_at_token(&program->text, v->token,
                             "as in C, this compares another comparison's 1 or 0; join comparisons with &&, as in "
                             "0 < x && x < 1, or add parentheses if this is meant");
}

static vecblas_status compile(vb_program *program, const char *routine, const char *source, vecblas_formula *formula)
{
    VB_TRY(vb_text_open(&program->text, routine, source));
    const size_t bytes = strlen(source) + 1;

    /* A byte makes at most a variable, and a value for each component, unless it is an operation. */
    const size_t values = 2 * bytes + VB_MOST_LOWERED * (size_t)vb_min((int64_t)bytes, VB_FORMULA_OPERATIONS);
    program->variables = program->variables_end = malloc((bytes / 2 + 1) * sizeof *program->variables);
    program->values = program->values_end = malloc(values * sizeof *program->values);
    if (!program->variables || !program->values)
        return VB_FAIL(ALLOC_FAILED, routine, "no host memory to compile a formula");
    VB_TRY(vb_parse_declarations(program));
    VB_TRY(vb_parse_statements(program));
    VB_TRY(vb_check_temporaries_used(program));
    VB_TRY(vb_emit(program, formula));
    warn_of_chains(program);
    return VB_OK;
}

vecblas_status vb_compile(const char *routine, const char *source, vecblas_formula *formula)
{
    vb_program *program = calloc(1, sizeof *program);
    if (!program)
        return VB_FAIL(ALLOC_FAILED, routine, "no host memory to compile a formula");
    const vecblas_status status = compile(program, routine, source, formula);
    tdestroy(program->by_name, free_nothing);
    free(program->variables);
    free(program->values);
    free(program);
    return status;
}
