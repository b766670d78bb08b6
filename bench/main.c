/* vecblas-bench: turns flags into a list of cases, and runs them. */
#include "bench.h"

#include <fnmatch.h>
#include <getopt.h>

static const char usage[] =
    "usage: vecblas-bench [--suite NAME | case flags] [--csv FILE] [--quiet] [--count]\n"
    "\n"
    "Verifies each case, then times vecblas beside cuBLAS, or without a GPU beside OpenBLAS and a plain loop.\n"
    "\n"
    "  --suite NAME    quick (the default), goals, sweep, brief, formulas, views, sparse, half, lists, exact, host or\n"
    "                  smoke\n"
    "  --csv FILE      also write the table there\n"
    "  --quiet         show progress instead of the table\n"
    "  --count         only count the combinations\n"
    "\n"
    "Case flags take lists with commas. Every combination that makes sense is run.\n"
    "\n"
    "  --routine       names or patterns (sswap, '?dot'); all; blas, for those that cuBLAS has; dselect;\n"
    "                  csr_scale_even, _huge or _empty; cg_step; cg_fused; cg_formula;\n"
    "                  beside cuSPARSE, with --n rows: dcsr_multiply_ or scsr_multiply_ with 5-point, 7-point,\n"
    "                  27-point, triangles, 3-unknowns, random, power-law or arrow; dcsr_cg_ or scsr_cg_ with one\n"
    "                  of the first three; dcsr_prepare_ with 5-point, 27-point or power-law;\n"
    "                  drotg; drotmg; memcpy; memset; cub_sum;\n"
    "                  dformula_ or sformula_ with axpy, two_axpys, clamp, adam, horner, gradient, gradient_dots,\n"
    "                  steps60, steps200, sum60, sum200, logistic, black_scholes, masked, cg, bicgstab, or a\n"
    "                  function such as exp\n"
    "                  (on a GPU, with --scalars device); cformula_cocg; zformula_cocg; dformula_create;\n"
    "                  with --batch, dformula_ or sformula_ with axpy, standardise or softmax, and then _rows or\n"
    "                  _side (side by side); dformula_odes, with --n 32 (on a GPU, with --timing graph);\n"
    "                  sformula_adam_tensors, where --n is the largest (on a GPU, with --scalars device);\n"
    "                  sview_gray_scott, dview_heat or dview_heat_residual, where --n is the grid's side;\n"
    "                  with --batch and --gap, sblock_ or dblock_ with copy, axpy or nrm2;\n"
    "                  convert_ with two of s, d, h and b, such as convert_sh;\n"
    "                  on a GPU, ?mdot_ or ?maxpy_ with cols, rows or list; ?laswp_cols; ?laswp_rows; ?gather;\n"
    "                  ?scatter; saxpy_each; daxpy_each; dgmres;\n"
    "                  sexact_ or dexact_ with dot, sum, asum or nrm2\n"
    "  --formula TEXT  instead, a formula of your own, which is only timed. X is for its first vector\n"
    "  --type          s, d, c, z, h, b: only routines of these types (default for patterns: s,d,c,z)\n"
    "  --n             elements (1000, 2^20), or the longest vector's extent (64KiB, 1GiB, 0.5L2)\n"
    "  --inc           X or X:Y, the strides (default 1)\n"
    "  --offset        X or X:Y, elements from an aligned address (default 0)\n"
    "  --batch         members of a strided batch or a list, or runs of dselect; or the size that they fill (1GiB)\n"
    "  --gap           elements between them (default 0)\n"
    "  --spread        for an exact sum, the binades that the data is drawn from (default 0)\n"
    "  --scalars       host (default), device\n"
    "  --timing        warm (default: the same vectors again), cold (others each time), graph (replayed)\n"
    "  --mode          of formulas on a GPU: auto (default), interpreted, compiled\n"
    "  --threads       of the host back end and of OpenBLAS (default 1)\n"
    "  --textures      time texture fetches too\n";

