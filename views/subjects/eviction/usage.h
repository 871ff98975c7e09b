/* What other pictures borrow from the usage picture. */
#pragma once

#include "pictures/scene.h"

/* What eviction would measure of a key: "idle 3 s", "count 7" or "in 20 s". */
Text use_text(const Scene *scene, const Db *db, Bytes key);
