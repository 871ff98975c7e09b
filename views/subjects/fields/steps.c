/* The steps of hash fields that expire. */
#include "subjects/stop_rules.h"

const Step STEP_FIELD_DEADLINE_SET = {.picture = PICTURE_FIELDS, .stops = stops_a_few_times};
const Step STEP_FIELD_DEADLINE_CLEAR = {.picture = PICTURE_FIELDS, .stops = stops_a_few_times};
const Step STEP_FIELD_HIDE = {.picture = PICTURE_FIELDS, .stops = stops_a_few_times};
const Step STEP_FIELD_EXPIRE = {.picture = PICTURE_FIELDS, .stops = stops_a_few_times};
const Step STEP_FIELDS_ARRIVE = {.picture = PICTURE_FIELDS};
const Step STEP_FIELDS_LEAVE = {.picture = PICTURE_FIELDS};
const Step STEP_HASH_STAY = {.picture = PICTURE_FIELDS, .stops = stops_a_few_times};
const Step STEP_FIELD_TURN = {.picture = PICTURE_FIELDS};
const Step STEP_FIELD_ROUND = {.picture = PICTURE_FIELDS};
