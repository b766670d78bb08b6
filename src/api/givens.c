/* rotg and rotmg. With their scalars on the host they need no GPU, so they run here and do not wait. */
#include "check.h"
#include "host.h"

enum { MAX_ARGUMENTS = 5 };

typedef struct {
    const char *name;
    const void *data;
    vb_shape shape;
} argument;

static vecblas_status generate(vb_job *job, vb_op op, vb_type type, const argument *arguments)
{
    vb_plan plan = {.op = op, .path = VB_PATH_scalar, .type = type, .threads = 1, .grid = {1, 1}};
    vb_region regions[MAX_ARGUMENTS];
    for (int i = 0; i < MAX_ARGUMENTS && arguments[i].name; i++) {
        VB_TRY(vb_check_scalars(job, arguments[i].name, arguments[i].data, arguments[i].shape, type, 1, &regions[i]));
        for (int before = 0; before < i; before++)
            VB_TRY(vb_check_apart(job, &regions[before], &regions[i]));
        plan.givens[i] = (void *)arguments[i].data;
    }
    if (job->device_scalars)
        return vb_launch(job, &plan);
    vb_host_run(&plan, false);
    return VB_OK;
}

static vecblas_status rotg(const char *routine, vb_type type, vecblas_handle handle, void *a, void *b, void *c, void *s)
{
    const argument arguments[MAX_ARGUMENTS] = {
        {"a", a, VB_ELEMENT}, {"b", b, VB_ELEMENT}, {"c", c, VB_REAL}, {"s", s, VB_ELEMENT}};
    vb_job job;
    VB_TRY(vb_begin(handle, routine, &job));
    return VB_END(&job, generate(&job, VB_OP_rotg, type, arguments), "a=%p, b=%p, c=%p, s=%p", a, b, c, s);
}

static vecblas_status rotmg(const char *routine, vb_type type, vecblas_handle handle, void *d1, void *d2, void *x1,
                            const void *y1, void *param)
{
    const argument arguments[MAX_ARGUMENTS] = {{"d1", d1, VB_REAL},
                                               {"d2", d2, VB_REAL},
                                               {"x1", x1, VB_REAL},
                                               {"y1", y1, VB_REAL},
                                               {"param", param, VB_ROTM_PARAM}};
    vb_job job;
    VB_TRY(vb_begin(handle, routine, &job));
    return VB_END(&job, generate(&job, VB_OP_rotmg, type, arguments), "d1=%p, d2=%p, x1=%p, y1=%p, param=%p", d1, d2,
                  x1, y1, param);
}

vecblas_status vecblas_srotg(vecblas_handle handle, float *a, float *b, float *c, float *s)
{
    return rotg(__func__, VB_S, handle, a, b, c, s);
}

vecblas_status vecblas_drotg(vecblas_handle handle, double *a, double *b, double *c, double *s)
{
    return rotg(__func__, VB_D, handle, a, b, c, s);
}

vecblas_status vecblas_crotg(vecblas_handle handle, vecblas_complex_float *a, vecblas_complex_float *b, float *c,
                             vecblas_complex_float *s)
{
    return rotg(__func__, VB_C, handle, a, b, c, s);
}

vecblas_status vecblas_zrotg(vecblas_handle handle, vecblas_complex_double *a, vecblas_complex_double *b, double *c,
                             vecblas_complex_double *s)
{
    return rotg(__func__, VB_Z, handle, a, b, c, s);
}

vecblas_status vecblas_srotmg(vecblas_handle handle, float *d1, float *d2, float *x1, const float *y1, float *param)
{
    return rotmg(__func__, VB_S, handle, d1, d2, x1, y1, param);
}

vecblas_status vecblas_drotmg(vecblas_handle handle, double *d1, double *d2, double *x1, const double *y1,
                              double *param)
{
    return rotmg(__func__, VB_D, handle, d1, d2, x1, y1, param);
}
