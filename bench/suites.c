/* Named lists of cases, written as the flags that would run them. */
#include "bench.h"

#define STRIDES "--inc -1,1:-1,2,3,1:2,1:1000,1000"

static const char *const quick[] = {
    "--routine sswap,scopy,sscal,saxpy,sdot,snrm2,isamax,dswap,ddot --n 1000,64MiB",
    "--routine sswap --n 64MiB --inc 1:-1,2",
    "--routine cg_formula,dformula_cg --n 1e4,1e6 --scalars device",
    "--routine dcsr_multiply_5-point,dcsr_cg_5-point --n 1e4,1e6",
    NULL,
};

/* Every routine on every path, too small to time well. */
static const char *const smoke[] = {
    "--routine all --n 1001 --inc 1,2:-1,0:1,1:0 --scalars host,device --timing warm,graph",
    "--routine all --n 16 --batch 50 --gap 1",
    "--routine sswap --n 1000 --timing cold --offset 1:2",
    "--routine dselect --n 3 --batch 100 --gap 2",
    "--routine csr_scale_*,cg_step,cg_fused,cg_formula,drotg,drotmg --n 4096 --timing warm,graph",
    "--routine all --type h,b --n 1001 --inc 1,2:-1,0:1 --scalars host,device",
    "--routine convert_* --n 3001 --inc 1,2:-1",
    "--routine ?formula_* --n 10001 --scalars device --mode interpreted",
    "--routine sformula_masked --n 10000 --scalars device --mode interpreted",
    "--routine sformula_sum60,dformula_cg --n 10001 --scalars device --mode compiled",
    "--routine ?formula_*_rows,?formula_*_side --n 3,100,2049 --batch 9 --timing warm,graph --mode interpreted",
    "--routine sformula_standardise_* --n 100 --batch 9 --mode compiled",
    "--routine ?view_* --n 20 --mode interpreted,compiled",
    "--routine ?block_* --n 100 --batch 9 --gap 3 --offset 1 --mode interpreted",
    "--routine dformula_odes --n 32 --batch 5 --timing warm,graph --mode interpreted",
    "--routine sformula_adam_tensors --n 1000 --batch 5 --scalars device --mode interpreted",
    "--routine ?mdot_*,?maxpy_*,?laswp_*,?gather,?scatter,?axpy_each,dgmres --n 300 --batch 9 --mode interpreted",
    "--routine ?csr_multiply_*,?csr_cg_*,dcsr_prepare_* --n 1500",
    "--routine ?exact_* --n 70001 --spread 20,250 --scalars host,device",
    NULL,
};

#define LARGE \
    "--routine memcpy,memset,cub_sum --n 1GiB", "--routine all --n 1GiB --scalars host,device", \
        "--routine ?swap,?copy,?axpy --n 1GiB --offset 0:1", "--routine ?swap,?copy,?scal --n 1GiB --offset 1", \
        "--routine ?swap,?copy --n 1GiB --inc 1:-1,-1", "--routine sswap --n 2^27 --inc 2,1:2", \
        "--routine sswap --n 2^22 --inc 0:1", "--routine sswap --n 2^28 --inc 0:1"

#define COMPOSITE \
    "--routine dselect --n 8191 --batch 8191 --gap 1 --offset 1:0", \
        "--routine dselect --n 8192 --batch 4096 --gap 1024", \
        "--routine dselect --n 1,3,13 --batch 2^22 --gap 3 --offset 1:0", \
        "--routine dselect --n 2^22 --batch 3 --gap 5", "--routine dselect --n 10,100,1000 --batch 10,1000 --gap 7", \
        "--routine csr_scale_even,csr_scale_huge,csr_scale_empty --n 2^25", \
        "--routine sswap --n 1024 --batch 1000 --gap 0,8", \
        "--routine ?swap,?dot,?dotc --n 16 --batch 1000000 --gap 0,16 --scalars host,device", \
        "--routine sswap,scopy,sscal,sdiv,saxpy,sdot,snrm2,sasum,isamax,ddot --n 2^25 --batch 5 --gap 4 --scalars " \
        "host,device", \
        "--routine sdot,ddot --n 1000,10000 --batch 10000 --scalars device", \
        "--routine cg_step,cg_fused --n 2^10,2^14,2^17,2^20,2^24 --timing warm,graph", \
        "--routine drotg,drotmg --n 1 --scalars host,device --timing warm,graph"