enum {
    ROUTINE,
    N,
    INC,
    OFFSET,
    BATCH,
    GAP,
    THREADS,
    SPREAD,
    SCALARS,
    MODE,
    TIMING,
    TYPE,
    LISTS,
    TEXTURES = LISTS,
    FORMULA,
    SUITE,
    CSV,
    QUIET,
    COUNT,
    HELP
};
enum { MAX_ITEMS = 64 };

static const struct option flags[] = {
    {"routine", 1, NULL, ROUTINE},   {"n", 1, NULL, N},
    {"inc", 1, NULL, INC},           {"offset", 1, NULL, OFFSET},
    {"batch", 1, NULL, BATCH},       {"gap", 1, NULL, GAP},
    {"scalars", 1, NULL, SCALARS},   {"mode", 1, NULL, MODE},
    {"timing", 1, NULL, TIMING},     {"type", 1, NULL, TYPE},
    {"textures", 0, NULL, TEXTURES}, {"suite", 1, NULL, SUITE},
    {"csv", 1, NULL, CSV},           {"quiet", 0, NULL, QUIET},
    {"count", 0, NULL, COUNT},       {"help", 0, NULL, HELP},
    {"formula", 1, NULL, FORMULA},   {"threads", 1, NULL, THREADS},
    {"spread", 1, NULL, SPREAD},     {NULL},
};

/* clang-format off */
#define REALS(name, run) {"s" name, 's', run}, {"d" name, 'd', run}
#define COMPLEXES(name, run) {"c" name, 'c', run}, {"z" name, 'z', run}
#define ALL_TYPES(name, run) REALS(name, run), COMPLEXES(name, run)
/* clang-format on */

