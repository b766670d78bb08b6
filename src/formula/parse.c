/* Statements and expressions. Operators wait on a stack of their own, since the caller's may be small. */
#include "formula/values.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_NESTING = 64, MOST_WAITING = VB_FORMULA_OPERATIONS + MOST_NESTING };

/* A bracket binds least, so nothing is applied across one. A '?' is a bracket until its ':' comes. */
typedef enum { BRACKET, CHOICE, EITHER, BOTH, EQUALITY, ORDER, TERMS, FACTORS, PREFIX } binding;

typedef struct {
    const char *spelling;
    vb_opcode op;
    int operands;
    binding binds;
    bool negated; /* it is `op` of the negated operand, negated */
} operation;

static const operation prefixes[] = {{"-", VB_STEP_NEG, 1, PREFIX}, {"!", VB_STEP_NOT, 1, PREFIX}, {NULL}};

static const operation infixes[] = {
    {"+", VB_STEP_ADD, 2, TERMS},
    {"-", VB_STEP_SUB, 2, TERMS},
    {"*", VB_STEP_MUL, 2, FACTORS},
    {"/", VB_STEP_DIV, 2, FACTORS},
    {"<", VB_STEP_LESS, 2, ORDER},
    {"<=", VB_STEP_AT_MOST, 2, ORDER},
    {">", VB_STEP_MORE, 2, ORDER},
    {">=", VB_STEP_AT_LEAST, 2, ORDER},
    {"==", VB_STEP_EQUAL, 2, EQUALITY},
    {"!=", VB_STEP_UNEQUAL, 2, EQUALITY},
    {"&&", VB_STEP_AND, 2, BOTH},
    {"||", VB_STEP_OR, 2, EITHER},
    {NULL},
};

static const operation compounds[] = {
    {"+=", VB_STEP_ADD, 2, CHOICE},
    {"-=", VB_STEP_SUB, 2, CHOICE},
    {"*=", VB_STEP_MUL, 2, CHOICE},
    {"/=", VB_STEP_DIV, 2, CHOICE},
    {NULL},
};

static const operation functions[] = {
    {"abs", VB_STEP_ABS, 1},       {"sqrt", VB_STEP_SQRT, 1},
    {"fma", VB_STEP_FMA, 3},       {"min", VB_STEP_MIN, 2},
    {"max", VB_STEP_MAX, 2},       {"copysign", VB_STEP_COPYSIGN, 2},
    {"isnan", VB_STEP_ISNAN, 1},   {"isfinite", VB_STEP_ISFINITE, 1},
    {"sum", VB_STEP_SUM, 1},       {"dot", VB_STEP_DOT, 2},
    {"nrm2", VB_STEP_NRM2, 1},     {"minval", VB_STEP_MAXVAL, 1, .negated = true},
    {"maxval", VB_STEP_MAXVAL, 1}, {NULL},
};

static const operation parenthesis = {"("}, question = {"?"}, choice = {":", VB_STEP_SELECT, 3, CHOICE};

typedef struct {
    const operation *what;
    vb_word word;
    vb_value *first; /* of those made since it came */
    int height;      /* of the operands then */
} waiting;

typedef struct {
    vb_meaning *m;
    vb_text *text;
    const vb_variable *target;
    int operations, nesting, depth, height;
    waiting stack[MOST_WAITING];
    vb_value *operands[2 * MOST_WAITING + 2];
} parser;

static const operation *spelt(const operation *list, vb_word word)
{
    while (list->spelling && !vb_word_is(word, list->spelling))
        list++;
    return list->spelling ? list : NULL;
}

static bool is_call(const operation *o) { return o->binds == BRACKET && o->operands; }

static vecblas_status wait_for_operands(parser *p, const operation *what, vb_word word)
{
    if (what != &parenthesis && p->operations++ == VB_FORMULA_OPERATIONS)
        return VB_REFUSE_WORD(p->text, word, "this passes the limit of %d operations", VB_FORMULA_OPERATIONS);
    if ((what == &parenthesis || is_call(what)) && p->nesting++ == MOST_NESTING)
        return VB_REFUSE_WORD(p->text, word, "this passes the limit of %d levels of nesting", MOST_NESTING);
    p->stack[p->depth++] = (waiting){what, word, p->m->values_end, p->height};
    return VB_OK;
}

static void apply(parser *p, vb_word word, vb_opcode op, int operands)
{
    p->height -= operands;
    p->operands[p->height] = vb_operate(p->m, word, op, operands, &p->operands[p->height]);
    p->height++;
}

