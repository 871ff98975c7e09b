/* The commands that save. None of them names a path: the disk is simulated. */
#include "commands/call.h"
#include "persistence/persistence.h"
#include "persistence/restart.h"

static bool no_snapshot_runs(Call *call) {
    return call->engine->ledger.child.job != JOB_SNAPSHOT ||
           reply_error(call->reply, "ERR Background save already in progress");
}

void command_save(Call *call) {
    if (no_snapshot_runs(call)) {
        persistence_save(call->engine);
        reply_status(call->reply, "OK");
    }
}

/* There is one child at a time, and none is forked in the middle of a transaction. */
void command_bgsave(Call *call) {
    Persistence *const p = &call->engine->persistence;
    const bool may_wait = call->argc == 2 && bytes_is(call->argv[1], "SCHEDULE");
    if (!(call->argc == 1 || may_wait || call_fail_syntax(call)) || !no_snapshot_runs(call)) {
        return;
    }
    if (call->session->transaction.is_open ||
        (may_wait && call->engine->ledger.child.job != JOB_NONE)) {
        p->snapshot_is_due = true;
        reply_status(call->reply, "Background saving scheduled");
    } else if (call->engine->ledger.child.job != JOB_NONE) {
        reply_error(call->reply,
                    "ERR Another child process is active (AOF?): can't BGSAVE right now. Use "
                    "BGSAVE SCHEDULE in order to schedule a BGSAVE whenever possible.");
    } else {
        persistence_fork(call->engine, JOB_SNAPSHOT);
        reply_status(call->reply, "Background saving started");
    }
}

void command_bgrewriteaof(Call *call) {
    Persistence *const p = &call->engine->persistence;
    if (call->engine->ledger.child.job == JOB_REWRITE) {
        reply_error(call->reply, "ERR Background append only file rewriting already in progress");
    } else if (call->engine->ledger.child.job != JOB_NONE || call->session->transaction.is_open) {
        p->rewrite_is_due = true;
        reply_status(call->reply, "Background append only file rewriting scheduled");
    } else {
        persistence_fork(call->engine, JOB_REWRITE);
        reply_status(call->reply, "Background append only file rewriting started");
    }
}

void command_lastsave(Call *call) {
    reply_integer(call->reply, call->engine->persistence.saved_ms / 1000);
}

void command_debug_reload(Call *call) {
    if (call->engine->ledger.child.job == JOB_SNAPSHOT) {
        child_end(call->ctx, &call->engine->ledger.child);
    }
    persistence_save(call->engine);
    restart_reload(call->engine, SOURCE_RDB);
    reply_status(call->reply, "OK");
}

void command_debug_loadaof(Call *call) {
    persistence_flush_now(call->engine);
    restart_reload(call->engine, SOURCE_AOF);
    reply_status(call->reply, "OK");
}

void command_config_rewrite(Call *call) {
    call->engine->config_file = call->ctx->settings;
    reply_status(call->reply, "OK");
}
