/* What the generator's files share. In the text, value i is vi, and the vector whose first component is i has its
 * portion in xi. A reduction has its operand i for the whole portion in ti, and result i has its lane's sum in sumi. */
#ifndef VB_FORMULA_GENERATE_WRITER_H
#define VB_FORMULA_GENERATE_WRITER_H

#include "formula/ir/print.h"

typedef struct {
    FILE *out;
    int indent;
    const struct vecblas_formula_code *f;
    vb_form form;
    bool exact, is_view, is_huge;
    bool unrolls;     /* the loops over a portion, */
    bool calls_heavy; /* and whether its long steps are functions. A huge text would take too long to compile */
    bool is_needed[]; /* each value, by the present kernel */
} vb_writer;

/* NOLINTNEXTLINE(bugprone-macro-parentheses): v is being declared */
#define VB_EACH_VALUE(v, f) for (const vb_value *v = (f)->values; (v) < (f)->values + (f)->value_count; (v)++)

static inline int vb_number_of(const vb_writer *w, const vb_value *v) { return (int)(v - w->f->values); }

/* values.c. A line is indented by the braces before it. */
void vb_write(vb_writer *w, const char *format, ...) VB_PRINTF(2);

void vb_write_loop(vb_writer *w, char counter, int count);

/* A value's type in the text, and what it takes of a result_cell. */
const char *vb_type_of(const vb_value *v);
static inline const char *vb_part_of_cell(const vb_value *v) { return vb_is_integer(v) ? "" : ".value"; }

/* The left side of the statement that gives it its value. */
vb_phrase vb_target_of(const vb_writer *w, const vb_value *v, bool declares);

void vb_write_functions(vb_writer *w);
void vb_write_step(vb_writer *w, const vb_value *v, bool declares);

/* For a kernel that runs the passes from `first` up to `end`, where pass_count is that of the assignments. */
void vb_find_needed(vb_writer *w, int first, int end);

/* These write only what is needed. A scalar's pass is the first that could use it. */
vb_phrase vb_reading_of(const vb_writer *w, const vb_value *argument, const char *member);
void vb_write_given(vb_writer *w, const char *member);
void vb_write_results(vb_writer *w, int pass, const char *from, bool declares);
void vb_write_scalar_steps(vb_writer *w, int pass, bool declares);
void vb_write_assignments(vb_writer *w, const char *member);
const char *vb_format_of_scalar(const vb_writer *w, int component);

static inline const char *vb_view_of(const vb_writer *w) { return w->is_view ? "&a.view" : "NULL"; }

/* vectors.c. A set is one of vector components, and a portion has `depth` packs of each. */
void vb_write_loads(vb_writer *w, uint64_t declared, uint64_t loaded, int depth, bool keeps_order);
void vb_write_only_loads(vb_writer *w, const vb_pass *pass); /* for a thread that takes one portion, in no order */
void vb_write_portion(vb_writer *w, int pass, uint64_t stored, int depth);
void vb_write_flat_portion(vb_writer *w);

#endif
