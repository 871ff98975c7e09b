/* Deleting a string only if it is still the one that the client knows, which is how a lock is let
 * go. Redis and Valkey each added a command for it, under different names. */
#include "commands/set_options.h"

static void delete_if(Call *call, Test test, Bytes operand, const Object *string) {
    bool passes = false;
    if (string != NULL && !test_run(call, test, operand, string, &passes)) {
        return;
    }
    if (passes) {
        call_delete(call, call->argv[1]);
        call_changed(call, call->argv[1]);
    }
    reply_integer(call->reply, passes);
}

void command_delex(Call *call) {
    if (call->argc == 2) {
        command_del(call);
        return;
    }
    if (call->argc != 4) {
        call_fail_arity(call);
        return;
    }
    const Object *const value = call_read(call, call->argv[1]);
    const Test test = test_named(call->argv[2]);
    if (value != NULL && value->type != TYPE_STRING) {
        reply_error(call->reply, "ERR Key should be of string type if conditions are specified");
    } else if (value != NULL && test == IF_ANYTHING) {
        reply_error(call->reply, "ERR Invalid condition. Use IFEQ, IFNE, IFDEQ, or IFDNE");
    } else {
        delete_if(call, test, call->argv[3], value);
    }
}

void command_delifeq(Call *call) {
    Object *string = NULL;
    if (call_lookup_as(call, call->argv[1], TYPE_STRING, &string)) {
        delete_if(call, IF_EQUAL, call->argv[2], string);
    }
}

void command_digest(Call *call) {
    Object *string = NULL;
    Digits digits;
    if (!call_lookup_as(call, call->argv[1], TYPE_STRING, &string)) {
        return;
    }
    if (string == NULL) {
        reply_nil(call->reply);
    } else {
        reply_bulk(call->reply, string_digest(call, string, &digits));
    }
}
