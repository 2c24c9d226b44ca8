/* What the page's scripts ask for under /api/, answered by the Inspector service. Only they use
 * it, so it may change with them. Private to this folder. */
#ifndef SPI_CLI_PAGE_API_H
#define SPI_CLI_PAGE_API_H

#include "client/cli/page/response.h"
#include "client/cli/tools/remote.h"

/* `name` is what follows "/api/". It blocks until the server has answered or is given up on. */
spi_page_response spi_page_api(const spi_remote *remote, struct MHD_Connection *connection,
                               const char *name);

#endif
