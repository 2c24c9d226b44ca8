#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>

#include "tests/bench/probe.h"

static const char USAGE[] = "./dev bench runs this, as one of\n"
                            "  probe game ADDRESS|in-process CHARACTERS FRAMES\n"
                            "  probe core TAPE WORLDS FRAMES HERTZ\n"
                            "  probe grpc|plain TAPE WORLDS FRAMES HERTZ ADDRESS PID\n"
                            "  probe idle ADDRESS STREAMS\n"
                            "  probe floor";

static size_t count_in(const char *text) {
    char *end = NULL;
    unsigned long count = strtoul(text, &end, 10);
    need(*end == '\0' && count > 0 && count <= INT32_MAX, USAGE);
    return count;
}

static workload workload_in(char **words) {
    return (workload){tape_load(words[0]), count_in(words[1]), count_in(words[2]),
                      count_in(words[3])};
}

int main(int count, char **words) {
    const char *job = count > 1 ? words[1] : "";
    /* Or else each sleep may run 50 us over, which would count as latency. */
    (void)prctl(PR_SET_TIMERSLACK, 1UL);
    if (count == 5 && strcmp(job, "game") == 0) {
        play_game(words[2], count_in(words[3]), count_in(words[4]));
    } else if (count == 6 && strcmp(job, "core") == 0) {
        workload load = workload_in(words + 2);
        time_core(&load);
    } else if (count == 8 && (strcmp(job, "grpc") == 0 || strcmp(job, "plain") == 0)) {
        workload load = workload_in(words + 2);
        time_server(&load, words[6], (pid_t)count_in(words[7]), strcmp(job, "plain") == 0);
    } else if (count == 4 && strcmp(job, "idle") == 0) {
        hold_idle_streams(words[2], count_in(words[3]));
    } else {
        need(count == 2 && strcmp(job, "floor") == 0, USAGE);
        serve_floor();
    }
    return EXIT_SUCCESS;
}
