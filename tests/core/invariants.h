/* What must hold of each structure between operations. Each check fails the running test. */
#pragma once

#include "keyspace/db.h"

void check_sds(const Sds *sds);
void check_listpack(const Listpack *pack);
void check_ziplist(const Ziplist *list);
void check_quicklist(const Quicklist *list);
void check_linked_list(const LinkedList *list);
void check_intset(const Intset *set);
void check_table(const Context *ctx, const Table *table);
void check_skiplist(const Skiplist *list);

/* Both dicts, and every value. */
void check_db(const Context *ctx, const Db *db);

/* Compares bytes with their spelling in hexadecimal, in which spaces are ignored. */
void assert_hex(Bytes actual, const char *expected);
