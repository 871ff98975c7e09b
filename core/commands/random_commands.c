/* SRANDMEMBER, HRANDFIELD and ZRANDMEMBER. A positive count asks for distinct members, and a
 * negative one for independent draws, which may repeat. */
#include "commands/call.h"
#include "keyspace/field_expire.h"
#include "types/field.h"
#include "types/field_deadlines.h"
#include "types/members.h"

enum {
    /* Redis would try any number of draws, until the reply had used up its memory. */
    DRAWS_MAX = 1000000
};

static void reply_member(Call *call, const Members *member, bool with_values) {
    reply_bulk(call->reply, member->name);
    if (with_values && member->object->type == TYPE_HASH) {
        reply_bulk(call->reply, member->value);
    } else if (with_values) {
        call_reply_score(call, member->score);
    }
    clock_spend(&call->ctx->clock, COST_ELEMENT_VISITED, 1);
}

static Members living(const Call *call, const Object *value) {
    return (Members){.object = value, .elements = {.alive_at_ms = call->now_ms}};
}

/* Counts up to `enough` of them. Only Valkey still has dead fields here. */
static size_t count_living(const Call *call, const Object *value, size_t enough) {
    if (hash_volatile_set(value) == NULL) {
        return object_count(value);
    }
    size_t count = 0;
    for (Members each = living(call, value); count < enough && members_next(&each);) {
        count++;
    }
    return count;
}

/* Takes each member with the chance (still wanted) / (still to come), which is a fair draw. */
static void reply_distinct(Call *call, const Object *value, size_t left, size_t wanted,
                           bool with_values) {
    for (Members each = living(call, value); wanted > 0 && members_next(&each); left--) {
        if (random_below(&call->ctx->random, left) < wanted) {
            reply_member(call, &each, with_values);
            wanted--;
        }
    }
}

static void draw_from_table(Call *call, Object *value, size_t draws, bool with_values) {
    Table *const table = value->type == TYPE_ZSET ? &value->sorted->table : value->table;
    for (size_t i = 0; i < draws; i++) {
        const TableEntry *entry = table_fair_random(call->ctx, table);
        while (hash_volatile_set(value) != NULL &&
               deadline_has_passed(field_deadline(entry), call->now_ms)) {
            entry = table_fair_random(call->ctx, table);
        }
        Members member = {.object = value, .name = sds_bytes(entry->key)};
        if (value->type == TYPE_HASH) {
            member.value = sds_bytes(entry->value.text);
        } else if (value->type == TYPE_ZSET) {
            member.score = entry->value.score;
        }
        reply_member(call, &member, with_values);
    }
}

/* A block has no index, so each member's reply is written once, in one walk, and draws copy it. */
static void draw_from_block(Call *call, const Object *value, size_t draws, bool with_values) {
    const size_t count = object_count(value);
    Buffer written = {.pool = call->reply->pool};
    Call aside = *call;
    aside.reply = &written;
    size_t *const starts = pool_alloc_zeroed(written.pool, (count + 1) * sizeof *starts);
    size_t walked = 0;
    for (Members each = {.object = value}; members_next(&each);) {
        reply_member(&aside, &each, with_values);
        starts[++walked] = written.length;
    }
    for (size_t i = 0; i < draws; i++) {
        const size_t index = random_below(&call->ctx->random, count);
        buffer_append(call->reply,
                      bytes_slice(buffer_bytes(&written), starts[index], starts[index + 1]));
    }
    pool_free(written.pool, starts, (count + 1) * sizeof *starts);
    buffer_release(&written);
}

static void draw(Call *call, Object *value, size_t draws, bool with_values) {
    if (object_table(value) != NULL) {
        draw_from_table(call, value, draws, with_values);
    } else {
        draw_from_block(call, value, draws, with_values);
    }
}

static bool fail_range(Call *call) {
    return reply_error(call->reply, "ERR value is out of range");
}

static bool read_count(Call *call, const char *option, int64_t *count) {
    if (!call_integer_within(call, call->argv[2], -INT64_MAX, INT64_MAX, count)) {
        return false;
    }
    if (call->argc == 3) {
        return true;
    }
    if (call->argc > 4 || !bytes_is(call->argv[3], option)) {
        return call_fail_syntax(call);
    }
    return (*count >= -INT64_MAX / 2 && *count <= INT64_MAX / 2) || fail_range(call);
}

/* A fair draw needs to know how many there are, so Redis first frees every dead field. Returns the
 * value, or NULL if nothing in it is alive. */
static Object *without_the_dead(Call *call, Object *value) {
    const Bytes key = call->argv[1];
    if (value == NULL || object_timers(value) == NULL) {
        return value;
    }
    if (!call->ctx->profile->reads_free_fields) {
        return count_living(call, value, 1) > 0 ? value : NULL;
    }
    if (deadline_has_passed(object_timers(value)->filed.deadline_ms, call->now_ms) ||
        hash_find_due(&(DeadlineWalk){.hash = value}, call->now_ms)) {
        fields_expire_due(call->ctx, &call->engine->ledger, call->db, key, EXPIRED_LAZY,
                          call->now_ms, SIZE_MAX);
        interest_touch(call->ctx, &call->engine->sessions.interests, call->db, key);
    }
    return db_peek(call->ctx, call->db, key) == NULL ? NULL : value;
}

static void pick(Call *call, ValueType type, const char *option) {
    const bool with_values = call->argc == 4;
    int64_t count = 0;
    Object *value = NULL;
    if ((call->argc > 2 && !read_count(call, option, &count)) ||
        !call_lookup_as(call, call->argv[1], type, &value)) {
        return;
    }
    value = without_the_dead(call, value);
    if (value == NULL && call->argc == 2) {
        reply_nil(call->reply);
    } else if (value == NULL) {
        reply_array(call->reply, 0);
    } else if (call->argc == 2) {
        draw(call, value, 1, false);
    } else if (count >= 0) {
        const size_t size = count_living(call, value, SIZE_MAX);
        const size_t wanted = (uint64_t)count < size ? (size_t)count : size;
        reply_members_at(call->reply, call->reply->length, wanted, with_values);
        reply_distinct(call, value, size, wanted, with_values);
    } else if (-count <= DRAWS_MAX || fail_range(call)) {
        reply_members_at(call->reply, call->reply->length, (size_t)-count, with_values);
        draw(call, value, (size_t)-count, with_values);
    }
}

void command_srandmember(Call *call) {
    if (call->argc <= 3 || call_fail_syntax(call)) {
        pick(call, TYPE_SET, "");
    }
}

void command_hrandfield(Call *call) {
    pick(call, TYPE_HASH, "WITHVALUES");
}

void command_zrandmember(Call *call) {
    pick(call, TYPE_ZSET, "WITHSCORES");
}
