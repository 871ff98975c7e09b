/* The world's life: starting, hearing events, and the directives that take effect at once. */
#include "world/world.h"

#include "loop/network.h"
#include "loop/traffic.h"
#include "persistence/persistence.h"
#include "persistence/restart.h"
#include "script/config_line.h"
#include "script/shown.h"
#include "strings/lines.h"
#include "world/loading.h"
#include "world/request.h"
#include "world/turns.h"

#include <string.h>

__attribute__((noinline)) static void follow(World *world, const Event *event) {
    truths_follow(&world->truths, event);
    broadcasts_follow(&world->broadcasts, event, world_ms(world));
    world_publish(world, event);
    shadow_follow(&world->shadow, event, world->engine.ctx.db, &world->engine.ctx.clock);
    field_costs_follow(&world->field_costs, &world->engine, event, world->engine.ctx.db);
    if (event->kind == EVENT_SCAN_BUCKET) {
        world->stage.scan =
            (ScanMemo){event->scan_bucket.next, table_larger_size(event->scan_bucket.live),
                       event->scan_bucket.next == 0};
    }
}

static void hear_engine(void *listener, const Event *event) {
    (world_only_counts(event->kind) ? world_publish : follow)(listener, event);
}

static Settings settings_of_origin(const WorldOptions *options) {
    Settings settings = settings_initial(options->profile);
    const Origin *const origin = options->origin;
    for (size_t i = 0; origin != NULL && i < origin->line_count; i++) {
        if (origin->lines[i].setting != SETTING_COUNT) {
            setting_copy(options->profile, &settings, &origin->settings, origin->lines[i].setting);
        }
    }
    return settings;
}

static void start_engine(World *world) {
    const WorldOptions options = world->options;
    engine_init(&world->engine, world->scratch.arena, options.profile, (uint64_t)options.seed);
    if (options.detail == EVENTS_ALL) {
        world->engine.ctx.events = (EventSink){hear_engine, world};
    }
    shadow_init(&world->shadow, world->scratch.arena, world_events(world));
    field_costs_init(&world->field_costs, world->scratch.arena);
    world->script_random = (Random){~(uint64_t)options.seed};
    world->engine.summarize = options.summarize;
    world->engine.ctx.clock.wall_start_ms = options.wall_start_ms;
    loading_begin(world);
    world->next_cron_ms = engine_cron_period_ms(&world->engine);
    clients_init(&world->clients, world->scratch.arena);
    truths_init(&world->truths, world->scratch.arena);
    world->network = (Network){.is_holding = false};
    world->traffic = (Traffic){.session = NULL};
    world->journal = (Journal){.count = 0};
    world->broadcasts.count = 0;
}

World *world_new(Arena *arena, WorldOptions options) {
    World *const world = pool_alloc_zeroed(&(Pool){.arena = arena}, sizeof *world);
    Pool *const scratch = &world->scratch;
    const Buffer empty = {.pool = scratch};
    scratch->arena = arena;
    world->options = options;

    world->request = (Request){
        .line = empty, .words = {.pool = scratch}, .reply = empty, .draft = empty, .client = empty};
    world->filled = empty;
    world->stage = (Stage){.chapter = bytes_of(""), .shown_key = empty, .last_key = empty};
    world->first_settings = settings_of_origin(&options);
    start_engine(world);
    return world;
}

static void announce_world(World *world) {
    if (origin_has_data(world->options.origin)) {
        loading_announce(world);
    } else {
        EMIT(world_events(world), world_start, .profile = bytes_of(world->options.profile->name),
             .seed = world->options.seed);
    }
}

static void restart(World *world) {
    request_forget(world);
    traffic_stop(world);
    clients_release(&world->clients, &world->engine);
    engine_release(&world->engine);
    shadow_release(&world->shadow);
    field_costs_release(&world->field_costs);
    truths_release(&world->truths);
    growth_release(&world->growth);
    start_engine(world);
}

