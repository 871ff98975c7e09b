/* One Watch for each deadline ties its three timers and the engine's own entry together. It lasts
 * until all four have let go. */
#include "timers/shadow.h"

#include "structures/table.h"

enum {
    TICK_MS = 100,
    WHEEL_SLOTS = 8,
    TIERED_LEVELS = 3,
    TIERED_SLOTS = 10 /* so that the wheels read as the decimal digits of the time */
};

typedef struct Watch {
    Timer timers[3]; /* by TimerKind; first, so that a timer can find its watch */
    Table *home;
    struct Watch *older, *newer; /* among the dead that the sweep holds */
    bool holds[RIVAL_COUNT];
    bool is_due; /* set by the heap, which is exact */
} Watch;

static Watch *watch_of(TimerKind kind, Timer *timer) {
    return (Watch *)(timer - kind);
}

static Watch *find(const Shadow *shadow, size_t db, Bytes key) {
    const TableEntry *const entry = table_peek(&shadow->quiet, shadow->watches[db], key).entry;
    return entry == NULL ? NULL : entry->value.foreign;
}

static int64_t due_ms_of(const Watch *watch) {
    return watch->timers[TIMER_HEAP].due_ms;
}

static void let_go(Shadow *shadow, Watch *watch, Rival rival) {
    if (watch->holds[rival] && watch->is_due) {
        if (rival == RIVAL_SWEEP) {
            *(watch->older == NULL ? &shadow->oldest_dead : &watch->older->newer) = watch->newer;
            *(watch->newer == NULL ? &shadow->newest_dead : &watch->newer->older) = watch->older;
        }
        shadow->scores[rival].dead_held--;
        shadow->just_due[rival] -= due_ms_of(watch) == shadow->latest_due_ms ? 1 : 0;
    }
    watch->holds[rival] = false;
}

static void let_go_late(Shadow *shadow, Watch *watch, Rival rival, int64_t now_ms) {
    Score *const score = &shadow->scores[rival];
    const int64_t late_ms = now_ms - due_ms_of(watch);
    score->released++;
    score->worst_late_ms = late_ms > score->worst_late_ms ? late_ms : score->worst_late_ms;
    let_go(shadow, watch, rival);
}

static void mark_due(Shadow *shadow, Watch *watch) {
    const bool new_moment = due_ms_of(watch) != shadow->latest_due_ms;
    shadow->latest_due_ms = due_ms_of(watch);
    watch->is_due = true;
    if (watch->holds[RIVAL_SWEEP]) {
        watch->older = shadow->newest_dead;
        watch->newer = NULL;
        *(watch->older == NULL ? &shadow->oldest_dead : &watch->older->newer) = watch;
        shadow->newest_dead = watch;
    }
    for (size_t rival = 0; rival < RIVAL_COUNT; rival++) {
        const size_t held = watch->holds[rival] ? 1 : 0;
        shadow->scores[rival].dead_held += held;
        shadow->just_due[rival] = (new_moment ? 0 : shadow->just_due[rival]) + held;
    }
}

static void release_watch(Context *ctx, const TableEntry *entry) {
    pool_free(&ctx->memory, entry->value.foreign, sizeof(Watch));
    sds_free(&ctx->memory, entry->key);
}

static void forget_if_finished(Shadow *shadow, const Watch *watch) {
    for (size_t rival = 0; rival < RIVAL_COUNT; rival++) {
        if (watch->holds[rival]) {
            return;
        }
    }
    TableEntry removed;
    table_remove(&shadow->quiet, watch->home, sds_bytes(watch->timers[0].name), &removed);
    release_watch(&shadow->quiet, &removed);
}

static void fired(TimerHost *host, TimerKind kind, Timer *timer, int64_t now_ms) {
    Shadow *const shadow = (Shadow *)host;
    Watch *const watch = watch_of(kind, timer);
    if (kind == TIMER_HEAP) {
        mark_due(shadow, watch);
    }
    let_go_late(shadow, watch, (Rival)kind, now_ms);
}

