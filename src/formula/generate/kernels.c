/* Writing the kernels of each form. */
#include "formula/generate/generate.h"
#include "formula/generate/writer.h"

#include <inttypes.h>
#include <stdlib.h>

static void open_kernel(vb_writer *w, int number, int most_threads, const char *kind_of_block)
{
    vb_write(w, "\nVB_KERNEL(%d) kernel_%d(VB_GIVEN argument a, VB_GIVEN vb_loan loan)", most_threads, number);
    vb_write(w, "{");
    if (kind_of_block)
        vb_write(w, "const block b = block_of_%s(&a.shape, &loan);", kind_of_block);
}

static void declare_reductions(vb_writer *w, int pass)
{
    const vb_reductions sums = w->f->passes[pass].sums;
    if (sums.count)
        vb_write(w, "const vb_reductions sums_%d = {0x%" PRIx64 ", %d, %d};", pass, sums.kinds, sums.count, sums.first);
}

static void start_sums(vb_writer *w, int pass)
{
    static const char *const empty[] = {[VB_KIND_SUM] = "all_zeros",
                                        [VB_KIND_NORM] = "empty_norm",
                                        [VB_KIND_HIGHEST] = "none_yet",
                                        [VB_KIND_ARGMAX] = "no_argmax",
                                        [VB_KIND_COUNT] = "all_zeros"};
    const vb_reductions sums = w->f->passes[pass].sums;
    for (int r = 0; r < sums.count; r++)
        vb_write(w, "vb_partial sum%d = %s();", sums.first + r, empty[vb_kind_of(sums, r)]);
}

static void leave_sums(vb_writer *w, int pass, const char *round)
{
    const vb_reductions sums = w->f->passes[pass].sums;
    for (int r = 0; r < sums.count; r++)
        vb_write(w, "leave_sum(&b, sums_%d, %d, %s, sum%d);", pass, r, round, sums.first + r);
}

/* Only the last of the blocks goes on from here. */
static void merge_sums(vb_writer *w, int pass)
{
    const bool finishes = w->form != VB_FORM_RANKS;
    if (w->exact)
        vb_write(w, "hand_in_long_sums(&b, sums_%d);", pass);
    if (w->form == VB_FORM_TEAMS && !w->unrolls)
        vb_write(w, "if (!call_merge_sums(b, sums_%d))", pass);
    else
        vb_write(w, "if (!merge_%ssums(&b, sums_%d, %s))", w->form == VB_FORM_TEAMS ? "" : "pass_", pass,
                 finishes ? "true" : "false");
    vb_write(w, "    return;");
    if (w->exact && finishes)
        vb_write(w, "round_long_sums(&b, sums_%d);", pass);
}

static void take_own_results(vb_writer *w, int pass)
{
    vb_write_results(w, pass, vb_phrase_of("results_in_block(&b, sums_%d, s.in_block)", pass).text, true);
}

/* For a kernel that has the last results, and all the scalars before them. */
static void assign_scalars(vb_writer *w)
{
    vb_write(w, "if (s.leads) {");
    vb_write_scalar_steps(w, w->f->pass_count, true);
    vb_write_assignments(w, "s.member");
    vb_write(w, "}");
}

static void load_portion(vb_writer *w, const vb_pass *pass, int depth)
{
    vb_write_loads(w, pass->inputs | pass->outputs, pass->inputs, depth, pass->sums.count);
}

/* In the form of passes, the last may assign the scalars before all its blocks have begun. So the first keeps a copy of
 * those that are also read, after the results. */
static bool is_copied(const vb_writer *w, const vb_value *v)
{
    const struct vecblas_formula_code *f = w->f;
    return v->op == VB_DO_ARGUMENT && (f->assigned >> v->which & 1) && w->form == VB_FORM_PASSES && f->pass_count > 1 &&
           !f->passes[f->pass_count - 1].sums.count;
}

static bool merges_first(const vb_writer *w, int pass) { return w->form == VB_FORM_PASSES && pass > 0; }

/* Whether a pass's kernel has to fetch or work out this scalar before its vector steps. */
static bool is_taken(const vb_writer *w, const vb_value *v, int pass)
{
    const bool is_known = vb_known_at(v) <= pass && (!v->is_vector || vb_about(v)->role == VB_REDUCES);
    const bool is_needed = w->is_needed[vb_number_of(w, v)] || (is_copied(w, v) && pass == 0);
    return is_known && is_needed && v->op != VB_DO_CONSTANT && v->op != VB_DO_LENGTH && v->op != VB_DO_ASSIGN;
}

