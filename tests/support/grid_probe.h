/* What the grid helpers tell one thread, written to the record that they number it by. */
#ifndef GRID_PROBE_H
#define GRID_PROBE_H

#include "grid.h"

enum { IN_BLOCK, ALONG_X, ALONG_Y, OF_GRID, OF_X, OF_Y, OF_BLOCK, FIELDS };

VB_FN void record_thread(vb_thread t, int64_t *records)
{
    int64_t *record = records + vb_thread_in_grid(t) * FIELDS;
    record[IN_BLOCK] = vb_thread_in_block(t);
    record[ALONG_X] = vb_thread_along_x(t);
    record[ALONG_Y] = vb_thread_along_y(t);
    record[OF_GRID] = vb_threads_in_grid(t);
    record[OF_X] = vb_threads_along_x(t);
    record[OF_Y] = vb_threads_along_y(t);
    record[OF_BLOCK] = vb_threads_in_block(t);
}

#endif