#define BOTH_MODES "--scalars device --timing graph --mode interpreted,compiled"
#define FORMULAS \
    "--routine ?formula_axpy,?formula_two_axpys,?formula_clamp,?formula_adam,?formula_horner,?formula_s*0 " \
    "--n 2^14,2^20,2^24,2^26 " BOTH_MODES, \
        "--routine dformula_gradient*,dformula_cg,dformula_bicgstab --n 2^10,2^14,2^17,2^20,2^24 " BOTH_MODES, \
        "--routine ?formula_cocg --n 2^10,2^14,2^17,2^20,2^24 " BOTH_MODES, \
        "--routine sformula_masked --n 2e7 " BOTH_MODES, "--routine ?formula_black_scholes --n 1e7 " BOTH_MODES, \
        "--routine ?formula_logistic --n 10000,1000000,10000000 " BOTH_MODES, \
        "--routine ?formula_exp*,?formula_log,?formula_log1p,?formula_pow,?formula_sin,?formula_cos --n " \
        "1GiB " BOTH_MODES, \
        "--routine ?formula_tanh,?formula_atan2,?formula_hypot --n 1GiB " BOTH_MODES, \
        "--routine ?formula_trunc,?formula_fmod,?formula_log2,?formula_log10,?formula_erf* --n 1GiB " BOTH_MODES, \
        "--routine ?formula_tan,?formula_asin,?formula_acos,?formula_atan --n 1GiB " BOTH_MODES, \
        "--routine ?formula_sinh,?formula_cosh --n 1GiB " BOTH_MODES, \
        "--routine dformula_axpy,dformula_cg --n 2^10 --scalars device --mode interpreted,compiled", \
        "--routine dformula_create --n 1"

#define FORMULA_BATCHES \
    "--routine ?formula_axpy_* --n 3,16,100,1001,65536 --batch 1GiB " BOTH_MODES, \
        "--routine ?formula_standardise_* --n 64,1024,16384,16MiB,128MiB --batch 1GiB " BOTH_MODES, \
        "--routine sformula_softmax_rows --n 1024,4096 --batch 1GiB " BOTH_MODES, \
        "--routine dformula_odes --n 32 --batch 10000 " BOTH_MODES, \
        "--routine sformula_adam_tensors --n 2^18 --batch 200 --scalars device --timing warm,graph " \
        "--mode interpreted,compiled"

#define VIEWS \
    "--routine sview_gray_scott --n 512,4096 --timing graph --mode compiled", \
        "--routine dview_heat* --n 64,256 --timing graph --mode compiled", \
        "--routine ?block_* --n 100,1000,16000 --batch 1GiB --gap 24 --timing graph --mode compiled", \
        "--routine ?block_* --n 100,1000,16000 --batch 1GiB --gap 2 --offset 1 --timing graph --mode compiled"

#define SPARSE \
    "--routine ?csr_multiply_*,?csr_cg_* --n 1e3,1e4,1e5,1e6 --timing graph", \
        "--routine ?csr_multiply_[57]-point,?csr_cg_[57]-point --n 1e7 --timing graph", \
        "--routine dcsr_prepare_* --n 1e6"

#define SIXTEEN \
    "--routine all --type h,b --n 1GiB --scalars host,device", "--routine convert_* --n 1GiB", \
        "--routine blas --type h,b --n 1000,4096,16385,2^17 --scalars host,device --timing warm,graph", \
        "--routine blas --type h --n 30001,512MiB --inc 1:-1,2"

#define LISTS \
    "--routine ?mdot_*,?maxpy_* --type s,d --n 1e4,1e5,1e6,1e7 --batch 8,30,64 --timing graph", \
        "--routine ?mdot_*,?maxpy_* --type c,z --n 1e4,1e7 --batch 30 --timing graph", \
        "--routine dgmres --n 1e4,1e5,1e6,1e7 --timing graph --mode interpreted", \
        "--routine sgather --n 784 --batch 4096,342392 --timing graph", \
        "--routine sscatter --n 1,16,256,784 --batch 4096,65536,1048576 --timing graph", \
        "--routine ?laswp_* --type s,d --n 8192 --batch 256 --timing warm,graph", \
        "--routine ?axpy_each --n 1024,16384 --batch 8192 --timing graph"

