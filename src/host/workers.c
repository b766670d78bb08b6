#include "host/workers.h"

#include "host/arithmetic.h"

static void run_worker(vb_host_kernel kernel, const vb_plan *plan, const vb_loan *loan, vb_worker me)
{
    const vb_arithmetic callers = vb_use_gpu_arithmetic();
    kernel(plan, loan, &me);
    vb_restore_arithmetic(&callers);
}

#ifdef _OPENMP
#include <omp.h>
#include <pthread.h>

const bool vb_has_threads = true;

/* GNU's OpenMP would wait, in a child, for threads that only its parent has. */
static bool is_child;
static void note_child(void) { is_child = true; }
__attribute__((constructor)) static void watch_for_forks(void) { pthread_atfork(NULL, NULL, note_child); }

void vb_meet(const vb_worker *me)
{
    if (me->count > 1) { /* otherwise the barrier would be that of the caller's own parallel region */
#pragma omp barrier
    }
}

void vb_run_workers(vb_host_kernel kernel, const vb_plan *plan, const vb_loan *loan, vb_host_memory *memory,
                    int threads)
{
    if (threads == 1 || is_child) {
        run_worker(kernel, plan, loan, (vb_worker){0, 1, memory});
        return;
    }
#pragma omp parallel num_threads(threads)
    run_worker(kernel, plan, loan,
               (vb_worker){omp_get_thread_num(), omp_get_num_threads(), memory + omp_get_thread_num()});
}

#else

const bool vb_has_threads = false;

void vb_meet(const vb_worker *me) {}

void vb_run_workers(vb_host_kernel kernel, const vb_plan *plan, const vb_loan *loan, vb_host_memory *memory,
                    int threads)
{
    run_worker(kernel, plan, loan, (vb_worker){0, 1, memory});
}

#endif
