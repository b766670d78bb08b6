/* A formula's batch on a CPU. Each member has all its passes while it is in the cache. */
#ifndef VB_HOST_ENGINES_FORMULA_BATCH_H
#define VB_HOST_ENGINES_FORMULA_BATCH_H

#include "host/engines/formula.h"

static void describe_member(const vb_batch_arg *b, const vb_pass_facts *f, int64_t member, vb_formula_arg *a)
{
    const formula_pass p = {&b->first, .facts = f, .batch = b, member};
    for (unsigned i = 0; i < f->arguments; i++)
        if (((f->read | f->assigned) & a->on_device) >> i & 1)
            a->scalars[i].at = address_of_scalar(&p, i);
    const portion s = {&b->first, f, .batch = b, member};
    for (unsigned v = 0; v < f->vectors && a->n; v++)
        a->v[v] = (vb_vector){start_of(&s, v, vb_format_bytes((vb_format)f->formats[v])), inc_of(&s, v)};
}

/* Threads share the members out; or if those are few and long, each member in turn. */
VB_FN void batch_on_host(const vb_batch_arg *b, const uint64_t *code, const vb_worker *me)
{
    const bool shares_members = b->count >= vb_min(4 * me->count, b->first.parts);
    const vb_worker alone = {0, 1, me->memory};
    const vb_worker *team = shares_members ? &alone : me, *among = shares_members ? me : &alone;
    const vb_loan loan = {.scratch = (team->memory - team->index)->slots};
    vb_formula_arg a = b->first;
    const int64_t end = vb_share_from(b->count, among->index + 1, among->count);
    for (int64_t member = vb_share_from(b->count, among->index, among->count); member < end; member++) {
        const vb_long_code *pass = (const vb_long_code *)code;
        for (int i = 0; i < b->end_pass; i++) {
            describe_member(b, &pass->facts, member, &a);
            formula_on_host(&a, pass, &loan, team);
            vb_meet(team);
            pass = (const vb_long_code *)&pass->instructions[pass->facts.length];
        }
    }
}

#endif
