/* `sixphase show`: one session as it is now. */
#include "client/cli/commands/commands.h"
#include "client/cli/tools/lookup.h"
#include "client/cli/tools/phrase.h"
#include "client/cli/tools/report.h"

static spi_exit run_show(const void *given, spi_terminal *terminal, spi_error *error) {
    const spi_session_settings *settings = given;
    spi_remote remote = settings->remote;
    spi_exit opened = spi_remote_open(&remote, SPI_REMOTE_FOR_TOOL, error);
    if (opened != SPI_EXIT_SUCCESS) {
        return opened;
    }
    spi_inspector inspector = {.remote = &remote, .world = settings->world};
    Sixphase__V1__Session *session =
        spi_look_up_session(&inspector, settings->world, settings->character, error);
    spi_inspector_close(&inspector);
    spi_remote_close(&remote);
    if (!session) {
        return SPI_EXIT_FAILURE;
    }
    if (settings->json) {
        spi_print_message(terminal, &session->base);
        spi_print(terminal, "\n");
    } else {
        spi_print_report(terminal, session);
    }
    sixphase__v1__session__free_unpacked(session, NULL);
    return SPI_EXIT_SUCCESS;
}

static const spi_option OPTIONS[] = {
    SPI_SESSION_OPTIONS,
    {"--json", .offset = offsetof(spi_session_settings, json),
     .help = "print the Session as one line of protobuf JSON"},
};

static const spi_example EXAMPLES[] = {
    {"arena 7", "Find out why character 7 of world arena does not fire."},
    {"Knight", "Show the character of that name, in whichever world it is."},
};

const spi_cli_command spi_show_command = {
    .name = "show",
    .summary = "show one session, and what is wrong with it",
    .description =
        "Shows a character's session on a running server: first its warnings, each with "
        "what to do, then its last refusal, counters, play rate, feet, open windows, queued "
        "boundaries, regions and last pose.",
    .options = OPTIONS,
    .option_count = SPI_COUNT(OPTIONS),
    .examples = EXAMPLES,
    .example_count = SPI_COUNT(EXAMPLES),
    .settings_size = sizeof(spi_session_settings),
    .run = run_show,
};
