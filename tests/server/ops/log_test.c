#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/text.h"
#include "server/ops/log.h"
#include "tests/support/test.h"

/* Each test is a process of its own. */
static int ends[2];
static spi_logger logger;

static void open_log(bool as_socket) {
    ck_assert_int_eq(as_socket ? socketpair(AF_UNIX, SOCK_STREAM, 0, ends) : pipe(ends), 0);
    ck_assert_int_eq(fcntl(ends[0], F_SETFL, O_NONBLOCK), 0);
    spi_logger_open(&logger, ends[1]);
}

static const char *take_log(void) {
    static char text[1 << 20];
    size_t size = 0;
    ssize_t count = 0;
    while ((count = read(ends[0], text + size, sizeof text - 1 - size)) > 0) {
        size += (size_t)count;
    }
    text[size] = '\0';
    return text;
}

static size_t count_lines(const char *text) {
    size_t count = 0;
    for (; *text; text++) {
        count += *text == '\n';
    }
    return count;
}

TEST(a_users_text_stays_one_value_on_one_line) {
    open_log(false);
    spi_log(&logger, SPI_LOG_ERROR, "test", {"plain", "a:1"}, {"empty", ""}, {"quote", "\""},
            {"text", "a\" level=info\\\n\x1B\xFF"});
    ck_assert_str_eq(take_log() + strlen("time=2026-01-01T00:00:00.000"),
                     "Z level=error event=test plain=a:1 empty=\"\" quote=\"\\\"\" "
                     "text=\"a\\\" level=info\\\\???\"\n");
}

TEST(the_longest_line_is_one_write_of_whole_characters) {
    char quotes[5000] = "";
    char accents[5000] = "";
    for (size_t i = 0; i < 4000; i++) {
        quotes[i] = '"';
        accents[i] = "\xC3\xA9"[i % 2];
    }
    open_log(false);
    spi_log(&logger, SPI_LOG_WARNING, "test", {"a", accents}, {"b", quotes}, {"c", quotes},
            {"d", quotes});
    const char *line = take_log();
    ck_assert_uint_le(strlen(line), PIPE_BUF);
    ck_assert(spi_text_is_utf8(line));
    assert_contains(line, "\\\"\"\n");
}

TEST(a_flood_of_one_event_is_counted_and_crowds_out_no_other) {
    open_log(false);
    for (int i = 0; i < SPI_LOG_LINES_PER_PERIOD + 7; i++) {
        spi_log(&logger, SPI_LOG_INFO, "flood", {"a", "b"});
    }
    ck_assert_uint_eq(count_lines(take_log()), SPI_LOG_LINES_PER_PERIOD);
    spi_log(&logger, SPI_LOG_INFO, "rare", {"a", "b"});
    assert_contains(take_log(), "event=rare");
    spi_logger_end_period(&logger);
    assert_contains(take_log(), "level=warning event=suppressed kind=flood count=7\n");
    spi_log(&logger, SPI_LOG_INFO, "flood", {"a", "b"});
    spi_logger_close(&logger);
    ck_assert_uint_eq(count_lines(take_log()), 1);
    ck_assert_uint_eq(logger.suppressed, 7);
}

TEST_EACH(a_log_that_nobody_reads_never_blocks_and_later_says_what_it_lost, 2) {
    open_log(_i);
    size_t lines = 0;
    for (; logger.suppressed < 3; lines++) {
        spi_log(&logger, SPI_LOG_INFO, "test", {"text", "long enough to be larger than the count"});
        spi_logger_end_period(&logger);
    }
    ck_assert_uint_eq(count_lines(take_log()), lines - 3);
    spi_logger_close(&logger);
    assert_contains(take_log(), "event=suppressed kind=test count=3\n");
    ck_assert_int_eq(fcntl(ends[1], F_GETFL) & O_NONBLOCK, 0);
}
