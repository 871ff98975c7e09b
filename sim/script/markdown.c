/* One pass over the lines. Whatever is inside a fence or an HTML comment is left alone. */
#include "script/markdown.h"

#include "base/buffer.h"
#include "script/prompts.h"
#include "strings/lines.h"

#define FENCE "~~~~~~~~"

enum {
    CODE_INDENT = 4,
    LOOK_AHEAD = 64 << 10 /* for a closing tag, so that many that never close cost little each */
};

typedef struct {
    Script *script;
    Bytes source, rest;
    Buffer out;
    bool after_blank, in_list;
} Tidier;

static void put_line(Tidier *t, Bytes line) {
    buffer_append(&t->out, line);
    buffer_append(&t->out, bytes_of("\n"));
}

static Bytes after(Bytes text, size_t offset) {
    return bytes_slice(text, offset, text.length);
}

static Bytes start_of(Bytes text, size_t length) {
    return bytes_slice(text, 0, length < text.length ? length : text.length);
}

static size_t run_length(Bytes text, const char *characters) {
    size_t length = 0;
    while (length < text.length && strchr(characters, text.data[length]) != NULL) {
        length++;
    }
    return length;
}

/* The backticks or tildes of a fence, under any quote marks and list markers; or nothing. */
static Bytes fence_of(Bytes line) {
    line = after(line, run_length(line, " \t>-*+0123456789.)"));
    const size_t length = run_length(line, line_starts_with(line, "~") ? "~" : "`");
    return bytes_slice(line, 0, length >= 3 && !line_has(after(line, length), "`") ? length : 0);
}

bool markdown_has_fence(Bytes source) {
    const bool may_have_one = line_has(source, "```");
    for (Bytes line; may_have_one && lines_next(&source, &line);) {
        if (line_starts_with(line_trim(line), "```")) {
            return true;
        }
    }
    return false;
}

static void copy_fenced(Tidier *t, Bytes opening) {
    for (Bytes line; lines_next(&t->rest, &line);) {
        const Bytes fence = fence_of(line);
        put_line(t, line);
        if (fence.length >= opening.length && fence.data[0] == opening.data[0] &&
            line_ends_with(line_trim(line), opening.data[0] == '`' ? "`" : "~")) {
            return;
        }
    }
}

static void copy_comment(Tidier *t, Bytes line) {
    do {
        put_line(t, line);
    } while (!line_has(line, "-->") && lines_next(&t->rest, &line));
}

Bytes markdown_entity(Bytes entity) {
    static const char *const PAIRS[][2] = {{"&amp;", "&"},   {"&lt;", "<"},   {"&gt;", ">"},
                                           {"&quot;", "\""}, {"&nbsp;", " "}, {"&#34;", "\""},
                                           {"&#39;", "'"},   {"&#x27;", "'"}};
    for (size_t i = 0; i < COUNT_OF(PAIRS); i++) {
        if (bytes_is(entity, PAIRS[i][0])) {
            return bytes_of(PAIRS[i][1]);
        }
    }
    return entity;
}

static void put_without_tags(Buffer *out, Bytes html) {
    while (html.length > 0) {
        const Bytes near = start_of(html, 256);
        const bool is_tag = html.data[0] == '<' && line_has(near, ">");
        const size_t entity = html.data[0] == '&' ? line_find(near, ";") + 1 : 1;
        const size_t length = is_tag ? line_find(near, ">") + 1 : (entity <= 6 ? entity : 1);
        const Bytes piece = start_of(html, length);
        buffer_append(out, is_tag ? bytes_of("") : markdown_entity(piece));
        html = after(html, length);
    }
}

static void put_lines(Tidier *t, Bytes text) {
    for (Bytes line; lines_next(&text, &line);) {
        put_line(t, line);
    }
}

/* Returns whether the line opened a <pre> that shows a session, which is now a fenced block. */
static bool fence_preformatted(Tidier *t, Bytes line) {
    const size_t start = line_find(line, "<pre");
    if (start == line.length || !line_starts_with(line_trim(line), "<")) {
        return false;
    }
    const Bytes from_here = after(t->source, (size_t)(line.data - t->source.data) + start);
    const Bytes near = start_of(from_here, LOOK_AHEAD);
    const Bytes html = bytes_slice(near, 0, line_find(near, "</pre>"));
    if (html.length == near.length) {
        return false;
    }
    Buffer text = {.pool = t->out.pool};
    put_without_tags(&text, html);
    const bool is_session = prompts_of(buffer_bytes(&text), &t->script->words).any;
    if (is_session) {
        buffer_append(&t->out, bytes_of(" \r" FENCE "\r"));
        buffer_append(&text, bytes_of(" "));
        put_lines(t, buffer_bytes(&text));
        buffer_append(&t->out, bytes_of(FENCE "\r \r"));
        t->rest = after(from_here, html.length);
        lines_next(&t->rest, &line);
    }
    buffer_release(&text);
    return is_session;
}

/* Hugo's {{< name >}} and {{% name %}}, and Liquid's {% name %}. Returns its length, or 0. */
static size_t shortcode_length(Bytes text) {
    static const char *const BRACKETS[][2] = {{"{{<", ">}}"}, {"{{%", "%}}"}, {"{%", "%}"}};
    const Bytes near = start_of(text, 1024);
    for (size_t i = 0; i < COUNT_OF(BRACKETS); i++) {
        if (line_starts_with(near, BRACKETS[i][0]) && line_has(near, BRACKETS[i][1])) {
            return line_find(near, BRACKETS[i][1]) + strlen(BRACKETS[i][1]);
        }
    }
    return 0;
}

