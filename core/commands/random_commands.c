/* SRANDMEMBER, HRANDFIELD and ZRANDMEMBER. A positive count asks for distinct members, and a
 * negative one for independent draws, which may repeat. */
#include "commands/call.h"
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

/* Takes each member with the chance (still wanted) / (still to come), which is a fair draw. */
static void reply_distinct(Call *call, const Object *value, size_t wanted, bool with_values) {
    size_t left = object_count(value);
    for (Members each = {.object = value}; wanted > 0 && members_next(&each); left--) {
        if (random_below(&call->ctx->random, left) < wanted) {
            reply_member(call, &each, with_values);
            wanted--;
        }
    }
}

static void draw_from_table(Call *call, Object *value, size_t draws, bool with_values) {
    Table *const table = value->type == TYPE_ZSET ? &value->sorted->table : value->table;
    for (size_t i = 0; i < draws; i++) {
        const TableEntry *const entry = table_fair_random(call->ctx, table);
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

static void pick(Call *call, ValueType type, const char *option) {
    const bool with_values = call->argc == 4;
    int64_t count = 0;
    Object *value = NULL;
    if ((call->argc > 2 && !read_count(call, option, &count)) ||
        !call_lookup_as(call, call->argv[1], type, &value)) {
        return;
    }
    if (value == NULL && call->argc == 2) {
        reply_nil(call->reply);
    } else if (value == NULL) {
        reply_array(call->reply, 0);
    } else if (call->argc == 2) {
        draw(call, value, 1, false);
    } else if (count >= 0) {
        const size_t size = object_count(value);
        const size_t wanted = (uint64_t)count < size ? (size_t)count : size;
        reply_members_at(call->reply, call->reply->length, wanted, with_values);
        reply_distinct(call, value, wanted, with_values);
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
