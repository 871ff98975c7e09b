/* The facts are gathered from the events as each input first runs, and from the world after it. */
#include "diff/side.h"

#include "host/host_memory.h"
#include "strings/cli_reply.h"
#include "strings/lines.h"
#include "types/field_deadlines.h"
#include "types/keyed.h"
#include "types/memory_usage.h"
#include "types/string_value.h"

#include <stdlib.h>
#include <string.h>

enum {
    USUALLY_MEASURED_MAX = 128,
    USUAL_SAMPLES = 5, /* of MEMORY USAGE */
    FIRST_FIELD = 4    /* HTTL key FIELDS count field... */
};

Side side_open(RunOptions options, const Profile *profile) {
    options.world.profile = profile;
    options.world.keeps_profile = true;
    return (Side){.playback = playback_new(options), .measured_max = USUALLY_MEASURED_MAX};
}

void side_close(const Side *side) {
    for (size_t i = 0; side->playback != NULL && i < side->playback->timeline.count; i++) {
        free(side->outcomes[i].reply);
    }
    free(side->outcomes);
    playback_close(side->playback);
}

static void note_reply(Outcome *outcome, const Moment *moment) {
    const Request *const request = &moment->world->request;
    outcome->leeway = leeway_of(request->command, request->words.count);
    free(outcome->reply);
    outcome->reply = cli_reply_text(moment_printed(moment), CLI_READABLE, SIZE_MAX);
    outcome->lack = moment->world->engine.lacked;
}

/* The first conversion tells the story. Failing that, the latest choice does. */
static void note_form(Outcome *outcome, const Moment *moment) {
    const Event *const event = moment->event;
    if (outcome->form.is_conversion) {
        return;
    }
    if (event->kind == EVENT_ENCODING_CONVERT) {
        const struct encoding_convert_event *const e = &event->encoding_convert;
        outcome->form = (Form){true, true, e->from, e->to, e->reason, e->amount, e->limit};
        outcome->key = label_of(e->key);
    } else {
        const struct encoding_choose_event *const e = &event->encoding_choose;
        outcome->form =
            (Form){true, false, e->encoding, e->encoding, e->reason, e->amount, e->limit};
        outcome->key = label_of(e->key);
    }
}

static void note_migration(Outcome *outcome, const Moment *moment) {
    const struct rehash_step_event *const e = &moment->event->rehash_step;
    if (!outcome->migration.is_set && !outcome->resize.is_set &&
        moment->input->kind == INPUT_COMMAND && moment_is_inside(moment, EVENT_COMMAND)) {
        outcome->migration = (Migration){true, e->sought, e->bucket, e->moved};
        outcome->table_step = moment->step;
    }
}

static bool note_event(void *user, const Moment *moment) {
    Outcome *const outcome = user;
    const Event *const event = moment->event;
    if (moment_prints_reply(moment)) {
        note_reply(outcome, moment);
    }
    switch (event->kind) {
    case EVENT_ENCODING_CHOOSE:
    case EVENT_ENCODING_CONVERT:
        note_form(outcome, moment);
        break;
    case EVENT_ZIPLIST_SETTLE:
        outcome->cascaded = (size_t)event->ziplist_settle.resized;
        outcome->cascade_step = moment->step;
        break;
    case EVENT_REHASH_START:
        outcome->resize = (Resize){true, event->rehash_start.dict, event->rehash_start.from,
                                   event->rehash_start.to, event->rehash_start.used};
        outcome->table_step = moment->step;
        break;
    case EVENT_REHASH_STEP:
        note_migration(outcome, moment);
        break;
    case EVENT_DEADLINE_SET:
        outcome->stores_dead_key |= event->deadline_set.in_ms < 0;
        break;
    case EVENT_EXPIRE_DELETE:
        outcome->expired++;
        break;
    case EVENT_EVICT_KEY:
        outcome->evicted++;
        break;
    case EVENT_LAZY_QUEUE:
        outcome->freed_lazily++;
        break;
    case EVENT_FIELD_EXPIRE:
        outcome->fields.expired++;
        outcome->field_step = moment->input->kind == INPUT_COMMAND ? moment->step : 0;
        break;
    case EVENT_FIELD_HIDE:
        outcome->fields.hidden++;
        break;
    case EVENT_FIELD_DEADLINE_SET:
        outcome->fields.timed++;
        break;
    default:
        break;
    }
    return true;
}

