#include "client/cli/tools/remote.h"

#include <stdlib.h>
#include <string.h>

#include "base/system/files.h"
#include "base/text.h"

#define BLANKS " \t\r\n"

enum {
    MAX_FILE_SIZE = 4 << 20 /* the system's whole bundle of CAs is a twentieth of it */
};

/* ---- The environment ------------------------------------------------------------------------- */

static const char *given_or_variable(const char *given, const char *name) {
    const char *value = given ? given : getenv(name);
    return value && *value ? value : NULL;
}

static bool take_switch(bool *on, const char *name, spi_error *error) {
    const char *value = given_or_variable(NULL, name);
    if (*on || !value) {
        return true;
    }
    *on = strcmp(value, "1") == 0 || spi_text_equal_caseless(value, "true");
    return *on || strcmp(value, "0") == 0 || spi_text_equal_caseless(value, "false") ||
           spi_fail(error, "%s must be 1, true, 0 or false", name);
}

static bool take_environment(spi_remote *remote, spi_error *error) {
    remote->ca_file = given_or_variable(remote->ca_file, "SIXPHASE_CA");
    remote->server_name = given_or_variable(remote->server_name, "SIXPHASE_SERVER_NAME");
    remote->token_file = given_or_variable(remote->token_file, "SIXPHASE_TOKEN_FILE");
    return take_switch(&remote->tls, "SIXPHASE_TLS", error) &&
           take_switch(&remote->insecure, "SIXPHASE_INSECURE", error);
}

/* ---- Files ----------------------------------------------------------------------------------- */

/* The file may be a pipe. A failure calls it `what`, since a path may be a misplaced secret. */
static char *read_text(const char *path, const char *what, spi_error *error) {
    FILE *file = spi_file_open(path);
    char *text = file ? spi_allocate(NULL, MAX_FILE_SIZE + 1) : NULL;
    size_t size = text ? fread(text, 1, MAX_FILE_SIZE + 1, file) : 0;
    bool is_read = false;
    if (!text || ferror(file)) {
        spi_fail(error, "cannot read %s: %s", what, spi_file_failure());
    } else if (size > MAX_FILE_SIZE || memchr(text, '\0', size)) {
        spi_fail(error, "%s is not text of at most %d MiB", what, MAX_FILE_SIZE >> 20);
    } else {
        text[size] = '\0';
        is_read = true;
    }
    if (file) {
        (void)fclose(file);
    }
    if (!is_read) {
        spi_release(NULL, text);
    }
    return is_read ? text : NULL;
}

static void trim(char *text) {
    const char *start = text + strspn(text, BLANKS);
    size_t length = strlen(start);
    while (length > 0 && strchr(BLANKS, start[length - 1])) {
        length--;
    }
    memmove(text, start, length);
    text[length] = '\0';
}

static bool read_token(spi_remote *remote, spi_error *error) {
    const char *variable = given_or_variable(NULL, "SIXPHASE_TOKEN");
    if (!remote->token_file && !variable) {
        return true;
    }
    const char *source = remote->token_file ? "the token file" : "SIXPHASE_TOKEN";
    if (remote->token_file) {
        remote->token = read_text(remote->token_file, source, error);
    } else if (!(remote->token = spi_copy_text(NULL, variable))) {
        spi_fail(error, "there is no memory for the token");
    }
    if (!remote->token) {
        return false;
    }
    trim(remote->token);
    return (*remote->token && !strpbrk(remote->token, BLANKS)) ||
           spi_fail(error, "%s must hold one token and nothing else", source);
}

static bool read_ca(spi_remote *remote, spi_error *error) {
    if (remote->ca_file) {
        remote->ca_pem = read_text(remote->ca_file, remote->ca_file, error);
    }
    return !remote->ca_file || remote->ca_pem;
}

/* ---- Opening --------------------------------------------------------------------------------- */

