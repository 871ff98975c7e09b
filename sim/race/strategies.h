/* What sets the strategies apart: what each does about a deadline, and when it wakes to do what. */
#pragma once

#include "race/contestant.h"

void strategy_start(Contestant *contestant);

/* These return the touches that they took. */
int64_t strategy_arm(Contestant *contestant, uint32_t key, const Sds *name, int64_t due_ms);
int64_t strategy_disarm(Contestant *contestant, uint32_t key);

/* When it next wakes, or NEVER; and what it does then. */
int64_t strategy_alarm_ms(const Contestant *contestant);
void strategy_wake(Contestant *contestant);

/* What Redis does before it waits for the next command. */
void strategy_before_sleep(Contestant *contestant);

/* What it keeps for its deadlines beside the expires dict. */
size_t strategy_bytes(const Contestant *contestant);
