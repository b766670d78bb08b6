/* Failures: each sets this thread's message and returns its status. */
#ifndef VB_ERROR_H
#define VB_ERROR_H

#include <stdbool.h>
#include <vecblas/vecblas.h>

#define VB_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

enum { VB_MESSAGE_BYTES = 512 };

/* The message becomes "routine: cause". */
void vb_set_error(const char *routine, const char *format, ...) VB_PRINTF(2) __attribute__((cold));

#define VB_FAIL(status, routine, ...) (vb_set_error(routine, __VA_ARGS__), VECBLAS_STATUS_##status)
#define VB_REFUSE(routine, ...) VB_FAIL(INVALID_VALUE, routine, __VA_ARGS__)

/* VB_FAIL, for the sibling libraries. The Fortran module puts it in users' programs, so it may never change. */
VECBLAS_API vecblas_status vecblas_private_fail(vecblas_status status, const char *routine, const char *cause);

/* Adds a hint to the last failure's message. */
vecblas_status vb_hint(vecblas_status status, const char *hint) __attribute__((cold));

/* Marks the last failure as one that only VECBLAS_CHECK makes. */
vecblas_status vb_blame_check(vecblas_status status);
VECBLAS_API bool vecblas_private_check_refused(void);

#define VB_TRY(call) \
    do { \
        vecblas_status tried_ = (call); \
        if (tried_ != VECBLAS_STATUS_SUCCESS) \
            return tried_; \
    } while (0)

#define VB_OK VECBLAS_STATUS_SUCCESS

static inline vecblas_status vb_need(const char *routine, const char *name, const void *pointer)
{
    return pointer ? VB_OK : VB_REFUSE(routine, "%s is NULL", name);
}

/* Every public enum counts up from 0. */
static inline vecblas_status vb_check_enum(const char *routine, const char *name, int value, int last)
{
    return value >= 0 && value <= last ? VB_OK : VB_REFUSE(routine, "%s = %d is not from 0 to %d", name, value, last);
}

static inline bool vb_is_integer_type(int type) { return type >= VECBLAS_TYPE_BOOL && type <= VECBLAS_TYPE_INT64; }

static inline vecblas_status vb_check_type(const char *routine, const char *name, int type, vecblas_type last)
{
    if (vb_is_integer_type(type))
        return VB_REFUSE(routine, "%s = %d is bool or an integer, which only a formula takes", name, type);
    return vb_check_enum(routine, name, type, (int)last);
}

#endif