static void take_scalars(vb_writer *w, int pass, bool declares)
{
    VB_EACH_VALUE(v, w->f) {
        if (!is_taken(w, v, pass))
            continue;
        const vb_phrase target = vb_target_of(w, v, declares);
        if (is_copied(w, v) && pass > 0)
            vb_write(w, "%s = kept_by(&b, s)[%d].value;", target.text, w->f->result_count + v->which);
        else if (v->op == VB_DO_ARGUMENT)
            vb_write(w, "%s = %s;", target.text, vb_reading_of(w, v, "0").text);
        else if (vb_about(v)->role == VB_REDUCES && w->form == VB_FORM_RANKS)
            vb_write(w, "%s = a.results[%d]%s;", target.text, v->which, vb_part_of_cell(v));
        else if (vb_about(v)->role == VB_REDUCES && v->pass < pass - 1)
            vb_write(w, "%s = kept_by(&b, s)[%d]%s;", target.text, v->which, vb_part_of_cell(v));
    }
    if (merges_first(w, pass))
        vb_write_results(w, pass - 1, vb_phrase_of("results_before(&b, s, sums_%d)", pass - 1).text, declares);
    for (int i = 0; i <= pass; i++)
        vb_write_scalar_steps(w, i, declares);
}

/* The scalars are taken while the first portion's loads are under way. */
static void walk_vectors(vb_writer *w, int number)
{
    const vb_pass *pass = &w->f->passes[number];
    bool takes_any = merges_first(w, number);
    VB_EACH_VALUE(v, w->f) {
        if (is_taken(w, v, number))
            vb_write(w, "%s v%d = %s;", vb_type_of(v), vb_number_of(w, v), vb_is_integer(v) ? "{0}" : "0");
        takes_any |= is_taken(w, v, number);
    }
    if (takes_any)
        vb_write(w, "bool is_first = true;");
    vb_write(w, "VB_NO_UNROLL");
    vb_write(w, "do {");
    load_portion(w, pass, pass->depth);
    if (takes_any) {
        vb_write(w, "if (is_first) {");
        take_scalars(w, number, false);
        vb_write(w, "}");
        vb_write(w, "is_first = false;");
    }
    vb_write_portion(w, number, pass->outputs, pass->depth);
    vb_write(w, "} while (moves_on%s(&b, &s, %d));", pass->sums.count ? "" : "_by_grid", pass->depth);
}

static void end_pass(vb_writer *w, int number, bool assigns)
{
    const bool reduces = w->f->passes[number].sums.count;
    VB_EACH_VALUE(v, w->f) {
        if (number == 0 && is_copied(w, v)) {
            vb_write(w, "if (b.number == 0 && s.leads)");
            vb_write(w, "    kept_by(&b, s)[%d].value = v%d;", w->f->result_count + v->which, vb_number_of(w, v));
        }
    }
    leave_sums(w, number, "0");
    if (reduces)
        merge_sums(w, number);
    if (reduces && w->form == VB_FORM_RANKS)
        vb_write(w, "send_unfinished(&b, sums_%d, %s);", number, w->exact ? "true" : "false");
    else if (number + 1 < w->f->pass_count)
        vb_write(w, "keep_results(&b, s, sums_%d);", number);
    if (!assigns)
        return;
    if (reduces) {
        take_own_results(w, number);
    } else {
        vb_write(w, "if (a.shape.first_assigns ? b.number > 0 : !is_last_block(&b))");
        vb_write(w, "    return;");
    }
    vb_write(w, "if (s.leads) {");
    if (number < w->f->pass_count)
        vb_write_scalar_steps(w, w->f->pass_count, true);
    vb_write_assignments(w, "0");
    vb_write(w, "}");
}

static void write_pass(vb_writer *w, int number)
{
    const struct vecblas_formula_code *f = w->f;
    const vb_pass *pass = &f->passes[number];
    const bool assigns = f->assigned && number + 1 == vb_kernel_count(f, w->form);
    vb_find_needed(w, number, assigns ? f->pass_count + 1 : number + 1);
    open_kernel(w, number, VB_BLOCK, "pass");
    if (pass->sums.count)
        vb_write(w, "share s = share_of_pass(&b);");
    else
        vb_write(w, "share s = share_of_elements(&b, %d);", pass->depth);
    if (merges_first(w, number))
        declare_reductions(w, number - 1);
    declare_reductions(w, number);
    vb_write_given(w, NULL);
    start_sums(w, number);
    if (w->exact && pass->sums.count)
        vb_write(w, "empty_long_sums(&b, sums_%d);", number);
    if (pass->sums.count || (assigns && pass->outputs)) {
        walk_vectors(w, number);
    } else if (pass->outputs) { /* the grid has a thread for each portion */
        vb_write_only_loads(w, pass);
        take_scalars(w, number, true);
        vb_write_portion(w, number, pass->outputs, pass->depth);
    } else {
        take_scalars(w, number, true);
    }
    end_pass(w, number, assigns);
    vb_write(w, "}");
}