static const struct {
    const char *name;
    char type;
    bool (*run)(const bench_case *c, outcome *out);
} others[] = {
    {"dselect", 'd', run_select},
    {"csr_scale_even", 'd', run_csr_scale},
    {"csr_scale_huge", 'd', run_csr_scale},
    {"csr_scale_empty", 'd', run_csr_scale},
    REALS("csr_multiply_5-point", run_sparse),
    REALS("csr_multiply_7-point", run_sparse),
    REALS("csr_multiply_27-point", run_sparse),
    REALS("csr_multiply_triangles", run_sparse),
    REALS("csr_multiply_3-unknowns", run_sparse),
    REALS("csr_multiply_random", run_sparse),
    REALS("csr_multiply_power-law", run_sparse),
    REALS("csr_multiply_arrow", run_sparse),
    REALS("csr_cg_5-point", run_sparse),
    REALS("csr_cg_7-point", run_sparse),
    REALS("csr_cg_27-point", run_sparse),
    {"dcsr_prepare_5-point", 'd', run_sparse},
    {"dcsr_prepare_27-point", 'd', run_sparse},
    {"dcsr_prepare_power-law", 'd', run_sparse},
    {"cg_step", 'd', run_cg_step},
    {"cg_fused", 'd', run_cg_step},
    {"cg_formula", 'd', run_cg_formula},
    {"drotg", 'd', run_rotg},
    {"drotmg", 'd', run_rotg},
    {"memcpy", 's', run_ceiling},
    {"memset", 's', run_ceiling},
    {"cub_sum", 's', run_ceiling},
    REALS("formula_axpy", run_formula_step),
    REALS("formula_two_axpys", run_formula_step),
    REALS("formula_clamp", run_formula_step),
    REALS("formula_adam", run_formula_step),
    REALS("formula_horner", run_formula_step),
    REALS("formula_steps60", run_formula_step),
    REALS("formula_steps200", run_formula_step),
    REALS("formula_sum60", run_formula_step),
    REALS("formula_sum200", run_formula_step),
    REALS("formula_exp", run_formula_step),
    REALS("formula_expm1", run_formula_step),
    REALS("formula_log", run_formula_step),
    REALS("formula_log1p", run_formula_step),
    REALS("formula_pow", run_formula_step),
    REALS("formula_sin", run_formula_step),
    REALS("formula_cos", run_formula_step),
    REALS("formula_tanh", run_formula_step),
    REALS("formula_atan2", run_formula_step),
    REALS("formula_hypot", run_formula_step),
    REALS("formula_trunc", run_formula_step),
    REALS("formula_fmod", run_formula_step),
    REALS("formula_log2", run_formula_step),
    REALS("formula_log10", run_formula_step),
    REALS("formula_tan", run_formula_step),
    REALS("formula_asin", run_formula_step),
    REALS("formula_acos", run_formula_step),
    REALS("formula_atan", run_formula_step),
    REALS("formula_sinh", run_formula_step),
    REALS("formula_cosh", run_formula_step),
    REALS("formula_erf", run_formula_step),
    REALS("formula_erfc", run_formula_step),
    REALS("formula_logistic", run_formula_step),
    REALS("formula_black_scholes", run_formula_step),
    REALS("formula_gradient", run_formula_step),
    REALS("formula_gradient_dots", run_formula_step),
    REALS("formula_cg", run_formula_step),
    REALS("formula_bicgstab", run_formula_step),
    COMPLEXES("formula_cocg", run_formula_step),
    REALS("formula_axpy_rows", run_formula_batch),
    REALS("formula_axpy_side", run_formula_batch),
    REALS("formula_standardise_rows", run_formula_batch),
    REALS("formula_standardise_side", run_formula_batch),
    REALS("formula_softmax_rows", run_formula_batch),
    REALS("formula_softmax_side", run_formula_batch),
    {"sformula_masked", 's', run_masked},
    {"dformula_odes", 'd', run_odes},
    {"sview_gray_scott", 's', run_stencil},
    {"dview_heat", 'd', run_stencil},
    {"dview_heat_residual", 'd', run_stencil},
    REALS("block_copy", run_block),
    REALS("block_axpy", run_block),
    REALS("block_nrm2", run_block),
    {"sformula_adam_tensors", 's', run_adam_tensors},
    {"convert_sd", 'd', run_conversion},
    {"convert_sh", 's', run_conversion},
    {"convert_sb", 's', run_conversion},
    {"convert_ds", 'd', run_conversion},
    {"convert_dh", 'd', run_conversion},
    {"convert_db", 'd', run_conversion},
    {"convert_hs", 's', run_conversion},
    {"convert_hd", 'd', run_conversion},
    {"convert_hb", 'h', run_conversion},
    {"convert_bs", 's', run_conversion},
    {"convert_bd", 'd', run_conversion},
    {"convert_bh", 'h', run_conversion},
    ALL_TYPES("mdot_cols", run_on_lists),
    ALL_TYPES("mdot_rows", run_on_lists),
    ALL_TYPES("mdot_list", run_on_lists),
    ALL_TYPES("maxpy_cols", run_on_lists),
    ALL_TYPES("maxpy_rows", run_on_lists),
    ALL_TYPES("maxpy_list", run_on_lists),
    ALL_TYPES("laswp_cols", run_on_lists),
    ALL_TYPES("laswp_rows", run_on_lists),
    ALL_TYPES("gather", run_on_lists),
    ALL_TYPES("scatter", run_on_lists),
    REALS("axpy_each", run_on_lists),
    {"dgmres", 'd', run_on_lists},
    REALS("exact_dot", run_exact_sum),
    REALS("exact_sum", run_exact_sum),
    REALS("exact_asum", run_exact_sum),
    REALS("exact_nrm2", run_exact_sum),
    {"dformula_create", 'd', run_formula_step},
};

typedef struct {
    char *items[MAX_ITEMS];
    int count;
} list;

static bench_case *cases;
static int case_count;
static const char *csv_path, *suite;
static bool quiet, only_count;

static list split(char *text, const char *separators)
{
    list l = {.count = 0};
    for (char *item; (item = strsep(&text, separators));) {
        if (l.count == MAX_ITEMS)
            die("a list has more than %d items", MAX_ITEMS);
        l.items[l.count++] = item;
    }
    return l;
}

