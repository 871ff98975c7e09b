/* Times are taken from the log's first line, so that rounding to milliseconds never adds up. */
#include "script/monitor.h"

#include "base/buffer.h"
#include "clients/session.h"
#include "keyspace/db.h"
#include "script/directives.h"
#include "script/duration.h"
#include "script/prompts.h"
#include "strings/escape.h"
#include "strings/lines.h"

#include <ctype.h>
#include <inttypes.h>

enum {
    LINES_ABOVE_MAX = 8,   /* the shell's line, the prompt and MONITOR's own OK */
    NOTICED_GAP_MS = 1000, /* a shorter one passes without a stop of its own */
    SOCKET_WAITERS = 64
};

typedef struct {
    int64_t at_ms, db;
    Bytes client, command;
} Logged;

typedef struct {
    size_t last_line;
    int64_t db;
    bool in_transaction;
} Caller;

typedef struct {
    Script *script;
    size_t line;
    Context quiet; /* for `callers` */
    Table callers;
    Buffer scratch;
    Buffer client; /* that the script last named */
    int64_t now_ms;
    size_t waiters;
} MonitorLog;

static size_t digits_at(Bytes text) {
    size_t count = 0;
    while (count < text.length && isdigit((unsigned char)text.data[count])) {
        count++;
    }
    return count;
}

static bool read_time(Bytes word, int64_t *ms) {
    const size_t whole = digits_at(word);
    const Bytes fraction = bytes_slice(word, whole + 1, word.length);
    if (whole > 11 || fraction.length < 3 || word.data[whole] != '.' ||
        digits_at(fraction) != fraction.length || !integer_parse(bytes_slice(word, 0, whole), ms)) {
        return false;
    }
    for (size_t i = 0; i < 3; i++) {
        *ms = *ms * 10 + (fraction.data[i] - '0');
    }
    return *ms > 0;
}

/* Over a bare socket, each line starts with a "+". */
static bool read_logged(Bytes line, Logged *logged) {
    line = bytes_slice(line, line_starts_with(line, "+") ? 1 : 0, line.length);
    const Bytes time = line_take_word(&line);
    const Bytes db = line_take_word(&line);
    const size_t end = line_find(line, "] \"");
    logged->client = line_starts_with(line, "unix:") ? bytes_of("unix") : bytes_slice(line, 0, end);
    logged->command = bytes_slice(line, end + 2, line.length);
    return read_time(time, &logged->at_ms) && line_starts_with(db, "[") &&
           integer_parse(bytes_slice(db, 1, db.length), &logged->db) && end < line.length &&
           end > 0;
}

bool looks_like_monitor_log(Bytes text) {
    bool has_begun = false;
    size_t above = 0; /* each is at most a greeting, or the command that started the log */
    for (Bytes line; (has_begun || above++ < LINES_ABOVE_MAX) && lines_next(&text, &line);) {
        Logged logged;
        line = line_trim(line);
        if (line.length > strlen("monitor") && has_certain_prompt(line) &&
            !line_ends_with(line, ">") &&
            (has_begun || !bytes_is(bytes_slice(line, line.length - strlen("monitor"), line.length),
                                    "monitor"))) {
            return false;
        }
        has_begun = has_begun || read_logged(line, &logged);
    }
    return has_begun;
}

static Caller *caller_of(MonitorLog *log, Bytes name) {
    Context *const ctx = &log->quiet;
    const TablePlace place = table_prepare(ctx, &log->callers, name);
    const TableEntry *const entry =
        place.entry != NULL
            ? place.entry
            : table_put(ctx, &log->callers, place, sds_new(&ctx->memory, name),
                        (TableValue){.foreign = pool_alloc_zeroed(&ctx->memory, sizeof(Caller))});
    return entry->value.foreign;
}

/* Adds the line that has been put together in the scratch buffer. */
static bool add_written(MonitorLog *log) {
    const Bytes line = script_keep(log->script, buffer_bytes(&log->scratch));
    log->scratch.length = 0;
    return script_add_line(log->script, line, line, log->line, IN_A_SCRIPT);
}

static void add_wait(MonitorLog *log, int64_t until_ms) {
    const int64_t longest_ms = WAIT_MAX_HOURS * INT64_C(3600000);
    const int64_t gap_ms =
        until_ms - log->now_ms < longest_ms ? until_ms - log->now_ms : longest_ms;
    if (gap_ms >= NOTICED_GAP_MS) {
        buffer_format(&log->scratch, "@wait %" PRId64 ".%03ds", gap_ms / 1000,
                      (int)(gap_ms % 1000));
        add_written(log);
    } else if (gap_ms > 0) {
        script_add(log->script, (Input){.kind = INPUT_WAIT,
                                        .is_served = true,
                                        .line = log->line,
                                        .text = bytes_of("@wait"),
                                        .wait_ms = gap_ms});
    }
    log->now_ms += gap_ms > 0 ? until_ms - log->now_ms : 0;
}

