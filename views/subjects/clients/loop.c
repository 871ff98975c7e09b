/* The event loop's phases, and a lane of time for each client and each thread. */
#include "canvas/legend.h"
#include "pictures/pictures.h"
#include "subjects/clients/lane_axis.h"
#include "subjects/tables/rehash.h"

enum {
    NAME_WIDTH = 10,
    TOTAL_WIDTH = 15,
    MAGNIFIED_FROM_HEIGHT = 24,
    THREADS_SHOWN = 4
};

static const struct {
    Message name, job;
} PHASES[] = {{MSG_PHASE_POLL, MSG_JOB_POLL},   {MSG_PHASE_READ, MSG_JOB_READ},
              {MSG_PHASE_RUN, MSG_JOB_RUN},     {MSG_PHASE_CRON, MSG_JOB_CRON},
              {MSG_PHASE_SLEEP, MSG_JOB_SLEEP}, {MSG_PHASE_WRITE, MSG_JOB_WRITE}};

/* Before any client has a lane, a script that chooses this picture gets the loop itself. */
bool loop_has_subject(const Scene *scene) {
    return scene->world->network.lanes.count > 0 || scene->world->stage.picture == PICTURE_LOOP;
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
    int x = put(area, 1, 0, ROLE_MUTED, "┌▶");
    for (size_t i = 0; i < COUNT_OF(PHASES); i++) {
        const bool is_now = PHASES[i].name == phase_of(scene);
        x = put(area, x, 0, is_now ? ROLE_CHANGED : ROLE_PLAIN,
                text_format(is_now ? "[%s]" : " %s ", scene_words(scene, PHASES[i].name)).s);
        x = put(area, x, 0, ROLE_MUTED, i + 1 < COUNT_OF(PHASES) ? "→" : "┐");
    }
    put(area, put_run(area, put(area, 1, 1, ROLE_MUTED, "└"), 1, x - 3, ROLE_MUTED, "─"), 1,
        ROLE_MUTED, "┘");
}

static void draw_idle_loop(const Scene *scene, Area area) {
    const int last = 2 * ((int)COUNT_OF(PHASES) - 1);
    area = area_part(area, 4, max_int((area.height - last - 1) / 2, 0), area.width - 4, last + 1);
    for (int y = 0; y <= last; y++) {
        put(area, 0, y, ROLE_MUTED, y == 0 ? "┌─▶" : y == last ? "└──" : "│");
        put(area, 4, y, y % 2 == 0 ? ROLE_STRONG : ROLE_MUTED,
            y % 2 == 0 ? scene_words(scene, PHASES[y / 2].name) : " ▼");
        put(area, 21, y, ROLE_PLAIN, y % 2 == 0 ? scene_words(scene, PHASES[y / 2].job) : "");
    }
}

/* What has not ended runs up to now. */
static void draw_stretch(const LaneAxis *axis, Area lane, int64_t from_ns, int64_t to_ns, Role role,
                         const char *glyph) {
    const int x = lane_axis_column(axis, from_ns);
    to_ns = to_ns == NOT_YET ? axis->now_ns : to_ns;
    if (from_ns != NOT_YET && to_ns > from_ns && to_ns > axis->from_ns &&
        from_ns <= axis->from_ns + axis->span_ns) {
        for (int y = 0; y < lane.height; y++) {
            put_run(lane, x, y, max_int(lane_axis_column(axis, to_ns) - x, 1), role, glyph);
        }
    }
}

static Area wire_of(Area lane) {
    return area_part(lane, 0, lane.height / 2, lane.width, 1);
}

