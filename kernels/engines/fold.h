/* Folds many vectors into one, in order, reading and writing that one once. A block takes a tile of it, and the others
 * VB_LISTED at a time. */
#ifndef VB_ENGINES_FOLD_H
#define VB_ENGINES_FOLD_H

#include "engines/map_op.h"

/* `start` and `weigh` are given the call's scalars, and change an element of y and a coefficient. `step` then takes a
 * member in, with that coefficient as its scalar, unless it is zero. */
typedef struct {
    const vb_op_info *info;
    element (*start)(const scalars *k, unsigned reads, element y);
    element (*weigh)(const scalars *k, element coefficient);
    element_function step;
} fold_op;

typedef struct {
    const char *x[VB_LISTED]; /* NULL for a member that is passed over */
    element weights[VB_LISTED];
} fold_terms;

/* The lists, wherever the planner has put them. */
VB_FN const char *folded_member(const vb_fold_arg *a, const vb_loan *loan, int64_t j)
{
    if (a->x.first)
        return address(a->x.first, j * a->x.dist);
    char *const *list = a->xs ? a->xs : a->k <= VB_LISTED ? a->list.first : (char *const *)loan->scratch;
    return list[j] + a->to_first;
}

VB_FN element weight_of(fold_op op, const vb_fold_arg *a, const vb_loan *loan, const scalars *k, int64_t j)
{
    const void *staged = (char *const *)loan->scratch + (a->x.first || a->k <= VB_LISTED ? 0 : a->k);
    const real *list = (const real *)(a->coefficients ? a->coefficients : a->k <= VB_LISTED ? a->given : staged);
    return op.weigh(k, element_at(list + j * COMPONENTS));
}

VB_FN scalars as_scalars(element x)
{
    scalars k = {{0}};
    VB_UNROLL
    for (int c = 0; c < COMPONENTS; c++)
        k.at[c] = x.component[c];
    return k;
}

VB_FN bool is_passed_over(element weight) { return weight.component[RE] == 0 && weight.component[COMPONENTS - 1] == 0; }

VB_FN void list_term(fold_op op, const vb_fold_arg *a, const vb_loan *loan, const scalars *k, int64_t first, int own,
                     fold_terms *terms)
{
    if (own >= VB_LISTED)
        return;
    const bool is_member = first + own < a->k;
    const char *x = is_member ? folded_member(a, loan, first + own) : NULL;
    terms->weights[own] = is_member ? weight_of(op, a, loan, k, first + own) : from_real(0);
    terms->x[own] = is_passed_over(terms->weights[own]) ? NULL : x;
}

VB_FN void fold_in(fold_op op, element weight, int count, const pack *x, pack *y)
{
    const scalars k = as_scalars(weight);
    pack data[VB_MAX_VECTORS] = {*x, *y};
    apply(computing(op.info, op.step), &k, VB_X | VB_Y, count, data);
    *y = data[Y];
}

VB_FN void start_fold(fold_op op, const scalars *k, unsigned reads, int count, pack *y)
{
    VB_UNROLL
    for (int e = 0; e < PACK; e++)
        if (e < count)
            y->at[e] = narrow(op.start(k, reads, widen(y->at[e])));
}

/* A thread has a unit of y, from element `begin` on, and loads `depth` members' at a time. */
VB_FN void fold_units(fold_op op, grain by, int depth, const vb_fold_arg *a, const vb_loan *loan, int64_t begin,
                      int64_t end, fold_terms *terms, pack *mine, vb_thread t)
{
    const scalars k = load_scalars(op.info, &a->scalars);
    const unsigned reads = access_of(op.info, &k).reads;
    int64_t first = 0;
    VB_NO_UNROLL
    do {
        VB_EACH_THREAD(t) {
            const int64_t i = begin + vb_lane(t) * elements_in(by);
            list_term(op, a, loan, &k, first, vb_lane(t), terms);
            if (first == 0)
                memset(&mine[vb_own(t)], 0, sizeof(pack));
            if (first == 0 && i < end && (reads & VB_Y))
                load_pack(&mine[vb_own(t)], by, address(a->y.first, i * a->y.inc));
        }
        vb_barrier();
        const int count = (int)vb_min(a->k - first, VB_LISTED);
        VB_EACH_THREAD(t) {
            const int64_t i = begin + vb_lane(t) * elements_in(by), offset = i < end ? i * a->x.inc : 0;
            int j = 0;
            VB_NO_UNROLL
            do {
                pack x[VB_FOLDED_ELEMENTS];
                VB_GPU_UNROLL
                for (int d = 0; d < VB_FOLDED_ELEMENTS; d++) {
                    memset(&x[d], 0, sizeof(pack));
                    if (d < depth && terms->x[j + d] && i < end)
                        load_pack(&x[d], by, address(terms->x[j + d], offset));
                }
                if (first == 0 && j == 0) /* only now, so that waiting for y holds back no load */
                    start_fold(op, &k, reads, elements_in(by), &mine[vb_own(t)]);
                VB_GPU_UNROLL
                for (int d = 0; d < VB_FOLDED_ELEMENTS; d++)
                    if (d < depth && terms->x[j + d])
                        fold_in(op, terms->weights[j + d], elements_in(by), &x[d], &mine[vb_own(t)]);
            } while ((j += depth) < count);
            if (first + count == a->k && i < end)
                store_pack(address(a->y.first, i * a->y.inc), by, &mine[vb_own(t)]);
        }
        vb_barrier();
    } while ((first += VB_LISTED) < a->k);
}

