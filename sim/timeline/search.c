/* Finding a step by replaying, and an entry by looking back. */
#include "timeline/timeline.h"

typedef struct {
    const Timeline *timeline;
    Visitor *accept;
    void *user;
    Direction direction;
    int64_t found;
} Search;

static bool consider(void *user, const Moment *moment) {
    Search *const search = user;
    if (timeline_is_interrupted(search->timeline)) {
        search->found = SEARCH_INTERRUPTED;
        return false;
    }
    if (!search->accept(search->user, moment)) {
        return true;
    }
    search->found = moment->step;
    return search->direction == BACKWARD; /* going back, the last one is the nearest */
}

int64_t timeline_find(Timeline *timeline, int64_t from, Direction direction, Visitor *accept,
                      void *user) {
    Search search = {timeline, accept, user, direction, FOUND_NONE};
    if (direction == FORWARD && from < timeline_steps(timeline)) {
        timeline_scan(timeline, from + 1, timeline_steps(timeline), consider, &search);
    }
    /* Replay only runs forwards, so go back one stretch between checkpoints at a time. */
    for (int64_t last = from - 1; direction == BACKWARD && last >= timeline_first_step(timeline) &&
                                  search.found == FOUND_NONE;) {
        const int64_t before = checkpoints_before(&timeline->checkpoints, last);
        timeline_scan(timeline, before + 1, last, consider, &search);
        last = before;
    }
    return search.found;
}

const Entry *timeline_latest_action(const Timeline *timeline, size_t index) {
    for (size_t back = 0; back <= index && back < LOOKING_BACK_MAX; back++) {
        const Entry *const entry = &timeline->entries[index - back];
        if (input_starts_afresh(entry->input) || entry->input->is_staging ||
            entry->input->kind == INPUT_CHAPTER) {
            break;
        }
        if (entry_acts(entry)) {
            return entry;
        }
    }
    return NULL;
}
