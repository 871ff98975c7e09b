/* Runs the script on the real engine, and notes each deadline set or dropped, and each lookup. */
#include "race/recording.h"

#include "host/host_memory.h"
#include "types/field_deadlines.h"

typedef struct {
    Recording recording;
    size_t capacity;
    Context ctx;
    Table numbers[DB_COUNT]; /* from each key that has had a deadline to its number */
    int64_t world_began_ms;  /* a fresh world's clock starts again, and the recording's must not */
} Recorder;

static void add(Recorder *recorder, KeyAction action) {
    Recording *const recording = &recorder->recording;
    recording->actions =
        array_with_room(recording->actions, recording->count, &recorder->capacity, sizeof action);
    recording->actions[recording->count++] = action;
    recording->last_due_ms =
        action.due_ms > recording->last_due_ms ? action.due_ms : recording->last_due_ms;
}

static void note(Recorder *recorder, size_t db, Bytes key, KeyActionKind kind,
                 int64_t lifetime_ms) {
    Recording *const recording = &recorder->recording;
    Table *const numbers = &recorder->numbers[db];
    const TableEntry *entry = table_find(&recorder->ctx, numbers, key);
    if (entry == NULL && kind == KEY_IS_SET) {
        entry = table_add(&recorder->ctx, numbers, sds_new(&recorder->ctx.memory, key),
                          (TableValue){.deadline_ms = recording->keys++});
    }
    if (entry != NULL) {
        add(recorder, (KeyAction){recording->end_ms, kind, (uint32_t)entry->value.deadline_ms,
                                  kind == KEY_IS_SET ? recording->end_ms + lifetime_ms : 0});
    }
}

static void note_flush(Recorder *recorder, size_t db) {
    for (TableWalk walk = {.table = &recorder->numbers[db]}; table_walk_next(&walk) != NULL;) {
        add(recorder, (KeyAction){recorder->recording.end_ms, KEY_IS_DELETED,
                                  (uint32_t)walk.entry->value.deadline_ms, 0});
    }
    table_clear(&recorder->ctx, &recorder->numbers[db], NULL);
}

/* A key lives through its deadline's millisecond. */
static void note_deadline(Recorder *recorder, size_t db, Bytes key, int64_t in_ms) {
    const int64_t century_ms =
        INT64_C(100) * 365 * 86400000; /* as good as never, and safe to add to */
    in_ms = in_ms < century_ms ? in_ms : century_ms;
    note(recorder, db, key, KEY_IS_SET, (in_ms > 0 ? in_ms : 0) + 1);
}

/* A field races as a key of its own, under a name that no key is likely to have. */
static void note_field(Recorder *recorder, size_t db, Bytes key, Bytes field, KeyActionKind kind,
                       int64_t in_ms) {
    Buffer name = {.pool = &recorder->ctx.memory};
    buffer_append(&name, key);
    buffer_append(&name, (Bytes){"\0.\0", 3});
    buffer_append(&name, field);
    if (kind == KEY_IS_SET) {
        note_deadline(recorder, db, buffer_bytes(&name), in_ms);
    } else {
        note(recorder, db, buffer_bytes(&name), kind, 0);
    }
    buffer_release(&name);
}

static void note_hash(Recorder *recorder, size_t db, Bytes key, const Object *hash,
                      KeyActionKind kind, const Clock *clock) {
    for (DeadlineWalk walk = {.hash = hash}; hash_next_deadline(&walk);) {
        note_field(recorder, db, key, walk.field, kind, walk.deadline_ms - clock_unix_ms(clock));
    }
}

/* A fresh world has none of the old one's deadlines, and all of those that it was loaded with. */
static void note_fresh_world(Recorder *recorder, const Engine *engine) {
    recorder->world_began_ms = recorder->recording.end_ms;
    for (const Db *db = engine->dbs; db < engine->dbs + DB_COUNT; db++) {
        note_flush(recorder, db->number);
        for (TableWalk walk = {.table = &db->expires}; table_walk_next(&walk) != NULL;) {
            note_deadline(recorder, db->number, sds_bytes(walk.entry->key),
                          walk.entry->value.deadline_ms - clock_unix_ms(&engine->ctx.clock));
        }
        for (TableWalk walk = {.table = &db->keys};
             timed_hashes_count(&db->timed_hashes) > 0 && table_walk_next(&walk) != NULL;) {
            note_hash(recorder, db->number, sds_bytes(walk.entry->key), walk.entry->value.object,
                      KEY_IS_SET, &engine->ctx.clock);
        }
    }
}

static bool hear(void *user, const Moment *moment) {
    Recorder *const recorder = user;
    const Event *const event = moment->event;
    const size_t db = moment->world->engine.ctx.db;
    const Clock *const clock = &moment->world->engine.ctx.clock;
    if (moment->step == 1 || event->kind == EVENT_WORLD_START || event->kind == EVENT_LOAD_DONE) {
        note_fresh_world(recorder, &moment->world->engine);
    }
    recorder->recording.end_ms = recorder->world_began_ms + world_ms(moment->world);
    if (event->kind == EVENT_DEADLINE_SET) {
        note_deadline(recorder, db, event->deadline_set.key, event->deadline_set.in_ms);
    } else if (event->kind == EVENT_DEADLINE_CLEAR) {
        note(recorder, db, event->deadline_clear.key, KEY_IS_DELETED, 0);
    } else if (event->kind == EVENT_FIELD_DEADLINE_SET) {
        const struct field_deadline_set_event *const e = &event->field_deadline_set;
        note_field(recorder, db, e->key, e->field, KEY_IS_SET, e->in_ms);
    } else if (event->kind == EVENT_FIELD_DEADLINE_CLEAR) {
        const struct field_deadline_clear_event *const e = &event->field_deadline_clear;
        note_field(recorder, db, e->key, e->field, KEY_IS_DELETED, 0);
    } else if (event->kind == EVENT_FIELDS_ARRIVE) {
        note_hash(recorder, db, event->fields_arrive.key, event->fields_arrive.hash, KEY_IS_SET,
                  clock);
    } else if (event->kind == EVENT_FIELDS_LEAVE) {
        note_hash(recorder, db, event->fields_leave.key, event->fields_leave.hash, KEY_IS_DELETED,
                  clock);
    } else if (event->kind == EVENT_FLUSH) {
        note_flush(recorder, db);
    } else if (event->kind == EVENT_DICT_FIND && event->dict_find.dict == DICT_KEYS &&
               moment_is_inside(moment, EVENT_COMMAND)) {
        note(recorder, db, event->dict_find.entry, KEY_IS_READ, 0);
    }
    return true;
}

Recording recording_of(const Script *script, RunOptions options) {
    Arena arena;
    arena_init(&arena, ARENA_PASS_THROUGH, SIZE_MAX / 2);
    Recorder recorder = {.ctx = context_new(&arena, profile_default(), 0)};
    Runner runner;
    runner_open(&runner, options);
    for (size_t i = 0; i < script->count && recorder.recording.problem.kind == PROBLEM_NONE; i++) {
        const RunOutcome outcome = runner_play(&runner, &script->inputs[i], NOT_CUT,
                                               (Listener){.hear = hear, .user = &recorder});
        recorder.recording.problem = runner_problem(&runner, outcome, script->inputs[i].line);
    }
    runner_close(&runner);
    arena_reset(&arena);
    return recorder.recording;
}
