/* The event loop's phases, and a lane of time for each client and each thread. */
#include "pictures/pictures.h"
#include "subjects/tables/rehash.h"

enum {
    NAME_WIDTH = 10,
    TOTAL_WIDTH = 12,
    THREADS_SHOWN = 4
};

typedef struct {
    const Scene *scene;
    const ClientLanes *lanes;
    int64_t from_ns, span_ns, now_ns;
    int width;
} Axis;

bool loop_has_subject(const Scene *scene) {
    return scene->world->network.lanes.count > 0;
}

static const Trip *trip_at(const ClientLanes *lanes, int64_t serial) {
    return &lanes->trips[serial % TRIPS_KEPT];
}

static Message phase_of(const Scene *scene) {
    switch (scene->event->kind) {
    case EVENT_LOOP_POLL:
        return MSG_PHASE_POLL;
    case EVENT_LOOP_READ:
        return MSG_PHASE_READ;
    case EVENT_LOOP_WRITE:
        return MSG_PHASE_WRITE;
    case EVENT_AOF_WRITE:
    case EVENT_AOF_FSYNC:
        return MSG_PHASE_SLEEP;
    case EVENT_COMMAND:
    case EVENT_REPLY:
    case EVENT_BLOCKED:
        return MSG_PHASE_RUN;
    default:
        break;
    }
    if (moment_is_inside(scene->moment, EVENT_COMMAND)) {
        return MSG_PHASE_RUN;
    }
    return picture_of_event(scene->moment) == PICTURE_SWEEP || event_table(scene->event) != NULL
               ? MSG_PHASE_CRON
               : MSG_LOOP_TITLE;
}

static void draw_phases(const Scene *scene, Area area) {
    static const Message PHASES[] = {MSG_PHASE_POLL, MSG_PHASE_READ,  MSG_PHASE_RUN,
                                     MSG_PHASE_CRON, MSG_PHASE_SLEEP, MSG_PHASE_WRITE};
    int x = put(area, 1, 0, ROLE_MUTED, "┌▶");
    for (size_t i = 0; i < COUNT_OF(PHASES); i++) {
        const bool is_now = PHASES[i] == phase_of(scene);
        x = put(area, x, 0, is_now ? ROLE_CHANGED : ROLE_PLAIN,
                text_format(is_now ? "[%s]" : " %s ", scene_words(scene, PHASES[i])).s);
        x = put(area, x, 0, ROLE_MUTED, i + 1 < COUNT_OF(PHASES) ? "→" : "┐");
    }
    put(area, put_run(area, put(area, 1, 1, ROLE_MUTED, "└"), 1, x - 3, ROLE_MUTED, "─"), 1,
        ROLE_MUTED, "┘");
}

/* The span is a round number, so that the scale changes seldom. */
static Axis axis_of(const Scene *scene, int width) {
    const ClientLanes *const lanes = &scene->world->network.lanes;
    Axis axis = {scene, lanes, scene->ctx->clock.now_ns, 10 * NS_PER_US, scene->ctx->clock.now_ns,
                 width};
    int64_t to_ns = 0;
    for (int64_t serial = lanes->first_serial; serial < lanes->next_serial; serial++) {
        const Trip *const trip = trip_at(lanes, serial);
        const int64_t known_ns = trip->arrived_ns > axis.now_ns ? trip->arrived_ns : axis.now_ns;
        const int64_t end_ns = trip->received_ns == NOT_YET ? known_ns : trip->received_ns;
        axis.from_ns = trip->sent_ns < axis.from_ns ? trip->sent_ns : axis.from_ns;
        to_ns = end_ns > to_ns ? end_ns : to_ns;
    }
    for (int turn = 0; axis.span_ns < to_ns - axis.from_ns && axis.span_ns < INT64_MAX / 5;
         turn++) {
        axis.span_ns = turn % 3 == 1 ? axis.span_ns / 2 * 5 : axis.span_ns * 2;
    }
    return axis;
}

static int column_of(const Axis *axis, int64_t ns) {
    return ns < axis->from_ns ? 0
                              : min_int((int)((double)min_size((size_t)(ns - axis->from_ns),
                                                               (size_t)axis->span_ns) /
                                              (double)axis->span_ns * axis->width),
                                        axis->width - 1);
}

/* What has not ended runs up to now. */
static void draw_stretch(const Axis *axis, Area lane, int64_t from_ns, int64_t to_ns, Role role,
                         const char *glyph) {
    const int x = column_of(axis, from_ns);
    to_ns = to_ns == NOT_YET ? axis->now_ns : to_ns;
    if (from_ns != NOT_YET && to_ns > from_ns) {
        put_run(lane, x, 0, max_int(column_of(axis, to_ns) - x, 1), role, glyph);
    }
}

static void draw_journey(const Axis *axis, Area lane, const Trip *trip) {
    draw_stretch(axis, lane, trip->sent_ns, trip->arrived_ns, ROLE_VISITED, "─");
    draw_stretch(axis, lane, trip->arrived_ns, trip->started_ns, ROLE_DEAD, "░");
    if (trip->blocked || trip->received_ns != NOT_YET) {
        draw_stretch(axis, lane, trip->ran_ns, trip->received_ns,
                     trip->blocked ? ROLE_MUTED : ROLE_VISITED, trip->blocked ? "┄" : "─");
    }
}

static Text trip_label(const Trip *trip) {
    return text_format("%s%s%s", text_cut(bytes_of(trip->name), 14).s,
                       trip->reply[0] == '\0' ? "" : "→", text_cut(bytes_of(trip->reply), 6).s);
}