/* `unit` is the bytes that an element, or a member, takes up. */
static int64_t parse_count(int flag, const char *text, int64_t least, double unit)
{
    char *rest;
    double x = strtod(text, &rest);
    if (*rest == '^')
        x = pow(x, strtod(rest + 1, &rest));
    const char *const suffixes[] = {"KiB", "MiB", "GiB", "L2"};
    const double bytes[] = {0x1p10, 0x1p20, 0x1p30, (double)machine.cache_bytes};
    for (int i = 0; i < COUNT_OF(suffixes) && (flag == N || flag == BATCH); i++) {
        if (strcmp(rest, suffixes[i]) == 0) {
            x = fmax(1, floor(x * bytes[i] / unit));
            rest += strlen(rest);
        }
    }
    if (rest == text || (*rest && *rest != ':') || x != floor(x) || !(x >= (double)least && x <= 0x1p40))
        die("--%s %s is not a whole number from %" PRId64 " to 2^40", flags[flag].name, text, least);
    return (int64_t)x;
}

static int parse_name(int flag, const char *text, const char *const *names, int count)
{
    for (int i = 0; i < count; i++)
        if (strcmp(text, names[i]) == 0)
            return i;
    die("--%s %s is not one of the choices; see --help", flags[flag].name, text);
}

/* With no --type, a routine that is named outright is wanted whatever its type. */
static void add_combinations(const char *name, char type, bool outright, const list *lists, bool textures)
{
    static const char *const types[] = {"s", "d", "c", "z", "h", "b"}, *const modes[] = {"host", "device"};
    bool wanted = !lists[TYPE].count && (outright || !is_sixteen(type));
    for (int i = 0; i < lists[TYPE].count; i++)
        wanted |= *types[parse_name(TYPE, lists[TYPE].items[i], types, COUNT_OF(types))] == type;

    int combinations = wanted;
    for (int flag = N; flag <= TIMING; flag++)
        combinations *= lists[flag].count;
    for (int i = 0; i < combinations; i++) {
        const char *pick[LISTS];
        for (int flag = TIMING, rest = i; flag >= N; rest /= lists[flag--].count)
            pick[flag] = lists[flag].items[rest % lists[flag].count];
        bench_case c = {name,
                        .gap = parse_count(GAP, pick[GAP], 0, 1),
                        .device_scalars = parse_name(SCALARS, pick[SCALARS], modes, 2),
                        .textures = textures,
                        .timing = (timing_kind)parse_name(TIMING, pick[TIMING], timing_names, TIMINGS),
                        .threads = (int)(parse_count(THREADS, pick[THREADS], 1, 1) % 4096),
                        .spread = (int)fmin((double)parse_count(SPREAD, pick[SPREAD], 0, 1), INT32_MAX),
                        .mode = (vecblas_formula_mode)parse_name(MODE, pick[MODE], mode_names, COUNT_OF(mode_names))};
        for (int v = 0; v < 2; v++) {
            const char *inc = strchr(pick[INC], ':'), *offset = strchr(pick[OFFSET], ':');
            c.inc[v] = parse_count(INC, v && inc ? inc + 1 : pick[INC], -(INT64_C(1) << 40), 1);
            c.offset[v] = (int)(parse_count(OFFSET, v && offset ? offset + 1 : pick[OFFSET], 0, 1) % 4096);
        }
        const double widest = fmax(1, fmax((double)llabs(c.inc[0]), (double)llabs(c.inc[1])));
        c.n = parse_count(N, pick[N], 1, widest * (double)element_size(type));
        c.batch =
            parse_count(BATCH, pick[BATCH], 0, ((double)c.n * widest + (double)c.gap) * (double)element_size(type));
        if (!(cases = realloc(cases, (case_count + 1) * sizeof *cases)))
            die("out of memory");
        cases[case_count++] = c;
    }
}

static void add_routines(const char *pattern, const list *lists, bool textures)
{
    int matches = 0;
    EACH_ROUTINE(r) {
        const bool in_blas = r->kind <= ROTM || (r->kind >= DOT && r->kind <= IAMIN);
        if (strcmp(pattern, "all") == 0 || (strcmp(pattern, "blas") == 0 && in_blas) ||
            fnmatch(pattern, r->name, 0) == 0) {
            add_combinations(r->name, r->type, strcmp(pattern, r->name) == 0, lists, textures);
            matches++;
        }
    }
    const bool is_of_rows = matches > 0;
    for (int i = 0; i < COUNT_OF(others); i++) {
        if (!is_of_rows && fnmatch(pattern, others[i].name, 0) == 0) {
            add_combinations(others[i].name, others[i].type, true, lists, textures);
            matches++;
        }
    }
    if (!matches)
        die("no routine is called %s; see --help", pattern);
}

