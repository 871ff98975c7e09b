/* A lesson as the screens that plain stepping would show, a question before each prediction. */
#pragma once

#include "canvas/stretch.h"
#include "player/playback.h"

enum {
    SLIDES_MAX = 5000
};

typedef struct {
    Playback *playback;
    const Preferences *preferences;
    int width, height;
    bool is_one_screen; /* the one that the playback stands at */
    bool has_captions;  /* as in canvas/caption.h */
} Export;

typedef struct {
    const Canvas *canvas;
    const char *words;
    const char *chapter; /* if this slide opens one; otherwise NULL */
    bool is_prose;       /* and so takes longer to read */
} Slide;

/* All of the exported page but its slides, from views/web/browser. */
extern const unsigned char SLIDES_PAGE[];

typedef void SlideWriter(FILE *out, void *user, const Slide *slide);

/* Whether there are no more than SLIDES_MAX. */
bool slides_are_few(const Export *export);
void slides_write(const Export *export, FILE *out, SlideWriter *write, void *user);

void export_html(const Export *export, FILE *out);
void export_cast(const Export *export, FILE *out);
void export_svg(const Export *export, FILE *out);
void export_markdown(const Export *export, FILE *out);