/* Applies what binds at least so tightly, and gives what is then on top, if anything. */
static waiting *apply_down_to(parser *p, binding least)
{
    for (; p->depth && p->stack[p->depth - 1].what->binds >= least; p->depth--) {
        const waiting *w = &p->stack[p->depth - 1];
        apply(p, w->word, w->what->op, w->what->operands);
    }
    return p->depth ? &p->stack[p->depth - 1] : NULL;
}

/* A near spelling is no guide here: sqr is not sqrt, nor asum sum. */
static vecblas_status refuse_function(const parser *p, vb_word name)
{
    static const struct {
        const char *words, *ours;
    } known[] = {
        {"fabs fabsf ", "abs"},  {"fmin fminf ", "min"},   {"fmax fmaxf ", "max"},
        {"sqrtf ", "sqrt"},      {"fmaf ", "fma"},         {"copysignf ", "copysign"},
        {"norm norm2 ", "nrm2"}, {"asum ", "sum(abs(v))"}, {"amax ", "maxval(abs(v))"},
    };
    VB_TRY(vb_check_not_reserved(p->m, name));
    for (size_t i = 0; i < sizeof known / sizeof *known; i++)
        if (vb_word_is_one_of(name, known[i].words))
            return VB_REFUSE_WORD(p->text, name, "unknown function (did you mean '%s'?)", known[i].ours);
    if (vb_find_variable(p->m, name))
        return VB_REFUSE_WORD(p->text, name,
                              "this is not a function: a product needs its *, and a vector takes no index");
    return VB_REFUSE_WORD(p->text, name,
                          "unknown function: there are abs, sqrt, fma, min, max, copysign, isnan, isfinite, sum, dot, "
                          "nrm2, minval and maxval");
}

/* Refuses the present word, with advice if it belongs to C. */
static vecblas_status refuse_word(const parser *p, const char *expected)
{
    static const struct {
        const char *words, *advice;
    } known[] = {
        {"[ ", "a vector takes no index: a statement applies to every element"},
        {"^ ** ", "there is no power operator: multiply, or use sqrt"},
        {"++ -- ", "write += 1 or -= 1, or put a space between two signs"},
        {"& | ~ << >> % ", "there are no operators on integers; for truth values use &&, || and !"},
        {"= ", "a statement assigns once; to compare, write =="},
        {"# ", "a comment starts with // or /*"},
    };
    for (size_t i = 0; i < sizeof known / sizeof *known; i++)
        if (vb_word_is_one_of(p->text->word, known[i].words))
            return VB_REFUSE_WORD(p->text, p->text->word, "%s", known[i].advice);
    return VB_REFUSE_WORD(p->text, p->text->word, "expected %s", expected);
}

static vecblas_status take_variable(parser *p, vb_word name)
{
    vb_variable *variable = vb_find_variable(p->m, name);
    if (!variable && spelt(functions, name))
        return VB_REFUSE_WORD(p->text, name, "this function needs its arguments in parentheses");
    if (!variable)
        return vb_refuse_unknown(p->m, name);
    variable->is_used |= variable != p->target;
    p->operands[p->height++] = vb_read_variable(p->m, name, variable);
    return VB_OK;
}

/* A minus sign in front belongs to it, and is no operation. */
static vecblas_status take_constant(parser *p, bool negative)
{
    double x = INFINITY;
    if (p->text->word.kind == VB_WORD_NUMBER)
        VB_TRY(vb_read_number(p->text, p->m->in_double, &x));
    p->operands[p->height++] = vb_constant(p->m, p->text->word, negative ? -x : x);
    return vb_next_word(p->text);
}

static bool is_constant(vb_word word) { return word.kind == VB_WORD_NUMBER || vb_word_is(word, "INFINITY"); }

/* Prefixes and opening brackets, up to and with a name or a constant. */
static vecblas_status take_operand(parser *p)
{
    for (;;) {
        const vb_word word = p->text->word;
        if (is_constant(word))
            return take_constant(p, false);
        const operation *opened = vb_word_is(word, "(") ? &parenthesis : spelt(prefixes, word);
        if (!opened && word.kind != VB_WORD_NAME && !vb_word_is(word, "+"))
            return refuse_word(p, "a value");
        VB_TRY(vb_next_word(p->text));
        if (vb_word_is(word, "-") && is_constant(p->text->word))
            return take_constant(p, true);
        if (word.kind == VB_WORD_NAME) {
            if (!vb_word_is(p->text->word, "("))
                return take_variable(p, word);
            if (!(opened = spelt(functions, word)))
                return refuse_function(p, word);
            VB_TRY(vb_next_word(p->text));
        }
        if (opened)
            VB_TRY(wait_for_operands(p, opened, word));
    }
}

