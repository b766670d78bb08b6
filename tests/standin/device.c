/* The GPU: a thread that gives each ready task a step in turn. A kernel's step is one block, so kernels that nothing
 * orders run interleaved, and spoil whatever they wrongly share. */
#include "host/arithmetic.h"
#include "model.h"

struct task {
    work work;
    int64_t steps;
    int holders, awaited;
    bool done;
    list followers;
    CUgraph graph;
    task *next_ready;
};

static task *first_ready, **last_ready = &first_ready;
static int64_t unfinished;
static pthread_cond_t readied = PTHREAD_COND_INITIALIZER, finished = PTHREAD_COND_INITIALIZER;

static void make_ready(task *t)
{
    t->next_ready = NULL;
    *last_ready = t;
    last_ready = &t->next_ready;
    pthread_cond_signal(&readied);
}

static void finish(task *t)
{
    t->done = true;
    EACH(task *, follower, t->followers) {
        if (--follower->awaited == 0)
            make_ready(follower);
    }
    clear(&t->followers);
    if (t->graph)
        release_graph(t->graph);
    hold(&t, NULL);
    unfinished--;
    pthread_cond_broadcast(&finished);
}

static void *run(void *unused)
{
    vb_use_gpu_arithmetic();
    pthread_mutex_lock(&lock);
    for (;;) {
        while (!first_ready)
            pthread_cond_wait(&readied, &lock);
        task *t = first_ready;
        if (!(first_ready = t->next_ready))
            last_ready = &first_ready;
        pthread_mutex_unlock(&lock);
        const bool ended = !t->work.step || t->work.context->fault || t->work.step(&t->work, t->steps++);
        pthread_mutex_lock(&lock);
        (ended ? finish : make_ready)(t);
    }
    return NULL;
}

task *new_task(const work *w, CUgraph held_until_done)
{
    static pthread_t thread;
    if (!thread)
        require(!pthread_create(&thread, NULL, run, NULL) && !pthread_detach(thread), "the GPU needs a thread");
    task *t = zeroed(sizeof *t);
    *t = (task){*w, .holders = 2, .awaited = 1, .graph = held_until_done};
    unfinished++;
    return t;
}

void follow(task *later, task *earlier)
{
    if (is_done(earlier))
        return;
    append(&earlier->followers, later);
    later->awaited++;
}

void start(task *t)
{
    if (--t->awaited == 0)
        make_ready(t);
}

void hold(task **place, task *t)
{
    if (t)
        t->holders++;
    if (*place && --(*place)->holders == 0)
        free(*place);
    *place = t;
}

bool is_done(const task *t) { return !t || t->done; }

void wait_for(task *t)
{
    task *held = NULL;
    hold(&held, t);
    waits++;
    while (!is_done(held))
        pthread_cond_wait(&finished, &lock);
    hold(&held, NULL);
}

void wait_for_all(void)
{
    waits++;
    while (unfinished)
        pthread_cond_wait(&finished, &lock);
}
