/* From a request's headers to its method. */
#include <string.h>

#include "base/text.h"
#include "net/grpc/timeout.h"
#include "server/rpc/internal.h"

enum {
    HEADER_OVERHEAD = 32
};

/* nghttp2 ends names and values with a NUL, and lets none through within them. */
void spi_rpc_call_add_header(spi_rpc_call *call, const uint8_t *name, size_t name_size,
                             const uint8_t *value, size_t value_size) {
    if (call->finished) {
        return;
    }
    call->metadata_size += name_size + value_size + HEADER_OVERHEAD;
    if (call->metadata_size > SPI_RPC_MAX_METADATA_SIZE) {
        return;
    }
    if (!spi_buffer_append(&call->metadata, name, name_size + 1) ||
        !spi_buffer_append(&call->metadata, value, value_size + 1)) {
        spi_rpc_call_fail_for_memory(call);
    }
}

const char *spi_rpc_call_metadata(const spi_rpc_call *call, const char *name) {
    const char *text = (const char *)call->metadata.bytes;
    size_t at = 0;
    while (at < call->metadata.size) {
        size_t value_at = at + strlen(text + at) + 1;
        if (strcmp(text + at, name) == 0) {
            return text + value_at;
        }
        at = value_at + strlen(text + value_at) + 1;
    }
    return NULL;
}

static const char *header(const spi_rpc_call *call, const char *name) {
    return spi_text_or_empty(spi_rpc_call_metadata(call, name));
}

static bool is_grpc(const char *content_type) {
    char type[sizeof "application/grpc+proto"] = "";
    size_t length = strcspn(content_type, "; \t");
    if (length < sizeof type) {
        memcpy(type, content_type, length);
    }
    return spi_text_equal_caseless(type, "application/grpc") ||
           spi_text_equal_caseless(type, "application/grpc+proto");
}

static void check_headers(spi_rpc_call *call) {
    const char *encoding = spi_rpc_call_metadata(call, "grpc-encoding");
    if (call->metadata_size > SPI_RPC_MAX_METADATA_SIZE) {
        spi_rpc_call_reject(call, SPI_GRPC_RESOURCE_EXHAUSTED,
                            "the request's headers are over the limit of %d bytes",
                            SPI_RPC_MAX_METADATA_SIZE);
    } else if (!is_grpc(header(call, "content-type"))) {
        spi_rpc_call_refuse(call, "415");
    } else if (strcmp(header(call, ":method"), "POST") != 0) {
        spi_rpc_call_refuse(call, "405");
    } else if (encoding && !spi_text_equal_caseless(encoding, "identity")) {
        spi_rpc_call_reject(call, SPI_GRPC_UNIMPLEMENTED,
                            "the encoding \"%s\" is not supported; turn compression off", encoding);
    }
}

static void set_deadline(spi_rpc_call *call) {
    spi_rpc_connection *connection = call->connection;
    const char *text = spi_rpc_call_metadata(call, "grpc-timeout");
    uint64_t timeout = 0;
    if (!text) {
        return;
    }
    if (!spi_grpc_timeout_parse(text, strlen(text), &timeout)) {
        spi_rpc_call_reject(call, SPI_GRPC_INTERNAL,
                            "grpc-timeout \"%s\" is not up to 8 digits and a unit of HMSmun", text);
    } else if (timeout == 0) {
        spi_rpc_call_reject(call, SPI_GRPC_DEADLINE_EXCEEDED, "the call came with no time left");
    } else if (timeout < SPI_RPC_NEVER - connection->now) {
        call->deadline = connection->now + timeout;
        spi_rpc_connection_review_soon(connection);
    }
}

static void route(spi_rpc_call *call) {
    const spi_rpc_options *options = &call->connection->options;
    const char *path = header(call, ":path");
    for (size_t s = 0; s < options->service_count; s++) {
        const spi_rpc_service *service = &options->services[s];
        for (size_t m = 0; m < service->method_count; m++) {
            if (strcmp(service->methods[m].path, path) == 0) {
                call->method = &service->methods[m];
                call->service = service->user;
                return;
            }
        }
    }
    spi_rpc_call_reject(call, SPI_GRPC_UNIMPLEMENTED, "there is no method \"%s\"", path);
}

void spi_rpc_call_start(spi_rpc_call *call) {
    call->stalled_at = SPI_RPC_NEVER;
    if (!call->finished) {
        check_headers(call);
    }
    if (!call->finished) {
        set_deadline(call);
    }
    if (!call->finished) {
        route(call);
    }
    if (call->method && call->method->kind != SPI_RPC_BIDIRECTIONAL) {
        spi_rpc_call_await_rest(call);
    }
    if (call->method && call->method->on_start) {
        call->method->on_start(call);
    }
}