/* The lines between a shortcode and the next one, if that closes it. */
static bool shortcode_encloses(const Tidier *t, Bytes *inside) {
    Bytes rest = t->rest;
    for (Bytes line; lines_next(&rest, &line) && fence_of(line).length == 0;) {
        Bytes tag = line_trim(line);
        if (shortcode_length(tag) > 0) {
            *inside = bytes_slice(t->rest, 0, (size_t)(line.data - t->rest.data));
            tag = after(tag, run_length(tag, "{<%- "));
            return line_starts_with(tag, "/") || line_starts_with(tag, "end");
        }
    }
    return false;
}

static void replace_shortcode(Tidier *t, Bytes tag) {
    Bytes inside;
    const bool is_cli = line_has(tag, "redis-cli") || line_has(tag, " redis ");
    const bool is_code = is_cli || line_has(tag, "highlight") || line_has(tag, "codeblock");
    if (!shortcode_encloses(t, &inside) ||
        !(is_code || prompts_of(inside, &t->script->words).any)) {
        put_line(t, bytes_of(""));
        return;
    }
    put_line(t, bytes_of(is_cli ? " \r" FENCE "cli" : " \r" FENCE));
    put_lines(t, inside);
    put_line(t, bytes_of(FENCE));
    t->rest = after(t->rest, inside.length);
    lines_next(&t->rest, &tag);
}

static Bytes without_quote_mark(Bytes line) {
    const Bytes text = line_trim(line);
    return line_starts_with(text, ">") ? line_trim(after(text, 1)) : line;
}

/* A session among the paragraphs, or in a quote, runs on to the next blank line. */
static void fence_session(Tidier *t, Bytes line, size_t indent) {
    const int margin = (int)(t->in_list && indent <= CODE_INDENT ? indent : 0);
    const bool is_quoted = line_starts_with(line_trim(line), ">");
    buffer_format(&t->out, "%*s" FENCE "\r", margin, "");
    for (Bytes rest = t->rest; line_trim(line).length > 0 && fence_of(line).length == 0;) {
        buffer_format(&t->out, "%*s", margin, "");
        put_line(t, is_quoted ? without_quote_mark(line) : line);
        t->rest = rest;
        line = lines_next(&rest, &line) ? line : bytes_of("");
    }
    buffer_format(&t->out, "%*s" FENCE "\r \r", margin, "");
}

static void put_prose(Tidier *t, Bytes line) {
    for (size_t at = 0; (at = line_find(line, "{")) < line.length;) {
        const size_t length = shortcode_length(after(line, at));
        buffer_append(&t->out, bytes_slice(line, 0, length > 0 ? at : at + 1));
        line = after(line, at + (length > 0 ? length : 1));
    }
    put_line(t, line);
}

static bool starts_item(Bytes line) {
    const size_t digits = run_length(line, "0123456789");
    return run_length(after(line, digits), digits > 0 ? ".)" : "-*+") == 1 &&
           line_starts_with(after(line, digits + 1), " ");
}

static void tidy_line(Tidier *t, Bytes line) {
    const Bytes text = line_trim(line);
    const size_t indent = line_starts_with(line, "\t") ? CODE_INDENT : run_length(line, " ");
    t->in_list = starts_item(text) || (t->in_list && (indent > 0 || text.length == 0));
    if (indent >= CODE_INDENT && t->after_blank && !t->in_list) { /* an indented block */
        put_line(t, line);
        return;
    }
    t->after_blank = text.length == 0;
    if (fence_of(line).length > 0) {
        put_line(t, line);
        copy_fenced(t, fence_of(line));
    } else if (line_starts_with(text, "<!--")) {
        copy_comment(t, line);
    } else if (text.length > 0 && shortcode_length(text) == text.length) {
        replace_shortcode(t, text);
    } else if (line_starts_with(text, ":::")) { /* the edge of a box, in VuePress and Docusaurus */
        put_line(t, bytes_of(""));
    } else if (has_certain_prompt(line_trim(without_quote_mark(text)))) {
        fence_session(t, line, indent);
    } else if (!fence_preformatted(t, line)) {
        put_prose(t, line);
    }
}

/* YAML between lines of "---", or TOML between lines of "+++". Returns its title. */
static Bytes drop_front_matter(Tidier *t) {
    Bytes rest = t->rest;
    Bytes rule = bytes_of("");
    Bytes title = bytes_of("");
    lines_next(&rest, &rule);
    rule = line_trim(rule);
    if (!bytes_is(rule, "---") && !bytes_is(rule, "+++")) {
        return title;
    }
    size_t count = 1;
    for (Bytes line; lines_next(&rest, &line); count++) {
        if (bytes_equal(line_trim(line), rule)) {
            for (size_t i = 0; i <= count; i++) {
                put_line(t, bytes_of(""));
            }
            t->rest = rest;
            return script_keep(t->script, title);
        }
        if (count == 1 && !line_has(line, ":") && !line_has(line, "=")) {
            break; /* that was only a rule across the page */
        }
        if (line_starts_with(line, "title") &&
            run_length(after(line, strlen("title")), " :=") > 0) {
            title = line_trim(after(line, strlen("title")));
            title = after(title, run_length(title, " :=\"'"));
            title.length -= line_ends_with(title, "\"") || line_ends_with(title, "'") ? 1 : 0;
        }
    }
    return bytes_of("");
}

Markdown markdown_tidy(Script *script, Bytes source) {
    Tidier t = {script, source, source, {.pool = &script->memory}, .after_blank = true};
    const Bytes title = drop_front_matter(&t);
    for (Bytes line; lines_next(&t.rest, &line);) {
        tidy_line(&t, line);
    }
    return (Markdown){buffer_bytes(&t.out), title};
}