#define EXACT \
    "--routine ?exact_* --n 1GiB --spread 0,20,30,40,60,100,250,2000 --scalars device", \
        "--routine ?exact_* --n 1,1000,2^14,2^17 --spread 20 --scalars host,device --timing warm,graph"

static const char *const exact[] = {EXACT, NULL};
static const char *const lists[] = {LISTS, NULL};
static const char *const formulas[] = {"--routine memcpy --n 1GiB", FORMULAS, FORMULA_BATCHES, NULL};
static const char *const views[] = {VIEWS, NULL};
static const char *const sparse[] = {SPARSE, NULL};
static const char *const half[] = {"--routine memcpy,cub_sum --n 1GiB", SIXTEEN, NULL};

/* Long vectors, matrices and solvers, with a few short calls. */
static const char *const goals[] = {
    LARGE,    COMPOSITE,
    FORMULAS, "--routine sswap,scopy,sscal,saxpy,sdot,snrm2,ddot,dnrm2 --n 1,2^10,2^14,2^17,2^20 --scalars host,device",
    NULL,
};

static const char *const sweep[] = {
    LARGE,
    COMPOSITE,
    FORMULAS,
    FORMULA_BATCHES,
    VIEWS,
    SPARSE,
    SIXTEEN,
    LISTS,
    EXACT,
    "--routine ?swap,?copy,?scal,?div --n 1000,2^20,1GiB --inc 1,2 --textures",
    "--routine memcpy --n 1,33,1000,4096,16385,2^17,2^20,0.2L2,0.45L2,1.2L2,200MiB",
    "--routine blas --n 1,33,1000,4096,16385,2^17,2^20,0.2L2,0.45L2,1.2L2,200MiB --scalars host,device --timing "
    "warm,graph",
    "--routine blas --n 1000,2^17,0.2L2 --timing cold",
    "--routine blas --n 1001,100003,0.45L2 --offset 1,0:1 --timing warm",
    "--routine blas --n 1000,30001 " STRIDES " --scalars host,device --timing warm,graph",
    "--routine blas --n 0.45L2,512MiB " STRIDES,
    "--routine blas --n 100,10000 --inc 0:1,1:0,0",
    "--routine ?copy,?axpy,?dot,?dotc --n 2^24 --inc 0:1",
    /* to learn the noise */
    "--routine sswap,sdot --n 1000,1000,1000,1000,1000,2^20,2^20,2^20,2^20,2^20,1GiB,1GiB,1GiB",
    NULL,
};

static const char *const brief[] = {
    "--routine memcpy,memset,cub_sum --n 1GiB",
    "--routine blas --n 1000,2^17,0.45L2,1GiB",
    "--routine blas --n 30001,512MiB --inc 1:-1,2",
    NULL,
};

static const char *const host[] = {
    "--routine blas --n 256MiB,20003",
    "--routine ?swap,?copy,?axpy,srot,drot --n 20003 --inc 1:-1,2:3",
    "--routine ?scal --n 20003 --inc 2",
    "--routine cg_formula --n 2^25",
    "--routine ?formula_exp,?formula_log,?formula_sin --n 20003",
    "--routine all --type s,d,c,z,h,b --n 1",
    "--routine ?exact_* --n 256MiB --spread 20,250",
    NULL,
};

const char *const *suite_named(const char *name)
{
    static const struct {
        const char *name, *const *lines;
    } suites[] = {{"quick", quick}, {"smoke", smoke}, {"goals", goals},       {"sweep", sweep},
                  {"brief", brief}, {"host", host},   {"formulas", formulas}, {"half", half},
                  {"lists", lists}, {"exact", exact}, {"views", views},       {"sparse", sparse}};
    for (int i = 0; i < COUNT_OF(suites); i++)
        if (strcmp(name, suites[i].name) == 0)
            return suites[i].lines;
    return NULL;
}