static void done(TimerHost *host, TimerKind kind, Timer *timer) {
    forget_if_finished((Shadow *)host, watch_of(kind, timer));
}

void shadow_init(Shadow *shadow, Arena *arena, EventSink events) {
    *shadow = (Shadow){.host = {&shadow->quiet.memory, events, fired, done},
                       .quiet = context_new(arena, profile_default(), 0)};
    for (size_t db = 0; db < DB_COUNT; db++) {
        shadow->watches[db] = &shadow->dicts[db];
    }
    heap_init(&shadow->heap, &shadow->host);
    wheel_init(&shadow->wheel, &shadow->host, WHEEL_SLOTS, TICK_MS);
    tiered_init(&shadow->tiered, &shadow->host, TIERED_LEVELS, TIERED_SLOTS, TICK_MS);
}

void shadow_release(Shadow *shadow) {
    for (size_t db = 0; db < DB_COUNT; db++) {
        table_clear(&shadow->quiet, shadow->watches[db], release_watch);
    }
    heap_release(&shadow->heap);
    wheel_release(&shadow->wheel);
    tiered_release(&shadow->tiered);
}

void shadow_expect(Shadow *shadow, size_t db, size_t deadlines) {
    if (deadlines > 0) {
        table_resize(&shadow->quiet, shadow->watches[db], deadlines);
    }
}

static Watch *find_or_add(Shadow *shadow, Table *home, Bytes key) {
    Context *const ctx = &shadow->quiet;
    const TablePlace place = table_prepare(ctx, home, key);
    if (place.entry != NULL) {
        return place.entry->value.foreign;
    }
    Watch *const watch = pool_alloc_zeroed(&ctx->memory, sizeof *watch);
    Sds *const name = sds_new(&ctx->memory, key);
    for (size_t kind = 0; kind < COUNT_OF(watch->timers); kind++) {
        watch->timers[kind].name = name;
    }
    watch->home = home;
    table_put(ctx, home, place, name, (TableValue){.foreign = watch});
    return watch;
}

static void set(Shadow *shadow, Watch *watch, int64_t due_ms, int64_t now_ms) {
    const Watch before = *watch;
    for (size_t rival = 0; rival < RIVAL_COUNT; rival++) {
        let_go(shadow, watch, (Rival)rival);
        watch->holds[rival] = true;
    }
    watch->is_due = false;
    if (before.holds[RIVAL_HEAP]) {
        heap_move(&shadow->heap, &watch->timers[TIMER_HEAP], due_ms);
    } else {
        heap_add(&shadow->heap, &watch->timers[TIMER_HEAP], due_ms);
    }
    if (before.holds[RIVAL_WHEEL]) {
        wheel_move(&shadow->wheel, &watch->timers[TIMER_WHEEL], due_ms);
    } else {
        wheel_add(&shadow->wheel, &watch->timers[TIMER_WHEEL], due_ms, now_ms);
    }
    if (before.holds[RIVAL_TIERED]) {
        tiered_move(&shadow->tiered, &watch->timers[TIMER_TIERED], due_ms);
    } else {
        tiered_add(&shadow->tiered, &watch->timers[TIMER_TIERED], due_ms, now_ms);
    }
}

static void cancel(Shadow *shadow, Watch *watch) {
    const Watch before = *watch;
    for (size_t rival = 0; rival < RIVAL_COUNT; rival++) {
        let_go(shadow, watch, (Rival)rival);
    }
    if (before.holds[RIVAL_HEAP]) {
        heap_cancel(&shadow->heap, &watch->timers[TIMER_HEAP]);
    }
    if (before.holds[RIVAL_WHEEL]) {
        wheel_cancel(&shadow->wheel, &watch->timers[TIMER_WHEEL]);
    }
    if (before.holds[RIVAL_TIERED]) {
        tiered_cancel(&shadow->tiered, &watch->timers[TIMER_TIERED]);
    }
}

