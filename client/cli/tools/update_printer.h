/* A session's updates as lines for people: what happened and what changed, not every tick. */
#ifndef SPI_CLI_UPDATE_PRINTER_H
#define SPI_CLI_UPDATE_PRINTER_H

#include "client/cli/shell/terminal.h"
#include "client/cli/tools/format.h"
#include "sixphase/v1/inspector.pb-c.h"

/* Set `terminal`, and zero the rest, which is what has been told so far. */
typedef struct spi_update_printer {
    spi_terminal *terminal;
    bool started;
    int subject_width;
    bool has_time;
    double time;       /* of the last pose */
    uint64_t warnings; /* a bit for each code */
    bool recording_ended;

    bool has_rate;
    Sixphase__V1__PlayRate rate;
    uint64_t rate_age; /* in updates */

    uint64_t refusals; /* by the session's counter */
    Sixphase__V1__RefusalCode refusal_code;
    uint64_t refusal_age;    /* updates since the last one */
    uint64_t repeats;        /* of that code, not yet told */
    spi_string measurements; /* of the feet, as last told */
} spi_update_printer;

void spi_print_update(spi_update_printer *printer, const Sixphase__V1__SessionUpdate *update);

/* Tells only which warnings came and went, and of a recording's end: for a session that gets no
 * ticks, and so no updates. */
void spi_print_warning_changes(spi_update_printer *printer, const Sixphase__V1__Session *session);

/* Tells what has been held back. */
void spi_update_printer_flush(spi_update_printer *printer);

#endif
