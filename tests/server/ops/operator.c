#include "tests/server/ops/operator.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "tests/support/test.h"

int connect_to(const char *address) {
    uint16_t port = (uint16_t)strtoul(strchr(address, ':') + 1, NULL, 10);
    struct sockaddr_in name = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
    int descriptor = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    ck_assert_int_ge(descriptor, 0);
    ck_assert_int_eq(connect(descriptor, (const struct sockaddr *)&name, sizeof name), 0);
    return descriptor;
}

int http_connect(const test_server *server) {
    const char *line = strstr(server->log, "event=serving_http address=");
    ck_assert_ptr_nonnull(line);
    return connect_to(line);
}

const char *http_ask(const test_server *server, const char *request) {
    static char answer[32768];
    int descriptor = http_connect(server);
    dprintf(descriptor, "%s HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n", request);
    size_t size = 0;
    ssize_t count = 0;
    while ((count = read(descriptor, answer + size, sizeof answer - 1 - size)) > 0) {
        size += (size_t)count;
    }
    answer[size] = '\0';
    close(descriptor);
    return answer;
}

double metric(const test_server *server, const char *sample) {
    char start[128];
    snprintf(start, sizeof start, "\n%s ", sample);
    const char *line = strstr(http_ask(server, "GET /metrics"), start);
    ck_assert_msg(line, "there is no %s", sample);
    return strtod(line + strlen(start), NULL);
}

void write_file(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    ck_assert_ptr_nonnull(file);
    fputs(text, file);
    ck_assert_int_eq(fclose(file), 0);
}
