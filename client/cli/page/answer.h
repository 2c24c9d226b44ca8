/* The answer to one HTTP request. Private to this folder. */
#ifndef SPI_CLI_PAGE_ANSWER_H
#define SPI_CLI_PAGE_ANSWER_H

#include <microhttpd.h>

typedef struct spi_answer {
    unsigned status;
    const char *type;          /* a constant */
    struct MHD_Response *body; /* NULL if memory ran out */
} spi_answer;

/* Both copy their text. */
spi_answer spi_answer_text(unsigned status, const char *sentence);
spi_answer spi_answer_json(const void *json, size_t size);

/* Queues it with the headers that every answer has, and releases it. Without a body, it closes
 * the connection. */
enum MHD_Result spi_answer_send(struct MHD_Connection *connection, spi_answer answer);

#endif
