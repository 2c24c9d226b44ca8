/* The commands of `sixphase`, each in the file of its name. */
#ifndef SPI_CLI_COMMANDS_H
#define SPI_CLI_COMMANDS_H

#include "client/cli/shell/command.h"

extern const spi_cli_command spi_play_command;
extern const spi_cli_command spi_calibrate_command;
extern const spi_cli_command spi_poses_command;
extern const spi_cli_command spi_profile_check_command;
extern const spi_cli_command spi_profile_compile_command;
extern const spi_cli_command spi_curve_command;
extern const spi_cli_command spi_rate_command;
extern const spi_cli_command spi_sessions_command;
extern const spi_cli_command spi_show_command;
extern const spi_cli_command spi_watch_command;
extern const spi_cli_command spi_actions_command;
extern const spi_cli_command spi_inspect_command;
extern const spi_cli_command spi_replay_command;
extern const spi_cli_command spi_load_command;

#endif
