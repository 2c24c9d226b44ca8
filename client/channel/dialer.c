#include "client/channel/dialer.h"

#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "client/channel/dialer_internal.h"
#include "client/channel/resolve.h"

static bool is_one_word(const char *text, size_t max_length) {
    size_t length = 0;
    while (text[length] > ' ' && text[length] <= '~') {
        length++;
    }
    return text[length] == '\0' && length <= max_length;
}

static bool check(const spi_dialer_options *options, spi_error *error) {
    if (!is_one_word(spi_text_or_empty(options->token), SPI_MAX_TOKEN)) {
        return spi_fail(error,
                        "the token must be at most %d printable ASCII characters, with no space "
                        "or line break",
                        SPI_MAX_TOKEN);
    }
    return is_one_word(spi_text_or_empty(options->server_name), SPI_ADDRESS_MAX_HOST) ||
           spi_fail(error, "the server name must be a host's name or an IP address");
}

/* Leaves `*copy` NULL if there is no text. Returns false when memory runs out. */
static bool keep(const spi_dialer *dialer, char **copy, const char *prefix, const char *text) {
    if (!text || !*text) {
        return true;
    }
    size_t size = strlen(prefix) + strlen(text) + 1;
    *copy = spi_allocate(dialer->allocator, size);
    return *copy && snprintf(*copy, size, "%s%s", prefix, text) > 0;
}

static spi_grpc_code no_memory(spi_error *error) {
    spi_fail(error, "the client ran out of memory for its connection settings");
    return SPI_GRPC_RESOURCE_EXHAUSTED;
}

static spi_grpc_code fill(spi_dialer *dialer, const spi_dialer_options *options, spi_error *error) {
    *dialer = (spi_dialer){.allocator = options->allocator, .insecure = options->insecure};
    if (!check(options, error)) {
        return SPI_GRPC_INVALID_ARGUMENT;
    }
    if (!keep(dialer, &dialer->server_name, "", options->server_name) ||
        !keep(dialer, &dialer->authorization, "Bearer ", options->token) ||
        !keep(dialer, &dialer->name_servers, "", options->name_servers)) {
        return no_memory(error);
    }
    if (!options->tls && !options->ca_pem && !dialer->server_name) {
        return SPI_GRPC_OK;
    }
    dialer->tls = spi_tls_context_for_client(options->ca_pem, error);
    return dialer->tls ? SPI_GRPC_OK : SPI_GRPC_INVALID_ARGUMENT;
}

spi_grpc_code spi_dialer_create(spi_dialer **dialer, const spi_dialer_options *options,
                                spi_error *error) {
    *dialer = spi_allocate(options->allocator, sizeof **dialer);
    spi_grpc_code code = *dialer ? fill(*dialer, options, error) : no_memory(error);
    if (code != SPI_GRPC_OK) {
        spi_dialer_free(*dialer);
        *dialer = NULL;
    }
    return code;
}

spi_grpc_code spi_dialer_check(const spi_dialer *dialer, const char *address, spi_error *error) {
    spi_address parsed;
    if (!spi_address_parse(&parsed, address, error)) {
        return SPI_GRPC_INVALID_ARGUMENT;
    }
    /* What a name server says can change, so no name that needs one counts as local. */
    spi_endpoints endpoints;
    bool is_name = !spi_resolve(&parsed, &endpoints);
    if (dialer->authorization && !dialer->tls && !dialer->insecure &&
        (is_name || !spi_endpoints_are_local(&endpoints))) {
        spi_fail(error,
                 "%s: the token would cross the network in the clear; turn TLS on, or allow that "
                 "with the insecure option",
                 address);
        return SPI_GRPC_INVALID_ARGUMENT;
    }
    return SPI_GRPC_OK;
}

void spi_dialer_free(spi_dialer *dialer) {
    if (!dialer) {
        return;
    }
    for (volatile char *secret = dialer->authorization; secret && *secret; secret++) {
        *secret = '\0';
    }
    spi_tls_context_release(dialer->tls);
    spi_release(dialer->allocator, dialer->server_name);
    spi_release(dialer->allocator, dialer->authorization);
    spi_release(dialer->allocator, dialer->name_servers);
    spi_release(dialer->allocator, dialer);
}
