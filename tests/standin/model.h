/* What the stand-in's files share. One lock guards it all; only a step of work runs outside it. */
#ifndef MODEL_H
#define MODEL_H

#include "runtime.h"
#include "standin.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#pragma GCC visibility push(hidden)

enum { MULTIPROCESSORS = 4, TEXTURE_ALIGNMENT = 512, TEXTURE_WIDTH = 1 << 28, MAX_PITCH = 1 << 20 };
enum { USUAL_SHARED_BYTES = 48 << 10, MOST_SHARED_BYTES = 64 << 10 }; /* as on the smallest GPU */

typedef struct {
    void **at;
    size_t count;
} list;

#define EACH(type, name, of) \
    for (__typeof__(type) *name##_at = (void *)(of).at, name; \
         name##_at && name##_at < (__typeof__(name##_at))(of).at + (of).count && ((name) = *name##_at); name##_at++)

#define TRY(call) \
    do { \
        const int tried = (call); \
        if (tried) \
            return tried; \
    } while (0)

/* calls.c */
extern pthread_mutex_t lock;
extern int64_t waits, live_objects;

typedef struct {
    bool locked;
    int result;
} call;

typedef enum { OF_DRIVER, OF_RUNTIME } api;
call begin_call(const char *name, api kind);
void end_call(const call *c);

/* One of these starts each function. An undoing call returns `this_call.result` when it has done its job. */
#define LOCKED(kind) __attribute__((cleanup(end_call))) const call this_call = begin_call(__func__, kind)
#define UNDOING_CALL() \
    LOCKED(OF_DRIVER); \
    if (!this_call.locked) \
    return this_call.result
#define DRIVER_CALL() \
    LOCKED(OF_DRIVER); \
    TRY(this_call.result)
#define RUNTIME_CALL() \
    LOCKED(OF_RUNTIME); \
    TRY(this_call.result)

void require(bool holds, const char *rule);
void *zeroed(size_t bytes);
void append(list *to, void *item);
void take_out(list *from, const void *item);
void assign(list *to, list from);
void clear(list *l);

/* contexts.c */
struct CUctx_st {
    unsigned long long id;
    bool alive;
    unsigned flags;
    _Atomic(CUresult) fault; /* a kernel's, which sticks */
    CUcontext owner;         /* of its memory and modules: itself, unless it is green */
    CUstream legacy;
    list blocking; /* streams that take turns with the legacy one */
    list possessions;
    bool has_modules;
};

/* The start of anything that ends with its context. */
typedef struct possession {
    CUcontext context;
    void (*end)(struct possession *);
} possession;

unsigned long long new_id(void);
CUresult current_context(CUcontext *context);
CUresult bind_runtime(void);
int64_t pushed_contexts(void);
void *possess(CUcontext context, size_t bytes, void (*end)(possession *));
void dispose(possession *p);

/* device.c */
typedef struct work {
    bool (*step)(const struct work *w, int64_t number); /* true when that was the last; NULL does nothing */
    CUcontext context;
    _Alignas(16) char data[384];
} work;

typedef struct task task;

/* The task runs once it is started and those that it follows are done. The caller holds it. */
task *new_task(const work *w, CUgraph held_until_done);
void follow(task *later, task *earlier);
void start(task *t);
void hold(task **place, task *t); /* and lets go of the one that was there */
bool is_done(const task *t);
void wait_for(task *t);
void wait_for_all(void);

#define DATA_OF(type, w) ((const type *)(w)->data)

/* streams.c */
struct CUstream_st {
    unsigned long long id;
    CUcontext context;
    bool is_blocking;
    task *last;
    CUgraph capture;
    list ends; /* the nodes that the capture's next one follows */
};

CUstream new_stream(CUcontext context, bool is_blocking);
void end_stream(CUstream s);
CUresult resolve(CUstream given, CUstream *s);
void enqueue(CUstream s, task *t);
CUresult submit(CUstream given, bool (*step)(const work *, int64_t), const void *data, size_t bytes);
CUresult drain(CUstream s);

/* graphs.c */
void join_capture(CUstream s, CUgraph graph, list after);
void capture_work(CUstream s, const work *w);
void release_graph(CUgraph graph);
CUresult spoil(CUgraph capture);

/* What a call gets that no thread may make during a capture, unless it has said that it knows better. */
CUresult unsafe_in_capture(void);

/* memory.c */
bool is_device_range(uintptr_t at, size_t bytes);

#pragma GCC visibility pop
#endif