static void open_members(vb_writer *w, int most_threads, const char *kind_of_block)
{
    vb_find_needed(w, 0, w->f->pass_count + 1);
    open_kernel(w, 0, most_threads, kind_of_block);
    vb_write(w, "const share s = share_of_team(&b);");
    for (int i = 0; i < w->f->pass_count; i++)
        declare_reductions(w, i);
    vb_write_given(w, "s.member");
}

/* Each vector is loaded at most once, at the start, and stored at most once. */
static void write_short(vb_writer *w)
{
    const struct vecblas_formula_code *f = w->f;
    uint64_t loaded = 0, stored = 0;
    for (const vb_pass *pass = f->passes; pass < f->passes + f->pass_count; pass++) {
        loaded |= pass->inputs & ~stored;
        stored |= pass->outputs;
    }
    open_members(w, VB_BLOCK, "short_members");
    vb_write_loads(w, loaded | stored, loaded, VB_LANE_PACKS, true);
    for (int i = 0; i < f->pass_count; i++) {
        uint64_t last_stored = f->passes[i].outputs;
        for (int later = i + 1; later < f->pass_count; later++)
            last_stored &= ~f->passes[later].outputs;
        vb_write_scalar_steps(w, i, true);
        start_sums(w, i);
        vb_write_portion(w, i, last_stored, VB_LANE_PACKS);
        leave_sums(w, i, "0");
        if (f->passes[i].sums.count) {
            vb_write(w, "merge_short_sums(&b, sums_%d);", i);
            take_own_results(w, i);
        } else if (f->assigned) {
            vb_write(w, "vb_wait_for_block();");
        }
    }
    if (f->assigned)
        assign_scalars(w);
    vb_write(w, "}");
}

static void write_team_pass(vb_writer *w, int number)
{
    const vb_pass *pass = &w->f->passes[number];
    if (w->exact && pass->sums.count)
        vb_write(w, "empty_long_sums(&b, sums_%d);", number);
    vb_write(w, "VB_NO_UNROLL");
    vb_write(w, "for (int round = 0; round < rounds_of(&b); round++) {");
    vb_write(w, "share s = share_in_round(&b, own, round);");
    start_sums(w, number);
    vb_write(w, "VB_NO_UNROLL");
    vb_write(w, "do {");
    load_portion(w, pass, pass->team_depth);
    vb_write_portion(w, number, pass->outputs, pass->team_depth);
    vb_write(w, "} while (moves_on(&b, &s, %d));", pass->team_depth);
    leave_sums(w, number, "round");
    if (pass->sums.count)
        vb_write(w, "end_round(&b, sums_%d, round);", number);
    vb_write(w, "}");
    if (pass->sums.count)
        merge_sums(w, number);
}

/* A launch runs all the passes; or if several blocks share a member, only one. */
static void write_teams(vb_writer *w)
{
    const struct vecblas_formula_code *f = w->f;
    open_members(w, f->is_lean && !w->is_view ? VB_LARGEST_BLOCK : VB_BLOCK, "teams");
    vb_write(w, "const share own = s;");
    for (int i = 0; i < f->pass_count; i++) {
        const bool is_last = i + 1 == f->pass_count;
        vb_write_scalar_steps(w, i, true);
        if (!is_last)
            vb_write(w, "if (a.shape.first_pass <= %d) {", i);
        if (vb_walks_vectors(&f->passes[i]))
            write_team_pass(w, i);
        if (!is_last) {
            vb_write(w, "if (a.shape.end_pass == %d) {", i + 1);
            vb_write(w, "keep_results(&b, s, sums_%d);", i);
            vb_write(w, "return;");
            vb_write(w, "}");
            vb_write(w, "}");
            vb_write_results(w, i, vb_phrase_of("results_of(&b, s, sums_%d, %d)", i, i).text, true);
        } else if (f->assigned && f->passes[i].sums.count) {
            take_own_results(w, i);
        } else if (f->assigned) {
            vb_write(w, "if (!is_last_block(&b))");
            vb_write(w, "    return;");
        }
    }
    if (f->assigned)
        assign_scalars(w);
    vb_write(w, "}");
}

static void write_flat(vb_writer *w)
{
    vb_find_needed(w, 0, 1);
    open_kernel(w, 0, VB_BLOCK, "pass");
    vb_write(w, "const share s = share_of_lines(&b, %d);", vb_flat_depth(w->f->passes));
    vb_write_given(w, NULL);
    vb_write_flat_portion(w);
    vb_write(w, "}");
    if (!w->f->assigned)
        return;
    vb_find_needed(w, 1, 2);
    open_kernel(w, 1, VB_BLOCK, NULL);
    vb_write(w, "const int64_t member = vb_thread_along_x(vb_this_thread());");
    vb_write(w, "if (member < a.shape.n) {");
    vb_write_given(w, "member");
    vb_write_scalar_steps(w, 0, true);
    vb_write_assignments(w, "member");
    vb_write(w, "}");
    vb_write(w, "}");
}

