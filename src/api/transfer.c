/* Entry points of the transfers. */
#include "memory/transfer.h"

/* The shapes of argument list. Both directions have the source first. */
#define OF_VECTOR(name, how) \
    vecblas_status name(vecblas_handle handle, int64_t n, size_t elem_size, const void *from, int64_t inc_from, \
                        void *to, int64_t inc_to) \
    { \
        vb_operand operands[] = {{from, .dist = inc_from}, {to, .dist = inc_to}}; \
        return vb_transfer(handle, &(vb_call){#name, .n = 1, n, operands}, elem_size, how); \
    }

#define OF_MATRIX(name, how) \
    vecblas_status name(vecblas_handle handle, int64_t rows, int64_t cols, size_t elem_size, const void *from, \
                        int64_t ld_from, void *to, int64_t ld_to) \
    { \
        vb_operand operands[] = {{from, .dist = ld_from}, {to, .dist = ld_to}}; \
        return vb_transfer(handle, &(vb_call){#name, .n = rows, cols, operands}, elem_size, VB_OF_MATRIX | (how)); \
    }

OF_VECTOR(vecblas_set_vector, VB_TO_DEVICE | VB_WAITS)
OF_VECTOR(vecblas_get_vector, VB_TO_HOST | VB_WAITS)
OF_VECTOR(vecblas_set_vector_async, VB_TO_DEVICE)
OF_VECTOR(vecblas_get_vector_async, VB_TO_HOST)

OF_MATRIX(vecblas_set_matrix, VB_TO_DEVICE | VB_WAITS)
OF_MATRIX(vecblas_get_matrix, VB_TO_HOST | VB_WAITS)
OF_MATRIX(vecblas_set_matrix_async, VB_TO_DEVICE)
OF_MATRIX(vecblas_get_matrix_async, VB_TO_HOST)
