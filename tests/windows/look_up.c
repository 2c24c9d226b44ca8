/* Connects to a server by name, with a name server of its own on loopback. That loses the first
 * questions, and then says that any name is 127.0.0.1. Prints whether it was asked.
 *
 *     look_up NAME:PORT */
#include <string.h>

#include "base/clock.h"
#include "client/channel/channel.h"
#include "tests/windows/require.h"

enum {
    HEADER_SIZE = 12,
    TYPE_A = 1,
    LOST_QUESTIONS = 2, /* one for each family */
    PATIENCE_SECONDS = 30,
};

typedef struct name_server {
    SOCKET fd;
    char address[32];
    int questions;
} name_server;

static name_server start_name_server(void) {
    require(spi_system_start(), "Winsock cannot be started");
    name_server self = {socket(AF_INET, SOCK_DGRAM, 0)};
    struct sockaddr_in place = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int size = sizeof place;
    require(bind(self.fd, (struct sockaddr *)&place, size) == 0 &&
                getsockname(self.fd, (struct sockaddr *)&place, &size) == 0,
            "the name server has no port");
    snprintf(self.address, sizeof self.address, "127.0.0.1:%d", ntohs(place.sin_port));
    return self;
}

/* Turns a question into its answer, in place, and returns the size of that. */
static int answer(uint8_t *packet) {
    /* The question's name, A, IN, for 60 s, and 4 bytes of address. */
    static const uint8_t record[] = {0xC0, HEADER_SIZE, 0, 1, 0,   1, 0, 0,
                                     0,    60,          0, 4, 127, 0, 0, 1};
    uint8_t *type = packet + HEADER_SIZE + strlen((char *)packet + HEADER_SIZE) + 1;
    uint8_t *end = type + 4;
    bool wants_v4 = type[1] == TYPE_A;
    const uint8_t flags_and_counts[] = {0x81, 0x80, 0, 1, 0, wants_v4, 0, 0, 0, 0};
    memcpy(packet + 2, flags_and_counts, sizeof flags_and_counts);
    memcpy(end, record, sizeof record);
    return (int)(end - packet) + (wants_v4 ? (int)sizeof record : 0);
}

static void serve(name_server *self) {
    while (spi_system_wait((struct pollfd){self->fd, POLLIN}, 0) > 0) {
        uint8_t packet[1024] = {0};
        struct sockaddr_in asker;
        int size = sizeof asker;
        if (recvfrom(self->fd, (char *)packet, 512, 0, (struct sockaddr *)&asker, &size) > 0 &&
            ++self->questions > LOST_QUESTIONS) {
            sendto(self->fd, (char *)packet, answer(packet), 0, (struct sockaddr *)&asker, size);
        }
    }
}

int main(int argc, char **argv) {
    require(argc == 2, "usage: look_up NAME:PORT");
    name_server server = start_name_server();
    spi_dialer *dialer = NULL;
    spi_error error;
    spi_dialer_options options = {.name_servers = server.address};
    require(spi_dialer_create(&dialer, &options, &error) == SPI_GRPC_OK, error.message);
    spi_channel *channel = spi_channel_open(&(spi_channel_options){argv[1], .dialer = dialer});
    require(channel, "there is no memory for a channel");

    double deadline = spi_clock_seconds() + PATIENCE_SECONDS;
    while (!spi_channel_is_connected(channel)) {
        require(!spi_channel_failure(channel), spi_channel_failure(channel));
        require(spi_clock_seconds() < deadline, "the channel never connected");
        serve(&server);
        spi_channel_wait(channel, 10);
    }
    puts(server.questions > 0 ? "asked" : "not asked");
    spi_channel_close(channel);
    spi_dialer_free(dialer);
    return 0;
}
