/* A sparse product on a GPU. A block loads its tile's entries side by side, and leaves their products in shared memory.
 * Each row's thread then adds its own. Only the tile says which entries are read, so no index leads out of bounds. */
#ifndef VB_ENGINES_CSR_TILES_H
#define VB_ENGINES_CSR_TILES_H

#include "engines/csr_product.h"

enum {
    TILE_DEPTH = VB_CSR_TILE / VB_CSR_THREADS,
    ROWS_DEPTH = VB_CSR_TILE_ROWS / VB_CSR_THREADS,
    TILE_WARPS = VB_CSR_THREADS / VB_WARP,
    BANK_ELEMENTS = VB_LINE_BYTES / sizeof(element), /* that fill shared memory's banks once */
};
static_assert(TILE_WARPS * VB_CSR_SHORT_ROW == VB_CSR_TILE, "there is a warp for each long row that a tile can hold");

/* Some of a tile's products. */
typedef struct {
    uint32_t from, to;
} stretch;

typedef struct {
    element products[VB_CSR_TILE + VB_CSR_TILE / BANK_ELEMENTS];
    stretch long_rows[TILE_WARPS];
} tile_memory;

typedef struct {
    stretch rows[ROWS_DEPTH];
} own_rows;

VB_FN uint32_t padded(bool pads, uint32_t i) { return pads ? i + i / BANK_ELEMENTS : i; }

/* Adds every `step`th term in order. A sum from +0 is never -0, so adding 0 for a missing term changes nothing. */
VB_FN element add_terms(const element *terms, bool pads, stretch s, uint32_t step)
{
    element sum = from_real(0);
    VB_NO_UNROLL
    for (; s.from + (VB_CSR_ADDS - 1) * step < s.to; s.from += VB_CSR_ADDS * step) {
        VB_GPU_UNROLL
        for (uint32_t i = 0; i < VB_CSR_ADDS; i++)
            sum = plus(sum, pads ? terms[padded(true, s.from + i * step)] : (terms + s.from)[i * step]);
    }
    VB_GPU_UNROLL
    for (uint32_t i = 0; i < VB_CSR_ADDS - 1; i++) {
        const element *term = pads ? terms + padded(true, s.from + i * step) : terms + s.from + i * step;
        sum = plus(sum, s.from + i * step < s.to ? *term : from_real(0));
    }
    return sum;
}

VB_FN element add_products(const vb_product_arg *a, const tile_memory *m, stretch s, uint32_t step)
{
    return a->pads ? add_terms(m->products, true, s, step) : add_terms(m->products, false, s, step);
}

/* The entries pass through the caches once, and should not push the vectors out. */
VB_FN int64_t index_once(bool index64, const void *array, uint32_t i)
{
    return index64 ? vb_read_once((const int64_t *)array + i) : vb_read_once((const int32_t *)array + i);
}

VB_FN element value_once(const char *from, bool loose)
{
    if (loose)
        return widen(load(from, true));
    stored value;
    const stored_bits bits = vb_read_once((const stored_bits *)from);
    memcpy(&value, &bits, sizeof value);
    return widen(value);
}

/* In the indices' own width, which the compiler would not find for itself. */
VB_FN bool exceeds(bool index64, uint64_t i, uint64_t j) { return index64 ? i > j : (uint32_t)i > (uint32_t)j; }

/* Hidden from the compiler, which would otherwise add the tile's start to each entry's place anew. */
VB_FN const char *start_of(const void *array, const vb_csr_tile *tile, int64_t bytes)
{
    return (const char *)vb_opaque_address((uintptr_t)array + (uintptr_t)(tile->entry * bytes));
}

/* With no branch, all loads of a kind are under way at once. So a thread past the end repeats the last entry, and a
 * column out of range reads the last of x. */
