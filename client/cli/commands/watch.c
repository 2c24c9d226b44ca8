/* `sixphase watch`: one session's events, as they happen. */
#include "base/system/interrupt.h"
#include "client/cli/commands/commands.h"
#include "client/cli/tools/format.h"
#include "client/cli/tools/inspector.h"
#include "client/cli/tools/lookup.h"
#include "client/cli/tools/update_printer.h"

enum {
    WAIT_MS = 200,
    QUIET_WAITS = 5, /* in a row, after which the session is asked for */
};

typedef struct session_watcher {
    spi_inspector *inspector;
    const Sixphase__V1__Session *session; /* as it was found */
    bool json;
    spi_update_printer printer;
} session_watcher;

static void print_update(session_watcher *watcher, const Sixphase__V1__SessionUpdate *update) {
    if (watcher->json) {
        spi_print_message(watcher->printer.terminal, &update->base);
        spi_print(watcher->printer.terminal, "\n");
    } else {
        spi_print_update(&watcher->printer, update);
    }
}

/* A character that its game has forgotten gets no updates, but does get warnings. This also notices
 * a server that has gone silent; the stream itself tells of any other end. */
static bool check_quiet_session(session_watcher *watcher, spi_error *error) {
    Sixphase__V1__Session *session = spi_inspector_get_session(
        watcher->inspector, watcher->session->world, watcher->session->character, error);
    if (session && watcher->printer.started) {
        spi_update_printer_flush(&watcher->printer);
        spi_print_warning_changes(&watcher->printer, session);
    }
    sixphase__v1__session__free_unpacked(session, NULL);
    return watcher->inspector->code != SPI_GRPC_DEADLINE_EXCEEDED;
}

static bool follow(session_watcher *watcher, spi_watch *watch, spi_error *error) {
    spi_terminal *terminal = watcher->printer.terminal;
    spi_grpc_code code = SPI_GRPC_OK;
    bool ended = false;
    int quiet_waits = 0;
    while (!ended && spi_terminal_flush(terminal) && !spi_interrupted()) {
        if (quiet_waits == QUIET_WAITS && !check_quiet_session(watcher, error)) {
            return spi_interrupted();
        }
        const Sixphase__V1__SessionUpdate *update = spi_watch_next(watch, WAIT_MS);
        if (update) {
            print_update(watcher, update);
        }
        quiet_waits = update ? 0 : quiet_waits % QUIET_WAITS + 1;
        ended = spi_watch_ended(watch, &code, error);
    }
    spi_update_printer_flush(&watcher->printer);
    if (ended && code == SPI_GRPC_OK && !watcher->json) {
        spi_print(terminal, "The session has ended.\n");
    }
    return code == SPI_GRPC_OK;
}

static bool watch_session(session_watcher *watcher, spi_error *error) {
    spi_catch_interrupts();
    spi_watch *watch = spi_watch_open(watcher->inspector->remote, watcher->session->world,
                                      watcher->session->character);
    bool watched = watch ? follow(watcher, watch, error)
                         : spi_fail(error, "there is no memory to watch the session");
    spi_watch_close(watch);
    return watched;
}

static spi_exit run_watch(const void *given, spi_terminal *terminal, spi_error *error) {
    const spi_session_settings *settings = given;
    spi_remote remote = settings->remote;
    spi_exit opened = spi_remote_open(&remote, SPI_REMOTE_FOR_TOOL, error);
    if (opened != SPI_EXIT_SUCCESS) {
        return opened;
    }
    spi_inspector inspector = {.remote = &remote, .world = settings->world};
    Sixphase__V1__Session *session =
        spi_look_up_session(&inspector, settings->world, settings->character, error);
    session_watcher watcher = {&inspector, session, settings->json, {.terminal = terminal}};
    bool watched = session && watch_session(&watcher, error);
    sixphase__v1__session__free_unpacked(session, NULL);
    spi_inspector_close(&inspector);
    spi_remote_close(&remote);
    return watched ? SPI_EXIT_SUCCESS : SPI_EXIT_FAILURE;
}

static const spi_option OPTIONS[] = {
    SPI_SESSION_OPTIONS,
    {"--json", .offset = offsetof(spi_session_settings, json),
     .help = "print each SessionUpdate as one line of protobuf JSON"},
};

static const spi_example EXAMPLES[] = {
    {"arena 7", "Follow character 7 of world arena while you play."},
    {"Knight --json", "Give a script every update of the character of that name."},
};

const spi_cli_command spi_watch_command = {
    .name = "watch",
    .summary = "print one session's events as they happen",
    .description =
        "Prints a line, with the game's time, for each hit window, stage, cycle end, forecast, "
        "footfall, lesson, boundary and refusal of a character, and when a warning comes or goes, "
        "or the play rate or what is measured from its feet changes. It never slows the game, "
        "and ends with the session or on Ctrl-C.",
    .options = OPTIONS,
    .option_count = SPI_COUNT(OPTIONS),
    .examples = EXAMPLES,
    .example_count = SPI_COUNT(EXAMPLES),
    .settings_size = sizeof(spi_session_settings),
    .run = run_watch,
};
