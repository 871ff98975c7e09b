/* Bytes as a visit to the web page: addresses, keys, typed lines and pasted text. Its files are in
 * a temporary folder, and what it keeps is removed after each visit. */
#include "fuzz/choices.h"
#include "fuzz/exercise.h"
#include "host/host_memory.h"
#include "player/library.h"
#include "script/read.h"
#include "study/drills.h"
#include "text/json_text.h"
#include "web/page.h"

#include <fcntl.h>
#include <ftw.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    REQUESTS_MAX = 24
};

static const char *const FILES[][2] = {
    {"a.redis", "SET a 1 PX 200\nRPUSH l x y\n@wait 300ms\nGET a\n"},
    {"b.md", "# B\n\nWords.\n\n~~~redis\nHSET h f 1\n@predict command.reply resp\nHGET h f\n~~~\n"},
    {"c.conf", "maxmemory-policy allkeys-lfu\n"},
    {"d.aof", "*3\r\n$3\r\nSET\r\n$1\r\nk\r\n$1\r\nv\r\n"},
    {"e.json", "{}"}};
static const char *const KEYS[] = {"ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown",
                                   "Home",      "End",        "PageUp",  "PageDown",
                                   "Enter",     "Escape",     "Tab",     "Backspace"};
static const char *const PARTS[] = {"screen", "step", "back", "part",     "session",
                                    "seed",   "sum",  "lang", "question", "workload"};
static const char *const WORDS[] = {
    "0", "1", "2", "7", "-1", "9223372036854775807", "en", "zh", "", "all", "键", "uniform", "nil"};

static char folder[] = "/tmp/keystep-fuzz-XXXXXX";

static int remove_one(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status;
    (void)kind;
    (void)place;
    return remove(path);
}

static void remove_all(const char *path) {
    (void)nftw(path, remove_one, 8, FTW_DEPTH | FTW_PHYS);
}

static void remove_folder(void) {
    remove_all(folder);
}

static void make_folder(void) {
    if (mkdtemp(folder) == NULL || setenv("XDG_STATE_HOME", folder, 1) != 0 ||
        atexit(remove_folder) != 0) {
        abort();
    }
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        FILE *const file = must(fopen(text_format("%s/%s", folder, FILES[i][0]).s, "w"));
        (void)fputs(FILES[i][1], file);
        (void)fclose(file);
    }
}

static bool reads_as_quick(Script *script) {
    const bool quick = is_quick(script);
    script_free(script);
    return quick;
}

/* A few lines of a script, a word, or the fuzzer's own bytes. */
static void set_typed(json_t *object, const char *name, size_t lines, Bytes *rest) {
    char *text = NULL;
    size_t length = 0;
    FILE *const out = must(open_memstream(&text, &length));
    const size_t choice = take_byte(rest);
    if (choice < 160) {
        for (size_t left = 1 + choice % lines; left > 0; left--) {
            write_line(out, rest);
            (void)fputs(left > 1 ? "\n" : "", out);
        }
    } else if (choice < 208) {
        (void)fputs(WORDS[choice % COUNT_OF(WORDS)], out);
    } else {
        for (size_t left = choice - 208; left > 0 && rest->length > 0; left--) {
            (void)fputc((int)take_byte(rest), out);
        }
    }
    (void)fclose(out);
    if (reads_as_quick(script_read((Bytes){text, length}, FORMAT_SCRIPT))) {
        json_object_set_new(object, name, json_of_bytes((Bytes){text, length}));
    }
    free(text);
}

static const char *take_lesson(Bytes *rest) {
    static const char *names[UINT8_MAX + 1]; /* so that each is read only once */
    const size_t index = take_byte(rest) % LESSON_COUNT;
    if (names[index] == NULL) {
        const Lesson *const lesson = &LESSONS[index];
        names[index] = reads_as_quick(lesson_script(lesson, ENGLISH)) ? lesson->name : "b";
    }
    return names[index];
}

