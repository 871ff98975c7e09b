/* select, poll and epoll at one wake-up: which descriptors each had to look at. And what
 * many connections do to cron. */
#include "canvas/legend.h"
#include "pictures/pictures.h"

enum {
    LEFT = 9,
    COUNT_WIDTH = 7,
    HISTORY_LEFT = 24
};

static const char *const NAMES[POLLER_COUNT] = {"select", "poll", "epoll"};

bool pollers_has_subject(const Scene *scene) {
    return scene->world->network.pollers.history_count > 0 || scene->event->kind == EVENT_CRON_RATE;
}

/* A column may stand for many sockets. Two ready ones that would share it go side by side. */
static void draw_ready(Area strip, const WakeUp *wake) {
    const size_t count = min_size(wake->ready, READY_KEPT);
    for (size_t i = 0; i < count; i++) {
        int before = 0;
        int x = 0;
        for (size_t j = 0; j < count; j++) {
            before += wake->descriptors[j] < wake->descriptors[i] ? 1 : 0;
        }
        if (wake->connections <= (size_t)strip.width) {
            x = (int)wake->descriptors[i];
        } else {
            const size_t spare = (size_t)max_int(strip.width - (int)count + 1, 0);
            x = before + (int)(wake->descriptors[i] * spare / wake->connections);
        }
        put(strip, x, 0, ROLE_ALIVE, "●");
    }
}

static void draw_descriptors(const Scene *scene, Area row, const WakeUp *wake, Poller poller) {
    const int width =
        (int)min_size(wake->connections, (size_t)max_int(row.width - LEFT - COUNT_WIDTH - 1, 1));
    put(row, 1, 0, ROLE_STRONG, NAMES[poller]);
    if (wake->examined[poller] == 0) {
        put(row, LEFT, 0, ROLE_DEAD, scene_words(scene, MSG_POLLERS_TOO_MANY));
        return;
    }
    put_run(row, LEFT, 0, width, poller == POLLER_EPOLL ? ROLE_MUTED : ROLE_DEAD,
            poller == POLLER_EPOLL ? "·" : "○");
    draw_ready(area_part(row, LEFT, 0, width, 1), wake);
    put_right(row, row.width - 1, 0, ROLE_STRONG, text_of_count(wake->examined[poller]).s);
}

static void draw_ticks(const Scene *scene, Area area, int64_t hz, Role role) {
    const int width = area.width - 2;
    put(area, 1, 0, role,
        SAY(scene->language, MSG_CRON_SHARE, hz, scene->event->cron_rate.clients / (uint64_t)hz).s);
    put_run(area, 1, 1, width, ROLE_MUTED, "─");
    for (int64_t tick = 0; tick < hz; tick++) {
        put(area, 1 + (int)(tick * width / hz), 1, role, "┬");
    }
}

/* The same connections cost cron time too. */
static void draw_cron_rate(const Scene *scene, Area area) {
    const struct cron_rate_event *const e = &scene->event->cron_rate;
    area = draw_frame(area, SAY(scene->language, MSG_CRON_TITLE, e->clients).s);
    draw_ticks(scene, area_part(area, 0, 2, area.width, 2), e->configured, ROLE_PLAIN);
    if (e->raised) {
        draw_ticks(scene, area_part(area, 0, 6, area.width, 2), e->hz, ROLE_CHANGED);
    }
}

void draw_pollers(const Scene *scene, Area area) {
    const Pollers *const pollers = &scene->world->network.pollers;
    if (scene->event->kind == EVENT_CRON_RATE) {
        draw_cron_rate(scene, area);
        return;
    }
    if (!pollers_has_subject(scene)) {
        draw_nothing(draw_frame(area, PICTURE_NAMES[PICTURE_POLLERS]),
                     scene_words(scene, MSG_LOOP_NOTHING));
        return;
    }
    const WakeUp *const latest = &pollers->history[pollers->history_count - 1];
    area = draw_frame(
        area, SAY(scene->language, MSG_POLLERS_TITLE, latest->ready, latest->connections).s);
    const int width = (area.width - HISTORY_LEFT) / POLLER_COUNT;
    put(area, 1, 8, ROLE_PLAIN, scene_words(scene, MSG_POLLERS_HISTORY));
    for (Poller poller = POLLER_SELECT; poller < POLLER_COUNT; poller++) {
        const int x = HISTORY_LEFT + (int)poller * width;
        draw_descriptors(scene, area_part(area, 0, 2 * (int)poller, area.width, 1), latest, poller);
        put(area, x, 9, ROLE_STRONG, NAMES[poller]);
        for (size_t i = 0; i < pollers->history_count; i++) {
            const WakeUp *const wake = &pollers->history[i];
            const int filled =
                (int)(wake->examined[poller] * (size_t)max_int(width - 8, 0) / latest->connections);
            put(area, 1, 10 + (int)i, ROLE_PLAIN,
                SAY(scene->language, MSG_POLLERS_OPEN, wake->connections, wake->ready).s);
            put(area, put_run(area, x, 10 + (int)i, filled, ROLE_DEAD, "█"), 10 + (int)i,
                ROLE_PLAIN,
                wake->examined[poller] == 0 ? "×" : text_format("%zu", wake->examined[poller]).s);
        }
    }
    const LegendEntry legend[] = {{ROLE_ALIVE, scene_words(scene, MSG_LEGEND_READY)},
                                  {ROLE_DEAD, scene_words(scene, MSG_LEGEND_EXAMINED)},
                                  {ROLE_MUTED, scene_words(scene, MSG_LEGEND_UNSEEN)}};
    draw_legend(area_part(area, LEFT, 6, area.width - LEFT, 1),
                area_part(area, 0, 0, area.width, 6), legend, COUNT_OF(legend));
}
