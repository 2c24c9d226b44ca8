#include "client/cli/shell/shell.h"

#include <errno.h>
#include <string.h>

#include "base/memory.h"
#include "base/nearest.h"
#include "client/cli/shell/help.h"

static bool asks_for_help(const char *const *arguments) {
    for (; *arguments && strcmp(*arguments, "--") != 0; arguments++) {
        if (strcmp(*arguments, "--help") == 0 || strcmp(*arguments, "-h") == 0) {
            return true;
        }
    }
    return false;
}

/* What follows the words of `name`, or NULL if the arguments do not start with them. */
static const char *const *after_name(const char *name, const char *const *arguments) {
    for (; *name; arguments++) {
        size_t size = strcspn(name, " ");
        if (!*arguments || strlen(*arguments) != size || strncmp(*arguments, name, size) != 0) {
            return NULL;
        }
        name += size + (name[size] == ' ');
    }
    return arguments;
}

static const spi_cli_command *find_command(const spi_program *program,
                                           const char *const *arguments) {
    for (size_t i = 0; i < program->command_count; i++) {
        if (after_name(program->commands[i]->name, arguments)) {
            return program->commands[i];
        }
    }
    return NULL;
}

static spi_exit refuse_command(const spi_program *program, const char *typed, spi_error *error) {
    spi_nearest nearest = {.typed = typed};
    for (size_t i = 0; i < program->command_count; i++) {
        spi_nearest_offer(&nearest, program->commands[i]->name);
    }
    spi_nearest_offer(&nearest, "--help");
    spi_nearest_offer(&nearest, "--version");
    if (nearest.word) {
        spi_fail(error, "there is no command \"%s\"; did you mean %s?", typed, nearest.word);
    } else {
        spi_fail(error, "there is no command \"%s\"", typed);
    }
    return SPI_EXIT_MISUSE;
}

static spi_exit run_command(const spi_cli_command *command, const char *const *arguments,
                            spi_terminal *output, spi_error *error) {
    void *settings = spi_allocate_zeroed(NULL, 1, command->settings_size);
    if (!settings) {
        spi_fail(error, "out of memory");
        return SPI_EXIT_FAILURE;
    }
    const spi_syntax syntax = {.options = command->options, .option_count = command->option_count};
    spi_exit status = spi_options_parse(&syntax, arguments, settings, error)
                          ? command->run(settings, output, error)
                          : SPI_EXIT_MISUSE;
    spi_release(NULL, settings);
    return status;
}

static void report(spi_terminal *errors, const spi_cli_command *command, spi_exit status,
                   const spi_error *error) {
    const char *gap = command ? " " : "";
    const char *name = command ? command->name : "";
    spi_print_styled(errors, SPI_STYLE_ALERT, "sixphase%s%s: ", gap, name);
    spi_print_name(errors, SPI_STYLE_PLAIN, error->message, 0);
    spi_print(errors, "\n");
    if (status == SPI_EXIT_MISUSE) {
        spi_print(errors, "See sixphase%s%s --help.\n", gap, name);
    }
}

spi_exit spi_shell_run(const spi_program *program, const char *const *arguments,
                       spi_terminal *output, spi_terminal *errors) {
    if (!*arguments) {
        spi_print_program_help(errors, program);
        return SPI_EXIT_MISUSE;
    }
    bool wants_help = asks_for_help(arguments);
    if (strcmp(*arguments, "help") == 0) {
        wants_help = true;
        arguments++;
    }

    const spi_cli_command *command = find_command(program, arguments);
    spi_error error = {0};
    spi_exit status = SPI_EXIT_SUCCESS;
    if (command && wants_help) {
        spi_print_command_help(output, command);
    } else if (command) {
        status = run_command(command, after_name(command->name, arguments), output, &error);
    } else if (!*arguments || (wants_help && **arguments == '-')) {
        spi_print_program_help(output, program);
    } else if (strcmp(*arguments, "--version") == 0) {
        spi_print(output, "sixphase %s\n", SPI_VERSION);
    } else {
        status = refuse_command(program, *arguments, &error);
    }

    if (!spi_terminal_flush(output) && output->failure != EPIPE && status == SPI_EXIT_SUCCESS) {
        spi_fail(&error, "cannot write the output: %s", strerror(output->failure));
        status = SPI_EXIT_FAILURE;
    }
    if (status != SPI_EXIT_SUCCESS) {
        report(errors, command, status, &error);
    }
    return status;
}
