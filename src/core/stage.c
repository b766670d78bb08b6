#include "core/stage.h"

#include "core/layout.h"

vecblas_status vb_stage(vb_job *job, const vb_items *lists, int count, vb_plan *reader)
{
    size_t bytes = 0;
    for (int i = 0; i < count; i++)
        bytes += (size_t)lists[i].count * lists[i].bytes;

    vb_plan plan;
    vb_stage_arg *a = &plan.arg.stage;
    a->at = 0;
    for (const vb_items *list = lists; list < lists + count; list++) {
        for (int64_t done = 0, now; done < list->count; done += now, a->at += a->count) {
            now = vb_min(list->count - done, (int64_t)(sizeof a->words / list->bytes));
            for (int64_t i = 0; i < now; i++)
                memcpy((char *)a->words + (size_t)i * list->bytes, (const char *)list->first + (done + i) * list->pitch,
                       list->bytes);
            a->count = now * (int64_t)(list->bytes / sizeof *a->words);
            vb_start_plan(&plan, VB_OF(stage, S), VB_PATH_stage, vb_ceil_div(a->count, VB_BLOCK), a->count);
            plan.slots = reader->slots = bytes / sizeof(vb_partial) + 1;
            plan.stages = plan.hands_on = true;
            VB_TRY(vb_launch(job, &plan));
        }
    }
    return VB_OK;
}

void vb_plan_clearing(size_t bytes, vb_plan *plan)
{
    const int64_t packs = (int64_t)bytes / VB_PACK_BYTES;
    vb_start_plan(plan, VB_OF(clear, S), VB_PATH_clear, vb_ceil_div(packs, VB_BLOCK), packs);
    plan->arg.clear.packs = packs;
}
