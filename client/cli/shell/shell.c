#include "client/cli/shell/shell.h"

#include <errno.h>
#include <string.h>

#include "base/memory.h"
#include "base/nearest.h"
#include "base/text.h"
#include "client/cli/shell/command.h"

enum {
    TERM_WIDTH = 18, /* of the column that holds a command or an option */
    TERM_SIZE = 96,
};

/* ---- Help ------------------------------------------------------------------------------------ */

static void print_heading(spi_terminal *terminal, const char *heading) {
    spi_print(terminal, "\n");
    spi_print_styled(terminal, SPI_STYLE_BOLD, "%s", heading);
    spi_print(terminal, "\n");
}

static void print_entry(spi_terminal *terminal, const char *term, const char *meaning) {
    if (strlen(term) > TERM_WIDTH) {
        spi_print(terminal, "  %s\n", term);
        term = "";
    }
    spi_print(terminal, "  %-*s  ", TERM_WIDTH, term);
    spi_print_wrapped(terminal, TERM_WIDTH + 4, meaning);
}

static void spell_option(const spi_option *option, char term[TERM_SIZE]) {
    (void)snprintf(term, TERM_SIZE, "%s%s%s", spi_text_or_empty(option->flag),
                   option->flag && option->value ? " " : "", spi_text_or_empty(option->value));
}

static void print_option(spi_terminal *terminal, const spi_option *option) {
    char range[64] = "";
    if (option->kind == SPI_OPTION_NUMBER || option->kind == SPI_OPTION_INTEGER) {
        (void)snprintf(range, sizeof range, "; %.10g to %.10g", option->low, option->high);
    }
    char meaning[1024];
    (void)snprintf(meaning, sizeof meaning, "%s%s%s%s", option->help, range,
                   option->fallback ? "; default " : "", spi_text_or_empty(option->fallback));
    char term[TERM_SIZE];
    spell_option(option, term);
    print_entry(terminal, term, meaning);
}

static void print_usage(spi_terminal *terminal, const spi_cli_command *command) {
    spi_print(terminal, "usage: sixphase %s", command->name);
    for (size_t i = 0; i < command->option_count; i++) {
        const spi_option *option = &command->options[i];
        if (option->required || !option->flag) {
            char term[TERM_SIZE];
            spell_option(option, term);
            spi_print(terminal, option->required ? " %s" : " [%s]", term);
        }
    }
    spi_print(terminal, " [OPTIONS]\n\n");
}

static void print_example(spi_terminal *terminal, const spi_cli_command *command, size_t index) {
    const char *arguments = command->examples[index].arguments;
    spi_print(terminal, "  sixphase %s%s%s\n", command->name, *arguments ? " " : "", arguments);
}

static void print_command_help(spi_terminal *terminal, const spi_cli_command *command) {
    print_usage(terminal, command);
    spi_print_wrapped(terminal, 0, command->description);
    print_heading(terminal, "Options");
    for (size_t i = 0; i < command->option_count; i++) {
        print_option(terminal, &command->options[i]);
    }
    print_entry(terminal, "-h, --help", "show this help");
    print_heading(terminal, "Examples");
    for (size_t i = 0; i < command->example_count; i++) {
        print_example(terminal, command, i);
        spi_print(terminal, "      ");
        spi_print_wrapped(terminal, 6, command->examples[i].purpose);
    }
}

static void print_program_help(spi_terminal *terminal, const spi_program *program) {
    spi_print(terminal, "usage: sixphase COMMAND [OPTIONS]\n\n");
    spi_print_wrapped(terminal, 0, program->description);
    print_heading(terminal, "Commands");
    for (size_t i = 0; i < program->command_count; i++) {
        print_entry(terminal, program->commands[i]->name, program->commands[i]->summary);
    }
    print_heading(terminal, "Options");
    print_entry(terminal, "-h, --help", "show this help or, after a command, its own");
    print_entry(terminal, "--version", "show the version");
    print_heading(terminal, "Examples");
    for (size_t i = 0; i < program->command_count; i++) {
        print_example(terminal, program->commands[i], 0);
    }
}

/* ---- Running a command ----------------------------------------------------------------------- */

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
        spi_fail(error, "there is no memory for the command's options");
        return SPI_EXIT_FAILURE;
    }
    const spi_syntax syntax = {.options = command->options, .option_count = command->option_count};
    spi_exit status = spi_options_parse(&syntax, arguments, settings, error)
                          ? command->run(settings, output, error)
                          : SPI_EXIT_MISUSE;
    spi_options_free(&syntax, settings);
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
        print_program_help(errors, program);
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
        print_command_help(output, command);
    } else if (command) {
        status = run_command(command, after_name(command->name, arguments), output, &error);
    } else if (!*arguments || (wants_help && **arguments == '-')) {
        print_program_help(output, program);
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
