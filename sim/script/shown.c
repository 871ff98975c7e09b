/* A rival is named as its own picture is. */
#include "script/shown.h"

static Picture picture_named(Bytes name) {
    size_t picture = 0;
    while (picture < PICTURE_COUNT && !bytes_is(name, PICTURE_NAMES[picture])) {
        picture++;
    }
    return (Picture)picture;
}

/* Either name of the fields' timer means whichever the server has, so a script suits both. */
static Rivals rival_named(Bytes name) {
    switch (picture_named(name)) {
    case PICTURE_HEAP:
        return rival_bit(RIVAL_HEAP);
    case PICTURE_WHEEL:
        return rival_bit(RIVAL_WHEEL);
    case PICTURE_TIERED:
        return rival_bit(RIVAL_TIERED);
    case PICTURE_SWEEP:
        return rival_bit(RIVAL_SWEEP);
    case PICTURE_EBUCKETS:
    case PICTURE_WINDOWS:
        return rival_bit(RIVAL_FIELDS);
    default:
        return 0;
    }
}

bool shown_read(const Words *words, Shown *shown, Problem *problem) {
    *shown = (Shown){picture_named(words->at[0]), bytes_of(""), 0};
    if (shown->picture == PICTURE_COUNT) {
        return problem_set(problem, PROBLEM_PICTURE, words->at[0]);
    }
    for (size_t i = 1; i < words->count; i++) {
        const Rivals rival = shown->picture == PICTURE_RACE ? rival_named(words->at[i]) : 0;
        shown->rivals |= rival;
        shown->key = rival == 0 ? words->at[i] : shown->key;
        if ((rival == 0 && i > 1) || rivals_count(shown->rivals) > RIVALS_SHOWN_MAX) {
            problem->context = bytes_of(SHOW_SYNTAX);
            return problem_set(problem, PROBLEM_DIRECTIVE_USAGE, bytes_of("@show"));
        }
    }
    return true;
}
