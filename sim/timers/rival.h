/* Those that face the same deadlines: the three comparison timers, and the server's own two ways.
 */
#pragma once

/* The first three match TimerKind. */
typedef enum {
    RIVAL_HEAP,
    RIVAL_WHEEL,
    RIVAL_TIERED,
    RIVAL_SWEEP,  /* it has only keys */
    RIVAL_FIELDS, /* ebuckets or volatile sets, which have only fields */
    RIVAL_COUNT
} Rival;

/* A bit for each rival that the race picture shows. With none, the picture chooses. */
typedef unsigned Rivals;

enum {
    RIVALS_SHOWN_MAX = 4
};

static inline Rivals rival_bit(Rival rival) {
    return 1U << rival;
}

static inline int rivals_count(Rivals rivals) {
    return __builtin_popcount(rivals);
}
