/* A run may have millions of events, so each line is written as it goes, with no tree of values.
 * jansson still writes the rare string that is awkward. JSON has no infinity, so scores are
 * strings. */
#include "cli/event_json.h"

#include "events/fields.h"
#include "host/host_memory.h"
#include "strings/escape.h"
#include "text/json_text.h"

#include <stdlib.h>
#include <string.h>
#include <unistr.h>

typedef struct {
    FILE *out;
    bool is_ascii_only;
    size_t length;
    char pending[1024];
} Line;

static void flush(Line *line) {
    (void)fwrite(line->pending, 1, line->length, line->out);
    line->length = 0;
}

static inline void add(Line *line, Bytes more) {
    if (more.length > sizeof line->pending - line->length) {
        flush(line);
        (void)fwrite(more.data, 1, more.length, line->out);
    } else {
        memcpy(line->pending + line->length, more.data, more.length);
        line->length += more.length;
    }
}

static bool is_line_end(char c) {
    return c == '\r' || c == '\n';
}

/* Whether all of it prints, but for the line ends that every reply has. */
static bool is_ordinary(Bytes text) {
    for (escape_take_passing(&text); text.length > 0 && is_line_end(text.data[0]);) {
        text = bytes_slice(text, 1, text.length);
        escape_take_passing(&text);
    }
    return text.length == 0;
}

static void add_ordinary(Line *line, Bytes text) {
    size_t start = 0;
    add(line, bytes_of("\""));
    for (size_t i = 0; i < text.length; i++) {
        const char c = text.data[i];
        if (c == '"' || c == '\\' || is_line_end(c)) {
            add(line, bytes_slice(text, start, i));
            add(line, (Bytes){(const char[]){'\\', (char)(c == '\r'   ? 'r'
                                                          : c == '\n' ? 'n'
                                                                      : c)},
                              2});
            start = i + 1;
        }
    }
    add(line, bytes_slice(text, start, text.length));
    add(line, bytes_of("\""));
}

static void add_awkward(Line *line, Bytes text) {
    json_t *const string = must(json_of_bytes(text));
    char *const written =
        must(json_dumps(string, JSON_ENCODE_ANY | (line->is_ascii_only ? JSON_ENSURE_ASCII : 0)));
    add(line, bytes_of(written));
    free(written);
    json_decref(string);
}

/* jansson escapes ASCII's control characters, but a terminal obeys some beyond ASCII too. What is
 * not UTF-8 has had them all escaped by json_of_bytes. */
static bool has_wide_controls(Bytes text) {
    if (u8_check((const uint8_t *)text.data, text.length) != NULL) {
        return false;
    }
    for (escape_take_passing(&text); text.length > 0 && (unsigned char)text.data[0] < 128;) {
        text = bytes_slice(text, 1, text.length);
        escape_take_passing(&text);
    }
    return text.length > 0;
}

static inline void add_name(Line *line, const char *name) {
    add(line, bytes_of(",\""));
    add(line, bytes_of(name));
    add(line, bytes_of("\":"));
}

static void add_field(Line *line, const Field *field, bool is_awkward) {
    Digits digits;
    const Bytes text = field_text(field, &digits);
    add_name(line, field->name);
    if (field->type == FIELD_INT || field->type == FIELD_FLAG) {
        add(line, text);
    } else {
        (is_awkward ? add_awkward : add_ordinary)(line, text);
    }
}

/* Whether it is an awkward string. One with wide controls keeps the whole line to ASCII. */
static bool look_over(Line *line, const Field *field) {
    const bool is_awkward = field->type == FIELD_TEXT && !is_ordinary(field->text);
    line->is_ascii_only = line->is_ascii_only || (is_awkward && has_wide_controls(field->text));
    return is_awkward;
}

void event_print_json(FILE *out, const Moment *moment, const char *sentence) {
    const Fields fields = event_fields(moment->event);
    const Field told = {"sentence", FIELD_TEXT, .text = bytes_of(sentence == NULL ? "" : sentence)};
    Line line; /* an initialiser would clear all of its buffer */
    line.out = out;
    line.is_ascii_only = false;
    line.length = 0;
    bool is_awkward = look_over(&line, &told);
    for (size_t i = 0; i < fields.count; i++) {
        is_awkward = look_over(&line, &fields.at[i]) || is_awkward;
    }

    Digits digits;
    add(&line, bytes_of("{\"step\":"));
    add(&line, integer_text(moment->step, &digits));
    add_name(&line, "us");
    add(&line, integer_text(clock_us(&moment->world->engine.ctx.clock), &digits));
    add_name(&line, "kind");
    add_ordinary(&line, bytes_of(event_name(moment->event->kind)));
    for (size_t i = 0; i < fields.count; i++) {
        add_field(&line, &fields.at[i], is_awkward);
    }
    if (sentence != NULL) {
        add_field(&line, &told, is_awkward);
    }
    add(&line, bytes_of("}\n"));
    flush(&line);
}
