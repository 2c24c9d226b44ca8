/* What holds of a session's events whatever it is sent. */
#ifndef TESTS_CORE_INVARIANTS_H
#define TESTS_CORE_INVARIANTS_H

#include "core/analysis/event.h"

/* Zeroed, it has seen no event of its region. */
typedef struct region_history {
    spi_stage stage;
    uint32_t cycle;
    uint32_t stroke;
    double time;
} region_history;

/* Takes the next response or cycle end of one region that reports all stages. Returns NULL, or the
 * invariant that the event breaks. */
const char *broken_invariant(region_history *history, const spi_event *event);

#endif
