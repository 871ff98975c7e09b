/* Channels, against a grid of who listens to what. */
#include "clients/channels.h"
#include "support/rig.h"
#include "support/testing.h"

enum {
    CLIENTS = 5,
    NAMES = 4
};

static const char *const NAME_OF[NAMES] = {"a", "b", "a*", "*"};

/* Which of those, as a pattern, fits which as a channel. */
static const bool FITS[NAMES][NAMES] = {
    {true}, {false, true}, {true, false, true}, {true, true, true, true}};

typedef struct {
    Rig *rig;
    Channels *all;
    Session *sessions[CLIENTS];
    bool listens[CLIENTS][TOPIC_COMMANDS][NAMES];
} Model;

static void check_topic(const Model *m, TopicKind kind, size_t name) {
    const Topic *const topic = channels_topic(m->all, kind, bytes_of(NAME_OF[name]));
    size_t expected = 0;
    for (size_t client = 0; client < CLIENTS; client++) {
        expected += m->listens[client][kind][name] ? 1 : 0;
    }
    assert_int_equal(topic != NULL, expected > 0);
    const Subscription *ahead = NULL;
    for (const Subscription *each = topic == NULL ? NULL : topic->first; each != NULL;
         each = each->behind) {
        assert_ptr_equal(each->ahead, ahead);
        assert_ptr_equal(each->topic, topic);
        ahead = each;
        expected--;
    }
    assert_int_equal(expected, 0);
    assert_true(topic == NULL || topic->last == ahead);
}

static void check_subscriber(const Subscriber *subscriber, TopicKind kind) {
    size_t count = 0;
    const Subscription *later = NULL;
    for (const Subscription *each = subscriber->latest[kind]; each != NULL;
         each = each->earlier, count++) {
        assert_ptr_equal(each->later, later);
        assert_ptr_equal(each->subscriber, subscriber);
        later = each;
    }
    assert_int_equal(count, subscriber_count(subscriber, kind));
}

static void check_channels(const Model *m) {
    for (TopicKind kind = 0; kind < TOPIC_COMMANDS; kind++) {
        for (size_t name = 0; name < NAMES; name++) {
            check_topic(m, kind, name);
        }
        for (size_t client = 0; client < CLIENTS; client++) {
            check_subscriber(&m->sessions[client]->subscriber, kind);
        }
    }
    size_t addressed = 0;
    for (size_t client = 0; client < CLIENTS; client++) {
        addressed += m->sessions[client]->subscriber.mail.length > 0 ? 1 : 0;
    }
    for (const Subscriber *each = m->all->first_with_mail; each != NULL;
         each = each->next_with_mail) {
        addressed--;
    }
    assert_int_equal(addressed, 0);
}

static void publish(Model *m, size_t channel) {
    size_t copies = 0;
    for (size_t client = 0; client < CLIENTS; client++) {
        copies += m->listens[client][TOPIC_CHANNEL][channel] ? 1 : 0;
        for (size_t pattern = 0; pattern < NAMES; pattern++) {
            copies += m->listens[client][TOPIC_PATTERN][pattern] && FITS[pattern][channel] ? 1 : 0;
        }
    }
    assert_int_equal(
        channels_publish(m->rig->ctx, m->all, bytes_of(NAME_OF[channel]), bytes_of("m")), copies);
}

static void take_a_turn(Model *m, Random *random) {
    const size_t client = random_below(random, CLIENTS);
    const size_t name = random_below(random, NAMES);
    const TopicKind kind = (TopicKind)random_below(random, TOPIC_COMMANDS);
    const size_t choice = random_below(random, 10);
    bool *const listens = &m->listens[client][kind][name];
    if (choice < 7) {
        const bool joins = choice < 4;
        assert_int_equal((joins ? channels_join : channels_leave)(m->all,
                                                                  &m->sessions[client]->subscriber,
                                                                  kind, bytes_of(NAME_OF[name])),
                         joins != *listens);
        *listens = joins;
    } else if (choice < 9) {
        publish(m, name);
    } else { /* with its mail unread */
        engine_disconnect(&m->rig->engine, m->sessions[client]);
        m->sessions[client] = engine_connect(&m->rig->engine, bytes_of("client"));
        memset(m->listens[client], 0, sizeof m->listens[client]);
    }
}

TEST(messages_reach_just_those_who_listen) {
    Model m = {.rig = rig_new(1)};
    Random random = {1};
    m.all = &m.rig->engine.ledger.channels;
    for (size_t client = 0; client < CLIENTS; client++) {
        m.sessions[client] = engine_connect(&m.rig->engine, bytes_of("client"));
    }
    for (int turn = 0; turn < 5000; turn++) {
        take_a_turn(&m, &random);
        check_channels(&m);
    }
    for (size_t client = 0; client < CLIENTS; client++) {
        engine_disconnect(&m.rig->engine, m.sessions[client]);
    }
    assert_int_equal(m.all->quiet.memory.used, 0);
    rig_free(m.rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(messages_reach_just_those_who_listen)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
