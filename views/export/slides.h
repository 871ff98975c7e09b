/* A lesson as the screens that plain stepping would show, a question before each prediction. */
#pragma once

#include "canvas/canvas.h"
#include "player/playback.h"

enum {
    SLIDES_MAX = 5000
};

typedef struct {
    Playback *playback;
    const Preferences *preferences;
    int width, height;
    bool is_one_screen; /* the one that the playback stands at */
} Export;

typedef struct {
    const Canvas *canvas;
    const char *words;
    const char *chapter; /* if this slide opens one; otherwise NULL */
    bool is_prose;       /* and so takes longer to read */
} Slide;

typedef void SlideWriter(FILE *out, void *user, const Slide *slide);

/* Whether there are no more than SLIDES_MAX. */
bool slides_are_few(const Export *export);
void slides_write(const Export *export, FILE *out, SlideWriter *write, void *user);

/* A stretch of one row whose cells have one role, and are all ASCII or all not. */
typedef struct {
    int x, width;
    Role role;
    Text text;
} Stretch;

/* Takes the stretch that starts at *x. A wide character is one by itself. */
Stretch canvas_stretch(const Canvas *canvas, int *x, int y);

void export_html(const Export *export, FILE *out);
void export_cast(const Export *export, FILE *out);
void export_svg(const Export *export, FILE *out);
void export_markdown(const Export *export, FILE *out);
