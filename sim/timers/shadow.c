/* One Watch for each deadline ties its three timers and the engine's own entry together. It lasts
 * until all four have let go. */
#include "timers/shadow.h"

#include "base/buffer.h"
#include "types/field_deadlines.h"

#include <string.h>

typedef struct Watch {
    Timer timers[3]; /* by TimerKind; first, so that a timer can find its watch */
    Table *home;
    Sds *id, *name;              /* in that table, and on screen: the same for a key */
    struct Watch *older, *newer; /* among the dead that the server holds */
    Rival own;                   /* the server's way with this kind of deadline */
    bool holds[RIVAL_COUNT];
    bool is_due; /* set by the heap, which is exact */
} Watch;

static Watch *watch_of(TimerKind kind, Timer *timer) {
    return (Watch *)(timer - kind);
}

static Watch *find(const Shadow *shadow, const Table *home, Bytes id) {
    const TableEntry *const entry = table_peek(&shadow->quiet, home, id).entry;
    return entry == NULL ? NULL : entry->value.foreign;
}

static int64_t due_ms_of(const Watch *watch) {
    return watch->timers[TIMER_HEAP].due_ms;
}

static void let_go(Shadow *shadow, Watch *watch, Rival rival) {
    if (watch->holds[rival] && watch->is_due) {
        if (rival == watch->own) {
            DeadWatches *const dead = &shadow->dead[rival];
            *(watch->older == NULL ? &dead->oldest : &watch->older->newer) = watch->newer;
            *(watch->newer == NULL ? &dead->newest : &watch->newer->older) = watch->older;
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
    if (watch->holds[watch->own]) {
        DeadWatches *const dead = &shadow->dead[watch->own];
        watch->older = dead->newest;
        watch->newer = NULL;
        *(watch->older == NULL ? &dead->oldest : &watch->older->newer) = watch;
        dead->newest = watch;
    }
    for (size_t rival = 0; rival < RIVAL_COUNT; rival++) {
        const size_t held = watch->holds[rival] ? 1 : 0;
        shadow->scores[rival].dead_held += held;
        shadow->just_due[rival] = (new_moment ? 0 : shadow->just_due[rival]) + held;
    }
}

static void release_watch(Context *ctx, const TableEntry *entry) {
    Watch *const watch = entry->value.foreign;
    if (watch->name != entry->key) {
        sds_free(&ctx->memory, watch->name);
    }
    pool_free(&ctx->memory, watch, sizeof *watch);
    sds_free(&ctx->memory, entry->key);
}

static void forget_if_finished(Shadow *shadow, const Watch *watch) {
    for (size_t rival = 0; rival < RIVAL_COUNT; rival++) {
        if (watch->holds[rival]) {
            return;
        }
    }
    TableEntry removed;
    table_remove(&shadow->quiet, watch->home, sds_bytes(watch->id), &removed);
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
        shadow->watches[db] = &shadow->stores[db];
    }
    heap_init(&shadow->heap, &shadow->host);
    wheel_init(&shadow->wheel, &shadow->host, USUAL_WHEEL_SLOTS, USUAL_TICK_MS);
    tiered_init(&shadow->tiered, &shadow->host, USUAL_TIERED_LEVELS, USUAL_TIERED_SLOTS,
                USUAL_TICK_MS);
}

void shadow_release(Shadow *shadow) {
    for (size_t db = 0; db < DB_COUNT; db++) {
        table_clear(&shadow->quiet, &shadow->stores[db].of_keys, release_watch);
        table_clear(&shadow->quiet, &shadow->stores[db].of_fields, release_watch);
    }
    heap_release(&shadow->heap);
    wheel_release(&shadow->wheel);
    tiered_release(&shadow->tiered);
}

void shadow_expect(Shadow *shadow, size_t db, size_t deadlines) {
    if (deadlines > 0) {
        table_resize(&shadow->quiet, &shadow->watches[db]->of_keys, deadlines);
    }
}

/* A field is shown as "key.field". Since either may hold a dot, its id ends in the key's length. */
static Buffer field_id(Shadow *shadow, Bytes key, Bytes field) {
    const uint64_t length = key.length;
    Buffer id = {.pool = &shadow->quiet.memory};
    buffer_append(&id, key);
    buffer_append(&id, bytes_of("."));
    buffer_append(&id, field);
    buffer_append(&id, (Bytes){(const char *)&length, sizeof length});
    return id;
}

static Watch *find_or_add(Shadow *shadow, Table *home, Bytes id, Rival own) {
    Context *const ctx = &shadow->quiet;
    const TablePlace place = table_prepare(ctx, home, id);
    if (place.entry != NULL) {
        return place.entry->value.foreign;
    }
    Watch *const watch = pool_alloc_zeroed(&ctx->memory, sizeof *watch);
    watch->id = sds_new(&ctx->memory, id);
    watch->name = own == RIVAL_SWEEP
                      ? watch->id
                      : sds_new(&ctx->memory, bytes_slice(id, 0, id.length - sizeof(uint64_t)));
    for (size_t kind = 0; kind < COUNT_OF(watch->timers); kind++) {
        watch->timers[kind].name = watch->name;
    }
    watch->home = home;
    watch->own = own;
    table_put(ctx, home, place, watch->id, (TableValue){.foreign = watch});
    return watch;
}

static void set(Shadow *shadow, Watch *watch, int64_t due_ms, int64_t now_ms) {
    const Watch before = *watch;
    for (size_t rival = 0; rival < RIVAL_COUNT; rival++) {
        let_go(shadow, watch, (Rival)rival);
        watch->holds[rival] = rival < COUNT_OF(watch->timers) || rival == watch->own;
    }
    shadow->have_run |= rival_bit(watch->own);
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
    Watches *const watches = shadow->watches[db];
    shadow->watches[db] = shadow->watches[other];
    shadow->watches[other] = watches;
}

typedef enum {
    CHANGE_SET,
    CHANGE_CLEAR,
    CHANGE_EXPIRE
} ChangeKind;

/* What has become of one deadline. */
typedef struct {
    ChangeKind kind;
    int64_t now_ms, in_ms;
} Change;

static void apply(Shadow *shadow, Table *home, Bytes id, Rival own, Change change) {
    if (change.kind == CHANGE_SET) {
        /* A deadline already in the past is due now: nobody could have been earlier than that. */
        set(shadow, find_or_add(shadow, home, id, own),
            change.now_ms + (change.in_ms > 0 ? change.in_ms : 0), change.now_ms);
        return;
    }
    Watch *const watch = find(shadow, home, id);
    if (change.kind == CHANGE_CLEAR) {
        cancel(shadow, watch);
    } else {
        let_go_late(shadow, watch, own, change.now_ms);
    }
    forget_if_finished(shadow, watch);
}

static void apply_to_field(Shadow *shadow, Watches *watches, Bytes key, Bytes field,
                           Change change) {
    Buffer id = field_id(shadow, key, field);
    apply(shadow, &watches->of_fields, buffer_bytes(&id), RIVAL_FIELDS, change);
    buffer_release(&id);
}

static void apply_to_hash(Shadow *shadow, Watches *watches, Bytes key, const Object *hash,
                          ChangeKind kind, const Clock *clock) {
    for (DeadlineWalk walk = {.hash = hash}; hash_next_deadline(&walk);) {
        apply_to_field(shadow, watches, key, walk.field,
                       (Change){kind, clock_ms(clock), walk.deadline_ms - clock_unix_ms(clock)});
    }
}

void shadow_follow(Shadow *shadow, const Event *event, size_t db, const Clock *clock) {
    Watches *const watches = shadow->watches[db];
    switch (event->kind) {
    case EVENT_DEADLINE_SET:
        apply(shadow, &watches->of_keys, event->deadline_set.key, RIVAL_SWEEP,
              (Change){CHANGE_SET, clock_ms(clock), event->deadline_set.in_ms});
        break;
    case EVENT_DEADLINE_CLEAR:
        apply(shadow, &watches->of_keys, event->deadline_clear.key, RIVAL_SWEEP,
              (Change){.kind = CHANGE_CLEAR});
        break;
    case EVENT_EXPIRE_DELETE:
        apply(shadow, &watches->of_keys, event->expire_delete.key, RIVAL_SWEEP,
              (Change){.kind = CHANGE_EXPIRE, .now_ms = clock_ms(clock)});
        break;
    case EVENT_FIELD_DEADLINE_SET:
        apply_to_field(shadow, watches, event->field_deadline_set.key,
                       event->field_deadline_set.field,
                       (Change){CHANGE_SET, clock_ms(clock), event->field_deadline_set.in_ms});
        break;
    case EVENT_FIELD_DEADLINE_CLEAR:
        apply_to_field(shadow, watches, event->field_deadline_clear.key,
                       event->field_deadline_clear.field, (Change){.kind = CHANGE_CLEAR});
        break;
    case EVENT_FIELD_EXPIRE:
        apply_to_field(shadow, watches, event->field_expire.key, event->field_expire.field,
                       (Change){.kind = CHANGE_EXPIRE, .now_ms = clock_ms(clock)});
        break;
    case EVENT_FIELDS_ARRIVE:
        apply_to_hash(shadow, watches, event->fields_arrive.key, event->fields_arrive.hash,
                      CHANGE_SET, clock);
        break;
    case EVENT_FIELDS_LEAVE:
        apply_to_hash(shadow, watches, event->fields_leave.key, event->fields_leave.hash,
                      CHANGE_CLEAR, clock);
        break;
    case EVENT_EXPIRE_SAMPLE:
        shadow->scores[RIVAL_SWEEP].work++;
        break;
    case EVENT_SWAP:
        swap(shadow, event->swap.db, event->swap.other);
        break;
    case EVENT_FLUSH:
        cancel_all(shadow, &watches->of_keys);
        cancel_all(shadow, &watches->of_fields);
        break;
    default:
        break;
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

/* Both kinds of wheel have one tick, so the single wheel fires just when the tiered ones do. */
int64_t shadow_quiet_until_ms(const Shadow *shadow) {
    const int64_t tiered_ms = tiered_quiet_until_ms(&shadow->tiered);
    return shadow->heap.alarm_ms < tiered_ms ? shadow->heap.alarm_ms : tiered_ms;
}

void shadow_leap(Shadow *shadow, int64_t to_ms) {
    wheel_leap(&shadow->wheel, to_ms);
    tiered_leap(&shadow->tiered, to_ms);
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
    if (shadow->dead[rival].oldest != NULL) {
        score.longest_held_ms = now_ms - due_ms_of(shadow->dead[rival].oldest);
    }
    score.dead_held -= now_ms == shadow->latest_due_ms ? shadow->just_due[rival] : 0;
    return score;
}

TimerOwner shadow_owner(const Timer *timer, TimerKind kind) {
    const Watch *const watch = (const Watch *)(timer - kind);
    const Bytes name = sds_bytes(watch->name);
    uint64_t length = name.length;
    if (watch->own == RIVAL_SWEEP) {
        return (TimerOwner){false, name, bytes_of("")};
    }
    memcpy(&length, sds_bytes(watch->id).data + name.length, sizeof length);
    return (TimerOwner){true, bytes_slice(name, 0, (size_t)length),
                        bytes_slice(name, (size_t)length + 1, name.length)};
}
