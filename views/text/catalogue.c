/* Looking messages up and filling their placeholders. */
#include "text/catalogue.h"

#include <string.h>

enum {
    NAME_WIDTH = 20 /* a key in a sentence; any longer would crowd out the reason */
};

static const char *const MESSAGES[MESSAGE_COUNT][LANGUAGE_COUNT] = {
#define MESSAGE(id, english, chinese) {english, chinese},
#include "text/messages/all.def"
#undef MESSAGE
};

const Text NO_TEXT = {""};

const char *message(Language language, Message id) {
    return MESSAGES[id][language];
}

static void write_field(Pen *out, const Field *field) {
    Digits digits;
    /* A count reads better with commas, but a set's member must look as it was typed. */
    if (field->type == FIELD_INT && strcmp(field->name, "value") != 0) {
        pen_write_number(out, field->integer);
    } else {
        pen_write_name(out, field_text(field, &digits),
                       field->type == FIELD_TEXT ? NAME_WIDTH : (int)sizeof digits);
    }
}

typedef struct {
    const Fields *fields;
    const char *const *arguments;
    size_t count;
} Values;

/* The first `stop` that is outside any inner braces; or the length. */
static size_t find_outside_braces(Bytes text, char stop) {
    size_t at = 0;
    for (int depth = 0; at < text.length && (depth > 0 || text.data[at] != stop); at++) {
        depth += (text.data[at] == '{') - (text.data[at] == '}');
    }
    return at;
}

static void fill(Pen *out, Bytes pattern, const Values *values);

static Bytes either(Bytes choices, bool first) {
    const size_t bar = find_outside_braces(choices, '|');
    return first ? bytes_slice(choices, 0, bar) : bytes_slice(choices, bar + 1, choices.length);
}

static bool is_set(const Field *field) {
    if (field->type == FIELD_INT) {
        return field->integer > 0;
    }
    return field->type == FIELD_FLAG ? field->flag : field->text.length > 0;
}

static Text in_form(Bytes form, int64_t number) {
    if (bytes_is(form, "size")) {
        return text_size((uint64_t)number);
    }
    if (bytes_is(form, "date")) {
        return text_date(number);
    }
    return bytes_is(form, "at") ? text_instant(number) : text_span(number);
}

static Bytes placeholder_name(Bytes inside) {
    size_t end = 0;
    while (end < inside.length && inside.data[end] != '|' && inside.data[end] != ':' &&
           inside.data[end] != '?') {
        end++;
    }
    return bytes_slice(inside, 0, end);
}

/* NULL unless the name is the number of one. */
static const char *argument_named(Bytes name, const Values *values) {
    const size_t index = name.length == 1 ? (size_t)(name.data[0] - '1') : SIZE_MAX;
    return index < values->count ? values->arguments[index] : NULL;
}

static bool fill_one(Pen *out, Bytes inside, const Values *values) {
    const Bytes name = placeholder_name(inside);
    const Bytes rest = bytes_slice(inside, name.length + 1, inside.length);
    const int sign = name.length < inside.length ? inside.data[name.length] : '}';
    const char *const argument = argument_named(name, values);
    const Field *const field =
        argument != NULL || values->fields == NULL ? NULL : fields_find(values->fields, name);
    const size_t start = out->length;
    if (argument != NULL) {
        pen_write(out, bytes_of(argument));
    } else if (field == NULL) {
        return false;
    } else if (sign == '?') {
        fill(out, either(rest, is_set(field)), values);
    } else if (sign == ':') {
        pen_write(out, bytes_of(in_form(rest, field->integer).s));
    } else {
        write_field(out, field);
    }
    if (sign == '|') {
        const bool is_one = out->length == start + 1 && out->text->s[start] == '1';
        pen_write(out, bytes_of(" "));
        fill(out, either(rest, is_one), values);
    }
    return true;
}

static void fill(Pen *out, Bytes pattern, const Values *values) {
    while (pattern.length > 0) {
        const Bytes after = bytes_slice(pattern, 1, pattern.length);
        size_t used = pattern.data[0] == '{' ? find_outside_braces(after, '}') + 2 : 0;
        if (used == 0 || !fill_one(out, bytes_slice(after, 0, used - 2), values)) {
            const char *const brace = memchr(after.data, '{', after.length);
            used = brace == NULL ? pattern.length : (size_t)(brace - pattern.data);
            pen_write(out, bytes_slice(pattern, 0, used));
        }
        pattern = bytes_slice(pattern, used, pattern.length);
    }
}

Text message_fill(Language language, Message id, const Fields *fields, const char *const *arguments,
                  size_t count) {
    Text text;
    Pen out = pen_start(&text);
    fill(&out, bytes_of(message(language, id)), &(const Values){fields, arguments, count});
    return text;
}
