/* The event loop around the engine: which turn comes next, and how each input plays out. */
#include "world/world.h"

#include "script/template.h"
#include "support/cli_reply.h"

#include <assert.h>
#include <string.h>

/* Waits stop here, after 228 years, well before a count of nanoseconds would overflow. */
#define END_OF_TIME_MS (2000000 * INT64_C(3600000))

/* Numbers an event, places it in the nesting, and lets the listener look. */
static void publish(void *listener, const Event *event) {
    World *const world = listener;
    Progress *const progress = &world->progress;
    const Nesting nesting = event_nesting(event->kind);
    progress->open_count -= nesting == NESTING_CLOSES ? 1 : 0;
    progress->work++;
    const Moment moment = {world,
                           world->input,
                           event,
                           ++progress->steps,
                           progress->open_count + (nesting == NESTING_DETAIL ? 1 : 0),
                           ++progress->current.seen[event->kind]};
    if (world->sink.hear != NULL) {
        world->sink.hear(world->sink.listener, &moment);
    }
    if (nesting == NESTING_OPENS) {
        assert(progress->open_count < NESTING_MAX);
        progress->open[progress->open_count++] = event->kind;
    }
}

static void hear_engine(void *listener, const Event *event) {
    World *const world = listener;
    publish(world, event);
    shadow_follow(&world->shadow, event, world->engine.ctx.db, world_ms(world));
}

static EventSink own_events(World *world) {
    return (EventSink){publish, world};
}

static void set_text(Buffer *buffer, Bytes text) {
    buffer->length = 0;
    buffer_append(buffer, text);
}

static void start_engine(World *world) {
    const WorldOptions options = world->options;
    engine_init(&world->engine, world->scratch.arena, options.profile, (uint64_t)options.seed);
    if (options.detail == EVENTS_ALL) {
        world->engine.ctx.events = (EventSink){hear_engine, world};
    }
    shadow_init(&world->shadow, world->scratch.arena, own_events(world));
    world->next_cron_ms = engine_cron_period_ms(&world->engine);
    world->script_random = (Random){~(uint64_t)options.seed};
    world->engine.ctx.clock.wall_start_ms = options.wall_start_ms;
    clients_init(&world->clients, world->scratch.arena);
}

World *world_new(Arena *arena, WorldOptions options) {
    World *const world = pool_alloc_zeroed(&(Pool){.arena = arena}, sizeof *world);
    Pool *const scratch = &world->scratch;
    const Buffer empty = {.pool = scratch};
    scratch->arena = arena;
    world->options = options;

    world->request = (Request){empty, {.pool = scratch}, NULL, empty, false};
    world->stage = (Stage){.chapter = bytes_of(""), .shown_key = empty, .last_key = empty};
    start_engine(world);
    return world;
}

int64_t world_ms(const World *world) {
    return clock_ms(&world->engine.ctx.clock);
}

enum {
    BYTES_PER_WORK = 64 /* copying this many takes about as long as an event */
};

static int64_t least(int64_t a, int64_t b) {
    return a < b ? a : b;
}

const Db *world_db(const World *world) {
    const Session *const session = world->clients.session;
    return &world->engine.dbs[session == NULL ? 0 : session->db];
}

static void pass_time_to(World *world, int64_t ns) {
    Clock *const clock = &world->engine.ctx.clock;
    clock->now_ns = ns > clock->now_ns ? ns : clock->now_ns;
}

/* Takes the earliest turn of the timers or of cron, if one is due by `until_ns`. */
static bool background_turn(World *world, int64_t until_ns) {
    Engine *const engine = &world->engine;
    const int64_t period_ms = engine_cron_period_ms(engine);
    const int64_t until_ms = until_ns / NS_PER_MS;
    const int64_t alarm_ms = shadow_alarm_ms(&world->shadow);
    const int64_t reached_ms = least(alarm_ms, until_ms);
    if (world->next_cron_ms <= reached_ms && engine_is_idle(engine)) {
        /* Only a command can give cron work again, so these ticks may as well have happened. */
        world->next_cron_ms += ((reached_ms - world->next_cron_ms) / period_ms + 1) * period_ms;
    }
    if (alarm_ms <= until_ms && alarm_ms <= world->next_cron_ms) {
        pass_time_to(world, alarm_ms * NS_PER_MS);
        shadow_wake(&world->shadow);
        return true;
    }
    if (world->next_cron_ms > until_ms) {
        return false;
    }
    pass_time_to(world, world->next_cron_ms * NS_PER_MS);
    engine_cron(engine);
    world->next_cron_ms = world_ms(world) + period_ms;
    engine_before_sleep(engine);
    return true;
}

