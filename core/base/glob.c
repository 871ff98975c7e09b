/* Glob matching without recursion. On a mismatch only the latest star needs to take one more
 * byte, so a pattern full of stars costs at most its length times the text's. */
#include "base/glob.h"

static char fold(char c, GlobCase letter_case) {
    if (letter_case == GLOB_ANY_CASE) {
        return ascii_lower(c);
    }
    return c;
}

/* Tests `c` against the class that starts at *at, just after its '[', and moves *at past it.
 * A class that is never closed runs to the end of the pattern. */
static bool class_accepts(Bytes pattern, size_t *at, char c, GlobCase letter_case) {
    const char *const p = pattern.data;
    size_t i = *at;
    const bool negated = i < pattern.length && p[i] == '^';
    bool listed = false;
    for (i += negated ? 1 : 0; i < pattern.length && p[i] != ']'; i++) {
        if (p[i] == '\\' && i + 1 < pattern.length) {
            listed |= fold(p[++i], letter_case) == c;
        } else if (i + 2 < pattern.length && p[i + 1] == '-') {
            const char from = fold(p[i], letter_case);
            const char to = fold(p[i + 2], letter_case);
            listed |= (from <= c && c <= to) || (to <= c && c <= from);
            i += 2;
        } else {
            listed |= fold(p[i], letter_case) == c;
        }
    }
    *at = i < pattern.length ? i + 1 : i;
    return listed != negated;
}

/* Tests `c` against the one-byte element at *at, and moves *at past it. */
static bool element_accepts(Bytes pattern, size_t *at, char c, GlobCase letter_case) {
    char wanted = pattern.data[(*at)++];
    if (wanted == '?') {
        return true;
    }
    if (wanted == '[') {
        return class_accepts(pattern, at, c, letter_case);
    }
    if (wanted == '\\' && *at < pattern.length) {
        wanted = pattern.data[(*at)++];
    }
    return fold(wanted, letter_case) == c;
}

size_t glob_next_element(Bytes pattern, size_t at) {
    element_accepts(pattern, &at, '\0', GLOB_EXACT_CASE);
    return at;
}

typedef struct {
    GlobTrace now;
    GlobTrace *best;
} Tracer;

static void note_taken(Tracer *tracer, size_t index, size_t element) {
    if (tracer != NULL && index < GLOB_TRACED) {
        tracer->now.owner[index] = element;
    }
}

static void note_stop(Tracer *tracer, size_t index, size_t element) {
    if (tracer != NULL && element >= tracer->best->stuck_at) {
        *tracer->best = tracer->now;
        tracer->best->taken = index;
        tracer->best->stuck_at = element;
    }
}

static bool match(Bytes pattern, Bytes text, GlobCase letter_case, Tracer *tracer) {
    if (text.length == 0) { /* Redis matches "" with "" and "*", but not with "**" */
        return pattern.length == 0 || bytes_is(pattern, "*");
    }
    size_t at = 0;
    size_t after_star = 0; /* 0 until a star is met */
    size_t star_reach = 0;
    for (size_t i = 0; i < text.length;) {
        const size_t element = at;
        if (at < pattern.length && pattern.data[at] == '*') {
            after_star = ++at;
            star_reach = i;
        } else if (at < pattern.length &&
                   element_accepts(pattern, &at, fold(text.data[i], letter_case), letter_case)) {
            note_taken(tracer, i++, element);
        } else {
            note_stop(tracer, i, element);
            if (after_star == 0) {
                return false;
            }
            note_taken(tracer, star_reach, after_star - 1);
            at = after_star;
            i = ++star_reach;
        }
    }
    while (at < pattern.length && pattern.data[at] == '*') {
        at++;
    }
    note_stop(tracer, text.length, at);
    return at == pattern.length;
}

bool glob_match(Bytes pattern, Bytes text, GlobCase letter_case) {
    return match(pattern, text, letter_case, NULL);
}

bool glob_explain(Bytes pattern, Bytes text, GlobTrace *trace) {
    *trace = (GlobTrace){.taken = 0};
    return match(pattern, text, GLOB_EXACT_CASE, &(Tracer){.best = trace});
}
