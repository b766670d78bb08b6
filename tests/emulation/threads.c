/* A block of a formula's kernel, whose threads each have a stack. A warp's threads take turns from one shuffle to the
 * next, and the warp runs on to the barrier before another starts. */
#include "kernels.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <ucontext.h>

/* As kernels/formula/block.h has them. */
vb_thread vb_this_thread(void);
bool vb_meet_block(bool any);
double vb_from_later_thread(double own, int distance);

enum { STACK_BYTES = 512 << 10 };

typedef struct {
    void *resumes_at[5];
    bool has_stack;
    enum { CAN_RUN, AT_BARRIER, ENDED } state;
    int shuffles;
    double offered[2]; /* at odd and even shuffles, since a thread may be one ahead of its neighbour */
} thread;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* for all the rest: one block runs at a time */
static thread threads[VB_LARGEST_BLOCK];
static void *scheduler[5];
static struct {
    emulated_kernel run;
    const void *arg, *loan, *code;
    vb_thread t; /* the present thread */
    bool any, was_any;
} block;

/* NOLINTBEGIN(clang-diagnostic-unknown-attributes) */
/* swapcontext() would make a system call each time. */
#define CHANGES_STACKS __attribute__((noipa, no_sanitize("address", "thread")))
CHANGES_STACKS static void jump_to(void **place) { __builtin_longjmp(place, 1); }

CHANGES_STACKS static void give_way(void)
{
    if (!__builtin_setjmp(threads[block.t.thread_at.x].resumes_at))
        jump_to(scheduler);
}

CHANGES_STACKS static void serve_every_block(void)
{
    for (;;) {
        block.run(block.arg, block.loan, block.code, block.t);
        threads[block.t.thread_at.x].state = ENDED;
        give_way();
    }
}

CHANGES_STACKS static void start_on_new_stack(void)
{
    static ucontext_t start;
    void *stack = mmap(NULL, STACK_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (stack == MAP_FAILED || getcontext(&start))
        abort();
    start.uc_stack = (stack_t){stack, .ss_size = STACK_BYTES};
    makecontext(&start, serve_every_block, 0);
    setcontext(&start);
}

CHANGES_STACKS static void resume(thread *own)
{
    if (__builtin_setjmp(scheduler))
        return;
    if (own->has_stack)
        jump_to(own->resumes_at);
    own->has_stack = true;
    start_on_new_stack();
}
/* NOLINTEND(clang-diagnostic-unknown-attributes) */

vb_thread vb_this_thread(void) { return block.t; }

bool vb_meet_block(bool any)
{
    block.any |= any;
    threads[block.t.thread_at.x].state = AT_BARRIER;
    give_way();
    return block.was_any;
}

double vb_from_later_thread(double own, int distance)
{
    thread *me = &threads[block.t.thread_at.x];
    const int shuffle = me->shuffles++;
    me->offered[shuffle % 2] = own;
    give_way();
    if (vb_lane(block.t) % VB_WARP + distance >= VB_WARP)
        return own;
    if (me[distance].shuffles <= shuffle) /* it has not come to this one */
        abort();
    return me[distance].offered[shuffle % 2];
}

static uint32_t in_turn(uint32_t i, uint32_t count) { return block.t.reverse ? count - 1 - i : i; }

static void run_warp(uint32_t first)
{
    for (bool any_ran = true; any_ran;) {
        any_ran = false;
        for (uint32_t i = 0; i < VB_WARP; i++) {
            block.t.thread_at.x = first + in_turn(i, VB_WARP);
            if (threads[block.t.thread_at.x].state == CAN_RUN) {
                resume(&threads[block.t.thread_at.x]);
                any_ran = true;
            }
        }
    }
}

void emulate_block(const emulated_entry *kernel, const void *arg, const void *loan, const void *code, vb_thread t)
{
    if (!kernel->is_for_thread) {
        kernel->run(arg, loan, code, t);
        return;
    }
    pthread_mutex_lock(&lock);
    block = (__typeof__(block)){kernel->run, arg, loan, code, t};
    for (uint32_t ended = 0; ended < t.block.x;) {
        for (uint32_t i = 0; i < t.block.x; i++) {
            threads[i].state = CAN_RUN;
            threads[i].shuffles = 0;
        }
        for (uint32_t warp = 0; warp < t.block.x / VB_WARP; warp++)
            run_warp(in_turn(warp, t.block.x / VB_WARP) * VB_WARP);
        for (uint32_t i = 0; i < t.block.x; i++)
            ended += threads[i].state == ENDED;
        if (ended > 0 && ended < t.block.x) /* the others wait for them at a barrier */
            abort();
        block.was_any = block.any;
        block.any = false;
    }
    pthread_mutex_unlock(&lock);
}
