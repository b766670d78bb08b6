#include "sparse.h"

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

const char *const sparse_names[SPARSE_KINDS] = {"5-point",    "7-point", "27-point",  "triangles",
                                                "3-unknowns", "random",  "power-law", "arrow"};

/* From 0 to 1, and the same for the same key. */
static double draw(uint64_t key)
{
    key = (key + 1) * 0x9e3779b97f4a7c15;
    key = (key ^ key >> 32) * 0xd6e8feb86659fd93;
    return (double)((key ^ key >> 32) >> 11) * 0x1p-53;
}

/* Pages that stay unused cost nothing. */
static sparse_matrix with_room(int32_t rows, int64_t most_entries)
{
    const sparse_matrix m = {rows, 0, calloc(rows + 1, sizeof(int32_t)), calloc(most_entries, sizeof(int32_t)),
                             calloc(most_entries, sizeof(double))};
    if (most_entries > INT32_MAX || !m.offsets || !m.columns || !m.values) {
        fprintf(stderr, "no room for a matrix of %d rows\n", rows);
        exit(1);
    }
    return m;
}

static void add_entry(sparse_matrix *m, int32_t row, int32_t column, double value)
{
    m->columns[m->nnz] = column;
    m->values[m->nnz++] = value;
    m->offsets[row + 1] = m->nnz;
}

static bool are_neighbours(sparse_kind kind, int32_t point, int32_t side, int dx, int dy, int dz)
{
    if (kind == POINTS_27 || kind == UNKNOWNS_3 || abs(dx) + abs(dy) + abs(dz) <= 1)
        return true;
    const int32_t square = point - (dx < 0) - (dy < 0) * side; /* each has one diagonal or the other */
    return kind == TRIANGLES && (draw(square) < 0.5) == (dx == dy);
}

static void add_grid_row(sparse_matrix *m, sparse_kind kind, int32_t row, int32_t side, int32_t layers, int unknowns)
{
    static const double diagonals[] = {4, 6, 26, 8, 80};
    const int32_t point = row / unknowns, x = point % side, y = point / side % side, z = point / side / side;
    for (int dz = -(z > 0); dz <= (z < layers - 1); dz++) {
        for (int dy = -(y > 0); dy <= (y < side - 1); dy++) {
            for (int dx = -(x > 0); dx <= (x < side - 1); dx++) {
                const int32_t first = (point + (dz * side + dy) * side + dx) * unknowns;
                for (int u = 0; u < unknowns && are_neighbours(kind, point, side, dx, dy, dz); u++)
                    add_entry(m, row, first + u, first + u == row ? diagonals[kind] : -1);
            }
        }
    }
}

static sparse_matrix make_grid(sparse_kind kind, int32_t rows)
{
    static const int64_t longest[] = {5, 7, 27, 9, 81};
    const bool is_plane = kind == POINTS_5 || kind == TRIANGLES;
    const int unknowns = kind == UNKNOWNS_3 ? 3 : 1;
    const int32_t side = (int32_t)lround(is_plane ? sqrt(rows) : cbrt((double)rows / unknowns));
    const int32_t layers = is_plane ? 1 : side;
    rows = side * side * layers * unknowns;
    sparse_matrix m = with_room(rows, rows * longest[kind]);
    for (int32_t row = 0; row < rows; row++)
        add_grid_row(&m, kind, row, side, layers, unknowns);
    return m;
}

static int32_t length_of(sparse_kind kind, int32_t row, int32_t rows)
{
    return (int32_t)fmin(kind == RANDOM_16 ? 16 : 3 * pow(1 - draw(row), -0.8), ceil(rows / 5.0));
}

/* A row has one column in each of equal stretches. */
static sparse_matrix make_random(sparse_kind kind, int32_t rows)
{
    int64_t entries = 0;
    for (int32_t row = 0; row < rows; row++)
        entries += length_of(kind, row, rows);
    sparse_matrix m = with_room(rows, entries + 1);
    for (int32_t row = 0; row < rows; row++) {
        const int64_t length = length_of(kind, row, rows), stretch = rows / length;
        for (int64_t k = 0; k < length; k++) {
            const double u = draw((uint64_t)rows + m.nnz);
            add_entry(&m, row, (int32_t)(k * rows / length + (int64_t)(u * (double)stretch)), u - 0.5);
        }
    }
    return m;
}

static sparse_matrix make_arrow(int32_t rows)
{
    sparse_matrix m = with_room(rows, 3 * (int64_t)rows);
    for (int32_t row = 0; row < rows - 1; row++) {
        add_entry(&m, row, row, 2);
        add_entry(&m, row, rows - 1, draw(row) - 0.5);
    }
    for (int32_t column = 0; column < rows; column++)
        add_entry(&m, rows - 1, column, draw(column) - 0.5);
    return m;
}

sparse_matrix make_sparse(sparse_kind kind, int32_t rows)
{
    if (kind == ARROW)
        return make_arrow(rows);
    return kind == RANDOM_16 || kind == POWER_LAW ? make_random(kind, rows) : make_grid(kind, rows);
}

void free_sparse(sparse_matrix *m)
{
    free(m->offsets);
    free(m->columns);
    free(m->values);
}
