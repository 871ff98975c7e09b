/* The shape of the comparison wheels, as @timers gives it. */
#pragma once

#include <stdint.h>

/* As they start. */
enum {
    USUAL_TICK_MS = 100,
    USUAL_WHEEL_SLOTS = 8,
    USUAL_TIERED_LEVELS = 3,
    USUAL_TIERED_SLOTS = 10 /* so that the wheels read as the decimal digits of the time */
};

enum {
    SHAPE_SLOTS_MIN = 2,
    SHAPE_SLOTS_MAX = 1024,
    SHAPE_LEVELS_MAX = 6,
    SHAPE_TICK_MAX_MS = 60000
};

/* A part that is 0 stays as it is. They are narrow because every input has room for one. */
typedef struct {
    int32_t tick_ms;
    int16_t slots;  /* of the single wheel, and of each tiered one */
    int16_t levels; /* of the tiered wheels */
} WheelShape;
