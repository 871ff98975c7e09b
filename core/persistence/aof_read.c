/* The commands come from a client of the server's own, whose replies nobody reads. */
#include "persistence/aof_read.h"

#include "commands/call.h"
#include "history/other_commands.h"

enum {
    SMALLEST_ARGUMENT_BYTES = 6 /* "$0", and two line ends */
};

bool aof_has_signature(Bytes file) {
    size_t end = 1;
    while (end < file.length && file.data[end] >= '0' && file.data[end] <= '9') {
        end++;
    }
    return file.length >= 4 && (memcmp(file.data, "#TS:", 4) == 0 ||
                                (file.data[0] == '*' && end > 1 && end + 3 <= file.length &&
                                 memcmp(file.data + end, "\r\n$", 3) == 0));
}

static void take_line_end(Reader *in) {
    const Bytes end = reader_take(in, 2);
    reader_require(in, bytes_equal(end, bytes_of("\r\n")));
}

static Bytes take_line(Reader *in) {
    const char *const end = memchr(in->rest.data, '\r', in->rest.length);
    const Bytes line =
        reader_take(in, end == NULL ? in->rest.length : (size_t)(end - in->rest.data));
    take_line_end(in);
    return line;
}

/* A line such as "*3" or "$5". */
static uint64_t take_number(Reader *in, char sign) {
    int64_t number = 0;
    const bool has_sign = reader_le(in, 1) == (uint8_t)sign;
    return reader_require(in, has_sign) &&
                   reader_require(in, integer_parse(take_line(in), &number) && number >= 0)
               ? (uint64_t)number
               : 0;
}

static void read_annotation(Loader *loader) {
    const Bytes line = take_line(&loader->in);
    int64_t seconds = 0;
    if (loader->in.failed) {
        loader_fail(loader, FLAW_NOT_A_COMMAND, bytes_of(""));
    } else if (line.length > 4 && memcmp(line.data, "#TS:", 4) == 0 &&
               integer_parse(bytes_slice(line, 4, line.length), &seconds) && seconds > 0 &&
               seconds <= CLOCK_LATEST_MS / 1000) {
        loader->stamp_ms = seconds * 1000;
    }
}

/* Names it with its key or its subcommand; but not with a script's text. */
static void pass_over(Loader *loader, const Bytes *argv, size_t argc) {
    buffer_set(&loader->key, argv[0]);
    if (argc > 1 && ascii_lower(argv[0].data[0]) != 'e') {
        buffer_append(&loader->key, bytes_of(" "));
        buffer_append(&loader->key, argv[1]);
    }
    loader_pass_over(loader, PASSED_COMMAND, buffer_bytes(&loader->key));
}

/* Whether leaving the command out is safe: any other may change a key that is here. */
static bool is_of_other_type(const Bytes *argv, size_t argc) {
    static const char *const AREAS[] = {"streams", "vector sets", "arrays"};
    const NotSimulated other = command_not_simulated(argv, argc);
    return other.words > 0 && (other.since <= profile_default()->version ||
                               bytes_is_any(bytes_of(other.area), AREAS, COUNT_OF(AREAS)));
}

/* A log gives a field its deadline in only these two ways. */
static bool loses_deadlines(const Call *call) {
    return call->ctx->profile->field_expiry == FIELDS_NEVER_EXPIRE &&
           (call->command->handler == command_hpexpireat ||
            (call->command->handler == command_hsetex &&
             (bytes_is(call->argv[2], "PXAT") || bytes_is(call->argv[3], "PXAT"))));
}

static void run(Engine *engine, Loader *loader, const Bytes *argv, size_t argc) {
    Session session = {.db = loader->db};
    Call call = call_new(engine, &session, argv, argc, &loader->key);
    const Command *const command = call.command;
    if (command == NULL) {
        if (is_of_other_type(argv, argc) || command_is_of_module(argv[0])) {
            pass_over(loader, argv, argc);
        } else {
            loader_fail(loader, FLAW_UNKNOWN_COMMAND, argv[0]);
        }
    } else if (!command_takes(command, argc) || command->family == FAMILY_BLOCKING) {
        loader_fail(loader, FLAW_NOT_A_COMMAND,
                    argv[0]); /* what did not block is logged as a pop */
    } else if (command->family == FAMILY_TRANSACTION) {
        loader->in_transaction = command->handler == command_multi;
    } else if (command->handler == command_select || command_writes(command) ||
               command->handler == command_pfcount /* which stores its estimate */) {
        if (loses_deadlines(&call)) {
            loader_pass_over(loader, PASSED_FIELD_DEADLINES, argv[1]);
        }
        loader->key.length = 0;
        call.now_ms = REPLAY_NOW_MS;
        command->handler(&call);
        loader->db = session.db;
        if (command->handler == command_select && loader->key.data[0] == '-') {
            loader_fail(loader, FLAW_DATABASE, argv[1]);
        }
    }
    clock_spend(&engine->ctx.clock, COST_COMMAND, 1);
}

static void read_command(Engine *engine, Loader *loader) {
    Reader *const in = &loader->in;
    const uint64_t argc = take_number(in, '*');
    in->ran_out = in->ran_out || (!in->failed && argc > in->rest.length / SMALLEST_ARGUMENT_BYTES);
    if (!reader_require(in, argc > 0 && !in->ran_out)) {
        loader_fail(loader, FLAW_NOT_A_COMMAND, bytes_of(""));
        return;
    }
    Pool *const pool = loader->key.pool;
    Bytes *const argv = pool_alloc(pool, (size_t)argc * sizeof *argv);
    for (size_t i = 0; i < argc && !in->failed; i++) {
        argv[i] = reader_take(in, take_number(in, '$'));
        take_line_end(in);
    }
    if (in->failed) {
        loader_fail(loader, FLAW_NOT_A_COMMAND, bytes_of(""));
    } else {
        run(engine, loader, argv, (size_t)argc);
    }
    pool_free(pool, argv, (size_t)argc * sizeof *argv);
}

void aof_read_command(Engine *engine, Loader *loader) {
    if (loader->in.rest.length == 0) {
        loader->phase = LOADING_OVER;
        if (loader->in_transaction) {
            loader_fail(loader, FLAW_OPEN_TRANSACTION, bytes_of(""));
        }
    } else if (loader->in.rest.data[0] == '#') {
        read_annotation(loader);
    } else {
        read_command(engine, loader);
    }
}
