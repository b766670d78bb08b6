/* Writing what a thread does with its portion `p` of the vectors. */
#include "formula/generate/writer.h"

/* How a format is kept, and the functions that widen and narrow it. */
typedef struct {
    const char *type, *plural, *widening, *narrowing;
} storage;

static storage storage_of(const vb_parameter *x)
{
    switch (x->format) {
    case VB_AS_HALF: return (storage){"uint16_t", "shorts", "from_half", "half_of"};
    case VB_AS_BFLOAT16: return (storage){"uint16_t", "shorts", "from_bfloat16", "bfloat16_of"};
    case VB_AS_FLOAT: return (storage){"float", "floats", "", "(float)"};
    case VB_AS_BOOL: return (storage){"uint8_t", "bytes", "(real)(bool)", "(bool)"};
    case VB_AS_UINT8: return (storage){"uint8_t", "bytes", "(real)", ""};
    case VB_AS_INT32: return (storage){"int32_t", "ints", "(real)", ""};
    case VB_AS_INT64: return (storage){"int64_t", "longs", "(real)", ""};
    case VB_AS_DOUBLE: break;
    }
    return (storage){"double", "doubles", "", ""};
}

static bool is_in(const vb_parameter *x, uint64_t set) { return x->is_vector && (vb_set_of(x) & set); }

/* A component of element i, in its vector's array. */
static vb_phrase entry_of(const vb_parameter *x, int component)
{
    return vb_phrase_of("x%d[%s]", x->place, !x->is_complex ? "i" : component ? "2 * i + 1" : "2 * i");
}

static bool has_members(const vb_writer *w) { return w->form == VB_FORM_SHORT || w->form == VB_FORM_TEAMS; }

static vb_phrase vector_of(const vb_writer *w, const vb_parameter *x)
{
    return vb_phrase_of(has_members(w) ? "of_member(a.vectors[%d], s.member)" : "a.vectors[%d]", x->place);
}

/* A pack of a complex vector may take two accesses. */
static void move_packs(vb_writer *w, bool stores, const vb_parameter *x)
{
    const int bytes = vb_format_bytes(x->format), reals = vb_pack_of(w->f) * vb_components_of(x);
    const int at_once = (int)vb_min(reals, VB_PACK_BYTES / bytes);
    for (int first = 0; first < reals; first += at_once) {
        const vb_phrase array = vb_phrase_of(first ? "&x%d[%d * d + %d]" : "&x%d[%d * d]", x->place, reals, first);
        const vb_phrase memory = vb_phrase_of("pack_in_vector(%s, p, d, %d)%s", vector_of(w, x).text,
                                              bytes * vb_components_of(x), first ? " + 16" : "");
        vb_write(w, "%s_%s_%s(%s, %s);", stores ? "store" : "load", at_once == 2 ? "two" : "four", storage_of(x).plural,
                 stores ? memory.text : array.text, stores ? array.text : memory.text);
    }
}

static void start_walker(vb_writer *w, bool stores, const vb_parameter *x)
{
    vb_write(w, "walker in_x%d = walker_in(%s, q);", x->place, vector_of(w, x).text);
}

static void move_walker(vb_writer *w, bool stores, const vb_parameter *x)
{
    vb_write(w, "move_on(&in_x%d, i);", x->place);
}

static int size_bits_of(const vb_parameter *x)
{
    return __builtin_ctz((unsigned)(vb_format_bytes(x->format) * vb_components_of(x)));
}

static void move_elements(vb_writer *w, bool stores, const vb_parameter *x)
{
    const vb_phrase address =
        w->is_view ? vb_phrase_of("address_of(a.vectors[%d].first, &at, i, %d)", x->place, size_bits_of(x))
                   : vb_phrase_of("in_x%d.at", x->place);
    for (int component = 0; component < vb_components_of(x); component++) {
        const vb_phrase entry = entry_of(x, component);
        const vb_phrase memory =
            vb_phrase_of(x->is_complex ? "((%s *)%s)[%d]" : "*(%s *)%s", storage_of(x).type, address.text, component);
        vb_write(w, "%s = %s;", stores ? memory.text : entry.text, stores ? entry.text : memory.text);
    }
}

