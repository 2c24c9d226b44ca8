#include "client/clips/clip_file.h"

#include <stdio.h>
#include <unistd.h>

#include "base/memory.h"
#include "client/clips/motion/performance.h"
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
    spi_clip_set file;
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
    spi_clip_set file;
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

static const struct {
    const char *typed;
    int chosen;
    const char *message;
} choices[] = {
    {"Run", 1, NULL},
    {"run", 2, NULL},
    {"rig|walk", 0, NULL},
    {"walk", 0, NULL},
    {"RUN", -1, "\"RUN\" fits several clips: Run, run"},
    {"Wlak", -1, "did you mean \"Walk\"? The file has: Rig|Walk, Run, run"},
    {"Somersault", -1, "no clip \"Somersault\"; the file has: Rig|Walk, Run, run"},
    {NULL, -1, "the file has 3 clips; choose one with --clip: Rig|Walk, Run, run"},
};

TEST_EACH(a_clip_is_chosen_by_name, SPI_COUNT(choices)) {
    spi_clip clips[] = {
        {.name = (char[]){"Rig|Walk"}}, {.name = (char[]){"Run"}}, {.name = (char[]){"run"}}};
    spi_error error;
    const spi_clip *clip =
        spi_clip_file_choose(&(spi_clip_set){clips, 3}, choices[_i].typed, &error);
    ck_assert_int_eq(clip ? clip - clips : -1, choices[_i].chosen);
    if (!clip) {
        assert_contains(error.message, choices[_i].message);
    }
    ck_assert_ptr_eq(spi_clip_file_choose(&(spi_clip_set){clips, 1}, NULL, NULL), clips);
}

TEST(a_list_too_long_for_a_message_counts_the_rest) {
    spi_clip clips[100];
    char name[] = "Eighteen_character";
    for (size_t i = 0; i < SPI_COUNT(clips); i++) {
        clips[i] = (spi_clip){.name = name};
    }
    spi_error error;
    ck_assert_ptr_null(spi_clip_file_choose(&(spi_clip_set){clips, 100}, "", &error));
    assert_contains(error.message, "character and 64 more");
}

static const struct {
    const char *path;
    const char *name;
    size_t bone_count;
    double seconds;
    float meters_per_unit;
} exports[] = {
    {MODELS "FBX/huesitos.fbx", "huesitos", 11, 1.56, 0.01f},
    {MODELS "FBX/animation_with_skeleton.fbx", "animation_with_skeleton", 16, 0.833, 0.01f},
    {MODELS "glTF2/simple_skin/simple_skin.gltf", "simple_skin", 2, 5.5, 1},
};

TEST_EACH(an_export_is_read_in_seconds_and_with_its_units, SPI_COUNT(exports)) {
    spi_clip_set file;
    spi_error error;
    ck_assert_msg(spi_clip_file_load(exports[_i].path, &file, &error), "%s", error.message);
    const spi_clip *clip = file.clips;
    ck_assert_str_eq(clip->name, exports[_i].name);
    ck_assert_uint_eq(clip->skeleton.bone_count, exports[_i].bone_count);
    assert_near((double)(clip->frame_count - 1) * clip->frame_time, exports[_i].seconds, 0.005);
    assert_near(clip->body.meters_per_unit, exports[_i].meters_per_unit, 1e-6);
    ck_assert_int_eq(clip->body.up, 1);
    spi_clip_file_free(&file);
}

TEST(a_model_that_moves_no_bone_is_refused) {
    assert_not_loaded(MODELS "FBX/box.fbx", "no skeleton and no animation");
    assert_not_loaded(MODELS "glTF2/BoxTextured-glTF-Binary/BoxTextured.glb", "no skeleton");
    assert_not_loaded(MODELS
                      "glTF2/glTF-Sample-Models/AnimatedMorphCube-glTF/AnimatedMorphCube.gltf",
                      "no skeleton");
    assert_not_loaded(MODELS "glTF/BoxTextured-glTF-Binary/BoxTextured.glb", "not glTF 2");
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
