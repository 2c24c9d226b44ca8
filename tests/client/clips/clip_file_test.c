#include "client/clips/clip_file.h"

#include <stdio.h>
#include <unistd.h>

#include "base/memory.h"
#include "client/clips/performance.h"
#include "tests/support/test.h"

/* From Debian's assimp-testmodels. */
#define MODELS "/usr/share/assimp/models/"

static const struct {
    const char *path;
    const char *name;
    size_t frame_count;
    double first_time;
    const char *left_hand;
    float height;
} captures[] = {
    {MODELS "BVH/01_01.bvh", "01_01", 2752, 1.0 / 120, "LeftHand", 28},
    {MODELS "BVH/01_03.bvh", "01_03", 4511, 1.0 / 120, "LeftHand", 28},
    {MODELS "BVH/Boxing_Toes.bvh", "Boxing_Toes", 3070, 0, "LeftWrist", 172},
};

TEST_EACH(real_motion_capture_is_ready_to_play, SPI_COUNT(captures)) {
    spi_clip_file file;
    spi_performance performance;
    spi_error error;
    ck_assert_msg(spi_clip_file_load(captures[_i].path, &file, &error), "%s", error.message);
    ck_assert_uint_eq(file.clip_count, 1);
    ck_assert_str_eq(file.clips->name, captures[_i].name);
    ck_assert_uint_eq(file.clips->frame_count, captures[_i].frame_count);
    ck_assert(spi_performance_open(&performance, file.clips, NULL));
    ck_assert_str_eq(file.clips->skeleton.names[performance.rig.left.hand], captures[_i].left_hand);
    ck_assert_int_eq(performance.up, 1);
    assert_near(performance.first_time, captures[_i].first_time, 1e-6);
    assert_near(performance.height / captures[_i].height, 1, 0.08);
    spi_performance_close(&performance);
    spi_clip_file_free(&file);
}

static void assert_not_loaded(const char *path, const char *cause) {
    spi_clip_file file;
    spi_error error;
    ck_assert(!spi_clip_file_load(path, &file, &error));
    ck_assert_ptr_eq(strstr(error.message, path), error.message);
    assert_contains(error.message, cause);
    ck_assert_ptr_null(file.clips);
}

TEST(a_failure_names_the_path_and_the_cause) {
    assert_not_loaded("tests/absent.bvh", "cannot open it: No such file");
    assert_not_loaded("tests", "cannot read it: Is a directory");
    assert_not_loaded("LICENSE", "line 1: expected a BVH file");
}

TEST(a_file_over_the_limit_is_refused) {
    FILE *sparse = tmpfile();
    ck_assert_ptr_nonnull(sparse);
    ck_assert_int_eq(ftruncate(fileno(sparse), SPI_CLIP_MAX_FILE_SIZE + 1), 0);
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", fileno(sparse));
    assert_not_loaded(path, "over the limit of 256 MiB");
    fclose(sparse);
}
