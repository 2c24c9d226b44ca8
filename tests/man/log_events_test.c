/* The manual's table of log events, against the server's sources. An event is a literal that is
 * given to spi_log, or to any function as its parameter `const char *event`. */
#include <glob.h>
#include <regex.h>
#include <stdio.h>

#include "base/buffer.h"
#include "server/ops/log.h"
#include "tests/support/test.h"

typedef struct event_list {
    char names[SPI_LOG_MAX_EVENTS][64];
    size_t count;
} event_list;

static void add_event(event_list *list, const char *name, size_t size) {
    char text[sizeof *list->names];
    snprintf(text, sizeof text, "%.*s", (int)size, name);
    for (size_t i = 0; i < list->count; i++) {
        if (strcmp(list->names[i], text) == 0) {
            return;
        }
    }
    ck_assert_msg(list->count < SPI_LOG_MAX_EVENTS, "raise SPI_LOG_MAX_EVENTS");
    memcpy(list->names[list->count++], text, sizeof text);
}

/* All the files that match, as one text. */
static spi_buffer read_files(const char *pattern) {
    spi_buffer text = {0};
    glob_t paths;
    ck_assert_int_eq(glob(pattern, GLOB_BRACE, NULL, &paths), 0);
    for (size_t i = 0; i < paths.gl_pathc; i++) {
        FILE *file = fopen(paths.gl_pathv[i], "re");
        ck_assert_ptr_nonnull(file);
        while (!feof(file) && !ferror(file)) {
            text.size += fread(spi_buffer_reserve(&text, BUFSIZ), 1, BUFSIZ, file);
        }
        fclose(file);
    }
    globfree(&paths);
    ck_assert(spi_buffer_append(&text, "", 1));
    return text;
}

/* Adds the literals in one argument of a call. `at` follows its parenthesis. */
static void add_literals(event_list *list, const char *at, int argument) {
    for (int depth = 0; *at && depth >= 0 && argument >= 0; at++) {
        depth += (strchr("({", *at) != NULL) - (strchr(")}", *at) != NULL);
        argument -= depth == 0 && *at == ',';
        if (*at == '"') {
            size_t size = strcspn(++at, "\"");
            if (argument == 0) {
                add_event(list, at, size);
            }
            at += size;
        }
    }
}

/* `opening` is a space, a function's name and a parenthesis. */
static void add_calls(event_list *list, const char *sources, const char *opening, int argument) {
    for (const char *at = strstr(sources, opening); at; at = strstr(at + 1, opening)) {
        add_literals(list, at + strlen(opening), argument);
    }
}

static event_list events_of_sources(void) {
    spi_buffer text = read_files("server/{,*/}*.c");
    const char *sources = (const char *)text.bytes;
    event_list list = {0};
    add_calls(&list, sources, " spi_log(", 2);
    regex_t takes_event;
    ck_assert_int_eq(
        regcomp(&takes_event, "( [a-z_]+\\()([^()]*)const char \\*event[,)]", REG_EXTENDED), 0);
    regmatch_t found[3];
    for (const char *at = sources; regexec(&takes_event, at, 3, found, 0) == 0;
         at += found[0].rm_eo) {
        char opening[64];
        snprintf(opening, sizeof opening, "%.*s", found[1].rm_eo - found[1].rm_so,
                 at + found[1].rm_so);
        int argument = 0;
        for (regoff_t i = found[2].rm_so; i < found[2].rm_eo; i++) {
            argument += at[i] == ',';
        }
        add_calls(&list, sources, opening, argument);
    }
    regfree(&takes_event);
    spi_buffer_free(&text);
    return list;
}

/* What is in backticks in the table's second column. */
static event_list events_of_manual(void) {
    spi_buffer text = read_files("docs/operating.md");
    const char *at = strstr((const char *)text.bytes, "| Level | Event | Fields |");
    ck_assert_ptr_nonnull(at);
    event_list list = {0};
    for (int column = 0; *at && strncmp(at, "\n\n", 2) != 0; at++) {
        column = *at == '\n' ? 0 : column + (*at == '|');
        if (column == 2 && *at == '`') {
            size_t size = strcspn(++at, "`");
            add_event(&list, at, size);
            at += size;
        }
    }
    spi_buffer_free(&text);
    return list;
}

static void assert_has_all(event_list list, const event_list *wanted, const char *complaint) {
    size_t count = list.count;
    for (size_t i = 0; i < wanted->count; i++) {
        add_event(&list, wanted->names[i], strlen(wanted->names[i]));
        ck_assert_msg(list.count == count, "%s %s", complaint, wanted->names[i]);
    }
}

TEST(the_manual_lists_every_log_event_and_no_other) {
    event_list logged = events_of_sources();
    event_list listed = events_of_manual();
    ck_assert_uint_gt(logged.count, 0);
    assert_has_all(listed, &logged, "docs/operating.md lacks the log event");
    assert_has_all(logged, &listed, "the server never logs");
}
