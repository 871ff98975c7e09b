/* They come from the command's words, its reply, the live key and the world's recap. */
#include "subjects/inputs/facts.h"

#include "base/resp.h"
#include "pictures/labels.h"
#include "sketches/bloom.h"
#include "strings/lines.h"
#include "subjects/clients/latest.h"
#include "types/field_deadlines.h"
#include "types/keyed.h"
#include "types/memory_usage.h"

enum {
    USUAL_SAMPLES = 5,     /* of MEMORY USAGE */
    HLL_ENCODING_BYTE = 4, /* after "HYLL"; 0 is dense */
    PIECES_READ_MAX = 6
};

#define PUT_INT(name, x)                                                                           \
    put_field(facts, FACT_##name, (Field){.type = FIELD_INT, .integer = (int64_t)(x)})
#define PUT_FLAG(name, x) put_field(facts, FACT_##name, (Field){.type = FIELD_FLAG, .flag = (x)})
#define PUT_TEXT(name, x) put_field(facts, FACT_##name, (Field){.type = FIELD_TEXT, .text = (x)})
#define PUT_WORD(name, x)                                                                          \
    put_field(facts, FACT_##name, (Field){.type = FIELD_WORD, .text = bytes_of(x)})

static void put_field(Facts *facts, Fact fact, Field field) {
    field.name = facts->at[fact].name;
    facts->at[fact] = field;
}

bool fact_holds(const Facts *facts, Fact fact) {
    const Field *const field = &facts->at[fact];
    if (field->type == FIELD_INT) {
        return field->integer > 0;
    }
    return field->type != FIELD_FLAG || field->flag;
}

bool has_one_key(const Request *request) {
    const Command *const command = request->command;
    return request->words.count == command->key_position + 1 ||
           (strstr(command->syntax, "[key") == NULL &&
            strstr(command->syntax, "destination") == NULL);
}

static bool has_option(const Words *words, size_t from, const char *option) {
    for (size_t i = from; i < words->count; i++) {
        if (bytes_is(words->at[i], option)) {
            return true;
        }
    }
    return false;
}

/* ZADD's scores are every other word, counting from the end. */
static void gather_rounding(Facts *facts, const Words *words) {
    for (size_t end = words->count; end >= 4; end -= 2) {
        int64_t score = 0;
        if (integer_parse(words->at[end - 2], &score) && (double)score < (double)INT64_MAX &&
            (int64_t)(double)score != score) {
            facts->rounded_to = text_format("%.0f", (double)score);
            PUT_TEXT(rounded, words->at[end - 2]);
            PUT_WORD(rounded_to, facts->rounded_to.s);
        }
    }
}

static void gather_words(Facts *facts, const World *world) {
    const Request *const request = &world->request;
    const Command *const command = request->command;
    const Words *const words = &request->words;
    const size_t start = world_named_key(world) != NULL
                             ? command->key_position + 1
                             : command_words_matched(command->name, words->at, words->count);
    const size_t args = words->count - start;
    PUT_WORD(command, command->name);
    PUT_TEXT(line, buffer_bytes(&request->line));
    PUT_TEXT(client, buffer_bytes(&request->client));
    PUT_FLAG(named, !bytes_is(buffer_bytes(&request->client), "main"));
    PUT_INT(args, args);
    PUT_FLAG(several, args > 1);
    PUT_INT(pairs, (args + 1) / 2);
    PUT_FLAG(many_pairs, args > 2);
    PUT_TEXT(last, words->at[words->count - 1]);
    PUT_FLAG(writes, command_writes(command));
    PUT_FLAG(is_sketch, command->family == FAMILY_HYPERLOGLOG || command->family == FAMILY_BLOOM);
    PUT_FLAG(was_single, world->recap.command.is_single);
    PUT_FLAG(changed, request->changed_a_key);
    PUT_FLAG(nx, has_option(words, start + 1, "NX") || command->handler == command_setnx);
    PUT_FLAG(xx, has_option(words, start + 1, "XX"));
    PUT_FLAG(get, has_option(words, start + 1, "GET"));
    if (args > 0) {
        PUT_TEXT(arg, words->at[start]);
        PUT_INT(other_size, key_state(&world->engine.ctx, world_db(world), words->at[start]).size);
    }
    if (args > 1) {
        PUT_TEXT(arg2, words->at[start + 1]);
    }
    if ((command->family == FAMILY_SERVER || command->family == FAMILY_PUBSUB) && args > 0) {
        /* A setting's or a channel's name is longer than the room that a key gets. */
        facts->at[FACT_arg].type = FIELD_WORD;
        PUT_FLAG(is_limit, line_has(words->at[start], "-max-"));
    }
    if (command->handler == command_zadd) {
        gather_rounding(facts, words);
    }
}

static void gather_reply(Facts *facts, const Request *request, Bytes resp) {
    Bytes rest = resp;
    const RespPiece top = resp_take_piece(&rest);
    int64_t number = 0;
    PUT_FLAG(nil, resp_is_nil(resp));
    if (resp_is_nil(resp)) {
        PUT_WORD(answer, "nil");
        return;
    }
    if (!resp_is_aggregate(top.type)) {
        PUT_FLAG(is_number, top.type == ':' && integer_parse(top.text, &number));
        PUT_INT(reply, number);
        PUT_TEXT(first, resp_text_of(top));
        PUT_TEXT(answer, resp_text_of(top));
        return;
    }
    const bool is_flat_pairs =
        request->protocol == RESP2 && has_option(&request->words, 2, "WITHSCORES");
    PUT_FLAG(is_array, true);
    PUT_INT(items, is_flat_pairs ? top.count / 2 : top.count);
    PUT_FLAG(only_minus_one, bytes_is(resp, "*1\r\n:-1\r\n"));
    PUT_FLAG(one_pair, top.count == (top.type == '%' ? 1 : 2));
    for (size_t i = 0; i < PIECES_READ_MAX && rest.length > 0; i++) {
        const RespPiece piece = resp_take_piece(&rest);
        if (resp_is_aggregate(piece.type)) {
            PUT_INT(found, piece.count);
        } else if (!fact_holds(facts, FACT_first)) {
            PUT_TEXT(first, piece.text);
            PUT_FLAG(scan_over, bytes_is(piece.text, "0"));
        } else if (!fact_holds(facts, FACT_second)) {
            PUT_TEXT(second, piece.text);
        }
    }
}

static void gather_client(Facts *facts, const World *world, Bytes resp) {
    const Session *const session = latest_session(world);
    const Command *const command = world->request.command;
    int64_t failed = 0;
    while (command != NULL && command->handler == command_exec && resp.length > 0) {
        failed += resp_take_piece(&resp).type == '-' ? 1 : 0;
    }
    PUT_INT(failed, failed);
    PUT_INT(queued, session == NULL ? 0 : session->transaction.count);
    PUT_INT(lay_ms, latest_queueing_ns(world) / NS_PER_MS);
}

static void gather_change(Facts *facts, const KeyState *before, Language language) {
    const KeyState *const now = &facts->now;
    const bool both = before->is_stored && now->is_stored;
    const ValueType type = now->is_stored ? now->type : before->type;
    const size_t grew = now->size > before->size ? now->size - before->size : 0;
    const size_t shrank = before->size > now->size ? before->size - now->size : 0;
    facts->holds = so_many(language, type, now->size);
    facts->held = so_many(language, before->is_stored ? before->type : type, before->size);
    facts->change = so_many(language, type, grew + shrank);
    PUT_FLAG(existed, before->is_stored);
    PUT_FLAG(exists, now->is_stored);
    PUT_WORD(type, TYPE_NAMES[type]);
    PUT_WORD(old_type, TYPE_NAMES[before->type]);
    PUT_FLAG(retyped, both && before->type != now->type);
    PUT_FLAG(is_string, type == TYPE_STRING);
    PUT_WORD(encoding, ENCODING_NAMES[now->is_stored ? now->encoding : before->encoding]);
    PUT_WORD(old_encoding, ENCODING_NAMES[before->encoding]);
    PUT_FLAG(converted, both && before->type == now->type && before->encoding != now->encoding);
    PUT_FLAG(was_raw, before->is_stored && before->encoding == ENCODING_RAW);
    PUT_INT(size, now->size);
    PUT_INT(old_size, before->size);
    PUT_INT(grew, grew);
    PUT_INT(shrank, shrank);
    PUT_WORD(holds, facts->holds.s);
    PUT_WORD(held, facts->held.s);
    PUT_WORD(change, facts->change.s);
    PUT_TEXT(value, excerpt_bytes(&now->text));
    PUT_INT(capacity, now->capacity);
    PUT_INT(old_capacity, before->capacity);
    PUT_FLAG(moved, now->capacity != before->capacity);
}

static bool holds_dead_field(const Object *value, const Clock *clock) {
    return object_timers(value) != NULL &&
           deadline_has_passed(hash_first_deadline(value), clock_unix_ms(clock));
}

static void gather_value(Facts *facts, const World *world, Bytes key) {
    const Profile *const profile = world->options.profile;
    const Object *const value = db_peek(&world->engine.ctx, world_db(world), key);
    const Table *const table = object_table(value);
    const int64_t reply = fact_holds(facts, FACT_is_number) ? facts->at[FACT_reply].integer : 0;
    const int64_t limit = embstr_limit(profile, key, facts->now.deadline_ms != NO_DEADLINE);
    const Bytes text = excerpt_bytes(&facts->now.text);
    PUT_FLAG(is_int, value->encoding == ENCODING_INT);
    PUT_FLAG(is_embstr, value->encoding == ENCODING_EMBSTR);
    PUT_FLAG(is_list, value->type == TYPE_LIST);
    PUT_FLAG(has_dead_field, holds_dead_field(value, &world->engine.ctx.clock));
    PUT_FLAG(is_shared, value->is_shared);
    PUT_FLAG(is_packed, object_is_packed(value));
    PUT_FLAG(is_intset, value->encoding == ENCODING_INTSET);
    PUT_FLAG(is_skiplist, value->encoding == ENCODING_SKIPLIST);
    PUT_FLAG(is_dense, line_starts_with(text, "HYLL") && text.length > HLL_ENCODING_BYTE &&
                           text.data[HLL_ENCODING_BYTE] == 0);
    PUT_FLAG(is_rehashing, table != NULL && table_is_rehashing(table));
    PUT_INT(embstr_limit, limit > 0 ? limit : 0);
    PUT_FLAG(too_long, (int64_t)facts->now.size > limit);
    PUT_FLAG(saturated, reply == INT32_MAX);
    Bloom bloom;
    if (value->encoding == ENCODING_RAW && bloom_read(sds_bytes(value->text), &bloom)) {
        PUT_INT(layers, bloom.newest.number);
    }
    PUT_INT(counter, (uint8_t)value->access);
    PUT_INT(decay, reply < 0 ? 0 : (uint8_t)value->access - reply);
    if (world->request.command->handler == command_memory_usage && !objects_hold_keys(profile)) {
        const size_t bytes = memory_usage(profile, value, USUAL_SAMPLES);
        PUT_INT(value_bytes, bytes);
        PUT_INT(key_bytes, reply - (int64_t)bytes);
    }
}

static void gather_note(Facts *facts, const KeyNote *note, int64_t left_ms, Language language) {
    const KeyState *const now = &facts->now;
    if (now->deadline_ms != NO_DEADLINE && note->deadline_ms == now->deadline_ms) {
        PUT_INT(given, note->given_ms);
        PUT_INT(passed, note->given_ms - left_ms);
    }
    if (note->cleared_by != NULL && note->cleared_by->family != FAMILY_TRANSACTION) {
        PUT_WORD(cleared_by, note->cleared_by->name);
    }
    if (note->has_verdict && note->encoding == now->encoding &&
        note->verdict.reason != REASON_FITS && note->verdict.reason != REASON_SAVED) {
        facts->reason = reason_for_type(language, now->type, note->verdict.reason,
                                        note->verdict.amount, note->verdict.limit);
        PUT_FLAG(has_reason, true);
    }
}

static void gather_key(Facts *facts, const World *world, Bytes key, bool at_reply,
                       Language language) {
    static const KeyState MISSING = {.deadline_ms = NO_DEADLINE};
    const Recap *const recap = &world->recap;
    const int64_t now_ms = clock_unix_ms(&world->engine.ctx.clock);
    const bool was_dead = at_reply && recap->command.found_dead;
    const KeyState *const before = was_dead ? &MISSING : &recap->command.before;
    facts->now = key_state(&world->engine.ctx, world_db(world), key);
    if (at_reply ? was_dead && facts->now.deadline_ms == recap->command.before.deadline_ms
                 : deadline_has_passed(facts->now.deadline_ms, now_ms)) {
        facts->now = MISSING;
    }
    const bool is_timed = facts->now.deadline_ms != NO_DEADLINE;
    const int64_t left_ms =
        is_timed && facts->now.deadline_ms > now_ms ? facts->now.deadline_ms - now_ms : 0;
    PUT_TEXT(key, key);
    PUT_FLAG(lone, has_one_key(&world->request));
    PUT_FLAG(dead, was_dead);
    PUT_INT(late, recap->command.late_ms);
    PUT_TEXT(old_value, excerpt_bytes(&before->text));
    PUT_FLAG(timed, is_timed);
    PUT_INT(left, left_ms);
    if (before->is_stored && before->deadline_ms != NO_DEADLINE) {
        PUT_FLAG(was_timed, true);
        PUT_INT(old_left, before->deadline_ms - now_ms);
    }
    gather_change(facts, before, language);
    const KeyNote *const note = recap_note(recap, world->request.db, key);
    if (facts->now.is_stored) {
        gather_value(facts, world, key);
    }
    if (facts->now.is_stored && note != NULL) {
        gather_note(facts, note, left_ms, language);
    }
}

/* A reply counts its own command's events, since one input may run many commands. */
static void gather_events(Facts *facts, const World *world, bool at_reply) {
    static const struct {
        Fact fact;
        EventKind kind;
    } COUNTED[] = {{FACT_expired, EVENT_EXPIRE_DELETE},
                   {FACT_hidden, EVENT_EXPIRE_HIDE},
                   {FACT_fields_expired, EVENT_FIELD_EXPIRE},
                   {FACT_fields_hidden, EVENT_FIELD_HIDE},
                   {FACT_field_deadlines, EVENT_FIELD_DEADLINE_SET},
                   {FACT_fields_cleared, EVENT_FIELD_DEADLINE_CLEAR},
                   {FACT_evicted, EVENT_EVICT_KEY},
                   {FACT_woken, EVENT_BLOCK_WAKE},
                   {FACT_lazily, EVENT_LAZY_QUEUE},
                   {FACT_buckets, EVENT_SCAN_BUCKET},
                   {FACT_resumed, EVENT_RESUME},
                   {FACT_cells, EVENT_GEO_CELL},
                   {FACT_watchers, EVENT_WATCH_TOUCH},
                   {FACT_fsyncs, EVENT_AOF_FSYNC},
                   {FACT_snapshots, EVENT_SNAPSHOT_DONE},
                   {FACT_rewrites, EVENT_REWRITE_DONE}};
    const Recap *const recap = &world->recap;
    PUT_INT(copied, recap->command.pages_copied);
    for (size_t i = 0; i < COUNT_OF(COUNTED); i++) {
        const EventKind kind = COUNTED[i].kind;
        const int64_t count = at_reply ? recap->command.seen[kind] : world_seen(world, kind);
        put_field(facts, COUNTED[i].fact, (Field){.type = FIELD_INT, .integer = count});
    }
    PUT_FLAG(has_side_effect, fact_holds(facts, FACT_copied) || fact_holds(facts, FACT_watchers));
    PUT_INT(resized_from, recap->resized_in_wait ? recap->resized_from : 0);
    PUT_INT(resized_to, recap->resized_to);
    PUT_INT(queries, recap->latest_queries);
    PUT_INT(cascaded, recap->command.entries_resized);
    PUT_FLAG(cached, recap->command.was_cached);
    PUT_FLAG(unblocked, recap->latest_wake == WAKE_UNBLOCKED);
}

static void gather_server(Facts *facts, const World *world, size_t keys_before) {
    const Db *const db = world_db(world);
    PUT_INT(now, world_ms(world));
    PUT_INT(db, db->number);
    PUT_INT(keys, table_count(&db->keys));
    PUT_INT(old_keys, keys_before);
    PUT_FLAG(keys_differ, keys_before != table_count(&db->keys));
    PUT_INT(timed_keys, table_count(&db->expires));
    PUT_INT(dead_keys, shadow_score(&world->shadow, RIVAL_SWEEP, world_ms(world)).dead_held);
    PUT_FLAG(keys_rehashing, table_is_rehashing(&db->keys));
    PUT_INT(blocked, world->engine.sessions.waiting);
    PUT_FLAG(has_child, world->engine.ctx.has_child);
    const SlowEntry *const slow = world->engine.slowlog.newest;
    if (slow != NULL) {
        PUT_TEXT(slow_command, slow->words->argv[SLOWLOG_CLIENT_WORDS]);
        PUT_INT(slow_ms, slow->spent_us / 1000);
    }
}

/* Of a repeat, whose latest command is the world's. */
static void gather_last_round(Facts *facts, const Moment *moment) {
    const Request *const request = &moment->world->request;
    const Bytes *const key = world_named_key(moment->world);
    Bytes rest = moment->input->operand;
    Bytes written = bytes_of("");
    for (size_t i = 0; i <= request->command->key_position; i++) {
        written = line_take_word(&rest);
    }
    PUT_FLAG(same_key, key != NULL && bytes_equal(written, *key));
    if (request->reply.length > 0) {
        gather_reply(facts, request, buffer_bytes(&request->reply));
    }
}

static size_t timers_on_stage(const World *world) {
    const Shadow *const shadow = &world->shadow;
    if (world->stage.picture == PICTURE_HEAP) {
        return shadow->heap.count;
    }
    return world->stage.picture == PICTURE_WHEEL ? shadow->wheel.count : shadow->tiered.count;
}

void facts_gather(Facts *facts, const Moment *moment, Language language) {
    static const Field UNSET[FACT_COUNT] = {
#define FACT(fact) [FACT_##fact] = {.name = #fact, .type = FIELD_FLAG},
#include "subjects/inputs/facts.def"
#undef FACT
    };
    memcpy(facts->at, UNSET, sizeof UNSET);
    facts->reason.s[0] = '\0'; /* the rest is read only through a fact that is set */
    const World *const world = moment->world;
    const Event *const event = moment->event;
    const bool at_reply = event->kind == EVENT_REPLY;
    const bool ends_repeat = event->kind == EVENT_REPEAT_END;
    gather_server(facts, world,
                  at_reply ? world->recap.command.keys_before : world->recap.keys_before_repeat);
    gather_events(facts, world, at_reply);
    if (at_reply) {
        gather_reply(facts, &world->request, event->reply.resp);
        gather_client(facts, world, event->reply.resp);
    } else if (ends_repeat) {
        PUT_INT(times, event->repeat_end.times);
        PUT_INT(errors, event->repeat_end.errors);
        PUT_FLAG(is_held, world_seen(world, EVENT_HOLD) > 0);
    } else {
        PUT_INT(span, event->wait_end.ms);
        PUT_INT(timers, timers_on_stage(world));
    }
    if (world->request.command == NULL || (ends_repeat && world->request.input != moment->input)) {
        return;
    }
    gather_words(facts, world);
    if (ends_repeat) {
        gather_last_round(facts, moment);
    }
    if (world_named_key(world) != NULL) {
        gather_key(facts, world, *world_named_key(world), at_reply, language);
    }
}
