/* The words for data that a world was loaded with. */
#pragma once

#include "text/catalogue.h"
#include "world/world.h"

/* Where the clock's time came from. */
Text time_source_text(const World *world, Language language);

/* What loading left out, as sentences; or "". */
Text left_out_text(const LoadReport *report, Language language);

/* How much of the configuration applies; or "". */
Text config_text(const World *world, Language language);

/* Adds that to the sentence of a run's first step. */
void add_config_text(Text *sentence, const Moment *moment, Language language);

/* Why a key has its encoding, from the value as it stands. */
Text explain_key(const Context *ctx, const Db *db, Bytes key, Language language);
