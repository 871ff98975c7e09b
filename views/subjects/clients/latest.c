/* A request keeps only its client's name, so these search by that. */
#include "subjects/clients/latest.h"

const Session *latest_session(const World *world) {
    const Session *session = world->engine.sessions.first;
    while (session != NULL &&
           !bytes_equal(buffer_bytes(&session->address), buffer_bytes(&world->request.client))) {
        session = session->next;
    }
    return session;
}

int64_t latest_queueing_ns(const World *world) {
    const ClientLanes *const lanes = &world->network.lanes;
    for (int64_t serial = lanes->first_serial; serial < lanes->next_serial; serial++) {
        const Trip *const trip = &lanes->trips[serial % TRIPS_KEPT];
        if (trip->ran_ns == world->engine.ctx.clock.now_ns &&
            bytes_is(buffer_bytes(&world->request.client), lanes->of[trip->lane].name)) {
            return trip->started_ns - trip->arrived_ns;
        }
    }
    return 0;
}
