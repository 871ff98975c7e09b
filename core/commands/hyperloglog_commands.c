/* PFADD, PFCOUNT and PFMERGE. A sketch is a plain string, so any of them may meet a broken one. */
#include "commands/string_edit.h"
#include "sketches/hyperloglog.h"
#include "types/string_value.h"

static bool check_sketch(Call *call, const Object *sketch) {
    return call_check_type(call, sketch, TYPE_STRING) &&
           (sketch == NULL ||
            (sketch->encoding != ENCODING_INT && hll_has_header(sds_bytes(sketch->text))) ||
            reply_error(call->reply, "WRONGTYPE Key is not a valid HyperLogLog string value."));
}

static bool is_sound(Call *call, bool sound) {
    return sound || reply_error(call->reply, "INVALIDOBJ Corrupted HLL object detected");
}

/* The sketch at argv[1], made if it is NULL, and raw so that it can change. Redis:
 * createHLLObject. */
static Object *editable(Call *call, Object *sketch) {
    db_turn_to(call->ctx, call->db, call->argv[1]);
    if (sketch != NULL) {
        return string_stretch(call, sketch, 0);
    }
    sketch = string_new_raw(call->ctx, hll_empty());
    call_add(call, call->argv[1], sketch);
    EMIT(call->ctx->events, sketch_new, .key = call->argv[1], .bloom = false,
         .bytes = hll_empty().length);
    return sketch;
}

/* Redis: pfaddCommand. */
void command_pfadd(Call *call) {
    Object *sketch = call_lookup(call, call->argv[1]);
    if (!check_sketch(call, sketch)) {
        return;
    }
    size_t changed = sketch == NULL ? 1 : 0;
    sketch = editable(call, sketch);
    for (size_t i = 2; i < call->argc; i++) {
        const HllFlips flips = hll_flips(call->argv[i]);
        size_t was = 0;
        if (!is_sound(call, hll_raise(call->ctx, &sketch->text, flips.index, flips.run, &was))) {
            return;
        }
        changed += flips.run > was ? 1 : 0;
        EMIT(call->ctx->events, hll_add, .key = call->argv[1], .entry = call->argv[i],
             .index = flips.index, .run = flips.run, .was = was, .raised = flips.run > was);
    }
    if (changed > 0) {
        hll_forget_count(call->ctx, &sketch->text);
        call_changed_by(call, call->argv[1], changed);
    }
    reply_integer(call->reply, changed > 0);
}

/* The union of sketches is the larger of each register. */
static bool add_to_union(Call *call, const Object *sketch, Registers *registers) {
    clock_spend(&call->ctx->clock, COST_BYTE_VISITED, HLL_REGISTERS);
    return sketch == NULL || is_sound(call, hll_merge_into(sds_bytes(sketch->text), registers));
}

static bool unite(Call *call, Registers *registers, bool *any_dense) {
    for (size_t i = 1; i < call->argc; i++) {
        const Object *const sketch = call_read(call, call->argv[i]);
        if (!check_sketch(call, sketch) || !add_to_union(call, sketch, registers)) {
            return false;
        }
        *any_dense |= sketch != NULL && hll_is_dense(sds_bytes(sketch->text));
    }
    return true;
}

/* Redis: pfcountCommand. */
void command_pfcount(Call *call) {
    Object *sketch = NULL;
    uint64_t count = 0;
    if (call->argc == 2) { /* one sketch keeps its estimate, so this may write */
        sketch = (call->ctx->profile->reads_store_sources ? call_read : call_lookup_to_write)(
            call, call->argv[1]);
    }
    if (!check_sketch(call, sketch)) {
        return;
    }
    sketch = sketch == NULL ? NULL : editable(call, sketch);
    const bool cached = sketch != NULL && hll_cached_count(sds_bytes(sketch->text), &count);
    if (!cached) {
        Registers registers = {{0}};
        if (!(call->argc == 2 ? add_to_union(call, sketch, &registers)
                              : unite(call, &registers, &(bool){false}))) {
            return;
        }
        count = hll_estimate(call->ctx->profile, &registers);
    }
    if (sketch != NULL && !cached) {
        hll_cache_count(call->ctx, &sketch->text, count);
        call_changed(call, call->argv[1]);
    }
    EMIT(call->ctx->events, hll_count, .key = call->argv[1], .estimate = count, .cached = cached);
    reply_count(call->reply, count);
}

/* Redis: pfmergeCommand. */
void command_pfmerge(Call *call) {
    Registers registers = {{0}};
    bool dense = !call->ctx->profile->merges_sparse;
    if (!unite(call, &registers, &dense)) {
        return;
    }
    Object *const sketch = editable(call, call_lookup(call, call->argv[1]));
    if (dense) {
        hll_make_dense(call->ctx, &sketch->text);
    }
    for (size_t i = 0; i < HLL_REGISTERS; i++) {
        if (registers.of[i] > 0) {
            hll_raise(call->ctx, &sketch->text, i, registers.of[i], &(size_t){0});
        }
    }
    for (size_t i = 2; i < call->argc; i++) {
        EMIT(call->ctx->events, hll_merge, .key = call->argv[1], .source = call->argv[i]);
    }
    hll_forget_count(call->ctx, &sketch->text);
    call_changed(call, call->argv[1]);
    reply_status(call->reply, "OK");
}
