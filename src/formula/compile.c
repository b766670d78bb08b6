#include "formula/values.h"

#include <search.h>
#include <stdlib.h>

static void leave_alone(void *variable) {}

static vecblas_status compile(vb_meaning *m, const char *routine, const char *source, vecblas_formula *formula)
{
    VB_TRY(vb_text_open(&m->text, routine, source));
    const size_t bytes = strlen(source) + 1;
    m->variables = m->variables_end = malloc((bytes / 2 + 1) * sizeof *m->variables);
    m->values = m->values_end = malloc(bytes * sizeof *m->values);
    if (!m->variables || !m->values)
        return VB_FAIL(ALLOC_FAILED, routine, "no host memory to compile a formula");
    VB_TRY(vb_parse_declarations(m));
    VB_TRY(vb_parse_statements(m));
    VB_TRY(vb_check_temporaries_used(m));
    return vb_emit(m, formula);
}

vecblas_status vb_compile(const char *routine, const char *source, vecblas_formula *formula)
{
    vb_meaning *m = calloc(1, sizeof *m);
    if (!m)
        return VB_FAIL(ALLOC_FAILED, routine, "no host memory to compile a formula");
    const vecblas_status status = compile(m, routine, source, formula);
    tdestroy(m->by_name, leave_alone);
    free(m->variables);
    free(m->values);
    free(m);
    return status;
}
