/* Plans over a CSR matrix. */
#include "core/layout.h"

enum { TILE = VB_CSR_DEPTH * VB_BLOCK };

static int64_t resident_blocks(const vb_device *device) { return (int64_t)device->multiprocessors * VB_BLOCKS_PER_SM; }

void vb_plan_csr_entries(vb_op op, vb_type type, bool index64, const vb_csr_arg *arg, const vb_device *device,
                         vb_plan *p)
{
    const int64_t tiles = vb_ceil_div(arg->nnz, TILE),
                  run = vb_min(vb_ceil_div(tiles, 2 * resident_blocks(device)), VB_CSR_RUN);
    const int64_t for_offsets = vb_min(vb_ceil_div(arg->rows, TILE), resident_blocks(device));
    vb_start_plan(p, op, type, index64 ? VB_PATH_csr64 : VB_PATH_csr32, vb_max(vb_ceil_div(tiles, run), for_offsets),
                  VB_BLOCK);
    p->faults = true;
    p->arg.csr = *arg;
    p->arg.csr.run = (int32_t)run;

    const uintptr_t vectors = arg->real_factors ? 0 : (uintptr_t)arg->by_row.first | (uintptr_t)arg->by_column.first;
    p->arg.csr.loose = ((uintptr_t)arg->values | vectors) % vb_element_bytes(type) != 0;
}

void vb_plan_csr_validation(bool index64, const vb_csr_arg *arg, int64_t *result, const vb_device *device, vb_plan *p)
{
    const int64_t blocks = vb_min(vb_ceil_div(arg->rows + 1 + arg->nnz, VB_BLOCK), resident_blocks(device));
    vb_start_plan(p, VB_OF(csr_validate, S), index64 ? VB_PATH_csr64 : VB_PATH_csr32, blocks, VB_BLOCK);
    p->counters = VB_CSR_VALIDATE_COUNTERS;
    p->to_host = true;
    p->result = result;
    p->result_bytes = sizeof *result;
    p->arg.csr = *arg;
}
