/* `sixphase actions`: what a world has learned from the actions played in it. */
#include "client/cli/commands/commands.h"
#include "client/cli/tools/learned.h"
#include "client/cli/tools/lookup.h"

typedef struct actions_settings {
    spi_remote remote;
    const char *world;
    const char *profile;
    bool json;
} actions_settings;

static spi_exit run_actions(const void *given, spi_terminal *terminal, spi_error *error) {
    const actions_settings *settings = given;
    spi_remote remote = settings->remote;
    spi_exit opened = spi_remote_open(&remote, SPI_REMOTE_FOR_TOOL, error);
    if (opened != SPI_EXIT_SUCCESS) {
        return opened;
    }
    spi_inspector inspector = {.remote = &remote, .world = settings->world};
    spi_phrase only = {""};
    bool found = settings->world ? spi_look_up_world(&inspector, settings->world, error)
                                 : spi_look_up_only_world(&inspector, &only, error);
    spi_learned_query query = {&inspector, settings->world ? settings->world : only.text,
                               settings->profile};
    bool listed = found && (settings->json ? spi_print_learned_json(terminal, &query, error)
                                           : spi_print_learned(terminal, &query, error));
    spi_inspector_close(&inspector);
    spi_remote_close(&remote);
    return listed ? SPI_EXIT_SUCCESS : SPI_EXIT_FAILURE;
}

static const spi_option OPTIONS[] = {
    {NULL, "WORLD", SPI_OPTION_TEXT, .offset = offsetof(actions_settings, world),
     .help = "needed only if the server has several, or behind a proxy"},
    SPI_REMOTE_OPTIONS(actions_settings, remote),
    {"--profile", "NAME", SPI_OPTION_TEXT, .offset = offsetof(actions_settings, profile),
     .help = "list only this profile's actions"},
    {"--json", .offset = offsetof(actions_settings, json),
     .help = "print one profile's as the array that its \"actions\" takes"},
};

static const spi_example EXAMPLES[] = {
    {"", "See which strikes the server's only world can foretell."},
    {"arena --profile knight --json", "Get the knight's, to paste into its profile."},
};

const spi_cli_command spi_actions_command = {
    .name = "actions",
    .summary = "list the actions that a world has learned",
    .description = "Lists the actions that a world on a running server has learned, and when each "
                   "of their strikes starts, peaks and ends. A world forgets them when it ends; "
                   "in a profile's \"actions\" they hold from the first play, on every server.",
    .options = OPTIONS,
    .option_count = SPI_COUNT(OPTIONS),
    .examples = EXAMPLES,
    .example_count = SPI_COUNT(EXAMPLES),
    .settings_size = sizeof(actions_settings),
    .run = run_actions,
};