static void draw_journey(const LaneAxis *axis, Area lane, const Trip *trip) {
    draw_stretch(axis, wire_of(lane), trip->sent_ns, trip->arrived_ns, ROLE_VISITED, "─");
    draw_stretch(axis, lane, trip->arrived_ns, trip->started_ns, ROLE_DEAD, "░");
    if (trip->blocked || trip->received_ns != NOT_YET) {
        draw_stretch(axis, wire_of(lane), trip->ran_ns, trip->received_ns,
                     trip->blocked ? ROLE_MUTED : ROLE_VISITED, trip->blocked ? "┄" : "─");
    }
}

static Text trip_label(const Trip *trip) {
    return text_format("%s%s%s", text_cut(bytes_of(trip->name), 14).s,
                       trip->reply[0] == '\0' ? "" : "→", text_cut(bytes_of(trip->reply), 6).s);
}

static void draw_client_lane(const LaneAxis *axis, Area area, size_t index) {
    const ClientLane *const own = &axis->lanes->of[index];
    const int y = min_int(area.height - 1, area.height > 3 ? 1 : 2);
    const Area lane = area_part(area, NAME_WIDTH, y, axis->width, area.height - y);
    put(area, 1, y + lane.height / 2, ROLE_STRONG, text_cut(bytes_of(own->name), NAME_WIDTH - 2).s);
    put(area, NAME_WIDTH + axis->width + 1, y - 1, ROLE_MUTED,
        SAY(axis->scene->language, MSG_LANE_TRIPS, own->round_trips).s);
    put(area, NAME_WIDTH + axis->width + 1, y, ROLE_PLAIN,
        own->longest_ns > 0
            ? SAY(axis->scene->language, own->round_trips > 1 ? MSG_LANE_LONGEST : MSG_LANE_TOOK,
                  fine_span(own->longest_ns))
                  .s
            : "");
    int label_end = 0;
    int64_t labelled_ns = NOT_YET;
    for (int64_t serial = axis->first_serial; serial < axis->lanes->next_serial; serial++) {
        const Trip *const trip = lane_axis_trip(axis, serial);
        const int x = lane_axis_column(axis, trip->sent_ns);
        if (trip->lane == index &&
            (trip->received_ns == NOT_YET || trip->received_ns > axis->from_ns)) {
            draw_journey(axis, lane, trip);
            /* A pipeline's commands leave at one instant, so their labels follow each other. */
            if (x >= label_end || trip->sent_ns == labelled_ns) {
                label_end = put(area_part(area, NAME_WIDTH, 0, axis->width, y),
                                max_int(x, label_end), y - 1, ROLE_PLAIN, trip_label(trip).s) +
                            2;
                labelled_ns = trip->sent_ns;
            }
        }
    }
    for (int64_t serial = axis->first_serial; serial < axis->lanes->next_serial; serial++) {
        const Trip *const trip = lane_axis_trip(axis, serial);
        if (trip->lane == index && trip->received_ns > axis->from_ns &&
            trip->received_ns <= axis->from_ns + axis->span_ns) {
            put(wire_of(lane), lane_axis_column(axis, trip->received_ns), 0, ROLE_VISITED, "▶");
        }
        if (trip->lane == index) {
            draw_stretch(axis, lane, trip->started_ns, trip->ran_ns, ROLE_ACCENT, "█");
        }
    }
}

/* Returns whether the thread did anything. */
static bool draw_thread_lane(const LaneAxis *axis, Area row, size_t thread) {
    const Area lane = area_part(row, NAME_WIDTH, 0, axis->width, 1);
    bool is_used = thread == 0;
    for (int64_t serial = axis->first_serial; serial < axis->lanes->next_serial; serial++) {
        const Trip *const trip = lane_axis_trip(axis, serial);
        if (trip->read.thread == thread) {
            draw_stretch(axis, lane, trip->read.from_ns, trip->read.to_ns, ROLE_MUTED, "r");
        }
        if (trip->write.thread == thread) {
            draw_stretch(axis, lane, trip->write.from_ns, trip->write.to_ns, ROLE_MUTED, "w");
        }
        is_used |= trip->read.thread == thread || trip->write.thread == thread;
    }
    for (int64_t serial = axis->first_serial; serial < axis->lanes->next_serial && thread == 0;
         serial++) {
        draw_stretch(axis, lane, lane_axis_trip(axis, serial)->started_ns,
                     lane_axis_trip(axis, serial)->ran_ns, ROLE_ACCENT, "█");
    }
    if (is_used) {
        put(row, 1, 0, ROLE_ACCENT,
            thread == 0 ? maker_name(axis->scene->ctx->profile->maker)
                        : SAY(axis->scene->language, MSG_LANE_THREAD, thread).s);
    }
    return is_used;
}

