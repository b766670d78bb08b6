/* Typed entry points of rotg and rotmg. */
#include "core/scalar_call.h"

vecblas_status vecblas_private_rotg(const char *routine, vb_op op, vb_type type, vecblas_handle handle, void *a,
                                    void *b, void *c, void *s)
{
    const bool keeps_b = vb_types[type].parts == 2;
    return vb_run_scalars(
        handle, &(vb_scalar_call){
                    routine,
                    op,
                    type,
                    {{"a", a, VB_ELEMENT}, {"b", b, VB_ELEMENT, keeps_b}, {"c", c, VB_REAL}, {"s", s, VB_ELEMENT}}});
}

vecblas_status vecblas_private_rotmg(const char *routine, vb_op op, vb_type type, vecblas_handle handle, void *d1,
                                     void *d2, void *x1, const void *y1, void *param)
{
    return vb_run_scalars(handle, &(vb_scalar_call){routine,
                                                    op,
                                                    type,
                                                    {{"d1", d1, VB_REAL},
                                                     {"d2", d2, VB_REAL},
                                                     {"x1", x1, VB_REAL},
                                                     {"y1", y1, VB_REAL, true},
                                                     {"param", param, VB_FIVE_REALS}}});
}

vecblas_status vecblas_srotg(vecblas_handle handle, float *a, float *b, float *c, float *s)
{
    return vecblas_private_rotg(__func__, VB_OF(rotg, S), handle, a, b, c, s);
}

vecblas_status vecblas_drotg(vecblas_handle handle, double *a, double *b, double *c, double *s)
{
    return vecblas_private_rotg(__func__, VB_OF(rotg, D), handle, a, b, c, s);
}

vecblas_status vecblas_crotg(vecblas_handle handle, vecblas_complex_float *a, vecblas_complex_float *b, float *c,
                             vecblas_complex_float *s)
{
    return vecblas_private_rotg(__func__, VB_OF(rotg, C), handle, a, b, c, s);
}

vecblas_status vecblas_zrotg(vecblas_handle handle, vecblas_complex_double *a, vecblas_complex_double *b, double *c,
                             vecblas_complex_double *s)
{
    return vecblas_private_rotg(__func__, VB_OF(rotg, Z), handle, a, b, c, s);
}

vecblas_status vecblas_srotmg(vecblas_handle handle, float *d1, float *d2, float *x1, const float *y1, float *param)
{
    return vecblas_private_rotmg(__func__, VB_OF(rotmg, S), handle, d1, d2, x1, y1, param);
}

vecblas_status vecblas_drotmg(vecblas_handle handle, double *d1, double *d2, double *x1, const double *y1,
                              double *param)
{
    return vecblas_private_rotmg(__func__, VB_OF(rotmg, D), handle, d1, d2, x1, y1, param);
}
