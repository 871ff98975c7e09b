/* Cells, scores and distances on a sphere. */
#include "sketches/geo.h"

#include <math.h>

#define HALF_EQUATOR_M 20037726.37
#define RADIANS_PER_DEGREE (M_PI / 180)

static uint32_t slice_of(double degrees, double most, size_t steps) {
    return (uint32_t)ldexp((degrees + most) / (2 * most), (int)steps);
}

static double edge_of(double slice, double most, size_t steps) {
    return -most + ldexp(slice, -(int)steps) * (2 * most);
}

GeoCell geo_cell_of(GeoPoint place, size_t steps, double latitude_max) {
    return (GeoCell){slice_of(place.longitude, 180, steps),
                     slice_of(place.latitude, latitude_max, steps), steps};
}

GeoBox geo_box_of(GeoCell cell) {
    return (GeoBox){
        {edge_of(cell.x, 180, cell.steps), edge_of(cell.y, GEO_LATITUDE_MAX, cell.steps)},
        {edge_of(cell.x + 1.0, 180, cell.steps),
         edge_of(cell.y + 1.0, GEO_LATITUDE_MAX, cell.steps)}};
}

uint64_t geo_score(GeoCell cell) {
    uint64_t score = 0;
    for (size_t bit = 0; bit < 32; bit++) {
        score |= (uint64_t)((cell.x >> bit & 1) << 1 | (cell.y >> bit & 1)) << 2 * bit;
    }
    return score << 2 * (GEO_STEPS - cell.steps);
}

static double within(double value, double most) {
    return fmax(-most, fmin(value, most));
}

GeoPoint geo_place(double score) {
    const uint64_t bits = (uint64_t)(int64_t)within(score, 0x1p62);
    GeoCell cell = {.steps = GEO_STEPS};
    for (size_t bit = 0; bit < 32; bit++) {
        cell.x |= (uint32_t)(bits >> (2 * bit + 1) & 1) << bit;
        cell.y |= (uint32_t)(bits >> 2 * bit & 1) << bit;
    }
    const GeoBox box = geo_box_of(cell);
    return (GeoPoint){within((box.low.longitude + box.high.longitude) / 2, 180),
                      within((box.low.latitude + box.high.latitude) / 2, GEO_LATITUDE_MAX)};
}

/* The haversine formula. */
double geo_distance(GeoPoint a, GeoPoint b) {
    const double from = a.latitude * RADIANS_PER_DEGREE;
    const double to = b.latitude * RADIANS_PER_DEGREE;
    const double across =
        sin((b.longitude * RADIANS_PER_DEGREE - a.longitude * RADIANS_PER_DEGREE) / 2);
    const double up = sin((to - from) / 2);
    return across == 0
               ? EARTH_RADIUS_M * fabs(to - from)
               : 2 * EARTH_RADIUS_M * asin(sqrt(up * up + cos(from) * cos(to) * across * across));
}

/* A line due east from a place inside crosses the outline an odd number of times. */
static bool polygon_contains(const GeoSearch *search, GeoPoint place) {
    bool is_inside = false;
    for (size_t i = 0; i < search->corner_count; i++) {
        const GeoPoint a = search->corners[i];
        const GeoPoint b = search->corners[(i == 0 ? search->corner_count : i) - 1];
        if ((a.latitude > place.latitude) != (b.latitude > place.latitude) &&
            place.longitude < (b.longitude - a.longitude) * (place.latitude - a.latitude) /
                                      (b.latitude - a.latitude) +
                                  a.longitude) {
            is_inside = !is_inside;
        }
    }
    return is_inside;
}

bool geo_contains(const GeoSearch *search, GeoPoint place) {
    if (search->corner_count > 0) {
        return polygon_contains(search, place);
    }
    const GeoPoint corner = {search->centre.longitude, place.latitude};
    if (!search->is_box) {
        return geo_distance(search->centre, place) <= search->radius_m;
    }
    return geo_distance(search->centre, corner) <= search->height_m / 2 &&
           geo_distance(place, corner) <= search->width_m / 2;
}

/* Returns the box around a polygon. Its centre is the mean of its corners, as points in space, and
 * its radius reaches the farthest corner of that box. */
