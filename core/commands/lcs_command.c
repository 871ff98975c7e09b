/* LCS: the longest common subsequence of two strings, by dynamic programming.
 *
 * Let L(i, j) be the answer's length for the first i bytes of one and the first j of the other.
 * If those end alike it is L(i-1, j-1) + 1, and otherwise the better of L(i-1, j) and L(i, j-1).
 * Redis keeps the whole grid. Two rows are enough, with one bit a cell for the way back. */
#include "commands/call.h"
#include "types/bitmap.h"
#include "types/string_value.h"

typedef struct {
    bool length_only, positions, with_lengths;
    int64_t shortest;
} LcsOptions;

typedef struct {
    Bytes a, b;
    Bytes drops_a; /* the bit for (i, j): L(i-1, j) is the better one */
    size_t length;
} Grid;

static size_t cell(const Grid *grid, size_t i, size_t j) {
    return (i - 1) * grid->b.length + (j - 1);
}

static void fill(Pool *pool, Grid *grid, uint8_t *drops_a) {
    const size_t width = grid->b.length + 1;
    uint32_t *const rows = pool_alloc_zeroed(pool, 2 * width * sizeof *rows);
    for (size_t i = 1; i <= grid->a.length; i++) {
        uint32_t *const row = rows + i % 2 * width;
        const uint32_t *const above = rows + (i - 1) % 2 * width;
        for (size_t j = 1; j < width; j++) {
            if (grid->a.data[i - 1] == grid->b.data[j - 1]) {
                row[j] = above[j - 1] + 1;
            } else if (above[j] > row[j - 1]) {
                row[j] = above[j];
                bitmap_write(drops_a, cell(grid, i, j), 1, 1);
            } else {
                row[j] = row[j - 1];
            }
        }
        grid->length = row[width - 1];
    }
    pool_free(pool, rows, 2 * width * sizeof *rows);
}

/* A stretch that both strings share. Start at their ends, with no length. */
typedef struct {
    size_t in_a, in_b, length;
} Match;

static bool alike_before(const Grid *grid, const Match *m) {
    return m->in_a > 0 && m->in_b > 0 && grid->a.data[m->in_a - 1] == grid->b.data[m->in_b - 1];
}

static bool previous_match(const Grid *grid, Match *m) {
    while (m->in_a > 0 && m->in_b > 0 && !alike_before(grid, m)) {
        if (bitmap_get(grid->drops_a, cell(grid, m->in_a, m->in_b))) {
            m->in_a--;
        } else {
            m->in_b--;
        }
    }
    for (m->length = 0; alike_before(grid, m); m->length++) {
        m->in_a--;
        m->in_b--;
    }
    return m->length > 0;
}

static void reply_span(Buffer *reply, size_t start, size_t length) {
    reply_array(reply, 2);
    reply_count(reply, start);
    reply_count(reply, start + length - 1);
}

static void reply_positions(Buffer *reply, const Grid *grid, LcsOptions options) {
    reply_header(reply, ARRAY_MAP, 4);
    reply_bulk(reply, bytes_of("matches"));
    const size_t start = reply->length;
    size_t listed = 0;
    for (Match m = {grid->a.length, grid->b.length, 0}; previous_match(grid, &m);) {
        if ((int64_t)m.length < options.shortest) {
            continue;
        }
        reply_array(reply, options.with_lengths ? 3 : 2);
        reply_span(reply, m.in_a, m.length);
        reply_span(reply, m.in_b, m.length);
        if (options.with_lengths) {
            reply_count(reply, m.length);
        }
        listed++;
    }
    reply_array_at(reply, start, listed);
    reply_bulk(reply, bytes_of("len"));
    reply_count(reply, grid->length);
}

static void reply_subsequence(Buffer *reply, const Grid *grid) {
    Buffer text = {.pool = reply->pool};
    for (Match m = {grid->a.length, grid->b.length, 0}; previous_match(grid, &m);) {
        buffer_insert(&text, 0, bytes_slice(grid->a, m.in_a, m.in_a + m.length));
    }
    reply_bulk(reply, buffer_bytes(&text));
    buffer_release(&text);
}

static bool read_options(Call *call, LcsOptions *options) {
    for (size_t i = 3; i < call->argc; i++) {
        const Bytes word = call->argv[i];
        if (bytes_is(word, "IDX")) {
            options->positions = true;
        } else if (bytes_is(word, "LEN")) {
            options->length_only = true;
        } else if (bytes_is(word, "WITHMATCHLEN")) {
            options->with_lengths = true;
        } else if (!bytes_is(word, "MINMATCHLEN") || i + 1 == call->argc) {
            return call_fail_syntax(call);
        } else if (!call_integer(call, call->argv[++i], &options->shortest)) {
            return false;
        }
    }
    return !(options->positions && options->length_only) ||
           reply_error(call->reply,
                       "ERR If you want both the length and indexes, please just use IDX.");
}

static void answer(Call *call, Grid grid, LcsOptions options) {
    if ((uint64_t)(grid.a.length + 1) * (grid.b.length + 1) * sizeof(uint32_t) >
        STRING_MAX_LENGTH) {
        reply_error(call->reply,
                    "ERR Insufficient memory, transient memory for LCS exceeds proto-max-bulk-len");
        return;
    }
    const size_t cells = grid.a.length * grid.b.length;
    uint8_t *const drops_a = pool_alloc_zeroed(call->reply->pool, cells / 8 + 1);
    grid.drops_a = (Bytes){(const char *)drops_a, cells / 8 + 1};
    fill(call->reply->pool, &grid, drops_a);
    clock_spend(&call->ctx->clock, COST_BYTE_VISITED, cells);
    if (options.positions) {
        reply_positions(call->reply, &grid, options);
    } else if (options.length_only) {
        reply_count(call->reply, grid.length);
    } else {
        reply_subsequence(call->reply, &grid);
    }
    pool_free(call->reply->pool, drops_a, cells / 8 + 1);
}

void command_lcs(Call *call) {
    const Object *const a = call_lookup(call, call->argv[1]);
    const Object *const b = call_lookup(call, call->argv[2]);
    LcsOptions options = {0};
    Digits digits[2];
    if ((a != NULL && a->type != TYPE_STRING) || (b != NULL && b->type != TYPE_STRING)) {
        reply_error(call->reply, "ERR The specified keys must contain string values");
    } else if (read_options(call, &options)) {
        answer(call,
               (Grid){.a = string_text_or_empty(a, &digits[0]),
                      .b = string_text_or_empty(b, &digits[1])},
               options);
    }
}
