/* JSON has no infinity, so scores are strings. */
#include "cli/event_json.h"

#include "events/fields.h"
#include "host/host_memory.h"
#include "strings/escape.h"
#include "text/json_text.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

static json_t *json_of_field(const Field *field) {
    Digits digits;
    if (field->type == FIELD_INT) {
        return json_integer(field->integer);
    }
    return field->type == FIELD_FLAG ? json_boolean(field->flag)
                                     : json_of_bytes(field_text(field, &digits));
}

/* jansson escapes ASCII's control characters, but a terminal obeys some beyond ASCII too. */
static bool has_wide_controls(Bytes line) {
    while (line.length > 0) {
        const bool is_ascii = (unsigned char)line.data[0] < 128;
        if (escape_next(&line).text[0] == '\\' && !is_ascii) {
            return true;
        }
    }
    return false;
}

void event_print_json(FILE *out, const Moment *moment, const char *sentence) {
    json_t *const object = must(json_pack("{sIsIss}", "step", (json_int_t)moment->step, "us",
                                          (json_int_t)clock_us(&moment->world->engine.ctx.clock),
                                          "kind", event_name(moment->event->kind)));
    const Fields fields = event_fields(moment->event);
    for (size_t i = 0; i < fields.count; i++) {
        json_object_set_new(object, fields.at[i].name, json_of_field(&fields.at[i]));
    }
    if (sentence != NULL) {
        json_object_set_new(object, "sentence", json_of_bytes(bytes_of(sentence)));
    }
    char *line = must(json_dumps(object, JSON_COMPACT));
    if (has_wide_controls(bytes_of(line))) {
        free(line);
        line = must(json_dumps(object, JSON_COMPACT | JSON_ENSURE_ASCII));
    }
    (void)fprintf(out, "%s\n", line);
    free(line);
    json_decref(object);
}
