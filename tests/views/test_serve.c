/* The server, on a loopback port of its own, driven turn by turn from this same thread. */
#include "host/host_memory.h"
#include "player/keeping.h"
#include "serve/server.h"
#include "serve/sockets.h"
#include "views/shell.h"
#include "views/viewer.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "script/read.h"
#include "strings/lines.h"
#include "views/client_socket.h"

typedef struct {
    Server server;
    Viewer *viewer;
    char heard[4096];
} Stand;

static Stand *stand_open(void) {
    Stand *const stand = must(calloc(1, sizeof *stand));
    Preferences preferences = {
        .seed = 1, .language = ENGLISH, .wall_start_ms = (int64_t)time(NULL) * 1000};
    Playback *const playback = playback_open(script_read(bytes_of(""), FORMAT_SCRIPT), bytes_of(""),
                                             &preferences, &(Problem){0});
    playback->is_served = true;
    playback->latest_stop = 1;
    stand->viewer = viewer_open(NULL);
    app_open(&stand->viewer->app, &preferences, playback);
    Text address;
    const int listener = socket_listen("127.0.0.1", 0, &address);
    assert_true(listener >= 0);
    server_open(&stand->server, listener, address, &preferences, playback);
    return stand;
}

static void stand_close(Stand *stand) {
    server_close(&stand->server);
    viewer_close(stand->viewer);
    free(stand);
}

static int join(Stand *stand) {
    return client_socket(strchr(stand->server.address.s, ':') + 1);
}

static void say(Stand *stand, int client, Bytes bytes) {
    while (bytes.length > 0) {
        size_t count = 0;
        assert_int_equal(socket_send(client, bytes, &count), TRANSFER_DONE);
        bytes = bytes_slice(bytes, count, bytes.length);
        server_turn(&stand->server, -1, 0);
    }
}

/* Returns what comes until there are `length` bytes, with "<closed>" if the server hangs up first.
 */
static const char *hear(Stand *stand, int client, size_t length) {
    size_t used = 0;
    for (int turn = 0; used < length && turn < 3000; turn++) {
        size_t count = 0;
        server_turn(&stand->server, client, 10);
        if (socket_receive(client, stand->heard + used, length - used, &count) != TRANSFER_DONE) {
            used += (size_t)snprintf(stand->heard + used, 16, "<closed>");
            break;
        }
        used += count;
    }
    stand->heard[used] = '\0';
    return stand->heard;
}

static void exchange(Stand *stand, int client, const char *request, const char *reply) {
    say(stand, client, bytes_of(request));
    assert_string_equal(hear(stand, client, strlen(reply)), reply);
}

TEST(resp_and_inline_requests_can_be_pipelined_in_any_pieces) {
    static const char REQUESTS[] = "*3\r\n$3\r\nSET\r\n$1\r\nk\r\n$4\r\na\r\nb\r\n*0\r\n\r\nGET "
                                   "k\nset q “\r\nSTRLEN \"q\"\r\n";
    Stand *const stand = stand_open();
    const int client = join(stand);
    for (size_t piece = 1; piece < sizeof REQUESTS; piece += 7) {
        for (size_t at = 0; at < strlen(REQUESTS); at += piece) {
            say(stand, client,
                bytes_slice(bytes_of(REQUESTS), at, min_size(at + piece, strlen(REQUESTS))));
        }
        exchange(stand, client, "", "+OK\r\n$4\r\na\r\nb\r\n+OK\r\n:3\r\n");
    }
    close(client);
    stand_close(stand);
}

TEST(a_malformed_request_closes_only_its_own_connection) {
    static const char *const CASES[][2] = {
        {"*x\r\n", "invalid multibulk length"},
        {"*3000000000\r\n", "invalid multibulk length"},
        {"*1\r\nfoo\r\n", "expected '$', got 'f'"},
        {"*1\r\n$-1\r\n", "invalid bulk length"},
        {"*1\r\n$536870913\r\n", "invalid bulk length"},
        {"GET \"a\r\n", "unbalanced quotes in request"},
    };
    Stand *const stand = stand_open();
    const int bystander = join(stand);
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        const int client = join(stand);
        exchange(stand, client, text_format("PING\r\n%s", CASES[i][0]).s,
                 text_format("+PONG\r\n-ERR Protocol error: %s\r\n<closed>", CASES[i][1]).s);
        close(client);
        exchange(stand, bystander, "PING\r\n", "+PONG\r\n");
    }
    assert_int_equal(present_world(&stand->server.present)->engine.sessions.count, 1);
    close(bystander);
    stand_close(stand);
}

