/* The trail is the input, the events still open inside it, and the step itself. */
#include "narration/trail.h"

#include "canvas/canvas.h"
#include "subjects/step.h"

enum {
    INPUT_WIDTH_MIN = 16,
    INPUT_WIDTH_MAX = 48
};

const char *event_label(EventKind kind, Language language) {
    static const Message LABELS[] = {
#define EVENT(KIND, member, name, nesting, fields) MSG_LABEL_##KIND,
#include "events/events.def"
#undef EVENT
    };
    return message(language, LABELS[kind]);
}

static void extend(Text *trail, const char *part) {
    text_append(trail, text_format(" › %s", part).s);
}

/* The kind whose place in the news this is, or EVENT_KIND_COUNT. */
static size_t news_at(int place) {
    size_t kind = 0;
    while (kind < EVENT_KIND_COUNT && step_of((EventKind)kind)->news != place) {
        kind++;
    }
    return kind;
}

static Text notable_events(const World *world, Language language) {
    Text list = {""};
    for (int place = 1; news_at(place) < EVENT_KIND_COUNT; place++) {
        const EventKind kind = (EventKind)news_at(place);
        const int64_t times = world_seen(world, kind);
        if (times > 0) {
            text_append(&list, list.s[0] == '\0' ? "" : message(language, MSG_COMMA));
            text_append(&list, event_label(kind, language));
            text_append(&list, times == 1 ? "" : text_format(" ×%s", text_number(times).s).s);
        }
    }
    return list;
}

/* What follows the input, with a mark in place of the first `dropped` events that are open. */
static Text steps_to(const Moment *moment, Language language, size_t dropped) {
    const Progress *const progress = &moment->world->progress;
    Text steps = text_of_string(dropped > 0 ? " › …" : "");
    for (size_t i = dropped; i < progress->open_count; i++) {
        const EventKind open = progress->open[i];
        if (open == EVENT_COMMAND && moment->input->kind == INPUT_REPEAT) {
            extend(&steps, text_cut(buffer_bytes(&moment->world->request.line), 24).s);
        } else if (open != EVENT_COMMAND && open != EVENT_REPEAT_START &&
                   open != EVENT_WAIT_START) {
            extend(&steps, event_label(open, language));
        }
    }
    extend(&steps, event_label(moment->event->kind, language));
    return steps;
}

static Text fitted_trail(const Moment *moment, Language language, int width) {
    const Bytes input = moment->input->kind == INPUT_END
                            ? bytes_of(message(language, MSG_RUN_TOGETHER))
                            : moment->input->text;
    const int room = width - text_width(text_cut(input, INPUT_WIDTH_MIN).s);
    Text steps = steps_to(moment, language, 0);
    for (size_t dropped = 1;
         dropped <= moment->world->progress.open_count && text_width(steps.s) > room; dropped++) {
        const Text fewer = steps_to(moment, language, dropped);
        /* An open event that has no label frees no room, and needs no mark. */
        steps = text_width(fewer.s) < text_width(steps.s) ? fewer : steps;
    }
    const int left = max_int(width - text_width(steps.s), INPUT_WIDTH_MIN);
    return text_format("%s%s", text_cut(input, min_int(left, INPUT_WIDTH_MAX)).s, steps.s);
}

Text trail_to(const Moment *moment, Language language, bool was_brought, int width) {
    if (!input_acts(moment->input)) {
        return text_of_string("");
    }
    const bool ends_input =
        moment->depth == 0 && event_nesting(moment->event->kind) == NESTING_CLOSES;
    const Text notable = notable_events(moment->world, language);
    if (was_brought && ends_input && notable.s[0] != '\0' &&
        moment->world->stage.picture != PICTURE_CLIENT) {
        return SAY(language, MSG_ON_THE_WAY, notable);
    }
    return fitted_trail(moment, language, width);
}
