/* The fold is replaced by its lines, and a replay then tells what each came to. */
#include "timeline/unfolding.h"

#include "host/host_memory.h"
#include "script/script.h"

enum {
    ENTRIES_BEHIND = 512
};

typedef struct {
    Timeline *timeline;
    Entry *first;
    size_t inputs_before;
} Filling;

static bool fill(void *user, const Moment *moment) {
    const Filling *const filling = user;
    Entry *const entry = &filling->first[moment->world->progress.input - filling->inputs_before];
    entry->last_step = moment->step;
    entry_hear(entry, &filling->timeline->printed, moment);
    return true;
}

static void make_room(Timeline *timeline, size_t index, size_t more) {
    while (timeline->capacity < timeline->count + more) {
        timeline->entries = array_with_room(timeline->entries, timeline->capacity,
                                            &timeline->capacity, sizeof(Entry));
    }
    memmove(timeline->entries + index + more, timeline->entries + index,
            (timeline->count - index) * sizeof(Entry));
    timeline->count += more;
    for (Branch *branch = timeline->branch; branch != NULL; branch = branch->outer) {
        branch->index += branch->index > index ? more : 0;
    }
}

/* A script never starts with a fold. */
static void unfold(Timeline *timeline, size_t index) {
    const Entry fold = timeline->entries[index];
    const size_t inputs_before = timeline_inputs_before(timeline, index);
    const size_t count = fold.inputs_by_end - inputs_before;
    const int64_t steps_before = timeline->entries[index - 1].last_step;
    make_room(timeline, index, count - 1);
    Entry *const first = &timeline->entries[index];
    Input rest = *fold.input;
    Input line;
    for (size_t i = 0; script_unfold(&rest, &line); i++) {
        first[i] = (Entry){.adopted = input_copy(&line),
                           .cut = NOT_CUT,
                           .last_step = fold.last_step,
                           .inputs_by_end = inputs_before + i + 1,
                           .is_adopted = true};
    }
    timeline_scan(timeline, steps_before + 1, fold.last_step, fill,
                  &(Filling){timeline, first, inputs_before});
    timeline->entry_bytes -= entry_size(&fold);
    for (size_t i = 0; i < count; i++) {
        timeline->entry_bytes += entry_size(&first[i]);
    }
}

void timeline_unfold(Timeline *timeline, int64_t step) {
    size_t current = timeline_index_at(timeline, step);
    for (size_t back = 0; back < ENTRIES_BEHIND && back <= current && timeline->count > 0; back++) {
        if (timeline->entries[current - back].input->is_folded) {
            unfold(timeline, current - back);
            current = timeline_index_at(timeline, step);
        }
    }
}
