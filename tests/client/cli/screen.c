#include "tests/client/cli/screen.h"

#include "tests/support/test.h"

spi_terminal *screen_open(test_screen *screen) {
    screen->text[0] = '\0';
    screen->terminal =
        (spi_terminal){.file = fmemopen(screen->text, sizeof screen->text, "w"), .width = 80};
    ck_assert_ptr_nonnull(screen->terminal.file);
    return &screen->terminal;
}

const char *screen_close(test_screen *screen) {
    ck_assert_int_eq(fclose(screen->terminal.file), 0);
    return screen->text;
}

int count_of(const char *text, const char *part) {
    int count = 0;
    for (; (text = strstr(text, part)); text++) {
        count++;
    }
    return count;
}

int longest_line(const char *text) {
    size_t longest = 0;
    while (*text) {
        size_t size = strcspn(text, "\n");
        longest = size > longest ? size : longest;
        text += size + (text[size] == '\n');
    }
    return (int)longest;
}
