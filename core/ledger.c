/* The entries that no command makes. */
#include "ledger.h"

void ledger_note_removal(Context *ctx, Ledger *ledger, size_t db, Bytes key) {
    child_note_write(ctx, &ledger->child, key);
    aof_log(ctx, &ledger->aof, db, (const Bytes[]){bytes_of("DEL"), key}, 2);
}
