/* Commands about the connection itself, most of which client libraries send on connecting. */
#include "commands/call.h"

void command_ping(Call *call) {
    if (call->argc > 2) {
        call_fail_arity(call);
    } else if (session_only_listens(call->session)) {
        reply_words(
            call->reply,
            (const Bytes[]){bytes_of("pong"), call->argc == 2 ? call->argv[1] : bytes_of("")}, 2);
    } else if (call->argc == 2) {
        reply_bulk(call->reply, call->argv[1]);
    } else {
        reply_status(call->reply, "PONG");
    }
}

void command_echo(Call *call) {
    reply_bulk(call->reply, call->argv[1]);
}

void command_time(Call *call) {
    Digits digits[2];
    const int64_t us = clock_unix_us(&call->ctx->clock);
    reply_words(call->reply,
                (const Bytes[]){integer_text(us / 1000000, &digits[0]),
                                integer_text(us % 1000000, &digits[1])},
                2);
}

void command_quit(Call *call) {
    call->session->is_closing = true;
    reply_status(call->reply, "OK");
}

void command_reset(Call *call) {
    session_end_transaction(&call->engine->sessions, call->session);
    channels_leave_all(&call->engine->ledger.channels, &call->session->subscriber);
    call->session->db = 0;
    call->session->protocol = RESP2;
    call->session->name.length = 0;
    reply_status(call->reply, "RESET");
}

/* They are for a cluster's replicas. redis-cli sends READONLY, and goes by the words of this error.
 */
void command_readonly(Call *call) {
    if (call->ctx->profile->accepts_readonly) {
        reply_status(call->reply, "OK");
    } else {
        reply_error(call->reply, "ERR This instance has cluster support disabled");
    }
}

void command_readwrite(Call *call) {
    if (call->ctx->profile->accepts_readwrite) {
        reply_status(call->reply, "OK");
    } else {
        command_readonly(call);
    }
}

/* There are never any to flush. */
void command_function_flush(Call *call) {
    reply_status(call->reply, "OK");
}

void command_script_flush(Call *call) {
    reply_status(call->reply, "OK");
}

/* CLIENT LIST separates its fields by spaces and its clients by lines. */
static bool set_label(Call *call, Buffer *label, Bytes text, Bytes what) {
    for (size_t i = 0; i < text.length; i++) {
        if (text.data[i] < '!' || text.data[i] > '~') {
            return reply_error(call->reply,
                               "ERR %.*s cannot contain spaces, newlines or special characters.",
                               QUOTED(what));
        }
    }
    label->length = 0;
    buffer_append(label, text);
    return true;
}

static bool set_name(Call *call, Bytes name) {
    return set_label(call, &call->session->name, name, bytes_of("Client names"));
}

/* With no password set, the default user takes any. */
static bool read_hello_options(Call *call, const Bytes **name) {
    for (size_t i = 2; i < call->argc; i += 2) {
        if (bytes_is(call->argv[i], "SETNAME") && i + 1 < call->argc) {
            *name = &call->argv[i + 1];
        } else if (!bytes_is(call->argv[i], "AUTH") || i + 2 >= call->argc) {
            return reply_error(call->reply, "ERR Syntax error in HELLO option '%.*s'",
                               QUOTED(call->argv[i]));
        } else if (!bytes_equal(call->argv[++i], bytes_of("default"))) {
            return reply_error(call->reply,
                               "WRONGPASS invalid username-password pair or user is disabled.");
        }
    }
    return true;
}

/* Newer servers have one built in. Its commands say that they are not simulated. */
static void reply_modules(Call *call) {
    const char *const name = call_saying(call, SAYING_MODULE);
    reply_array(call->reply, name[0] == '\0' ? 0 : 1);
    if (name[0] != '\0') {
        reply_header(call->reply, ARRAY_MAP, 8);
        reply_field(call->reply, "name", name);
        reply_bulk(call->reply, bytes_of("ver"));
        reply_integer(call->reply, 1);
        reply_field(call->reply, "path", call_saying(call, SAYING_MODULE_PATH));
        reply_bulk(call->reply, bytes_of("args"));
        reply_array(call->reply, 0);
    }
}

void command_hello(Call *call) {
    int64_t protocol = call->session->protocol;
    const Bytes *name = NULL;
    if (!(call->argc == 1 || integer_parse(call->argv[1], &protocol) ||
          reply_error(call->reply, "ERR Protocol version is not an integer or out of range")) ||
        !(protocol == RESP2 || protocol == RESP3 ||
          reply_error(call->reply, "NOPROTO unsupported protocol version")) ||
        !read_hello_options(call, &name) || (name != NULL && !set_name(call, *name))) {
        return;
    }
    call->session->protocol = (Protocol)protocol;
    reply_header(call->reply, ARRAY_MAP, 14);
    reply_field(call->reply, "server", call_saying(call, SAYING_SERVER));
    reply_field(call->reply, "version", call->ctx->profile->release);
    reply_bulk(call->reply, bytes_of("proto"));
    reply_integer(call->reply, protocol);
    reply_bulk(call->reply, bytes_of("id"));
    reply_integer(call->reply, call->session->id);
    reply_field(call->reply, "mode", "standalone");
    reply_field(call->reply, "role", "master");
    reply_bulk(call->reply, bytes_of("modules"));
    reply_modules(call);
}

void command_client_id(Call *call) {
    reply_integer(call->reply, call->session->id);
}

void command_client_getname(Call *call) {
    if (call->session->name.length == 0) {
        reply_nil(call->reply);
    } else {
        reply_bulk(call->reply, buffer_bytes(&call->session->name));
    }
}

void command_client_setname(Call *call) {
    if (set_name(call, call->argv[2])) {
        reply_status(call->reply, "OK");
    }
}

void command_client_setinfo(Call *call) {
    const Bytes what = call->argv[2];
    const bool is_name = bytes_is(what, "LIB-NAME");
    if ((is_name || bytes_is(what, "LIB-VER") ||
         reply_error(call->reply, "ERR Unrecognized option '%.*s'", QUOTED(what))) &&
        set_label(call, is_name ? &call->session->library : &call->session->library_version,
                  call->argv[3], what)) {
        reply_status(call->reply, "OK");
    }
}
