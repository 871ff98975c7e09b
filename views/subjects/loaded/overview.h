/* The charts of the data that a world was loaded with. Each fills whatever area it is given, and
 * leaves columns out of a narrow one. */
#pragma once

#include "pictures/pictures.h"

enum {
    CHART_WIDE_FROM = 70 /* columns, inside the frame */
};

static inline const Survey *survey_in(const Scene *scene) {
    return &scene->world->loading.survey;
}

/* Draws the frame, and returns its inside. */
Area draw_chart_frame(const Scene *scene, Area area, const char *title);

/* Where the keys are in several databases, with its own. */
Text surveyed_name(const Scene *scene, const SurveyedKey *key, int width);