/* False if there were no case flags. */
static bool add_cases(int argc, char **argv)
{
    char defaults[LISTS][12] = {"all", "2^20", "1", "0", "0", "0", "1", "0", "host", "auto", "warm"};
    list lists[LISTS];
    lists[TYPE].count = 0;
    for (int flag = 0; flag < TYPE; flag++)
        lists[flag] = split(defaults[flag], ",");
    bool textures = false, any = false;
    const char *formula = NULL;
    optind = 0;
    for (int flag; (flag = getopt_long(argc, argv, "", flags, NULL)) != -1;) {
        if (flag == HELP || flag == '?') {
            fputs(usage, flag == HELP ? stdout : stderr);
            exit(flag == HELP ? 0 : 2);
        }
        if (flag < LISTS)
            lists[flag] = split(optarg, ",");
        any |= flag <= FORMULA;
        formula = flag == FORMULA ? optarg : formula;
        textures |= flag == TEXTURES;
        quiet |= flag == QUIET;
        only_count |= flag == COUNT;
        suite = flag == SUITE ? optarg : suite;
        csv_path = flag == CSV ? optarg : csv_path;
    }
    if (optind < argc)
        die("unexpected argument %s; see --help", argv[optind]);
    if (formula) {
        own_formula = formula;
        add_combinations("formula", strstr(formula, "double") ? 'd' : 's', true, lists, false);
    }
    for (int i = 0; i < lists[ROUTINE].count && any && !formula; i++)
        add_routines(lists[ROUTINE].items[i], lists, textures);
    return any;
}

static void add_suite(const char *name)
{
    const char *const *lines = suite_named(name);
    if (!lines)
        die("no suite is called %s; see --help", name);
    for (; *lines; lines++) {
        char line[256];
        snprintf(line, sizeof line, "vecblas-bench %s", *lines);
        list words = split(line, " ");
        add_cases(words.count, words.items);
    }
}

/* Whether the case runs a formula on a GPU. */
static bool has_modes(const char *routine)
{
    return machine.gpu && fnmatch("*@(formula|view_|block_|csr_cg_|gmres)*", routine, FNM_EXTMATCH) == 0;
}

static bool run(const bench_case *c, outcome *out)
{
    if ((machine.gpu && c->threads > 1) || (c->mode == VECBLAS_FORMULA_MODE_COMPILED && !has_modes(c->routine)))
        return false;
    MUST(vecblas_set_formula_mode(machine.handle, c->mode));
    MUST(vecblas_set_num_threads(machine.handle, c->threads));
    openblas_use_threads(c->threads);
    if (strcmp(c->routine, "formula") == 0)
        return run_own_formula(c, out);
    for (int i = 0; i < COUNT_OF(others); i++) {
        const bool only_warm =
            others[i].run == run_select || others[i].run == run_csr_scale || others[i].run == run_ceiling;
        if (strcmp(c->routine, others[i].name) == 0)
            return (c->timing == WARM || !only_warm) && others[i].run(c, out);
    }
    return run_vector_case(routine_named(c->routine), c, out);
}

int main(int argc, char **argv)
{
    machine_start();
    if (!add_cases(argc, argv) || suite)
        add_suite(suite ? suite : "quick");
    if (only_count) {
        printf("%d combinations\n", case_count);
        machine_stop();
        return 0;
    }

    int ran = 0;
    report_start(csv_path, quiet);
    for (int i = 0; i < case_count; i++) {
        outcome out = {0};
        const bool made_sense = run(&cases[i], &out);
        report(&cases[i], made_sense ? &out : NULL, i + 1, case_count);
        ran += made_sense;
    }
    report_end();
    machine_stop();
    free(cases);
    if (!ran)
        die("none of those combinations makes sense here; see --help");
    return 0;
}
