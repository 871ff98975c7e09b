/* The sentences for replies, and for the ends of repeats and waits. */
#include "subjects/inputs/outcome.h"

#include "history/other_commands.h"
#include "pictures/labels.h"
#include "strings/cli_reply.h"
#include "strings/lines.h"
#include "text/about.h"
#include "text/problem_text.h"

#include <string.h>

static bool names_a_key(const Request *request) {
    const Command *const command = request->command;
    return command != NULL && command->key_position > 0 &&
           command->key_position < request->words.count;
}

/* The value of the key that the latest command named, or NULL. */
static const Object *named_value(const World *world) {
    return names_a_key(&world->request)
               ? db_peek(&world->engine.ctx, world_db(world), buffer_bytes(&world->stage.last_key))
               : NULL;
}

static Text key_name(const World *world) {
    return text_name(buffer_bytes(&world->stage.last_key), 20);
}

static bool has_state_worth_telling(Family family) {
    return family <= FAMILY_ZSET || family == FAMILY_VALUE || family == FAMILY_SCAN;
}

static void add_state(Text *sentence, const Moment *moment, Language language) {
    const World *const world = moment->world;
    const Object *const value = named_value(world);
    const Picture staged = world->stage.picture;
    if (value == NULL || world->request.was_queued ||
        !has_state_worth_telling(world->request.command->family)) {
        return;
    }
    const char *const encoding = ENCODING_NAMES[value->encoding];
    if (value->type != TYPE_STRING) {
        append_sentence(
            sentence, language,
            SAY(language, MSG_STATE_COLLECTION, key_name(world), encoding, object_count(value)).s);
    } else if (moment->event->kind == EVENT_REPEAT_END) {
        append_sentence(sentence, language,
                        SAY(language, MSG_STATE_KEYS, table_count(&world_db(world)->keys),
                            table_count(&world_db(world)->expires))
                            .s);
    } else if (staged == PICTURE_AUTO || staged == PICTURE_BYTES) {
        append_sentence(sentence, language,
                        SAY(language, MSG_STATE_STRING, key_name(world), encoding).s);
    }
}

static void add_dead_count(Text *sentence, const World *world, Language language) {
    const size_t dead = shadow_score(&world->shadow, RIVAL_SWEEP, world_ms(world)).dead_held;
    if (dead > 0) {
        append_sentence(sentence, language, SAY(language, MSG_STATE_DEAD, dead).s);
    }
}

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

static Text refusal(const World *world, Bytes resp, Language language) {
    const Command *const command = world->request.command;
    const char *const server = maker_name(world->options.profile->maker);
    if (command == NULL) {
        return unknown_command(&world->request.words, server, language);
    }
    Text sentence = SAY(language, MSG_REFUSED, server);
    const Object *const value = named_value(world);
    /* With several keys, the one at fault may not be the first. */
    const bool one_key = strstr(command->syntax, "[key ...]") == NULL &&
                         strstr(command->syntax, "destination") == NULL;
    if (line_has(resp, "keystep does not simulate")) {
        return SAY(language,
                   command->family == FAMILY_SERVER ? MSG_SETTING_NOT_SIMULATED
                                                    : MSG_REFUSED_NOT_SIMULATED,
                   server);
    }
    if (line_starts_with(resp, "-ERR Can't execute") || line_starts_with(resp, "-ERR Replica")) {
        return text_of_string(message(language, MSG_REFUSED_LISTENER));
    }
    if (line_starts_with(resp, "-OOM")) {
        append_sentence(&sentence, language, message(language, MSG_REFUSED_MEMORY));
    } else if (line_starts_with(resp, "-ERR wrong number") ||
               line_starts_with(resp, "-ERR syntax")) {
        append_sentence(&sentence, language,
                        SAY(language, MSG_REFUSED_USAGE, command->name, command->syntax).s);
    } else if (line_starts_with(resp, "-WRONGTYPE") && value != NULL && one_key) {
        append_sentence(
            &sentence, language,
            SAY(language, MSG_REFUSED_TYPE, key_name(world), TYPE_NAMES[value->type]).s);
    }
    return sentence;
}

static bool sets_an_encoding_limit(const Request *request) {
    return request->command->handler == command_config_set &&
           strstr(text_cut(request->words.at[2], 40).s, "-max-") != NULL;
}

