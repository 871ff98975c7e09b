/* The items live on the host's heap, so that they never show in the engine's memory. */
#include "support/deadlines.h"

#include "support/testing.h"

Deadlines deadlines_new(size_t room) {
    Rig *const rig = rig_of("7.2", 1);
    return (Deadlines){.rig = rig,
                       .name = sds_new(&rig->scratch, bytes_of("f")),
                       .items = test_calloc(room, sizeof(Expiring)),
                       .held = test_calloc(room, sizeof(bool)),
                       .room = room};
}

void deadlines_free(Deadlines *deadlines) {
    sds_free(&deadlines->rig->scratch, deadlines->name);
    test_free(deadlines->items);
    test_free(deadlines->held);
    rig_free(deadlines->rig);
}

Expiring *deadlines_hold(Deadlines *deadlines, size_t index, int64_t due_ms) {
    deadlines->held[index] = true;
    deadlines->count++;
    deadlines->items[index] =
        (Expiring){.deadline_ms = CLOCK_START_UNIX_MS + due_ms, .name = deadlines->name};
    return &deadlines->items[index];
}

Expiring *deadlines_drop(Deadlines *deadlines, const Expiring *item) {
    assert_true(deadlines_has(deadlines, item));
    const ptrdiff_t index = item - deadlines->items;
    deadlines->held[index] = false;
    deadlines->count--;
    return &deadlines->items[index];
}

int64_t deadlines_earliest(const Deadlines *deadlines) {
    int64_t earliest = INT64_MAX;
    for (size_t i = 0; i < deadlines->room; i++) {
        if (deadlines->held[i] && deadlines->items[i].deadline_ms < earliest) {
            earliest = deadlines->items[i].deadline_ms;
        }
    }
    return earliest;
}

bool deadlines_has(const Deadlines *deadlines, const Expiring *item) {
    return deadlines->held[item - deadlines->items];
}

size_t deadlines_pick(const Deadlines *deadlines, Random *random, size_t turn) {
    const bool is_filling = turn / (3 * deadlines->room / 2) % 2 == 0;
    const bool adds = deadlines->count == 0 || (deadlines->count < deadlines->room &&
                                                (random_below(random, 10) > 0) == is_filling);
    size_t index = (size_t)random_below(random, deadlines->room);
    while (deadlines->held[index] == adds) {
        index = (index + 1) % deadlines->room;
    }
    return index;
}

int64_t deadlines_spread(Random *random, size_t spread) {
    /* So many times, so far apart; and one time in ten, any time up to `stray_ms`. */
    static const struct {
        uint64_t times, apart_ms, stray_ms;
    } SPREADS[SPREAD_COUNT] = {
        {1, 1, 1},       {2, 40, 100},      {8, 3000, 30000},       {200, 1, 200},
        {6000, 1, 6000}, {20000, 1, 20000}, {99, 70001, 1000000000}};
    const bool strays = random_below(random, 10) == 0;
    return (int64_t)(strays ? random_below(random, SPREADS[spread].stray_ms)
                            : (1 + random_below(random, SPREADS[spread].times)) *
                                      SPREADS[spread].apart_ms -
                                  1);
}
