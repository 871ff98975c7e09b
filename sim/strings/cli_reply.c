/* Reads the engine's own RESP, which is always whole and well formed. */
#include "strings/cli_reply.h"

#include "base/numbers.h"
#include "host/host_memory.h"
#include "strings/escape.h"
#include "strings/lines.h"

#include <stdlib.h>
#include <string.h>

/* Most replies are a few bytes, and a run may have millions: so they gather here, not in a stream.
 */
typedef struct {
    Bytes rest;
    CliStyle style;
    const char *stop; /* nothing from here on is printed */
    FILE *out;        /* or NULL, to gather it all in `text` */
    char *text;
    size_t length, capacity;
    char pending[256];
    size_t pending_length;
} Printer;

static void flush(Printer *p) {
    if (p->out != NULL) {
        (void)fwrite(p->pending, 1, p->pending_length, p->out);
    } else {
        if (p->length + p->pending_length >= p->capacity) {
            p->capacity = 2 * p->length + p->pending_length + 1;
            p->text = must(realloc(p->text, p->capacity));
        }
        memcpy(p->text + p->length, p->pending, p->pending_length);
        p->length += p->pending_length;
        p->text[p->length] = '\0';
    }
    p->pending_length = 0;
}

static void put_char(Printer *p, char c) {
    if (p->pending_length == sizeof p->pending) {
        flush(p);
    }
    p->pending[p->pending_length++] = c;
}

static void put_text(Printer *p, const char *text) {
    for (; *text != '\0'; text++) {
        put_char(p, *text);
    }
}

/* A status or an error, which may quote what the client sent. */
static void put_line(Printer *p, const char *lead, Bytes text) {
    put_text(p, lead);
    while (text.length > 0) {
        put_text(p, escape_next(&text).text);
    }
    put_char(p, '\n');
}

static void put_quoted_byte(Printer *p, char c) {
    static const char SPECIAL[] = "\\\"\n\r\t\a\b";
    static const char LETTERS[] = "\\\"nrtab";
    static const char HEX[] = "0123456789abcdef";
    if (ascii_is_printable(c) && c != '\\' && c != '"') {
        put_char(p, c);
        return;
    }
    const char *const special = c == '\0' ? NULL : strchr(SPECIAL, c);
    const unsigned char byte = (unsigned char)c;
    put_text(p, special != NULL ? (const char[]){'\\', LETTERS[special - SPECIAL], '\0'}
                                : (const char[]){'\\', 'x', HEX[byte / 16], HEX[byte % 16], '\0'});
}

static void put_quoted(Printer *p, Bytes text) {
    put_char(p, '"');
    while (text.length > 0 && text.data < p->stop) {
        if ((unsigned char)text.data[0] > 127 && p->style == CLI_READABLE) {
            put_text(p, escape_next(&text).text);
        } else {
            put_quoted_byte(p, text.data[0]);
            text = bytes_slice(text, 1, text.length);
        }
    }
    put_text(p, "\"\n");
}

static void put_reply(Printer *p, size_t indent);

/* Numbers are right-aligned to the widest, which has `width` digits. */
static void put_items(Printer *p, int64_t count, size_t width, size_t indent) {
    for (int64_t i = 1; i <= count && p->rest.data < p->stop; i++) {
        Digits digits;
        const Bytes number = integer_text(i, &digits);
        for (size_t spaces = (i == 1 ? 0 : indent) + width - number.length; spaces > 0; spaces--) {
            put_char(p, ' ');
        }
        put_text(p, number.data);
        put_text(p, ") ");
        put_reply(p, indent + width + 2);
    }
}

static void put_reply(Printer *p, size_t indent) {
    Bytes line;
    lines_next(&p->rest, &line);
    const Bytes body = bytes_slice(line, 1, line.length);
    const char type = line.data[0];
    int64_t size = 0;
    if (type == '+') {
        put_line(p, "", body);
    } else if (type == '-' || type == ':') {
        put_line(p, type == '-' ? "(error) " : "(integer) ", body);
    } else if (!integer_parse(body, &size) || size < 0) {
        put_text(p, "(nil)\n");
    } else if (type == '$') {
        put_quoted(p, bytes_slice(p->rest, 0, (size_t)size));
        p->rest = bytes_slice(p->rest, (size_t)size + 2, p->rest.length);
    } else if (size == 0) {
        put_text(p, "(empty array)\n");
    } else {
        put_items(p, size, body.length, indent);
    }
}

static char *print(FILE *out, Bytes resp, CliStyle style, size_t limit) {
    Printer p = {.rest = resp,
                 .style = style,
                 .stop = resp.data + (resp.length < limit ? resp.length : limit),
                 .out = out};
    put_reply(&p, 0);
    flush(&p);
    return p.text;
}

void cli_reply_print(FILE *out, Bytes resp, CliStyle style) {
    free(print(out, resp, style, SIZE_MAX));
}

char *cli_reply_text(Bytes resp, CliStyle style, size_t limit) {
    return print(NULL, resp, style, limit);
}

bool resp_is_error(Bytes resp) {
    return line_starts_with(resp, "-");
}