/* What to add to the command's own line, about the key that it changed. */
static Text after_change(const World *world, Language language) {
    const Command *const command = world->request.command;
    if (world_seen(world, EVENT_BLOCK_WAKE) > 0) {
        return text_of_string(message(language, MSG_WAITER_SERVED));
    }
    if (named_value(world) == NULL && command->handler != command_move) {
        return SAY(language, MSG_STATE_GONE, key_name(world));
    }
    return text_of_string(command->handler == command_set &&
                                  world_seen(world, EVENT_DEADLINE_CLEAR) > 0
                              ? message(language, MSG_SET_DROPS_DEADLINE)
                              : "");
}

static Text answer_about_key(const World *world, Bytes resp, Language language) {
    const Command *const command = world->request.command;
    const bool is_missing = named_value(world) == NULL;
    Text sentence = text_of_string(message(language, command_about(command)));
    if (world->request.changed_a_key) {
        const Text more = after_change(world, language);
        if (more.s[0] != '\0') {
            append_sentence(&sentence, language, more.s);
        }
    } else if (command->handler == command_set && is_missing && !resp_is_nil(resp)) {
        return SAY(language, MSG_SET_TOO_LATE, key_name(world));
    } else if (command->handler == command_set) {
        return SAY(language, is_missing ? MSG_SET_NEEDS_OLD : MSG_SET_NEEDS_NEW, key_name(world));
    } else if (is_missing && command->arity > 0) { /* how it works is then beside the point */
        return SAY(language, MSG_FOUND_NOTHING, key_name(world), command->name);
    } else if (command_writes(command)) {
        append_sentence(&sentence, language, message(language, MSG_CHANGED_NOTHING));
    }
    return sentence;
}

static Text answer(const World *world, Bytes resp, Language language) {
    const Request *const request = &world->request;
    const Command *const command = request->command;
    if (request->was_queued) {
        return SAY(language, MSG_ONLY_QUEUED, command->name);
    }
    if (names_a_key(request) && command->family != FAMILY_BLOCKING &&
        command->family != FAMILY_TRANSACTION) {
        return answer_about_key(world, resp, language);
    }
    if (command->family == FAMILY_BLOCKING && world_seen(world, EVENT_RESUME) > 0 &&
        resp_is_nil(resp)) {
        return SAY(language, MSG_WAITED_IN_VAIN, command->name);
    }
    if (command->handler == command_keys && world->options.profile->keys_frees_dead) {
        return text_of_string(message(language, MSG_KEYS_FREES_DEAD));
    }
    const bool gave_up = command->handler == command_exec && resp_is_nil(resp);
    Text sentence =
        text_of_string(message(language, gave_up ? MSG_EXEC_GAVE_UP : command_about(command)));
    if (sets_an_encoding_limit(request)) {
        append_sentence(&sentence, language, message(language, MSG_LIMIT_COMES_LATER));
    }
    return sentence;
}

static void add_after_wait(Text *sentence, const World *world, Language language) {
    const Picture staged = world->stage.picture;
    if (staged == PICTURE_HEAP || staged == PICTURE_WHEEL || staged == PICTURE_TIERED) {
        return; /* the subject is a timer, not what Redis itself did */
    }
    if (world_seen(world, EVENT_EXPIRE_DELETE) > 0) {
        append_sentence(sentence, language,
                        SAY(language, MSG_STATE_FREED, world_seen(world, EVENT_EXPIRE_DELETE)).s);
    }
    if (world_seen(world, EVENT_FIELD_EXPIRE) > 0) {
        append_sentence(
            sentence, language,
            SAY(language, MSG_STATE_FIELDS_FREED, world_seen(world, EVENT_FIELD_EXPIRE)).s);
    }
    if (world->engine.sessions.waiting > 0) {
        append_sentence(sentence, language,
                        SAY(language, MSG_STILL_BLOCKED, world->engine.sessions.waiting).s);
    }
    add_dead_count(sentence, world, language);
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
    } else if (!is_secret(moment)) {
        *sentence = answer(world, resp, language);
        add_state(sentence, moment, language);
        if (world->request.command->handler == command_dbsize) {
            add_dead_count(sentence, world, language);
        }
    }
}

void outcome_of_repeat(Text *sentence, const Moment *moment, Language language) {
    const struct repeat_end_event *const end = &moment->event->repeat_end;
    if (end->errors > 0) {
        append_sentence(sentence, language, SAY(language, MSG_REPEAT_ERRORS, end->errors).s);
    }
    if (end->times > 0 && !is_secret(moment)) {
        add_state(sentence, moment, language);
    }
}

void outcome_of_wait(Text *sentence, const Moment *moment, Language language) {
    if (!is_secret(moment)) {
        add_after_wait(sentence, moment->world, language);
    }
}
