/* A formula's text, as tokens, and messages that point into it. */
#ifndef VB_FORMULA_FRONT_TEXT_H
#define VB_FORMULA_FRONT_TEXT_H

#include "core/error.h"

#include <string.h>

enum { VB_FORMULA_BYTES = 64 << 10 };

typedef enum { VB_TOKEN_END, VB_TOKEN_NAME, VB_TOKEN_NUMBER, VB_TOKEN_SYMBOL } vb_token_kind;

typedef struct {
    const char *at;
    int length;
    vb_token_kind kind;
} vb_token;

typedef struct {
    const char *routine, *start;
    vb_token token; /* the next one to be parsed */
} vb_text;

vecblas_status vb_text_open(vb_text *text, const char *routine, const char *source);
vecblas_status vb_next_token(vb_text *text);

/* The present token's value, rounded once. */
vecblas_status vb_read_number(const vb_text *text, bool in_double, double *value);

static inline bool vb_token_is(vb_token token, const char *spelling)
{
    return *token.at == *spelling && strncmp(token.at, spelling, (size_t)token.length) == 0 && !spelling[token.length];
}

/* `list` has a space after each spelling. */
bool vb_token_is_one_of(vb_token token, const char *list);

/* Whether one slip of the hand turns one into the other. */
bool vb_tokens_are_close(vb_token a, vb_token b);

void vb_set_text_error(const vb_text *text, vb_token token, const char *format, ...) VB_PRINTF(3) __attribute__((cold));
#define VB_REFUSE_TOKEN(text, token, ...) (vb_set_text_error(text, token, __VA_ARGS__), VECBLAS_STATUS_INVALID_VALUE)

/* For a "%.*s" that keeps a message short. */
static inline int vb_shown_length(vb_token token) { return token.length < 40 ? token.length : 40; }

#endif