/* With no data to load, the clients that have been named can stay. */
static void start_again(World *world) {
    if (origin_has_data(world->options.origin)) {
        restart(world);
        return;
    }
    persistence_release(&world->engine);
    loading_begin(world);
    world->next_cron_ms = engine_cron_period_ms(&world->engine);
}

/* Any loading comes between the restart and the step that tells of it. */
static bool restart_turn(World *world, const Input *input) {
    WorldOptions *const options = &world->options;
    if (world->progress.current.turns == 0) {
        if (input->kind == INPUT_PROFILE && !options->keeps_profile) {
            options->profile = input->profile;
        }
        options->seed = input->kind == INPUT_SEED ? input->seed : options->seed;
        options->wall_start_ms =
            input->kind == INPUT_CLOCK ? input->wall_start_ms : options->wall_start_ms;
        world->first_settings = settings_of_origin(options);
        world->has_acted = false;
        restart(world);
    }
    if (world->loading.is_due) {
        return false;
    }
    announce_world(world);
    return true;
}

/* Above any command the line is part of the first start, so that start is made again. */
static bool config_turn(World *world, const Input *input) {
    const Profile *const profile = world->options.profile;
    Engine *const engine = &world->engine;
    Words words = {.pool = &world->scratch};
    Settings read = engine->config_file;
    Setting setting = SETTING_COUNT;
    words_split(&words, input->operand, &(Problem){0});
    config_line_read(&words, &read, &setting, &(Problem){0});
    const bool is_named_so = setting_lack(profile, setting, words.at[0]).kind == LACKS_NOTHING;
    if (world->progress.current.turns == 0 && is_named_so) {
        setting_copy(profile, &engine->config_file, &read, setting);
        if (!world->has_acted) {
            setting_copy(profile, &world->first_settings, &read, setting);
            start_again(world);
        }
    }
    if (!world->loading.is_due) {
        EMIT(world_events(world), config_line, .name = words.at[0],
             .text = words.count == 2 ? words.at[1]
                                      : line_trim(bytes_slice(input->operand, words.at[0].length,
                                                              input->operand.length)),
             .now = !world->has_acted,
             .known = is_named_so && engine->config_file.of[setting] == read.of[setting]);
    }
    words_release(&words);
    return !world->loading.is_due;
}

static void crash(World *world, bool power_too) {
    traffic_stop(world);
    clients_disconnect_all(&world->clients, &world->engine);
    request_forget(world);
    journal_lose_after(&world->journal, restart_recoverable(&world->engine, power_too));
    restart_after_crash(&world->engine, power_too);
}

static void switch_client(World *world, const Input *input, Bytes name) {
    clients_switch(&world->clients, name);
    if (world->clients.current == NULL && table_count(&world->clients.all) > CLIENTS_MAX) {
        longjmp(*world->scratch.arena->escape, WORLD_CROWDED);
    }
    Client *const client = clients_connect(&world->clients, &world->engine);
    client->delay_ns = input->delay_ms >= 0 ? input->delay_ms * NS_PER_MS : client->delay_ns;
    client->session->db = input->names_db ? input->db : client->session->db;
    world->request.db = client->session->db;
    EMIT(world_events(world), client, .client = name);
}

static void open_idle(World *world, size_t count) {
    size_t *const idle = &world->engine.sessions.silent;
    pollers_open(&world->network.pollers, count > *idle ? count - *idle : 0);
    *idle = count > *idle ? count : *idle;
    EMIT(world_events(world), idle, .connections = *idle);
}

