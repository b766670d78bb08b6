#include "core/error.h"

#include <stdarg.h>
#include <string.h>

static _Thread_local char message[VB_MESSAGE_BYTES];
static _Thread_local bool check_refused;

void vb_set_error(const char *routine, const char *format, ...)
{
    char cause[sizeof message - 64]; /* apart, because an argument may be the last message */
    va_list args;
    va_start(args, format);
    vsnprintf(cause, sizeof cause, format, args);
    va_end(args);
    snprintf(message, sizeof message, "%s: %s", routine, cause);
    check_refused = false;
}

vecblas_status vb_blame_check(vecblas_status status)
{
    check_refused = true;
    return status;
}

bool vecblas_private_check_refused(void) { return check_refused; }

vecblas_status vecblas_private_fail(vecblas_status status, const char *routine, const char *cause)
{
    vb_set_error(routine, "%s", cause);
    return status;
}

vecblas_status vb_hint(vecblas_status status, const char *hint)
{
    const size_t length = strlen(message);
    snprintf(message + length, sizeof message - length, " (%s)", hint);
    return status;
}

const char *vecblas_last_error(void) { return message; }

const char *vecblas_status_string(vecblas_status status)
{
    switch (status) {
    case VECBLAS_STATUS_SUCCESS: return "success";
    case VECBLAS_STATUS_NOT_INITIALIZED: return "not initialized";
    case VECBLAS_STATUS_ALLOC_FAILED: return "allocation failed";
    case VECBLAS_STATUS_INVALID_VALUE: return "invalid value";
    case VECBLAS_STATUS_ARCH_MISMATCH: return "architecture mismatch";
    case VECBLAS_STATUS_MAPPING_ERROR: return "mapping error";
    case VECBLAS_STATUS_EXECUTION_FAILED: return "execution failed";
    case VECBLAS_STATUS_INTERNAL_ERROR: return "internal error";
    case VECBLAS_STATUS_NOT_SUPPORTED: return "not supported";
    }
    return "unknown status";
}
