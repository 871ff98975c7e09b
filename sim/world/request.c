/* A request's events, and the notes that pictures need about it. */
#include "world/request.h"

#include "clients/blocking.h"
#include "persistence/persistence.h"
#include "strings/cli_reply.h"

static void load(World *world, const Client *client, const Input *input, Bytes line, Bytes resp) {
    Request *const request = &world->request;
    const Words *const words = &request->words;
    buffer_set(&request->line, line);
    if (resp.length > 0) {
        words_from_resp(&request->words, resp);
    } else {
        words_split(&request->words, line, &(Problem){0});
    }
    request->command = command_look_up(&world->engine.commands, words->at, words->count);
    if (request->command != NULL && !command_is_in(world->options.profile, request->command)) {
        request->command = NULL;
    }
    request->input = input;
    request->reply.length = request->draft.length = 0;
    request->db = client->session == NULL ? 0 : client->session->db;
    world->stage.waited = false;
    buffer_set(&request->client, sds_bytes(client->name));
    const Bytes *const key = world_named_key(world);
    if (key != NULL) {
        buffer_set(&world->stage.last_key, *key);
    }
}

void request_from_input(World *world, Client *client, Bytes line) {
    const Input *const input = world->input;
    load(world, client, input->is_served ? NULL : input, line,
         input->is_served ? input->operand : bytes_of(""));
}

void request_from_queue(World *world, Client *client) {
    const Pending *const pending = client->first;
    load(world, client, pending->input, buffer_bytes(&pending->line), buffer_bytes(&pending->resp));
}

static void render_reply(World *world, const Session *session) {
    Request *const request = &world->request;
    const Bytes draft = buffer_bytes(&request->reply);
    const bool may_be_drawn = world->options.detail == EVENTS_ALL && draft.length <= DRAFT_KEPT_MAX;
    if (may_be_drawn || draft.data[0] == '=') {
        buffer_set(&request->draft, draft);
    }
    request->protocol = session->protocol;
    protocol_render(request->protocol, &request->reply, 0);
}

/* Redis: addReply. */
static void tell_reply(World *world, Client *client) {
    const Request *const request = &world->request;
    const Bytes reply = buffer_bytes(&request->reply);
    world->progress.current.errors += resp_is_error(reply) ? 1 : 0;
    buffer_set(&client->reply, reply.length <= REPLY_QUOTED_MAX ? reply : bytes_of(""));
    EMIT(world_events(world), reply, .client = sds_bytes(client->name),
         .command = buffer_bytes(&request->line), .resp = reply);
}

static void take_notes(World *world) {
    const Request *const request = &world->request;
    const size_t key = request->command == NULL ? 0 : request->command->key_position;
    journal_note(&world->journal, &world->engine, buffer_bytes(&request->line));
    if (request->changed_a_key && key > 0) {
        const Db *const db = &world->engine.dbs[request->db];
        growth_note(&world->growth, &world->scratch, world->options.profile, db->number,
                    request->words.at[key],
                    db_peek(&world->engine.ctx, db, request->words.at[key]));
    }
}

/* Redis: processCommand. */
bool request_run(World *world, Client *client, int64_t trip, bool flushes) {
    Engine *const engine = &world->engine;
    Request *const request = &world->request;
    Session *const session = client_session(client, engine);
    Trip *const times = lanes_trip(&world->network.lanes, trip);
    const int64_t changes = engine->changes;
    times->started_ns = engine->ctx.clock.now_ns;
    request->was_queued = false;
    if (world->options.detail == EVENTS_ALL) {
        recap_begin(&world->recap, &engine->ctx, &engine->dbs[session->db], world_named_key(world));
        world->recap.command.is_single = world->input->kind == INPUT_COMMAND;
    }
    EMIT(world_events(world), command, .client = sds_bytes(client->name),
         .command = buffer_bytes(&request->line));
    const size_t queued = session->transaction.count;
    engine_draft(engine, session, request->words.at, request->words.count, &request->reply);
    render_reply(world, session);
    request->changed_a_key = engine->changes != changes;
    request->was_queued = session->transaction.count > queued;
    request->db = session->db;
    times->ran_ns = engine->ctx.clock.now_ns;
    times->blocked = session_is_waiting(session);
    if (world->options.detail == EVENTS_ALL) {
        take_notes(world);
    }
    if (flushes) {
        persistence_flush(engine);
    }
    if (request->reply.length == 0) {
        EMIT(world_events(world), blocked, .client = sds_bytes(client->name),
             .command = buffer_bytes(&request->line));
        return false;
    }
    if (trip != NOT_YET) {
        lanes_note_reply(times, buffer_bytes(&request->reply));
    }
    tell_reply(world, client);
    if (session->is_closing) {
        engine_disconnect(engine, session);
        client->session = NULL;
    }
    return true;
}

/* The length of the first whole reply. */
static size_t first_length(Bytes resp) {
    Bytes rest = resp;
    for (int64_t left = 1; left > 0; left--) {
        const RespPiece piece = resp_take_piece(&rest);
        left += resp_is_aggregate(piece.type) ? piece.count : 0;
    }
    return resp.length - rest.length;
}

/* Redis: addReplyPubsubMessage. */
static void deliver_mail(World *world) {
    for (Subscriber *subscriber = NULL;
         (subscriber = channels_take_addressee(&world->engine.ledger.channels)) != NULL;) {
        const Session *const session = subscriber->session;
        protocol_render(session->protocol, &subscriber->mail, 0);
        for (Bytes rest = buffer_bytes(&subscriber->mail); rest.length > 0;) {
            const Bytes message = bytes_slice(rest, 0, first_length(rest));
            EMIT(world_events(world), receive, .client = buffer_bytes(&session->address),
                 .resp = message);
            rest = bytes_slice(rest, message.length, rest.length);
        }
        buffer_release(&subscriber->mail);
    }
}

/* Redis: unblockClient. */
void request_deliver_late(World *world) {
    for (Session *session = NULL;
         (session = blocking_take_answered(&world->engine.sessions)) != NULL;) {
        Client *const client = session->owner;
        request_from_queue(world, client);
        buffer_append(&world->request.reply, buffer_bytes(&session->late_reply));
        buffer_release(&session->late_reply);
        render_reply(world, session);
        world->request.changed_a_key = world->request.was_queued = false;
        recap_begin(&world->recap, &world->engine.ctx, world_db(world), NULL);
        client->free_ns = world->engine.ctx.clock.now_ns + client->delay_ns;
        lanes_trip(&world->network.lanes, client->first->trip)->received_ns = client->free_ns;
        client_unqueue(&world->clients, client);
        if (client->first != NULL) {
            clients_list(&world->clients, client);
        }
        EMIT(world_events(world), resume, .client = sds_bytes(client->name),
             .command = buffer_bytes(&world->request.line));
        tell_reply(world, client);
    }
    deliver_mail(world);
}

void request_forget(World *world) {
    Request *const request = &world->request;
    buffer_release(&request->line);
    words_release(&request->words);
    request->command = NULL;
    request->db = 0;
    buffer_release(&request->reply);
    buffer_release(&request->draft);
    buffer_release(&world->stage.last_key);
    world->stage.waited = false;
    world->stage.scan = (ScanMemo){0};
}
