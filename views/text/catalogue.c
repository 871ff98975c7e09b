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

/* Takes the part before the next '|' off the front of *rest. */
static Bytes take_part(Bytes *rest) {
    const char *const bar = memchr(rest->data, '|', rest->length);
    const size_t end = bar == NULL ? rest->length : (size_t)(bar - rest->data);
    const Bytes part = bytes_slice(*rest, 0, end);
    *rest = bytes_slice(*rest, end + 1, rest->length);
    return part;
}

static bool fill_one(Text *out, Bytes inside, const Fields *fields, const Text *arguments,
                     size_t count) {
    const Bytes name = take_part(&inside);
    const Field *const field = fields == NULL ? NULL : fields_find(fields, name);
    int64_t position = 0;
    if (field == NULL &&
        !(integer_parse(name, &position) && position >= 1 && (size_t)position <= count)) {
        return false;
    }
    const Text value = field != NULL ? field_as_text(field) : arguments[position - 1];
    text_append(out, value.s);
    if (inside.length > 0) {
        const Bytes singular = take_part(&inside);
        const Bytes noun = strcmp(value.s, "1") == 0 ? singular : inside;
        text_append(out, text_format(" %.*s", (int)noun.length, noun.data).s);
    }
    return true;
}

Text message_fill(Language language, Message id, const Fields *fields, const Text *arguments,
                  size_t count) {
    Text out = {""};
    const char *at = message(language, id);
    while (*at != '\0') {
        const char *const close = *at == '{' ? strchr(at, '}') : NULL;
        if (close != NULL &&
            fill_one(&out, (Bytes){at + 1, (size_t)(close - at - 1)}, fields, arguments, count)) {
            at = close + 1;
        } else {
            const size_t plain = 1 + strcspn(at + 1, "{");
            text_append(&out, text_format("%.*s", (int)plain, at).s);
            at += plain;
        }
    }
    return out;
}
