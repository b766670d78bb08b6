/* Writing a result. */
#ifndef VB_ENGINES_DELIVER_H
#define VB_ENGINES_DELIVER_H

#include "arguments.h"
#include "sync.h"

/* In a mailbox each 32-bit word travels with a mark of its own in one 64-bit store, so the host can poll for it. */
VB_FN void mail(const vb_loan *loan, int64_t at, uint32_t word)
{
    vb_mail((uint64_t *)loan->result + at, (uint64_t)1 << 32 | word);
}

/* A result also tells the host that earlier writes are visible, which takes a slow fence. A kernel that writes nothing
 * else leaves that to a block of its own, the fence block, which mails one more word while the others work. */
VB_FN void run_fence_block(const vb_loan *loan, int count, vb_thread t)
{
    VB_EACH_THREAD(t) {
        if (loan->mailed && vb_lane(t) == 0) {
            vb_fence_system();
            mail(loan, count, 0);
        }
    }
}

VB_FN void deliver(const vb_loan *loan, bool has_fence_block, int64_t row, int count, vb_partial result)
{
    uint32_t words[2 * VB_PARTIAL_WORDS];
    memcpy(words, &result, sizeof words);
    if (loan->mailed) {
        if (!has_fence_block)
            vb_fence_system();
        VB_GPU_UNROLL
        for (int i = 0; i < 2 * VB_PARTIAL_WORDS; i++)
            if (i < count)
                mail(loan, row * count + i, words[i]);
        return;
    }
    VB_GPU_UNROLL
    for (int i = 0; i < 2 * VB_PARTIAL_WORDS; i++)
        if (i < count)
            ((uint32_t *)loan->result)[row * count + i] = words[i];
}

/* As 64-bit word `at` of the result. If it is mailed, the caller has made the fence. */
VB_FN void send_word(const vb_loan *loan, int64_t at, uint64_t word)
{
    if (loan->mailed) {
        mail(loan, 2 * at, (uint32_t)word);
        mail(loan, 2 * at + 1, (uint32_t)(word >> 32));
    } else {
        ((uint32_t *)loan->result)[2 * at] = (uint32_t)word;
        ((uint32_t *)loan->result)[2 * at + 1] = (uint32_t)(word >> 32);
    }
}

VB_FN void deliver_word(const vb_loan *loan, int64_t at, uint64_t word)
{
    if (loan->mailed)
        vb_fence_system();
    send_word(loan, at, word);
}

#endif
