/* The program sixphase: its list of commands, and its start. */
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#include "base/memory.h"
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
    &spi_inspect_command,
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

/* Otherwise a socket could take a closed one's number, and get our output. Writes still fail. */
static void reserve_standard_files(void) {
    for (int file = STDIN_FILENO; file <= STDERR_FILENO; file++) {
        if (fcntl(file, F_GETFD) < 0) {
            (void)open("/dev/null", O_RDONLY);
        }
    }
}

int main(int count, char **arguments) {
    reserve_standard_files();
    /* A closed pipe then fails a write, and the command can clean up. */
    (void)signal(SIGPIPE, SIG_IGN);
    spi_terminal output = spi_terminal_of(stdout);
    spi_terminal errors = spi_terminal_of(stderr);
    return (int)spi_shell_run(&PROGRAM, (const char *const *)arguments + (count > 0), &output,
                              &errors);
}