/* It has the start of a vb_formula_arg. */
static void write_argument(vb_writer *w)
{
    const struct vecblas_formula_code *f = w->f;
    vb_write(w, "\ntypedef struct {");
    vb_write(w, "vb_formula_shape shape;");
    if (f->vector_components)
        vb_write(w, "vb_formula_vector vectors[%d];", f->vector_components);
    if (f->scalar_components)
        vb_write(w, "vb_formula_scalar scalars[%d];", f->scalar_components);
    if (w->form == VB_FORM_RANKS)
        vb_write(w, "result_cell results[%d];", f->result_count);
    if (vb_given_constants(f))
        vb_write(w, "real constants[%d];", vb_given_constants(f));
    if (w->is_view) {
        const int most = (f->parameter_count + 1) * (VB_JUMPS + VB_MOST_DIMS - 1);
        vb_write(w, "vb_view view;");
        vb_write(w, "uint64_t layouts[%d];", (int)vb_min(most, vb_room_for_layouts(f)));
    }
    vb_write(w, "} argument;");
}

static void write_includes(vb_writer *w)
{
    const struct vecblas_formula_code *f = w->f;
    vb_write(w, "#define VB_TYPE_FILE \"types/%s.h\"", f->type == VB_D ? "double" : "float");
    if (f->most_reductions)
        vb_write(w, "enum { SUM_KINDS = %u };", f->kinds);
    vb_write(w, "#include \"formula/generated.h\"");
    if (w->is_view)
        vb_write(w, "#define OFFSET_BITS %d\n#include \"formula/offsets.h\"", w->is_huge ? 64 : 32);
    if (f->most_reductions)
        vb_write(w, "#include \"formula/%s.h\"",
                 w->form == VB_FORM_PASSES || w->form == VB_FORM_RANKS ? "pass" : "results");
    if (w->exact || w->form == VB_FORM_RANKS)
        vb_write(w, "#include \"formula/%s.h\"", w->form == VB_FORM_RANKS ? "ranks" : "exact");
    vb_write_functions(w);
}

/* Weighs all the copies that unrolling would make. */
static void choose_size(vb_writer *w)
{
    enum { ACCESS = 4, VIEW_ACCESS = 10, TERM = 8, NORM = 16 }; /* as many steps take as long to compile */
    const int access = w->is_view ? VIEW_ACCESS : ACCESS;
    const struct vecblas_formula_code *f = w->f;
    int steps = 0, heavy_weight = 0;
    VB_EACH_VALUE(v, f) {
        const vb_properties *about = vb_about(v);
        const int depth = w->form == VB_FORM_SHORT ? VB_LANE_PACKS : f->passes[v->pass].team_depth;
        const int copies = v->is_vector ? vb_pack_of(f) * depth : vb_kernel_count(f, w->form);
        if (v->is_vector)
            steps += copies * (about->role == VB_COMPUTES ? 1 : about->role == VB_REDUCES ? TERM : access);
        steps += about->kind == VB_KIND_NORM ? copies * NORM : 0;
        if (about->role == VB_COMPUTES && about->weight > 1)
            heavy_weight += copies * about->weight;
    }
    w->unrolls = steps <= VB_MOST_COPIED_STEPS;
    w->calls_heavy = heavy_weight > VB_MOST_INLINED;
}

static void write_program(vb_writer *w)
{
    write_includes(w);
    write_argument(w);
    switch (w->form) {
    case VB_FORM_PASSES:
    case VB_FORM_RANKS:
        for (int i = 0; i < vb_kernel_count(w->f, w->form); i++)
            write_pass(w, i);
        break;
    case VB_FORM_SHORT: write_short(w); break;
    case VB_FORM_TEAMS: write_teams(w); break;
    case VB_FORM_FLAT: write_flat(w); break;
    case VB_FORMS: break;
    }
}

char *vb_generate(const struct vecblas_formula_code *f, vb_variant variant)
{
    char *text = NULL;
    size_t length;
    vb_writer *w = malloc(sizeof *w + (size_t)f->value_count);
    FILE *out = w ? open_memstream(&text, &length) : NULL;
    if (out) {
        *w = (vb_writer){out,
                         0,
                         f,
                         variant.form,
                         variant.exact,
                         variant.addressing != VB_BY_STRIDE,
                         variant.addressing == VB_IN_HUGE_VIEW};
        choose_size(w);
        write_program(w);
    }
    free(w);
    if (out && !(ferror(out) | fclose(out)))
        return text;
    free(text);
    return NULL;
}
