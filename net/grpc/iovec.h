/* POSIX's struct for one piece of a write, on every system. */
#ifndef SPI_NET_GRPC_IOVEC_H
#define SPI_NET_GRPC_IOVEC_H

#ifdef _WIN32
#include <stddef.h>

struct iovec {
    void *iov_base;
    size_t iov_len;
};
#else
#include <sys/uio.h>
#endif

#endif
