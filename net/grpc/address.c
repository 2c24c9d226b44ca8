#include "net/grpc/address.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static bool parse_path(spi_address *address, const char *path, spi_error *error) {
    if (starts_with(path, "///")) {
        path += 2;
    }
    size_t length = strlen(path);
    if (length == 0) {
        return spi_fail(error, "the path is missing; write it like unix:/run/sixphase.sock");
    }
    if (length > SPI_ADDRESS_MAX_PATH) {
        return spi_fail(error, "the path has %zu bytes, and a socket's may have %d", length,
                        SPI_ADDRESS_MAX_PATH);
    }
    address->is_unix = true;
    memcpy(address->path, path, length + 1);
    return true;
}

static bool parse_host(spi_address *address, const char *host, size_t length, spi_error *error) {
    if (length == 0) {
        return spi_fail(error, "the host is missing; write it like " SPI_DEFAULT_ADDRESS);
    }
    if (length > SPI_ADDRESS_MAX_HOST) {
        return spi_fail(error, "the host is longer than %d bytes", SPI_ADDRESS_MAX_HOST);
    }
    for (size_t i = 0; i < length; i++) {
        if (!strchr("abcdefghijklmnopqrstuvwxyz0123456789.-_:%", spi_ascii_lower(host[i]))) {
            return spi_fail(error, "the host has a character that no name or IP address has");
        }
    }
    memcpy(address->host, host, length);
    return true;
}

static bool parse_port(spi_address *address, const char *port, spi_error *error) {
    unsigned long number = strtoul(port, NULL, 10);
    if (port[0] == '\0' || port[strspn(port, "0123456789")] != '\0' || number > UINT16_MAX) {
        return spi_fail(error, "the port must be a number up to 65535");
    }
    address->port = (uint16_t)number;
    return true;
}

static bool parse_host_and_port(spi_address *address, const char *text, spi_error *error) {
    if (strstr(text, "://")) {
        return spi_fail(error, "this is a URL; write HOST:PORT or unix:PATH");
    }
    if (text[0] == '[') {
        const char *end = strstr(text, "]:");
        if (!end) {
            return spi_fail(error, "write an IPv6 address and its port like [::1]:7466");
        }
        return parse_host(address, text + 1, (size_t)(end - text - 1), error) &&
               parse_port(address, end + 2, error);
    }
    const char *colon = strchr(text, ':');
    if (!colon) {
        return spi_fail(error, "write HOST:PORT, like " SPI_DEFAULT_ADDRESS ", or unix:PATH");
    }
    if (strchr(colon + 1, ':')) {
        return spi_fail(error, "an IPv6 address needs brackets, like [::1]:7466");
    }
    return parse_host(address, text, (size_t)(colon - text), error) &&
           parse_port(address, colon + 1, error);
}

bool spi_address_parse(spi_address *address, const char *text, spi_error *error) {
    *address = (spi_address){0};
    bool parsed = starts_with(text, "unix:") ? parse_path(address, text + strlen("unix:"), error)
                                             : parse_host_and_port(address, text, error);
    if (!parsed) {
        spi_error_locate(error, "bad address \"%.300s\"", text);
    }
    return parsed;
}

const char *spi_address_format(const spi_address *address, char text[SPI_ADDRESS_TEXT_SIZE]) {
    if (address->is_unix) {
        (void)snprintf(text, SPI_ADDRESS_TEXT_SIZE, "unix:%s", address->path);
    } else if (strchr(address->host, ':')) {
        (void)snprintf(text, SPI_ADDRESS_TEXT_SIZE, "[%s]:%u", address->host, address->port);
    } else {
        (void)snprintf(text, SPI_ADDRESS_TEXT_SIZE, "%s:%u", address->host, address->port);
    }
    return text;
}
