/* Churns a server for $SOAK_SECONDS. The first third is the warm-up, and lasts longer on a machine
 * that is too slow to fill the server's caches by then. */
#include <dirent.h>
#include <time.h>
#include <unistd.h>

#include "tests/fuzz/require.h"
#include "tests/soak/churn.h"
#include "tests/support/server.h"
#include "tests/support/test.h"

enum {
    LINES = 10,
    SLACK_KIB = 256,
    SLACK_DESCRIPTORS = 2, /* of clients whose leaving it has yet to see */
};

typedef struct usage {
    long resident_kib;
    long descriptors;
} usage;

typedef struct soak {
    test_server server;
    test_churn churn;
    double start;
} soak;

static double seconds_on(clockid_t clock) {
    struct timespec time;
    REQUIRE(clock_gettime(clock, &time) == 0);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static double now(void) {
    return seconds_on(CLOCK_MONOTONIC);
}

static double processor_seconds(pid_t process) {
    clockid_t clock = 0;
    REQUIRE(clock_getcpuclockid(process, &clock) == 0);
    return seconds_on(clock);
}

static long resident_kib(pid_t process) {
    char text[128];
    snprintf(text, sizeof text, "/proc/%d/statm", process);
    FILE *file = fopen(text, "re");
    REQUIRE(file && fgets(text, sizeof text, file) && strchr(text, ' '));
    fclose(file);
    return strtol(strchr(text, ' '), NULL, 10) * (sysconf(_SC_PAGESIZE) / 1024);
}

static long descriptors(pid_t process) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/fd", process);
    DIR *folder = opendir(path);
    REQUIRE(folder);
    long count = 0;
    for (const struct dirent *entry = NULL; (entry = readdir(folder));) {
        count += entry->d_name[0] != '.';
    }
    closedir(folder);
    return count;
}

static usage churn_for(soak *self, double seconds, uint64_t least_rounds, const char *note) {
    double end = now() + seconds;
    double worked_before = processor_seconds(self->server.pid);
    uint64_t rounds_before = self->churn.rounds;
    do {
        churn_round(&self->churn);
        /* Faster, closed connections would use up the machine's ports. */
        nanosleep(&(struct timespec){.tv_nsec = 5000000}, NULL);
    } while (now() < end || self->churn.rounds < least_rounds);
    REQUIRE(churn_count_worlds(&self->churn) == 1);
    usage used = {resident_kib(self->server.pid), descriptors(self->server.pid)};
    double work = (processor_seconds(self->server.pid) - worked_before) /
                  (double)(self->churn.rounds - rounds_before);
    printf("%7.0f %9llu %13ld %12ld %15.2f%s\n", now() - self->start,
           (unsigned long long)self->churn.rounds, used.resident_kib, used.descriptors, 1e3 * work,
           note);
    fflush(stdout);
    return used;
}

TEST(memory_and_descriptors_stay_flat_under_churn) {
    const char *wanted = getenv("SOAK_SECONDS");
    double seconds = wanted ? strtod(wanted, NULL) : 60;
    soak self = {.start = now()};
    server_start(&self.server, NULL);
    self.churn = churn_begin(self.server.address);

    puts("seconds    rounds  resident KiB  descriptors  CPU ms a round");
    churn_for(&self, 0, 0, "");
    usage warm = churn_for(&self, seconds / 3, CHURN_WARM_UP_ROUNDS, "  warmed up");
    for (int line = 0; line < LINES; line++) {
        usage used = churn_for(&self, seconds * 2 / 3 / LINES, 0, "");
        ck_assert_msg(used.resident_kib <= warm.resident_kib + SLACK_KIB,
                      "memory grew by %ld KiB after the warm-up",
                      used.resident_kib - warm.resident_kib);
        ck_assert_msg(used.descriptors <= warm.descriptors + SLACK_DESCRIPTORS,
                      "%ld more descriptors are open than after the warm-up",
                      used.descriptors - warm.descriptors);
    }
    churn_end(&self.churn);
    server_stop(&self.server);
}