static vecblas_status refuse_count(const parser *p, const waiting *call)
{
    const int count = call->what->operands;
    const bool has_reduction = call->what->op == VB_STEP_MIN || call->what->op == VB_STEP_MAX;
    return VB_REFUSE_WORD(p->text, call->word, "this function takes %d argument%s%s", count, count == 1 ? "" : "s",
                          has_reduction ? "; minval and maxval reduce a vector" : "");
}

static vecblas_status close_bracket(parser *p, const waiting *w)
{
    const operation *f = w->what;
    p->depth--;
    p->nesting--;
    if (!is_call(f))
        return VB_OK;
    if (p->height - w->height != f->operands)
        return refuse_count(p, w);
    if (f->negated)
        apply(p, w->word, VB_STEP_NEG, 1);
    apply(p, w->word, f->op, f->operands);
    if (vb_is_reduction(f->op))
        VB_TRY(vb_reduce(p->m, w->first, p->operands[p->height - 1]));
    if (f->negated)
        apply(p, w->word, VB_STEP_NEG, 1);
    return VB_OK;
}

/* Closing brackets, up to and with what needs another operand. The expression is over if that is ';'. */
static vecblas_status take_operator(parser *p, bool *is_over)
{
    for (;;) {
        const vb_word word = p->text->word;
        const operation *infix = vb_word_is(word, "?") ? &question : spelt(infixes, word);
        waiting *open = apply_down_to(p, infix == &question ? EITHER : infix ? infix->binds : CHOICE);
        if (infix) {
            VB_TRY(wait_for_operands(p, infix, word));
            return vb_next_word(p->text);
        }
        if (!open) {
            *is_over = true;
            return vb_word_is(word, ";") ? VB_OK : refuse_word(p, "an operator or ';' before this");
        }
        if (open->what == &question) {
            open->what = &choice;
            return vb_word_is(word, ":") ? vb_next_word(p->text) : refuse_word(p, "an operator, or the ':' of a '?'");
        }
        if (is_call(open->what) && vb_word_is(word, ","))
            return p->height - open->height < open->what->operands ? vb_next_word(p->text) : refuse_count(p, open);
        if (!vb_word_is(word, ")"))
            return refuse_word(p, "an operator or ')' before this");
        VB_TRY(close_bracket(p, open));
        VB_TRY(vb_next_word(p->text));
    }
}

static vecblas_status parse_statement(parser *p)
{
    vb_meaning *m = p->m;
    const vb_word name = p->text->word;
    if (name.kind != VB_WORD_NAME)
        return refuse_word(p, "a statement, which starts with the name that it assigns");
    vb_variable *target = vb_find_variable(m, name);
    if (!target)
        VB_TRY(vb_check_not_reserved(m, name));
    VB_TRY(vb_next_word(p->text));
    const vb_word sign = p->text->word;
    const operation *compound = spelt(compounds, sign);
    if (!target && sign.kind == VB_WORD_NAME)
        return VB_REFUSE_WORD(p->text, name, "unknown type: there are half, bfloat16, float and double");
    if (!compound && !vb_word_is(sign, "="))
        return refuse_word(p, "=, +=, -=, *= or /=");

    vb_value *first = m->values_end;
    p->target = target;
    p->height = 0;
    if (compound) {
        VB_TRY(take_variable(p, name));
        VB_TRY(wait_for_operands(p, compound, sign));
    }
    VB_TRY(vb_next_word(p->text));
    for (bool is_over = false; !is_over;) {
        VB_TRY(take_operand(p));
        VB_TRY(take_operator(p, &is_over));
    }
    if (!target)
        VB_TRY(vb_add_temporary(m, name, &target));
    return vb_assign(m, name, target, first, p->operands[0]);
}

static vecblas_status parse_all(parser *p)
{
    do {
        VB_TRY(parse_statement(p));
        while (vb_word_is(p->text->word, ";"))
            VB_TRY(vb_next_word(p->text));
    } while (p->text->word.kind != VB_WORD_END);
    return VB_OK;
}

vecblas_status vb_parse_statements(vb_meaning *m)
{
    parser *p = malloc(sizeof *p);
    if (!p)
        return VB_FAIL(ALLOC_FAILED, m->text.routine, "no host memory for the parser");
    p->m = m;
    p->text = &m->text;
    p->operations = p->nesting = p->depth = 0;
    const vecblas_status status = parse_all(p);
    free(p);
    return status;
}
