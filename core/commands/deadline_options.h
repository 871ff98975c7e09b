/* The options by which a command gives a key or a field its deadline. */
#pragma once

#include "commands/call.h"

/* Whether the word is EX, PX, EXAT or PXAT, and which. */
bool time_form_of(Bytes word, TimeForm *form);

typedef struct {
    bool nx, xx, gt, lt;
} Conditions;

/* Adds the one that the word names. Returns whether it names any. */
bool conditions_add(Conditions *conditions, Bytes word);

/* Reads argv[first] up to argv[end], and checks that they go together. */
bool conditions_read(Call *call, size_t first, size_t end, Conditions *conditions);

bool conditions_permit(Conditions conditions, int64_t current_ms, int64_t wanted_ms);
