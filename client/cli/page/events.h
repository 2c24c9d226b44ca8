/* A session's updates as server-sent events. Private to this folder.
 *
 * Each message is a SessionUpdate in JSON, and a last event, "end", says why no more come. The next
 * update is taken only when the browser has taken the last, so a slow browser holds the server
 * back, which then drops updates and says how many. */
#ifndef SPI_CLI_PAGE_EVENTS_H
#define SPI_CLI_PAGE_EVENTS_H

#include "client/cli/page/answer.h"
#include "client/cli/tools/remote.h"

/* Borrows `remote` until the connection closes. */
spi_answer spi_page_events(const spi_remote *remote, const char *world, uint64_t character);

#endif
