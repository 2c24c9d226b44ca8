/* `sixphase load`: drives many characters, times the answers and checks them. */
#include "base/memory.h"
#include "base/system/interrupt.h"
#include "client/cli/commands/commands.h"
#include "client/cli/load/report.h"
#include "client/cli/load/system.h"
#include "client/cli/load/trial.h"
#include "client/cli/tools/private_server.h"

enum {
    MAX_CHARACTERS = 1 << 20,
    PATIENCE = 5,        /* seconds */
    SEARCH_PATIENCE = 1, /* a tick that late has decided its trial */
};

typedef struct load_settings {
    spi_remote remote;
    long characters;
    long connections;
    double hertz;
    double seconds;
    spi_clip_setup_source source;
    bool find_capacity;
    bool json;
} load_settings;

typedef struct load_job {
    const load_settings *settings;
    spi_terminal *output;
    spi_terminal progress;
    int live_lines; /* of progress, which the next line replaces */
    spi_outcome outcome;
} load_job;

static void erase_progress(load_job *job) {
    spi_terminal_erase(&job->progress, job->live_lines);
    job->live_lines = 0;
}

static void show_progress(void *user, const spi_outcome *so_far) {
    load_job *job = user;
    erase_progress(job);
    spi_print_load_progress(&job->progress, so_far);
    job->live_lines = job->progress.height > 0;
}

static bool run_trial(load_job *job, const spi_trial *trial, spi_outcome *outcome,
                      spi_error *error) {
    bool ran = spi_trial_run(trial, outcome, error);
    erase_progress(job);
    return ran;
}

static bool report(const load_job *job, const spi_search *search, spi_error *error) {
    if (job->settings->json) {
        return spi_print_load_json(job->output, &job->outcome, search, error);
    }
    spi_print_load_report(job->output, &job->outcome, search);
    return true;
}

/* Reports the trial of the most characters that were kept up with, or else the last. A fault ends
 * the search, and then its trial is reported alone. */
static bool find_capacity(load_job *job, spi_trial trial, spi_error *error) {
    spi_search search = {.next = trial.workload.characters, .ceiling = MAX_CHARACTERS};
    trial.patience = SEARCH_PATIENCE;
    do {
        spi_outcome outcome;
        trial.workload.characters = search.next;
        if (!run_trial(job, &trial, &outcome, error)) {
            return false;
        }
        if (outcome.fault.message[0]) {
            job->outcome = outcome;
            return report(job, NULL, error) && spi_outcome_check(&outcome, error);
        }
        if (!outcome.interrupted) {
            spi_print_load_verdict(&job->progress, &outcome);
            spi_search_take(&search, &outcome);
        }
        if (search.capacity == 0 || search.capacity == trial.workload.characters) {
            job->outcome = outcome;
        }
    } while (search.next && !spi_interrupted());
    job->outcome.interrupted = search.next != 0;
    return report(job, &search, error);
}

static bool load_setup(load_job *job, const spi_clip_setup *setup, spi_error *error) {
    const load_settings *settings = job->settings;
    spi_trial trial = {
        .remote = settings->remote,
        .setup = setup,
        .workload = {.characters = (size_t)settings->characters,
                     .connections = (size_t)settings->connections,
                     .hertz = settings->hertz,
                     .seconds = settings->seconds},
        .patience = PATIENCE,
        .watch = show_progress,
        .user = job,
    };
    spi_private_server server = {0};
    if (!trial.remote.address) {
        if (!spi_private_server_start(&server, error)) {
            return false;
        }
        trial.remote.address = server.address;
    }
    spi_catch_interrupts();
    bool passed = settings->find_capacity
                      ? find_capacity(job, trial, error)
                      : run_trial(job, &trial, &job->outcome, error) && report(job, NULL, error) &&
                            spi_outcome_check(&job->outcome, error);
    spi_private_server_stop(&server);
    return passed;
}

static spi_exit run_load(const void *given, spi_terminal *terminal, spi_error *error) {
    const load_settings *settings = given;
    if (!spi_clip_setup_source_check(&settings->source, error)) {
        return SPI_EXIT_MISUSE;
    }
    load_settings ready = *settings;
    spi_exit opened = spi_remote_open(&ready.remote, SPI_REMOTE_FOR_GAME, error);
    if (opened != SPI_EXIT_SUCCESS) {
        return opened;
    }
    load_job job = {.settings = &ready, .output = terminal, .progress = spi_terminal_of(stderr)};
    spi_clip_setup setup = {0};
    bool passed = spi_allow_connections((size_t)settings->connections, error) &&
                  spi_clip_setup_open(&setup, &settings->source, error) &&
                  load_setup(&job, &setup, error);
    spi_clip_setup_close(&setup);
    spi_remote_close(&ready.remote);
    /* So that the report comes before the reason for a failure, also in a pipe. */
    spi_terminal_flush(terminal);
    return passed ? SPI_EXIT_SUCCESS : SPI_EXIT_FAILURE;
}

static const spi_option OPTIONS[] = {
    SPI_GAME_REMOTE_OPTIONS(load_settings, remote, "on Linux a private sixphased"),
    {"--characters", "N", SPI_OPTION_INTEGER, .offset = offsetof(load_settings, characters),
     .low = 1, .high = MAX_CHARACTERS, .fallback = "1000",
     .help = "in all, twins included; the last of an odd number has no twin"},
    {"--connections", "C", SPI_OPTION_INTEGER, .offset = offsetof(load_settings, connections),
     .low = 1, .high = 65536, .fallback = "4",
     .help = "each is a world; no more are made than there are characters"},
    {"--hertz", "H", SPI_OPTION_NUMBER, .offset = offsetof(load_settings, hertz), .low = 5,
     .high = 1000, .fallback = "60", .help = "each world's frames a second"},
    {"--seconds", "S", SPI_OPTION_NUMBER, .offset = offsetof(load_settings, seconds), .low = 0.1,
     .high = 1e6, .fallback = "5", .help = "the length of the run, or of each trial of a search"},
    {"--motion", "FILE", SPI_OPTION_TEXT, .offset = offsetof(load_settings, source.file),
     .help = "a BVH, glTF, GLB or FBX file; without it, a generated walk and punches"},
    SPI_CLIP_SETUP_OPTIONS(load_settings, source),
    {"--find-capacity", .offset = offsetof(load_settings, find_capacity),
     .help = "search, starting at N, for the most characters that keep p99 within one frame"},
    {"--json", .offset = offsetof(load_settings, json),
     .help = "print the report as one JSON object"},
};

static const spi_example EXAMPLES[] = {
    {"--characters 2000 --connections 20 --hertz 30 --seconds 10",
     "Try twenty game servers on a private sixphased."},
    {"--server 127.0.0.1:7466 --find-capacity", "Learn what a running server holds."},
};

const spi_cli_command spi_load_command = {
    .name = "load",
    .summary = "drive many characters, and time and check the answers",
    .description = "Drives characters through the SDK, out of step with each other, with actions "
                   "and play-rate requests. Latency counts from when a tick was due, so a stall "
                   "cannot hide. Each character has a twin that must get the same answers. It "
                   "fails on a wrong reply, a refusal or a lost tick. Ctrl-C stops it, and reports "
                   "what it has.",
    .options = OPTIONS,
    .option_count = SPI_COUNT(OPTIONS),
    .examples = EXAMPLES,
    .example_count = SPI_COUNT(EXAMPLES),
    .settings_size = sizeof(load_settings),
    .run = run_load,
};
