/* Storing places and reading them back. The key is an ordinary sorted set. */
#include "commands/geo_arguments.h"
#include "types/zset.h"

#include <math.h>

bool geo_read_place(Call *call, const Bytes *words, GeoPoint *place) {
    return call_score(call, words[0], &place->longitude) &&
           call_score(call, words[1], &place->latitude) &&
           ((fabs(place->longitude) <= 180 && fabs(place->latitude) <= GEO_LATITUDE_MAX) ||
            reply_error(call->reply, "ERR invalid longitude,latitude pair %f,%f", place->longitude,
                        place->latitude));
}

bool geo_read_unit(Call *call, Bytes word, double *metres) {
    static const struct {
        const char *name;
        double metres;
    } UNITS[] = {{"m", 1}, {"km", 1000}, {"ft", 0.3048}, {"mi", 1609.34}};
    for (size_t i = 0; i < COUNT_OF(UNITS); i++) {
        if (bytes_equal(word, bytes_of(UNITS[i].name)) ||
            call_is_option(call, word, UNITS[i].name, FEATURE_CAPITAL_UNITS)) {
            *metres = UNITS[i].metres;
            return true;
        }
    }
    return reply_error(call->reply, "ERR unsupported unit provided. please use M, KM, FT, MI");
}

bool geo_find(Call *call, Object *zset, Bytes member, GeoPoint *place) {
    const ZsetPlace found = zset == NULL ? (ZsetPlace){0} : zset_find(call->ctx, zset, member);
    *place = geo_place(found.score);
    return found.found;
}

static void reply_degrees(Call *call, double degrees) {
    LongDigits digits;
    if (call->ctx->profile->shortest_places) {
        call_reply_score(call, degrees);
    } else {
        reply_double(call->reply, extended_text(extended_of_double(degrees), &digits));
    }
}

void geo_reply_place(Call *call, GeoPoint place) {
    reply_array(call->reply, 2);
    reply_degrees(call, place.longitude);
    reply_degrees(call, place.latitude);
}

void geo_reply_distance(Call *call, double distance) {
    Buffer text = {.pool = call->reply->pool};
    buffer_format(&text, "%.4f", distance);
    reply_text(call->reply, &text);
}

/* GEOADD turns each place into a score, and then is ZADD. Redis: geoaddCommand. */
void command_geoadd(Call *call) {
    size_t first = 2;
    bool only_new = false;
    bool only_existing = false;
    for (; first < call->argc &&
           (bytes_is(call->argv[first], "NX") || bytes_is(call->argv[first], "XX") ||
            bytes_is(call->argv[first], "CH"));
         first++) {
        only_new |= bytes_is(call->argv[first], "NX");
        only_existing |= bytes_is(call->argv[first], "XX");
    }
    if ((call->argc - first) % 3 != 0 || (only_new && only_existing)) {
        call_fail_syntax(call);
        return;
    }
    Pool *const pool = call->reply->pool;
    Bytes *const words = pool_alloc(pool, call->argc * sizeof *words);
    Digits *const scores = pool_alloc(pool, call->argc * sizeof *scores);
    Call zadd = *call;
    zadd.argv = words;
    for (zadd.argc = 0; zadd.argc < first; zadd.argc++) {
        words[zadd.argc] = call->argv[zadd.argc];
    }
    GeoPoint place;
    size_t at = first;
    for (; at < call->argc && geo_read_place(call, call->argv + at, &place); at += 3) {
        const uint64_t score = geo_score(geo_cell_of(place, GEO_STEPS, GEO_LATITUDE_MAX));
        EMIT(call->ctx->events, geo_encode, .key = call->argv[1], .member = call->argv[at + 2],
             .longitude = place.longitude, .latitude = place.latitude, .score = (double)score);
        words[zadd.argc++] = integer_text((int64_t)score, &scores[at]);
        words[zadd.argc++] = call->argv[at + 2];
    }
    if (at == call->argc) {
        words[0] = bytes_of(call_saying(call, SAYING_GEOADD_LOGGED));
        command_zadd(&zadd);
        call->changes = zadd.changes;
    }
    if (call->changes > 0) {
        aof_log(call->ctx, &call->engine->ledger.aof, call->db->number, words, zadd.argc);
    }
    pool_free(pool, words, call->argc * sizeof *words);
    pool_free(pool, scores, call->argc * sizeof *scores);
}

/* The standard geohash, whose map reaches the poles: five bits a letter. */
static void reply_geohash(Call *call, GeoPoint place) {
    static const char LETTERS[] = "0123456789bcdefghjkmnpqrstuvwxyz";
    const uint64_t bits = geo_score(geo_cell_of(place, GEO_STEPS, 90));
    char text[] = "00000000000";
    for (size_t i = 0; i < 10; i++) {
        text[i] = LETTERS[bits >> (47 - 5 * i) & 31];
    }
    reply_bulk(call->reply, bytes_of(text));
}

static void reply_each(Call *call, void (*found)(Call *call, GeoPoint place),
                       void (*missing)(Buffer *reply)) {
    Object *zset = NULL;
    if (!call_lookup_as(call, call->argv[1], TYPE_ZSET, &zset)) {
        return;
    }
    reply_array(call->reply, call->argc - 2);
    for (size_t i = 2; i < call->argc; i++) {
        GeoPoint place;
        if (geo_find(call, zset, call->argv[i], &place)) {
            found(call, place);
        } else {
            missing(call->reply);
        }
    }
}

void command_geopos(Call *call) {
    reply_each(call, geo_reply_place, reply_nil_array);
}

void command_geohash(Call *call) {
    reply_each(call, reply_geohash, reply_nil);
}

void command_geodist(Call *call) {
    double metres = 1;
    Object *zset = NULL;
    GeoPoint from;
    GeoPoint to;
    if (!(call->argc <= 5 || call_fail_syntax(call)) ||
        (call->argc == 5 && !geo_read_unit(call, call->argv[4], &metres)) ||
        !call_lookup_as(call, call->argv[1], TYPE_ZSET, &zset)) {
        return;
    }
    if (geo_find(call, zset, call->argv[2], &from) && geo_find(call, zset, call->argv[3], &to)) {
        geo_reply_distance(call, geo_distance(from, to) / metres);
    } else {
        reply_nil(call->reply);
    }
}
