/* The sentences for replies, and for the ends of repeats and waits. */
#include "subjects/inputs/outcome.h"

#include "history/other_commands.h"
#include "pictures/labels.h"
#include "strings/cli_reply.h"
#include "strings/lines.h"
#include "subjects/inputs/facts.h"
#include "subjects/inputs/tellings.h"
#include "text/problem_text.h"

static Text unknown_command(const Words *words, const char *server, Language language) {
    if (command_not_simulated(words->at, words->count).words > 0) {
        return SAY(language, MSG_REFUSED_NOT_SIMULATED, server);
    }
    Text sentence = SAY(language, MSG_REFUSED_UNKNOWN, server);
    const bool two_words = command_is_group(words->at[0]) && words->count > 1;
    const Text typed = text_format("%s%s%s", text_cut(words->at[0], 30).s, two_words ? " " : "",
                                   two_words ? text_cut(words->at[1], 30).s : "");
    Suggestion suggestion = {.typed = bytes_of(typed.s)};
    for (size_t i = 0; i < command_count(); i++) {
        suggestion_offer(&suggestion, command_at(i)->name);
    }
    append_suggestion(&sentence, language, &suggestion);
    return sentence;
}

/* What an error's few words mean; NULL if they are not known here. */
static const char *cause_of(Bytes resp, Language language) {
    static const struct {
        const char *words;
        Message cause;
    } CAUSES[] = {{"-OOM", MSG_REFUSED_MEMORY},
                  {"-EXECABORT", MSG_CAUSE_SPOILED},
                  {"DB index is out of range", MSG_CAUSE_DB_RANGE},
                  {"not an integer", MSG_CAUSE_NOT_INTEGER},
                  {"not a valid float", MSG_CAUSE_NOT_FLOAT},
                  {"would overflow", MSG_CAUSE_OVERFLOW},
                  {"invalid expire time", MSG_CAUSE_DEADLINE},
                  {"-ERR no such key", MSG_CAUSE_NO_KEY},
                  {"-ERR index out of range", MSG_CAUSE_INDEX},
                  {"An LFU maxmemory policy is not", MSG_CAUSE_NO_LFU},
                  {"without MULTI", MSG_CAUSE_NO_MULTI},
                  {"can not be nested", MSG_CAUSE_IN_MULTI},
                  {"WATCH inside MULTI", MSG_CAUSE_LATE_WATCH}};
    for (size_t i = 0; i < COUNT_OF(CAUSES); i++) {
        if (line_has(resp, CAUSES[i].words)) {
            return message(language, CAUSES[i].cause);
        }
    }
    return NULL;
}

static Text refusal(const World *world, Bytes resp, Language language) {
    const Command *const command = world->request.command;
    const char *const server = maker_name(world->options.profile->maker);
    if (command == NULL) {
        return unknown_command(&world->request.words, server, language);
    }
    Text sentence = SAY(language, MSG_REFUSED, server, command->name);
    const Bytes *const key = world_named_key(world);
    const Object *const value =
        key == NULL ? NULL : db_peek(&world->engine.ctx, world_db(world), *key);
    if (line_has(resp, "keystep does not simulate")) {
        return SAY(language,
                   command->family == FAMILY_SERVER ? MSG_SETTING_NOT_SIMULATED
                                                    : MSG_REFUSED_NOT_SIMULATED,
                   server);
    }
    if (line_starts_with(resp, "-ERR Can't execute") || line_starts_with(resp, "-ERR Replica")) {
        return text_of_string(message(language, MSG_REFUSED_LISTENER));
    }
    const char *const cause = cause_of(resp, language);
    if (cause != NULL) {
        append_sentence(&sentence, language, cause);
    } else if (line_starts_with(resp, "-ERR wrong number") ||
               line_starts_with(resp, "-ERR syntax")) {
        append_sentence(&sentence, language,
                        SAY(language, MSG_REFUSED_USAGE, command->name, command->syntax).s);
    } else if (line_starts_with(resp, "-WRONGTYPE") && value != NULL &&
               has_one_key(&world->request)) {
        append_sentence(
            &sentence, language,
            SAY(language, MSG_REFUSED_TYPE, text_name(*key, 20), TYPE_NAMES[value->type]).s);
    }
    return sentence;
}

/* The script is posing a puzzle, and the inside would give it away. */
static bool is_secret(const Moment *moment) {
    return moment->world->stage.picture == PICTURE_CLIENT && moment->prediction == NULL;
}

/* "UNLINK came in Redis 4.0, and this is 3.0." */
static Text lack_text(const World *world, Language language) {
    static const Message WORDS[] = {[LACKS_UNTIL] = MSG_LACKS_UNTIL,
                                    [LACKS_BY] = MSG_LACKS_BY,
                                    [LACKS_SINCE] = MSG_LACKS_SINCE};
    const Lack lack = world->engine.lacked;
    const Profile *const profile = world->options.profile;
    if (lack.kind == LACKS_SINCE && lack.version >= profile->version) {
        return SAY(language, MSG_LACKS_NOW, lack.what, profile->title);
    }
    if (lack.maker != profile->maker && lack.kind != LACKS_SINCE) {
        return SAY(language, lack.kind == LACKS_BY ? MSG_LACKS_OTHERS_BY : MSG_LACKS_OTHERS,
                   lack.what, version_text(lack.version), profile->title, maker_name(lack.maker));
    }
    return SAY(language, WORDS[lack.kind], lack.what, version_text(lack.version), profile->title);
}

void outcome_of_reply(Text *sentence, const Moment *moment, Language language) {
    const World *const world = moment->world;
    const Bytes resp = moment->event->reply.resp;
    if (world->engine.lacked.kind != LACKS_NOTHING) {
        *sentence = lack_text(world, language);
    } else if (resp_is_error(resp)) {
        *sentence = refusal(world, resp, language);
    } else if (world->request.was_queued) {
        *sentence = tell(is_secret(moment) ? "@hidden queued" : "@queued", moment, language);
    } else {
        *sentence = tell(is_secret(moment) ? "@hidden" : NULL, moment, language);
    }
}

void outcome_of_repeat(Text *sentence, const Moment *moment, Language language) {
    *sentence = tell(is_secret(moment) ? "@hidden repeat" : "@repeat", moment, language);
}

void outcome_of_wait(Text *sentence, const Moment *moment, Language language) {
    const Picture staged = moment->world->stage.picture;
    /* Then the subject is a timer, not what Redis itself did. */
    const bool shows_a_timer =
        staged == PICTURE_HEAP || staged == PICTURE_WHEEL || staged == PICTURE_TIERED;
    const char *const usual = staged == PICTURE_CACHE ? "@cache wait" : "@wait";
    const char *const occasion = shows_a_timer ? "@timer wait" : usual;
    *sentence = tell(is_secret(moment) ? "@hidden wait" : occasion, moment, language);
}
