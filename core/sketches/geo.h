/* GEO: places in a sorted set. Halve the map 26 times each way, note which half the place is in,
 * and interleave the two lists of answers: that 52-bit number is its score. Places in one cell of
 * the map share a prefix, so a cell is a range of scores, and "near here" is at most nine ranges.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    GEO_STEPS = 26,
    GEO_CELLS = 9,
    GEO_CORNERS_MAX = 32 /* keystep's own limit, so that a picture can keep a copy of a search */
};

#define GEO_LATITUDE_MAX 85.05112878
#define EARTH_RADIUS_M 6372797.560856

typedef struct {
    double longitude, latitude;
} GeoPoint;

/* Column `x` and row `y` of the map halved `steps` times. */
typedef struct {
    uint32_t x, y;
    size_t steps;
} GeoCell;

typedef struct {
    GeoPoint low, high;
} GeoBox;

/* `latitude_max` is the map's edge: Redis's own, or 90 for a standard geohash. */
GeoCell geo_cell_of(GeoPoint place, size_t steps, double latitude_max);
GeoBox geo_box_of(GeoCell cell);

/* The lowest score in a cell; and the middle of the smallest cell that has this score. */
uint64_t geo_score(GeoCell cell);
GeoPoint geo_place(double score);

double geo_distance(GeoPoint a, GeoPoint b);

typedef struct GeoSearch {
    GeoPoint centre;
    double radius_m;          /* of a circle; or */
    double width_m, height_m; /* of a box */
    bool is_box;
    GeoPoint corners[GEO_CORNERS_MAX]; /* of a polygon, whose centre geo_plan works out */
    size_t corner_count;
    GeoCell cells[GEO_CELLS]; /* the centre's own, then those of its neighbours that are needed */
    size_t cell_count;
} GeoSearch;

/* Picks cells just large enough that nine of them cover the shape. */
void geo_plan(GeoSearch *search);
bool geo_contains(const GeoSearch *search, GeoPoint place);
