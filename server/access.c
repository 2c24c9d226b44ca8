#include "server/access.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "net/tls/context.h"
#include "server/rpc/bind.h"

static spi_tokens *read_tokens(int file, spi_error *error) {
    struct stat status;
    if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode)) {
        spi_fail(error, "it is not a regular file");
        return NULL;
    }
    /* One byte more lets the parser see that a file is too large. */
    const size_t room = SPI_MAX_TOKEN_FILE_SIZE + 1;
    char *text = spi_allocate(NULL, room);
    if (!text) {
        spi_fail(error, "there is no memory to read it");
        return NULL;
    }
    size_t size = 0;
    ssize_t count = 0;
    while ((count = read(file, text + size, room - size)) > 0) {
        size += (size_t)count;
    }
    spi_tokens *tokens = NULL;
    if (count < 0) {
        spi_fail(error, "%s", strerror(errno));
    } else {
        tokens = spi_tokens_parse(text, size, NULL, error);
    }
    explicit_bzero(text, size);
    spi_release(NULL, text);
    return tokens;
}

bool spi_access_load_tokens(const spi_settings *settings, spi_services *services,
                            spi_error *error) {
    if (!settings->tokens) {
        return true;
    }
    spi_tokens *tokens = NULL;
    /* Opening a named pipe would otherwise hold the loop. */
    int file = open(settings->tokens, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0) {
        spi_fail(error, "%s", strerror(errno));
    } else {
        tokens = read_tokens(file, error);
        close(file);
    }
    if (!tokens) {
        spi_error_locate(error, "cannot use the tokens in %s", settings->tokens);
        return false;
    }
    spi_services_set_tokens(services, tokens);
    return true;
}

bool spi_access_load_tls(const spi_settings *settings, spi_rpc_server *server, spi_error *error) {
    if (!settings->tls_cert) {
        return true;
    }
    spi_tls_context *context =
        spi_tls_context_for_server(settings->tls_cert, settings->tls_key, error);
    if (context) {
        spi_rpc_server_set_tls(server, context);
    }
    return context != NULL;
}

static const char *what_is_missing(const spi_settings *settings) {
    if (settings->tls_cert) {
        return settings->tokens ? NULL : "--tokens";
    }
    return settings->tokens ? "--tls-cert and --tls-key" : "--tls-cert, --tls-key and --tokens";
}

bool spi_access_vet_address(const spi_settings *settings, const char *text, spi_address *address,
                            spi_error *error) {
    if (!spi_address_parse(address, text, error)) {
        return false;
    }
    const char *missing = what_is_missing(settings);
    if (!missing || settings->insecure || address->is_unix) {
        return true;
    }
    /* Only binding tells which of a name's addresses would be taken. */
    uint16_t port = address->port;
    address->port = 0;
    int probe = spi_rpc_bind(address, error);
    address->port = port;
    if (probe < 0) {
        spi_error_locate(error, "cannot listen on %s", text);
        return false;
    }
    close(probe);
    return spi_rpc_is_local(address) ||
           spi_fail(error,
                    "other machines could reach %s: give %s, or --insecure on a network that you "
                    "trust",
                    text, missing);
}
