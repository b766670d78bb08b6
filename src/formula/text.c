#include "formula/text.h"

#include <locale.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>

/* ctype.h follows the locale. */
static bool is_digit(char c) { return c >= '0' && c <= '9'; }
static bool is_letter(char c) { return c == '_' || ((c | ' ') >= 'a' && (c | ' ') <= 'z'); }
static bool continues_character(char c) { return ((unsigned char)c & 0xc0) == 0x80; }

void vb_set_text_error(const vb_text *text, vb_word word, const char *format, ...)
{
    int line = 1, column = 1;
    for (const char *at = text->start; at < word.at; at++) {
        const bool ends_line = *at == '\n' || (*at == '\r' && at[1] != '\n');
        line += ends_line;
        column = ends_line ? 1 : column + !continues_character(*at);
    }
    char cause[320], place[64] = "the end";
    va_list args;
    va_start(args, format);
    vsnprintf(cause, sizeof cause, format, args);
    va_end(args);
    if (word.length == 1 && (*word.at < ' ' || *word.at > '~'))
        snprintf(place, sizeof place, "byte 0x%02x", (unsigned char)*word.at);
    else if (word.length)
        snprintf(place, sizeof place, "'%.*s'", VB_SHOWN(word));
    vb_set_error(text->routine, "line %d, column %d, at %s: %s", line, column, place, cause);
}

vecblas_status vb_text_open(vb_text *text, const char *routine, const char *source)
{
    const char *start = source + (strncmp(source, "\xef\xbb\xbf", 3) == 0 ? 3 : 0);
    *text = (vb_text){routine, start, {start}};
    if (strnlen(start, VB_FORMULA_BYTES + 1) > VB_FORMULA_BYTES)
        return VB_REFUSE_WORD(text, ((vb_word){start + VB_FORMULA_BYTES, 1}),
                              "the text is longer than the limit of %d bytes", VB_FORMULA_BYTES);
    return vb_next_word(text);
}

static vecblas_status skip_blanks(const vb_text *text, const char **at)
{
    for (;;) {
        while (**at == ' ' || (**at >= '\t' && **at <= '\r'))
            ++*at;
        if (**at != '/' || ((*at)[1] != '/' && (*at)[1] != '*'))
            return VB_OK;
        const char *end = (*at)[1] == '/' ? *at + strcspn(*at, "\r\n") : strstr(*at + 2, "*/");
        if (!end)
            return VB_REFUSE_WORD(text, ((vb_word){*at, 2}), "this comment is never closed");
        *at = end + ((*at)[1] == '*' ? 2 : 0);
    }
}

/* As in C, a number takes in all that might belong to it, so 1x is one bad word and not two good ones. */
static const char *end_of_number(const char *at)
{
    while (is_digit(*at) || is_letter(*at) || *at == '.' || ((*at == '+' || *at == '-') && strchr("eEpP", at[-1])))
        at++;
    return at;
}

vecblas_status vb_next_word(vb_text *text)
{
    const char *at = text->word.at + text->word.length;
    VB_TRY(skip_blanks(text, &at));
    const char *end = at + (*at != '\0');
    vb_word_kind kind = *at ? VB_WORD_SYMBOL : VB_WORD_END;
    if (is_letter(*at)) {
        kind = VB_WORD_NAME;
        while (is_letter(*end) || is_digit(*end))
            end++;
    } else if (is_digit(*at) || (*at == '.' && is_digit(*end))) {
        kind = VB_WORD_NUMBER;
        end = end_of_number(end);
    } else if ((unsigned char)*at > '~') {
        while (end < at + 4 && continues_character(*end))
            end++;
        if (strncmp(at, "\xc2\xa0", 2) == 0)
            return VB_REFUSE_WORD(text, ((vb_word){at, 2}), "this is a no-break space: write a plain one");
        return VB_REFUSE_WORD(text, ((vb_word){at, (int)(end - at)}), "only comments may have characters beyond ASCII");
    } else if (*at && (*end == '=' ? strchr("+-*/<>=!", *at) : *end == *at ? strchr("&|+-*<>", *at) : NULL)) {
        end++;
    }
    text->word = (vb_word){at, (int)(end - at), kind};
    return VB_OK;
}

bool vb_word_is_one_of(vb_word word, const char *list)
{
    for (const char *end; (end = strchr(list, ' ')); list = end + 1)
        if (end - list == word.length && memcmp(list, word.at, (size_t)word.length) == 0)
            return true;
    return false;
}

vecblas_status vb_read_number(const vb_text *text, bool in_double, double *value)
{
    const vb_word word = text->word;
    const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain)
        return VB_FAIL(ALLOC_FAILED, text->routine, "no host memory for a locale");
    char *end;
    const double wide = strtod_l(word.at, &end, plain);
    const vb_word suffix = {end, (int)(word.at + word.length - end)};
    const bool as_float = !in_double || vb_word_is_one_of(suffix, "f F ");
    *value = as_float ? (double)strtof_l(word.at, NULL, plain) : wide;
    freelocale(plain);

    const size_t length = (size_t)(end - word.at);
    const bool is_hex = length > 1 && (word.at[1] | ' ') == 'x';
    bool has_point = false, has_exponent = false, is_zero = true;
    for (const char *at = word.at + (is_hex ? 2 : 0); at < end && !has_exponent; at++) {
        has_point |= *at == '.';
        has_exponent = (*at | ' ') == (is_hex ? 'p' : 'e');
        is_zero &= has_exponent || *at == '.' || *at == '0';
    }
    const bool is_whole = !has_point && !has_exponent;
    const char *suffixes = is_whole ? " u U l L ll LL ul UL lu LU ull ULL llu LLU " : " f F l L ";
    if (!vb_word_is_one_of(suffix, suffixes) || (is_hex && has_point && !has_exponent))
        return VB_REFUSE_WORD(text, word, "this is not a number as C writes them");
    if (is_whole && !is_hex && *word.at == '0' && !is_zero)
        return VB_REFUSE_WORD(text, word, "C would read this as octal: leave out the leading 0");
    if (isinf(*value) || (*value == 0 && !is_zero))
        return VB_REFUSE_WORD(text, word, "as a %s, this would be %s", as_float ? "float" : "double",
                              *value == 0 ? "0" : "INFINITY");
    return VB_OK;
}

bool vb_words_are_close(vb_word a, vb_word b)
{
    const bool is_long = a.length > 1 || b.length > 1;
    for (; a.length && b.length && (*a.at | ' ') == (*b.at | ' '); a.length--, b.length--) {
        a.at++;
        b.at++;
    }
    for (; a.length && b.length && a.at[a.length - 1] == b.at[b.length - 1]; b.length--)
        a.length--;
    const bool swapped = a.length == 2 && b.length == 2 && a.at[0] == b.at[1] && a.at[1] == b.at[0];
    return swapped || (a.length <= is_long && b.length <= is_long);
}
