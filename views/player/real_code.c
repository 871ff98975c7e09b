/* The function that emitted the step's event. Long lines are folded. If it is too tall, its comment
 * and signature stay at the top, over the lines that lead up to the EMIT. */
#include "player/real_code.h"

#include "player/sources.h"
#include "strings/lines.h"

enum {
    ROWS_MAX = 400,
    GUTTER = 6,
    FOLD_INDENT = 4,
    NARROWEST = 16,
    WIDE_TABS_FROM = 100 + GUTTER,
    ROWS_AFTER = 1 /* below the EMIT, which mostly reports what the lines above it did */
};

/* One row of the screen: a line, or a part of one. */
typedef struct {
    Bytes text;
    int line, indent;
    bool is_folded, is_comment, is_cut;
} Row;

typedef struct {
    Row rows[ROWS_MAX];
    int count;
    int head;                /* the rows before the body */
    int marked, past_marked; /* the rows of the EMIT */
} Listing;

/* As much of the line as fits, up to a space if it has one. */
static Bytes take_row(Bytes *line, size_t width) {
    size_t end = min_size(line->length, width);
    while (end < line->length && end > 0 && line->data[end] != ' ') {
        end--;
    }
    end = end == 0 ? line->length : end;
    const Bytes row = bytes_slice(*line, 0, end);
    *line = line_trim(bytes_slice(*line, end, line->length));
    return row;
}

static void add_line(Listing *listing, Bytes line, int number, int width) {
    int indent = 0;
    for (; line_starts_with(line, "\t"); line = bytes_slice(line, 1, line.length)) {
        indent += width + GUTTER >= WIDE_TABS_FROM ? 4 : 2;
    }
    Row row = {.text = line, .line = number, .indent = min_int(indent, width / 3)};
    row.is_comment = line_starts_with(line, "/*") || line_starts_with(line, " *");
    do {
        row.text = take_row(&line, (size_t)max_int(width - row.indent, NARROWEST));
        listing->rows[listing->count++] = row;
        row.indent += row.is_folded ? 0 : FOLD_INDENT;
        row.is_folded = true;
    } while (line.length > 0 && listing->count < ROWS_MAX);
}

static void lay_out(Listing *listing, const Emitter *emitter, int width) {
    Bytes rest = emitter->text;
    Bytes line;
    for (int number = emitter->first_line; listing->count < ROWS_MAX && lines_next(&rest, &line);
         number++) {
        add_line(listing, line, number, width);
        listing->head = number < emitter->body_line ? listing->count : listing->head;
        listing->marked = number < emitter->emit_line ? listing->count : listing->marked;
        listing->past_marked =
            number <= emitter->emit_end_line ? listing->count : listing->past_marked;
    }
}

/* Where rows are scarce, the work matters more than the fields that report it. */
static void shorten_emit(Listing *listing) {
    const int dropped = listing->past_marked - listing->marked - 1;
    if (dropped > 0) {
        memmove(&listing->rows[listing->marked + 1], &listing->rows[listing->past_marked],
                (size_t)(listing->count - listing->past_marked) * sizeof(Row));
        listing->rows[listing->marked].is_cut = true;
        listing->past_marked -= dropped;
        listing->count -= dropped;
    }
}

static void draw_row(Area area, int y, const Listing *listing, int index) {
    const Row *const row = &listing->rows[index];
    const bool is_marked = index >= listing->marked && index < listing->past_marked;
    const Role usual = row->is_comment ? ROLE_VISITED : ROLE_PLAIN;
    put(area, 0, y, ROLE_ACCENT, index == listing->marked ? "▶" : "");
    put_right(area, GUTTER - 1, y, ROLE_MUTED,
              row->is_folded ? "" : text_format("%d", row->line).s);
    int x = GUTTER + row->indent;
    /* A tab within a line aligned a comment, which folding has undone anyway. */
    for (Bytes rest = row->text; rest.length > 0;) {
        const size_t tab = line_find(rest, "\t");
        x = put(area, x, y, is_marked ? ROLE_CHANGED : usual,
                text_format("%.*s", (int)tab, rest.data).s) +
            1;
        rest = bytes_slice(rest, min_size(tab + 1, rest.length), rest.length);
    }
    put(area, min_int(x, area.width - 1), y, ROLE_CHANGED, row->is_cut ? "…" : "");
}

static void draw_listing(Area area, const Listing *listing) {
    const int end =
        min_int(listing->count, max_int(listing->past_marked + ROWS_AFTER, area.height));
    int y = 0;
    int first = 0;
    if (end > area.height) {
        const int head = min_int(listing->head, area.height / 3);
        for (; y < head; y++) { /* of a long comment, the end: the signature must show */
            draw_row(area, y, listing, listing->head - head + y);
        }
        first = max_int(min_int(end - (area.height - head - 1), listing->marked), listing->head);
        if (first > listing->head) {
            put(area, GUTTER, y++, ROLE_MUTED, "…");
        }
    }
    for (; y < area.height && first < listing->count; y++, first++) {
        draw_row(area, y, listing, first);
    }
}

static Text counterpart(const Scene *scene, const Emitter *emitter) {
    static const char *const SERVERS[] = {"Redis", "Valkey"};
    for (size_t i = 0; i < COUNT_OF(SERVERS); i++) {
        const Text names = emitter_counterpart(emitter, SERVERS[i]);
        if (names.s[0] != '\0') {
            return SAY(scene->language, MSG_SOURCE_COUNTERPART, SERVERS[i], names);
        }
    }
    const Bytes path = bytes_of(emitter->path);
    const Message own =
        line_starts_with(path, "sim/timers/") ? MSG_SOURCE_OWN_TIMERS : MSG_SOURCE_OWN;
    return text_of_string(
        scene_words(scene, line_starts_with(path, "core/") ? MSG_SOURCE_UNNAMED : own));
}

void draw_real_code(const Scene *scene, Area area) {
    Emitter emitter;
    if (!emitter_of(scene->event, &emitter)) {
        draw_nothing(draw_frame(area, ""), scene_words(scene, MSG_SOURCE_NONE));
        return;
    }
    area = draw_frame(area, SAY(scene->language, MSG_SOURCE_TITLE, emitter.path).s);
    put(area, 1, 0, ROLE_STRONG, counterpart(scene, &emitter).s);
    Listing listing = {.count = 0};
    lay_out(&listing, &emitter, area.width - GUTTER);
    if (listing.count >= area.height) {
        shorten_emit(&listing);
    }
    draw_listing(area_part(area, 0, 1, area.width, area.height - 1), &listing);
}
