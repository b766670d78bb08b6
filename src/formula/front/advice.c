#include "formula/front/advice.h"

typedef struct {
    const char *spellings, *advice;
} habit;

static const char *advice_in(const habit *list, vb_token token)
{
    while (list->spellings && !vb_token_is_one_of(token, list->spellings))
        list++;
    return list->advice;
}

/* A near spelling is no guide here: sqr is not sqrt, nor asum sum. */
const char *vb_our_function(vb_token name)
{
    static const habit known[] = {
        {"fabs fabsf cabs cabsf absolute ", "abs"},
        {"fmin fminf minimum ", "min"},
        {"fmax fmaxf maximum ", "max"},
        {"norm norm2 ", "nrm2"},
        {"cexp cexpf ", "exp"},
        {"csqrt csqrtf ", "sqrt"},
        {"ln clog clogf ", "log"},
        {"power ", "pow"},
        {"arcsin ", "asin"},
        {"arccos ", "acos"},
        {"arctan ", "atan"},
        {"arctan2 ", "atan2"},
        {"nearbyint round roundf around ", "rint"},
        {"fix uint8 int32 int64 ", "trunc"},
        {"mod remainder ", "fmod"},
        {"sgn ", "sign"},
        {"creal crealf ", "real"},
        {"cimag cimagf ", "imag"},
        {"conjugate ", "conj"},
        {"CMPLX cmplx ", "complex"},
        {"vdot ", "dotc"},
        {"count_nonzero ", "count"},
        {"len size ", "length()"},
        {"where ", "c ? a : b"},
        {"clip clamp ", "min(max(x, low), high)"},
        {"logical_and ", "a && b"},
        {"logical_or ", "a || b"},
        {"logical_xor ", "!a != !b"},
        {"logical_not not ", "!a"},
        {"any ", "maxval(x != 0) > 0"},
        {"all ", "minval(x != 0) > 0"},
        {"mean ", "sum(x) / length()"},
        {"asum ", "sum(abs(x))"},
        {"nansum ", "sum(isnan(x) ? 0 : x)"},
        {"amax ", "maxval(abs(x))"},
        {"amin ", "minval(abs(x))"},
        {"iamax ", "argmax(abs(x))"},
        {"iamin ", "argmin(abs(x))"},
        {"square ", "x * x"},
        {"rsqrt ", "1 / sqrt(x)"},
        {"exp2 ", "pow(2, x)"},
        {"exp10 ", "pow(10, x)"},
        {"atanh arctanh ", "(log1p(x) - log1p(-x)) / 2"},
        {"sigmoid expit ", "1 / (1 + exp(-x))"},
        {"relu ", "max(x, 0)"},
        {"signbit ", "copysign(1, x) < 0"},
        {"arg carg angle ", "atan2(imag(z), real(z))"},
        {NULL},
    };
    return advice_in(known, name);
}

const char *vb_how_ours_differs(vb_token name)
{
    static const habit known[] = {
        {"fmin fminf fmax fmaxf ", "it gives NaN if either side is NaN"},
        {"round roundf ", "it takes ties to even, as in NumPy but not C"},
        {"mod remainder ", "it has the sign of its first argument"},
        {"amax amin ", "that is BLAS's, and NumPy's has no abs()"},
        {"iamax iamin ", "it counts from 0, and takes the first NaN"},
        {NULL},
    };
    return advice_in(known, name);
}

const char *vb_advice_on_name(vb_token name)
{
    static const habit known[] = {
        {"I i _Complex_I ", "the imaginary unit is complex(0, 1), and an element's place is index()"},
        {"n N ", "the number of elements is length()"},
        {"pi PI M_PI ", "write 3.141592653589793"},
        {"nan NaN ", "write NAN"},
        {"inf Inf ", "write INFINITY"},
        {"true True ", "write 1"},
        {"false False ", "write 0"},
        {"not ", "write !"},
        {"np numpy cp cupy torch math std ", "there are no modules, so a name needs no prefix"},
        {NULL},
    };
    return advice_in(known, name);
}

const char *vb_advice_on_operator(vb_token token)
{
    static const habit known[] = {
        {"[ ", "a vector takes no index: a statement applies to every element. Under a mask, write m ? x : 0"},
        {"^ ** ", "there is no power operator: multiply, or use pow. Two truths differ with !="},
        {"++ -- ", "write += 1 or -= 1, or put a space between two signs"},
        {"& | ~ << >> ", "there are no operators on integers; for truth values use &&, || and !"},
        {"% ", "there are no operators on integers: C's remainder is fmod(a, b), which has a's sign"},
        {"and ", "write &&"},
        {"or ", "write ||"},
        {"if ", "write c ? a : b"},
        {". ", "there are no members: a complex value's parts are real(z) and imag(z), and a sum is sum(x)"},
        {"= ", "a statement assigns once; to compare, write =="},
        {"# ", "a comment starts with // or /*"},
        {NULL},
    };
    return advice_in(known, token);
}
