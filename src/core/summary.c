#include "core/summary.h"

#include <ctype.h>
#include <inttypes.h>
#include <pthread.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    char routine[48];
    vb_outcome outcome;
    char cause[256]; /* of the first such call */
    uint64_t calls;
} row;

static void *rows;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static const char *past_number(const char *text)
{
    if (isdigit((unsigned char)text[*text == '-']))
        for (text++; isalnum((unsigned char)*text);)
            text++;
    return text;
}

/* Causes that differ only in their addresses and sizes are one. */
static int in_order(const void *a, const void *b)
{
    const row *x = a, *y = b;
    const int by_name = strcmp(x->routine, y->routine);
    if (by_name || x->outcome != y->outcome)
        return by_name ? by_name : (int)x->outcome - (int)y->outcome;
    const char *p = x->cause, *q = y->cause;
    while (*(p = past_number(p)) == *(q = past_number(q)) && *p) {
        p++;
        q++;
    }
    return *p - *q;
}

/* A child has made no call yet. */
static void forget(void)
{
    rows = NULL;
    pthread_mutex_init(&lock, NULL);
}

static void watch_forks(void) { pthread_atfork(NULL, NULL, forget); }

void vecblas_private_count(const char *routine, vb_outcome outcome)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, watch_forks);
    row key = {.outcome = outcome};
    const char *cause = outcome == VB_TAKEN ? NULL : strstr(vecblas_last_error(), ": ");
    snprintf(key.routine, sizeof key.routine, "%s", routine);
    snprintf(key.cause, sizeof key.cause, "%s", cause ? cause : "");

    pthread_mutex_lock(&lock);
    row **found = tfind(&key, &rows, in_order), *added = found ? NULL : malloc(sizeof key);
    if (added && !(found = tsearch(memcpy(added, &key, sizeof key), &rows, in_order)))
        free(added);
    if (found)
        (*found)->calls++;
    pthread_mutex_unlock(&lock);
}

static void print_row(const void *node, VISIT visit, int depth)
{
    static const char *const outcomes[] = {"taken", "passed on to cuBLAS", "failed"};
    const row *r = *(row *const *)node;
    if (visit == postorder || visit == leaf)
        fprintf(stderr, "%12" PRIu64 "  %-24s %s%s\n", r->calls, r->routine, outcomes[r->outcome], r->cause);
}

__attribute__((destructor)) static void print_summary(void)
{
    pthread_mutex_lock(&lock);
    if (rows)
        fputs("vecblas: a summary of this process's calls\n", stderr);
    twalk(rows, print_row);
    tdestroy(rows, free);
    rows = NULL;
    pthread_mutex_unlock(&lock);
}
