/* Where the loading of one file stands, and what it has found wrong or passed over. */
#pragma once

#include "base/reader.h"
#include "rdb/dump_read.h"

typedef enum {
    FLAW_NONE,
    FLAW_CUT,
    FLAW_NOT_REDIS,
    FLAW_NEWER, /* the subject is the format's signature */
    FLAW_UNKNOWN_RECORD,
    FLAW_BAD_RECORD,
    FLAW_BAD_VALUE, /* the subject is its key */
    FLAW_TWICE,
    FLAW_DATABASE,
    FLAW_CHECKSUM,
    FLAW_NOT_A_COMMAND,
    FLAW_UNKNOWN_COMMAND,
    FLAW_OPEN_TRANSACTION,
    FLAW_KIND_COUNT
} FlawKind;

/* The start of a name, held by value. */
typedef struct {
    char text[40];
    size_t length;
} Label;

Label label_of(Bytes name);

static inline Bytes label_bytes(const Label *label) {
    return (Bytes){label->text, label->length};
}

typedef struct {
    FlawKind kind;
    size_t offset; /* of the record at fault; for a cut, of the end */
    Label subject;
} Flaw;

/* What a file may hold that keystep does not simulate. */
typedef enum {
    PASSED_STREAM,
    PASSED_FUNCTIONS,
    PASSED_MODULE_DATA,
    PASSED_COMMAND, /* in an AOF, about any of those */
    PASSED_ARRAY,
    PASSED_FIELD_DEADLINES, /* in a profile that has none; the fields are kept */
    PASSED_KIND_COUNT
} PassedKind;

typedef struct {
    size_t count;
    Label names[5]; /* the first few */
    size_t named;
    bool has_more_names;
} Passed;

/* Start as zero. One may serve several files. */
typedef struct {
    size_t dead_keys; /* left out, since their deadline had passed */
    Passed passed[PASSED_KIND_COUNT];
} LoadReport;

typedef enum {
    LOADING_HEADER,
    LOADING_SNAPSHOT,
    LOADING_COMMANDS,
    LOADING_OVER
} LoadingPhase;

typedef struct {
    Bytes file;
    /* An AOF may go on with commands. It also keeps the keys that have died, which those may need.
     */
    bool is_aof;
    LoadReport *report;
    LoadingPhase phase;
    Reader in;
    size_t record; /* the offset of the one being read */
    size_t version, db;
    bool in_transaction;
    int64_t stamp_ms; /* the latest time of day that an AOF notes, or 0 */
    Buffer key;
    Dumped value;
    Flaw flaw;
} Loader;

/* For the readers of the two formats. */
void loader_fail(Loader *loader, FlawKind kind, Bytes subject);
void loader_pass_over(Loader *loader, PassedKind kind, Bytes name);

static inline size_t loader_offset(const Loader *loader) {
    return loader->file.length - loader->in.rest.length;
}
