/* Forking, and the pages that later writes make the system copy. */
#include "persistence/child.h"

#include "structures/table.h"

/* Redis: redisFork. */
void child_fork(Context *ctx, Child *child, ChildJob job, Buffer file, size_t keys) {
    const size_t pages = ctx->memory.used / PAGE_BYTES + 1;
    const int64_t delay_us = ctx->settings.of[SETTING_KEY_SAVE_DELAY];
    const double key_ns = (double)(COST_KEY_SAVED + (delay_us > 0 ? delay_us : 0) * NS_PER_US);
    const double lasts_ns =
        COST_FSYNC + (double)keys * key_ns + (double)file.length * COST_BYTE_VISITED;
    const int64_t busy_us = clock_busy_us(&ctx->clock);
    /* The parent stands still while the page table is copied. */
    clock_spend(&ctx->clock, COST_PAGE_MAPPED, pages + BASELINE_MEMORY / PAGE_BYTES);
    *child = (Child){.job = job,
                     .file = file,
                     .writes = child->writes,
                     .started_ns = ctx->clock.now_ns,
                     .done_ns = ctx->clock.now_ns + (int64_t)(lasts_ns < 1e18 ? lasts_ns : 1e18),
                     .pages = pages,
                     .is_copied = pool_alloc_zeroed(file.pool, pages)};
    ctx->has_child = true;
    EMIT(ctx->events, fork, .job = job, .pages = pages,
         .spent_us = clock_busy_us(&ctx->clock) - busy_us);
}

void child_note_write(Context *ctx, Child *child, Bytes key) {
    if (child->job == JOB_NONE) {
        return;
    }
    const size_t page = key_hash(ctx, key) % child->pages;
    const bool fresh = !child->is_copied[page];
    child->is_copied[page] = true;
    child->copied += fresh ? 1 : 0;
    clock_spend(&ctx->clock, COST_PAGE_COPIED, fresh ? 1 : 0);
    EMIT(ctx->events, page_copy, .key = key, .page = page, .fresh = fresh, .copied = child->copied,
         .pages = child->pages);
}

void child_end(Context *ctx, Child *child) {
    if (child->job != JOB_NONE) {
        pool_free(child->file.pool, child->is_copied, child->pages);
        buffer_release(&child->file);
    }
    child->job = JOB_NONE;
    child->is_copied = NULL;
    ctx->has_child = false;
}
