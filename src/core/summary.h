/* With VECBLAS_TRACE=summary, calls are counted, and the counts are printed at exit. */
#ifndef VB_CORE_SUMMARY_H
#define VB_CORE_SUMMARY_H

#include <vecblas/vecblas.h>

typedef enum { VB_TAKEN, VB_PASSED_ON, VB_FAILED } vb_outcome;

/* The cause of any other outcome than the first is this thread's last error. The core counts what it takes, and a
 * drop-in library the rest. */
VECBLAS_API void vecblas_private_count(const char *routine, vb_outcome outcome);

#endif
