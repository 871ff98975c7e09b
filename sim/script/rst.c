/* Directives, their options, and the marks around words. */
#include "script/rst.h"

#include "base/buffer.h"
#include "strings/lines.h"

/* ".. warning:: Text" is worth reading. ".. code-block:: redis" and ".. _label:" are not. */
static Bytes without_directive(Bytes line) {
    static const char *const SPOKEN[] = {
        "note::",   "warning::",   "tip::",       "hint::",   "caution::",
        "danger::", "important::", "attention::", "seealso::"};
    Bytes rest = line;
    const Bytes first = line_take_word(&rest);
    if (bytes_is(first, "..")) {
        return bytes_is_any(line_take_word(&rest), SPOKEN, COUNT_OF(SPOKEN)) ? rest : bytes_of("");
    }
    const bool is_option = line_starts_with(first, ":") && line_ends_with(first, ":");
    line.length -= line_ends_with(line, "::") ? 1 : 0;
    return is_option ? bytes_of("") : line;
}

/* The length of "**", "``" or the ":ref:" before a backquote; or 0. */
static size_t mark_length(Bytes text) {
    size_t role = 1;
    while (role < text.length && role < 16 && text.data[role] >= 'a' && text.data[role] <= 'z') {
        role++;
    }
    if (text.data[0] == ':' && line_starts_with(bytes_slice(text, role, text.length), ":`")) {
        return role + 1;
    }
    return line_starts_with(text, "**") ? 2 : line_starts_with(text, "`");
}

Bytes rst_plain_text(Script *script, Bytes line) {
    line = without_directive(line);
    if (!line_has(line, "`") && !line_has(line, "**")) {
        return line;
    }
    Buffer plain = {.pool = &script->memory};
    while (line.length > 0) {
        const size_t mark = mark_length(line);
        buffer_append(&plain, bytes_slice(line, 0, mark == 0 ? 1 : 0));
        line = bytes_slice(line, mark == 0 ? 1 : mark, line.length);
    }
    return buffer_bytes(&plain);
}
