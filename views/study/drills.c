/* Writes a subject's question out as a lesson, and plays it up to the moment of asking. */
#include "study/drills.h"

#include "script/read.h"
#include "subjects/question.h"

#include <stdio.h>

const char *const DRILL_TOPICS[] = {
#define TOPIC(name, maker) name,
#include "subjects/topics.def"
#undef TOPIC
};
const size_t DRILL_TOPIC_COUNT = COUNT_OF(DRILL_TOPICS);

static Question (*const MAKERS[])(Random *random) = {
#define TOPIC(name, maker) maker,
#include "subjects/topics.def"
#undef TOPIC
};

static bool is_answer(void *user, const Moment *moment) {
    (void)user;
    return moment->prediction != NULL;
}

Playback *drill_open(const Drill *drill, const Preferences *preferences, int64_t *answer_step) {
    Random random = {drill->seed};
    random.state = random_next(&random) + drill->number;
    const size_t topic = drill->topic < DRILL_TOPIC_COUNT
                             ? drill->topic
                             : (drill->seed + 5 * drill->number) % DRILL_TOPIC_COUNT;
    const Question q = MAKERS[topic](&random);
    Preferences own = preferences_for_course(preferences);
    own.seed = (int64_t)random_below(&random, 1000000);
    if (q.needs_quicklist && own.profile != NULL &&
        own.profile->lists == LISTS_PACKED_THEN_LINKED) {
        own.profile = NULL;
    }
    own.profile = q.profile == NULL ? own.profile : profile_named(bytes_of(q.profile));
    char lesson[5 * sizeof(Text)];
    (void)snprintf(
        lesson, sizeof lesson,
        "# %s\n```redis\n@show %s\n%s\n```\n> %s\n```redis\n@predict %s\n@show auto\n%s\n```\n",
        SAY(own.language, MSG_DRILL_TITLE, drill->number, DRILL_TOPICS[topic], drill->right,
            drill->asked)
            .s,
        q.picture, q.setup.s, SAY(own.language, q.question, q.command).s, q.predict, q.command.s);
    Playback *const playback = playback_open(script_read(bytes_of(lesson), FORMAT_LESSON),
                                             bytes_of(""), &own, &(Problem){0});
    const Timeline *const timeline = &playback->timeline;
    *answer_step = timeline_find(&playback->timeline, 1, FORWARD, is_answer, NULL);
    playback_go_to(playback, timeline->entries[timeline->count - 3].last_step);
    playback->is_drill = true;
    return playback;
}
