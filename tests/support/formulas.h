/* Random formulas, each with its right outputs; and shorthands for tests of formulas. */
#ifndef FORMULAS_H
#define FORMULAS_H

#include "fixture.h"
#include "reals.h"

enum { MOST_ARGUMENTS = 14, FORMULA_TEXT = 12288 };

typedef struct {
    real_format format;
    bool is_vector, is_complex, is_host, is_assigned;
    int same_as;   /* for an input: the argument whose memory it is; else its own number */
    double *first; /* its elements before the run. The imaginary parts start at n + 1 */
    double *last;  /* and after */
} formula_argument;

typedef struct {
    char text[FORMULA_TEXT];
    int64_t n;
    int count, passes;
    formula_argument arguments[MOST_ARGUMENTS];
} formula_case;

/* It lasts to the end of the test. One that leans narrow has many truth values, masks and 16-bit arguments, and reduces
 * what it stores: CUDA's assembler has gone wrong where those meet. */
void make_formula_case(uint64_t *seed, int64_t n, bool leans_narrow, formula_case *c);

static inline vecblas_formula compiled(const char *source)
{
    vecblas_formula formula = NULL;
    ok(vecblas_formula_create(&formula, source));
    return formula;
}

static inline vecblas_status run_text(vecblas_handle on, const char *source, int64_t n, int count,
                                      const vecblas_arg *args)
{
    vecblas_formula formula = compiled(source);
    const vecblas_status status = vecblas_formula_run(on, formula, n, count, args);
    vecblas_formula_destroy(formula);
    return status;
}

static inline vecblas_status apply_text(const char *source, int64_t n, int64_t batch_count, int count,
                                        const vecblas_operand *operands)
{
    vecblas_formula formula = compiled(source);
    const vecblas_status status = vecblas_formula_apply(handle, formula, n, batch_count, count, operands);
    vecblas_formula_destroy(formula);
    return status;
}

#define ARGS(...) COUNT_OF(((vecblas_arg[]){__VA_ARGS__})), ((vecblas_arg[]){__VA_ARGS__})
#define RUN(source, n, ...) run_text(handle, source, n, ARGS(__VA_ARGS__))

/* Adds to the text in an array. */
#define APPEND(text, ...) snprintf((text) + strlen(text), sizeof(text) - strlen(text), __VA_ARGS__)

#endif
