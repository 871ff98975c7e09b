/* A prompt is a name, perhaps a state, and a ">". */
#include "script/prompts.h"

#include "script/comments.h"
#include "script/guess.h"
#include "strings/lines.h"

#include <ctype.h>

typedef enum {
    PROMPT_NONE,
    PROMPT_FOREIGN,
    PROMPT_UNPROVEN,
    PROMPT_CERTAIN
} PromptKind;

typedef struct {
    PromptKind kind;
    Bytes name, typed;
} Prompt;

static Bytes without_last_digits(Bytes text) {
    size_t kept = 0;
    for (size_t i = 0; i < text.length; i++) {
        kept = text.data[i] >= '0' && text.data[i] <= '9' ? kept : i + 1;
    }
    return bytes_slice(text, 0, kept);
}

/* Takes off what redis-cli adds to the server's name: the database as "[1]", then any state. */
static Bytes without_state(Bytes name) {
    name.length -= line_ends_with(name, "(subscribed mode)") ? strlen("(subscribed mode)") : 0;
    name.length -= line_ends_with(name, "(TX)") ? strlen("(TX)") : 0;
    if (!line_ends_with(name, "]")) {
        return name;
    }
    const Bytes rest = without_last_digits(bytes_slice(name, 0, name.length - 1));
    return line_ends_with(rest, "[") ? bytes_slice(rest, 0, rest.length - 1) : name;
}

static bool is_host_and_port(Bytes name) {
    const Bytes host = without_last_digits(name);
    return host.length > 1 && host.length < name.length && line_ends_with(host, ":");
}

static bool is_plain_name(Bytes name) {
    for (size_t i = 0; i < name.length; i++) {
        if (!isalnum((unsigned char)name.data[i]) && strchr("._-", name.data[i]) == NULL) {
            return false;
        }
    }
    return name.length == 0 || (isalpha((unsigned char)name.data[0]) && !line_ends_with(name, "-"));
}

static PromptKind kind_of(Bytes name, bool has_lead) {
    static const char *const OURS[] = {"redis", "redis-cli", "valkey", "valkey-cli"};
    static const char *const OTHERS[] = {"mysql", "mariadb", "sqlite", "sql",  "cqlsh", "hive",
                                         "mongo", "scala",   "irb",    "node", "ftp",   "telnet"};
    const bool is_socket = has_lead && (line_has(name, "/") || line_ends_with(name, ".sock"));
    if (bytes_is_any(name, OURS, COUNT_OF(OURS)) || is_host_and_port(name) || is_socket) {
        return PROMPT_CERTAIN;
    }
    if (bytes_is_any(name, OTHERS, COUNT_OF(OTHERS)) || line_has(name, ":\\")) {
        return PROMPT_FOREIGN;
    }
    return !has_lead && is_plain_name(name) ? PROMPT_UNPROVEN : PROMPT_NONE;
}

/* A web page often has a no-break space after the prompt, and there it cannot be data. */
static Bytes after_prompt(Bytes line, size_t end) {
    Bytes typed = line_trim(bytes_slice(line, end, line.length));
    while (line_starts_with(typed, "\u00a0")) {
        typed = line_trim(bytes_slice(typed, strlen("\u00a0"), typed.length));
    }
    return typed;
}

/* The older redis-cli led with its own name: "redis host:port" or "redis /path/to/socket". */
static Prompt prompt_of(Bytes line) {
    Bytes rest = line;
    const Bytes first = line_take_word(&rest);
    const bool has_lead = bytes_is(first, "redis") || bytes_is(first, "valkey");
    Bytes word = has_lead ? line_take_word(&rest) : first;
    if (line_ends_with(word, "(subscribed") && line_starts_with(rest, "mode)>")) {
        word.length = (size_t)(rest.data - word.data) + strlen("mode)>");
    }
    const char *const bracket = memchr(word.data, '>', word.length);
    if (bracket == NULL) {
        return (Prompt){.kind = PROMPT_NONE};
    }
    const Bytes name = without_state((Bytes){word.data, (size_t)(bracket - word.data)});
    return (Prompt){line_has(name, "\"") ? PROMPT_NONE : kind_of(name, has_lead), name,
                    after_prompt(line, (size_t)(bracket - line.data) + 1)};
}

static bool is_proven(const Prompts *prompts, Bytes name) {
    for (size_t i = 0; i < prompts->count; i++) {
        if (bytes_equal(prompts->proven[i], name)) {
            return true;
        }
    }
    return false;
}

Prompts prompts_of(Bytes text, Words *words) {
    Prompts prompts = {.count = 0};
    const bool may_have_one = line_has(text, ">");
    for (Bytes line; may_have_one && lines_next(&text, &line);) {
        const Prompt prompt = prompt_of(line_trim(line));
        if (prompt.kind == PROMPT_UNPROVEN && prompts.count < COUNT_OF(prompts.proven) &&
            !is_proven(&prompts, prompt.name) &&
            guess_command(without_comment(prompt.typed), words) >= GUESS_LIKELY_COMMAND) {
            prompts.proven[prompts.count++] = prompt.name;
        }
        prompts.any = prompts.any || prompt.kind == PROMPT_CERTAIN || prompts.count > 0;
    }
    return prompts;
}

bool prompts_strip(const Prompts *prompts, Bytes *line) {
    const Prompt prompt = prompt_of(*line);
    const bool is_ours = prompt.kind == PROMPT_CERTAIN ||
                         (prompt.kind == PROMPT_UNPROVEN && is_proven(prompts, prompt.name));
    *line = is_ours ? prompt.typed : *line;
    return is_ours;
}

bool has_certain_prompt(Bytes line) {
    return prompt_of(line).kind == PROMPT_CERTAIN;
}

/* "$", "me@laptop:~$", "[root@host ~]#", "bash-5.1#", "me@mac ~ %", "PS C:\>" and Python's ">>>".
 */
bool has_foreign_prompt(Bytes line) {
    static const char *const SIGNS[] = {"$", "%", "➜", "❯", ">>>", "PS"};
    Bytes rest = line;
    const Bytes first = line_take_word(&rest);
    const bool names_a_host = line_has(first, "@") && first.data[0] != '@' && first.data[0] != '"';
    return prompt_of(line).kind == PROMPT_FOREIGN || bytes_is_any(first, SIGNS, COUNT_OF(SIGNS)) ||
           ((line_starts_with(first, "bash-") || line_starts_with(first, "~") || names_a_host) &&
            (line_has(line, "$") || line_has(line, "#") || line_has(line, " %")));
}