/* There are enough before it for the world to have been copied, and some more since. */
TEST(a_command_past_the_memory_limit_is_undone_and_loses_nothing) {
    Live live;
    RunOptions options = run_options(profile_default(), 1);
    options.memory_limit = (size_t)MEMORY_MIB_MIN << 20;
    live_open(&live, options);
    Input input = {.kind = INPUT_COMMAND,
                   .is_served = true,
                   .text = bytes_of(""),
                   .operand = bytes_of("*3\r\n$5\r\nRPUSH\r\n$1\r\nl\r\n$1\r\nx\r\n")};
    for (size_t i = 0; i < 9000; i++) {
        assert_true(live_play(&live, &input, (Listener){0}));
    }
    input.operand = bytes_of("*4\r\n$8\r\nSETRANGE\r\n$1\r\nh\r\n$7\r\n9000000\r\n$1\r\nx\r\n");
    assert_false(live_play(&live, &input, (Listener){0}));
    const Engine *const engine = &live.runner.world->engine;
    assert_int_equal(table_count(&engine->dbs[0].keys), 1);
    assert_int_equal(object_count(db_peek(&engine->ctx, &engine->dbs[0], bytes_of("l"))), 9000);
    live_close(&live);
}

TEST(a_screen_whose_world_is_full_stops_following_and_clients_go_on) {
    Stand *const stand = stand_open();
    Present *const present = &stand->server.present;
    Runner *const runner = &present->playback->timeline.runner;
    RunOptions small = runner->options;
    small.memory_limit = (size_t)MEMORY_MIB_MIN << 20;
    runner_close(runner);
    runner_open(runner, small);
    present->playback->timeline.is_at_end = false;
    const int client = join(stand);
    exchange(stand, client, "SETRANGE large 9000000 x\r\nSET later 1\r\n", ":9000001\r\n+OK\r\n");
    present_catch_up(present);
    assert_true(present->is_screen_full);
    assert_int_equal(backlog_bytes(&present->unseen), 0);
    assert_lacks(look(stand->viewer), "later");
    exchange(stand, client, "DBSIZE\r\n", ":2\r\n");
    close(client);
    stand_close(stand);
}

TEST(a_line_that_never_ends_is_refused) {
    static const char *const CASES[][2] = {
        {"x", "inline request"}, {"*", "mbulk count string"}, {"*1\r\n$", "bulk count string"}};
    char *const line = must(malloc(REQUEST_LINE_MAX + 16));
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        RequestReader reader = {0};
        memset(line, '1', REQUEST_LINE_MAX + 16);
        memcpy(line, CASES[i][0], strlen(CASES[i][0]));
        assert_int_equal(request_read(&reader, (Bytes){line, 1000}), REQUEST_INCOMPLETE);
        assert_int_equal(request_read(&reader, (Bytes){line, REQUEST_LINE_MAX + 16}),
                         REQUEST_MALFORMED);
        assert_string_equal(reader.error, text_format("too big %s", CASES[i][1]).s);
    }
    free(line);
}

TEST(a_browser_is_hung_up_on) {
    Stand *const stand = stand_open();
    const int client = join(stand);
    exchange(stand, client, "POST / HTTP/1.1\r\n\r\nSET k v\r\n", "<closed>");
    assert_int_equal(table_count(&present_world(&stand->server.present)->engine.dbs[0].keys), 0);
    close(client);
    stand_close(stand);
}

