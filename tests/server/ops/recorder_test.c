#include <glob.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "proto/recording/reader.h"
#include "server/ops/recorder.h"
#include "tests/support/heap.h"
#include "tests/support/test.h"

/* Each test is a process of its own. */
static char folder[] = "/tmp/sixphase-test-XXXXXX";
static char log_text[4096];
static spi_logger logger;
static uv_loop_t loop;
static spi_recorder recorder;
static spi_traffic_observer observer;
static test_heap heap;
static spi_allocator allocator;

static void start(spi_recorder_options options) {
    if (strstr(folder, "XXXXXX")) {
        ck_assert_ptr_nonnull(mkdtemp(folder));
    }
    allocator = heap_allocator(&heap);
    options.folder = folder;
    options.allocator = &allocator;
    spi_logger_open(&logger, memfd_create("log", 0));
    options.log = &logger;
    options.max_world_bytes = options.max_world_bytes ? options.max_world_bytes : 1 << 30;
    options.max_total_bytes = options.max_total_bytes ? options.max_total_bytes : 1 << 30;
    options.max_backlog_bytes = options.max_backlog_bytes ? options.max_backlog_bytes : 1 << 30;
    ck_assert_int_eq(uv_loop_init(&loop), 0);
    ck_assert(spi_recorder_open(&recorder, &loop, &options, NULL));
    observer = spi_recorder_observer(&recorder);
}

static void finish(void) {
    spi_recorder_close(&recorder);
    uv_run(&loop, UV_RUN_DEFAULT);
    ck_assert_int_eq(uv_loop_close(&loop), 0);
    memset(log_text, 0, sizeof log_text);
    ck_assert_int_ge(pread(logger.descriptor, log_text, sizeof log_text - 1, 0), 0);
    close(logger.descriptor);
    ck_assert_uint_eq(heap.live, 0);
    ck_assert_uint_eq(recorder.backlog_bytes, 0);
}

static void run_ticks(spi_recording_status *world, int count) {
    static const uint8_t bytes[500];
    for (int i = 0; world && i < count; i++) {
        observer.tick_ran(world, bytes, sizeof bytes, bytes, sizeof bytes);
    }
}

static void record_world(const char *name, int ticks) {
    spi_recording_status *world = observer.world_began(observer.user, name);
    run_ticks(world, ticks);
    if (world) {
        observer.world_ended(world);
    }
}

static void await_timed_flush(void) {
    uv_ref((uv_handle_t *)&recorder.timer);
    while (recorder.backlog_bytes > 0) {
        uv_run(&loop, UV_RUN_ONCE);
    }
}

typedef struct contents {
    size_t files;
    size_t ticks; /* of all files; the rest is of the last */
    char name[256];
    struct stat status;
    spi_recording_reader reader;
} contents;

static void read_file(contents *found, const char *path) {
    ck_assert_int_eq(stat(path, &found->status), 0);
    snprintf(found->name, sizeof found->name, "%s", strrchr(path, '/') + 1);
    found->reader = (spi_recording_reader){0};
    size_t size = (size_t)found->status.st_size;
    FILE *file = fopen(path, "rb");
    found->reader.input.size = fread(spi_buffer_reserve(&found->reader.input, size), 1, size, file);
    fclose(file);
    ck_assert_int_eq(spi_recording_read(&found->reader, NULL), SPI_READ_HEADER);
    while (spi_recording_read(&found->reader, NULL) == SPI_READ_TICK) {
        found->ticks++;
    }
    spi_buffer_free(&found->reader.input);
}

/* Reads the folder's files, and removes them with it. */
static contents collect(void) {
    char pattern[64];
    snprintf(pattern, sizeof pattern, "%s/*", folder);
    glob_t paths = {0};
    glob(pattern, 0, NULL, &paths);
    contents found = {.files = paths.gl_pathc};
    for (size_t i = 0; i < paths.gl_pathc; i++) {
        read_file(&found, paths.gl_pathv[i]);
        unlink(paths.gl_pathv[i]);
    }
    globfree(&paths);
    ck_assert_int_eq(rmdir(folder), 0);
    return found;
}

static void assert_one_log_line(const char *cause) {
    assert_contains(log_text, "event=recording_stopped world=arena");
    assert_contains(log_text, cause);
    ck_assert_uint_eq(recorder.stopped_early, 1);
    ck_assert_str_eq(strchr(log_text, '\n'), "\n");
}

TEST(worlds_of_one_name_get_private_files_of_their_own_and_an_idle_one_gets_none) {
    start((spi_recorder_options){.analyzer_revision = 5});
    record_world("arena", 600);
    record_world("arena", 600);
    record_world("arena", 0);
    finish();
    contents found = collect();
    ck_assert_uint_eq(found.files, 2);
    ck_assert_uint_eq(found.ticks, 1200);
    ck_assert_uint_eq(found.status.st_mode & 0777, 0600);
    ck_assert_uint_eq(found.reader.header.analyzer_revision, 5);
    ck_assert_uint_eq(found.reader.end.reason, SPI_RECORDING_WORLD_ENDED);
    ck_assert_str_eq(log_text, "");
}

