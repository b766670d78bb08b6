/* Two operands share a byte when the distance from one's first byte to the other's last is a sum of their strides,
 * each taken a bounded number of times. With two distinct strides that is a linear congruence. With more, it is
 * a search. */
#include "core/overlap.h"

#include "arguments.h"

__extension__ typedef __int128 int128;

/* The multiples step * 0 ... step * last. */
typedef struct {
    int128 step, last;
} term;

enum { MAX_TERMS = 2 * (1 + VB_MOST_DIMS), MOST_TRIES = 1 << 14 }; /* which take some milliseconds */

static int128 magnitude(int128 x) { return x < 0 ? -x : x; }
static int128 smaller(int128 a, int128 b) { return a < b ? a : b; }

bool vb_are_same(const vb_operand *a, const vb_operand *b)
{
    bool are_same = a->data == b->data && a->size == b->size && a->n == b->n && a->rows == b->rows &&
                    (a->n == 1 || a->inc == b->inc) && (a->rows == 1 || a->dist == b->dist) &&
                    a->dim_count == b->dim_count;
    for (int k = 0; are_same && k < a->dim_count; k++)
        are_same = vb_stride_along(a, k) == vb_stride_along(b, k);
    return are_same;
}

/* Returns g = gcd(a, b), and sets a multiplier with a * multiplier = g modulo b. */
static int128 gcd(int128 a, int128 b, int128 *multiplier)
{
    int128 x = 1, next = 0;
    while (b) {
        int128 quotient = a / b, remainder = a % b, following = x - quotient * next;
        a = b;
        b = remainder;
        x = next;
        next = following;
    }
    *multiplier = x;
    return a;
}

/* The counts of one term that leave a rest which the others might make up: first, first + period, ... */
typedef struct {
    int128 first, period, count;
} candidates;

/* The rest must be within the others' reach, and a multiple of their greatest common divisor. For one other term, that
 * is enough. */
static candidates candidates_of(const term *terms, int count, int which, int128 target)
{
    const term own = terms[which];
    int128 reach = 0, common = 0, inverse;
    for (int i = 0; i < count; i++) {
        reach += i == which ? 0 : terms[i].step * terms[i].last;
        common = i == which ? common : gcd(common, terms[i].step, &inverse);
    }
    const int128 divisor = gcd(own.step, common, &inverse), period = common / divisor;
    const int128 least = target > reach ? (target - reach + own.step - 1) / own.step : 0;
    const int128 most = smaller(own.last, target / own.step);
    const int128 ahead = (target / divisor % period * inverse - least) % period;
    const int128 first = least + (ahead < 0 ? ahead + period : ahead);
    return (candidates){first, period, target % divisor || first > most ? 0 : (most - first) / period + 1};
}

/* It tries each count of the term that has the fewest candidates. The terms come back in another order. */
static vb_overlap terms_reach(term *terms, int count, int128 target, int *tries)
{
    if (count < 1)
        return target == 0 ? VB_SHARED : VB_APART;
    if (count == 1)
        return target % terms->step == 0 && target / terms->step <= terms->last ? VB_SHARED : VB_APART;
    int chosen = 0;
    candidates fewest = candidates_of(terms, count, 0, target);
    if (count == 2)
        return fewest.count ? VB_SHARED : VB_APART;
    for (int i = 1; i < count; i++) {
        const candidates c = candidates_of(terms, count, i, target);
        if (c.count < fewest.count) {
            fewest = c;
            chosen = i;
        }
    }

    const term tried = terms[chosen];
    terms[chosen] = terms[count - 1];
    terms[count - 1] = tried;
    vb_overlap found = VB_APART;
    for (int128 i = 0; i < fewest.count && found == VB_APART; i++) {
        const int128 rest = target - (fewest.first + i * fewest.period) * tried.step;
        found = ++*tries > MOST_TRIES ? VB_UNDECIDED : terms_reach(terms, count - 1, rest, tries);
    }
    return found;
}

static void insert(term *terms, int *count, int128 step, int128 last)
{
    if (last == 0)
        return;
    int at = (*count)++;
    for (; at > 0 && terms[at - 1].step > step; at--)
        terms[at] = terms[at - 1];
    terms[at] = (term){step, last};
}

/* A term for each of its dimensions, in the order of their steps. An element is `size` units. */
static void insert_dimensions(term *terms, int *count, const vb_operand *x, int128 size)
{
    insert(terms, count, magnitude(x->inc) * size, x->n - 1);
    insert(terms, count, magnitude(x->dist) * size, x->rows - 1);
    for (int k = 0; k < x->dim_count; k++)
        insert(terms, count, magnitude(vb_stride_along(x, k)) * size, x->dims[k].extent - 1);
}

/* A term whose step is a multiple of a smaller one's, and no longer than that one's whole run, only extends it. */
static int join_terms(term *terms, int count)
{
    int kept = 0;
    for (int i = 0; i < count; i++) {
        if (terms[i].step == 0)
            continue;
        int k = 0;
        while (k < kept && (terms[i].step % terms[k].step || terms[i].step / terms[k].step > terms[k].last + 1))
            k++;
        if (k < kept)
            terms[k].last += terms[i].step / terms[k].step * terms[i].last;
        else
            terms[kept++] = terms[i];
    }
    return kept;
}

vb_overlap vb_overlap_of(const vb_operand *a, const vb_operand *b)
{
    if (!vb_spans_meet(vb_span_of(a), vb_span_of(b)))
        return VB_APART;
    /* Count in the largest unit that divides both sizes and the distance: elements, for two vectors of a type. */
    int128 unused, target = (int128)vb_span_of(b).high - (int128)vb_span_of(a).low;
    int128 unit = gcd(gcd(a->size, b->size, &unused), target, &unused);
    term terms[MAX_TERMS];
    int count = 0;
    for (int i = 0; i < 2; i++) {
        const vb_operand *r = i ? b : a;
        int128 size = r->size / unit;
        insert(terms, &count, 1, size - 1);
        insert_dimensions(terms, &count, r, size);
    }
    return terms_reach(terms, join_terms(terms, count), target / unit - 1, &(int){0});
}

/* Two such elements differ in some dimension, and in none with a longer step. Along the shorter ones, either may be
 * ahead. Most arrays have each step beyond the reach of all the shorter ones, and need no search. */
vb_overlap vb_overlap_within(const vb_operand *x)
{
    term own[VB_MOST_DIMS], terms[VB_MOST_DIMS];
    int count = 0, tries = 0;
    insert_dimensions(own, &count, x, 1);
    vb_overlap found = count > 0 && own[0].step == 0 ? VB_SHARED : VB_APART;
    int128 reach = 0;
    for (int k = 1; k < count && found == VB_APART; k++) {
        reach += own[k - 1].step * own[k - 1].last;
        if (own[k].step > reach)
            continue;
        for (int i = 0; i <= k; i++)
            terms[i] = (term){own[i].step, i < k ? 2 * own[i].last : own[i].last - 1};
        found = terms_reach(terms, k + 1, reach - own[k].step, &tries);
    }
    return found;
}
