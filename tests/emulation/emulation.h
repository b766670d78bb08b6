/* The GPU's own kernels, run on the host block by block and thread by thread. */
#ifndef EMULATION_H
#define EMULATION_H

#include <stdbool.h>
#include <vecblas/vecblas.h>

/* Makes a host handle plan as for a GPU, and run that. `backwards` takes the last block and thread first, which
 * exposes races. */
void emulate_on(vecblas_handle handle, bool backwards);

#endif
