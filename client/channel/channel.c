#include "client/channel/channel.h"

#include <string.h>

#include "client/channel/call.h"
#include "client/channel/dialer_internal.h"
#include "client/channel/http2.h"
#include "client/channel/resolve.h"
#include "client/channel/secure.h"
#include "client/channel/socket.h"

enum {
    READ_SIZE = SPI_SECURE_READ_SIZE,
    MAX_READS = 256, /* in one pump, so that a server that never stops cannot hold up a frame */
};

struct spi_channel {
    spi_http2 http2;
    unsigned rotation;

    /* All zeroed once the channel has failed. */
    spi_host_lookup *lookup; /* until the host is found; there is no transport before that */
    spi_transport transport;
    spi_transport socket; /* the transport or what lies under it, if it is a socket of ours */
    spi_secure *secure;   /* the transport's, once there is one */

    uint8_t input[READ_SIZE];
};

static void close_transport(spi_channel *channel) {
    spi_host_lookup_free(channel->lookup);
    if (channel->transport.close) {
        channel->transport.close(channel->transport.self);
    } else {
        spi_secure_free(channel->secure);
    }
    channel->lookup = NULL;
    channel->secure = NULL;
    channel->transport = channel->socket = (spi_transport){0};
}

/* A server that hangs up before its greeting most often disagrees with us about TLS. */
static const char *guess_why(const spi_channel *channel) {
    if (channel->http2.greeted || !channel->socket.self ||
        !spi_socket_was_accepted(&channel->socket)) {
        return "";
    }
    if (!channel->secure) {
        return " before the server's greeting; does it want TLS?";
    }
    return spi_secure_get_state(channel->secure) == SPI_TLS_SHAKING_HANDS
               ? " during the TLS handshake; was sixphased started with --tls-cert?"
               : "";
}

static void fail(spi_channel *channel, const char *cause, const char *guess) {
    spi_error sentence;
    spi_fail(&sentence, "%s: %s%s", channel->http2.address, cause, guess);
    spi_http2_fail(&channel->http2, SPI_GRPC_UNAVAILABLE, &sentence);
}

static void lose(spi_channel *channel, const spi_error *cause) {
    fail(channel, cause->message, guess_why(channel));
}

/* ---- Opening --------------------------------------------------------------------------------- */

static void take_transport(spi_channel *channel, const spi_transport *transport) {
    channel->transport = channel->secure ? spi_secure_wrap(channel->secure, transport) : *transport;
}

/* These return false only when memory runs out. */

static bool open_socket(spi_channel *channel, spi_endpoints *endpoints) {
    spi_endpoints_rotate(endpoints, channel->rotation);
    if (!spi_socket_open(&channel->socket, endpoints, channel->http2.allocator)) {
        return false;
    }
    take_transport(channel, &channel->socket);
    return true;
}

static bool set_up_access(spi_channel *channel, const spi_dialer *dialer,
                          const spi_address *address) {
    channel->http2.authorization = dialer->authorization;
    channel->http2.is_secure = dialer->tls != NULL;
    if (!dialer->tls) {
        return true;
    }
    const char *name = address->is_unix ? "localhost" : address->host;
    if (dialer->server_name) {
        name = dialer->server_name;
        /* A proxy expects the same name here as in SNI. That never holds an IPv6 address. */
        channel->http2.authority = strchr(name, ':') ? channel->http2.authority : name;
    }
    channel->secure = spi_secure_create(dialer->tls, name, channel->http2.allocator);
    return channel->secure != NULL;
}

static bool start(spi_channel *channel, const spi_channel_options *options, spi_dialer *dialer) {
    spi_error error;
    spi_address address;
    const char *text = options->address ? options->address : SPI_DEFAULT_ADDRESS;
    spi_address_parse(&address, text, NULL); /* the dialer reports what is wrong with it */
    if (!spi_http2_init(&channel->http2, &address, options->allocator)) {
        return false;
    }
    spi_grpc_code code = spi_dialer_check(dialer, text, &error);
    if (code != SPI_GRPC_OK) {
        spi_http2_fail(&channel->http2, code, &error);
    } else if (!set_up_access(channel, dialer, &address)) {
        return false;
    }
    if (options->transport) {
        take_transport(channel, options->transport);
    }
    if (options->transport || channel->http2.failed) {
        return true;
    }
    spi_endpoints endpoints;
    if (spi_resolve(&address, &endpoints)) {
        return open_socket(channel, &endpoints);
    }
    channel->lookup = spi_host_lookup_start(dialer->name_servers, &address, options->allocator);
    return channel->lookup != NULL;
}

