/* `sixphase sessions`: what a server holds. */
#include "client/cli/commands/commands.h"
#include "client/cli/tools/lookup.h"
#include "client/cli/tools/overview.h"

typedef struct sessions_settings {
    spi_remote remote;
    const char *world;
    bool all;
    bool json;
} sessions_settings;

static spi_exit run_sessions(const void *given, spi_terminal *terminal, spi_error *error) {
    const sessions_settings *settings = given;
    spi_remote remote = settings->remote;
    spi_exit opened = spi_remote_open(&remote, SPI_REMOTE_FOR_TOOL, error);
    if (opened != SPI_EXIT_SUCCESS) {
        return opened;
    }
    spi_inspector inspector = {.remote = &remote, .world = settings->world};
    bool listed = (!settings->world || spi_look_up_world(&inspector, settings->world, error)) &&
                  (settings->json ? spi_print_overview_json(terminal, &inspector, error)
                                  : spi_print_overview(terminal, &inspector, settings->all, error));
    spi_inspector_close(&inspector);
    spi_remote_close(&remote);
    return listed ? SPI_EXIT_SUCCESS : SPI_EXIT_FAILURE;
}

static const spi_option OPTIONS[] = {
    SPI_REMOTE_OPTIONS(sessions_settings, remote),
    {"--world", "WORLD", SPI_OPTION_TEXT, .offset = offsetof(sessions_settings, world),
     .help = "list only this world"},
    {"--all", .offset = offsetof(sessions_settings, all), .help = "do not cut long tables short"},
    {"--json", .offset = offsetof(sessions_settings, json),
     .help = "print one object, with all the \"worlds\" and \"sessions\" as protobuf JSON"},
};

static const spi_example EXAMPLES[] = {
    {"", "See what the server holds, and which characters need a look."},
    {"--world arena --all", "List every character of one world."},
};

const spi_cli_command spi_sessions_command = {
    .name = "sessions",
    .summary = "list a server's worlds and sessions",
    .description = "Lists a running server's worlds, and each character's session: what is moving, "
                   "its play rate and its warnings. Worlds with refusals and sessions with "
                   "warnings come first.",
    .options = OPTIONS,
    .option_count = SPI_COUNT(OPTIONS),
    .examples = EXAMPLES,
    .example_count = SPI_COUNT(EXAMPLES),
    .settings_size = sizeof(sessions_settings),
    .run = run_sessions,
};
