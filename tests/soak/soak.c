/* Churns a server for $SOAK_SECONDS. The first third is the warm-up, and lasts longer on a machine
 * that is too slow to fill the server's caches by then. */
#include <dirent.h>
#include <inttypes.h>
#include <time.h>
#include <unistd.h>

#include "tests/fuzz/require.h"
#include "tests/server/ops/operator.h"
#include "tests/soak/churn.h"
#include "tests/soak/match.h"
#include "tests/soak/recordings.h"
#include "tests/support/test.h"

enum {
    LINES = 10,
    LEAST_ROUNDS = 32, /* of a line, in which the match has had a hit */
    FRAMES_A_ROUND = 8,
    ROUNDS_A_REAPING = 32,
    SLACK_KIB = 1024,
    SLACK_DESCRIPTORS = 8, /* of clients whose leaving it has yet to see, and of their recordings */
};

typedef struct usage {
    long resident_kib;
    long descriptors;
} usage;

typedef struct soak {
    soak_site site;
    test_churn churn;
    soak_match match;
    soak_recordings recordings;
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

static void play_round(soak *self) {
    churn_round(&self->churn);
    match_play(&self->match, FRAMES_A_ROUND);
    if (self->churn.rounds % ROUNDS_A_REAPING == 0) {
        recordings_reap(self->site.recordings, &self->recordings);
    }
    /* Faster, closed connections would use up the machine's ports. */
    nanosleep(&(struct timespec){.tv_nsec = 5000000}, NULL);
}

/* The server's own counts show that no stand-in did the work. */
static void play_until(soak *self, double end, uint64_t least_rounds) {
    static const char OFFSETS[] = "sixphase_events_total{kind=\"foot_offset\"}";
    static const char HITS[] = "sixphase_events_total{kind=\"hit_window\"}";
    const test_server *server = &self->site.server;
    const soak before = *self;
    double offsets = metric(server, OFFSETS);
    double hits = metric(server, HITS);
    while (now() < end || self->churn.rounds < before.churn.rounds + least_rounds ||
           self->recordings.ticks == before.recordings.ticks) {
        ck_assert_msg(now() < end + 300, "no recording has ended, or the rounds are too slow");
        play_round(self);
    }
    ck_assert_msg(self->match.planted_feet > before.match.planted_feet &&
                      metric(server, OFFSETS) > offsets,
                  "no foot was planted");
    ck_assert_msg(self->match.hits > before.match.hits && metric(server, HITS) > hits,
                  "no learned hit was told");
    ck_assert_uint_le(churn_count_worlds(&self->churn), 2);
}

static usage soak_for(soak *self, double seconds, uint64_t least_rounds, const char *note) {
    pid_t server = self->site.server.pid;
    double worked_before = processor_seconds(server);
    uint64_t rounds_before = self->churn.rounds;
    play_until(self, now() + seconds, least_rounds);
    usage used = {resident_kib(server), descriptors(server)};
    double work =
        (processor_seconds(server) - worked_before) / (double)(self->churn.rounds - rounds_before);
    printf("%7.0f %9" PRIu64 " %13ld %12ld %15.2f%s\n", now() - self->start, self->churn.rounds,
           used.resident_kib, used.descriptors, 1e3 * work, note);
    fflush(stdout);
    return used;
}

static void print_figures(const soak *self, usage warm, usage most) {
    const test_server *server = &self->site.server;
    const soak_match *match = &self->match;
    const soak_recordings *recordings = &self->recordings;
    printf("\nserver:     %.0f s, %.0f worlds, %.0f ticks, %.0f commands\n", now() - self->start,
           metric(server, "sixphase_worlds_begun_total"), metric(server, "sixphase_ticks_total"),
           metric(server, "sixphase_commands_total"));
    printf("access:     %.0f connections; %" PRIu64 " turned away for lack of TLS or a token\n",
           metric(server, "sixphase_connections_accepted_total"), self->churn.turned_away);
    printf("matches:    %" PRIu64 " frames, %" PRIu64 " planted feet, %" PRIu64
           " learned hits, %" PRIu64 " cut-offs\n",
           match->frames, match->planted_feet, match->hits, match->cut_offs);
    printf("recordings: %" PRIu64 " files, %" PRIu64 " ticks, %" PRIu64 " MiB; at most %" PRIu64
           " KiB at once\n",
           recordings->files, recordings->ticks, recordings->bytes >> 20,
           recordings->most_bytes >> 10);
    printf("growth:     at most %ld KiB from %ld, and %ld descriptors from %ld\n",
           most.resident_kib - warm.resident_kib, warm.resident_kib,
           most.descriptors - warm.descriptors, warm.descriptors);
    fflush(stdout);
}

static long larger(long a, long b) {
    return a > b ? a : b;
}

TEST(memory_and_descriptors_stay_flat_under_churn) {
    const char *wanted = getenv("SOAK_SECONDS");
    double seconds = wanted ? strtod(wanted, NULL) : 60;
    soak self = {.match.site = &self.site, .start = now()};
    site_open(&self.site);
    self.churn = churn_begin(&self.site);

    puts("seconds    rounds  resident KiB  descriptors  CPU ms a round");
    usage warm = soak_for(&self, seconds / 3, CHURN_WARM_UP_ROUNDS, "  warmed up");
    usage most = warm;
    for (int line = 0; line < LINES; line++) {
        usage used = soak_for(&self, seconds * 2 / 3 / LINES, LEAST_ROUNDS, "");
        most = (usage){larger(most.resident_kib, used.resident_kib),
                       larger(most.descriptors, used.descriptors)};
    }
    print_figures(&self, warm, most);
    match_end(&self.match);
    churn_end(&self.churn);
    site_close(&self.site);
    ck_assert_int_le(most.resident_kib - warm.resident_kib, SLACK_KIB);
    ck_assert_int_le(most.descriptors - warm.descriptors, SLACK_DESCRIPTORS);
}
