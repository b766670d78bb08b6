/* The planner: pure functions from checked arguments to a launch. */
#ifndef VB_PLANNER_H
#define VB_PLANNER_H

#include "call.h"

/* Element 0 of a vector whose lowest address is `data`. */
vb_vector vb_vector_from(vb_operand operand, int64_t n, size_t element_bytes);

/* Plans an element-wise call over the vectors in `used`. False if there is nothing to do. */
bool vb_plan_map(const vb_call *call, unsigned used, int multiprocessors, vb_plan *plan);

/* Turns a plan that has run into the launch that must follow it, if there is one. */
bool vb_plan_next(vb_plan *plan);

/* n may be 0. The device has no say in this plan, so that it has none in the result's bits. */
void vb_plan_reduce(const vb_call *call, unsigned used, int multiprocessors, vb_plan *plan);

/* Chooses the grid for a CSR plan whose other fields are set. */
void vb_plan_csr(int multiprocessors, vb_plan *plan);

/* The texels through which a plan could read one of its vectors. */
typedef struct {
    uintptr_t base;
    int64_t width;
    int32_t texel_bytes, first; /* `first` is the texel of the plan's unit 0 */
} vb_window;

/* Sets a window for each vector that the plan reads, and returns the texture path. Returns the plan's own path
 * if it has no texture form, or a window would be wider than `max_width`. */
vb_path vb_plan_windows(const vb_plan *plan, size_t alignment, int64_t max_width, vb_window windows[2]);

#endif
