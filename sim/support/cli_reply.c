/* Reads the engine's own RESP, which is always whole and well formed. */
#include "support/cli_reply.h"

#include "base/numbers.h"
#include "support/escape.h"
#include "support/host_memory.h"
#include "support/lines.h"

#include <string.h>

typedef struct {
    FILE *out;
    Bytes rest;
    CliStyle style;
    const char *stop; /* nothing from here on is printed */
} Printer;

static void print_quoted(const Printer *p, Bytes text) {
    static const char SPECIAL[] = "\\\"\n\r\t\a\b";
    static const char LETTERS[] = "\\\"nrtab";
    fputc('"', p->out);
    while (text.length > 0 && text.data < p->stop) {
        const unsigned char byte = (unsigned char)text.data[0];
        if (byte > 127 && p->style == CLI_READABLE) {
            fputs(escape_next(&text).text, p->out);
            continue;
        }
        const char *const special = byte == 0 ? NULL : strchr(SPECIAL, byte);
        if (special != NULL) {
            fprintf(p->out, "\\%c", LETTERS[special - SPECIAL]);
        } else if (byte < ' ' || byte > '~') {
            fprintf(p->out, "\\x%02x", byte);
        } else {
            fputc(byte, p->out);
        }
        text = bytes_slice(text, 1, text.length);
    }
    fputs("\"\n", p->out);
}

static void print_reply(Printer *p, int indent) {
    Bytes line;
    lines_next(&p->rest, &line);
    const Bytes body = bytes_slice(line, 1, line.length);
    const char type = line.data[0];
    int64_t size = 0;
    if (type != '$' && type != '*') {
        fputs(type == '-' ? "(error) " : type == ':' ? "(integer) " : "", p->out);
        escape_print(p->out, body); /* an error may quote what the client sent */
        fputc('\n', p->out);
    } else if (!integer_parse(body, &size) || size < 0) {
        fputs("(nil)\n", p->out);
    } else if (type == '$') {
        print_quoted(p, bytes_slice(p->rest, 0, (size_t)size));
        p->rest = bytes_slice(p->rest, (size_t)size + 2, p->rest.length);
    } else if (size == 0) {
        fputs("(empty array)\n", p->out);
    } else {
        const int width = (int)body.length; /* numbers are right-aligned to the widest */
        for (int64_t i = 1; i <= size && p->rest.data < p->stop; i++) {
            fprintf(p->out, "%*s%*lld) ", i == 1 ? 0 : indent, "", width, (long long)i);
            print_reply(p, indent + width + 2);
        }
    }
}

void cli_reply_print(FILE *out, Bytes resp, CliStyle style) {
    print_reply(&(Printer){out, resp, style, resp.data + resp.length}, 0);
}

char *cli_reply_text(Bytes resp, CliStyle style, size_t limit) {
    char *text = NULL;
    size_t length = 0;
    FILE *const out = must(open_memstream(&text, &length));
    print_reply(
        &(Printer){out, resp, style, resp.data + (resp.length < limit ? resp.length : limit)}, 0);
    fclose(out);
    return must(text);
}

bool resp_is_error(Bytes resp) {
    return line_starts_with(resp, "-");
}