static json_t *take_address(Bytes *rest) {
    static const char *const SHOWN[] = {"sandbox", "sandbox", "sandbox", "eviction", "other"};
    json_t *const address = json_object(); /* not the race, which is slow to set up */
    const size_t choice = take_byte(rest);
    if (choice % 8 == 0) {
        json_set_text(address, "lesson", take_lesson(rest));
    } else if (choice % 8 == 1) {
        json_set_text(address, "drill", DRILL_TOPICS[take_byte(rest) % DRILL_TOPIC_COUNT]);
    } else if (choice % 8 == 2) {
        json_set_text(address, "show", TAKE_ONE_OF(SHOWN, rest));
    } else if (choice % 8 == 3) {
        const char *const first = TAKE_ONE_OF(FILES, rest)[0];
        json_set_text(address, "file", text_format("%s/%s", first, TAKE_ONE_OF(FILES, rest)[0]).s);
    } else if (choice % 64 < 63) {
        set_typed(address, "script", 6, rest);
    }
    json_set_text(address, "seed", "1"); /* or else a drill would take one from the clock */
    for (size_t left = choice / 64; left > 0; left--) {
        const char *const part = TAKE_ONE_OF(PARTS, rest);
        json_set_text(address, part, TAKE_ONE_OF(WORDS, rest));
    }
    return address;
}

static void set_key(json_t *request, Bytes *rest) {
    const size_t choice = take_byte(rest);
    if (choice >= 128) {
        json_set_text(request, "key", KEYS[choice % COUNT_OF(KEYS)]);
    } else {
        json_object_set_new(request, "key", json_of_bytes((Bytes){&(char){(char)choice}, 1}));
    }
}

static json_t *take_request(Bytes *rest, bool is_first) {
    static const char *const ACTIONS[] = {"key",   "key",   "key",    "key",  "press",   "press",
                                          "press", "enter", "enter",  "go",   "answer",  "jump",
                                          "paste", "link",  "delete", "tick", "download"};
    const size_t choice = is_first ? 0 : take_byte(rest);
    const Bytes action = bytes_of(is_first ? "start" : ACTIONS[choice % COUNT_OF(ACTIONS)]);
    json_t *const request = must(json_pack("{ss}", "do", action.data));
    if (is_first || bytes_is(action, "go")) {
        json_object_set_new(request, "lessons", json_pack("[s]", "b.md"));
        json_object_set_new(request, "address", take_address(rest));
    } else if (bytes_is(action, "key") || bytes_is(action, "press")) {
        set_key(request, rest);
    } else if (bytes_is(action, "enter") || bytes_is(action, "answer")) {
        json_set_text(request, "do", bytes_is(action, "enter") ? "key" : "answer");
        json_set_text(request, "key", "Enter");
        set_typed(request, "line", 1, rest);
    } else if (bytes_is(action, "paste")) {
        set_typed(request, "text", 6, rest);
    } else {
        const json_int_t number = (json_int_t)take_byte(rest) - 1;
        json_object_set_new(request, bytes_is(action, "jump") ? "to" : "session",
                            json_integer(number));
    }
    if (choice >= 224) {
        json_object_set_new(request, "columns", json_integer((json_int_t)take_byte(rest)));
        json_object_set_new(request, "rows", json_integer((json_int_t)take_byte(rest) / 4));
    }
    return request;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static bool has_folder;
    if (!has_folder) {
        make_folder();
        has_folder = true;
    }
    /* libFuzzer's own paths may be relative, so only the visit is made from the folder. */
    const int home = open(".", O_RDONLY);
    if (home < 0 || chdir(folder) != 0) {
        abort();
    }
    Bytes rest = {(const char *)data, size};
    Page *const page = page_open(NULL);
    for (size_t i = 0; i < REQUESTS_MAX && rest.length > 0; i++) {
        json_t *const request = take_request(&rest, i == 0);
        char *const text = must(json_dumps(request, JSON_COMPACT));
        show_if_asked(text);
        free(page_answer(page, text));
        free(text);
        json_decref(request);
        if (page->app.activity.self != NULL && page->app.versions == NULL) {
            break; /* a race or a lab rightly takes seconds over its next step */
        }
    }
    page_close(page);
    remove_all("keystep");
    if (fchdir(home) != 0) {
        abort();
    }
    close(home);
    return 0;
}
