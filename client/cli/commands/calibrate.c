#include "client/cli/commands/commands.h"

static spi_exit run_calibrate(const void *settings, spi_terminal *terminal, spi_error *error) {
    (void)settings;
    (void)terminal;
    spi_fail(error, "this command is not built yet");
    return SPI_EXIT_FAILURE;
}

static const spi_example EXAMPLES[] = {{"", "Not built yet."}};

const spi_cli_command spi_calibrate_command = {
    .name = "calibrate",
    .summary = "not built yet",
    .description = "Not built yet.",
    .examples = EXAMPLES,
    .example_count = 1,
    .settings_size = 1,
    .run = run_calibrate,
};