/* Stores go from the last vector to the first, since one over a load that is still under way is slow. */
static void move_each(vb_writer *w, bool stores, uint64_t set, void (*move)(vb_writer *, bool, const vb_parameter *))
{
    for (int i = 0; i < w->f->parameter_count; i++) {
        const vb_parameter *x = &w->f->parameters[stores ? w->f->parameter_count - 1 - i : i];
        if (is_in(x, set))
            move(w, stores, x);
    }
}

/* A reduction's operand. Each has an array, which all a pass's reductions share; except that maxval's and argmax's are
 * apart. */
typedef struct {
    int value;
    bool is_for_highest;
} term;

typedef struct {
    int count;
    term at[VB_FORMULA_REDUCTIONS * VB_VALUE_OPERANDS];
} term_list;

static term term_of(const vb_value *v, int k)
{
    return (term){v->operands[k], v->op == VB_DO_MAXVAL || v->op == VB_DO_ARGMAX};
}

static vb_phrase array_of(term t) { return vb_phrase_of("%c%d", t.is_for_highest ? 'h' : 't', t.value); }

static term_list terms_of(const vb_writer *w, int pass)
{
    term_list list = {0};
    VB_EACH_VALUE(v, w->f) {
        for (int k = 0; v->pass == pass && vb_about(v)->role == VB_REDUCES && k < vb_about(v)->operands; k++) {
            const term own = term_of(v, k), *t = list.at;
            while (t < list.at + list.count && (t->value != own.value || t->is_for_highest != own.is_for_highest))
                t++;
            if (t == list.at + list.count)
                list.at[list.count++] = own;
        }
    }
    return list;
}

/* Those past the vector's end get a value that changes nothing. */
static void mask_terms(vb_writer *w, const term_list *terms)
{
    for (const term *t = terms->at; t < terms->at + terms->count; t++) {
        const vb_phrase array = array_of(*t);
        vb_write(w, "%s[i] = exists(q, i) ? %s[i] : %s;", array.text, array.text,
                 t->is_for_highest ? "-INFINITY" : "0");
    }
}

/* An element at a time. Vectors that follow each other with the same layout share its offsets. */
static void move_in_view(vb_writer *w, bool stores, uint64_t set, int count)
{
    const bool may_be_empty = !stores && w->form != VB_FORM_FLAT;
    if (may_be_empty)
        vb_write(w, "if (p.left > 0) {");
    for (const vb_parameter *x = w->f->parameters; x < w->f->parameters + w->f->parameter_count; x++) {
        if (!is_in(x, set))
            continue;
        vb_write(w, "find_offsets(&at, &a.view, %d, %d, %s, p, %d);", x->place, size_bits_of(x),
                 has_members(w) ? "s.member" : "NO_MEMBER", count);
        vb_write_loop(w, 'i', count);
        if (stores)
            vb_write(w, "if (exists(p, i)) {");
        move_elements(w, stores, x);
        if (stores)
            vb_write(w, "}");
        vb_write(w, "}");
    }
    if (may_be_empty)
        vb_write(w, "}");
}

static void move_portion(vb_writer *w, bool stores, uint64_t set, const term_list *terms, int depth)
{
    const int count = depth * vb_pack_of(w->f);
    for (const vb_parameter *x = w->f->parameters; x < w->f->parameters + w->f->parameter_count; x++)
        if (!w->unrolls && is_in(x, set))
            vb_write(w, "copy_portion(%s, x%d, a.vectors[%d], %s, %d, %s, p, %d, %d, %d);", stores ? "true" : "false",
                     x->place, x->place, vb_view_of(w), x->place, has_members(w) ? "s.member" : "0", count,
                     vb_components_of(x), vb_format_bytes(x->format));
    if (w->unrolls && w->is_view)
        move_in_view(w, stores, set, count);
    set = w->unrolls && !w->is_view ? set : 0;
    if (!set && !terms->count)
        return;
    if (set) {
        vb_write(w, "if (moves_packs(p)) {");
        vb_write_loop(w, 'd', depth);
        move_each(w, stores, set, move_packs);
        vb_write(w, "}");
    }
    if (set)
        vb_write(w, stores ? "} else {" : "} else if (p.left > 0) {");
    else
        vb_write(w, "if (!exists(p, %d)) {", count - 1);
    vb_write(w, "const portion q = opaque_portion(p);");
    move_each(w, stores, set, start_walker);
    vb_write_loop(w, 'i', count);
    if (set) {
        vb_write(w, "if (exists(q, i)) {");
        move_each(w, stores, set, move_elements);
        vb_write(w, "}");
    }
    mask_terms(w, terms);
    move_each(w, stores, set, move_walker);
    vb_write(w, "}");
    vb_write(w, "}");
}

