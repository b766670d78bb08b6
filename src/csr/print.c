/* Writing a CSR matrix in Matrix Market coordinate format. */
#include "csr/csr.h"

#include <errno.h>
#include <fenv.h>
#include <float.h>
#include <inttypes.h>
#include <locale.h>
#include <stdlib.h>

/* The arrays come to the host this many items at a time, so a matrix of any size needs little memory. */
enum { CHUNK = 1 << 14 };

typedef struct {
    int64_t row_ends[CHUNK], columns[CHUNK];
    union {
        float s[2 * CHUNK];
        double d[2 * CHUNK];
    } values;
} chunk;

static vecblas_status fetch_entries(vb_job *job, const vecblas_csr *a, int64_t first, chunk *c)
{
    const size_t size = vb_element_bytes((vb_type)a->type);
    const int64_t count = vb_min(a->nnz - first, CHUNK);
    const char *values = (const char *)a->values + first * (int64_t)size;
    VB_TRY(vb_csr_fetch(job, a->col_indices, first, count, c->columns));
    return vb_copy_now(job, &c->values, values, (size_t)count * size);
}

/* A float gets a double's digits too, so that it is exact for readers that parse doubles. */
static void print_value(FILE *file, vb_type type, const chunk *c, int64_t i)
{
    const int components = (int)vb_types[type].components;
    for (int64_t at = i * components; at < (i + 1) * components; at++)
        fprintf(file, " %.*g", DBL_DECIMAL_DIG, vb_real_bytes(type) == 4 ? (double)c->values.s[at] : c->values.d[at]);
    fputc('\n', file);
}

static vecblas_status print_entries(vb_job *job, const vecblas_csr *a, FILE *file, chunk *c)
{
    const vb_type type = (vb_type)a->type;
    const int64_t base = a->index_base;
    fprintf(file, "%%%%MatrixMarket matrix coordinate %s general\n%" PRId64 " %" PRId64 " %" PRId64 "\n",
            vb_types[type].components == 2 ? "complex" : "real", a->rows, a->cols, a->nnz);
    for (int64_t row = 0, entry = 0; entry < a->nnz && !ferror(file); row++) {
        if (row % CHUNK == 0)
            VB_TRY(vb_csr_fetch(job, a->row_offsets, row + 1, vb_min(a->rows - row, CHUNK), c->row_ends));
        for (; entry + base < c->row_ends[row % CHUNK]; entry++) {
            if (entry % CHUNK == 0)
                VB_TRY(fetch_entries(job, a, entry, c));
            fprintf(file, "%" PRId64 " %" PRId64, row + 1, c->columns[entry % CHUNK] - base + 1);
            print_value(file, type, c, entry % CHUNK);
        }
    }
    if (fflush(file) != 0 || ferror(file))
        return VB_FAIL(EXECUTION_FAILED, job->routine, "cannot write to file: %s", strerror(errno));
    return VB_OK;
}

static vecblas_status print(vb_job *job)
{
    const vb_csr_details *details = job->call->details;
    int64_t row, entry;
    VB_TRY(vb_need(job->routine, "file", details->file));
    VB_TRY(vb_check_csr(job));
    VB_TRY(vb_csr_validate(job, &row, &entry));

    /* The caller's locale may have a decimal comma, and the caller's arithmetic may flush subnormals. */
    chunk *c = calloc(1, sizeof *c);
    locale_t plain = c ? newlocale(LC_ALL_MASK, "C", (locale_t)0) : (locale_t)0;
    if (!plain) {
        free(c);
        return VB_FAIL(ALLOC_FAILED, job->routine, "no host memory for a buffer");
    }
    const locale_t callers_locale = uselocale(plain);
    fenv_t callers_arithmetic;
    fegetenv(&callers_arithmetic);
    fesetenv(FE_DFL_ENV);
    vecblas_status status = print_entries(job, details->a, details->file, c);
    fesetenv(&callers_arithmetic);
    uselocale(callers_locale);
    freelocale(plain);
    free(c);
    return status;
}

vecblas_status vecblas_csr_print(vecblas_handle handle, const vecblas_csr *a, FILE *file)
{
    const vb_operand none = {NULL};
    return vb_run_csr(handle, __func__, &(vb_csr_details){a, .file = file}, none, none, print);
}
