/* One session's updates, from the server to a tab, over a WebSocket. Private to this folder.
 *
 * Each message is a JSON object, of one of these forms:
 *   {"update": SessionUpdate, "verdicts": [...]}   with the verdicts of verdicts.h
 *   {"quiet": Session}                             twice a second, while no tick names it
 *   {"end": KIND, "reason": TEXT}                  the last: "gone", "silent", "full" or "failed"
 * So a tab that hears nothing knows that something hangs. The next update is taken only when the
 * browser has room for the last: a slow one holds the server back, which then drops updates and
 * says how many. */
#ifndef SPI_CLI_PAGE_RELAY_H
#define SPI_CLI_PAGE_RELAY_H

#include "client/cli/page/page.h"
#include "client/cli/page/response.h"

/* The request's query names the `world` and the `character`. */
spi_page_response spi_page_relay(spi_page *page, struct MHD_Connection *connection);

#endif
