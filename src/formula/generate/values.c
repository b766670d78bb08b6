/* Writing a formula's steps, and its scalars. */
#include "formula/generate/writer.h"

#include <inttypes.h>
#include <stdarg.h>

void vb_write(vb_writer *w, const char *format, ...)
{
    const size_t length = strlen(format);
    w->indent -= format[0] == '}';
    fprintf(w->out, "%*s", 4 * w->indent, "");
    va_list args;
    va_start(args, format);
    vfprintf(w->out, format, args);
    va_end(args);
    fputc('\n', w->out);
    w->indent += format[length - 1] == '{';
}

void vb_write_loop(vb_writer *w, char counter, int count)
{
    vb_write(w, w->unrolls ? "VB_GPU_UNROLL" : "VB_NO_UNROLL");
    vb_write(w, "for (int %c = 0; %c < %d; %c++) {", counter, counter, count, counter);
}

const char *vb_type_of(const vb_value *v)
{
    return vb_about(v)->is_truth ? "bool" : vb_is_integer(v) ? "result_cell" : "real";
}

vb_phrase vb_target_of(const vb_writer *w, const vb_value *v, bool declares)
{
    const int i = vb_number_of(w, v);
    return declares ? vb_phrase_of("const %s v%d", vb_type_of(v), i) : vb_phrase_of("v%d", i);
}

static bool is_quotient(const vb_value *v) { return v->op == VB_DO_QUOTIENT_RE || v->op == VB_DO_QUOTIENT_IM; }

static bool is_called(const vb_writer *w, const vb_value *v)
{
    return w->calls_heavy && vb_about(v)->role == VB_COMPUTES && vb_about(v)->weight > 1 && !is_quotient(v);
}

/* Only the headers that it needs, since NVRTC reads them even when it has the kernels in its cache. */
void vb_write_functions(vb_writer *w)
{
    bool is_written[VB_OPCODES][VB_FUNCTION_COUNT] = {{false}};
    VB_EACH_VALUE(v, w->f) {
        const char *expression = vb_about(v)->expression;
        bool *is_there = &is_written[v->op][v->op == VB_DO_CALL ? v->which : 0];
        if (!*is_there && v->op == VB_DO_CALL)
            vb_write(w, "#include \"functions/%.*s.h\"", (int)(strstr(expression, "_of") - expression), expression);
        if (!*is_there && is_called(w, v))
            vb_write(w, "VB_RARE real step_%d_%d(real a%s) { return %s; }", v->op, v->which,
                     vb_about(v)->operands == 1 ? "" : ", real b", expression);
        *is_there = true;
    }
}

static vb_phrase operands_of(const vb_writer *w, const vb_value *v)
{
    vb_phrase list = vb_name_of(w->f, v->operands[0]);
    for (int i = 1; i < vb_about(v)->operands; i++)
        list = vb_phrase_of("%s, %s", list.text, vb_name_of(w->f, v->operands[i]).text);
    return list;
}

/* One division serves both components. */
static vb_phrase write_quotient(vb_writer *w, const vb_value *v)
{
    const int i = vb_number_of(w, v);
    if (v->op == VB_DO_QUOTIENT_IM && v[-1].op == VB_DO_QUOTIENT_RE && w->is_needed[i - 1] &&
        memcmp(v[-1].operands, v->operands, sizeof v->operands) == 0)
        return vb_phrase_of("q%d.im", i - 1);
    vb_write(w, "const quotient q%d = %squotient_of(%s);", i, w->calls_heavy ? "call_" : "", operands_of(w, v).text);
    return vb_phrase_of("q%d.%s", i, v->op == VB_DO_QUOTIENT_RE ? "re" : "im");
}

void vb_write_step(vb_writer *w, const vb_value *v, bool declares)
{
    vb_phrase value = is_quotient(v) ? write_quotient(w, v) : vb_expression_of(w->f, v);
    if (is_called(w, v))
        value = vb_phrase_of("step_%d_%d(%s)", v->op, v->which, operands_of(w, v).text);
    vb_write(w, "%s = %s;", vb_target_of(w, v, declares).text, value.text);
}

