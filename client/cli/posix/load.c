#include "client/cli/load/system.h"

#include <sys/resource.h>
#include <time.h>

enum {
    SPARE_FILES = 32 /* for all but the connections, here or in a private server */
};

bool spi_allow_connections(size_t connections, spi_error *error) {
    struct rlimit files = {0};
    rlim_t needed = connections + SPARE_FILES;
    if (getrlimit(RLIMIT_NOFILE, &files) != 0 || files.rlim_cur >= needed) {
        return true;
    }
    files.rlim_cur = needed;
    return setrlimit(RLIMIT_NOFILE, &files) == 0 ||
           spi_fail(error,
                    "%zu connections need %ju open files, and the limit is %ju; raise it with "
                    "ulimit -n",
                    connections, (uintmax_t)needed, (uintmax_t)files.rlim_max);
}

bool spi_await_connections(struct pollfd *descriptors, size_t count, double seconds) {
    return ppoll(descriptors, count, &(struct timespec){.tv_nsec = (long)(seconds * 1e9)}, NULL) >
           0;
}

double spi_processor_seconds(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}