static void declare_arrays(vb_writer *w, uint64_t set, int count)
{
    for (const vb_parameter *x = w->f->parameters; x < w->f->parameters + w->f->parameter_count; x++)
        if (is_in(x, set))
            vb_write(w, "%s x%d[%d] = {0};", storage_of(x).type, x->place, count * vb_components_of(x));
}

static void find_portion(vb_writer *w, int depth, bool keeps_order)
{
    const char *order = keeps_order ? "true" : "false";
    if (w->is_view) {
        vb_write(w, "const portion p = portion_by_elements(&b, s, %s);", order);
        vb_write(w, "offsets at = no_offsets();");
    } else {
        vb_write(w, "const portion p = portion_of(&b, s, %d, %s);", depth, order);
    }
}

void vb_write_loads(vb_writer *w, uint64_t declared, uint64_t loaded, int depth, bool keeps_order)
{
    find_portion(w, depth, keeps_order);
    declare_arrays(w, declared, depth * vb_pack_of(w->f));
    move_portion(w, false, loaded, &(term_list){0}, depth);
}

void vb_write_only_loads(vb_writer *w, const vb_pass *pass)
{
    if (w->is_view) {
        vb_write(w, "const portion p = only_portion(&b, s, &a.view, %d);", pass->depth * vb_pack_of(w->f));
        vb_write(w, "offsets at = no_offsets();");
    } else {
        find_portion(w, pass->depth, false);
    }
    declare_arrays(w, pass->inputs | pass->outputs, pass->depth * vb_pack_of(w->f));
    move_portion(w, false, pass->inputs, &(term_list){0}, pass->depth);
}

static void write_access(vb_writer *w, const vb_value *v)
{
    const vb_parameter *x = &w->f->parameters[w->f->vector_owners[v->which]];
    const vb_phrase entry = entry_of(x, v->which - x->place);
    const char *conversion = v->op == VB_DO_LOAD ? storage_of(x).widening : storage_of(x).narrowing;
    vb_phrase value = v->op == VB_DO_LOAD ? entry : vb_name_of(w->f, v->operands[0]);
    if (*conversion && x->format != vb_types[w->f->type].format)
        value = vb_phrase_of("%s(%s)", conversion, value.text);
    if (v->op == VB_DO_LOAD)
        vb_write(w, "const real v%d = %s;", vb_number_of(w, v), value.text);
    else
        vb_write(w, "%s = %s;", entry.text, value.text);
}

static void write_vector_steps(vb_writer *w, int pass)
{
    VB_EACH_VALUE(v, w->f) {
        if (!v->is_vector || v->pass != pass || vb_about(v)->role == VB_REDUCES)
            continue;
        if (v->op == VB_DO_INDEX)
            vb_write(w, "const real v%d = %s;", vb_number_of(w, v),
                     w->form == VB_FORM_FLAT ? "indices[i]" : "index_of(p, i)");
        else if (v->op == VB_DO_LOAD || v->op == VB_DO_STORE)
            write_access(w, v);
        else
            vb_write_step(w, v, true);
    }
}

