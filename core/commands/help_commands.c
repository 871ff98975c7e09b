/* The commands that describe commands. All of it is read from the command table. */
#include "commands/call.h"

#include <string.h>

static Bytes first_word(const Command *command) {
    return (Bytes){command->name, strcspn(command->name, " ")};
}

static bool starts_with(const Command *command, Bytes word) {
    Spelling own = command_spelling(command->name);
    own.text[first_word(command).length] = '\0';
    return bytes_is(word, own.text);
}

static bool exists(const Call *call, const Command *command) {
    return command_is_in(call->ctx->profile, command);
}

static void reply_syntax(Call *call, const Command *command) {
    buffer_format(call->reply, "+%s%s%s\r\n", command->name, command->syntax[0] == '\0' ? "" : " ",
                  command->syntax);
}

/* `topic` is a command, a group of subcommands, or @ and a family. */
static void reply_help(Call *call, Bytes topic) {
    const size_t start = call->reply->length;
    const bool is_family = topic.length > 0 && topic.data[0] == '@';
    size_t listed = 0;
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        const Command *const command = command_at(i);
        if (exists(call, command) && (is_family ? bytes_is(bytes_slice(topic, 1, topic.length),
                                                           FAMILY_NAMES[command->family])
                                                : starts_with(command, topic))) {
            reply_syntax(call, command);
            listed++;
        }
    }
    if (listed == 0) {
        reply_error(call->reply, "ERR no command or group is called '%.*s'. Try HELP.",
                    QUOTED_START(topic));
    } else {
        reply_array_at(call->reply, start, listed);
    }
}

/* Real Redis leaves HELP to redis-cli. */
void command_help(Call *call) {
    if (call->argc > 1) {
        reply_help(call, call->argv[1]);
        return;
    }
    reply_array(call->reply, FAMILY_COUNT);
    for (size_t i = 0; i < FAMILY_COUNT; i++) {
        buffer_format(call->reply, "+HELP @%s\r\n", FAMILY_NAMES[i]);
    }
}

void command_object_help(Call *call) {
    reply_help(call, call->argv[0]);
}

void command_memory_help(Call *call) {
    reply_help(call, call->argv[0]);
}

void command_config_help(Call *call) {
    reply_help(call, call->argv[0]);
}

void command_client_help(Call *call) {
    reply_help(call, call->argv[0]);
}

void command_command_help(Call *call) {
    reply_help(call, call->argv[0]);
}

void command_slowlog_help(Call *call) {
    reply_help(call, call->argv[0]);
}

void command_pubsub_help(Call *call) {
    reply_help(call, call->argv[0]);
}

void command_debug_help(Call *call) {
    reply_help(call, call->argv[0]);
}

/* The first row that starts with this word, or NULL. It stands for a whole group. */
static const Command *leader(const Call *call, Bytes word) {
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        if (exists(call, command_at(i)) && starts_with(command_at(i), word)) {
            return command_at(i);
        }
    }
    return NULL;
}

static void reply_name(Call *call, const Command *command) {
    reply_bulk(call->reply,
               (Bytes){command_spelling(command->name).text, first_word(command).length});
}

