#include "server/ops/resources.h"

#include <dirent.h>
#include <malloc.h>
#include <sys/resource.h>
#include <time.h>
#include <uv.h>

static struct rlimit file_limit(void) {
    struct rlimit limit = {0};
    getrlimit(RLIMIT_NOFILE, &limit);
    return limit;
}

uint64_t spi_raise_file_limit(void) {
    rlim_t most = file_limit().rlim_max;
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){most, most});
    return file_limit().rlim_cur;
}

void spi_return_large_blocks_to_the_system(void) {
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 2 << 20);
    mallopt(M_TRIM_THRESHOLD, 2 << 20);
#endif
}

void spi_return_free_pages_to_the_system(void) {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

static void expose_open_files(spi_exposition *out) {
    DIR *listing = opendir("/proc/self/fd");
    if (!listing) {
        return;
    }
    int count = -1; /* the listing's own */
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        count += entry->d_name[0] != '.';
    }
    closedir(listing);
    spi_expose_gauge(out, "process_open_fds", count, "Open file descriptors.");
}

void spi_expose_resources(spi_exposition *out, double start_time) {
    struct timespec cpu = {0};
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &cpu);
    spi_expose_counter(out, "process_cpu_seconds_total",
                       (double)cpu.tv_sec + 1e-9 * (double)cpu.tv_nsec,
                       "User and system CPU time.");
    size_t resident = 0;
    if (uv_resident_set_memory(&resident) == 0) {
        spi_expose_gauge(out, "process_resident_memory_bytes", (double)resident,
                         "Resident memory.");
    }
    expose_open_files(out);
    spi_expose_gauge(out, "process_max_fds", (double)file_limit().rlim_cur,
                     "The limit on open file descriptors.");
    spi_expose_gauge(out, "process_start_time_seconds", start_time,
                     "When the process started, since 1970.");
}