/* Exact sums take their terms in any order. */
static void take_exactly(vb_writer *w, const vb_value *v, int count)
{
    const int factors = v->op == VB_DO_DOT || v->op == VB_DO_DOT_PAIR ? 2 : 1;
    for (int k = 0; k < vb_about(v)->operands; k += factors)
        vb_write(w, "take_exactly(own_column(&b, s, sums_%d, %d), %d, %s, %s);", v->pass,
                 v->which - w->f->passes[v->pass].sums.first, count, array_of(term_of(v, k)).text,
                 v->op == VB_DO_SUM ? "NULL" : array_of(term_of(v, k + factors - 1)).text);
}

static void take_terms(vb_writer *w, const vb_value *v, int count)
{
    vb_phrase arrays = {""};
    for (int k = 0; k < vb_about(v)->operands; k++)
        arrays = vb_phrase_of("%s, %s", arrays.text, array_of(term_of(v, k)).text);
    if (w->exact && vb_rounds(vb_about(v)->kind))
        take_exactly(w, v, count);
    else if (!w->unrolls && vb_about(v)->kind == VB_KIND_NORM)
        vb_write(w, "take_squares(&sum%d, %d%s%s);", v->which, count, arrays.text, v->op == VB_DO_NRM2 ? ", NULL" : "");
    else
        vb_write(w, "take_%s(&sum%d, %d%s%s);", vb_about(v)->expression, v->which, count, arrays.text,
                 v->op == VB_DO_ARGMAX ? ", p" : "");
}

void vb_write_portion(vb_writer *w, int pass, uint64_t stored, int depth)
{
    const term_list terms = terms_of(w, pass);
    const int count = depth * vb_pack_of(w->f);
    vb_write(w, "if (p.left > 0) {");
    for (const term *t = terms.at; t < terms.at + terms.count; t++)
        vb_write(w, "real %s[%d];", array_of(*t).text, count);
    vb_write_loop(w, 'i', count);
    write_vector_steps(w, pass);
    for (const term *t = terms.at; t < terms.at + terms.count; t++)
        vb_write(w, "%s[i] = %s;", array_of(*t).text, vb_name_of(w->f, t->value).text);
    vb_write(w, "}");
    move_portion(w, true, stored, &terms, depth);
    VB_EACH_VALUE(v, w->f)
        if (v->pass == pass && vb_about(v)->role == VB_REDUCES)
            take_terms(w, v, count);
    vb_write(w, "}");
}

static bool is_needed_argument(const vb_writer *w, const vb_value *v)
{
    return v->op == VB_DO_ARGUMENT && w->is_needed[vb_number_of(w, v)];
}

/* Scalar argument i has its values in si. They come first, so that the stores find the offsets of the loads. */
void vb_write_flat_portion(vb_writer *w)
{
    const vb_pass *pass = w->f->passes;
    const int count = vb_flat_depth(pass) * vb_pack_of(w->f);
    find_portion(w, vb_flat_depth(pass), false);
    vb_write(w, "if (p.left <= 0)");
    vb_write(w, "    return;");
    VB_EACH_VALUE(v, w->f) {
        if (is_needed_argument(w, v)) {
            vb_write(w, "real s%d[%d];", v->which, count);
            vb_write(w, "read_scalars(s%d, &at, &a.shape, a.scalars, &a.view, %d, %s, %d, p, %d);", v->which, v->which,
                     vb_format_of_scalar(w, v->which), size_bits_of(&w->f->parameters[w->f->scalar_owners[v->which]]),
                     count);
        }
    }
    if (w->f->uses_index) {
        vb_write(w, "real indices[%d];", count);
        vb_write(w, "find_indices(indices, &at, &a.view, p, %d);", count);
    }
    declare_arrays(w, pass->inputs | pass->outputs, count);
    move_portion(w, false, pass->inputs, &(term_list){0}, vb_flat_depth(pass));

    vb_write_loop(w, 'i', count);
    VB_EACH_VALUE(v, w->f)
        if (is_needed_argument(w, v))
            vb_write(w, "const real v%d = s%d[i];", vb_number_of(w, v), v->which);
    vb_write_scalar_steps(w, 0, true);
    write_vector_steps(w, 0);
    vb_write(w, "}");
    move_portion(w, true, pass->outputs, &(term_list){0}, vb_flat_depth(pass));
}