static void reply_info(Call *call, const Command *command) {
    const bool is_group = strchr(command->name, ' ') != NULL;
    const bool counts_keys =
        strstr(command->syntax, "numkeys") != NULL && command->key_position > 1;
    const int64_t first = is_group || counts_keys ? 0 : (int64_t)command->key_position;
    const bool pairs = strstr(command->syntax, "[key value ...]") != NULL;
    int64_t last =
        first + (strstr(command->syntax, "source destination") == command->syntax ? 1 : 0);
    if (first > 0 && strstr(command->syntax, "numkeys") == NULL &&
        (pairs || strstr(command->syntax, "[key ...]") != NULL)) {
        last = command->family == FAMILY_BLOCKING ? -2 : -1;
    }
    const Version version = call->ctx->profile->version;
    const size_t extras = (version >= V6_0 ? 1U : 0) + (version >= V7_0 ? 3U : 0);
    reply_array(call->reply, 6 + extras);
    reply_name(call, command);
    reply_integer(call->reply, is_group ? -2 : command->arity);
    reply_header(call->reply, ARRAY_SET, command->effect == EFFECT_ADDS ? 2 : 1);
    reply_status(call->reply, command_writes(command) ? "write" : "readonly");
    if (command->effect == EFFECT_ADDS) {
        reply_status(call->reply, "denyoom");
    }
    reply_integer(call->reply, first);
    reply_integer(call->reply, last);
    reply_integer(call->reply, (first > 0 ? 1 : 0) + (pairs ? 1 : 0));
    for (size_t i = 0; i < extras; i++) {
        reply_header(call->reply, ARRAY_SET,
                     0); /* ACL categories, tips, key specifications and subcommands */
    }
}

/* Enough for redis-cli's `help`, and for it to show the syntax as a hint. */
static void reply_own_docs(Call *call, const Command *command) {
    const bool has_arguments = command->syntax[0] != '\0';
    reply_header(call->reply, ARRAY_MAP, has_arguments ? 6 : 4);
    reply_field(call->reply, "summary",
                call->engine->summarize == NULL ? "" : call->engine->summarize(command));
    reply_field(call->reply, "group", FAMILY_NAMES[command->family]);
    if (has_arguments) {
        reply_bulk(call->reply, bytes_of("arguments"));
        reply_array(call->reply, 1);
        reply_header(call->reply, ARRAY_MAP, 4);
        reply_field(call->reply, "name", command->syntax);
        reply_field(call->reply, "type", "string");
    }
}

static void reply_docs(Call *call, const Command *command) {
    reply_name(call, command);
    if (strchr(command->name, ' ') == NULL) {
        reply_own_docs(call, command);
        return;
    }
    reply_header(call->reply, ARRAY_MAP, 6);
    reply_field(call->reply, "summary", "A group of subcommands.");
    reply_field(call->reply, "group", FAMILY_NAMES[command->family]);
    reply_bulk(call->reply, bytes_of("subcommands"));
    const size_t start = call->reply->length;
    size_t listed = 0;
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        if (exists(call, command_at(i)) && starts_with(command_at(i), first_word(command))) {
            reply_bulk(call->reply, bytes_of(command_spelling(command_at(i)->name).text));
            reply_own_docs(call, command_at(i));
            listed += 2;
        }
    }
    reply_header_at(call->reply, start, ARRAY_MAP, listed);
}

/* Describes the commands named from argv[2] on, or all. `describe` writes `items` replies. */
static void describe_each(Call *call, void (*describe)(Call *call, const Command *command),
                          size_t items) {
    const size_t start = call->reply->length;
    size_t listed = 0;
    for (size_t i = 0; i < COMMAND_COUNT && call->argc <= 2; i++) {
        if (leader(call, first_word(command_at(i))) == command_at(i)) {
            describe(call, command_at(i));
            listed += items;
        }
    }
    for (size_t i = 2; i < call->argc; i++) {
        const Command *const command = leader(call, call->argv[i]);
        if (command != NULL) {
            describe(call, command);
            listed += items;
        } else if (describe == reply_info) {
            reply_nil(call->reply);
            listed++;
        }
    }
    reply_header_at(call->reply, start, items == 2 ? ARRAY_MAP : ARRAY_PLAIN, listed);
}

void command_command(Call *call) {
    describe_each(call, reply_info, 1);
}

void command_command_info(Call *call) {
    describe_each(call, reply_info, 1);
}

void command_command_list(Call *call) {
    describe_each(call, reply_name, 1);
}

void command_command_docs(Call *call) {
    describe_each(call, reply_docs, 2);
}

void command_command_count(Call *call) {
    size_t count = 0;
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        count += leader(call, first_word(command_at(i))) == command_at(i) ? 1 : 0;
    }
    reply_count(call->reply, count);
}