VB_FN void fold_kernel(fold_op op, const vb_fold_arg *a, const vb_loan *loan, vb_thread t)
{
    VB_SHARED(fold_terms, terms, t);
    VB_OWNED(pack, mine, t);
    VB_NO_UNROLL
    for (int64_t tile = t.block_at.x; tile < a->tiles; tile += t.grid.x) {
        const int64_t packed = a->packs * PACK, begin = packed + (tile - a->packed_tiles) * t.block.x;
        if (tile < a->packed_tiles)
            fold_units(op, BY_PACK, VB_FOLDED_PACKS, a, loan, tile * t.block.x * PACK, packed, terms, mine, t);
        else if (VB_COMPLEX && a->loose)
            fold_units(op, BY_COMPONENT, 1, a, loan, begin, a->n, terms, mine, t);
        else
            fold_units(op, BY_ELEMENT, PACK > 1 ? VB_FOLDED_ELEMENTS : VB_FOLDED_PACKS, a, loan, begin, a->n, terms,
                       mine, t);
    }
}

typedef struct {
    stored_bits tile[VB_FOLDED_TILE_BYTES / sizeof(stored) + VB_BLOCK];
    fold_terms terms;
} fold_tile;

/* For members that lie side by side. Neighbouring threads fetch neighbouring members' elements, and then each walks
 * along a row of the tile, whose odd pitch keeps them in different banks. */
VB_FN void fold_tile_from(fold_op op, const vb_fold_arg *a, const vb_loan *loan, int64_t begin, fold_tile *shared,
                          pack *mine, vb_thread t)
{
    const scalars k = load_scalars(op.info, &a->scalars);
    const int width = 1 << a->width_bits, pitch = width + 1, step = VB_BLOCK >> a->width_bits;
    const int height = (int)vb_min(a->n - begin, a->height);
    VB_NO_UNROLL
    for (int64_t first = 0; first < a->k; first += VB_LISTED) {
        const int count = (int)vb_min(a->k - first, VB_LISTED);
        VB_EACH_THREAD(t) {
            const int own = vb_lane(t), j = own & (width - 1);
            const char *x = j < count ? folded_member(a, loan, first + j) : NULL;
            for (int i = own >> a->width_bits; x && i < height; i += step)
                vb_fetch(&shared->tile[i * pitch + j], address(x, (begin + i) * a->x.inc), sizeof(stored));
            const unsigned reads = access_of(op.info, &k).reads;
            if (first == 0)
                memset(&mine[vb_own(t)], 0, sizeof(pack));
            if (first == 0 && own < height && (reads & VB_Y))
                load_pack(&mine[vb_own(t)], BY_ELEMENT, address(a->y.first, (begin + own) * a->y.inc));
            list_term(op, a, loan, &k, first, own, &shared->terms);
            if (first == 0)
                start_fold(op, &k, reads, 1, &mine[vb_own(t)]);
        }
        vb_await_fetches();
        vb_barrier();
        VB_EACH_THREAD(t) {
            const int own = vb_lane(t);
            if (own < height) {
                VB_UNROLL_BY_8
                for (int j = 0; j < count; j++) {
                    pack x = {0}, y = mine[vb_own(t)];
                    load_pack(&x, BY_ELEMENT, (const char *)&shared->tile[own * pitch + j]);
                    fold_in(op, shared->terms.weights[j], 1, &x, &y);
                    mine[vb_own(t)].at[0] = shared->terms.x[j] ? y.at[0] : mine[vb_own(t)].at[0];
                }
                if (first + count == a->k)
                    store_pack(address(a->y.first, (begin + own) * a->y.inc), BY_ELEMENT, &mine[vb_own(t)]);
            }
        }
        vb_barrier();
    }
}

VB_FN void fold_across_kernel(fold_op op, const vb_fold_arg *a, const vb_loan *loan, vb_thread t)
{
    VB_SHARED(fold_tile, shared, t);
    VB_OWNED(pack, mine, t);
    VB_NO_UNROLL
    for (int64_t tile = t.block_at.x; tile < a->tiles; tile += t.grid.x)
        fold_tile_from(op, a, loan, tile * a->height, shared, mine, t);
}

#endif
