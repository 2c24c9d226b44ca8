#include "client/cli/shell/shell.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/memory.h"
#include "client/cli/commands/commands.h"
#include "tests/client/cli/program.h"
#include "tests/client/cli/screen.h"
#include "tests/support/test.h"

static const spi_cli_command *const COMMANDS[] = {&spi_play_command, &spi_rate_command};

static test_program program;
static test_screen screen;

TEST_EACH(help_names_every_option_within_80_columns, SPI_COUNT(COMMANDS)) {
    const spi_cli_command *command = COMMANDS[_i];
    ck_assert_int_eq(program_run(&program, ARGUMENTS(command->name, "--help")), 0);
    for (size_t i = 0; i < command->option_count; i++) {
        const spi_option *option = &command->options[i];
        assert_contains(program.output, option->flag ? option->flag : option->value);
    }
    assert_contains(program.output, command->examples[0].arguments);
    ck_assert_int_le(longest_line(program.output), 80);
}

TEST_EACH(every_example_parses, SPI_COUNT(COMMANDS)) {
    const spi_cli_command *command = COMMANDS[_i];
    for (size_t i = 0; i < command->example_count; i++) {
        char line[256];
        (void)snprintf(line, sizeof line, "%s", command->examples[i].arguments);
        const char *arguments[16] = {0};
        char *rest = line;
        for (size_t word = 0; rest; word++) {
            arguments[word] = strsep(&rest, " ");
        }
        void *settings = calloc(1, command->settings_size);
        const spi_syntax syntax = {.options = command->options,
                                   .option_count = command->option_count};
        ck_assert(spi_options_parse(&syntax, arguments, settings, NULL));
        free(settings);
    }
}

TEST(help_is_asked_for_only_before_two_dashes) {
    ck_assert_int_eq(program_run(&program, ARGUMENTS("rate", "a", "-h", "--")), 0);
    assert_contains(program.output, "usage: sixphase rate");
    ck_assert_int_eq(program_run(&program, ARGUMENTS("rate", "--", "--help")), SPI_EXIT_MISUSE);
}

TEST(the_program_tells_its_version_and_commands) {
    ck_assert_int_eq(program_run(&program, ARGUMENTS("--version")), 0);
    ck_assert_str_eq(program.output, "sixphase " SPI_VERSION "\n");
    ck_assert_int_eq(program_run(&program, ARGUMENTS("--help")), 0);
    assert_contains(program.output, spi_play_command.summary);
    ck_assert_int_eq(program_run(&program, ARGUMENTS("help", "rate")), 0);
    assert_contains(program.output, "usage: sixphase rate --speed V [OPTIONS]\n");
}

static const struct {
    const char *arguments[4];
    const char *message;
} MISUSES[] = {
    {{NULL}, "usage: sixphase COMMAND"},
    {{"paly"}, "sixphase: there is no command \"paly\"; did you mean play?\nSee sixphase --help."},
    {{"paly", "--help"}, "did you mean play?"},
    {{"play"}, "sixphase play: give a FILE to play or --demo\nSee sixphase play --help."},
    {{"play", "a.bvh", "--demo"}, "not both"},
    {{"play", "--demo", "--hertz=0"}, "--hertz takes a number from 5 to 1000"},
    {{"rate"}, "--speed is required"},
};

TEST_EACH(misuse_exits_with_2_and_prints_only_to_stderr, SPI_COUNT(MISUSES)) {
    ck_assert_int_eq(program_run(&program, MISUSES[_i].arguments), 2);
    assert_contains(program.errors, MISUSES[_i].message);
    ck_assert_str_eq(program.output, "");
}

TEST(a_full_disk_is_a_failure) {
    program.output_path = "/dev/full";
    ck_assert_int_eq(program_run(&program, ARGUMENTS("rate", "--speed=1")), 1);
    assert_contains(program.errors, "cannot write the output: No space left on device");
}

TEST(a_command_can_have_two_words) {
    spi_cli_command command = spi_rate_command;
    command.name = "als rate";
    spi_program two_words = {.commands = (const spi_cli_command *[]){&command}, .command_count = 1};
    spi_terminal *terminal = screen_open(&screen);
    ck_assert_int_eq(
        spi_shell_run(&two_words, ARGUMENTS("als", "rate", "--speed=7"), terminal, terminal), 0);
    ck_assert_int_eq(spi_shell_run(&two_words, ARGUMENTS("als"), terminal, terminal), 2);
    assert_contains(screen_close(&screen), "7 cm/s");
    assert_contains(screen.text, "did you mean als rate?");
}

TEST(colour_needs_a_terminal_and_no_objection) {
    int master = posix_openpt(O_RDWR | O_NOCTTY);
    ck_assert_int_eq(ioctl(master, TIOCSWINSZ, &(struct winsize){.ws_row = 30, .ws_col = 132}), 0);
    FILE *file = fdopen(master, "w");
    FILE *plain_file = tmpfile();
    setenv("TERM", "xterm", 1);
    unsetenv("NO_COLOR");
    spi_terminal terminal = spi_terminal_of(file);
    ck_assert(terminal.colour && terminal.width == 132 && terminal.height == 30);
    terminal = spi_terminal_of(plain_file);
    ck_assert(!terminal.colour && terminal.width == 80 && terminal.height == 0);
    setenv("NO_COLOR", "1", 1);
    ck_assert(!spi_terminal_of(file).colour);
    (void)fclose(file);
    (void)fclose(plain_file);
}

TEST(the_first_locale_variable_decides_on_unicode) {
    setenv("LANG", "en_GB.UTF-8", 1);
    unsetenv("LC_CTYPE");
    setenv("LC_ALL", "", 1);
    ck_assert(spi_terminal_of(stdout).unicode);
    setenv("LC_ALL", "C", 1);
    ck_assert(!spi_terminal_of(stdout).unicode);
}

TEST(a_name_stays_text_and_keeps_to_its_columns) {
    spi_terminal *terminal = screen_open(&screen);
    spi_print_name(terminal, SPI_STYLE_BOLD, "é\033%s", 6);
    terminal->unicode = true;
    spi_print_name(terminal, SPI_STYLE_BOLD, "épée", 3);
    ck_assert_str_eq(screen_close(&screen), "??%s  épé");
}
