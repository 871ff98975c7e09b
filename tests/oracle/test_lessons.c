/* Each lesson is played, and every command that it runs under a server's version is sent to that
 * server too, on a connection for each client. The replies must agree, but for those that depend
 * on luck, on a modelled figure, or on timing finer than a test can keep. */
#include "host/host_memory.h"
#include "replies.h"
#include "script/read.h"
#include "strings/cli_reply.h"
#include "strings/lines.h"
#include "support/testing.h"
#include "versions.h"
#include "world/alike.h"
#include "world/runner.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    LINKS_MAX = 16,
    LONGEST_WAIT_MS = 3000,
    CLOSE_MS = 2000,
    LESSON_BYTES_MAX = 65536
};

typedef struct {
    char client[32];
    Server link;
} Link;

typedef struct {
    const Opponent *opponent;
    const char *path;
    bool is_following; /* the server holds what the world does */
    Server server;
    Link links[LINKS_MAX];
    size_t link_count;
    bool is_unsure; /* of the reply to the latest command */
    bool is_close;  /* its key is about to expire */
    Buffer answer;
    size_t compared, passed_over;
} Mirror;

static void stop_following(Mirror *m) {
    if (m->is_following) {
        while (m->link_count > 0) {
            server_hang_up(&m->links[--m->link_count].link);
        }
        server_stop(&m->server);
    }
    m->is_following = false;
}

static void start_following(Mirror *m, const Profile *profile) {
    stop_following(m);
    m->is_following = profile == m->opponent->profile;
    assert_true(!m->is_following ||
                server_start(&m->server, m->opponent->program, m->opponent->configuration));
}

static Server *link_of(Mirror *m, Bytes client) {
    for (size_t i = 0; i < m->link_count; i++) {
        if (bytes_equal(bytes_of(m->links[i].client), client)) {
            return &m->links[i].link;
        }
    }
    assert_true(m->link_count < LINKS_MAX);
    Link *const link = &m->links[m->link_count++];
    (void)snprintf(link->client, sizeof link->client, "%.*s", (int)client.length, client.data);
    link->link = server_connect(&m->server);
    return &link->link;
}

static bool is_among(const Command *command, const char *names) {
    char name[40];
    (void)snprintf(name, sizeof name, ",%s,", command == NULL ? "" : command->name);
    return strstr(names, name) != NULL;
}

static bool has_deadlines(const World *world) {
    return table_count(&world_db(world)->expires) > 0 ||
           timed_hashes_count(&world_db(world)->timed_hashes) > 0;
}

static bool is_unsure(const World *world) {
    const Command *const command = world->request.command;
    if (command == NULL) {
        return false;
    }
    if (command->family == FAMILY_SCAN || command->family == FAMILY_BLOOM ||
        is_among(command, ",PTTL,TIME,INFO,LASTSAVE,RANDOMKEY,SPOP,SRANDMEMBER,OBJECT "
                          "IDLETIME,OBJECT FREQ,SLOWLOG GET,SLOWLOG LEN,MEMORY USAGE,DEBUG "
                          "OBJECT,DEBUG HTSTATS,DEBUG HTSTATS-KEY,")) {
        return true;
    }
    return has_deadlines(world) && is_among(command, ",DBSIZE,KEYS,");
}

static bool is_close(const World *world) {
    const Request *const request = &world->request;
    const Command *const command = request->command;
    if (command == NULL || command->key_position == 0 ||
        command->key_position >= request->words.count) {
        return false;
    }
    const int64_t deadline_ms = db_peek_deadline(&world->engine.ctx, world_db(world),
                                                 request->words.at[command->key_position]);
    const int64_t left_ms = deadline_ms - clock_unix_ms(&world->engine.ctx.clock);
    return deadline_ms != NO_DEADLINE && left_ms >= 0 && left_ms < CLOSE_MS;
}

static void compare(Mirror *m, const Moment *moment) {
    const Request *const request = &moment->world->request;
    const Bytes theirs = server_receive(link_of(m, moment->event->reply.client), &m->answer);
    const Bytes ours = moment->event->reply.resp;
    if (request->input->kind != INPUT_COMMAND) {
        return;
    }
    char *const printed[] = {cli_reply_text(ours, CLI_EXACT, SIZE_MAX),
                             cli_reply_text(theirs, CLI_EXACT, SIZE_MAX)};
    const bool agree = replies_read_alike(bytes_of(printed[0]), bytes_of(printed[1]),
                                          leeway_of(request->command, request->words.count)) ||
                       (is_among(request->command, ",TTL,") && reply_number(theirs) > 0 &&
                        llabs(reply_number(ours) - reply_number(theirs)) <= CLOSE_MS / 1000);
    if (!agree && !m->is_unsure) {
        fail_msg("%s:%zu:\nkeystep: %sredis:   %s", m->path, request->input->line, printed[0],
                 printed[1]);
    }
    ++*(m->is_unsure ? &m->passed_over : &m->compared);
    free(printed[0]);
    free(printed[1]);
    /* The write reached the server after the deadline, so from here it holds other data. */
    if (!agree && m->is_close && command_writes(request->command)) {
        printf("%s:%zu came too late, and the rest of its world is skipped\n", m->path,
               request->input->line);
        stop_following(m);
    }
}

