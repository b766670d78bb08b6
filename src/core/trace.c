/* The tracer: a call's line for VECBLAS_TRACE. */
#include "core/job.h"

#include <inttypes.h>
#include <stdarg.h>

/* Arguments that do not fit are cut off. */
typedef struct {
    char text[640];
    size_t length;
} argument_list;

VB_PRINTF(2) static void append(argument_list *list, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    const int added = vsnprintf(list->text + list->length, sizeof list->text - list->length, format, args);
    va_end(args);
    list->length = (size_t)vb_min((int64_t)list->length + added, sizeof list->text - 1);
}

static void append_operand(argument_list *list, const vb_operand *x)
{
    append(list, ", %s=%p", x->name, x->data);
    for (int k = x->dim_count - 1; k >= 0; k--)
        append(list, ":%" PRId64 "x%" PRId64, x->dims[k].extent, vb_stride_along(x, k));
    switch ((vb_spelling)x->spelling) {
    case VB_X_ALONE: break;
    case VB_X_INCX: append(list, ", inc%s=%" PRId64, x->name, x->inc); break;
    case VB_X_INCX_DISTX:
        append(list, ", inc%s=%" PRId64 ", dist%s=%" PRId64, x->name, x->inc, x->name, x->dist);
        break;
    case VB_X_INC_DIST: append(list, ", inc=%" PRId64 ", dist=%" PRId64, x->inc, x->dist); break;
    case VB_X_AND_UNNAMED_STRIDE:
        append(list, ":%" PRId64, x->inc);
        if (x->rows > 1)
            append(list, ":%" PRId64, x->dist);
        break;
    }
}

/* Each comes after a comma. */
static void list_arguments(const vb_job *job, int64_t n, argument_list *list)
{
    const vb_call *call = job->call;
    if (!call->numbers)
        append(list, ", n=%" PRId64, n);
    for (const vb_number *number = call->numbers; number && number->name; number++)
        append(list, number->in_hex ? ", %s=%#" PRIx64 : ", %s=%" PRId64, number->name, number->value);

    bool follows_pointer_mode = false;
    for (const vb_operand *x = call->operands; x && x < call->operands + call->operand_count; x++) {
        if (x->name)
            append_operand(list, x);
        follows_pointer_mode |= x->place == VB_BY_POINTER_MODE;
    }
    if (call->is_batch)
        append(list, ", batch_count=%" PRId64, call->rows);
    if (follows_pointer_mode)
        append(list, ", pointer_mode=%s", job->device_scalars ? "device" : "host");
    if (call->remark)
        append(list, ", %s", call->remark);
}

void vb_trace(const vb_job *job, int64_t n, vecblas_status status)
{
    argument_list list = {""};
    list_arguments(job, n, &list);

    char outcome[600] = "done";
    if (status != VB_OK)
        snprintf(outcome, sizeof outcome, "%s (%s)", vecblas_status_string(status), vecblas_last_error());
    else if (job->launches)
        snprintf(outcome, sizeof outcome, "path=%s grid=%ux%u launches=%d", vb_path_names[job->path], job->grid.x,
                 job->grid.y, job->launches);

    /* Printing straight to an unbuffered stream would take 8 KiB of stack. */
    char line[sizeof list.text + sizeof outcome + 128];
    snprintf(line, sizeof line, "%s(%s) [%s] %s\n", job->call->routine, list.text + strlen(", "), job->backend->name,
             outcome);
    fputs(line, stderr);
}

vecblas_status vb_trace_setting(vecblas_handle handle, const char *routine, const char *name, uintptr_t value)
{
    if (handle->trace) {
        vb_call call = {routine, .numbers = (vb_number[]){{name, (int64_t)value, true}, {NULL}}};
        vb_trace(&(vb_job){handle, handle->backend, &call}, 0, VB_OK);
    }
    return VB_OK;
}
