/* Writes a subject's question out as a lesson, and plays it up to the moment of asking. */
#include "study/drills.h"

#include "script/read.h"
#include "subjects/question.h"

#include <stdio.h>
#include <sys/random.h>
#include <xxhash.h>

const char *const DRILL_TOPICS[] = {
#define TOPIC(name, title, maker) name,
#include "subjects/topics.def"
#undef TOPIC
};
const size_t DRILL_TOPIC_COUNT = COUNT_OF(DRILL_TOPICS);

static const Message TITLES[] = {
#define TOPIC(name, title, maker) title,
#include "subjects/topics.def"
#undef TOPIC
};

static Question (*const MAKERS[])(Random *random) = {
#define TOPIC(name, title, maker) maker,
#include "subjects/topics.def"
#undef TOPIC
};

enum {
    DRAWS_MAX =
        16, /* a topic may have questions for several versions, and picks among them by luck */
    TRIES_FOR_CHANGE = 8,
    SEEDS = 100000
};

uint64_t drill_seed(const Preferences *preferences) {
    uint64_t luck = 0;
    (void)getentropy(&luck, sizeof luck);
    return preferences->seed != SEED_FROM_FILE ? (uint64_t)preferences->seed : luck % SEEDS;
}

/* Its screens were noted as it first ran, so it need not run again. */
static int64_t first_answer_step(const Screens *screens) {
    for (size_t i = 0; i < screens->count; i++) {
        if (screens->at[i].answer_step > 0) {
            return screens->at[i].answer_step;
        }
    }
    return 0;
}

/* With no profile asked for, any question suits. */
static bool suits(const Question *question, const Profile *profile) {
    return profile == NULL ||
           ((question->profile == NULL || bytes_is(bytes_of(question->profile), profile->name)) &&
            !(question->needs_quicklist && profile->lists == LISTS_PACKED_THEN_LINKED));
}

/* Returns whether the question suits the profile. */
static bool draw_question(size_t topic, const Profile *profile, Random *random,
                          Question *question) {
    for (size_t draw = 0; draw < DRAWS_MAX; draw++) {
        *question = MAKERS[topic](random);
        if (suits(question, profile)) {
            return true;
        }
    }
    return false;
}

/* A mix strides through the topics that the profile has, and meets all before it repeats one. */
static size_t mixed_topic(const Drill *drill, const Profile *profile, size_t number) {
    size_t topics[COUNT_OF(MAKERS)] = {0};
    size_t count = 0;
    for (size_t topic = 0; topic < DRILL_TOPIC_COUNT; topic++) {
        Question question;
        if (draw_question(topic, profile, &(Random){topic}, &question)) {
            topics[count++] = topic;
        }
    }
    const size_t stride = count % 5 == 0 ? 7 : 5;
    return count == 0 ? 0 : topics[(drill->seed + stride * number) % count];
}

/* `answer_step` is 0 if what it asks about never happens in this profile. */
static Playback *play_question(const Drill *drill, size_t topic, const Question *q,
                               const Preferences *own, int64_t *answer_step) {
    char lesson[5 * sizeof(Text)];
    (void)snprintf(
        lesson, sizeof lesson,
        "# %s\n```redis\n@show %s\n%s\n```\n> %s\n```redis\n@predict %s\n@show auto\n%s\n```\n",
        SAY(own->language, MSG_DRILL_TITLE, drill->number, drill_topic_title(topic, own->language),
            text_format("%zu/%zu", drill->right, drill->asked),
            text_format("%llu", (unsigned long long)drill->seed))
            .s,
        q->picture, q->setup.s, SAY(own->language, q->question, q->command, q->figure).s,
        q->predict, q->command.s);
    Playback *const playback = playback_open(script_read(bytes_of(lesson), FORMAT_LESSON),
                                             bytes_of(""), own, &(Problem){0});
    const Timeline *const timeline = &playback->timeline;
    *answer_step = first_answer_step(&playback->screens);
    playback_go_to(playback, timeline->entries[timeline->count - 3].last_step);
    playback->is_drill = true;
    return playback;
}

/* In English, so that a seed gives the same questions in both languages. */
static PastQuestion as_remembered(const Question *q, Playback *playback, int64_t answer_step) {
    const Text words = text_format("%s%s", q->setup.s, q->command.s);
    const Text answer = playback_asked(playback, answer_step, ENGLISH).answer;
    return (PastQuestion){XXH3_64bits(words.s, strlen(words.s)),
                          XXH3_64bits(answer.s, strlen(answer.s))};
}

/* An answer may come twice running, or else yes and no would simply take turns. */
static bool is_stale(const Drill *drill, PastQuestion now) {
    size_t same_answers = 0;
    size_t lately = 0;
    for (size_t back = 1; back <= DRILL_MEMORY; back++) {
        const PastQuestion *const past =
            &drill->past[(drill->number + DRILL_MEMORY - back) % DRILL_MEMORY];
        if (past->question == now.question) {
            return true;
        }
        same_answers += past->answer == now.answer ? 1 : 0;
        lately += past->answer == now.answer && back <= 2 ? 1 : 0;
    }
    return lately == 2 || same_answers > DRILL_MEMORY / 2;
}

Playback *drill_open(Drill *drill, const Preferences *preferences, int64_t *answer_step) {
    Random random = {drill->seed};
    random.state = random_next(&random) + drill->number;
    Preferences own = preferences_for_course(preferences);
    const Profile *const asked = own.profile;
    for (size_t attempt = 0, refused = 0;;) {
        const size_t topic = drill->topic < DRILL_TOPIC_COUNT
                                 ? drill->topic
                                 : mixed_topic(drill, asked, drill->number + attempt);
        Question q;
        const bool is_suited = draw_question(topic, asked, &random, &q);
        /* A topic that was named, and that the profile lacks, runs where it has an answer. */
        const bool gives_way = attempt == DRAWS_MAX;
        if (!is_suited && !gives_way) {
            attempt++;
            continue;
        }
        own.seed = (int64_t)random_below(&random, 1000000);
        own.profile =
            q.profile != NULL ? profile_named(bytes_of(q.profile)) : (gives_way ? NULL : asked);
        Playback *const playback = play_question(drill, topic, &q, &own, answer_step);
        if (*answer_step > 0) {
            const PastQuestion now = as_remembered(&q, playback, *answer_step);
            if (refused++ == TRIES_FOR_CHANGE || !is_stale(drill, now)) {
                drill->past[drill->number % DRILL_MEMORY] = now;
                return playback;
            }
        }
        attempt += *answer_step == 0 && !gives_way ? 1 : 0;
        playback_close(playback);
    }
}

const char *drill_topic_title(size_t topic, Language language) {
    return message(language, TITLES[topic]);
}