VB_FN void multiply_entries(bool index64, bool loose, const vb_product_arg *a, const vb_loan *loan,
                            const vb_csr_tile *tile, tile_memory *m, uint32_t lane)
{
    const char *columns = start_of(a->columns, tile, index64 ? 8 : 4);
    const char *values = start_of(a->values, tile, sizeof(stored));
    const uint32_t last_entry = tile->entries - 1U;
    const uint64_t last_column = index64 ? (uint64_t)a->cols - 1 : (uint32_t)a->cols - 1;
    int64_t index[TILE_DEPTH];
    element value[TILE_DEPTH], x[TILE_DEPTH];
    VB_GPU_UNROLL
    for (uint32_t d = 0; d < TILE_DEPTH; d++) {
        const uint32_t entry = lane + d * VB_CSR_THREADS < last_entry ? lane + d * VB_CSR_THREADS : last_entry;
        value[d] = value_once(address(values, entry), loose);
        index[d] = index_once(index64, columns, entry);
    }
    vb_meet_active(~0U); /* or the compiler would hold loads back */
    uint32_t strays = 0;
    VB_GPU_UNROLL
    for (uint32_t d = 0; d < TILE_DEPTH; d++) {
        const uint64_t column = from_base(index64, a, index[d]);
        const bool is_stray = exceeds(index64, column, last_column);
        strays |= (uint32_t)is_stray << d;
        x[d] = x_at(a, loose, is_stray ? last_column : column);
    }
    if (vb_opaque(strays)) {
        vb_raise(&loan->faults[VB_FAULT_CSR_COLUMN]);
        VB_GPU_UNROLL
        for (uint32_t d = 0; d < TILE_DEPTH; d++)
            if (vb_opaque(strays) >> d & 1)
                value[d] = x[d] = from_real(0);
    }
    element *products = m->products + padded(a->pads, lane);
    VB_GPU_UNROLL
    for (uint32_t d = 0; d < TILE_DEPTH; d++)
        products[d * padded(a->pads, VB_CSR_THREADS)] = times(value[d], x[d]);
}

/* Where a row's products lie in the tile. False if its offsets are no longer those of a row there. */
VB_FN bool find_row(bool index64, const vb_product_arg *a, const vb_csr_tile *tile, const int64_t *offsets,
                    stretch *row)
{
    const uint64_t start = (uint64_t)tile->entry, before = (uint64_t)tile->piece * VB_CSR_TILE;
    const uint64_t from = from_base(index64, a, offsets[0]) + before - start;
    const uint64_t to = tile->piece + 1 < tile->pieces ? tile->entries : from_base(index64, a, offsets[1]) - start;
    row->from = (uint32_t)from;
    row->to = (uint32_t)to;
    const bool rises = !exceeds(index64, from, to), ends_inside = !exceeds(index64, to, tile->entries);
    const bool is_inside = rises & ends_inside; /* with no branch */
    return is_inside & (!tile->pieces | (row->to - row->from == tile->entries));
}

VB_FN bool is_long_row(stretch s) { return s.to - s.from > VB_CSR_SHORT_ROW; }

/* True if one of the thread's rows is long. A thread past the last row looks at the first. */
VB_FN bool load_tile(bool index64, const vb_product_arg *a, const vb_loan *loan, const vb_csr_tile *tile,
                     tile_memory *m, own_rows *own, uint32_t lane)
{
    int64_t offsets[ROWS_DEPTH][2];
    VB_GPU_UNROLL
    for (uint32_t d = 0; d < ROWS_DEPTH; d++) {
        const uint32_t row = lane + d * VB_CSR_THREADS < tile->rows ? lane + d * VB_CSR_THREADS : 0;
        offsets[d][0] = index_at(index64, a->offsets, tile->row + row);
        offsets[d][1] = index_at(index64, a->offsets, tile->row + row + 1);
    }
    if (tile->entries && VB_COMPLEX && a->loose)
        multiply_entries(index64, true, a, loan, tile, m, lane);
    else if (tile->entries)
        multiply_entries(index64, false, a, loan, tile, m, lane);
    bool has_long = false, all_found = true;
    VB_GPU_UNROLL
    for (uint32_t d = 0; d < ROWS_DEPTH; d++) {
        const bool is_found = find_row(index64, a, tile, offsets[d], &own->rows[d]);
        if (!is_found || lane + d * VB_CSR_THREADS >= tile->rows)
            own->rows[d].from = own->rows[d].to = 0;
        all_found &= is_found;
        has_long |= is_long_row(own->rows[d]);
    }
    if (!all_found)
        vb_raise(&loan->faults[VB_FAULT_CSR_OFFSETS]);
    return has_long;
}

