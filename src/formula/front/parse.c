/* Statements and expressions. Operators wait on a stack of their own, since the caller's may be small. */
#include "formula/front/advice.h"
#include "formula/front/nodes.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_NESTING = 64, MOST_PENDING = VB_MOST_OPERATIONS + MOST_NESTING, MOST_OPERANDS = 2 * MOST_PENDING + 2 };

/* A bracket binds least, so nothing is applied across one. A '?' is a bracket until its ':' comes. */
typedef enum {
    BRACKET,
    CONDITIONAL,
    LOGICAL_OR,
    LOGICAL_AND,
    EQUALITY,
    RELATIONAL,
    ADDITIVE,
    MULTIPLICATIVE,
    PREFIX
} precedence;

typedef struct {
    const char *spelling;
    vb_operation does;
    precedence level;
} operation;

static const operation prefixes[] = {{"-", {VB_DO_NEG, 1}, PREFIX}, {"!", {VB_DO_NOT, 1}, PREFIX}, {NULL}};

static const operation infixes[] = {
    {"+", {VB_DO_ADD, 2}, ADDITIVE},
    {"-", {VB_DO_SUB, 2}, ADDITIVE},
    {"*", {VB_DO_MUL, 2}, MULTIPLICATIVE},
    {"/", {VB_DO_DIV, 2}, MULTIPLICATIVE},
    {"<", {VB_DO_LESS, 2}, RELATIONAL},
    {"<=", {VB_DO_AT_MOST, 2}, RELATIONAL},
    {">", {VB_DO_MORE, 2}, RELATIONAL},
    {">=", {VB_DO_AT_LEAST, 2}, RELATIONAL},
    {"==", {VB_DO_EQUAL, 2}, EQUALITY},
    {"!=", {VB_DO_UNEQUAL, 2}, EQUALITY},
    {"&&", {VB_DO_AND, 2}, LOGICAL_AND},
    {"||", {VB_DO_OR, 2}, LOGICAL_OR},
    {NULL},
};

static const operation compounds[] = {
    {"+=", {VB_DO_ADD, 2}, CONDITIONAL},
    {"-=", {VB_DO_SUB, 2}, CONDITIONAL},
    {"*=", {VB_DO_MUL, 2}, CONDITIONAL},
    {"/=", {VB_DO_DIV, 2}, CONDITIONAL},
    {NULL},
};

#define CALL(name, operands, ...) {#name, {VB_DO_CALL, operands, .function = VB_FUNCTION_##name}},

static const operation functions[] = {
    {"abs", {VB_DO_ABS, 1}},
    {"sqrt", {VB_DO_SQRT, 1}},
    {"fma", {VB_DO_FMA, 3}},
    {"min", {VB_DO_MIN, 2}},
    {"max", {VB_DO_MAX, 2}},
    {"copysign", {VB_DO_COPYSIGN, 2}},
    {"isnan", {VB_DO_ISNAN, 1}},
    {"isfinite", {VB_DO_ISFINITE, 1}},
    {"isinf", {VB_DO_ISINF, 1}},
    {"sign", {VB_DO_SIGN, 1}},
    {"sum", {VB_DO_SUM, 1}},
    {"dot", {VB_DO_DOT, 2}},
    {"dotu", {VB_DO_DOT, 2, VB_DOTU}},
    {"dotc", {VB_DO_DOT, 2, VB_DOTC}},
    {"nrm2", {VB_DO_NRM2, 1}},
    {"minval", {VB_DO_MAXVAL, 1, VB_OF_NEGATED}},
    {"maxval", {VB_DO_MAXVAL, 1}},
    {"argmin", {VB_DO_ARGMAX, 1, VB_OF_NEGATED}},
    {"argmax", {VB_DO_ARGMAX, 1}},
    {"count", {VB_DO_COUNT, 1, VB_COUNTS}},
    {"complex", {VB_DO_COPY, 2, VB_RE_AND_IM}},
    {"real", {VB_DO_COPY, 1, VB_REAL_PART}},
    {"imag", {VB_DO_COPY, 1, VB_IMAG_PART}},
    {"conj", {VB_DO_COPY, 1, VB_CONJ}},
    {"index", {VB_DO_INDEX, 0}},
    {"length", {VB_DO_COPY, 0, VB_ITS_LENGTH}},
    VB_NAMED_FUNCTIONS(CALL){NULL},
};

static const operation square = {"pow", {VB_DO_MUL, 2}}; /* where its exponent is written as 2 */
static const operation parenthesis = {"("}, question = {"?"}, choice = {":", {VB_DO_SELECT, 3}, CONDITIONAL};

