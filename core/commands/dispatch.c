/* From a list of arguments to a handler, or to the error that says why not. */
#include "commands/call.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

static void fail_in_group(Buffer *reply, const Bytes *argv, size_t argc) {
    char group[16] = {0};
    for (size_t i = 0; i < argv[0].length; i++) {
        group[i] = (char)(argc == 1 ? tolower(argv[0].data[i]) : toupper(argv[0].data[i]));
    }
    if (argc == 1) {
        reply_error(reply, "ERR wrong number of arguments for '%s' command", group);
    } else {
        reply_error(reply, "ERR unknown subcommand '%.*s'. Try %s HELP.", QUOTED_START(argv[1]),
                    group);
    }
}

static void fail_unknown(Buffer *reply, const Bytes *argv, size_t argc) {
    const size_t words = command_not_simulated(argv, argc);
    if (words > 0) {
        const Bytes second = words == 2 ? argv[1] : bytes_of("");
        reply_error(reply, "ERR '%.*s%s%.*s' is a Redis command that keystep does not simulate",
                    QUOTED_START(argv[0]), words == 2 ? " " : "", QUOTED_START(second));
        return;
    }
    if (command_is_group(argv[0])) {
        fail_in_group(reply, argv, argc);
        return;
    }
    char start[160] = ""; /* Redis quotes the first 128 bytes or so of the arguments */
    for (size_t i = 1, used = 0; i < argc && used < 128; i++, used = strlen(start)) {
        const size_t shown = argv[i].length < 128 - used ? argv[i].length : 128 - used;
        (void)snprintf(start + used, sizeof start - used, "'%.*s' ", (int)shown, argv[i].data);
    }
    reply_error(reply, "ERR unknown command '%.*s', with args beginning with: %s",
                QUOTED_START(argv[0]), start);
}

void engine_execute(Engine *engine, Session *session, const Bytes *argv, size_t argc,
                    Buffer *reply) {
    Context *const ctx = &engine->ctx;
    const Command *const command = command_find(argv, argc);
    Call call = {
        command, argv,   argc, ctx, &engine->dbs[session->db], reply, clock_unix_ms(&ctx->clock),
        engine,  session};
    ctx->db = session->db;
    if (command == NULL) {
        fail_unknown(reply, argv, argc);
    } else if (command->arity > 0 ? argc != (size_t)command->arity
                                  : argc < (size_t)-command->arity) {
        call_fail_arity(&call);
    } else {
        command->handler(&call);
    }
    ctx->key = bytes_of(""); /* it pointed into argv */
    clock_spend(&ctx->clock, COST_COMMAND, 1);
}
