/* What the events of an HTTP/2 stream mean to a gRPC call: messages, and then one status, also when
 * a proxy or some other server answers. Each function is for a call that has not ended. */
#ifndef SPI_CLIENT_CHANNEL_RESPONSE_H
#define SPI_CLIENT_CHANNEL_RESPONSE_H

#include "client/channel/channel.h"
#include "net/grpc/framing.h"

typedef struct spi_call_response {
    int http_status;
    bool is_grpc;           /* by its content type */
    spi_call_status status; /* `from_server` once a grpc-status has come */
    spi_grpc_reassembler reassembler;
} spi_call_response;

void spi_response_init(spi_call_response *response, const spi_allocator *allocator);
void spi_response_free(spi_call_response *response);

/* A header or a trailer. Both texts end with a NUL. */
void spi_response_header(spi_call *call, const char *name, const char *value, size_t length);

void spi_response_data(spi_call *call, const uint8_t *bytes, size_t size);

/* A HEADERS or DATA frame is complete; `last` if the stream ends with it. */
void spi_response_frame_end(spi_call *call, bool last);

/* The server sent RST_STREAM. */
void spi_response_reset(spi_call *call, uint32_t http2_code);

#endif