/* MONITOR quotes every word and escapes every byte of Chinese. It reads better as it was typed. */
static void write_word(Buffer *out, Bytes word) {
    bool is_plain = word.length > 0 && (out->length > 0 || isalpha((unsigned char)word.data[0]));
    for (size_t i = 0; i < word.length && is_plain; i++) {
        is_plain = word.data[i] > '\'' && word.data[i] <= '~' && word.data[i] != '\\';
    }
    buffer_append(out, bytes_of(out->length > 0 ? " " : ""));
    buffer_append(out, is_plain ? word : bytes_of("\""));
    while (!is_plain && word.length > 0) {
        buffer_append(out, bytes_of(word.data[0] == '"' || word.data[0] == '\\' ? "\\" : ""));
        buffer_append(out, bytes_of(escape_next(&word).text));
    }
    buffer_append(out, bytes_of(is_plain ? "" : "\""));
}

static bool add_command(MonitorLog *log, Bytes command) {
    Words *const words = &log->script->words;
    if (!words_split(words, command, &log->script->problem)) {
        log->script->problem.culprit = script_keep(log->script, log->script->problem.culprit);
        return false;
    }
    for (size_t i = 0; i < words->count; i++) {
        write_word(&log->scratch, words->at[i]);
    }
    return add_written(log);
}

static bool is_named(Bytes command, const char *quoted_name) {
    return bytes_is(line_take_word(&command), quoted_name);
}

/* All the clients of a Unix socket have one name, so each that may block is given another. */
static bool needs_own_client(const Logged *logged, const Caller *caller) {
    Bytes rest = logged->command;
    const Bytes quoted = line_take_word(&rest);
    const Bytes name = bytes_slice(quoted, 1, quoted.length - 1);
    const Command *const command = bytes_is(logged->client, "unix") ? command_find(&name, 1) : NULL;
    return command != NULL && command->family == FAMILY_BLOCKING && !caller->in_transaction;
}

static bool add_client(MonitorLog *log, const Logged *logged, Caller *caller) {
    const bool is_own = needs_own_client(logged, caller);
    /* A SELECT is logged with the database that it has just selected. */
    const bool names_db =
        is_own || (logged->db != caller->db && !is_named(logged->command, "\"select\""));
    const bool is_same = bytes_equal(buffer_bytes(&log->client), logged->client);
    caller->db = is_own ? caller->db : logged->db;
    if (is_same && !names_db) {
        return true;
    }
    buffer_set(&log->client, logged->client);
    if (is_own) {
        buffer_format(&log->client, "+%zu", log->waiters++ % SOCKET_WAITERS + 1);
    }
    buffer_append(&log->scratch, bytes_of("@client"));
    write_word(&log->scratch, buffer_bytes(&log->client));
    if (names_db) {
        buffer_format(&log->scratch, " db=%" PRId64, logged->db);
    }
    return add_written(log);
}

static bool add_logged(MonitorLog *log, const Logged *logged) {
    Script *const script = log->script;
    Caller *const caller = caller_of(log, logged->client);
    if (log->now_ms == 0) {
        log->now_ms = script->wall_start_ms = logged->at_ms;
    }
    add_wait(log, logged->at_ms);
    if (!add_client(log, logged, caller)) {
        return false;
    }
    if (!add_command(log, logged->command)) {
        return false;
    }
    const bool ends =
        is_named(logged->command, "\"exec\"") || is_named(logged->command, "\"discard\"");
    caller->in_transaction =
        (caller->in_transaction || is_named(logged->command, "\"multi\"")) && !ends;
    /* A log does not show who hung up. That matters only if there are too many to keep. */
    if (caller->last_line == log->line && table_count(&log->callers) > CLIENTS_MAX / 2 &&
        !script->inputs[script->count - 1].may_block) {
        buffer_append(&log->scratch, bytes_of("@disconnect"));
        return add_written(log);
    }
    return true;
}

static void note_last_lines(MonitorLog *log, Bytes text) {
    size_t number = 1;
    for (Bytes line; lines_next(&text, &line); number++) {
        Logged logged;
        if (read_logged(line_trim(line), &logged)) {
            caller_of(log, logged.client)->last_line = number;
        }
    }
}

/* What stands around a log when it is copied from a terminal. */
static bool is_surroundings(Bytes line) {
    return line.length == 0 || line.data[0] == '#' || line_starts_with(line, "^C") ||
           line_starts_with(line, "Error: ") || line_starts_with(line, "(") ||
           has_foreign_prompt(line) || has_certain_prompt(line);
}

bool monitor_add_to(Script *script, Bytes text) {
    MonitorLog log = {.script = script,
                      .line = 1,
                      .quiet = context_new(&script->arena, profile_default(), 0),
                      .scratch = {.pool = &script->memory},
                      .client = {.pool = &script->memory}};
    script->format = script->format == FORMAT_FOLDED ? FORMAT_SCRIPT : script->format;
    note_last_lines(&log, text);
    for (Bytes line; lines_next(&text, &line); log.line++) {
        Logged logged;
        line = line_trim(line);
        script->problem.line = log.line;
        if (read_logged(line, &logged)) {
            if (!add_logged(&log, &logged)) {
                return false;
            }
        } else if (log.now_ms != 0 && !is_surroundings(line)) {
            return problem_set(&script->problem, PROBLEM_MONITOR_LINE, script_keep(script, line));
        }
    }
    return true;
}