TEST(a_client_that_never_reads_holds_only_its_backlog) {
    Stand *const stand = stand_open();
    const int deaf = join(stand);
    const int other = join(stand);
    exchange(stand, other, "SETRANGE big 1000000 x\r\n", ":1000001\r\n");
    for (int i = 0; i < 500; i++) {
        say(stand, deaf, bytes_of("GET big\r\n"));
    }
    exchange(stand, other, "PING\r\n", "+PONG\r\n");
    assert_in_range(queue_bytes(&stand->server.connections[0].replies).length >> 20, UNREAD_MIB - 8,
                    UNREAD_MIB + 1);
    close(deaf);
    close(other);
    stand_close(stand);
}

TEST(deadlines_follow_the_wall_clock) {
    Stand *const stand = stand_open();
    const int client = join(stand);
    exchange(stand, client,
             text_format("SET old v EXAT %lld\r\nSET new v EXAT %lld\r\nEXISTS old new\r\n",
                         (long long)time(NULL) - 9, (long long)time(NULL) + 999)
                 .s,
             "+OK\r\n+OK\r\n:1\r\n");
    exchange(stand, client, "SET brief v PX 1\r\n", "+OK\r\n");
    while (table_count(&present_world(&stand->server.present)->engine.dbs[0].keys) > 1) {
        server_turn(&stand->server, -1, -1); /* only cron can end this wait */
    }
    present_catch_up(&stand->server.present);
    assert_contains(look_at(stand->viewer, EVENT_CYCLE_END, 1), "expires dict");
    close(client);
    stand_close(stand);
}

TEST(clients_are_answered_while_the_screen_is_in_the_past) {
    Stand *const stand = stand_open();
    Present *const present = &stand->server.present;
    Viewer *const v = stand->viewer;
    const int client = join(stand);
    exchange(stand, client, "INCR n\r\nINCR n\r\n", ":1\r\n:2\r\n");
    assert_true(present_catch_up(present));
    assert_contains(look(v), "> INCR n  → (integer) 2");
    press(v, PRESS_UP);
    exchange(stand, client, "INCR n\r\n", ":3\r\n");
    assert_false(present_catch_up(present));
    assert_contains(look(v), "→ (integer) 1");
    assert_contains(v->screen, "PAST");
    type_text(v, ":SET n 100\n");
    exchange(stand, client, "INCR n\r\n", ":4\r\n");
    assert_false(present_catch_up(present));
    type_text(v, "\033r");
    present_catch_up(present);
    press(v, PRESS_END);
    assert_contains(look(v), "→ (integer) 4");
    assert_contains(v->screen, "LIVE");
    close(client);
    stand_close(stand);
}

TEST(the_oldest_history_goes_first) {
    Stand *const stand = stand_open();
    Present *const present = &stand->server.present;
    Timeline *const timeline = &present->playback->timeline;
    const bool can_checkpoint = timeline->runner.options.mode == ARENA_REGION;
    present->history_bytes = 20000;
    timeline->checkpoints.spacing = 10;
    const int client = join(stand);
    for (int n = 1; n <= 1500; n++) {
        exchange(stand, client, "INCR n\r\n", text_format(":%d\r\n", n).s);
        if (n % 50 == 0) {
            present_catch_up(present);
        }
    }
    assert_int_equal(timeline->entry_bytes < 4 * present->history_bytes, can_checkpoint);
    assert_contains(look(stand->viewer), "→ (integer) 1500");
    press(stand->viewer, PRESS_HOME);
    assert_int_equal(present->playback->step > 3000, can_checkpoint);
    press(stand->viewer, PRESS_LEFT);
    type_text(stand->viewer, ":GET n\n\033r");
    press(stand->viewer, PRESS_DOWN);
    assert_contains(look(stand->viewer), "> INCR n  → (integer) ");
    close(client);
    stand_close(stand);
}

TEST(a_what_if_is_kept_when_clients_crowd_it_out_and_when_history_has_gone) {
    Stand *const stand = stand_open();
    Present *const present = &stand->server.present;
    present->app = &stand->viewer->app;
    keeping_start(present->app, stdout);
    present->history_bytes = 20000;
    present->playback->timeline.checkpoints.spacing = 10;
    const int client = join(stand);
    type_text(stand->viewer, ":SET first 1\n");
    for (int n = 1; n <= 1500; n++) {
        exchange(stand, client, "INCR n\r\n", text_format(":%d\r\n", n).s);
        present_catch_up(present);
    }
    assert_null(present->playback->timeline.branch);
    type_text(stand->viewer, "SET second 2\n");
    close(client);
    stand_close(stand);
    assert_string_equal(shell("cat keystep/sessions/* | grep ^SET")->text,
                        "SET first 1\nSET second 2\n");
}

