/* The releases of Redis that brought something which keystep knows of. Nothing in the engine
 * behaves by these: they only say what a profile does not have yet. */
#pragma once

typedef enum {
    V3_0 = 300, /* or earlier */
    V3_2 = 302,
    V4_0 = 400,
    V5_0 = 500,
    V6_0 = 600,
    V6_2 = 602,
    V7_0 = 700,
    V7_2 = 702,
    V7_4 = 704,
    V8_0 = 800,
    V8_2 = 802,
    V8_4 = 804,
    V8_6 = 806,
    V8_8 = 808
} Version;

/* A command, an option or a setting that a profile refused, or had nothing to say about. */
typedef enum {
    LACKS_NOTHING,
    LACKS_UNTIL, /* it came in that version */
    LACKS_BY,    /* it came some time before that version, which has it */
    LACKS_SINCE  /* it went in that version */
} LackKind;

typedef struct {
    LackKind kind;
    Version version;
    const char *what;
} Lack;

static inline Lack lack_until(Version current, Version came, const char *what) {
    return (Lack){current < came ? LACKS_UNTIL : LACKS_NOTHING, came, what};
}