/* By its second answer, the server has read what was sent before the first question. */
static void let_it_block(Mirror *m) {
    server_ask(&m->server, (const Bytes[]){bytes_of("PING")}, 1, &m->answer);
    server_ask(&m->server, (const Bytes[]){bytes_of("PING")}, 1, &m->answer);
}

static void wait_too(Mirror *m, const World *world, int64_t ms) {
    const bool matters = has_deadlines(world) || world->engine.ledger.child.job != JOB_NONE;
    if (matters && ms > LONGEST_WAIT_MS) {
        stop_following(m);
    } else if (matters) {
        nanosleep(&(const struct timespec){(ms + 5) / 1000, (ms + 5) % 1000 * NS_PER_MS}, NULL);
    }
}

/* No real server would go the same way after these. */
static bool parts_ways(const Moment *moment) {
    const EventKind kind = moment->event->kind;
    const Engine *const engine = &moment->world->engine;
    return kind == EVENT_CRASH || kind == EVENT_TRAFFIC || kind == EVENT_DISCONNECT ||
           engine->ctx.settings.of[SETTING_MAXMEMORY] > 1 ||
           engine->ctx.settings.of[SETTING_IO_THREADS] > 1 ||
           (kind == EVENT_SKETCH_NEW && moment->event->sketch_new.bloom);
}

static bool follow(void *user, const Moment *moment) {
    Mirror *const m = user;
    const World *const world = moment->world;
    const Event *const event = moment->event;
    if (event->kind == EVENT_WORLD_START) {
        start_following(m, world->options.profile);
    } else if (!m->is_following || parts_ways(moment)) {
        stop_following(m);
    } else if (event->kind == EVENT_COMMAND) {
        m->is_close = is_close(world);
        m->is_unsure = m->is_close || is_unsure(world);
        server_send(link_of(m, event->command.client), world->request.words.at,
                    world->request.words.count);
    } else if (event->kind == EVENT_REPLY) {
        compare(m, moment);
    } else if (event->kind == EVENT_RECEIVE) {
        assert_true(bytes_equal(server_receive(link_of(m, event->receive.client), &m->answer),
                                event->receive.resp));
    } else if (event->kind == EVENT_BLOCKED) {
        let_it_block(m);
    } else if (event->kind == EVENT_WAIT_START) {
        wait_too(m, world, event->wait_start.ms);
    }
    return true;
}

static void replay(Mirror *m) {
    static char text[LESSON_BYTES_MAX];
    FILE *const file = must(fopen(m->path, "rb"));
    Script *const script =
        script_read((Bytes){text, fread(text, 1, sizeof text, file)}, FORMAT_LESSON);
    assert_true(feof(file));
    assert_int_equal(fclose(file), 0);
    Runner runner;
    runner_open(&runner, run_options(script->profile, script->seed));
    start_following(m, script->profile);
    for (size_t i = 0; i < script->count; i++) {
        assert_int_equal(runner_play(&runner, &script->inputs[i], NOT_CUT,
                                     (Listener){.hear = follow, .user = m}),
                         RUN_FINISHED);
    }
    stop_following(m);
    runner_close(&runner);
    script_free(script);
}

TEST(a_real_server_gives_the_replies_that_the_lessons_show) {
    Arena arena;
    arena_init(&arena, ARENA_PASS_THROUGH, SIZE_MAX / 2);
    Mirror mirror = {.opponent = *state, .answer = {.pool = &(Pool){.arena = &arena}}};
    glob_t found;
    assert_int_equal(glob(PROJECT_DIR "/lessons/en/*.md", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        mirror.path = found.gl_pathv[i];
        replay(&mirror);
    }
    printf("%zu replies compared, %zu passed over\n", mirror.compared, mirror.passed_over);
    globfree(&found);
    arena_reset(&arena);
    if (mirror.opponent->profile == profile_default()) {
        assert_true(mirror.compared >= 200);
    } else if (mirror.compared == 0) {
        skip(); /* no lesson runs under this version */
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_real_server_gives_the_replies_that_the_lessons_show)};
    return challenge_each_version(tests, COUNT_OF(tests));
}
