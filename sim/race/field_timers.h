/* The two strategies that real servers have for the fields of a hash. Here they hold the race's
 * keys, as if those were the fields of one large hash: in the engine's own ebuckets or volatile
 * set, from which cron takes what that server's would. */
#pragma once

#include "race/contestant.h"

static inline bool has_field_timer(const Contestant *c) {
    return c->strategy == STRATEGY_EBUCKETS || c->strategy == STRATEGY_WINDOWS;
}

void field_timer_arm(Contestant *c, uint32_t key, const Sds *name, int64_t due_ms);
void field_timer_disarm(Contestant *c, uint32_t key);

/* One tick of cron. */
void field_timer_wake(Contestant *c);

/* What the structure has allocated, and what each item holds for it. */
size_t field_timer_bytes(const Contestant *c);
