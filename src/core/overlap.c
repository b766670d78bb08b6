/* Two operands share a byte when the distance from one's first byte to the other's last is a sum of their strides,
 * each taken a bounded number of times. With two distinct strides that is a linear congruence. */
#include "core/overlap.h"

__extension__ typedef __int128 int128;

/* The multiples step * 0 ... step * last. */
typedef struct {
    int128 step, last;
} term;

enum { MAX_TERMS = 6, TRIES = 16 };

static int128 magnitude(int128 x) { return x < 0 ? -x : x; }
static int128 smaller(int128 a, int128 b) { return a < b ? a : b; }

bool vb_are_same(const vb_operand *a, const vb_operand *b)
{
    return a->data == b->data && a->size == b->size && a->n == b->n && a->rows == b->rows &&
           (a->n == 1 || a->inc == b->inc) && (a->rows == 1 || a->dist == b->dist);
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

static bool two_terms_reach(term a, term b, int128 target)
{
    int128 inverse, divisor = gcd(a.step, b.step, &inverse), period = b.step / divisor;
    if (target % divisor)
        return false;
    /* The counts of a that leave a multiple of b's step recur with this period. Try the least that b can top up. */
    int128 shortfall = target - b.step * b.last, least = shortfall > 0 ? (shortfall + a.step - 1) / a.step : 0;
    int128 ahead = (target / divisor % period * inverse - least) % period;
    return least + (ahead < 0 ? ahead + period : ahead) <= smaller(a.last, target / a.step);
}

/* The terms ascend by step. Beyond two, only a few counts of the largest are tried, from each end of its range. */
static bool terms_reach(const term *terms, int count, int128 target)
{
    if (target < 0 || count == 0)
        return target == 0;
    if (count <= 2)
        return two_terms_reach(terms[0], count == 2 ? terms[1] : (term){1, 0}, target);

    const term top = terms[count - 1];
    int128 rest = 0;
    for (int i = 0; i < count - 1; i++)
        rest += terms[i].step * terms[i].last;
    int128 low = target > rest ? (target - rest + top.step - 1) / top.step : 0,
           high = smaller(top.last, target / top.step);
    for (int i = 0; i < TRIES && low + i <= high; i++) {
        int128 times = i % 2 ? high - i / 2 : low + i / 2;
        if (terms_reach(terms, count - 1, target - times * top.step))
            return true;
    }
    return false;
}

static void insert(term *terms, int *count, int128 step, int128 last)
{
    if (step == 0 || last == 0)
        return;
    int at = (*count)++;
    for (; at > 0 && terms[at - 1].step > step; at--)
        terms[at] = terms[at - 1];
    terms[at] = (term){step, last};
}

/* A term whose step is a multiple of a smaller one's, and no longer than that one's whole run, only extends it. */
static int join_terms(term *terms, int count)
{
    int kept = 0;
    for (int i = 0; i < count; i++) {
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

bool vb_share(const vb_operand *a, const vb_operand *b)
{
    if (!vb_spans_meet(vb_span_of(a), vb_span_of(b)))
        return false;
    /* Count in the largest unit that divides both sizes and the distance: elements, for two vectors of a type. */
    int128 unused, target = (int128)vb_span_of(b).high - (int128)vb_span_of(a).low;
    int128 unit = gcd(gcd(a->size, b->size, &unused), target, &unused);
    term terms[MAX_TERMS];
    int count = 0;
    for (int i = 0; i < 2; i++) {
        const vb_operand *r = i ? b : a;
        int128 size = r->size / unit;
        insert(terms, &count, 1, size - 1);
        insert(terms, &count, magnitude(r->inc) * size, r->n - 1);
        insert(terms, &count, magnitude(r->dist) * size, r->rows - 1);
    }
    return terms_reach(terms, join_terms(terms, count), target / unit - 1);
}

bool vb_rows_share(vb_operand x)
{
    if (x.rows == 1 || x.dist == 0)
        return x.rows > 1;
    int128 unused, inc = magnitude(x.inc), dist = magnitude(x.dist);
    if (inc * (x.n - 1) < dist)
        return false;
    int128 divisor = gcd(inc, dist, &unused);
    return dist / divisor < x.n && inc / divisor < x.rows;
}
