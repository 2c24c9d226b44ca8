#include "tests/bench/link.h"

#include <errno.h>
#include <sys/socket.h>
#include <sys/uio.h>
#include <unistd.h>

enum {
    PATIENCE_MS = 60000
};

tape_link link_open(const char *address, bool is_floor, const tape_tick *ticks) {
    if (is_floor) {
        return (tape_link){.ticks = ticks, .socket = dial_floor(address)};
    }
    spi_channel *channel = spi_channel_open(&(spi_channel_options){.address = address});
    need(channel != NULL, "out of memory");
    spi_call *call = spi_call_start(channel, "/sixphase.v1.Analyzer/Stream", NULL, 0);
    need(call != NULL, "out of memory");
    return (tape_link){.ticks = ticks, .channel = channel, .call = call};
}

void link_close(tape_link *link) {
    if (link->channel) {
        spi_channel_close(link->channel);
    } else {
        close(link->socket);
    }
}

static void take_replies(tape_link *link) {
    spi_channel_pump(link->channel);
    const uint8_t *bytes = NULL;
    size_t size = 0;
    while (spi_call_receive(link->call, &bytes, &size)) {
        link->answered++;
        need(!link->replies || spi_buffer_append(link->replies, bytes, size), "out of memory");
    }
    const spi_call_status *status = spi_call_get_status(link->call);
    if (status) {
        give_up(status->error.message);
    }
}

void link_send(tape_link *link) {
    const tape_tick *tick = &link->ticks[link->sent++];
    if (link->channel) {
        need(spi_call_send(link->call, tick->bytes.bytes, tick->bytes.size), "out of memory");
        take_replies(link);
        return;
    }
    floor_header header = {(uint32_t)tick->bytes.size, (uint32_t)tick->reply_size};
    struct iovec parts[] = {{&header, sizeof header}, {tick->bytes.bytes, tick->bytes.size}};
    need(writev(link->socket, parts, 2) == (ssize_t)(sizeof header + header.size),
         "cannot write to the floor");
}

struct pollfd link_pollfd(const tape_link *link) {
    return link->channel ? spi_channel_pollfd(link->channel)
                         : (struct pollfd){.fd = link->socket, .events = POLLIN};
}

void link_receive(tape_link *link) {
    static uint8_t bytes[FLOOR_MAX_SIZE];
    if (link->channel) {
        take_replies(link);
        return;
    }
    ssize_t got = recv(link->socket, bytes, sizeof bytes, MSG_DONTWAIT);
    need(got > 0 || (got < 0 && errno == EAGAIN), "the floor has left");
    link->unclaimed += got > 0 ? (size_t)got : 0;
    while (link->answered < link->sent &&
           link->unclaimed >= link->ticks[link->answered].reply_size) {
        link->unclaimed -= link->ticks[link->answered++].reply_size;
    }
}

void link_exchange(tape_link *link) {
    link_send(link);
    while (link->answered < link->sent) {
        struct pollfd descriptor = link_pollfd(link);
        need(poll(&descriptor, 1, PATIENCE_MS) > 0, "the server does not answer");
        link_receive(link);
    }
}
