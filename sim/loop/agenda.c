/* The list, and moving a booking between the heaps and the unsorted. */
#include "loop/agenda.h"

void agenda_init(Agenda *agenda, Pool *memory) {
    *agenda = (Agenda){.host = {.memory = memory}};
    heap_init(&agenda->sends, &agenda->host);
    heap_init(&agenda->arrivals, &agenda->host);
}

void agenda_release(Agenda *agenda) {
    heap_release(&agenda->sends);
    heap_release(&agenda->arrivals);
}

static void take_out(Agenda *agenda, Booking *booking) {
    if (booking->heap == NULL) {
        timer_list_remove(&agenda->unsorted, &booking->timer);
    } else {
        heap_cancel(booking->heap, &booking->timer);
    }
    booking->heap = NULL;
}

void agenda_touch(Agenda *agenda, Booking *booking) {
    if (booking->rank == 0) {
        *booking = (Booking){.rank = ++agenda->latest_rank, .previous = agenda->last};
        *(agenda->last == NULL ? &agenda->first : &agenda->last->next) = booking;
        agenda->last = booking;
    } else {
        take_out(agenda, booking);
    }
    timer_list_append(&agenda->unsorted, &booking->timer);
}

void agenda_drop(Agenda *agenda, Booking *booking) {
    if (booking->rank == 0) {
        return;
    }
    take_out(agenda, booking);
    *(booking->previous == NULL ? &agenda->first : &booking->previous->next) = booking->next;
    *(booking->next == NULL ? &agenda->last : &booking->next->previous) = booking->previous;
    booking->rank = 0;
}

Booking *agenda_unsorted(const Agenda *agenda) {
    return (Booking *)agenda->unsorted.first;
}

void agenda_sort(Agenda *agenda, Booking *booking, Heap *heap, int64_t due_ns) {
    take_out(agenda, booking);
    heap_add_ranked(heap, &booking->timer, due_ns, booking->rank);
    booking->heap = heap;
}

int64_t agenda_next_ns(const Heap *heap) {
    return heap->alarm_ms;
}

Booking *agenda_take(Agenda *agenda, const Heap *heap, int64_t by_ns) {
    if (agenda_next_ns(heap) > by_ns) {
        return NULL;
    }
    Booking *const booking = (Booking *)heap->places[0].timer;
    agenda_touch(agenda, booking);
    return booking;
}
