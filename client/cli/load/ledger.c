#include "client/cli/load/ledger.h"

#include <assert.h>
#include <math.h>

static double due(const spi_ledger *ledger, uint64_t frame) {
    return ledger->first_due + (double)frame * ledger->period;
}

static bool is_full(const spi_ledger *ledger) {
    return ledger->frames_sent - ledger->frames_answered == ledger->window;
}

double spi_ledger_next_send(const spi_ledger *ledger) {
    return is_full(ledger) ? INFINITY
                           : fmax(due(ledger, ledger->frames_sent), ledger->unblocked_at);
}

void spi_ledger_send(spi_ledger *ledger, uint32_t ticks) {
    assert(ticks > 0 && !is_full(ledger));
    ledger->unanswered[ledger->frames_sent++ % SPI_LEDGER_MAX_WINDOW] = ticks;
    ledger->ticks_sent += ticks;
    ledger->ticks_a_frame = ticks;
}

void spi_ledger_answer(spi_ledger *ledger, double now, spi_histogram *latency) {
    assert(ledger->ticks_answered < ledger->ticks_sent);
    spi_histogram_add(latency, now - due(ledger, ledger->frames_answered));
    ledger->ticks_answered++;
    if (--ledger->unanswered[ledger->frames_answered % SPI_LEDGER_MAX_WINDOW] == 0) {
        if (is_full(ledger)) {
            ledger->unblocked_at = now;
        }
        ledger->frames_answered++;
    }
}

static uint32_t likely_ticks(const spi_ledger *ledger) {
    return ledger->ticks_a_frame ? ledger->ticks_a_frame : 1;
}

uint64_t spi_ledger_lost(const spi_ledger *ledger, uint64_t frames) {
    assert(frames >= ledger->frames_sent);
    return ledger->ticks_sent - ledger->ticks_answered +
           (frames - ledger->frames_sent) * likely_ticks(ledger);
}

void spi_ledger_give_up(spi_ledger *ledger, uint64_t frames, double now, spi_histogram *latency) {
    while (ledger->frames_answered < frames) {
        if (ledger->frames_answered == ledger->frames_sent) {
            spi_ledger_send(ledger, likely_ticks(ledger));
        }
        spi_ledger_answer(ledger, now, latency);
    }
}
