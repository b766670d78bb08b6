/* check FOLDER [--write]: the kernels that the generator writes for a few formulas are those in the folder, so that a
 * change to it shows in a diff. */
#include "formula/generate/generate.h"

#include <stdlib.h>

#define CG \
    "double x[], r[], p[], q[], rr; pq = dot(p, q); a = pq > 0 ? rr / pq : 0; r -= a * q; next = dot(r, r);" \
    "turned = r + (rr > 0 ? next / rr : 0) * p; x += a * p; p = turned; rr = next;"

static const struct {
    const char *name, *source;
    vb_variant variant;
} cases[] = {
    {"axpy", "float x[], y[], a; y += a * x;", {VB_FORM_PASSES}},
    {"cg_long", CG, {VB_FORM_PASSES}},
    {"cg_short", CG, {VB_FORM_SHORT}},
    {"softmax_batch", "half x[]; float y[]; y = exp(x - maxval(x)); y /= sum(y);", {VB_FORM_TEAMS}},
    {"axpy_flat", "complex float x[], y[]; float a; y += a * x; a *= 2;", {VB_FORM_FLAT, .addressing = VB_IN_VIEW}},
    {"masked",
     "float x[], y[]; bool m[]; int64 k, at; d = m ? x : 0; k = count(m); at = argmax(d); y = d / sum(d);",
     {VB_FORM_PASSES}},
    {"norm_across_ranks", "complex double z[]; double norm; norm = nrm2(z);", {VB_FORM_RANKS, .exact = true}},
    {"stencil_view",
     "double y[], left[], right[], change; y = left + right; change = nrm2(y);",
     {VB_FORM_PASSES, .addressing = VB_IN_VIEW}},
};

static bool holds(FILE *file, const char *text)
{
    while (*text && fgetc(file) == *text)
        text++;
    return !*text && fgetc(file) == EOF;
}

int main(int argc, char **argv)
{
    const bool writes = argc > 2;
    int failures = 0;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        vecblas_formula f;
        char path[4096];
        snprintf(path, sizeof path, "%s/%s.txt", argv[1], cases[i].name);
        if (vecblas_formula_create(&f, cases[i].source))
            abort();
        char *text = vb_generate(f, cases[i].variant);
        FILE *file = fopen(path, writes ? "w" : "r");
        if (!file || (writes ? fputs(text, file) < 0 : !holds(file, text))) {
            fprintf(stderr, "%s differs. To accept the change: %s %s --write\n", path, argv[0], argv[1]);
            failures++;
        }
        failures += file && fclose(file);
        free(text);
        vecblas_formula_destroy(f);
    }
    return failures;
}
