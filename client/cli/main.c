/* The program sixphase: its list of commands, and its start. */
#include "base/memory.h"
#include "base/system/console.h"
#include "client/cli/commands/commands.h"
#include "client/cli/shell/shell.h"

static const spi_cli_command *const COMMANDS[] = {
    &spi_play_command,
    &spi_calibrate_command,
    &spi_poses_command,
    &spi_profile_check_command,
    &spi_profile_compile_command,
    &spi_curve_command,
    &spi_rate_command,
    &spi_sessions_command,
    &spi_show_command,
    &spi_watch_command,
    &spi_actions_command,
#ifdef SPI_WITH_PAGE
    &spi_inspect_command,
#endif
    &spi_replay_command,
    &spi_load_command,
};

static const spi_program PROGRAM = {
    .description = "Sixphase reads hit windows, footfalls and motion stages from a character's "
                   "poses, and gives play rates "
                   "that keep its feet from sliding.",
    .commands = COMMANDS,
    .command_count = SPI_COUNT(COMMANDS),
};

int main(int count, char **arguments) {
    spi_console_prepare();
    spi_terminal output = spi_terminal_of(stdout);
    spi_terminal errors = spi_terminal_of(stderr);
    return (int)spi_shell_run(&PROGRAM, (const char *const *)arguments + (count > 0), &output,
                              &errors);
}
