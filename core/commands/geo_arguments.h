/* What the GEO commands read and reply alike. */
#pragma once

#include "commands/call.h"
#include "sketches/geo.h"

/* A longitude, then a latitude. */
bool geo_read_place(Call *call, const Bytes *words, GeoPoint *place);
bool geo_read_unit(Call *call, Bytes word, double *metres);

/* Whether the set, which may be NULL, has this member, and where. */
bool geo_find(Call *call, Object *zset, Bytes member, GeoPoint *place);

void geo_reply_place(Call *call, GeoPoint place);
void geo_reply_distance(Call *call, double distance);