/* A command that moves a value is about where it goes. */
static Bytes key_of(const Request *request) {
    const Command *const command = request->command;
    const bool moves = command->handler == command_rename || command->handler == command_renamenx ||
                       command->handler == command_copy;
    const size_t position = command->key_position + (moves ? 1 : 0);
    return position > 0 && position < request->words.count ? request->words.at[position]
                                                           : bytes_of("");
}

static Held held_at(const Context *ctx, const TableEntry *entry, size_t measured_max) {
    const Bytes key = sds_bytes(entry->key);
    const Object *const value = entry->value.object;
    const bool is_measured = value->type == TYPE_STRING || object_count(value) <= measured_max;
    Digits digits;
    return (Held){.exists = true,
                  .is_shared = value->is_shared,
                  .has_deadline_room = value->has_deadline_room,
                  .has_field_deadlines =
                      object_timers(value) != NULL && hash_first_deadline(value) != NO_DEADLINE,
                  .type = value->type,
                  .encoding = value->encoding,
                  .length = value->type == TYPE_STRING ? string_text(value, &digits).length
                                                       : object_count(value),
                  .bytes =
                      is_measured ? memory_usage_of_entry(ctx->profile, entry, USUAL_SAMPLES) : 0,
                  .embstr_limit = embstr_limit(ctx->profile, key, value->has_deadline_room)};
}

static TableSize size_of(const Table *table) {
    return table == NULL ? (TableSize){0, 0}
                         : (TableSize){table_size(table, table_is_rehashing(table) ? 1 : 0),
                                       table_count(table)};
}

static int64_t spare_ms_of(const World *world, const Object *hash) {
    const Request *const request = &world->request;
    const bool is_ttl = request->command != NULL && request->command->handler == command_httl;
    const bool is_time =
        request->command != NULL && request->command->handler == command_hexpiretime;
    const Context *const ctx = &world->engine.ctx;
    for (size_t i = FIRST_FIELD;
         (is_ttl || is_time) && object_timers(hash) != NULL && i < request->words.count; i++) {
        const int64_t at_ms = hash_peek_deadline(ctx, hash, request->words.at[i]);
        const int64_t spare_ms = (at_ms - (is_ttl ? clock_unix_ms(&ctx->clock) : 0)) % 1000;
        if (at_ms != NO_DEADLINE && spare_ms > 0 && spare_ms < 500) {
            return spare_ms;
        }
    }
    return 0;
}

static void note_state(Outcome *outcome, const Side *side, const Input *input) {
    const World *const world = side_world(side);
    const Context *const ctx = &world->engine.ctx;
    const Db *const db = world_db(world);
    const bool is_command = input->kind == INPUT_COMMAND || input->kind == INPUT_REPEAT;
    outcome->command = is_command ? world->request.command : NULL;
    outcome->keys_after = db_total_keys(world->engine.dbs);
    Bytes key = outcome->command == NULL ? bytes_of("") : key_of(&world->request);
    const Label named = label_of(key);
    if (outcome->form.is_set && !bytes_equal(label_bytes(&outcome->key), label_bytes(&named))) {
        key = label_bytes(&outcome->key);
    } else {
        outcome->key = named;
    }
    const TableEntry *const entry = key.length == 0 ? NULL : table_peek(ctx, &db->keys, key).entry;
    outcome->key_table = size_of(&db->keys);
    outcome->expires_table = size_of(&db->expires);
    if (entry == NULL) {
        return;
    }
    outcome->held = held_at(ctx, entry, side->measured_max);
    outcome->own_table = size_of(object_table(entry->value.object));
    outcome->fields.spare_ms = spare_ms_of(world, entry->value.object);
    /* With other SAMPLES, the figure is another. */
    if (outcome_runs(outcome, command_memory_usage) && outcome->reply != NULL &&
        line_starts_with(bytes_of(outcome->reply), "(integer)")) {
        outcome->held.bytes = (size_t)strtoull(outcome->reply + strlen("(integer)"), NULL, 10);
    }
}

Problem side_play(Side *side, const Input *input, int64_t cut) {
    Timeline *const timeline = &side->playback->timeline;
    const size_t index = timeline->count;
    Outcome outcome = {.profile = side_profile(side),
                       .used_before = context_used_memory(&side_world(side)->engine.ctx),
                       .keys_before = index == 0 ? 0 : side->outcomes[index - 1].keys_after};
    const Problem problem = timeline_follow(timeline, input, cut, note_event, &outcome);
    if (problem.kind != PROBLEM_NONE) {
        free(outcome.reply);
        return problem;
    }
    note_state(&outcome, side, input);
    side->outcomes = array_with_room(side->outcomes, index, &side->capacity, sizeof outcome);
    side->outcomes[index] = outcome;
    return problem;
}
