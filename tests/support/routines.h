/* One description of every vector routine, for the tests and the benchmark. It owes nothing to the library's
 * own tables. */
#ifndef ROUTINES_H
#define ROUTINES_H

#include "reals.h"

#include <stdbool.h>
#include <vecblas/vecblas.h>

/* clang-format off */
typedef enum {
    SWAP, COPY, SCAL, AXPY, ROT, ROTM, DIV, SATURATE, THRESHOLD, FILL, AXPBY, WAXPBY, VMUL, VDIV,
    DOT, DOTC, NRM2, ASUM, IAMAX, IAMIN, SUM, AMAX, AXPY_DOT, KINDS
} routine_kind;
/* clang-format on */

typedef struct {
    int vectors, scalars;
    unsigned reads, writes; /* a bit for each vector */
    bool positive_stride;   /* otherwise the vector is empty */
    bool distinct_output;   /* an output of stride zero is refused */
} kind_traits;

typedef struct {
    int64_t n, batch;
    void *v[3];
    int64_t inc[3], dist[3];
    void *k[2];
    void *result;
} arguments;

typedef int (*caller)(void *handle, const arguments *a);

typedef struct {
    const char *name;
    char type; /* s, d, c, z; or h and b, for half and bfloat16 */
    routine_kind kind;
    bool real_scalar;               /* of a complex routine, such as csscal */
    caller single, batched, cublas; /* the last two may be NULL */
} routine_row;

extern const kind_traits traits[KINDS];
extern const routine_row routines[];
extern const int routine_count;

/* NOLINTNEXTLINE(bugprone-macro-parentheses): r is being declared */
#define EACH_ROUTINE(r) for (const routine_row *r = routines; (r) < routines + routine_count; (r)++)

const routine_row *routine_named(const char *name);

static inline bool is_sixteen(char type) { return type == 'h' || type == 'b'; }
static inline bool is_single(char type) { return type != 'd' && type != 'z'; }              /* its arithmetic */
static inline char scalar_type(char type) { return (char)(is_sixteen(type) ? 's' : type); } /* and its results' */

static inline real_format format_of(char type)
{
    return type == 'h' ? HALF : type == 'b' ? BFLOAT16 : is_single(type) ? FLOAT : DOUBLE;
}

static inline int parts_of(char type) { return type == 'c' || type == 'z' ? 2 : 1; }
static inline int64_t real_size(char type) { return format_bytes(format_of(type)); }
static inline int64_t element_size(char type) { return real_size(type) * parts_of(type); }
static inline bool is_reduction(const routine_row *r) { return r->kind >= DOT; }
static inline bool gives_index(const routine_row *r) { return r->kind == IAMAX || r->kind == IAMIN; }
/* cuBLAS has that routine's scalars or result in the vectors' 16-bit type. */
static inline bool cublas_narrows(const routine_row *r)
{
    return is_sixteen(r->type) && (r->kind == ROT || r->kind == ROTM || r->kind == DOT || r->kind == NRM2);
}

static inline bool divides_by_scalar(const routine_row *r) { return r->kind >= DIV && r->kind <= THRESHOLD; }

int scalar_reals(const routine_row *r, int which);
int64_t result_size(const routine_row *r);

/* Where element i of n lies, in elements from the vector's pointer. */
static inline int64_t place_of(int64_t i, int64_t n, int64_t inc) { return inc < 0 ? (n - 1 - i) * -inc : i * inc; }

/* Real number `i` of an array of the type's precision. */
static inline double get_real(char type, const void *array, int64_t i) { return read_real(format_of(type), array, i); }
static inline void set_real(char type, void *array, int64_t i, double x) { write_real(format_of(type), array, i, x); }

#endif
