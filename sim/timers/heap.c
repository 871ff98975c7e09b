/* Sifting up and down. Each timer knows its place, so any of them can be moved or cancelled. */
#include "timers/heap.h"

void heap_init(Heap *heap, TimerHost *host) {
    *heap = (Heap){.host = host, .alarm_ms = NEVER};
}

void heap_release(Heap *heap) {
    pool_free(heap->host->memory, heap->places, heap->capacity * sizeof(HeapPlace));
}

static Bytes name_at(const Heap *heap, size_t index) {
    return sds_bytes(heap->places[index].timer->name);
}

static void put(Heap *heap, size_t index, HeapPlace place) {
    heap->places[index] = place;
    place.timer->heap_index = index;
}

static bool earlier(Heap *heap, size_t a, size_t b) {
    const HeapPlace *const x = &heap->places[a];
    const HeapPlace *const y = &heap->places[b];
    heap->work++;
    return x->due_ms != y->due_ms ? x->due_ms < y->due_ms : x->arrival < y->arrival;
}

static size_t swap(Heap *heap, size_t from, size_t to) {
    const HeapPlace moving = heap->places[from];
    put(heap, from, heap->places[to]);
    put(heap, to, moving);
    EMIT(heap->host->events, heap_swap, .key = name_at(heap, to), .live = heap->places[to].timer,
         .other = name_at(heap, from), .due_ms = moving.due_ms,
         .other_ms = heap->places[from].due_ms, .from = from, .to = to);
    return to;
}

/* A timer put in the middle of the tree may need to go either way. Forgetting "up" after a
 * cancel is a classic fault. */
static void settle(Heap *heap, size_t start) {
    size_t index = start;
    /* The tree lives in an array: the children of i are at 2i + 1 and 2i + 2. No timer is due
     * before its parent, so the top is always the next. */
    while (index > 0 && earlier(heap, index, (index - 1) / 2)) {
        index = swap(heap, index, (index - 1) / 2);
    }
    while (index >= start && 2 * index + 1 < heap->count) {
        size_t child = 2 * index + 1;
        /* The earlier child must be the one to rise, or it would end up below its later sibling. */
        if (child + 1 < heap->count && earlier(heap, child + 1, child)) {
            child++;
        }
        if (!earlier(heap, child, index)) {
            break;
        }
        index = swap(heap, index, child);
    }
}

/* Unlike a wheel, a heap knows when the next timer is due, and so sleeps until just then. */
static void set_alarm(Heap *heap) {
    const int64_t old_ms = heap->alarm_ms;
    heap->alarm_ms = heap->count == 0 ? NEVER : heap->places[0].due_ms;
    if (heap->count > 0 && heap->alarm_ms != old_ms) {
        EMIT(heap->host->events, heap_sleep, .key = name_at(heap, 0), .live = heap->places[0].timer,
             .due_ms = heap->alarm_ms, .woken = old_ms != NEVER && heap->alarm_ms < old_ms);
    }
}

static void arm(Heap *heap, size_t index, Timer *timer, int64_t due_ms, uint64_t rank) {
    timer->due_ms = due_ms;
    put(heap, index, (HeapPlace){due_ms, rank, timer});
    heap->work++;
}

void heap_add(Heap *heap, Timer *timer, int64_t due_ms) {
    heap_add_ranked(heap, timer, due_ms, heap->arrivals++);
}

void heap_add_ranked(Heap *heap, Timer *timer, int64_t due_ms, uint64_t rank) {
    if (heap->count == heap->capacity) {
        const size_t capacity = heap->capacity == 0 ? 8 : 2 * heap->capacity;
        heap->places =
            pool_resize(heap->host->memory, heap->places, heap->capacity * sizeof(HeapPlace),
                        capacity * sizeof(HeapPlace));
        heap->capacity = capacity;
    }
    arm(heap, heap->count++, timer, due_ms, rank);
    EMIT(heap->host->events, timer_add, .timer = TIMER_HEAP, .key = sds_bytes(timer->name),
         .live = timer, .due_ms = due_ms, .level = 0, .slot = timer->heap_index, .laps = 0);
    settle(heap, timer->heap_index);
    set_alarm(heap);
}

void heap_move(Heap *heap, Timer *timer, int64_t due_ms) {
    arm(heap, timer->heap_index, timer, due_ms, heap->arrivals++);
    EMIT(heap->host->events, timer_move, .timer = TIMER_HEAP, .key = sds_bytes(timer->name),
         .live = timer, .due_ms = due_ms, .level = 0, .slot = timer->heap_index, .laps = 0);
    settle(heap, timer->heap_index);
    set_alarm(heap);
}

/* The last timer fills the hole, which keeps the array free of gaps. */
static void take_out(Heap *heap, size_t index) {
    heap->work++;
    if (index < --heap->count) {
        put(heap, index, heap->places[heap->count]);
        EMIT(heap->host->events, heap_fill, .key = name_at(heap, index),
             .live = heap->places[index].timer, .from = heap->count, .to = index);
        settle(heap, index);
    }
}

void heap_cancel(Heap *heap, Timer *timer) {
    EMIT(heap->host->events, timer_cancel, .timer = TIMER_HEAP, .key = sds_bytes(timer->name),
         .live = timer, .slot = timer->heap_index);
    take_out(heap, timer->heap_index);
    set_alarm(heap);
}

void heap_wake(Heap *heap) {
    const int64_t now_ms = heap->alarm_ms;
    while (heap->count > 0 && heap->places[0].due_ms <= now_ms) {
        Timer *const timer = heap->places[0].timer;
        timer_fire(heap->host, TIMER_HEAP, timer, now_ms);
        take_out(heap, 0);
        heap->host->done(heap->host, TIMER_HEAP, timer);
    }
    set_alarm(heap);
}
