/* A vector temporary is in no memory, so a later pass that uses it computes it again, from the vectors that it read.
 * The nodes are written out anew, pass by pass, and each appears in every pass that needs it. */
#include "formula/front/nodes.h"

#include <stdlib.h>

static void need_store(const vb_content *content)
{
    if (content->store)
        content->store->is_needed = true;
}

/* Of the stores to a vector, each pass needs its last. */
static void need_stores(const vb_program *program)
{
    for (int i = 0; i < program->parameter_count; i++) {
        const vb_parameter *p = &program->parameters[i];
        for (int component = 0; component < vb_components_of(p); component++) {
            need_store(&program->variables[i].content[component]);
            for (int pass = 0; p->is_vector && pass <= program->pass; pass++)
                need_store(&program->vectors[pass][p->place + component]);
        }
    }
}

static int own_pass(const vb_node *v) { return v->pass >= 0 ? v->pass : v->known_at; }

static bool names_argument(const vb_node *v)
{
    return v->is_vector && v->variable && v->variable->argument >= 0 && v->op != VB_DO_STORE;
}

static int last_of(unsigned passes) { return 31 - __builtin_clz(passes); }

static void need_in(vb_node *v, unsigned passes, const vb_node *late_use)
{
    if (!v->is_vector)
        passes = 1U << own_pass(v);
    if (last_of(passes) > last_of(v->passes | 1U << own_pass(v)))
        v->late_use = late_use;
    v->passes |= passes;
}

/* Gives the number of copies. A later pass loads an argument, whatever its own pass knew of that. */
static size_t find_passes(const vb_program *program)
{
    size_t copies = 0;
    for (ptrdiff_t at = program->nodes_end - program->nodes - 1; at >= 0; at--) {
        vb_node *v = &program->nodes[at];
        const unsigned own = 1U << own_pass(v);
        if (v->is_needed || (vb_is_reduction(v->op) && !v->is_optional))
            v->passes |= own;
        const unsigned computing = names_argument(v) ? v->passes & own : v->passes;
        for (int i = 0; computing && i < VB_VALUE_OPERANDS && v->operands[i]; i++)
            need_in(v->operands[i], computing, v->late_use ? v->late_use : v);
        copies += (size_t)__builtin_popcount(v->passes);
    }
    return copies;
}

/* That memory has, as the pass starts, what the name stood for. */
static vecblas_status check_kept(const vb_program *program, const vb_node *name, int pass)
{
    const int component = program->parameters[name->variable->argument].place + name->component;
    const vb_token input = name->token, temporary = name->late_use->token;
    for (int i = name->pass; i < pass; i++)
        if (program->vectors[i][component].store != (i == name->pass ? name->store : NULL))
            return VB_REFUSE_TOKEN(
                &program->text, temporary,
                "pass %d would compute this temporary again, but pass %d overwrites its input %.*s: "
                "declare it as a vector, %s%s %.*s[], which keeps it in memory%s",
                name->late_use->pass + 1, i + 1, vb_shown_length(input), input.at,
                name->late_use->variable->is_complex ? "complex " : "",
                vb_format_names[program->in_double ? VB_AS_DOUBLE : VB_AS_FLOAT], vb_shown_length(temporary),
                temporary.at, name->late_use->variable->is_reassigned ? "; give its other values other names" : "");
    return VB_OK;
}

static vecblas_status copy_node(const vb_program *program, vb_node *v, int pass, vb_node *copy)
{
    *copy = *v;
    v->same = copy;
    if (v->is_vector)
        copy->pass = pass;
    if (names_argument(v) && pass != v->pass) {
        copy->op = VB_DO_LOAD;
        copy->operands[0] = NULL;
        return check_kept(program, v, pass);
    }
    for (int i = 0; i < VB_VALUE_OPERANDS && v->operands[i]; i++)
        copy->operands[i] = v->operands[i]->same;
    return VB_OK;
}

static vecblas_status copy_nodes(const vb_program *program, vb_node *to)
{
    for (int pass = 0; pass <= program->pass + 1; pass++)
        for (vb_node *v = program->nodes; v < program->nodes_end; v++)
            if (v->passes >> pass & 1)
                VB_TRY(copy_node(program, v, pass, to++));
    return VB_OK;
}

vecblas_status vb_repeat_temporaries(vb_program *program)
{
    need_stores(program);
    const size_t count = find_passes(program);
    vb_node *copies = malloc((count + 1) * sizeof *copies);
    if (!copies)
        return VB_FAIL(ALLOC_FAILED, program->text.routine, "no host memory for a formula");
    const vecblas_status status = copy_nodes(program, copies);
    free(program->nodes);
    program->nodes = copies;
    program->nodes_end = copies + count;
    return status;
}
