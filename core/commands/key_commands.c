/* Commands about keys of any type. */
#include "commands/call.h"

#include "types/memory_usage.h"

static void delete_keys(Call *call, bool lazily) {
    size_t deleted = 0;
    for (size_t i = 1; i < call->argc; i++) {
        call_expire_if_dead(call, call->argv[i]);
        Object *const value = db_take(call->ctx, call->db, call->argv[i]);
        db_turn_to(call->ctx, call->db, call->argv[i]);
        if (value != NULL) {
            if (lazily) {
                lazy_free_value(call->ctx, &call->engine->ledger.lazy, value);
            } else {
                object_free(call->ctx, value);
            }
            call_changed(call, call->argv[i]);
            deleted++;
        }
    }
    reply_count(call->reply, deleted);
}

void command_del(Call *call) {
    delete_keys(call, call->ctx->settings.of[SETTING_LAZY_DEL] != 0);
}

void command_unlink(Call *call) {
    delete_keys(call, true);
}

static void count_keys(Call *call, Object *(*look)(Call *call, Bytes key)) {
    size_t found = 0;
    for (size_t i = 1; i < call->argc; i++) {
        found += look(call, call->argv[i]) != NULL ? 1 : 0;
    }
    reply_count(call->reply, found);
}

void command_exists(Call *call) {
    count_keys(call, call_inspect);
}

void command_touch(Call *call) {
    count_keys(call, call_lookup);
}

void command_type(Call *call) {
    const Object *const value =
        (call->ctx->profile->stamps_on_inspection ? call_lookup : call_inspect)(call,
                                                                                call->argv[1]);
    reply_status(call->reply, value == NULL ? "none" : TYPE_NAMES[value->type]);
}

/* Goes straight to the key dict, so it sees a dead key too. */
void command_memory_usage(Call *call) {
    int64_t samples = 5;
    for (size_t i = 3; i < call->argc; i += 2) {
        const bool named = bytes_is(call->argv[i], "SAMPLES") && i + 1 < call->argc;
        if (!(named || call_fail_syntax(call)) ||
            !call_integer(call, call->argv[i + 1], &samples) ||
            !(samples >= 0 || call_fail_syntax(call))) {
            return;
        }
    }
    const TableEntry *const entry = table_find(call->ctx, &call->db->keys, call->argv[2]);
    if (entry == NULL) {
        reply_nil(call->reply);
        return;
    }
    reply_count(call->reply, memory_usage_of_entry(
                                 call->ctx->profile, entry,
                                 samples == 0 ? ALL_SAMPLES : size_saturated((uint64_t)samples)));
}