/* The directives that take words of their own. */
static void apply_words(World *world, const Input *input) {
    Words words = {.pool = &world->scratch};
    words_split(&words, input->operand, &(Problem){0});
    if (input->kind == INPUT_CLIENT) {
        switch_client(world, input, words.at[0]);
    } else if (input->kind == INPUT_TRAFFIC) {
        TrafficPlan plan;
        traffic_plan_read(&words, &plan, &(Problem){0});
        traffic_start(world, plan);
    } else if (input->kind == INPUT_SHOW) {
        Shown shown;
        shown_read(&words, &shown, &(Problem){0});
        world->stage.picture = shown.picture;
        world->stage.rivals = shown.rivals;
        buffer_set(&world->stage.shown_key, shown.key);
        EMIT(world_events(world), show, .picture = bytes_of(PICTURE_NAMES[input->picture]),
             .key = buffer_bytes(&world->stage.shown_key));
    } else {
        ForcedLevels *const forced = &world->engine.ctx.forced;
        *forced = (ForcedLevels){.count = words.count};
        for (size_t i = 0; i < words.count; i++) {
            int64_t level = 1;
            integer_parse(words.at[i], &level);
            forced->levels[i] = (uint8_t)level;
        }
        EMIT(world_events(world), levels, .count = words.count);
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
    case INPUT_TIMEOUTS:
        return timeouts_turn(world, is_cut);
    case INPUT_END:
        return together_turn(world, is_cut);
    case INPUT_PIPELINE:
        clients_connect(&world->clients, &world->engine)->pipelines = true;
        world->network.is_holding = true;
        break;
    case INPUT_TOGETHER:
        world->network.is_holding = true;
        break;
    case INPUT_IDLE:
        open_idle(world, (size_t)input->times);
        break;
    case INPUT_TIMERS:
        shadow_reshape(&world->shadow, input->shape, world_ms(world));
        break;
    case INPUT_CRASH:
        crash(world, input->operand.length == 0);
        break;
    case INPUT_CONFIG:
        return config_turn(world, input);
    case INPUT_PREDICT:
        world->stage.prediction = input;
        EMIT(world_events(world), question, .text = input->text);
        break;
    case INPUT_START:
        announce_world(world);
        break;
    case INPUT_PROFILE:
    case INPUT_CLOCK:
    case INPUT_SEED:
        return restart_turn(world, input);
    case INPUT_CLIENT:
    case INPUT_SHOW:
    case INPUT_LEVELS:
    case INPUT_TRAFFIC:
        apply_words(world, input);
        break;
    case INPUT_DISCONNECT:
        clients_disconnect(&world->clients, &world->engine);
        EMIT(world_events(world), disconnect, .client = buffer_bytes(&world->clients.name));
        break;
    case INPUT_CHAPTER:
        world->stage.chapter = input->text;
        world->stage.chapter_number++;
        break;
    case INPUT_NOTE:
        EMIT(world_events(world), note, .text = input->text);
        break;
    case INPUT_EXPECT: /* a matter for the checker, which looks on from outside */
    case INPUT_NEEDS:  /* and this, for the command line */
        break;
    }
    return true;
}

bool world_turn(World *world, const Input *input, int64_t cut, MomentSink sink) {
    Progress *const progress = &world->progress;
    const int64_t busy_ns = world->engine.ctx.clock.busy_ns;
    world->input = input;
    world->sink = sink;
    if (world->loading.is_due) {
        loading_turn(world);
        return false;
    }
    world->has_acted |= input_acts(input);
    const bool finished = take_turn(world, input, progress->current.turns >= cut);
    field_costs_settle(&world->field_costs, &world->engine);
    const int64_t spent_ns = world->engine.ctx.clock.busy_ns - busy_ns;
    progress->work += 1 + (spent_ns > 0 ? spent_ns / COST_COMMAND : 0);
    progress->current.turns++;
    if (finished) {
        progress->input++;
        memset(&progress->current, 0, sizeof progress->current);
    }
    return finished;
}

double world_input_done(const World *world, const Input *input) {
    const Progress *const progress = &world->progress;
    if (world->loading.is_due) {
        return loading_done(world);
    }
    if (input->kind == INPUT_REPEAT) {
        return (double)progress->current.repeats / (double)(input->times + 1);
    }
    const int64_t passed_ms = world_ms(world) - progress->current.from_ns / NS_PER_MS;
    return input->kind == INPUT_WAIT && progress->current.turns > 0
               ? (double)passed_ms / (double)(input->wait_ms + 1)
               : 0;
}