static void draw_client_lane(const Axis *axis, Area area, size_t index) {
    const ClientLane *const own = &axis->lanes->of[index];
    const int y = area.height - 1;
    const Area lane = area_part(area, NAME_WIDTH, y, axis->width, 1);
    put(area, 1, y, ROLE_STRONG, text_cut(bytes_of(own->name), NAME_WIDTH - 2).s);
    put(area, NAME_WIDTH + axis->width + 1, y - 1, ROLE_MUTED,
        SAY(axis->scene->language, MSG_LANE_TRIPS, own->round_trips).s);
    put(area, NAME_WIDTH + axis->width + 1, y, ROLE_PLAIN,
        own->longest_ns > 0
            ? SAY(axis->scene->language, MSG_LANE_LONGEST, fine_span(own->longest_ns)).s
            : "");
    int label_end = 0;
    for (int64_t serial = axis->lanes->first_serial; serial < axis->lanes->next_serial; serial++) {
        const Trip *const trip = trip_at(axis->lanes, serial);
        const int x = column_of(axis, trip->sent_ns);
        if (trip->lane == index) {
            draw_journey(axis, lane, trip);
            label_end = x >= label_end ? put(area_part(area, NAME_WIDTH, 0, axis->width, y), x,
                                             y - 1, ROLE_PLAIN, trip_label(trip).s) +
                                             2
                                       : label_end;
        }
    }
    for (int64_t serial = axis->lanes->first_serial; serial < axis->lanes->next_serial; serial++) {
        const Trip *const trip = trip_at(axis->lanes, serial);
        if (trip->lane == index && trip->received_ns != NOT_YET) {
            put(lane, column_of(axis, trip->received_ns), 0, ROLE_VISITED, "▶");
        }
        if (trip->lane == index) {
            draw_stretch(axis, lane, trip->started_ns, trip->ran_ns, ROLE_ACCENT, "█");
        }
    }
}

/* Returns whether the thread did anything. */
static bool draw_thread_lane(const Axis *axis, Area row, size_t thread) {
    const Area lane = area_part(row, NAME_WIDTH, 0, axis->width, 1);
    bool is_used = thread == 0;
    for (int64_t serial = axis->lanes->first_serial; serial < axis->lanes->next_serial; serial++) {
        const Trip *const trip = trip_at(axis->lanes, serial);
        if (trip->read.thread == thread) {
            draw_stretch(axis, lane, trip->read.from_ns, trip->read.to_ns, ROLE_MUTED, "r");
        }
        if (trip->write.thread == thread) {
            draw_stretch(axis, lane, trip->write.from_ns, trip->write.to_ns, ROLE_MUTED, "w");
        }
        is_used |= trip->read.thread == thread || trip->write.thread == thread;
    }
    for (int64_t serial = axis->lanes->first_serial;
         serial < axis->lanes->next_serial && thread == 0; serial++) {
        draw_stretch(axis, lane, trip_at(axis->lanes, serial)->started_ns,
                     trip_at(axis->lanes, serial)->ran_ns, ROLE_ACCENT, "█");
    }
    if (is_used) {
        put(row, 1, 0, ROLE_ACCENT,
            thread == 0 ? "Redis" : SAY(axis->scene->language, MSG_LANE_THREAD, thread).s);
    }
    return is_used;
}

static int draw_server_lanes(const Axis *axis, Area area, int y) {
    for (size_t thread = 0; thread < THREADS_SHOWN; thread++) {
        y += draw_thread_lane(axis, area_part(area, 0, y, area.width, 1), thread) ? 1 : 0;
    }
    const LazyJob *const job = axis->scene->world->engine.ledger.lazy.first;
    if (job != NULL && job->done_ns > axis->from_ns) {
        put(area, 1, y, ROLE_ACCENT, scene_words(axis->scene, MSG_LANE_LAZY));
        draw_stretch(axis, area_part(area, NAME_WIDTH + 1, y++, axis->width - 1, 1), job->start_ns,
                     job->done_ns, ROLE_ALIVE, "▓");
    }
    return y;
}

void draw_loop(const Scene *scene, Area area) {
    area = draw_frame(area, scene_words(scene, MSG_LOOP_TITLE));
    if (!loop_has_subject(scene)) {
        draw_nothing(area, scene_words(scene, MSG_LOOP_NOTHING));
        return;
    }
    const Axis axis = axis_of(scene, max_int(area.width - NAME_WIDTH - TOTAL_WIDTH, 2));
    draw_phases(scene, area);
    int y = draw_server_lanes(&axis, area, axis.lanes->count > 4 ? 2 : 3);
    const int room = area.height - 2 - y;
    const int rows = min_int(max_int(room / (int)axis.lanes->count, 1), 3);
    for (size_t i = 0; i < axis.lanes->count && y + rows <= area.height - 2; i++, y += rows) {
        draw_client_lane(&axis, area_part(area, 0, y, area.width, rows), i);
    }
    y = area.height - 2;
    put(area,
        put_run(area, put(area, NAME_WIDTH - 2, y, ROLE_MUTED, "0 ├"), y, axis.width - 2,
                ROLE_MUTED, "─"),
        y, ROLE_MUTED, text_format("┤ %s", fine_span(axis.span_ns).s).s);
    put(area, 1, y + 1, ROLE_MUTED, scene_words(scene, MSG_LOOP_LEGEND));
}
