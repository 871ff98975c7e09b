/* POSIX has no way to be told of a change, so the file is looked at twice a second. */
#include "cli/watching.h"

#include "player/course.h"
#include "player/keeping.h"
#include "script/read.h"
#include "script/script_file.h"
#include "text/problem_text.h"

#include <poll.h>
#include <unistd.h>

enum {
    LOOK_EVERY_MS = 500
};

static bool has_changed(Watcher *watcher) {
    const struct stat before = watcher->seen;
    const struct stat *const now = &watcher->seen;
    return stat(watcher->path, &watcher->seen) == 0 && S_ISREG(now->st_mode) &&
           (now->st_mtime != before.st_mtime || now->st_ctime != before.st_ctime ||
            now->st_size != before.st_size || now->st_ino != before.st_ino);
}

static bool reaches_line(void *user, const Moment *moment) {
    return moment->input->line >= *(const size_t *)user;
}

/* A file that no longer reads leaves the old one playing. */
static void reload(Watcher *watcher) {
    App *const app = watcher->app;
    const Language language = app->preferences.language;
    Script *const script = script_read_file(watcher->path, FORMAT_FOLDED);
    Problem problem = script == NULL ? (Problem){.kind = PROBLEM_NONE} : script->problem;
    if (script != NULL && problem.kind == PROBLEM_NONE) {
        size_t line = playback_input(app->opened)->line;
        const int64_t step = app->opened->step;
        Playback *const playback =
            playback_open(script, bytes_of(app->opened->title.s), &app->preferences, &problem);
        if (problem.kind == PROBLEM_INTERRUPTED) {
            playback_close(playback);
            return;
        }
        playback_go_to(playback, step);
        if (playback_input(playback)->line != line) {
            playback_go_to(playback,
                           timeline_find(&playback->timeline, 0, FORWARD, reaches_line, &line));
        }
        const bool is_shown = app->current == app->opened && app->mode != MODE_MENU;
        keeping_replace_opened(app, playback);
        if (is_shown && app->mode != MODE_PROMPT) {
            course_show(app, playback);
        }
        watcher->playback = playback;
    }
    app->notice = problem.kind == PROBLEM_NONE
                      ? text_of_string(message(language, MSG_RELOADED))
                      : SAY(language, MSG_ON_LINE, problem.line, problem_text(language, &problem));
    app->notice_role = problem.kind == PROBLEM_NONE ? ROLE_ALIVE : ROLE_DEAD;
    if (script != NULL && script->problem.kind != PROBLEM_NONE) {
        script_free(script);
    }
}

static bool wait_and_watch(void *user, int timeout_ms) {
    Watcher *const watcher = user;
    for (int left_ms = timeout_ms; timeout_ms < 0 || left_ms > 0;
         left_ms -= timeout_ms < 0 ? 0 : LOOK_EVERY_MS) {
        if (poll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, 1,
                 timeout_ms < 0 || left_ms > LOOK_EVERY_MS ? LOOK_EVERY_MS : left_ms) != 0) {
            return true;
        }
        const Playback *const opened = watcher->app->opened;
        if (opened == watcher->playback && opened->lesson == NULL && !opened->is_drill &&
            has_changed(watcher)) {
            reload(watcher);
            return true;
        }
    }
    return false;
}

Chore watcher_start(Watcher *watcher, App *app, const char *path) {
    *watcher = (Watcher){.app = app, .path = path, .playback = app->opened};
    stat(path, &watcher->seen);
    return (Chore){wait_and_watch, watcher};
}
