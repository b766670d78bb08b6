#include "formula/text.h"

#include <locale.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>

/* ctype.h follows the locale. */
static bool is_digit(char c) { return c >= '0' && c <= '9'; }
static int lower_case(char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; }
static bool is_letter(char c) { return c == '_' || (lower_case(c) >= 'a' && lower_case(c) <= 'z'); }
static bool is_blank(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
static bool continues_character(char c) { return ((unsigned char)c & 0xc0) == 0x80; }

void vb_set_text_error(const vb_text *text, vb_token token, const char *format, ...)
{
    int line = 1, column = 1;
    for (const char *at = text->start; at < token.at; at++) {
        const bool ends_line = *at == '\n' || (*at == '\r' && at[1] != '\n');
        if (ends_line) {
            line++;
            column = 1;
        } else if (!continues_character(*at)) {
            column++;
        }
    }
    char cause[320], place[64] = "the end";
    va_list args;
    va_start(args, format);
    vsnprintf(cause, sizeof cause, format, args);
    va_end(args);
    if (token.length == 1 && (*token.at < ' ' || *token.at > '~'))
        snprintf(place, sizeof place, "byte 0x%02x", (unsigned char)*token.at);
    else if (token.length)
        snprintf(place, sizeof place, "'%.*s'", vb_shown_length(token), token.at);
    vb_set_error(text->routine, "line %d, column %d, at %s: %s", line, column, place, cause);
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
    } else if ((unsigned char)*at > '~') {
        end++;
        while (end < at + 4 && continues_character(*end))
            end++;
        if (strncmp(at, "\xc2\xa0", 2) == 0)
            return VB_REFUSE_TOKEN(text, ((vb_token){at, 2}), "this is a no-break space: write a plain one");
        return VB_REFUSE_TOKEN(text, ((vb_token){at, (int)(end - at)}),
                               "only comments may have characters beyond ASCII");
    } else if (*at) {
        kind = VB_TOKEN_SYMBOL;
        end = end_of_symbol(at);
    }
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