void vb_find_needed(vb_writer *w, int first, int end)
{
    const struct vecblas_formula_code *f = w->f;
    memset(w->is_needed, false, (size_t)f->value_count);
    for (int i = f->value_count - 1; i >= 0; i--) {
        const vb_value *v = &f->values[i];
        const bool is_its_own = v->pass >= first && v->pass < end;
        w->is_needed[i] |= is_its_own && (v->is_vector || v->op == VB_DO_ASSIGN);
        for (int k = 0; w->is_needed[i] && (is_its_own || !v->is_vector) && k < vb_about(v)->operands; k++)
            w->is_needed[v->operands[k]] = true;
    }
}

const char *vb_format_of_scalar(const vb_writer *w, int component)
{
    switch (w->f->parameters[w->f->scalar_owners[component]].format) {
    case VB_AS_HALF: return "VB_AS_HALF";
    case VB_AS_BFLOAT16: return "VB_AS_BFLOAT16";
    case VB_AS_FLOAT: return "VB_AS_FLOAT";
    case VB_AS_BOOL: return "VB_AS_BOOL";
    case VB_AS_UINT8: return "VB_AS_UINT8";
    case VB_AS_INT32: return "VB_AS_INT32";
    case VB_AS_INT64: return "VB_AS_INT64";
    case VB_AS_DOUBLE: break;
    }
    return "VB_AS_DOUBLE";
}

vb_phrase vb_reading_of(const vb_writer *w, const vb_value *argument, const char *member)
{
    return vb_phrase_of("read_scalar(&a.shape, a.scalars, %s, %d, %s, %s)", vb_view_of(w), argument->which,
                        vb_format_of_scalar(w, argument->which), member);
}

/* With no `member`, the arguments are left to the caller. */
void vb_write_given(vb_writer *w, const char *member)
{
    VB_EACH_VALUE(v, w->f) {
        const int i = vb_number_of(w, v);
        if (!w->is_needed[i])
            continue;
        if (v->op == VB_DO_ARGUMENT && member)
            vb_write(w, "const real v%d = %s;", i, vb_reading_of(w, v, member).text);
        else if (v->op == VB_DO_LENGTH)
            vb_write(w, "const real v%d = (real)a.%s;", i, w->is_view ? "view.length" : "shape.n");
        else if (v->op == VB_DO_CONSTANT && vb_given_constants(w->f))
            vb_write(w, "const real v%d = a.constants[%d];", i, v->which);
        else if (v->op == VB_DO_CONSTANT)
            vb_write(w, "const real v%d = constant(0x%" PRIx64 ");", i, v->bits);
    }
}

/* `from` points to the pass's first. */
void vb_write_results(vb_writer *w, int pass, const char *from, bool declares)
{
    vb_write(w, "const result_cell *results_%d = %s;", pass, from);
    VB_EACH_VALUE(v, w->f)
        if (v->pass == pass && vb_about(v)->role == VB_REDUCES && w->is_needed[vb_number_of(w, v)])
            vb_write(w, "%s = results_%d[%d]%s;", vb_target_of(w, v, declares).text, pass,
                     v->which - w->f->passes[pass].sums.first, vb_part_of_cell(v));
}

void vb_write_scalar_steps(vb_writer *w, int pass, bool declares)
{
    VB_EACH_VALUE(v, w->f)
        if (v->pass == pass && !v->is_vector && vb_about(v)->role == VB_COMPUTES && w->is_needed[vb_number_of(w, v)])
            vb_write_step(w, v, declares);
}

static vb_phrase cell_of(const vb_writer *w, int i)
{
    return vb_is_integer(&w->f->values[i]) ? vb_phrase_of("v%d", i)
                                           : vb_phrase_of("cell_of(%s)", vb_name_of(w->f, i).text);
}

/* Only a single vector's scalars can be on the host. */
void vb_write_assignments(vb_writer *w, const char *member)
{
    VB_EACH_VALUE(v, w->f)
        if (v->op == VB_DO_ASSIGN)
            vb_write(w, "write_scalar(&a.shape, a.scalars, %s, %d, %s, %s, %s);", vb_view_of(w), v->which,
                     vb_format_of_scalar(w, v->which), member, cell_of(w, v->operands[0]).text);
    if (w->form == VB_FORM_FLAT)
        return;
    vb_write(w, "const uint32_t for_host = start_sending(&a.shape, &loan, 0x%" PRIx32 ");", w->f->assigned);
    VB_EACH_VALUE(v, w->f)
        if (v->op == VB_DO_ASSIGN)
            vb_write(w, "send_scalar(&loan, for_host, %d, %s, %s);", v->which, vb_format_of_scalar(w, v->which),
                     cell_of(w, v->operands[0]).text);
}
