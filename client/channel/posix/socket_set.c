#include "client/channel/socket_set.h"

#include <sys/epoll.h>
#include <sys/timerfd.h>
#include <unistd.h>

bool spi_socket_set_open(spi_socket_set *set) {
    set->epoll = epoll_create1(EPOLL_CLOEXEC);
    set->timer = timerfd_create(CLOCK_MONOTONIC, TFD_NONBLOCK | TFD_CLOEXEC);
    return set->epoll >= 0 && set->timer >= 0 && spi_socket_set_add(set, set->timer, false);
}

void spi_socket_set_close(spi_socket_set *set) {
    if (set->epoll >= 0) {
        close(set->epoll);
    }
    if (set->timer >= 0) {
        close(set->timer);
    }
}

bool spi_socket_set_add(spi_socket_set *set, spi_fd fd, bool for_writing) {
    struct epoll_event event = {.events = for_writing ? EPOLLIN | EPOLLOUT : EPOLLIN,
                                .data.fd = fd};
    return epoll_ctl(set->epoll, EPOLL_CTL_MOD, fd, &event) == 0 ||
           epoll_ctl(set->epoll, EPOLL_CTL_ADD, fd, &event) == 0;
}

void spi_socket_set_remove(spi_socket_set *set, spi_fd fd) {
    (void)epoll_ctl(set->epoll, EPOLL_CTL_DEL, fd, NULL);
}

bool spi_socket_set_set_alarm(spi_socket_set *set, struct timeval from_now) {
    /* A nanosecond more, since 0 would turn it off. */
    struct itimerspec due = {.it_value = {from_now.tv_sec, (from_now.tv_usec * 1000) + 1}};
    return timerfd_settime(set->timer, 0, &due, NULL) == 0;
}

size_t spi_socket_set_look(spi_socket_set *set,
                           spi_socket_set_event ready[SPI_SOCKET_SET_MAX_READY]) {
    struct epoll_event events[SPI_SOCKET_SET_MAX_READY];
    int count = epoll_wait(set->epoll, events, SPI_SOCKET_SET_MAX_READY, 0);
    for (int i = 0; i < count; i++) {
        ready[i] = (spi_socket_set_event){
            .fd = events[i].data.fd == set->timer ? SPI_NO_FD : events[i].data.fd,
            .can_read = events[i].events != EPOLLOUT,
            .can_write = events[i].events & EPOLLOUT,
        };
    }
    return count > 0 ? (size_t)count : 0;
}

struct pollfd spi_socket_set_pollfd(const spi_socket_set *set) {
    return (struct pollfd){.fd = set->epoll, .events = POLLIN};
}
