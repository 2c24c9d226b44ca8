/* `sixphase replay`: feeds a recording to a server, and reports the first difference. */
#include <inttypes.h>

#include "client/cli/commands/commands.h"
#include "client/cli/play/private_server.h"
#include "client/cli/replay/report.h"

typedef struct replay_settings {
    const char *file;
    spi_remote remote;
    bool json;
} replay_settings;

static bool replay_and_report(const replay_settings *settings, spi_replay *replay,
                              spi_terminal *terminal, spi_error *error) {
    spi_private_server server = {0};
    const spi_remote private_remote = {.address = server.address};
    bool is_named = settings->remote.address != NULL;
    bool ran = (is_named || spi_private_server_start(&server, error)) &&
               spi_replay_run(replay, is_named ? &settings->remote : &private_remote, error);
    spi_private_server_stop(&server);
    if (settings->json) {
        spi_print_replay_json(terminal, replay, ran ? NULL : error);
    } else {
        spi_print_replay(terminal, replay, ran ? NULL : error);
    }
    if (ran && replay->different_ticks > 0) {
        return spi_fail(error, "the replies differ, first at tick %" PRIu64,
                        replay->first_different_tick);
    }
    return ran;
}

static spi_exit run_replay(const void *given, spi_terminal *terminal, spi_error *error) {
    replay_settings settings = *(const replay_settings *)given;
    spi_exit opened = spi_remote_open(&settings.remote, SPI_REMOTE_FOR_REPLAY, error);
    if (opened != SPI_EXIT_SUCCESS) {
        return opened;
    }
    spi_replay replay = {0};
    bool same = spi_replay_open(&replay, settings.file, error) &&
                replay_and_report(&settings, &replay, terminal, error);
    spi_replay_close(&replay);
    spi_remote_close(&settings.remote);
    if (!same) {
        spi_error_locate(error, "%s", settings.file);
    }
    return same ? SPI_EXIT_SUCCESS : SPI_EXIT_FAILURE;
}

static const spi_option OPTIONS[] = {
    {NULL, "FILE", SPI_OPTION_TEXT, .required = true, .offset = offsetof(replay_settings, file),
     .help = "a recording, from `sixphased --record DIR`"},
    SPI_REMOTE_OPTIONS_WITH(
        replay_settings, remote,
        "HOST:PORT or unix:PATH; without it, a private sixphased runs for the replay"),
    {"--json", .offset = offsetof(replay_settings, json), .help = "print one JSON object"},
};

static const spi_example EXAMPLES[] = {
    {"arena.sixrec", "See whether this release answers as the recorded one did."},
    {"arena.sixrec --server 127.0.0.1:7466 --json", "Ask the same of a running server."},
};

const spi_cli_command spi_replay_command = {
    .name = "replay",
    .summary = "feed a recording to a server, and report the first difference",
    .description = "Feeds a recorded world's ticks to a server as fast as it answers, and compares "
                   "each reply with the recorded one. The replay is a world of its own, and never "
                   "replaces a live one. It exits with 0 if all replies are the same, and with 1 "
                   "if one differs or the replay fails.",
    .options = OPTIONS,
    .option_count = SPI_COUNT(OPTIONS),
    .examples = EXAMPLES,
    .example_count = SPI_COUNT(EXAMPLES),
    .settings_size = sizeof(replay_settings),
    .run = run_replay,
};