static bool create_dialer(spi_remote *remote, spi_error *error) {
    const spi_dialer_options options = {
        .tls = remote->tls,
        .ca_pem = remote->ca_pem,
        .server_name = remote->server_name,
        .token = remote->token,
        .insecure = remote->insecure,
    };
    return spi_dialer_create(&remote->dialer, &options, error) == SPI_GRPC_OK;
}

static bool prepare_addresses(const spi_remote *remote, spi_remote_use use, spi_error *error) {
    const char *rest = remote->address;
    if (use != SPI_REMOTE_FOR_GAME) {
        return strchr(rest, ',') && strncmp(rest, "unix:", strlen("unix:")) != 0
                   ? spi_fail(error, "this command takes one address, not a list")
                   : spi_dialer_check(remote->dialer, rest, error) == SPI_GRPC_OK;
    }
    for (bool more = true; more;) {
        size_t length = strcspn(rest, ",");
        char address[2 * SPI_ADDRESS_TEXT_SIZE]; /* one that is cut short is still too long */
        (void)snprintf(address, sizeof address, "%.*s", (int)length, rest);
        trim(address);
        if (spi_dialer_check(remote->dialer, address, error) != SPI_GRPC_OK) {
            return false;
        }
        more = rest[length] == ',';
        rest += length + 1;
    }
    return true;
}

static spi_exit open_named(spi_remote *remote, spi_remote_use use, const char *source,
                           spi_error *error) {
    if (!take_environment(remote, error)) {
        return SPI_EXIT_MISUSE;
    }
    if (!read_ca(remote, error) || !read_token(remote, error) || !create_dialer(remote, error)) {
        return SPI_EXIT_FAILURE;
    }
    if (!prepare_addresses(remote, use, error)) {
        spi_error_locate(error, "%s", source);
        return SPI_EXIT_MISUSE;
    }
    return SPI_EXIT_SUCCESS;
}

spi_exit spi_remote_open(spi_remote *remote, spi_remote_use use, spi_error *error) {
    const char *source = remote->address ? "--server" : "SIXPHASE_SERVER";
    if (use != SPI_REMOTE_FOR_REPLAY) {
        remote->address = given_or_variable(remote->address, "SIXPHASE_SERVER");
    }
    if (use == SPI_REMOTE_FOR_TOOL) {
        remote->address = spi_remote_address(remote);
    }
    spi_exit status = SPI_EXIT_SUCCESS;
    if (remote->address) {
        status = open_named(remote, use, source, error);
    } else if (remote->tls || remote->ca_file || remote->server_name || remote->token_file) {
        spi_fail(error, "TLS and tokens are for a running server; give --server");
        status = SPI_EXIT_MISUSE;
    }
    if (status != SPI_EXIT_SUCCESS) {
        spi_remote_close(remote);
    }
    return status;
}

void spi_remote_close(spi_remote *remote) {
    spi_dialer_free(remote->dialer);
    spi_release(NULL, remote->ca_pem);
    spi_release(NULL, remote->token);
    *remote = (spi_remote){0};
}

/* ---- Connecting ------------------------------------------------------------------------------ */

const char *spi_remote_address(const spi_remote *remote) {
    return remote->address ? remote->address : SPI_DEFAULT_ADDRESS;
}

spi_channel *spi_remote_open_channel(const spi_remote *remote) {
    return spi_channel_open(
        &(spi_channel_options){.address = remote->address, .dialer = remote->dialer});
}

void spi_remote_fill_options(const spi_remote *remote, sp_options *options) {
    options->address = remote->address;
    options->ca_pem = remote->ca_pem;
    options->server_name = remote->server_name;
    options->token = remote->token;
    options->flags |= remote->tls ? SP_CONNECT_TLS : 0U;
    options->flags |= remote->insecure ? SP_CONNECT_INSECURE : 0U;
}

spi_call *spi_remote_start_call(spi_channel *channel, const char *method, const char *world) {
    const spi_metadata metadata = {"sixphase-world", world};
    return spi_call_start(channel, method, &metadata, world && *world ? 1 : 0);
}
