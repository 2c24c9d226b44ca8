#include "client/cli/shell/terminal.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include "base/system/console.h"
#include "base/text.h"

typedef struct terminal_glyph {
    size_t size; /* in bytes */
    int width;   /* 2 for Korean or an emoji, 0 for an accent; -1 if it would disturb its line */
} terminal_glyph;

enum {
    PIPED_WIDTH = 80,
    USUAL_HEIGHT = 24,
    WIDEST_PROSE = 100,
};

/* Line and paragraph separators, and the marks that reorder the rest of a line. */
static bool disturbs_its_line(unsigned code) {
    return (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
}

/* The first character of `text`, which is valid UTF-8 and not empty. */
static terminal_glyph glyph_at(const char *text) {
    const unsigned char *bytes = (const unsigned char *)text;
    if (bytes[0] < 0x80) {
        return (terminal_glyph){1, 1};
    }
    size_t size = 2U + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    unsigned code = bytes[0] & (0x7FU >> size);
    for (size_t i = 1; i < size; i++) {
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    return (terminal_glyph){size, disturbs_its_line(code) ? -1 : spi_console_width_of(code)};
}

static const char *const STYLE_CODES[] = {
    [SPI_STYLE_BOLD] = "1",  [SPI_STYLE_FAINT] = "2",    [SPI_STYLE_ALERT] = "1;31",
    [SPI_STYLE_RED] = "31",  [SPI_STYLE_GREEN] = "32",   [SPI_STYLE_YELLOW] = "33",
    [SPI_STYLE_BLUE] = "34", [SPI_STYLE_MAGENTA] = "35", [SPI_STYLE_CYAN] = "36",
};

spi_terminal spi_terminal_of(FILE *file) {
    spi_console console = spi_console_of(file);
    spi_terminal terminal = {.file = file,
                             .width = console.columns > 0 ? console.columns : PIPED_WIDTH,
                             .unicode = spi_console_takes_unicode()};
    if (console.obeys_escapes) {
        terminal.height = console.rows > 0 ? console.rows : USUAL_HEIGHT;
        terminal.colour = !*spi_text_or_empty(getenv("NO_COLOR"));
    }
    return terminal;
}

SPI_PRINTF(2, 0)
static void print_list(spi_terminal *terminal, const char *format, va_list arguments) {
    if (!terminal->failure) {
        terminal->failure = spi_console_print(terminal->file, format, arguments);
    }
}

void spi_print(spi_terminal *terminal, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_list(terminal, format, arguments);
    va_end(arguments);
}

void spi_print_styled(spi_terminal *terminal, spi_style style, const char *format, ...) {
    bool styled = terminal->colour && style != SPI_STYLE_PLAIN;
    if (styled) {
        spi_print(terminal, "\033[%sm", STYLE_CODES[style]);
    }
    va_list arguments;
    va_start(arguments, format);
    print_list(terminal, format, arguments);
    va_end(arguments);
    if (styled) {
        spi_print(terminal, "\033[0m");
    }
}

/* A user's text as the terminal will show it. */
typedef struct shown_text {
    char text[4096];
    int width;
} shown_text;

/* Of `size` bytes of `name`, and cut to `columns` unless that is 0. */
static void show(const spi_terminal *terminal, const char *name, size_t size, int columns,
                 shown_text *shown) {
    (void)snprintf(shown->text, sizeof shown->text, "%.*s", (int)size, name);
    spi_text_make_printable(shown->text);
    shown->width = 0;
    char *to = shown->text;
    for (const char *from = shown->text; *from;) {
        terminal_glyph glyph = glyph_at(from);
        bool can_show = glyph.size == 1 || (terminal->unicode && glyph.width >= 0);
        terminal_glyph kept = can_show ? glyph : glyph_at("?");
        if (columns > 0 && shown->width + kept.width > columns) {
            break;
        }
        memmove(to, can_show ? from : "?", kept.size);
        to += kept.size;
        from += glyph.size;
        shown->width += kept.width;
    }
    *to = '\0';
}

int spi_name_width(const spi_terminal *terminal, const char *name) {
    shown_text shown;
    show(terminal, name, strlen(name), 0, &shown);
    return shown.width;
}

void spi_print_name(spi_terminal *terminal, spi_style style, const char *name, int columns) {
    shown_text shown;
    show(terminal, name, strlen(name), columns, &shown);
    spi_print_styled(terminal, style, "%s", shown.text);
    spi_print(terminal, "%*s", columns > shown.width ? columns - shown.width : 0, "");
}

void spi_print_wrapped(spi_terminal *terminal, int indent, const char *text) {
    int width = terminal->width < WIDEST_PROSE ? terminal->width : WIDEST_PROSE;
    int column = indent;
    while (*text) {
        size_t size = strcspn(text, " ");
        shown_text word;
        show(terminal, text, size, 0, &word);
        if (column > indent && column + 1 + word.width > width) {
            spi_print(terminal, "\n%*s", indent, "");
            column = indent;
        }
        const char *gap = column > indent ? " " : "";
        spi_print(terminal, "%s%s", gap, word.text);
        column += (int)strlen(gap) + word.width;
        text += size;
        text += strspn(text, " ");
    }
    spi_print(terminal, "\n");
}

void spi_terminal_erase(spi_terminal *terminal, int count) {
    if (count > 0) {
        spi_print(terminal, "\r\033[%dA\033[J", count);
    }
}

bool spi_terminal_flush(spi_terminal *terminal) {
    if (!terminal->failure) {
        terminal->failure = spi_console_flush(terminal->file);
    }
    return !terminal->failure;
}
