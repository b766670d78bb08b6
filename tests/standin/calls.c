/* What surrounds every call: the lock, the count and the failure that a test asked for. */
#include "model.h"

#include <fenv.h>
#include <stdio.h>
#include <unistd.h>

standin_machine standin;
pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
int64_t waits, live_objects;

static int64_t calls, failing_call;
static CUresult failure;
static const char *failed;
static bool is_forked;

static void note_fork(void) { is_forked = true; }
__attribute__((constructor)) static void watch_forks(void) { pthread_atfork(NULL, NULL, note_fork); }

call begin_call(const char *name, api kind)
{
    if (is_forked)
        return (call){false, CUDA_ERROR_NOT_INITIALIZED};
    pthread_mutex_lock(&lock);
    if (kind == OF_RUNTIME)
        return (call){true, bind_runtime()};
    feraiseexcept(FE_INEXACT); /* as the real one may */
    if (++calls != failing_call)
        return (call){true, CUDA_SUCCESS};
    failed = name;
    return (call){true, failure};
}

void end_call(const call *c)
{
    if (c->locked)
        pthread_mutex_unlock(&lock);
}

void standin_fail_call(int64_t nth, CUresult result)
{
    pthread_mutex_lock(&lock);
    failing_call = nth ? calls + nth : 0;
    failure = result;
    failed = NULL;
    pthread_mutex_unlock(&lock);
}

static int64_t read_locked(const int64_t *count)
{
    pthread_mutex_lock(&lock);
    const int64_t now = *count;
    pthread_mutex_unlock(&lock);
    return now;
}

const char *standin_failed_call(void) { return failed; }
int64_t standin_live_objects(void) { return read_locked(&live_objects) + pushed_contexts(); }
int64_t standin_waits(void) { return read_locked(&waits); }
int64_t standin_calls(void) { return read_locked(&calls); }

CUresult cuInit(unsigned flags)
{
    DRIVER_CALL();
    return CUDA_SUCCESS;
}

CUresult cuDriverGetVersion(int *version)
{
    DRIVER_CALL();
    *version = standin.driver_version ? standin.driver_version : CUDA_VERSION;
    return CUDA_SUCCESS;
}

CUresult cuGetErrorString(CUresult error, const char **text)
{
    *text = error == CUDA_ERROR_NO_BINARY_FOR_GPU      ? "no kernel image is available"
            : error == CUDA_ERROR_CONTEXT_IS_DESTROYED ? "context is destroyed"
                                                       : "the stand-in's error";
    return CUDA_SUCCESS;
}

void require(bool holds, const char *rule)
{
    if (holds)
        return;
    fprintf(stderr, "the stand-in driver was misused: %s\n", rule);
    abort();
}

void *zeroed(size_t bytes)
{
    void *made = calloc(1, bytes);
    require(made, "the test needs more memory");
    return made;
}

void append(list *to, void *item)
{
    if ((to->count & (to->count - 1)) == 0)
        to->at = reallocarray(to->at, 2 * to->count + 1, sizeof *to->at);
    require(to->at, "the test needs more memory");
    to->at[to->count++] = item;
}

void take_out(list *from, const void *item)
{
    for (size_t i = from->count; i-- > 0;) {
        if (from->at[i] == item) {
            from->at[i] = from->at[--from->count];
            return;
        }
    }
    require(false, "only what exists can be destroyed");
}

void assign(list *to, list from)
{
    list copy = {NULL};
    EACH(void *, item, from)
        append(&copy, item);
    clear(to);
    *to = copy;
}

void clear(list *l)
{
    free(l->at);
    *l = (list){NULL};
}
