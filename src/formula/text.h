/* A formula's text, as words, and messages that point into it. */
#ifndef VB_FORMULA_TEXT_H
#define VB_FORMULA_TEXT_H

#include "core/error.h"

#include <string.h>

enum { VB_FORMULA_BYTES = 64 << 10 };

typedef enum { VB_WORD_END, VB_WORD_NAME, VB_WORD_NUMBER, VB_WORD_SYMBOL } vb_word_kind;

typedef struct {
    const char *at;
    int length;
    vb_word_kind kind;
} vb_word;

typedef struct {
    const char *routine, *start;
    vb_word word; /* the next one to be parsed */
} vb_text;

vecblas_status vb_text_open(vb_text *text, const char *routine, const char *source);
vecblas_status vb_next_word(vb_text *text);

/* The present word's value, rounded once. */
vecblas_status vb_read_number(const vb_text *text, bool in_double, double *value);

static inline bool vb_word_is(vb_word word, const char *spelling)
{
    return *word.at == *spelling && strncmp(word.at, spelling, (size_t)word.length) == 0 && !spelling[word.length];
}

/* `list` has a space after each spelling. */
bool vb_word_is_one_of(vb_word word, const char *list);

/* Whether one slip of the hand turns one into the other. */
bool vb_words_are_close(vb_word a, vb_word b);

void vb_set_text_error(const vb_text *text, vb_word word, const char *format, ...) VB_PRINTF(3) __attribute__((cold));
#define VB_REFUSE_WORD(text, word, ...) (vb_set_text_error(text, word, __VA_ARGS__), VECBLAS_STATUS_INVALID_VALUE)

/* The arguments of a "%.*s" that keeps a message short. */
#define VB_SHOWN(word) ((word).length < 40 ? (word).length : 40), (word).at

#endif
