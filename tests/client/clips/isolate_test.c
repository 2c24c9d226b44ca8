#include "client/clips/import/isolate.h"

#include <signal.h>
#include <unistd.h>

#include "base/memory.h"
#include "tests/support/test.h"

static const struct {
    int signal;
    const char *message;
} endings[] = {
    {SIGABRT, "the importer crashed (Aborted)"},
    {SIGXCPU, "over the limit of 30 s"},
    {0, "the importer gave up"},
};

static bool end_early(const void *source, spi_clip_file *file, spi_error *error) {
    (void)file;
    (void)error;
    raise(*(const int *)source);
    _exit(1);
}

TEST_EACH(an_importer_that_dies_costs_only_a_message, SPI_COUNT(endings)) {
    spi_clip_file file = {0};
    spi_error error;
    ck_assert(!spi_isolate(end_early, &endings[_i].signal, &file, &error));
    assert_contains(error.message, endings[_i].message);
}