typedef struct {
    const operation *what;
    vb_token token;
    vb_node *first; /* of those made since it came */
    int operands_before;
} pending_operation;

/* How an operand was written, which its value does not tell. */
typedef struct {
    precedence level; /* of its outermost operator; BRACKET if it has none, or is in parentheses */
    bool is_truth;    /* that operator or function gives 1 or 0 */
    bool is_two;      /* it is that number */
} operand_form;

typedef struct {
    vb_program *program;
    vb_text *text;
    const vb_variable *target;
    int operations, nesting, pending_count, operand_count;
    pending_operation pending[MOST_PENDING];
    vb_components operands[MOST_OPERANDS];
    operand_form forms[MOST_OPERANDS];
} parser;

static const operation *find_operation(const operation *list, vb_token token)
{
    while (list->spelling && !vb_token_is(token, list->spelling))
        list++;
    return list->spelling ? list : NULL;
}

static bool is_call(const operation *o) { return o->level == BRACKET && o->does.operands; }

static vecblas_status push_operation(parser *p, const operation *what, vb_token token)
{
    if (what != &parenthesis && p->operations++ == VB_MOST_OPERATIONS)
        return VB_REFUSE_TOKEN(p->text, token, "this passes the limit of %d operations", VB_MOST_OPERATIONS);
    if ((what == &parenthesis || is_call(what)) && p->nesting++ == MOST_NESTING)
        return VB_REFUSE_TOKEN(p->text, token, "this passes the limit of %d levels of nesting", MOST_NESTING);
    p->pending[p->pending_count++] = (pending_operation){what, token, p->program->nodes_end, p->operand_count};
    return VB_OK;
}

static void push_operand(parser *p, vb_components value)
{
    p->operands[p->operand_count] = value;
    p->forms[p->operand_count] = (operand_form){BRACKET};
    p->operand_count++;
}

static vecblas_status apply(parser *p, const pending_operation *pending)
{
    p->operand_count -= pending->what->does.operands;
    vb_components *operands = &p->operands[p->operand_count];
    VB_TRY(vb_lower(p->program, pending->token, pending->what->does, pending->first, operands));
    push_operand(p, *operands);
    return VB_OK;
}

static bool is_comparison(precedence level) { return level == EQUALITY || level == RELATIONAL; }

static bool gives_truth(const operation *o) { return vb_properties_of(o->does.op, o->does.function)->is_truth; }

/* Whether a comparison reads as mathematics' chain. a < b == c < d does not: it asks if two truths agree. */
static bool is_chained(precedence level, operand_form left, operand_form right)
{
    if (left.level == level)
        return true;
    if (left.is_truth && right.is_truth)
        return false;
    return is_comparison(left.level) || is_comparison(right.level);
}

static vecblas_status apply_operator(parser *p, const pending_operation *pending)
{
    const operation *o = pending->what;
    const int at = p->operand_count - o->does.operands;
    if (is_comparison(o->level) && is_chained(o->level, p->forms[at], p->forms[at + 1]))
        return VB_REFUSE_TOKEN(p->text, pending->token,
                               "comparisons cannot be chained: join them with &&, as in 0 < x && x < 1; to compare a "
                               "comparison's 1 or 0, put it in parentheses");
    VB_TRY(apply(p, pending));
    p->forms[at] = (operand_form){o->level, gives_truth(o)};
    return VB_OK;
}

/* Applies what binds at least so tightly. */
static vecblas_status apply_down_to(parser *p, precedence least)
{
    while (p->pending_count && p->pending[p->pending_count - 1].what->level >= least)
        VB_TRY(apply_operator(p, &p->pending[--p->pending_count]));
    return VB_OK;
}

/* C has an f after a function of floats. */
static const char *our_spelling_of(vb_token name)
{
    const vb_token stem = {name.at, name.length - 1};
    const operation *ours = name.at[stem.length] == 'f' ? find_operation(functions, stem) : NULL;
    return ours ? ours->spelling : vb_our_function(name);
}

