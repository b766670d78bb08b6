/* From text to a finished formula. */
#include "formula/front/nodes.h"

#include <search.h>
#include <stdlib.h>

/* The tree points into one array of variables. */
static void free_nothing(void *variable) {}

static vecblas_status make_formula(vb_program *program, vecblas_formula *formula)
{
    int count;
    VB_TRY(vb_share_values(program, &count));
    vecblas_formula f = calloc(1, sizeof *f + (size_t)count * sizeof *f->values + vb_bytes_of_names(program));
    if (!f)
        return VB_FAIL(ALLOC_FAILED, program->text.routine, "no host memory for a formula");
    f->pass_count = program->pass + 1;
    f->value_count = count;
    vb_copy_parameters(program, f);
    vb_write_table(program, f->values);
    vb_summarise(f);
    const vecblas_status status = vb_assemble(program->text.routine, f);
    if (status != VB_OK) {
        free(f);
        return status;
    }
    vb_choose_depths(f);
    vb_identify(f);
    vb_declare_parameters(program, f, (char *)(f->values + count));
    *formula = f;
    return VB_OK;
}

static vecblas_status translate(vb_program *program, const char *routine, const char *source, vecblas_formula *formula)
{
    VB_TRY(vb_text_open(&program->text, routine, source));
    const size_t bytes = strlen(source) + 1;

    /* A byte makes at most a variable, and a node for each component, unless it is an operation. */
    const size_t nodes = 2 * bytes + VB_MOST_LOWERED * (size_t)vb_min((int64_t)bytes, VB_MOST_OPERATIONS);
    program->variables = program->variables_end = malloc((bytes / 2 + 1) * sizeof *program->variables);
    program->nodes = program->nodes_end = malloc(nodes * sizeof *program->nodes);
    if (!program->variables || !program->nodes)
        return VB_FAIL(ALLOC_FAILED, routine, "no host memory to read a formula");
    VB_TRY(vb_parse_declarations(program));
    VB_TRY(vb_parse_statements(program));
    VB_TRY(vb_check_temporaries_used(program));
    VB_TRY(vb_repeat_temporaries(program));
    return make_formula(program, formula);
}

vecblas_status vb_translate(const char *routine, const char *source, vecblas_formula *formula)
{
    vb_program *program = calloc(1, sizeof *program);
    if (!program)
        return VB_FAIL(ALLOC_FAILED, routine, "no host memory to read a formula");
    const vecblas_status status = translate(program, routine, source, formula);
    tdestroy(program->by_name, free_nothing);
    free(program->variables);
    free(program->nodes);
    free(program);
    return status;
}
