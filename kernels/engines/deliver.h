/* Writing a result. */
#ifndef VB_ENGINES_DELIVER_H
#define VB_ENGINES_DELIVER_H

#include "arguments.h"
#include "sync.h"

/* In a mailbox each 32-bit word travels with a mark of its own in one 64-bit store, so the host can poll for it. */
VB_FN void deliver(const vb_loan *loan, int64_t row, int count, vb_partial result)
{
    uint32_t words[2 * VB_PARTIAL_WORDS];
    memcpy(words, &result, sizeof words);
    if (loan->mailed) {
        vb_fence_system();
        VB_GPU_UNROLL
        for (int i = 0; i < 2 * VB_PARTIAL_WORDS; i++)
            if (i < count)
                vb_mail((uint64_t *)loan->result + row * count + i, (uint64_t)1 << 32 | words[i]);
        return;
    }
    VB_GPU_UNROLL
    for (int i = 0; i < 2 * VB_PARTIAL_WORDS; i++)
        if (i < count)
            ((uint32_t *)loan->result)[row * count + i] = words[i];
}

#endif