static void cancel_all(Shadow *shadow, Table *watches) {
    for (TableWalk walk = {.table = watches}; table_walk_next(&walk) != NULL;) {
        cancel(shadow, walk.entry->value.foreign);
    }
    table_clear(&shadow->quiet, watches, release_watch);
}

static void swap(Shadow *shadow, size_t db, size_t other) {
    Table *const watches = shadow->watches[db];
    shadow->watches[db] = shadow->watches[other];
    shadow->watches[other] = watches;
}

void shadow_follow(Shadow *shadow, const Event *event, size_t db, int64_t now_ms) {
    if (event->kind == EVENT_DEADLINE_SET) {
        /* A deadline already in the past is due now: nobody could have been earlier than that. */
        const int64_t in_ms = event->deadline_set.in_ms;
        set(shadow, find_or_add(shadow, shadow->watches[db], event->deadline_set.key),
            now_ms + (in_ms > 0 ? in_ms : 0), now_ms);
    } else if (event->kind == EVENT_DEADLINE_CLEAR) {
        Watch *const watch = find(shadow, db, event->deadline_clear.key);
        cancel(shadow, watch);
        forget_if_finished(shadow, watch);
    } else if (event->kind == EVENT_EXPIRE_DELETE) {
        Watch *const watch = find(shadow, db, event->expire_delete.key);
        let_go_late(shadow, watch, RIVAL_SWEEP, now_ms);
        forget_if_finished(shadow, watch);
    } else if (event->kind == EVENT_EXPIRE_SAMPLE) {
        shadow->scores[RIVAL_SWEEP].work++;
    } else if (event->kind == EVENT_SWAP) {
        swap(shadow, event->swap.db, event->swap.other);
    } else if (event->kind == EVENT_FLUSH) {
        cancel_all(shadow, shadow->watches[db]);
    }
}

int64_t shadow_alarm_ms(const Shadow *shadow) {
    const int64_t wheel_ms = wheel_alarm_ms(&shadow->wheel);
    const int64_t tiered_ms = tiered_alarm_ms(&shadow->tiered);
    const int64_t tick_ms = wheel_ms < tiered_ms ? wheel_ms : tiered_ms;
    return shadow->heap.alarm_ms < tick_ms ? shadow->heap.alarm_ms : tick_ms;
}

void shadow_wake(Shadow *shadow) {
    const int64_t now_ms = shadow_alarm_ms(shadow);
    if (shadow->heap.alarm_ms == now_ms) {
        heap_wake(&shadow->heap);
    }
    if (wheel_alarm_ms(&shadow->wheel) == now_ms) {
        wheel_wake(&shadow->wheel);
    }
    if (tiered_alarm_ms(&shadow->tiered) == now_ms) {
        tiered_wake(&shadow->tiered);
    }
}

Score shadow_score(const Shadow *shadow, Rival rival, int64_t now_ms) {
    const int64_t work[RIVAL_COUNT] = {shadow->heap.work, shadow->wheel.work, shadow->tiered.work,
                                       shadow->scores[RIVAL_SWEEP].work};
    Score score = shadow->scores[rival];
    const size_t bytes[RIVAL_COUNT] = {shadow->heap.count * HEAP_BYTES_PER_TIMER,
                                       shadow->wheel.count * TIMER_BYTES,
                                       shadow->tiered.count * TIMER_BYTES, 0};
    score.work = work[rival];
    score.bytes = bytes[rival];
    if (rival == RIVAL_SWEEP && shadow->oldest_dead != NULL) {
        score.longest_held_ms = now_ms - due_ms_of(shadow->oldest_dead);
    }
    score.dead_held -= now_ms == shadow->latest_due_ms ? shadow->just_due[rival] : 0;
    return score;
}

const Timer *shadow_timer(const Shadow *shadow, size_t db, Bytes key, TimerKind kind) {
    const Watch *watch = NULL;
    for (size_t i = 0; i < DB_COUNT && watch == NULL; i++) {
        watch = find(shadow, (db + i) % DB_COUNT, key);
    }
    return watch == NULL ? NULL : &watch->timers[kind];
}
