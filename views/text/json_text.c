/* jansson refuses a string that is not UTF-8. */
#include "text/json_text.h"

#include "host/host_memory.h"
#include "strings/escape.h"

#include <stdlib.h>

json_t *json_of_bytes(Bytes bytes) {
    json_t *string = json_stringn(bytes.length == 0 ? "" : bytes.data, bytes.length);
    if (string == NULL) {
        char *escaped = NULL;
        size_t length = 0;
        FILE *const out = must(open_memstream(&escaped, &length));
        escape_print(out, bytes);
        (void)fclose(out);
        string = json_stringn(escaped, length);
        free(escaped);
    }
    return string;
}

void json_set_text(json_t *object, const char *name, const char *text) {
    json_object_set_new(object, name, json_of_bytes(bytes_of(text)));
}

Bytes json_text_of(const json_t *object, const char *name) {
    const json_t *const string = json_object_get(object, name);
    return json_is_string(string) ? (Bytes){json_string_value(string), json_string_length(string)}
                                  : bytes_of("");
}