/* Runs the line that is in the request. */
static void run_request(World *world) {
    Request *const request = &world->request;
    const Words *const words = &request->words;
    const Bytes line = buffer_bytes(&request->line);
    if (world->input->is_served) {
        words_from_resp(&request->words, world->input->operand);
    } else {
        words_split(&request->words, line, &(Problem){0});
    }
    request->command = command_find(words->at, words->count);
    request->reply.length = 0;
    world->stage.waited = false;
    const size_t key = request->command == NULL ? 0 : request->command->key_position;
    if (key > 0 && key < words->count) {
        set_text(&world->stage.last_key, words->at[key]);
    }
    EMIT(own_events(world), command, buffer_bytes(&world->clients.name), line);
    Session *const session = clients_connect(&world->clients, &world->engine);
    const int64_t changes = world->engine.changes;
    engine_execute(&world->engine, session, words->at, words->count, &request->reply);
    request->changed_a_key = world->engine.changes != changes;
    if (request->changed_a_key && key > 0 && world->options.detail == EVENTS_ALL) {
        const Db *const db = world_db(world);
        growth_note(&world->growth, &world->scratch, db->number, words->at[key],
                    db_peek(&world->engine.ctx, db, words->at[key]));
    }
    world->progress.current.errors += resp_is_error(buffer_bytes(&request->reply)) ? 1 : 0;
    EMIT(own_events(world), reply, buffer_bytes(&world->clients.name), line,
         buffer_bytes(&request->reply));
    if (session->is_closing) {
        clients_disconnect(&world->clients, &world->engine);
    }
    engine_before_sleep(&world->engine);
}

/* Work takes time, so cron or a timer may have come due between two commands. */
static bool catch_up(World *world) {
    return background_turn(world, world->engine.ctx.clock.now_ns);
}

static bool command_turn(World *world, bool is_cut) {
    if (is_cut) {
        return true;
    }
    if (catch_up(world)) {
        return false;
    }
    const Input *const input = world->input;
    set_text(&world->request.line, input->is_served ? input->text : input->operand);
    world->progress.work += (int64_t)(input->operand.length / BYTES_PER_WORK);
    run_request(world);
    return true;
}

static bool repeat_turn(World *world, bool is_cut) {
    const Input *const input = world->input;
    Progress *const progress = &world->progress;
    if (progress->current.turns == 0) {
        EMIT(own_events(world), repeat_start, input->times);
    } else if (is_cut || progress->current.repeats == input->times) {
        EMIT(own_events(world), repeat_end, progress->current.repeats, progress->current.errors);
        return true;
    } else if (!catch_up(world)) {
        template_fill(input->operand, ++progress->current.repeats, &world->script_random,
                      &world->request.line, &(Problem){0});
        run_request(world);
    }
    return false;
}

static bool wait_turn(World *world, bool is_cut) {
    const int64_t wait_ms = world->input->wait_ms;
    int64_t *const from_ns = &world->progress.current.from_ns;
    if (world->progress.current.turns == 0) {
        *from_ns = world->engine.ctx.clock.now_ns;
        world->stage.waited |= !world->input->is_served;
        EMIT(own_events(world), wait_start, wait_ms);
        return false;
    }
    const int64_t until_ns = least(*from_ns + wait_ms * NS_PER_MS, END_OF_TIME_MS * NS_PER_MS);
    if (!is_cut && background_turn(world, until_ns)) {
        return false;
    }
    pass_time_to(world, is_cut ? 0 : until_ns);
    /* Work that began just in time may have run over. */
    EMIT(own_events(world), wait_end, least(wait_ms, world_ms(world) - *from_ns / NS_PER_MS));
    return true;
}

static void announce_world(World *world) {
    EMIT(own_events(world), world_start, bytes_of(world->options.profile->name),
         world->options.seed);
}

