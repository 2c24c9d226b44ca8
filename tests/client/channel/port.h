/* A loopback port of the test's own. One for TCP refuses connections until it listens. */
#ifndef TESTS_CLIENT_CHANNEL_PORT_H
#define TESTS_CLIENT_CHANNEL_PORT_H

#include "client/channel/resolve.h"

typedef struct test_port {
    int fd;
    unsigned number;
    spi_endpoint endpoint;
    char address[32];
} test_port;

/* `type` is SOCK_STREAM or SOCK_DGRAM. */
test_port port_take(int type);

/* A TCP port with that number on 127.0.0.`host`. */
test_port port_take_on(unsigned host, unsigned number);

#endif