static vecblas_status refuse_function(const parser *p, vb_token name)
{
    VB_TRY(vb_check_not_reserved(p->program, name));
    const char *ours = our_spelling_of(name), *difference = vb_how_ours_differs(name);
    if (ours)
        return VB_REFUSE_TOKEN(p->text, name, "unknown function (did you mean '%s'?)%s%s", ours, difference ? ": " : "",
                               difference ? difference : "");
    if (vb_find_variable(p->program, name))
        return VB_REFUSE_TOKEN(p->text, name,
                               "this is not a function: a product needs its *, and a vector takes no index");
    char names[384] = "";
    for (const operation *f = functions; f->spelling; f++)
        snprintf(names + strlen(names), sizeof names - strlen(names), ", %s", f->spelling);
    return VB_REFUSE_TOKEN(p->text, name, "unknown function: there are %s", names + strlen(", "));
}

static vecblas_status refuse_token(const parser *p, const char *expected)
{
    const char *advice = vb_advice_on_operator(p->text->token);
    if (advice)
        return VB_REFUSE_TOKEN(p->text, p->text->token, "%s", advice);
    return VB_REFUSE_TOKEN(p->text, p->text->token, "expected %s", expected);
}

static vecblas_status take_variable(parser *p, vb_token name)
{
    vb_variable *variable = vb_find_variable(p->program, name);
    if (!variable && find_operation(functions, name) && !vb_token_is(name, "complex"))
        return VB_REFUSE_TOKEN(p->text, name, "this function needs its arguments in parentheses");
    if (!variable)
        return vb_refuse_unknown(p->program, name);
    variable->is_used |= variable != p->target;
    push_operand(p, vb_read_variable(p->program, name, variable));
    return VB_OK;
}

/* A minus sign in front belongs to it, and is no operation. */
static vecblas_status take_constant(parser *p, bool negative)
{
    double x = vb_token_is(p->text->token, "NAN") ? NAN : INFINITY;
    if (p->text->token.kind == VB_TOKEN_NUMBER)
        VB_TRY(vb_read_number(p->text, p->program->in_double, &x));
    push_operand(p, (vb_components){vb_constant(p->program, p->text->token, negative ? -x : x)});
    p->forms[p->operand_count - 1].is_two = x == 2 && !negative;
    return vb_next_token(p->text);
}

/* NAN is no reserved word, so a variable may have that name. */
static bool is_constant(const parser *p, vb_token token)
{
    return token.kind == VB_TOKEN_NUMBER || vb_token_is(token, "INFINITY") ||
           (vb_token_is(token, "NAN") && !vb_find_variable(p->program, token));
}

static vecblas_status refuse_count(const parser *p, const pending_operation *call)
{
    const int count = call->what->does.operands;
    const bool has_reduction = call->what->does.op == VB_DO_MIN || call->what->does.op == VB_DO_MAX;
    return VB_REFUSE_TOKEN(p->text, call->token, "this function takes %d argument%s%s", count, count == 1 ? "" : "s",
                           has_reduction ? "; minval and maxval reduce a vector" : "");
}

/* From after its opening bracket. */
static vecblas_status take_empty_call(parser *p, const operation *f, vb_token name)
{
    const pending_operation call = {f, name, p->program->nodes_end};
    if (!vb_token_is(p->text->token, ")"))
        return refuse_count(p, &call);
    VB_TRY(apply(p, &call));
    return vb_next_token(p->text);
}

/* Prefixes and opening brackets, up to and with a name or a constant. */
static vecblas_status take_operand(parser *p)
{
    for (;;) {
        const vb_token token = p->text->token;
        if (is_constant(p, token))
            return take_constant(p, false);
        const operation *opened = vb_token_is(token, "(") ? &parenthesis : find_operation(prefixes, token);
        if (!opened && token.kind != VB_TOKEN_NAME && !vb_token_is(token, "+"))
            return refuse_token(p, "a value");
        VB_TRY(vb_next_token(p->text));
        if (vb_token_is(token, "-") && is_constant(p, p->text->token))
            return take_constant(p, true);
        if (token.kind == VB_TOKEN_NAME) {
            if (!vb_token_is(p->text->token, "("))
                return take_variable(p, token);
            opened = find_operation(functions, token);
            if (!opened)
                return refuse_function(p, token);
            VB_TRY(vb_next_token(p->text));
            if (opened->does.operands == 0)
                return take_empty_call(p, opened, token);
        }
        if (opened)
            VB_TRY(push_operation(p, opened, token));
    }
}

static vecblas_status close_bracket(parser *p, const pending_operation *top)
{
    const operation *f = top->what;
    p->pending_count--;
    p->nesting--;
    if (!is_call(f)) {
        p->forms[p->operand_count - 1].level = BRACKET;
        return VB_OK;
    }
    if (p->operand_count - top->operands_before != f->does.operands)
        return refuse_count(p, top);
    if (f->does.op == VB_DO_CALL && f->does.function == VB_FUNCTION_pow && p->forms[p->operand_count - 1].is_two) {
        p->operands[p->operand_count - 1] = p->operands[p->operand_count - 2];
        return apply(p, &(pending_operation){&square, top->token, top->first});
    }
    VB_TRY(apply(p, top));
    p->forms[p->operand_count - 1].is_truth = gives_truth(f);
    return VB_OK;
}

