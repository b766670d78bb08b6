/* The heat equation in a cube whose faces stay at fixed temperatures, stepped until it is steady. One formula reads the
 * inside of the grid and its six shifted views, and gives the next step and the residual. The argument is the side. */
#include "example.h"

#include <math.h>

static const char *const text = "double next[], u[], west[], east[], north[], south[], up[], down[], residual;"
                                "laplacian = west + east + north + south + up + down - 6 * u;"
                                "next = u + laplacian / 6;"
                                "residual = nrm2(laplacian);";

static double step(vecblas_handle handle, vecblas_formula formula, int64_t side, const double *grid, double *next)
{
    const int64_t plane = side * side, shape[] = {side - 2, side - 2, side - 2}, inside = plane + side + 1;
    const double *u = grid + inside;
    double residual;
    const vecblas_operand operands[] = {
        VECBLAS_VECTOR(next + inside, 1), VECBLAS_VECTOR(u, 1),         VECBLAS_VECTOR(u - 1, 1),
        VECBLAS_VECTOR(u + 1, 1),         VECBLAS_VECTOR(u - side, 1),  VECBLAS_VECTOR(u + side, 1),
        VECBLAS_VECTOR(u - plane, 1),     VECBLAS_VECTOR(u + plane, 1), VECBLAS_HOST_SCALAR(&residual)};
    int64_t strides[9 * 3];
    for (int i = 0; i < 9 * 3; i++)
        strides[i] = (int64_t[]){plane, side, 1}[i % 3];
    check(vecblas_formula_apply_nd(handle, formula, 3, 0, shape, 9, operands, strides));
    return residual;
}

int main(int argc, char **argv)
{
    const int64_t side = argc > 1 ? strtol(argv[1], NULL, 10) : 17,
                  n = side > 2 && side < 2000 ? side * side * side : 0;
    double *host = n ? calloc((size_t)n, sizeof *host) : NULL;
    if (!host) {
        fprintf(stderr, "The side must be from 3 to 1999, and fit in memory.\n");
        return 2;
    }
    for (int64_t i = 0; i < side * side; i++)
        host[i] = 600; /* the top face */

    vecblas_handle handle;
    check(vecblas_create(&handle, VECBLAS_BACKEND_AUTO));
    vecblas_formula formula = compile(text);
    double *grids[] = {upload(handle, n, host), upload(handle, n, host)}, residual = INFINITY;
    int steps = 0;
    for (; residual > 1e-3 && steps < 1000000; steps++)
        residual = step(handle, formula, side, grids[steps % 2], grids[1 - steps % 2]);

    /* By symmetry, the very centre has the mean of the six faces. */
    const double centre = read_scalar(handle, grids[steps % 2] + side / 2 * (side * side + side + 1));
    printf("%d steps, a residual of %.2e, and %.4f at the centre\n", steps, residual, centre);
    check(vecblas_formula_destroy(formula) || vecblas_free(handle, grids[0]) || vecblas_free(handle, grids[1]) ||
          vecblas_destroy(handle));
    free(host);
    return side % 2 == 0 || fabs(centre - 100) < 0.01 ? 0 : 1;
}
