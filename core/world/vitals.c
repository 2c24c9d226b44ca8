#include "core/world/vitals.h"

#include <stdio.h>

#include "base/text.h"

void spi_refusals_keep(spi_refusals *refusals, const spi_allocator *allocator, uint64_t character,
                       sp_status status, const char *message, double now) {
    if (!refusals->last) {
        refusals->last = spi_allocate(allocator, sizeof *refusals->last);
    }
    spi_refusal_note *note = refusals->last;
    if (note) {
        *note = (spi_refusal_note){character, status, now};
        snprintf(note->message, sizeof note->message, "%.*s", (int)sizeof note->message - 1,
                 message);
        spi_text_make_printable(note->message);
    }
}
