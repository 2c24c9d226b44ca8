#include <glob.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "core/model/event.h"
#include "proto/recording/writer.h"
#include "tests/client/cli/program.h"
#include "tests/support/server.h"
#include "tests/support/test.h"

#define BYTES(text)                                                                                \
    { (const uint8_t *)(text), sizeof(text) - 1 }

static test_program program;

static int run(const char *const *arguments) {
    memset(&program, 0, sizeof program);
    return program_run(&program, arguments);
}

/* Never make these files anew: they stand for those that users have. Whoever raises the analyzer's
 * revision adds one, which then guards the new answers. */
static const struct {
    const char *path;
    const char *ticks;
} FIXTURES[] = {
    {"tests/fixtures/demo-format-1.sixrec", "\"ticks\":123,"},
    {"tests/fixtures/demo-revision-6.sixrec", "\"ticks\":163,"},
    {"tests/fixtures/demo-revision-7.sixrec", "\"ticks\":243,"},
    {"tests/fixtures/demo-revision-8.sixrec", "\"ticks\":485,"},
};

TEST_EACH(a_recording_of_an_earlier_release_replays_whole, SPI_COUNT(FIXTURES)) {
    run(ARGUMENTS("replay", FIXTURES[_i].path, "--json"));
    assert_contains(program.output, FIXTURES[_i].ticks);
    assert_contains(program.output, "\"cut_off\":false,\"error\":null");
}

TEST(the_answers_change_only_with_the_revision) {
    int status = run(ARGUMENTS("replay", FIXTURES[SPI_COUNT(FIXTURES) - 1].path, "--json"));
    char revision[64];
    snprintf(revision, sizeof revision, "\"recorded_revision\":%d,", SPI_ANALYZER_REVISION);
    ck_assert_msg(
        status == 0 && strstr(program.output, revision),
        "new answers need a higher SPI_ANALYZER_REVISION, and that a new fixture: %.2000s",
        program.output);
}

/* Records the demo on a server whose files may have that size, and replays it. */
static int record_and_replay(test_server *server, rlim_t max_file_size) {
    char folder[] = "/tmp/sixphase-test-XXXXXX";
    ck_assert_ptr_nonnull(mkdtemp(folder));
    struct rlimit limit;
    ck_assert_int_eq(getrlimit(RLIMIT_FSIZE, &limit), 0);
    ck_assert_int_eq(setrlimit(RLIMIT_FSIZE, &(struct rlimit){max_file_size, limit.rlim_max}), 0);
    server_start(server, ARGUMENTS("--record", folder));
    ck_assert_int_eq(setrlimit(RLIMIT_FSIZE, &limit), 0);
    ck_assert_int_eq(run(ARGUMENTS("play", "--demo", "--fast", "--server", server->address)), 0);
    server_stop(server);

    char pattern[64];
    snprintf(pattern, sizeof pattern, "%s/*.sixrec", folder);
    glob_t paths;
    ck_assert_int_eq(glob(pattern, 0, NULL, &paths), 0);
    int status = run(ARGUMENTS("replay", paths.gl_pathv[0]));
    unlink(paths.gl_pathv[0]);
    globfree(&paths);
    ck_assert_int_eq(rmdir(folder), 0);
    return status;
}

TEST(a_recorded_world_replays_the_same) {
    test_server server;
    ck_assert_int_eq(record_and_replay(&server, 1 << 30), 0);
    ck_assert_str_eq(strstr(program.output, " ticks"), " ticks: no difference.\n");
}

TEST(a_full_disk_stops_the_recording_and_not_the_game) {
    test_server server;
    ck_assert_int_eq(record_and_replay(&server, 20000), 0);
    assert_contains(server.log, "cause=\"File too large\"");
    ck_assert(strstr(program.output, "cut off") || strstr(program.output, "File too large"));
}

TEST(an_unusable_folder_keeps_the_server_from_starting) {
    test_server server;
    ck_assert_int_eq(
        server_run(&server, ARGUMENTS("--listen", "127.0.0.1:0", "--record", "/dev/null/x")), 1);
    assert_contains(server.log, "cannot record in");
}

/* Replays these ticks, with no end, once `spoil` has had its way with the bytes. */
static int replay_ticks(const spi_recorded_tick ticks[2], void (*spoil)(spi_buffer *file)) {
    spi_buffer file = {0};
    ck_assert(spi_recording_write_header(&file, &(spi_recording_header){.world = "a\33[2J"}));
    ck_assert(spi_recording_write_tick(&file, &ticks[0]));
    ck_assert(spi_recording_write_tick(&file, &ticks[1]));
    if (spoil) {
        spoil(&file);
    }
    int descriptor = memfd_create("recording", 0);
    ck_assert_int_eq(write(descriptor, file.bytes, file.size), (ssize_t)file.size);
    spi_buffer_free(&file);
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", descriptor);
    return run(ARGUMENTS("replay", path));
}

static const spi_recorded_tick ECHOES[] = {{BYTES("\10\1"), BYTES("\10\1")},
                                           {BYTES("\10\2"), BYTES("\10\3")}};

static void cut(spi_buffer *file) {
    file->size--;
}

static void damage(spi_buffer *file) {
    file->bytes[file->size - 1] ^= 1;
}

TEST(the_first_difference_is_shown_with_the_revisions) {
    ck_assert_int_eq(replay_ticks(ECHOES, NULL), 1);
    assert_contains(program.output, "a?[2J: recorded 1970-01-01 00:00:00 UTC");
    assert_contains(program.output, "Its analyzer was revision 0");
    assert_contains(program.output, "at tick 2: sequence\n  recorded  \"3\"\n  now       \"2\"\n");
    assert_contains(program.output, "Replayed 2 ticks: 1 differed.");
}

TEST(a_cut_off_file_replays_as_far_as_it_goes) {
    ck_assert_int_eq(replay_ticks(ECHOES, cut), 0);
    assert_contains(program.output,
                    "Replayed 1 tick: no difference.\nThe recording is cut off at byte 121");
}

TEST(a_damaged_record_is_named_by_its_offset) {
    ck_assert_int_eq(replay_ticks(ECHOES, damage), 1);
    assert_contains(program.errors, "the record at byte 121 is damaged");
}

TEST(a_tick_that_ended_its_world_does_so_again) {
    const spi_recorded_tick ticks[] = {{BYTES(""), BYTES("")}, {BYTES("\32\77")}};
    ck_assert_int_eq(replay_ticks(ticks, NULL), 0);
    assert_contains(program.output, "refused the last of them: the message cannot be decoded");
}

TEST(misuse_is_told_from_failure) {
    ck_assert_int_eq(run(ARGUMENTS("replay")), 2);
    ck_assert_int_eq(run(ARGUMENTS("replay", "LICENSE", "--server", "no port")), 2);
    ck_assert_int_eq(run(ARGUMENTS("replay", "LICENSE")), 1);
    assert_contains(program.errors, "LICENSE: this is not a recording");
}
