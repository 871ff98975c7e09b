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

const char *message(Language language, Message id) {
    return MESSAGES[id][language];
}

static Text field_as_text(const Field *field) {
    Digits digits;
    /* A count reads better with commas, but a set's member must look as it was typed. */
    return field->type == FIELD_INT && strcmp(field->name, "value") != 0
               ? text_number(field->integer)
               : text_name(field_text(field, &digits),
                           field->type == FIELD_TEXT ? NAME_WIDTH : (int)sizeof digits);
}

typedef struct {
    const Fields *fields;
    const Text *arguments;
    size_t count;
} Values;

/* The first of `stops` that is outside any inner braces; or the length. */
static size_t find_outside_braces(Bytes text, const char *stops) {
    size_t at = 0;
    for (int depth = 0; at < text.length && (depth > 0 || strchr(stops, text.data[at]) == NULL);
         at++) {
        depth += (text.data[at] == '{') - (text.data[at] == '}');
    }
    return at;
}

static void fill(Text *out, Bytes pattern, const Values *values);

static Bytes either(Bytes choices, bool first) {
    const size_t bar = find_outside_braces(choices, "|");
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

static bool fill_one(Text *out, Bytes inside, const Values *values) {
    const size_t end = find_outside_braces(inside, "|:?");
    const Bytes name = bytes_slice(inside, 0, end);
    const Bytes rest = bytes_slice(inside, end + 1, inside.length);
    const int sign = end < inside.length ? inside.data[end] : '}';
    const Field *const field = values->fields == NULL ? NULL : fields_find(values->fields, name);
    int64_t position = 0;
    if (field == NULL &&
        !(integer_parse(name, &position) && position >= 1 && (size_t)position <= values->count)) {
        return false;
    }
    const Text value = field != NULL ? field_as_text(field) : values->arguments[position - 1];
    if (sign == '?' && field != NULL) {
        fill(out, either(rest, is_set(field)), values);
    } else if (sign == ':' && field != NULL) {
        text_append(out, in_form(rest, field->integer).s);
    } else {
        text_append(out, value.s);
    }
    if (sign == '|') {
        text_append(out, " ");
        fill(out, either(rest, strcmp(value.s, "1") == 0), values);
    }
    return true;
}

static void fill(Text *out, Bytes pattern, const Values *values) {
    while (pattern.length > 0) {
        const Bytes after = bytes_slice(pattern, 1, pattern.length);
        size_t used = find_outside_braces(after, "}") + 2;
        if (pattern.data[0] != '{' || !fill_one(out, bytes_slice(after, 0, used - 2), values)) {
            used = find_outside_braces(after, "{") + 1;
            text_append(out, text_format("%.*s", (int)used, pattern.data).s);
        }
        pattern = bytes_slice(pattern, used, pattern.length);
    }
}

Text message_fill(Language language, Message id, const Fields *fields, const Text *arguments,
                  size_t count) {
    Text out = {""};
    fill(&out, bytes_of(message(language, id)), &(const Values){fields, arguments, count});
    return out;
}
