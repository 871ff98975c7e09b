/* Everything is folded into an FNV-1a hash, in the order in which it lies in the structures. */
#include "sim/fingerprint.h"

#include "events/fields.h"
#include "structures/table.h"

static void add_number(uint64_t *hash, uint64_t number) {
    *hash = (*hash ^ number) * UINT64_C(0x100000001b3);
}

static void add_signed(uint64_t *hash, int64_t number) {
    add_number(hash, (uint64_t)number);
}

static void add_bytes(uint64_t *hash, Bytes bytes) {
    add_number(hash, bytes.length);
    for (size_t i = 0; i < bytes.length; i++) {
        add_number(hash, (unsigned char)bytes.data[i]);
    }
}

static void add_dict(uint64_t *hash, const Table *table) {
    add_number(hash, table_buckets(table));
    for (TableWalk walk = {.table = table}; table_walk_next(&walk) != NULL;) {
        const TableValue value = walk.entry->value;
        add_number(hash, walk.side);
        add_bytes(hash, sds_bytes(walk.entry->key));
        if (table_role(table) == DICT_EXPIRES) {
            add_signed(hash, value.deadline_ms);
        } else {
            add_number(hash, value.object->encoding);
            add_number(hash, value.object->type == TYPE_STRING ? 0 : object_count(value.object));
        }
    }
}

uint64_t fingerprint_engine(const World *world) {
    const Engine *const engine = &world->engine;
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    add_signed(&hash, engine->ctx.clock.now_ns);
    add_number(&hash, engine->ctx.random.state);
    add_number(&hash, engine->ctx.memory.used);
    add_number(&hash, engine->ctx.forced.used);
    add_number(&hash, engine->dbs[0].sweep_cursor);
    add_dict(&hash, &engine->dbs[0].keys);
    add_dict(&hash, &engine->dbs[0].expires);
    add_number(&hash, world->script_random.state);
    add_bytes(&hash, buffer_bytes(&world->request.reply));
    return hash;
}

uint64_t fingerprint_moment(const Moment *moment) {
    const World *const world = moment->world;
    uint64_t hash = fingerprint_engine(world);
    add_signed(&hash, moment->step);
    add_signed(&hash, moment->ordinal);
    add_number(&hash, moment->depth);
    add_bytes(&hash, moment->input->text);
    add_number(&hash, moment->event->kind);
    const Fields fields = event_fields(moment->event);
    for (size_t i = 0; i < fields.count; i++) {
        Digits digits;
        add_bytes(&hash, field_text(&fields.at[i], &digits));
    }
    for (size_t rival = 0; rival < RIVAL_COUNT; rival++) {
        const Score score = shadow_score(&world->shadow, (Rival)rival, world_ms(world));
        add_number(&hash, score.dead_held);
        add_signed(&hash, score.work);
    }
    add_signed(&hash, world->next_cron_ms);
    add_number(&hash, world->stage.picture);
    add_bytes(&hash, buffer_bytes(&world->stage.shown_key));
    add_bytes(&hash, buffer_bytes(&world->stage.last_key));
    return hash;
}