spi_channel *spi_channel_open(const spi_channel_options *options) {
    spi_channel *channel = spi_allocate_zeroed(options->allocator, 1, sizeof *channel);
    if (!channel) {
        return NULL;
    }
    channel->rotation = options->rotation;
    spi_dialer plain = {0};
    if (!start(channel, options, options->dialer ? options->dialer : &plain)) {
        spi_channel_close(channel);
        return NULL;
    }
    /* A connection that was refused at once has no descriptor to wait on. */
    if (spi_channel_pollfd(channel).fd == SPI_NO_FD) {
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

/* ---- Pumping --------------------------------------------------------------------------------- */

static void pump_lookup(spi_channel *channel) {
    spi_error error;
    spi_endpoints endpoints;
    spi_host_lookup_state state = spi_host_lookup_pump(channel->lookup, &endpoints, &error);
    if (state == SPI_HOST_LOOKUP_WAITING) {
        return;
    }
    spi_host_lookup_free(channel->lookup);
    channel->lookup = NULL;
    if (state == SPI_HOST_LOOKUP_FAILED) {
        fail(channel, error.message, "");
    } else if (!open_socket(channel, &endpoints)) {
        spi_http2_check(&channel->http2, NGHTTP2_ERR_NOMEM);
    }
}

static ssize_t write_once(const spi_transport *transport, const spi_output *output,
                          spi_error *error) {
    if (output->borrowed_count == 0) {
        return transport->write(transport->self, output->copied->bytes, output->copied->size,
                                error);
    }
    struct iovec parts[SPI_OUTPUT_MAX_PARTS];
    return transport->write_pieces(transport->self, parts, spi_output_list(output, parts), error);
}

/* Both return false when the transport has ended. */

static bool write_pending(spi_channel *channel, spi_error *error) {
    spi_http2 *http2 = &channel->http2;
    spi_borrowed borrowed[SPI_OUTPUT_MAX_BORROWED];
    spi_output output = {.copied = &http2->unwritten,
                         .borrowed = channel->transport.write_pieces ? borrowed : NULL};
    for (;;) {
        spi_http2_produce(http2, &output);
        if (http2->failed || spi_output_size(&output) == 0) {
            return true;
        }
        ssize_t count = write_once(&channel->transport, &output, error);
        if (!spi_output_consume(&output, count > 0 ? (size_t)count : 0)) {
            spi_http2_check(http2, NGHTTP2_ERR_NOMEM);
            return true;
        }
        if (count <= 0) {
            return count == 0;
        }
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
        spi_http2_produce(&channel->http2, &(spi_output){.copied = &channel->http2.unwritten});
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
    if (channel->lookup && !channel->http2.failed) {
        pump_lookup(channel);
    }
    spi_error error;
    if (!channel->lookup && !channel->http2.failed && !exchange(channel, &error)) {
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

void spi_channel_give_up_waiting(spi_channel *channel) {
    if (channel->http2.greeted || channel->http2.failed) {
        return;
    }
    if (channel->lookup) {
        fail(channel, "the host cannot be found (the name servers do not answer)", "");
    } else if (channel->socket.self && !spi_socket_was_accepted(&channel->socket)) {
        spi_socket_skip_endpoint(&channel->socket);
    } else {
        fail(channel, "the server does not answer", "");
    }
    spi_channel_pump(channel);
}

struct pollfd spi_channel_pollfd(const spi_channel *channel) {
    if (channel->http2.failed) {
        return (struct pollfd){.fd = SPI_NO_FD};
    }
    if (channel->lookup) {
        return spi_host_lookup_pollfd(channel->lookup);
    }
    return channel->transport.pollfd(channel->transport.self,
                                     spi_http2_wants_to_write(&channel->http2));
}

bool spi_channel_wait(spi_channel *channel, int timeout_ms) {
    struct pollfd wanted = spi_channel_pollfd(channel);
    bool woken = !channel->http2.failed && spi_system_wait(wanted, timeout_ms) != 0;
    spi_channel_pump(channel);
    return woken;
}

spi_call *spi_call_start(spi_channel *channel, const char *method, const spi_metadata *metadata,
                         size_t metadata_count) {
    return spi_call_create(&channel->http2, method, metadata, metadata_count);
}