TEST(messages_reach_a_subscriber_even_while_it_waits) {
    Stand *const stand = stand_open();
    const int listener = join(stand);
    const int speaker = join(stand);
    say(stand, listener, bytes_of("HELLO 3\r\n"));
    assert_contains(hear(stand, listener, strlen("%7\r\n")), "%7");
    while (
        !line_ends_with(bytes_of(hear(stand, listener, 1)), "*")) { /* up to its list of modules */
    }
    exchange(stand, listener, "SUBSCRIBE c\r\nBLPOP q 0\r\nPING\r\n",
             "0\r\n>3\r\n$9\r\nsubscribe\r\n$1\r\nc\r\n:1\r\n");
    exchange(stand, speaker, "PUBLISH c m\r\n", ":1\r\n");
    exchange(stand, listener, "", ">3\r\n$7\r\nmessage\r\n$1\r\nc\r\n$1\r\nm\r\n");
    exchange(stand, speaker, "RPUSH q x\r\n", ":1\r\n");
    exchange(stand, listener, "", "*2\r\n$1\r\nq\r\n$1\r\nx\r\n+PONG\r\n");
    close(listener);
    close(speaker);
    stand_close(stand);
}

TEST(a_subscriber_that_never_reads_is_cut_off) {
    enum {
        MESSAGE_BYTES = 1 << 20
    };
    Stand *const stand = stand_open();
    const int listener = join(stand);
    const int speaker = join(stand);
    char *const message = must(calloc(1, MESSAGE_BYTES));
    exchange(stand, listener, "SUBSCRIBE c\r\n", "*3\r\n$9\r\nsubscribe\r\n$1\r\nc\r\n:1\r\n");
    int sent = 0;
    do {
        assert_in_range(++sent, 1, 2 * UNREAD_MAIL_MIB); /* the system holds a few MiB too */
        say(stand, speaker,
            bytes_of(text_format("*3\r\n$7\r\nPUBLISH\r\n$1\r\nc\r\n$%d\r\n", MESSAGE_BYTES).s));
        say(stand, speaker, (Bytes){message, MESSAGE_BYTES});
        say(stand, speaker, bytes_of("\r\n"));
    } while (strcmp(hear(stand, speaker, strlen(":1\r\n")), ":1\r\n") == 0);
    assert_string_equal(stand->heard, ":0\r\n");
    assert_true(sent >= UNREAD_MAIL_MIB);
    assert_int_equal(stand->server.count, 1);
    free(message);
    close(listener);
    close(speaker);
    stand_close(stand);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(resp_and_inline_requests_can_be_pipelined_in_any_pieces),
        cmocka_unit_test(a_malformed_request_closes_only_its_own_connection),
        cmocka_unit_test(a_command_past_the_memory_limit_is_undone_and_loses_nothing),
        cmocka_unit_test(a_screen_whose_world_is_full_stops_following_and_clients_go_on),
        cmocka_unit_test(a_line_that_never_ends_is_refused),
        cmocka_unit_test(a_browser_is_hung_up_on),
        cmocka_unit_test(a_client_that_never_reads_holds_only_its_backlog),
        cmocka_unit_test(deadlines_follow_the_wall_clock),
        cmocka_unit_test(clients_are_answered_while_the_screen_is_in_the_past),
        cmocka_unit_test(the_oldest_history_goes_first),
        cmocka_unit_test(a_what_if_is_kept_when_clients_crowd_it_out_and_when_history_has_gone),
        cmocka_unit_test(messages_reach_a_subscriber_even_while_it_waits),
        cmocka_unit_test(a_subscriber_that_never_reads_is_cut_off),
    };
    return cmocka_run_group_tests(tests, shell_enter, shell_leave);
}
