/* The two worlds hold the same keys, so one is walked and the other looked into. */
#include "diff/samples.h"

#include "host/host_memory.h"
#include "script/read.h"
#include "script/writing.h"
#include "structures/table.h"

#include <stdlib.h>

enum {
    SAMPLES_OF_A_KIND = 2
};

static void write_questions(FILE *out, const Engine *left, const Engine *right) {
    size_t asked[TYPE_COUNT][ENCODING_COUNT][ENCODING_COUNT] = {{{0}}};
    for (size_t db = 0; db < DB_COUNT; db++) {
        for (TableWalk walk = {.table = &left->dbs[db].keys}; table_walk_next(&walk) != NULL;) {
            const Bytes key = sds_bytes(walk.entry->key);
            const Object *const ours = walk.entry->value.object;
            const Object *const theirs = db_peek(&right->ctx, &right->dbs[db], key);
            if (theirs != NULL && ours->encoding != theirs->encoding &&
                asked[ours->type][ours->encoding][theirs->encoding]++ < SAMPLES_OF_A_KIND) {
                (void)fprintf(out, "@client main db=%zu\nOBJECT ENCODING ", db);
                script_write_word(out, key);
                (void)fputc('\n', out);
            }
        }
    }
}

Script *samples_script(const Side *left, const Side *right) {
    char *text = NULL;
    size_t length = 0;
    FILE *const out = must(open_memstream(&text, &length));
    write_questions(out, &side_world(left)->engine, &side_world(right)->engine);
    (void)fclose(out);
    Script *const script = script_read((Bytes){text, length}, FORMAT_TYPED);
    free(text);
    return script;
}
