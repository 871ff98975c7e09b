/* The releases that brought something which keystep knows of. Nothing in the engine behaves by
 * these: they only say what a profile does not have. They are Redis's, unless Valkey is named. */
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
    V8_1 = 801,
    V8_2 = 802,
    V8_4 = 804,
    V8_6 = 806,
    V8_8 = 808,
    V9_0 = 900,
    V9_1 = 901,
    ONLY_VALKEY = 9999 /* no Redis has it, and valkey.c says when it came */
} Version;

typedef enum {
    MAKER_REDIS,
    MAKER_VALKEY
} Maker;

static inline const char *maker_name(Maker maker) {
    return maker == MAKER_VALKEY ? "Valkey" : "Redis";
}

/* A command, an option or a setting that a profile refused, or had nothing to say about. */
typedef enum {
    LACKS_NOTHING,
    LACKS_UNTIL, /* it came in that version */
    LACKS_BY,    /* it came some time before that version, which has it */
    LACKS_SINCE  /* it went in that version, or before it if that is the profile's own */
} LackKind;

typedef struct {
    LackKind kind;
    Version version;
    const char *what;
    Maker maker; /* of that version, which may not be the profile's */
} Lack;