/* Binary operators group from the left, and ?: from the right. Any other token ends all that is not a bracket. */
static precedence level_ended_by(const operation *infix)
{
    if (!infix)
        return CONDITIONAL;
    return infix == &question ? LOGICAL_OR : infix->level;
}

/* Closing brackets, up to and with what needs another operand. The expression is over if that is ';'. */
static vecblas_status take_operator(parser *p, bool *is_over)
{
    for (;;) {
        const vb_token token = p->text->token;
        const operation *infix = vb_token_is(token, "?") ? &question : find_operation(infixes, token);
        VB_TRY(apply_down_to(p, level_ended_by(infix)));
        pending_operation *open = p->pending_count ? &p->pending[p->pending_count - 1] : NULL;
        if (infix) {
            VB_TRY(push_operation(p, infix, token));
            return vb_next_token(p->text);
        }
        if (!open) {
            *is_over = true;
            return vb_token_is(token, ";") ? VB_OK : refuse_token(p, "an operator or ';' before this");
        }
        if (open->what == &question) {
            if (!vb_token_is(token, ":"))
                return refuse_token(p, "an operator, or the ':' of a '?'");
            open->what = &choice;
            return vb_next_token(p->text);
        }
        if (is_call(open->what) && vb_token_is(token, ",")) {
            if (p->operand_count - open->operands_before >= open->what->does.operands)
                return refuse_count(p, open);
            return vb_next_token(p->text);
        }
        if (!vb_token_is(token, ")"))
            return refuse_token(p, "an operator or ')' before this");
        VB_TRY(close_bracket(p, open));
        VB_TRY(vb_next_token(p->text));
    }
}

static vecblas_status parse_statement(parser *p)
{
    vb_program *program = p->program;
    const vb_token name = p->text->token;
    if (name.kind != VB_TOKEN_NAME)
        return refuse_token(p, "a statement, which starts with the name that it assigns");
    vb_variable *target = vb_find_variable(program, name);
    if (!target)
        VB_TRY(vb_check_not_reserved(program, name));
    VB_TRY(vb_next_token(p->text));
    const vb_token sign = p->text->token;
    const operation *compound = find_operation(compounds, sign);
    if (!target && sign.kind == VB_TOKEN_NAME)
        return VB_REFUSE_TOKEN(p->text, name, "%s",
                               vb_is_type_name(name)
                                   ? "declarations come before the statements, and a temporary needs no type"
                                   : "unknown type: there are " VB_TYPE_NAMES);
    if (!target && vb_token_is_one_of(name, "real imag ") && vb_token_is(sign, "("))
        return VB_REFUSE_TOKEN(p->text, name, "a complex value is assigned whole, as in z = complex(x, imag(z))");
    if (!compound && !vb_token_is(sign, "="))
        return refuse_token(p, "=, +=, -=, *= or /=");

    vb_node *first = program->nodes_end;
    p->target = target;
    p->operand_count = 0;
    if (compound) {
        VB_TRY(take_variable(p, name));
        VB_TRY(push_operation(p, compound, sign));
    }
    VB_TRY(vb_next_token(p->text));
    for (bool is_over = false; !is_over;) {
        VB_TRY(take_operand(p));
        VB_TRY(take_operator(p, &is_over));
    }
    if (!target)
        VB_TRY(vb_add_temporary(program, name, &target));
    return vb_assign(program, name, target, first, p->operands[0]);
}

static vecblas_status parse_all(parser *p)
{
    do {
        VB_TRY(parse_statement(p));
        while (vb_token_is(p->text->token, ";"))
            VB_TRY(vb_next_token(p->text));
    } while (p->text->token.kind != VB_TOKEN_END);
    return VB_OK;
}

vecblas_status vb_parse_statements(vb_program *program)
{
    parser *p = malloc(sizeof *p);
    if (!p)
        return VB_FAIL(ALLOC_FAILED, program->text.routine, "no host memory for the parser");
    p->program = program;
    p->text = &program->text;
    p->operations = p->nesting = p->pending_count = 0;
    const vecblas_status status = parse_all(p);
    free(p);
    return status;
}
