/* Reads the engine's own RESP, which is always whole and well formed. */
#include "strings/cli_reply.h"

#include "base/numbers.h"
#include "base/quote.h"
#include "host/host_memory.h"
#include "strings/escape.h"
#include "strings/lines.h"

#include <stdlib.h>
#include <string.h>

enum {
    PENDING_MAX = 256
};

/* Most replies are a few bytes, and a run may have millions: so they gather here, not in a stream.
 */
typedef struct {
    Bytes rest;
    CliStyle style;
    const char *stop; /* nothing from here on is printed */
    FILE *out;        /* or NULL, to gather it all in `text` */
    char *text;
    size_t length, capacity;
    char *pending;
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
    if (p->pending_length == PENDING_MAX) {
        flush(p);
    }
    p->pending[p->pending_length++] = c;
}

static inline void put_run(Printer *p, Bytes run) {
    if (run.length <= PENDING_MAX - p->pending_length) {
        memcpy(p->pending + p->pending_length, run.data, run.length);
        p->pending_length += run.length;
        return;
    }
    for (size_t i = 0; i < run.length; i++) {
        put_char(p, run.data[i]);
    }
}

static inline void put_text(Printer *p, const char *text) {
    put_run(p, bytes_of(text));
}

/* Takes what needs no escape in any style off the front. */
static void put_plain(Printer *p, Bytes *text) {
    size_t length = 0;
    while (length < text->length && ascii_is_printable(text->data[length]) &&
           text->data[length] != '"' && text->data[length] != '\\') {
        length++;
    }
    put_run(p, (Bytes){text->data, length});
    *text = (Bytes){text->data + length, text->length - length};
}

/* A status or an error, which may quote what the client sent. */
static void put_line(Printer *p, const char *lead, Bytes text) {
    put_text(p, lead);
    for (put_plain(p, &text); text.length > 0; put_plain(p, &text)) {
        put_text(p, escape_next(&text).text);
    }
    put_char(p, '\n');
}

static void put_quoted(Printer *p, Bytes text) {
    put_char(p, '"');
    if (text.data + text.length <= p->stop) {
        put_plain(p, &text);
    }
    while (text.length > 0 && text.data < p->stop) {
        if ((unsigned char)text.data[0] > 127 && p->style == CLI_READABLE) {
            put_text(p, escape_next(&text).text);
        } else {
            put_text(p, quote_byte(text.data[0]).text);
            text = bytes_slice(text, 1, text.length);
        }
    }
    put_text(p, "\"\n");
}

static void put_report(Printer *p, Bytes text) {
    for (Bytes line; text.data < p->stop && lines_next(&text, &line);) {
        put_line(p, "", line);
    }
}

static void put_spaces(Printer *p, size_t count) {
    for (; count > 0; count--) {
        put_char(p, ' ');
    }
}

static bool takes_several_lines(Bytes resp) {
    const RespPiece piece = resp_take_piece(&resp);
    if (!resp_is_aggregate(piece.type) || piece.count != 1) {
        return resp_is_aggregate(piece.type) && piece.count > 1;
    }
    if (piece.type == '%') {
        resp_take_piece(&resp); /* its one key */
    }
    return takes_several_lines(resp);
}

/* What goes before a value of this type, or stands for an array of it that is empty. */
static const char *label_of(char type) {
    switch (type) {
    case '-':
        return "(error) ";
    case ':':
        return "(integer) ";
    case ',':
        return "(double) ";
    case '*':
        return "(empty array)";
    case '%':
        return "(empty hash)";
    case '~':
        return "(empty set)";
    default:
        return "";
    }
}

static void put_reply(Printer *p, size_t indent);

/* Numbers are right-aligned to the widest. A map's key and value share a line. */
static void put_items(Printer *p, RespPiece header, size_t indent) {
    const size_t width = header.text.length;
    const bool is_map = header.type == '%';
    for (int64_t i = 1; i <= header.count && p->rest.data < p->stop; i++) {
        Digits digits;
        const Bytes number = integer_text(i, &digits);
        put_spaces(p, (i == 1 ? 0 : indent) + width - number.length);
        put_text(p, number.data);
        put_text(p, is_map ? "# " : header.type == '~' ? "~ " : ") ");
        put_reply(p, indent + width + 2);
        if (is_map) {
            p->pending_length--; /* its newline, which put_char has not yet passed on */
            put_text(p, " => ");
            if (takes_several_lines(p->rest)) {
                put_char(p, '\n');
                put_spaces(p, indent + width + 2);
            }
            put_reply(p, indent + width + 2);
        }
    }
}

static void put_reply(Printer *p, size_t indent) {
    const RespPiece piece = resp_take_piece(&p->rest);
    if (piece.type == ':') { /* the commonest, which never needs an escape */
        put_text(p, label_of(':'));
        put_run(p, piece.text);
        put_char(p, '\n');
    } else if (resp_is_nil(piece.whole)) {
        put_text(p, "(nil)\n");
    } else if (piece.type == '=') {
        put_report(p, resp_text_of(piece));
    } else if (piece.has_string) {
        put_quoted(p, piece.text);
    } else if (!resp_is_aggregate(piece.type)) {
        put_line(p, label_of(piece.type), piece.text);
    } else if (piece.count == 0) {
        put_line(p, label_of(piece.type), bytes_of(""));
    } else {
        put_items(p, piece, indent);
    }
}

static char *print(FILE *out, Bytes resp, CliStyle style, size_t limit) {
    char pending[PENDING_MAX];
    Printer p = {.rest = resp,
                 .style = style,
                 .stop = resp.data + (resp.length < limit ? resp.length : limit),
                 .out = out,
                 .pending = pending};
    while (p.rest.length > 0 && p.rest.data < p.stop) { /* SUBSCRIBE answers once for each name */
        put_reply(&p, 0);
    }
    flush(&p);
    return p.text;
}

void cli_reply_print(FILE *out, Bytes resp, CliStyle style) {
    free(print(out, resp, style, SIZE_MAX));
}

char *cli_reply_text(Bytes resp, CliStyle style, size_t limit) {
    return print(NULL, resp, style, limit);
}
