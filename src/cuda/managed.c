#include "cuda/managed.h"

#include <pthread.h>
#include <search.h>
#include <stdatomic.h>
#include <stdlib.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *allocations;   /* a tsearch tree */
static atomic_size_t count; /* so that a program with none takes no lock */

static int compare_spans(const void *a, const void *b)
{
    const vb_span *x = a, *y = b;
    return vb_spans_meet(*x, *y) ? 0 : x->low < y->low ? -1 : 1;
}

static vb_span *find(vb_span span)
{
    vb_span *const *found = tfind(&span, &allocations, compare_spans);
    return found ? *found : NULL;
}

static vb_span byte_at(const void *data) { return (vb_span){(uintptr_t)data, (uintptr_t)data + 1}; }

static void forget(vb_span span)
{
    for (vb_span *known; (known = find(span)); count--) {
        tdelete(known, &allocations, compare_spans);
        free(known);
    }
}

bool vb_note_managed(vb_span allocation)
{
    vb_span *kept = malloc(sizeof *kept);
    if (!kept)
        return false;
    *kept = allocation;
    pthread_mutex_lock(&lock);
    forget(allocation); /* a context that has ended may have had this memory */
    const bool is_noted = tsearch(kept, &allocations, compare_spans);
    count += is_noted;
    pthread_mutex_unlock(&lock);
    if (!is_noted)
        free(kept);
    return is_noted;
}

void vb_forget_managed(const void *allocation)
{
    pthread_mutex_lock(&lock);
    forget(byte_at(allocation));
    pthread_mutex_unlock(&lock);
}

bool vb_is_managed(const void *data)
{
    if (!count)
        return false;
    pthread_mutex_lock(&lock);
    const bool is_known = find(byte_at(data));
    pthread_mutex_unlock(&lock);
    return is_known;
}
