#include "formula/front/text.h"

#include <locale.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>

/* ctype.h follows the locale. */
static bool is_digit(char c) { return c >= '0' && c <= '9'; }
static int lower_case(char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; }
static bool is_letter(char c) { return c == '_' || (lower_case(c) >= 'a' && lower_case(c) <= 'z'); }
static bool is_blank(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
static bool is_printable(char c) { return c >= ' ' && c <= '~'; }
static bool only_comments_may_have(char c) { return c && !is_printable(c) && !is_blank(c); }

enum { NOT_UTF8 = -1 };

typedef struct {
    int32_t code_point;
    int bytes;
} character;

static character character_at(const char *at)
{
    static const int32_t least_code_point[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    const character bad_byte = {NOT_UTF8, 1};
    const unsigned char lead = (unsigned char)*at;
    if (lead < 0x80)
        return (character){lead, 1};
    int bytes = 0;
    while (lead << bytes & 0x80)
        bytes++;
    if (bytes < 2 || bytes > 4)
        return bad_byte;
    int32_t code_point = lead & 0x7f >> bytes;
    for (int i = 1; i < bytes; i++) {
        if ((at[i] & 0xc0) != 0x80)
            return bad_byte;
        code_point = code_point << 6 | (at[i] & 0x3f);
    }
    const bool is_surrogate = code_point >= 0xd800 && code_point <= 0xdfff;
    if (code_point < least_code_point[bytes] || code_point > 0x10ffff || is_surrogate)
        return bad_byte;
    return (character){code_point, bytes};
}

enum { PLACE_BYTES = 96 };

/* Only printable ASCII is quoted: any other character may be invisible, or look like one that is allowed. */
static void describe_place(const vb_text *text, vb_token token, char place[PLACE_BYTES])
{
    int line = 1, column = 1;
    for (const char *at = text->start; at < token.at; at += character_at(at).bytes) {
        if (*at == '\n' || (*at == '\r' && at[1] != '\n')) {
            line++;
            column = 1;
        } else {
            column++;
        }
    }
    const int32_t code_point = character_at(token.at).code_point;
    char what[48];
    if (!token.length)
        snprintf(what, sizeof what, "the end");
    else if (is_printable(*token.at))
        snprintf(what, sizeof what, "'%.*s'", vb_shown_length(token), token.at);
    else if (code_point == NOT_UTF8)
        snprintf(what, sizeof what, "byte 0x%02x", (unsigned char)*token.at);
    else
        snprintf(what, sizeof what, "U+%04X", (unsigned)code_point);
    snprintf(place, PLACE_BYTES, "line %d, column %d, at %s", line, column, what);
}

void vb_set_text_error(const vb_text *text, vb_token token, const char *format, ...)
{
    char cause[400], place[PLACE_BYTES];
    va_list args;
    va_start(args, format);
    vsnprintf(cause, sizeof cause, format, args);
    va_end(args);
    describe_place(text, token, place);
    vb_set_error(text->routine, "%s: %s", place, cause);
}

/* What word processors, web pages and PDFs put into pasted text. The first row that fits is taken. */
static const struct {
    int32_t first, last;
    const char *name, *remedy;
} look_alikes[] = {
    {0x2212, 0x2212, "a minus sign", "write '-'"},
    {0x2010, 0x2011, "a typeset hyphen", "write '-'"},
    {0x2013, 0x2013, "an en dash", "write '-'"},
    {0x2014, 0x2014, "an em dash", "write '-'"},
    {0x2012, 0x2015, "a dash", "write '-'"},
    {0xfe63, 0xfe63, "a small hyphen", "write '-'"},
    {0x00a0, 0x00a0, "a no-break space", "write a plain space"},
    {0x2009, 0x2009, "a thin space", "write a plain space, or none inside a number"},
    {0x202f, 0x202f, "a narrow no-break space", "write a plain space, or none inside a number"},
    {0x2000, 0x200a, "a typeset space", "write a plain space"},
    {0x205f, 0x205f, "a mathematical space", "write a plain space"},
    {0x3000, 0x3000, "an ideographic space", "write a plain space"},
    {0x0085, 0x0085, "a next-line character", "write a plain line end"},
    {0x2028, 0x2029, "a line or paragraph separator", "write a plain line end"},
    {0x00ad, 0x00ad, "a soft hyphen", "delete it, or write '-'"},
    {0x200b, 0x200b, "a zero-width space", "delete it"},
    {0x200c, 0x200d, "a zero-width joiner or non-joiner", "delete it"},
    {0x200e, 0x200f, "an invisible direction mark", "delete it"},
    {0x202a, 0x202e, "an invisible direction mark", "delete it"},
    {0x2066, 0x2069, "an invisible direction mark", "delete it"},
    {0x2062, 0x2062, "an invisible multiplication sign", "write '*'"},
    {0x2060, 0x2064, "an invisible mark", "delete it"},
    {0xfeff, 0xfeff, "a byte-order mark, which may only come first", "delete it"},
    {0x00d7, 0x00d7, "a multiplication sign", "write '*'"},
    {0x00b7, 0x00b7, "a middle dot", "write '*', or dot(v, w)"},
    {0x2219, 0x2219, "a bullet operator", "write '*', or dot(v, w)"},
    {0x22c5, 0x22c5, "a dot operator", "write '*', or dot(v, w)"},
    {0x2217, 0x2217, "an asterisk operator", "write '*'"},
    {0x00f7, 0x00f7, "a division sign", "write '/'"},
    {0x2044, 0x2044, "a fraction slash", "write '/'"},
    {0x2215, 0x2215, "a division slash", "write '/'"},
    {0x2260, 0x2260, "a not-equal sign", "write '!='"},
    {0x2264, 0x2264, "a less-or-equal sign", "write '<='"},
    {0x2265, 0x2265, "a greater-or-equal sign", "write '>='"},
    {0x221e, 0x221e, "an infinity sign", "write INFINITY"},
    {0x037e, 0x037e, "a Greek question mark", "write ';'"},
    {0xff01, 0xff5e, "a full-width character", "write its ASCII form"},
};

static vecblas_status refuse_character(const vb_text *text, const char *at)
{
    const character c = character_at(at);
    const vb_token token = {at, c.bytes};
    if (c.code_point == NOT_UTF8)
        return VB_REFUSE_TOKEN(text, token, "this is neither ASCII nor UTF-8; outside comments, write only ASCII");
    if (c.code_point < 0x80)
        return VB_REFUSE_TOKEN(text, token, "this is a control character: delete it");
    for (size_t i = 0; i < sizeof look_alikes / sizeof *look_alikes; i++)
        if (c.code_point >= look_alikes[i].first && c.code_point <= look_alikes[i].last)
            return VB_REFUSE_TOKEN(text, token, "this is %s: %s", look_alikes[i].name, look_alikes[i].remedy);
    return VB_REFUSE_TOKEN(text, token, "only comments may have characters beyond ASCII");
}

vecblas_status vb_text_open(vb_text *text, const char *routine, const char *source)
{
    const bool has_byte_order_mark = strncmp(source, "\xef\xbb\xbf", 3) == 0;
    const char *start = has_byte_order_mark ? source + 3 : source;
    *text = (vb_text){routine, start, {start}};
    if (strnlen(start, VB_FORMULA_BYTES + 1) > VB_FORMULA_BYTES)
        return VB_REFUSE_TOKEN(text, ((vb_token){start + VB_FORMULA_BYTES, 1}),
                               "the text is longer than the limit of %d bytes", VB_FORMULA_BYTES);
    return vb_next_token(text);
}

static bool starts_with(const char *at, const char pair[2]) { return at[0] == pair[0] && at[1] == pair[1]; }

static vecblas_status skip_blanks(const vb_text *text, const char **at)
{
    for (;;) {
        if (is_blank(**at)) {
            ++*at;
        } else if (starts_with(*at, "//")) {
            *at += strcspn(*at, "\r\n");
        } else if (starts_with(*at, "/*")) {
            const char *closing = strstr(*at + 2, "*/");
            if (!closing)
                return VB_REFUSE_TOKEN(text, ((vb_token){*at, 2}), "this comment is never closed");
            *at = closing + 2;
        } else {
            return VB_OK;
        }
    }
}

/* As in C, a number takes in all that might belong to it, so 1x is one bad token and not two good ones. */
static const char *end_of_number(const char *at)
{
    while (is_digit(*at) || is_letter(*at) || *at == '.' || ((*at == '+' || *at == '-') && strchr("eEpP", at[-1])))
        at++;
    return at;
}

/* Some of these pairs are only recognised so that their refusal can give advice. */
static const char *end_of_symbol(const char *at)
{
    const bool ends_in_equals = at[1] == '=' && strchr("+-*/<>=!", at[0]);
    const bool is_doubled = at[1] == at[0] && strchr("&|+-*<>", at[0]);
    return ends_in_equals || is_doubled ? at + 2 : at + 1;
}

vecblas_status vb_next_token(vb_text *text)
{
    const char *at = text->token.at + text->token.length;
    VB_TRY(skip_blanks(text, &at));
    const char *end = at;
    vb_token_kind kind = VB_TOKEN_END;
    if (is_letter(*at)) {
        kind = VB_TOKEN_NAME;
        while (is_letter(*end) || is_digit(*end))
            end++;
    } else if (is_digit(*at) || (*at == '.' && is_digit(at[1]))) {
        kind = VB_TOKEN_NUMBER;
        end = end_of_number(at + 1);
    } else if (is_printable(*at)) {
        kind = VB_TOKEN_SYMBOL;
        end = end_of_symbol(at);
    }
    /* Such a character may have cut the token short, so it is refused before the token can be blamed. */
    if (only_comments_may_have(*end))
        return refuse_character(text, end);
    text->token = (vb_token){at, (int)(end - at), kind};
    return VB_OK;
}

bool vb_token_is_one_of(vb_token token, const char *list)
{
    for (const char *end; (end = strchr(list, ' ')); list = end + 1)
        if (end - list == token.length && memcmp(list, token.at, (size_t)token.length) == 0)
            return true;
    return false;
}

vecblas_status vb_read_number(const vb_text *text, bool in_double, double *value)
{
    const vb_token token = text->token;
    const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain)
        return VB_FAIL(ALLOC_FAILED, text->routine, "no host memory for a locale");
    char *end;
    const double wide = strtod_l(token.at, &end, plain);
    const vb_token suffix = {end, (int)(token.at + token.length - end)};
    const bool as_float = !in_double || vb_token_is_one_of(suffix, "f F ");
    *value = as_float ? (double)strtof_l(token.at, NULL, plain) : wide;
    freelocale(plain);

    const size_t length = (size_t)(end - token.at);
    const bool is_hex = length > 1 && lower_case(token.at[1]) == 'x';
    bool has_point = false, has_exponent = false, is_zero = true;
    for (const char *at = token.at + (is_hex ? 2 : 0); at < end && !has_exponent; at++) {
        has_point |= *at == '.';
        has_exponent = lower_case(*at) == (is_hex ? 'p' : 'e');
        is_zero &= has_exponent || *at == '.' || *at == '0';
    }
    const bool is_whole = !has_point && !has_exponent;
    const char *suffixes = is_whole ? " u U l L ll LL ul UL lu LU ull ULL llu LLU " : " f F l L ";
    if (vb_token_is_one_of(suffix, "i j I J "))
        return VB_REFUSE_TOKEN(text, token, "there are no imaginary constants: i is complex(0, 1)");
    if (!vb_token_is_one_of(suffix, suffixes) || (is_hex && has_point && !has_exponent))
        return VB_REFUSE_TOKEN(text, token, "this is not a number as C writes them");
    if (is_whole && !is_hex && *token.at == '0' && !is_zero)
        return VB_REFUSE_TOKEN(text, token, "C would read this as octal: leave out the leading 0");
    if (isinf(*value) || (*value == 0 && !is_zero))
        return VB_REFUSE_TOKEN(text, token, "as a %s, this would be %s", as_float ? "float" : "double",
                               *value == 0 ? "0" : "INFINITY");
    return VB_OK;
}

bool vb_tokens_are_close(vb_token a, vb_token b)
{
    /* Otherwise every name of one letter would be close to every other. */
    const int may_differ = a.length > 1 || b.length > 1 ? 1 : 0;
    while (a.length && b.length && lower_case(*a.at) == lower_case(*b.at)) {
        a = (vb_token){a.at + 1, a.length - 1};
        b = (vb_token){b.at + 1, b.length - 1};
    }
    while (a.length && b.length && a.at[a.length - 1] == b.at[b.length - 1]) {
        a.length--;
        b.length--;
    }
    const bool swapped = a.length == 2 && b.length == 2 && a.at[0] == b.at[1] && a.at[1] == b.at[0];
    return swapped || (a.length <= may_differ && b.length <= may_differ);
}
