/* The response to one HTTP request. Private to this folder. */
#ifndef SPI_CLI_PAGE_RESPONSE_H
#define SPI_CLI_PAGE_RESPONSE_H

#include <microhttpd.h>

typedef struct spi_page_response {
    unsigned status;
    const char *type;          /* a constant */
    struct MHD_Response *body; /* NULL if memory ran out */
} spi_page_response;

/* Both copy their text. */
spi_page_response spi_page_response_text(unsigned status, const char *sentence);
spi_page_response spi_page_response_json(const void *json, size_t size);

/* Queues it with the headers that every response has, and releases it. Without a body, it closes
 * the connection. */
enum MHD_Result spi_page_response_send(struct MHD_Connection *connection, spi_page_response answer);

#endif