static GeoBox measure_polygon(GeoSearch *search) {
    GeoBox box = {search->corners[0], search->corners[0]};
    double x = 0;
    double y = 0;
    double z = 0;
    for (const GeoPoint *at = search->corners; at < search->corners + search->corner_count; at++) {
        box.low = (GeoPoint){fmin(box.low.longitude, at->longitude),
                             fmin(box.low.latitude, at->latitude)};
        box.high = (GeoPoint){fmax(box.high.longitude, at->longitude),
                              fmax(box.high.latitude, at->latitude)};
        x += cos(at->latitude * RADIANS_PER_DEGREE) * cos(at->longitude * RADIANS_PER_DEGREE);
        y += cos(at->latitude * RADIANS_PER_DEGREE) * sin(at->longitude * RADIANS_PER_DEGREE);
        z += sin(at->latitude * RADIANS_PER_DEGREE);
    }
    search->centre =
        (GeoPoint){atan2(y, x) / RADIANS_PER_DEGREE,
                   within(atan2(z, hypot(x, y)) / RADIANS_PER_DEGREE, GEO_LATITUDE_MAX)};
    search->radius_m = 0;
    for (int i = 0; i < 4; i++) {
        const GeoPoint corner = {(i < 2 ? box.low : box.high).longitude,
                                 (i % 2 == 0 ? box.low : box.high).latitude};
        search->radius_m = fmax(search->radius_m, geo_distance(search->centre, corner));
    }
    return box;
}

/* A degree of longitude is shortest on the side nearer the pole. */
static GeoBox bounds_of(const GeoSearch *search) {
    const GeoPoint at = search->centre;
    const double up = (search->is_box ? search->height_m / 2 : search->radius_m) / EARTH_RADIUS_M /
                      RADIANS_PER_DEGREE;
    const double across = (search->is_box ? search->width_m / 2 : search->radius_m) /
                          EARTH_RADIUS_M / cos((fabs(at.latitude) + up) * RADIANS_PER_DEGREE) /
                          RADIANS_PER_DEGREE;
    return (GeoBox){{at.longitude - across, at.latitude - up},
                    {at.longitude + across, at.latitude + up}};
}

static size_t steps_for(const GeoSearch *search) {
    const double reach_m =
        search->is_box ? hypot(search->width_m / 2, search->height_m / 2) : search->radius_m;
    const double latitude = fabs(search->centre.latitude);
    int steps = -1 - (latitude > 66 ? 1 : 0) - (latitude > 80 ? 1 : 0);
    for (int doublings = 0; ldexp(reach_m, doublings) < HALF_EQUATOR_M && steps < GEO_STEPS;
         doublings++) {
        steps++;
    }
    return steps < 1 ? 1 : (size_t)steps;
}

/* The map wraps round at its edges. */
static GeoCell beside(GeoCell cell, int east, int north) {
    const uint32_t mask = (UINT32_C(1) << cell.steps) - 1;
    return (GeoCell){(cell.x + (uint32_t)east) & mask, (cell.y + (uint32_t)north) & mask,
                     cell.steps};
}

static bool nine_cover(GeoCell cell, GeoBox bounds) {
    const GeoPoint low = geo_box_of(beside(cell, -1, -1)).low;
    const GeoPoint high = geo_box_of(beside(cell, 1, 1)).high;
    return high.latitude >= bounds.high.latitude && low.latitude <= bounds.low.latitude &&
           high.longitude >= bounds.high.longitude && low.longitude <= bounds.low.longitude;
}

static bool is_needed(GeoCell cell, GeoBox bounds, int east, int north) {
    const GeoBox own = geo_box_of(cell);
    return cell.steps < 2 || !((north < 0 && own.low.latitude < bounds.low.latitude) ||
                               (north > 0 && own.high.latitude > bounds.high.latitude) ||
                               (east < 0 && own.low.longitude < bounds.low.longitude) ||
                               (east > 0 && own.high.longitude > bounds.high.longitude));
}

void geo_plan(GeoSearch *search) {
    static const int AROUND[GEO_CELLS][2] = {{0, 0}, {0, 1},  {0, -1}, {1, 0},  {-1, 0},
                                             {1, 1}, {-1, 1}, {1, -1}, {-1, -1}};
    const GeoBox bounds = search->corner_count > 0 ? measure_polygon(search) : bounds_of(search);
    GeoCell own = geo_cell_of(search->centre, steps_for(search), GEO_LATITUDE_MAX);
    if (own.steps > 1 && !nine_cover(own, bounds)) {
        own = geo_cell_of(search->centre, own.steps - 1, GEO_LATITUDE_MAX);
    }
    search->cell_count = 0;
    for (size_t i = 0; i < GEO_CELLS; i++) {
        const GeoCell cell = i == 0 ? own : beside(own, AROUND[i][0], AROUND[i][1]);
        bool is_new = true; /* on a map of four cells, neighbours repeat */
        for (size_t k = 0; k < search->cell_count; k++) {
            is_new &= geo_score(search->cells[k]) != geo_score(cell);
        }
        if (is_new && is_needed(own, bounds, AROUND[i][0], AROUND[i][1])) {
            search->cells[search->cell_count++] = cell;
        }
    }
}
