#include "client/channel/channel.h"

#include "client/channel/call.h"
#include "client/channel/http2.h"
#include "client/channel/socket.h"

enum {
    READ_SIZE = 32 << 10,
    MAX_READS = 256, /* in one pump, so that a server that never stops cannot hold up a frame */
};

struct spi_channel {
    spi_http2 http2;
    spi_transport transport; /* zeroed once the channel has failed */
    uint8_t input[READ_SIZE];
};

static void close_transport(spi_channel *channel) {
    if (channel->transport.close) {
        channel->transport.close(channel->transport.self);
    }
    channel->transport = (spi_transport){0};
}

static void lose(spi_channel *channel, spi_error *cause) {
    spi_error_locate(cause, "%s", channel->http2.address);
    spi_http2_fail(&channel->http2, SPI_GRPC_UNAVAILABLE, cause);
}

/* Returns false only when memory runs out. */
static bool start(spi_channel *channel, const spi_channel_options *options) {
    spi_error error;
    spi_address address;
    const char *text = options->address ? options->address : SPI_DEFAULT_ADDRESS;
    bool parsed = spi_address_parse(&address, text, &error);
    if (!spi_http2_init(&channel->http2, &address, options->allocator)) {
        return false;
    }
    if (!parsed) {
        spi_http2_fail(&channel->http2, SPI_GRPC_INVALID_ARGUMENT, &error);
        return true;
    }
    if (options->transport) {
        return true;
    }
    spi_endpoints endpoints;
    if (!spi_resolve(&address, &endpoints, &error)) {
        lose(channel, &error);
        return true;
    }
    return spi_socket_open(&channel->transport, &endpoints, options->allocator);
}

spi_channel *spi_channel_open(const spi_channel_options *options) {
    spi_channel *channel = spi_allocate(options->allocator, sizeof *channel);
    if (!channel) {
        return NULL;
    }
    channel->transport = (spi_transport){0};
    if (!start(channel, options)) {
        spi_channel_close(channel);
        return NULL;
    }
    if (options->transport) {
        channel->transport = *options->transport;
    }
    /* A connection that was refused at once has no descriptor to wait on. */
    if (spi_channel_pollfd(channel).fd < 0) {
        spi_channel_pump(channel);
    }
    return channel;
}

void spi_channel_close(spi_channel *channel) {
    if (channel) {
        const spi_allocator *allocator = channel->http2.allocator;
        close_transport(channel);
        spi_http2_free(&channel->http2);
        spi_release(allocator, channel);
    }
}

/* Both return false when the transport has ended. */

static bool write_pending(spi_channel *channel, spi_error *error) {
    spi_buffer *output = &channel->http2.output;
    for (;;) {
        spi_http2_produce(&channel->http2);
        if (channel->http2.failed || output->size == 0) {
            return true;
        }
        ssize_t count =
            channel->transport.write(channel->transport.self, output->bytes, output->size, error);
        if (count <= 0) {
            return count == 0;
        }
        spi_buffer_consume(output, (size_t)count);
    }
}

static bool read_pending(spi_channel *channel, spi_error *error) {
    for (int i = 0; i < MAX_READS && !channel->http2.failed; i++) {
        ssize_t count =
            channel->transport.read(channel->transport.self, channel->input, READ_SIZE, error);
        if (count <= 0) {
            return count == 0;
        }
        spi_http2_receive(&channel->http2, channel->input, (size_t)count);
    }
    return true;
}

static bool exchange(spi_channel *channel, spi_error *error) {
    if (!read_pending(channel, error)) {
        /* What came last may say better why the connection has ended. */
        spi_http2_produce(&channel->http2);
        return false;
    }
    if (!write_pending(channel, error)) {
        /* The server may have sent a status just before it went. */
        read_pending(channel, error);
        return false;
    }
    return true;
}

void spi_channel_pump(spi_channel *channel) {
    spi_error error;
    if (!channel->http2.failed && !exchange(channel, &error)) {
        lose(channel, &error);
    }
    if (channel->http2.failed) {
        close_transport(channel);
    }
}

bool spi_channel_is_connected(const spi_channel *channel) {
    return channel->http2.greeted && !channel->http2.failed;
}

const char *spi_channel_failure(const spi_channel *channel) {
    return channel->http2.failed ? channel->http2.failure.message : NULL;
}

spi_channel_fault spi_channel_get_fault(const spi_channel *channel) {
    if (!channel->http2.failed) {
        return SPI_CHANNEL_NO_FAULT;
    }
    return channel->http2.failure_code == SPI_GRPC_INVALID_ARGUMENT ? SPI_CHANNEL_MISUSED
                                                                    : SPI_CHANNEL_PASSING;
}

void spi_channel_give_up_waiting(spi_channel *channel) {
    if (!channel->http2.greeted) {
        spi_error error;
        spi_fail(&error, "the server does not answer");
        lose(channel, &error);
        close_transport(channel);
    }
}

struct pollfd spi_channel_pollfd(const spi_channel *channel) {
    if (channel->http2.failed) {
        return (struct pollfd){.fd = -1};
    }
    return channel->transport.pollfd(channel->transport.self,
                                     spi_http2_wants_to_write(&channel->http2));
}

bool spi_channel_wait(spi_channel *channel, int timeout_ms) {
    struct pollfd wanted = spi_channel_pollfd(channel);
    bool woken = !channel->http2.failed && poll(&wanted, 1, timeout_ms) != 0;
    spi_channel_pump(channel);
    return woken;
}

spi_call *spi_call_start(spi_channel *channel, const char *method, const spi_metadata *metadata,
                         size_t metadata_count) {
    return spi_call_create(&channel->http2, method, metadata, metadata_count);
}
