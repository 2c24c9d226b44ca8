#include "net/grpc/timeout.h"

enum {
    MAX_DIGITS = 8
};

static uint64_t unit_nanoseconds(char unit) {
    const uint64_t second = 1000000000;
    switch (unit) {
    case 'H':
        return 3600 * second;
    case 'M':
        return 60 * second;
    case 'S':
        return second;
    case 'm':
        return 1000000;
    case 'u':
        return 1000;
    case 'n':
        return 1;
    default:
        return 0;
    }
}

bool spi_grpc_timeout_parse(const char *value, size_t length, uint64_t *nanoseconds) {
    if (length < 2 || length > MAX_DIGITS + 1) {
        return false;
    }
    uint64_t unit = unit_nanoseconds(value[length - 1]);
    if (unit == 0) {
        return false;
    }
    uint64_t count = 0;
    for (size_t i = 0; i + 1 < length; i++) {
        if (value[i] < '0' || value[i] > '9') {
            return false;
        }
        count = count * 10 + (uint64_t)(value[i] - '0');
    }
    *nanoseconds = count > UINT64_MAX / unit ? UINT64_MAX : count * unit;
    return true;
}