/* A warp makes each long row a short one, of its lanes' sums. Where the row starts says which warp. */
VB_FN void shorten_long_rows(const vb_product_arg *a, tile_memory *m, own_rows *own, vb_thread t)
{
    VB_EACH_THREAD(t) {
        if (vb_lane(t) < TILE_WARPS)
            m->long_rows[vb_lane(t)].from = m->long_rows[vb_lane(t)].to = 0;
    }
    vb_barrier();
    VB_EACH_THREAD(t) {
        VB_GPU_UNROLL
        for (int d = 0; d < ROWS_DEPTH; d++) {
            stretch *row = &own[vb_own(t)].rows[d];
            if (is_long_row(*row)) {
                m->long_rows[row->from / VB_CSR_SHORT_ROW] = *row;
                row->to = row->from + VB_WARP;
            }
        }
    }
    vb_barrier();
    VB_EACH_THREAD(t) {
        stretch lane = m->long_rows[vb_lane(t) / VB_WARP];
        lane.from += vb_lane(t) % VB_WARP;
        if (lane.to)
            m->products[padded(a->pads, lane.from)] = add_products(a, m, lane, VB_WARP);
    }
    vb_barrier();
}

/* Pieces are the first tiles, so a block's number is its slot. Whichever of a row's blocks ends last adds them. */
VB_FN void add_pieces(const vb_op_info *info, const vb_product_arg *a, const vb_loan *loan, const vb_csr_tile *tile,
                      tile_memory *m, const own_rows *own, vb_thread t)
{
    element *slots = (element *)loan->scratch + (t.block_at.x - tile->piece);
    bool is_last = false;
    VB_EACH_THREAD(t) {
        if (vb_lane(t) == 0) {
            slots[tile->piece] = add_products(a, m, own[vb_own(t)].rows[0], 1);
            is_last = vb_arrives_last(&loan->counters[tile->counter], tile->piece, tile->pieces);
        }
    }
    if (!vb_barrier_any(is_last))
        return;
    VB_EACH_THREAD(t) {
        const stretch lane = {(uint32_t)vb_lane(t), tile->pieces};
        if (vb_lane(t) < VB_WARP)
            m->products[vb_lane(t)] = add_terms(slots, false, lane, VB_WARP);
    }
    vb_barrier();
    VB_EACH_THREAD(t) {
        const scalars k = load_scalars(info, &a->scalars);
        const stretch lanes = {0, VB_WARP};
        if (vb_lane(t) == 0)
            store_row(info, a, &k, tile->row, add_terms(m->products, false, lanes, 1));
    }
}

VB_FN void csr_tiles_kernel(const vb_op_info *info, bool index64, const vb_product_arg *a, const vb_loan *loan,
                            vb_thread t)
{
    VB_SHARED(tile_memory, shared, t);
    VB_OWNED(own_rows, own, t);
    tile_memory *m = (tile_memory *)vb_kept_shared(shared);
    const vb_csr_tile tile = a->tiles[t.block_at.x];
    bool has_long = false;
    VB_EACH_THREAD(t) {
        has_long |= load_tile(index64, a, loan, &tile, m, &own[vb_own(t)], (uint32_t)vb_lane(t));
    }
    if (vb_barrier_any(has_long))
        shorten_long_rows(a, m, own, t);
    if (tile.pieces) {
        add_pieces(info, a, loan, &tile, m, own, t);
        return;
    }
    VB_EACH_THREAD(t) {
        const scalars k = load_scalars(info, &a->scalars);
        VB_GPU_UNROLL
        for (int d = 0; d < ROWS_DEPTH; d++) {
            const int row = vb_lane(t) + d * VB_CSR_THREADS;
            if (row < tile.rows)
                store_row(info, a, &k, tile.row + row, add_products(a, m, own[vb_own(t)].rows[d], 1));
        }
    }
}

#endif
