#include "statements.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { NAME_LENGTH = 3, MOST_KEPT = 256 };

/* A formula belongs to no handle, and a solver uses the same few again and again, so the process keeps them. */
static struct {
    char *text;
    vecblas_formula formula;
} kept[MOST_KEPT];
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

/* False if the caller must destroy it. */
static bool find_formula(vb_nv_call *call, const char *text, vecblas_formula *formula)
{
    pthread_mutex_lock(&lock);
    int i = 0;
    while (i < MOST_KEPT && kept[i].text && strcmp(kept[i].text, text) != 0)
        i++;
    const bool is_known = i < MOST_KEPT && kept[i].text;
    *formula = is_known ? kept[i].formula : NULL;
    const vecblas_status status = is_known ? VECBLAS_STATUS_SUCCESS : vecblas_formula_create(formula, text);
    if (!is_known && i < MOST_KEPT && *formula) {
        kept[i].text = strdup(text);
        kept[i].formula = *formula;
    }
    const bool is_kept = i < MOST_KEPT && kept[i].text;
    pthread_mutex_unlock(&lock);
    vb_nv_check(call, status);
    return is_kept;
}

static char *write_name(char *to, int arg)
{
    *to++ = 'v';
    *to++ = (char)('0' + arg / 10);
    *to++ = (char)('0' + arg % 10);
    return to;
}

void vb_statements_start(vb_statements *s, vb_nv_call *call)
{
    s->call = call;
    s->statements = s->vectors = s->scalars = s->reductions = s->length = 0;
}

static bool is_vector(const vecblas_operand *x) { return x->role == VECBLAS_ROLE_VECTOR; }

static void run(vb_statements *s)
{
    const int count = s->vectors + s->scalars;
    char text[sizeof "double " + (VB_MOST_VECTORS + VB_MOST_SCALARS) * (NAME_LENGTH + sizeof "[],") + sizeof s->body];
    char *end = stpcpy(text, "double ");
    for (int i = 0; i < count; i++) {
        end = stpcpy(write_name(end, i), is_vector(&s->args[i]) ? "[]" : "");
        *end++ = i + 1 < count ? ',' : ';';
    }
    *(char *)mempcpy(end, s->body, (size_t)s->length) = '\0';

    vecblas_formula formula;
    const bool is_kept = find_formula(s->call, text, &formula);
    if (formula && vb_nv_runner(s->call))
        vb_nv_check(s->call, vecblas_formula_apply(&s->call->runner, formula, s->call->n, 1, count, s->args));
    if (!is_kept)
        vecblas_formula_destroy(formula);
    vb_statements_start(s, s->call);
}

/* Its place among the arguments, or the place that it would get. */
static int place_of(const vb_statements *s, N_Vector v)
{
    int i = 0;
    while (i < s->vectors + s->scalars && !(is_vector(&s->args[i]) && s->args[i].data == vb_data_of(v)))
        i++;
    return i;
}

static bool is_new(const vb_statements *s, N_Vector v) { return v && place_of(s, v) == s->vectors + s->scalars; }

static bool has_room(const vb_statements *s, const vb_operands *o)
{
    const int vectors = s->vectors + is_new(s, o->x) + (is_new(s, o->y) && o->y != o->x) +
                        (is_new(s, o->z) && o->z != o->x && o->z != o->y);
    return s->statements < VB_MOST_STATEMENTS && s->reductions < VB_MOST_REDUCTIONS && vectors <= VB_MOST_VECTORS;
}

static int add_vector(vb_statements *s, N_Vector v)
{
    const int place = place_of(s, v);
    s->vectors += is_new(s, v);
    s->args[place] = VECBLAS_VECTOR(vb_data_of(v), 1);
    return place;
}

static int add_scalar(vb_statements *s, double *at)
{
    s->args[s->vectors + s->scalars] = VECBLAS_HOST_SCALAR(at);
    return s->vectors + s->scalars++;
}

static int add_input(vb_statements *s, double value)
{
    s->inputs[s->scalars] = value;
    return add_scalar(s, &s->inputs[s->scalars]);
}

void vb_statements_add(vb_statements *s, const char *statement, vb_operands o)
{
    if (!s->call->error && !has_room(s, &o))
        run(s);
    if (s->call->error)
        return;
    char *end = s->body + s->length;
    for (const char *c = statement; *c; c++) {
        switch (*c) {
        case 'X': end = write_name(end, add_vector(s, o.x)); break;
        case 'Y': end = write_name(end, add_vector(s, o.y)); break;
        case 'Z': end = write_name(end, add_vector(s, o.z)); break;
        case 'A': end = write_name(end, add_input(s, o.a)); break;
        case 'B': end = write_name(end, add_input(s, o.b)); break;
        case 'R': end = write_name(end, add_scalar(s, o.r)); break;
        default: *end++ = *c;
        }
    }
    s->length = (int)(end - s->body);
    s->reductions += strchr(statement, 'R') != NULL;
    s->statements++;
}

void vb_statements_end(vb_statements *s)
{
    if (!s->call->error)
        run(s);
}
