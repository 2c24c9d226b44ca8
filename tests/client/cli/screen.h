/* A terminal that prints into memory: 80 columns of ASCII with no colour, until a test says more.
 */
#ifndef TESTS_CLI_SCREEN_H
#define TESTS_CLI_SCREEN_H

#include "client/cli/shell/terminal.h"

typedef struct test_screen {
    spi_terminal terminal;
    char text[1 << 16];
} test_screen;

spi_terminal *screen_open(test_screen *screen);

/* Returns all that was printed. */
const char *screen_close(test_screen *screen);

int count_of(const char *text, const char *part);

/* In bytes. */
int longest_line(const char *text);

#endif