/* Pictures stay on the latest command, and a fresh world has had none. */
static void forget_request(World *world) {
    Request *const request = &world->request;
    buffer_release(&request->line);
    words_release(&request->words);
    request->command = NULL;
    buffer_release(&request->reply);
    buffer_release(&world->stage.last_key);
    world->stage.waited = false;
}

static void restart(World *world) {
    forget_request(world);
    engine_release(&world->engine);
    shadow_release(&world->shadow);
    clients_release(&world->clients);
    growth_release(&world->growth);
    start_engine(world);
    announce_world(world);
}

/* The directives that take words of their own. */
static void apply_words(World *world, const Input *input) {
    Words words = {.pool = &world->scratch};
    words_split(&words, input->operand, &(Problem){0});
    if (input->kind == INPUT_CLIENT) {
        clients_switch(&world->clients, words.at[0]);
        clients_connect(&world->clients, &world->engine);
        EMIT(own_events(world), client, words.at[0]);
    } else if (input->kind == INPUT_SHOW) {
        world->stage.picture = input->picture;
        set_text(&world->stage.shown_key, words.count > 1 ? words.at[1] : bytes_of(""));
        EMIT(own_events(world), show, bytes_of(PICTURE_NAMES[input->picture]),
             buffer_bytes(&world->stage.shown_key));
    } else {
        ForcedLevels *const forced = &world->engine.ctx.forced;
        *forced = (ForcedLevels){.count = words.count};
        for (size_t i = 0; i < words.count; i++) {
            int64_t level = 1;
            integer_parse(words.at[i], &level);
            forced->levels[i] = (uint8_t)level;
        }
        EMIT(own_events(world), levels, words.count);
    }
    words_release(&words);
}

static bool take_turn(World *world, const Input *input, bool is_cut) {
    switch (input->kind) {
    case INPUT_COMMAND:
        return command_turn(world, is_cut);
    case INPUT_REPEAT:
        return repeat_turn(world, is_cut);
    case INPUT_WAIT:
        return wait_turn(world, is_cut);
    case INPUT_START:
        announce_world(world);
        break;
    case INPUT_PROFILE:
        world->options.profile = input->profile;
        restart(world);
        break;
    case INPUT_SEED:
        world->options.seed = input->seed;
        restart(world);
        break;
    case INPUT_CLIENT:
    case INPUT_SHOW:
    case INPUT_LEVELS:
        apply_words(world, input);
        break;
    case INPUT_DISCONNECT:
        clients_disconnect(&world->clients, &world->engine);
        EMIT(own_events(world), disconnect, buffer_bytes(&world->clients.name));
        break;
    case INPUT_CHAPTER:
        world->stage.chapter = input->text;
        world->stage.chapter_number++;
        break;
    case INPUT_NOTE:
        EMIT(own_events(world), note, input->text);
        break;
    case INPUT_EXPECT: /* a matter for the checker, which looks on from outside */
        break;
    }
    return true;
}

bool world_turn(World *world, const Input *input, int64_t cut, MomentSink sink) {
    Progress *const progress = &world->progress;
    const int64_t busy_ns = world->engine.ctx.clock.busy_ns;
    world->input = input;
    world->sink = sink;
    const bool finished = take_turn(world, input, progress->current.turns >= cut);
    const int64_t spent_ns = world->engine.ctx.clock.busy_ns - busy_ns;
    progress->work += 1 + (spent_ns > 0 ? spent_ns / COST_COMMAND : 0);
    progress->current.turns++;
    if (finished) {
        progress->input++;
        memset(&progress->current, 0, sizeof progress->current);
    }
    return finished;
}

bool moment_is_inside(const Moment *moment, EventKind opener) {
    const Progress *const progress = &moment->world->progress;
    for (size_t i = 0; i < progress->open_count; i++) {
        if (progress->open[i] == opener) {
            return true;
        }
    }
    return false;
}

bool moment_prints_reply(const Moment *moment) {
    return moment->event->kind == EVENT_REPLY &&
           (moment->input->kind == INPUT_COMMAND || (resp_is_error(moment->event->reply.resp) &&
                                                     moment->world->progress.current.errors == 1));
}
