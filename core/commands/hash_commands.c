/* The hash commands that take no deadline. field_visit.h has what they do with a dead field. */
#include "commands/command_notices.h"
#include "commands/field_log.h"
#include "commands/field_visit.h"
#include "types/elements.h"
#include "types/field_deadlines.h"

static bool visit_start(Call *call, FieldVisit *visit) {
    *visit = (FieldVisit){.call = call, .key = call->argv[1]};
    return call_lookup_as(call, visit->key, TYPE_HASH, &visit->hash);
}

static void finish(FieldVisit *visit, size_t changes) {
    const char *const notice = changes > 0 ? notice_of_command(visit->call->command).name : NULL;
    visit_finish(visit, changes, (const char *const[]){notice, NULL});
}

static bool set_pairs(Call *call, size_t *added) {
    FieldVisit visit;
    if (!(call->argc % 2 == 0 || call_fail_arity(call)) || !visit_start(call, &visit)) {
        return false;
    }
    visit_create(&visit);
    hash_expect(call->ctx, visit.hash, call->argv + 2, call->argc - 2);
    for (size_t i = 2; i < call->argc; i += 2) {
        *added += visit_write(&visit, call->argv[i], call->argv[i + 1], false) ? 1 : 0;
    }
    finish(&visit, call->argc / 2 - 1);
    return true;
}

void command_hset(Call *call) {
    size_t added = 0;
    if (set_pairs(call, &added)) {
        reply_count(call->reply, added);
    }
}

void command_hmset(Call *call) {
    size_t added = 0;
    if (set_pairs(call, &added)) {
        reply_status(call->reply, "OK");
    }
}

/* Reads field argv[2] of the hash at argv[1]. */
static bool read_field(Call *call, HashField *found) {
    FieldVisit visit;
    if (!visit_start(call, &visit)) {
        return false;
    }
    visit_read_one(&visit, call->argv[2], found);
    return true;
}

void command_hget(Call *call) {
    HashField found;
    if (read_field(call, &found)) {
        reply_field_value(call, &found);
    }
}

void command_hexists(Call *call) {
    HashField found;
    if (read_field(call, &found)) {
        reply_integer(call->reply, found.found);
    }
}

void command_hstrlen(Call *call) {
    HashField found;
    if (read_field(call, &found)) {
        reply_count(call->reply, found.value.length);
    }
}

void command_hmget(Call *call) {
    FieldVisit visit;
    if (!visit_start(call, &visit)) {
        return;
    }
    reply_array(call->reply, call->argc - 2);
    for (size_t i = 2; i < call->argc; i++) {
        HashField found;
        visit_read(&visit, call->argv[i], &found);
        reply_field_value(call, &found);
    }
    finish(&visit, 0);
}

static void reply_fields(Call *call, bool with_names, bool with_values) {
    FieldVisit visit;
    if (!visit_start(call, &visit)) {
        return;
    }
    const size_t start = call->reply->length;
    size_t listed = 0;
    for (Elements each = {.object = visit.hash}; visit.hash != NULL && elements_next(&each);) {
        clock_spend(&call->ctx->clock, COST_ELEMENT_VISITED, 1);
        if (field_hide_if_dead(call, each.name, each.deadline_ms)) {
            continue;
        }
        if (with_names) {
            reply_bulk(call->reply, each.name);
            listed++;
        }
        if (with_values) {
            reply_bulk(call->reply, each.value);
            listed++;
        }
    }
    reply_header_at(call->reply, start, with_names && with_values ? ARRAY_MAP : ARRAY_PLAIN,
                    listed);
}

void command_hgetall(Call *call) {
    reply_fields(call, true, true);
}

void command_hkeys(Call *call) {
    reply_fields(call, true, false);
}

void command_hvals(Call *call) {
    reply_fields(call, false, true);
}

/* A counter is read, and no deadline is: dead fields count until they are freed. */
void command_hlen(Call *call) {
    call_reply_size(call, TYPE_HASH);
}

void command_hdel(Call *call) {
    FieldVisit visit;
    if (!visit_start(call, &visit)) {
        return;
    }
    visit_expect_deletes(&visit);
    size_t deleted = 0;
    object_start_removing(call->ctx, visit.hash);
    for (size_t i = 2; i < call->argc && visit.hash != NULL && object_count(visit.hash) > 0; i++) {
        deleted += visit_delete(&visit, call->argv[i]) ? 1 : 0;
    }
    object_end_removing(call->ctx, visit.hash);
    finish(&visit, deleted);
    reply_count(call->reply, deleted);
}

/* The commands that go on to write field argv[2] make the hash first, whatever then happens. */
static void read_to_write(FieldVisit *visit, HashField *old) {
    visit_create(visit);
    visit_read_one(visit, visit->call->argv[2], old);
    visit_create(visit);
}

/* In a replay no field is dead. So where a dead one is not deleted first, the log gets the result.
 */
static void write_result(FieldVisit *visit, Bytes value, int64_t deadline_ms) {
    Call *const call = visit->call;
    if (hash_volatile_set(visit->hash) != NULL) {
        log_field_value(call, value, deadline_ms);
    }
    visit_write(visit, call->argv[2], value, true);
    finish(visit, 1);
}

void command_hsetnx(Call *call) {
    FieldVisit visit;
    if (!visit_start(call, &visit)) {
        return;
    }
    visit_create(&visit);
    if (!call->ctx->profile->checks_each_field) {
        hash_expect(call->ctx, visit.hash, call->argv + 2, 2);
    }
    HashField old;
    read_to_write(&visit, &old);
    if (!old.found) {
        hash_expect(call->ctx, visit.hash, call->argv + 2, 2);
        write_result(&visit, call->argv[3], NO_DEADLINE);
    }
    reply_integer(call->reply, !old.found);
}

void command_hincrby(Call *call) {
    int64_t amount = 0;
    FieldVisit visit;
    if (!call_integer(call, call->argv[3], &amount) || !visit_start(call, &visit)) {
        return;
    }
    HashField old;
    read_to_write(&visit, &old);
    int64_t value = 0;
    if (old.found && (!call_parse_integer(call, old.value, &value))) {
        reply_error(call->reply, "ERR hash value is not an integer");
    } else if (!integer_add(value, amount, &value)) {
        reply_error(call->reply, "ERR increment or decrement would overflow");
    } else {
        Digits digits;
        write_result(&visit, integer_text(value, &digits), old.deadline_ms);
        reply_integer(call->reply, value);
    }
}

void command_hincrbyfloat(Call *call) {
    Extended amount = {0};
    FieldVisit visit;
    if (!call_extended(call, call->argv[3], &amount) ||
        !(!amount.is_infinite || reply_error(call->reply, "ERR value is NaN or Infinity")) ||
        !visit_start(call, &visit)) {
        return;
    }
    HashField old;
    read_to_write(&visit, &old);
    Extended value = {0};
    if (old.found && !extended_parse(old.value, &value)) {
        reply_error(call->reply, "ERR hash value is not a float");
    } else if (extended_add(value, amount).is_infinite) {
        reply_error(call->reply, "ERR increment would produce NaN or Infinity");
    } else {
        LongDigits digits;
        const Bytes text = extended_text(extended_add(value, amount), &digits);
        write_result(&visit, text, old.deadline_ms);
        reply_bulk(call->reply, text);
    }
}
