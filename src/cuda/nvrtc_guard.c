#include "cuda/nvrtc_guard.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

/* NVRTC's exit handlers free what a compile is using. So a thread in NVRTC holds this to read, and exit() first takes
 * it to write, for good. It is on the heap, since that may be after a dlclose. */
static pthread_rwlock_t *gate;
static _Thread_local bool is_inside;

static void open_gate(void)
{
    pthread_rwlockattr_t attributes;
    pthread_rwlockattr_init(&attributes);
    pthread_rwlockattr_setkind_np(&attributes, PTHREAD_RWLOCK_PREFER_WRITER_NONRECURSIVE_NP);
    pthread_rwlock_init(gate, &attributes);
    pthread_rwlockattr_destroy(&attributes);
}

static void close_gate(void)
{
    if (!is_inside) /* NVRTC itself may call exit() */
        pthread_rwlock_wrlock(gate);
}

/* The C library's way to give a thread a destructor, as for C++'s thread_local. */
int __cxa_thread_atexit_impl(void (*destructor)(void *), void *object, void *in_library); /* NOLINT(*-identifier) */

/* NVRTC adds exit handlers all through its first compile, and the latest runs first. Only the exiting thread's own
 * destructors come sooner, and the main thread's run at no other time. This comes before any
 * constructor that may run a formula. */
__attribute__((constructor(101))) static void make_gate(void)
{
    gate = malloc(sizeof *gate);
    if (!gate)
        return;
    open_gate();
    pthread_atfork(NULL, NULL, open_gate);
    void *take = (void *)pthread_rwlock_wrlock;
    if (syscall(SYS_gettid) == getpid())
        __cxa_thread_atexit_impl((void (*)(void *))take, gate, take);
}

/* NVRTC swaps these signals' handlers for a moment, and puts them back without their flags and masks. */
static struct {
    const int number;
    struct sigaction before;
} swapped[] = {{SIGINT}, {SIGTERM}};
static int threads_inside;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void put_handlers_back(void)
{
    for (size_t i = 0; i < sizeof swapped / sizeof *swapped; i++) {
        struct sigaction now;
        sigaction(swapped[i].number, NULL, &now);
        if (now.sa_handler == swapped[i].before.sa_handler) /* any other is the program's own, and newer */
            sigaction(swapped[i].number, &swapped[i].before, NULL);
    }
}

bool vb_enter_nvrtc(vb_thread_state *callers)
{
    sigset_t all; /* a handler that called exit() here would wait for itself */
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &callers->signals);
    if (!gate || pthread_rwlock_tryrdlock(gate)) {
        pthread_sigmask(SIG_SETMASK, &callers->signals, NULL);
        return false;
    }
    is_inside = true;
    fegetenv(&callers->arithmetic);
    fesetenv(FE_DFL_ENV);
    pthread_mutex_lock(&lock);
    for (size_t i = 0; threads_inside == 0 && i < sizeof swapped / sizeof *swapped; i++)
        sigaction(swapped[i].number, NULL, &swapped[i].before);
    threads_inside++;
    pthread_mutex_unlock(&lock);
    return true;
}

void vb_leave_nvrtc(const vb_thread_state *callers, bool is_loaded)
{
    pthread_mutex_lock(&lock);
    if (--threads_inside == 0)
        put_handlers_back();
    pthread_mutex_unlock(&lock);
    if (is_loaded)
        atexit(close_gate); /* for any other thread's exit(), ahead of all NVRTC's handlers so far */
    fesetenv(&callers->arithmetic);
    is_inside = false;
    pthread_rwlock_unlock(gate);
    pthread_sigmask(SIG_SETMASK, &callers->signals, NULL);
}
