/* The engine's events are off while it loads, so the comparison timers are told of the deadlines
 * afterwards. */
#include "world/loading.h"

#include "origin/batches.h"
#include "persistence/restart.h"

enum {
    RECORDS_PER_TURN = 256
};

static void open_file(World *world) {
    const Origin *const origin = world->options.origin;
    Loading *const loading = &world->loading;
    const DataFile *const file = &origin->files[loading->file];
    loading->loader = loader_new(&world->engine, (Bytes){file->bytes, file->length}, origin->is_aof,
                                 &loading->report);
}

void loading_begin(World *world) {
    const Origin *const origin = world->options.origin;
    Context *const ctx = &world->engine.ctx;
    survey_release(&world->loading.survey, &world->scratch);
    world->loading = (Loading){.is_due = origin_has_data(origin)};
    ctx->settings = world->first_settings;
    if (world->loading.is_due) {
        ctx->clock.shift_ms =
            world->options.wall_start_ms == 0 ? origin->written_ms - CLOCK_START_UNIX_MS : 0;
        ctx->settings.of[SETTING_APPEND_ONLY] |= origin->is_aof;
        open_file(world);
    } else {
        restart_boot(&world->engine);
    }
    world->engine.config_file = ctx->settings;
}

static void tell_timers_of_fields(World *world, const Db *db) {
    for (TableWalk walk = {.table = &db->keys};
         timed_hashes_count(&db->timed_hashes) > 0 && table_walk_next(&walk) != NULL;) {
        const Event arrival = {
            .kind = EVENT_FIELDS_ARRIVE,
            .fields_arrive = {.key = sds_bytes(walk.entry->key), .hash = walk.entry->value.object}};
        if (object_timers(walk.entry->value.object) != NULL) {
            shadow_follow(&world->shadow, &arrival, db->number, &world->engine.ctx.clock);
            field_costs_follow(&world->field_costs, &world->engine, &arrival, db->number);
        }
    }
}

static void tell_timers(World *world) {
    const int64_t now_ms = clock_unix_ms(&world->engine.ctx.clock);
    const EventSink events = world->shadow.host.events;
    world->shadow.host.events = (EventSink){0};
    for (const Db *db = world->engine.dbs; db < world->engine.dbs + DB_COUNT; db++) {
        shadow_expect(&world->shadow, db->number, table_count(&db->expires));
        for (Batch batch = {.walk = {.table = &db->expires}}; batch_next(&batch);) {
            for (size_t i = 0; i < batch.count; i++) {
                const int64_t at_ms = batch.of[i]->value.deadline_ms;
                const Event set = {.kind = EVENT_DEADLINE_SET,
                                   .deadline_set = {.key = sds_bytes(batch.of[i]->key),
                                                    .at_ms = at_ms,
                                                    .in_ms = at_ms - now_ms}};
                shadow_follow(&world->shadow, &set, db->number, &world->engine.ctx.clock);
            }
        }
        tell_timers_of_fields(world, db);
    }
    world->shadow.host.events = events;
}

static void close_file(World *world) {
    const Origin *const origin = world->options.origin;
    Engine *const engine = &world->engine;
    Loading *const loading = &world->loading;
    const FileRole part =
        loading->file > 0 && engine->ctx.profile->multi_part_aof ? FILE_AOF_INCR : FILE_AOF_BASE;
    restart_adopt_file(engine, origin->is_aof ? part : FILE_RDB, loading->loader.file);
    loading->bytes_done += loading->loader.file.length;
    loader_release(&loading->loader);
    if (++loading->file < origin->file_count) {
        open_file(world);
        return;
    }
    loading->is_due = false;
    restart_boot(engine);
    db_select(&engine->ctx, &engine->dbs[0]);
    world->progress.work += (int64_t)origin->bytes; /* so that a checkpoint spares doing it again */
    if (world->options.detail == EVENTS_ALL) {
        tell_timers(world);
        survey_take(&loading->survey, engine, &world->scratch);
    }
}

void loading_turn(World *world) {
    Context *const ctx = &world->engine.ctx;
    Loader *const loader = &world->loading.loader;
    const EventSink events = ctx->events;
    const Clock before = ctx->clock;
    ctx->events = (EventSink){0};
    ctx->clock.wall_start_ms =
        clock_unix_ms(&before) - before.shift_ms; /* then work takes no time */
    loader_advance(&world->engine, loader, RECORDS_PER_TURN);
    ctx->clock = before;
    ctx->events = events;
    if (loader->flaw.kind != FLAW_NONE) {
        longjmp(*world->scratch.arena->escape, WORLD_FLAWED);
    }
    /* An AOF may note the time as it goes. A @clock has the last word, though. */
    const int64_t asked_ms = world->options.wall_start_ms;
    if (loader->stamp_ms > 0 && (asked_ms == 0 || asked_ms == world->options.origin->written_ms)) {
        ctx->clock.shift_ms += loader->stamp_ms - clock_unix_ms(&ctx->clock);
        world->loading.is_time_recorded = true;
    }
    if (loader->phase == LOADING_OVER) {
        close_file(world);
    }
}

double loading_done(const World *world) {
    const Loading *const loading = &world->loading;
    return (double)(loading->bytes_done + loader_offset(&loading->loader)) /
           (double)(world->options.origin->bytes + 1);
}

static size_t percent_of(size_t part, size_t whole) {
    return whole == 0 ? 0 : (size_t)((100 * (uint64_t)part + whole / 2) / whole);
}

static Bytes first_name(const Ranking *ranking) {
    return ranking->count == 0 ? bytes_of("") : sds_bytes(ranking->of[0].name);
}

void loading_announce(World *world) {
    const EventSink events = world_events(world);
    const LoadReport *const report = &world->loading.report;
    const Survey *const survey = &world->loading.survey;
    size_t keys = 0;
    size_t deadlines = 0;
    size_t passed_over = 0;
    for (const Db *db = world->engine.dbs; db < world->engine.dbs + DB_COUNT; db++) {
        keys += table_count(&db->keys);
        deadlines += table_count(&db->expires);
    }
    for (PassedKind kind = 0; kind < PASSED_KIND_COUNT; kind++) {
        passed_over += report->passed[kind].count;
    }
    EMIT(events, load_done, .file = path_last_part(world->options.origin->data_name), .keys = keys,
         .deadlines = deadlines, .bytes = survey->bytes, .dead = report->dead_keys,
         .passed_over = passed_over, .at_ms = clock_unix_ms(&world->engine.ctx.clock));
    if (survey->keys == 0) {
        return;
    }
    const TypeShare *const most = &survey->shares[0];
    EMIT(events, load_types, .type = most->type, .encoding = most->encoding, .keys = most->keys,
         .percent = percent_of(most->bytes, survey->bytes));
    EMIT(events, load_largest, .key = first_name(&survey->largest),
         .bytes = survey->largest.of[0].bytes,
         .percent = percent_of(survey->largest.of[0].bytes, survey->bytes));
    if (survey->near_keys > 0) {
        EMIT(events, load_limits, .key = first_name(&survey->near_limit), .keys = survey->near_keys,
             .bytes = survey->near_bytes, .packed_bytes = survey->near_packed_bytes);
    }
    if (survey->deadlines > 0) {
        EMIT(events, load_deadlines, .deadlines = survey->deadlines, .dead = survey->dead,
             .first_ms = survey->first_due_ms, .last_ms = survey->last_due_ms);
    }
}
