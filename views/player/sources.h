/* The functions of keystep that emit events, built into the program by embed_sources.cmake. */
#pragma once

#include "events/event.h"
#include "text/text.h"

typedef struct {
    const char *path;          /* from the top of the project */
    const unsigned char *text; /* a tab stands for four spaces */
} SourceFile;

extern const SourceFile SOURCE_FILES[];
extern const size_t SOURCE_FILE_COUNT;

/* The function that emitted an event. Lines are numbered as in its file. */
typedef struct {
    const char *path;
    Bytes text;        /* from the comment above it to its closing brace */
    int first_line;    /* of that text */
    int body_line;     /* the first after its opening brace */
    int emit_line;     /* where the EMIT starts... */
    int emit_end_line; /* ...and ends */
} Emitter;

/* False for an event that no EMIT made. */
bool emitter_of(const Event *event, Emitter *emitter);

/* What its comment gives after "Redis:", or whichever `server` is; empty if it gives nothing. */
Text emitter_counterpart(const Emitter *emitter, const char *server);
