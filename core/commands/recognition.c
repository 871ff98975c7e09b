/* Telling a mistake, a later version's command and one that is not simulated apart. */
#include "commands/recognition.h"

#include "history/other_commands.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

static void fail_in_group(Buffer *reply, const Bytes *argv, size_t argc) {
    char group[16] = {0};
    for (size_t i = 0; i < argv[0].length; i++) {
        group[i] = (char)(argc == 1 ? tolower(argv[0].data[i]) : toupper(argv[0].data[i]));
    }
    if (argc == 1) {
        reply_error(reply, "ERR wrong number of arguments for '%s' command", group);
    } else {
        reply_error(reply, "ERR unknown subcommand '%.*s'. Try %s HELP.", QUOTED_START(argv[1]),
                    group);
    }
}

static void fail_unknown(const Call *call) {
    const Bytes *const argv = call->argv;
    if (command_is_group_in(call->ctx->profile, argv[0])) {
        fail_in_group(call->reply, argv, call->argc);
        return;
    }
    if (call->ctx->profile->terse_errors) {
        reply_error(call->reply, "ERR unknown command '%.*s'", QUOTED_START(argv[0]));
        return;
    }
    char start[160] = ""; /* Redis quotes the first 128 bytes or so of the arguments */
    for (size_t i = 1, used = 0; i < call->argc && used < 128; i++, used = strlen(start)) {
        const size_t shown = argv[i].length < 128 - used ? argv[i].length : 128 - used;
        (void)snprintf(start + used, sizeof start - used, "'%.*s' ", (int)shown, argv[i].data);
    }
    reply_error(call->reply, "ERR unknown command '%.*s'%s%s", QUOTED_START(argv[0]),
                call->argc > 1 ? ", with args beginning with: "
                               : call_saying(call, SAYING_NO_ARGUMENTS),
                start);
}

bool command_is_known(Call *call) {
    const Profile *const profile = call->ctx->profile;
    const Command *const command = call->command;
    if (command != NULL && command_is_in(profile, command)) {
        return true;
    }
    call->command = NULL;
    const NotSimulated other = command_not_simulated(call->argv, call->argc);
    if (command != NULL) {
        call_unless_lacking(
            call, profile_lack(profile, command->since,
                               command->family == FAMILY_BLOOM ? "MODULE (BF.*)" : command->name));
    } else if (other.words > 0 &&
               call_unless_lacking(call, profile_lack(profile, other.since, other.name))) {
        const Bytes second = other.words == 2 ? call->argv[1] : bytes_of("");
        return reply_error(call->reply,
                           "ERR '%.*s%s%.*s' is a %s command, but keystep does not simulate %s",
                           QUOTED_START(call->argv[0]), other.words == 2 ? " " : "",
                           QUOTED_START(second), maker_name(profile->maker), other.area);
    }
    fail_unknown(call);
    return false;
}

bool command_has_its_arguments(Call *call) {
    /* Before these features, each command took exactly so many words. */
    static const struct {
        size_t words;
        Feature feature;
    } FIXED[COMMAND_COUNT] = {[POSITION_OF_spop] = {2, FEATURE_SPOP_COUNT},
                              [POSITION_OF_bgsave] = {1, FEATURE_BGSAVE_SCHEDULE},
                              [POSITION_OF_hset] = {4, FEATURE_HSET_MANY},
                              [POSITION_OF_lpushx] = {3, FEATURE_PUSHX_MANY},
                              [POSITION_OF_rpushx] = {3, FEATURE_PUSHX_MANY},
                              [POSITION_OF_flush] = {1, FEATURE_FLUSH_ASYNC},
                              [POSITION_OF_flushdb] = {1, FEATURE_FLUSH_ASYNC},
                              [POSITION_OF_client_list] = {2, FEATURE_CLIENT_LIST_TYPE},
                              [POSITION_OF_lpop] = {2, FEATURE_POP_COUNT},
                              [POSITION_OF_rpop] = {2, FEATURE_POP_COUNT},
                              [POSITION_OF_expire] = {3, FEATURE_EXPIRE_CONDITIONS},
                              [POSITION_OF_pexpire] = {3, FEATURE_EXPIRE_CONDITIONS},
                              [POSITION_OF_expireat] = {3, FEATURE_EXPIRE_CONDITIONS},
                              [POSITION_OF_pexpireat] = {3, FEATURE_EXPIRE_CONDITIONS},
                              [POSITION_OF_config_get] = {3, FEATURE_CONFIG_MANY},
                              [POSITION_OF_config_set] = {4, FEATURE_CONFIG_MANY},
                              [POSITION_OF_info] = {2, FEATURE_INFO_MANY},
                              [POSITION_OF_zrank] = {3, FEATURE_RANK_WITH_SCORE},
                              [POSITION_OF_zrevrank] = {3, FEATURE_RANK_WITH_SCORE}};
    const size_t index = command_index(call->command);
    return (command_takes(call->command, call->argc) &&
            (FIXED[index].words == 0 || call->argc <= FIXED[index].words ||
             call_has(call, FIXED[index].feature))) ||
           call_fail_arity(call);
}
