/* Data alone has no commands at which two versions could part, so this supplies some. */
#pragma once

#include "diff/side.h"

/* A script that asks for the encoding of a few keys, for each way in which the two sides store one
 * differently. */
Script *samples_script(const Side *left, const Side *right);
