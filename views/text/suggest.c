/* Edit distance in any letter case, where swapping two neighbours counts as one slip. */
#include "text/suggest.h"

#include <string.h>

enum {
    LONGEST = 32
};

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

static bool same(char a, char b) {
    return ascii_lower(a) == ascii_lower(b);
}

static size_t distance(Bytes a, Bytes b) {
    size_t cost[LONGEST + 1][LONGEST + 1] = {{0}};
    for (size_t i = 0; i <= a.length; i++) {
        for (size_t j = 0; j <= b.length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            cost[i][j] = least(least(cost[i - 1][j], cost[i][j - 1]) + 1,
                               cost[i - 1][j - 1] + (same(a.data[i - 1], b.data[j - 1]) ? 0 : 1));
            if (i > 1 && j > 1 && same(a.data[i - 1], b.data[j - 2]) &&
                same(a.data[i - 2], b.data[j - 1])) {
                cost[i][j] = least(cost[i][j], cost[i - 2][j - 2] + 1);
            }
        }
    }
    return cost[a.length][b.length];
}

void suggestion_offer(Suggestion *suggestion, const char *name) {
    const size_t typed = suggestion->typed.length;
    const size_t length = strlen(name);
    const size_t allowed = typed > 4 ? 2 : 1;
    if (typed > LONGEST || length > LONGEST || typed > length + allowed ||
        length > typed + allowed) {
        return;
    }
    const size_t slips = distance(suggestion->typed, bytes_of(name));
    if (slips <= allowed && (suggestion->best == NULL || slips < suggestion->distance)) {
        suggestion->best = name;
        suggestion->distance = slips;
    }
}
