#include "net/grpc/status.h"

#include <assert.h>
#include <stdbool.h>

#include "base/memory.h"
#include "base/text.h"

static const char *const code_names[] = {
    [SPI_GRPC_OK] = "OK",
    [SPI_GRPC_CANCELLED] = "CANCELLED",
    [SPI_GRPC_UNKNOWN] = "UNKNOWN",
    [SPI_GRPC_INVALID_ARGUMENT] = "INVALID_ARGUMENT",
    [SPI_GRPC_DEADLINE_EXCEEDED] = "DEADLINE_EXCEEDED",
    [SPI_GRPC_NOT_FOUND] = "NOT_FOUND",
    [SPI_GRPC_ALREADY_EXISTS] = "ALREADY_EXISTS",
    [SPI_GRPC_PERMISSION_DENIED] = "PERMISSION_DENIED",
    [SPI_GRPC_RESOURCE_EXHAUSTED] = "RESOURCE_EXHAUSTED",
    [SPI_GRPC_FAILED_PRECONDITION] = "FAILED_PRECONDITION",
    [SPI_GRPC_ABORTED] = "ABORTED",
    [SPI_GRPC_OUT_OF_RANGE] = "OUT_OF_RANGE",
    [SPI_GRPC_UNIMPLEMENTED] = "UNIMPLEMENTED",
    [SPI_GRPC_INTERNAL] = "INTERNAL",
    [SPI_GRPC_UNAVAILABLE] = "UNAVAILABLE",
    [SPI_GRPC_DATA_LOSS] = "DATA_LOSS",
    [SPI_GRPC_UNAUTHENTICATED] = "UNAUTHENTICATED",
};

const char *spi_grpc_code_name(spi_grpc_code code) {
    return code_names[(size_t)code < SPI_COUNT(code_names) ? code : SPI_GRPC_UNKNOWN];
}

spi_grpc_code spi_grpc_code_parse(const char *value, size_t length) {
    size_t code = 0;
    for (size_t i = 0; i < length; i++) {
        if (value[i] < '0' || value[i] > '9') {
            return SPI_GRPC_UNKNOWN;
        }
        code = code * 10 + (size_t)(value[i] - '0');
        if (code >= SPI_COUNT(code_names)) {
            return SPI_GRPC_UNKNOWN;
        }
    }
    return length > 0 ? (spi_grpc_code)code : SPI_GRPC_UNKNOWN;
}

static bool continues_character(char byte) {
    return ((unsigned char)byte & 0xC0) == 0x80;
}

static bool needs_escape(const char *message, size_t index) {
    unsigned char byte = (unsigned char)message[index];
    if (byte == ' ') {
        return index == 0 || message[index + 1] == '\0';
    }
    return byte < 0x20 || byte > 0x7E || byte == '%';
}

size_t spi_grpc_percent_encode(char *value, size_t capacity, const char *message) {
    static const char digits[] = "0123456789ABCDEF";
    assert(capacity > 0);
    size_t length = 0;
    size_t whole = 0; /* the length up to the last whole character that is no bare space */
    for (size_t i = 0; message[i] != '\0'; i++) {
        bool escaped = needs_escape(message, i);
        if (length + (escaped ? 3 : 1) >= capacity) {
            break;
        }
        if (escaped) {
            value[length++] = '%';
            value[length++] = digits[(unsigned char)message[i] >> 4];
            value[length++] = digits[(unsigned char)message[i] & 0xF];
        } else {
            value[length++] = message[i];
        }
        if (value[length - 1] != ' ' && !continues_character(message[i + 1])) {
            whole = length;
        }
    }
    value[whole] = '\0';
    return whole;
}

static int hex_value(char digit) {
    char lower = spi_ascii_lower(digit);
    if (lower >= '0' && lower <= '9') {
        return lower - '0';
    }
    return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

size_t spi_grpc_percent_decode(char *message, size_t capacity, const char *value, size_t length) {
    assert(capacity > 0);
    size_t size = 0;
    for (size_t i = 0; i < length && size + 1 < capacity; i++) {
        char byte = value[i];
        if (byte == '%' && i + 2 < length) {
            int high = hex_value(value[i + 1]);
            int low = hex_value(value[i + 2]);
            if (high >= 0 && low >= 0) {
                byte = (char)(high * 16 + low);
                i += 2;
            }
        }
        message[size++] = (char)(byte == '\0' ? '?' : byte);
    }
    message[size] = '\0';
    return size;
}
