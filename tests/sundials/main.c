#include "common.h"

vecblas_handle handle;
SUNContext context;
char last_message[512];

static void keep_message(int line, const char *function, const char *file, const char *message, SUNErrCode error,
                         void *data, SUNContext from)
{
    snprintf(last_message, sizeof last_message, "%s: %s", function, message);
}

int main(void)
{
    if (vecblas_create(&handle, VECBLAS_BACKEND_AUTO) || SUNContext_Create(SUN_COMM_NULL, &context) ||
        SUNContext_ClearErrHandlers(context) || SUNContext_PushErrHandler(context, keep_message, NULL))
        return 1;
    const int failed = test_vector() + test_operations() + test_solvers();
    return SUNContext_Free(&context) || vecblas_destroy(handle) || failed;
}
