#include "tests/client/channel/port.h"

#include <arpa/inet.h>
#include <stdio.h>

#include "tests/support/test.h"

static test_port take(int type, unsigned host, unsigned number) {
    struct sockaddr_in in = {.sin_family = AF_INET,
                             .sin_port = htons((uint16_t)number),
                             .sin_addr = {htonl(INADDR_LOOPBACK - 1 + host)}};
    test_port port = {.fd = socket(AF_INET, type, 0), .endpoint.size = sizeof in};
    ck_assert_int_eq(bind(port.fd, (struct sockaddr *)&in, sizeof in), 0);
    ck_assert_int_eq(getsockname(port.fd, (struct sockaddr *)&in, &port.endpoint.size), 0);
    memcpy(&port.endpoint.address, &in, sizeof in);
    port.number = ntohs(in.sin_port);
    (void)snprintf(port.address, sizeof port.address, "127.0.0.%u:%u", host, port.number);
    return port;
}

test_port port_take(int type) {
    return take(type, 1, 0);
}

test_port port_take_on(unsigned host, unsigned number) {
    return take(SOCK_STREAM, host, number);
}