TEST_EACH(any_world_name_makes_a_plain_file_name, 4) {
    char longest[256] = "";
    memset(longest, 'w', 255);
    const char *rows[][2] = {{"../up/EU-1", "Z-___up_EU-1-"},
                             {"%s $(x)", "Z-_s___x_-"},
                             {"caf\xc3\xa9", "Z-caf__-"},
                             {longest, "Z-wwww"}};
    start((spi_recorder_options){0});
    record_world(rows[_i][0], 1);
    finish();
    contents found = collect();
    assert_contains(found.name, rows[_i][1]);
    ck_assert_str_eq(found.reader.header.world, rows[_i][0]);
}

TEST(a_live_world_reaches_the_disk_and_outlives_its_deleted_file) {
    start((spi_recorder_options){0});
    spi_recording_status *world = observer.world_began(observer.user, "arena");
    run_ticks(world, 3);
    await_timed_flush();
    ck_assert_uint_eq(collect().ticks, 3);
    run_ticks(world, 3);
    observer.world_ended(world);
    finish();
    assert_one_log_line("No such file");
}

TEST_EACH(a_limit_stops_the_recording_and_is_named_in_it, 2) {
    const struct {
        spi_recorder_options options;
        spi_recording_stop reason;
        const char *cause;
    } rows[] = {{{.max_world_bytes = 20000}, SPI_RECORDING_WORLD_LIMIT, "--record-world-mib"},
                {{.max_backlog_bytes = 20000}, SPI_RECORDING_SLOW_DISK, "did not keep up"}};
    start(rows[_i].options);
    spi_recording_status *world = observer.world_began(observer.user, "arena");
    run_ticks(world, 100);
    assert_contains(world->cause, rows[_i].cause);
    ck_assert_uint_eq(world->extent.ticks, 18);
    observer.world_ended(world);
    finish();
    contents found = collect();
    ck_assert_uint_eq(found.ticks, 18);
    ck_assert_int_le(found.status.st_size, 20000);
    ck_assert_uint_eq(found.reader.end.reason, rows[_i].reason);
    assert_contains(found.reader.end.cause, rows[_i].cause);
    assert_one_log_line(rows[_i].cause);
}

/* A world that has been written, and goes on. */
static spi_recording_status *write_world(const char *name, int ticks) {
    spi_recording_status *world = observer.world_began(observer.user, name);
    run_ticks(world, ticks);
    await_timed_flush();
    return world;
}

static void leave_recording(const char *name, char path[PATH_MAX]) {
    start((spi_recorder_options){0});
    spi_recording_status *world = write_world(name, 12);
    snprintf(path, PATH_MAX, "%s/%s", folder, world->file);
    observer.world_ended(world);
    finish();
}

TEST(a_full_folder_ends_a_recording_and_has_room_again_once_somebody_deletes_one) {
    char path[PATH_MAX];
    leave_recording("earlier", path);
    start((spi_recorder_options){.max_total_bytes = 30000});
    spi_recording_status *world = write_world("arena", 2);
    run_ticks(world, 10);
    await_timed_flush();
    assert_contains(world->cause, "--record-total-mib");
    ck_assert_uint_eq(world->extent.ticks, 2);
    observer.world_ended(world);
    ck_assert_int_eq(unlink(path), 0);
    record_world("next", 12);
    finish();
    assert_one_log_line("--record-total-mib");
    ck_assert_uint_eq(collect().ticks, 14);
}

TEST(a_recording_ends_before_the_disk_is_full) {
    char path[PATH_MAX];
    leave_recording("earlier", path);
    start((spi_recorder_options){0});
    ck_assert_uint_gt(recorder.folder.spare_disk_bytes, 0);
    recorder.folder.spare_disk_bytes = UINT64_MAX / 2;
    record_world("arena", 12);
    finish();
    assert_one_log_line("the disk is nearly full");
    ck_assert_str_eq(collect().reader.header.world, "earlier");
}

TEST(a_full_disk_leaves_the_earlier_ticks_and_the_cause) {
    signal(SIGXFSZ, SIG_IGN);
    ck_assert_int_eq(setrlimit(RLIMIT_FSIZE, &(struct rlimit){1 << 20, 1 << 20}), 0);
    start((spi_recorder_options){0});
    spi_recording_status *world = observer.world_began(observer.user, "arena");
    run_ticks(world, 5);
    await_timed_flush();
    for (int i = 0; i < 8; i++) {
        run_ticks(world, 200);
        await_timed_flush();
    }
    ck_assert_uint_eq(world->extent.ticks, 1005);
    observer.world_ended(world);
    finish();
    contents found = collect();
    ck_assert_uint_eq(found.ticks, 1005);
    ck_assert_uint_eq(found.reader.end.reason, SPI_RECORDING_WRITE_FAILED);
    ck_assert_str_eq(found.reader.end.cause, "File too large");
    assert_one_log_line("File too large");
}

TEST_EACH(any_allocation_may_fail, 5) {
    heap.fail_at = (size_t)_i + 1;
    start((spi_recorder_options){0});
    record_world("arena", 100);
    finish();
    ck_assert_uint_lt(collect().ticks, 100);
    assert_one_log_line("out of memory");
}

TEST(a_file_is_no_folder_to_record_in) {
    spi_record_folder unusable;
    spi_error error;
    ck_assert(!spi_record_folder_open(&unusable, "/dev/null", 1, &error));
    ck_assert_str_eq(error.message, "cannot record in \"/dev/null\": Not a directory");
}