static int draw_server_lanes(const LaneAxis *axis, Area area, int y) {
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

static void draw_lanes(const LaneAxis *axis, Area area) {
    const int bottom = area.height - 1;
    int y = draw_server_lanes(axis, area, 0);
    const int rows = min_int(max_int((bottom - y) / (int)axis->lanes->count, 1),
                             axis->width > 80 || area.height > 16 ? 6 : 3);
    for (size_t i = 0; i < axis->lanes->count && y + rows <= bottom; i++, y += rows) {
        draw_client_lane(axis, area_part(area, 0, y, area.width, rows), i);
    }
    const int x = put(area, NAME_WIDTH - 2, bottom, ROLE_MUTED, "0 ├");
    put(area, put_run(area, x, bottom, axis->width - 2, ROLE_MUTED, "─"), bottom, ROLE_MUTED,
        text_format("┤ %s", fine_span(axis->span_ns).s).s);
}

void draw_loop(const Scene *scene, Area area) {
    const bool is_idle = scene->world->network.lanes.count == 0;
    area = draw_frame(area, scene_words(scene, is_idle ? MSG_LOOP_IDLE_TITLE : MSG_LOOP_TITLE));
    if (!loop_has_subject(scene)) {
        draw_nothing(area, scene_words(scene, MSG_LOOP_NOTHING));
        return;
    }
    if (is_idle) {
        draw_idle_loop(scene, area);
        return;
    }
    const int width = max_int(area.width - NAME_WIDTH - TOTAL_WIDTH, 2);
    const LaneAxis all = lane_axis_of_all(scene, width);
    const int top = all.lanes->count > 4 ? 2 : 3;
    const int room = area.height - 1 - top;
    const bool magnifies = area.height >= MAGNIFIED_FROM_HEIGHT &&
                           room / 2 >= 2 * (int)all.lanes->count + THREADS_SHOWN;
    draw_phases(scene, area);
    draw_lanes(&all, area_part(area, 0, top, area.width, magnifies ? room / 2 : room));
    if (magnifies) {
        const LaneAxis latest = lane_axis_of_latest(scene, width);
        const int y = top + room / 2 + 1;
        put(area, 1, y - 1, ROLE_STRONG, scene_words(scene, MSG_LOOP_MAGNIFIED));
        draw_lanes(&latest, area_part(area, 0, y, area.width, top + room - y));
    }
    const LegendEntry legend[] = {{ROLE_VISITED, scene_words(scene, MSG_LEGEND_WIRE)},
                                  {ROLE_DEAD, scene_words(scene, MSG_LEGEND_IN_LINE)},
                                  {ROLE_ACCENT, scene_words(scene, MSG_LEGEND_RUNNING)},
                                  {ROLE_MUTED, scene_words(scene, MSG_LEGEND_BLOCKED)},
                                  {ROLE_MUTED, scene_words(scene, MSG_LEGEND_READ)},
                                  {ROLE_MUTED, scene_words(scene, MSG_LEGEND_WRITE)},
                                  {ROLE_ALIVE, scene_words(scene, MSG_LEGEND_FREEING)}};
    draw_legend(area_part(area, 1, area.height - 1, area.width - 1, 1),
                area_part(area, NAME_WIDTH, top, width, room), legend, COUNT_OF(legend));
}
