/* Turning events into moments, and the questions that anyone may ask of a world. */
#include "world/state.h"

#include "strings/cli_reply.h"

#include <assert.h>

/* They are the inner loops of the structures, and nearly all the steps of a large command. */
bool world_only_counts(EventKind kind) {
    static const bool IS_INNER[EVENT_KIND_COUNT] = {
        [EVENT_SKIPLIST_SEARCH] = true, [EVENT_SKIPLIST_COMPARE] = true,
        [EVENT_SKIPLIST_DROP] = true,   [EVENT_SKIPLIST_ROLL] = true,
        [EVENT_SKIPLIST_LEVEL] = true,  [EVENT_SKIPLIST_LINK] = true,
        [EVENT_SKIPLIST_UNLINK] = true, [EVENT_SKIPLIST_SPAN] = true,
        [EVENT_SKIPLIST_DONE] = true,   [EVENT_PACK_FIND] = true,
        [EVENT_PACK_INSERT] = true,     [EVENT_DICT_FIND] = true,
        [EVENT_DICT_ADD] = true,        [EVENT_REHASH_STEP] = true,
        [EVENT_INTSET_PROBE] = true,    [EVENT_HEAP_SWAP] = true};
    return IS_INNER[kind];
}

static bool is_heard(const World *world, int64_t step) {
    return world->sink.hear != NULL && (step >= world->sink.from || step % PULSE_STEPS == 0);
}

static void count(World *world, EventKind kind) {
    world->progress.work++;
    world->progress.steps++;
    world->progress.seen[kind].count = world_seen(world, kind) + 1;
    world->progress.seen[kind].input = world->progress.input;
    world->recap.command.seen[kind]++;
}

__attribute__((noinline)) static void publish_fully(World *world, const Event *event) {
    Progress *const progress = &world->progress;
    const Nesting nesting = event_nesting(event->kind);
    progress->open_count -= nesting == NESTING_CLOSES ? 1 : 0;
    if (world->options.detail == EVENTS_ALL && !world_only_counts(event->kind)) {
        const size_t db =
            event->kind == EVENT_REPEAT_START ? world->request.db : world->engine.ctx.db;
        recap_follow(&world->recap, event, &world->engine.dbs[db], world->request.command,
                     buffer_bytes(&world->stage.last_key));
    }
    const Input *const prediction =
        world->stage.prediction != NULL && expect_matches(world->stage.prediction, event)
            ? world->stage.prediction
            : NULL;
    world->stage.prediction = prediction != NULL ? NULL : world->stage.prediction;
    if (is_heard(world, progress->steps)) {
        world->sink.hear(world->sink.listener,
                         &(const Moment){world, world->input, event, progress->steps,
                                         progress->open_count + (nesting == NESTING_DETAIL ? 1 : 0),
                                         progress->seen[event->kind].count, prediction});
    }
    if (nesting == NESTING_OPENS) {
        assert(progress->open_count < NESTING_MAX);
        progress->open[progress->open_count++] = event->kind;
    }
}

void world_publish(World *world, const Event *event) {
    count(world, event->kind);
    const Nesting nesting = event_nesting(event->kind);
    if (!world_only_counts(event->kind) || nesting == NESTING_OPENS || nesting == NESTING_CLOSES ||
        world->stage.prediction != NULL || is_heard(world, world->progress.steps)) {
        publish_fully(world, event);
    }
}

static void publish(void *listener, const Event *event) {
    world_publish(listener, event);
}

EventSink world_events(World *world) {
    return (EventSink){publish, world};
}

int64_t world_ms(const World *world) {
    return clock_ms(&world->engine.ctx.clock);
}

const Db *world_db(const World *world) {
    return &world->engine.dbs[world->request.db];
}

const Bytes *world_named_key(const World *world) {
    const Request *const request = &world->request;
    const size_t place = request->command == NULL ? 0 : request->command->key_position;
    return place > 0 && place < request->words.count ? &request->words.at[place] : NULL;
}

const Db *world_db_holding(const World *world, Bytes key) {
    for (size_t i = 0; i < DB_COUNT; i++) {
        const Db *const db = &world->engine.dbs[(world->request.db + i) % DB_COUNT];
        if (db_peek(&world->engine.ctx, db, key) != NULL) {
            return db;
        }
    }
    return NULL;
}

bool moment_is_inside(const Moment *moment, EventKind opener) {
    const Progress *const progress = &moment->world->progress;
    for (size_t i = 0; i < progress->open_count; i++) {
        if (progress->open[i] == opener) {
            return true;
        }
    }
    return false;
}

bool moment_prints_reply(const Moment *moment) {
    const Input *const origin = moment->world->request.input;
    return moment->event->kind == EVENT_REPLY && (origin == NULL || input_has_replies(origin) ||
                                                  (resp_is_error(moment->event->reply.resp) &&
                                                   moment->world->progress.current.errors == 1));
}

bool moment_prints(const Moment *moment) {
    return moment->event->kind == EVENT_RECEIVE || moment_prints_reply(moment);
}

Bytes moment_addressee(const Moment *moment) {
    const Event *const event = moment->event;
    return event->kind == EVENT_RECEIVE ? event->receive.client : event->reply.client;
}

Bytes moment_printed(const Moment *moment) {
    if (moment->event->kind == EVENT_RECEIVE) {
        return moment->event->receive.resp;
    }
    const Bytes draft = buffer_bytes(&moment->world->request.draft);
    return draft.length > 0 && draft.data[0] == '=' ? draft : moment->event->reply.resp;
}
